//! The brush, line, rectangle, ellipse, fill and scatter, on a grid.

use super::MOST_PREVIEWED;
use super::{Pointer, Preview, Then, Tool, ToolKind, empty_level_with, shapes};
use crate::autotile::follow_edit;
use crate::session::{Brush, BrushTarget, EditSession, Selection};
use std::collections::BTreeSet;
use triptych_core::base::grid::Area;
use triptych_core::base::hash::Digest;
use triptych_core::base::id::Id;
use triptych_core::base::math::Rect;
use triptych_core::base::rng::Rng;
use triptych_core::games::registry::Object;
use triptych_core::model::object::Context;
use triptych_core::{IVec2, Vec2};

const MOST_OBJECTS_PREVIEWED: usize = 200;
/// One gesture places no more objects than this, lest a fill of the sky make thousands.
const MOST_OBJECTS: usize = 1000;

struct Stroke {
    first: IVec2,
    last: IVec2,
    /// Where a whole brush has been put down or a scatter has been tried, so that none is twice.
    done: BTreeSet<[i32; 2]>,
    placed: Vec<Id>,
}

impl Stroke {
    fn at(cell: IVec2) -> Self {
        Self { first: cell, last: cell, done: BTreeSet::new(), placed: Vec::new() }
    }
}

pub struct GridPaint {
    kind: ToolKind,
    stroke: Option<Stroke>,
    /// Decides the next scatter, so that its preview is true.
    seed: u64,
}

impl GridPaint {
    pub fn new(kind: ToolKind) -> Self {
        Self { kind, stroke: None, seed: 0 }
    }

    fn is_freehand(&self) -> bool {
        matches!(self.kind, ToolKind::Brush | ToolKind::Scatter)
    }

    /// The far end of a drag. Shift keeps a line straight or diagonal, and a shape square.
    fn end(&self, session: &EditSession, first: IVec2, pointer: Pointer) -> IVec2 {
        let span = session
            .grid_transform()
            .cell_at(pointer.at)
            .clamp(first - Area::ALL.max, first + Area::ALL.max)
            - first;
        let longest = span.abs().max_element();
        let kept =
            span.abs().map(|side| i32::from(self.kind != ToolKind::Line || 2 * side > longest));
        let sign = span.map(|side| if side < 0 { -1 } else { 1 });
        first + if pointer.shift && !self.is_freehand() { kept * sign * longest } else { span }
    }

    /// The cells that the stroke takes in, as far as `to`.
    fn cells(
        &self,
        session: &EditSession,
        stroke: &Stroke,
        to: IVec2,
        hollow: bool,
        most: usize,
    ) -> Vec<IVec2> {
        let extent = session.extent();
        let round = |area: Area, round, hollow| shapes::figure(area, round, hollow, extent);
        let cells: Box<dyn Iterator<Item = IVec2>> = match self.kind {
            ToolKind::Fill => Box::new(shapes::flood(session, to)),
            ToolKind::Rectangle | ToolKind::Ellipse => Box::new(round(
                Area::between(stroke.first, to),
                self.kind == ToolKind::Ellipse,
                hollow,
            )),
            ToolKind::Scatter => {
                let spray = move |cell| {
                    round(Area::of(cell).grown(session.scatter.radius as i32), true, false)
                };
                Box::new(shapes::line(stroke.last, to).into_iter().flat_map(spray))
            }
            _ => Box::new(
                shapes::line(stroke.last, to).into_iter().filter(|cell| extent.contains(*cell)),
            ),
        };
        cells.take(most).collect()
    }

    /// Lays the brush on cells: whole, as a pattern, or a random piece of it here and there.
    fn lay(
        &self,
        brush: &Brush,
        on: &mut BrushTarget,
        stroke: &mut Stroke,
        cells: &[IVec2],
        with: Laying,
    ) {
        let size = brush.size();
        let luck = |cell: &IVec2| Digest::of(&(cell, self.seed)).0;
        let mut cells = cells.to_vec();
        if self.kind == ToolKind::Scatter {
            cells.retain(|cell| {
                stroke.done.insert(cell.to_array()) && luck(cell) % 100 < u64::from(with.density)
            });
        }
        let stamps_whole =
            matches!(self.kind, ToolKind::Brush | ToolKind::Line) && size != IVec2::ONE;
        if let Some(patch) = brush.only_cells().filter(|_| !stamps_whole) {
            let filled: Vec<_> = patch.filled().iter().map(|(cell, _)| cell).collect();
            let source = |cell: &IVec2| match self.kind {
                ToolKind::Scatter => {
                    filled.get((luck(cell) >> 32) as usize % filled.len().max(1)).copied()
                }
                ToolKind::Rectangle if size == IVec2::splat(3) => {
                    Some(nine_slice(with.dragged, *cell))
                }
                _ => Some((*cell - stroke.first).rem_euclid(size)),
            };
            let moves: Vec<_> =
                cells.iter().filter_map(|cell| Some((source(cell)?, *cell))).collect();
            return patch.lay(on.level, on.layer, &moves);
        }
        // Copies stand side by side from the first, which has its middle under the pointer.
        let first = stroke.first - (size - 1) / 2;
        for cell in cells {
            let corner = match self.kind {
                ToolKind::Scatter => cell - (size - 1) / 2,
                _ => first + (cell - first).div_euclid(size) * size,
            };
            let fresh = self.kind == ToolKind::Scatter || stroke.done.insert(corner.to_array());
            if fresh && stroke.placed.len() < with.most_objects {
                stroke.placed.extend(brush.put(on, corner, with.nudge));
            }
        }
    }

