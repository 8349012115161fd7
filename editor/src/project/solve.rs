//! Runs the solver on several threads.

use std::sync::OnceLock;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::solver::{Answer, Solver};

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Works until one thread wins or `go_on`, which every thread asks often, says no.
pub fn search(solver: &Solver, threads: usize, go_on: impl Fn() -> bool + Sync) -> Answer {
    work(solver, threads, false, &go_on)
}

/// As [`search`], while one of the threads first sees whether the level is impossible.
/// `winning` is a run that is known to win. It is the answer unless the search finds another.
pub fn solve(
    solver: &Solver,
    winning: Option<Replay>,
    threads: usize,
    go_on: impl Fn() -> bool + Sync,
) -> Answer {
    match (work(solver, threads, true, &go_on), winning) {
        (Answer::Impossible(_) | Answer::Unknown(_), Some(run)) => Answer::Solved(Box::new(run)),
        (answer, _) => answer,
    }
}

fn work(
    solver: &Solver,
    threads: usize,
    refutes: bool,
    go_on: &(dyn Fn() -> bool + Sync),
) -> Answer {
    let (found, refuted) = (OnceLock::new(), OnceLock::new());
    let go_on = || found.get().is_none() && refuted.get().is_none() && go_on();
    let search = || solver.work(&mut &go_on).map(|proof| found.set(proof).is_ok());
    std::thread::scope(|scope| {
        (1..threads.min(solver.most_threads())).for_each(|_| _ = scope.spawn(search));
        match refutes.then(|| solver.refute(&mut &go_on)).flatten() {
            Some(why) => _ = refuted.set(why),
            None => _ = search(),
        }
    });
    match (found.into_inner(), refuted.into_inner()) {
        (Some(proof), _) => Answer::Solved(Box::new(proof)),
        (None, Some(why)) => Answer::Impossible(why),
        (None, None) => Answer::Unknown(solver.how_far(solver.extent().as_ref())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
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
        let answer = |winning| solve(&Solver::new(&level, &tuning), winning, 2, || true);
        assert!(matches!(answer(None), Answer::Impossible(_)));
        assert!(matches!(answer(Some(run.clone())), Answer::Solved(own) if *own == run));
    }
}
