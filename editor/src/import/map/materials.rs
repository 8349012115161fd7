//! Marks imported levels with their materials, and gives those the terrain that they stand on.

use super::names::Words;
use super::{Draft, Layer};
use std::collections::BTreeMap;
use triptych_core::art::{self, AutoTiling, Tile, Tilesets};
use triptych_core::base::grid::Grid;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::table::Table;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::model::material::Material;
use triptych_core::model::terrain::{CELLS, PlainTerrain, Terrain};
use triptych_core::{IVec2, SmolStr};

/// A layer whose values are materials, or whose tiles follow from another's.
#[derive(Clone, Debug)]
pub struct AutoLayer {
    pub rules: Link,
    /// The name of the layer that its rules read, if that is another.
    pub source: Option<String>,
}

/// Of one of an IntGrid's values.
pub fn material_id(layer: &str, value: &str) -> Id {
    Id::of_hash(&(layer, value))
}

/// In a grid of their own, so that the author's tiles stay in theirs.
fn mark(layer: &mut art::Layer, sets: &mut Tilesets, cells: impl Iterator<Item = (IVec2, Id)>) {
    let (height, mut markers) = (layer.tiles.planes().len(), BTreeMap::new());
    for (cell, id) in cells {
        let marker = *markers.entry(id).or_insert_with(|| sets.marker(id));
        layer.tiles.set(height, cell, marker.unwrap_or_default());
        layer.auto.get_or_insert_default();
    }
}

/// `made` has each of the map's layers that is in the level, with its id there.
pub fn mark_values(made: &[(&Layer, Id)], level: &mut Level) {
    for (from, id) in made {
        let Some((auto, layer)) = from.auto.as_ref().zip(level.layers.find_mut(Some(*id))) else {
            continue;
        };
        let named =
            |name: &String| made.iter().find(|(it, _)| it.style.name == *name).map(|it| it.1);
        let source = auto.source.as_ref().and_then(named);
        layer.auto = Some(AutoTiling { ground: false, rules: auto.rules, source });
        let cells = from.values.iter().flat_map(|(value, cells)| {
            let id = material_id(&from.style.name, value);
            cells.iter().map(move |(cell, _)| (cell, id))
        });
        mark(layer, &mut level.tilesets, cells);
    }
}

/// Marks each cell whose tile is a piece of a material.
fn mark_pieces(materials: &Table<Material>, level: &mut Level) {
    let mut owners = BTreeMap::new();
    for (id, material) in materials.iter() {
        for (number, _) in level.tilesets.iter().filter(|(_, set)| **set == material.tileset) {
            let tiles = material.pieces.values().flatten();
            owners.extend(tiles.map(|(index, _)| (Tile::new(number, *index), id)));
        }
    }
    for layer in level.layers.iter_mut().filter(|_| !owners.is_empty()) {
        let tiles = layer.tiles.clone();
        let owned = |(cell, tile): (IVec2, Tile)| {
            Some((cell, *owners.get(&Tile::new(tile.set(), tile.index()))?))
        };
        mark(
            layer,
            &mut level.tilesets,
            tiles.planes().iter().flat_map(Grid::iter).filter_map(owned),
        );
    }
}

/// How many cells of each material lie on each terrain, and in each layer.
#[derive(Default)]
struct Tally(BTreeMap<Id, BTreeMap<(SmolStr, PlainTerrain), usize>>);

impl Tally {
    fn count(&mut self, level: &Level) {
        for layer in level.layers.iter().filter(|layer| layer.auto.is_some()) {
            for (cell, tile) in layer.tiles.planes().last().into_iter().flat_map(Grid::iter) {
                let Some(id) = level.tilesets.material(tile) else { continue };
                let under = level.terrain.get(CELLS.cell_at(layer.grid_transform().centre(cell)));
                let under = if layer.has_parallax() { Terrain::Air } else { under };
                let terrain = PlainTerrain::of(if under == Terrain::LadderFloor {
                    Terrain::Ladder
                } else {
                    under
                });
                *self
                    .0
                    .entry(id)
                    .or_default()
                    .entry((layer.style.name.clone(), terrain))
                    .or_default() += 1;
            }
        }
    }

    fn usual(&self, id: Id) -> Option<(SmolStr, PlainTerrain)> {
        self.0.get(&id)?.iter().max_by_key(|(_, count)| **count).map(|(place, _)| place.clone())
    }
}

/// Gives a game the draft's materials, rule sets and tilesets, and finishes its levels' layers.
pub fn add_to(game: &mut Game, levels: &mut [Level], draft: &Draft) {
    let mut tally = Tally::default();
    for level in levels.iter_mut() {
        game.tilesets.share(&level.tilesets);
        mark_pieces(&draft.materials, level);
        tally.count(level);
    }
    game.rule_sets = draft.rule_sets.clone();
    for (id, material) in draft.materials.iter() {
        // One that no map uses is taken to be like the others of its layer or its tileset.
        let like_others = || {
            let mut others = draft.materials.iter();
            let is_akin =
                |it: &Material| (&it.layer, &it.tileset) == (&material.layer, &material.tileset);
            let (layer, terrain) =
                others.find_map(|(id, it)| tally.usual(id).filter(|_| is_akin(it)))?;
            Some((layer, Words::of(&material.name).terrain().map_or(terrain, PlainTerrain::of)))
        };
        let plain = || (material.layer.clone(), PlainTerrain::of(Terrain::Solid));
        let (layer, terrain) = tally.usual(id).or_else(like_others).unwrap_or_else(plain);
        game.materials.insert(id, Material { layer, terrain, ..material.clone() });
    }
    for layer in levels.iter_mut().flat_map(|level| level.layers.iter_mut()) {
        let is_ground =
            |it: &Material| it.layer == layer.style.name && it.terrain.get() != Terrain::Air;
        let ground = game.materials.iter().any(|(_, material)| is_ground(material));
        layer.auto.iter_mut().for_each(|auto| auto.ground = ground);
    }
}
