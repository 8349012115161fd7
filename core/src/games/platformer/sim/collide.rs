//! Moves a box through cells and solid entities, one axis at a time, exactly.

use super::entity::{EntityId, Solid};
use super::level_data::LevelData;
use super::level_state::LevelState;
use crate::base::grid::Area;
use crate::base::math::{HitBox, Pos, SubPx};
use crate::games::platformer::cells;
use crate::model::terrain::{Slope, Terrain, TerrainGrid};
use glam::{IVec2, ivec2};

const SIDE: SubPx = cells(1.0);
const SQUARE: SubPx = cells(0.25);

#[inline]
pub fn cell_of(point: Pos) -> IVec2 {
    ivec2(point.x.0.div_euclid(SIDE.0), point.y.0.div_euclid(SIDE.0))
}

#[inline]
pub fn cells_under(body: HitBox) -> Area {
    Area::between(cell_of(body.min), cell_of(body.max - Pos::along(IVec2::ONE, SubPx(1))))
}

#[inline]
pub fn box_of(cell: IVec2) -> HitBox {
    HitBox { min: Pos::along(cell, SIDE), max: Pos::along(cell + 1, SIDE) }
}

/// A box, or the part of it that a slope fills.
#[derive(Clone, Copy)]
pub struct Shape(pub HitBox, pub Option<Slope>);

/// The shapes in a cell that are solid from every side.
#[inline]
pub fn shapes(terrain: Terrain, cell: IVec2, mut visit: impl FnMut(Shape)) {
    match terrain {
        _ if terrain.row().is_wall() => visit(Shape(box_of(cell), None)),
        Terrain::Slope(slope) => visit(Shape::of_slope(slope, cell)),
        Terrain::Part(mask) => Terrain::squares(mask).for_each(|square| {
            let shape =
                HitBox { min: Pos::along(square, SQUARE), max: Pos::along(square + 1, SQUARE) };
            visit(Shape(shape.shifted(box_of(cell).min), None));
        }),
        _ => {}
    }
}

/// Whether any of a body is in terrain that is solid from every side.
pub fn in_wall(ground: &TerrainGrid, body: HitBox) -> bool {
    let mut walled = false;
    for cell in cells_under(body).cells() {
        shapes(ground.get(cell), cell, |shape| walled |= shape.overlaps(body));
    }
    walled
}

impl Shape {
    fn of_slope(slope: Slope, cell: IVec2) -> Self {
        let (mut whole, thickest) = (box_of(cell), SIDE * (slope.step() + 1) / slope.run());
        match slope.bottom {
            true => whole.min.y = whole.max.y - thickest,
            false => whole.max.y = whole.min.y + thickest,
        }
        Self(whole, Some(slope))
    }

    /// How far the body's nearest corner is past the slope's face, going across.
    fn depth(&self, slope: Slope, body: HitBox) -> SubPx {
        let x = if slope.right { body.max.x - self.0.max.x } else { self.0.min.x - body.min.x };
        let y = if slope.bottom { body.max.y - self.0.min.y } else { self.0.max.y - body.min.y };
        x + y * slope.run()
    }

    pub fn overlaps(&self, body: HitBox) -> bool {
        self.0.overlaps(&body) && self.1.is_none_or(|slope| self.depth(slope, body) > SubPx::ZERO)
    }

    /// How far the body can go along `way` before it meets this, if it ever does. A body that is
    /// already inside is let go, so that nothing can hold it fast.
    #[inline(always)]
    fn gap(&self, body: HitBox, way: IVec2) -> Option<SubPx> {
        let block = self.0;
        let (mut enters, mut leaves) = match way.to_array() {
            [1, _] => (block.min.x - body.max.x, block.max.x - body.min.x),
            [-1, _] => (body.min.x - block.max.x, body.max.x - block.min.x),
            [_, 1] => (block.min.y - body.max.y, block.max.y - body.min.y),
            _ => (body.min.y - block.max.y, body.max.y - block.min.y),
        };
        let in_line = match way.x {
            0 => block.min.x < body.max.x && body.min.x < block.max.x,
            _ => block.min.y < body.max.y && body.min.y < block.max.y,
        };
        if let Some(slope) = self.1 {
            // Up or down, the face is nearer by the run. Rounding down keeps the body out of it.
            let run = if way.x == 0 { slope.run() } else { 1 };
            let to_face = SubPx((-self.depth(slope, body).0).div_euclid(run));
            match slope.corner().dot(way) > 0 {
                true => enters = enters.max(to_face),
                false => leaves = leaves.min(-to_face),
            }
        }
        (in_line && SubPx::ZERO <= enters && enters < leaves).then_some(enters)
    }
}

/// What a move was stopped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stop {
    Terrain,
    Entity(EntityId),
    /// The level's side or top.
    Edge,
}

