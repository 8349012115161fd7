//! Weighs a map's clues to what is solid, and tests them by where its objects would then stand.

use super::labels::{Becomes, Labeller};
use super::names::Words;
use super::raster::Raster;
use super::sources::{Meanings, TerrainSource, object_marks, tile_marks};
use super::{Layer, Map, OURS, ground};
use std::collections::BTreeMap;
use triptych_core::base::math::Rect;
use triptych_core::games::registry::Object;
use triptych_core::model::terrain::{CELL, Terrain};
use triptych_core::{IVec2, Vec2};

/// With more than this share solid, a map is seen from above, and its ground is a floor.
const MOST_SOLID: f32 = 0.9;
/// What is marked solid is a stray if it is less than this share of what is named ground.
const STRAY: f32 = 0.25;

/// How plainly a map says that something is solid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clue {
    Said,
    NamedGround,
    Faint,
}

#[derive(Default)]
struct Clues {
    /// Every source, as what its name says. Those that may be solid are air.
    meanings: Meanings,
    solid: BTreeMap<TerrainSource, Clue>,
    /// Those that are called platforms. Beside other ground, they are one-way.
    platforms: Vec<TerrainSource>,
}

/// Whether hardly any of a layer is more than a tile thick.
fn is_thin(layer: &Layer, map: &Map) -> bool {
    let (mut all, mut thick) = (layer.objects.len(), 0);
    thick += layer.objects.iter().filter(|it| it.outline.bounds().size().y > map.tile.y).count();
    for plane in layer.tiles.planes().iter().take(1) {
        all += plane.count();
        thick +=
            plane.iter().filter(|(cell, _)| layer.tiles.stack(cell - IVec2::Y).count() > 0).count();
    }
    thick * 5 <= all
}

impl Clues {
    fn offer(&mut self, source: TerrainSource, terrain: Option<Terrain>, clue: Option<Clue>) {
        if let (None, Some(clue)) = (terrain, clue) {
            self.solid.insert(source.clone(), clue);
        }
        self.meanings.insert(source, terrain.unwrap_or_default());
    }

    fn add_layer(&mut self, layer: &Layer, map: &Map) {
        let is_scenery = layer.is_scenery();
        let named = layer.words().find_map(|words| words.terrain()).filter(|_| !is_scenery);
        let own = match () {
            () if layer.says(Words::says_collision) => Some(Clue::Said),
            () if layer.tiles.is_empty() && layer.says(Words::says_block) => {
                Some(Clue::Said).filter(|_| layer.values.is_empty())
            }
            () => layer.says(Words::says_ground).then_some(Clue::NamedGround),
        };
        for (name, _) in &layer.values {
            let words = Words::of(name);
            let is_ground = words.says_ground() || words.says_collision();
            let clue = own.or(is_ground.then_some(Clue::NamedGround)).unwrap_or(Clue::Faint);
            let terrain = match is_scenery || words.says_scenery() {
                true => Some(Terrain::Air),
                false => words.terrain().or(named),
            };
            self.offer(TerrainSource::of_value(layer, name), terrain, Some(clue));
        }
        if !layer.values.is_empty() || (layer.tiles.is_empty() && layer.objects.is_empty()) {
            return;
        }
        let is_main = layer.says(Words::says_main) && !layer.tiles.is_empty() && !is_scenery;
        self.offer(TerrainSource::of_layer(layer), named, own.or(is_main.then_some(Clue::Faint)));
        let is_platforms = Words::of(&layer.style.name).are_all("platform");
        if is_platforms && own == Some(Clue::NamedGround) && is_thin(layer, map) {
            self.platforms.push(TerrainSource::of_layer(layer));
        }
        self.add_marks(layer, map);
    }

    fn add_marks(&mut self, layer: &Layer, map: &Map) {
        let tiles = map.noted_tiles(layer).into_iter().filter(|_| map.heeds_tiles_in(layer));
        let of_tiles = tiles.flat_map(|tile| {
            let shapes = map.notes_on(tile).into_iter().flat_map(|notes| &notes.shapes);
            tile_marks(map, tile).into_iter().chain(shapes.filter_map(|shape| shape.mark()))
        });
        let objects =
            layer.objects.iter().filter(|object| ground::can_be_terrain(map, layer, object));
        for mark in of_tiles.chain(objects.flat_map(|object| object_marks(map, object))) {
            let terrain = match &mark {
                TerrainSource::Named(name) => Words::of(name).terrain(),
                _ => None,
            };
            if matches!(mark, TerrainSource::Named(_)) && terrain.is_none() {
                self.platforms.push(mark.clone());
            }
            self.offer(mark, terrain, Some(Clue::Said));
        }
    }

