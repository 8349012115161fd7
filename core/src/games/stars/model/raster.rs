//! The square of small cells, round the moon, on which patterns are drawn and judged.

use crate::base::grid::{Area, WAYS};
use crate::base::math::Rect;
use glam::{IVec2, Vec2, ivec2, vec2};
use std::ops::{Range, RangeInclusive};

pub const SIZE: Vec2 = vec2(1280.0, 960.0);
pub const CENTRE: Vec2 = vec2(640.0, 480.0);
pub const RADIUS: f32 = 450.0;
/// A cell's side, in pixels.
pub const CELL: f32 = 3.0;
pub const SIDE: i32 = 300;
pub const CELLS: usize = (SIDE * SIDE) as usize;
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

fn cell_of(index: usize) -> IVec2 {
    ivec2(index as i32 % SIDE, index as i32 / SIDE)
}

pub fn centre_of(index: usize) -> Vec2 {
    SQUARE.min + (cell_of(index).as_vec2() + 0.5) * CELL
}

pub fn on_moon(point: Vec2) -> bool {
    point.distance_squared(CENTRE) <= RADIUS * RADIUS
}

/// Every cell that a rectangle touches.
pub fn cells_in(area: Rect) -> impl Iterator<Item = usize> {
    let (first, last) =
        (cell_at(area.min).max(IVec2::ZERO), cell_at(area.max).min(IVec2::splat(SIDE - 1)));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| (y * SIDE + x) as usize))
}

pub fn distance_to([from, to]: [Vec2; 2], point: Vec2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

/// Every cell within a distance of a straight stretch.
pub fn cells_near(stretch: [Vec2; 2], distance: f32) -> impl Iterator<Item = usize> {
    cells_in(Rect::between(stretch[0], stretch[1]).grown(Vec2::splat(distance)))
        .filter(move |cell| distance_to(stretch, centre_of(*cell)) <= distance)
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

    /// Visits its cells round any of these centres. However many there are, the work of that is
    /// bounded by the size of the square.
    pub fn sweep(&self, centres: impl Iterator<Item = IVec2>, mut visit: impl FnMut(usize)) {
        let near = Area::at(IVec2::ZERO, IVec2::splat(SIDE)).grown(self.0.len() as i32 / 2);
        let mut is_centre = vec![false; near.count() as usize];
        centres
            .filter_map(|centre| near.index_of(centre))
            .for_each(|index| is_centre[index] = true);
        let mut last = None;
        for (centre, _) in near.cells().zip(is_centre).filter(|(_, is_centre)| *is_centre) {
            self.visit(centre, last.replace(centre), &mut visit);
        }
    }

    /// Visits its cells round `centre` that are not among those round `except`. For a small move
    /// that is only a sliver.
    pub fn visit(&self, centre: IVec2, except: Option<IVec2>, mut visit: impl FnMut(usize)) {
        for y in self.span(centre) {
            let (these, other) =
                (self.row(centre, y), except.map_or(0..0, |except| self.row(except, y)));
            (these.start..these.end.min(other.start)).for_each(&mut visit);
            (these.start.max(other.end)..these.end).for_each(&mut visit);
        }
    }
}

/// Some of the cells, in few enough bytes to stay in the cache while rapier works.
#[derive(Default)]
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
    const ROW: usize = SIDE as usize;
    const DIAGONAL: f32 = CELL * std::f32::consts::SQRT_2;
    let mut far: Vec<f32> =
        (0..CELLS).map(|index| if wanted(index) { 0.0 } else { 4.0 * RADIUS }).collect();
    // One pass takes distances from above and the left; on the square turned over, it takes the rest.
    for _ in 0..2 {
        for index in ROW..CELLS {
            let (x, above) = (index % ROW, index - ROW);
            let mut best = far[index].min(far[above] + CELL);
            if x > 0 {
                best = best.min(far[index - 1] + CELL).min(far[above - 1] + DIAGONAL);
            }
            if x + 1 < ROW {
                best = best.min(far[above + 1] + DIAGONAL);
            }
            far[index] = best;
        }
        far.reverse();
    }
    far
}

/// The cells joined to `first` that `claim` takes. It must refuse a cell that it has taken.
pub fn flood(first: usize, mut claim: impl FnMut(usize) -> bool) -> Vec<usize> {
    let mut found = Vec::from_iter(claim(first).then_some(first));
    let mut next = 0;
    while let Some(cell) = found.get(next).copied().map(cell_of) {
        let around = WAYS.map(|step| index_of(cell + step));
        found.extend(around.into_iter().flatten().filter(|index| claim(*index)));
        next += 1;
    }
    found
}

/// Calls `fill` for each cell inside a polygon, by the even-odd rule.
pub fn fill_polygon(corners: &[Vec2], fill: &mut dyn FnMut(usize)) {
    let Some(bounds) = Rect::around(corners.iter().copied()) else { return };
    for row in cell_at(bounds.min).y.max(0)..=cell_at(bounds.max).y.min(SIDE - 1) {
        let y = SQUARE.min.y + (row as f32 + 0.5) * CELL;
        let edges = corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .filter(|(a, b)| (a.y <= y) != (b.y <= y));
        let mut crossings: Vec<f32> =
            edges.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)).collect();
        crossings.sort_by(f32::total_cmp);
        for span in crossings.chunks_exact(2) {
            let column = |x: f32| (((x - SQUARE.min.x) / CELL).round() as i32).clamp(0, SIDE);
            (column(span[0])..column(span[1])).for_each(|x| fill((row * SIDE + x) as usize));
        }
    }
}

/// The points of an even, six-sided lattice on the moon, nearest the middle first.
pub fn grid_transform(pitch: f32) -> Vec<Vec2> {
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
            Disc::new(10.0 * CELL).sweep(centres.repeat(rounds).into_iter(), |index| {
                (covered[index], visits) = (true, visits + 1)
            });
            (covered, visits)
        };
        let is_near =
            |index| centres.iter().any(|centre| centre.distance_squared(cell_of(index)) <= 100);
        assert!(sweep(1).0.into_iter().eq((0..CELLS).map(is_near)));
        assert_eq!(sweep(1).1, sweep(1000).1);
    }
}
