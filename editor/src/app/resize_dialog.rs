//! Asks for a level's new size and which part of it stays put, and shows what would be cut off.

use super::App;
use crate::services::graphics::{self, Graphics, size_of};
use crate::session::{EditSession, Loss, Shown, content_bounds};
use crate::theme;
use crate::theme::buttons;
use egui::{Button, DragValue, Sense, Stroke, StrokeKind, Ui};
use lucide_icons::Icon;
use triptych_core::base::format::grouped;
use triptych_core::base::math::Rect;
use triptych_core::scene::Scene;
use triptych_core::{Vec2, vec2};
use triptych_player::render::{Framing, View};

const PREVIEW_HEIGHT: f32 = 230.0;

pub struct ResizeDialog {
    /// In the level's own unit.
    size: Vec2,
    /// With none, the level is shifted so as to keep its content.
    anchor: Option<Vec2>,
    content: Rect,
    /// The size and the shift that were last counted for, and what they lose.
    counted: (Vec2, Vec2, Loss),
}

impl ResizeDialog {
    pub fn new(session: &EditSession) -> Option<Self> {
        let (cx, size) = (session.context()?, session.level()?.size());
        Some(Self {
            size: size / cx.level.kind().info().unit,
            anchor: None,
            content: content_bounds(cx).unwrap_or(Rect::at(size.with_x(0.0), Vec2::ZERO)),
            counted: (size, Vec2::ZERO, Loss::default()),
        })
    }

    fn show_anchors(&mut self, ui: &mut Ui) {
        if ui.radio(self.anchor.is_none(), "Keep the content").clicked() {
            self.anchor = None;
        }
        if ui.radio(self.anchor.is_some(), "Anchor it at").clicked() {
            self.anchor.get_or_insert(Vec2::Y);
        }
        egui::Grid::new("anchor").spacing([4.0, 4.0]).min_col_width(0.0).show(ui, |ui| {
            for (y, row) in [(0.0, "Top"), (0.5, "Middle"), (1.0, "Bottom")] {
                for (x, column) in [(0.0, "left"), (0.5, "centre"), (1.0, "right")] {
                    let here = self.anchor == Some(vec2(x, y));
                    let button =
                        Button::new(theme::icon(if here { Icon::Anchor } else { Icon::Dot }))
                            .selected(here);
                    if ui.add(button).accessible_name(format!("{row} {column}")).clicked() {
                        self.anchor = Some(vec2(x, y));
                    }
                }
                ui.end_row();
            }
        });
    }

    /// The level as it is, with its new edges over it and all beyond them veiled.
    fn show_preview(&self, ui: &mut Ui, shown: &Shown, graphics: &mut Graphics) {
        let (rect, response) = ui
            .allocate_exact_size(egui::vec2(ui.available_width(), PREVIEW_HEIGHT), Sense::hover());
        let (size, shift, loss) = self.counted;
        let kept = Rect::at(-shift, size);
        let seen = kept.union(self.content);
        let scale = ((size_of(rect) - 24.0) / seen.size()).min_element();
        let view = View { scale, offset: size_of(rect) / 2.0 - seen.centre() * scale };
        let mut scene = Scene::new(shown.level.size(), 0.0);
        shown.level.draw_backdrop(&mut scene);
        shown.level.draw_layout(&shown.game.tuning, &mut scene);
        graphics.show(
            ui,
            response.id,
            rect,
            &scene,
            Framing::open(view, graphics::color(theme::BACKGROUND)),
            0,
        );
        let on_screen = |at: Vec2| rect.min + egui::Vec2::from(view.to_target(at).to_array());
        let (edges, painter) = (
            egui::Rect::from_min_max(on_screen(kept.min), on_screen(kept.max)),
            ui.painter_at(rect),
        );
        painter.rect_stroke(
            edges,
            0,
            Stroke::new(rect.width(), theme::BACKGROUND.gamma_multiply(0.7)),
            StrokeKind::Outside,
        );
        let color = if loss == Loss::default() { theme::ACCENT } else { theme::WARNING };
        painter.rect_stroke(edges, 0, Stroke::new(2.0, color), StrokeKind::Outside);
    }
}

fn show_loss(ui: &mut Ui, Loss { cells, objects }: Loss) {
    let count =
        |count, noun| format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" });
    let text = match (cells, objects) {
        (0, 0) => "Nothing is cut off.".into(),
        (_, 0) => format!("This cuts off {}.", count(cells, "cell")),
        (0, _) => format!("This leaves {} outside.", count(objects, "object")),
        _ => format!(
            "This cuts off {}, and leaves {} outside.",
            count(cells, "cell"),
            count(objects, "object")
        ),
    };
    ui.colored_label(if cells + objects == 0 { theme::WEAK } else { theme::WARNING }, text);
}

impl App {
    /// Says whether the dialog stays open.
    pub(super) fn show_resize(&mut self, ui: &mut Ui, dialog: &mut ResizeDialog) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        let Some((shown, kind)) = editor.shown.as_ref().map(|shown| (shown, shown.level.kind()))
        else {
            return false;
        };
        let Some(range) = kind.info().level_sides else { return false };
        ui.heading("Resize the level");
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                egui::Grid::new("sides").show(ui, |ui| {
                    for (name, side) in
                        [("Width", &mut dialog.size.x), ("Height", &mut dialog.size.y)]
                    {
                        let (label, field) =
                            (ui.label(name), DragValue::new(side).range(range.min..=range.max));
                        ui.add(field.fixed_decimals(0).suffix(format!(" {}", range.unit)))
                            .labelled_by(label.id);
                        ui.end_row();
                    }
                });
                dialog.show_anchors(ui);
            });
            let size = dialog.size.round() * kind.info().unit;
            let shift = match dialog.anchor {
                Some(anchor) => editor.session.shift_for_anchor(size, anchor),
                None => editor.session.shift_to_keep(size, dialog.content),
            };
            if (dialog.counted.0, dialog.counted.1) != (size, shift) {
                dialog.counted = (size, shift, editor.session.loss(size, shift));
            }
            ui.add_space(theme::GAP);
            dialog.show_preview(ui, shown, &mut self.services.graphics);
        });
        let (size, shift, loss) = dialog.counted;
        let (resize, cancel) = buttons(ui, |ui| {
            let pressed =
                (theme::default_button(ui, Icon::Scaling, "Resize"), ui.button("Cancel").clicked());
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                show_loss(ui, loss)
            });
            pressed
        });
        if resize {
            editor.session.resize_level_by(size, shift);
            editor.canvas.camera.fit();
        }
        !(resize || cancel)
    }
}
