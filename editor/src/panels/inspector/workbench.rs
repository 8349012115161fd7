//! The Cast page, in three columns: the libraries, one entry's parts, and its rules or its steps.

use super::form::Form;
use super::{InspectorView, Tab, cast, rules};
use crate::panels::widgets::section;
use crate::panels::{Action, card, line, tile, tiles};
use crate::session::Brush;
use crate::theme;
use crate::tools::ToolKind;
use crate::words::with_article;
use egui::{
    Align2, Button, FontId, Frame, Margin, Panel, Popup, Rect, ScrollArea, Sense, Ui, vec2,
};
use lucide_icons::Icon;
use triptych_core::SmolStr;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::rng::Rng;
use triptych_core::games::registry::Object;
use triptych_core::model::game::Tuning;
use triptych_core::model::weapon::OwnedWeapon;
use triptych_core::schema::{self, Field, Fields, Library, ValueMut};

const KIND: &str = "kind";
const WEAPON: &str = "weapon";

fn column(name: &str, left: i8, width: f32) -> Panel {
    let frame = Frame::new().inner_margin(Margin { right: 4, left, ..Margin::ZERO });
    Panel::left(egui::Id::unique(name)).frame(frame).exact_size(width).resizable(false)
}

pub fn show(ui: &mut Ui, view: &mut InspectorView, form: &mut Form) {
    let (mut tuning, scale) =
        (form.document.game.tuning.clone(), (ui.available_width() / 900.0).min(1.0));
    let mut rng = Rng::new(triptych_core::base::hash::Digest::of(&form.fresh).0);
    column("libraries", 0, 178.0 * scale)
        .show(ui, |ui| show_libraries(ui, view, &mut tuning, form));
    let chosen = view.inspector.entry.filter(|_| !view.inspector.shows_level_rules);
    if view.inspector.shows_level_rules {
        show_level_rules(ui, view, &mut rng, form);
    } else if let Some((noun, id)) = chosen
        && let Some(entry) = tuning.library_mut(noun).and_then(|library| library.entry_mut(id))
    {
        form.parts = schema::parts(entry);
        column("parts", 10, 296.0 * scale.max(0.85)).show(ui, |ui| {
            let area = ScrollArea::vertical().id_salt((noun, id)).auto_shrink(false);
            area.content_margin(Margin { right: 6, ..Margin::ZERO }).show(ui, |ui| {
                if noun == KIND {
                    view.mode.show_kind(ui, entry, form);
                }
                ui.push_id((noun, id), |ui| show_parts(ui, entry, form));
            });
        });
        ui.push_id(id, |ui| {
            let fired = schema::get::<Link>(entry, "weapon").copied().flatten();
            if let Some(weapon) = if noun == WEAPON { Some(id) } else { fired } {
                show_weapon(ui, OwnedWeapon { weapon, owner: id }, view, form);
            }
            show_script(ui, entry, Some(id), view, form)
        });
    } else {
        ui.add_space(3.0 * theme::GAP);
        ui.vertical_centered(|ui| ui.weak(advice(chosen.map_or(KIND, |(noun, _)| noun))));
    }
    if tuning != form.document.game.tuning {
        let entry = chosen.and_then(|(noun, id)| tuning.library_mut(noun)?.entry_mut(id));
        entry.into_iter().for_each(|entry| schema::renew_parts(entry, &mut rng));
        view.session.project.history.edit().game_mut().tuning = tuning;
    }
}

fn advice(noun: &str) -> &'static str {
    match noun {
        KIND => {
            "A kind is an enemy, a prop or a character of your own.\nAdd a ready one, and change it."
        }
        "enemy" => "Formations are made of enemies.",
        "variable" => "A variable is a whole number that rules set and compare.",
        "signal" => "A signal is sent by one rule, and sets off others.",
        _ => "A weapon is fired by the hero, by a kind or by a rule.",
    }
}

fn show_parts(ui: &mut Ui, entry: &mut dyn Fields, form: &mut Form) {
    let has_steps = form.document.game.tuning.kind().info().has_bullet_steps;
    for field in entry.fields_mut().into_iter().filter(|field| field.shown) {
        form.opens_groups = !["look", "weapon"].contains(&field.key);
        match field.value {
            ValueMut::Script(_) => {}
            _ if field.key == "steps" || (field.key == "beam" && !has_steps) => {}
            ValueMut::Variant(_) => {
                section(ui, field.label, true, |ui| form.field(ui, Field { label: "It", ..field }))
            }
            _ => form.field(ui, field),
        }
    }
}

