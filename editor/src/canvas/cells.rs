//! What is drawn over a level of cells: the selection, links and patrols.

use super::{Camera, Overlay, routes};
use crate::theme::{self, ACCENT, BACKGROUND};
use crate::tools::{Handle, ToolKind, knobs};
use egui::{Color32, Painter, Pos2, Shape, Stroke};
use lucide_icons::Icon;
use triptych_core::base::grid::{Area, Grid, GridTransform};
use triptych_core::base::math::Rect;
use triptych_core::model::terrain::CELL;
use triptych_core::{IVec2, Vec2};

const LINK: Color32 = theme::WARNING;
/// With smaller cells than this, in points, links and patrols would only be clutter.
const CLUTTER_BELOW: f32 = 6.0;

/// Shades cells, and outlines them where there is room to.
pub fn draw_cells(
    painter: &Painter,
    camera: &Camera,
    grid_transform: GridTransform,
    cells: &Grid<bool>,
    color: Color32,
    strength: f32,
) {
    let (seen, side) = (
        grid_transform.under(camera.visible()).intersect(cells.span()),
        grid_transform.cell.min_element() * camera.zoom,
    );
    // From afar, one cell stands for several.
    let step = (4.0 / side).ceil().max(1.0) as i32;
    let (fill, edge) =
        (color.gamma_multiply(0.22 * strength), Stroke::new(1.5, color.gamma_multiply(strength)));
    let on_screen = |area: Area| camera.rect_to_screen(grid_transform.rect(area));
    let mut shade = egui::Mesh::default();
    let mut edges = Vec::new();
    for y in (seen.min.y..seen.max.y).step_by(step as usize) {
        let mut run = None;
        for cell in (seen.min.x..seen.max.x + step).step_by(step as usize).map(|x| IVec2::new(x, y))
        {
            let chosen = cells.get(cell) && cell.x < seen.max.x;
            if let Some(first) = run.take_if(|_| !chosen) {
                shade.add_colored_rect(
                    on_screen(Area { min: first, max: cell + IVec2::Y * step }),
                    fill,
                );
            }
            run = run.or(chosen.then_some(cell));
            for (way, [a, b]) in [
                (IVec2::NEG_Y, [0, 1]),
                (IVec2::X, [1, 2]),
                (IVec2::Y, [2, 3]),
                (IVec2::NEG_X, [3, 0]),
            ] {
                if chosen && !cells.get(cell + way * step) {
                    let corners = grid_transform.rect(Area::at(cell, IVec2::splat(step))).corners();
                    edges.push(Shape::line_segment(
                        [a, b].map(|corner| camera.to_screen(corners[corner])),
                        edge,
                    ));
                }
            }
        }
    }
    painter.add(shade);
    painter.extend(edges);
}

/// A line that reads over pale and dark art alike.
pub fn draw_line(painter: &Painter, line: Vec<Pos2>, color: Color32, width: f32) {
    painter.add(Shape::line(
        line.clone(),
        Stroke::new(width + 2.0, BACKGROUND.gamma_multiply(0.45 * f32::from(color.a()) / 255.0)),
    ));
    painter.add(Shape::line(line, Stroke::new(width, color)));
}

/// It bows upward, so that it clears the floor that both ends stand on.
pub fn draw_link(painter: &Painter, camera: &Camera, from: Vec2, to: Vec2, strength: f32) {
    let bow = from.midpoint(to) - Vec2::Y * (from.distance(to) * 0.25).min(3.0 * CELL);
    let at = |t: f32| camera.to_screen(from.lerp(bow, t).lerp(bow.lerp(to, t), t));
    draw_line(
        painter,
        (0..=24).map(|step| at(step as f32 / 24.0)).collect(),
        LINK.gamma_multiply(strength),
        1.75,
    );
    painter.circle(at(1.0), 4.0, LINK.gamma_multiply(strength), Stroke::new(1.0, BACKGROUND));
}

pub(super) fn draw(&Overlay { painter, canvas, subject, cx, preview, .. }: &Overlay) {
    let (camera, session, tool) = (&canvas.camera, subject.session, subject.tool);
    let centre = |id| Some(cx.level.objects.get(id)?.bounds(cx).centre());
    let near = cx.level.objects.iter().filter(|(id, _)| {
        CELL * camera.zoom >= CLUTTER_BELOW || session.selection.objects.contains(id)
    });
    for (id, object) in near {
        let (chosen, from) = (session.selection.objects.contains(&id), object.bounds(cx).centre());
        let seen = |to: Vec2| {
            camera.visible().touches(Rect::between(from, to).grown(Vec2::splat(3.0 * CELL)))
        };
        for (other, to) in object
            .linked()
            .into_iter()
            .filter_map(|id| Some((id, centre(id)?)))
            .filter(|(_, to)| seen(*to))
        {
            draw_link(
                painter,
                camera,
                from,
                to,
                if chosen || session.selection.objects.contains(&other) { 1.0 } else { 0.6 },
            );
        }
        if let Some(tip) = object.tip(cx).filter(|tip| !chosen && seen(*tip)) {
            let [from, tip] =
                [object.bounds(cx).min + CELL / 2.0, tip].map(|at| camera.to_screen(at));
            painter.extend(Shape::dashed_line(
                &[from, tip],
                Stroke::new(1.25, routes::QUIET),
                4.0,
                5.0,
            ));
            painter.circle_stroke(tip, 3.5, Stroke::new(1.25, routes::QUIET));
        }
    }
    if let (Some(Handle::Link(id)), Some(pointer)) =
        (preview.handle.filter(|_| tool.is_busy()), canvas.pointer)
        && let Some(from) = centre(id)
    {
        draw_link(painter, camera, from, pointer.at, 1.0);
    }
    for (handle, at) in knobs(cx, &session.selection, 1.0 / camera.zoom)
        .into_iter()
        .filter(|_| tool.kind() == ToolKind::Select)
    {
        match handle {
            Handle::Link(_) => theme::paint_knob(painter, camera.to_screen(at), Icon::Link, LINK),
            _ => theme::paint_knob(painter, camera.to_screen(at), Icon::Move, ACCENT),
        }
    }
}
