//! Where games, recovery copies, imports and exports are kept: on a disk, or in memory.

#[cfg(not(target_family = "wasm"))]
mod disk;
mod memory;

#[cfg(not(target_family = "wasm"))]
pub use disk::Disk;
pub use memory::Memory;

use super::Home;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use triptych_core::SmolStr;
use triptych_core::base::format::Stored;
use triptych_core::model::game::Game;
use triptych_player::files::{Bytes, FileError};
use triptych_player::logging::OrLog;
use triptych_player::pack::output::{OutputKind, Overwrite};
use triptych_player::pack::package::Package;
use triptych_player::pack::{Files, Pack};

/// A program has one for as long as it runs, so projects and jobs hold it as `&'static`.
pub trait Storage: Sync {
    /// `None` if nothing is there. Links are followed.
    fn metadata(&self, path: &Path) -> Option<Metadata>;

    /// What lies in a folder, down to `depth` levels, sorted by name.
    fn list(&self, folder: &Path, depth: usize) -> Result<Vec<PathBuf>, FileError>;

    /// The absolute path, with no links in it if it exists.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;

    fn read(&self, path: &Path) -> Result<Bytes, FileError>;

    /// The file is whole, old or new, whatever happens. Missing folders are made.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError>;

    /// As [`Self::write`], and the file can then be run.
    fn write_program(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.write(path, bytes)
    }

    /// Tells of changes that others make in a folder, and if `is_deep` in the folders in it.
    fn watch(&self, folder: &Path, is_deep: bool, on_change: OnChange) -> Option<Guard>;

    /// With any missing folders above it.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    /// Removes a file, or a folder that is empty.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Fails with `WouldBlock` while this or another editor holds the lock of that name.
    fn lock(&self, path: &Path) -> io::Result<Guard>;

    /// Opens a game's folder, its `game.ron`, a level in it, or a lone level.
    fn open(&self, path: &Path) -> Result<OpenedGame, FileError>;

    fn game_folder(&self, root: &Path) -> Result<Box<dyn GameFolder>, FileError>;

    /// Refuses a path for output if writing there would replace more than `overwrite` allows.
    fn check_output(
        &self,
        path: &Path,
        kind: OutputKind,
        overwrite: Overwrite,
    ) -> Result<(), FileError>;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Metadata {
    pub is_file: bool,
    pub is_folder: bool,
    pub bytes: u64,
    pub modified: Option<SystemTime>,
}

/// A lock or a watch. It lasts until it is dropped, or the editor ends in any way.
pub type Guard = Box<dyn Send + Sync>;

pub type OnChange = Box<dyn Fn() + Send + Sync>;

pub struct OpenedGame {
    pub package: Package,
    pub home: Home,
    /// The level's name within the package, if the path is a level file.
    pub level: Option<SmolStr>,
}

/// The files that a game's folder held when it was opened.
pub trait GameFolder: Pack {
    /// Where a file is, or would be made.
    fn path_of(&self, name: &str) -> Result<PathBuf, FileError>;
}

impl dyn Storage + '_ {
    pub fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_some()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|metadata| metadata.is_file)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|metadata| metadata.is_folder)
    }

    /// What lies directly in a folder; nothing if there is no such folder, or it cannot be read.
    pub fn children(&self, folder: &Path) -> Vec<PathBuf> {
        self.list(folder, 1).inspect_err(|error| log::debug!("{error}")).unwrap_or_default()
    }

    /// A folder's `game.ron`, in whatever letter case it has.
    pub fn game_file_in(&self, folder: &Path) -> Option<PathBuf> {
        let is_game_file = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(Game::FILE))
        };
        self.children(folder).into_iter().find(is_game_file)
    }

    pub fn load<T: Stored>(&self, path: &Path) -> Result<T, FileError> {
        Ok(T::from_bytes(&path.to_string_lossy(), &self.read(path)?)?)
    }

    /// All that is in a folder, by name within it.
    pub fn files_in(&self, folder: &Path) -> Result<Files, FileError> {
        let paths = self.list(folder, usize::MAX)?.into_iter().filter(|path| self.is_file(path));
        let named = paths.map(|path| {
            let name = path.iter().skip(folder.iter().count()).map(|part| part.to_string_lossy());
            Ok((Vec::from_iter(name).join("/"), self.read(&path)?))
        });
        named.collect::<Result<_, _>>().map(Files)
    }

    /// Removes a folder with all that is in it.
    pub fn remove_all(&self, folder: &Path) {
        let within =
            self.list(folder, usize::MAX).or_debug("a folder was not listed").unwrap_or_default();
        within.iter().rev().for_each(|path| self.tidy_away(path));
        self.tidy_away(folder);
    }

    /// Removes what would do no harm if it stayed.
    pub fn tidy_away(&self, path: &Path) {
        if let Err(error) = self.remove(path)
            && error.kind() != io::ErrorKind::NotFound
        {
            log::warn!("{}: cannot be removed: {error}", path.display());
        }
    }
}
