//! The desktop's file system.

use super::{GameFolder, Guard, Metadata, OnChange, OpenedGame, Storage};
use crate::project::Home;
use notify::{RecursiveMode, Watcher};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use triptych_player::files::{self, Bytes, FileError};
use triptych_player::logging::OrLog;
use triptych_player::pack::Folder;
use triptych_player::pack::output::{OutputKind, Overwrite};
use triptych_player::pack::package::{Opened, Package};
use walkdir::WalkDir;

pub struct Disk;

impl Disk {
    /// The folder that the editor is in, where the players lie too.
    pub fn programs() -> PathBuf {
        let editor = std::env::current_exe().and_then(dunce::canonicalize);
        let editor = editor.or_warn("the editor's own file was not found").unwrap_or_default();
        editor.with_file_name("")
    }
}

impl Storage for Disk {
    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let metadata = path.metadata();
        let metadata =
            metadata.inspect_err(|error| log::trace!("{}: {error}", path.display())).ok()?;
        Some(Metadata {
            is_file: metadata.is_file(),
            is_folder: metadata.is_dir(),
            bytes: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }

    fn list(&self, folder: &Path, depth: usize) -> Result<Vec<PathBuf>, FileError> {
        let mut paths = Vec::new();
        for entry in WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name() {
            match entry {
                Ok(entry) => paths.push(entry.into_path()),
                Err(error) if error.depth() > 0 => log::warn!("{error}"),
                Err(error) => return Err(FileError::reading(folder, &error.into())),
            }
        }
        Ok(paths)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        dunce::canonicalize(path).or_else(|_| std::path::absolute(path))
    }

    fn read(&self, path: &Path) -> Result<Bytes, FileError> {
        files::read(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        files::write(path, bytes)
    }

    fn write_program(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        files::write_with(path, |file| {
            #[cfg(unix)]
            file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
            file.write_all(bytes)
        })
    }

    fn watch(&self, folder: &Path, is_deep: bool, on_change: OnChange) -> Option<Guard> {
        let handler = move |event: notify::Result<notify::Event>| {
            if event.or_warn("watching").is_some_and(|event| !event.kind.is_access()) {
                on_change();
            }
        };
        let mode = if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        let watching = notify::recommended_watcher(handler)
            .and_then(|mut watcher| watcher.watch(folder, mode).map(|()| watcher));
        Some(Box::new(watching.or_warn(format!("{}: is not watched", folder.display()))?))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if path.symlink_metadata()?.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
    }

    fn lock(&self, path: &Path) -> io::Result<Guard> {
        let file = File::create(path)?;
        file.try_lock()?;
        Ok(Box::new(LockFile { path: path.to_owned(), file }))
    }

    fn open(&self, path: &Path) -> Result<OpenedGame, FileError> {
        let Opened { package, folder, level } = Package::open(path)?;
        let resolve = |path| self.resolve(path).map_err(|error| FileError::reading(path, &error));
        let home = match &folder {
            Some(folder) => Home::Folder(resolve(folder.root())?),
            None => Home::Lone(resolve(path)?),
        };
        Ok(OpenedGame { package, home, level })
    }

    fn game_folder(&self, root: &Path) -> Result<Box<dyn GameFolder>, FileError> {
        Ok(Box::new(Folder::open(root)?))
    }

    fn check_output(
        &self,
        path: &Path,
        kind: OutputKind,
        overwrite: Overwrite,
    ) -> Result<(), FileError> {
        overwrite.check(path, kind, &[])
    }
}

impl GameFolder for Folder {
    fn path_of(&self, name: &str) -> Result<PathBuf, FileError> {
        Folder::path_of(self, name)
    }
}

struct LockFile {
    path: PathBuf,
    file: File,
}

impl Drop for LockFile {
    fn drop(&mut self) {
        // Closing is not enough while a program that is being started has a copy of the handle.
        if let Err(error) = self.file.unlock() {
            log::warn!("{}: cannot be unlocked: {error}", self.path.display());
        }
        <dyn Storage>::tidy_away(&Disk, &self.path);
    }
}
