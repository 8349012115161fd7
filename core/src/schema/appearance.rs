//! How a creature looks and where it can be hit.

use crate::base::math::{HitBox, Pos, tidy};
use crate::scene::Sprite;
use crate::schema::{Fields, PICTURE, Pair, size};
use glam::{Vec2, vec2};
use smol_str::SmolStr;

const SIZE: Pair = size(2.0, 1024.0);

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(view = Appearance)]
pub struct Appearance {
    /// Any built-in picture, or one dropped on the window.
    #[field(spec = PICTURE)]
    pub picture: SmolStr,
    /// How large it is drawn.
    #[field(default = vec2(44.0, 44.0), spec = SIZE)]
    pub size: Vec2,
    /// The part that hits and can be hit, around its centre.
    #[field(default = vec2(36.0, 36.0), spec = SIZE)]
    pub hit_box: Vec2,
}

impl Appearance {
    pub fn new(picture: &'static str, size: [f32; 2], hit_box: [f32; 2]) -> Self {
        Self { picture: SmolStr::new_static(picture), size: size.into(), hit_box: hit_box.into() }
    }

    /// Scales it, hit box and all, to about this size, keeping its proportions.
    pub fn resize(&mut self, size: Vec2) {
        let scale = size.element_sum() / self.size.element_sum().max(1.0);
        for pair in [&mut self.size, &mut self.hit_box] {
            *pair = tidy(
                (*pair * scale).round().map(|side| side.clamp(SIZE.range().min, SIZE.range().max)),
            );
        }
    }

    /// Gives it the proportions of a picture, keeping its longer side and its hit box's share.
    pub fn take_proportions(&mut self, picture: Vec2) {
        let size = (picture * self.size.max_element() / picture.max_element()).round();
        let scale = size / self.size.max(Vec2::ONE);
        (self.size, self.hit_box) = (size, (self.hit_box * scale).round());
        crate::schema::clamp(self);
    }

    pub fn half_box(&self) -> Pos {
        Pos::from_px(self.hit_box / 2.0)
    }

    pub fn hit_box_at(&self, centre: Pos) -> HitBox {
        HitBox::around(centre, self.half_box())
    }

    pub fn sprite(&self, at: Vec2) -> Sprite {
        Sprite::new(self.picture.clone(), at, self.size)
    }
}
