//! Turns a scene's items into quads, in runs that share a texture.

use super::atlas::{Atlas, Key};
use super::pictures::{Cut, Pictures};
use super::text::{self, Fonts};
use super::{Framing, View, starfield};
use std::ops::Range;
use triptych_core::art::Flips;
use triptych_core::math::{Rect, wave};
use triptych_core::scene::{Align, Color, Fit, Item, Scene, Sprite, Text, TextStyle};
use triptych_core::{Vec2, vec2};

/// Pictures are rasterised at this many scales for each doubling, so zooming seldom redoes them.
const SCALES_AN_OCTAVE: f32 = 3.0;
const NOT_A_PANEL: f32 = -1.0;
const CRISP: f32 = -2.0;

/// The shader says what each field holds.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Quad {
    centre: [f32; 2],
    axes: [f32; 4],
    area: [f32; 4],
    color: [u8; 4],
    look: [f32; 3],
}

impl Quad {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Float32x4, 3 => Unorm8x4, 4 => Float32x3],
    };

    /// `centre` and `half` are in the pixels of a target of size `target`.
    fn new(centre: Vec2, half: Vec2, angle: f32, target: Vec2, color: Color) -> Self {
        let to_clip = vec2(2.0, -2.0) / target;
        let turn = if angle == 0.0 { Vec2::X } else { Vec2::from_angle(angle) };
        let (across, down) = (turn * half.x * to_clip, turn.perp() * half.y * to_clip);
        Self {
            centre: (centre * to_clip + vec2(-1.0, 1.0)).into(),
            axes: [across.x, across.y, down.x, down.y],
            area: [0.0; 4],
            color: color.0,
            look: [0.0, 0.0, NOT_A_PANEL],
        }
    }

    /// Upright, and filling `rect` of the target.
    pub(super) fn flipped(rect: Rect, flips: Flips, target: Vec2, color: Color) -> Self {
        let signs =
            vec2(if flips.across { -1.0 } else { 1.0 }, if flips.down { -1.0 } else { 1.0 });
        let quad = Self::new(rect.centre(), rect.size() / 2.0 * signs, 0.0, target, color);
        let [across, _, _, down] = quad.axes;
        if flips.diagonal { Self { axes: [0.0, down, across, 0.0], ..quad } } else { quad }
    }

    pub(super) fn showing(self, area: [f32; 4]) -> Self {
        Self { area, ..self }
    }

    /// Its texels are not blended with each other.
    pub(super) fn crisp(self) -> Self {
        Self { look: [0.0, 0.0, CRISP], ..self }
    }
}

/// Where a sprite's picture is in the atlas, and how large it is shown.
struct Cutout {
    of: Sprite,
    texture: wgpu::BindGroup,
    area: [f32; 4],
    shown: Vec2,
}

impl Cutout {
    fn is_of(&self, sprite: &Sprite) -> bool {
        let own = &self.of;
        (own.size, own.frame, own.fit) == (sprite.size, sprite.frame, sprite.fit)
            && own.picture == sprite.picture
    }
}

pub struct Batch {
    pub quads: Vec<Quad>,
    pub calls: Vec<(wgpu::BindGroup, Range<u32>)>,
    /// The part of the target that is drawn in, from each of these quads on.
    pub clips: Vec<(u32, Rect)>,
    pub pictures: Pictures,
    /// Draws every tile however small, and with no parallax: a picture of a whole level.
    pub exact: bool,
    pub(super) atlas: Atlas,
    fonts: Fonts,
    pub(super) view: View,
    /// The part of the target that is seen, and whether that is the scene's own area.
    window: Rect,
    pub(super) clipped: bool,
    raster_scale: f32,
    /// While in a pane, the scale of the whole screen. Panes zoom all the time, and are never
    /// closer than that, so what they show is rasterised for it once.
    pub(super) screen_scale: Option<f32>,
    /// Bullets and stars come in long runs, which then need only one look-up.
    last_cutout: Option<Cutout>,
    pub(super) target: Vec2,
}

pub(super) fn extend(calls: &mut Vec<(wgpu::BindGroup, Range<u32>)>, texture: &wgpu::BindGroup) {
    match calls.last_mut() {
        Some((last, quads)) if last == texture => quads.end += 1,
        last => {
            let start = last.map_or(0, |(_, quads)| quads.end);
            calls.push((texture.clone(), start..start + 1));
        }
    }
}

impl Batch {
    pub fn new(atlas: Atlas) -> Self {
        let (quads, calls, pictures) = Default::default();
        let view = View { scale: 1.0, offset: Vec2::ZERO };
        Self {
            quads,
            calls,
            clips: Vec::new(),
            pictures,
            atlas,
            exact: false,
            window: Rect::default(),
            clipped: false,
            fonts: Fonts::new(),
            view,
            raster_scale: 1.0,
            screen_scale: None,
            last_cutout: None,
            target: Vec2::ONE,
        }
    }

