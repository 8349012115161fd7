//! The kinds of game.

pub mod platformer;
pub mod registry;
pub mod shooter;
pub mod stars;
