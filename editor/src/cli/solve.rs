//! The task `solve`.

use super::progress::ProgressLine;
use super::{Outcome, TaskResult, beside, open_level};
use crate::project::document::FileContents;
use crate::project::executor::{Executor, Threads};
use crate::project::game_proof;
use crate::project::jobs::{APOLOGY, Jobs};
use crate::project::storage::Disk;
use crate::project::{Project, solve};
use serde_json::json;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};
use triptych_core::base::format::Stored;
use triptych_core::model::game::{Game, Tuning};
use triptych_core::model::level::Level;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::solver::{Answer, MOST_BYTES, Solver};
use triptych_player::files::{self, FileError};
use triptych_player::pack::package::{Package, proof_name};

/// How long past its time the solver is waited for. It looks at the clock between ticks, but
/// laying a level out, or one tick of the most crowded, can take longer than that.
const GRACE: Duration = Duration::from_millis(500);

/// Returns the solution, and whether the level's proof wins. `afresh` searches even if it does.
fn solve_by(
    level: Level,
    tuning: Tuning,
    proof: Option<Replay>,
    afresh: bool,
    started: Instant,
    limit: Duration,
) -> Outcome<(Answer, bool)> {
    let (jobs, subject) = (Jobs::new(&Threads, || {}), Arc::new((level, tuning)));
    let time_left = || limit.saturating_add(GRACE).saturating_sub(started.elapsed());
    let late = || Answer::Unknown("the time went on laying the level out and playing it".into());
    let faulted = |_| format!("the solver was {APOLOGY}");

    let shared = subject.clone();
    let replaying = jobs.spawn("Replaying the proof", move |_| {
        let (level, tuning) = &*shared;
        proof.filter(|proof| proof.proves(level, tuning))
    });
    let Some(winning) = replaying.wait(time_left()).transpose().map_err(faulted)? else {
        return Ok((late(), false));
    };

    let search = |winning| {
        let searching = jobs.spawn("Solving", move |_| {
            let (level, tuning) = &*subject;
            // The program ends next, so the answer does not wait for this memory to be freed.
            let solver = ManuallyDrop::new(Solver::new(level, tuning));
            let line = ProgressLine::new("Solving");
            let go_on = || line.tick() && started.elapsed() < limit;
            solve::solve(&Threads, &solver, winning, Threads.parallelism(), go_on)
        });
        searching.wait(time_left())
    };
    Ok(match winning {
        Some(proof) => {
            let found = afresh.then(|| search(Some(proof.clone()))?.ok()).flatten();
            (found.unwrap_or(Answer::Solved(Box::new(proof))), true)
        }
        None => (search(None).transpose().map_err(faulted)?.unwrap_or_else(late), false),
    })
}

fn answer(result: &str, reason: String, ticks: usize) -> TaskResult {
    let json = json!({"result": result, "reason": reason, "ticks": ticks});
    TaskResult { json, text: format!("{result}: {reason}"), yes: result == "solved" }
}

/// With a `hub`, the answer is about that alone.
fn solve_game(
    path: &Path,
    hub: Option<&str>,
    started: Instant,
    limit: Duration,
) -> Outcome<TaskResult> {
    let (mut project, _) = Project::open(&Disk, path)?;
    if let Some(FileContents::Unreadable { error, .. }) = project.proof(Game::FILE) {
        return Err(format!("{error}; mend the file, or delete it").into());
    }
    let (package, line) = (Package::open(path)?.package, ProgressLine::new("Solving the game"));
    let (go_on, report) = (|| line.tick() && started.elapsed() < limit, |note| line.set(note));
    let found =
        game_proof::prove(&Threads, &package, &project.playthrough(), MOST_BYTES, &go_on, &report)?;
    if let Some(error) = project.keep_game_proof(&found).into_iter().next() {
        return Err(error.into());
    }
    if let Some((_, verdict)) = found.levels.iter().find(|(file, _)| hub == Some(file)) {
        let reason = verdict.reason().unwrap_or("each of its portals is taken");
        return Ok(answer(verdict.word(), reason.into(), 0));
    }
    let levels = found.levels.iter().map(|(file, verdict)| {
        json!({"file": beside(path, file).to_string_lossy(), "result": verdict.word(), "reason": verdict.reason()})
    });
    let (result, reason) = (found.verdict.word(), &found.reason);
    let json = json!({"result": result, "reason": reason, "levels": Vec::from_iter(levels)});
    Ok(TaskResult { json, ..answer(result, reason.clone(), 0) })
}

pub fn solve(path: &Path, output: Option<&Path>, seconds: u64) -> Outcome<TaskResult> {
    let (started, limit) = (Instant::now(), Duration::from_secs(seconds));
    let is_game =
        path.is_dir() || path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(Game::FILE));
    if output.is_none() && is_game {
        return solve_game(path, None, started, limit);
    }
    let (opened, name, level) = open_level(path)?;
    let is_listed = opened.folder.is_some() && opened.package.game.levels.contains(&name);
    if output.is_none() && is_listed && level.needs_proof() && !level.is_mission() {
        return solve_game(path, Some(&name), started, limit);
    }
    let (tuning, proof) = (opened.package.game.tuning.clone(), opened.package.proof(&name));
    if let (None, Err(FileError::Format(error))) = (output, &proof)
        && error.is_of_a_newer_format()
    {
        return Err(error.clone().into());
    }
    let proof = proof.inspect_err(|error| log::warn!("{error}")).ok().flatten();
    let (solution, proven) =
        solve_by(level, tuning, proof.clone(), output.is_some(), started, limit)?;
    let mut replay = match solution {
        Answer::Solved(replay) => *replay,
        Answer::Impossible(why) => return Ok(answer("impossible", why.reason, 0)),
        Answer::Unknown(how_far) => {
            return Ok(answer("unknown", format!("no win in {seconds} s: {how_far}"), 0));
        }
    };
    let ticks = replay.inputs.0.len();
    let run = triptych_core::base::math::seconds(ticks as u32);
    let reason = if proof.as_ref() == Some(&replay) {
        format!("its proof, a run of {run:.0} s, wins")
    } else {
        format!("a run of {run:.0} s wins, found in {:.1} s", started.elapsed().as_secs_f32())
    };
    let target = match (output, &opened.folder) {
        (Some(output), _) => Some(output.to_owned()),
        (None, Some(folder)) if !proven => Some(folder.path_of(&proof_name(&name))?),
        (None, _) => None,
    };
    if let Some(target) = target {
        let old = files::load::<Replay>(&target).inspect_err(|error| log::debug!("{error}"));
        replay.comments = old.map(|old| old.comments).unwrap_or_default();
        files::write(&target, replay.to_text().as_bytes())?;
    }
    Ok(answer("solved", reason, ticks))
}
