//! Whether each level's proof, and the game's, still wins. They are replayed in the background.

use super::{CacheKey, Checker, Diagnostic, listed};
use crate::project::Project;
use crate::project::document::FileContents;
use crate::project::executor::{Executor, Work};
use crate::project::game_proof::{GameProofStatus, untaken_portal};
use crate::project::jobs::{Portable, Workplace};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex};
use triptych_core::SmolStr;
use triptych_core::model::check::{Culprit, Severity};
use triptych_core::model::game::Game;
use triptych_core::model::level::{Level, Role};
use triptych_core::sim::replay::Replay;
use triptych_player::logging::catch_panic;

const SOLVE_THE_GAME: &str = "let the solver prove the whole game";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofStatus {
    Proven,
    /// It has a proof, which no longer wins.
    Stale,
    Unproven,
    /// Its proof is being replayed.
    Checking,
}

/// A level's candidates for its proof, what they were replayed on, and the first of them to win.
pub(super) struct Replayed {
    cache_key: CacheKey,
    runs: Vec<Arc<Replay>>,
    winner: Option<Arc<Replay>>,
    /// For a hub, where a portal leads that none of them takes.
    untaken: Option<SmolStr>,
}

#[derive(Serialize, Deserialize)]
pub struct ReplayingLevel(Arc<Level>, Arc<Game>, Vec<Arc<Replay>>);

impl Portable for ReplayingLevel {
    const NAME: &str = "replay a level";
    type Interim = ();
    /// The index of [`Replayed::winner`], and [`Replayed::untaken`].
    type Outcome = (Option<usize>, Option<SmolStr>);

    fn run(self, _: Workplace<()>) -> Self::Outcome {
        let Self(level, game, runs) = self;
        if level.role() == Role::Hub {
            let untaken = untaken_portal(&level, &game, &runs);
            return (untaken.is_none().then_some(0), untaken);
        }
        (runs.iter().position(|run| run.proves(&level, &game.tuning)), None)
    }
}

impl Replayed {
    /// `None` if the level has no proof.
    fn unplayed(project: &Project, file: &str) -> Option<Self> {
        let (document, runs) = (project.document(), project.proof_candidates(file));
        let level = document.level(file).filter(|_| !runs.is_empty())?;
        let cache_key = CacheKey(level.clone(), document.game.clone());
        Some(Self { cache_key, runs, winner: None, untaken: None })
    }

    fn work(&self) -> ReplayingLevel {
        let CacheKey(level, game) = &self.cache_key;
        ReplayingLevel(level.clone(), game.clone(), self.runs.clone())
    }

    fn with(self, (winner, untaken): <ReplayingLevel as Portable>::Outcome) -> Self {
        Self { winner: winner.and_then(|index| self.runs.get(index).cloned()), untaken, ..self }
    }

    fn is_current(&self, project: &Project, file: &str) -> bool {
        let (document, runs) = (project.document(), project.proof_candidates(file));
        document.level(file).is_some_and(|level| self.cache_key.holds(level, &document.game))
            && self.runs.iter().map(Arc::as_ptr).eq(runs.iter().map(Arc::as_ptr))
    }
}

impl Checker {
    /// During a gesture the last verdict stands, since replaying a proof takes a while.
    pub fn proof_status(&mut self, project: &Project, file: &SmolStr) -> ProofStatus {
        let Some(unplayed) = Replayed::unplayed(project, file) else {
            return ProofStatus::Unproven;
        };
        self.take_replayed();
        if self.verdict(project, file).is_none() && self.replaying.is_none() {
            let job =
                self.jobs.spawn_portable(format!("Replaying the proof of {file}"), unplayed.work());
            self.replaying = Some((file.clone(), unplayed, job));
            // A job that runs in place has ended already.
            self.take_replayed();
        }
        self.verdict(project, file).unwrap_or(ProofStatus::Checking)
    }

    /// Replays every level's proof at once, on all cores, for a caller that will wait for them all.
    pub fn replay_all(&mut self, project: &Project, executor: &dyn Executor) {
        let levels = project.document().game.levels.iter();
        let to_do = levels.filter_map(|file| Some((file, Replayed::unplayed(project, file)?)));
        let (to_do, done) = (Mutex::new(Vec::from_iter(to_do)), Mutex::new(&mut self.proofs));
        let next = || to_do.lock().ok()?.pop();
        let replay = || {
            while let Some((file, unplayed)) = next() {
                let place = Workplace { executor, go_on: &|| true, show: &|()| {} };
                // One that panics is played again when it is asked for, and told of then.
                if let Some(outcome) = catch_panic(|| unplayed.work().run(place))
                    && let Ok(mut done) = done.lock()
                {
                    done.insert(file.clone(), unplayed.with(outcome));
                }
            }
        };
        let helpers = (1..executor.parallelism()).map(|_| Box::new(replay) as Work);
        executor.with_helpers(helpers.collect(), Box::new(replay));
    }

