//! A chunk of tiles. Those of one chunk mostly lie near each other in one tileset, and then take a
//! byte each and not four. Filling fresh memory is much of the time that loading a large map takes.

use super::Tile;
use crate::base::grid::{Cells, Square};

#[derive(Clone)]
pub enum PackedTiles {
    /// Each tile's code less `base`, with zero for no tile.
    Near { base: u32, offsets: Box<Square<u8>> },
    /// Also any chunk that has been edited, since it is likely to be edited again.
    Any(Box<Square<Tile>>),
}

#[inline]
fn unpack(base: u32, offset: u8) -> Tile {
    Tile(if offset == 0 { 0 } else { base + u32::from(offset) })
}

impl From<Square<Tile>> for PackedTiles {
    fn from(tiles: Square<Tile>) -> Self {
        // No tile wraps round to the greatest code, and so is never the least.
        let base = tiles.iter().fold(u32::MAX, |least, tile| least.min(tile.0.wrapping_sub(1)));
        let (mut offsets, mut all) = (Box::new([0; _]), 0);
        for (offset, tile) in offsets.iter_mut().zip(&tiles) {
            let above = tile.0.saturating_sub(base);
            (*offset, all) = (above as u8, all | above);
        }
        if all <= u8::MAX.into() { Self::Near { base, offsets } } else { Self::Any(tiles.into()) }
    }
}

impl Cells<Tile> for PackedTiles {
    #[inline]
    fn get(&self, index: usize) -> Tile {
        match self {
            Self::Near { base, offsets } => unpack(*base, offsets[index]),
            Self::Any(tiles) => tiles[index],
        }
    }

    fn to_square(&self) -> Square<Tile> {
        match self {
            Self::Near { base, offsets } => std::array::from_fn(|at| unpack(*base, offsets[at])),
            Self::Any(tiles) => **tiles,
        }
    }

    #[inline]
    fn edit(&mut self) -> &mut Square<Tile> {
        match self {
            Self::Any(tiles) => tiles,
            Self::Near { .. } => {
                *self = Self::Any(self.to_square().into());
                self.edit()
            }
        }
    }
}

impl PartialEq for PackedTiles {
    fn eq(&self, other: &Self) -> bool {
        self.to_square() == other.to_square()
    }
}

impl Eq for PackedTiles {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::SIDE;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn tiles_are_kept_whole_however_far_apart_they_are(
            first in prop_oneof![1..9_u32, any::<u32>(), u32::MAX - 300..],
            above in prop::collection::vec(prop::option::of(0..250_u32), SIDE * SIDE),
            last in 250..260_u32,
        ) {
            let tile = |above: u32| Tile(first.saturating_add(above).max(1));
            let mut tiles: Square<Tile> = std::array::from_fn(|at| above[at].map_or(Tile::NONE, tile));
            (tiles[0], tiles[77]) = (tile(0), tile(last));
            let mut packed = PackedTiles::from(tiles);
            prop_assert_eq!(matches!(packed, PackedTiles::Near { .. }), tiles[77].0 - tiles[0].0 < 255);
            prop_assert_eq!((packed.to_square(), packed.get(77)), (tiles, tiles[77]));
            let before = packed.clone();
            prop_assert_eq!(*packed.edit(), tiles);
            prop_assert!(packed == before);
        }
    }
}
