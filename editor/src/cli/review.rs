//! The tasks `review` and `repair`.

use super::make::write_level;
use super::progress::ProgressLine;
use super::{Outcome, TaskResult, open_level};
use crate::autotile;
use crate::project::executor::Threads;
use crate::project::review::ReviewCrew;
use serde_json::{Value, json};
use std::path::Path;
use triptych_core::Vec2;
use triptych_core::base::math::seconds;
use triptych_core::model::game::Tuning;
use triptych_core::model::level::Level;
use triptych_core::model::terrain::CELLS;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::review::{self, Mend, NoWin, Outcome as Ending, Piece, Questions, Review};
use triptych_player::logging::OrLog;

/// So many traps are mended in one call, one after another.
const MOST_ROUNDS: usize = 8;
const WINDOWS_TOLD: usize = 3;

fn ask(level: &Level, tuning: &Tuning, proof: Option<&Replay>, questions: Questions) -> Review {
    let line = ProgressLine::new("Reviewing");
    let crew = ReviewCrew { executor: &Threads, go_on: &|| line.tick(), show: &|_| {} };
    review::review(level, tuning, proof, questions, &crew)
}

fn cell(at: Vec2) -> [i32; 2] {
    CELLS.cell_at(at).to_array()
}

fn named(piece: &Piece) -> String {
    let [x, y] = cell(piece.at);
    format!("{} at ({x}, {y})", piece.noun())
}

fn verdict(review: &Review) -> (&'static str, String) {
    match (&review.outcome, review.par()) {
        (Some(Ending::Solved(route)), Some(par)) => {
            let takes = seconds(route.inputs.0.len() as u32);
            (
                "solved",
                format!(
                    "a run of {takes:.0} s wins, which suggests a par of {:.0} s",
                    seconds(par)
                ),
            )
        }
        (Some(Ending::Solved(_)), None) => ("solved", "a portal is reached".into()),
        (Some(Ending::Impossible(why)), _) => ("impossible", why.clone()),
        (Some(Ending::Unknown(how_far)), _) => ("unknown", how_far.clone()),
        (None, _) => ("unknown", String::new()),
    }
}

fn in_words(review: &Review) -> String {
    let (result, reason) = verdict(review);
    let mut lines = vec![format!("{result}: {reason}")];
    lines.extend(review.traps.iter().map(|trap| {
        let kind = if trap.is_certain { "certain" } else { "likely" };
        format!("{kind} trap at ({}, {}): {}", trap.cell.x, trap.cell.y, trap.why)
    }));
    let collects = |run: &Option<_>| {
        if run.is_some() { "one run takes" } else { "no run was found that takes" }
    };
    lines.extend(review.takes_all.iter().map(|run| format!("{} all the treasure", collects(run))));
    lines.extend(review.unreached.iter().map(|piece| format!("unreached: {}", named(piece))));
    lines.extend(review.skippable.iter().map(|skip| {
        let spare = if skip.is_spare { ", since another does instead" } else { "" };
        format!("skippable: {}{spare}", named(&skip.piece))
    }));
    lines.extend(review.checkpoints.iter().filter_map(|(piece, run)| {
        Some(match run.as_ref().err()? {
            NoWin::Likely => format!("no win found from {}", named(piece)),
            NoWin::Undecided => format!("not decided in the work allowed: {}", named(piece)),
        })
    }));
    lines.extend(review.narrowest_windows().take(WINDOWS_TOLD).map(|window| {
        let ([x, y], what) = (cell(window.from()), window.noun());
        format!("timing window: {} for the {what} from ({x}, {y})", window.width())
    }));
    lines.extend(review.least_safe().take(WINDOWS_TOLD).map(|moment| {
        let (share, at) = (100.0 * moment.share(), seconds(moment.tick as u32));
        format!("safe space: {share:.0}% at {at:.1} s")
    }));
    lines.join("\n")
}

