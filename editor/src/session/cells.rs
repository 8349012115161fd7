//! Selected cells: lifting, carrying and turning them, with the objects that go along.

use super::{EditSession, Selection, Turn, transform};
use crate::autotile::follow_edit;
use triptych_core::art::Layer;
use triptych_core::base::grid::{Area, Grid, GridTransform};
use triptych_core::base::math::Rect;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::patch::{self, Patch, Scope};
use triptych_core::model::terrain::CELLS;
use triptych_core::{Affine2, IVec2, Vec2};

/// Cells that float over a level. They can be moved again and again, and whatever they pass
/// over comes back.
#[derive(Clone)]
pub struct Floating {
    /// The level without them.
    under: Level,
    patch: Patch,
    /// The selection, from the patch's corner.
    shape: Grid<bool>,
}

/// A turn of a rectangle about its middle, or as near that as keeps it on its cells.
pub fn turn_on_cells(turn: Turn, rect: Rect, cell: Vec2) -> Affine2 {
    let by = turn.about(rect.centre());
    let slip = (rect.size() - by.transform_vector2(rect.size()).abs()) / 2.0;
    Affine2::from_translation((slip / cell).trunc() * cell - slip) * by
}

impl Floating {
    /// Cells that are not yet in the level.
    pub(super) fn over(under: &Level, patch: Patch) -> Self {
        Self { under: under.clone(), shape: patch.filled(), patch }
    }

    pub fn shift(&mut self, by: Vec2) {
        self.patch.corner += by;
    }
}

impl EditSession {
    pub fn has_grid(&self) -> bool {
        self.level().is_some_and(|level| level.kind().info().has_grid)
    }

    /// The art layer that tools work on, if they do not work on terrain.
    pub fn art_layer(&self) -> Option<&Layer> {
        self.level()?.layers.find(self.layer)
    }

    /// Where the cells are that tools work on.
    pub fn grid_transform(&self) -> GridTransform {
        self.art_layer().map_or(CELLS, Layer::grid_transform)
    }

    /// Those of them that can be painted.
    pub fn extent(&self) -> Area {
        let extent = |level: &std::sync::Arc<Level>| match self.art_layer() {
            Some(layer) if layer.is_open() => layer.extent(level.size()),
            Some(_) => Area::default(),
            None => level.terrain.area(),
        };
        self.level().map(extent).unwrap_or_default()
    }

    /// What selected cells are of.
    pub fn scope(&self) -> Scope {
        let terrain = if self.takes_art { Scope::TerrainAndArt } else { Scope::Terrain };
        self.layer.map_or(terrain, Scope::Layer)
    }

    /// The layers whose art lies over the selected terrain, by name.
    pub fn art_over_selection(&self) -> Vec<&str> {
        let level = self.level().filter(|_| self.layer.is_none());
        let layers = level.into_iter().flat_map(|it| patch::art_over(it, &self.selection.cells));
        layers.map(|layer| layer.style.name.as_str()).collect()
    }

    /// Cells that float were lifted by the old choice, so they are lifted anew.
    pub fn set_takes_art(&mut self, takes_art: bool) {
        (self.takes_art, self.floating) = (takes_art, None);
    }

    /// The selected cells, as they float or else lifted from the level.
    pub fn lift(&self) -> Option<Floating> {
        if self.art_layer().is_some_and(|layer| !layer.is_open()) {
            return None;
        }
        let (level, chosen) = (self.level()?, &self.selection.cells);
        let unchanged = |(_, laid, cells): &&(Floating, Level, Grid<bool>)| {
            (&laid.terrain, &laid.layers, &laid.tilesets, cells)
                == (&level.terrain, &level.layers, &level.tilesets, chosen)
        };
        if let Some((floating, ..)) =
            self.floating.as_ref().filter(|_| !chosen.is_empty()).filter(unchanged)
        {
            return Some(floating.clone());
        }
        let (mut under, patch) = ((**level).clone(), Patch::lift(level, self.scope(), chosen)?);
        Patch::clear(&mut under, self.scope(), chosen);
        follow_edit(&self.document().game, level, &mut under, self.layer);
        Some(Floating { under, patch, shape: chosen.shifted(-chosen.bounds()?.min, Area::ALL) })
    }

