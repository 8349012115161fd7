//! Edits to how levels lead to each other, and giving markers a kind.

use super::{EditSession, Selection};
use crate::import::map::swap_marker;
use crate::project::document::Document;
use triptych_core::base::grid::Area;
use triptych_core::base::id::Id;
use triptych_core::games::platformer::model::level_graph::{LevelLink, is_same_file, ways};
use triptych_core::games::platformer::objects::{Gate, Marker, Portal, Start};
use triptych_core::games::platformer::{CELL, CELLS, Terrain};
use triptych_core::games::registry::Object;
use triptych_core::model::level::{Level, Settings};
use triptych_core::{IVec2, SmolStr};

/// The portals and gates that name no level.
pub fn loose_ends(level: &Level) -> impl Iterator<Item = (LevelLink, &SmolStr)> {
    let portals = level.all::<Portal>().map(|(id, own)| (LevelLink::Portal(id), &own.to));
    portals
        .chain(level.all::<Gate>().map(|(id, own)| (LevelLink::Gate(id), &own.after)))
        .filter(|(_, file)| file.is_empty())
}

fn named(level: &mut Level, way: LevelLink) -> Option<&mut SmolStr> {
    match (way, &mut level.settings) {
        (LevelLink::Portal(id), _) => Some(&mut level.objects.get_mut(id)?.get_mut::<Portal>()?.to),
        (LevelLink::Gate(id), _) => Some(&mut level.objects.get_mut(id)?.get_mut::<Gate>()?.after),
        (LevelLink::Next, Settings::Platformer(land)) => Some(&mut land.next),
        (LevelLink::Next, _) => None,
    }
}

/// Takes out the portals to a level and the gates that wait for it.
pub(super) fn forget_level(document: &mut Document, gone: &str) {
    for file in document.game.levels.clone() {
        let all = document.level(&file).into_iter().flat_map(|level| ways(level));
        for way in
            Vec::from_iter(all.filter(|(_, own)| is_same_file(own, gone)).map(|(way, _)| way))
        {
            match (way, document.level_mut(&file)) {
                (LevelLink::Portal(id) | LevelLink::Gate(id), Some(level)) => {
                    level.objects.remove(id)
                }
                (_, level) => {
                    if let Some(next) = level.and_then(|level| named(level, way)) {
                        *next = SmolStr::default();
                    }
                }
            }
        }
    }
}

impl EditSession {
    /// Makes a portal, a gate or the goal of one level name another.
    pub fn lead(&mut self, file: &SmolStr, way: LevelLink, to: &SmolStr) {
        let level = self.project.history.edit().level_mut(file);
        if let Some(own) = level.and_then(|level| named(level, way)) {
            own.clone_from(to);
        }
        self.project.history.commit("link between levels", file);
    }

    /// It stands on the nearest free ground to the hub's start.
    pub fn add_portal(&mut self, hub: &SmolStr, to: &SmolStr) {
        let id = self.new_id();
        let Some(level) = self.project.history.edit().level_mut(hub) else { return };
        let (start, ground) = (Start::first(level).at, &level.terrain);
        let taken: Vec<_> = level.all::<Portal>().map(|(_, own)| own.at).chain([start]).collect();
        let is_free = |cell: &IVec2| {
            let firm =
                ground.get(*cell) == Terrain::Air && ground.get(*cell + IVec2::Y) == Terrain::Solid;
            firm && taken.iter().all(|other| other.distance(CELLS.centre(*cell)) > 2.5 * CELL)
        };
        let near = Area::of(CELLS.cell_at(start))
            .grown(60)
            .intersect(ground.area())
            .cells()
            .filter(is_free);
        let cell = near.min_by_key(|cell| cell.distance_squared(CELLS.cell_at(start)));
        level.objects.insert(
            id,
            Portal {
                at: cell.map_or(start, |cell| CELLS.centre(cell)),
                to: to.clone(),
                ..Portal::default()
            }
            .into(),
        );
        self.project.history.commit("new portal", hub);
    }

    /// Selects every marker that has the label of one that is selected.
    pub fn select_like_markers(&mut self) {
        let Some(level) = self.level() else { return };
        let labels: Vec<_> = self.markers().into_iter().map(|(_, own)| own.label).collect();
        self.selection = Selection::of(
            level.all::<Marker>().filter(|(_, own)| labels.contains(&own.label)).map(|(id, _)| id),
        );
    }

    fn markers(&self) -> Vec<(Id, Marker)> {
        let all = self.level().into_iter().flat_map(|level| level.all::<Marker>());
        all.filter(|(id, _)| self.selection.objects.contains(id))
            .map(|(id, own)| (id, own.clone()))
            .collect()
    }

    /// Turns the selected markers into objects of a kind. One that a path sets off from follows it.
    pub fn swap_markers(&mut self, kind: &Object) {
        let Some(cx) = self.context() else { return };
        let path = |marker: &Marker| {
            cx.level
                .paths()
                .find(|(_, path)| path.first().is_some_and(|at| at.distance(marker.at) < 1.0))
                .map(|(id, _)| id)
        };
        let swapped: Vec<_> = self
            .markers()
            .iter()
            .map(|(id, own)| (*id, swap_marker(own, kind, path(own), cx)))
            .collect();
        if let Some(level) = self.edit_level() {
            swapped.into_iter().for_each(|(id, object)| level.objects.insert(id, object));
        }
        self.commit("swap markers");
    }
}
