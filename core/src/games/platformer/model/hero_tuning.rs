//! The hero's body and abilities. Each ability is off until the designer turns it on.

use crate::model::patrol::SPEED;
use crate::schema::{Fields, Range, range, size};
use glam::{Vec2, vec2};

const HEIGHT: Range = range(0.1, 12.0, "cells");

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct HeroTuning {
    /// What meets walls and dangers, from half a cell to three. A cell is 64 px.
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
    /// Attack swings at whatever is just ahead.
    pub melee: bool,
    #[field(label = "Its reach", default = 0.9, spec = range(0.2, 2.0, "cells"))]
    #[field(shown = self.melee)]
    pub melee_reach: f32,
}
