//! The editor for a star game.

mod inspector;
mod pattern;
mod regions;

use super::{Mode, Tracer};
use crate::canvas::CanvasMode;
use crate::panels::inspector::{Form, PanelMode};
use crate::session::{EditSession, PaintCells};
use egui::Ui;

#[derive(Default)]
pub struct StarsMode {
    /// What is being typed, to become a pattern.
    words: String,
}

impl Mode for StarsMode {
    fn paint_cells(&self) -> &'static dyn PaintCells {
        &regions::Regions
    }

    fn tracer(&self) -> Option<Tracer> {
        Some(|file, bytes| Ok(pattern::from_picture(file, bytes)?.into()))
    }
}

impl CanvasMode for StarsMode {}

impl PanelMode for StarsMode {
    fn show_first(&mut self, ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
        inspector::show(ui, session, &mut self.words, form);
    }
}
