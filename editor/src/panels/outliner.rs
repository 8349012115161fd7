//! The outliner: everything in the level by name, to search, hide, lock, show alone and group.

use super::{Action, PanelContext, card, line};
use crate::canvas::routes;
use crate::command::Command;
use crate::session::{EditSession, Selection, Shown};
use crate::theme;
use egui::{Align2, FontId, Rect, ScrollArea, Sense, TextEdit, Ui, UiBuilder, vec2};
use lucide_icons::Icon;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};
use triptych_core::SmolStr;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::sort::SharedSort;
use triptych_core::model::level::Level;
use triptych_core::model::outline::Outline;

const ROW_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub struct Outliner {
    /// Whether it takes the palette's place.
    pub is_open: bool,
    filter: String,
    folded: BTreeSet<Id>,
    /// The group whose name is being typed, and that name.
    renaming: Option<(Id, String)>,
    rows: Vec<Row>,
    /// What the rows were listed for.
    listed: (Weak<Level>, String, BTreeSet<Id>),
}

struct Row {
    id: Id,
    title: String,
    depth: u8,
    icon: Icon,
    color: egui::Color32,
    is_group: bool,
    /// The object and the paths that it follows, or all that is in the group.
    objects: Vec<Id>,
}

impl Outliner {
    /// Groups, and then the other objects: waves as they come, and the rest by name.
    fn list(&mut self, shown: &Shown) {
        let (level, titles, wanted) =
            (&shown.level, shown.titles(), self.filter.trim().to_lowercase());
        let (mut paths, mut by_group) =
            (BTreeMap::<Id, Vec<Id>>::new(), BTreeMap::<Link, Vec<Id>>::new());
        for (id, _) in level.objects.iter() {
            match titles.followers.get(&id) {
                Some(follower) => paths.entry(follower.id).or_default().push(id),
                None => by_group.entry(level.outline.group_of(id)).or_default().push(id),
            }
        }
        paths
            .values_mut()
            .for_each(|paths| paths.shared_sort_by_key(|path| titles.followers[path].place));
        let with_paths = |id: Id| {
            Vec::from_iter([id].into_iter().chain(paths.get(&id).into_iter().flatten().copied()))
        };
        let row = |id: Id, depth: u8| {
            let (icon, color) = match level.path(Some(id)) {
                Some(path) => (Icon::Spline, routes::color_of(id, path, titles)),
                None if shown.plan.waves.contains_key(&id) => {
                    (Icon::Swords, routes::color_for(id, 0))
                }
                None => (Icon::Box, theme::WEAK),
            };
            // Under its follower, a path need not say whose it is.
            let owner = titles
                .followers
                .get(&id)
                .filter(|_| wanted.is_empty())
                .map(|it| format!("{}: ", titles.of(it.id)));
            let title =
                owner.and_then(|owner| titles.of(id).strip_prefix(&owner)).unwrap_or(titles.of(id));
            Row {
                id,
                title: title.to_owned(),
                depth,
                icon,
                color,
                is_group: false,
                objects: with_paths(id),
            }
        };
        let mut groups = Vec::from_iter(by_group);
        groups.shared_sort_by_key(|(group, _)| {
            (group.is_none(), group.and_then(|id| level.outline.groups.get(id)))
        });
        self.rows.clear();
        for (group, mut members) in groups {
            members.shared_sort_by_key(|id| {
                (shown.plan.span(*id).map_or(u32::MAX, |span| span.start), titles.of(*id))
            });
            let is_folded = group.is_some_and(|id| self.folded.contains(&id)) && wanted.is_empty();
            if let Some((id, name)) = group.and_then(|id| Some((id, level.outline.groups.get(id)?)))
            {
                let icon = if is_folded { Icon::ChevronRight } else { Icon::ChevronDown };
                let objects = members.iter().flat_map(|id| with_paths(*id)).collect();
                self.rows.push(Row {
                    id,
                    title: name.to_string(),
                    depth: 0,
                    icon,
                    color: theme::WEAK,
                    is_group: true,
                    objects,
                });
            }
            for id in members.into_iter().filter(|_| !is_folded) {
                let depth = |place: usize| u8::from(group.is_some()) + u8::from(place > 0);
                self.rows.extend(
                    with_paths(id).into_iter().enumerate().map(|(place, id)| row(id, depth(place))),
                );
            }
        }
        let label =
            |row: &Row| level.objects.get(row.id).map_or("", |it| it.label(&shown.game.tuning));
        self.rows.retain(|row| {
            [&row.title, label(row)].iter().any(|words| words.to_lowercase().contains(&wanted))
        });
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &EditSession,
        shown: &Shown,
        cx: &mut PanelContext,
    ) {
        ui.horizontal(|ui| {
            let search =
                TextEdit::singleline(&mut self.filter).prefix(theme::icon(Icon::Search).weak());
            let search =
                search.hint_text("Search").desired_width(ui.available_width() - 46.0).margin(5);
            ui.add(search).accessible_name("Search the level");
            cx.button(ui, Command::Group);
        });
        let (level, filter, folded) = &self.listed;
        let is_fresh =
            level.as_ptr() == Arc::as_ptr(&shown.level) || session.project.history.in_gesture();
        if !(is_fresh && *filter == self.filter && *folded == self.folded) {
            self.list(shown);
            self.listed = (Arc::downgrade(&shown.level), self.filter.clone(), self.folded.clone());
        }
        if self.rows.is_empty() {
            ui.weak(if self.filter.is_empty() {
                "Nothing is placed yet."
            } else {
                "Nothing matches."
            });
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let rows = std::mem::take(&mut self.rows);
        let area = ScrollArea::vertical().id_salt("outliner").auto_shrink(false);
        area.content_margin(egui::Margin { right: 8, ..egui::Margin::ZERO }).show_rows(
            ui,
            ROW_HEIGHT,
            rows.len(),
            |ui, range| {
                for row in &rows[range] {
                    ui.push_id(row.id, |ui| {
                        self.show_row(ui, row, session, &shown.level.outline, cx)
                    });
                }
            },
        );
        self.rows = rows;
    }

    fn show_name_field(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some((id, name)) = &mut self.renaming else { return };
        let field = ui.add_sized([ui.available_width(), ROW_HEIGHT], TextEdit::singleline(name));
        if field.lost_focus() {
            let (id, name) = (*id, SmolStr::from(name.trim()));
            if !name.is_empty() && !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                cx.edit(move |session, _| {
                    session.change_outline("rename", |outline| outline.groups.insert(id, name))
                });
            }
            self.renaming = None;
        } else {
            field.accessible_name("Name of the group").request_focus();
        }
    }

