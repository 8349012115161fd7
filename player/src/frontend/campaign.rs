//! A game from its first level on: lives and score carry from level to level and lap to lap.

use crate::files::FileError;
use crate::pack::package::Package;
use crate::run::Run;
use std::sync::Arc;
use triptych_core::model::game::AfterLast;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::rules::SavedVariable;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{Kept, Status, World};

pub struct Campaign {
    pub run: Run,
    /// Plays in place of the player, for one level.
    pub replay: Option<Replay>,
    /// Whether the replay was recorded on another version of the level.
    pub stale: bool,
    /// The level's place in the game's list.
    pub index: usize,
}

pub(super) enum Next {
    Level(Box<Campaign>),
    Ending,
    GameOver,
}

impl Campaign {
    pub fn at(package: &Package, index: usize, setup: Setup) -> Result<Self, FileError> {
        let name = package.game.levels.get(index).ok_or_else(|| package.no_levels_error())?;
        Ok(Self::of(package, name, package.level(name)?, setup))
    }

    pub fn of(package: &Package, file: &str, level: Level, setup: Setup) -> Self {
        let run = Run::new(Arc::new(package.game.clone()), Arc::new(level), setup);
        Self::running(package, file, run)
    }

    fn running(package: &Package, file: &str, run: Run) -> Self {
        let index = package.game.levels.iter().position(|listed| listed == file).unwrap_or(0);
        Self { run, replay: None, stale: false, index }
    }

    /// Where a saved run left off, if the level still plays it just the same.
    pub fn resumed(package: &Package, file: &str, level: &Level, saved: &Replay) -> Option<Self> {
        let played = saved.play(level, &package.game.tuning);
        if played.stale || played.world.status() != Status::Running {
            return None;
        }
        let (game, level) = (Arc::new(package.game.clone()), Arc::new(level.clone()));
        let recording = saved.unfinished(&played);
        let run = Run::resume(game, level, saved.setup.clone(), played.world, recording);
        Some(Self::running(package, file, run))
    }

    pub fn watching(package: &Package, replay: Replay) -> Result<Self, FileError> {
        let campaign = Self::at(package, 0, replay.setup.clone())?;
        let stale = replay.play(campaign.run.level(), &package.game.tuning).stale;
        Ok(Self { replay: Some(replay), stale, ..campaign })
    }

    pub fn again(&self, package: &Package) -> Result<Self, FileError> {
        let afresh = Self::at(package, self.index, self.run.setup().clone())?;
        Ok(Self { replay: self.replay.clone(), stale: self.stale, ..afresh })
    }

    /// What follows a level that is over.
    pub(super) fn next(&self, package: &Package) -> Result<Next, FileError> {
        let (world, setup) = (self.run.world(), self.run.setup());
        let index = (self.index + 1) % package.game.levels.len();
        if world.status() == Status::Left {
            return Ok(Next::Level(Box::new(self.again(package)?)));
        }
        if world.status() != Status::Won {
            return Ok(Next::GameOver);
        }
        if index == 0 && package.game.about.after_last == AfterLast::Ending {
            return Ok(Next::Ending);
        }
        let setup = handed_on(setup, world, index == 0);
        Ok(Next::Level(Box::new(Self::at(package, index, setup)?)))
    }
}

/// What the next level begins with, after one that began with `setup` and has been won.
pub(super) fn handed_on(setup: &Setup, world: &World, begins_a_lap: bool) -> Setup {
    let Kept { variables, power, .. } = world.kept();
    let mut saved = setup.outfit.variables.clone();
    for (id, value) in variables {
        saved.retain(|saved| saved.variable != Some(id));
        saved.extend(value.map(|value| SavedVariable { variable: Some(id), value }));
    }
    let mut next = Setup {
        power,
        lap: setup.lap + u32::from(begins_a_lap),
        lives: world.lives(),
        score: world.score(),
        invincible: setup.invincible,
        ..Setup::seeded(setup.seed.wrapping_add(1))
    };
    next.outfit.variables = saved;
    next
}
