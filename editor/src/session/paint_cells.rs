//! What the brush, line, fill and eraser work on in a game with no grid: the cells of its objects.

use super::SNAP;
use triptych_core::Vec2;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::math::Rect;
use triptych_core::games::registry::Object;
use triptych_core::model::level::Level;

pub trait PaintCells: Send + Sync {
    /// Whether its cells are best painted with the brush, and not dragged out.
    fn is_freehand(&self) -> bool {
        false
    }

    /// Whether an object is made of cells: painted and erased by them, not whole.
    fn has_cells(&self, _object: &Object) -> bool {
        false
    }

    /// The cell at a point: one that exists, or that painting would make. `owner` is the object
    /// that the stroke or the selection favours.
    fn cell(&self, _level: &Level, _owner: Link, at: Vec2) -> Rect {
        Rect::centred(at, Vec2::splat(SNAP))
    }

    /// Paints a cell, and returns its object. If there is none, it is made with the id `spare`.
    fn paint(
        &self,
        _level: &mut Level,
        _owner: Link,
        spare: Id,
        _preset: &Object,
        _at: Vec2,
    ) -> Id {
        spare
    }

    /// The cells that are joined to the one at a point and hold the same, and their object.
    fn region(&self, _level: &Level, _at: Vec2) -> (Link, Vec<Vec2>) {
        (None, Vec::new())
    }

    /// A fill as one new object, where there are too many cells to paint one by one.
    fn flooded(&self, _level: &Level, _preset: &Object, _at: Vec2) -> Option<Object> {
        None
    }

    /// The filled cell at a point, and the preset that would paint it.
    fn pick(&self, _level: &Level, _at: Vec2) -> Option<(Rect, Object)> {
        None
    }

    fn erase(&self, _level: &mut Level, _at: Vec2) {}
}

/// For a game whose objects are all placed and erased whole.
pub struct NoCells;

impl PaintCells for NoCells {}
