//! The editor for a shooter.

mod pages;
mod slots;

use super::Mode;
use super::weapon_preview::RunningPreview;
use crate::canvas::CanvasMode;
use crate::panels::inspector::{Form, PanelMode};
use crate::session::{EditSession, PaintCells};
use egui::Ui;
use std::sync::Arc;
use triptych_core::games::shooter;
use triptych_core::model::game::Tuning;
use triptych_core::model::level::Settings;
use triptych_core::model::weapon::OwnedWeapon;
use triptych_core::scene::Scene;

#[derive(Default)]
pub struct ShooterMode {
    weapon_preview: RunningPreview,
}

impl Mode for ShooterMode {
    fn paint_cells(&self, _: f32) -> Arc<dyn PaintCells> {
        Arc::new(slots::Slots)
    }

    fn has_waves(&self) -> bool {
        true
    }
}

impl CanvasMode for ShooterMode {}

impl PanelMode for ShooterMode {
    fn show_settings(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        _: &mut EditSession,
        form: &mut Form,
    ) {
        if let Settings::Shooter(settings) = settings {
            pages::show_stage(ui, settings, form);
        }
    }

    fn weapon_scene(&mut self, tuning: &Tuning, weapon: OwnedWeapon, clock: f32) -> Option<Scene> {
        self.weapon_preview.scene(tuning, weapon, clock)
    }

    fn ready_entries(&self) -> Option<&'static Tuning> {
        Some(shooter::ready_weapons())
    }

    fn has_hero_page(&self) -> bool {
        true
    }

    fn show_hero(&mut self, ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
        pages::show_hero(ui, session, form);
    }
}