    /// A lift, a door or the like, dragged out to a size by the rectangle tool, and its cell.
    fn stretched(&self, session: &EditSession, first: IVec2, to: IVec2) -> Option<(Brush, IVec2)> {
        let (Some(Brush::Preset(preset)), Some(cx)) = (&session.brush, session.context()) else {
            return None;
        };
        let (mut object, area) = (preset.clone(), Area::between(first, to));
        (self.kind == ToolKind::Rectangle && first != to && is_stretchy(preset, cx)).then(|| {
            object.stretch(session.grid_transform().rect(area), cx);
            (Brush::Preset(object), area.min)
        })
    }

    fn apply(
        &self,
        session: &EditSession,
        on: &mut BrushTarget,
        stroke: &mut Stroke,
        pointer: Pointer,
        previews: bool,
    ) {
        let (Some(brush), to) = (&session.brush, self.end(session, stroke.first, pointer)) else {
            return;
        };
        if let Some((brush, cell)) = self.stretched(session, stroke.first, to) {
            return stroke.placed.extend(brush.put(on, cell, Vec2::ZERO));
        }
        let (most, most_objects) = if previews {
            (MOST_PREVIEWED, MOST_OBJECTS_PREVIEWED)
        } else {
            (usize::MAX, MOST_OBJECTS)
        };
        let free = pointer.alt && self.kind == ToolKind::Brush && matches!(brush, Brush::Preset(_));
        let nudge = if free {
            (pointer.at - session.grid_transform().centre(to)).round()
        } else {
            Vec2::ZERO
        };
        let cells = self.cells(session, stroke, to, pointer.alt, most);
        let (before, dragged) = (on.level.clone(), Area::between(stroke.first, to));
        let with = Laying { density: session.scatter.density, most_objects, nudge, dragged };
        self.lay(brush, on, stroke, &cells, with);
        follow_edit(&session.document().game, &before, on.level, on.layer);
        if self.is_freehand() {
            stroke.last = to;
        }
    }

    fn paint(&mut self, session: &mut EditSession, pointer: Pointer) {
        let (Some(mut stroke), Some(level)) = (self.stroke.take(), session.level()) else { return };
        let (mut level, mut rng) = ((**level).clone(), session.rng.clone());
        let on = &mut BrushTarget {
            level: &mut level,
            layer: session.layer,
            tuning: session.tuning(),
            rng: &mut rng,
        };
        self.apply(session, on, &mut stroke, pointer, false);
        (session.rng, self.stroke) = (rng, Some(stroke));
        if session.level().is_some_and(|open| **open != level) {
            session.replace_level(level);
            let brush =
                session.brush.as_ref().and_then(Brush::patch).filter(|patch| patch.only_art);
            let sets = brush.map(|patch| patch.tilesets.clone()).unwrap_or_default();
            sets.iter().for_each(|(_, set)| session.share_tileset(set));
        }
    }
}

#[derive(Clone, Copy)]
struct Laying {
    /// The share of cells that a scatter takes, in percent.
    density: u32,
    most_objects: usize,
    nudge: Vec2,
    /// From the stroke's first cell to the pointer's.
    dragged: Area,
}

/// The cell of a 3 × 3 brush for a cell of a box: corners in its corners, and sides along its sides.
fn nine_slice(area: Area, cell: IVec2) -> IVec2 {
    let far = IVec2::select(cell.cmpeq(area.max - 1), IVec2::splat(2), IVec2::ONE);
    IVec2::select(cell.cmpeq(area.min), IVec2::ZERO, far)
}

