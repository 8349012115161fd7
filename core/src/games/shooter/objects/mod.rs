//! What can be placed in a room: each kind's settings, play and look, in a file of its own.

mod boss;
mod bunker;
mod formation;
mod mini_boss;

pub use boss::{Boss, Part, Phase, Role};
pub use bunker::Bunker;
pub use formation::{Formation, Heading, Mirror, Shape, Slot};
pub use mini_boss::MiniBoss;
