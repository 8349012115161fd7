//! How a chunk keeps its cells.

use super::CHUNK;

pub const SIDE: usize = CHUNK as usize;

/// A chunk's cells, row by row.
pub type Square<T> = [T; SIDE * SIDE];

pub trait Cells<T>: From<Square<T>> + Clone + Eq {
    fn get(&self, index: usize) -> T;
    fn to_square(&self) -> Square<T>;
    fn edit(&mut self) -> &mut Square<T>;
}

impl<T: Copy + Eq> Cells<T> for Square<T> {
    #[inline]
    fn get(&self, index: usize) -> T {
        self[index]
    }

    fn to_square(&self) -> Self {
        *self
    }

    fn edit(&mut self) -> &mut Self {
        self
    }
}
