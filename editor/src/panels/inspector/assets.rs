//! The Assets page: the art's scale, the browser, and the chosen asset's slicing and quick uses.

use super::browser::Browser;
use super::form::Form;
use super::hero_clips::show_hero_clips;
use crate::command::Command;
use crate::panels::Action;
use crate::panels::widgets::section;
use crate::project::art_guess;
use crate::project::asset_uses::AssetName;
use crate::session::EditSession;
use crate::theme;
use crate::words::capitalised;
use egui::{Frame, Sense, Sides, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::SmolStr;
use triptych_core::schema::{self, Asset, Fields, Text, ValueMut};
use triptych_player::pack::assets;

pub fn show(ui: &mut Ui, browser: &mut Browser, session: &mut EditSession, form: &mut Form) {
    ui.weak("Drop pictures, sounds, fonts or a folder of them on the window. One named like a built-in picture or sound replaces it.");
    if theme::button(ui, Icon::ImagePlus, "Add a file…").clicked() {
        form.cx.services.run(Command::AddAssets);
    }
    let document = form.document;
    show_scale(ui, session, form);
    if art_guess::takes_hero_clips(&document.game) {
        section(ui, "Hero's clips", true, |ui| show_hero_clips(ui, session, form));
    }
    browser.show(ui, session, form, |ui, session, (asset, kind), uses, form| {
        let frame = Frame::new().fill(theme::WELL).corner_radius(theme::RADIUS).inner_margin(6);
        ui.push_id(&asset.name, |ui| {
            frame.show(ui, |ui| show_asset(ui, session, asset, *kind, uses, form))
        });
    });
}

fn show_scale(ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
    let mut art = form.document.game.art.clone();
    let fields = art.fields_mut().into_iter().filter(|field| field.key != "hero");
    fields.for_each(|field| form.field(ui, field));
    if art != form.document.game.art {
        session.project.history.edit().game_mut().art = art;
    }
}

fn show_asset(
    ui: &mut Ui,
    session: &mut EditSession,
    asset: &AssetName,
    kind: Asset,
    uses: &str,
    form: &mut Form,
) {
    let (name, document) = (asset.name.clone(), form.document);
    let is_its_file =
        |file: &&SmolStr| assets::kind_of(file) == Some(kind) && assets::name_of(file) == name;
    let shadowed = assets::shadowed(document.files.keys().map(SmolStr::as_str));
    let file =
        document.files.keys().filter(is_its_file).find(|file| !shadowed.contains(file.as_str()));
    let heading = |ui: &mut Ui| {
        if kind == Asset::Picture {
            let (rect, _) = ui.allocate_exact_size(vec2(40.0, 40.0), Sense::hover());
            form.cx.services.graphics.show_icon(ui, rect, &name);
        } else if kind != Asset::Font {
            form.hear_button(ui, kind, &name);
        }
        ui.label(theme::strong(name.as_str()))
            .on_hover_text(file.map_or("Built in", SmolStr::as_str));
    };
    let remove = |ui: &mut Ui| {
        file.filter(|_| theme::icon_button(ui, Icon::Trash2, &format!("Remove {name}")).clicked())
    };
    if let Some(file) = Sides::new().shrink_left().truncate().show(ui, heading, remove).1 {
        session.project.history.edit().files.remove(file);
        form.sheets.retain(|sliced, _| *sliced != name || kind != Asset::Picture);
        if kind == Asset::Picture {
            let clips = &mut session.project.history.edit().game_mut().art.hero.clips;
            clips.retain(|clip| clip.picture != name);
        }
        form.touched = Some("removal".into());
    }
    ui.weak(uses);
    ui.horizontal_wrapped(|ui| {
        if kind == Asset::Font {
            let button = egui::Button::new("Use as the game's font");
            if ui.add_enabled(document.game.about.font != name, button).clicked() {
                session.project.history.edit().game_mut().about.font = name.clone();
                form.touched = Some("font".into());
            }
            return;
        }
        if kind == Asset::Picture {
            offer_to_hero(ui, session, &name, form);
            offer_to_libraries(ui, session, &name, form);
        }
        offer_to_level(ui, session, asset, form);
    });
    if kind == Asset::Picture && file.is_some() {
        form.slicing(ui, &name);
    }
}

/// Gives the first look among some settings this picture, and says whether they have a look.
fn dress(settings: &mut dyn Fields, name: &SmolStr, form: &mut Form) -> bool {
    settings.fields_mut().into_iter().any(|field| match field.value {
        ValueMut::Appearance(figure) => {
            figure.picture = name.clone();
            form.fit_to_picture(figure, None);
            true
        }
        ValueMut::Group(group) if ["hero", "look"].contains(&field.key) => dress(group, name, form),
        ValueMut::List(mut clips) if field.key == "clips" => match clips.item(0) {
            Some(ValueMut::Group(clip)) => schema::set(clip, "picture", name.clone()).is_some(),
            _ => false,
        },
        _ => false,
    })
}

fn offer_to_hero(ui: &mut Ui, session: &mut EditSession, name: &SmolStr, form: &mut Form) {
    let has_clips = art_guess::takes_hero_clips(&form.document.game);
    let has_look = has_clips || session.tuning().any("hero").is_some();
    if !(has_look && ui.button("Use as hero").clicked()) {
        return;
    }
    let mut tuning = session.tuning().clone();
    if has_clips {
        art_guess::use_as_hero(session.project.history.edit(), name);
    } else if dress(&mut *tuning, name, form) {
        session.project.history.edit().game_mut().tuning = tuning;
    }
    form.touched = Some("hero".into());
}

/// A button for each of the level's own fields that could take this asset.
fn offer_to_level(ui: &mut Ui, session: &mut EditSession, asset: &AssetName, form: &Form) {
    let name = &asset.name;
    let Some(mut settings) = session.level().map(|level| level.settings.clone()) else { return };
    let mut used = false;
    schema::walk_mut(&mut *settings, &mut |label, value| {
        if let ValueMut::Text(field, Text::Asset(wanted)) = value
            && asset.fits(wanted, form.cx.services.graphics.assets())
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

/// A button for each library of things that are seen, which makes a new entry that looks like this picture.
fn offer_to_libraries(ui: &mut Ui, session: &mut EditSession, name: &SmolStr, form: &mut Form) {
    let mut tuning = session.tuning().clone();
    let Some(library) = tuning
        .libraries_mut()
        .filter(|library| !library.is_full() && !["variable", "signal"].contains(&library.noun()))
        .find(|library| ui.button(format!("New {}", library.noun())).clicked())
    else {
        return;
    };
    super::cast::add_named(library, form.fresh, None, &capitalised(name));
    form.cx.actions.push(Action::EditEntry(library.noun(), form.fresh));
    if let Some(entry) = library.entry_mut(form.fresh) {
        dress(entry, name, form);
    }
    session.project.history.edit().game_mut().tuning = tuning;
}
