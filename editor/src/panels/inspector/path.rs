//! The rest of a selected path's page: its shape, its speeds, its points and its followers.

use super::InspectorView;
use super::form::Form;
use super::number::number;
use crate::canvas::routes;
use crate::command::Command;
use crate::panels::widgets::{row, section};
use crate::panels::{Action, card};
use crate::paths::reshape;
use crate::paths::shapes::Shape;
use crate::session::{EditSession, Selection, path_mut};
use crate::theme;
use egui::{
    Align2, FontId, Popup, Rect, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::math::{self, Ticks, seconds};
use triptych_core::base::sort::SharedSort;
use triptych_core::games::registry::Object;
use triptych_core::model::level::Level;
use triptych_core::model::path::{Path, Route};
use triptych_core::scene::Color;
use triptych_core::schema::{self, Pair, Target, ValueMut, range};

const MOST_OFFERS: usize = 40;
/// A path with more points has no graph, where they could not be told apart.
const MOST_GRAPHED: usize = 64;

pub fn show(ui: &mut Ui, (id, path): (Id, &Path), view: &mut InspectorView, form: &mut Form) {
    let (Some(shown), Some(level), session) = (view.shown, form.level, &mut *view.session) else {
        return;
    };
    show_shapes(ui, session, form);
    let Some(route) = shown.routes.get(&id) else { return };
    let mut drawing = path.drawing.clone();
    row(ui, "Symmetric", |ui| {
        theme::checkbox(ui, &mut drawing.symmetric, "")
            .on_hover_text("Mirror it about its last point, and keep both halves alike");
    });
    row(ui, "Colour", |ui| {
        let automatic =
            form.titles.map_or(routes::QUIET, |titles| routes::color_of(id, path, titles));
        let [r, g, b, _] =
            if drawing.color.0[3] == 0 { automatic.to_array() } else { drawing.color.0 };
        let mut color = [r, g, b];
        if ui.color_edit_button_srgb(&mut color).changed() {
            drawing.color = Color([color[0], color[1], color[2], 255]);
        }
    });
    if drawing != path.drawing
        && let Some(edited) = session.edit_level().and_then(|level| path_mut(level, id))
    {
        if drawing.symmetric && !path.drawing.symmetric {
            reshape::make_symmetric(edited);
        }
        (edited.drawing, form.touched) = (drawing, Some("path".into()));
    }
    row(ui, "Length", |ui| {
        _ = ui.label(format!(
            "{:.0} px in {:.1} s",
            route.length(),
            seconds(route.duration() as Ticks)
        ))
    });
    if (2..=MOST_GRAPHED).contains(&path.points.len()) {
        section(ui, "Speed along it", true, |ui| show_speeds(ui, (id, path), session, form));
    }
    section(ui, "Points", false, |ui| show_table(ui, (id, path), session, form));
    show_followers(ui, session, level, id, form);
}

/// A button with a picture of a path.
fn sketch(ui: &mut Ui, path: &Path, name: &str) -> bool {
    let button = card(ui, vec2(30.0, 26.0), name, false, Sense::click());
    if let Some(route) = Route::new(&schema::clamped(path)) {
        let bounds = math::Rect::around(route.outline()).unwrap_or_default();
        let scale = (triptych_core::vec2(22.0, 16.0) / bounds.size().max(triptych_core::Vec2::ONE))
            .min_element();
        let places = (0..=60).map(|step| route.along(route.duration() * f64::from(step) / 60.0));
        let line = places.map(|at| {
            button.rect.center() + egui::Vec2::from(((at - bounds.centre()) * scale).to_array())
        });
        ui.painter().line(line.collect(), Stroke::new(1.25, theme::TEXT));
    }
    button.on_hover_text(name).clicked()
}

fn show_shapes(ui: &mut Ui, session: &EditSession, form: &mut Form) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.weak("Shape");
        ui.add_space(14.0);
        for shape in Shape::ALL {
            if sketch(
                ui,
                &shape.within(math::Rect::of_size(triptych_core::vec2(66.0, 40.0))),
                shape.label(),
            ) {
                form.cx
                    .actions
                    .push(Action::Reshape(shape.within(session.room_for_shape()).into()));
            }
        }
        let library = theme::icon_button(ui, Icon::Library, "The game's paths");
        Popup::menu(&library).show(|ui| show_library(ui, session, form));
    });
}

