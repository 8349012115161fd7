//! How the platformer is drawn.

pub(super) mod autotile;
pub(super) mod hud;
pub(super) mod level;
mod pen;
pub mod sheet;
