//! The solver at work on the open level: when asked, and by itself after an edit.

use crate::project::jobs::{Job, Progress};
use crate::project::solve;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::games::platformer::solver::{Extent, Refutation};
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::solver::{Answer, Solver};

/// The seconds that edits must pause for.
const QUIET: f64 = 0.8;
const UNASKED: Duration = Duration::from_secs(20);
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

#[derive(Default)]
pub struct SolverService {
    /// The level that all the rest is about, and its fingerprint.
    subject: Option<(SmolStr, Digest)>,
    /// When the solver may begin by itself, if the level has been edited.
    due: Option<f64>,
    surveyed: bool,
    job: Option<(SolveMode, Job<Answer>)>,
    extent: Arc<Mutex<Option<Arc<Extent>>>>,
    pub refutation: Option<Refutation>,
    /// How far the last search got, if it gave up.
    pub gave_up: Option<String>,
    /// Held by the job that is at work. On a vast level, one that is cancelled takes a while to
    /// notice, and quick edits would set a core each to work.
    turn: Arc<Mutex<()>>,
}

impl SolverService {
    /// Forgets everything, unless the level plays just as it did.
    pub fn attend(&mut self, subject: Option<(SmolStr, Digest)>, now: f64) {
        if self.subject != subject {
            let edited = self
                .subject
                .as_ref()
                .zip(subject.as_ref())
                .is_some_and(|(old, new)| old.0 == new.0);
            let (due, turn) = (edited.then_some(now + QUIET), self.turn.clone());
            *self = Self { subject, due, turn, ..Self::default() };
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
        let wait = self.due? - ctx.time();
        if wait > 0.0 {
            ctx.request_repaint_after_secs(wait as f32);
        }
        Some(wait <= 0.0)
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
        ctx: &egui::Context,
        solve_mode: SolveMode,
        level: Arc<Level>,
        game: Arc<Game>,
        proof: Option<Replay>,
    ) {
        (self.due, self.gave_up) = (None, None);
        self.surveyed = solve_mode == SolveMode::Survey;
        let (extent, turn, window) = (self.extent.clone(), self.turn.clone(), ctx.clone());
        let work = move |progress: &Progress| {
            let _turn = turn.lock();
            if !progress.go_on() {
                return Answer::Unknown(String::new());
            }
            let began = Instant::now();
            let (solver, threads, limit) = match solve_mode {
                SolveMode::Asked => {
                    (Solver::new(&level, &game.tuning), solve::cores(), Duration::MAX)
                }
                SolveMode::Unasked => {
                    (Solver::new(&level, &game.tuning), solve::cores() / 2, UNASKED)
                }
                SolveMode::Survey => {
                    (Solver::surveying(&level, &game.tuning), solve::cores() / 2, SURVEYS)
                }
            };
            let solver = solver.limited_to(MOST_BYTES);
            let publish = || {
                let reached = solver.extent().map(Arc::new);
                progress.report(solver.how_far(reached.as_deref()));
                if let Ok(mut own) = extent.lock() {
                    *own = reached;
                }
                window.request_repaint();
            };
            let go_on = || progress.go_on() && began.elapsed() < limit;
            let answer = std::thread::scope(|scope| {
                let (_working, ended) = mpsc::channel::<()>();
                // A report waits for the archive, so it cannot come from a thread that holds it.
                scope.spawn(move || {
                    while ended.recv_timeout(REPORTS_EVERY) == Err(RecvTimeoutError::Timeout) {
                        publish();
                    }
                });
                if solve_mode == SolveMode::Survey && level.kind() == Kind::Platformer {
                    return solve::search(&solver, threads, go_on);
                }
                // The solver begins by itself only once the proof has failed.
                let winning = proof.filter(|own| {
                    solve_mode == SolveMode::Asked && own.proves(&level, &game.tuning)
                });
                solve::solve(&solver, winning, threads, go_on)
            });
            publish();
            answer
        };
        self.job =
            Some((solve_mode, Job::spawn_or(ctx, work, |apology| Answer::Unknown(apology.into()))));
    }

    /// An answer that has just come.
    pub fn answer(&mut self) -> Option<(SolveMode, Answer)> {
        let (solve_mode, answer) =
            self.job.as_ref().and_then(|(solve_mode, job)| Some((*solve_mode, job.take()?)))?;
        self.job = None;
        match &answer {
            Answer::Impossible(why) => self.refutation = Some(why.clone()),
            Answer::Unknown(how_far) if solve_mode != SolveMode::Survey => {
                self.gave_up = Some(how_far.clone())
            }
            _ => {}
        }
        Some((solve_mode, answer))
    }
}
