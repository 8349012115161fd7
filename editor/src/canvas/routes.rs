//! How a path is drawn: its curve, arrows for its direction, marks for its pace, and its points.

use super::Camera;
use super::tags::{SpacedTags, Tag, tag};
use crate::paths::reshape;
use crate::session::Selection;
use crate::theme::{self, ACCENT, BACKGROUND, TEXT};
use crate::tools::{Handle, handle_tips};
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use lucide_icons::Icon;
use triptych_core::Vec2;
use triptych_core::base::hash::Digest;
use triptych_core::base::id::Id;
use triptych_core::base::math::{TICKS_PER_SECOND, seconds};
use triptych_core::model::path::{Path, Route, Track};
use triptych_core::model::titles::Titles;

/// The ticks between two marks of pace. Every whole second has a larger one.
const MARK_EVERY: u32 = 10;
const MOST_MARKS: f64 = 3000.0;
/// The distance between arrows, in points.
const ARROW_EVERY: f32 = 150.0;
pub const QUIET: Color32 = Color32::from_rgb(0x9d, 0xb4, 0xe8);

#[derive(Clone, Copy, PartialEq)]
pub enum Emphasis {
    /// Of a wave that is not there at the timeline's moment.
    Faded,
    Quiet,
    /// Hovered, or followed by what is selected.
    Related,
    Selected,
}

/// The places on the screen, without those too close to tell apart.
fn polyline(camera: &Camera, places: impl Iterator<Item = Vec2>) -> Vec<Pos2> {
    let mut line: Vec<Pos2> = places.map(|place| camera.to_screen(place)).collect();
    line.dedup_by(|next, kept| next.distance_sq(*kept) < 4.0);
    line
}

/// Eight that are told apart on a dark canvas and on a pale one.
const COLORS: [u32; 8] =
    [0x6ec6ff, 0xffb454, 0xff8ac2, 0x9be564, 0xb79cff, 0xffe066, 0x4fe0d0, 0xff7f6b];

/// The colour of the first path that an object follows, and so on round.
pub fn color_for(follower: Id, place: usize) -> Color32 {
    let [_, r, g, b] =
        COLORS[(Digest::of(follower.as_str()).0 as usize % 8 + place) % 8].to_be_bytes();
    Color32::from_rgb(r, g, b)
}

pub fn color_of(id: Id, path: &Path, titles: &Titles) -> Color32 {
    match (path.drawing.color.0, titles.followers.get(&id)) {
        ([.., 0], Some(follower)) => color_for(follower.id, follower.place),
        ([.., 0], None) => QUIET,
        ([r, g, b, _], _) => Color32::from_rgb(r, g, b),
    }
}

/// Names a path, at the first place along it where the label is in view and covers no other.
pub fn draw_label(
    painter: &Painter,
    camera: &Camera,
    route: &Route,
    text: &str,
    color: Color32,
    tags: &mut SpacedTags,
) {
    let tag = Tag::new(painter, Icon::Spline, text, color);
    let size = tag.size() + vec2(2.0, 2.0);
    let places = [0.3, 0.5, 0.15, 0.7, 0.4, 0.85, 0.6, 0.0]
        .map(|share| route.along(route.duration() * share));
    let rects = places.into_iter().map(|at| Rect::from_center_size(camera.to_screen(at), size));
    tags.draw(painter, tag, &Vec::from_iter(rects.filter(|rect| camera.rect.contains_rect(*rect))));
}

pub fn draw_route(
    painter: &Painter,
    camera: &Camera,
    route: &Route,
    color: Color32,
    emphasis: Emphasis,
) {
    let (color, width) = match emphasis {
        Emphasis::Faded => (color.gamma_multiply(0.25), 1.0),
        Emphasis::Quiet => (color.gamma_multiply(0.75), 1.25),
        Emphasis::Related => (color, 1.6),
        Emphasis::Selected => (color, 2.25),
    };
    let line = polyline(camera, route.outline());
    if emphasis == Emphasis::Faded {
        painter.line(line, Stroke::new(width, color));
        return;
    }
    painter
        .add(Shape::line(line.clone(), Stroke::new(width + 2.5, BACKGROUND.gamma_multiply(0.5))));
    painter.add(Shape::line(line.clone(), Stroke::new(width, color)));
    painter.circle_stroke(line[0], 7.5, Stroke::new(width, color));
    draw_arrows(painter, &line, color, 3.0 + 1.5 * width);

    let every =
        MARK_EVERY * (route.duration() / f64::from(MARK_EVERY) / MOST_MARKS).ceil().max(1.0) as u32;
    let mut last = line[0];
    for tick in
        (0..route.duration() as u32).step_by(every as usize).filter(|_| emphasis != Emphasis::Quiet)
    {
        let at = camera.to_screen(route.along(tick.into()));
        if at.distance(last) >= 3.0 && camera.rect.contains(at) {
            painter.circle_filled(
                at,
                if tick % TICKS_PER_SECOND == 0 { 3.4 } else { 1.9 },
                if emphasis == Emphasis::Selected { TEXT } else { color },
            );
            last = at;
        }
    }
}

