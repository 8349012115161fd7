//! Rectangles of cells, where cells lie in a level, and the ways of turning them.

use crate::base::limits;
use crate::base::math::Rect;
use glam::{Affine2, IVec2, Vec2, ivec2};

/// The steps to a cell's four neighbours, clockwise from the right.
pub const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// From `min` up to, and not including, `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    /// All that a grid can hold.
    pub const ALL: Self = Self { min: IVec2::ZERO, max: IVec2::splat(limits::CELLS) };

    pub fn at(min: IVec2, size: IVec2) -> Self {
        Self { min, max: min + size }
    }

    pub fn of(cell: IVec2) -> Self {
        Self::at(cell, IVec2::ONE)
    }

    /// Two corner cells and all between them.
    pub fn between(a: IVec2, b: IVec2) -> Self {
        Self::of(a).union(Self::of(b))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersect(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn encloses(self, other: Self) -> bool {
        self.intersect(other) == other
    }

    pub fn shifted(self, by: IVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, by: i32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn size(self) -> IVec2 {
        (self.max - self.min).max(IVec2::ZERO)
    }

    pub fn count(self) -> u64 {
        self.size().x as u64 * self.size().y as u64
    }

    #[inline]
    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmplt(self.max).all()
    }

    /// A cell's place among [`Self::cells`].
    #[inline]
    pub fn index_of(self, cell: IVec2) -> Option<usize> {
        let at = cell - self.min;
        self.contains(cell).then(|| (at.y * self.size().x + at.x) as usize)
    }

    /// Row by row.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y)
            .flat_map(move |y| (self.min.x..self.max.x).map(move |x| ivec2(x, y)))
    }
}

/// Where a grid's cells lie, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridTransform {
    pub origin: Vec2,
    pub cell: Vec2,
}

impl GridTransform {
    /// Far enough for any view, and near enough for sums of cells not to overflow.
    const FARTHEST: f32 = 1e7;

    fn count(self, point: Vec2) -> Vec2 {
        let reach = Vec2::splat(Self::FARTHEST);
        ((point - self.origin) / self.cell).clamp(-reach, reach)
    }

    pub fn cell_at(self, point: Vec2) -> IVec2 {
        self.count(point).floor().as_ivec2()
    }

    /// The cells that a rectangle overlaps.
    pub fn under(self, rect: Rect) -> Area {
        Area { min: self.cell_at(rect.min), max: self.count(rect.max).ceil().as_ivec2() }
    }

    #[inline]
    pub fn rect(self, area: Area) -> Rect {
        let corner = |cell: IVec2| self.origin + cell.as_vec2() * self.cell;
        Rect { min: corner(area.min), max: corner(area.max) }
    }

    pub fn centre(self, cell: IVec2) -> Vec2 {
        self.rect(Area::of(cell)).centre()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    FlipAcross,
    FlipDown,
    Clockwise,
    Anticlockwise,
}

impl Turn {
    pub fn of(self, way: IVec2) -> IVec2 {
        match self {
            Self::FlipAcross => ivec2(-way.x, way.y),
            Self::FlipDown => ivec2(way.x, -way.y),
            Self::Clockwise => way.perp(),
            Self::Anticlockwise => -way.perp(),
        }
    }

    /// Where a cell of an area of this size goes, when the area keeps its top left corner.
    pub fn within(self, cell: IVec2, size: IVec2) -> IVec2 {
        self.of(cell) - self.of(size - 1).min(IVec2::ZERO)
    }

    pub fn about(self, centre: Vec2) -> Affine2 {
        let [x, y] = [IVec2::X, IVec2::Y].map(|axis| self.of(axis).as_vec2());
        Affine2::from_cols(x, y, centre) * Affine2::from_translation(-centre)
    }
}

/// Applied in this order, as Tiled does: across the diagonal, left to right, top to bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flips {
    pub diagonal: bool,
    pub across: bool,
    pub down: bool,
}

impl Flips {
    pub fn turned(self, turn: Turn) -> Self {
        let Self { diagonal, across, down } = self;
        match turn {
            Turn::FlipAcross => Self { across: !across, ..self },
            Turn::FlipDown => Self { down: !down, ..self },
            Turn::Clockwise => Self { diagonal: !diagonal, across: !down, down: across },
            Turn::Anticlockwise => Self { diagonal: !diagonal, across: down, down: !across },
        }
    }
}
