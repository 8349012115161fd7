//! What a designer sets in a platformer.

pub(super) mod camera_tuning;
pub(crate) mod check;
pub(super) mod display;
pub(super) mod hero_presets;
pub(super) mod hero_tuning;
pub mod level_graph;
pub(super) mod loadout;
pub(super) mod next_level;
pub(super) mod settings;
pub(super) mod tuning;
