//! Art layers: tiles, images and placed pictures behind and in front of the action.
//! None of it affects play.

mod layer;
mod look;
mod picture;
mod scenery;
mod spelling;
mod tile;
mod tileset;

pub use layer::{Layer, Layers, Repeat, Style};
pub use look::{draw, draw_without_layers, own_scale};
pub use picture::{Picture, Still};
pub use scenery::SCENERY;
pub use tile::{Flips, Tile, Tiles};
pub use tileset::{Special, Tileset, Tilesets};
