//! The square of small cells, round the moon, on which patterns are drawn and judged.

use crate::base::grid::Area;
use crate::base::math::Rect;
use glam::{IVec2, Vec2, ivec2, vec2};
use smallvec::SmallVec;
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

pub const SIZE: Vec2 = vec2(1280.0, 960.0);
pub const CENTRE: Vec2 = vec2(640.0, 480.0);
pub const RADIUS: f32 = 450.0;
/// A cell's side, in pixels.
pub const CELL: f32 = 3.0;
pub const SIDE: i32 = 300;
pub const ROW: usize = SIDE as usize;
pub const CELLS: usize = ROW * ROW;
pub const SQUARE: Rect = Rect { min: vec2(190.0, 30.0), max: vec2(1090.0, 930.0) };

pub fn cell_at(point: Vec2) -> IVec2 {
    // Rounded down without `floor`, which is a call into libm for each star at each tick.
    let place = ((point - SQUARE.min) / CELL).clamp(Vec2::splat(-1e4), Vec2::splat(1e4));
    let cell = place.as_ivec2();
    cell - IVec2::from(cell.as_vec2().cmpgt(place))
}

pub fn index_of(cell: IVec2) -> Option<usize> {
    ((0..SIDE).contains(&cell.x) && (0..SIDE).contains(&cell.y))
        .then(|| (cell.y * SIDE + cell.x) as usize)
}

pub fn index_at(point: Vec2) -> Option<usize> {
    index_of(cell_at(point))
}

pub fn cell_of(index: usize) -> IVec2 {
    ivec2(index as i32 % SIDE, index as i32 / SIDE)
}

fn centre(cell: IVec2) -> Vec2 {
    SQUARE.min + (cell.as_vec2() + 0.5) * CELL
}

pub fn centre_of(index: usize) -> Vec2 {
    centre(cell_of(index))
}

pub fn on_moon(point: Vec2) -> bool {
    point.distance_squared(CENTRE) <= RADIUS * RADIUS
}

/// For each cell, whether its centre is on the moon.
pub static MOON: LazyLock<Vec<bool>> =
    LazyLock::new(|| (0..CELLS).map(|index| on_moon(centre_of(index))).collect());

fn area_under(rect: Rect) -> Area {
    Area {
        min: cell_at(rect.min).max(IVec2::ZERO),
        max: (cell_at(rect.max) + 1).min(IVec2::splat(SIDE)),
    }
}

/// Every cell that a rectangle touches.
pub fn cells_in(rect: Rect) -> impl Iterator<Item = usize> {
    let Area { min, max } = area_under(rect);
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| (y * SIDE + x) as usize))
}

#[inline]
pub fn distance_to([from, to]: [Vec2; 2], point: Vec2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
    // Not `distance`, which is a call into libm.
    point.distance_squared(from.lerp(to, along.clamp(0.0, 1.0))).sqrt()
}

/// Visits every cell within a distance of a straight stretch, with its own distance.
pub fn visit_near(stretch: [Vec2; 2], reach: f32, mut visit: impl FnMut(usize, f32)) {
    let area = area_under(Rect::between(stretch[0], stretch[1]).grown(Vec2::splat(reach)));
    let mut row = vec![0.0; area.size().x.max(0) as usize];
    for y in area.min.y..area.max.y {
        // In a loop of its own, which does several cells at once.
        for (distance, x) in row.iter_mut().zip(area.min.x..) {
            *distance = distance_to(stretch, centre(ivec2(x, y)));
        }
        let cells = ((y * SIDE + area.min.x) as usize..).zip(row.iter().copied());
        cells.filter(|(_, it)| *it <= reach).for_each(|(index, distance)| visit(index, distance));
    }
}

/// The cells within a distance of one cell, as the half width of each row.
#[derive(Clone, Debug)]
pub struct Disc(Vec<i32>);

impl Disc {
    pub fn new(radius: f32) -> Self {
        let (reach, rows) = (radius / CELL, (radius / CELL) as i32);
        Self((-rows..=rows).map(|y| (reach * reach - (y * y) as f32).sqrt() as i32).collect())
    }

    /// Its cells in one row of the square.
    fn row(&self, centre: IVec2, y: i32) -> Range<usize> {
        let at = |x: i32| (y * SIDE + x.clamp(0, SIDE)) as usize;
        let half = usize::try_from(y - centre.y + self.0.len() as i32 / 2)
            .ok()
            .and_then(|row| self.0.get(row));
        half.map_or(0..0, |half| at(centre.x - half)..at(centre.x + half + 1))
    }

    fn span(&self, centre: IVec2) -> RangeInclusive<i32> {
        let reach = self.0.len() as i32 / 2;
        (centre.y - reach).max(0)..=(centre.y + reach).min(SIDE - 1)
    }

    pub fn rows(&self, centre: IVec2) -> impl Iterator<Item = Range<usize>> {
        self.span(centre).map(move |y| self.row(centre, y))
    }

    /// Visits the runs of its cells round any of these centres. However many there are, the work of
    /// that is bounded by the size of the square.
    pub fn sweep(&self, centres: impl Iterator<Item = IVec2>, mut visit: impl FnMut(Range<usize>)) {
        let near = Area::at(IVec2::ZERO, IVec2::splat(SIDE)).grown(self.0.len() as i32 / 2);
        let mut is_centre = vec![false; near.count() as usize];
        let is_new = |centre: &IVec2| {
            near.index_of(*centre)
                .is_some_and(|index| !std::mem::replace(&mut is_centre[index], true))
        };
        let mut last = None;
        for centre in centres.filter(is_new) {
            self.visit_runs(centre, last.replace(centre), &mut visit);
        }
    }

