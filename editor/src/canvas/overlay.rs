//! What is drawn over the level: the grid, paths, the selection and its handles.

use super::routes::Emphasis;
use super::tags::SpacedTags;
use super::{Camera, CanvasMode, Overlay, Subject, cells, routes};
use crate::canvas::tags::tag;
use crate::playtest::recorded_run::RecordedRun;
use crate::session::SNAP;
use crate::theme::{self, ACCENT, BACKGROUND, TEXT};
use crate::tools::{Frame, Handle, Preview, ToolKind, rings};
use egui::{Color32, CursorIcon, Painter, Stroke, StrokeKind, vec2};
use lucide_icons::Icon;
use triptych_core::base::grid::GridTransform;
use triptych_core::base::math::{Rect, seconds};
use triptych_core::base::sort::SharedSort;
use triptych_core::model::path::{Path, Route};
use triptych_core::{Vec2, schema};

pub fn cursor(tool: ToolKind, preview: &Preview) -> CursorIcon {
    match preview.handle {
        Some(Handle::Corner(corner)) => {
            [CursorIcon::ResizeNwSe, CursorIcon::ResizeNeSw][corner % 2]
        }
        Some(Handle::Edge(side)) => match side.x * side.y {
            0 if side.x == 0 => CursorIcon::ResizeVertical,
            0 => CursorIcon::ResizeHorizontal,
            1 => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        },
        Some(Handle::Rotor | Handle::Link(_)) => CursorIcon::Grab,
        Some(Handle::Heading(_)) => CursorIcon::PointingHand,
        Some(_) => CursorIcon::Move,
        None if tool == ToolKind::Select => CursorIcon::Default,
        None => CursorIcon::Crosshair,
    }
}

