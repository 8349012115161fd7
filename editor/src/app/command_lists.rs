//! The two lists of commands: the palette that finds one by name, and the table of keys.

use super::App;
use crate::command::{self, About};
use crate::theme;
use crate::theme::buttons;
use egui::{Align, Button, Key, Layout, Modifiers, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;
use triptych_core::base::sort::SharedSort;
use triptych_core::model::kind::Kind;

/// What the mouse and a few keys do, which are not commands, under their headings.
const GESTURES: [(&str, &[(&str, &str)]); 3] = [
    (
        "On the canvas",
        &[
            ("Pan", "Space-drag"),
            ("Zoom at the pointer", "Wheel"),
            ("Take as brush", "Right-click"),
            ("Nudge", "Arrows"),
            ("Nudge further", "Shift+Arrows"),
            ("No snapping", "Hold Alt"),
            ("Cancel", "Esc"),
        ],
    ),
    (
        "Paths",
        &[
            ("End it", "Enter"),
            ("Drop its last point", "Backspace"),
            ("Add a corner", "Shift-click"),
            ("Insert a point", "Double-click"),
            ("Move one handle", "Shift-drag"),
        ],
    ),
    (
        "In play",
        &[
            ("Pause", "Enter"),
            ("Rewind", "Hold Backspace"),
            ("A tick back, on", "Comma, full stop"),
            ("Slower, faster", "−, +"),
        ],
    ),
];

impl App {
    /// Says whether the dialog stays open.
    pub(super) fn show_commands(
        &mut self,
        ui: &mut Ui,
        query: &mut String,
        cursor: &mut usize,
    ) -> bool {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (up, down, enter) =
            (pressed(Key::ArrowUp), pressed(Key::ArrowDown), pressed(Key::Enter));
        let field = ui
            .add(
                TextEdit::singleline(query)
                    .hint_text("Type a command")
                    .desired_width(f32::INFINITY)
                    .margin(6),
            )
            .accessible_name("Command");
        field.request_focus();
        let words = query.to_lowercase();
        let matches = |about: &&About| {
            self.allows(about.command)
                && words.split_whitespace().all(|word| about.label.to_lowercase().contains(word))
        };
        let mut found: Vec<_> = command::all().filter(matches).collect();
        found.shared_sort_by_key(|about| !about.label.to_lowercase().starts_with(words.trim()));
        let count = found.len().max(1);
        *cursor = if field.changed() {
            0
        } else {
            (*cursor + count + usize::from(down) - usize::from(up)) % count
        };

        let mut chosen = found.get(*cursor).filter(|_| enter).map(|about| about.command);
        ScrollArea::vertical()
            .max_height(340.0)
            .min_scrolled_height(340.0)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                    for (index, about) in found.iter().enumerate() {
                        let row = Button::selectable(
                            index == *cursor,
                            (theme::icon(about.icon), about.label),
                        )
                        .shortcut_text(about.shortcut(ui.ctx()));
                        let row = ui.add(row).accessible_name(about.label);
                        if index == *cursor && (up || down) {
                            row.scroll_to_me(None);
                        }
                        chosen = chosen.or(row.clicked().then_some(about.command));
                    }
                });
            });
        if found.is_empty() {
            ui.weak("No command matches.");
        }
        chosen.map(|command| self.services.run(command)).is_none()
    }
}

type Section = (&'static str, Vec<(&'static str, String)>);

fn sections(ctx: &egui::Context, open: Option<Kind>) -> Vec<Section> {
    let menus = command::MENUS.iter().map(|(menu, groups)| {
        let offered = groups.iter().copied().flatten().filter(|it| it.command.is_offered(open));
        let keys = offered.map(|about| (about.label, about.shortcut(ctx)));
        (*menu, Vec::from_iter(keys.filter(|(_, keys)| !keys.is_empty())))
    });
    let gestures = GESTURES.map(|(heading, rows)| {
        (heading, Vec::from_iter(rows.iter().map(|(what, how)| (*what, how.to_string()))))
    });
    menus.chain(gestures).filter(|(_, rows)| !rows.is_empty()).collect()
}

/// `open` is the kind of the open game, whose keys alone are listed.
pub(super) fn show_keys(ui: &mut Ui, open: Option<Kind>) -> bool {
    const COLUMN: f32 = 270.0;
    ui.heading("Keys");
    let count = ((ui.available_width() / COLUMN) as usize).max(1);
    let mut sections = sections(ui.ctx(), open);
    sections.shared_sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
    let tallest = ui.ctx().content_rect().height() - 150.0;
    ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(28.0, 0.0);
        ui.spacing_mut().interact_size.y = 19.0;
        ui.columns(count, |columns| {
            for (heading, rows) in &sections {
                let shortest = columns.iter_mut().min_by_key(|ui| ui.min_rect().height() as i32);
                shortest.into_iter().for_each(|ui| show_section(ui, heading, rows));
            }
        });
    });
    !buttons(ui, |ui| theme::default_button(ui, Icon::Check, "Close"))
}

fn show_section(ui: &mut Ui, heading: &str, rows: &[(&str, String)]) {
    ui.label(theme::caption(heading));
    ui.add_space(2.0);
    for (what, how) in rows {
        let keys = egui::RichText::new(how).color(theme::ACCENT).small();
        let sides = egui::Sides::new().shrink_left().truncate().spacing(6.0);
        sides.show(ui, |ui| ui.label(*what), |ui| ui.label(keys));
    }
    ui.add_space(12.0);
}
