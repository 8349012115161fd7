//! The shooter: a unicorn defends the Earth from ranks of asteroids.

mod actor;
mod arena;
pub mod bot;
mod cover;
mod enemy;
mod flight;
mod hero;
mod look;
pub mod objects;
mod pickup;
mod room;
mod tuning;
mod weapon;
mod world;

pub(crate) use actor::Spawn;
pub use enemy::Enemy;
pub use hero::HeroTuning;
pub use look::draw_title;
pub use pickup::{Drops, PickupTuning};
pub use room::{Room, starter_room};
pub use tuning::Tuning;
pub use weapon::{Pattern, Timing, Weapon};
pub use world::World;

#[cfg(test)]
mod tests;
