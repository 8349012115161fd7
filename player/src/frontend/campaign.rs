//! A game from its first level on: lives and score carry from level to level and lap to lap.

use super::context::Context;
use super::flows::Flow;
use super::menu::{Action, Menu, Row};
use super::scores;
use super::stack::{Screen, Stack};
use crate::files::FileError;
use crate::pack::package::Package;
use crate::run::Run;
use std::sync::Arc;
use triptych_core::base::hash::Digest;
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

enum Next {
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
    fn next(&self, package: &Package) -> Result<Next, FileError> {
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

/// Goes into a level, or says why it cannot be played.
pub fn play<F: Flow>(
    campaign: Result<Campaign, FileError>,
    stack: &mut Stack<F>,
    cx: &mut Context,
) {
    match campaign {
        Ok(campaign) => {
            cx.campaign = Some(campaign);
            stack.fade_to(Screen::Playing);
        }
        Err(error) => stack.fade_to(Screen::Failure(error.to_string())),
    }
}

pub fn start<F: Flow>(stack: &mut Stack<F>, cx: &mut Context) {
    play(Campaign::at(&cx.package, 0, cx.setup.clone()), stack, cx);
    cx.setup.seed = Digest::of(&cx.setup.seed).0;
}

/// Goes on from a level that is decided, once its last words have been shown.
pub fn go_on<F: Flow>(stack: &mut Stack<F>, cx: &mut Context) {
    let Some(campaign) = cx.campaign.as_ref().filter(|campaign| campaign.run.is_over()) else {
        return;
    };
    match campaign.next(&cx.package) {
        Ok(Next::Level(next)) => play(Ok(*next), stack, cx),
        Ok(Next::Ending) => stack.fade_to(Screen::Ending),
        Ok(Next::GameOver) => scores::ask_name(stack, cx),
        Err(error) => play(Err(error), stack, cx),
    }
}

pub fn loss(cx: &Context) -> Option<&'static str> {
    cx.live_run().map(|_| "This game and its score will be lost.")
}

/// These rows, and then the ways out of a game that saves nothing.
pub fn pause_menu<A>(first: impl IntoIterator<Item = Row<Action<A>>>) -> Menu<Action<A>> {
    let rest = [
        Row::new("Options", Action::Options),
        Row::new("Back to title", Action::Title),
        Row::new("Quit", Action::Quit),
    ];
    Menu::paused("Paused", first.into_iter().chain(rest))
}
