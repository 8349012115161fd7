//! The brush, line, fill and eraser, which work cell by cell.

use super::stamp::Stamp;
use super::{Pointer, Preview, Then, Tool, ToolKind, cells, handles, holding};
use crate::session::{Brush, Desk, Selection};
use triptych_core::base::id::{Id, Link};
use triptych_core::base::math::Rect;
use triptych_core::games::registry::Object;
use triptych_core::{Affine2, Vec2};

/// A stroke is followed in steps this long, in pixels, so that a fast one leaves no gaps.
const STRIDE: f32 = 6.0;

struct Stroke {
    /// Where a line began, or where the brush last was.
    from: Vec2,
    owner: Link,
    /// An eraser that began on a cell takes only cells, and spares the paths that cross them.
    cells_only: bool,
}

pub struct Paint {
    kind: ToolKind,
    stroke: Option<Stroke>,
    /// Takes over when the brush is something that is placed whole.
    stamp: Stamp,
}

fn spaced(from: Vec2, to: Vec2, steps: f32) -> Vec<Vec2> {
    const MOST_STEPS: f32 = 2000.0;
    let steps = steps.min(MOST_STEPS);
    (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps.max(1.0))).collect()
}

impl Paint {
    pub fn new(kind: ToolKind) -> Self {
        Self { kind, stroke: None, stamp: Stamp::default() }
    }

    fn paint_of(desk: &Desk) -> Option<&Object> {
        match &desk.brush {
            Some(Brush::Preset(preset)) if cells(desk).has_cells(preset) => Some(preset),
            _ => None,
        }
    }

    fn stamps(&self, desk: &Desk) -> bool {
        self.kind != ToolKind::Eraser && Self::paint_of(desk).is_none()
    }

    /// The centres of the cells that a line or a fill would paint, and their object.
    fn figure(&self, desk: &Desk, to: Vec2) -> (Link, Vec<Vec2>) {
        let Some(level) = desk.level() else { return (None, Vec::new()) };
        if self.kind == ToolKind::Fill {
            return cells(desk).region(level, to);
        }
        let owner = desk.selection.only();
        let first = cells(desk).cell(
            level,
            owner,
            self.stroke
                .as_ref()
                .filter(|_| self.kind == ToolKind::Line)
                .map_or(to, |stroke| stroke.from),
        );
        let span = if self.stroke.is_some() && self.kind == ToolKind::Line {
            ((to - first.centre()) / first.size()).round()
        } else {
            Vec2::ZERO
        };
        let steps = spaced(Vec2::ZERO, span, span.abs().max_element());
        (
            owner,
            steps.into_iter().map(|step| first.centre() + step.round() * first.size()).collect(),
        )
    }

    fn flooded(&self, desk: &Desk, at: Vec2) -> Option<Object> {
        let preset = Self::paint_of(desk).filter(|_| self.kind == ToolKind::Fill)?;
        cells(desk).flooded(desk.level()?, preset, at)
    }

    fn paint(desk: &mut Desk, mut owner: Link, places: Vec<Vec2>) -> Link {
        let (cells, preset) = (cells(desk), Self::paint_of(desk)?.clone());
        for at in places {
            let spare = desk.new_id();
            owner = Some(cells.paint(desk.edit_level()?, owner, spare, &preset, at));
        }
        desk.selection = Selection::of(owner);
        owner
    }

    /// What the eraser would take whole: anything under the pointer that has no cells.
    fn whole_under(desk: &Desk, pointer: Pointer) -> Option<(Id, Rect)> {
        let cx = desk.context()?;
        let id = handles::whole_under(cx, pointer)?;
        cx.level
            .objects
            .get(id)
            .filter(|object| !cells(desk).has_cells(object))
            .map(|object| (id, object.bounds(cx)))
    }

    fn erase(desk: &mut Desk, pointer: Pointer, cells_only: bool) {
        let cells = cells(desk);
        if desk.level().is_some_and(|level| cells.pick(level, pointer.at).is_some()) {
            if let Some(level) = desk.edit_level() {
                cells.erase(level, pointer.at);
            }
        } else if let Some((id, _)) = Self::whole_under(desk, pointer).filter(|_| !cells_only) {
            desk.remove(&[id].into());
        }
    }
}

impl Tool for Paint {
    fn kind(&self) -> ToolKind {
        self.kind
    }

