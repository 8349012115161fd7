//! A tile, and the stacked grids of them that a layer holds.

use super::packed::PackedTiles;
use super::{SCENERY, Tilesets, row_text};
use crate::base::grid::rows::{self, Number};
use crate::base::grid::{Area, Content, Flips, Grid, GridBuilder, Turn};
use crate::base::hash::Digest;
use crate::base::limits;
use glam::IVec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeSet;

/// A tileset's number, a tile's index in it, and flips, packed into one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile(pub(super) u32);

impl Tile {
    pub const NONE: Self = Self(0);
    pub const INDICES: u32 = 1 << 20;
    pub const SETS: u16 = 1 << 9;
    const FLIPS: [(u32, u8); 3] = [(1 << 29, b'd'), (1 << 30, b'h'), (1 << 31, b'v')];

    /// There is no tileset 0.
    pub fn new(set: u16, index: u32) -> Option<Self> {
        ((1..Self::SETS).contains(&set) && index < Self::INDICES)
            .then(|| Self(u32::from(set) * Self::INDICES + index))
    }

    /// A piece of the built-in scenery, such as `"oak"`.
    pub fn scenery(name: &str) -> Option<Self> {
        let index =
            SCENERY.iter().position(|(piece, _)| piece.strip_prefix("scenery_") == Some(name))?;
        Self::new(Tilesets::SCENERY, index as u32)
    }

    pub fn set(self) -> u16 {
        (self.0 / Self::INDICES) as u16 % Self::SETS
    }

    pub fn index(self) -> u32 {
        self.0 % Self::INDICES
    }

    pub fn flips(self) -> Flips {
        let [diagonal, across, down] = Self::FLIPS.map(|(bit, _)| self.0 & bit != 0);
        Flips { diagonal, across, down }
    }

    pub fn flipped(self, flips: Flips) -> Self {
        let bits = [flips.diagonal, flips.across, flips.down].into_iter().zip(Self::FLIPS);
        Self(bits.fold(self.0, |word, (on, (bit, _))| if on { word | bit } else { word & !bit }))
    }

    pub(super) fn flip_letters(self) -> impl Iterator<Item = u8> {
        Self::FLIPS.into_iter().filter(move |(bit, _)| self.0 & bit != 0).map(|(_, letter)| letter)
    }

    pub(super) fn with_flip_letter(self, letter: u8) -> Option<Self> {
        Some(Self(self.0 | Self::FLIPS.iter().find(|(_, flip)| *flip == letter)?.0))
    }

    pub fn turned(self, turn: Turn) -> Self {
        self.flipped(self.flips().turned(turn))
    }

    pub fn in_set(self, set: u16) -> Self {
        Self::new(set, self.index()).map_or(Self::NONE, |tile| tile.flipped(self.flips()))
    }
}

impl Content for Tile {
    type Cells = PackedTiles;

    fn code(self) -> u32 {
        self.0
    }
}

/// Grids from the bottom of the stack up. The top one is never empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tiles(Vec<Grid<Tile>>);

impl Tiles {
    pub fn planes(&self) -> &[Grid<Tile>] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The tiles in a cell, from the bottom up.
    pub fn stack(&self, cell: IVec2) -> impl Iterator<Item = Tile> {
        self.0.iter().map(move |plane| plane.get(cell)).filter(|tile| *tile != Tile::NONE)
    }

    pub fn set_stack(&mut self, cell: IVec2, stack: impl IntoIterator<Item = Tile>) {
        let mut height = 0;
        for tile in stack.into_iter().filter(|tile| *tile != Tile::NONE).take(limits::STACK) {
            self.plane(height).set(cell, tile);
            height += 1;
        }
        self.0.iter_mut().skip(height).for_each(|plane| plane.set(cell, Tile::NONE));
        self.trim();
    }

    /// Sets a cell of one grid. A higher grid is drawn over all of a lower one.
    pub fn set(&mut self, height: usize, cell: IVec2, tile: Tile) {
        self.plane(height.min(limits::STACK - 1)).set(cell, tile);
        self.trim();
    }

    fn plane(&mut self, height: usize) -> &mut Grid<Tile> {
        self.0.resize_with(self.0.len().max(height + 1), Grid::default);
        &mut self.0[height]
    }

    fn trim(&mut self) {
        while self.0.pop_if(|top| top.is_empty()).is_some() {}
    }

    /// The cells of an area that hold any tile, each once.
    pub fn cells(&self, area: Area) -> impl Iterator<Item = IVec2> {
        self.0.iter().enumerate().flat_map(move |(height, plane)| {
            let lowest = move |cell: &IVec2| {
                self.0[..height].iter().all(|below| below.get(*cell) == Tile::NONE)
            };
            plane.within(area).map(|(cell, _)| cell).filter(lowest)
        })
    }

    /// The cells in which some grid differs from the other's, each once for each such grid.
    pub fn differences(&self, other: &Self) -> Vec<IVec2> {
        let (none, mut cells) = (Grid::default(), Vec::new());
        for height in 0..self.0.len().max(other.0.len()) {
            let [ours, theirs] = [self, other].map(|tiles| tiles.0.get(height).unwrap_or(&none));
            cells.extend(ours.differences(theirs));
        }
        cells
    }

    /// Removes the tiles that pass a test. The rest do not move down their stacks, but a grid that
    /// is left empty is dropped.
    pub fn remove(&mut self, is_doomed: impl Fn(Tile) -> bool) {
        for plane in &mut self.0 {
            let doomed = Vec::from_iter(plane.iter().filter(|(_, tile)| is_doomed(*tile)));
            plane.extend(doomed.into_iter().map(|(cell, _)| (cell, Tile::NONE)));
        }
        self.0.retain(|plane| !plane.is_empty());
    }

    pub fn shifted(&self, by: IVec2, keep: Area) -> Self {
        self.0.iter().map(|plane| plane.shifted(by, keep)).collect()
    }

    /// Each different tile, once.
    pub fn distinct(&self) -> BTreeSet<Tile> {
        self.0.iter().flat_map(Grid::contents).collect()
    }

    pub fn bounds(&self) -> Option<Area> {
        self.0.iter().filter_map(Grid::bounds).reduce(Area::union)
    }

    /// As a file has them.
    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        self.0.iter().enumerate().flat_map(|(plane, grid)| {
            let span = grid.span();
            let (mut tiles, mut writer) =
                (grid.reader(span.max.x as usize), row_text::Writer::default());
            (span.min.y..span.max.y)
                .filter_map(move |row| writer.write(Number { row, plane }, tiles.row(row)))
        })
    }

    pub fn digest(&self) -> Digest {
        Digest::of(&self.0.iter().map(Grid::digest).collect::<Vec<_>>())
    }
}

impl FromIterator<Grid<Tile>> for Tiles {
    fn from_iter<I: IntoIterator<Item = Grid<Tile>>>(planes: I) -> Self {
        let mut tiles = Self(planes.into_iter().take(limits::STACK).collect());
        tiles.trim();
        tiles
    }
}

impl Serialize for Tiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut planes, mut reader) =
            (Vec::<GridBuilder<Tile>>::new(), row_text::Reader::default());
        rows::read(deserializer, |number, text| {
            if number.plane >= limits::STACK {
                return Err(format!("past the limit of {} tiles in a cell", limits::STACK));
            }
            planes.resize_with(planes.len().max(number.plane + 1), GridBuilder::default);
            planes[number.plane].add_row(number.row, reader.read(text)?);
            Ok(())
        })?;
        Ok(planes.into_iter().map(GridBuilder::finish).collect())
    }
}
