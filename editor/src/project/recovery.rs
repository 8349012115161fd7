//! Copies unsaved work aside, and finds the copies that a crash has left.
//!
//! Each editor holds a lock beside its copy. That is freed however the editor ends, so a copy
//! whose lock is free belongs to nobody.

use super::reading::OnDisk;
use super::{Home, Project};
use crate::project::document::{FileContents, is_level, is_proof};
use crate::project::storage::{Guard, Storage};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use triptych_core::SmolStr;
use triptych_core::base::format::{self, Version};
use triptych_core::base::hash::Digest;
use triptych_core::base::id::Id;
use triptych_core::base::sort::SharedSort;
use triptych_core::model::game::Game;
use triptych_player::archive;
use triptych_player::files::FileError;
use triptych_player::pack::package::Package;
use triptych_player::pack::{Files, Pack};

const MANIFEST: &str = ".recovery";

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: Version,
    home: Home,
    /// Each unsaved file, with the hash of the one on disk that it was edited from.
    unsaved: BTreeMap<SmolStr, Option<Digest>>,
}

/// Unsaved work, ready to be written on any thread.
pub struct Snapshot {
    manifest: Manifest,
    entries: BTreeMap<SmolStr, FileContents>,
}

impl Project {
    /// `None` if everything is saved.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let unsaved = self.unsaved().into_iter().map(|name| {
            (name.clone(), self.saved.get(&name).and_then(|file| file.read_now().digest))
        });
        // A path that is not Unicode cannot be written down. The work then comes back untitled.
        let home = if self.home.path().and_then(Path::to_str).is_some() {
            self.home.clone()
        } else {
            Home::Nowhere
        };
        let manifest = Manifest { format: Version::NEWEST, home, unsaved: unsaved.collect() };
        let mut entries = self.entries();
        let safe_at_home = |name: &SmolStr| {
            matches!(manifest.home, Home::Folder(_)) && !manifest.unsaved.contains_key(name)
        };
        entries
            .retain(|name, entry| !(matches!(entry, FileContents::Asset(_)) && safe_at_home(name)));
        (!manifest.unsaved.is_empty()).then_some(Snapshot { manifest, entries })
    }
}

/// The right to one copy.
pub struct Slot {
    storage: &'static dyn Storage,
    path: PathBuf,
    _lock: Guard,
}

impl Slot {
    pub fn new(storage: &'static dyn Storage, folder: &Path, id: Id) -> Result<Self, FileError> {
        let path = folder.join(format!("{id}.zip"));
        storage
            .create_folder(folder)
            .and_then(|()| Self::lock(storage, &path))
            .map_err(|error| FileError::writing(&path, &error))
    }

    fn lock(storage: &'static dyn Storage, path: &Path) -> std::io::Result<Self> {
        let _lock = storage.lock(&path.with_extension("lock"))?;
        Ok(Self { storage, path: path.to_owned(), _lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&self, snapshot: &Snapshot) -> Result<(), FileError> {
        let readable = snapshot.entries.iter().filter_map(|(name, entry)| {
            let bytes = entry.to_bytes().inspect_err(|error| log::warn!("not copied: {error}"));
            Some((name.to_string(), bytes.ok()?))
        });
        let mut files = Files(readable.collect());
        files.0.insert(MANIFEST.into(), format::to_ron(&snapshot.manifest, 2).into_bytes().into());
        let zip = archive::zip(&[files]).map_err(|error| FileError::writing(&self.path, &error))?;
        self.storage.write(&self.path, &zip)
    }

    /// If the copy cannot be removed it is offered again, which loses nothing.
    pub fn clear(&self) {
        self.storage.tidy_away(&self.path);
    }
}

/// Work that an editor left behind.
pub struct RecoveredProject {
    pub slot: Slot,
    pub title: SmolStr,
    pub when: Option<SystemTime>,
    manifest: Manifest,
    package: Package,
}

/// Newest first. A copy that cannot be read is left alone, and is reported.
pub fn recovered_projects(
    storage: &'static dyn Storage,
    folder: &Path,
) -> (Vec<RecoveredProject>, Vec<FileError>) {
    let paths = storage.children(folder).into_iter().map(|path| path.with_extension("zip"));
    let slots = BTreeSet::from_iter(paths).into_iter().filter_map(|path| {
        let slot = Slot::lock(storage, &path);
        slot.inspect_err(|error| log::info!("{}: is not offered: {error}", path.display())).ok()
    });
    let (mut found, mut errors) = (Vec::new(), Vec::new());
    for slot in slots.filter(|slot| storage.exists(&slot.path)) {
        match RecoveredProject::read(slot) {
            Ok(recovered) => found.push(recovered),
            Err(error) => errors.push(error),
        }
    }
    found.shared_sort_by_key(|recovered| std::cmp::Reverse(recovered.when));
    (found, errors)
}

impl RecoveredProject {
    fn read(slot: Slot) -> Result<Self, FileError> {
        let place = slot.path.to_string_lossy();
        let files = archive::unzip(&place, &slot.storage.read(&slot.path)?, usize::MAX)?
            .pop()
            .unwrap_or_default();
        let manifest = format::from_ron(&place, &format::decode(&place, &files.read(MANIFEST)?)?)?;
        let package = Package::new(files)?;
        let when = slot.storage.metadata(&slot.path).and_then(|metadata| metadata.modified);
        Ok(Self { title: package.game.about.title.clone(), when, manifest, package, slot })
    }

    pub fn home(&self) -> &Home {
        &self.manifest.home
    }

    /// The game with its unsaved edits: at home if that still opens, or else untitled.
    pub fn restore(&self) -> Project {
        // The game need not list a level that was being edited.
        let edited =
            Vec::from_iter(self.manifest.unsaved.keys().filter(|name| is_level(name)).cloned());
        let mut copy = Project::read(&self.package, Home::Nowhere, &edited, usize::MAX);
        let open = |path| {
            let opened = Project::open_reading(self.slot.storage, path, &edited, usize::MAX);
            opened.inspect_err(|error| log::warn!("recovered as untitled: {error}")).ok()
        };
        let Some((mut project, _)) = self.manifest.home.path().and_then(open) else {
            copy.saved.clear();
            return copy;
        };
        let mut recovered = copy.entries();
        for (name, edited_from) in &self.manifest.unsaved {
            if is_proof(name) {
                project.put_for_good(name, recovered.remove(name));
            } else {
                project.history.edit().set(name, recovered.remove(name));
            }
            // Whatever has been saved there since the crash must come up as a conflict.
            match (project.saved.get_mut(name), edited_from) {
                (Some(OnDisk { digest, .. }), Some(_)) => *digest = *edited_from,
                (Some(_), None) if name != Game::FILE => _ = project.saved.remove(name),
                _ => {}
            }
        }
        project.history.commit("recovery", &SmolStr::default());
        project.refresh();
        project
    }
}
