//! A review's findings, drawn over the level.

use super::Camera;
use super::cells::{draw_cells, draw_line, draw_link};
use super::findings::flag;
use crate::canvas::tags::tag;
use crate::playtest::recorded_run::RecordedRun;
use crate::services::review::ReviewService;
use crate::theme;
use egui::{Color32, Painter, Shape, Stroke, vec2};
use lucide_icons::Icon;
use triptych_core::base::grid::{Area, Grid, GridTransform};
use triptych_core::model::level::Level;
use triptych_core::model::terrain::{CELL, CELLS, Terrain, TerrainGrid};
use triptych_core::sim::review::{Mend, NoWin, Review, Safety, Window};
use triptych_core::sim::timeline::Timeline;
use triptych_core::{IVec2, Vec2};

/// With smaller cells than this, in points, tags have no words, and wide windows no tag.
const WORDS_FROM: f32 = 14.0;
/// A window so wide, in ticks, is wholly green.
const EASY: f32 = 30.0;

/// From red at 0, through yellow, to green at 1.
pub fn heat(ease: f32) -> Color32 {
    match ease.clamp(0.0, 1.0) * 2.0 {
        low @ ..1.0 => theme::DANGER.lerp_to_gamma(theme::WARNING, low),
        high => theme::WARNING.lerp_to_gamma(theme::SAFE, high - 1.0),
    }
}

pub fn window_color(window: &Window) -> Color32 {
    heat((window.ticks as f32 - 4.0) / (EASY - 4.0))
}

/// With half of it deadly, the hero's space is as crowded as it gets.
pub fn safety_color(safety: &Safety) -> Color32 {
    heat(2.0 * safety.share() - 1.0)
}

/// Whether a run is the review's route.
pub fn is_route(review: &Review, timeline: &Timeline) -> bool {
    review.route().is_some_and(|route| {
        (&route.setup, route.inputs.0.len()) == (&timeline.setup, timeline.length())
    })
}

/// The mend that is pointed at, or else the first of each fault.
fn ghosts(service: &ReviewService) -> Vec<&Mend> {
    let Some(review) = service.review().filter(|_| !service.is_stale()) else { return Vec::new() };
    let lists = [&review.mends].into_iter().chain(review.traps.iter().map(|trap| &trap.mends));
    service
        .pointed_mend
        .as_ref()
        .map_or_else(|| lists.filter_map(|mends| mends.first()).collect(), |mend| vec![mend])
}

/// What those mends add, as a level of its own.
pub fn ghost_level(service: &ReviewService, level: &Level) -> Option<Level> {
    let mends = Some(ghosts(service)).filter(|mends| !mends.is_empty())?;
    let mut ghost = Level::new("", level.settings.clone());
    ghost.terrain = TerrainGrid::new(level.terrain.size());
    for mend in mends {
        let moved = mend
            .moved
            .iter()
            .filter_map(|(piece, _)| Some((piece.id, level.objects.get(piece.id)?)));
        moved.for_each(|(id, object)| ghost.objects.insert(id, object.clone()));
        mend.apply(&mut ghost);
    }
    Some(ghost)
}

struct ReviewPainter<'a> {
    painter: &'a Painter,
    camera: &'a Camera,
}

