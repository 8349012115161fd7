//! Finds where a program's steps match. A row of cells is a word with a bit for each, so one
//! condition is tried on a whole row at once.

use super::program::{Part, Program, Step};
use std::cmp::Reverse;
use triptych_core::art::{Tiles, Tilesets};
use triptych_core::base::grid::{Area, Flips};
use triptych_core::base::id::Id;
use triptych_core::base::limits::PATTERN_RADIUS;
use triptych_core::model::material::{CellTest, Every};
use triptych_core::{IVec2, ivec2};

type Row = u64;
/// The cells of a row that are matched. The rest are only looked at.
const STRIP: i32 = Row::BITS as i32 - 2 * PATTERN_RADIUS;

/// The materials that rules read.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub tiles: &'a Tiles,
    pub sets: &'a Tilesets,
    /// The cells that are inside the level.
    pub extent: Area,
}

/// A part in the cell that it has come to lie in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Output {
    pub tileset: usize,
    /// Its place is what is left over from whole cells.
    pub part: Part,
}

/// What the rules give for each cell of an area, from the bottom up.
pub struct Outputs {
    /// Where each cell's outputs begin, row by row, and then where the last end.
    starts: Vec<usize>,
    all: Vec<Output>,
}

impl Outputs {
    /// `index` is the cell's place in the area.
    pub fn at(&self, index: usize) -> &[Output] {
        &self.all[self.starts[index]..self.starts[index + 1]]
    }
}

fn bits(mut row: Row) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lowest = (row != 0).then(|| row.trailing_zeros() as i32);
        row &= row.wrapping_sub(1);
        lowest
    })
}

/// The bits from `first` up to `end`.
fn span(first: i32, end: i32) -> Row {
    let below = |bit: i32| Row::MAX.checked_shl(bit.max(0) as u32).map_or(Row::MAX, |above| !above);
    below(end) & !below(first)
}

