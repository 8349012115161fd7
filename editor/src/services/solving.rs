//! The work of the solver's job: a level or a whole game, within limits of time and memory.

use crate::project::game_proof::{self, GameProof};
use crate::project::jobs::{Portable, Workplace, package_as_text};
use crate::project::solve;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::{Playthrough, Replay};
use triptych_core::sim::solver::{Aim, Answer, Extent, SolveRequest, Solver};
use triptych_player::pack::package::Package;
use web_time::Instant;

const UNASKED: Duration = Duration::from_secs(20);
const WHOLE_GAME: Duration = Duration::from_secs(300);
const SURVEYS: Duration = Duration::from_secs(12);
const REPORTS_EVERY: Duration = Duration::from_millis(300);
/// With what the editor itself takes, this stays under 500 MB.
const MOST_BYTES: usize = 160 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SolveMode {
    /// On all cores, until it is cancelled.
    Asked,
    Unasked,
    /// Only finds where the hero can go.
    Survey,
}

#[derive(Serialize, Deserialize)]
pub enum SolveResult {
    Level(Answer),
    Game(Result<GameProof, String>),
}

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one for each job")]
pub enum SolveTarget {
    Level {
        level: Arc<Level>,
        game: Arc<Game>,
        proof: Option<Replay>,
    },
    Game {
        #[serde(with = "package_as_text")]
        package: Package,
        stored: Arc<Playthrough>,
    },
}

/// Held by the job that is at work. On a vast level, one that is cancelled takes a while to notice,
/// and quick edits would set a core each to work.
pub type SolverLock = Arc<Mutex<()>>;

#[derive(Serialize, Deserialize)]
pub struct Solving {
    pub solve_mode: SolveMode,
    pub subject: SolveTarget,
    #[serde(skip)]
    pub lock: SolverLock,
}

/// How far it has got.
type Report = (String, Option<Extent>);

impl Portable for Solving {
    const NAME: &str = "solve";
    type Interim = Report;
    type Outcome = SolveResult;

    fn run(self, place: Workplace<Report>) -> SolveResult {
        let (_turn, began) = (self.lock.lock(), Instant::now());
        match self.subject {
            _ if !(place.go_on)() => SolveResult::Level(Answer::Unknown(String::new())),
            SolveTarget::Level { level, game, proof } => {
                SolveResult::Level(solve_level(self.solve_mode, &level, &game, proof, place))
            }
            SolveTarget::Game { package, stored } => {
                let limit = if self.solve_mode == SolveMode::Asked { WHOLE_GAME } else { UNASKED };
                let go_on = || (place.go_on)() && began.elapsed() < limit;
                let report = |note| (place.show)((note, None));
                let proof = game_proof::prove(
                    place.executor,
                    &package,
                    &stored,
                    MOST_BYTES,
                    &go_on,
                    &report,
                );
                SolveResult::Game(proof.map_err(|error| error.to_string()))
            }
        }
    }
}

fn solve_level(
    solve_mode: SolveMode,
    level: &Level,
    game: &Game,
    proof: Option<Replay>,
    Workplace { executor, go_on, show }: Workplace<Report>,
) -> Answer {
    let (began, cores) = (Instant::now(), executor.parallelism());
    let survey = SolveRequest { aim: Aim::Survey, ..SolveRequest::default() };
    let (solver, threads, limit) = match solve_mode {
        SolveMode::Asked => (Solver::new(level, &game.tuning), cores, Duration::MAX),
        SolveMode::Unasked => (Solver::new(level, &game.tuning), cores / 2, UNASKED),
        SolveMode::Survey => {
            (Solver::with_request(level, &game.tuning, survey), cores / 2, SURVEYS)
        }
    };
    let (solver, next_report) = (solver.limited_to(MOST_BYTES), Mutex::new(REPORTS_EVERY));
    let report = || {
        let reached = solver.extent();
        show((solver.how_far(reached.as_ref()), reached));
    };
    let go_on = || {
        let passed = began.elapsed();
        if let Ok(mut due) = next_report.try_lock()
            && passed >= *due
            && !solver.is_busy()
        {
            report();
            *due = began.elapsed() + REPORTS_EVERY;
        }
        go_on() && passed < limit
    };
    let answer = if solve_mode == SolveMode::Survey && solver.extent().is_some() {
        solve::search(executor, &solver, threads, go_on)
    } else {
        // The solver begins by itself only once the proof has failed.
        let winning = proof
            .filter(|proof| solve_mode == SolveMode::Asked && proof.proves(level, &game.tuning));
        solve::solve(executor, &solver, winning, threads, go_on)
    };
    report();
    answer
}
