//! The shooter's rules.

pub(super) mod actor;
pub(super) mod arsenal;
pub(super) mod bullet;
mod combat;
pub(super) mod cover;
pub(super) mod flight;
pub(super) mod gun;
pub(super) mod hero;
pub(super) mod level_state;
pub(super) mod logic;
pub(super) mod party;
pub(super) mod plan;
mod rehearsal;
pub(super) mod schedule;
pub(super) mod world;
