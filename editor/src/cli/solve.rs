//! The task `solve`.

use super::{Answer, Outcome, open_level};
use crate::project::executor::{Executor, Threads};
use crate::project::jobs::{APOLOGY, Jobs};
use crate::project::solve;
use serde_json::json;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};
use triptych_core::base::format::Stored;
use triptych_core::model::game::Tuning;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::solver::{Answer as Solution, Solver};
use triptych_player::files::{self, FileError};
use triptych_player::pack::package::proof_name;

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
) -> Outcome<(Solution, bool)> {
    let (jobs, subject) = (Jobs::new(&Threads, || {}), Arc::new((level, tuning)));
    let time_left = || limit.saturating_add(GRACE).saturating_sub(started.elapsed());
    let late = || Solution::Unknown("the time went on laying the level out and playing it".into());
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
            let go_on = || started.elapsed() < limit;
            solve::solve(&Threads, &solver, winning, Threads.parallelism(), go_on)
        });
        searching.wait(time_left())
    };
    Ok(match winning {
        Some(proof) => {
            let found = afresh.then(|| search(Some(proof.clone()))?.ok()).flatten();
            (found.unwrap_or(Solution::Solved(Box::new(proof))), true)
        }
        None => (search(None).transpose().map_err(faulted)?.unwrap_or_else(late), false),
    })
}

pub fn solve(path: &Path, output: Option<&Path>, seconds: u64) -> Outcome<Answer> {
    let (started, limit) = (Instant::now(), Duration::from_secs(seconds));
    let (opened, name, level) = open_level(path)?;
    let (tuning, proof) = (opened.package.game.tuning.clone(), opened.package.proof(&name));
    if let (None, Err(FileError::Format(error))) = (output, &proof)
        && error.is_of_a_newer_format()
    {
        return Err(error.clone().into());
    }
    let proof = proof.inspect_err(|error| log::warn!("{error}")).ok().flatten();
    let (solution, proven) =
        solve_by(level, tuning, proof.clone(), output.is_some(), started, limit)?;
    let answer = |result: &str, reason: String, ticks: usize| Answer {
        json: json!({"result": result, "reason": reason, "ticks": ticks}),
        text: format!("{result}: {reason}"),
        yes: result == "solved",
    };
    let mut replay = match solution {
        Solution::Solved(replay) => *replay,
        Solution::Impossible(why) => return Ok(answer("impossible", why.reason, 0)),
        Solution::Unknown(how_far) => {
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
