//! What a designer sets in a shooter.

pub(super) mod check;
pub(super) mod display;
pub(super) mod enemy;
pub(super) mod hero;
pub(super) mod pickup;
pub(super) mod ready;
pub(super) mod rules;
pub(super) mod settings;
pub(super) mod tuning;