pub fn draw(overlay: &Overlay, recorded_run: Option<&RecordedRun>, mode: &mut dyn CanvasMode) {
    let &Overlay { painter, canvas, subject, cx, preview, preferences, .. } = overlay;
    let &Subject { session, shown, tool, .. } = subject;
    let (camera, selection) = (&canvas.camera, &session.selection);
    // What belongs to the chosen layer moves with its parallax.
    let drifted = &camera.shifted(-canvas.drift);
    let outline = |rect: Rect, color: Color32| {
        for stroke in [Stroke::new(2.75, BACKGROUND.gamma_multiply(0.35)), Stroke::new(1.25, color)]
        {
            painter.rect_stroke(drifted.rect_to_screen(rect), 3, stroke, StrokeKind::Outside);
        }
    };
    let room = Rect::of_size(shown.level.size());
    let snapping = GridTransform { origin: Vec2::ZERO, cell: Vec2::splat(SNAP) };
    match preferences.grid {
        true if session.has_grid() => draw_grid(
            painter,
            drifted,
            session.grid_transform(),
            session.grid_transform().rect(session.extent()),
            2.4,
        ),
        true => draw_grid(painter, camera, snapping, room, 1.0),
        false => {}
    }
    painter.rect_stroke(
        camera.rect_to_screen(room),
        0,
        Stroke::new(1.0, theme::HOVERED),
        StrokeKind::Outside,
    );

    super::findings::draw_solver(painter, camera, subject.solver_service, preferences.reach);
    if let Some(recorded_run) = recorded_run {
        super::findings::draw_trail(painter, camera, recorded_run);
    }
    super::review::draw(painter, camera, subject.review_service, recorded_run);
    for (label, centre, radius) in rings(&shown.level) {
        let round = |step: u8| {
            centre + Vec2::from_angle(f32::from(step) / 120.0 * std::f32::consts::TAU) * radius
        };
        let ring: Vec<_> = (0..=120).map(|step| camera.to_screen(round(step))).collect();
        painter.extend(egui::Shape::dashed_line(
            &ring,
            Stroke::new(1.0, theme::WEAK.gamma_multiply(0.6)),
            4.0,
            6.0,
        ));
        if selection.is_empty() && tool.kind() == ToolKind::Select {
            painter.circle(ring[0], 5.0, BACKGROUND, Stroke::new(1.5, TEXT));
            if radius > 0.0 {
                tag(painter, ring[0] + vec2(10.0, 0.0), Icon::Sparkles, label, theme::WEAK);
            }
        }
    }

    let selected =
        || selection.objects.iter().filter_map(|id| Some((*id, cx.level.objects.get(*id)?)));
    draw_paths(overlay);
    for (id, span) in shown.plan.waves.iter().filter(|_| subject.preview_world.is_none()) {
        let start = span.as_ref().map_or(0, |span| span.start);
        if let Some(object) = cx.level.objects.get(*id).filter(|_| start > 0) {
            let at = camera.to_screen(object.bounds(cx).min) + vec2(0.0, -8.0);
            tag(painter, at, Icon::Clock, &format!("{:.1} s", seconds(start)), theme::WEAK);
        }
    }
    for (id, object) in selected() {
        match object.get::<Path>() {
            Some(path) => {
                routes::draw_points(painter, camera, (id, path), selection, preview.handle)
            }
            None => {
                object
                    .detours(cx)
                    .iter()
                    .for_each(|track| routes::draw_detour(painter, camera, track));
                outline(object.bounds(cx), ACCENT);
                for at in object.attachments(cx) {
                    theme::paint_knob(painter, camera.to_screen(at), Icon::Move, ACCENT);
                }
            }
        }
    }
    if let Some(frame) =
        Frame::of(cx, selection, 1.0 / camera.zoom).filter(|_| tool.kind() == ToolKind::Select)
    {
        draw_frame(painter, drifted, &frame);
    }
    if session.has_grid() {
        cells::draw_cells(
            painter,
            drifted,
            session.grid_transform(),
            &selection.cells,
            ACCENT,
            1.0,
        );
        cells::draw_cells(painter, drifted, session.grid_transform(), &preview.cells, ACCENT, 0.45);
        cells::draw(overlay);
    }
    mode.draw_overlay(overlay);
    if let Some((label, pointer)) = preview.label.as_ref().zip(canvas.pointer) {
        tag(painter, drifted.to_screen(pointer.at) + vec2(14.0, 22.0), Icon::Ruler, label, TEXT);
    }

    if let Some(rect) = preview.outline {
        painter.rect_filled(drifted.rect_to_screen(rect), 3, ACCENT.gamma_multiply(0.06));
        outline(rect, ACCENT.gamma_multiply(0.6));
    }
    if let Some(rect) = preview.doomed {
        painter.rect_filled(drifted.rect_to_screen(rect), 3, theme::ERROR.gamma_multiply(0.25));
        outline(rect, theme::ERROR);
    }
    if let Some(dot) = preview.dot {
        painter.circle(
            camera.to_screen(dot),
            4.5,
            ACCENT.gamma_multiply(0.5),
            Stroke::new(1.5, TEXT),
        );
    }
}

