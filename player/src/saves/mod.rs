//! What a player keeps between runs: settings, high scores and progress, for each game.

mod merge;

pub use merge::{Records, Versions};

use crate::files::{self, Bytes, FileError};
use crate::input::controls::Bindings;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::collections::BTreeMap;
use std::path::PathBuf;
use triptych_core::SmolStr;
use triptych_core::base::format::{self, FormatError, Version};
use triptych_core::base::hash::Digest;
use triptych_core::model::game::Game;

pub const TABLE_ROWS: usize = 5;

/// Somewhere to keep small files by name.
pub trait Store {
    fn read(&self, name: &str) -> Result<Option<Bytes>, FileError>;
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError>;

    /// Where a player would look for a file.
    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// A folder, such as the platform's one for a user's data.
pub struct Disk(pub PathBuf);

impl Store for Disk {
    fn read(&self, name: &str) -> Result<Option<Bytes>, FileError> {
        let path = self.0.join(name);
        let is_there = path.try_exists().map_err(|error| FileError::reading(&path, &error))?;
        is_there.then(|| files::read(&path)).transpose()
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        files::write(&self.0.join(name), bytes)
    }

    fn describe(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }
}

/// Forgotten on quitting, as a play-test's scores are.
#[derive(Default)]
pub struct Memory(BTreeMap<String, Bytes>);

impl Store for Memory {
    fn read(&self, name: &str) -> Result<Option<Bytes>, FileError> {
        Ok(self.0.get(name).cloned())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.0.insert(name.to_owned(), bytes.into());
        Ok(())
    }
}

/// Triptych's place among the user's data.
#[cfg(not(target_family = "wasm"))]
pub fn user_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "triptych")?.data_dir().to_owned())
}

/// Why a saved file was not loaded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unloaded {
    /// It is still there, and must not be replaced.
    #[error(transparent)]
    Unreadable(#[from] FileError),
    #[error("{0}: it was set aside as {1}")]
    SetAside(FormatError, String),
}

pub trait Saved: Clone + Default + PartialEq + Serialize + DeserializeOwned + 'static {
    /// What to store: the stored version, with the changes that this window has made. `self` takes
    /// in whatever of the stored version this window should go on with.
    fn merge(&mut self, versions: Versions<Self>) -> Self;

    /// What one who has never played this game begins with.
    fn fresh(_game: &Game) -> Self {
        Self::default()
    }
}

fn name_for(game: &Game, file: &str) -> String {
    let folder =
        game.id.map_or_else(|| Digest::of(&game.about.title).to_string(), |id| id.to_string());
    format!("games/{folder}/{file}")
}

/// The games' files in a store. One that could not be loaded is never saved over.
pub struct Saves {
    pub store: Box<dyn Store>,
    /// By name in the store, until they are loaded after all.
    unreadable: BTreeMap<String, FileError>,
    /// For each file, the [`Versions`] `held` and `seen`, as an array of two.
    last: BTreeMap<String, Box<dyn Any>>,
}

