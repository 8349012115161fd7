//! A level that is added to a game, in the size and the theme of one that it has.

use crate::art::{Layer, Tiles};
use crate::base::grid::Area;
use crate::base::id::Id;
use crate::base::rng::Rng;
use crate::games::platformer::objects::{Goal, Start};
use crate::games::platformer::{PlatformerSettings, starter_level};
use crate::games::registry::Object;
use crate::model::level::{Level, Settings};
use crate::model::terrain::{CELL, CELLS, Terrain, TerrainGrid};
use glam::{IVec2, ivec2};

/// Room for a floor, and for a hero and a goal that stand apart on it.
const SMALLEST: IVec2 = ivec2(6, 5);
/// In a wider level the floor ends here, so that the goal is near.
const LONGEST_FLOOR: i32 = 22;

/// A floor with a start and a goal, in the corner of a level of the other's size.
pub fn like(other: &Level, name: &str, rng: &mut Rng) -> Level {
    let mut level = starter_level(name, rng);
    let (meadow, is_as_large) = (level.settings.clone(), level.size() == other.size());
    level.take_art_from(other);
    let auto_layers = Vec::from_iter(other.layers.iter().filter(|layer| layer.auto.is_some()));
    if is_as_large && level.settings == meadow && auto_layers.is_empty() {
        return level;
    }
    let mut settings = level.settings.get::<PlatformerSettings>().cloned().unwrap_or_default();
    // The other's terrain may be shown by art layers alone, and the new one has none yet.
    settings.theme = settings.sheet().clone();
    let (mut level, cells) = (
        Level::new(name, Settings::Platformer(settings)),
        (other.size() / CELL).as_ivec2().max(SMALLEST),
    );
    (level.terrain, level.tilesets) = (TerrainGrid::new(cells), other.tilesets.clone());
    let emptied = |layer: &Layer| Layer { tiles: Tiles::default(), ..layer.clone() };
    level.layers.extend(auto_layers.into_iter().map(emptied));
    let (top, right) = (cells.y - 2, cells.x.min(LONGEST_FLOOR) - 1);
    let floor = Area::between(ivec2(0, top), ivec2(right, top + 1));
    floor.cells().for_each(|cell| level.terrain.set(cell, Terrain::Solid));
    let at = |x| CELLS.centre(ivec2(x, top - 1));
    let objects: [Object; 2] =
        [Start { at: at(1), ..Start::default() }.into(), Goal { at: at(right - 1) }.into()];
    objects.into_iter().for_each(|object| level.objects.insert(Id::random(rng), object));
    level
}
