//! A level's terrain: a grid that knows its size.

use super::{CELL, CELLS, Terrain};
use crate::base::grid::rows::{self, Number};
use crate::base::grid::{Area, Grid, GridBuilder};
use crate::base::hash::Digest;
use crate::base::limits;
use crate::base::math::Rect;
use crate::schema::{Range, range};
use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Debug, PartialEq)]
pub struct TerrainGrid {
    size: IVec2,
    grid: Grid<Terrain>,
}

impl Default for TerrainGrid {
    fn default() -> Self {
        Self::new(IVec2::splat(100))
    }
}

impl TerrainGrid {
    pub const SIDES: Range = range(1.0, limits::CELLS as f32, "cells");

    pub fn new(size: IVec2) -> Self {
        Self { size: size.clamp(IVec2::ONE, Area::ALL.max), grid: Grid::default() }
    }

    /// Whether a file can leave it out.
    pub fn is_blank(&self) -> bool {
        self.grid.is_empty() && *self == Self::default()
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn area(&self) -> Area {
        Area::at(IVec2::ZERO, self.size)
    }

    pub fn rect(&self) -> Rect {
        CELLS.rect(self.area())
    }

    pub fn grid(&self) -> &Grid<Terrain> {
        &self.grid
    }

    /// Outside it there is air.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Terrain {
        self.grid.get(cell)
    }

    pub fn set(&mut self, cell: IVec2, terrain: Terrain) {
        if self.area().contains(cell) {
            self.grid.set(cell, terrain);
        }
    }

    pub fn set_row(&mut self, y: i32, cells: &[Terrain]) {
        if (0..self.size.y).contains(&y) {
            self.grid.set_row(y, &cells[..cells.len().min(self.size.x as usize)]);
        }
    }

    pub fn digest(&self) -> Digest {
        Digest::of(&(self.size, self.grid.digest()))
    }

    /// As a file has them.
    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        let mut reader = self.grid.reader(self.size.x as usize);
        (0..self.size.y).map(move |row| {
            let (mut text, cells) = (Number { row, plane: 0 }.to_string(), reader.row(row));
            text.reserve(cells.len());
            Terrain::push_letters(cells, &mut text);
            text
        })
    }

    /// Both are in pixels.
    pub(crate) fn resize(&mut self, size: Vec2, shift: Vec2) {
        let cells = |length: Vec2| CELLS.cell_at(length + CELL / 2.0);
        self.size = Self::new(cells(size)).size;
        self.grid = self.grid.shifted(cells(shift), self.area());
    }
}

impl Serialize for TerrainGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for TerrainGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut size, mut grid, mut cells) = (IVec2::ONE, GridBuilder::default(), Vec::new());
        rows::read(deserializer, |Number { row, plane }, mut text| {
            if plane > 0 {
                return Err("terrain is not stacked".into());
            }
            cells.clear();
            text = Terrain::read_plain(text, limits::CELLS as usize, &mut cells);
            while !text.is_empty() {
                if cells.len() == limits::CELLS as usize {
                    return Err(rows::TOO_LARGE.into());
                }
                let column = cells.len();
                cells.push(
                    Terrain::read(&mut text)
                        .map_err(|cause| format!("at cell {column}, {cause}"))?,
                );
            }
            size = size.max(ivec2(cells.len() as i32, row + 1));
            grid.add_row(row, &cells);
            Ok(())
        })?;
        Ok(Self { size, grid: grid.finish() })
    }
}
