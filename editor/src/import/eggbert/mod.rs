//! Speedy Eggbert's levels, binary and text, played by our rules in our art.

pub mod binary;
mod campaign;
mod cast;
mod fixtures;
mod links;
pub mod text;
mod tiles;

pub use campaign::game;

use super::{Refusal, extension, read_text, stem};
use crate::project::storage::Storage;
use std::path::{Path, PathBuf};
use triptych_core::base::grid::Area;
use triptych_core::{IVec2, ivec2};

const SIDE: usize = 100;
const AREA: Area = Area { min: IVec2::ZERO, max: IVec2::splat(SIDE as i32) };
const MOST_OBJECTS: usize = 200;

/// One of the original's objects. Times are in its ticks, and places are top left pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mover {
    pub kind: i32,
    /// From A to B, and back.
    pub trips: [i32; 2],
    pub waits: [i32; 2],
    pub ends: [IVec2; 2],
    pub icon: i32,
}

/// A level as either format holds it.
#[derive(Clone, Debug, Default)]
pub struct Mission {
    pub file: PathBuf,
    pub title: String,
    pub is_text: bool,
    pub music: i32,
    pub backdrop: i32,
    /// Whether it shows only one screen across, and down.
    pub fixed: [bool; 2],
    /// Each with whether the hero faces left. The first is a lone player's.
    pub starts: Vec<(IVec2, bool)>,
    /// Column by column, with -1 for nothing.
    pub terrain: Vec<i32>,
    pub scenery: Vec<i32>,
    pub objects: Vec<Mover>,
}

fn icon_in(grid: &[i32], cell: IVec2) -> i32 {
    let index = AREA.contains(cell).then(|| cell.x as usize * SIDE + cell.y as usize);
    index.and_then(|index| grid.get(index).copied()).unwrap_or(-1)
}

fn cell_of(px: IVec2) -> IVec2 {
    ivec2(px.x.div_euclid(64), px.y.div_euclid(64))
}

impl Mission {
    fn icon(&self, cell: IVec2) -> i32 {
        icon_in(&self.terrain, cell)
    }

    /// The number in its file's name, which gives it its place in the game.
    fn number(&self) -> Option<u32> {
        stem(&self.file).to_lowercase().strip_prefix("world")?.parse().ok()
    }
}

pub fn read(storage: &dyn Storage, path: &Path) -> Result<Mission, Refusal> {
    let file = path.to_string_lossy();
    let world = if extension(path) == "blp" {
        binary::parse(&file, &storage.read(path)?)?
    } else {
        text::parse(&file, &read_text(storage, path)?)?
    };
    Ok(Mission { file: path.to_owned(), ..world })
}
