//! The status bar: what the tool does, where the pointer is, and the zoom.

use crate::session::EditSession;
use crate::tools::Pointer;
use egui::{RichText, Sides, Ui};

pub fn show(ui: &mut Ui, hint: &str, zoom: f32, pointer: Option<Pointer>, session: &EditSession) {
    let small = |text: &str| RichText::new(text).small().weak();
    let figures = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        ui.label(small(&format!("{:.*}%", usize::from(zoom < 0.1), zoom * 100.0)));
        if let Some(pointer) = pointer {
            let cell = || session.grid_transform().cell_at(pointer.at).as_vec2();
            let at = if session.has_grid() { cell() } else { pointer.snapped() };
            ui.label(small(&format!("{}, {}", at.x, at.y)));
        }
    };
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(small(hint)), figures);
}