    fn press(&mut self, desk: &mut Desk, pointer: Pointer) {
        if self.stamps(desk) {
            return self.stamp.press(desk, pointer);
        }
        let cells_only = Self::whole_under(desk, pointer).is_none()
            || desk.level().is_some_and(|level| cells(desk).pick(level, pointer.at).is_some());
        self.stroke = Some(Stroke { from: pointer.at, owner: desk.selection.only(), cells_only });
        self.drag(desk, pointer);
    }

    fn drag(&mut self, desk: &mut Desk, pointer: Pointer) {
        let Some(stroke) = self
            .stroke
            .as_mut()
            .filter(|_| matches!(self.kind, ToolKind::Brush | ToolKind::Eraser))
        else {
            return;
        };
        let places =
            spaced(stroke.from, pointer.at, (stroke.from.distance(pointer.at) / STRIDE).ceil());
        stroke.from = pointer.at;
        if self.kind == ToolKind::Brush {
            stroke.owner = Self::paint(desk, stroke.owner, places);
        } else {
            places
                .into_iter()
                .for_each(|at| Self::erase(desk, Pointer { at, ..pointer }, stroke.cells_only));
        }
    }

    fn release(&mut self, desk: &mut Desk, pointer: Pointer) -> Then {
        if self.stamp.is_busy() {
            return self.stamp.release(desk, pointer);
        }
        if let Some(flooded) = self.flooded(desk, pointer.at).filter(|_| self.stroke.is_some()) {
            let id = desk.new_id();
            desk.add(id, flooded);
        } else if self.stroke.is_some() && matches!(self.kind, ToolKind::Line | ToolKind::Fill) {
            let (owner, places) = self.figure(desk, pointer.at);
            Self::paint(desk, owner, places);
        }
        self.finish(desk);
        Then::Stay
    }

    fn is_busy(&self) -> bool {
        self.stroke.is_some() || self.stamp.is_busy()
    }

    fn finish(&mut self, desk: &mut Desk) {
        self.stamp.finish(desk);
        if self.stroke.take().is_some() {
            desk.commit(if self.kind == ToolKind::Eraser { "erase" } else { "paint" });
        }
    }

    fn preview(&self, desk: &Desk, pointer: Pointer) -> Preview {
        let Some(cx) = desk.context() else { return Preview::default() };
        if self.kind == ToolKind::Eraser {
            let cell = cells(desk).pick(cx.level, pointer.at).map(|(cell, _)| cell);
            return Preview {
                doomed: cell.or_else(|| Some(Self::whole_under(desk, pointer)?.1)),
                ..Preview::default()
            };
        }
        let Some(preset) = Self::paint_of(desk) else { return self.stamp.preview(desk, pointer) };
        if cells(desk).is_freehand() {
            // One object for all the dabs, since each is a whole picture to draw.
            let (id, mut ghost) = (Id::named("ghost"), holding(cx.level, []));
            self.figure(desk, pointer.at)
                .1
                .into_iter()
                .for_each(|at| _ = cells(desk).paint(&mut ghost, Some(id), id, preset, at));
            if let Some(flooded) = self.flooded(desk, pointer.at) {
                ghost.objects.insert(id, flooded);
            }
            return Preview { ghost: Some(ghost), ..Preview::default() };
        }
        let mut ids = triptych_core::base::rng::Rng::new(0);
        let ghosts = self.figure(desk, pointer.at).1.into_iter().map(|at| {
            let mut ghost = preset.clone();
            ghost.transform(Affine2::from_translation(at - preset.bounds(cx).centre()));
            (Id::random(&mut ids), ghost)
        });
        Preview { ghost: Some(holding(cx.level, ghosts)), ..Preview::default() }
    }

    fn hint(&self, desk: &Desk) -> &'static str {
        match self.kind {
            _ if self.stamps(desk) => self.stamp.hint(desk),
            ToolKind::Eraser => "Click or drag: erase cells, or whole objects",
            ToolKind::Line => "Drag: paint a line of cells · Right-click: take as brush",
            ToolKind::Fill => {
                "Click: paint all the joined cells that are alike · Right-click: take as brush"
            }
            _ if cells(desk).is_freehand() => {
                "Click or drag: paint; it joins the selected region · Right-click: take as brush"
            }
            _ => {
                "Click or drag: paint cells; near the selection, they join it · Right-click: take as brush"
            }
        }
    }
}
