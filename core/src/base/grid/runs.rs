//! A set of cells as runs along rows, which is how the solver's findings leave a worker.

use super::Grid;
use glam::ivec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Its row, its first column, and the column after its last.
type Run = (i32, i32, i32);

impl Serialize for Grid<bool> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut runs = Vec::<Run>::new();
        for (cell, _) in self.iter() {
            match runs.last_mut() {
                Some((y, _, end)) if ivec2(*end, *y) == cell => *end += 1,
                _ => runs.push((cell.y, cell.x, cell.x + 1)),
            }
        }
        runs.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid<bool> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut grid = Self::default();
        for (y, start, end) in Vec::<Run>::deserialize(deserializer)? {
            (start..end).for_each(|x| grid.set(ivec2(x, y), true));
        }
        Ok(grid)
    }
}
