//! The tasks `record` and `share`: a level to show to others.

use super::progress::ProgressLine;
use super::{Outcome, TaskResult, open_level};
use crate::record::{self, GifRequest};
use crate::share::{LONGEST_MADE, SharedLevel};
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use triptych_core::sim::replay::Replay;
use triptych_player::files;
use triptych_player::render::Gpu;

pub fn record(path: &Path, replay: Option<&Path>, out: &Path, width: u16) -> Outcome<TaskResult> {
    let (opened, name, level) = open_level(path)?;
    let package = opened.package;
    let replay: Replay = match replay {
        Some(file) => files::load(file)?,
        None => package.proof(&name)?.ok_or_else(|| {
            format!("{}: has no proof to record; solve it, or give --replay", path.display())
        })?,
    };
    if replay.level != level.fingerprint(&package.game.tuning) {
        eprintln!("warning: {}: has changed since the run was made", path.display());
    }
    let (assets, game, level) = (package.assets()?, Arc::new(package.game), Arc::new(level));
    let (gpu, line) = (pollster::block_on(Gpu::off_screen())?, ProgressLine::new("recording"));
    let go_on = |percent| {
        line.set(format!("recording, {percent}%"));
        line.tick()
    };
    let subject = GifRequest { game, level, assets, replay, width };
    let made =
        pollster::block_on(record::record(&gpu, subject, &go_on))?.ok_or("nothing was recorded")?;
    drop(line);
    files::write(out, &made.gif)?;
    let [width, height] = made.size;
    let json = json!({
        "file": out.to_string_lossy(), "bytes": made.gif.len(), "width": width, "height": height,
        "frames": made.frames, "speed": made.speed,
    });
    Ok(TaskResult::done(json, format!("recorded {} ({})", out.display(), made.in_words())))
}

pub fn share(path: &Path, address: &str) -> Outcome<TaskResult> {
    let (opened, name, _) = open_level(path)?;
    let shared = SharedLevel::of(&opened.package, &name)?;
    let Some(fragment) = shared.fragment() else {
        eprintln!(
            "{}: with its art and sound, it does not fit a link of {LONGEST_MADE} characters",
            path.display()
        );
        return Ok(TaskResult { json: json!({"link": null}), text: String::new(), yes: false });
    };
    let link = fragment.link(address)?;
    if fragment.lacks_proof {
        eprintln!("warning: {}: its proof does not fit, so the link has no ghost", path.display());
    }
    Ok(TaskResult::done(
        json!({"link": link, "proof": shared.has_proof() && !fragment.lacks_proof}),
        link,
    ))
}
