//! The star game: a boy sweeps stars into tonight's festival pattern on his grandfather's moon.

mod draw;
mod info;
mod model;
pub mod objects;
mod sim;
pub mod solver;

pub use draw::hud::{EARTH_BUTTON, draw_title};
pub use draw::level::draw_layout;
pub use info::INFO;
pub use model::loadout::{Broom, Skill, StarsLoadout};
pub use model::pattern::{Ink, Pattern};
pub use model::raster::{CELL, CENTRE, RADIUS, SIZE};
pub use model::settings::{StarsSettings, starter_moon};
pub use model::tuning::Tuning;
pub(crate) use objects::Mark;
pub use sim::world::StarsWorld;

#[cfg(test)]
mod tests;
