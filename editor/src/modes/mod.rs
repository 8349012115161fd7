//! What the editor does for one kind of game only.

mod platformer;
mod shooter;
mod stars;
mod weapon_preview;

use crate::canvas::CanvasMode;
use crate::panels::PanelContext;
use crate::panels::inspector::PanelMode;
use crate::panels::levels::Levels;
use crate::session::{EditSession, NoCells, PaintCells};
use egui::Ui;
use std::sync::Arc;
use triptych_core::Vec2;
use triptych_core::games::registry::Object;
use triptych_core::model::kind::Kind;
use triptych_core::sim::setup::Setup;
use triptych_player::files::FileError;

pub fn of(kind: Kind) -> Box<dyn Mode> {
    match kind {
        Kind::Shooter => Box::<shooter::ShooterMode>::default(),
        Kind::Platformer => Box::<platformer::PlatformerMode>::default(),
        Kind::Stars => Box::<stars::StarsMode>::default(),
    }
}

/// Makes an object of a picture, given its file's name and bytes.
pub type Tracer = fn(&str, &[u8]) -> Result<Object, FileError>;

pub enum PlaytestScope {
    Game,
    /// From a place that the designer has pointed at, or else from its start.
    Level {
        from: Option<Vec2>,
    },
}

/// With every default, a kind of game has the inspector, the palette and the tools that place whole objects.
pub trait Mode: CanvasMode + PanelMode {
    fn paint_cells(&self, _brush_size: f32) -> Arc<dyn PaintCells> {
        Arc::new(NoCells)
    }

    /// Whether the timeline has a track for each wave.
    fn has_waves(&self) -> bool {
        false
    }

    /// The open level has been edited, or another opened.
    fn level_changed(&mut self) {}

    fn prepare_playtest(&self, _session: &EditSession, _scope: PlaytestScope, _setup: &mut Setup) {}

    /// How levels lead to each other, for a kind of game that has a level graph.
    fn show_world(&self, _ui: &mut Ui, _levels: &mut Levels, _cx: &mut PanelContext) {}

    /// What becomes of a picture that is dropped on a level, if it is not added to the assets.
    fn tracer(&self) -> Option<Tracer> {
        None
    }
}
