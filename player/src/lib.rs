//! Everything that turns a simulation into a game: pictures, sound, menus and packs.
//!
//! The library borrows a device and a target texture. Only the program owns a window.

pub mod archive;
pub mod audio;
mod file_set;
pub mod files;
pub mod frontend;
pub mod input;
pub mod lazy;
pub mod library;
pub mod logging;
pub mod net;
pub mod pack;
pub mod render;
pub mod run;
pub mod saves;

/// The notices that a copy of the player must carry.
pub static LICENCES: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
    let text = archive::expand_own(include_bytes!(concat!(env!("OUT_DIR"), "/licences.zip")));
    String::from_utf8_lossy(&text).into_owned()
});

/// The version, and a hash of the rules. Only programs of one release work together.
pub const RELEASE: &str = env!("TRIPTYCH_RELEASE");
pub const IN_A_BROWSER: bool = cfg!(target_family = "wasm");
