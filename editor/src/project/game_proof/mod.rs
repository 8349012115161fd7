//! Whether a whole game can be finished: by its stored proof, or by a new tour of it.

mod itinerary;
mod tour;

pub use tour::{GameProof, Verdict, prove};

use super::jobs::{Jobs, Portable, PortableJob, Workplace, package_as_text};
use super::{Project, document::FileContents};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;
use triptych_core::SmolStr;
use triptych_core::base::id::Id;
use triptych_core::model::game::{Game, Tuning};
use triptych_core::model::level::Level;
use triptych_core::sim::replay::{Play, Playthrough, Replay};
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{Status, World};
use triptych_core::sim::solver::Aim;
use triptych_player::frontend::flows::course;
use triptych_player::logging::OrLog;
use triptych_player::pack::package::Package;

/// What a run has done, if it has ended well.
fn deed(level: &Level, world: &World) -> Option<Aim> {
    match world.status() {
        Status::Won => Some(Aim::Win),
        Status::Left => {
            let portals =
                level.portals().into_iter().filter(|portal| Some(&portal.to) == world.exit());
            let apart = |at: triptych_core::Vec2| at.distance(world.hero_at()) as u32;
            portals.min_by_key(|portal| apart(portal.at)).map(|portal| Aim::Portal(portal.id))
        }
        Status::Running | Status::Lost => None,
    }
}

/// Plays a run's inputs with what the game has handed on. Only the seed is the run's own.
fn play(
    run: &Replay,
    level: &Level,
    tuning: &Tuning,
    handed_on: &Setup,
) -> Option<(Replay, World)> {
    let setup = Setup { seed: run.setup.seed, ..handed_on.clone() };
    let has_cheats = run.inputs.0.iter().any(|input| input.cheat().is_some());
    (!has_cheats).then(|| Replay::record_with_end(level, tuning, setup, run.inputs.0.clone()))
}

/// The first of a hub's portals that none of these runs takes, each from its own setup.
pub fn untaken_portal(hub: &Level, game: &Game, runs: &[Arc<Replay>]) -> Option<SmolStr> {
    let taken =
        runs.iter().filter_map(|run| deed(hub, &play(run, hub, &game.tuning, &run.setup)?.1));
    let taken = BTreeSet::from_iter(taken);
    let is_untaken = |id: Id| !taken.contains(&Aim::Portal(id));
    let mut portals = hub.portals().into_iter().filter(|portal| game.listed(&portal.to).is_some());
    portals.find(|portal| is_untaken(portal.id)).map(|portal| portal.to)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GameProofStatus {
    Finishes,
    /// The proof gets no further than this level.
    EndsAt(SmolStr),
    /// Each of its levels stands alone, and so it is proven if they are.
    ByItsLevels,
}

/// Plays a game's stored proof from the title.
pub fn status_of(package: &Package, playthrough: &Playthrough) -> GameProofStatus {
    let (tuning, mut legs) = (&package.game.tuning, playthrough.legs.iter());
    let (Some(mut course), mut won) = (course::course(tuning.kind()), BTreeSet::new()) else {
        return GameProofStatus::ByItsLevels;
    };
    loop {
        let Some((file, level, setup)) = course.begin(package).or_debug("a level was not read")
        else {
            return GameProofStatus::EndsAt(Game::FILE.into());
        };
        let leg = legs.next();
        let proof =
            || package.proof(&file).or_debug("a proof was not read").flatten().map(Arc::new);
        let run = match leg.map(|leg| (leg.level == file, &leg.play)) {
            Some((true, Play::Quit)) if course.quit(package) => continue,
            Some((true, Play::Run(run))) => Some(run.clone()),
            Some((true, Play::Proof)) => proof(),
            None if won.insert(file.clone()) => proof(),
            _ => None,
        };
        let ends_well = |run: Arc<Replay>| {
            play(&run, &level, tuning, &setup)
                .map(|(_, world)| world)
                .filter(|it| deed(&level, it).is_some())
        };
        // A mission that has been edited since may well have been proven again.
        let Some(world) = run.and_then(ends_well).or_else(|| leg.and(proof()).and_then(ends_well))
        else {
            return GameProofStatus::EndsAt(file);
        };
        if course.conclude(package, &level, &world) {
            return GameProofStatus::Finishes;
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReplayingGame(#[serde(with = "package_as_text")] Package, Arc<Playthrough>);

impl Portable for ReplayingGame {
    const NAME: &str = "replay the game";
    type Interim = ();
    type Outcome = GameProofStatus;

    fn run(self, _: Workplace<()>) -> GameProofStatus {
        status_of(&self.0, &self.1)
    }
}

/// A game's status, worked out again in the background whenever the game has changed.
#[derive(Default)]
pub struct GameCheck {
    revision: Option<u64>,
    job: Option<PortableJob<ReplayingGame>>,
    status: Option<GameProofStatus>,
}

impl GameCheck {
    /// Nothing, while it is being worked out.
    pub fn of(&mut self, project: &Project, jobs: &Jobs) -> Option<&GameProofStatus> {
        let revision = Some(project.history.revision());
        if self.revision != revision && self.job.is_none() && !project.history.in_gesture() {
            let work = project.to_package().map(|it| ReplayingGame(it, project.playthrough()));
            self.job = work
                .or_warn("the game's proof was not replayed")
                .map(|work| jobs.spawn_portable("Replaying the game's proof", work));
            let unread = self.job.is_none().then(|| GameProofStatus::EndsAt(Game::FILE.into()));
            (self.revision, self.status) = (revision, unread);
        }
        if let Some(outcome) = self.job.as_ref().and_then(PortableJob::take) {
            (self.job, self.status) =
                (None, Some(outcome.unwrap_or(GameProofStatus::EndsAt(Game::FILE.into()))));
        }
        self.status.as_ref()
    }
}

impl Project {
    /// One that is missing or unreadable has no legs.
    pub fn playthrough(&self) -> Arc<Playthrough> {
        match self.proof(Game::FILE) {
            Some(FileContents::Playthrough(playthrough)) => playthrough.clone(),
            _ => Arc::default(),
        }
    }
}
