//! The Cast page: the game's libraries, such as its enemies and weapons, and one entry's fields.

use super::form::Form;
use crate::panels::{tile, tiles};
use crate::session::EditSession;
use crate::theme;
use egui::{Button, Sense, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::base::format::numbered_on;
use triptych_core::base::id::{Id, Link};
use triptych_core::model::game::Tuning;
use triptych_core::schema::{Library, Value};

pub fn show(
    ui: &mut Ui,
    chosen: &mut Option<(&'static str, Id)>,
    session: &mut EditSession,
    form: &mut Form,
) {
    let mut tuning = form.document.game.tuning.clone();
    let nouns = nouns(&form.document.game.tuning);
    let Some(mut noun) = chosen.map(|(noun, _)| noun).or(nouns.first().map(|(noun, _)| *noun))
    else {
        return;
    };
    ui.horizontal(|ui| {
        for (other, label) in nouns {
            if ui.add(Button::selectable(other == noun, label)).clicked() {
                noun = other;
            }
        }
    });
    let Some(library) = tuning.library_mut(noun) else { return };
    let id = show_library(ui, library, chosen.map(|(_, id)| id), form);
    *chosen = Some((noun, id.unwrap_or(form.fresh)));

    if let Some((id, entry)) = id.and_then(|id| Some((id, library.entry_mut(id)?))) {
        show_preview(ui, noun, id, form);
        ui.push_id((noun, id), |ui| form.fields(ui, entry));
    }
    if tuning != form.document.game.tuning {
        session.project.history.edit().game_mut().tuning = tuning;
    }
}

/// Each library's noun and label.
pub fn nouns(tuning: &Tuning) -> Vec<(&'static str, &str)> {
    let libraries = tuning.fields().into_iter().filter_map(|field| match field.value {
        Value::Library(library) => Some((library.noun(), field.label)),
        _ => None,
    });
    libraries.collect()
}

/// Adds a copy of `like`, or a blank entry, under this name or its own, numbered if it is taken.
pub fn add_named(library: &mut dyn Library, id: Id, like: Link, name: &str) {
    if library.is_full() {
        return;
    }
    let taken = Vec::from_iter(library.entries().iter().map(|(_, entry)| entry.name().to_owned()));
    library.add(id, like);
    if let Some(entry) = library.entry_mut(id) {
        let mut name = if name.is_empty() { entry.name() } else { name }.to_owned();
        while taken.contains(&name) {
            name = numbered_on(&name);
        }
        entry.rename(&name);
    }
}

/// An entry in action, if there is anything to watch.
pub fn show_preview(ui: &mut Ui, noun: &str, id: Id, form: &mut Form) {
    let (played, clock) = (form.document.game.tuning.clamped(), (ui.ctx().time() * 60.0) as f32);
    let Some(scene) = played.entry(noun, id).and_then(|entry| entry.preview(clock)) else { return };
    let width = ui.available_width();
    let (rect, view) =
        ui.allocate_exact_size(vec2(width, width * scene.size.y / scene.size.x), Sense::hover());
    view.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Preview"));
    form.cx.services.graphics.show_fitted(ui, view.id, rect, &scene, theme::RADIUS);
    // It holds still in a window that nobody is using.
    if ui.is_rect_visible(rect) && ui.input(|input| input.focused) {
        ui.ctx().request_repaint();
    }
}

/// The entries as tiles, with buttons to add and delete. Returns the chosen one.
fn show_library(ui: &mut Ui, library: &mut dyn Library, chosen: Link, form: &mut Form) -> Link {
    let (noun, entries) = (library.noun(), library.entries());
    let mut chosen =
        entries.iter().find(|(id, _)| Some(*id) == chosen).or(entries.first()).map(|(id, _)| *id);
    tiles(ui, |ui| {
        for (id, entry) in &entries {
            if tile(
                ui,
                &mut form.cx.services.graphics,
                entry.picture(),
                entry.name(),
                chosen == Some(*id),
            )
            .clicked()
            {
                chosen = Some(*id);
            }
        }
    });
    ui.horizontal(|ui| {
        if theme::button(ui, Icon::Plus, &format!("New {noun}"))
            .on_hover_text("Begins as a copy of the chosen one")
            .clicked()
        {
            let name = chosen.and_then(|id| library.entry(id)).map(|entry| entry.name().to_owned());
            add_named(library, form.fresh, chosen, &name.unwrap_or_default());
            (chosen, form.touched) = (Some(form.fresh), Some("new entry".into()));
        }
        if let Some(id) = chosen.filter(|_| {
            theme::icon_button(ui, Icon::Trash2, &format!("Delete this {noun}")).clicked()
        }) {
            library.delete(id);
            (chosen, form.touched) = (None, Some("delete".into()));
        }
    });
    chosen
}
