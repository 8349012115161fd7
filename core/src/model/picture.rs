//! A picture that is placed freely in an art layer, at any size and angle.

use crate::base::id::Link;
use crate::base::limits;
use crate::base::math::{Rect, TICKS_PER_SECOND, tidy};
use crate::model::game::Tuning;
use crate::model::object::{Context, Placed, Preset, move_places};
use crate::scene::{Color, Frame, Item, Scene, Sprite};
use crate::schema::{PICTURE, Pair, Target, Text, range, size};
use glam::{Affine2, Vec2, vec2};
use smol_str::SmolStr;

const IN_A_PICTURE: Pair = size(0.0, limits::IMAGE_SIDE as f32);

settings! {
    pub struct Picture {
        name: SmolStr = SmolStr::default(), "Name", Text::Line;
        picture: SmolStr = "scenery_cloud".into(), "Picture", PICTURE;
        /// The layer that gives it its depth, tint and parallax.
        layer: Link = None, "Layer", Target::Layer;
        at: Vec2 = Vec2::ZERO, "Position", Pair::Place;
        size: Vec2 = vec2(192.0, 64.0), "Size", size(1.0, limits::REACH);
        angle: f32 = 0.0, "Angle", range(-360.0, 360.0, "°");
        /// Left to right, before it is turned.
        mirrored: bool = false, "Mirrored";
        /// A higher one is drawn over a lower one in the same layer.
        order: u32 = 0, "Order", range(0.0, 1_000_000.0, "");
        /// It stands for something that has a look of its own in play, and is left out there.
        stand_in: bool = false, "Editor only";
        /// Parts of the picture to show in turn, in place of all of it.
        parts: Vec<Still> = Vec::new(), "Parts";
    }
}

settings! {
    pub struct Still as "part", at most limits::LIST_ITEMS; {
        /// From the picture's top left corner.
        corner: Vec2 = Vec2::ZERO, "Corner", IN_A_PICTURE;
        size: Vec2 = Vec2::splat(64.0), "Size", IN_A_PICTURE;
        time: u32 = 100, "Shown for", range(1.0, 600_000.0, "ms");
    }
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

    fn name(&self) -> &str {
        &self.name
    }

    fn bounds(&self, _: Context) -> Rect {
        let turn = Vec2::from_angle(self.angle.to_radians()).abs();
        Rect::centred(self.at, vec2(turn.dot(self.size), turn.dot(vec2(self.size.y, self.size.x))))
    }

    fn is_locked(&self, cx: Context) -> bool {
        cx.level.layers.find(self.layer).is_some_and(|layer| !layer.is_open())
    }

    /// Its layer draws it, if it has one.
    fn draw(&self, cx: Context, scene: &mut Scene) {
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
