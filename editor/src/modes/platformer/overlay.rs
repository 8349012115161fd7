//! What is drawn over a platformer's level: jump arcs, names, and what leads where.

use crate::canvas::cells::{draw_line, draw_link};
use crate::canvas::tags::tag;
use crate::canvas::tags::{SpacedTags, Tag};
use crate::canvas::{Camera, Overlay};
use crate::theme::{self, ACCENT, BACKGROUND};
use egui::{Color32, Painter, Stroke, vec2};
use lucide_icons::Icon;
use triptych_core::Vec2;
use triptych_core::games::platformer::model::level_graph::{LevelLink, level_links};
use triptych_core::games::platformer::{self, ArcKind};
use triptych_core::model::terrain::CELL;
use triptych_core::schema::{self, Setting, Target, Value};

fn color_of(kind: ArcKind) -> Color32 {
    match kind {
        ArcKind::Tapped => theme::TEXT,
        ArcKind::Held => ACCENT,
        ArcKind::High => theme::RULE,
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
pub fn draw_level_links(&Overlay { painter, canvas, subject, cx, .. }: &Overlay) {
    let (camera, document) = (&canvas.camera, subject.session.document());
    for (link, file) in level_links(cx.level).into_iter().filter(|_| CELL * camera.zoom >= 22.0) {
        let (id, icon, lift) = match link {
            LevelLink::Portal(id) => (id, Icon::LogIn, 26.0),
            LevelLink::Gate(id) => (id, Icon::Lock, 10.0),
            LevelLink::Next => continue,
        };
        let level = document.game.listed(file).and_then(|file| document.level(file));
        let (name, color) = level.map_or((file, theme::ERROR), |level| (&level.name, theme::TEXT));
        if let Some(object) = cx.level.objects.get(id) {
            tag(
                painter,
                camera.to_screen(object.bounds(cx).min) - vec2(12.0, lift),
                icon,
                name,
                color,
            );
        }
    }
}

/// The names of rooms and zones, in their corners.
pub fn draw_names(&Overlay { painter, canvas, cx, .. }: &Overlay) {
    let mut tags = SpacedTags::default();
    for (_, object) in cx.level.objects.iter().filter(|(_, object)| object.is_outline()) {
        let (rect, is_room) =
            (canvas.camera.rect_to_screen(object.bounds(cx)), object.holds_contents());
        // From afar, names would cover each other and the level.
        if rect.width() > 80.0 && rect.height() > 24.0 && rect.intersects(canvas.camera.rect) {
            let (icon, color) = match is_room {
                true => (Icon::Frame, theme::WARNING),
                false => (Icon::SquareDashed, theme::RULE),
            };
            let name = Tag::new(painter, icon, object.title(cx.tuning), color);
            let corner = name.rect(rect.min + vec2(5.0, 15.0));
            tags.draw(painter, name, &[corner]);
        }
    }
}

/// From the objects that each of the level's rules watches to those that it works.
pub fn draw_rule_links(&Overlay { painter, canvas, subject, .. }: &Overlay) {
    let cx = subject.shown.context();
    let Some(settings) = cx.level.settings.get::<platformer::PlatformerSettings>() else { return };
    let centres = |value| {
        let mut centres = Vec::new();
        schema::walk_value("", value, &mut |_, value| {
            if let Value::Link(Some(id), Target::Object(_)) = value {
                centres.extend(cx.level.objects.get(*id).map(|object| object.bounds(cx).centre()));
            }
        });
        centres
    };
    for (.., rule) in settings.logic.all_rules() {
        let worked = centres(rule.then.value(()));
        for from in centres(rule.when.value(())) {
            worked.iter().for_each(|to| draw_link(painter, &canvas.camera, from, *to, 0.6));
        }
    }
}