    fn take_replayed(&mut self) {
        if let Some(outcome) = self.replaying.as_ref().and_then(|(.., job)| job.take())
            && let Some((file, unplayed, _)) = self.replaying.take()
        {
            self.faults.extend(outcome.as_ref().err().cloned());
            self.proofs.insert(file, unplayed.with(outcome.unwrap_or_default()));
        }
    }

    fn verdict(&self, project: &Project, file: &str) -> Option<ProofStatus> {
        let replayed = self.proofs.get(file)?;
        let stands = project.history.in_gesture() || replayed.is_current(project, file);
        stands.then_some(if replayed.winner.is_some() {
            ProofStatus::Proven
        } else {
            ProofStatus::Stale
        })
    }

    /// The levels that an earlier proof has been seen to win again, each with that proof.
    pub(crate) fn better_proofs(&self, project: &Project) -> Vec<(SmolStr, Arc<Replay>)> {
        let better = |(file, replayed): (&SmolStr, &Replayed)| {
            let winner = replayed
                .winner
                .as_ref()
                .filter(|_| replayed.runs.len() > 1 && replayed.cache_key.0.is_mission())?;
            let is_chosen =
                matches!(project.proof(file), Some(FileContents::Proof(proof)) if proof == winner);
            (!is_chosen && replayed.is_current(project, file))
                .then(|| (file.clone(), winner.clone()))
        };
        self.proofs.iter().filter_map(better).collect()
    }

    /// A warning, unless the level is proven or cannot be read.
    pub fn want_of_proof(&mut self, project: &Project, file: &SmolStr) -> Option<Diagnostic> {
        let level = project.document().level(file).filter(|level| level.needs_proof())?;
        let message = match (self.proof_status(project, file), project.proof(file)) {
            (ProofStatus::Proven, _) => return None,
            (ProofStatus::Checking, _) => "its proof is still being checked".into(),
            (status, _) if !level.is_mission() => {
                let replayed = self.proofs.get(file).filter(|_| status == ProofStatus::Stale);
                match replayed.and_then(|replayed| replayed.untaken.as_ref()) {
                    Some(to) => {
                        format!("unproven: no run takes its portal to {to}; {SOLVE_THE_GAME}")
                    }
                    None => format!("unproven: no run takes its portals; {SOLVE_THE_GAME}"),
                }
            }
            (_, Some(FileContents::Unreadable { error, .. })) => {
                format!("unproven: its proof cannot be read: {error}")
            }
            (ProofStatus::Stale, _) => "unproven: its proof no longer wins".into(),
            (ProofStatus::Unproven, _) => {
                "unproven: win it in a play-test, or let the solver try".into()
            }
        };
        Some(listed(file, Severity::Warning, Culprit::Level, message))
    }

    /// Nothing, while the game's proof is being replayed.
    pub fn game_status(&mut self, project: &Project) -> Option<&GameProofStatus> {
        self.game_check.of(project, &self.jobs)
    }

    /// A warning, unless the game is proven, or only wants the proof of a mission that has its own.
    pub(super) fn want_of_game_proof(&mut self, project: &Project) -> Option<Diagnostic> {
        let message = match (self.game_status(project).cloned(), project.proof(Game::FILE)) {
            (_, Some(FileContents::Unreadable { error, .. })) => {
                format!("the game is unproven: its proof cannot be read: {error}")
            }
            (Some(GameProofStatus::Finishes | GameProofStatus::ByItsLevels), _) => return None,
            (Some(GameProofStatus::EndsAt(file)), _) => {
                let level =
                    project.document().level(&file).filter(|level| level.role() != Role::Arena)?;
                if level.is_mission() && self.proof_status(project, &file) != ProofStatus::Proven {
                    return None;
                }
                format!(
                    "the game is unproven: no run from the title gets past {file}; {SOLVE_THE_GAME}"
                )
            }
            (None, _) => "the game's proof is still being checked".into(),
        };
        Some(listed(Game::FILE, Severity::Warning, Culprit::Game, message))
    }
}