impl Saves {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self { store, unreadable: BTreeMap::new(), last: BTreeMap::new() }
    }

    /// Loads what may later be saved again.
    pub fn load<T: Saved>(&mut self, game: &Game, file: &str) -> Result<T, Unloaded> {
        let (loaded, name) = (self.peek(game, file), name_for(game, file));
        match &loaded {
            Err(Unloaded::Unreadable(error)) => self.unreadable.insert(name.clone(), error.clone()),
            _ => self.unreadable.remove(&name),
        };
        let held = loaded.clone().unwrap_or_else(|_| T::fresh(game));
        self.last.insert(name, Box::new([held.clone(), held]));
        loaded
    }

    /// Loads what is only to be shown. A damaged file is copied aside, and begun afresh.
    pub fn peek<T: Saved>(&mut self, game: &Game, file: &str) -> Result<T, Unloaded> {
        Ok(self.read(game, file)?.unwrap_or_else(|| T::fresh(game)))
    }

    fn read<T: Saved>(&mut self, game: &Game, file: &str) -> Result<Option<T>, Unloaded> {
        let name = name_for(game, file);
        let Some(bytes) = self.store.read(&name)? else { return Ok(None) };
        let read = format::decode(file, &bytes).and_then(|text| format::from_ron(file, &text));
        read.map(Some).or_else(|damage| {
            if damage.is_of_a_newer_format() {
                return Err(FileError::new(self.store.describe(&name), damage.cause).into());
            }
            let aside = format!("{name}.damaged-{}", Digest::of(&bytes));
            self.store.write(&aside, &bytes)?;
            self.write(&name, &T::fresh(game))?;
            Err(Unloaded::SetAside(damage, self.store.describe(&aside)))
        })
    }

    /// Reads the file again, and merges into it what has changed in `value` since it was last
    /// loaded or saved. So a window that has been left open undoes nothing.
    pub fn save<T: Saved>(
        &mut self,
        game: &Game,
        file: &str,
        value: &mut T,
    ) -> Result<(), Unloaded> {
        let name = name_for(game, file);
        if let Some(error) = self.unreadable.get(&name) {
            return Err(error.clone().into());
        }
        let last = self.last.get(&name).and_then(|last| last.downcast_ref::<[T; 2]>());
        let [held, seen] = last.cloned().unwrap_or_else(|| [T::fresh(game), T::fresh(game)]);
        let (stored, outcome) = match self.read::<T>(game, file) {
            Ok(stored) => (stored, Ok(())),
            Err(set_aside @ Unloaded::SetAside(..)) => (None, Err(set_aside)),
            Err(unreadable) => return Err(unreadable),
        };
        // A file that is damaged or gone is put back as it was last seen.
        let base = stored.clone().unwrap_or_else(|| seen.clone());
        let merged = value.merge(Versions { held, seen, stored: base });
        if merged != stored.unwrap_or_else(|| T::fresh(game)) {
            self.write(&name, &merged)?;
        }
        self.last.insert(name, Box::new([value.clone(), merged]));
        outcome
    }

    fn write(&mut self, name: &str, value: &impl Saved) -> Result<(), FileError> {
        self.store.write(name, format!("{}\n", format::to_ron(value, 3)).as_bytes())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: Version,
    pub fullscreen: bool,
    /// The window's size.
    pub resolution: [u16; 2],
    /// In percent.
    pub music: u8,
    pub effects: u8,
    pub shake_and_flash: bool,
    pub bindings: Bindings,
    /// The one that was last chosen, from 0.
    pub profile: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Version::NEWEST,
            fullscreen: false,
            resolution: [960, 720],
            music: 50,
            effects: 100,
            shake_and_flash: true,
            bindings: Bindings::default(),
            profile: 0,
        }
    }
}

impl Settings {
    pub const FILE: &str = "settings.ron";

    /// Of the music and the effects, from 0 to 1.
    pub fn volumes(&self) -> [f32; 2] {
        [self.music, self.effects].map(|percent| f32::from(percent.min(100)) / 100.0)
    }
}

impl Saved for Settings {
    fn merge(&mut self, versions: Versions<Self>) -> Self {
        Self {
            format: Version::NEWEST,
            fullscreen: versions.latest(self, |settings| &settings.fullscreen),
            resolution: versions.latest(self, |settings| &settings.resolution),
            music: versions.latest(self, |settings| &settings.music),
            effects: versions.latest(self, |settings| &settings.effects),
            shake_and_flash: versions.latest(self, |settings| &settings.shake_and_flash),
            bindings: versions.latest(self, |settings| &settings.bindings),
            profile: versions.latest(self, |settings| &settings.profile),
        }
    }

    /// The window has the shape of the game's view.
    fn fresh(game: &Game) -> Self {
        const WIDEST: f32 = 1600.0;
        let usual = Self::default();
        let height = f32::from(usual.resolution[1]);
        let shaped = game.tuning.view().map(|view| view * (height / view.y).min(WIDEST / view.x));
        let resolution =
            shaped.map_or(usual.resolution, |size| size.to_array().map(|side| side.round() as u16));
        Self { resolution, ..usual }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    format: Version,
    /// Best first.
    pub best: Vec<(SmolStr, u32)>,
}

impl Scores {
    pub const FILE: &str = "scores.ron";

    /// Returns the row, if the score earns one. A tie ranks below the older score.
    pub fn enter(&mut self, name: &str, score: u32) -> Option<usize> {
        let row = self.best.iter().take_while(|(_, older)| *older >= score).count();
        self.best.insert(row, (name.into(), score));
        self.best.truncate(TABLE_ROWS);
        (row < TABLE_ROWS).then_some(row)
    }
}

impl Saved for Scores {
    fn merge(&mut self, Versions { mut held, mut stored, .. }: Versions<Self>) -> Self {
        for entry in &self.best {
            match held.best.iter().position(|old| old == entry) {
                Some(row) => _ = held.best.remove(row),
                None => _ = stored.enter(&entry.0, entry.1),
            }
        }
        self.clone_from(&stored);
        stored
    }
}

/// The levels that have been won, in a game that is not played at one sitting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    format: Version,
    /// The best time in ticks, by the level's file name.
    pub best: Records,
}

impl Progress {
    pub const FILE: &str = "progress.ron";
}

