//! The star game: a boy sweeps stars into tonight's festival pattern on his grandfather's moon.

pub mod buttons;
mod draw;
mod kind;
mod model;
pub mod objects;
mod sim;
pub mod solver;

pub use draw::arrangement::Arrangement;
pub use draw::hud::EARTH_BUTTON;
pub use draw::level::goal;
pub use kind::Stars;
pub use model::loadout::{Broom, Skill, StarsLoadout};
pub use model::pattern::{Ink, Pattern};
pub use model::raster::{CENTRE, RADIUS, SIZE};
pub use model::settings::{StarsSettings, starter_moon};
pub use model::stages;
pub use model::tuning::{Prize, Tuning};
pub(crate) use objects::Mark;
pub use sim::world::StarsWorld;

#[cfg(test)]
mod tests;