    /// Lays floating cells down and selects them, in the open gesture.
    pub fn put_down(&mut self, floating: Floating) {
        let (grid_transform, layer, extent) = (self.grid_transform(), self.layer, self.extent());
        let first = grid_transform.cell_at(floating.patch.corner + grid_transform.cell / 2.0);
        let game = self.document().game.clone();
        let Some(level) = self.edit_level() else { return };
        let Level { terrain, layers, tilesets, .. } = floating.under.clone();
        (level.terrain, level.layers, level.tilesets) = (terrain, layers, tilesets);
        floating.patch.lay(level, layer, &floating.patch.moves_to(first));
        follow_edit(&game, &floating.under, level, layer);
        let laid = level.clone();
        self.selection.cells = floating.shape.shifted(first, extent);
        self.floating = Some((floating, laid, self.selection.cells.clone()));
    }

    /// Moves floating cells, and the selected objects from where they are in `from`.
    pub fn carry(&mut self, mut floating: Floating, from: &Level, by: IVec2) {
        let by = by.as_vec2() * self.grid_transform().cell;
        floating.shift(by);
        self.take_along(from, Affine2::from_translation(by));
        self.put_down(floating);
    }

    fn take_along(&mut self, from: &Level, by: Affine2) {
        let moved = transform(Context { level: from, tuning: self.tuning() }, &self.selection, by);
        self.replace_level(moved);
    }

    pub(super) fn turn_cells(&mut self, mut floating: Floating, turn: Turn) {
        let Some(level) = self.level().cloned() else { return };
        let (rect, size) = (floating.patch.rect(), floating.patch.area().size());
        let by = turn_on_cells(turn, rect, self.grid_transform().cell);
        floating.patch.turn(turn);
        floating.patch.corner = by.transform_point2(rect.min).min(by.transform_point2(rect.max));
        floating.shape =
            floating.shape.iter().map(|(cell, _)| (turn.within(cell, size), true)).collect();
        self.take_along(&level, by);
        self.put_down(floating);
    }

    /// Empties the selected cells, in the open gesture.
    pub(super) fn clear_cells(&mut self) {
        let Some(mut floating) = self.lift() else { return };
        floating.patch = Patch::of_terrain(Default::default());
        floating.shape = Grid::default();
        self.put_down(floating);
    }

    /// A box of cells, with the objects whose middles are in it.
    pub fn boxed_cells(&self, rect: Rect) -> Selection {
        let (grid_transform, Some(cx)) = (self.grid_transform(), self.context()) else {
            return Selection::default();
        };
        let area =
            Area::between(grid_transform.cell_at(rect.min), grid_transform.cell_at(rect.max))
                .intersect(self.extent());
        let within = grid_transform.rect(area);
        let caught = cx.level.objects.iter().filter(|(_, object)| {
            let bounds = object.bounds(cx);
            let (inside, on_layer) = match object.get::<triptych_core::model::picture::Picture>() {
                Some(picture) => {
                    (within.encloses(bounds), self.layer.is_none() || picture.layer == self.layer)
                }
                None if object.is_outline()
                    || object.get::<triptych_core::model::path::Path>().is_some() =>
                {
                    (within.encloses(bounds), self.layer.is_none())
                }
                None => (within.contains(bounds.centre()), self.layer.is_none()),
            };
            inside && on_layer && !object.is_locked(cx)
        });
        let mut selection = Selection::of(caught.map(|(id, _)| id));
        let row: Vec<bool> = (0..area.max.x).map(|x| x >= area.min.x).collect();
        (area.min.y..area.max.y).for_each(|y| selection.cells.set_row(y, &row));
        selection
    }
}
