//! The solver at work on the open level: when asked, and by itself after an edit.

pub use super::solving::{SolveMode, SolveResult};

use super::solving::{SolveTarget, SolverLock, Solving};
use crate::project::game_proof::Verdict;
use crate::project::jobs::{APOLOGY, Jobs, PortableJob};
use std::sync::Arc;
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::{Playthrough, Replay};
use triptych_core::sim::solver::{Answer, Extent, Refutation};
use triptych_player::pack::package::Package;

/// The seconds that edits must pause for.
pub(super) const QUIET: f64 = 0.8;

#[derive(Default)]
pub struct SolverService {
    jobs: Jobs,
    /// The level that all the rest is about, and its fingerprint.
    subject: Option<(SmolStr, Digest)>,
    /// When the solver may begin by itself, if the level has been edited.
    due: Option<f64>,
    surveyed: bool,
    job: Option<(SolveMode, PortableJob<Solving>)>,
    /// How far that has got, in words and in cells.
    note: String,
    extent: Option<Arc<Extent>>,
    pub refutation: Option<Refutation>,
    /// How far the last search got, if it gave up.
    pub gave_up: Option<String>,
    lock: SolverLock,
}

impl SolverService {
    pub fn new(jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), ..Self::default() }
    }

    /// Forgets everything, unless the level plays just as it did.
    pub fn attend(&mut self, subject: Option<(SmolStr, Digest)>, now: f64) {
        if self.subject != subject {
            let edited = self
                .subject
                .as_ref()
                .zip(subject.as_ref())
                .is_some_and(|(old, new)| old.0 == new.0);
            let (due, lock) = (edited.then_some(now + QUIET), self.lock.clone());
            *self = Self { subject, due, lock, ..Self::new(&self.jobs) };
        }
    }

    pub fn solve_mode(&self) -> Option<(SolveMode, String)> {
        self.job.as_ref().map(|(solve_mode, _)| (*solve_mode, self.note.clone()))
    }

    pub fn cancel(&mut self) {
        self.gave_up = self.job.take().map(|_| self.note.clone()).filter(|note| !note.is_empty());
    }

    /// Leaves the cores to a play-test, and takes up again afterwards what it was not asked for.
    pub fn stand_aside(&mut self, now: f64) {
        match self.job.take_if(|(solve_mode, _)| *solve_mode != SolveMode::Asked) {
            Some((SolveMode::Survey, _)) => self.surveyed = false,
            Some(_) => self.due = Some(now),
            None => {}
        }
    }

    pub fn extent(&self) -> Option<Arc<Extent>> {
        self.extent.clone()
    }

    /// Whether an edit waits to be dealt with, and if so, whether its time has come.
    pub fn is_due(&self, ctx: &egui::Context) -> Option<bool> {
        super::has_come(self.due, ctx)
    }

    pub fn dismiss_edit(&mut self) {
        self.due = None;
    }

    pub fn wants_survey(&self) -> bool {
        !self.surveyed && self.job.is_none() && self.due.is_none()
    }

    /// If `proof` wins, the level is not called impossible.
    pub fn start(
        &mut self,
        solve_mode: SolveMode,
        level: Arc<Level>,
        game: Arc<Game>,
        proof: Option<Replay>,
    ) {
        self.surveyed = solve_mode == SolveMode::Survey;
        self.spawn("Solving", solve_mode, SolveTarget::Level { level, game, proof });
    }

    /// Proves the whole game, and with it its hubs.
    pub fn start_on_game(
        &mut self,
        solve_mode: SolveMode,
        package: Package,
        stored: Arc<Playthrough>,
    ) {
        self.spawn("Proving the game", solve_mode, SolveTarget::Game { package, stored });
    }

    fn spawn(&mut self, doing: &str, solve_mode: SolveMode, subject: SolveTarget) {
        (self.due, self.note) = Default::default();
        // A survey starts by itself as soon as a search gives up.
        self.gave_up.take_if(|_| solve_mode != SolveMode::Survey);
        let work = Solving { solve_mode, subject, lock: self.lock.clone() };
        self.job = Some((solve_mode, self.jobs.spawn_portable(doing, work)));
    }

    /// Takes in how far the solver has got, and returns an answer that has just come.
    pub fn answer(&mut self) -> Option<(SolveMode, SolveResult)> {
        let (solve_mode, job) = self.job.as_ref().map(|(solve_mode, job)| (*solve_mode, job))?;
        let found = job.take();
        if let Some((note, extent)) = job.take_interim() {
            (self.note, self.extent) = (note, extent.map(Arc::new).or(self.extent.take()));
        }
        let found = found?;
        self.job = None;
        let found = found.unwrap_or_else(|_| SolveResult::Level(Answer::Unknown(APOLOGY.into())));
        match &found {
            SolveResult::Level(Answer::Impossible(why)) => self.refutation = Some(why.clone()),
            SolveResult::Level(Answer::Unknown(how_far)) if solve_mode != SolveMode::Survey => {
                self.gave_up = Some(how_far.clone())
            }
            SolveResult::Game(Ok(proof)) => {
                let is_open =
                    |file: &SmolStr| self.subject.as_ref().is_some_and(|(open, _)| open == file);
                match proof.levels.iter().find(|(file, _)| is_open(file)) {
                    Some((_, Verdict::Impossible(why))) => self.refutation = Some(why.clone()),
                    Some((_, Verdict::Unknown(how_far))) => self.gave_up = Some(how_far.clone()),
                    Some((_, Verdict::Solved)) | None => {}
                }
            }
            SolveResult::Level(Answer::Unknown(_) | Answer::Solved(_))
            | SolveResult::Game(Err(_)) => {}
        }
        Some((solve_mode, found))
    }
}
