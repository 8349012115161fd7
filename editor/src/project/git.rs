//! Makes git merge a game's files with `triptych merge`.

use crate::project::git_attributes;
use crate::project::storage::Storage;
use std::path::{Path, PathBuf};
use std::process::Command;
use triptych_player::files::FileError;

const DRIVER_KEY: &str = "merge.triptych.driver";

/// The top folder of the repository that a game is in.
pub fn repository<'a>(storage: &dyn Storage, root: &'a Path) -> Option<&'a Path> {
    root.ancestors().find(|folder| storage.exists(&folder.join(".git")))
}

fn git(root: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(root);
    command
}

/// False too where there is no git to register it with.
pub fn lacks_driver(root: &Path) -> bool {
    const NO_SUCH_KEY: i32 = 1;
    git(root)
        .args(["config", "--get", DRIVER_KEY])
        .output()
        .inspect_err(|error| log::info!("git cannot be run: {error}"))
        .is_ok_and(|ran| ran.status.code() == Some(NO_SUCH_KEY))
}

pub fn this_editor() -> PathBuf {
    let editor = std::env::current_exe();
    editor.inspect_err(|error| log::warn!("{error}")).unwrap_or("triptych".into())
}

/// Registers `editor` as the driver, in the game's repository alone.
pub fn register_driver(storage: &dyn Storage, root: &Path, editor: &Path) -> Result<(), FileError> {
    let failed = |cause: &dyn std::fmt::Display| {
        FileError::new(root.display(), format!("git's settings cannot be changed: {cause}"))
    };
    // Git fills in whatever follows a percent sign, and gives the line to a shell.
    let editor = editor.to_string_lossy().replace('%', "%%");
    let editor = shlex::try_quote(&editor).map_err(|error| failed(&error))?;
    let driver = format!(
        "if [ -x {editor} ]; then {editor} merge %O %A %B; else git merge-file %A %O %B; fi"
    );
    let ran = git(root)
        .args(["config", "--local", DRIVER_KEY, &driver])
        .output()
        .map_err(|error| failed(&error))?;
    if !ran.status.success() {
        return Err(failed(&String::from_utf8_lossy(&ran.stderr).trim()));
    }
    git_attributes::write(storage, root)
}
