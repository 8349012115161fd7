//! The whole level in a corner of the canvas. A click or a drag goes there.

use crate::editor::Editor;
use crate::services::Services;
use crate::services::graphics::{self, size_of, within};
use crate::theme;
use egui::{Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use triptych_core::games::platformer::{self, PlatformerSettings};
use triptych_core::model::object::Context;
use triptych_core::scene::Scene;
use triptych_player::render::{Framing, View};

const LARGEST: egui::Vec2 = vec2(220.0, 130.0);
/// More objects than this are not marked.
const MOST_MARKS: usize = 600;

/// Where it is, if the level is of a kind that has one.
pub fn rect(editor: &Editor, services: &Services) -> Option<Rect> {
    let level = editor
        .session
        .level()
        .filter(|_| editor.session.has_grid() && !services.preferences.minimap_hidden)?;
    let (size, canvas) = (egui::Vec2::from(level.size().to_array()), editor.canvas.camera.rect);
    let size =
        (size * (LARGEST.min(canvas.size() / 3.0) / size).min_elem()).max(vec2(24.0, 24.0)).round();
    Some(Rect::from_min_size(canvas.right_top() + vec2(-size.x - 12.0, 12.0), size))
}

pub fn show(ui: &mut Ui, rect: Rect, editor: &mut Editor, services: &mut Services) {
    let Some(shown) = &editor.shown else { return };
    let level = &shown.level;
    let area = ui.interact(rect, egui::Id::unique("minimap"), Sense::CLICK | Sense::DRAG);
    area.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Minimap"));
    let mut scene = Scene::new(level.size(), 0.0);
    platformer::draw_ground(&level.terrain, PlatformerSettings::of(level), &mut scene);
    let view = View::fit(level.size(), size_of(rect));
    let framing = Framing::open(view, graphics::color(theme::RAISED));
    services.graphics.show(ui, area.id, rect, &scene, framing, 4);

    let painter = ui.painter_at(rect.expand(2.0));
    let place = |at| rect.min + egui::Vec2::from(view.to_target(at).to_array());
    let cx = Context { level, tuning: &shown.game.tuning };
    for (_, object) in level.objects.iter().filter(|(_, object)| object.in_play()).take(MOST_MARKS)
    {
        painter.rect_filled(
            Rect::from_center_size(place(object.bounds(cx).centre()), vec2(2.0, 2.0)),
            0,
            theme::WARNING,
        );
    }
    let (camera, edge) = (&mut editor.canvas.camera, Stroke::new(1.0, theme::HOVERED));
    let seen = Rect::from_two_pos(place(camera.visible().min), place(camera.visible().max))
        .intersect(rect);
    painter.rect_stroke(rect, 4, edge, StrokeKind::Outside);
    if seen.is_positive() {
        painter.rect_stroke(seen, 1, Stroke::new(1.25, theme::TEXT), StrokeKind::Inside);
    }
    if let Some(pos) = area.interact_pointer_pos() {
        camera.look_at(view.to_scene(within(rect, rect.clamp(pos))));
        ui.ctx().request_repaint();
    }
}
