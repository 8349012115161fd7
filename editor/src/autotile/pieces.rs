//! A material's pieces: the layouts that sheets have them in, and making up those that are missing.

use std::collections::BTreeMap;
use triptych_core::art::Tileset;
use triptych_core::base::grid::{Area, Flips};
use triptych_core::{IVec2, ivec2};

/// The neighbours that a piece joins: a bit for each of [`AROUND`].
pub type Joins = u8;
/// Tiles and their weights.
pub type Pieces = BTreeMap<Joins, Vec<(u32, u32)>>;

/// Clockwise from above.
pub const AROUND: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
];
const SIDES: Joins = 0b0101_0101;
const UP_AND_DOWN: Joins = 0b0001_0001;
/// The usual weight, which leaves room for rarer variants.
pub const WEIGHT: u32 = 100;

pub fn joins_toward(joins: Joins, way: IVec2) -> bool {
    AROUND.iter().position(|it| *it == way).is_some_and(|bit| joins >> bit & 1 == 1)
}

/// The corners that lie between two joined sides. No other corner makes a difference.
pub fn open_corners(joins: Joins) -> Joins {
    joins.rotate_left(1) & joins.rotate_right(1) & !SIDES
}

pub fn normalised(joins: Joins) -> Joins {
    joins & (SIDES | open_corners(joins))
}

/// All 47.
pub fn all_joins() -> impl Iterator<Item = Joins> {
    (0..=Joins::MAX).filter(|joins| normalised(*joins) == *joins)
}

/// How a box of a sheet holds pieces.
pub struct Layout {
    pub name: &'static str,
    /// Row by row. [`GAP`] is a tile that is no piece.
    rows: &'static [&'static [u16]],
}

const GAP: u16 = 256;

