//! An open game: its document and proofs, and how they stand to the files on disk.

pub mod art_guess;
pub mod asset_uses;
pub mod convert;
pub mod diagnostics;
pub mod document;
pub mod executor;
pub mod game_proof;
pub mod git;
pub mod git_attributes;
pub mod history;
pub mod jobs;
mod letters;
mod proofs;
mod reading;
pub mod recovery;
mod reload;
pub mod review;
mod save;
pub(crate) mod selection;
pub mod solve;
pub mod storage;
pub mod zipped;

pub use proofs::Author;

use document::{Document, FileContents, is_proof};
use history::History;
use reading::OnDisk;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use storage::{Memory, OpenedGame, Storage};
use triptych_core::SmolStr;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::Replay;
use triptych_player::files::{Bytes, FileError};
use triptych_player::pack::package::{Package, proof_name};
use triptych_player::pack::{Files, Pack};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Home {
    /// Never saved.
    Nowhere,
    Folder(PathBuf),
    /// One level file, with no game round it.
    Lone(PathBuf),
}

impl Home {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Nowhere => None,
            Self::Folder(path) | Self::Lone(path) => Some(path),
        }
    }
}

pub struct Project {
    pub history: History,
    /// By file name. They are outside the history, because winning is not an edit.
    proofs: BTreeMap<SmolStr, FileContents>,
    /// By the proof's file name: the proofs that a level has had, in the order to try them in.
    candidates: BTreeMap<SmolStr, Vec<(Author, Arc<Replay>)>>,
    /// What the home is in.
    storage: &'static dyn Storage,
    home: Home,
    /// Whether the home was missing when the disk was last looked at.
    home_is_gone: bool,
    /// Each file as it was last read or written; for a new game, as it was made.
    saved: BTreeMap<SmolStr, OnDisk>,
    /// Files changed both here and on disk, with what is on disk.
    conflicts: BTreeMap<SmolStr, Option<OnDisk>>,
    /// The files in `assets/` that are of no known format.
    unknown_assets: Vec<SmolStr>,
}

impl Project {
    pub fn new(document: Document) -> Self {
        static NOWHERE: Memory = Memory::new();
        let (proofs, candidates, home_is_gone, saved, conflicts, unknown_assets) =
            Default::default();
        let (history, storage, home) = (History::new(document), &NOWHERE, Home::Nowhere);
        let mut project = Self {
            history,
            proofs,
            candidates,
            storage,
            home,
            home_is_gone,
            saved,
            conflicts,
            unknown_assets,
        };
        project.take_as_saved();
        project
    }

    fn take_as_saved(&mut self) {
        self.saved = self
            .entries()
            .into_iter()
            .map(|(name, entry)| (name, OnDisk { entry, digest: None }))
            .collect();
    }

    /// Opens a game or a level, and says which level the path named.
    pub fn open(
        storage: &'static dyn Storage,
        path: &Path,
    ) -> Result<(Self, Option<SmolStr>), FileError> {
        Self::open_reading(storage, path, &[], usize::MAX)
    }

    /// A large game's levels are left to be read as they are needed, or by whoever takes
    /// [`Self::deferred`].
    pub fn open_for_a_window(
        storage: &'static dyn Storage,
        path: &Path,
    ) -> Result<(Self, Option<SmolStr>), FileError> {
        const READ_AT_ONCE: usize = 30;
        Self::open_reading(storage, path, &[], READ_AT_ONCE)
    }

    /// The files whose reading was put off.
    pub fn deferred(&self) -> Vec<FileContents> {
        let entries = self.saved.values().map(|file| &file.entry);
        entries.filter(|entry| matches!(entry, FileContents::Deferred(_))).cloned().collect()
    }

    /// Reads `unlisted` levels too, and puts off the listed ones if there are more than `most`.
    fn open_reading(
        storage: &'static dyn Storage,
        path: &Path,
        unlisted: &[SmolStr],
        most: usize,
    ) -> Result<(Self, Option<SmolStr>), FileError> {
        let mut opened = storage.open(path)?;
        if matches!(opened.home, Home::Lone(_)) {
            make_listable(&mut opened)?;
        }
        let unlisted = [unlisted, opened.level.as_slice()].concat();
        let mut project =
            Self { storage, ..Self::read(&opened.package, opened.home, &unlisted, most) };
        project.find_unknown_assets();
        Ok((project, opened.level))
    }

    /// A copy of a game, which has no home until it is saved.
    pub fn copy_of(package: &Package) -> Self {
        Self::read(package, Home::Nowhere, &[], usize::MAX)
    }

    fn read(package: &Package, home: Home, unlisted: &[SmolStr], most: usize) -> Self {
        let mut project =
            Self::new(Document { game: Arc::new(package.game.clone()), files: BTreeMap::new() });
        project.home = home;
        let (now, later) = match &package.game.levels[..] {
            all if all.len() > most => (&[][..], all),
            all => (all, &[][..]),
        };
        project.saved.extend(reading::defer(&package.pack, later.iter()));
        project.saved.extend(reading::scan(
            &*package.pack,
            unlisted.iter().chain(now),
            false,
            &BTreeMap::new(),
        ));
        for (name, file) in project.saved.clone() {
            project.put_for_good(&name, Some(file.entry));
        }
        project
    }

