//! Summed-area tables, with which a rectangle of cells costs the same whatever its size.

use crate::base::grid::Area;
use glam::IVec2;

/// For each corner of an area's cells, a sum over what is above it and to its left.
pub struct Sums {
    corners: Area,
    sums: Vec<i32>,
}

impl Sums {
    fn of(area: Area, terms: impl Iterator<Item = (IVec2, i32)>) -> Self {
        let corners = Area { max: area.max.max(area.min) + 1, ..area };
        let (width, mut sums) = (corners.size().x as usize, vec![0; corners.count() as usize]);
        terms.for_each(|(corner, term)| {
            corners.index_of(corner).into_iter().for_each(|index| sums[index] += term)
        });
        for start in (0..sums.len()).step_by(width) {
            let mut row = 0;
            for index in start..start + width {
                row += sums[index];
                sums[index] = row + if start > 0 { sums[index - width] } else { 0 };
            }
        }
        Self { corners, sums }
    }

    fn at(&self, corner: IVec2) -> i32 {
        self.corners.index_of(corner).map_or(0, |index| self.sums[index])
    }

    /// To be asked with [`Self::any_in`].
    pub fn of_cells(area: Area, cells: impl Iterator<Item = IVec2>) -> Self {
        Self::of(area, cells.map(|cell| (cell + 1, 1)))
    }

    pub fn any_in(&self, part: Area) -> bool {
        let cells = Area { max: self.corners.max - 1, ..self.corners };
        let terms = signed_corners(part.intersect(cells));
        terms.map(|(corner, sign)| sign * self.at(corner)).sum::<i32>() > 0
    }
}

fn signed_corners(part: Area) -> impl Iterator<Item = (IVec2, i32)> {
    let Area { min, max } = part;
    let corners = [(min, 1), (min.with_x(max.x), -1), (max.with_x(min.x), -1), (max, 1)];
    corners.into_iter().filter(move |_| part.count() > 0)
}

/// For each of an area's cells, row by row, whether it is in any of the parts.
pub fn covered(area: Area, parts: impl Iterator<Item = Area>) -> impl Iterator<Item = bool> {
    let sums = Sums::of(area, parts.flat_map(|part| signed_corners(part.intersect(area))));
    area.cells().map(move |cell| sums.at(cell) > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    #[test]
    fn sums_agree_with_looking_at_each_cell() {
        let (area, mut rng) = (Area::at(IVec2::new(-2, -1), IVec2::new(9, 7)), Rng::new(1));
        let mut point = || IVec2::new(rng.below(16) as i32, rng.below(14) as i32) - 5;
        for _ in 0..200 {
            let [a, b, asked] = [(); 3].map(|()| Area::between(point(), point()));
            let inside = |cell: &IVec2| a.contains(*cell) || b.contains(*cell);
            assert!(covered(area, [a, b].into_iter()).eq(area.cells().map(|cell| inside(&cell))));
            assert_eq!(
                Sums::of_cells(area, area.cells().filter(inside)).any_in(asked),
                asked.intersect(area).cells().any(|cell| inside(&cell))
            );
        }
    }
}
