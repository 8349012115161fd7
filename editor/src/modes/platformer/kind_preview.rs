//! A kind's clips as they play, with its hit box to drag.

use crate::panels::inspector::{CLIP_BACKGROUND, Form, clip_age, paint_hit_box};
use crate::services::graphics::{size_of, within};
use crate::theme;
use egui::{CursorIcon, Rect, Sense, Stroke, StrokeKind, Ui};
use triptych_core::games::platformer::kinds::{Anchor, EntityKind};
use triptych_core::model::terrain::CELL;
use triptych_core::scene::{ClipSprite, Item, Scene};
use triptych_core::{Vec2, base, schema, vec2};
use triptych_player::render::{Framing, View};

const HEIGHT: f32 = 132.0;

pub fn show(ui: &mut Ui, kind: &mut EntityKind, form: &mut Form) {
    let (rect, area) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), HEIGHT), Sense::DRAG);
    area.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Kind preview"));
    let (look, body) = (schema::clamped(&kind.look), schema::clamped(&kind.body));
    let hit_box = body.placed(body.hit_box, Vec2::ZERO);
    // The view keeps still under a drag.
    let shown = body.placed(look.size.max(body.hit_box).max(Vec2::splat(1.25 * CELL)), Vec2::ZERO);
    let scale = ((size_of(rect) - 16.0) / shown.size()).min_element();
    let fitting = View { scale, offset: (size_of(rect) / 2.0 - shown.centre() * scale).round() };
    let view = ui.data(|data| data.get_temp(area.id)).filter(|_| area.dragged()).unwrap_or(fitting);
    ui.data_mut(|data| data.insert_temp(area.id, view));
    if let Some(pos) = area.interact_pointer_pos().filter(|_| area.drag_delta() != egui::Vec2::ZERO)
    {
        let to = view.to_scene(within(rect, pos));
        let height = match body.anchor {
            Anchor::Floor => CELL / 2.0 - to.y,
            Anchor::Middle => 2.0 * to.y.abs(),
            Anchor::Ceiling => CELL / 2.0 + to.y,
        };
        kind.body.hit_box = vec2(2.0 * to.x.abs(), height).round();
        schema::clamp(&mut kind.body);
        form.touched = Some("hit box".into());
    }
    let chosen: usize = ui.data(|data| data.get_temp(ui.scope_id())).unwrap_or(0);
    let mut scene = Scene::new(Vec2::ONE, 0.0);
    if let Some(clip) = look.clips.get(chosen).or(look.clips.first()) {
        let age = clip_age(ui, rect, clip.loops);
        scene.add(Item::Clip(ClipSprite { age, ..look.sprite(clip, hit_box, body.anchor, 1) }));
    }
    let framing = Framing::open(view, CLIP_BACKGROUND);
    form.cx.services.graphics.show(ui, area.id, rect, &scene, framing, theme::RADIUS);
    let on_screen = |area: base::math::Rect| {
        let [min, max] = [area.min, area.max].map(|at| view.to_target(at).to_array().into());
        Rect::from_min_max(rect.min + min, rect.min + max)
    };
    let (painter, cell) =
        (ui.painter_at(rect), base::math::Rect::centred(Vec2::ZERO, Vec2::splat(CELL)));
    painter.rect_stroke(
        on_screen(cell),
        0,
        Stroke::new(1.0, theme::WEAK.gamma_multiply(0.5)),
        StrokeKind::Middle,
    );
    let outline = on_screen(hit_box);
    let handle =
        if body.anchor == Anchor::Ceiling { outline.right_bottom() } else { outline.right_top() };
    paint_hit_box(&painter, outline, handle);
    if area.on_hover_cursor(CursorIcon::ResizeNeSw).hovered() {
        form.help = "Drag to size the hit box. The grey square is one cell.".into();
    }
    if look.clips.len() > 1 {
        let (id, mut picked) = (ui.scope_id(), chosen);
        ui.horizontal_wrapped(|ui| {
            for (index, clip) in look.clips.iter().enumerate() {
                ui.selectable_value(&mut picked, index, clip.name.as_str());
            }
        });
        ui.data_mut(|data| data.insert_temp(id, picked));
    }
}