fn draw_paths(&Overlay { painter, canvas, subject, cx, titles, preview, .. }: &Overlay) {
    const MOST_LABELS: usize = 40;
    let (Subject { session, shown, tool, .. }, camera) = (subject, &canvas.camera);
    let selection = &session.selection.objects;
    let selected = selection.iter().filter_map(|id| cx.level.objects.get(*id));
    let followed =
        Vec::from_iter(selected.flat_map(|object| schema::links(&**object)).map(|(_, id)| id));
    let is_drawn_anew =
        |id| tool.is_busy() && preview.ghost.as_ref().is_some_and(|it| it.objects.contains(id));
    let mut labels = Vec::new();
    for (id, path) in
        cx.level.paths().filter(|(id, _)| session.is_shown(*id) && !is_drawn_anew(*id))
    {
        let Some(route) = shown.routes.get(&id) else { continue };
        let hovered = matches!(preview.handle, Some(Handle::Curve(path, ..) | Handle::Point((path, _))) if path == id);
        let emphasis = match () {
            () if selection.contains(&id) => Emphasis::Selected,
            () if hovered || followed.contains(&id) => Emphasis::Related,
            () if session.absent.faded.contains(&id) => Emphasis::Faded,
            () => Emphasis::Quiet,
        };
        let color = routes::color_of(id, path, titles);
        routes::draw_route(painter, camera, route, color, emphasis);
        // A selected path has its points to show, and a label would cover them.
        if matches!(emphasis, Emphasis::Quiet | Emphasis::Related) {
            labels.extend(
                titles.followers.get(&id).map(|follower| (emphasis, route, &follower.label, color)),
            );
        }
    }
    labels.shared_sort_by_key(|(emphasis, ..)| *emphasis == Emphasis::Quiet);
    let mut tags = SpacedTags::default();
    for (_, route, label, color) in labels.into_iter().take(MOST_LABELS) {
        routes::draw_label(painter, camera, route, label, color, &mut tags);
    }
    for (_, path) in preview.ghost.iter().flat_map(|ghost| ghost.paths()) {
        if let Some(route) = Route::new(&schema::clamped(path)) {
            routes::draw_route(painter, camera, &route, ACCENT, Emphasis::Selected);
        }
    }
    let stroke = preview.stroke.iter().map(|at| camera.to_screen(*at));
    painter.line(stroke.collect(), Stroke::new(2.0, ACCENT));
}

fn draw_frame(painter: &Painter, camera: &Camera, frame: &Frame) {
    let (rect, faint) =
        (camera.rect_to_screen(frame.drawn), Stroke::new(1.0, ACCENT.gamma_multiply(0.4)));
    let knob = |at, icon| theme::paint_knob(painter, at, icon, ACCENT);
    if let Some(rotor) = frame.rotor.map(|rotor| camera.to_screen(rotor)) {
        painter.rect_stroke(rect, 0, faint, StrokeKind::Middle);
        painter.line_segment([rect.center_top(), rotor], faint);
        knob(rotor, Icon::RotateCw);
    }
    frame.mover.into_iter().for_each(|mover| knob(camera.to_screen(mover), Icon::Move));
    if let Some((at, way)) = frame.heading {
        knob(camera.to_screen(at), if way.x < 0.0 { Icon::ArrowLeft } else { Icon::ArrowRight });
    }
    for corner in frame.drawn.corners().into_iter().filter(|_| frame.has_corners) {
        let square = egui::Rect::from_center_size(camera.to_screen(corner), vec2(8.0, 8.0));
        painter.rect(square, 1, BACKGROUND, Stroke::new(1.5, ACCENT), StrokeKind::Middle);
    }
}

/// The finest lines that things snap to and that are still far enough apart to see.
fn draw_grid(
    painter: &Painter,
    camera: &Camera,
    grid_transform: GridTransform,
    room: Rect,
    strength: f32,
) {
    const CLOSEST: f32 = 12.0;
    let doublings =
        (CLOSEST / (grid_transform.cell.min_element() * camera.zoom)).log2().ceil().max(0.0);
    let grid_transform =
        GridTransform { cell: grid_transform.cell * doublings.exp2(), ..grid_transform };
    let (lines, bounds) =
        (grid_transform.under(camera.visible().intersect(room)), camera.rect_to_screen(room));
    // Grey shows on a pale sky as well as on a dark one.
    let stroke = |line: i32| {
        Stroke::new(
            1.0,
            Color32::from_gray(140)
                .gamma_multiply(strength * if line % 5 == 0 { 0.26 } else { 0.11 }),
        )
    };
    let at =
        |line: i32| camera.to_screen(grid_transform.origin + line as f32 * grid_transform.cell);
    for line in lines.min.x..lines.max.x {
        painter.vline(at(line).x, bounds.y_range(), stroke(line));
    }
    for line in lines.min.y..lines.max.y {
        painter.hline(bounds.x_range(), at(line).y, stroke(line));
    }
}
