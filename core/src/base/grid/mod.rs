//! Cells by the million. Copies of a grid share every chunk that neither has changed, so a
//! snapshot costs nothing and a stroke costs what it touches, whatever the grid's size.

mod area;
mod builder;
mod cells;
mod reader;
pub(crate) mod rows;
mod runs;

pub use area::{Area, Flips, GridTransform, Turn, WAYS};
pub use builder::GridBuilder;
pub use cells::{Cells, SIDE, Square};
pub use reader::GridReader;

use crate::base::hash::Digest;
use crate::base::limits;
use crate::base::memo::Memo;
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// The side of the squares that are copied, and hashed, as one.
pub const CHUNK: i32 = 16;
/// The side of a block of chunks, which is the unit in which a far view is drawn.
pub const BLOCK: i32 = 128;
const CHUNKS: i32 = BLOCK / CHUNK;
const BLOCKS: i32 = limits::CELLS / BLOCK;

/// What a cell holds. The default is nothing.
pub trait Content: Copy + Default + Eq {
    type Cells: Cells<Self>;

    /// A number that no other value has, and that is the same on every machine.
    fn code(self) -> u32;
}

impl Content for bool {
    type Cells = Square<Self>;

    fn code(self) -> u32 {
        self.into()
    }
}

/// A node of the tree. It is dropped when it holds nothing, so equal grids have equal trees.
#[derive(Clone)]
struct Node<I> {
    items: I,
    filled: u32,
    digest: OnceLock<Digest>,
}

impl<I> Node<I> {
    fn new(items: I) -> Arc<Self> {
        Arc::new(Self { items, filled: 0, digest: OnceLock::new() })
    }
}

impl<I: PartialEq> PartialEq for Node<I> {
    fn eq(&self, other: &Self) -> bool {
        self.filled == other.filled && self.items == other.items
    }
}

// With this, `Arc` skips the nodes that two grids share.
impl<I: Eq> Eq for Node<I> {}

type Chunk<T> = Node<<T as Content>::Cells>;
type Block<T> = Node<[Option<Arc<Chunk<T>>>; (CHUNKS * CHUNKS) as usize]>;
type Root<T> = Node<[Option<Arc<Block<T>>>; (BLOCKS * BLOCKS) as usize]>;

fn chunk_digest<T: Content>(chunk: &Chunk<T>) -> Digest {
    *chunk.digest.get_or_init(|| Digest::of(&chunk.items.to_square().map(T::code)))
}

/// Reaches from (0, 0) to the limit of cells a side. Beyond that it is empty, and stays so.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid<T: Content>(Arc<Root<T>>);

/// Where a cell is among the `count` by `count` items of side `side` in its node.
#[inline]
fn slot(cell: IVec2, side: i32, count: i32) -> usize {
    let along = |value: i32| value as usize / side as usize % count as usize;
    along(cell.y) * count as usize + along(cell.x)
}

impl<T: Content> Grid<T> {
    #[inline]
    fn chunk(&self, cell: IVec2) -> Option<&Chunk<T>> {
        if !Area::ALL.contains(cell) {
            return None;
        }
        let block = self.0.items[slot(cell, BLOCK, BLOCKS)].as_ref()?;
        block.items[slot(cell, CHUNK, CHUNKS)].as_deref()
    }

    #[inline]
    pub fn get(&self, cell: IVec2) -> T {
        self.chunk(cell).map_or_else(T::default, |chunk| chunk.items.get(slot(cell, 1, CHUNK)))
    }

