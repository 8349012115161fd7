//! Art layers: tiles, images and placed pictures behind and in front of the action.
//! None of it affects play.

mod layer;
mod packed;
mod row_text;
mod scenery;
mod tile;
mod tileset;

pub use layer::{AutoTiling, Layer, Layers, Repeat, Style};
pub use scenery::SCENERY;
pub use tile::{Tile, Tiles};
pub(crate) use tileset::is_default;
pub use tileset::{Special, TileFit, Tileset, Tilesets};
