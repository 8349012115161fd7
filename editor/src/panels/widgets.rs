//! The labelled rows, sections and drop-down lists that panels are made of.

use crate::theme;
use egui::{Align, CollapsingHeader, ComboBox, Label, Layout, RichText, Ui, vec2};
use lucide_icons::Icon;

const LABEL_WIDTH: f32 = 92.0;

/// Boxed, so that a widget is compiled once and not for each of its callers.
type Contents<'a> = Box<dyn FnOnce(&mut Ui) + 'a>;

/// A combo box that is never wider than `width`, however long its text.
pub fn dropdown(ui: &mut Ui, shown: RichText, width: f32, options: impl FnOnce(&mut Ui)) {
    show_dropdown(ui, shown, width, Box::new(options));
}

fn show_dropdown(ui: &mut Ui, shown: RichText, width: f32, options: Contents) {
    ui.allocate_ui(vec2(width, theme::ROW), |ui| {
        let chevron = |ui: &Ui, rect: egui::Rect, _: &egui::style::WidgetVisuals, _: bool| {
            theme::paint_icon(ui.painter(), rect.center(), Icon::ChevronDown, 13.0, theme::WEAK);
        };
        ComboBox::from_id_salt("dropdown")
            .width(width)
            .truncate()
            .icon(chevron)
            .selected_text(shown)
            .show_ui(ui, options);
    });
}

/// A label, and the widgets that it names.
pub fn row(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui)) {
    show_row(ui, label, Box::new(add));
}

fn show_row(ui: &mut Ui, label: &str, add: Contents) {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(
            vec2(LABEL_WIDTH, theme::ROW),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_width(LABEL_WIDTH);
                ui.add(Label::new(RichText::new(label).weak()).truncate());
            },
        );
        ui.name_inputs(label, add);
    });
}

pub fn section(ui: &mut Ui, label: &str, open: bool, add: impl FnOnce(&mut Ui)) {
    show_section(ui, label, open, Box::new(add));
}

fn show_section(ui: &mut Ui, label: &str, open: bool, add: Contents) {
    CollapsingHeader::new(theme::strong(label)).default_open(open).show_unindented(ui, add);
}
