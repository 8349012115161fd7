//! The platformer: a small egg runs, jumps, swims and rides through levels of cells.

mod draw;
mod kind;
pub mod kinds;
pub mod model;
pub mod objects;
mod sim;
pub mod solver;

pub use kind::Platformer;
pub use model::hero_presets::{HeroPreset, hero_presets, hero_weapon};
pub use model::hero_tuning::{Abilities, HeroSize, HeroTuning};
pub use model::level_graph::LevelGraph;
pub use model::loadout::LevelProgress;
pub use model::loadout::Loadout;
pub use model::settings::{PlatformerSettings, THEMES, Theme, starter_level};
pub use model::tuning::{Movement, Tuning};
pub use sim::arcs::{ArcKind, JumpArc, jump_arcs};
pub(crate) use sim::entity::Spawn;
pub use sim::hero::{Hero, MOST_SPARE_LIVES, Mode, Power, Stance};
pub use sim::party::BATTLE_LIVES;
pub use sim::world::{POINTS_A_TREASURE, PlatformerWorld};

use crate::base::math::{SubPx, TICKS_PER_SECOND, Ticks};
use crate::model::terrain::CELL;
use crate::sim::button::Button;
use glam::{Vec2, vec2};

pub const DASH_BUTTON: Button = Button::new("Dash", 'E', &["KeyZ", "PadR1"]);

/// How much of a level a player sees, unless the game says otherwise.
pub const VIEW: Vec2 = vec2(16.0 * CELL, 9.0 * CELL);

/// A length in cells.
const fn cells(count: f32) -> SubPx {
    SubPx((count * SubPx::whole(CELL as i32).0 as f32) as i32)
}

/// A speed in cells a second, as a step a tick.
const fn pace(cells_a_second: f32) -> SubPx {
    cells(cells_a_second / TICKS_PER_SECOND as f32)
}

const fn secs(seconds: f32) -> Ticks {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as Ticks
}

#[cfg(test)]
mod tests;