    pub fn fill(&mut self, scene: &Scene, framing: Framing, target: Vec2) {
        let root = framing.view;
        let own = Rect::between(root.offset, root.to_target(scene.size));
        let whole = if framing.clip { own } else { Rect::of_size(target) };
        // The view before any camera, and before any parallax.
        let (mut view, mut camera) = (root, root);
        self.quads.clear();
        self.clips.clear();
        self.clip(whole, framing.clip);
        self.calls.clear();
        self.atlas.begin_frame();
        self.target = target;
        self.set_view(view);
        for item in &scene.items {
            match item {
                Item::Sprite(sprite) => self.sprite(sprite, scene.clock),
                Item::Text(text) => self.text(text, scene.clock),
                Item::Panel { rect, radius, color } => self.panel(*rect, *radius, *color),
                Item::Starfield => {
                    self.panel(Rect::of_size(scene.size), 0.0, Color::NIGHT);
                    starfield::stars(scene.size, scene.clock)
                        .for_each(|star| self.sprite(&star, 0.0));
                }
                Item::Image { image, rect, color, additive } => {
                    let pixels = || {
                        image::RgbaImage::from_raw(image.side, image.side, image.rgba.clone())
                            .unwrap_or_default()
                    };
                    let entry =
                        self.atlas.get(Key::Image(image.digest.0), || (pixels(), Vec2::ZERO));
                    let quad = Quad::new(
                        self.view.to_target(rect.centre()),
                        rect.size() * self.view.scale / 2.0,
                        0.0,
                        target,
                        *color,
                    );
                    self.quads.push(Quad {
                        area: entry.area,
                        look: [0.0, f32::from(u8::from(*additive)), NOT_A_PANEL],
                        ..quad
                    });
                    extend(&mut self.calls, &entry.texture);
                    self.last_cutout = None;
                }
                Item::Mosaic { mosaic, color } => self.mosaic(&**mosaic, *color, scene.clock),
                Item::Backdrop { picture, area } => self.backdrop(picture, *area),
                Item::Flipbook { sprite, frames } => {
                    let mut left = scene.clock % frames.iter().map(|(_, ticks)| ticks).sum::<f32>();
                    let due = frames.iter().find(|(_, ticks)| {
                        left -= ticks;
                        left < 0.0
                    });
                    let frame = due.or(frames.last()).map_or(sprite.frame, |(frame, _)| *frame);
                    self.sprite(&Sprite { frame, ..sprite.clone() }, scene.clock);
                }
                Item::Camera(corner) => {
                    camera = View { offset: view.to_target(-*corner), ..view };
                    self.set_view(camera);
                }
                Item::Parallax(_) if self.exact => {}
                Item::Parallax(parallax) => {
                    let drift = parallax.drift(camera.to_scene(self.window.centre()));
                    self.set_view(View { offset: camera.to_target(drift), ..camera });
                }
                Item::Pane { size, into } => {
                    let shown = Rect::between(root.to_target(into.min), root.to_target(into.max));
                    view = View { scale: (shown.size() / *size).max_element(), offset: shown.min };
                    camera = view;
                    self.clip(shown.meet(whole), true);
                    // From much further off, as in a preview, such pictures would be grainy.
                    self.screen_scale = Some(root.scale).filter(|scale| 2.0 * view.scale > *scale);
                    self.set_view(view);
                }
                Item::Inset { size, into } => {
                    (view, camera) = (root, root);
                    self.clip(whole, framing.clip);
                    let inner = View::fit(*size, into.size());
                    self.set_view(View {
                        scale: view.scale * inner.scale,
                        offset: view.to_target(into.min + inner.offset),
                    });
                }
            }
        }
    }

    fn clip(&mut self, window: Rect, clipped: bool) {
        (self.window, self.clipped, self.screen_scale) = (window, clipped, None);
        if self.clips.last().is_none_or(|(_, last)| *last != window) {
            self.clips.push((self.quads.len() as u32, window));
        }
    }

    /// The part of the scene that is in view.
    pub(super) fn seen(&self) -> Rect {
        Rect::between(self.view.to_scene(self.window.min), self.view.to_scene(self.window.max))
    }

    /// The pixels to rasterise something of this size at. A part of a sheet gets a scale at which
    /// a quarter of a cell is whole pixels, so that all parts come from one rasterising.
    pub(super) fn raster_size(&self, size: Vec2, part: bool) -> [u32; 2] {
        let scale = if part { (self.raster_scale * 16.0).ceil() / 16.0 } else { self.raster_scale };
        // The margin is for sizes that sums have left a hair over a whole number.
        (size * scale - 0.02)
            .to_array()
            .map(|side| (side.ceil() as u32).clamp(1, self.atlas.largest_side()))
    }

    fn set_view(&mut self, view: View) {
        self.view = view;
        self.last_cutout = None;
        let scale = self.screen_scale.unwrap_or(view.scale);
        self.raster_scale = ((scale.log2() * SCALES_AN_OCTAVE).ceil() / SCALES_AN_OCTAVE).exp2();
    }

