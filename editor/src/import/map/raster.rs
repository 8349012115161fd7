//! Turns outlines, in a level's pixels, into terrain.

use super::Outline;
use triptych_core::base::grid::{Area, GridTransform};
use triptych_core::base::math::Rect;
use triptych_core::base::memo::Memo;
use triptych_core::model::terrain::{CELL, CELLS, Slope, Terrain, TerrainGrid};
use triptych_core::{IVec2, Vec2};

const SQUARES: GridTransform = GridTransform { origin: Vec2::ZERO, cell: Vec2::splat(CELL / 4.0) };

pub struct Raster {
    area: Area,
    /// Each cell's solid squares, and what else is in it.
    cells: Vec<(u16, Terrain)>,
}

/// Which of two kinds of terrain in one cell is kept. Solid comes between 2 and 4.
fn rank(terrain: Terrain) -> u8 {
    match terrain {
        Terrain::Air => 0,
        Terrain::Water | Terrain::Pollution => 1,
        Terrain::Lava | Terrain::Ledge | Terrain::Spikes => 2,
        _ => 4,
    }
}

/// A triangle of squares becomes a slope, which can be walked up.
fn solid(mask: u16) -> Terrain {
    let slopes = [(true, true), (false, true), (true, false), (false, false)]
        .map(|(right, bottom)| Slope::steep(right, bottom));
    let fits = |slope: &Slope| {
        Terrain::squares(u16::MAX).all(|square| match (2 * square - 3).dot(slope.corner()) {
            0 => true,
            side => (side > 0) == (mask & Terrain::bit(square) != 0),
        })
    };
    let slope =
        (6..=10).contains(&mask.count_ones()).then(|| slopes.into_iter().find(fits)).flatten();
    slope.map_or(Terrain::part(mask), Terrain::Slope)
}

/// Whether the terrain of a point's cell is solid just there.
pub fn is_solid_at(terrain: Terrain, point: Vec2) -> bool {
    match terrain {
        Terrain::Part(mask) => mask & Terrain::bit(SQUARES.cell_at(point) & 3) != 0,
        Terrain::Slope(slope) => slope.fills((point / CELL).fract_gl()),
        _ => terrain.row().is_wall(),
    }
}

impl Raster {
    pub fn new(size: IVec2) -> Self {
        let area = Area::at(IVec2::ZERO, size);
        Self { area, cells: vec![(0, Terrain::Air); area.count() as usize] }
    }

    fn cell(&mut self, cell: IVec2) -> Option<&mut (u16, Terrain)> {
        self.area
            .contains(cell)
            .then(|| &mut self.cells[(cell.y * self.area.max.x + cell.x) as usize])
    }

    fn put(&mut self, cell: IVec2, mask: u16, terrain: Terrain) {
        match self.cell(cell) {
            Some(coverage) if terrain == Terrain::Solid => coverage.0 |= mask,
            Some(coverage) if mask != 0 && rank(terrain) >= rank(coverage.1) => {
                coverage.1 = terrain
            }
            _ => {}
        }
    }

    pub fn fill(&mut self, cell: IVec2, terrain: Terrain) {
        self.put(cell, u16::MAX, terrain);
    }

    fn put_square(&mut self, square: IVec2, terrain: Terrain) {
        self.put(square >> 2, Terrain::bit(square & 3), terrain);
    }

    fn squares(&self) -> Area {
        Area::at(IVec2::ZERO, self.area.max * 4)
    }

    /// The top of it, on the nearest row.
    fn ledge(&mut self, rect: Rect) {
        let row = CELLS.cell_at(rect.min + CELL / 2.0).y;
        let span = CELLS.under(rect.grown(Vec2::new(-CELL / 4.0, 1.0))).intersect(self.area);
        (span.min.x..span.max.x).for_each(|x| self.put(IVec2::new(x, row), 1, Terrain::Ledge));
    }

    pub fn rect(&mut self, rect: Rect, terrain: Terrain) {
        if terrain == Terrain::Ledge {
            return self.ledge(rect);
        }
        let [min, max] =
            [rect.min, rect.max].map(|corner| SQUARES.cell_at(corner + SQUARES.cell / 2.0));
        let squares = Area { min, max: max.max(min + 1) }.intersect(self.squares());
        for cell in (Area { min: squares.min >> 2, max: (squares.max + 3) >> 2 }).cells() {
            let within =
                squares.shifted(-4 * cell).intersect(Area::at(IVec2::ZERO, IVec2::splat(4)));
            let mask = if within.count() == 16 {
                u16::MAX
            } else {
                within.cells().map(Terrain::bit).sum()
            };
            self.put(cell, mask, terrain);
        }
    }

    pub fn outline(&mut self, outline: &Outline, terrain: Terrain) {
        let (points, bounds) = (outline.points(), outline.bounds());
        let is_rect = points.len() == 4
            && bounds
                .corners()
                .iter()
                .all(|corner| points.iter().any(|point| point.distance(*corner) < 0.01));
        match outline {
            Outline::Area(_) if is_rect || terrain == Terrain::Ledge => self.rect(bounds, terrain),
            Outline::Area(_) => self.polygon(points, bounds, terrain),
            Outline::Line(_) => {
                points.windows(2).for_each(|ends| self.line(ends[0], ends[1], terrain))
            }
        }
        if terrain == Terrain::Solid && !is_rect {
            self.ramps(outline);
        }
    }

