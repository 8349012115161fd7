//! The editor for a star game.

mod inspector;
mod pattern;
mod regions;

use super::{Mode, Tracer};
use crate::canvas::CanvasMode;
use crate::panels::inspector::{Form, PanelMode};
use crate::session::{EditSession, PaintCells};
use egui::Ui;
use std::sync::Arc;
use triptych_core::games::registry::Object;
use triptych_core::games::stars::objects::Region;
use triptych_core::model::level::Settings;

#[derive(Default)]
pub struct StarsMode {
    /// What is being typed, to become a pattern.
    words: String,
    draft: inspector::Draft,
}

impl Mode for StarsMode {
    fn paint_cells(&self, brush_size: f32) -> Arc<dyn PaintCells> {
        Arc::new(regions::Regions { radius: brush_size / 2.0 })
    }

    fn tracer(&self) -> Option<Tracer> {
        Some(|file, bytes| Ok(pattern::from_picture(file, bytes)?.into()))
    }
}

impl CanvasMode for StarsMode {}

impl PanelMode for StarsMode {
    fn show_first(&mut self, ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
        inspector::show_first(ui, session, &mut self.words, form);
    }

    fn show_settings(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        _: &mut EditSession,
        form: &mut Form,
    ) {
        if let Settings::Stars(moon) = settings {
            form.fields(ui, &mut moon.editing);
        }
    }

    fn show_object(
        &mut self,
        ui: &mut Ui,
        object: &mut Object,
        session: &mut EditSession,
        form: &mut Form,
    ) {
        // The words' shape would be copied into every other region that is selected.
        if let Some(region) = object.get_mut::<Region>().filter(|region| region.is_words())
            && session.selection.only().is_some()
        {
            inspector::show_words(ui, region, &mut self.draft, form);
        }
    }
}
