//! A game's way from level to level, with no screens. The solver proves a whole game along it.

use super::platformer::progression::{Progression, Then};
use crate::files::FileError;
use crate::frontend::campaign;
use crate::pack::package::Package;
use triptych_core::SmolStr;
use triptych_core::model::game::AfterLast;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{Status, World};

pub trait Course: Send {
    /// The level that is played next, with its file and what is brought into it.
    fn begin(&mut self, package: &Package) -> Result<(SmolStr, Level, Setup), FileError>;

    /// Moves on from a level that is won or left. Says whether that has finished the game.
    fn conclude(&mut self, package: &Package, level: &Level, world: &World) -> bool;

    /// Leaves the level for its hub, as the pause menu does. Says whether there is one.
    fn quit(&mut self, package: &Package) -> bool;
}

/// From the title. Nothing, for a kind of game whose levels hand nothing on that a win needs.
pub fn course(kind: Kind) -> Option<Box<dyn Course>> {
    match kind {
        Kind::Shooter => Some(Box::new(InOrder::default())),
        Kind::Platformer => Some(Box::new(Progression::default())),
        Kind::Stars => None,
    }
}

#[derive(Default)]
struct InOrder {
    index: usize,
    setup: Setup,
}

impl Course for InOrder {
    fn begin(&mut self, package: &Package) -> Result<(SmolStr, Level, Setup), FileError> {
        let file = package.game.levels.get(self.index).ok_or_else(|| package.no_levels_error())?;
        Ok((file.clone(), package.level(file)?, self.setup.clone()))
    }

    fn conclude(&mut self, package: &Package, _: &Level, world: &World) -> bool {
        self.index = (self.index + 1) % package.game.levels.len();
        self.setup = campaign::handed_on(&self.setup, world, self.index == 0);
        self.index == 0
    }

    fn quit(&mut self, _: &Package) -> bool {
        false
    }
}

impl Course for Progression {
    fn begin(&mut self, package: &Package) -> Result<(SmolStr, Level, Setup), FileError> {
        Progression::begin(self, package, &Setup::default())
    }

    fn conclude(&mut self, package: &Package, level: &Level, world: &World) -> bool {
        let has_ended =
            matches!(Progression::conclude(self, package, level, world), Then::Ending { .. });
        // A game that goes round again has no ending, and is finished once all of it is won.
        let goes_round = package.game.about.after_last != AfterLast::Ending;
        let missions =
            (goes_round && world.status() == Status::Won).then(|| self.missions(package));
        has_ended
            || missions.is_some_and(|missions| {
                missions.iter().all(|file| self.profile.won.contains_key(file))
            })
    }

    fn quit(&mut self, package: &Package) -> bool {
        self.hub(package).map(|hub| self.go_to(package, &hub)).is_some()
    }
}
