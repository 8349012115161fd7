//! Asks for a level's new size, and which part of it stays put.

use super::App;
use super::dialogs::buttons;
use crate::theme;
use egui::{Button, DragValue, Ui};
use lucide_icons::Icon;
use triptych_core::{Vec2, vec2};

impl App {
    /// Says whether the dialog stays open.
    pub(super) fn show_resize(&mut self, ui: &mut Ui, size: &mut Vec2, anchor: &mut Vec2) -> bool {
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
