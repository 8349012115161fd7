//! The two lists of commands: the palette that finds one by name, and the table of keys.

use super::App;
use crate::command::{self, About};
use crate::theme;
use crate::theme::buttons;
use egui::{Align, Button, Key, Layout, Modifiers, ScrollArea, TextEdit, Ui};
use egui_extras::{Column, TableBuilder};

/// What the mouse and a few keys do, which are not commands.
const GESTURES: [(&str, &str); 15] = [
    ("Pan", "Space-drag, middle button"),
    ("Zoom at the pointer", "Wheel, pinch"),
    ("Take as brush", "Right-click, right-drag"),
    ("Nudge, by two sizes of step", "Arrows, Shift+Arrows"),
    ("No snapping", "Hold Alt"),
    ("End a path", "Enter, double-click"),
    ("Drop a path's last point", "Backspace"),
    ("Add a corner to a path", "Shift-click"),
    ("Insert a point", "Double-click the curve"),
    ("Move one handle alone", "Shift-drag"),
    ("Cancel", "Esc"),
    ("In play: pause", "Enter"),
    ("In play: rewind", "Hold Backspace"),
    ("In play: step a tick", "Comma, full stop"),
    ("In play: slower, faster", "−, +"),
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
        found.sort_by_key(|about| !about.label.to_lowercase().starts_with(words.trim()));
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

pub(super) fn show_keys(ui: &mut Ui) -> bool {
    const COLUMNS: usize = 3;
    ui.heading("Keys");
    let commands = command::all()
        .filter(|about| about.command.is_offered())
        .filter(|about| !about.keys.is_empty())
        .map(|about| (about.label, about.shortcut(ui.ctx())));
    let rows: Vec<_> = commands.chain(GESTURES.map(|(what, how)| (what, how.to_owned()))).collect();
    let (height, tallest) =
        (rows.len().div_ceil(COLUMNS), ui.ctx().content_rect().height() - 170.0);
    ui.spacing_mut().item_spacing = egui::vec2(24.0, 2.0);
    let table = TableBuilder::new(ui)
        .striped(false)
        .columns(Column::remainder().clip(true), COLUMNS)
        .min_scrolled_height(tallest.min(height as f32 * 26.0))
        .max_scroll_height(tallest);
    table.body(|body| {
        body.rows(theme::ROW, height, |mut row| {
            for (what, how) in rows.iter().skip(row.index()).step_by(height) {
                row.col(|ui| {
                    ui.set_max_width(ui.available_width() - 26.0);
                    let keys = egui::RichText::new(how).color(theme::ACCENT).small();
                    egui::Sides::new().shrink_left().truncate().spacing(6.0).show(
                        ui,
                        |ui| ui.label(*what),
                        |ui| ui.label(keys),
                    );
                });
            }
        });
    });
    !buttons(ui, |ui| ui.button("Close").clicked())
}
