//! The shooter's rules.

pub(super) mod actor;
pub(super) mod cover;
pub(super) mod flight;
pub(super) mod hero;
pub(super) mod level_state;
pub(super) mod pickup;
pub(super) mod world;
