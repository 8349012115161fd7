//! The solver at work on the open level: when asked, and by itself after an edit.

use crate::project::game_proof::{self, GameProof, Verdict};
use crate::project::jobs::{APOLOGY, Job, Jobs, Progress};
use crate::project::solve;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::{Playthrough, Replay};
use triptych_core::sim::solver::{Aim, Answer, Errand, Extent, Refutation, Solver};
use triptych_player::files::FileError;
use triptych_player::pack::package::Package;
use web_time::Instant;

/// The seconds that edits must pause for.
pub(super) const QUIET: f64 = 0.8;
const UNASKED: Duration = Duration::from_secs(20);
const WHOLE_GAME: Duration = Duration::from_secs(300);
const SURVEYS: Duration = Duration::from_secs(12);
const REPORTS_EVERY: Duration = Duration::from_millis(300);
/// With what the editor itself takes, this stays under 500 MB.
const MOST_BYTES: usize = 160 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolveMode {
    /// On all cores, until it is cancelled.
    Asked,
    Unasked,
    /// Only finds where the hero can go.
    Survey,
}

pub enum Found {
    Level(Answer),
    Game(Result<GameProof, FileError>),
}

#[derive(Default)]
pub struct SolverService {
    jobs: Jobs,
    /// The level that all the rest is about, and its fingerprint.
    subject: Option<(SmolStr, Digest)>,
    /// When the solver may begin by itself, if the level has been edited.
    due: Option<f64>,
    surveyed: bool,
    job: Option<(SolveMode, Job<Found>)>,
    extent: Arc<Mutex<Option<Arc<Extent>>>>,
    pub refutation: Option<Refutation>,
    /// How far the last search got, if it gave up.
    pub gave_up: Option<String>,
    /// Held by the job that is at work. On a vast level, one that is cancelled takes a while to
    /// notice, and quick edits would set a core each to work.
    turn: Arc<Mutex<()>>,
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
            let (due, turn) = (edited.then_some(now + QUIET), self.turn.clone());
            *self = Self { subject, due, turn, ..Self::new(&self.jobs) };
        }
    }

    pub fn solve_mode(&self) -> Option<(SolveMode, String)> {
        self.job.as_ref().map(|(solve_mode, job)| (*solve_mode, job.note()))
    }

    pub fn cancel(&mut self) {
        self.gave_up = self.job.take().map(|(_, job)| job.note()).filter(|note| !note.is_empty());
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
        self.extent.lock().ok()?.clone()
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
        (self.due, self.gave_up) = (None, None);
        self.surveyed = solve_mode == SolveMode::Survey;
        let (extent, turn, executor) = (self.extent.clone(), self.turn.clone(), self.jobs.executor);
        let work = move |progress: &Progress| {
            let _turn = turn.lock();
            if !progress.go_on() {
                return Found::Level(Answer::Unknown(String::new()));
            }
            let (began, cores) = (Instant::now(), executor.parallelism());
            let survey = Errand { aim: Aim::Survey, ..Errand::default() };
            let (solver, threads, limit) = match solve_mode {
                SolveMode::Asked => (Solver::new(&level, &game.tuning), cores, Duration::MAX),
                SolveMode::Unasked => (Solver::new(&level, &game.tuning), cores / 2, UNASKED),
                SolveMode::Survey => (Solver::on(&level, &game.tuning, survey), cores / 2, SURVEYS),
            };
            let solver = solver.limited_to(MOST_BYTES);
            let publish = || {
                let reached = solver.extent().map(Arc::new);
                let how_far = solver.how_far(reached.as_deref());
                if let Ok(mut shown) = extent.lock() {
                    *shown = reached;
                }
                progress.report(how_far);
            };
            let go_on = || progress.go_on() && began.elapsed() < limit;
            let (working, ended) = mpsc::channel::<()>();
            // A report waits for the archive, so it cannot come from a thread that holds it.
            let report = move || {
                while ended.recv_timeout(REPORTS_EVERY) == Err(RecvTimeoutError::Timeout) {
                    publish();
                }
            };
            let mut answer = Answer::Unknown(String::new());
            let search = || {
                let _working = working;
                answer = if solve_mode == SolveMode::Survey && solver.extent().is_some() {
                    solve::search(executor, &solver, threads, go_on)
                } else {
                    // The solver begins by itself only once the proof has failed.
                    let winning = proof.filter(|proof| {
                        solve_mode == SolveMode::Asked && proof.proves(&level, &game.tuning)
                    });
                    solve::solve(executor, &solver, winning, threads, go_on)
                };
            };
            executor.with_helpers(vec![Box::new(report)], Box::new(search));
            publish();
            Found::Level(answer)
        };
        self.job = Some((solve_mode, self.jobs.spawn("Solving", work)));
    }

    /// Proves the whole game, and with it its hubs.
    pub fn start_on_game(
        &mut self,
        solve_mode: SolveMode,
        package: Result<Package, FileError>,
        stored: Arc<Playthrough>,
    ) {
        (self.due, self.gave_up) = (None, None);
        let (turn, executor) = (self.turn.clone(), self.jobs.executor);
        let work = move |progress: &Progress| {
            let (_turn, began) = (turn.lock(), Instant::now());
            let limit = if solve_mode == SolveMode::Asked { WHOLE_GAME } else { UNASKED };
            let (go_on, report) =
                (|| progress.go_on() && began.elapsed() < limit, |note| progress.report(note));
            let prove = |package| {
                game_proof::prove(executor, &package, &stored, MOST_BYTES, &go_on, &report)
            };
            Found::Game(package.and_then(prove))
        };
        self.job = Some((solve_mode, self.jobs.spawn("Proving the game", work)));
    }

    /// An answer that has just come.
    pub fn answer(&mut self) -> Option<(SolveMode, Found)> {
        let (solve_mode, found) =
            self.job.as_ref().and_then(|(solve_mode, job)| Some((*solve_mode, job.take()?)))?;
        self.job = None;
        let found = found.unwrap_or_else(|_| Found::Level(Answer::Unknown(APOLOGY.into())));
        match &found {
            Found::Level(Answer::Impossible(why)) => self.refutation = Some(why.clone()),
            Found::Level(Answer::Unknown(how_far)) if solve_mode != SolveMode::Survey => {
                self.gave_up = Some(how_far.clone())
            }
            Found::Game(Ok(proof)) => {
                let is_open =
                    |file: &SmolStr| self.subject.as_ref().is_some_and(|(open, _)| open == file);
                match proof.levels.iter().find(|(file, _)| is_open(file)) {
                    Some((_, Verdict::Impossible(why))) => self.refutation = Some(why.clone()),
                    Some((_, Verdict::Unknown(how_far))) => self.gave_up = Some(how_far.clone()),
                    Some((_, Verdict::Solved)) | None => {}
                }
            }
            Found::Level(Answer::Unknown(_) | Answer::Solved(_)) | Found::Game(Err(_)) => {}
        }
        Some((solve_mode, found))
    }
}
