//! The Assets page: the game's own pictures and sounds, their slicing, and quick ways to use them.

use super::form::Form;
use crate::command::Command;
use crate::panels::Action;
use crate::session::EditSession;
use crate::theme;
use egui::{Frame, Sense, Sides, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::SmolStr;
use triptych_core::schema::{self, Asset, Text, ValueMut};
use triptych_player::pack::assets;

pub fn show(ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
    ui.weak("Drop PNG, SVG, WAV, OGG, TTF or OTF files on the window. One named like a built-in picture or sound replaces it.");
    if theme::button(ui, Icon::ImagePlus, "Add a file…").clicked() {
        form.cx.services.run(Command::AddAssets);
    }
    let document = form.document;
    for (file, kind) in
        document.files.keys().filter_map(|file| Some((file, assets::kind_of(file)?)))
    {
        let frame = Frame::new().fill(theme::WELL).corner_radius(theme::RADIUS).inner_margin(6);
        ui.push_id(file, |ui| frame.show(ui, |ui| show_asset(ui, session, file, kind, form)));
    }
}

fn show_asset(
    ui: &mut Ui,
    session: &mut EditSession,
    file: &SmolStr,
    kind: Asset,
    form: &mut Form,
) {
    let name = assets::name_of(file);
    let heading = |ui: &mut Ui| {
        if kind == Asset::Picture {
            let (rect, _) = ui.allocate_exact_size(vec2(40.0, 40.0), Sense::hover());
            form.cx.services.graphics.show_icon(ui, rect, &name);
        } else if kind != Asset::Font {
            form.hear_button(ui, kind, &name);
        }
        ui.label(theme::strong(name.as_str())).on_hover_text(file.as_str());
    };
    let remove =
        |ui: &mut Ui| theme::icon_button(ui, Icon::Trash2, &format!("Remove {name}")).clicked();
    if Sides::new().shrink_left().truncate().show(ui, heading, remove).1 {
        session.project.history.edit().files.remove(file);
        form.sheets.retain(|sliced, _| *sliced != name || kind != Asset::Picture);
        form.touched = Some("removal".into());
    }
    if kind == Asset::Picture {
        form.slicing(ui, &name);
    }
    ui.horizontal_wrapped(|ui| {
        if kind == Asset::Font {
            ui.weak("A font. Choose it on the Game page.");
            return;
        }
        offer_to_level(ui, session, &name, kind);
        if kind == Asset::Picture {
            offer_to_libraries(ui, session, &name, form);
        }
    });
}

/// A button for each of the level's own fields that could take this asset.
fn offer_to_level(ui: &mut Ui, session: &mut EditSession, name: &SmolStr, kind: Asset) {
    let Some(mut settings) = session.level().map(|level| level.settings.clone()) else { return };
    let mut used = false;
    schema::walk_mut(&mut *settings, &mut |label, value| {
        if let ValueMut::Text(field, Text::Asset(wanted)) = value
            && (wanted == Asset::Picture) == (kind == Asset::Picture)
            && ui
                .add_enabled(
                    field != name,
                    egui::Button::new(format!("Use as {}", label.to_lowercase())),
                )
                .clicked()
        {
            (*field, used) = (name.clone(), true);
        }
    });
    if let Some(level) = used.then(|| session.edit_level()).flatten() {
        level.settings = settings;
    }
}

/// A button for each library, which makes a new entry that looks like this picture.
fn offer_to_libraries(ui: &mut Ui, session: &mut EditSession, name: &SmolStr, form: &mut Form) {
    let mut tuning = session.tuning().clone();
    let Some(library) = tuning
        .libraries_mut()
        .find(|library| ui.button(format!("New {}", library.noun())).clicked())
    else {
        return;
    };
    library.add(form.fresh, None);
    form.cx.actions.push(Action::EditEntry(library.noun(), form.fresh));
    if let Some(entry) = library.entry_mut(form.fresh) {
        entry.rename(&theme::capitalised(name));
        for field in entry.fields_mut() {
            if let ValueMut::Appearance(figure) = field.value {
                figure.picture = name.clone();
                figure.take_proportions(form.cx.services.graphics.frame_size(name, None));
            }
        }
    }
    session.project.history.edit().game_mut().tuning = tuning;
}