    fn of(map: &Map) -> Self {
        let mut clues = Self::default();
        map.layers.iter().for_each(|layer| clues.add_layer(layer, map));
        let is_ground =
            |(source, clue): (_, &Clue)| *clue < Clue::Faint && !clues.platforms.contains(source);
        if clues.solid.iter().any(is_ground) {
            for source in std::mem::take(&mut clues.platforms) {
                clues.solid.remove(&source);
                clues.meanings.insert(source, Terrain::Ledge);
            }
        }
        clues
    }
}

/// Something of the author's that belongs in the open, in a level's pixels.
struct Landmark {
    bounds: Rect,
    stands: bool,
}

fn landmarks(map: &Map) -> Vec<Landmark> {
    const MOST: usize = 200;
    let labeller = Labeller::new(map);
    let landmark = |(layer, object)| {
        let stands = match labeller.label(layer, object)?.guess {
            Becomes::Object(Object::Treasure(_) | Object::Key(_)) => false,
            Becomes::Object(Object::Start(_) | Object::Goal(_) | Object::Checkpoint(_)) => true,
            Becomes::Kind(Some(behaviour)) if behaviour.as_str() == "walker" => true,
            _ => return None,
        };
        Some(Landmark { bounds: object.bounds_in(layer, CELL / map.tile.x), stands })
    };
    map.objects().filter_map(landmark).take(MOST).collect()
}

/// Some meanings, and how well the map's objects stand in the terrain that they make.
struct Trial {
    meanings: Meanings,
    solid_share: f32,
    score: i32,
}

fn score(landmark: &Landmark, raster: &Raster) -> i32 {
    let (middle, foot) = (landmark.bounds.centre(), landmark.bounds.max.y);
    let has_floor =
        [0.2, 0.7, 1.2].into_iter().any(|down| raster.holds(middle.with_y(foot + down * CELL)));
    match raster.is_solid(middle - Vec2::Y) {
        true => -3,
        false => i32::from(landmark.stands && has_floor),
    }
}

pub fn guess(map: &Map) -> Meanings {
    let Clues { meanings, solid, .. } = Clues::of(map);
    if map.properties.contains_key(OURS) {
        // Our own export has its terrain on its tiles, and its art's layers may be called anything.
        let is_named = |source: &TerrainSource| matches!(source, TerrainSource::Named(_));
        return meanings
            .into_iter()
            .map(|(it, own)| (it.clone(), if is_named(&it) { own } else { Terrain::Air }))
            .collect();
    }
    let with = |meanings: &Meanings, clue: Clue| {
        let sources = solid.iter().filter(|(_, own)| **own == clue);
        let solids = sources.map(|(source, _)| (source.clone(), Terrain::Solid));
        Meanings::from_iter(meanings.clone().into_iter().chain(solids))
    };
    let said = with(&meanings, Clue::Said);
    if solid.values().all(|clue| *clue == Clue::Said) {
        return said;
    }
    let landmarks = landmarks(map);
    let try_out = |meanings: Meanings| {
        let raster = ground::lay(map, &meanings, CELL / map.tile.x);
        let score = landmarks.iter().map(|landmark| score(landmark, &raster)).sum();
        Trial { meanings, solid_share: raster.solid_share(), score }
    };
    let mut best = match said == meanings {
        true => Trial { meanings, solid_share: 0.0, score: 0 },
        false => try_out(said),
    };
    for clue in [Clue::NamedGround, Clue::Faint] {
        let all = with(&best.meanings, clue);
        let is_needless = clue == Clue::Faint && best.solid_share > 0.0 && landmarks.is_empty();
        if all == best.meanings || is_needless {
            continue;
        }
        let mut trial = try_out(all);
        // Of several, one may be the walls that are drawn behind the hero.
        let several = Vec::from_iter(solid.iter().filter(|(_, own)| **own == clue));
        for (source, _) in
            several.iter().filter(|_| (2..=6).contains(&several.len()) && !landmarks.is_empty())
        {
            let mut without = trial.meanings.clone();
            without.insert((*source).clone(), Terrain::Air);
            trial =
                Some(try_out(without)).filter(|other| other.score > trial.score).unwrap_or(trial);
        }
        let was_stray = clue == Clue::NamedGround && best.solid_share < STRAY * trial.solid_share;
        let is_better = trial.score > best.score || (trial.score == best.score && was_stray);
        if trial.solid_share < MOST_SOLID && (best.solid_share == 0.0 || is_better) {
            best = trial;
        }
    }
    best.meanings
}
