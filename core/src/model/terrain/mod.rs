//! A level's cells of terrain, in the kinds of game that have them.

mod grid;
mod plain;
mod shapes;
mod slope;
mod table;

pub use grid::TerrainGrid;
pub use plain::PlainTerrain;
pub use slope::Slope;
pub use table::{Fill, Gait, Hazard, Support, Terrain, TerrainRow};

use crate::base::grid::GridTransform;
use glam::Vec2;

/// A cell's side, in pixels.
pub const CELL: f32 = 64.0;
pub const CELLS: GridTransform = GridTransform { origin: Vec2::ZERO, cell: Vec2::splat(CELL) };