    /// Finds the floors of 1 in 2 and 1 in 4, which squares would make a stair of.
    fn ramps(&mut self, outline: &Outline) {
        const TOLERANCE: f32 = 0.13;
        let (points, is_line) = (outline.points(), matches!(outline, Outline::Line(_)));
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        let winding: f32 = edges.clone().map(|(a, b)| a.perp_dot(*b)).sum();
        for (a, b) in edges.take(points.len().saturating_sub(usize::from(is_line))) {
            let (a, b) = (*a / CELL, *b / CELL);
            let (grade, is_floor) =
                ((b.y - a.y) / (b.x - a.x), is_line || (b.x - a.x) * winding > 0.0);
            let Some(run) = [2, 4]
                .into_iter()
                .find(|run| (grade.abs() * f32::from(*run) - 1.0).abs() < 0.2 && is_floor)
            else {
                continue;
            };
            let [first, last] =
                [a.x.min(b.x), a.x.max(b.x)].map(|x| (x.round() as i32).clamp(0, self.area.max.x));
            for x in first..last {
                let y = a.y + grade * (x as f32 + 0.5 - a.x);
                let fits =
                    |slope: &Slope| (slope.thickness(0.5) - (1.0 - y.fract())).abs() < TOLERANCE;
                if let Some(slope) = Slope::ramp(grade < 0.0, run).find(fits) {
                    self.put(IVec2::new(x, y.floor() as i32), 1, Terrain::Slope(slope));
                }
            }
        }
    }

    fn at(&self, point: Vec2) -> (u16, Terrain) {
        self.area
            .index_of(CELLS.cell_at(point))
            .map_or((0, Terrain::Air), |index| self.cells[index])
    }

    pub fn is_solid(&self, point: Vec2) -> bool {
        is_solid_at(Terrain::part(self.at(point).0), point)
    }

    /// Whether there is anything to stand on in a point's cell.
    pub fn holds(&self, point: Vec2) -> bool {
        let (mask, other) = self.at(point);
        mask != 0 || other.row().is_floor()
    }

    fn polygon(&mut self, points: &[Vec2], bounds: Rect, terrain: Terrain) {
        let squares = SQUARES.under(bounds).intersect(self.squares());
        for row in squares.min.y..squares.max.y {
            let y = SQUARES.centre(IVec2::splat(row)).y;
            let edges = points
                .iter()
                .zip(points.iter().cycle().skip(1))
                .filter(|(a, b)| (a.y <= y) != (b.y <= y));
            let mut crossings: Vec<_> =
                edges.map(|(a, b)| a.lerp(*b, (y - a.y) / (b.y - a.y)).x).collect();
            crossings.sort_by(f32::total_cmp);
            for span in crossings.chunks_exact(2) {
                let [from, to] = [span[0], span[1]]
                    .map(|x| SQUARES.cell_at(Vec2::splat(x) + SQUARES.cell / 2.0).x);
                (from.max(squares.min.x)..to.min(squares.max.x))
                    .for_each(|x| self.put_square(IVec2::new(x, row), terrain));
            }
        }
    }

    fn line(&mut self, from: Vec2, to: Vec2, terrain: Terrain) {
        /// Enough to cross the largest level.
        const MOST_STEPS: f32 = 30_000.0;
        let rect = Rect::between(from, to);
        if rect.size().min_element() < SQUARES.cell.x {
            return self.rect(
                rect,
                if terrain == Terrain::Ledge && rect.size().y > rect.size().x {
                    Terrain::Solid
                } else {
                    terrain
                },
            );
        }
        let steps = (2.0 * from.distance(to) / SQUARES.cell.x).min(MOST_STEPS) as u32;
        let terrain = if terrain == Terrain::Ledge { Terrain::Solid } else { terrain };
        (0..=steps).for_each(|step| {
            self.put_square(SQUARES.cell_at(from.lerp(to, step as f32 / steps as f32)), terrain)
        });
    }

    /// From 0 to 1.
    pub fn solid_share(&self) -> f32 {
        let squares: u64 = self.cells.iter().map(|(mask, _)| u64::from(mask.count_ones())).sum();
        squares as f32 / (16 * self.cells.len()) as f32
    }

    pub fn into_ground(self) -> TerrainGrid {
        let mut ground = TerrainGrid::new(self.area.max);
        let terrain = |&(mask, other): &(u16, Terrain)| {
            let is_buried = mask == u16::MAX && matches!(other, Terrain::Slope(_));
            if mask == 0
                || (rank(other) == 4 && !is_buried)
                || (other != Terrain::Air && mask.count_ones() < 8)
            {
                other
            } else {
                solid(mask)
            }
        };
        let mut known = Memo::default();
        let mut terrain = |cell: &(u16, Terrain)| match cell {
            (mask, Terrain::Air) => *known.get(*mask, || terrain(cell)),
            _ => terrain(cell),
        };
        for (row, y) in self.cells.chunks(self.area.max.x as usize).zip(0..) {
            ground.set_row(y, &row.iter().map(&mut terrain).collect::<Vec<_>>());
        }
        ground
    }
}
