//! Clocks, scales and rows.

use peak_alloc::PeakAlloc;
use std::time::Instant;
use triptych_core::model::kind::Kind;
use triptych_player::pack::package::Package;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

pub fn row(what: &str, measured: String) {
    println!("| {what} | {measured} |");
}

/// In milliseconds.
pub fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    let made = std::hint::black_box(work());
    let took = began.elapsed();
    drop(made);
    took.as_secs_f64() * 1000.0
}

/// Of work that is the same each time, so that the least is its cost without the machine's noise.
pub fn least<T>(mut work: impl FnMut() -> T) -> f64 {
    (0..7).map(|_| timed(&mut work)).fold(f64::MAX, f64::min)
}

pub fn percentile(times: &[f64], percent: usize) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) * percent / 100]
}

pub fn spread(times: &[f64]) -> String {
    format!("{:.2} ms ({:.2})", percentile(times, 50), percentile(times, 99))
}

/// What it makes, and the most megabytes of heap that it takes on the way.
pub fn weighed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    HEAP.reset_peak_usage();
    let (before, made) = (HEAP.current_usage(), work());
    (made, HEAP.peak_usage().saturating_sub(before) as f64 / 1e6)
}

pub fn bundled(kind: Kind) -> Outcome<Package> {
    let folder = format!("{}/../levels/{}", env!("CARGO_MANIFEST_DIR"), kind.name());
    Ok(Package::open(folder.as_ref())?.package)
}
