//! The questions and lists that take the whole window's attention.

use super::path_dialog::PathDialog;
use super::{App, Destination};
use crate::command::{self, About, Command};
use crate::ship::Target;
use crate::theme;
use egui::{Align, Button, DragValue, Key, Layout, Modal, Modifiers, ScrollArea, TextEdit, Ui};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;
use triptych_core::{Vec2, vec2};

pub enum Dialog {
    Unsaved(Destination),
    Path(PathDialog),
    Commands {
        query: String,
        cursor: usize,
    },
    Keys,
    Resize {
        size: Vec2,
        anchor: Vec2,
    },
    Ship(Target),
    Import(Box<super::import_dialog::Preview>),
    /// What an import could not carry over.
    Report(Vec<String>),
}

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

/// A dialog's row of buttons, from the right.
pub fn buttons<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(theme::GAP);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), add).inner).inner
}

impl App {
    pub(super) fn open_dialog(&mut self, command: Command) {
        self.dialog = match (command, &mut self.editor) {
            (Command::Commands, _) => Some(Dialog::Commands { query: String::new(), cursor: 0 }),
            (Command::Resize, Some(editor)) => editor.desk.level().map(|level| Dialog::Resize {
                size: level.size() / level.kind().unit(),
                anchor: vec2(0.5, 1.0),
            }),
            (Command::Ship, _) => Some(Dialog::Ship(Target::Executable)),
            _ => Some(Dialog::Keys),
        };
    }

    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let ctx = self.ctx.clone();
        let mut modal = Modal::new(egui::Id::unique(std::mem::discriminant(&dialog)))
            .frame(egui::Frame::window(&ctx.global_style()));
        if matches!(dialog, Dialog::Commands { .. }) {
            modal.area = modal.area.anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]);
        }
        let shown = modal.show(&ctx, |ui| {
            let width: f32 = match dialog {
                Dialog::Import(_) => 1500.0,
                Dialog::Keys => 980.0,
                Dialog::Report(_) => 700.0,
                _ => 460.0,
            };
            ui.set_width(width.min(ctx.content_rect().width() - 60.0));
            ui.spacing_mut().item_spacing.y = theme::GAP;
            match &mut dialog {
                Dialog::Unsaved(destination) => self.show_unsaved(ui, destination),
                Dialog::Path(dialog) => self.show_path_dialog(ui, dialog),
                Dialog::Commands { query, cursor } => self.show_commands(ui, query, cursor),
                Dialog::Keys => show_keys(ui),
                Dialog::Resize { size, anchor } => self.show_resize(ui, size, anchor),
                Dialog::Ship(target) => self.show_ship(ui, target),
                Dialog::Import(preview) => self.show_preview(ui, preview),
                Dialog::Report(warnings) => show_report(ui, warnings),
            }
        });
        // A stray click beside it would lose all that was chosen in it.
        let sticks = matches!(dialog, Dialog::Import(_)) && shown.backdrop_response.clicked();
        if shown.inner && (sticks || !shown.should_close()) && self.dialog.is_none() {
            self.dialog = Some(dialog);
        } else {
            ctx.request_repaint();
        }
    }

    fn show_unsaved(&mut self, ui: &mut Ui, destination: &Destination) -> bool {
        let title = self
            .editor
            .as_ref()
            .map(|editor| editor.desk.document().game.about.title.clone())
            .unwrap_or_default();
        ui.heading(format!("Save “{title}”?"));
        ui.label("It has changes that are not saved.");
        let (save, cancel, discard) = buttons(ui, |ui| {
            (
                theme::primary(ui, Icon::Save, "Save").clicked(),
                ui.button("Cancel").clicked(),
                ui.button("Don't save").clicked(),
            )
        });
        if save {
            self.save(Some(destination.clone()));
        } else if discard {
            self.go(destination.clone());
        }
        !(save || cancel || discard)
    }

    fn show_commands(&mut self, ui: &mut Ui, query: &mut String, cursor: &mut usize) -> bool {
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

    fn show_resize(&mut self, ui: &mut Ui, size: &mut Vec2, anchor: &mut Vec2) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        let Some(range) = editor.desk.level().and_then(|level| level.kind().level_sides()) else {
            return false;
        };
        ui.heading("Resize the level");
        ui.horizontal(|ui| {
            for (name, side) in [("Width", &mut size.x), ("Height", &mut size.y)] {
                let label = ui.label(name);
                ui.add(
                    DragValue::new(side)
                        .range(range.min..=range.max)
                        .fixed_decimals(0)
                        .suffix(format!(" {}", range.unit)),
                )
                .labelled_by(label.id);
            }
        });
        ui.weak("Everything in it keeps its distance from the marked place.");
        egui::Grid::new("anchor").spacing([4.0, 4.0]).min_col_width(0.0).show(ui, |ui| {
            for (y, row) in [(0.0, "Top"), (0.5, "Middle"), (1.0, "Bottom")] {
                for (x, column) in [(0.0, "left"), (0.5, "centre"), (1.0, "right")] {
                    let here = *anchor == vec2(x, y);
                    let button =
                        Button::new(theme::icon(if here { Icon::Anchor } else { Icon::Dot }))
                            .selected(here);
                    if ui.add(button).accessible_name(format!("{row} {column}")).clicked() {
                        *anchor = vec2(x, y);
                    }
                }
                ui.end_row();
            }
        });
        let (resize, cancel) = buttons(ui, |ui| {
            (theme::primary(ui, Icon::Scaling, "Resize").clicked(), ui.button("Cancel").clicked())
        });
        if resize {
            editor.desk.resize_level(size.round() * editor.desk.tuning().kind().unit(), *anchor);
            editor.canvas.camera.fit();
        }
        !(resize || cancel)
    }
}

fn show_report(ui: &mut Ui, warnings: &[String]) -> bool {
    ui.heading("Imported");
    ui.label("This was not carried over as it was:");
    ScrollArea::vertical()
        .max_height(300.0)
        .show(ui, |ui| super::import_dialog::show_warnings(ui, warnings.iter()));
    !buttons(ui, |ui| theme::primary(ui, Icon::Check, "OK").clicked())
}

fn show_keys(ui: &mut Ui) -> bool {
    const COLUMNS: usize = 3;
    ui.heading("Keys");
    let commands = command::all()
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