/// Looks random, and is the same for a cell on every machine.
fn dice(cell: IVec2, salt: u32, throw: u32) -> u64 {
    let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
    let seed = (u64::from(salt) << 8 | u64::from(throw)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mix(mix(mix(place ^ seed))) >> 16
}

/// Half of all cells are, in blobs about `side` across.
fn is_in_clump(cell: IVec2, side: i32, salt: u32) -> bool {
    let (corner, within) =
        (cell.div_euclid(IVec2::splat(side)), cell.rem_euclid(IVec2::splat(side)));
    let pull = |way: IVec2| {
        let nearness = IVec2::select(way.cmpeq(IVec2::ONE), within, side - within);
        ((dice(corner + way, salt, 1) % 256) as i32 * 2 - 255) * nearness.element_product()
    };
    Area::at(IVec2::ZERO, IVec2::splat(2)).cells().map(pull).sum::<i32>() > 0
}

fn is_due(every: Every, cell: IVec2) -> bool {
    let step = IVec2::from(every.step.map(i32::from)).max(IVec2::ONE);
    let (odd, first) = ((cell / step) & 1, IVec2::from(every.first.map(i32::from)));
    (cell + IVec2::select(every.stagger.into(), ivec2(odd.y, odd.x), -first)) % step == IVec2::ZERO
}

impl Step {
    /// Whether it is tried on a cell at all.
    fn applies(&self, cell: IVec2) -> bool {
        (self.every.step == [0; 2] || is_due(self.every, cell))
            && self.chance.is_none_or(|chance| dice(cell, self.salt, 0) % 100 < u64::from(chance))
            && (self.clumps == 0 || is_in_clump(cell, self.clumps.into(), self.salt))
    }

    fn parts(&self, cell: IVec2) -> &[Part] {
        let total: u64 = self.variants.iter().map(|(weight, _)| u64::from(*weight)).sum();
        let mut left = dice(cell, self.salt, 2) % total.max(1);
        let mut is_chosen =
            |weight: u32| left.checked_sub(weight.into()).map(|it| left = it).is_none();
        let chosen = self.variants.iter().find(|(weight, _)| is_chosen(*weight));
        chosen.or(self.variants.first()).map_or(&[], |(_, parts)| parts)
    }

    /// Three places each way, since each that is used takes one of the level's tilesets.
    fn jitter_at(&self, cell: IVec2) -> IVec2 {
        self.jitter * IVec2::from([3, 4].map(|throw| (dice(cell, self.salt, throw) % 3) as i32 - 1))
    }

    fn mirrors(&self) -> impl Iterator<Item = IVec2> {
        let [across, down] = self.flips;
        let all = [(true, 1, 1), (across, -1, 1), (down, 1, -1), (across && down, -1, -1)];
        all.into_iter().filter(|(is_on, ..)| *is_on).map(|(_, x, y)| ivec2(x, y))
    }
}

/// For each test, the cells of a window that pass it. Beyond the level they are as at its edge.
struct Boards {
    window: Area,
    tests: Vec<Vec<Row>>,
    /// The columns that are inside the level, and which of the rows are.
    columns: Row,
    rows: std::ops::Range<i32>,
}

impl Boards {
    fn new(tests: &[CellTest], source: Source, window: Area) -> Self {
        let inside = window.intersect(source.extent).shifted(-window.min);
        let blank = vec![0; window.size().y as usize];
        let mut painted: Vec<(u16, Id, Vec<Row>)> = Vec::from_iter(
            source
                .sets
                .iter()
                .filter_map(|(number, set)| Some((number, set.material?, blank.clone()))),
        );
        for plane in source.tiles.planes() {
            plane.within(inside.shifted(window.min)).for_each(|(cell, tile)| {
                if let Ok(index) = painted.binary_search_by_key(&tile.set(), |(number, ..)| *number)
                {
                    let at = cell - window.min;
                    painted[index].2[at.y as usize] |= 1 << at.x;
                }
            });
        }
        let board = |test: &CellTest| {
            // The materials for which it gives another answer than for an empty cell.
            let telling =
                painted.iter().filter(|(_, id, _)| test.passes(Some(*id)) != test.passes(None));
            let telling = Vec::from_iter(telling.map(|(.., rows)| rows));
            Vec::from_iter((0..window.size().y).map(|y| {
                let y = y.clamp(inside.min.y, inside.max.y - 1) as usize;
                let row = telling.iter().fold(0, |row, rows| row | rows[y]);
                let edge = |bit: i32, beyond: Row| if row >> bit & 1 == 1 { beyond } else { 0 };
                let row = row
                    | edge(inside.min.x, span(0, inside.min.x))
                    | edge(inside.max.x - 1, !span(0, inside.max.x));
                if test.passes(None) { !row } else { row }
            }))
        };
        Self {
            window,
            tests: tests.iter().map(board).collect(),
            columns: span(inside.min.x, inside.max.x),
            rows: inside.min.y..inside.max.y,
        }
    }

    /// Those of some cells in a row of the window at which a step's pattern is found.
    fn matches(&self, step: &Step, mirror: IVec2, y: i32, mut cells: Row) -> Row {
        for condition in &step.conditions {
            if cells == 0 {
                break;
            }
            let at = condition.at * mirror;
            let passing = self.tests[condition.test][(y + at.y) as usize];
            let inside = if self.rows.contains(&(y + at.y)) { self.columns } else { 0 };
            let passing = match condition.outside {
                None => passing,
                Some(true) => passing | !inside,
                Some(false) => passing & inside,
            };
            cells &= passing.rotate_right(at.x as u32);
        }
        cells
    }

    /// Calls `found` with each step's number, and each cell and mirror that it matches.
    fn search(&self, steps: &[Step], found: &mut dyn FnMut(usize, IVec2, IVec2)) {
        let size = self.window.size();
        let all = span(PATTERN_RADIUS, size.x - PATTERN_RADIUS);
        for y in PATTERN_RADIUS..size.y - PATTERN_RADIUS {
            let mut open = all;
            for (number, step) in steps.iter().enumerate() {
                open = if step.is_first { all } else { open };
                let mut taken = 0;
                for mirror in step.mirrors() {
                    let cells = if step.all_flips { open } else { open & !taken };
                    for x in bits(self.matches(step, mirror, y, cells)) {
                        let cell = self.window.min + ivec2(x, y);
                        if step.applies(cell) {
                            taken |= 1 << x;
                            found(number, cell, mirror);
                        }
                    }
                }
                open &= if step.stops { !taken } else { all };
            }
        }
    }
}

pub fn run(program: &Program, source: Source, area: Area) -> Outputs {
    let (tried, mut found) = (area.grown(program.reach).intersect(source.extent), Vec::new());
    let sides = Vec::from_iter(program.tilesets.iter().map(|set| set.cell().as_ivec2()));
    for left in (tried.min.x..tried.max.x).step_by(STRIP as usize).filter(|_| tried.count() > 0) {
        let strip = Area {
            min: tried.min.with_x(left),
            max: tried.max.with_x(tried.max.x.min(left + STRIP)),
        };
        let boards = Boards::new(&program.tests, source, strip.grown(PATTERN_RADIUS));
        boards.search(&program.steps, &mut |number, cell, mirror| {
            let step = &program.steps[number];
            let (side, is_moved) = (sides[step.tileset], step.jitter != IVec2::ZERO);
            let jitter = if is_moved { step.jitter_at(cell) } else { IVec2::ZERO };
            for part in step.parts(cell) {
                let (at, flips) = ((part.at + jitter) * mirror, part.flips);
                let (across, down) = (flips.across != (mirror.x < 0), flips.down != (mirror.y < 0));
                let part = Part {
                    at: at.rem_euclid(side),
                    flips: Flips { across, down, ..flips },
                    ..*part
                };
                let (place, height) =
                    (area.index_of(cell + at.div_euclid(side)), (!step.is_piece, Reverse(number)));
                // The cell settles ties, so that no order follows from how the area is cut up.
                let order = (height, cell.y, cell.x);
                found.extend(
                    place.map(|place| (place, order, Output { tileset: step.tileset, part })),
                );
            }
        });
    }
    found.sort_by_key(|(place, order, _)| (*place, *order));
    let mut starts = vec![0; area.count() as usize + 1];
    found.iter().for_each(|(place, ..)| starts[place + 1] += 1);
    (1..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
    Outputs { starts, all: found.into_iter().map(|(.., output)| output).collect() }
}
