//! Loading and saving a large map beside Tiled, and refusing what is too large.

use crate::excess;
use crate::measure::{Outcome, percentile, row, timed};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use triptych_core::base::rng::Rng;

const EDITOR: &str = env!("CARGO_BIN_EXE_triptych");

/// A Tiled map of three layers, 100%, 40% and 5% full of 64 tiles at random, imported into
/// `game`. Returns the level.
pub fn large_map(folder: &Path) -> Outcome<PathBuf> {
    let tiles = image::RgbaImage::from_fn(128, 128, |x, y| {
        image::Rgba([x as u8 / 16 * 32, y as u8 / 16 * 32, 128, 255])
    });
    tiles.save(folder.join("tiles.png"))?;
    let (size, mut rng) = (r#"width="1000" height="1000""#, Rng::new(1));
    let mut map = format!(
        r#"<map version="1.8" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="8">
        <image source="tiles.png" width="128" height="128"/></tileset>"#
    );
    for (name, full) in [("background", 100), ("solid", 40), ("foreground", 5)] {
        let tile = |_| if rng.below(100) < full { 1 + rng.below(64) } else { 0 }.to_string();
        let cells = Vec::from_iter((0..1_000_000).map(tile));
        let rows = Vec::from_iter(cells.chunks(1000).map(|row| row.join(","))).join(",\n");
        write!(
            map,
            "<layer name=\"{name}\" {size}><data encoding=\"csv\">\n{rows}\n</data></layer>"
        )?;
    }
    std::fs::write(folder.join("large.tmx"), map + "</map>")?;
    let imported = Command::new(EDITOR)
        .args(["import", "large.tmx", "-o", "game"])
        .current_dir(folder)
        .output()?;
    Ok(folder.join(String::from_utf8(imported.stdout)?.trim()))
}

/// The CPU seconds and the peak resident megabytes of a program that writes `out` afresh.
fn cost(folder: &Path, line: &[&str], out: &str) -> Outcome<[f64; 2]> {
    _ = std::fs::remove_file(folder.join(out));
    // The shell's own `time` has milliseconds, and GNU time has the memory.
    let script = "TIMEFORMAT='%3U %3S'; time /usr/bin/time -f %M \"$@\"";
    let mut command = Command::new("bash");
    let ran = command
        .args(["-c", script, "-"])
        .args(line)
        .arg(out)
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("LC_ALL", "C.UTF-8");
    let told = String::from_utf8(ran.current_dir(folder).output()?.stderr)?;
    let figures: Vec<f64> = told.split_whitespace().rev().take(3).flat_map(str::parse).collect();
    match figures[..] {
        [system, user, kilobytes] if folder.join(out).is_file() => {
            Ok([system + user, kilobytes * 1.024e-3])
        }
        _ => Err(format!("{} failed: {told}", line[0]).into()),
    }
}

pub fn measure() -> Outcome {
    let folder = tempfile::tempdir()?;
    let (folder, level) = (folder.path(), large_map(folder.path())?);
    let turn = |_| -> Outcome<[f64; 4]> {
        let [a, b] = cost(folder, &[EDITOR, "fmt", &level.to_string_lossy(), "-o"], "copy.ron")?;
        let [c, d] = cost(folder, &["tiled", "--export-map", "large.tmx"], "copy.tmx")?;
        Ok([a, b, c, d])
    };
    let turns = (0..7).map(turn).collect::<Outcome<Vec<_>>>()?;
    let [time, memory, their_time, their_memory] = std::array::from_fn(|figure| {
        percentile(&Vec::from_iter(turns.iter().map(|turn| turn[figure])), 50)
    });
    let what = "Loading and saving 1,000 × 1,000 cells in three layers";
    row(
        &format!("{what}: CPU time"),
        format!("{time:.3} s; Tiled {their_time:.3} s; ratio {:.2}", time / their_time),
    );
    row(
        "The same: peak memory",
        format!("{memory:.0} MB; Tiled {their_memory:.0} MB; ratio {:.2}", memory / their_memory),
    );

    excess::write_all(folder)?;
    let refusals =
        excess::CASES.map(|(what, line, _)| (timed(|| excess::run_capped(folder, line)), what));
    let (time, what) = refusals.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    row(
        &format!("The slowest of {} refusals past a limit, under a cap of 1 GB", refusals.len()),
        format!("{time:.0} ms, for {what}"),
    );
    Ok(())
}