    fn show_row(
        &mut self,
        ui: &mut Ui,
        row: &Row,
        session: &EditSession,
        outline: &Outline,
        cx: &mut PanelContext,
    ) {
        if self.renaming.as_ref().is_some_and(|(id, _)| *id == row.id) {
            return self.show_name_field(ui, cx);
        }
        let own = if row.is_group { row.objects.clone() } else { vec![row.id] };
        let is_chosen = own.iter().all(|id| session.selection.objects.contains(id));
        let response =
            card(ui, vec2(ui.available_width(), ROW_HEIGHT), &row.title, is_chosen, Sense::click());
        let left = response.rect.left_center() + vec2(12.0 + 12.0 * f32::from(row.depth), 0.0);
        let switches_from = show_switches(
            ui,
            row,
            response.rect,
            [&outline.hidden, &outline.locked, &session.solo],
            cx,
        );
        let color =
            if own.iter().any(|id| session.is_shown(*id)) { theme::TEXT } else { theme::WEAK };
        theme::paint_icon(ui.painter(), left, row.icon, 12.0, row.color);
        let font = if row.is_group { theme::bold_font(12.5) } else { FontId::proportional(12.5) };
        line(
            ui,
            left + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            &row.title,
            font,
            color,
            switches_from - left.x - 14.0,
        );

        let is_on_arrow =
            row.is_group && response.interact_pointer_pos().is_some_and(|at| at.x < left.x + 10.0);
        if response.double_clicked() && row.is_group && !is_on_arrow {
            self.renaming = Some((row.id, row.title.clone()));
        } else if response.clicked() && is_on_arrow {
            self.folded = &self.folded ^ &BTreeSet::from([row.id]);
        } else if response.clicked() {
            let (adds, own) =
                (ui.input(|input| input.modifiers.shift || input.modifiers.command), own.clone());
            let kept = if adds { session.selection.objects.clone() } else { BTreeSet::new() };
            cx.actions.push(Action::Select(Selection::of(&kept ^ &BTreeSet::from_iter(own))));
        }
        response.context_menu(|ui| self.show_menu(ui, row, own, outline, cx));
    }