fn draw_arrows(painter: &Painter, line: &[Pos2], color: Color32, size: f32) {
    let length: f32 = line.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let every = ARROW_EVERY.max(length / MOST_MARKS as f32);
    let mut next = (every / 2.0).min(length / 2.0);
    for pair in line.windows(2) {
        let (way, chord) = ((pair[1] - pair[0]).normalized(), pair[0].distance(pair[1]));
        while next < chord {
            let at = pair[0] + way * next;
            let corners = vec![
                at + way * size,
                at - (way + way.rot90() * 0.9) * size * 0.8,
                at - (way - way.rot90() * 0.9) * size * 0.8,
            ];
            painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
            next += every;
        }
        next -= chord;
    }
}

/// The way that a follower really takes, where that is not the path as drawn.
pub fn draw_detour(painter: &Painter, camera: &Camera, track: &Track) {
    let (line, color) = (polyline(camera, track.outline()), ACCENT.gamma_multiply(0.7));
    painter.add(Shape::line(line.clone(), Stroke::new(3.5, BACKGROUND.gamma_multiply(0.4))));
    draw_arrows(painter, &line, color, 4.5);
    painter.add(Shape::line(line, Stroke::new(1.25, color)));
}

pub fn draw_points(
    painter: &Painter,
    camera: &Camera,
    (id, path): (Id, &Path),
    selection: &Selection,
    handle: Option<Handle>,
) {
    if let Some(axis) = reshape::axis(path).filter(|_| path.drawing.symmetric) {
        let x = camera.to_screen(Vec2::X * axis).x;
        let line = [camera.rect.min.y, camera.rect.max.y].map(|y| Pos2::new(x, y));
        painter.extend(Shape::dashed_line(
            &line,
            Stroke::new(1.0, ACCENT.gamma_multiply(0.5)),
            6.0,
            6.0,
        ));
    }
    for (index, point) in path.points.iter().enumerate() {
        let (at, chosen) = (camera.to_screen(point.at), selection.points.contains(&(id, index)));
        if chosen {
            for (side, tip) in handle_tips(path, index, 1.0 / camera.zoom).into_iter().enumerate() {
                let Some(tip) = tip.map(|tip| camera.to_screen(tip)) else { continue };
                painter
                    .line_segment([at, tip], Stroke::new(1.0, theme::WARNING.gamma_multiply(0.7)));
                painter.circle(
                    tip,
                    if handle == Some(Handle::Tangent((id, index), side)) { 5.5 } else { 4.0 },
                    theme::WARNING,
                    Stroke::new(1.0, BACKGROUND),
                );
            }
        }
        if !camera.rect.contains(at) {
            continue;
        }
        let radius = if handle == Some(Handle::Point((id, index))) { 6.5 } else { 5.0 };
        let (fill, edge) = if chosen { (TEXT, ACCENT) } else { (BACKGROUND, ACCENT) };
        let body = Rect::from_center_size(at, egui::Vec2::splat(2.0 * radius));
        painter.rect(
            body,
            if point.corner { 1.0 } else { radius },
            fill,
            Stroke::new(2.0, edge),
            StrokeKind::Middle,
        );

        let tags = [
            (point.speed != 100.0).then(|| (Icon::Gauge, format!("{:.0}%", point.speed), TEXT)),
            (point.wait > 0)
                .then(|| (Icon::Pause, format!("{:.1} s", seconds(point.wait)), theme::WARNING)),
            point.fire.then(|| (Icon::Flame, String::new(), theme::ERROR)),
        ];
        tags.into_iter().flatten().fold(at + vec2(9.0, -14.0), |at, (icon, text, color)| {
            at + vec2(tag(painter, at, icon, &text, color), 0.0)
        });
    }
}
