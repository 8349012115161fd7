//! What a designer sets in a platformer.

pub(crate) mod check;
pub mod level_graph;
pub(super) mod loadout;
pub(super) mod patch;
pub(super) mod patrol;
pub(super) mod settings;
pub(super) mod terrain;
pub(super) mod terrain_grid;
pub(super) mod terrain_table;
pub(super) mod tuning;
