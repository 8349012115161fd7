//! Runs a game's materials and tile rules, and writes their tiles into a level's layers.
//!
//! A cell is rewritten only when an edit changes what the rules give for it. So a level that is
//! painted here looks the same in whatever order it was painted, and an imported one keeps its
//! author's tiles until it is edited.

mod follow;
mod matcher;
mod painting;
pub mod pieces;
mod program;

pub use follow::{follow_edit, follow_game, follow_resize, redo};
pub use painting::{apply_mend, layer_of};
