//! Where each star sits in a perfect pattern.

use super::raster;
use crate::base::grid::WAYS;
use crate::base::rng::Rng;
use crate::games::stars::{Ink, Pattern};
use glam::{IVec2, Vec2};

/// Points sorted into squares, to find those near a place.
struct Buckets {
    side: f32,
    across: i32,
    /// Square by square and row by row, each with its index.
    points: Vec<(usize, Vec2)>,
    /// Where each square's points begin, and where the last one's end.
    starts: Vec<usize>,
}

impl Buckets {
    fn new(points: &[Vec2], side: f32) -> Self {
        let across = (raster::SQUARE.size().x / side) as i32 + 1;
        let mut buckets = Self { side, across, points: Vec::new(), starts: Vec::new() };
        let mut squares = vec![Vec::new(); (across * across) as usize];
        for (index, point) in points.iter().copied().enumerate() {
            let square = buckets.square(point);
            squares[(square.y * across + square.x) as usize].push((index, point));
        }
        for square in squares.into_iter().chain([Vec::new()]) {
            buckets.starts.push(buckets.points.len());
            buckets.points.extend(square);
        }
        buckets
    }

    fn square(&self, point: Vec2) -> IVec2 {
        ((point - raster::SQUARE.min) / self.side)
            .as_ivec2()
            .clamp(IVec2::ZERO, IVec2::splat(self.across - 1))
    }

    /// The index of the nearest in a place's square and those round it. Of equals, the first.
    fn nearest(&self, place: Vec2) -> Option<usize> {
        let square = self.square(place);
        let (first, last) =
            ((square - 1).max(IVec2::ZERO), (square + 1).min(IVec2::splat(self.across - 1)));
        let mut best = u64::MAX;
        for y in first.y..last.y + 1 {
            let start = |x: i32| self.starts[(y * self.across + x) as usize];
            for slot in start(first.x)..start(last.x + 1) {
                // As one number, so that there is no branch to mispredict.
                let distance = self.points[slot].1.distance_squared(place) as u32;
                best = best.min(u64::from(distance) << 32 | slot as u64);
            }
        }
        self.points.get(best as u32 as usize).map(|(index, _)| *index)
    }
}

/// `count` places spread evenly over one colour: a lattice, relaxed until it follows the edges.
pub fn spread(pattern: &Pattern, ink: Ink, count: usize) -> Vec<Vec2> {
    const ROUNDS: usize = 7;
    let cells: Vec<Vec2> = pattern.cells_of(ink).map(raster::centre_of).collect();
    if cells.is_empty() || count == 0 {
        return vec![raster::CENTRE; count];
    }
    let pitch = ((cells.len() as f32 / count as f32 / 0.866).sqrt() * raster::CELL).max(6.0);
    let mut slots: Vec<Vec2> =
        raster::lattice(pitch).into_iter().filter(|at| pattern.ink_at(*at) == Some(ink)).collect();
    let mut rng = Rng::new(0);
    while slots.len() > count {
        slots.swap_remove(rng.below(slots.len() as u32) as usize);
    }
    slots.resize_with(count, || cells[rng.below(cells.len() as u32) as usize]);
    for _ in 0..ROUNDS {
        let (buckets, mut sums) =
            (Buckets::new(&slots, pitch * 1.2), vec![(Vec2::ZERO, 0.0); count]);
        for cell in cells.iter().step_by(3) {
            if let Some(nearest) = buckets.nearest(*cell) {
                sums[nearest] = (sums[nearest].0 + *cell, sums[nearest].1 + 1.0);
            }
        }
        slots
            .iter_mut()
            .zip(sums)
            .filter(|(_, (_, weight))| *weight > 0.0)
            .for_each(|(slot, (sum, weight))| *slot = sum / weight);
    }
    slots
}

/// Swaps slots between stars while that shortens their ways.
pub fn untangle(stars: &[Vec2], slots: &mut [Vec2], rounds: usize) {
    for _ in 0..rounds {
        for a in 0..stars.len() {
            for b in a + 1..stars.len() {
                if (stars[a] - stars[b]).dot(slots[a] - slots[b]) < 0.0 {
                    slots.swap(a, b);
                }
            }
        }
    }
}

/// A slot for each star, given its colour and place.
pub fn assign(pattern: &Pattern, stars: &[(Ink, Vec2)], rounds: usize) -> Vec<Vec2> {
    let mut all = vec![raster::CENTRE; stars.len()];
    for ink in Ink::COLOURS {
        let of_ink: Vec<usize> = (0..stars.len()).filter(|index| stars[*index].0 == ink).collect();
        let mut slots = spread(pattern, ink, of_ink.len());
        untangle(
            &of_ink.iter().map(|index| stars[*index].1).collect::<Vec<_>>(),
            &mut slots,
            rounds,
        );
        of_ink.into_iter().zip(slots).for_each(|(index, slot)| all[index] = slot);
    }
    all
}

/// Swaps each giant into a slot with room round it, so that none sticks out of the pattern.
pub fn seat_giants(
    pattern: &Pattern,
    giants: impl Iterator<Item = usize>,
    slots: &mut [Vec2],
    radius: f32,
) {
    let mut seated: Vec<Vec2> = Vec::new();
    for giant in giants {
        let (place, ink) = (slots[giant], pattern.ink_at(slots[giant]));
        let inside = |at: Vec2| {
            WAYS.iter().all(|way| pattern.ink_at(at + way.as_vec2() * 2.5 * radius) == ink)
        };
        let roomy = |index: &usize| {
            inside(slots[*index])
                && seated.iter().all(|other| other.distance(slots[*index]) > 5.0 * radius)
        };
        if let Some(nearest) = (0..slots.len())
            .filter(roomy)
            .min_by_key(|index| slots[*index].distance_squared(place) as u32)
        {
            slots.swap(giant, nearest);
        }
        seated.push(slots[giant]);
    }
}
