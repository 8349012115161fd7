//! Bounded reads and atomic writes, with errors that name the file.

use crate::logging::OrLog;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use triptych_core::base::format::{FormatError, Stored};
use triptych_core::base::limits;
use triptych_core::model::game::Game;

pub type Bytes = Arc<[u8]>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FileError {
    #[error("{file}: {cause}")]
    Unusable { file: String, cause: String },
    #[error(transparent)]
    Format(#[from] FormatError),
}

impl FileError {
    pub fn new(file: impl Display, cause: impl Display) -> Self {
        Self::Unusable { file: file.to_string(), cause: cause.to_string() }
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        Self::new(path.display(), format!("cannot be read: {error}"))
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        Self::new(path.display(), format!("cannot be written: {error}"))
    }
}

/// Refuses a size past the limit for a file of this name.
pub fn check_size(file: &str, size: u64) -> Result<(), FileError> {
    if file.to_lowercase().ends_with(".ron") && size > limits::LEVEL_BYTES {
        return Err(FileError::new(file, "is past the limit of 128 MB a level file"));
    }
    check_game_size(file, size)
}

/// Refuses a file, or a game's files together, that no game has room for.
pub fn check_game_size(name: impl std::fmt::Display, size: u64) -> Result<(), FileError> {
    if size > limits::GAME_BYTES {
        return Err(FileError::new(name, format!("is {}", limits::PAST_GAME_BYTES)));
    }
    Ok(())
}

pub fn read(path: &Path) -> Result<Bytes, FileError> {
    let failed = |error| FileError::reading(path, &error);
    let about = path.metadata().map_err(failed)?;
    if !about.is_file() {
        return Err(FileError::new(path.display(), "is not a file"));
    }
    check_size(&path.to_string_lossy(), about.len())?;
    // Read where it will stay, since copying a large level costs as much as reading it.
    let mut bytes: Bytes = std::iter::repeat_n(0, about.len() as usize).collect();
    File::open(path)
        .and_then(|mut file| file.read_exact(Arc::make_mut(&mut bytes)))
        .map_err(failed)?;
    Ok(bytes)
}

pub fn load<T: Stored>(path: &Path) -> Result<T, FileError> {
    Ok(T::from_bytes(&path.to_string_lossy(), &read(path)?)?)
}

/// A folder's `game.ron`, in whatever letter case it has.
pub fn game_file_in(folder: &Path) -> Option<PathBuf> {
    let mut entries = folder.read_dir().or_debug(folder.display())?.flatten();
    Some(entries.find(|entry| entry.file_name().eq_ignore_ascii_case(Game::FILE))?.path())
}

/// The file is whole, old or new, whatever happens. Missing folders are made.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_with(path, |file| file.write_all(bytes))
}

pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), FileError> {
    let attempt = || {
        // Replacing a file needs only the folder's permission, which would get round the file's.
        if path.metadata().is_ok_and(|about| about.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        // Write through a link, not over it.
        replace(&path.canonicalize().unwrap_or(path.to_owned()), fill)
    };
    attempt().map_err(|error| FileError::writing(path, &error))
}

#[cfg(not(target_family = "wasm"))]
fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    fill(file.as_file_mut())?;
    file.commit()
}

#[cfg(target_family = "wasm")]
fn replace(_: &Path, _: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_midway_leaves_the_old_file_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("room.ron");
        write(&path, b"old").unwrap();
        let error = write_with(&path, |file| {
            file.write_all(b"half of the ne")?;
            assert_eq!(std::fs::read(&path)?, b"old", "a kill at this moment would lose nothing");
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(
            error
                .unwrap_err()
                .to_string()
                .contains("room.ron: cannot be written: no storage space")
        );
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_huge_level_file_is_refused_by_its_size() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("huge.ron");
        File::create(&path).unwrap().set_len(limits::LEVEL_BYTES + 1).unwrap();
        assert!(read(&path).unwrap_err().to_string().contains("128 MB"));
    }
}
