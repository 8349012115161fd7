//! Gives a grid's rows. Each chunk is read whole, so that it is looked up once and not once for
//! each of its rows.

use super::{CHUNK, Cells, Content, Grid, SIDE};
use glam::ivec2;

pub struct GridReader<'a, T: Content> {
    grid: &'a Grid<T>,
    width: usize,
    /// The rows of one row of chunks, which starts at `top`, each cut as the chunks cut it.
    band: Vec<[T; SIDE]>,
    top: Option<i32>,
}

impl<'a, T: Content> GridReader<'a, T> {
    pub(super) fn new(grid: &'a Grid<T>, width: usize) -> Self {
        let band = vec![[T::default(); SIDE]; SIDE * width.div_ceil(SIDE)];
        Self { grid, width, band, top: None }
    }

    /// From its left end on. It is quickest when each row is next to the last.
    pub fn row(&mut self, y: i32) -> &[T] {
        let (within, columns) = (y.rem_euclid(CHUNK), self.width.div_ceil(SIDE));
        if self.top.replace(y - within) != Some(y - within) {
            for column in 0..columns {
                let chunk = self.grid.chunk(ivec2(column as i32 * CHUNK, y));
                let cells = chunk.map_or([T::default(); _], |chunk| chunk.items.to_square());
                for (row, run) in cells.as_chunks().0.iter().enumerate() {
                    self.band[row * columns + column] = *run;
                }
            }
        }
        &self.band[within as usize * columns..].as_flattened()[..self.width]
    }
}
