//! The whole level in a corner of the canvas. A click or a drag goes there.

use super::Camera;
use crate::services::Preferences;
use crate::services::graphics::{self, Graphics, size_of, within};
use crate::session::Shown;
use crate::theme;
use egui::{Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use triptych_core::model::level::Level;
use triptych_core::scene::Scene;
use triptych_player::render::{Framing, View};

const LARGEST: egui::Vec2 = vec2(220.0, 130.0);
/// More objects than this are not marked.
const MOST_MARKS: usize = 600;

/// Where it is, if the level is of a kind that has one.
pub fn rect(level: &Level, camera: &Camera, preferences: &Preferences) -> Option<Rect> {
    if !level.kind().info().has_grid || preferences.minimap_hidden {
        return None;
    }
    let (size, canvas) = (egui::Vec2::from(level.size().to_array()), camera.rect);
    let size =
        (size * (LARGEST.min(canvas.size() / 3.0) / size).min_elem()).max(vec2(24.0, 24.0)).round();
    Some(Rect::from_min_size(canvas.right_top() + vec2(-size.x - 12.0, 12.0), size))
}

pub fn show(ui: &mut Ui, rect: Rect, shown: &Shown, camera: &mut Camera, graphics: &mut Graphics) {
    let level = &shown.level;
    let area = ui.interact(rect, egui::Id::unique("minimap"), Sense::CLICK | Sense::DRAG);
    area.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Minimap"));
    let mut scene = Scene::new(level.size(), 0.0);
    // Terrain that has a material would be left to its layer.
    Level { layers: Default::default(), ..(**level).clone() }.draw_terrain(&mut scene);
    let view = View::fit(level.size(), size_of(rect));
    let framing = Framing::open(view, graphics::color(theme::RAISED));
    graphics.show(ui, area.id, rect, &scene, framing, 4);

    let painter = ui.painter_at(rect.expand(2.0));
    let place = |at| rect.min + egui::Vec2::from(view.to_target(at).to_array());
    let cx = shown.context();
    for (_, object) in
        level.objects.iter().filter(|(_, object)| object.stands_in_cells()).take(MOST_MARKS)
    {
        painter.rect_filled(
            Rect::from_center_size(place(object.bounds(cx).centre()), vec2(2.0, 2.0)),
            0,
            theme::WARNING,
        );
    }
    let edge = Stroke::new(1.0, theme::HOVERED);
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