/// The 47 pieces as they fit together, which is also how the editor shows them.
pub const WHOLE: Layout = Layout {
    name: "47 tiles, 12 × 4",
    rows: &[
        &[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
        &[17, 21, 85, 81, 29, 127, 253, 113, 31, 119, GAP, 245],
        &[1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
        &[0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
    ],
};

pub const INNER_CORNERS: Layout =
    Layout { name: "Inner corners, 2 × 2", rows: &[&[247, 223], &[253, 127]] };

pub const LAYOUTS: [Layout; 9] = [
    Layout { name: "Block, 3 × 3", rows: &[&[28, 124, 112], &[31, 255, 241], &[7, 199, 193]] },
    Layout {
        name: "Block and inner corners, 5 × 3",
        rows: &[&[28, 124, 112, 247, 223], &[31, 255, 241, 253, 127], &[7, 199, 193, GAP, GAP]],
    },
    Layout {
        name: "16 tiles, 4 × 4",
        rows: &[&[28, 124, 112, 16], &[31, 255, 241, 17], &[7, 199, 193, 1], &[4, 68, 64, 0]],
    },
    Layout {
        name: "16 tiles, column first, 4 × 4",
        rows: &[&[16, 28, 124, 112], &[17, 31, 255, 241], &[1, 7, 199, 193], &[0, 4, 68, 64]],
    },
    WHOLE,
    Layout {
        name: "47 tiles, 7 × 7",
        rows: &[
            &[0, 4, 92, 124, 116, 80, GAP],
            &[16, 20, 87, 223, 241, 21, 64],
            &[29, 117, 85, 71, 221, 125, 112],
            &[31, 253, 113, 28, 127, 247, 209],
            &[23, 199, 213, 95, 255, 245, 81],
            &[5, 84, 93, 119, 215, 193, 17],
            &[GAP, 1, 7, 197, 69, 68, 65],
        ],
    },
    Layout { name: "Ledge, 3 × 1", rows: &[&[4, 68, 64]] },
    Layout { name: "Column, 1 × 3", rows: &[&[16], &[17], &[1]] },
    Layout { name: "One tile", rows: &[&[255]] },
];

impl Layout {
    pub fn size(&self) -> IVec2 {
        ivec2(self.rows[0].len() as i32, self.rows.len() as i32)
    }

    /// Each piece, with its place in the box.
    pub fn places(&self) -> impl Iterator<Item = (IVec2, Joins)> {
        let cells = Area::at(IVec2::ZERO, self.size()).cells().zip(self.rows.concat());
        cells.filter_map(|(cell, joins)| Some((cell, joins.try_into().ok()?)))
    }

    /// With the box's top left at this tile of a sheet.
    pub fn pieces(&self, set: &Tileset, first: IVec2) -> Pieces {
        let piece = |(cell, joins)| (joins, vec![(index_of(set, first + cell), WEIGHT)]);
        self.places().map(piece).collect()
    }
}

pub fn index_of(set: &Tileset, cell: IVec2) -> u32 {
    cell.y as u32 * u32::from(set.columns.max(1)) + cell.x as u32
}

pub fn cell_of(set: &Tileset, index: u32) -> IVec2 {
    let columns = u32::from(set.columns.max(1));
    ivec2((index % columns) as i32, (index / columns) as i32)
}

/// The least harmful first: art is usually lit from above.
const TRANSFORMS: [Flips; 8] = {
    let (mut all, mut index) = ([Flips { diagonal: false, across: false, down: false }; 8], 0);
    while index < all.len() {
        all[index] =
            Flips { across: index & 1 != 0, down: index & 2 != 0, diagonal: index & 4 != 0 };
        index += 1;
    }
    all
};

fn flipped(joins: Joins, flips: Flips) -> Joins {
    // Each is a reflection of the ring of neighbours, which takes bit n to bit axis - n.
    let reflected = |joins: Joins, (on, axis): (bool, u32)| match on {
        true => joins.reverse_bits().rotate_left(axis + 1),
        false => joins,
    };
    [(flips.diagonal, 6), (flips.across, 0), (flips.down, 4)].into_iter().fold(joins, reflected)
}

/// The quarters of a cell, each with the bits of its two sides and its corner.
pub const QUARTERS: [([u8; 2], Joins); 4] =
    [([0, 0], 0b1100_0001), ([1, 0], 0b0000_0111), ([0, 1], 0b0111_0000), ([1, 1], 0b0001_1100)];

/// Finds, for any neighbours, the pieces that come nearest.
pub struct Assembler {
    /// Each piece, in each way that it can be flipped, with what it then joins.
    candidates: Vec<(Joins, Flips, Joins)>,
    /// A ledge has no piece that joins up or down, and must not be turned to make one.
    heeded: Joins,
}

impl Assembler {
    pub fn new(pieces: &Pieces) -> Self {
        let drawn = pieces.iter().filter(|(_, tiles)| !tiles.is_empty()).map(|(joins, _)| *joins);
        let drawn = Vec::from_iter(drawn);
        let joined = drawn.iter().fold(0, |all, joins| all | joins);
        let axes = [UP_AND_DOWN, UP_AND_DOWN << 2].into_iter().filter(|axis| joined & axis != 0);
        let heeded = axes.fold(!SIDES, |all, axis| all | axis);
        // A lone tile is as likely to be a pattern as to be symmetrical.
        let transforms = &TRANSFORMS[..if drawn.len() > 1 { TRANSFORMS.len() } else { 1 }];
        let candidates = transforms.iter().flat_map(|flips| {
            drawn.iter().map(|piece| (*piece, *flips, flipped(normalised(*piece), *flips)))
        });
        Self { candidates: candidates.collect(), heeded }
    }

    /// The piece that each of [`QUARTERS`] is cut from, and its flips.
    pub fn quarters(&self, joins: Joins) -> Option<[(Joins, Flips); 4]> {
        let joins = normalised(joins & self.heeded);
        let nearest = QUARTERS.map(|(_, bits)| {
            let cost = |(_, flips, offered): &&(Joins, Flips, Joins)| {
                let wrong = offered ^ joins;
                let [sides, corner] =
                    [SIDES, !SIDES].map(|part| (wrong & bits & part).count_ones());
                // An edge on the far side of a piece may reach into this quarter.
                let edges = (joins & !offered & SIDES).count_ones();
                (sides, corner, edges, flips.diagonal, flips.down, flips.across, wrong.count_ones())
            };
            self.candidates.iter().min_by_key(cost).map(|(piece, flips, _)| (*piece, *flips))
        });
        let [a, b, c, d] = nearest;
        Some([a?, b?, c?, d?])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(layout: &Layout) -> Assembler {
        Assembler::new(&layout.pieces(&Tileset { columns: 16, ..Default::default() }, IVec2::ZERO))
    }

    #[test]
    fn the_full_layouts_have_each_piece_once_and_their_sides_meet() {
        for layout in LAYOUTS.iter().filter(|layout| layout.name.starts_with("47")) {
            let mut joins = Vec::from_iter(layout.places().map(|(_, joins)| joins));
            joins.sort();
            assert_eq!(joins, Vec::from_iter(all_joins()), "{}", layout.name);
        }
        let layout = &LAYOUTS[5];
        let at = |cell| layout.places().find(|(place, _)| *place == cell).map_or(0, |it| it.1);
        for ((cell, joins), way) in layout.places().flat_map(|it| [(it, IVec2::X), (it, IVec2::Y)])
        {
            assert_eq!(joins_toward(joins, way), joins_toward(at(cell + way), -way), "{cell}");
        }
    }

    #[test]
    fn a_block_makes_a_thin_bar_from_quarters_and_an_inner_corner_from_its_middle() {
        let pieces = |joins| of(&LAYOUTS[0]).quarters(joins).unwrap().map(|(piece, _)| piece);
        assert_eq!(pieces(68), [124, 124, 199, 199]);
        assert_eq!(pieces(0), [28, 112, 7, 193]);
        assert_eq!(pieces(127), [255; 4]);
    }

    #[test]
    fn missing_sides_are_flipped_or_turned_but_a_ledge_stays_level() {
        let few = Assembler::new(&[28, 124, 255].map(|joins| (joins, vec![(0, 1)])).into());
        let flips = |diagonal, across, down| Flips { diagonal, across, down };
        assert_eq!(few.quarters(112).unwrap()[1], (28, flips(false, true, false)));
        assert_eq!(few.quarters(199).unwrap()[3], (124, flips(false, false, true)));
        assert_eq!(few.quarters(241).unwrap()[1], (124, flips(true, true, false)));
        assert_eq!(of(&LAYOUTS[6]).quarters(255), Some([(68, Flips::default()); 4]));
    }
}