/// What stands in a body's way just now.
#[derive(Clone, Copy)]
pub struct Space<'a> {
    pub level_data: &'a LevelData,
    pub state: &'a LevelState,
    pub solids: &'a [(EntityId, Solid)],
    pub passes_invisible: bool,
    /// Drops through ledges and down ladders.
    pub passes_ledges: bool,
}

impl Space<'_> {
    /// How far a body can go along `way`, up to `most`, and what stops it sooner or just there.
    pub fn room(&self, body: HitBox, way: IVec2, most: SubPx) -> (SubPx, Option<Stop>) {
        let mut found = (most, None);
        let mut meet = |gap: Option<SubPx>, stop: Stop| match gap {
            Some(gap) if gap < found.0 || (gap == found.0 && found.1.is_none()) => {
                found = (gap, Some(stop))
            }
            _ => {}
        };
        let ground = &self.level_data.ground;
        // One sub-pixel more, to find what the move ends against.
        let far = body.shifted(Pos::along(way, most + SubPx(1)));
        let area = cells_under(body).union(cells_under(far));
        // Plain loops, since much of a tick is spent here and an iterator's body is not inlined.
        for y in area.min.y..area.max.y {
            for cell in (area.min.x..area.max.x).map(|x| ivec2(x, y)) {
                let terrain = ground.get(cell);
                let holds = match terrain {
                    Terrain::Air => continue,
                    Terrain::Solid => {
                        meet(Shape(box_of(cell), None).gap(body, way), Stop::Terrain);
                        continue;
                    }
                    Terrain::Invisible if self.passes_invisible => continue,
                    Terrain::Ledge | Terrain::LadderFloor => !self.passes_ledges,
                    Terrain::Ladder => {
                        !self.passes_ledges && !ground.get(cell - IVec2::Y).is_ladder()
                    }
                    Terrain::Bridge => self.state.bridge_holds(cell),
                    Terrain::Vanishing => self.state.vanishing_holds(),
                    _ => false,
                };
                if holds && way.y > 0 {
                    meet(Shape(box_of(cell), None).gap(body, way), Stop::Terrain);
                }
                shapes(terrain, cell, |shape| meet(shape.gap(body, way), Stop::Terrain));
            }
        }
        for (id, solid) in self.solids.iter().filter(|(_, solid)| way.y > 0 || !solid.one_way) {
            meet(Shape(solid.body, None).gap(body, way), Stop::Entity(*id));
        }
        let edges = self.level_data.edges;
        let to_edge = match way.to_array() {
            [1, _] => Some(edges.max.x - body.max.x),
            [-1, _] => Some(body.min.x - edges.min.x),
            [_, -1] => Some(body.min.y - edges.min.y),
            _ => None,
        };
        meet(to_edge.map(|gap| gap.max(SubPx::ZERO)), Stop::Edge);
        found
    }

    /// As much of a move of `by` along an axis as a body can make.
    #[inline]
    pub fn slide(&self, body: HitBox, axis: IVec2, by: SubPx) -> (Pos, Option<Stop>) {
        if by == SubPx::ZERO {
            return (Pos::ZERO, None);
        }
        let way = axis * by.signum();
        let (room, stop) = self.room(body, way, by.abs());
        (Pos::along(way, room), stop)
    }

    /// As much of a move across as a body can make, going up a slope if one is in the way.
    #[inline]
    pub fn stride(&self, body: HitBox, by: SubPx) -> (Pos, Option<Stop>) {
        let (blocked, stop) = self.slide(body, IVec2::X, by);
        let rest = by - blocked.x;
        if stop.is_none() || rest == SubPx::ZERO {
            return (blocked, None);
        }
        // The same lift forgives a jump that falls just short of a ledge.
        let raised = blocked + self.slide(body.shifted(blocked), IVec2::Y, -rest.abs()).0;
        let over = raised + self.slide(body.shifted(raised), IVec2::X, rest).0;
        match over.x == blocked.x {
            true => (blocked, stop),
            false => (over + self.slide(body.shifted(over), IVec2::Y, -raised.y).0, None),
        }
    }

    pub fn is_free(&self, body: HitBox) -> bool {
        let mut free =
            !self.solids.iter().any(|(_, solid)| !solid.one_way && solid.body.overlaps(&body));
        for cell in cells_under(body).cells() {
            let terrain = self.level_data.ground.get(cell);
            if terrain != Terrain::Invisible || !self.passes_invisible {
                shapes(terrain, cell, |shape| free &= !shape.overlaps(body));
            }
        }
        free
    }
}

/// The way that spikes point: away from the floor, or else from a ceiling or a wall.
pub fn spikes_point(ground: &TerrainGrid, cell: IVec2) -> IVec2 {
    let firm = |way: &IVec2| ground.get(cell - *way).row().bedrock;
    [IVec2::NEG_Y, IVec2::Y, IVec2::X, IVec2::NEG_X].into_iter().find(firm).unwrap_or(IVec2::NEG_Y)
}
