//! How the star game is drawn.

pub(super) mod hud;
pub(super) mod level;
pub(super) mod snapshot;
