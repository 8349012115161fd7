//! The eraser on a grid. A stroke takes objects if it begins on one, and cells if not.

use super::{Pointer, Preview, Then, Tool, ToolKind, handles, shapes};
use crate::session::Desk;
use triptych_core::IVec2;
use triptych_core::base::grid::Area;
use triptych_core::base::id::Link;
use triptych_core::games::platformer::Terrain;
use triptych_core::model::picture::Picture;

#[derive(Default)]
pub struct Eraser {
    /// Where it last was, and whether it takes objects.
    stroke: Option<(IVec2, bool)>,
}

/// Pictures belong to art layers, and other objects to the terrain.
pub(super) fn object_under(desk: &Desk, pointer: Pointer) -> Link {
    let cx = desk.context()?;
    let id = handles::whole_under(cx, pointer)?;
    (cx.level.objects.get(id)?.get::<Picture>().and_then(|picture| picture.layer) == desk.layer)
        .then_some(id)
}

/// The cell to empty, so that this one is seen to be.
pub(super) fn filled_cell(desk: &Desk, cell: IVec2) -> Option<IVec2> {
    let level = desk.level()?;
    match desk.art_layer() {
        Some(layer) => shapes::tile_over(layer, &level.tilesets, cell).filter(|_| layer.is_open()),
        None => (level.terrain.get(cell) != Terrain::Air).then_some(cell),
    }
}

impl Tool for Eraser {
    fn kind(&self) -> ToolKind {
        ToolKind::Eraser
    }

    fn press(&mut self, desk: &mut Desk, pointer: Pointer) {
        self.stroke =
            Some((desk.lattice().cell_at(pointer.at), object_under(desk, pointer).is_some()));
        self.drag(desk, pointer);
    }

    fn drag(&mut self, desk: &mut Desk, pointer: Pointer) {
        let (Some((last, takes_objects)), lattice, layer) =
            (&mut self.stroke, desk.lattice(), desk.layer)
        else {
            return;
        };
        let to = lattice.cell_at(pointer.at).clamp(*last - Area::ALL.max, *last + Area::ALL.max);
        for cell in shapes::line(std::mem::replace(last, to), to) {
            if *takes_objects {
                let at = if cell == to { pointer.at } else { lattice.centre(cell) };
                if let Some(id) = object_under(desk, Pointer { at, ..pointer }) {
                    desk.remove(&[id].into());
                }
            } else if let Some(cell) = filled_cell(desk, cell)
                && let Some(level) = desk.edit_level()
            {
                match level.layers.find_mut(layer) {
                    Some(layer) => layer.tiles.set_stack(cell, None),
                    None => level.terrain.set(cell, Terrain::Air),
                }
            }
        }
    }

    fn release(&mut self, desk: &mut Desk, _: Pointer) -> Then {
        self.finish(desk);
        Then::Stay
    }

    fn is_busy(&self) -> bool {
        self.stroke.is_some()
    }

    fn finish(&mut self, desk: &mut Desk) {
        if self.stroke.take().is_some() {
            desk.commit("erase");
        }
    }

    fn preview(&self, desk: &Desk, pointer: Pointer) -> Preview {
        let (cell, rect) =
            (desk.lattice().cell_at(pointer.at), |cell| desk.lattice().rect(Area::of(cell)));
        let object =
            object_under(desk, pointer).filter(|_| self.stroke.is_none_or(|(_, objects)| objects));
        let object = object
            .zip(desk.context())
            .and_then(|(id, cx)| Some(cx.level.objects.get(id)?.bounds(cx)));
        let doomed =
            object.or_else(|| filled_cell(desk, cell).map(|foot| rect(foot).union(rect(cell))));
        Preview { doomed, outline: doomed.is_none().then(|| rect(cell)), ..Preview::default() }
    }

    fn hint(&self, _: &Desk) -> &'static str {
        "Click or drag: erase cells of this layer, or objects if you begin on one"
    }
}