fn show_library(ui: &mut Ui, session: &EditSession, form: &mut Form) {
    let mut kept = Vec::from_iter(form.document.game.paths.iter());
    kept.shared_sort_by_key(|(_, path)| &path.name);
    ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
        for (id, path) in kept {
            ui.horizontal(|ui| {
                if sketch(ui, path, &format!("Use {}", path.name))
                    | ui.button(path.name.as_str()).clicked()
                {
                    form.cx.actions.push(Action::Reshape(path.clone().into()));
                }
                if theme::icon_button(ui, Icon::X, &format!("Forget {}", path.name)).clicked() {
                    form.cx.edit(move |session, _| {
                        session.project.history.edit().game_mut().paths.remove(id);
                        session.commit("forget path");
                    });
                }
            });
        }
    });
    if let Some((id, path)) = session.only_path().filter(|(_, path)| !path.points.is_empty())
        && theme::button(ui, Icon::Plus, "Keep this path for any level").clicked()
    {
        let name = form.titles.map_or(path.name.as_str(), |titles| titles.of(id)).to_owned();
        form.cx.edit(move |session, _| session.keep_path(&name));
    }
    form.cx.menu_item(ui, Command::PathsFromSvg);
}

/// Each point's speed over its distance along the path. Doubling is the same height anywhere.
fn show_speeds(ui: &mut Ui, (id, path): (Id, &Path), session: &mut EditSession, form: &mut Form) {
    const OCTAVES: std::ops::RangeInclusive<f32> = -3.0..=2.5;
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), Sense::hover());
    let (rect, painter) = (
        Rect::from_min_max(whole.min + vec2(38.0, 8.0), whole.max - vec2(10.0, 8.0)),
        ui.painter().clone(),
    );
    let y = |percent: f32| {
        egui::remap_clamp((percent / 100.0).log2(), OCTAVES, rect.bottom()..=rect.top())
    };
    painter.rect_filled(whole, theme::RADIUS, theme::WELL);
    for percent in [25.0, 100.0, 400.0] {
        painter.hline(rect.x_range(), y(percent), Stroke::new(1.0, theme::LINE));
        painter.text(
            pos2(rect.left() - 7.0, y(percent)),
            Align2::RIGHT_CENTER,
            format!("{percent}%"),
            FontId::proportional(9.5),
            theme::WEAK,
        );
    }
    let mut along = vec![0.0];
    path.curves().for_each(|curve| along.push(along[along.len() - 1] + curve.longest().max(1.0)));
    let places =
        Vec::from_iter(along.iter().zip(path.points.iter().cycle()).map(|(distance, point)| {
            pos2(
                rect.left() + rect.width() * distance / along[along.len() - 1],
                y(point.speed.max(1.0)),
            )
        }));
    painter.line(places.clone(), Stroke::new(1.5, theme::ACCENT));
    for (index, at) in places.into_iter().enumerate().take(path.points.len()) {
        let knob = ui.interact(
            Rect::from_center_size(at, vec2(14.0, 18.0)),
            ui.scope_id().with(index),
            Sense::DRAG,
        );
        knob.widget_info(|| {
            WidgetInfo::labeled(Role::Slider, true, format!("Speed of point {}", index + 1))
        });
        let is_lit =
            knob.hovered() || knob.dragged() || session.selection.points.contains(&(id, index));
        painter.circle(
            at,
            4.0,
            if is_lit { theme::TEXT } else { theme::WELL },
            Stroke::new(1.5, theme::ACCENT),
        );
        if let Some(pointer) =
            knob.interact_pointer_pos().filter(|_| knob.drag_delta() != egui::Vec2::ZERO)
        {
            let percent =
                egui::remap_clamp(pointer.y, rect.bottom()..=rect.top(), OCTAVES).exp2() * 100.0;
            session
                .change_points(id, |path| path.points[index].speed = (percent / 5.0).round() * 5.0);
            form.touched = Some("speed".into());
        }
        if knob.on_hover_cursor(egui::CursorIcon::ResizeVertical).hovered() {
            form.help = format!(
                "Point {} is passed at {}% of the path's speed. Drag it up or down.",
                index + 1,
                path.points[index].speed
            );
        }
    }
}

