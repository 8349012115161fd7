//! The desktop's own file dialog.

use super::path_dialog::Wanted;
use std::path::{Path, PathBuf};

pub fn home_folder() -> PathBuf {
    directories::UserDirs::new().map(|dirs| dirs.home_dir().to_owned()).unwrap_or_default()
}

/// Linux's dialogs take patterns, and heed letter case. The others do neither.
fn in_any_case(extension: &str) -> String {
    let either = |letter: char| format!("[{letter}{}]", letter.to_ascii_uppercase());
    if cfg!(target_os = "linux") {
        extension.chars().map(either).collect()
    } else {
        extension.into()
    }
}

/// Waits for the answer.
pub fn pick(title: &str, folder: &Path, wanted: Wanted) -> Option<PathBuf> {
    let dialog = rfd::AsyncFileDialog::new().set_title(title).set_directory(folder);
    let chosen = match wanted {
        Wanted::New(name) => pollster::block_on(dialog.set_file_name(name).save_file()),
        Wanted::Existing(kind, extensions) => {
            let extensions = Vec::from_iter(extensions.into_iter().map(in_any_case));
            pollster::block_on(dialog.add_filter(kind, &extensions).pick_file())
        }
    };
    chosen.map(PathBuf::from)
}
