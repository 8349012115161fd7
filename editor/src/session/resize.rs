//! Resizing the open level, and what that would cut off.

use super::EditSession;
use triptych_core::Vec2;
use triptych_core::base::grid::{Area, Content, Grid, GridTransform};
use triptych_core::base::math::Rect;
use triptych_core::model::object::Context;
use triptych_core::model::terrain::CELLS;

/// What a resize leaves outside the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loss {
    /// Of terrain and of art. They are deleted.
    pub cells: usize,
    /// They stay where they are.
    pub objects: usize,
}

/// The least rectangle round all that is in a level, if anything is.
pub fn content_bounds(cx: Context) -> Option<Rect> {
    let (level, room) = (cx.level, Rect::of_size(cx.level.size()));
    let terrain = level.terrain.grid().bounds().map(|area| CELLS.rect(area));
    let art = level.layers.iter().filter(|layer| !layer.has_parallax()).flat_map(|layer| {
        layer
            .tiles
            .planes()
            .iter()
            .filter_map(|plane| Some(layer.grid_transform().rect(plane.bounds()?)))
    });
    let objects = level.objects.iter().map(|(_, object)| object.bounds(cx));
    let all = objects.chain(art).chain(terrain).filter(|rect| rect.touches(room));
    all.reduce(Rect::union).map(|all| all.intersect(room))
}

fn cells_outside<T: Content>(grid: &Grid<T>, grid_transform: GridTransform, kept: Rect) -> usize {
    grid.count() - grid.within(grid_transform.under(kept).intersect(Area::ALL)).count()
}

impl EditSession {
    /// How far a resize moves everything if `anchor` stays put: from (0, 0) at the top left to (1, 1).
    pub fn shift_for_anchor(&self, size: Vec2, anchor: Vec2) -> Vec2 {
        let Some(level) = self.level() else { return Vec2::ZERO };
        ((size - level.size()) * anchor / level.kind().info().unit).round()
            * level.kind().info().unit
    }

    /// The shift that keeps as much of `content` as fits, and otherwise keeps the floor at the bottom.
    pub fn shift_to_keep(&self, size: Vec2, content: Rect) -> Vec2 {
        let kind = self.tuning().kind();
        let across = if kind.info().has_grid { 0.0 } else { 0.5 };
        let (min, max) =
            ((content.min / kind.info().unit).floor(), (content.max / kind.info().unit).ceil());
        let (first, last) = (-min * kind.info().unit, size - max * kind.info().unit);
        self.shift_for_anchor(size, Vec2::new(across, 1.0)).clamp(first.min(last), first.max(last))
    }

    pub fn loss(&self, size: Vec2, shift: Vec2) -> Loss {
        let Some(cx) = self.context() else { return Loss::default() };
        let (level, kept) = (cx.level, Rect::at(-shift, size));
        let art = level.layers.iter().flat_map(|layer| {
            let parallax = layer.style.parallax;
            let kept = Rect::at(-shift * parallax, size * parallax.max(Vec2::ONE));
            layer
                .tiles
                .planes()
                .iter()
                .map(move |plane| cells_outside(plane, layer.grid_transform(), kept))
        });
        let middles = level.objects.iter().map(|(_, object)| object.bounds(cx).centre());
        let is_stranded =
            |at: &Vec2| Rect::of_size(level.size()).contains(*at) && !kept.contains(*at);
        Loss {
            cells: cells_outside(level.terrain.grid(), CELLS, kept) + art.sum::<usize>(),
            objects: middles.filter(is_stranded).count(),
        }
    }

    pub fn resize_level(&mut self, size: Vec2, anchor: Vec2) {
        self.resize_level_by(size, self.shift_for_anchor(size, anchor));
    }

    pub fn resize_level_by(&mut self, size: Vec2, shift: Vec2) {
        let parallax = self.art_layer().map_or(Vec2::ONE, |layer| layer.style.parallax);
        let first_cell = self.grid_transform().centre(Default::default()) + shift * parallax;
        let game = self.document().game.clone();
        let Some(level) = self.edit_level() else { return };
        let old_size = level.size();
        level.resize(size, shift);
        crate::autotile::follow_resize(&game, shift, old_size, level);
        self.selection.cells =
            self.selection.cells.shifted(self.grid_transform().cell_at(first_cell), self.extent());
        self.commit_shifted("resize", shift);
    }
}
