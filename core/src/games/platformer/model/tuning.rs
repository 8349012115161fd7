//! The figures that every level of a game shares.

use super::camera_tuning::CameraTuning;
use super::display::Display;
use super::hero_tuning::HEIGHT;
use crate::base::math::{SubPx, TICKS_PER_SECOND, Ticks};
use crate::base::table::Table;
use crate::games::platformer::kinds::EntityKind;
use crate::games::platformer::{HeroTuning, cells, pace, secs};
use crate::model::patrol::SPEED;
use crate::model::weapon::Weapon;
use crate::schema::{Fields, Pair, Range, Text, range};
use crate::sim::rules::{Signal, Variable};
use glam::{Vec2, vec2};
use smol_str::SmolStr;

const AIR_TIME: Range = range(0.3, 4.0, "s");
const GRACE: Range = range(0.0, 0.5, "s");
const LASTS: Range = range(0.5, 600.0, "s");

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Tuning {
    /// Shown when a level is won with all its treasure, unless it demands that.
    #[field(default = "Every treasure!", spec = Text::Line)]
    pub all_treasure: SmolStr,
    /// Told after the ending, to one who has found every treasure of every mission and hub.
    #[field(default = "Not one treasure was left behind.", spec = Text::Paragraph)]
    pub special_ending: SmolStr,
    #[field(default = 3, spec = range(0.0, 10.0, ""), shown = !self.endless_lives)]
    pub spare_lives: u32,
    /// A death costs no life, so the game is never over.
    pub endless_lives: bool,
    /// Whether typing a cheat code works.
    #[field(label = "Cheat codes", default = true)]
    pub cheats: bool,
    #[field(shown = false)]
    pub movement: Movement,
    #[field(shown = false)]
    pub hero: HeroTuning,
    #[field(label = "Vehicles")]
    pub rides: Rides,
    #[field(label = "Durations")]
    pub times: Times,
    pub kinds: Table<EntityKind>,
    pub weapons: Table<Weapon>,
    pub variables: Table<Variable>,
    pub signals: Table<Signal>,
    /// Instances that are further from the hero, across or down, sleep.
    #[field(default = vec2(16.0, 10.0), spec = Pair::Size(range(4.0, 128.0, "cells")))]
    #[field(shown = !self.kinds.is_empty())]
    pub awake_within: Vec2,
    pub camera: CameraTuning,
    pub display: Display,
    /// Stands for a later feature: the golden tests run with it and without it.
    #[cfg(test)]
    #[field(default = 3, spec = range(0.0, 9.0, ""))]
    pub glide: u32,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Movement {
    #[field(default = 4.5, spec = SPEED)]
    pub walk: f32,
    /// How long the hero takes to reach that speed, and to stop.
    #[field(label = "Reached in", default = 0.1, spec = range(0.01, 2.0, "s"))]
    pub gets_going: f32,
    /// How high the hero jumps when the key is tapped.
    #[field(label = "Tapped jump", default = 1.3, spec = HEIGHT)]
    pub tapped: f32,
    /// How high the hero jumps when the key is held.
    #[field(label = "Held jump", default = 2.25, spec = HEIGHT)]
    pub held: f32,
    /// How long a held jump lasts on level ground. Gravity follows from it.
    #[field(default = 0.7, spec = AIR_TIME)]
    pub air_time: f32,
    /// How much stronger gravity is on the way down.
    #[field(default = 1.5, spec = range(0.5, 4.0, "×"))]
    pub fall: f32,
    /// Jumping with Up held goes higher.
    #[field(default = true)]
    pub high_jump: bool,
    #[field(label = "Its height", default = 4.1, spec = HEIGHT, shown = self.high_jump)]
    pub high: f32,
    /// How long a high jump lasts on level ground.
    #[field(label = "Its air time", default = 0.95, spec = AIR_TIME, shown = self.high_jump)]
    pub high_air_time: f32,
    /// The hero's speed during a high jump, as a share of walking.
    #[field(label = "Its steering", default = 58.0, spec = range(0.0, 200.0, "%"))]
    #[field(shown = self.high_jump)]
    pub high_steering: f32,
    /// A jump still works this long after the hero leaves an edge.
    #[field(label = "Coyote time", default = 0.1, spec = GRACE)]
    pub late: f32,
    /// A jump works when pressed this long before the hero lands.
    #[field(label = "Jump buffer", default = 0.08, spec = GRACE)]
    pub early: f32,
    /// How well the hero speeds up and stops on ice, as a share of other ground.
    #[field(label = "Grip on ice", default = 10.0, spec = range(1.0, 100.0, "%"))]
    pub ice_grip: f32,
    #[field(default = 1.8, spec = SPEED)]
    pub swim: f32,
    /// On ladders.
    #[field(default = 3.0, spec = SPEED)]
    pub climb: f32,
    /// Along bars.
    #[field(default = 1.6, spec = SPEED)]
    pub hang: f32,
    /// With crates.
    #[field(default = 1.6, spec = SPEED)]
    pub push: f32,
}

impl Movement {
    /// The slower, floatier feel that Speedy Eggbert's levels were made for.
    pub fn classic() -> Self {
        let (air_time, high_air_time) = (0.85, 1.2);
        Self {
            walk: 2.5,
            gets_going: 0.2,
            air_time,
            fall: 1.0,
            high_air_time,
            high_steering: 100.0,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Rides {
    #[field(default = 5.0, spec = SPEED)]
    pub helicopter: f32,
    /// The helicopter's speed upward.
    #[field(label = "Up", default = 3.1, spec = SPEED)]
    pub rises: f32,
    /// The helicopter's speed downward.
    #[field(label = "Down", default = 3.75, spec = SPEED)]
    pub dives: f32,
    #[field(default = 6.25, spec = SPEED)]
    pub jeep: f32,
    #[field(default = 3.75, spec = SPEED)]
    pub tank: f32,
    #[field(default = 3.75, spec = SPEED)]
    pub hovercraft: f32,
    /// Times the speed of walking.
    #[field(default = 1.9, spec = range(0.5, 4.0, "×"))]
    pub skateboard: f32,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Times {
    /// How long the hero can stay under water.
    #[field(default = 25.0, spec = LASTS)]
    pub air: f32,
    #[field(default = 25.0, spec = LASTS)]
    pub shield: f32,
    #[field(default = 15.0, spec = LASTS)]
    pub lollipop: f32,
    #[field(label = "Cloud drink", default = 20.0, spec = LASTS)]
    pub cloud: f32,
    #[field(label = "Power charge", default = 20.0, spec = LASTS)]
    pub charge: f32,
    #[field(default = 15.0, spec = LASTS)]
    pub inverter: f32,
    /// After a wasp's sting.
    #[field(default = 10.0, spec = LASTS)]
    pub balloon: f32,
    /// After a crusher.
    #[field(label = "Flattened", default = 10.0, spec = LASTS)]
    pub flat: f32,
    #[field(default = 5.0, spec = LASTS)]
    pub glued: f32,
    /// Dynamite's.
    #[field(default = 2.5, spec = LASTS)]
    pub fuse: f32,
}

/// Gravity on the way up and on the way down.
#[derive(Clone, Copy)]
pub struct Gravity {
    pub up: SubPx,
    pub down: SubPx,
}

impl Gravity {
    /// That which makes a jump of this height last this long.
    fn of(height: f32, seconds: f32, fall: f32) -> Self {
        let rising = seconds * TICKS_PER_SECOND as f32 / (1.0 + 1.0 / fall.sqrt());
        let up = 2.0 * height / (rising * rising);
        Self { up: cells(up).max(SubPx(1)), down: cells(up * fall).max(SubPx(1)) }
    }

    /// The speed that carries the hero this high.
    pub fn launch(self, height: SubPx) -> SubPx {
        SubPx((2 * i64::from(self.up.0) * i64::from(height.0.max(0))).isqrt() as i32)
    }
}

/// The movement figures that every tick needs, in sub-pixels and ticks.
#[derive(Clone, Copy)]
pub struct MovementConstants {
    pub walk: SubPx,
    pub acceleration: SubPx,
    pub acceleration_on_ice: SubPx,
    pub gravity: Gravity,
    pub high_jump: Gravity,
    pub high_jump_speed: SubPx,
    pub coyote_time: Ticks,
    pub jump_buffer: Ticks,
    pub air: Ticks,
}

impl MovementConstants {
    pub fn of(tuning: &Tuning) -> Self {
        let movement = &tuning.movement;
        let acceleration = pace(movement.walk) / secs(movement.gets_going).max(1) as i32 + SubPx(1);
        Self {
            walk: pace(movement.walk),
            acceleration,
            acceleration_on_ice: acceleration * movement.ice_grip as i32 / 100 + SubPx(1),
            gravity: Gravity::of(movement.held, movement.air_time, movement.fall),
            high_jump: Gravity::of(movement.high, movement.high_air_time, movement.fall),
            high_jump_speed: pace(movement.walk * movement.high_steering / 100.0),
            coyote_time: secs(movement.late),
            jump_buffer: secs(movement.early),
            air: secs(tuning.times.air),
        }
    }
}