pub fn review(path: &Path) -> Outcome<TaskResult> {
    let (opened, name, level) = open_level(path)?;
    let proof = opened.package.proof(&name).or_warn("the proof was not read").flatten();
    let review = ask(&level, &opened.package.game.tuning, proof.as_ref(), Questions::Findings);
    let (result, reason) = verdict(&review);
    let trap = |cell: [i32; 2], is_certain: bool, why: &str| json!({"cell": cell, "certain": is_certain, "reason": why});
    let mut traps = Vec::from_iter(
        review.traps.iter().map(|it| trap(it.cell.to_array(), it.is_certain, &it.why)),
    );
    // A level that cannot be won is one trap, from its start on.
    if let Some(Ending::Impossible(why)) = &review.outcome {
        traps.push(trap(cell(level.starts().first().copied().unwrap_or_default()), true, why));
    }
    let windows = review.windows.iter().map(|window| {
        json!({"from": cell(window.from()), "to": cell(window.to()), "ticks": window.ticks, "kind": window.noun()})
    });
    let checkpoints = review
        .checkpoints
        .iter()
        .map(|(piece, run)| json!({"id": piece.id, "proven": run.is_ok()}));
    let safety = review.safety.iter().map(
        |it| json!({"tick": it.tick, "share": (f64::from(it.share()) * 1000.0).round() / 1000.0}),
    );
    let json = json!({
        "result": result,
        "reason": reason,
        "ticks": review.route().map(|route| route.inputs.0.len()),
        "par": review.par(),
        "traps": traps,
        "takes_all": review.takes_all.as_ref().map(Option::is_some),
        "unreached": Vec::from_iter(review.unreached.iter().map(|piece| piece.id)),
        "skippable": Vec::from_iter(review.skippable.iter().map(|skip| skip.piece.id)),
        "checkpoints": Vec::from_iter(checkpoints),
        "windows": Vec::from_iter(windows),
        "safety": Vec::from_iter(safety),
    });
    Ok(TaskResult { json, text: in_words(&review), yes: traps.is_empty() })
}

fn changes(mend: &Mend) -> impl Iterator<Item = Value> {
    let cells = mend
        .cells
        .iter()
        .map(|(at, terrain)| json!({"cell": at.to_array(), "terrain": terrain.row().name}));
    let moved = mend
        .moved
        .iter()
        .map(|(piece, to)| json!({"id": piece.id, "from": cell(piece.at), "to": cell(*to)}));
    cells.chain(moved)
}

pub fn repair(path: &Path, output: &Path) -> Outcome<TaskResult> {
    let (opened, name, mut level) = open_level(path)?;
    let (game, mut made) = (&opened.package.game, Vec::new());
    let proof = opened.package.proof(&name).or_warn("the proof was not read").flatten();
    let mut left = None;
    // The last round only looks at what is left.
    for round in 0..=MOST_ROUNDS {
        let review = ask(&level, &game.tuning, proof.as_ref(), Questions::Mends);
        let of_traps = review.traps.iter().filter_map(|trap| trap.mends.first());
        let mend = review.mends.first().into_iter().chain(of_traps).next();
        let Some(mend) = mend.filter(|_| round < MOST_ROUNDS) else {
            let unmended = review.traps.first().map(|trap| {
                (
                    "unknown",
                    format!("the trap at ({}, {}) stays: {}", trap.cell.x, trap.cell.y, trap.why),
                )
            });
            left = review.route().map_or_else(|| Some(verdict(&review)), |_| unmended);
            break;
        };
        if !autotile::apply_mend(game, &mut level, mend) {
            eprintln!(
                "warning: {}: no material stands for the new terrain, so it has no art",
                output.display()
            );
        }
        made.push(mend.clone());
        if review.route().is_none() {
            break;
        }
    }
    if !made.is_empty() || left.is_none() {
        write_level(output, &level)?;
    }
    let mut told = Vec::from_iter(made.iter().map(|mend| mend.words.clone()));
    told.extend(left.iter().map(|(_, why)| format!("left unmended: {why}")));
    let reason = if told.is_empty() { "it needs no mend".into() } else { told.join("; ") };
    let result = left.as_ref().map_or("solved", |(result, _)| result);
    let changes = Vec::from_iter(made.iter().flat_map(changes));
    Ok(TaskResult {
        text: format!("{result}: {reason}"),
        json: json!({"result": result, "reason": reason, "changes": changes}),
        yes: left.is_none(),
    })
}
