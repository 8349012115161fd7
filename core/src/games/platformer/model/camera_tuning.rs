//! How much of a level the camera shows, and how it follows the hero.

use crate::games::platformer::VIEW;
use crate::model::terrain::CELL;
use crate::schema::{Fields, Pair, Range, range};
use glam::Vec2;

const SIDES: Range = range(6.0, 64.0, "cells");

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(cosmetic = true)]
pub struct CameraTuning {
    /// How much of a level a player sees, across and down. The window takes its shape.
    #[field(label = "View", default = VIEW / CELL, spec = Pair::Size(SIDES))]
    pub view: Vec2,
    /// The hero moves about in a box of this size before the camera follows.
    #[field(spec = Pair::Size(range(0.0, 32.0, "cells")))]
    pub dead_zone: Vec2,
    /// How far ahead of a running hero the camera looks, at the most.
    #[field(label = "Look-ahead", default = 2.6, spec = range(0.0, 16.0, "cells"))]
    pub look_ahead: f32,
}

impl CameraTuning {
    /// In pixels.
    pub fn view_size(&self) -> Vec2 {
        self.view.map(|side| side.clamp(SIDES.min, SIDES.max)) * CELL
    }
}
