//! The status bar: what the tool does, where the pointer is, and the zoom.

use crate::editor::Editor;
use egui::{RichText, Sides, Ui};

const WORLD: &str = "Drag a line's end onto another level · Drag a hub's + to add a portal · Double-click a level to edit it";

pub fn show(ui: &mut Ui, editor: &Editor) {
    let small = |text: String| RichText::new(text).small().weak();
    let hint = editor.playtest.as_ref().map_or_else(
        || if editor.shows_world { WORLD } else { editor.tool.hint(&editor.session) }.to_owned(),
        |playtest| playtest.hint(),
    );
    let figures = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        ui.label(small(format!(
            "{:.*}%",
            usize::from(editor.canvas.camera.zoom < 0.1),
            editor.canvas.camera.zoom * 100.0
        )));
        let (session, Some(pointer)) =
            (&editor.session, editor.canvas.pointer.filter(|_| !editor.is_playing()))
        else {
            return;
        };
        let at = if session.has_grid() {
            session.grid_transform().cell_at(pointer.at).as_vec2()
        } else {
            pointer.snapped()
        };
        ui.label(small(format!("{}, {}", at.x, at.y)));
    };
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(small(hint)), figures);
}
