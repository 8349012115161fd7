//! A picture that is placed freely in an art layer, at any size and angle.

use crate::base::id::Link;
use crate::base::limits;
use crate::base::math::{Rect, TICKS_PER_SECOND, tidy};
use crate::model::game::Tuning;
use crate::model::object::{Context, Placed, Preset, move_places};
use crate::scene::{Color, Frame, Item, Scene, Sprite};
use crate::schema::{Fields, PICTURE, Pair, Target, Text, range, size};
use glam::{Affine2, Vec2, vec2};
use smol_str::SmolStr;

const IN_A_PICTURE: Pair = size(0.0, limits::IMAGE_SIDE as f32);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Picture {
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    #[field(default = "scenery_cloud", spec = PICTURE)]
    pub picture: SmolStr,
    /// The layer that gives it its depth, tint and parallax.
    #[field(spec = Target::Layer)]
    pub layer: Link,
    #[field(label = "Position", spec = Pair::Place)]
    pub at: Vec2,
    #[field(default = vec2(192.0, 64.0), spec = size(1.0, limits::REACH))]
    pub size: Vec2,
    #[field(spec = range(-360.0, 360.0, "°"))]
    pub angle: f32,
    /// Left to right, before it is turned.
    pub mirrored: bool,
    /// A higher one is drawn over a lower one in the same layer.
    #[field(spec = range(0.0, 1_000_000.0, ""))]
    pub order: u32,
    /// It stands for something that has a look of its own in play, and is left out there.
    #[field(label = "Editor only")]
    pub stand_in: bool,
    /// Parts of the picture to show in turn, in place of all of it.
    pub parts: Vec<Still>,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "part")]
pub struct Still {
    /// From the picture's top left corner.
    #[field(spec = IN_A_PICTURE)]
    pub corner: Vec2,
    #[field(default = Vec2::splat(64.0), spec = IN_A_PICTURE)]
    pub size: Vec2,
    #[field(label = "Shown for", default = 100, spec = range(1.0, 600_000.0, "ms"))]
    pub time: u32,
}

impl Picture {
    pub(crate) fn draw_tinted(&self, color: Color, scene: &mut Scene) {
        let sprite = Sprite {
            scale: vec2(if self.mirrored { -1.0 } else { 1.0 }, 1.0),
            angle: self.angle.to_radians(),
            color,
            ..Sprite::new(self.picture.clone(), self.at, self.size)
        };
        let still = |part: &Still| {
            let ticks = part.time as f32 * TICKS_PER_SECOND as f32 / 1000.0;
            (Frame::Pixels(Rect::at(part.corner, part.size)), ticks)
        };
        match &self.parts[..] {
            [] => scene.add(sprite),
            parts => {
                scene.add(Item::Flipbook { sprite, frames: parts.iter().map(still).collect() })
            }
        }
    }
}

impl Placed for Picture {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Picture", "scenery_cloud", Self::default())]
    }

    fn remove_notes(&mut self) {
        self.name = SmolStr::default();
    }

    fn bounds(&self, _: Context) -> Rect {
        let turn = Vec2::from_angle(self.angle.to_radians()).abs();
        Rect::centred(self.at, vec2(turn.dot(self.size), turn.dot(vec2(self.size.y, self.size.x))))
    }

    fn is_locked(&self, cx: Context) -> bool {
        cx.level.layers.find(self.layer).is_some_and(|layer| !layer.is_open())
    }

    /// Its layer draws it, if it has one.
    fn draw_at_rest(&self, cx: Context, scene: &mut Scene) {
        if cx.level.layers.find(self.layer).is_none() {
            self.draw_tinted(Color::WHITE, scene);
        }
    }

    fn transform(&mut self, by: Affine2) {
        move_places(self, by);
        if by.matrix2 != Affine2::IDENTITY.matrix2 {
            let along = Vec2::from_angle(self.angle.to_radians());
            let [across, down] = [along, along.perp()].map(|side| by.transform_vector2(side));
            self.size = tidy(self.size * vec2(across.length(), down.length()));
            self.angle = tidy(Vec2::splat((-down.perp()).to_angle().to_degrees())).x;
            self.mirrored ^= by.matrix2.determinant() < 0.0;
        }
    }

    fn stretch(&mut self, to: Rect, cx: Context) {
        let scale = to.size() / self.bounds(cx).size().max(Vec2::ONE);
        let scale =
            if self.angle % 180.0 == 0.0 { scale } else { Vec2::splat(scale.min_element()) };
        (self.at, self.size) = (tidy(to.centre()), tidy((self.size * scale).max(Vec2::ONE)));
    }
}
