//! The brush, line, fill and eraser, which work cell by cell.

use super::rectangle::Rectangle;
use super::{Pointer, Preview, Then, Tool, ToolKind, empty_level_with, handles};
use crate::session::{Brush, EditSession, Selection};
use triptych_core::base::id::{Id, Link};
use triptych_core::base::math::Rect;
use triptych_core::games::registry::Object;
use triptych_core::model::object::Context;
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
    rectangle: Rectangle,
}

fn spaced(from: Vec2, to: Vec2, steps: f32) -> Vec<Vec2> {
    const MOST_STEPS: f32 = 2000.0;
    let steps = steps.min(MOST_STEPS);
    (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps.max(1.0))).collect()
}

impl Paint {
    pub fn new(kind: ToolKind) -> Self {
        Self { kind, stroke: None, rectangle: Rectangle::default() }
    }

    fn paint_of(session: &EditSession) -> Option<&Object> {
        match &session.brush {
            Some(Brush::Preset(preset)) if session.paint_cells.has_cells(preset) => Some(preset),
            _ => None,
        }
    }

    fn stamps(&self, session: &EditSession) -> bool {
        self.kind != ToolKind::Eraser && Self::paint_of(session).is_none()
    }

    /// The centres of the cells that a line or a fill would paint, and their object.
    fn figure(&self, session: &EditSession, to: Vec2) -> (Link, Vec<Vec2>) {
        let Some(level) = &session.paintable() else { return (None, Vec::new()) };
        if self.kind == ToolKind::Fill {
            return session.paint_cells.region(level, to);
        }
        let owner = session.selection.only();
        let first = session.paint_cells.cell(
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

    fn flooded(&self, session: &EditSession, at: Vec2) -> Option<Object> {
        let preset = Self::paint_of(session).filter(|_| self.kind == ToolKind::Fill)?;
        session.paint_cells.flooded(&session.paintable()?, preset, at)
    }

    fn paint(session: &mut EditSession, mut owner: Link, places: Vec<Vec2>) -> Link {
        let (cells, preset) = (session.paint_cells.clone(), Self::paint_of(session)?.clone());
        let places = Vec::from_iter(places.into_iter().map(|at| (at, session.new_id())));
        session.paint_with(|level| {
            for (at, spare) in places {
                owner = Some(cells.paint(level, owner, spare, &preset, at));
            }
        })?;
        session.selection = Selection::of(owner);
        owner
    }

    /// What the eraser would take whole: anything under the pointer that has no cells.
    fn whole_under(session: &EditSession, pointer: Pointer) -> Option<(Id, Rect)> {
        let cx = session.context()?;
        let id = handles::whole_under(session, pointer)?;
        cx.level
            .objects
            .get(id)
            .filter(|object| !session.paint_cells.has_cells(object))
            .map(|object| (id, object.bounds(cx)))
    }

    fn erase(session: &mut EditSession, pointer: Pointer, cells_only: bool) {
        let cells = session.paint_cells.clone();
        if session.paintable().is_some_and(|level| cells.pick(&level, pointer.at).is_some()) {
            session.paint_with(|level| cells.erase(level, pointer.at));
        } else if let Some((id, _)) = Self::whole_under(session, pointer).filter(|_| !cells_only) {
            session.remove(&[id].into());
        }
    }
}

impl Tool for Paint {
    fn kind(&self) -> ToolKind {
        self.kind
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        if self.stamps(session) {
            return self.rectangle.press(session, pointer);
        }
        let cells_only = Self::whole_under(session, pointer).is_none()
            || session
                .paintable()
                .is_some_and(|level| session.paint_cells.pick(&level, pointer.at).is_some());
        self.stroke =
            Some(Stroke { from: pointer.at, owner: session.selection.only(), cells_only });
        self.drag(session, pointer);
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) {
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
            stroke.owner = Self::paint(session, stroke.owner, places);
        } else {
            places
                .into_iter()
                .for_each(|at| Self::erase(session, Pointer { at, ..pointer }, stroke.cells_only));
        }
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Then {
        if self.rectangle.is_busy() {
            return self.rectangle.release(session, pointer);
        }
        if let Some(flooded) = self.flooded(session, pointer.at).filter(|_| self.stroke.is_some()) {
            let id = session.new_id();
            session.add(id, flooded);
        } else if self.stroke.is_some() && matches!(self.kind, ToolKind::Line | ToolKind::Fill) {
            let (owner, places) = self.figure(session, pointer.at);
            Self::paint(session, owner, places);
        }
        self.finish(session);
        Then::Stay
    }

    fn is_busy(&self) -> bool {
        self.stroke.is_some() || self.rectangle.is_busy()
    }

    fn finish(&mut self, session: &mut EditSession) {
        self.rectangle.finish(session);
        if self.stroke.take().is_some() {
            session.commit(if self.kind == ToolKind::Eraser { "erase" } else { "paint" });
        }
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Preview {
        let Some(level) = &session.paintable() else { return Preview::default() };
        if self.kind == ToolKind::Eraser {
            let cell = session.paint_cells.pick(level, pointer.at).map(|(cell, _)| cell);
            return Preview {
                doomed: cell.or_else(|| Some(Self::whole_under(session, pointer)?.1)),
                ..Preview::default()
            };
        }
        let Some(preset) = Self::paint_of(session) else {
            return self.rectangle.preview(session, pointer);
        };
        if session.paint_cells.is_freehand() {
            // One object for all the dabs, since each is a whole picture to draw.
            let (id, mut ghost) = (Id::named("ghost"), empty_level_with(level, []));
            self.figure(session, pointer.at)
                .1
                .into_iter()
                .for_each(|at| _ = session.paint_cells.paint(&mut ghost, Some(id), id, preset, at));
            if let Some(flooded) = self.flooded(session, pointer.at) {
                ghost.objects.insert(id, flooded);
            }
            return Preview { ghost: Some(ghost), ..Preview::default() };
        }
        let cx = Context { level, tuning: session.tuning() };
        let mut ids = triptych_core::base::rng::Rng::new(0);
        let ghosts = self.figure(session, pointer.at).1.into_iter().map(|at| {
            let mut ghost = preset.clone();
            ghost.transform(Affine2::from_translation(at - preset.bounds(cx).centre()));
            (Id::random(&mut ids), ghost)
        });
        Preview { ghost: Some(empty_level_with(level, ghosts)), ..Preview::default() }
    }

    fn hint(&self, session: &EditSession) -> &'static str {
        match self.kind {
            _ if self.stamps(session) => self.rectangle.hint(session),
            ToolKind::Eraser => "Click or drag: erase cells, or whole objects",
            ToolKind::Line => "Drag: paint a line of cells · Right-click: take as brush",
            ToolKind::Fill => {
                "Click: paint all the joined cells that are alike · Right-click: take as brush"
            }
            _ if session.paint_cells.is_freehand() => {
                "Click or drag: paint; it joins the selected region · Right-click: take as brush"
            }
            _ => {
                "Click or drag: paint cells; near the selection, they join it · Right-click: take as brush"
            }
        }
    }
}
