//! The eraser on a grid. A stroke takes objects if it begins on one, and cells if not.

use super::{Pointer, Preview, Then, Tool, ToolKind, handles, shapes};
use crate::session::EditSession;
use triptych_core::IVec2;
use triptych_core::base::grid::Area;
use triptych_core::base::id::Link;
use triptych_core::model::picture::Picture;
use triptych_core::model::terrain::Terrain;

#[derive(Default)]
pub struct Eraser {
    /// Where it last was, and whether it takes objects.
    stroke: Option<(IVec2, bool)>,
}

/// Pictures belong to art layers, and other objects to the terrain.
pub(super) fn object_under(session: &EditSession, pointer: Pointer) -> Link {
    let cx = session.context()?;
    let id = handles::whole_under(session, pointer)?;
    (cx.level.objects.get(id)?.get::<Picture>().and_then(|picture| picture.layer) == session.layer)
        .then_some(id)
}

/// The cell to empty, so that this one is seen to be.
pub(super) fn filled_cell(session: &EditSession, cell: IVec2) -> Option<IVec2> {
    let level = session.level()?;
    match session.art_layer() {
        Some(layer) => shapes::tile_over(layer, &level.tilesets, cell).filter(|_| layer.is_open()),
        None => (level.terrain.get(cell) != Terrain::Air || level.ground_material(cell).is_some())
            .then_some(cell),
    }
}

impl Tool for Eraser {
    fn kind(&self) -> ToolKind {
        ToolKind::Eraser
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        self.stroke = Some((
            session.grid_transform().cell_at(pointer.at),
            object_under(session, pointer).is_some(),
        ));
        self.drag(session, pointer);
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) {
        let (Some((last, takes_objects)), grid_transform, layer) =
            (&mut self.stroke, session.grid_transform(), session.layer)
        else {
            return;
        };
        let to =
            grid_transform.cell_at(pointer.at).clamp(*last - Area::ALL.max, *last + Area::ALL.max);
        let mut cells = Vec::new();
        for cell in shapes::line(std::mem::replace(last, to), to) {
            if *takes_objects {
                let at = if cell == to { pointer.at } else { grid_transform.centre(cell) };
                if let Some(id) = object_under(session, Pointer { at, ..pointer }) {
                    session.remove(&[id].into());
                }
            } else {
                cells.extend(filled_cell(session, cell));
            }
        }
        if !cells.is_empty() {
            session.edit_cells(|level| {
                cells.into_iter().for_each(|cell| match level.layers.find_mut(layer) {
                    Some(layer) => layer.tiles.set_stack(cell, None),
                    None => level.paint_terrain(cell, Terrain::Air),
                })
            });
        }
    }

    fn release(&mut self, session: &mut EditSession, _: Pointer) -> Then {
        self.finish(session);
        Then::Stay
    }

    fn is_busy(&self) -> bool {
        self.stroke.is_some()
    }

    fn finish(&mut self, session: &mut EditSession) {
        if self.stroke.take().is_some() {
            session.commit("erase");
        }
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Preview {
        let (cell, rect) = (session.grid_transform().cell_at(pointer.at), |cell| {
            session.grid_transform().rect(Area::of(cell))
        });
        let object = object_under(session, pointer)
            .filter(|_| self.stroke.is_none_or(|(_, objects)| objects));
        let object = object
            .zip(session.context())
            .and_then(|(id, cx)| Some(cx.level.objects.get(id)?.bounds(cx)));
        let doomed =
            object.or_else(|| filled_cell(session, cell).map(|foot| rect(foot).union(rect(cell))));
        Preview { doomed, outline: doomed.is_none().then(|| rect(cell)), ..Preview::default() }
    }

    fn hint(&self, _: &EditSession) -> &'static str {
        "Click or drag: erase cells of this layer, or objects if you begin on one"
    }
}