    fn show_menu(
        &mut self,
        ui: &mut Ui,
        row: &Row,
        own: Vec<Id>,
        outline: &Outline,
        cx: &mut PanelContext,
    ) {
        if row.is_group && ui.button("Rename").clicked() {
            self.renaming = Some((row.id, row.title.clone()));
        }
        let now = if row.is_group { Some(row.id) } else { outline.group_of(row.id) };
        let leave = now
            .map(|_| (None, if row.is_group { "Ungroup" } else { "Leave the group" }.to_owned()));
        let others = outline.groups.iter().filter(|(id, _)| Some(*id) != now);
        for (group, label) in
            leave.into_iter().chain(others.map(|(id, name)| (Some(id), format!("Move to {name}"))))
        {
            if ui.button(label).clicked() {
                let own = own.clone();
                cx.edit(move |session, _| {
                    session.change_outline("group", |outline| {
                        outline.members.retain(|id, _| !own.contains(id));
                        outline.members.extend(own.iter().filter_map(|id| Some((*id, group?))));
                    })
                });
            }
        }
        cx.menu_item(ui, Command::Group);
    }
}

/// Hide, lock and solo: those that are on, and all three under the pointer. Returns their left edge.
fn show_switches(
    ui: &mut Ui,
    row: &Row,
    within: Rect,
    sets: [&BTreeSet<Id>; 3],
    cx: &mut PanelContext,
) -> f32 {
    const SIDE: f32 = 20.0;
    let looks = [
        [(Icon::Eye, "Hide"), (Icon::EyeOff, "Show")],
        [(Icon::LockOpen, "Lock"), (Icon::Lock, "Unlock")],
        [(Icon::Focus, "Show only"), (Icon::Focus, "Show more than")],
    ];
    let mut edge = within.right();
    for (place, (set, looks)) in sets.into_iter().zip(looks).enumerate() {
        let is_on = row.objects.iter().all(|id| set.contains(id));
        if !is_on && !ui.rect_contains_pointer(within) {
            continue;
        }
        let ((icon, verb), middle) = (
            looks[usize::from(is_on)],
            within.right_center() - vec2(SIDE * (place as f32 + 0.5), 0.0),
        );
        let (rect, name) =
            (Rect::from_center_size(middle, vec2(SIDE, SIDE)), format!("{verb} {}", row.title));
        let switch = card(
            &mut ui.new_child(UiBuilder::new().id_salt(place).max_rect(rect)),
            rect.size(),
            &name,
            false,
            Sense::click(),
        );
        theme::paint_icon(
            ui.painter(),
            middle,
            icon,
            12.0,
            if is_on { theme::WARNING } else { theme::WEAK },
        );
        edge = rect.left();
        if switch.on_hover_text(name).clicked() {
            let ids = BTreeSet::from_iter(row.objects.iter().copied());
            let switched = move |set: &BTreeSet<Id>| if is_on { set - &ids } else { set | &ids };
            cx.edit(move |session, _| match place {
                0 => session.change_outline("visibility", |outline| {
                    outline.hidden = switched(&outline.hidden)
                }),
                1 => session
                    .change_outline("lock", |outline| outline.locked = switched(&outline.locked)),
                _ => session.solo = switched(&session.solo),
            });
        }
    }
    edge
}
