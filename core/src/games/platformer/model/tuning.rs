//! The figures that every level of a game shares.

use crate::base::math::{SubPx, TICKS_PER_SECOND, Ticks};
use crate::games::platformer::{cells, pace, secs};
use crate::model::game;
use crate::schema::{Range, Text, range};
use smol_str::SmolStr;

pub(crate) const SPEED: Range = range(0.1, 20.0, "cells/s");
const HEIGHT: Range = range(0.1, 12.0, "cells");
const AIR_TIME: Range = range(0.3, 4.0, "s");
const GRACE: Range = range(0.0, 0.5, "s");
const LASTS: Range = range(0.5, 600.0, "s");

settings! {
    pub struct Tuning {
        /// Shown when a level is won with all its treasure, unless it demands that.
        all_treasure: SmolStr = "Every treasure!".into(), "All treasure", Text::Line;
        /// Told after the ending, to one who has found every treasure of every mission and hub.
        special_ending: SmolStr = "Not one treasure was left behind.".into(), "Special ending", Text::Paragraph;
        spare_lives: u32 = 3, "Spare lives", range(0.0, 10.0, "");
        /// Whether typing a cheat code works.
        cheats: bool = true, "Cheat codes";
        movement: Movement = Movement::default(), "Movement" => |_| false;
        rides: Rides = Rides::default(), "Vehicles";
        times: Times = Times::default(), "Durations";
        /// Stands for a later feature: the golden tests run with it and without it.
        #[cfg(test)]
        dash: u32 = 3, "Dash", range(0.0, 9.0, "");
    }
}

settings! {
    pub struct Movement {
        walk: f32 = 4.5, "Walk", SPEED;
        /// How long the hero takes to reach that speed, and to stop.
        gets_going: f32 = 0.1, "Reached in", range(0.01, 2.0, "s");
        /// How high the hero jumps when the key is tapped.
        tapped: f32 = 1.3, "Tapped jump", HEIGHT;
        /// How high the hero jumps when the key is held.
        held: f32 = 2.25, "Held jump", HEIGHT;
        /// How long a held jump lasts on level ground. Gravity follows from it.
        air_time: f32 = 0.7, "Air time", AIR_TIME;
        /// How much stronger gravity is on the way down.
        fall: f32 = 1.5, "Fall", range(0.5, 4.0, "×");
        /// Jumping with Up held goes higher.
        high_jump: bool = true, "High jump";
        high: f32 = 4.1, "Its height", HEIGHT => |own| own.high_jump;
        /// How long a high jump lasts on level ground.
        high_air_time: f32 = 0.95, "Its air time", AIR_TIME => |own| own.high_jump;
        /// The hero's speed during a high jump, as a share of walking.
        high_steering: f32 = 58.0, "Its steering", range(0.0, 200.0, "%") => |own| own.high_jump;
        /// A jump still works this long after the hero leaves an edge.
        late: f32 = 0.1, "Coyote time", GRACE;
        /// A jump works when pressed this long before the hero lands.
        early: f32 = 0.08, "Jump buffer", GRACE;
        swim: f32 = 1.8, "Swim", SPEED;
        /// On ladders.
        climb: f32 = 3.0, "Climb", SPEED;
        /// Along bars.
        hang: f32 = 1.6, "Hang", SPEED;
        /// With crates.
        push: f32 = 1.6, "Push", SPEED;
    }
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

settings! {
    pub struct Rides {
        helicopter: f32 = 5.0, "Helicopter", SPEED;
        /// The helicopter's speed upward.
        rises: f32 = 3.1, "Up", SPEED;
        /// The helicopter's speed downward.
        dives: f32 = 3.75, "Down", SPEED;
        jeep: f32 = 6.25, "Jeep", SPEED;
        tank: f32 = 3.75, "Tank", SPEED;
        hovercraft: f32 = 3.75, "Hovercraft", SPEED;
        /// Times the speed of walking.
        skateboard: f32 = 1.9, "Skateboard", range(0.5, 4.0, "×");
    }
}

settings! {
    pub struct Times {
        /// How long the hero can stay under water.
        air: f32 = 25.0, "Air", LASTS;
        shield: f32 = 25.0, "Shield", LASTS;
        lollipop: f32 = 15.0, "Lollipop", LASTS;
        cloud: f32 = 20.0, "Cloud drink", LASTS;
        charge: f32 = 20.0, "Power charge", LASTS;
        inverter: f32 = 15.0, "Inverter", LASTS;
        /// After a wasp's sting.
        balloon: f32 = 10.0, "Balloon", LASTS;
        /// After a crusher.
        flat: f32 = 10.0, "Flattened", LASTS;
        glued: f32 = 5.0, "Glued", LASTS;
        /// Dynamite's.
        fuse: f32 = 2.5, "Fuse", LASTS;
    }
}

picked_out!(Tuning, |tuning: &game::Tuning| game::Tuning::Platformer = tuning);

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
    pub grip: SubPx,
    pub gravity: Gravity,
    pub high_jump: Gravity,
    pub lofty_walk: SubPx,
    pub late: Ticks,
    pub early: Ticks,
    pub air: Ticks,
}

impl MovementConstants {
    pub fn of(tuning: &Tuning) -> Self {
        let own = &tuning.movement;
        Self {
            walk: pace(own.walk),
            grip: pace(own.walk) / secs(own.gets_going).max(1) as i32 + SubPx(1),
            gravity: Gravity::of(own.held, own.air_time, own.fall),
            high_jump: Gravity::of(own.high, own.high_air_time, own.fall),
            lofty_walk: pace(own.walk * own.high_steering / 100.0),
            late: secs(own.late),
            early: secs(own.early),
            air: secs(tuning.times.air),
        }
    }
}
