//! Loading, saving, importing, exporting and rendering a large map beside Tiled, and refusing what is too large.

use crate::excess;
use crate::measure::{EDITOR, Outcome, cost, percentile, row, timed_ok};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use triptych_core::base::rng::Rng;

/// A Tiled map of three layers, 100%, 40% and 5% full of 64 tiles at random, as `large.tmx`, and
/// imported into `game`. Returns the level.
pub fn tiled_map(folder: &Path, side: usize) -> Outcome<PathBuf> {
    let tiles = image::RgbaImage::from_fn(128, 128, |x, y| {
        image::Rgba([x as u8 / 16 * 32, y as u8 / 16 * 32, 128, 255])
    });
    tiles.save(folder.join("tiles.png"))?;
    let (size, mut rng) = (format!(r#"width="{side}" height="{side}""#), Rng::new(1));
    let mut map = format!(
        r#"<map version="1.8" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="8">
        <image source="tiles.png" width="128" height="128"/></tileset>"#
    );
    for (name, full) in [("background", 100), ("solid", 40), ("foreground", 5)] {
        let tile = |_| if rng.below(100) < full { 1 + rng.below(64) } else { 0 }.to_string();
        let cells = Vec::from_iter((0..side * side).map(tile));
        let rows = Vec::from_iter(cells.chunks(side).map(|row| row.join(","))).join(",\n");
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

/// Each job of ours and its peer's, in turn.
fn race(folder: &Path, what: &str, ours: (&[&str], &str), theirs: (&[&str], &str)) -> Outcome {
    let turn = |_| -> Outcome<_> {
        Ok([cost(folder, ours.0, Some(ours.1))?, cost(folder, theirs.0, Some(theirs.1))?].concat())
    };
    let turns = (0..7).map(turn).collect::<Outcome<Vec<_>>>()?;
    let [time, memory, their_time, their_memory] = std::array::from_fn(|figure| {
        percentile(&Vec::from_iter(turns.iter().map(|turn| turn[figure])), 50)
    });
    let theirs = format!("{} {their_time:.3} s, {their_memory:.0} MB", theirs.0[0]);
    let ratios = format!("{:.2} and {:.2}", time / their_time, memory / their_memory);
    row(what, format!("{time:.3} s, {memory:.0} MB; {theirs}; ratios {ratios}"));
    Ok(())
}

pub fn measure() -> Outcome {
    let (large, small) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let (folder, level) = (large.path(), tiled_map(large.path(), 1000)?);
    let (level, tiled) = (&*level.to_string_lossy(), ["tiled", "--export-map", "large.tmx"]);
    for (what, task, input, out) in [
        ("Loading and saving 1,000 × 1,000 cells in three layers", "fmt", level, "copy.ron"),
        ("Importing that map from Tiled", "import", "large.tmx", "imported"),
        ("Exporting it to Tiled", "export", level, "exported.tmx"),
    ] {
        race(folder, what, (&[EDITOR, task, input, "-o"], out), (&tiled, "copy.tmx"))?;
    }
    let level = tiled_map(small.path(), 316)?;
    race(
        small.path(),
        "Rendering the art of 316 × 316 cells",
        (&[EDITOR, "render", &level.to_string_lossy(), "--only-art", "-o"], "ours.png"),
        (&["tmxrasterizer", "large.tmx"], "theirs.png"),
    )?;

    excess::write_all(folder)?;
    let mut refusals = Vec::new();
    for (what, line, words) in excess::CASES {
        let refuse = || -> Outcome {
            let told = excess::run_capped(folder, line)?.stderr;
            let is_refused = String::from_utf8_lossy(&told).contains(words);
            Ok(is_refused.then_some(()).ok_or(format!("{what} was not refused"))?)
        };
        refusals.push((timed_ok(refuse)?, what));
    }
    let (time, what) =
        refusals.iter().copied().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    row(
        &format!("The slowest of {} refusals past a limit, under a cap of 1 GB", refusals.len()),
        format!("{time:.0} ms, for {what}"),
    );
    Ok(())
}
