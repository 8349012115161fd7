//! Writes what has changed, in an order that leaves a whole game at every moment.

use super::reading::OnDisk;
use super::{Home, Project};
use crate::project::document::FileContents;
use crate::project::git_attributes;
use crate::project::storage::{GameFolder, Storage};
use std::path::{Path, PathBuf};
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::base::sort::SharedSort;
use triptych_core::model::game::Game;
use triptych_player::files::{self, FileError};
use triptych_player::logging::OrLog;

impl Project {
    /// Whether saving needs a new folder to be chosen.
    pub fn needs_folder(&self) -> bool {
        match self.home {
            Home::Nowhere => true,
            Home::Lone(_) => self.unsaved().into_iter().any(|name| Some(name) != self.lone_name()),
            Home::Folder(_) => false,
        }
    }

    /// Writes what has changed. A file that fails stays unsaved and stops no other.
    pub fn save(&mut self) -> Vec<FileError> {
        self.choose_winning_proofs();
        self.write_changes()
    }

    pub(super) fn write_changes(&mut self) -> Vec<FileError> {
        self.refresh();
        let (entries, mut errors) = (self.entries(), Vec::new());
        let folder = match &self.home {
            Home::Folder(path) | Home::Lone(path) if self.home_is_gone => {
                return vec![FileError::new(path.display(), "has been moved, renamed or deleted")];
            }
            Home::Folder(root) => match self.storage.game_folder(root) {
                Ok(folder) => Some(folder),
                Err(error) => return vec![error],
            },
            Home::Lone(_) | Home::Nowhere => None,
        };
        // Levels come before the file that lists them, and nothing is removed while it is listed.
        let mut names = Vec::from_iter(self.unsaved());
        names.shared_sort_by_key(|name| (!entries.contains_key(name), name == Game::FILE));
        for name in names {
            let game_is_saved =
                self.saved.get(Game::FILE).map(|file| &file.entry) == entries.get(Game::FILE);
            // What could not be written may be the file that takes an asset's place.
            let waits =
                !errors.is_empty() && triptych_player::pack::assets::kind_of(&name).is_some();
            if entries.contains_key(&name) || (game_is_saved && !waits) {
                errors.extend(self.save_file(folder.as_deref(), &name, entries.get(&name)).err());
            }
        }
        if let Home::Folder(root) = &self.home {
            errors.extend(git_attributes::upgrade(self.storage, root).err());
        }
        self.history.touch();
        errors
    }

    fn save_file(
        &mut self,
        folder: Option<&dyn GameFolder>,
        name: &SmolStr,
        entry: Option<&FileContents>,
    ) -> Result<(), FileError> {
        let path = match (folder, &self.home) {
            (Some(folder), _) => folder.path_of(name)?,
            (_, Home::Lone(path)) if self.lone_name().as_ref() == Some(name) => path.clone(),
            _ => return Err(FileError::new(name, "needs a game folder; use Save as")),
        };
        if self.conflicts.contains_key(name) {
            return Err(FileError::new(
                path.display(),
                "was changed on disk too; choose which version to keep",
            ));
        }
        let file = match entry {
            Some(entry) => {
                let bytes = entry.to_bytes()?;
                files::check_size(&path.to_string_lossy(), bytes.len() as u64)?;
                self.storage.write(&path, &bytes)?;
                // A deferred entry would bring back the hash of the bytes that it was read from.
                Some(OnDisk { entry: entry.read().clone(), digest: Some(Digest::of(&bytes)) })
            }
            None => {
                // A name that differs only in letter case has just been written to this very file.
                let is_there = |other: &SmolStr| {
                    triptych_core::model::game::is_same_file(other, name)
                        && folder.is_some_and(|it| it.path_of(other).is_ok_and(|it| it == path))
                };
                if !self.document().files.keys().any(is_there) {
                    let removed = self.storage.remove(&path);
                    removed.map_err(|error| FileError::writing(&path, &error))?;
                }
                None
            }
        };
        self.note_saved(name, file);
        Ok(())
    }

    /// Saves the whole game into a new or empty folder, which becomes its home. If any of it
    /// fails, nothing is left there and the game keeps its old home.
    pub fn save_as(&mut self, storage: &'static dyn Storage, root: &Path) -> Result<(), FileError> {
        let existed = storage.exists(root);
        if existed && !looks_empty(storage, root) {
            return Err(FileError::new(
                root.display(),
                "already exists; a game needs a new or empty folder",
            ));
        }
        let absolute = storage.resolve(root).map_err(|error| FileError::writing(root, &error))?;
        storage.create_folder(root).map_err(|error| FileError::writing(root, &error))?;
        let old_home = std::mem::replace(&mut self.home, Home::Folder(absolute));
        let old_storage = std::mem::replace(&mut self.storage, storage);
        let old_saved = std::mem::take(&mut self.saved);
        if let Some(error) = self.save().into_iter().next() {
            let written = std::mem::replace(&mut self.saved, old_saved);
            (self.storage, self.home) = (old_storage, old_home);
            self.refresh();
            // The error that matters is the first; tidying up is only a courtesy.
            written.keys().for_each(|name| storage.tidy_away(&root.join(name)));
            let made = [root.join("assets"), root.join("proofs")]
                .into_iter()
                .chain((!existed).then(|| root.to_owned()));
            made.for_each(|folder| storage.tidy_away(&folder));
            return Err(error);
        }
        git_attributes::write(storage, root).or_warn("git's attributes were not written");
        Ok(())
    }
}

/// Hidden files, such as a new git repository's, do not count.
fn looks_empty(storage: &dyn Storage, folder: &Path) -> bool {
    let is_hidden =
        |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().starts_with('.');
    storage.is_folder(folder)
        && storage.list(folder, 1).is_ok_and(|paths| paths.iter().all(is_hidden))
}
