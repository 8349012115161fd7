//! The platformer: a small egg runs, jumps, swims and rides through levels of cells.

mod arcs;
pub mod atlas;
mod autotile;
mod camera;
mod cheats;
pub(crate) mod check;
mod collide;
mod display;
mod effect;
mod ground;
mod hero;
mod land;
mod look;
mod missile;
pub mod objects;
mod outfit;
mod party;
mod patch;
mod patrol;
mod play;
pub mod search;
mod stage;
mod terrain;
mod thing;
mod tuning;
mod world;

pub use arcs::{JumpArc, jump_arcs};
pub use atlas::{Atlas, Known};
pub use autotile::draw_ground;
pub use ground::Ground;
pub use hero::{Hero, MOST_SPARE_LIVES, Mode, Power, Stance};
pub use land::{Land, Role, THEMES, Theme, starter_level};
pub use look::{draw_layout, draw_title, round_the_start};
pub use outfit::Outfit;
pub use party::{BATTLE_LIVES, Bot, Company, Pane, Placing, Roll, Tally};
pub use patch::{Patch, Stamp};
pub use patrol::Patrol;
pub use terrain::{Slope, Terrain};
pub(crate) use thing::Spawn;
pub use tuning::{Movement, Tuning};
pub use world::{POINTS_A_TREASURE, World};

use crate::grid::Lattice;
use crate::math::{SubPx, TICKS_PER_SECOND, Ticks};
use glam::{Vec2, vec2};

/// A cell's side, in pixels.
pub const CELL: f32 = 64.0;
pub const CELLS: Lattice = Lattice { origin: Vec2::ZERO, cell: Vec2::splat(CELL) };
/// How much of a level a player sees.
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
