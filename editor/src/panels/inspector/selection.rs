//! The first page: the selected points or objects, edited together, or else the level.

use super::InspectorView;
use super::form::Form;
use crate::command::Command;
use crate::panels::widgets::row;
use crate::session::{EditSession, Turn};
use crate::theme;
use egui::Ui;
use lucide_icons::Icon;
use triptych_core::games::registry::Object;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::patch::Scope;
use triptych_core::model::path::Path;
use triptych_core::schema::{self, Field, Setting, Text, ValueMut};

pub fn show(ui: &mut Ui, view: &mut InspectorView, form: &mut Form) {
    let Some(level) = form.level else { return };
    let selection = view.session.selection.clone();
    view.mode.show_first(ui, view.session, form);
    if selection.is_empty() || selection.only().is_some() {
        super::moment::show(ui, selection.only(), view, form);
    }
    if selection.is_empty() {
        if !show_layer(ui, view.session, form) {
            show_level(ui, view.mode, view.session, level, form);
        }
        return;
    }
    form.opens_groups = view.session.has_grid();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let turns = [Turn::FlipAcross, Turn::FlipDown, Turn::Clockwise].map(Command::Turn);
        for command in turns.into_iter().chain([
            Command::Reverse,
            Command::Corners,
            if view.session.paths_to_join().is_some() {
                Command::JoinPaths
            } else {
                Command::SplitPath
            },
            Command::Duplicate,
            Command::Delete,
        ]) {
            form.cx.button(ui, command);
        }
    });
    if !selection.cells.is_empty() {
        ui.horizontal(|ui| {
            ui.label(theme::caption(&format!(
                "Cells × {}",
                triptych_core::base::format::grouped(selection.cells.count())
            )));
            if theme::button(ui, Icon::Stamp, "Save as a stamp").clicked() {
                form.cx.services.run(Command::SaveStamp);
            }
        });
        show_art_choice(ui, view.session);
    }
    ui.push_id(&selection.points, |ui| show_points(ui, view.session, level, form));

    let objects: Vec<_> =
        selection.objects.iter().filter_map(|id| Some((*id, level.objects.get(*id)?))).collect();
    for kind in Object::defaults().iter().map(Object::kind) {
        let alike: Vec<_> =
            objects.iter().copied().filter(|(_, object)| object.kind() == kind).collect();
        let Some(&(first, before)) = alike.first() else { continue };
        ui.label(theme::caption(&if alike.len() == 1 {
            before.label(&form.document.game.tuning).to_owned()
        } else {
            format!("{} × {}", kind.label, alike.len())
        }));
        let mut after = before.clone();
        form.pinned = view.session.context().is_some_and(|cx| before.pinned_to(cx).is_some());
        form.parts = schema::parts(&**before);
        ui.push_id(first, |ui| {
            form.fields(ui, &mut *after);
            view.mode.show_object(ui, &mut after, view.session, form);
        });
        if after != *before {
            let (cx, mut rng) =
                (Context { level, tuning: &form.document.game.tuning }, view.session.rng.clone());
            for (id, object) in &alike {
                let mut changed = (*object).clone();
                changed.adopt(before, &after);
                changed.keep_clear(object, cx);
                schema::renew_parts(&mut *changed, &mut rng);
                view.session
                    .edit_level()
                    .into_iter()
                    .for_each(|level| level.objects.insert(*id, changed.clone()));
            }
            view.session.rng = rng;
        }
        if let Some(path) = before.get::<Path>().filter(|_| alike.len() == 1) {
            ui.push_id("path", |ui| super::path::show(ui, (first, path), view, form));
        }
        ui.add_space(theme::GAP);
    }
}

fn show_art_choice(ui: &mut Ui, session: &mut EditSession) {
    let (layers, mut takes_art) =
        (session.art_over_selection().join(", "), session.scope() != Scope::Terrain);
    if layers.is_empty() && takes_art {
        return;
    }
    if theme::checkbox(ui, &mut takes_art, "With the art over them").changed() {
        session.set_takes_art(takes_art);
    }
    if takes_art {
        ui.label(egui::RichText::new(format!("It is on: {layers}")).small().weak());
    }
}

fn show_level(
    ui: &mut Ui,
    mode: &mut dyn super::PanelMode,
    session: &mut EditSession,
    level: &Level,
    form: &mut Form,
) {
    let (mut name, mut settings) = (level.name.clone(), level.settings.clone());
    let help = "Shown in the list of levels, and to the player as the level begins.";
    form.field(
        ui,
        Field {
            key: "name",
            label: "Name",
            help,
            shown: true,
            value: ValueMut::Text(&mut name, Text::Line),
        },
    );
    if let Some(sides) = level.kind().info().level_sides {
        let size = level.size() / level.kind().info().unit;
        row(ui, "Size", |ui| {
            let size = egui::Button::new(format!("{} × {} {}…", size.x, size.y, sides.unit));
            if ui
                .add_sized([ui.available_width(), theme::ROW], size)
                .accessible_name("Resize")
                .clicked()
            {
                form.cx.services.run(Command::Resize);
            }
        });
    }
    mode.show_settings(ui, &mut settings, session, form);
    form.fields(ui, &mut *settings);
    if (&name, &settings) != (&level.name, &level.settings)
        && let Some(level) = session.edit_level()
    {
        (level.name, level.settings) = (name, settings);
    }
    mode.show_tuning(ui, session, form);
}

/// The chosen art layer's settings, if one is chosen.
fn show_layer(ui: &mut Ui, session: &mut EditSession, form: &mut Form) -> bool {
    let (Some(before), id) = (session.art_layer().map(|layer| layer.style.clone()), session.layer)
    else {
        return false;
    };
    let mut style = before.clone();
    ui.label(theme::caption("Layer"));
    ui.push_id(id, |ui| form.fields(ui, &mut style));
    if style.image != before.image
        && !style.image.is_empty()
        && session.art_layer().is_some_and(|layer| layer.tiles.is_empty())
    {
        style.tile = form.cx.services.graphics.frame_size(&style.image, None);
    }
    if style != before
        && let Some(layer) = session.edit_level().and_then(|level| level.layers.find_mut(id))
    {
        layer.style = style;
    }
    ui.push_id("auto-tiling", |ui| super::auto_layer::show(ui, session, form));
    true
}

fn show_points(ui: &mut Ui, session: &mut EditSession, level: &Level, form: &mut Form) {
    let points: Vec<_> = session.selection.points_in(level).map(|(point, _)| point).collect();
    let Some(((_, index), before)) =
        session.selection.points_in(level).next().map(|(at, point)| (at, point.clone()))
    else {
        return;
    };
    ui.label(theme::caption(&if points.len() == 1 {
        format!("Point {}", index + 1)
    } else {
        format!("Point × {}", points.len())
    }));
    let mut after = before.clone();
    form.fields(ui, &mut after);
    for (id, index) in points.into_iter().filter(|_| after != before) {
        session.change_points(id, |path| {
            path.points.get_mut(index).map(|point| point.adopt(&before, &after))
        });
    }
    ui.add_space(theme::GAP);
}
