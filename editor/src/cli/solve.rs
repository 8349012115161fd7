//! The task `solve`.

use super::{Answer, Outcome, open_level};
use crate::prove;
use serde_json::json;
use std::path::Path;
use std::time::Instant;
use triptych_core::format::Stored;
use triptych_core::replay::Replay;
use triptych_core::solver::{Answer as Solution, Solver};
use triptych_player::files;
use triptych_player::package::proof_name;

pub fn solve(path: &Path, output: Option<&Path>, seconds: u64) -> Outcome<Answer> {
    let (opened, name, level) = open_level(path)?;
    let tuning = &opened.package.game.tuning;
    let proven = || {
        opened
            .package
            .proof(&name)
            .is_ok_and(|proof| proof.is_some_and(|proof| proof.proves(&level, tuning)))
    };
    let target = match (output, &opened.folder) {
        (Some(output), _) => Some(output.to_owned()),
        (None, Some(folder)) if !proven() => Some(folder.path_of(&proof_name(&name))?),
        (None, _) => None,
    };
    let (started, solver) = (Instant::now(), Solver::new(&level, tuning));
    let answer = |result: &str, reason: String, ticks: usize| Answer {
        json: json!({"result": result, "reason": reason, "ticks": ticks}),
        text: format!("{result}: {reason}"),
        yes: result == "solved",
    };
    let mut replay =
        match prove::solve(&solver, prove::cores(), || started.elapsed().as_secs() < seconds) {
            Solution::Solved(replay) => *replay,
            Solution::Impossible(why) => return Ok(answer("impossible", why.reason, 0)),
            Solution::Unknown(how_far) => {
                return Ok(answer("unknown", format!("no win in {seconds} s: {how_far}"), 0));
            }
        };
    if let Some(target) = target {
        replay.comments =
            files::load::<Replay>(&target).map(|old| old.comments).unwrap_or_default();
        files::write(&target, replay.to_text().as_bytes())?;
    }
    let ticks = replay.inputs.0.len();
    let (run, search) =
        (triptych_core::math::seconds(ticks as u32), started.elapsed().as_secs_f32());
    Ok(answer("solved", format!("a run of {run:.0} s wins, found in {search:.1} s"), ticks))
}