/// What has a patrol, a link or a text is selected once it is placed. The rest comes in numbers.
fn wants_setting_up(object: &Object, cx: Context) -> bool {
    object.is_placed_singly()
        || object.tip(cx).is_some()
        || object.wants_links(cx.tuning)
        || is_stretchy(object, cx)
}

/// Whether an object can have another size.
pub fn is_stretchy(object: &triptych_core::games::registry::Object, cx: Context) -> bool {
    let (mut stretched, bounds) = (object.clone(), object.bounds(cx));
    stretched.stretch(Rect::at(bounds.min, bounds.size() + 128.0), cx);
    stretched != *object
}

impl Tool for GridPaint {
    fn kind(&self) -> ToolKind {
        self.kind
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        session.selection = Selection::default();
        self.stroke = Some(Stroke::at(session.grid_transform().cell_at(pointer.at)));
        if self.is_freehand() {
            self.paint(session, pointer);
        }
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) {
        let moved = |stroke: &Stroke| stroke.last != session.grid_transform().cell_at(pointer.at);
        if self.is_freehand() && self.stroke.as_ref().is_some_and(moved) {
            self.paint(session, pointer);
        }
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Then {
        if self.is_freehand() {
            self.drag(session, pointer)
        } else {
            self.paint(session, pointer)
        }
        let placed = self.stroke.as_ref().map_or(&[][..], |stroke| &stroke.placed);
        let only = placed
            .first()
            .copied()
            .filter(|_| placed.len() == 1 && matches!(session.brush, Some(Brush::Preset(_))));
        self.finish(session);
        session.selection = Selection::of(only);
        let wants_more = |cx: Context| Some(wants_setting_up(cx.level.objects.get(only?)?, cx));
        if !pointer.shift && session.context().and_then(wants_more) == Some(true) {
            Then::Select
        } else {
            Then::Stay
        }
    }

    fn is_busy(&self) -> bool {
        self.stroke.is_some()
    }

    fn finish(&mut self, session: &mut EditSession) {
        if let Some(stroke) = self.stroke.take() {
            self.seed = session.rng.below(u32::MAX).into();
            session.commit(if stroke.placed.is_empty() { "paint" } else { "place" });
        }
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Preview {
        let (Some(cx), grid_transform) = (session.context(), session.grid_transform()) else {
            return Preview::default();
        };
        let here = grid_transform.cell_at(pointer.at);
        let first = self
            .stroke
            .as_ref()
            .filter(|_| !self.is_freehand())
            .map_or(here, |stroke| stroke.first);
        let (mut ghost, to) = (empty_level_with(cx.level, []), self.end(session, first, pointer));
        let on = &mut BrushTarget {
            level: &mut ghost,
            layer: session.layer,
            tuning: cx.tuning,
            rng: &mut Rng::new(0),
        };
        self.apply(session, on, &mut Stroke::at(first), pointer, true);
        let size = session.brush.as_ref().map_or(IVec2::ONE, Brush::size);
        let area = match self.kind {
            ToolKind::Brush => Area::at(here - (size - 1) / 2, size),
            ToolKind::Scatter => Area::of(here).grown(session.scatter.radius as i32),
            _ => Area::between(first, to),
        };
        let label = (first != to).then(|| format!("{} × {}", area.size().x, area.size().y));
        Preview {
            ghost: Some(ghost),
            outline: Some(grid_transform.rect(area)),
            label,
            ..Preview::default()
        }
    }

    fn hint(&self, session: &EditSession) -> &'static str {
        match self.kind {
            _ if session.art_layer().is_some_and(|layer| !layer.is_open()) => {
                "This layer is hidden or locked"
            }
            _ if session.brush.is_none() => "Choose something in the palette",
            ToolKind::Brush if let Some(Brush::Preset(object)) = &session.brush => {
                match session.context().is_some_and(|cx| wants_setting_up(object, cx)) {
                    true => {
                        "Click or drag: place and select it · Shift: keep placing · Alt: off the grid"
                    }
                    false => {
                        "Click: place one · Drag: place many · Alt: off the grid · Esc: stop placing"
                    }
                }
            }
            ToolKind::Brush => {
                "Click or drag: paint · X, Y, Z: flip, rotate · Right-click or right-drag: take as brush"
            }
            ToolKind::Line => "Drag: a line · Shift: straight or diagonal · Esc: cancel",
            ToolKind::Fill => {
                "Click: paint all the joined cells that are alike · Right-click: take as brush"
            }
            ToolKind::Scatter => {
                "Click or drag: strew random pieces of the brush · Its size and density are in the top bar"
            }
            _ => "Drag: a filled shape · Alt: only its edge · Shift: as tall as wide · Esc: cancel",
        }
    }
}
