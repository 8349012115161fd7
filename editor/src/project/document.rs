//! All that a designer edits, as one value that is cheap to copy.

use super::convert;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};
use triptych_core::base::format::Stored;
use triptych_core::base::hash::Digest;
use triptych_core::base::id::Id;
use triptych_core::base::rng::Rng;
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::{Playthrough, Replay};
use triptych_core::{SmolStr, format_smolstr};
use triptych_player::files::{Bytes, FileError};
use triptych_player::pack::assets::{self, Assets};

/// A file that is read when it is first needed, with the hash of its bytes.
pub type Deferred = LazyLock<
    (FileContents, Option<Digest>),
    Box<dyn FnOnce() -> (FileContents, Option<Digest>) + Send>,
>;

/// The contents of one of a game's files.
#[derive(Clone, Debug)]
pub enum FileContents {
    Game(Arc<Game>),
    Level(Arc<Level>),
    Proof(Arc<Replay>),
    Playthrough(Arc<Playthrough>),
    Asset(Bytes),
    /// Kept as it is, so that the rest of the game opens and nothing is lost.
    Unreadable {
        bytes: Option<Bytes>,
        error: FileError,
    },
    /// Stands for one of the others, which [`FileContents::read`] gives.
    Deferred(Arc<Deferred>),
}

