//! What a designer sets in a star game.

pub(super) mod check;
pub(super) mod display;
pub(super) mod editing;
pub(super) mod ground;
pub(super) mod loadout;
pub(super) mod pattern;
pub(super) mod raster;
pub(super) mod settings;
pub(super) mod slots;
pub mod stages;
pub(super) mod tuning;
