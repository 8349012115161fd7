//! Commands on the selection: move, flip, rotate, reverse, corners and deletion.

use super::cells::turn_on_cells;
use super::{Brush, EditSession, Selection, Turn, keep_symmetry, path_mut, waves};
use std::collections::BTreeSet;
use triptych_core::base::id::Id;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::path::{Path, Point};
use triptych_core::schema::{self, Target, ValueMut};
use triptych_core::{Affine2, Vec2};

/// The level with the selection transformed.
pub fn transform(cx: Context, selection: &Selection, by: Affine2) -> Level {
    let mut level = cx.level.clone();
    for ((path, index), _) in selection.points_in(cx.level) {
        if let Some(path) = path_mut(&mut level, path) {
            path.points[index].transform(by);
        }
    }
    keep_symmetry(&mut level, cx.level, &selection.objects);
    if selection.points.is_empty() {
        for id in
            selection.with_pins(cx).into_iter().filter(|id| !cx.level.outline.locked.contains(id))
        {
            if let Some(object) = level.objects.get_mut(id) {
                object.transform(by);
            }
        }
    }
    level
}

impl EditSession {
    /// Makes this the open level, in the open gesture.
    pub fn replace_level(&mut self, level: Level) {
        if let Some(open) = self.edit_level() {
            *open = level;
        }
    }

    fn transform_selection(&mut self, by: Affine2, label: &str) {
        if let Some(level) = self.context().map(|cx| transform(cx, &self.selection, by)) {
            self.replace_level(level);
            self.commit(label);
        }
    }

    /// On a grid a step is a cell, or with `other_step` a pixel; elsewhere a pixel, or several.
    pub fn nudge(&mut self, way: Vec2, other_step: bool) {
        if let Some((floating, level)) = self.lift().zip(self.level().cloned()) {
            self.carry(floating, &level, way.as_ivec2());
            return self.commit("nudge");
        }
        let step = match (self.has_grid(), other_step) {
            (true, false) => triptych_core::model::terrain::CELL,
            (false, true) => crate::session::SNAP,
            _ => 1.0,
        };
        self.transform_selection(Affine2::from_translation(way * step), "nudge");
    }

    pub fn turn_selection(&mut self, turn: Turn) {
        let label =
            if matches!(turn, Turn::FlipAcross | Turn::FlipDown) { "flip" } else { "rotate" };
        if let Some(floating) = self.lift() {
            self.turn_cells(floating, turn);
            self.commit(label);
        } else if let Some(bounds) = self.context().and_then(|cx| self.selection.bounds(cx)) {
            let by = if self.has_grid() {
                turn_on_cells(turn, bounds, self.grid_transform().cell)
            } else {
                turn.about(bounds.centre())
            };
            self.transform_selection(by, label);
        }
    }

    /// Says whether the brush is one that can be turned.
    pub fn turn_brush(&mut self, turn: Turn) -> bool {
        let has_grid = self.has_grid();
        match &mut self.brush {
            Some(Brush::Captured(snippet)) => snippet.turn(turn),
            Some(Brush::Preset(object)) if has_grid => object.transform(turn.about(Vec2::ZERO)),
            _ => return false,
        }
        true
    }

    /// Calls `change` with each selected path and its selected points: all, if none is.
    fn change_paths(&mut self, label: &str, mut change: impl FnMut(&mut Path, &[usize])) {
        let selection = self.selection.clone();
        for id in &selection.objects {
            self.change_points(*id, |path| {
                let all = || (0..path.points.len()).collect();
                let indices =
                    if selection.points.is_empty() { all() } else { selection.indices(*id) };
                change(path, &indices);
            });
        }
        self.commit(label);
    }

    pub fn reverse(&mut self) {
        self.change_paths("reverse", |path, indices| path.reverse(indices));
    }

