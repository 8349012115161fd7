//! What the platform supplies to the editor.

use crate::project::executor::Executor;
use crate::project::storage::Storage;
use crate::services::page::Page;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Environment {
    pub storage: &'static dyn Storage,
    pub executor: &'static dyn Executor,
    /// Where copies of unsaved work are kept.
    pub data: Option<PathBuf>,
    /// The folder that the prebuilt players are in.
    pub programs: PathBuf,
    /// Whether to use the system's file dialogs and sound device.
    pub has_devices: bool,
    /// In a browser.
    pub page: Option<&'static dyn Page>,
    /// Is told where the designer is, whenever that changes, for [`super::App::resume`].
    pub bookmark: fn(&str),
}

#[cfg(not(target_family = "wasm"))]
impl Environment {
    pub fn desktop() -> Self {
        Self { has_devices: true, ..Self::headless(triptych_player::saves::user_folder()) }
    }

    /// The disk and threads, with no file dialogs and no sound.
    pub fn headless(data: Option<PathBuf>) -> Self {
        use crate::project::{executor::Threads, storage::Disk};
        Self {
            storage: &Disk,
            executor: &Threads,
            data,
            programs: Disk::programs(),
            has_devices: false,
            page: None,
            bookmark: |_| {},
        }
    }
}
