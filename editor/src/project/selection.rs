//! What is selected: whole objects and cells, or some points of paths.

use std::collections::BTreeSet;
use triptych_core::base::grid::Grid;
use triptych_core::base::id::Id;
use triptych_core::base::math::Rect;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::path::Point;

/// A path, and the index of one of its points.
pub type PointRef = (Id, usize);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub objects: BTreeSet<Id>,
    /// While there are any, edits apply to these and not to the paths that hold them.
    pub points: BTreeSet<PointRef>,
    /// Of the layer that tools work on.
    pub cells: Grid<bool>,
}

impl Selection {
    pub fn of(objects: impl IntoIterator<Item = Id>) -> Self {
        Self { objects: objects.into_iter().collect(), ..Self::default() }
    }

    pub fn of_points(points: impl IntoIterator<Item = PointRef>) -> Self {
        let points: BTreeSet<_> = points.into_iter().collect();
        Self {
            objects: points.iter().map(|(path, _)| *path).collect(),
            points,
            cells: Grid::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.cells.is_empty()
    }

    pub fn add(&mut self, other: &Self) {
        self.objects.extend(&other.objects);
        self.points.extend(&other.points);
        self.cells.extend(other.cells.iter());
    }

    /// The selected object, if it is alone and whole.
    pub fn only(&self) -> Option<Id> {
        self.objects
            .first()
            .copied()
            .filter(|_| self.objects.len() == 1 && self.points.is_empty() && self.cells.is_empty())
    }

    pub fn points_in<'a>(
        &'a self,
        level: &'a Level,
    ) -> impl Iterator<Item = (PointRef, &'a Point)> {
        self.points.iter().filter_map(|&(path, index)| {
            Some(((path, index), level.path(Some(path))?.points.get(index)?))
        })
    }

    /// The indices of the selected points of one path, in order.
    pub fn indices(&self, path: Id) -> Vec<usize> {
        self.points.range((path, 0)..=(path, usize::MAX)).map(|(_, index)| *index).collect()
    }

    pub fn keep_within(&mut self, level: Option<&Level>) {
        let Some(level) = level else { return *self = Self::default() };
        self.objects.retain(|id| level.objects.contains(*id));
        self.points = self.points_in(level).map(|(point, _)| point).collect();
    }

    /// The objects, with the paths that decide where they stand.
    pub fn with_pins(&self, cx: Context) -> BTreeSet<Id> {
        let pins = self.objects.iter().filter_map(|id| cx.level.objects.get(*id)?.pinned_to(cx));
        self.objects.iter().copied().chain(pins).collect()
    }

    pub fn bounds(&self, cx: Context) -> Option<Rect> {
        let objects =
            || self.objects.iter().filter_map(|id| Some(cx.level.objects.get(*id)?.bounds(cx)));
        Rect::around(self.points_in(cx.level).map(|(_, point)| point.at))
            .or_else(|| objects().reduce(Rect::union))
    }
}
