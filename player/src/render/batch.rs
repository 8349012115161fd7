//! Turns a scene's items into quads, in runs that share a texture.

use super::atlas::{Atlas, Key};
use super::patches::Patches;
use super::pictures::{Cut, Pictures};
use super::progressive::Progress;
use super::quads::{List, Quad, Step};
use super::raster::Raster;
use super::text::{self, Fonts};
use super::{Framing, View, starfield};
use triptych_core::base::math::{Rect, wave};
use triptych_core::scene::{Align, Color, Fit, Item, Scene, Sprite, Text, TextStyle};
use triptych_core::{Vec2, vec2};

/// Pictures are rasterised at this many scales for each doubling, so zooming seldom redoes them.
const SCALES_AN_OCTAVE: f32 = 3.0;
/// Past the scale of a game on a 5K screen, parts of a sheet are stretched. Rasterising a theme's
/// sheet for the editor's closest zoom would stall it for most of a second.
const SHARPEST_PART: f32 = 5.0;

/// Where a sprite's picture is in the atlas, and how large it is shown.
struct Cutout {
    of: Sprite,
    raster: Raster,
    /// The share of it that is shown.
    part: Rect,
    shown: Vec2,
}

impl Cutout {
    fn is_of(&self, sprite: &Sprite) -> bool {
        let cached = &self.of;
        (cached.size, cached.frame, cached.fit) == (sprite.size, sprite.frame, sprite.fit)
            && cached.picture == sprite.picture
    }
}

pub struct Batch {
    pub list: List,
    pub pictures: Pictures,
    pub(super) patches: Patches,
    pub(super) progress: Progress,
    /// Draws with no parallax, and keeps no patches: a picture of a whole level.
    pub exact: bool,
    /// A cell of fewer pixels than this is drawn as its colour.
    pub smallest_tile: f32,
    pub(super) atlas: Atlas,
    pub(super) fonts: Fonts,
    pub(super) view: View,
    /// What is seen, and whether that is the scene's own area. It may be larger than the target.
    window: Rect,
    pub(super) clipped: bool,
    sharpness: f32,
    raster_scale: f32,
    /// While in a pane, the scale of the whole screen. Panes zoom all the time, and are seldom
    /// closer than that, so what they show is rasterised for it once.
    pub(super) screen_scale: Option<f32>,
    /// Bullets and stars come in long runs, which then need only one look-up.
    last_cutout: Option<Cutout>,
    pub(super) target: Vec2,
    /// How many tiles this frame has shown, or tried to.
    pub(super) tiles: usize,
}

impl Batch {
    pub fn new(atlas: Atlas, patches: Patches) -> Self {
        let (list, pictures) = Default::default();
        let view = View { scale: 1.0, offset: Vec2::ZERO };
        Self {
            list,
            pictures,
            patches,
            progress: Progress::default(),
            atlas,
            exact: false,
            smallest_tile: super::SMALLEST_TILE,
            window: Rect::default(),
            clipped: false,
            fonts: Fonts::new(),
            view,
            sharpness: 1.0,
            raster_scale: 1.0,
            screen_scale: None,
            last_cutout: None,
            target: Vec2::ONE,
            tiles: 0,
        }
    }

