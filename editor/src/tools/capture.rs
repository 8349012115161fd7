//! Takes a brush from the level, with the right button, whatever the tool.

use super::select::boxed;
use super::{Pointer, eraser, handles};
use crate::session::{Brush, EditSession, Selection, Snippet};
use triptych_core::Vec2;
use triptych_core::base::math::Rect;
use triptych_core::model::patch::Patch;

pub struct Capture {
    pub from: Vec2,
}

impl Capture {
    /// The cell or object that was clicked, or all that was boxed.
    pub fn release(self, session: &EditSession, pointer: Pointer) -> Option<Brush> {
        let (cx, nothing) = (session.context()?, Selection::default());
        let of = |selection: &Selection| {
            let mut shown = selection.clone();
            shown.objects.retain(|id| session.can_pick(*id));
            shown.points.retain(|(id, _)| session.can_pick(*id));
            Snippet::of(cx, &shown, session.scope()).map(Box::new).map(Brush::Captured)
        };
        if session.has_grid() {
            let cell = session.grid_transform().cell_at(pointer.at);
            let dragged = cell != session.grid_transform().cell_at(self.from);
            let selection = match eraser::object_under(session, pointer) {
                _ if dragged => session.boxed_cells(Rect::between(self.from, pointer.at)),
                Some(id) => Selection::of([id]),
                None if session.layer.is_none() => {
                    let cell = eraser::filled_cell(session, cell)?;
                    let material =
                        cx.level.ground_material(cell).and_then(|id| session.material_brush(id));
                    return material.or(Some(Patch::of_terrain(cx.level.terrain.get(cell)).into()));
                }
                None => Selection {
                    cells: [(eraser::filled_cell(session, cell)?, true)].into_iter().collect(),
                    ..nothing
                },
            };
            return of(&selection).filter(|brush| !brush.only_cells().is_some_and(Patch::is_empty));
        }
        if pointer.has_left(self.from) {
            return of(&boxed(cx, &nothing, Rect::between(self.from, pointer.at)));
        }
        if let Some((_, preset)) = session.paint_cells.pick(cx.level, pointer.at) {
            return Some(Brush::Preset(Box::new(preset)));
        }
        of(&Selection::of([handles::whole_under(session, pointer)?]))
    }
}
