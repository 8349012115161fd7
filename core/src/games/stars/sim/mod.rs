//! The star game's rules.

pub(super) mod advice;
pub(super) mod broom;
pub(super) mod judge;
pub(super) mod level_state;
pub(super) mod opening;
pub(super) mod physics;
pub(super) mod powers;
pub(super) mod world;
