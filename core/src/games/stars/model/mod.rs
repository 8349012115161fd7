//! What a designer sets in a star game.

pub(super) mod check;
pub(super) mod display;
pub(super) mod loadout;
pub(super) mod pattern;
pub(super) mod raster;
pub(super) mod settings;
pub(super) mod slots;
pub(super) mod tuning;
