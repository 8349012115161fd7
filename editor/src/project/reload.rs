//! Notices what others have saved: reloads it, or holds it as a conflict.

use super::reading::{self, OnDisk};
use super::{Home, Project};
use crate::project::document::{FileContents, is_level, is_proof};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use triptych_core::SmolStr;
use triptych_core::model::game::Game;
use triptych_player::files::FileError;
use triptych_player::pack::assets;

impl Project {
    /// What is on disk now, under the names that this project knows.
    fn look(&self) -> BTreeMap<SmolStr, OnDisk> {
        match &self.home {
            Home::Nowhere => self.saved.clone(),
            Home::Lone(path) => {
                let mut found = self.saved.clone();
                if let Some(name) = self.lone_name() {
                    let known = found.remove(&name);
                    if self.storage.exists(path) {
                        let place = path.to_string_lossy();
                        let file =
                            reading::read(&name, &place, self.storage.read(path), known.as_ref());
                        found.insert(name, file);
                    }
                }
                found
            }
            Home::Folder(root) => {
                let names = self.saved.keys().chain(self.document().files.keys());
                let levels = names.filter(|name| is_level(name));
                self.storage
                    .game_folder(root)
                    .inspect_err(|error| log::warn!("{error}"))
                    .map(|folder| reading::scan(&*folder, levels, true, &self.saved))
                    .unwrap_or_default()
            }
        }
    }

    pub(super) fn find_unknown_assets(&mut self) {
        let Home::Folder(root) = &self.home else { return };
        let is_assets = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("assets"))
        };
        let folders = self.storage.children(root).into_iter().filter(is_assets);
        let paths = folders.flat_map(|folder| self.storage.list(&folder, usize::MAX)).flatten();
        let unknown = |path: PathBuf| {
            let name = path.strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/");
            let is_hidden = name.contains("/.");
            let is_unknown = assets::kind_of(&name).is_none() && self.storage.is_file(&path);
            (is_unknown && !is_hidden).then(|| name.into())
        };
        self.unknown_assets = paths.filter_map(unknown).collect();
    }

    /// Reloads files that changed on disk and not here; those that changed in both are conflicts.
    /// Returns the names of those reloaded. Call it between gestures.
    pub fn refresh(&mut self) -> Vec<SmolStr> {
        self.saved.values_mut().for_each(|file| *file = file.read_now());
        self.home_is_gone = self.home.path().is_some_and(|path| !self.storage.exists(path));
        if self.home_is_gone {
            self.history.touch();
            return Vec::new();
        }
        self.find_unknown_assets();
        let (mut theirs, ours) = (self.look(), self.entries());
        // With the game's own file gone, what is here is all that is left: it is unsaved, not deleted.
        if !theirs.contains_key(self.lone_name().as_deref().unwrap_or(Game::FILE)) {
            self.saved.retain(|name, _| theirs.contains_key(name));
        }
        self.conflicts.clear();
        let mut reloaded = Vec::new();
        for name in theirs.keys().chain(self.saved.keys()).cloned().collect::<BTreeSet<_>>() {
            let (theirs, saved, ours) =
                (theirs.remove(&name), self.saved.get(&name), ours.get(&name));
            if theirs.as_ref().map(|file| file.digest) == saved.map(|file| file.digest) {
                continue;
            }
            let agreed = ours == theirs.as_ref().map(|file| &file.entry);
            let untouched = ours == saved.map(|file| &file.entry);
            if agreed {
                self.note_saved(&name, theirs);
            } else if untouched && can_take(&name, theirs.as_ref()) {
                self.take(&name, theirs);
                reloaded.push(name);
            } else {
                self.conflicts.insert(name, theirs);
            }
        }
        if !reloaded.is_empty() {
            self.history.commit("reload from disk", &SmolStr::default());
        }
        self.history.touch();
        reloaded
    }

    /// A folder beside the one that is gone, which holds a game with this one's id.
    pub fn likely_new_home(&self) -> Option<PathBuf> {
        let mut folders = self.storage.children(self.home.path()?.parent()?).into_iter();
        folders.find(|folder| self.check_is_this_game(folder).is_ok())
    }

    fn check_is_this_game(&self, root: &Path) -> Result<(), FileError> {
        let refusal = |cause| FileError::new(root.display(), cause);
        let file = self
            .storage
            .game_file_in(root)
            .ok_or_else(|| refusal("is not a game: there is no game.ron in it"))?;
        let (theirs, ours) = (self.storage.load::<Game>(&file)?, &self.document().game);
        let is_same =
            theirs.id == ours.id && (ours.id.is_some() || theirs.about.title == ours.about.title);
        if is_same { Ok(()) } else { Err(refusal("holds another game")) }
    }

    /// Goes on in the folder that the game was moved to. What differs there is reloaded or asked
    /// about, as after any change on disk.
    pub fn relocate(&mut self, root: &Path) -> Result<(), FileError> {
        self.check_is_this_game(root)?;
        self.home = Home::Folder(
            self.storage.resolve(root).map_err(|error| FileError::reading(root, &error))?,
        );
        self.refresh();
        Ok(())
    }

    fn take(&mut self, name: &SmolStr, theirs: Option<OnDisk>) {
        let entry = theirs.as_ref().map(|file| file.entry.clone());
        // Undoing an edit should not bring back old art, or drop a file that someone has added.
        let is_new = !self.saved.contains_key(name) && !self.document().files.contains_key(name);
        if is_proof(name) || assets::kind_of(name).is_some() || is_new {
            self.put_for_good(name, entry);
        } else {
            self.history.edit().set(name, entry);
        }
        self.note_saved(name, theirs);
    }

    /// The first file that changed both here and on disk, with why it cannot be reloaded, if so.
    pub fn conflict(&self) -> Option<(&SmolStr, Option<&FileError>)> {
        let (name, theirs) = self.conflicts.first_key_value()?;
        Some(match theirs {
            Some(OnDisk { entry: FileContents::Unreadable { error, .. }, .. }) => {
                (name, Some(error))
            }
            _ => (name, None),
        })
    }

    /// Settles the first conflict. Reloading can be undone; keeping ours overwrites at the next save.
    pub fn settle_conflict(&mut self, reload: bool) {
        let Some((name, theirs)) = self.conflicts.pop_first() else { return };
        if reload && can_take(&name, theirs.as_ref()) {
            self.take(&name, theirs);
            self.history.commit("reload from disk", &name);
        } else {
            self.note_saved(&name, theirs);
            self.history.touch();
        }
    }
}

/// There must always be a game to edit.
fn can_take(name: &str, theirs: Option<&OnDisk>) -> bool {
    name != Game::FILE || matches!(theirs, Some(OnDisk { entry: FileContents::Game(_), .. }))
}
