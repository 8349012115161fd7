//! What the platform supplies to the editor.

use crate::project::executor::{Executor, Threads};
use crate::project::storage::{Disk, Storage};
use std::path::PathBuf;
use triptych_player::saves;

#[derive(Clone)]
pub struct Environment {
    pub storage: &'static dyn Storage,
    pub executor: &'static dyn Executor,
    /// Where copies of unsaved work are kept.
    pub data: Option<PathBuf>,
    /// Whether to use the desktop's file dialogs and sound device.
    pub desktop: bool,
}

impl Environment {
    pub fn desktop() -> Self {
        Self { desktop: true, ..Self::headless(saves::user_folder()) }
    }

    /// The disk and threads, with no file dialogs and no sound.
    pub fn headless(data: Option<PathBuf>) -> Self {
        Self { storage: &Disk, executor: &Threads, data, desktop: false }
    }
}
