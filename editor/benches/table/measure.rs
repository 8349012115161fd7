//! Clocks, scales and rows.

use peak_alloc::PeakAlloc;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use triptych_core::model::kind::Kind;
use triptych_player::pack::package::Package;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub const EDITOR: &str = env!("CARGO_BIN_EXE_triptych");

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

/// As [`timed`], but a failure is no result.
pub fn timed_ok<T, E: Into<Box<dyn std::error::Error>>>(
    work: impl FnOnce() -> Result<T, E>,
) -> crate::Outcome<f64> {
    let mut made = None;
    let time = timed(|| made = Some(work()));
    made.transpose().map(|_| time).map_err(Into::into)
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

/// The CPU seconds and the peak resident megabytes of a program. If it writes a file or a folder,
/// that is its last argument, and is written afresh.
pub fn cost(folder: &Path, line: &[&str], out: Option<&str>) -> Outcome<[f64; 2]> {
    for path in out.map(|out| folder.join(out)).iter() {
        _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path));
    }
    // The shell's own `time` has milliseconds, and GNU time has the memory.
    let script = "TIMEFORMAT='%3U %3S'; time /usr/bin/time -f %M \"$@\"";
    let mut command = Command::new("bash");
    command.args(["-c", script, "-"]).args(line).args(out).current_dir(folder);
    let ran = command.env("QT_QPA_PLATFORM", "offscreen").env("LC_ALL", "C.UTF-8").output()?;
    let told = String::from_utf8(ran.stderr)?;
    let figures: Vec<f64> = told.split_whitespace().rev().take(3).flat_map(str::parse).collect();
    match figures[..] {
        [system, user, kilobytes] if ran.status.success() => {
            Ok([system + user, kilobytes * 1.024e-3])
        }
        _ => Err(format!("{} failed: {told}", line.join(" ")).into()),
    }
}

pub fn bundled(kind: Kind) -> Outcome<Package> {
    let folder = format!("{}/../levels/{}", env!("CARGO_MANIFEST_DIR"), kind.name());
    Ok(Package::open(folder.as_ref())?.package)
}
