//! Runs the solver on several threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use triptych_core::solver::{Answer, Solver};

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Works until one thread wins or `go_on`, which is asked often, says no.
pub fn search(solver: &Solver, threads: usize, mut go_on: impl FnMut() -> bool) -> Answer {
    let (found, stopped) = (OnceLock::new(), AtomicBool::new(false));
    let work = |go_on: &mut dyn FnMut() -> bool| {
        if let Some(proof) = solver.work(&mut || !stopped.load(Relaxed) && go_on()) {
            found.get_or_init(|| proof);
        }
        stopped.store(true, Relaxed);
    };
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| _ = scope.spawn(|| work(&mut || true)));
        work(&mut go_on);
    });
    found.into_inner().map_or_else(
        || Answer::Unknown(solver.how_far(solver.extent().as_ref())),
        |proof| Answer::Solved(Box::new(proof)),
    )
}

/// As [`search`], unless the level is certain to be impossible.
pub fn solve(solver: &Solver, threads: usize, mut go_on: impl FnMut() -> bool) -> Answer {
    solver.refute(&mut go_on).map_or_else(|| search(solver, threads, go_on), Answer::Impossible)
}