    /// Sets a file where undo cannot reach it.
    fn put_for_good(&mut self, name: &SmolStr, entry: Option<FileContents>) {
        match is_proof(name) {
            true => self.take_proof_from_disk(name, entry),
            false => self.history.rewrite(|document| document.set(name, entry.clone())),
        }
    }

    /// A lone level's file name, as its made-up game first listed it.
    fn lone_name(&self) -> Option<SmolStr> {
        match &self.saved.get(Game::FILE)?.entry {
            FileContents::Game(game) if matches!(self.home, Home::Lone(_)) => {
                game.levels.first().cloned()
            }
            _ => None,
        }
    }

    fn note_saved(&mut self, name: &SmolStr, file: Option<OnDisk>) {
        match file {
            Some(file) => self.saved.insert(name.clone(), file),
            None => self.saved.remove(name),
        };
    }

    /// Gives a copy an identity of its own, without counting that as an edit.
    pub fn with_id(mut self, id: triptych_core::base::id::Id) -> Self {
        self.history.rewrite(|document| document.game_mut().id = Some(id));
        self.take_as_saved();
        self
    }

    pub fn document(&self) -> &Document {
        self.history.document()
    }

    pub fn storage(&self) -> &'static dyn Storage {
        self.storage
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    /// Whether its folder or file has been moved, renamed or deleted.
    pub fn home_is_gone(&self) -> bool {
        self.home_is_gone
    }

    /// Adds a level in the open gesture, under a name that no file in the game's folder has.
    pub fn add_level(&mut self, level: Level, index: usize) -> SmolStr {
        let folders =
            self.home.path().into_iter().flat_map(|root| [root.to_owned(), root.join("proofs")]);
        let stored = folders.flat_map(|folder| self.storage.children(&folder));
        let taken = stored
            .filter_map(|file| Some(file.file_name()?.to_string_lossy().to_lowercase()))
            .collect();
        self.history.edit().add_level_beside(level, index, &taken)
    }

    /// Every file that saving would leave in the game's folder.
    pub fn entries(&self) -> BTreeMap<SmolStr, FileContents> {
        let document = self.document();
        let mut entries = document.files.clone();
        let levels = document.game.levels.iter().chain(document.files.keys());
        let levels = levels.map(SmolStr::as_str).chain([Game::FILE]);
        entries.extend(
            levels
                .filter_map(|level| self.proofs.get_key_value(proof_name(level).as_str()))
                .map(|(name, proof)| (name.clone(), proof.clone())),
        );
        entries.insert(Game::FILE.into(), FileContents::Game(document.game.clone()));
        entries
    }

    /// The files that are new, changed or removed since they were last saved.
    pub fn unsaved(&self) -> BTreeSet<SmolStr> {
        let entries = self.entries();
        let differs = |name: &&SmolStr| {
            self.home_is_gone || entries.get(*name) != self.saved.get(*name).map(|file| &file.entry)
        };
        entries.keys().chain(self.saved.keys()).filter(differs).cloned().collect()
    }

    /// The files that saving will delete.
    pub fn deletions(&self) -> Vec<SmolStr> {
        let entries = self.entries();
        self.saved.keys().filter(|name| !entries.contains_key(*name)).cloned().collect()
    }

    /// The game as it is now, unsaved edits and all, to be played.
    pub fn to_package(&self) -> Result<Package, FileError> {
        let package = Package::new(Entries(self.entries()))?;
        Ok(package.converting(|file, bytes| Ok(convert::for_play_or_as_is(file, bytes))))
    }

    /// As [`Self::to_package`], to be shipped. Reading a long tune from it takes seconds.
    pub fn to_shipped_package(&self) -> Result<Package, FileError> {
        Ok(Package::new(Entries(self.entries()))?.converting(convert::for_shipping))
    }
}

/// A game's files, each of which is written out only when it is read.
struct Entries(BTreeMap<SmolStr, FileContents>);

impl Pack for Entries {
    fn names(&self) -> Vec<&str> {
        self.0.keys().map(SmolStr::as_str).collect()
    }

    fn read_listed(&self, name: &str) -> Result<Bytes, FileError> {
        self.0.get(name).ok_or_else(|| FileError::new(name, "there is no such file"))?.to_bytes()
    }

    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// A lone level's file may have a name that no game can list, such as `room.ron.bak`. It goes by
/// another in the game that is made up for it, or that game could be neither saved nor recovered.
fn make_listable(OpenedGame { package, level, .. }: &mut OpenedGame) -> Result<(), FileError> {
    let Some(name) = level else { return Ok(()) };
    if Game::can_list(name).is_err() || name.starts_with('.') {
        let bytes = package.pack.read(name)?;
        *name = "level.ron".into();
        package.game.levels = vec![name.clone()];
        package.pack = Arc::new(Files([(name.to_string(), bytes)].into()));
    }
    Ok(())
}
