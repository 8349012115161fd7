//! What is drawn over a platformer's level: jump arcs, and where portals and gates lead.

use crate::canvas::cells::draw_line;
use crate::canvas::{Camera, Overlay, routes};
use crate::theme::{self, ACCENT, BACKGROUND};
use egui::{Color32, Painter, Stroke, vec2};
use lucide_icons::Icon;
use triptych_core::Vec2;
use triptych_core::games::platformer::model::level_graph::{LevelLink, ways};
use triptych_core::games::platformer::{self, ArcKind};
use triptych_core::model::terrain::CELL;

fn color_of(kind: ArcKind) -> Color32 {
    match kind {
        ArcKind::Tapped => theme::TEXT,
        ArcKind::Held => ACCENT,
        ArcKind::High => Color32::from_rgb(0xa7, 0x8b, 0xfa),
        ArcKind::AirJumps => theme::WARNING,
        ArcKind::Dash => Color32::from_rgb(0xff, 0x7a, 0xb8),
        ArcKind::WallJump => Color32::from_rgb(0xff, 0x9a, 0x4d),
    }
}

pub fn draw_arcs(
    painter: &Painter,
    camera: &Camera,
    world: &platformer::PlatformerWorld,
    pointer: Vec2,
) {
    for arc in platformer::jump_arcs(world, pointer) {
        let line: Vec<_> = arc.feet.iter().map(|feet| camera.to_screen(*feet)).collect();
        let (end, color) = (line.last().copied().unwrap_or_default(), color_of(arc.kind));
        draw_line(painter, line, color, 1.75);
        if arc.fatal {
            theme::paint_knob(painter, end, Icon::Skull, theme::ERROR);
        } else {
            painter.circle(end, 3.5, color, Stroke::new(1.0, BACKGROUND));
        }
    }
}

/// The names of the levels that portals lead to and gates wait for.
pub fn draw_ways(&Overlay { painter, canvas, subject, cx, .. }: &Overlay) {
    let (camera, document) = (&canvas.camera, subject.session.document());
    for (way, file) in ways(cx.level).into_iter().filter(|_| CELL * camera.zoom >= 22.0) {
        let (id, icon, lift) = match way {
            LevelLink::Portal(id) => (id, Icon::LogIn, 26.0),
            LevelLink::Gate(id) => (id, Icon::Lock, 10.0),
            LevelLink::Next => continue,
        };
        let level = document.game.listed(file).and_then(|file| document.level(file));
        let (name, color) = level.map_or((file, theme::ERROR), |level| (&level.name, theme::TEXT));
        if let Some(object) = cx.level.objects.get(id) {
            routes::tag(
                painter,
                camera.to_screen(object.bounds(cx).min) - vec2(12.0, lift),
                icon,
                name,
                color,
            );
        }
    }
}
