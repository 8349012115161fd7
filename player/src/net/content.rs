//! One level with all that it takes to play it elsewhere: its tuning, and the art that it uses.

use crate::archive;
use crate::files::FileError;
use crate::logging::OrLog;
use crate::pack::Files;
use crate::pack::assets::Assets;
use crate::pack::package::Package;
use crate::pack::publish::Published;
use crate::run::Run;
use std::sync::Arc;
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::model::game::{About, Game};
use triptych_core::model::level::Level;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{self, World};

#[derive(Clone)]
pub struct MatchContent {
    pub game: Arc<Game>,
    pub file: SmolStr,
    pub level: Arc<Level>,
    pub assets: Assets,
    pub digest: Digest,
    files: Files,
}

fn check_kind(level: &Level, game: &Game, file: &str) -> Result<(), FileError> {
    let cause = if level.kind() != game.tuning.kind() {
        "is of another kind than its game"
    } else if !game.tuning.is_for_several() {
        "is in a game that cannot be played by several; a shooter's hero needs With friends"
    } else {
        return Ok(());
    };
    Err(FileError::new(file, cause))
}

impl MatchContent {
    /// Other levels, their art, the story and all that only the designer sees are left out.
    pub fn of(package: &Package, file: &str) -> Result<Self, FileError> {
        let (source, level) = (&package.game, package.level(file)?);
        check_kind(&level, source, &package.pack.describe(file))?;
        let About { level_won, game_over, font, glows, colors, frames, .. } = source.about.clone();
        let game = Game {
            about: About { level_won, game_over, font, glows, colors, frames, ..About::default() },
            levels: vec!["level.ron".into()],
            tuning: source.tuning.clone(),
            sheets: source.sheets.clone(),
            art: source.art.clone(),
            ..Game::new(level.kind(), "")
        };
        Self::in_files(Published::of_levels(game, vec![level], &*package.pack)?.files, file)
    }

    fn in_files(files: Files, file: &str) -> Result<Self, FileError> {
        let package = Package::new(files.clone())?;
        let level = package.level("level.ron")?;
        check_kind(&level, &package.game, file)?;
        Ok(Self {
            assets: package.assets()?,
            game: Arc::new(package.game),
            file: file.into(),
            level: Arc::new(level),
            digest: Digest::of(&files.0),
            files,
        })
    }

    pub fn start(&self, setup: &Setup) -> World {
        simulation::start(&self.level, &self.game.tuning, setup)
    }

    pub fn run(&self, setup: Setup) -> Run {
        Run::new(self.game.clone(), self.level.clone(), setup)
    }

    pub(super) fn pack(&self) -> Vec<u8> {
        archive::zip(std::slice::from_ref(&self.files))
            .or_warn("the level was not packed for guests")
            .unwrap_or_default()
    }

    pub(super) fn unpack(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        Self::in_files(archive::unzip(file, bytes, 1)?.pop().unwrap_or_default(), file)
    }
}
