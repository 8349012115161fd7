//! The task `solve`.

use super::{Answer, Outcome, open_level};
use crate::project::solve;
use serde_json::json;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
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

enum News {
    /// The level's own proof wins.
    Proven,
    Answer(Solution),
}

/// Returns the solution, and whether the level's proof wins. `afresh` searches even if it does.
fn solve_by(
    level: Level,
    tuning: Tuning,
    proof: Option<Replay>,
    afresh: bool,
    started: Instant,
    limit: Duration,
) -> Outcome<(Solution, bool)> {
    let ((sender, news), own_proof) = (mpsc::channel(), proof.clone());
    // It is not joined, so the answer waits neither for it to notice the time, nor to free memory.
    std::thread::spawn(move || {
        let winning = proof.filter(|proof| proof.proves(&level, &tuning));
        if winning.is_some() && (sender.send(News::Proven).is_err() || !afresh) {
            return;
        }
        let solver = Solver::new(&level, &tuning);
        let answer = solve::solve(&solver, winning, solve::cores(), || started.elapsed() < limit);
        _ = sender.send(News::Answer(answer));
    });
    let mut proven = false;
    loop {
        match news.recv_timeout(limit.saturating_add(GRACE).saturating_sub(started.elapsed())) {
            Ok(News::Answer(answer)) => return Ok((answer, proven)),
            Ok(News::Proven) => proven = true,
            Err(_) if let Some(proof) = own_proof.clone().filter(|_| proven) => {
                return Ok((Solution::Solved(Box::new(proof)), true));
            }
            Err(RecvTimeoutError::Timeout) => {
                let why = "the time went on laying the level out and playing it".into();
                return Ok((Solution::Unknown(why), false));
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err("the solver was stopped by a fault in Triptych itself".into());
            }
        }
    }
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
    let proof = proof.ok().flatten();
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
        replay.comments =
            files::load::<Replay>(&target).map(|old| old.comments).unwrap_or_default();
        files::write(&target, replay.to_text().as_bytes())?;
    }
    Ok(answer("solved", reason, ticks))
}
