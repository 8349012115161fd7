//! The list of a level's art layers, from the front to the back, with the terrain among them.

use super::{card, line};
use crate::editor::Editor;
use crate::theme;
use egui::{Align2, FontId, Rect, ScrollArea, Sense, Sides, Ui, UiBuilder, vec2};
use lucide_icons::Icon;
use triptych_core::art::Layer;
use triptych_core::games::platformer::PlatformerSettings;

const ROW_HEIGHT: f32 = 26.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(level) = editor.session.level().filter(|_| editor.session.has_grid()).cloned() else {
        return;
    };
    Sides::new().show(ui, |ui| ui.label(theme::caption("Layers")), |ui| show_buttons(ui, editor));
    let side = |front: bool| {
        level.layers.iter().rev().filter(move |layer| layer.style.front == front).map(Some)
    };
    ScrollArea::vertical().id_salt("layers").max_height(6.5 * ROW_HEIGHT).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for layer in side(true).chain([None]).chain(side(false)) {
            ui.push_id(layer.map(|layer| layer.id), |ui| {
                show_row(ui, layer, PlatformerSettings::of(&level), editor)
            });
        }
    });
    ui.separator();
}

fn show_buttons(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.x = 0.0;
    if theme::icon_button(ui, Icon::Plus, "New art layer").clicked() {
        editor.settle();
        editor.session.add_layer();
    }
    let chosen = editor.session.layer;
    let buttons = [
        (Icon::Trash2, "Delete the layer", None),
        (Icon::ChevronDown, "Move the layer back", Some(false)),
        (Icon::ChevronUp, "Move the layer forward", Some(true)),
    ];
    for (icon, name, forward) in buttons {
        let clicked = ui
            .add_enabled_ui(chosen.is_some(), |ui| theme::icon_button(ui, icon, name))
            .inner
            .clicked();
        if let Some(id) = chosen.filter(|_| clicked) {
            editor.settle();
            match forward {
                Some(forward) => editor.session.move_layer(id, forward),
                None => editor.session.delete_layer(id),
            }
        }
    }
}

fn show_row(ui: &mut Ui, layer: Option<&Layer>, land: &PlatformerSettings, editor: &mut Editor) {
    let (id, name) = (
        layer.map(|layer| layer.id),
        layer.map_or("Terrain and objects", |layer| &layer.style.name),
    );
    let row = card(
        ui,
        vec2(ui.available_width(), ROW_HEIGHT),
        name,
        editor.session.layer == id,
        Sense::click(),
    );
    let (left, hidden) = (row.rect.left_center(), layer.is_some_and(|layer| layer.style.hidden));
    let color = if hidden { theme::WEAK } else { theme::TEXT };
    let icon = if layer.is_some() { Icon::Image } else { Icon::Mountain };
    theme::paint_icon(ui.painter(), left + vec2(14.0, 0.0), icon, 13.0, theme::WEAK);
    line(
        ui,
        left + vec2(28.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        FontId::proportional(13.0),
        color,
        row.rect.width() - 86.0,
    );
    if row.clicked() {
        editor.settle();
        editor.session.choose_layer(id);
        editor.session.selection = Default::default();
        editor.inspector.tab = super::inspector::Tab::Level;
    }
    let mut toggle = |place: f32, icon: Icon, name: String| {
        let rect = Rect::from_center_size(
            row.rect.right_center() - vec2(15.0 + 26.0 * place, 0.0),
            vec2(24.0, 24.0),
        );
        theme::icon_button(
            &mut ui.new_child(UiBuilder::new().id_salt(place as u8).max_rect(rect)),
            icon,
            &name,
        )
        .clicked()
    };
    let eye = |hidden| if hidden { (Icon::EyeOff, "Show") } else { (Icon::Eye, "Hide") };
    let Some(layer) = layer else {
        // With a theme, terrain is part of the picture. Without one, it is only an overlay.
        let (icon, verb) = eye(editor.canvas.terrain_hidden);
        editor.canvas.terrain_hidden ^=
            land.theme.is_empty() && toggle(0.0, icon, format!("{verb} the terrain"));
        return;
    };
    if toggle(0.0, eye(hidden).0, format!("{} {name}", eye(hidden).1)) {
        editor.settle();
        editor.session.change_layer(layer.id, "visibility", |layer| layer.style.hidden ^= true);
    }
    let (icon, verb) =
        if layer.style.locked { (Icon::Lock, "Unlock") } else { (Icon::LockOpen, "Lock") };
    if toggle(1.0, icon, format!("{verb} {name}")) {
        editor.settle();
        editor.session.change_layer(layer.id, "lock", |layer| layer.style.locked ^= true);
    }
}
