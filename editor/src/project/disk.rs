//! Saving, and noticing what others have saved.

use super::{Home, Project, asset_names};
use crate::document::{Deferred, Entry, is_proof};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use triptych_core::SmolStr;
use triptych_core::game::Game;
use triptych_core::hash::Digest;
use triptych_player::assets;
use triptych_player::files::{self, FileError};
use triptych_player::pack::{Folder, Pack};
use triptych_player::package::proof_name;

/// Two branches that each add an object may do so between the same two lines. Git then keeps both.
const GIT_ATTRIBUTES: &str = "# Objects added on two branches merge without a conflict.\n/*.ron merge=union\n/game.ron merge=text\n";

#[derive(Clone, Debug)]
pub(super) struct OnDisk {
    pub entry: Entry,
    /// Of the file's bytes. Absent if there is no such file, or it could not be read.
    pub digest: Option<Digest>,
}

impl OnDisk {
    /// With its true contents and hash, if reading them has been put off.
    pub fn read_now(&self) -> Self {
        let Entry::Deferred(deferred) = &self.entry else { return self.clone() };
        Self { entry: deferred.0.clone(), digest: deferred.1 }
    }
}

/// These levels and their proofs, each to be read when it is first needed.
pub(super) fn defer<'a>(
    pack: &Arc<dyn Pack>,
    levels: impl Iterator<Item = &'a SmolStr>,
) -> BTreeMap<SmolStr, OnDisk> {
    let present: BTreeSet<String> = pack.names().into_iter().map(str::to_lowercase).collect();
    let deferred = |name: SmolStr| {
        let (pack, own) = (pack.clone(), name.clone());
        let fetch = move || {
            let OnDisk { entry, digest } = read(&own, &pack.describe(&own), pack.read(&own), None);
            (entry, digest)
        };
        (
            name,
            OnDisk {
                entry: Entry::Deferred(Arc::new(Deferred::new(Box::new(fetch)))),
                digest: None,
            },
        )
    };
    let names = levels.flat_map(|level| [level.clone(), proof_name(level).into()]);
    names.filter(|name| present.contains(&name.to_lowercase())).map(deferred).collect()
}

fn read(
    name: &SmolStr,
    place: &str,
    bytes: Result<files::Bytes, FileError>,
    known: Option<&OnDisk>,
) -> OnDisk {
    match bytes {
        Err(error) => OnDisk { entry: Entry::Unreadable { bytes: None, error }, digest: None },
        Ok(bytes) => {
            let digest = Some(Digest::of(&bytes));
            let unchanged = known.filter(|known| known.digest == digest).cloned();
            unchanged.unwrap_or_else(|| OnDisk { entry: Entry::parse(name, place, bytes), digest })
        }
    }
}

/// Reads the game's file, its assets, and these levels with their proofs; and if `listed`, also
/// the levels that the game's file lists.
pub(super) fn scan<'a>(
    pack: &dyn Pack,
    levels: impl Iterator<Item = &'a SmolStr>,
    listed: bool,
    known: &BTreeMap<SmolStr, OnDisk>,
) -> BTreeMap<SmolStr, OnDisk> {
    let fetch = |name: SmolStr| {
        let file = (pack.find(&name) != Ok(None))
            .then(|| read(&name, &pack.describe(&name), pack.read(&name), known.get(&name)));
        Some((name, file?))
    };
    let mut found: BTreeMap<_, _> = fetch(Game::FILE.into()).into_iter().collect();
    let mut levels: BTreeSet<SmolStr> = levels.cloned().collect();
    if let Some(OnDisk { entry: Entry::Game(game), .. }) = found.get(Game::FILE).filter(|_| listed)
    {
        levels.extend(game.levels.iter().cloned());
    }
    let proofs: Vec<SmolStr> = levels.iter().map(|level| proof_name(level).into()).collect();
    found.extend(levels.into_iter().chain(proofs).chain(asset_names(pack)).filter_map(fetch));
    found
}

impl Project {
    /// What is on disk now, under the names that this project knows.
    fn look(&self) -> BTreeMap<SmolStr, OnDisk> {
        match &self.home {
            Home::Nowhere => self.saved.clone(),
            Home::Lone(path) => {
                let mut found = self.saved.clone();
                if let Some(name) = self.lone_name() {
                    let file = path.exists().then(|| {
                        read(
                            &name,
                            &path.to_string_lossy(),
                            files::read(path),
                            self.saved.get(&name),
                        )
                    });
                    found.remove(&name);
                    found.extend(file.map(|file| (name, file)));
                }
                found
            }
            Home::Folder(root) => {
                let is_level = |name: &&SmolStr| *name != Game::FILE && !name.contains('/');
                let levels = self.saved.keys().chain(self.document().files.keys()).filter(is_level);
                Folder::open(root)
                    .map(|folder| scan(&folder, levels, true, &self.saved))
                    .unwrap_or_default()
            }
        }
    }