fn show_table(ui: &mut Ui, (id, path): (Id, &Path), session: &mut EditSession, form: &mut Form) {
    const HEADINGS: [&str; 4] = ["x", "y", "Speed", "Wait"];
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    let [place, speed, wait] =
        [Pair::Place.range(), range(1.0, 2000.0, "%"), schema::ticks(0, 36_000)]
            .map(|range| form.measure(range));
    let table =
        TableBuilder::new(ui).id_salt("points").min_scrolled_height(0.0).max_scroll_height(260.0);
    let table =
        table.column(Column::exact(22.0)).columns(Column::remainder().clip(true), HEADINGS.len());
    let table = table.header(16.0, |mut row| {
        for heading in [""].into_iter().chain(HEADINGS) {
            row.col(|ui| {
                _ = ui.vertical_centered(|ui| ui.label(egui::RichText::new(heading).small().weak()))
            });
        }
    });
    table.body(|body| {
        body.rows(theme::ROW, path.points.len(), |mut row| {
            let (index, mut point) = (row.index(), path.points[row.index()].clone());
            row.col(|ui| {
                let is_chosen = session.selection.points.contains(&(id, index));
                let button = egui::Button::selectable(is_chosen, (index + 1).to_string()).small();
                let button = ui.add_sized(ui.available_size(), button);
                if button.accessible_name(format!("Select point {}", index + 1)).clicked() {
                    form.cx.actions.push(Action::Select(Selection::of_points([(id, index)])));
                }
            });
            for (column, heading) in HEADINGS.into_iter().enumerate() {
                row.col(|ui| {
                    let width = ui.available_width();
                    let field = match column {
                        0 | 1 => number(ui, &mut point.at[column], place, false, width),
                        2 => number(ui, &mut point.speed, speed, true, width),
                        _ => number(ui, &mut point.wait, wait, true, width),
                    };
                    field.accessible_name(format!("{heading} of point {} in the table", index + 1));
                });
            }
            if point != path.points[index] {
                session
                    .change_points(id, |path| path.points.get_mut(index).map(|old| *old = point));
                form.touched = Some("point".into());
            }
        });
    });
}

/// Calls `visit` with the label and the value of each link to a path, in order.
fn path_links(object: &mut Object, mut visit: impl FnMut(&str, &mut Link)) {
    for field in object.fields_mut().into_iter().filter(|field| field.shown) {
        schema::walk_value_mut(field.label, field.value, &mut |label, value| {
            if let ValueMut::Link(link, Target::Path(_)) = value {
                visit(label, link);
            }
        });
    }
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
    let (mut offers, tuning) = (0, &form.document.game.tuning);
    for (id, object) in level.objects.iter().filter(|(_, object)| object.get::<Path>().is_none()) {
        let mut has_a_row = false;
        schema::walk(&**object, &mut |_, value| {
            if let schema::Value::Link(link, Target::Path(_)) = value {
                has_a_row |= offers < MOST_OFFERS || *link == Some(path);
            }
        });
        if !has_a_row {
            continue;
        }
        let (mut edited, mut labels) = (object.clone(), Vec::new());
        let title = form.titles.map_or(object.title(tuning), |titles| titles.of(id));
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
            form.cx.actions.extend(selected.then_some(Action::Select(Selection::of([id]))));
        });
        if edited != *object
            && let Some(level) = session.edit_level()
        {
            level.objects.insert(id, edited.clone());
            if level.path(Some(path)).is_some_and(|path| path.end == Path::default().end) {
                session.suit_end(path);
            }
        }
    }
    if offers == 0 {
        ui.weak("Place something that can follow a path, then tick it here.");
    }
}
