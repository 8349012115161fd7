//! Selects by likeness: cells that hold the same, or objects of one kind.

use super::eraser::object_under;
use super::select::Select;
use super::{Handle, MOST_PREVIEWED, Pointer, Preview, Then, Tool, ToolKind, shapes};
use crate::session::{EditSession, Selection};
use triptych_core::base::grid::Area;

#[derive(Default)]
pub struct Wand {
    /// Takes over to drag what has been selected.
    dragging: Select,
}

fn alike(session: &EditSession, pointer: Pointer, most: usize) -> Selection {
    let Some(cx) = session.context() else { return Selection::default() };
    if let Some(sample) = object_under(session, pointer).and_then(|id| cx.level.objects.get(id)) {
        let kin = cx.level.objects.iter().filter(|(id, other)| {
            (other.species(), other.entry()) == (sample.species(), sample.entry())
                && !other.is_locked(cx)
                && session.can_pick(*id)
        });
        return Selection::of(kin.map(|(id, _)| id));
    }
    let cell = session.grid_transform().cell_at(pointer.at);
    let cells: Box<dyn Iterator<Item = _>> = match pointer.alt || pointer.double {
        true if session.extent().contains(cell) => {
            let alike = shapes::likeness(session, cell);
            Box::new(
                session
                    .extent()
                    .cells()
                    .take(most.saturating_mul(4))
                    .filter(move |other| alike(*other)),
            )
        }
        _ => Box::new(shapes::flood(session, cell)),
    };
    Selection { cells: cells.take(most).map(|cell| (cell, true)).collect(), ..Selection::default() }
}

fn is_on_selection(session: &EditSession, pointer: Pointer) -> bool {
    let on_object =
        || object_under(session, pointer).is_some_and(|id| session.selection.objects.contains(&id));
    !pointer.shift
        && !pointer.double
        && (session.selection.cells.get(session.grid_transform().cell_at(pointer.at))
            || on_object())
}

impl Tool for Wand {
    fn kind(&self) -> ToolKind {
        ToolKind::Wand
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        if is_on_selection(session, pointer) {
            return self.dragging.press(session, pointer);
        }
        let mut found = alike(session, pointer, usize::MAX);
        if pointer.shift {
            found.add(&session.selection);
        }
        session.selection = found;
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) {
        self.dragging.drag(session, pointer);
    }

    fn release(&mut self, session: &mut EditSession, _: Pointer) -> Then {
        self.finish(session);
        Then::Stay
    }

    fn is_busy(&self) -> bool {
        self.dragging.is_busy()
    }

    fn finish(&mut self, session: &mut EditSession) {
        self.dragging.finish(session);
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Preview {
        if self.is_busy() || is_on_selection(session, pointer) {
            return Preview { handle: Some(Handle::Cells), ..Preview::default() };
        }
        let outline = Some(
            session.grid_transform().rect(Area::of(session.grid_transform().cell_at(pointer.at))),
        );
        Preview {
            outline,
            cells: alike(session, pointer, MOST_PREVIEWED).cells,
            ..Preview::default()
        }
    }

    fn hint(&self, _: &EditSession) -> &'static str {
        "Click: select joined cells that are alike, or all objects of a kind · Alt: joined or not · Shift: add · Drag: move"
    }
}
