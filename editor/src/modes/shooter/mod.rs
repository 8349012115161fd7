//! The editor for a shooter.

mod slots;

use super::Mode;
use crate::canvas::CanvasMode;
use crate::panels::inspector::PanelMode;
use crate::session::PaintCells;

pub struct ShooterMode;

impl Mode for ShooterMode {
    fn paint_cells(&self) -> &'static dyn PaintCells {
        &slots::Slots
    }
}

impl CanvasMode for ShooterMode {}

impl PanelMode for ShooterMode {}
