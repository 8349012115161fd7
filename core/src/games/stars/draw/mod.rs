//! How the star game is drawn.

pub(super) mod arrangement;
mod ground;
pub(super) mod hints;
pub(super) mod hud;
pub(super) mod level;
mod pattern;
pub(super) mod snapshot;
