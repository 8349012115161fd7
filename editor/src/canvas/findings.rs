//! What runs and the solver have found out, drawn over the level.

use super::Camera;
use super::cells::{draw_cells, draw_line};
use crate::canvas::tags::tag;
use crate::playtest::recorded_run::RecordedRun;
use crate::services::solver::{SolveMode, SolverService};
use crate::theme;
use egui::{Color32, Painter, Pos2, Stroke, vec2};
use lucide_icons::Icon;
use std::collections::HashSet;
use triptych_core::Vec2;
use triptych_core::model::terrain::{CELL, CELLS};
use triptych_core::sim::timeline::MarkKind;

const TRAIL: Color32 = Color32::from_rgb(0xff, 0xf0, 0xb8);
/// Where the hero stays in one small room, only so many ticks round the cursor are drawn.
const ROOM_TRAIL: usize = 600;

pub fn look_of(what: MarkKind) -> (Icon, Color32, &'static str) {
    match what {
        MarkKind::Hit => (Icon::Zap, theme::WEAK, "Hit"),
        MarkKind::Pickup => (Icon::Gem, theme::WARNING, "Pickup"),
        MarkKind::Death => (Icon::Skull, theme::ERROR, "Death"),
        MarkKind::Win => (Icon::Flag, theme::ACCENT, "Win"),
    }
}

pub fn draw_trail(painter: &Painter, camera: &Camera, recorded_run: &RecordedRun) {
    let (trail, tick) = (recorded_run.timeline.trail(), recorded_run.tick());
    let end = if tick == 0 { trail.len() } else { tick + 1 };
    let first = if recorded_run.timeline.level.kind().info().scrolls {
        0
    } else {
        end.saturating_sub(ROOM_TRAIL)
    };
    let color = if recorded_run.stale { theme::WEAK.gamma_multiply(0.5) } else { TRAIL };
    let seen = camera.visible().grown(Vec2::splat(CELL));
    // A teleport or a death breaks the line.
    for stretch in
        trail[first..end].chunk_by(|a, b| a.distance(*b) < 2.0 * CELL && seen.contains(*a))
    {
        let mut line: Vec<Pos2> = stretch.iter().map(|at| camera.to_screen(*at)).collect();
        line.dedup_by(|a, b| a.distance(*b) < 3.0);
        if line.len() > 1 {
            draw_line(painter, line, color, 2.0);
        }
    }
    let marks = recorded_run
        .timeline
        .marks()
        .iter()
        .filter(|mark| mark.what >= MarkKind::Death && mark.tick < end);
    for mark in marks {
        let ((icon, color, _), room) = (look_of(mark.what), recorded_run.timeline.level.size());
        theme::paint_knob(painter, camera.to_screen(mark.at.clamp(Vec2::ZERO, room)), icon, color);
    }
}

/// Flags that would be off the canvas, or nearly on top of each other, are left out: from afar,
/// thousands of them would take the window gigabytes.
fn flag_all<'a>(painter: &Painter, camera: &Camera, places: impl Iterator<Item = &'a Vec2>) {
    const APART: f32 = 24.0;
    let (seen, mut taken) = (camera.visible().grown(Vec2::splat(CELL)), HashSet::new());
    let square = |at: Vec2| (at * camera.zoom / APART).floor().as_ivec2();
    let shown = places.filter(|at| seen.contains(**at) && taken.insert(square(**at)));
    shown.for_each(|at| flag(painter, camera, *at, theme::ERROR));
}

pub(super) fn flag(painter: &Painter, camera: &Camera, at: Vec2, color: Color32) {
    let radius = (0.55 * CELL * camera.zoom).max(9.0);
    painter.circle_stroke(
        camera.to_screen(at),
        radius,
        Stroke::new(4.5, theme::BACKGROUND.gamma_multiply(0.5)),
    );
    painter.circle_stroke(camera.to_screen(at), radius, Stroke::new(2.5, color));
}

pub fn draw_solver(
    painter: &Painter,
    camera: &Camera,
    solver_service: &SolverService,
    shows_reach: bool,
) {
    let asked =
        solver_service.solve_mode().is_some_and(|(solve_mode, _)| solve_mode == SolveMode::Asked);
    if let Some(why) = &solver_service.refutation {
        draw_cells(painter, camera, CELLS, &why.within, theme::WARNING, 0.7);
        flag_all(painter, camera, why.culprits.iter());
        if let Some(at) = why.culprits.first() {
            tag(
                painter,
                camera.to_screen(*at - Vec2::Y * CELL * 0.6) - vec2(40.0, 14.0),
                Icon::Ban,
                "Out of reach",
                theme::ERROR,
            );
        }
    } else if let Some(extent) = solver_service.extent().filter(|_| shows_reach || asked) {
        draw_cells(painter, camera, CELLS, &extent.reached, theme::ACCENT, 0.9);
        let outside = extent.unfound.iter().filter(|at| !extent.reached.get(CELLS.cell_at(**at)));
        flag_all(painter, camera, outside);
    }
}
