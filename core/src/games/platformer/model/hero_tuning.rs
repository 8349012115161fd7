//! The hero's body and abilities. Each ability is off until the designer turns it on.

use crate::base::id::Link;
use crate::base::math::{HitBox, Pos, SubPx};
use crate::games::platformer::{cells, secs};
use crate::model::patrol::SPEED;
use crate::model::weapon::WEAPON;
use crate::schema::{Fields, Range, range, size};
use glam::{Vec2, vec2};

pub(super) const HEIGHT: Range = range(0.1, 12.0, "cells");

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct HeroTuning {
    /// What meets walls and dangers.
    #[field(default = vec2(36.0, 47.0), spec = size(32.0, 192.0))]
    pub hit_box: Vec2,
    /// Jumps in mid-air, before the hero must land again.
    #[field(spec = range(0.0, 9.0, ""))]
    pub air_jumps: u32,
    #[field(label = "Their height", default = 1.8, spec = HEIGHT, shown = self.air_jumps > 0)]
    pub air_jump_height: f32,
    /// The hero slides down walls and jumps off them, and can climb one wall that way.
    pub wall_jump: bool,
    #[field(label = "Its height", default = 2.0, spec = HEIGHT, shown = self.wall_jump)]
    pub wall_jump_height: f32,
    /// How fast a wall jump leaves the wall.
    #[field(label = "Its push", default = 5.0, spec = SPEED, shown = self.wall_jump)]
    pub wall_jump_push: f32,
    #[field(label = "Slide", default = 3.0, spec = SPEED, shown = self.wall_jump)]
    pub wall_slide: f32,
    /// A burst of speed with no gravity, once in each jump.
    pub dash: bool,
    #[field(label = "Its length", default = 3.0, spec = range(0.5, 8.0, "cells"))]
    #[field(shown = self.dash)]
    pub dash_length: f32,
    #[field(label = "Its time", default = 0.2, spec = range(0.1, 1.0, "s"), shown = self.dash)]
    pub dash_time: f32,
    /// Landing on a creature defeats it, and bounces the hero.
    pub stomp: bool,
    /// With Jump held. It is half as high without.
    #[field(label = "Its bounce", default = 2.6, spec = HEIGHT, shown = self.stomp)]
    pub stomp_bounce: f32,
    /// With more than one, a hit costs a heart and not a life. Falling out and drowning cost all.
    #[field(default = 1, spec = range(1.0, 20.0, ""))]
    pub hit_points: u32,
    /// How long nothing hurts the hero after a hit.
    #[field(label = "Safe for", default = 1.2, spec = range(0.1, 10.0, "s"))]
    #[field(shown = self.hit_points > 1)]
    pub safe_time: f32,
    /// How fast a hit throws the hero back.
    #[field(label = "Knock-back", default = 5.0, spec = range(0.0, 20.0, "cells/s"))]
    #[field(shown = self.hit_points > 1)]
    pub knock_back: f32,
    /// Shoot swings at whatever is just ahead.
    pub melee: bool,
    #[field(label = "Its reach", default = 0.9, spec = range(0.2, 2.0, "cells"))]
    #[field(shown = self.melee)]
    pub melee_reach: f32,
    /// What Shoot fires, from the Cast page.
    #[field(spec = WEAPON)]
    pub weapon: Link,
}

impl HeroTuning {
    pub fn abilities(&self) -> Abilities {
        let Self { wall_jump, dash, stomp, melee, .. } = *self;
        Abilities { air_jumps: self.air_jumps as u8, wall_jump, dash, stomp, melee }
    }

    pub fn size(&self) -> HeroSize {
        HeroSize {
            half_width: SubPx::from_px(self.hit_box.x / 2.0),
            height: SubPx::from_px(self.hit_box.y),
        }
    }

    /// How far a dash goes in a tick.
    pub(crate) fn dash_speed(&self) -> SubPx {
        cells(self.dash_length) / secs(self.dash_time) as i32
    }
}

/// What a hero can do, from the start or by a pickup.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Abilities {
    pub air_jumps: u8,
    pub wall_jump: bool,
    pub dash: bool,
    pub stomp: bool,
    pub melee: bool,
}

impl Abilities {
    /// Whether any of them takes the hero where a plain jump does not.
    pub fn add_reach(self) -> bool {
        self.air_jumps > 0 || self.wall_jump || self.dash || self.stomp
    }
}

/// The hit box of a hero who stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HeroSize {
    pub half_width: SubPx,
    pub height: SubPx,
}

impl HeroSize {
    /// Pip's, and a parked vehicle's.
    pub const USUAL: Self = Self { half_width: SubPx::whole(18), height: SubPx::whole(47) };

    #[inline]
    pub fn at(self, feet: Pos) -> HitBox {
        let Self { half_width, height } = self;
        HitBox { min: feet - Pos { x: half_width, y: height }, max: feet + Pos::across(half_width) }
    }

    /// Lowered in proportion, to what would be so many pixels of the usual height.
    #[inline]
    pub fn lowered_to(self, px: i32) -> Self {
        Self { height: self.height * px / 47, ..self }
    }
}
