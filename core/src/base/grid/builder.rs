//! Makes a grid from its rows. Each chunk is made whole, so that it is looked up once and not once
//! for each of its rows.

use super::{Area, BLOCK, BLOCKS, CHUNK, CHUNKS, Content, Grid, Node, SIDE, slot};
use glam::ivec2;
use std::sync::Arc;

#[derive(Default)]
pub struct GridBuilder<T: Content> {
    grid: Grid<T>,
    /// The rows of one row of chunks, which starts at `top`.
    band: [Vec<T>; SIDE],
    top: i32,
}

impl<T: Content> GridBuilder<T> {
    /// Each row is given at most once, and most quickly in order.
    pub fn add_row(&mut self, y: i32, cells: &[T]) {
        if !Area::ALL.contains(ivec2(0, y)) {
            return;
        }
        if !(self.top..self.top + CHUNK).contains(&y) {
            self.flush();
            self.top = y / CHUNK * CHUNK;
        }
        cells[..cells.len().min(Area::ALL.max.x as usize)]
            .clone_into(&mut self.band[y as usize % SIDE]);
    }

    pub fn finish(mut self) -> Grid<T> {
        self.flush();
        self.grid
    }

    fn flush(&mut self) {
        let columns = self.band.iter().map(Vec::len).max().unwrap_or(0).div_ceil(SIDE);
        self.band.iter_mut().for_each(|row| row.resize(columns * SIDE, T::default()));
        for column in 0..columns {
            let (corner, mut items) =
                (ivec2(column as i32 * CHUNK, self.top), [T::default(); SIDE * SIDE]);
            for (run, row) in items.as_chunks_mut::<SIDE>().0.iter_mut().zip(&self.band) {
                *run = row.as_chunks().0[column];
            }
            let filled = items.iter().map(|cell| u32::from(*cell != T::default())).sum();
            if self.grid.chunk(corner).is_some() {
                let cells = Area::at(corner, ivec2(CHUNK, CHUNK)).cells().zip(items);
                self.grid.extend(cells.filter(|(_, content)| *content != T::default()));
            } else if filled > 0 {
                let root = Arc::make_mut(&mut self.grid.0);
                let block = &mut root.items[slot(corner, BLOCK, BLOCKS)];
                let block =
                    Arc::make_mut(block.get_or_insert_with(|| Node::new([const { None }; _])));
                let chunk = Node { items: items.into(), filled, digest: Default::default() };
                block.items[slot(corner, CHUNK, CHUNKS)] = Some(Arc::new(chunk));
                (block.filled, root.filled) = (block.filled + filled, root.filled + filled);
            }
        }
        self.band.iter_mut().for_each(Vec::clear);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn rows_in_any_order_give_the_grid_that_setting_them_does(
            rows in prop::collection::btree_map(-2..150_i32, prop::collection::vec(any::<bool>(), 0..150), 0..30)
                .prop_map(Vec::from_iter).prop_shuffle()
        ) {
            let (mut builder, mut grid) = (GridBuilder::default(), Grid::default());
            for (y, cells) in &rows {
                builder.add_row(*y, cells);
                grid.set_row(*y, cells);
            }
            let built = builder.finish();
            prop_assert_eq!((built.digest(), built.count()), (grid.digest(), grid.count()));
            prop_assert_eq!(built.bounds(), grid.iter().map(|(cell, _)| Area::of(cell)).reduce(Area::union));
            let mut reader = built.reader(141);
            for y in rows.iter().map(|(y, _)| *y) {
                prop_assert_eq!(reader.row(y), Vec::from_iter((0..141).map(|x| grid.get(ivec2(x, y)))));
            }
            prop_assert_eq!(built, grid);
        }
    }
}