    /// `picture` is all that is being drawn, in the pixels of a target that may be only part of it.
    pub fn fill(&mut self, scene: &Scene, framing: Framing, picture: Rect, target: Vec2) {
        let root = framing.view;
        let scene_rect = Rect::between(root.offset, root.to_target(scene.size));
        let whole = if framing.clip { scene_rect } else { picture };
        // The view before any camera, and before any parallax.
        let (mut view, mut camera) = (root, root);
        self.list.quads.clear();
        self.list.steps.clear();
        self.clip(whole, framing.clip);
        self.atlas.begin_frame();
        self.patches.begin_frame();
        self.take_progress();
        (self.target, self.sharpness, self.tiles) = (target, framing.sharpness, 0);
        self.set_view(view);
        for item in &scene.items {
            match item {
                Item::Sprite(sprite) | Item::Swarm { sprite, .. }
                    if !scene.style.glows && sprite.is_glow() => {}
                Item::Swarm { sprite, members } => self.swarm(sprite, members, scene.clock),
                Item::Sprite(sprite) => self.sprite(sprite, scene.clock),
                Item::Text(text) => self.text(text, scene),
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
                    self.list.push(quad.showing(entry.area).lit(0.0, *additive), &entry.texture);
                    self.last_cutout = None;
                }
                Item::TileLayer { tile_layer, color } => {
                    self.tile_layer(&**tile_layer, *color, scene.clock)
                }
                Item::Backdrop { picture, area, is_cut } => self.backdrop(picture, *area, *is_cut),
                Item::Clip(clip) if clip.sprite.picture.is_empty() => {}
                Item::Clip(clip) => {
                    let sprite = self.pictures.clip(clip);
                    self.sprite_as_it_is(&sprite, scene.clock);
                }
                Item::Tiling(tiling) => self.tiling(tiling, scene.clock),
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
                    self.clip(shown.intersect(whole), true);
                    // From much further off, as in a preview, such pictures would be grainy.
                    self.screen_scale =
                        Some(root.scale.max(view.scale)).filter(|scale| 2.0 * view.scale > *scale);
                    self.set_view(view);
                }
                Item::Window { size } => {
                    let inner = View::fit(*size, picture.size());
                    view = View { offset: picture.min + inner.offset, ..inner };
                    camera = view;
                    self.clip(picture, false);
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
        if self.list.steps.is_empty() || self.window != window {
            self.list.steps.push(Step::Clip(window));
        }
        (self.window, self.clipped, self.screen_scale) = (window, clipped, None);
    }

    /// The part of the scene that is in view.
    pub(super) fn seen(&self) -> Rect {
        Rect::between(self.view.to_scene(self.window.min), self.view.to_scene(self.window.max))
    }

    /// The part of the target that is drawn in.
    fn drawn_in(&self) -> Rect {
        self.window.intersect(Rect::of_size(self.target))
    }

    /// As much of [`Self::seen`] as is on the target.
    pub(super) fn seen_on_target(&self) -> Rect {
        let Rect { min, max } = self.drawn_in();
        Rect { min: self.view.to_scene(min), max: self.view.to_scene(max) }
    }

    /// The scale that parts of a sheet are rasterised at. A quarter of a cell is whole pixels at
    /// it, so that all parts come from one rasterising.
    pub(super) fn part_scale(&self) -> f32 {
        let scale = (self.raster_scale * 16.0).ceil() / 16.0;
        if self.exact { scale } else { scale.min(SHARPEST_PART) }
    }

    /// The pixels to rasterise something of this size at.
    pub(super) fn raster_size(&self, size: Vec2, part: bool) -> [u32; 2] {
        let scale = if part { self.part_scale() } else { self.raster_scale };
        // The margin is for sizes that sums have left a hair over a whole number.
        (size * scale - 0.02).to_array().map(|side| side.ceil() as u32)
    }

    fn set_view(&mut self, view: View) {
        self.view = view;
        self.last_cutout = None;
        let scale = self.screen_scale.unwrap_or(view.scale) * self.sharpness;
        // The margin is for a product that is a hair over the scale that it stands for.
        let step = (scale.log2() * SCALES_AN_OCTAVE - 1e-3).ceil();
        self.raster_scale = (step / SCALES_AN_OCTAVE).exp2();
    }

    pub(super) fn panel(&mut self, rect: Rect, radius: f32, color: Color) {
        let half = rect.size() * self.view.scale / 2.0;
        if half.min_element() <= 0.0 {
            return;
        }
        let (centre, radius) = (self.view.to_target(rect.centre()), radius * self.view.scale);
        let quad = Quad::panel(centre, half, radius, self.target, color);
        self.list.push_plain(quad, self.atlas.any_texture());
    }

    fn sprite(&mut self, sprite: &Sprite, clock: f32) {
        let Some((under, over)) = self.pictures.own_art(sprite, clock) else {
            return self.sprite_as_it_is(sprite, clock);
        };
        [under].iter().chain(&over).for_each(|sprite| self.sprite_as_it_is(sprite, clock));
    }

    fn sprite_as_it_is(&mut self, sprite: &Sprite, clock: f32) {
        let centre = self.view.to_target(sprite.at);
        let reach = (sprite.size * sprite.scale).abs().max_element() * self.view.scale;
        if sprite.picture.is_empty() || !self.drawn_in().grown(Vec2::splat(reach)).contains(centre)
        {
            return;
        }
        let cutout = match self.last_cutout.take() {
            Some(last) if last.is_of(sprite) => last,
            _ => self.cut_out(sprite, clock),
        };
        let half = cutout.shown * sprite.scale * self.view.scale / 2.0;
        let quad = Quad::new(centre, half, sprite.angle, self.target, sprite.color);
        self.show(&cutout.raster, cutout.part, quad.lit(sprite.flash, sprite.additive));
        self.last_cutout = Some(cutout);
    }

    fn swarm(&mut self, sprite: &Sprite, members: &[(Vec2, Vec2)], clock: f32) {
        if sprite.picture.is_empty() {
            return;
        }
        let cutout = self.cut_out(sprite, clock);
        let (view, target) = (self.view, self.target);
        let half = cutout.shown * sprite.scale * view.scale / 2.0;
        let quads = members.iter().map(|(at, turn)| {
            Quad::turned(view.to_target(*at), half, *turn, target, sprite.color)
                .lit(0.0, sprite.additive)
        });
        self.show_all(&cutout.raster, cutout.part, quads);
        self.last_cutout = None;
    }

    fn cut_out(&mut self, sprite: &Sprite, clock: f32) -> Cutout {
        let decoded = self.pictures.get(&sprite.picture);
        let cut = decoded.cut(sprite.frame, clock);
        let natural = decoded.size_of(cut);
        let stretch = sprite.size / natural;
        let whole = match sprite.fit {
            Fit::Stretch => sprite.size,
            Fit::Contain => natural * stretch.min_element(),
            Fit::Cover => natural * stretch.max_element(),
        };
        let shown = whole.min(sprite.size);
        let tiles = matches!(cut, Cut::Part(_));
        let raster =
            self.raster_progressively(&sprite.picture, cut, self.raster_size(whole, tiles), tiles);
        let part = Rect::centred(Vec2::splat(0.5), shown / whole);
        Cutout { of: sprite.clone(), raster, part, shown }
    }

    fn text(&mut self, text: &Text, scene: &Scene) {
        const RAINBOW: [Color; 5] =
            [Color::CORAL, Color::GOLD, Color::MINT, Color::SKY, Color::VIOLET];
        const LARGEST_GLYPH: f32 = 600.0;
        let shaped = self.fonts.shape(text, &scene.style.font);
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
        let (palette, is_heading) = (scene.palette(), text.style == TextStyle::Banner);
        let heading = palette.heading.filter(|_| is_heading).map(|color| color.faded(opacity));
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
                let mut color = heading.unwrap_or(text.color);
                if is_heading && heading.is_none() {
                    origin.y += 0.04
                        * shaped.size
                        * self.view.scale
                        * wave(scene.clock / 110.0 + 10.0 - index as f32 / 11.0);
                    let along = glyph.at.x / shaped.extent.x * (RAINBOW.len() - 1) as f32;
                    let hue = |step: usize| RAINBOW[(along as usize + step).min(RAINBOW.len() - 1)];
                    color =
                        hue(0).mixed(hue(1), along.fract()).mixed(text.color, 0.25).faded(opacity);
                }
                if outlined {
                    origin.y += text::OUTLINE * shaped.size * self.view.scale * 0.5;
                    color = palette.shade.faded(opacity * opacity);
                }
                let quad = Quad::new(
                    origin + (entry.bearing + entry.size / 2.0) * stretch,
                    entry.size / 2.0 * stretch,
                    0.0,
                    self.target,
                    color,
                );
                self.list.push(quad.showing(entry.area), &entry.texture);
            }
        }
    }
}
