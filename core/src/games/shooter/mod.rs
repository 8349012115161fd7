//! The shooter: a hero, waves of enemies on paths, and their bullets.

mod draw;
mod kind;
mod model;
pub mod objects;
mod preview;
mod sim;
pub mod solver;

pub use kind::Shooter;
pub use model::enemy::Enemy;
pub use model::hero::{HeroTuning, PowerLevel};
pub use model::pickup::{Drops, Pickup, PickupTuning};
pub use model::ready::{arm_hero, ready_weapons};
pub use model::settings::{Ending, ScrollChange, ShooterSettings, Way, starter_room};
pub use model::tuning::Tuning;
pub use preview::WeaponPreview;
pub(crate) use sim::actor::Spawn;
pub use sim::world::ShooterWorld;

use crate::sim::button::Button;

pub const FIRE_BUTTON: Button = Button::new("Fire", 'F', &["Space", "PadSouth"]);
pub const FOCUS_BUTTON: Button = Button::new("Focus", 'S', &["KeyC", "ShiftLeft", "PadWest"]);
pub const BOMB_BUTTON: Button = Button::new("Bomb", 'B', &["KeyX", "PadEast"]);

#[cfg(test)]
mod tests;
