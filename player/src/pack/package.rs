//! A game opened for play: its settings, and the way to its levels, proofs and assets.

use crate::files::{self, Bytes, FileError};
use crate::lazy::Lazy;
use crate::logging::OrLog;
use crate::pack::assets::{self, Assets};
use crate::pack::{Files, Folder, Pack};
use std::path::Path;
use std::sync::Arc;
use triptych_core::SmolStr;
use triptych_core::base::format::Stored;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::Replay;

#[derive(Clone)]
pub struct Package {
    pub game: Game,
    pub pack: Arc<dyn Pack>,
}

/// The name, within a game, of a level's proof.
pub fn proof_name(level: &str) -> String {
    format!("proofs/{level}")
}

/// What a path on the command line leads to.
pub struct Opened {
    pub package: Package,
    /// The game's folder, unless this is a lone level.
    pub folder: Option<Folder>,
    /// The level's name within the package, if the path is a level file.
    pub level: Option<SmolStr>,
}

/// A pack whose assets go through a function as they are read.
struct Converting<F>(Arc<dyn Pack>, F);

impl<F: Fn(&str, Bytes) -> Result<Bytes, FileError> + Send + Sync> Pack for Converting<F> {
    fn names(&self) -> Vec<&str> {
        self.0.names()
    }

    fn read_listed(&self, name: &str) -> Result<Bytes, FileError> {
        let bytes = self.0.read_listed(name)?;
        if assets::kind_of(name).is_some() { self.1(name, bytes) } else { Ok(bytes) }
    }

    fn describe(&self, name: &str) -> String {
        self.0.describe(name)
    }
}

impl Package {
    /// The same game, with each asset as `convert` gives it for its name and bytes.
    pub fn converting(
        self,
        convert: impl Fn(&str, Bytes) -> Result<Bytes, FileError> + Send + Sync + 'static,
    ) -> Self {
        Self { pack: Arc::new(Converting(self.pack, convert)), ..self }
    }

    pub fn new(pack: impl Pack + 'static) -> Result<Self, FileError> {
        let game = Game::from_bytes(&pack.describe(Game::FILE), &pack.read(Game::FILE)?)?;
        Ok(Self { game, pack: Arc::new(pack) })
    }

    /// Opens a game's folder, its `game.ron`, a level in it, or a lone level.
    pub fn open(path: &Path) -> Result<Opened, FileError> {
        let is_folder = path.metadata().map_err(|error| FileError::reading(path, &error))?.is_dir();
        let name = SmolStr::from(path.file_name().unwrap_or_default().to_string_lossy());
        let parent =
            path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
        let root = if is_folder { path } else { parent };
        let in_game = files::game_file_in(root).is_some();
        if is_folder && !in_game {
            return Err(FileError::new(
                path.display(),
                "is not a game: there is no game.ron in it",
            ));
        }
        if is_folder || (in_game && name.to_lowercase().ends_with(".ron")) {
            let folder = Folder::open(root)?;
            let package = Self::new(folder.clone())?;
            let listed =
                package.game.listed(&name).filter(|level| folder.find(level) == Ok(Some(&name)));
            let level = (!is_folder && !name.eq_ignore_ascii_case(Game::FILE))
                .then(|| listed.unwrap_or(&name).clone());
            return Ok(Opened { package, folder: Some(folder), level });
        }
        let package = Self::of_lone_level(path, &name, files::read(path)?)?;
        Ok(Opened { package, folder: None, level: Some(name) })
    }

    /// Makes up a game for a level that is in none. `path` names it in errors.
    pub fn of_lone_level(path: &Path, name: &SmolStr, bytes: Bytes) -> Result<Self, FileError> {
        let level = Level::from_bytes(&path.to_string_lossy(), &bytes)?;
        let title = if level.name.trim().is_empty() { name } else { &level.name };
        let game = Game { levels: vec![name.clone()], ..Game::new(level.kind(), title) };
        Ok(Self { game, pack: Arc::new(Files([(name.to_string(), bytes)].into())) })
    }

    fn load<T: Stored>(&self, name: &str) -> Result<T, FileError> {
        Ok(T::from_bytes(&self.pack.describe(name), &self.pack.read(name)?)?)
    }

    pub fn level(&self, name: &str) -> Result<Level, FileError> {
        self.load(name)
    }

    pub(crate) fn no_levels_error(&self) -> FileError {
        FileError::new(self.pack.describe(Game::FILE), "lists no levels")
    }

    pub fn proof(&self, level: &str) -> Result<Option<Replay>, FileError> {
        let name = proof_name(level);
        self.pack.find(&name)?.map(|name| self.load(name)).transpose()
    }

    pub fn assets(&self) -> Result<Assets, FileError> {
        let names = self.pack.names().into_iter().filter(|name| assets::kind_of(name).is_some());
        let files: Result<Vec<_>, FileError> =
            names.map(|name| Ok((name, self.read_when_needed(name)?))).collect();
        Ok(Assets::of_game(files?, &self.game))
    }

    /// What could change or go away meanwhile is read now.
    fn read_when_needed(&self, name: &str) -> Result<Lazy<Bytes>, FileError> {
        if !self.pack.is_sealed() {
            return self.pack.read_listed(name).map(Lazy::from);
        }
        let (pack, name) = (self.pack.clone(), name.to_owned());
        let read = move || pack.read_listed(&name).or_warn("an asset is lost").unwrap_or_default();
        Ok(Lazy::new(read))
    }
}

#[cfg(test)]
impl Package {
    pub fn bundled(kind: triptych_core::model::kind::Kind) -> Self {
        let mut games = crate::pack::bundled().into_iter().flat_map(Self::new);
        games
            .find(|package| package.game.tuning.kind() == kind)
            .expect("one of each kind is bundled")
    }
}
