//! The files of the built-in pictures, effects and tunes, by their paths within `assets`.
//!
//! A program embeds them all. The web player is built without them, and its page brings those
//! that its games use.

use crate::files::Bytes;
use std::collections::BTreeMap;
use std::sync::OnceLock;

pub const PICTURES: &str = "sprites/";
pub const EFFECTS: &str = "sounds/";
pub const TUNES: &str = "music/";
pub const INSTRUMENTS: &str = "sounds/band/instruments.ron";

pub type Library = BTreeMap<String, Bytes>;

static LIBRARY: OnceLock<Library> = OnceLock::new();

pub fn files() -> &'static Library {
    LIBRARY.get_or_init(embedded)
}

/// Call it before anything is drawn or played.
pub fn provide(library: Library) {
    LIBRARY.get_or_init(|| library);
}

#[cfg(feature = "library")]
fn embedded() -> Library {
    let zip = include_bytes!(concat!(env!("OUT_DIR"), "/library.zip"));
    crate::archive::unpack_own(zip).swap_remove(0).0
}

#[cfg(not(feature = "library"))]
fn embedded() -> Library {
    Library::new()
}
