//! The first page: the selected points or objects, edited together, or else the level.

use super::InspectorView;
use super::form::{Form, row};
use crate::command::Command;
use crate::panels::Action;
use crate::session::{EditSession, Turn};
use crate::theme;
use egui::Ui;
use lucide_icons::Icon;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::math::{Ticks, seconds};
use triptych_core::games::registry::Object;
use triptych_core::model::level::Level;
use triptych_core::model::path::Path;
use triptych_core::schema::{self, Field, Setting, Target, Text, ValueMut};

const MOST_OFFERS: usize = 40;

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
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let turns = [Turn::FlipAcross, Turn::FlipDown, Turn::Clockwise].map(Command::Turn);
        for command in turns.into_iter().chain([
            Command::Reverse,
            Command::Corners,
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
        ui.push_id(first, |ui| {
            form.fields(ui, &mut *after);
            view.mode.show_object(ui, &mut after, view.session, form);
        });
        if after != *before
            && let Some(level) = view.session.edit_level()
        {
            alike.iter().for_each(|(id, _)| {
                if let Some(object) = level.objects.get_mut(*id) {
                    object.adopt(before, &after);
                }
            });
        }
        if let Some(route) =
            view.routes.and_then(|routes| routes.get(&first)).filter(|_| alike.len() == 1)
        {
            row(ui, "Length", |ui| {
                _ = ui.label(format!(
                    "{:.0} px in {:.1} s",
                    route.length(),
                    seconds(route.duration() as Ticks)
                ))
            });
            show_followers(ui, view.session, level, first, form);
        }
        ui.add_space(theme::GAP);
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
    if after != before
        && let Some(level) = session.edit_level()
    {
        for (id, index) in points {
            if let Some(path) = level.objects.get_mut(id).and_then(Object::get_mut::<Path>) {
                path.points[index].adopt(&before, &after);
            }
        }
    }
    ui.add_space(theme::GAP);
}

/// Calls `visit` with the label and the value of each link to a path, in order.
fn path_links(object: &mut Object, mut visit: impl FnMut(&str, &mut Link)) {
    schema::walk_mut(&mut **object, &mut |label, value| {
        if let ValueMut::Link(link, Target::Path(_)) = value {
            visit(label, link);
        }
    });
}

/// Everything that could follow a path, ticked where it does.
fn show_followers(
    ui: &mut Ui,
    session: &mut EditSession,
    level: &Level,
    path: Id,
    form: &mut Form,
) {
    ui.add_space(theme::GAP);
    ui.label(theme::caption("Followed by"));
    let (mut offers, mut titles, tuning) = (0, Vec::new(), &form.document.game.tuning);
    for (id, object) in level.objects.iter().filter(|(_, object)| object.get::<Path>().is_none()) {
        let (mut edited, mut labels) = (object.clone(), Vec::new());
        titles.push(object.title(tuning));
        let title = match titles.iter().filter(|earlier| **earlier == object.title(tuning)).count()
        {
            1 => object.title(tuning).to_string(),
            nth => format!("{} {nth}", object.title(tuning)),
        };
        path_links(&mut edited, |label, link| {
            labels.push(label.to_owned());
            offers += 1;
            if offers > MOST_OFFERS && *link != Some(path) {
                return;
            }
            let nth = labels.iter().filter(|earlier| **earlier == label).count();
            let words = format!(
                "{title} · {label}{}",
                if nth > 1 { format!(" {nth}") } else { String::new() }
            );
            let mut follows = *link == Some(path);
            let select = |ui: &mut Ui| {
                theme::icon_button(ui, Icon::MousePointer2, &format!("Select {title}")).clicked()
            };
            let (tick, selected) = egui::Sides::new().shrink_left().truncate().show(
                ui,
                |ui| theme::checkbox(ui, &mut follows, &words),
                select,
            );
            if tick.changed() {
                *link = follows.then_some(path);
            }
            form.cx.actions.extend(selected.then_some(Action::Select(id)));
        });
        if edited != *object
            && let Some(level) = session.edit_level()
        {
            level.objects.insert(id, edited.clone());
        }
    }
    if offers == 0 {
        ui.weak("Place something that can follow a path, then tick it here.");
    }
}