impl Saved for Progress {
    fn merge(&mut self, versions: Versions<Self>) -> Self {
        self.best = versions.records(self, |progress| &progress.best, u32::min);
        self.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_core::model::kind::Kind;

    #[test]
    fn five_scores_are_kept_and_a_tie_ranks_below_the_older() {
        let mut scores = Scores::default();
        let rows = [("a", 50), ("b", 90), ("c", 50), ("d", 10), ("e", 70), ("f", 10), ("g", 60)];
        let rows = rows.map(|(name, score)| scores.enter(name, score));
        assert_eq!(rows, [Some(0), Some(0), Some(2), Some(3), Some(1), None, Some(2)]);
        assert_eq!(scores.best.iter().map(|(name, _)| name.as_str()).collect::<String>(), "begac");
    }

    #[test]
    fn a_file_of_a_later_release_is_left_for_that_release() {
        let (mut saves, game) =
            (Saves::new(Box::<Memory>::default()), Game::new(Kind::Shooter, ""));
        let (name, later) = (name_for(&game, Scores::FILE), b"(format: 99, medals: [Gold])");
        saves.store.write(&name, later).unwrap();
        let message = saves.load::<Scores>(&game, Scores::FILE).unwrap_err().to_string();
        assert!(
            message.contains("scores.ron") && message.contains("format 99 is newer"),
            "{message}"
        );
        assert!(saves.save(&game, Scores::FILE, &mut Scores::default()).is_err());
        assert_eq!(saves.store.read(&name), Ok(Some(later[..].into())));
    }

    /// Two windows that have each loaded the file, and then each change and save it in turn.
    fn saved_by_two<T: Saved>(changes: [fn(&mut T); 2]) -> T {
        let (folder, game) = (tempfile::tempdir().unwrap(), Game::new(Kind::Stars, ""));
        let open = || {
            let mut saves = Saves::new(Box::new(Disk(folder.path().into())));
            (saves.load::<T>(&game, "file.ron").unwrap(), saves)
        };
        let mut windows = [open(), open()];
        for ((value, saves), change) in windows.iter_mut().zip(changes) {
            change(value);
            saves.save(&game, "file.ron", value).unwrap();
        }
        // Saving again, as on closing, adds nothing.
        windows.iter_mut().for_each(|(value, saves)| saves.save(&game, "file.ron", value).unwrap());
        open().0
    }

    #[test]
    fn two_windows_keep_each_others_settings_scores_and_times() {
        let settings = saved_by_two::<Settings>([|ours| ours.music = 10, |ours| ours.effects = 20]);
        assert_eq!((settings.music, settings.effects), (10, 20));

        let scores =
            saved_by_two::<Scores>([|ours| _ = ours.enter("a", 5), |ours| _ = ours.enter("b", 7)]);
        assert_eq!(scores.best, [("b".into(), 7), ("a".into(), 5)]);

        let progress = saved_by_two::<Progress>([
            |ours| ours.best.extend([("a".into(), 50), ("b".into(), 50)]),
            |ours| ours.best.extend([("a".into(), 90), ("c".into(), 90)]),
        ]);
        assert_eq!(Vec::from_iter(progress.best.into_values()), [50, 50, 90]);
    }

    #[test]
    fn what_became_of_a_file_since_it_was_loaded_is_found_out_before_saving() {
        let (mut saves, game) = (Saves::new(Box::<Memory>::default()), Game::new(Kind::Stars, ""));
        let (name, mut scores) = (name_for(&game, Scores::FILE), Scores::default());
        scores.enter("Ada", 9);
        saves.save(&game, Scores::FILE, &mut scores).unwrap();
        saves.store.write(&name, b"(format: 1, be").unwrap();
        assert!(matches!(
            saves.save(&game, Scores::FILE, &mut scores),
            Err(Unloaded::SetAside(..))
        ));
        assert_eq!(saves.peek::<Scores>(&game, Scores::FILE).unwrap().best, [("Ada".into(), 9)]);

        saves.store.write(&name, b"(format: 99)").unwrap();
        scores.enter("Bo", 10);
        assert!(saves.save(&game, Scores::FILE, &mut scores).is_err());
        assert_eq!(saves.store.read(&name), Ok(Some(b"(format: 99)"[..].into())));
    }

    #[test]
    fn a_damaged_file_is_set_aside() {
        let (mut saves, game) =
            (Saves::new(Box::<Memory>::default()), Game::new(Kind::Shooter, "a/b"));
        let damaged = b"(format: 1, best: [(\"Ada\", 9";
        saves.store.write(&name_for(&game, Scores::FILE), damaged).unwrap();
        let message = saves.load::<Scores>(&game, Scores::FILE).unwrap_err().to_string();
        let (cause, aside) = message.split_once(": it was set aside as ").unwrap();
        assert!(cause.starts_with("scores.ron:1:"), "{message}");
        assert_eq!(saves.store.read(aside), Ok(Some(damaged[..].into())));
        assert_eq!(saves.load(&game, Scores::FILE), Ok(Scores::default()));
    }
}
