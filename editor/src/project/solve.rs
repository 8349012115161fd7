//! Runs the solver on several threads.

use super::executor::{Executor, Work};
use std::sync::OnceLock;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::solver::{Answer, Solver};

/// Works until one thread wins or `go_on`, which every thread asks often, says no.
pub fn search(
    executor: &dyn Executor,
    solver: &Solver,
    threads: usize,
    go_on: impl Fn() -> bool + Sync,
) -> Answer {
    work(executor, solver, threads, false, &go_on)
}

/// As [`search`], while one of the threads first sees whether the level is impossible.
/// `winning` is a run that is known to win. It is the answer unless the search finds another.
pub fn solve(
    executor: &dyn Executor,
    solver: &Solver,
    winning: Option<Replay>,
    threads: usize,
    go_on: impl Fn() -> bool + Sync,
) -> Answer {
    match (work(executor, solver, threads, true, &go_on), winning) {
        (Answer::Impossible(_) | Answer::Unknown(_), Some(run)) => Answer::Solved(Box::new(run)),
        (answer, _) => answer,
    }
}

fn work(
    executor: &dyn Executor,
    solver: &Solver,
    threads: usize,
    refutes: bool,
    go_on: &(dyn Fn() -> bool + Sync),
) -> Answer {
    let (found, refuted) = (OnceLock::new(), OnceLock::new());
    let go_on = || found.get().is_none() && refuted.get().is_none() && go_on();
    let search = || {
        if let Some(proof) = solver.work(&mut &go_on) {
            found.get_or_init(|| proof);
        }
    };
    let refute_or_search = || match refutes.then(|| solver.refute(&mut &go_on)).flatten() {
        Some(why) => _ = refuted.get_or_init(|| why),
        None => search(),
    };
    let helpers = (1..threads.min(solver.most_threads())).map(|_| Box::new(search) as Work);
    executor.with_helpers(helpers.collect(), Box::new(refute_or_search));
    match (found.into_inner(), refuted.into_inner()) {
        (Some(proof), _) => Answer::Solved(Box::new(proof)),
        (None, Some(why)) => Answer::Impossible(why),
        (None, None) => Answer::Unknown(solver.how_far(solver.extent().as_ref())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::executor::Threads;
    use triptych_core::model::game::Game;
    use triptych_core::model::kind::Kind;
    use triptych_core::model::level::{Level, Settings};
    use triptych_core::sim::setup::Setup;

    /// No level is known on which the bound is wrong, so this takes the run's word that it wins.
    #[test]
    fn a_run_that_wins_overrules_the_bound() {
        let level = Level::new("No goal", Settings::Platformer(Default::default()));
        let tuning = Game::new(Kind::Platformer, "").tuning;
        let run = Replay::record(&level, &tuning, Setup::default(), Vec::new());
        let answer = |winning| solve(&Threads, &Solver::new(&level, &tuning), winning, 2, || true);
        assert!(matches!(answer(None), Answer::Impossible(_)));
        assert!(matches!(answer(Some(run.clone())), Answer::Solved(found) if *found == run));
    }
}
