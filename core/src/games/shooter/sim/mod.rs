//! The shooter's simulation.

pub(super) mod actor;
pub(super) mod arsenal;
pub(super) mod bullet;
mod combat;
pub(super) mod cover;
pub(super) mod flight;
pub(super) mod gun;
mod heading;
pub(super) mod hero;
pub(crate) mod level_data;
pub(super) mod level_state;
pub(super) mod logic;
pub(super) mod party;
pub(super) mod plan;
mod preview;
pub(super) mod schedule;
pub(super) mod world;
