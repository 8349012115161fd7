//! The shooter: a unicorn defends the Earth from ranks of asteroids.

mod draw;
mod kind;
mod model;
pub mod objects;
mod sim;
pub mod solver;

pub use kind::Shooter;
pub use model::enemy::Enemy;
pub use model::settings::{ShooterSettings, starter_room};
pub use model::tuning::Tuning;
pub(crate) use sim::actor::Spawn;
pub use sim::hero::HeroTuning;
pub use sim::pickup::{Drops, PickupTuning};
pub use sim::world::ShooterWorld;

use crate::sim::button::Button;

pub const FIRE_BUTTON: Button = Button::new("Fire", 'F', &["Space", "PadSouth"]);

#[cfg(test)]
mod tests;