fn show_weapon(ui: &mut Ui, weapon: OwnedWeapon, view: &mut InspectorView, form: &mut Form) {
    let clock = (ui.ctx().time() * 60.0) as f32;
    let Some(scene) = view.mode.weapon_scene(&form.document.game.tuning, weapon, clock) else {
        return;
    };
    let side = (ui.available_width() - 20.0).min(ui.available_height() * 0.58).max(0.0);
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), side), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Preview"));
    let rect = Rect::from_center_size(whole.center(), vec2(side, side));
    form.cx.services.graphics.show_fitted(ui, response.id, rect, &scene, theme::RADIUS);
    // It holds still in a window that nobody is using.
    if ui.input(|input| input.focused) {
        ui.ctx().request_repaint();
    }
}

fn show_script(
    ui: &mut Ui,
    owner: &mut dyn Fields,
    kind: Link,
    view: &mut InspectorView,
    form: &mut Form,
) {
    let has_steps = form.document.game.tuning.kind().info().has_bullet_steps;
    for field in owner.fields_mut() {
        // A sentence that is too wide scrolls, and so cannot widen the panel.
        let margin = Margin { left: 8, right: 10, ..Margin::ZERO };
        let area = ScrollArea::both().id_salt("rules").auto_shrink(false).content_margin(margin);
        match field.value {
            ValueMut::Script(script) => {
                area.show(ui, |ui| rules::show(ui, script, kind, &mut view.inspector.rule, form));
            }
            ValueMut::List(mut steps) if field.key == "steps" && has_steps => {
                area.show(ui, |ui| {
                    ui.label(theme::caption("What each bullet does"));
                    rules::show_steps(ui, &mut *steps, 0, form);
                });
            }
            _ => {}
        }
    }
}

fn show_level_rules(ui: &mut Ui, view: &mut InspectorView, rng: &mut Rng, form: &mut Form) {
    let Some(before) = form.level.map(|level| &level.settings) else { return };
    let mut settings = before.clone();
    form.parts = schema::parts(&*settings);
    ui.push_id(view.session.open.clone(), |ui| show_script(ui, &mut *settings, None, view, form));
    if settings != *before
        && let Some(level) = view.session.edit_level()
    {
        schema::renew_parts(&mut *settings, rng);
        level.settings = settings;
    }
}

/// A row of the list, with a picture or else an icon.
fn list_row(
    ui: &mut Ui,
    name: &str,
    picture: &SmolStr,
    icon: Icon,
    is_chosen: bool,
    form: &mut Form,
) -> bool {
    let row = card(ui, vec2(ui.available_width(), 30.0), name, is_chosen, Sense::click());
    let (middle, left) =
        (row.rect.left_center() + vec2(17.0, 0.0), row.rect.left_center() + vec2(36.0, 0.0));
    match picture.is_empty() {
        true => theme::paint_icon(ui.painter(), middle, icon, 15.0, theme::WEAK),
        false => form.cx.services.graphics.show_icon(
            ui,
            Rect::from_center_size(middle, vec2(26.0, 26.0)),
            picture,
        ),
    }
    line(
        ui,
        left,
        Align2::LEFT_CENTER,
        name,
        FontId::proportional(13.0),
        theme::TEXT,
        row.rect.width() - 40.0,
    );
    row.clicked()
}