    /// Visits its cells round `centre` that are not among those round `except`. For a small move
    /// that is only a sliver.
    pub fn visit(&self, centre: IVec2, except: Option<IVec2>, mut visit: impl FnMut(usize)) {
        self.visit_runs(centre, except, |run| run.for_each(&mut visit));
    }

    fn visit_runs(
        &self,
        centre: IVec2,
        except: Option<IVec2>,
        mut visit: impl FnMut(Range<usize>),
    ) {
        for y in self.span(centre) {
            let (these, other) =
                (self.row(centre, y), except.map_or(0..0, |except| self.row(except, y)));
            visit(these.start..other.start.clamp(these.start, these.end));
            visit(other.end.clamp(these.start, these.end)..these.end);
        }
    }
}

/// Some of the cells, in few enough bytes to stay in the cache while rapier works.
#[derive(Clone, Default)]
pub struct CellSet(Vec<u64>);

impl CellSet {
    pub fn of<T>(cells: &[T], is_in: impl Fn(&T) -> bool) -> Self {
        let bits = |cells: &[T]| cells.iter().rfold(0, |bits, it| bits << 1 | u64::from(is_in(it)));
        Self(cells.chunks(64).map(bits).collect())
    }

    pub fn contains(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|bits| bits >> (index % 64) & 1 == 1)
    }
}

/// For each cell, about how far in pixels the nearest cell is that `wanted` accepts.
pub fn distances(wanted: impl Fn(usize) -> bool) -> Vec<f32> {
    const DIAGONAL: f32 = CELL * std::f32::consts::SQRT_2;
    // `f32::min` looks out for NaN, at several times the cost.
    let least = |a: f32, b: f32| if a < b { a } else { b };
    let shorten = |row: &mut [f32], from: &[f32], step: f32| {
        row.iter_mut()
            .zip(from)
            .for_each(|(distance, from)| *distance = least(*distance, from + step));
    };
    let mut far: Vec<f32> =
        (0..CELLS).map(|index| if wanted(index) { 0.0 } else { 4.0 * RADIUS }).collect();
    // One pass takes distances from above and the left; on the square turned over, it takes the rest.
    for _ in 0..2 {
        let rows = far.as_chunks_mut::<ROW>().0;
        for y in 1..ROW {
            let (above, row) = (rows[y - 1], &mut rows[y]);
            shorten(row, &above, CELL);
            shorten(&mut row[1..], &above, DIAGONAL);
            shorten(row, &above[1..], DIAGONAL);
            let mut left = f32::MAX;
            for distance in row {
                left = least(*distance, left + CELL);
                *distance = left;
            }
        }
        far.reverse();
    }
    far
}

/// The cells joined to `first` that `claim` takes. It must refuse a cell that it has taken.
pub fn flood(first: usize, mut claim: impl FnMut(usize) -> bool) -> Vec<usize> {
    let mut found = Vec::from_iter(claim(first).then_some(first));
    let mut next = 0;
    while let Some(&index) = found.get(next) {
        let x = index % ROW;
        let around = [
            (x + 1 < ROW, index + 1),
            (index + ROW < CELLS, index + ROW),
            (x > 0, index.wrapping_sub(1)),
            (index >= ROW, index.wrapping_sub(ROW)),
        ];
        for (is_inside, index) in around {
            if is_inside && claim(index) {
                found.push(index);
            }
        }
        next += 1;
    }
    found
}

/// Calls `fill` for each run of cells inside a polygon, by the even-odd rule.
pub fn fill_polygon(corners: &[Vec2], fill: &mut dyn FnMut(Range<usize>)) {
    let mut crossings = vec![SmallVec::<[f32; 4]>::new(); ROW];
    for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let rows = area_under(Rect::between(*a, *b));
        for row in rows.min.y..rows.max.y {
            let y = centre(ivec2(0, row)).y;
            if (a.y <= y) != (b.y <= y) {
                crossings[row as usize].push(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
            }
        }
    }
    for (row, mut crossings) in crossings.into_iter().enumerate() {
        crossings.sort_by(f32::total_cmp);
        let cell = |x: f32| row * ROW + (((x - SQUARE.min.x) / CELL).round() as usize).min(ROW);
        crossings.as_chunks().0.iter().for_each(|[from, to]| fill(cell(*from)..cell(*to)));
    }
}

/// The points of an even, six-sided lattice on the moon, nearest the middle first.
pub fn lattice(pitch: f32) -> Vec<Vec2> {
    let reach = (RADIUS / pitch * 1.2) as i32;
    let point =
        |x: i32, y: i32| CENTRE + vec2(x as f32 + (y & 1) as f32 / 2.0, y as f32 * 0.866) * pitch;
    let mut points: Vec<Vec2> = (-reach..=reach)
        .flat_map(|y| (-reach..=reach).map(move |x| point(x, y)))
        .filter(|at| on_moon(*at))
        .collect();
    points.sort_by_key(|at| at.distance_squared(CENTRE) as u32);
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_covers_what_its_discs_would_and_a_retraced_one_is_no_more_work() {
        let centres = [(-9, 40), (-11, 80), (5, 5), (6, 5), (150, 5), (299, 305)].map(IVec2::from);
        let sweep = |rounds: usize| {
            let (mut covered, mut visits) = (vec![false; CELLS], 0);
            Disc::new(10.0 * CELL).sweep(centres.repeat(rounds).into_iter(), |run| {
                visits += run.len();
                covered[run].fill(true);
            });
            (covered, visits)
        };
        let is_near =
            |index| centres.iter().any(|centre| centre.distance_squared(cell_of(index)) <= 100);
        assert!(sweep(1).0.into_iter().eq((0..CELLS).map(is_near)));
        assert_eq!(sweep(1).1, sweep(1000).1);
    }
}
