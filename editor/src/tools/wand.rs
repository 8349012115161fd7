//! Selects by likeness: cells that hold the same, or objects of one kind.

use super::eraser::object_under;
use super::select::Select;
use super::{Grip, Pointer, Preview, Then, Tool, ToolKind, shapes};
use crate::session::{Desk, Selection};
use triptych_core::base::grid::Area;

#[derive(Default)]
pub struct Wand {
    /// Takes over to drag what has been selected.
    dragging: Select,
}

fn alike(desk: &Desk, pointer: Pointer, most: usize) -> Selection {
    let Some(cx) = desk.context() else { return Selection::default() };
    if let Some(sample) = object_under(desk, pointer).and_then(|id| cx.level.objects.get(id)) {
        let kin = cx
            .level
            .objects
            .iter()
            .filter(|(_, other)| other.species() == sample.species() && !other.is_locked(cx));
        return Selection::of(kin.map(|(id, _)| id));
    }
    let cell = desk.lattice().cell_at(pointer.at);
    let cells: Box<dyn Iterator<Item = _>> = match pointer.alt || pointer.double {
        true if desk.extent().contains(cell) => {
            let alike = shapes::likeness(desk, cell);
            Box::new(
                desk.extent()
                    .cells()
                    .take(most.saturating_mul(4))
                    .filter(move |other| alike(*other)),
            )
        }
        _ => Box::new(shapes::flood(desk, cell)),
    };
    Selection { cells: cells.take(most).map(|cell| (cell, true)).collect(), ..Selection::default() }
}

fn is_on_selection(desk: &Desk, pointer: Pointer) -> bool {
    let on_object =
        || object_under(desk, pointer).is_some_and(|id| desk.selection.objects.contains(&id));
    !pointer.shift
        && !pointer.double
        && (desk.selection.cells.get(desk.lattice().cell_at(pointer.at)) || on_object())
}

impl Tool for Wand {
    fn kind(&self) -> ToolKind {
        ToolKind::Wand
    }

    fn press(&mut self, desk: &mut Desk, pointer: Pointer) {
        if is_on_selection(desk, pointer) {
            return self.dragging.press(desk, pointer);
        }
        let mut found = alike(desk, pointer, usize::MAX);
        if pointer.shift {
            found.add(&desk.selection);
        }
        desk.selection = found;
    }

    fn drag(&mut self, desk: &mut Desk, pointer: Pointer) {
        self.dragging.drag(desk, pointer);
    }

    fn release(&mut self, desk: &mut Desk, _: Pointer) -> Then {
        self.finish(desk);
        Then::Stay
    }

    fn is_busy(&self) -> bool {
        self.dragging.is_busy()
    }

    fn finish(&mut self, desk: &mut Desk) {
        self.dragging.finish(desk);
    }

    fn preview(&self, desk: &Desk, pointer: Pointer) -> Preview {
        const MOST_PREVIEWED: usize = 12_000;
        if self.is_busy() || is_on_selection(desk, pointer) {
            return Preview { grip: Some(Grip::Cells), ..Preview::default() };
        }
        let outline = Some(desk.lattice().rect(Area::of(desk.lattice().cell_at(pointer.at))));
        Preview { outline, cells: alike(desk, pointer, MOST_PREVIEWED).cells, ..Preview::default() }
    }

    fn hint(&self, _: &Desk) -> &'static str {
        "Click: select joined cells that are alike, or all objects of a kind · Alt: joined or not · Shift: add · Drag: move"
    }
}