    /// A lone level's name: the one that the game made up for it was born with.
    fn lone_name(&self) -> Option<SmolStr> {
        match &self.saved.get(Game::FILE)?.entry {
            Entry::Game(game) if matches!(self.home, Home::Lone(_)) => game.levels.first().cloned(),
            _ => None,
        }
    }

    /// Reloads files that changed on disk and not here; those that changed in both are conflicts.
    /// Returns the names of those reloaded. Call it between gestures.
    pub fn refresh(&mut self) -> Vec<SmolStr> {
        self.saved.values_mut().for_each(|file| *file = file.read_now());
        let (mut theirs, ours) = (self.look(), self.entries());
        // With the game itself gone, what is here is all that is left: it is unsaved, not deleted.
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
        self.history.commit("reload from disk", &SmolStr::default());
        self.history.touch();
        reloaded
    }

    fn note_saved(&mut self, name: &SmolStr, file: Option<OnDisk>) {
        match file {
            Some(file) => self.saved.insert(name.clone(), file),
            None => self.saved.remove(name),
        };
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
            Some(OnDisk { entry: Entry::Unreadable { error, .. }, .. }) => (name, Some(error)),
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
        self.refresh();
        let entries = self.entries();
        let folder = match &self.home {
            Home::Folder(root) => {
                let made =
                    std::fs::create_dir_all(root).map_err(|error| FileError::writing(root, &error));
                match made.and_then(|()| Folder::open(root)) {
                    Ok(folder) => Some(folder),
                    Err(error) => return vec![error],
                }
            }
            _ => None,
        };
        // Levels come before the file that lists them, and nothing is removed while it is listed.
        let mut names = Vec::from_iter(self.unsaved());
        names.sort_by_key(|name| (!entries.contains_key(name), name == Game::FILE));
        let mut errors = Vec::new();
        for name in names {
            let game_is_saved =
                self.saved.get(Game::FILE).map(|file| &file.entry) == entries.get(Game::FILE);
            if entries.contains_key(&name) || game_is_saved {
                errors.extend(self.save_file(folder.as_ref(), &name, entries.get(&name)).err());
            }
        }
        self.history.touch();
        errors
    }

    fn save_file(
        &mut self,
        folder: Option<&Folder>,
        name: &SmolStr,
        entry: Option<&Entry>,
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
                files::write(&path, &bytes)?;
                Some(OnDisk { entry: entry.clone(), digest: Some(Digest::of(&bytes)) })
            }
            None => {
                std::fs::remove_file(&path).map_err(|error| FileError::writing(&path, &error))?;
                None
            }
        };
        self.note_saved(name, file);
        Ok(())
    }

    /// Saves the whole game into a new or empty folder, which becomes its home. If any of it
    /// fails, nothing is left there and the game keeps its old home.
    pub fn save_as(&mut self, root: &Path) -> Result<(), FileError> {
        let existed = root.exists();
        let visible =
            |entry: &std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
        if existed
            && !root.read_dir().is_ok_and(|entries| !entries.flatten().any(|entry| visible(&entry)))
        {
            return Err(FileError::new(
                root.display(),
                "already exists; a game needs a new or empty folder",
            ));
        }
        let absolute: PathBuf =
            std::path::absolute(root).map_err(|error| FileError::writing(root, &error))?;
        let old = (
            std::mem::replace(&mut self.home, Home::Folder(absolute)),
            std::mem::take(&mut self.saved),
        );
        if let Some(error) = self.save().into_iter().next() {
            let written = std::mem::replace(&mut self.saved, old.1);
            self.home = old.0;
            // The error that matters is the first; tidying up is only a courtesy.
            written.keys().for_each(|name| _ = std::fs::remove_file(root.join(name)));
            let made = [root.join("assets"), root.join("proofs")]
                .into_iter()
                .chain((!existed).then(|| root.to_owned()));
            made.for_each(|folder| _ = std::fs::remove_dir(folder));
            return Err(error);
        }
        let attributes = root.join(".gitattributes");
        if attributes.exists() {
            Ok(())
        } else {
            files::write(&attributes, GIT_ATTRIBUTES.as_bytes())
        }
    }
}

/// There must always be a game to edit.
fn can_take(name: &str, theirs: Option<&OnDisk>) -> bool {
    name != Game::FILE || matches!(theirs, Some(OnDisk { entry: Entry::Game(_), .. }))
}