fn show_libraries(ui: &mut Ui, view: &mut InspectorView, tuning: &mut Tuning, form: &mut Form) {
    let (inspector, none) = (&mut *view.inspector, SmolStr::default());
    inspector.shows_level_rules |= list_row(
        ui,
        "This level's rules",
        &none,
        Icon::ListChecks,
        inspector.shows_level_rules,
        form,
    );
    ui.separator();
    let nouns = cast::nouns(&form.document.game.tuning);
    let Some(mut noun) =
        inspector.entry.map(|(noun, _)| noun).or(nouns.first().map(|(noun, _)| *noun))
    else {
        return;
    };
    let mut has_picked = false;
    for pair in nouns.chunks(2) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let width = (ui.available_width() - 2.0) / 2.0;
            for (other, label) in pair {
                if ui
                    .add_sized([width, theme::ROW], Button::selectable(*other == noun, *label))
                    .clicked()
                {
                    (noun, has_picked) = (other, true);
                }
            }
        });
    }
    let ready = view
        .mode
        .ready_entries()
        .filter(|ready| noun == if ready.library(KIND).is_some() { KIND } else { WEAPON });
    let Some(library) = tuning.library_mut(noun) else { return };
    let entries = library.entries();
    let known = entries.iter().find(|(id, _)| inspector.entry == Some((noun, *id)));
    let mut chosen = known.or(entries.first()).map(|(id, _)| *id);
    let before = chosen;
    ui.horizontal(|ui| show_buttons(ui, library, ready, &mut chosen, form));
    ScrollArea::vertical().id_salt(noun).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let icon = if noun == "signal" {
            Icon::Radio
        } else if noun == KIND {
            Icon::EyeOff
        } else {
            Icon::Hash
        };
        for (id, entry) in library.entries() {
            let is_chosen = chosen == Some(id) && !inspector.shows_level_rules;
            if list_row(ui, entry.name(), entry.picture(), icon, is_chosen, form) {
                (chosen, has_picked) = (Some(id), true);
            }
        }
    });
    inspector.shows_level_rules &= !has_picked && chosen == before;
    inspector.entry = Some((noun, chosen.unwrap_or(form.fresh)));
}

fn show_buttons(
    ui: &mut Ui,
    library: &mut dyn Library,
    ready: Option<&'static Tuning>,
    chosen: &mut Link,
    form: &mut Form,
) {
    let noun = library.noun();
    ui.spacing_mut().item_spacing.x = 1.0;
    let add = ui.add_enabled(!library.is_full(), Button::new((theme::icon(Icon::Plus), "Add")));
    let add = add.accessible_name(format!("Add {}", with_article(noun)));
    let mut adds_blank = add.clicked() && ready.is_none();
    if let Some(ready) = ready {
        Popup::menu(&add).show(|ui| adds_blank = show_ready(ui, ready, library, form));
    }
    let mut like = None;
    if let Some(id) = *chosen {
        if theme::icon_button(ui, Icon::Copy, &format!("Duplicate this {noun}")).clicked() {
            like = Some(id);
        }
        if theme::icon_button(ui, Icon::Trash2, &format!("Delete this {noun}")).clicked() {
            library.delete(id);
            (*chosen, form.touched) = (None, Some("delete".into()));
        }
        if noun == KIND && theme::icon_button(ui, Icon::Brush, "Place this kind").clicked() {
            place(id, form);
        }
    }
    if adds_blank || like.is_some() {
        cast::add_named(library, form.fresh, like, "");
        (*chosen, form.touched) = (Some(form.fresh), Some(format!("new {noun}").into()));
    }
}

/// Takes a kind up as the brush, and gives the canvas its room back.
fn place(id: Id, form: &mut Form) {
    let mut presets = Object::presets(&form.document.game.tuning).into_iter();
    if let Some(preset) = presets.find(|preset| preset.object.entry() == Some((KIND, id))) {
        form.cx
            .actions
            .push(Action::TakeBrush(Brush::Preset(Box::new(preset.object)), ToolKind::Brush));
        form.cx.actions.push(Action::ShowTab(Tab::Level));
    }
}

/// Says whether a blank kind was asked for. A ready one that the game has already is only shown.
fn show_ready(ui: &mut Ui, ready: &'static Tuning, library: &dyn Library, form: &mut Form) -> bool {
    ui.set_width(5.0 * 63.0 + 4.0);
    tiles(ui, |ui| {
        let graphics = &mut form.cx.services.graphics;
        let wants_blank = tile(ui, graphics, &"kind_blank".into(), "Blank", false).clicked();
        for (id, kind) in ready.library(library.noun()).iter().flat_map(|kinds| kinds.entries()) {
            let is_here = library.entry(id).is_some();
            if tile(ui, graphics, kind.picture(), kind.name(), is_here).clicked() {
                let noun = library.noun();
                form.cx
                    .actions
                    .extend([Action::Adopt(ready, noun, id), Action::EditEntry(noun, id)]);
            }
        }
        wants_blank
    })
}