    fn panel(&mut self, rect: Rect, radius: f32, color: Color) {
        let half = rect.size() * self.view.scale / 2.0;
        if half.min_element() <= 0.0 {
            return;
        }
        let quad =
            Quad::new(self.view.to_target(rect.centre()), half + 1.0, 0.0, self.target, color);
        let radius = (radius * self.view.scale).min(half.min_element());
        self.quads.push(Quad {
            area: [half.x, half.y, 0.0, 0.0],
            look: [0.0, 0.0, radius],
            ..quad
        });
        let texture = self.calls.last().map_or(self.atlas.any_texture(), |(last, _)| last).clone();
        extend(&mut self.calls, &texture);
    }

    fn sprite(&mut self, sprite: &Sprite, clock: f32) {
        let centre = self.view.to_target(sprite.at);
        let reach = (sprite.size * sprite.scale).abs().max_element() * self.view.scale;
        if sprite.picture.is_empty() || !self.window.grown(Vec2::splat(reach)).contains(centre) {
            return;
        }
        let cutout = match self.last_cutout.take() {
            Some(last) if last.is_of(sprite) => last,
            _ => self.cut_out(sprite, clock),
        };
        let half = cutout.shown * sprite.scale * self.view.scale / 2.0;
        self.quads.push(Quad {
            area: cutout.area,
            look: [sprite.flash, f32::from(u8::from(sprite.additive)), NOT_A_PANEL],
            ..Quad::new(centre, half, sprite.angle, self.target, sprite.color)
        });
        extend(&mut self.calls, &cutout.texture);
        self.last_cutout = Some(cutout);
    }

    fn cut_out(&mut self, sprite: &Sprite, clock: f32) -> Cutout {
        let decoded = self.pictures.get(&sprite.picture);
        let cut = decoded.cut(sprite.frame, clock);
        let own = decoded.size_of(cut);
        let stretch = sprite.size / own;
        let whole = match sprite.fit {
            Fit::Stretch => sprite.size,
            Fit::Contain => own * stretch.min_element(),
            Fit::Cover => own * stretch.max_element(),
        };
        let shown = whole.min(sprite.size);
        let tiles = matches!(cut, Cut::Part(_));
        let size = self.raster_size(whole, tiles);
        let decoded = self.pictures.get(&sprite.picture);
        let key = Key::Cut { picture: decoded.serial, cut, size, tiles };
        let entry = self.atlas.get(key, || (decoded.rasterise(cut, size), Vec2::ZERO));

        let [left, top, right, bottom] = entry.area;
        let crop = vec2(right - left, bottom - top) * (1.0 - shown / whole) / 2.0;
        let area = [left + crop.x, top + crop.y, right - crop.x, bottom - crop.y];
        Cutout { of: sprite.clone(), texture: entry.texture.clone(), area, shown }
    }

    fn text(&mut self, text: &Text, clock: f32) {
        const RAINBOW: [Color; 5] =
            [Color::CORAL, Color::GOLD, Color::MINT, Color::SKY, Color::VIOLET];
        const LARGEST_GLYPH: f32 = 600.0;
        let shaped = self.fonts.shape(text);
        let left = match text.align {
            Align::Left => 0.0,
            Align::Centre => shaped.extent.x / 2.0,
            Align::Right => shaped.extent.x,
        };
        let corner = text.at - vec2(left, shaped.extent.y / 2.0);
        let scale = if self.screen_scale.is_some() { self.raster_scale } else { self.view.scale };
        let stretch = self.view.scale / scale;
        let quarter_pixels = ((shaped.size * scale).min(LARGEST_GLYPH) * 4.0).round() as u32;
        let opacity = f32::from(text.color.0[3]) / 255.0;
        let banner = text.style == TextStyle::Banner;
        let passes = if text.style == TextStyle::Plain { &[false][..] } else { &[true, false] };
        for &outlined in passes {
            for (index, glyph) in shaped.glyphs.iter().enumerate() {
                let key =
                    Key::Glyph { font: glyph.face, glyph: glyph.id, quarter_pixels, outlined };
                let entry = self.atlas.get(key, || {
                    self.fonts.rasterise(glyph, quarter_pixels as f32 / 4.0, outlined)
                });
                let mut origin = self.view.to_target(corner + glyph.at);
                origin.y = origin.y.round();
                let mut color = text.color;
                if banner {
                    origin.y += 0.04
                        * shaped.size
                        * self.view.scale
                        * wave(clock / 110.0 + 10.0 - index as f32 / 11.0);
                    let along = glyph.at.x / shaped.extent.x * (RAINBOW.len() - 1) as f32;
                    let hue = |step: usize| RAINBOW[(along as usize + step).min(RAINBOW.len() - 1)];
                    color =
                        hue(0).mixed(hue(1), along.fract()).mixed(text.color, 0.25).faded(opacity);
                }
                if outlined {
                    origin.y += text::OUTLINE * shaped.size * self.view.scale * 0.5;
                    color = Color::NIGHT.faded(opacity * opacity);
                }
                let quad = Quad::new(
                    origin + (entry.bearing + entry.size / 2.0) * stretch,
                    entry.size / 2.0 * stretch,
                    0.0,
                    self.target,
                    color,
                );
                self.quads.push(Quad { area: entry.area, ..quad });
                extend(&mut self.calls, &entry.texture);
            }
        }
    }
}