    /// Makes the points sharp corners, or smooth if they all are. Either way their handles go.
    pub fn toggle_corners(&mut self) {
        self.change_paths("corner", |path, indices| {
            let corner = !indices.iter().all(|index| path.points[*index].corner);
            for index in indices {
                let point = &mut path.points[*index];
                *point = Point { corner, handle_in: None, handle_out: None, ..point.clone() };
            }
        });
    }

    pub fn select_all(&mut self) {
        let Some(level) = self.level() else { return };
        let points = |id: &Id| {
            let (id, count) = (*id, level.path(Some(*id)).map_or(0, |path| path.points.len()));
            (0..count).map(move |index| (id, index))
        };
        self.selection = match self.selection.points.is_empty() {
            true if self.has_grid() => {
                let mut all = self.boxed_cells(self.grid_transform().rect(self.extent()));
                all.objects.extend(
                    level
                        .objects
                        .iter()
                        .filter(|(_, placed)| placed.stands_in_cells() && self.layer.is_none())
                        .map(|(id, _)| id),
                );
                all
            }
            true => Selection::of(level.objects.ids()),
            false => Selection::of_points(self.selection.objects.iter().flat_map(points)),
        };
        self.drop_unpickable();
    }

    /// Lets go of what is hidden or locked.
    pub fn drop_unpickable(&mut self) {
        let mut selection = std::mem::take(&mut self.selection);
        selection.objects.retain(|id| self.can_pick(*id));
        selection.points.retain(|(id, _)| selection.objects.contains(id));
        self.selection = selection;
    }

    pub fn delete_selection(&mut self) {
        self.clear_cells();
        let selection = self.selection.clone();
        let mut doomed = BTreeSet::new();
        for id in &selection.objects {
            let indices = BTreeSet::from_iter(selection.indices(*id));
            if !indices.is_empty()
                && let Some(path) = self.edit_level().and_then(|level| super::path_mut(level, *id))
            {
                let (count, is_symmetric) = (path.points.len(), path.drawing.symmetric);
                let goes = |at: usize| {
                    indices.contains(&at) || (is_symmetric && indices.contains(&(count - 1 - at)))
                };
                let mut places = 0..;
                path.points.retain(|_| !places.next().is_some_and(goes));
            }
            let path = self.level().and_then(|level| level.path(Some(*id)));
            if selection.points.is_empty() || path.is_some_and(|path| path.points.is_empty()) {
                doomed.insert(*id);
            }
        }
        self.selection.points.clear();
        self.remove(&doomed);
        self.commit("delete");
    }

    /// Removes objects in the open gesture, and links to them. What followed a path stays where
    /// it stood.
    pub fn remove(&mut self, doomed: &BTreeSet<Id>) {
        let Some(cx) = self.context() else { return };
        let mut level = cx.level.clone();
        doomed.iter().for_each(|id| level.objects.remove(*id));
        let any_path = doomed.iter().any(|id| cx.level.path(Some(*id)).is_some());
        for (follower, object) in cx.level.objects.iter().filter(|(id, _)| !doomed.contains(id)) {
            for &lost in BTreeSet::from_iter(object.linked()).intersection(doomed) {
                if let Some(linker) = level.objects.get_mut(follower) {
                    linker.toggle_link(lost);
                }
            }
            if !any_path {
                continue;
            }
            let (mut freed, mut followed) =
                (level.objects.get(follower).unwrap_or(object).clone(), false);
            schema::walk_mut(&mut *freed, &mut |_, value| {
                if let ValueMut::Link(link, Target::Path(_)) = value {
                    followed |= link.take_if(|linked| doomed.contains(linked)).is_some();
                }
            });
            if followed {
                let now = freed.bounds(Context { level: &level, ..cx }).centre();
                freed.transform(Affine2::from_translation(object.bounds(cx).centre() - now));
                level.objects.insert(follower, freed);
            }
        }
        waves::unchain_from(doomed, cx, &mut level);
        self.replace_level(level);
    }
}
