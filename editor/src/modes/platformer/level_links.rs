//! Edits to how levels lead to each other.

use crate::session::EditSession;
use triptych_core::base::grid::Area;
use triptych_core::base::limits;
use triptych_core::games::platformer::model::level_graph::{LevelLink, portals_and_gates};
use triptych_core::games::platformer::objects::{Gate, Portal, Start};
use triptych_core::model::level::{Level, Settings};
use triptych_core::model::terrain::{CELL, CELLS, Terrain};
use triptych_core::{IVec2, SmolStr};

/// The portals and gates that name no level.
pub fn loose_ends(level: &Level) -> impl Iterator<Item = (LevelLink, &SmolStr)> {
    portals_and_gates(level).filter(|(_, file)| file.is_empty())
}

fn named(level: &mut Level, link: LevelLink) -> Option<&mut SmolStr> {
    match (link, &mut level.settings) {
        (LevelLink::Portal(id), _) => Some(&mut level.objects.get_mut(id)?.get_mut::<Portal>()?.to),
        (LevelLink::Gate(id), _) => Some(&mut level.objects.get_mut(id)?.get_mut::<Gate>()?.after),
        (LevelLink::Next, Settings::Platformer(settings)) => Some(&mut settings.next),
        (LevelLink::Next, _) => None,
    }
}

impl EditSession {
    /// Makes a portal, a gate or the goal of one level name another.
    pub fn lead(&mut self, file: &SmolStr, link: LevelLink, to: &SmolStr) {
        let level = self.project.history.edit().level_mut(file);
        if let Some(file) = level.and_then(|level| named(level, link)) {
            file.clone_from(to);
        }
        self.project.history.commit("link between levels", file);
    }

    /// It stands on the nearest free ground to the hub's start.
    pub fn add_portal(&mut self, hub: &SmolStr, to: &SmolStr) {
        if self.document().level(hub).is_none_or(|hub| hub.objects.len() >= limits::OBJECTS) {
            return;
        }
        let id = self.new_id();
        let Some(level) = self.project.history.edit().level_mut(hub) else { return };
        let (start, ground) = (Start::first(level).at, &level.terrain);
        let taken: Vec<_> =
            level.all::<Portal>().map(|(_, portal)| portal.at).chain([start]).collect();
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
}
