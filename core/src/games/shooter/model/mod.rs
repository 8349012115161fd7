//! What a designer sets in a shooter.

pub(super) mod display;
pub(super) mod enemy;
pub(super) mod settings;
pub(super) mod tuning;
