//! What each kind of game adds to the frontend: its own screens and its progress.

pub mod platformer;
pub(crate) mod stars;
