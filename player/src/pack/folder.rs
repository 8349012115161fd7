//! A game's folder on disk.

use super::Pack;
use crate::files::{self, Bytes, FileError};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The files that were there when it was opened: levels, `proofs/` and `assets/`.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
    names: Vec<String>,
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_dir() || (entry.path_is_symlink() && entry.path().is_dir())
}

impl Folder {
    pub fn open(root: &Path) -> Result<Self, FileError> {
        let belongs = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            match entry.depth() {
                1 if is_folder(entry) => name == "assets" || name == "proofs",
                1 => name.ends_with(".ron") && !name.starts_with('.'),
                _ => !name.starts_with('.'),
            }
        };
        let (mut names, mut total) = (Vec::new(), 0);
        for entry in WalkDir::new(root).min_depth(1).into_iter().filter_entry(belongs) {
            let entry = entry.map_err(|error| {
                FileError::new(root.display(), format!("cannot be read: {error}"))
            })?;
            let name = entry.path().strip_prefix(root).unwrap_or(entry.path()).iter();
            let name = name.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            if is_folder(&entry) {
                continue;
            }
            if crate::pack::assets::kind_of(&name).is_some()
                || name.to_lowercase().ends_with(".ron")
            {
                total += entry.metadata().map_or(0, |about| about.len());
                names.push(name);
            }
        }
        files::check_game_size(root.display(), total)?;
        names.sort_unstable();
        Ok(Self { root: root.to_owned(), names })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where a file is, or would be made. A link that leads out of the folder is refused.
    pub fn path_of(&self, name: &str) -> Result<PathBuf, FileError> {
        let is_listed = self.names.binary_search_by(|listed| listed.as_str().cmp(name)).is_ok();
        let path = self.root.join(if is_listed { name } else { self.find(name)?.unwrap_or(name) });
        let real_root =
            self.root.canonicalize().map_err(|error| FileError::reading(&self.root, &error))?;
        let real = path.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
        if real.is_some_and(|real| !real.starts_with(real_root)) {
            return Err(FileError::new(
                path.display(),
                "is a link that leads outside the game's folder; copy the file in",
            ));
        }
        Ok(path)
    }
}

impl Pack for Folder {
    fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    fn read_listed(&self, name: &str) -> Result<Bytes, FileError> {
        files::read(&self.path_of(name)?)
    }

    fn describe(&self, name: &str) -> String {
        self.root.join(name).display().to_string()
    }
}
