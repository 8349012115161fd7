//! The files of a game, wherever they are: in a folder, in an archive or in the program.

pub mod animation;
pub mod assets;
mod folder;
pub mod font;
pub mod hero;
pub(crate) mod metadata;
pub mod output;
pub mod package;
pub mod picture;
pub mod publish;
pub mod source_format;

pub use crate::file_set::{Files, Pack};
pub use folder::Folder;

use crate::archive::unpack_own;

/// The other games in `levels`. Only the editor asks for them, so the linker leaves them out of
/// the player, and they are not carried in anyone's shipped game.
pub fn templates() -> Vec<Files> {
    unpack_own(include_bytes!(concat!(env!("OUT_DIR"), "/templates.zip")))
}

/// The games that a bare player offers.
pub fn bundled() -> Vec<Files> {
    unpack_own(include_bytes!(concat!(env!("OUT_DIR"), "/games.zip")))
}