impl PartialEq for FileContents {
    fn eq(&self, other: &Self) -> bool {
        if let (Self::Deferred(a), Self::Deferred(b)) = (self, other)
            && Arc::ptr_eq(a, b)
        {
            return true;
        }
        match (self.read(), other.read()) {
            (Self::Game(a), Self::Game(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Level(a), Self::Level(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Proof(a), Self::Proof(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Playthrough(a), Self::Playthrough(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Asset(a), Self::Asset(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Unreadable { bytes: a, .. }, Self::Unreadable { bytes: b, .. }) => a == b,
            _ => false,
        }
    }
}

pub fn is_level(name: &str) -> bool {
    name != Game::FILE && !name.contains('/')
}

pub fn is_proof(name: &str) -> bool {
    name.starts_with("proofs/")
}

fn asset_file(file_name: &str) -> SmolStr {
    format_smolstr!("assets/{}", file_name.replace(['\\', ':'], "-").trim_start_matches('.'))
}

impl FileContents {
    /// Reads it now, if that has been put off.
    pub fn read(&self) -> &Self {
        if let Self::Deferred(deferred) = self { &deferred.0 } else { self }
    }

    /// `name` is its name in the game, and `place` what errors call it.
    pub fn parse(name: &str, place: &str, bytes: Bytes) -> Self {
        let parsed = if name == Game::FILE {
            Game::from_bytes(place, &bytes).map(Arc::new).map(Self::Game)
        } else if assets::kind_of(name).is_some() {
            Ok(Self::Asset(bytes.clone()))
        } else if name == Playthrough::FILE {
            Playthrough::from_bytes(place, &bytes).map(Arc::new).map(Self::Playthrough)
        } else if is_proof(name) {
            Replay::from_bytes(place, &bytes).map(Arc::new).map(Self::Proof)
        } else {
            Level::from_bytes(place, &bytes).map(Arc::new).map(Self::Level)
        };
        parsed.unwrap_or_else(|error| Self::Unreadable { bytes: Some(bytes), error: error.into() })
    }

    pub fn to_bytes(&self) -> Result<Bytes, FileError> {
        let text = match self {
            Self::Deferred(_) => return self.read().to_bytes(),
            Self::Game(game) => game.to_text(),
            Self::Level(level) => level.to_text(),
            Self::Proof(proof) => proof.to_text(),
            Self::Playthrough(playthrough) => playthrough.to_text(),
            Self::Asset(bytes) | Self::Unreadable { bytes: Some(bytes), .. } => {
                return Ok(bytes.clone());
            }
            Self::Unreadable { bytes: None, error } => return Err(error.clone()),
        };
        Ok(text.into_bytes().into())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub game: Arc<Game>,
    /// Levels and assets, by their names in the game.
    pub files: BTreeMap<SmolStr, FileContents>,
}

impl Document {
    /// A game with no levels yet.
    pub fn empty(kind: Kind, title: &str, rng: &mut Rng) -> Self {
        let game = Game { id: Some(Id::random(rng)), ..Game::new(kind, title) };
        Self { game: Arc::new(game), files: BTreeMap::new() }
    }

    /// A small game that can be played at once.
    pub fn template(kind: Kind, title: &str, rng: &mut Rng) -> Self {
        let mut document = Self::empty(kind, title, rng);
        document.add_level(kind.starter_level(&format!("{} 1", kind.info().level_noun), rng), 0);
        document
    }

    pub fn game_mut(&mut self) -> &mut Game {
        Arc::make_mut(&mut self.game)
    }

    pub fn level(&self, name: &str) -> Option<&Arc<Level>> {
        match self.files.get(name)?.read() {
            FileContents::Level(level) => Some(level),
            _ => None,
        }
    }

    pub fn level_mut(&mut self, name: &str) -> Option<&mut Level> {
        let entry = self.files.get_mut(name)?;
        if matches!(entry, FileContents::Deferred(_)) {
            *entry = entry.read().clone();
        }
        match entry {
            FileContents::Level(level) => Some(Arc::make_mut(level)),
            _ => None,
        }
    }

    /// Puts a level at `index` in the order of play, and returns the name of its file.
    pub fn add_level(&mut self, level: Level, index: usize) -> SmolStr {
        self.add_level_beside(level, index, &BTreeSet::new())
    }

    /// As [`Self::add_level`], where there are also files with these lower-case names.
    pub fn add_level_beside(
        &mut self,
        level: Level,
        index: usize,
        others: &BTreeSet<String>,
    ) -> SmolStr {
        let words = level.name.to_lowercase();
        let words =
            words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join("-").chars().take(40).collect();
        // Windows keeps short names such as `con` and `com1` for devices.
        let stem = if stem.len() <= 4 { format!("level-{stem}") } else { stem };
        let stem = stem.trim_end_matches('-');
        let taken = |name: &SmolStr| {
            others.contains(name.as_str())
                || self
                    .files
                    .keys()
                    .chain(&self.game.levels)
                    .any(|other| other.eq_ignore_ascii_case(name))
        };
        let mut name = format_smolstr!("{stem}.ron");
        for number in 2.. {
            if !taken(&name) {
                break;
            }
            name = format_smolstr!("{stem}-{number}.ron");
        }
        self.files.insert(name.clone(), FileContents::Level(Arc::new(level)));
        let levels = &mut self.game_mut().levels;
        levels.insert(index.min(levels.len()), name.clone());
        name
    }

    pub fn remove_level(&mut self, name: &str) {
        self.files.remove(name);
        self.game_mut().levels.retain(|listed| listed != name);
    }

    pub fn asset_files(&self) -> impl Iterator<Item = (&str, Bytes)> {
        self.files.iter().filter_map(|(name, entry)| match entry {
            FileContents::Asset(bytes) => Some((name.as_str(), bytes.clone())),
            _ => None,
        })
    }

    pub fn assets(&self) -> Assets {
        let playable = |(file, bytes)| (file, convert::for_play_or_as_is(file, bytes));
        Assets::of_game(self.asset_files().map(playable), &self.game)
    }

    /// The files that levels know by the same name as this one, and that it would take the place of.
    pub fn namesakes(&self, file_name: &str) -> Vec<SmolStr> {
        let name = asset_file(file_name);
        let key = |file: &str| (assets::kind_of(file), assets::name_of(file));
        self.files.keys().filter(|other| key(other) == key(&name)).cloned().collect()
    }

    /// `file_name`, numbered if need be so that it takes the place of no asset, built-in or own.
    pub fn free_asset_name(&self, file_name: &str) -> String {
        let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
        let is_built_in = |file: &str| {
            assets::kind_by_extension(file)
                .is_some_and(|kind| Assets::is_built_in(kind, &assets::name_of(file)))
        };
        let mut names = [file_name.to_owned()].into_iter().chain(numbered);
        names.find(|file| self.namesakes(file).is_empty() && !is_built_in(file)).unwrap_or_default()
    }

    /// Adds a picture or sound in place of its [namesakes](Self::namesakes), and returns its file's name.
    pub fn add_asset(&mut self, file_name: &str, bytes: Bytes) -> SmolStr {
        let (name, namesakes) = (asset_file(file_name), self.namesakes(file_name));
        namesakes.iter().for_each(|other| _ = self.files.remove(other));
        let same_file =
            namesakes.into_iter().find(|other| other.to_lowercase() == name.to_lowercase());
        let name = same_file.unwrap_or(name);
        self.files.insert(name.clone(), FileContents::Asset(bytes));
        name
    }

    /// Puts in, replaces or removes one file. The game's own file can only be replaced.
    pub fn set(&mut self, name: &SmolStr, entry: Option<FileContents>) {
        match entry {
            Some(FileContents::Game(game)) => self.game = game,
            _ if name == Game::FILE => {}
            Some(entry) => _ = self.files.insert(name.clone(), entry),
            None => _ = self.files.remove(name),
        }
    }
}

/// A new game's title, until its folder gives it one.
pub const UNTITLED: &str = "Untitled";
