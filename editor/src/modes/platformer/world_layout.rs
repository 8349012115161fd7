//! Where each level goes in the world view: a column for each hub, with its missions under it.

use crate::project::document::Document;
use std::collections::BTreeMap;
use triptych_core::SmolStr;
use triptych_core::games::platformer::model::level_graph::{LevelLink, level_links};
use triptych_core::model::level::Role;

/// Levels that no hub leads to go into columns this long.
const LOOSE_A_COLUMN: usize = 5;

pub fn is_hub(document: &Document, file: &str) -> bool {
    document.level(file).is_some_and(|level| level.role() == Role::Hub)
}

/// Each level's column and row.
pub fn places(document: &Document) -> BTreeMap<SmolStr, [usize; 2]> {
    let (levels, mut places) = (&document.game.levels, BTreeMap::new());
    let hubs: Vec<_> = levels.iter().filter(|file| is_hub(document, file)).collect();
    places.extend(hubs.iter().enumerate().map(|(column, hub)| ((*hub).clone(), [column, 0])));
    for (column, hub) in hubs.iter().enumerate() {
        let led = document.level(hub).into_iter().flat_map(|level| level_links(level));
        let led: Vec<_> = led
            .filter(|(link, _)| !matches!(link, LevelLink::Gate(_)))
            .filter_map(|(_, to)| document.game.listed(to))
            .collect();
        let missions: Vec<_> = levels
            .iter()
            .filter(|file| led.contains(file) && !places.contains_key(*file))
            .collect();
        places
            .extend(missions.into_iter().zip(1..).map(|(file, row)| (file.clone(), [column, row])));
    }
    let loose: Vec<_> = levels.iter().filter(|file| !places.contains_key(*file)).collect();
    let place = |index: usize| {
        [
            hubs.len() + index / LOOSE_A_COLUMN,
            index % LOOSE_A_COLUMN + usize::from(!hubs.is_empty()),
        ]
    };
    places.extend(loose.into_iter().enumerate().map(|(index, file)| (file.clone(), place(index))));
    places
}