    /// For going through rows that are so many cells long.
    pub fn reader(&self, width: usize) -> GridReader<'_, T> {
        GridReader::new(self, width)
    }

    pub fn set(&mut self, cell: IVec2, content: T) {
        if self.get(cell) != content {
            self.set_stretch(cell, &[content]);
        }
    }

    /// Sets a row's cells from its left end on.
    pub fn set_row(&mut self, y: i32, cells: &[T]) {
        for (stretch, x) in cells.chunks(BLOCK as usize).zip((0..).step_by(BLOCK as usize)) {
            self.set_stretch(ivec2(x, y), stretch);
        }
    }

    /// The cells must lie within one block, and if in several chunks, begin with the first of them.
    fn set_stretch(&mut self, first: IVec2, cells: &[T]) {
        /// Makes a node our own to change, and keeps its count true.
        fn change<I: Clone>(
            place: &mut Option<Arc<Node<I>>>,
            empty: impl FnOnce() -> I,
            edit: impl FnOnce(&mut I) -> i32,
        ) -> i32 {
            let node = Arc::make_mut(place.get_or_insert_with(|| Node::new(empty())));
            let gained = edit(&mut node.items);
            (node.filled, node.digest) = (node.filled.wrapping_add_signed(gained), OnceLock::new());
            place.take_if(|node| node.filled == 0);
            gained
        }
        if !Area::ALL.contains(first) {
            return;
        }
        let count =
            |cells: &[T]| cells.iter().map(|cell| i32::from(*cell != T::default())).sum::<i32>();
        let (root, within) = (Arc::make_mut(&mut self.0), slot(first, 1, CHUNK));
        let gained = change(
            &mut root.items[slot(first, BLOCK, BLOCKS)],
            || [const { None }; _],
            |chunks| {
                let places = chunks[slot(first, CHUNK, CHUNKS)..].iter_mut();
                let set = |(place, run): (&mut Option<Arc<Chunk<T>>>, &[T])| {
                    let (range, after) = (within..within + run.len(), count(run));
                    let is_as_it_was = |old: &Chunk<T>| {
                        range.clone().zip(run).all(|(at, new)| old.items.get(at) == *new)
                    };
                    if place.as_deref().map_or(after == 0, is_as_it_was) {
                        return 0;
                    }
                    change(
                        place,
                        || [T::default(); _].into(),
                        |items| {
                            let cells = &mut items.edit()[range];
                            let before = count(cells);
                            cells.copy_from_slice(run);
                            after - before
                        },
                    )
                };
                places.zip(cells.chunks(CHUNK as usize)).map(set).sum()
            },
        );
        (root.filled, root.digest) = (root.filled.wrapping_add_signed(gained), OnceLock::new());
    }

    /// How many cells hold something.
    pub fn count(&self) -> usize {
        self.0.filled as usize
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    /// The cells of an area that hold something, row by row.
    pub fn within(&self, area: Area) -> impl Iterator<Item = (IVec2, T)> {
        let area = area.intersect(self.span());
        let starts = (area.min.x / CHUNK * CHUNK..area.max.x).step_by(CHUNK as usize);
        let runs = (area.min.y..area.max.y)
            .flat_map(move |y| starts.clone().map(move |x| ivec2(x, y)))
            .filter_map(|start| Some((start, self.chunk(start)?)));
        runs.flat_map(move |(start, chunk)| {
            (start.x.max(area.min.x)..(start.x + CHUNK).min(area.max.x)).filter_map(move |x| {
                let cell = start.with_x(x);
                let content = chunk.items.get(slot(cell, 1, CHUNK));
                (content != T::default()).then_some((cell, content))
            })
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (IVec2, T)> {
        self.within(Area::ALL)
    }

    fn placed_blocks(&self) -> impl Iterator<Item = (Area, &Block<T>)> {
        self.0.items.iter().zip(0..).filter_map(|(block, index)| {
            let corner = ivec2(index % BLOCKS, index / BLOCKS) * BLOCK;
            Some((Area::at(corner, IVec2::splat(BLOCK)), block.as_deref()?))
        })
    }

    /// Whole blocks round all that it holds. It is found at once, unlike [`Self::bounds`].
    pub fn span(&self) -> Area {
        self.placed_blocks().map(|(area, _)| area).reduce(Area::union).unwrap_or_default()
    }

    /// The least area that holds all of it.
    pub fn bounds(&self) -> Option<Area> {
        self.placed_chunks().fold(None, |bounds: Option<Area>, (area, chunk)| {
            if bounds.is_some_and(|bounds| bounds.encloses(area)) {
                return bounds;
            }
            let filled =
                area.cells().zip(chunk.items.to_square()).filter(|(_, it)| *it != T::default());
            filled.map(|(cell, _)| Area::of(cell)).chain(bounds).reduce(Area::union)
        })
    }

    fn placed_chunks(&self) -> impl Iterator<Item = (Area, &Chunk<T>)> {
        self.placed_blocks().flat_map(|(area, block)| {
            block.items.iter().zip(0..).filter_map(move |(chunk, index)| {
                let corner = area.min + ivec2(index % CHUNKS, index / CHUNKS) * CHUNK;
                Some((Area::at(corner, IVec2::splat(CHUNK)), chunk.as_deref()?))
            })
        })
    }

    /// Each thing that any cell holds, once.
    pub fn contents(&self) -> impl Iterator<Item = T> + use<T> {
        let (mut seen, mut all) = (Memo::default(), BTreeMap::new());
        for (_, chunk) in self.placed_chunks() {
            for content in &chunk.items.to_square() {
                seen.get(content.code(), || _ = all.insert(content.code(), *content));
            }
        }
        all.into_values().filter(|content| *content != T::default())
    }

    /// The blocks that hold something, each with a hash of its cells.
    pub fn blocks(&self) -> impl Iterator<Item = (Area, Digest)> {
        self.placed_blocks().map(move |(area, block)| {
            let chunks =
                || block.items.each_ref().map(|chunk| chunk.as_deref().map(chunk_digest::<T>));
            (area, *block.digest.get_or_init(|| Digest::of(&chunks())))
        })
    }

    pub fn digest(&self) -> Digest {
        *self.0.digest.get_or_init(|| Digest::of(&self.blocks().collect::<Vec<_>>()))
    }

    /// A hash of the chunks that an area overlaps.
    pub fn digest_within(&self, area: Area) -> Digest {
        let area = area.intersect(Area::ALL);
        let chunks = Area { min: area.min / CHUNK, max: (area.max + CHUNK - 1) / CHUNK }.cells();
        Digest::of(&Vec::from_iter(chunks.map(|at| self.chunk(at * CHUNK).map(chunk_digest::<T>))))
    }

    /// The chunks that it does not share with `other`, whichever of the two has them.
    fn unshared_chunks<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Area> + 'a {
        let blocks = self.0.items.iter().zip(&other.0.items).zip(0..);
        let blocks =
            blocks.filter(|((a, b), _)| a.as_ref().map(Arc::as_ptr) != b.as_ref().map(Arc::as_ptr));
        let chunks = blocks.flat_map(|(_, index)| {
            Area::at(ivec2(index % BLOCKS, index / BLOCKS) * CHUNKS, IVec2::splat(CHUNKS)).cells()
        });
        let address = |grid: &Self, at: IVec2| grid.chunk(at * CHUNK).map(std::ptr::from_ref);
        let chunks = chunks.filter(move |at| address(self, *at) != address(other, *at));
        chunks.map(|at| Area::at(at * CHUNK, IVec2::splat(CHUNK)))
    }

    /// The cells in which two grids differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = IVec2> + 'a {
        self.unshared_chunks(other)
            .flat_map(Area::cells)
            .filter(|cell| self.get(*cell) != other.get(*cell))
    }

    /// About how much memory it takes to keep both grids, rather than one.
    pub fn unshared_bytes(&self, other: &Self) -> usize {
        let nodes = size_of::<Root<T>>() + size_of::<Block<T>>();
        let chunks = self.unshared_chunks(other).count() * size_of::<Node<Square<T>>>();
        if Arc::ptr_eq(&self.0, &other.0) { 0 } else { nodes + chunks }
    }

    /// Moved by so many cells, without what then lies outside `keep`.
    pub fn shifted(&self, by: IVec2, keep: Area) -> Self {
        self.within(keep.shifted(-by)).map(|(cell, content)| (cell + by, content)).collect()
    }
}

impl<T: Content> Default for Grid<T> {
    fn default() -> Self {
        Self(Node::new([const { None }; _]))
    }
}

impl<T: Content> Extend<(IVec2, T)> for Grid<T> {
    fn extend<I: IntoIterator<Item = (IVec2, T)>>(&mut self, cells: I) {
        cells.into_iter().for_each(|(cell, content)| self.set(cell, content));
    }
}

impl<T: Content> FromIterator<(IVec2, T)> for Grid<T> {
    fn from_iter<I: IntoIterator<Item = (IVec2, T)>>(cells: I) -> Self {
        let mut grid = Self::default();
        grid.extend(cells);
        grid
    }
}

impl<T: Content> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Grid({} cells, {})", self.count(), self.digest())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_that_is_painted_and_erased_equals_one_that_never_was() {
        let first: Grid<bool> = [(ivec2(3, 4), true)].into_iter().collect();
        let mut second = first.clone();
        second.set(ivec2(900, 17), true);
        assert!(second != first && second.digest() != first.digest());
        assert_eq!(second.bounds(), Some(Area::between(ivec2(3, 4), ivec2(900, 17))));
        second.set(ivec2(900, 17), false);
        second.set(ivec2(-1, 2048), true);
        assert_eq!((&second, second.digest()), (&first, first.digest()));
    }

    #[test]
    fn a_stroke_copies_only_the_chunk_that_it_touches() {
        let whole = Area::at(IVec2::ZERO, IVec2::splat(300));
        let before: Grid<bool> = whole.cells().map(|cell| (cell, true)).collect();
        let mut after = before.clone();
        after.set(ivec2(200, 200), false);
        let copied =
            |cell: &IVec2| !std::ptr::eq(before.chunk(*cell).unwrap(), after.chunk(*cell).unwrap());
        assert_eq!(whole.cells().filter(copied).count(), 16 * 16);
    }
}
