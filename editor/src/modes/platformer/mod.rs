//! The editor for a platformer.

mod hero_page;
mod hero_preview;
mod inspector;
mod instance;
mod kind_preview;
mod level_links;
mod markers;
mod overlay;
mod theme_materials;
mod world;
mod world_layout;

use super::weapon_preview::RunningPreview;
use super::{Mode, PlaytestScope};
use crate::canvas::{CanvasMode, Overlay};
use crate::panels::PanelContext;
use crate::panels::inspector::{Form, PanelMode};
use crate::panels::levels::Levels;
use crate::session::EditSession;
use egui::Ui;
use std::any::Any;
use triptych_core::SmolStr;
use triptych_core::base::id::Id;
use triptych_core::games::Typed;
use triptych_core::games::platformer::kinds::ready_kinds;
use triptych_core::games::platformer::{LevelProgress, PlatformerWorld};
use triptych_core::games::registry::Object;
use triptych_core::model::game::Tuning;
use triptych_core::model::level::Settings;
use triptych_core::model::material::Material;
use triptych_core::model::weapon::OwnedWeapon;
use triptych_core::scene::Scene;
use triptych_core::schema::LibraryEntry;
use triptych_core::sim::setup::Setup;

#[derive(Default)]
pub struct PlatformerMode {
    weapon_preview: RunningPreview,
    /// The level as play begins, once jump arcs have been asked for.
    start: Option<PlatformerWorld>,
    preview: hero_preview::HeroPreview,
}

impl Mode for PlatformerMode {
    fn level_changed(&mut self) {
        self.start = None;
    }

    fn prepare_playtest(&self, session: &EditSession, scope: PlaytestScope, setup: &mut Setup) {
        let document = session.document();
        let over_portal = |file: SmolStr| {
            let name = document.level(document.game.listed(&file)?)?.name.clone();
            Some(LevelProgress { file, name, ..LevelProgress::default() })
        };
        match scope {
            // A whole game gathers its players in its own lobby.
            PlaytestScope::Game => setup.outfit.players = 1,
            PlaytestScope::Level { from } => {
                let named = session.level().into_iter().flat_map(|level| level.levels_named());
                setup.outfit.known = named.filter_map(over_portal).collect();
                setup.outfit.at = from.or(setup.outfit.at);
            }
        }
    }

    fn show_world(&self, ui: &mut Ui, levels: &mut Levels, cx: &mut PanelContext) {
        world::show(ui, levels, cx);
    }
}

impl CanvasMode for PlatformerMode {
    fn draw_overlay(&mut self, overlay: &Overlay) {
        overlay::draw_level_links(overlay);
        overlay::draw_names(overlay);
        overlay::draw_rule_links(overlay);
        let (canvas, whole) = (overlay.canvas, overlay.subject.shown.context());
        if overlay.preferences.arcs
            && canvas.pointer.is_some()
            && let Some(level) = Typed::of(whole.level, whole.tuning)
        {
            let start =
                self.start.get_or_insert_with(|| PlatformerWorld::start(level, &Setup::default()));
            overlay::draw_arcs(overlay.painter, &canvas.camera, start, canvas.here());
        }
    }
}

impl PanelMode for PlatformerMode {
    fn show_settings(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        session: &mut EditSession,
        form: &mut Form,
    ) {
        if let Some(settings) = settings.get_mut() {
            inspector::show_themes(ui, session, settings, form);
        }
    }

    fn show_tuning(&mut self, ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
        inspector::show_movement(ui, session, form);
    }

    fn show_object(
        &mut self,
        ui: &mut Ui,
        object: &mut Object,
        session: &mut EditSession,
        form: &mut Form,
    ) {
        match object {
            Object::Marker(_) => markers::show_swap(ui, session),
            Object::Instance(instance) => instance::show(ui, instance, session, form),
            _ => {}
        }
    }

    fn ready_materials(&self) -> &'static [(Id, Material)] {
        theme_materials::theme_materials()
    }

    fn weapon_scene(&mut self, tuning: &Tuning, weapon: OwnedWeapon, clock: f32) -> Option<Scene> {
        self.weapon_preview.scene(tuning, weapon, clock)
    }

    fn ready_entries(&self) -> Option<&'static Tuning> {
        Some(ready_kinds())
    }

    fn show_kind(&mut self, ui: &mut Ui, kind: &mut dyn LibraryEntry, form: &mut Form) {
        if let Some(kind) = (kind as &mut dyn Any).downcast_mut() {
            kind_preview::show(ui, kind, form);
        }
    }

    fn has_hero_page(&self) -> bool {
        true
    }

    fn show_hero(&mut self, ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
        self.preview.show(ui, session, form.cx.services);
        hero_page::show(ui, session, form);
        inspector::show_movement(ui, session, form);
    }

    fn headings(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("start", "The level"),
            ("treasure", "To collect"),
            ("vehicle", "Vehicles"),
            ("door", "Mechanisms"),
            ("creature", "Enemies"),
            ("tentacle", "Hazards"),
            ("portal", "Worlds and notes"),
        ]
    }
}
