//! The memory that the solver takes. It is alone here, so that no other test's is counted.

use std::sync::{Mutex, PoisonError};
use triptych_core::base::format::Stored;
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::sim::solver::Solver;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;
static TURN: Mutex<()> = Mutex::new(());

/// Its bottom row is solid, with the start at its left. `objects` are given each by its number.
fn level(size: [usize; 2], count: usize, object: impl Fn(usize) -> String, rest: &str) -> Level {
    let objects: String = (0..count).map(|id| format!("\"o{id}\": {},", object(id))).collect();
    let (air, floor) = (format!("{:?},", ".".repeat(size[0])), "#".repeat(size[0]));
    let text = format!(
        r#"(format: 1, settings: Platformer(all_treasure: true), terrain: [{} {floor:?}],
        objects: {{"start": Start(at: {}), {objects} {rest}}})"#,
        air.repeat(size[1] - 1),
        at(0, size[1] - 2),
    );
    Level::from_bytes("", text.as_bytes()).expect("it is sound")
}

fn at(x: usize, y: usize) -> String {
    format!("({}.0, {}.0)", 64 * x + 32, 64 * y + 32)
}

/// Works until it has asked so often whether to go on. Returns whether it won, and the peak in MB.
fn solve(level: &Level, megabytes: usize, asks: u32) -> (bool, usize) {
    let (tuning, before) = (Game::new(Kind::Platformer, "").tuning, HEAP.current_usage());
    HEAP.reset_peak_usage();
    let solver = Solver::new(level, &tuning).limited_to(megabytes << 20);
    let go_on = || {
        let mut asked = 0..;
        move || asked.next() < Some(asks)
    };
    assert!(solver.refute(&mut go_on()).is_none());
    let run = solver.work(&mut go_on());
    (run.is_some_and(|run| run.proves(level, &tuning)), (HEAP.peak_usage() - before) >> 20)
}

#[test]
fn long_lifts_cost_what_the_level_does_and_not_what_they_sweep() {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let lift = |id| format!("Lift(at: {}, patrol: (to: (25000.0, -25000.0)))", at(5 + id, 496));
    let goal = format!(r#""goal": Goal(at: {})"#, at(495, 498));
    let (_, peak) = solve(&level([500, 500], 100, lift, &goal), 100, 5);
    assert!(peak < 15, "{peak} MB");
}

#[test]
fn a_search_that_cannot_win_keeps_to_its_memory() {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let crates = |id| format!("Crate(at: {})", at(3 + id * 7 % 97, 28 - id % 4 * 2));
    // With a lollipop, the bound cannot tell that the goal is too high.
    let goal = format!(
        r#""goal": Goal(at: {}), "l": Pickup(at: {}, gift: Lollipop)"#,
        at(50, 0),
        at(1, 28)
    );
    let level = level([100, 30], 60, crates, &goal);
    let [(_, small), (won, large)] = [1, 100].map(|megabytes| solve(&level, megabytes, 150));
    assert!(!won && small < 1 && large >= 2, "{small} MB and {large} MB");
}

#[test]
fn a_search_that_outgrows_its_memory_many_times_still_wins() {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let treasure = |id| format!("Treasure(at: {})", at(2 + id, 4 - id % 3));
    let goal = format!(r#""goal": Goal(at: {})"#, at(405, 4));
    let level = level([410, 6], 400, treasure, &goal);
    let [(won, small), (_, large)] = [1, 100].map(|megabytes| solve(&level, megabytes, 5000));
    assert!(won && small <= large / 2, "{small} MB and {large} MB");
}
