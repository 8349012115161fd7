//! What to draw, as plain data, back to front.

mod color;
mod style;

pub use color::Color;
pub use style::{NineSlice, Palette, Style};

use crate::base::grid::{Area, Flips, GridTransform};
use crate::base::hash::Digest;
use crate::base::math::Rect;
use glam::Vec2;
use smol_str::SmolStr;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// The area that is meant to be seen, from the origin, in pixels.
    pub size: Vec2,
    /// Ticks of animation. It runs on while play stands still.
    pub clock: f32,
    pub style: Style,
    pub items: Vec<Item>,
}

impl Scene {
    pub fn new(size: Vec2, clock: f32) -> Self {
        Self { size, clock, ..Self::default() }
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub fn palette(&self) -> Palette {
        self.style.palette
    }

    pub fn add(&mut self, item: impl Into<Item>) {
        self.items.push(item.into());
    }

    pub fn panel(&mut self, rect: Rect, radius: f32, color: Color) {
        self.items.push(Item::Panel { rect, radius, color });
    }

    /// What speech is written on: the game's frame, or else a plain sheet.
    pub fn paper(&mut self, rect: Rect) {
        if let Some(frame) = self.style.speech_frame.clone() {
            frame.draw(rect.grown(Vec2::splat(frame.corner / 2.0)), self);
        } else {
            self.panel(rect.grown(Vec2::splat(2.5)), 16.0, self.palette().shade.faded(0.7));
            self.panel(rect, 14.0, self.palette().paper);
        }
    }

    /// The left part of a rectangle, as a gauge is filled.
    pub fn bar(&mut self, whole: Rect, share: f32, radius: f32, color: Color) {
        self.panel(
            Rect::at(whole.min, whole.size() * Vec2::new(share.min(1.0), 1.0)),
            radius,
            color,
        );
    }

    /// The stars, and over them a picture, if one is named, that covers an area of this size.
    pub fn night_sky(&mut self, picture: &SmolStr, size: Vec2) {
        self.add(Item::Starfield);
        if !picture.is_empty() {
            self.add(Sprite { fit: Fit::Cover, ..Sprite::new(picture.clone(), size / 2.0, size) });
        }
    }

    pub fn tile_layer(&mut self, tile_layer: impl TileLayer + 'static, color: Color) {
        self.items.push(Item::TileLayer { tile_layer: Arc::new(tile_layer), color });
    }

    /// Moves the tiled pictures that are in it so far, each at its own speed.
    pub fn scroll_tilings(&mut self, by: Vec2) {
        for item in &mut self.items {
            if let Item::Tiling(tiling) = item {
                tiling.shift += tiling.speed * if tiling.fills { by } else { by.with_y(0.0) };
            }
        }
    }

    /// Fades everything from item `first` on.
    pub fn fade_from(&mut self, first: usize, opacity: f32) {
        for item in self.items.iter_mut().skip(first) {
            match item {
                Item::Sprite(Sprite { color, .. })
                | Item::Text(Text { color, .. })
                | Item::Clip(ClipSprite { sprite: Sprite { color, .. }, .. })
                | Item::Flipbook { sprite: Sprite { color, .. }, .. }
                | Item::Swarm { sprite: Sprite { color, .. }, .. }
                | Item::TileLayer { color, .. }
                | Item::Image { color, .. }
                | Item::Panel { color, .. } => *color = color.faded(opacity),
                Item::Starfield
                | Item::Window { .. }
                | Item::Inset { .. }
                | Item::Pane { .. }
                | Item::Camera(_)
                | Item::Parallax(_)
                | Item::Tiling(_)
                | Item::Backdrop { .. } => {}
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Sprite(Sprite),
    Text(Text),
    Panel {
        rect: Rect,
        radius: f32,
        color: Color,
    },
    /// A picture that the game has worked out itself.
    Image {
        image: Arc<Image>,
        rect: Rect,
        color: Color,
        additive: bool,
    },
    /// What follows is laid out on an area of this size, fitted into a rectangle of the scene.
    Inset {
        size: Vec2,
        into: Rect,
    },
    /// What follows, cameras and all, is seen on a screen of this size, which fills a rectangle of
    /// the scene and shows nothing beyond it.
    Pane {
        size: Vec2,
        into: Rect,
    },
    /// What follows is laid out on the whole window, of this size, with any bars beside the scene.
    Window {
        size: Vec2,
    },
    /// What follows is seen with this point of it at the scene's top left corner.
    Camera(Vec2),
    /// How what follows scrolls.
    Parallax(Parallax),
    /// The night sky, filling the scene.
    Starfield,
    /// Fills as much of an area as is in view. The picture's frames are its layers, far to near.
    Backdrop {
        picture: SmolStr,
        area: Rect,
        /// Otherwise it fills a game's view even beyond the area.
        is_cut: bool,
    },
    Tiling(Tiling),
    TileLayer {
        tile_layer: Arc<dyn TileLayer>,
        color: Color,
    },
    /// A sprite that shows these frames in turn, each for so many ticks.
    Flipbook {
        sprite: Sprite,
        frames: Vec<(Frame, f32)>,
    },
    Clip(ClipSprite),
    /// Many of one sprite, each at a place and turned by a unit vector, as bullets are.
    Swarm {
        sprite: Sprite,
        members: Vec<(Vec2, Vec2)>,
    },
}

/// Which frames of a picture are played, and how.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClipFrames {
    /// Chooses the frames, if the picture has such a tag.
    pub tag: SmolStr,
    pub first: u32,
    /// 0 is all the rest.
    pub count: u32,
    /// How long each is shown. 0 is the picture's own timing.
    pub ticks: u32,
    pub loops: bool,
}

/// A clip, so many ticks into it. The game's own picture is as large as the game's scale makes it,
/// and any other fits in the sprite's size.
#[derive(Clone, Debug, PartialEq)]
pub struct ClipSprite {
    pub sprite: Sprite,
    pub frames: ClipFrames,
    pub age: u32,
    /// What is at the sprite's place: 1 for the picture's bottom edge, 0 its middle, -1 its top.
    pub anchor: f32,
}

/// A picture that repeats over as much of an area as is in view.
#[derive(Clone, Debug, PartialEq)]
pub struct Tiling {
    pub picture: SmolStr,
    pub area: Rect,
    /// Times the picture's own size.
    pub scale: f32,
    /// How fast it scrolls, as a share of the view's speed.
    pub speed: Vec2,
    /// From the area's bottom left corner to that of one copy, while the view is in that corner.
    pub shift: Vec2,
    /// Whether it has more than one row.
    pub fills: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parallax {
    /// As a share of the view's.
    pub speed: Vec2,
    pub anchor: Vec2,
}

impl Parallax {
    pub const NONE: Self = Self { speed: Vec2::ONE, anchor: Vec2::ZERO };

    /// How far it moves things while the middle of the view is at `eye`.
    pub fn drift(self, eye: Vec2) -> Vec2 {
        (eye - self.anchor) * (1.0 - self.speed)
    }
}

/// Pictures on a grid, of which the renderer asks only for those in view.
pub trait TileLayer: std::fmt::Debug + Send + Sync {
    /// Differs whenever its pieces do.
    fn digest(&self) -> Digest;

    /// Differs whenever the pieces that may show in these cells do, and seldom otherwise.
    fn digest_within(&self, area: Area) -> Digest;

    fn grid_transform(&self) -> GridTransform;

    /// The blocks that hold something, each with a hash of how it looks from afar.
    fn blocks(&self) -> Vec<(Area, Digest)>;

    /// Every piece that may show in these cells, back to front.
    fn pieces(&self, area: Area, detail: Detail, draw: &mut dyn FnMut(Piece));
}

impl PartialEq for dyn TileLayer {
    fn eq(&self, other: &Self) -> bool {
        (self.digest(), self.grid_transform()) == (other.digest(), other.grid_transform())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Full {
        clock: f32,
    },
    /// Only the colour of each cell will be seen.
    Far,
}

/// A picture that meets its neighbours with no seam.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    /// Pieces of one tile layer that share this have the same picture, frame and size.
    pub key: u32,
    pub picture: &'a SmolStr,
    pub frame: Frame,
    pub rect: Rect,
    pub flips: Flips,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub picture: SmolStr,
    /// Its centre.
    pub at: Vec2,
    pub size: Vec2,
    /// Squash, stretch or a flip on top of `size`. Unlike a new size, it costs no rasterising.
    pub scale: Vec2,
    /// Radians, clockwise.
    pub angle: f32,
    pub frame: Frame,
    pub fit: Fit,
    pub color: Color,
    /// From 0 to 1, how far it is washed out to white.
    pub flash: f32,
    /// Adds its light to what is behind it.
    pub additive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Frame {
    /// Follows the scene's clock, this many ticks ahead.
    Animated(u32),
    Still(u32),
    /// The hero, so many ticks into a pose. A built-in picture shows `still`, if that is given;
    /// the designer's own clip goes by `age`.
    Pose {
        still: Option<u32>,
        age: u32,
    },
    /// A part of the whole picture, in its own pixels.
    Pixels(Rect),
    /// A part of the whole picture, from 0 to 1.
    Share(Rect),
}

/// What to do with a picture whose proportions are not those of its sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    Stretch,
    /// Keep them, and show all of the picture.
    Contain,
    /// Keep them, and crop the picture.
    Cover,
}

impl Sprite {
    pub fn new(picture: SmolStr, at: Vec2, size: Vec2) -> Self {
        Self {
            picture,
            at,
            size,
            scale: Vec2::ONE,
            angle: 0.0,
            frame: Frame::Animated(0),
            fit: Fit::Stretch,
            color: Color::WHITE,
            flash: 0.0,
            additive: false,
        }
    }

    /// A built-in picture, in a square.
    pub fn named(picture: &'static str, at: Vec2, side: f32) -> Self {
        Self::new(SmolStr::new_static(picture), at, Vec2::splat(side))
    }

    pub fn glow(at: Vec2, side: f32, color: Color) -> Self {
        const RASTERISED_AT: f32 = 48.0;
        let scale = Vec2::splat(side / RASTERISED_AT);
        Self { scale, color, additive: true, ..Self::named("glow", at, RASTERISED_AT) }
    }

    pub fn is_glow(&self) -> bool {
        self.picture == "glow"
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub text: SmolStr,
    /// Level with the middle of the text; `align` says which part of it is here.
    pub at: Vec2,
    pub size: f32,
    pub align: Align,
    pub style: TextStyle,
    pub color: Color,
    /// Longer lines wrap; a text that is still too large shrinks to fit.
    pub within: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextStyle {
    Plain,
    /// Heavy, with an outline that reads over anything.
    Bold,
    /// Bold, with letters that bob.
    Banner,
}

impl Text {
    pub fn new(text: impl Into<SmolStr>, at: Vec2, size: f32, color: Color) -> Self {
        let (align, style) = (Align::Centre, TextStyle::Bold);
        Self { text: text.into(), at, size, align, style, color, within: None }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn styled(self, style: TextStyle) -> Self {
        Self { style, ..self }
    }

    pub fn within(self, width: f32, height: f32) -> Self {
        Self { within: Some(Vec2::new(width, height)), ..self }
    }
}

impl From<Sprite> for Item {
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(sprite)
    }
}

impl From<Text> for Item {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

/// A square of sRGB pixels with premultiplied alpha.
#[derive(Debug)]
pub struct Image {
    pub side: u32,
    pub rgba: Vec<u8>,
    /// Of the pixels, so that telling two apart is quick.
    pub digest: Digest,
}

impl Image {
    pub fn new(side: u32, rgba: Vec<u8>) -> Self {
        Self { side, digest: Digest::of(&rgba), rgba }
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}