impl ReviewPainter<'_> {
    fn sees(&self, at: Vec2) -> bool {
        self.camera.visible().grown(Vec2::splat(4.0 * CELL)).contains(at)
    }

    fn has_room(&self) -> bool {
        CELL * self.camera.zoom >= WORDS_FROM
    }

    fn tag(&self, at: Vec2, icon: Icon, text: &str, color: Color32) {
        let text = if self.has_room() { text } else { "" };
        let across = 9.0 + 2.9 * text.chars().count() as f32;
        tag(self.painter, self.camera.to_screen(at) - vec2(across, 12.0), icon, text, color);
    }

    fn mark(&self, at: Vec2, icon: Icon, text: &str, color: Color32) {
        if self.sees(at) {
            flag(self.painter, self.camera, at, color);
            self.tag(at - Vec2::Y * (0.55 * CELL).max(9.0 / self.camera.zoom), icon, text, color);
        }
    }

    fn window(&self, window: &Window) {
        let color = window_color(window);
        let line = window.line.iter().step_by(2).map(|at| self.camera.to_screen(*at)).collect();
        draw_line(self.painter, line, color, 3.0);
        if self.has_room() && (window.ticks as f32) < EASY {
            let top = window.line.iter().copied().min_by(|a, b| a.y.total_cmp(&b.y));
            let top = top.filter(|_| window.is_jump).unwrap_or(window.line[window.line.len() / 2]);
            self.tag(top, Icon::Timer, &window.ticks.to_string(), color);
        }
    }

    fn mend(&self, mend: &Mend) {
        for (cell, terrain) in &mend.cells {
            let rect = self.camera.rect_to_screen(CELLS.rect(Area::of(*cell)));
            let corners = [
                rect.left_top(),
                rect.right_top(),
                rect.right_bottom(),
                rect.left_bottom(),
                rect.left_top(),
            ];
            if *terrain == Terrain::Air {
                self.painter.rect_filled(rect, 0, theme::BACKGROUND.gamma_multiply(0.6));
            }
            self.painter.add(Shape::line(
                corners.into(),
                Stroke::new(4.0, theme::BACKGROUND.gamma_multiply(0.7)),
            ));
            self.painter.extend(Shape::dashed_line(
                &corners,
                Stroke::new(2.0, theme::ACCENT),
                5.0,
                3.0,
            ));
        }
        if let Some((piece, to)) = &mend.moved {
            draw_link(self.painter, self.camera, piece.at, *to, 1.0);
        }
        let first = mend.cells.first().map(|(cell, _)| CELLS.centre(*cell));
        if let Some(at) = first.or(mend.moved.as_ref().map(|(_, to)| *to)) {
            self.tag(at - Vec2::Y * CELL / 2.0, Icon::Wrench, "Mend", theme::ACCENT);
        }
    }

    fn safety(&self, safety: &Safety) {
        let squares = Area::at(IVec2::ZERO, safety.size).cells().zip(safety.safe.iter());
        let deadly: Grid<bool> =
            squares.filter(|(_, safe)| !**safe).map(|(square, _)| (square, true)).collect();
        let grid = GridTransform {
            origin: safety.space.min,
            cell: safety.space.size() / safety.size.as_vec2(),
        };
        draw_cells(self.painter, self.camera, grid, &deadly, theme::DANGER, 1.0);
    }
}

pub fn draw(
    painter: &Painter,
    camera: &Camera,
    service: &ReviewService,
    run: Option<&RecordedRun>,
) {
    let (Some(review), mut painter) = (service.review(), painter.clone()) else { return };
    painter.multiply_opacity(if service.is_stale() { 0.35 } else { 1.0 });
    let pen = ReviewPainter { painter: &painter, camera };
    let moment = run
        .filter(|run| is_route(review, &run.timeline))
        .and_then(|run| review.safety_at(run.tick()));
    moment.into_iter().for_each(|safety| pen.safety(safety));
    review
        .windows
        .iter()
        .filter(|it| pen.sees(it.from()) || pen.sees(it.to()))
        .for_each(|it| pen.window(it));
    for skip in review.skippable.iter().filter(|skip| !skip.is_spare) {
        pen.mark(skip.piece.at, Icon::FastForward, "Skippable", theme::WARNING);
    }
    for piece in &review.unreached {
        pen.mark(piece.at, Icon::Gem, "Unreached", theme::WARNING);
    }
    for (piece, _) in review.checkpoints.iter().filter(|(_, run)| *run == Err(NoWin::Likely)) {
        pen.mark(piece.at, Icon::FlagOff, "No win found", theme::WARNING);
    }
    for trap in &review.traps {
        draw_cells(&painter, camera, CELLS, &trap.within, theme::DANGER, 0.9);
        let words = if trap.is_certain { "Trap" } else { "Likely trap" };
        pen.mark(CELLS.centre(trap.cell), Icon::OctagonAlert, words, theme::ERROR);
    }
    ghosts(service).into_iter().for_each(|mend| pen.mend(mend));
}
