//! What the brush and its kin put down, and how that goes onto a grid.

use super::Snippet;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::limits;
use triptych_core::base::rng::Rng;
use triptych_core::games::registry::Object;
use triptych_core::model::game::Tuning;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::patch::Patch;
use triptych_core::model::picture::Picture;
use triptych_core::model::terrain::CELLS;
use triptych_core::{Affine2, IVec2, Vec2};

#[derive(Clone, Debug, PartialEq)]
pub enum Brush {
    /// One of the palette's objects.
    Preset(Box<Object>),
    /// A piece of a level.
    Captured(Box<Snippet>),
}

/// Where a brush is put down.
pub struct BrushTarget<'a> {
    pub level: &'a mut Level,
    pub layer: Link,
    pub tuning: &'a Tuning,
    pub rng: &'a mut Rng,
}

impl From<Patch> for Brush {
    fn from(patch: Patch) -> Self {
        Self::Captured(Box::new(Snippet::of_cells(patch, Default::default())))
    }
}

impl Brush {
    pub fn patch(&self) -> Option<&Patch> {
        match self {
            Self::Captured(snippet) => snippet.cells.as_ref(),
            Self::Preset(_) => None,
        }
    }

    /// Its cells, if that is all it has.
    pub fn only_cells(&self) -> Option<&Patch> {
        self.patch()
            .filter(|_| matches!(self, Self::Captured(snippet) if snippet.objects.is_empty()))
    }

    pub fn is_art(&self) -> bool {
        match self {
            Self::Preset(object) => object.get::<Picture>().is_some(),
            Self::Captured(_) => self.patch().is_some_and(|patch| patch.only_art),
        }
    }

    /// In cells.
    pub fn size(&self) -> IVec2 {
        self.patch().map_or(IVec2::ONE, |patch| patch.area().size())
    }

    /// Puts all of it down with its top left in a cell, and `nudge` further for objects.
    /// Returns the objects that it has added.
    pub fn put(&self, on: &mut BrushTarget, first: IVec2, nudge: Vec2) -> Vec<Id> {
        let grid_transform =
            on.level.layers.find(on.layer).map_or(CELLS, |layer| layer.grid_transform());
        let corner = grid_transform.origin + first.as_vec2() * grid_transform.cell + nudge;
        match self {
            Self::Preset(object) => {
                put_object((**object).clone(), on, corner).into_iter().collect()
            }
            Self::Captured(snippet) => {
                let Some(patch) = &snippet.cells else { return Vec::new() };
                patch.lay(on.level, on.layer, &patch.moves_to(first));
                snippet.add_objects(on.level, corner - patch.corner, on.rng).unwrap_or_default()
            }
        }
    }
}

fn put_object(mut object: Object, on: &mut BrushTarget, corner: Vec2) -> Link {
    let cx = Context { level: on.level, tuning: on.tuning };
    // A tall instance stands on the cell that is clicked, and is not sunk in the ground under it.
    let (bounds, is_instance) = (object.bounds(cx), object.entry().is_some());
    let by = corner
        - if is_instance { bounds.min.with_y(bounds.max.y - CELLS.cell.y) } else { bounds.min };
    object.transform(Affine2::from_translation(by));
    let (kind, bounds) = ((object.species(), object.entry()), object.bounds(cx));
    let is_twin =
        |other: &Object| (other.species(), other.entry()) == kind && other.bounds(cx) == bounds;
    if cx.level.objects.len() >= limits::OBJECTS
        || cx.level.objects.iter().any(|(_, other)| is_twin(other))
    {
        return None;
    }
    let id = object.on_placed(cx.level).unwrap_or(Id::random(on.rng));
    if let Some(picture) = object.get_mut::<Picture>() {
        picture.layer = on.layer;
    }
    on.level.objects.insert(id, object);
    Some(id)
}
