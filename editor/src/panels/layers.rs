//! The list of a level's art layers, from the front to the back, with the terrain among them.

use super::{Action, PanelContext, card, line};
use crate::session::EditSession;
use crate::theme;
use egui::{Align2, FontId, Rect, ScrollArea, Sense, Sides, Ui, UiBuilder, vec2};
use lucide_icons::Icon;
use triptych_core::art::Layer;
use triptych_core::base::id::Link;

const ROW_HEIGHT: f32 = 26.0;

pub fn show(ui: &mut Ui, session: &EditSession, terrain_hidden: &mut bool, cx: &mut PanelContext) {
    let Some(level) = session.level().filter(|_| session.has_grid()) else { return };
    Sides::new().show(
        ui,
        |ui| ui.label(theme::caption("Layers")),
        |ui| show_buttons(ui, session.layer, cx),
    );
    let side = |front: bool| {
        level.layers.iter().rev().filter(move |layer| layer.style.front == front).map(Some)
    };
    ScrollArea::vertical().id_salt("layers").max_height(6.5 * ROW_HEIGHT).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for layer in side(true).chain([None]).chain(side(false)) {
            ui.push_id(layer.map(|layer| layer.id), |ui| {
                // Terrain that is no part of the picture is only an overlay, which can be hidden.
                let terrain_hidden = (!level.shows_terrain()).then_some(&mut *terrain_hidden);
                show_row(ui, layer, session.layer, terrain_hidden, cx)
            });
        }
    });
    ui.separator();
}

fn show_buttons(ui: &mut Ui, chosen: Link, cx: &mut PanelContext) {
    ui.spacing_mut().item_spacing.x = 0.0;
    if theme::icon_button(ui, Icon::Plus, "New art layer").clicked() {
        cx.edit(|session, _| _ = session.add_layer());
    }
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
            cx.edit(move |session, _| match forward {
                Some(forward) => session.move_layer(id, forward),
                None => session.delete_layer(id),
            });
        }
    }
}

fn show_row(
    ui: &mut Ui,
    layer: Option<&Layer>,
    chosen: Link,
    terrain_hidden: Option<&mut bool>,
    cx: &mut PanelContext,
) {
    let (id, name) = (
        layer.map(|layer| layer.id),
        layer.map_or("Terrain and objects", |layer| &layer.style.name),
    );
    let row = card(ui, vec2(ui.available_width(), ROW_HEIGHT), name, chosen == id, Sense::click());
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
        cx.actions.push(Action::ChooseLayer(id));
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
    let Some((id, layer)) = id.zip(layer) else {
        if let Some(is_hidden) = terrain_hidden {
            let (icon, verb) = eye(*is_hidden);
            *is_hidden ^= toggle(0.0, icon, format!("{verb} the terrain"));
        }
        return;
    };
    if toggle(0.0, eye(hidden).0, format!("{} {name}", eye(hidden).1)) {
        cx.edit(move |session, _| {
            session.change_layer(id, "visibility", |layer| layer.style.hidden ^= true)
        });
    }
    let (icon, verb) =
        if layer.style.locked { (Icon::Lock, "Unlock") } else { (Icon::LockOpen, "Lock") };
    if toggle(1.0, icon, format!("{verb} {name}")) {
        cx.edit(move |session, _| {
            session.change_layer(id, "lock", |layer| layer.style.locked ^= true)
        });
    }
}
