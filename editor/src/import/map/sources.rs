//! The things in a map that could be terrain, and which of them each tile and object belongs to.

use super::names::{Words, is_true, is_unset};
use super::{Layer, Map, MapObject, OURS, Properties};
use std::collections::BTreeMap;
use std::fmt;
use triptych_core::art::Tile;
use triptych_core::base::sort::SharedSort;
use triptych_core::model::terrain::Terrain;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TerrainSource {
    /// One of an IntGrid's values, by its layer and its name.
    Value(String, String),
    Layer(String),
    /// Tiles and objects whose class or true property says that they are solid.
    Flagged,
    Shapes,
    /// Tiles and objects with this class or true property.
    Named(String),
}

pub type Meanings = BTreeMap<TerrainSource, Terrain>;

impl TerrainSource {
    pub fn of_layer(layer: &Layer) -> Self {
        Self::Layer(layer.style.name.to_string())
    }

    pub fn of_value(layer: &Layer, value: &str) -> Self {
        Self::Value(layer.style.name.to_string(), value.to_owned())
    }

    /// As the map has it, if it has one.
    pub fn name(&self) -> String {
        match self {
            Self::Layer(name) | Self::Named(name) => name.clone(),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for TerrainSource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value(layer, value) => write!(f, "{layer}: {value}"),
            Self::Layer(name) => write!(f, "Layer “{name}”"),
            Self::Flagged => f.write_str("Tiles marked solid"),
            Self::Shapes => f.write_str("Tiles' collision shapes"),
            Self::Named(name) => write!(f, "Marked “{name}”"),
        }
    }
}

fn is_flag(name: &str) -> bool {
    Words::of(name).says_collision()
}

/// Whether a property's value is a name, as in `type: ladder` or `collision: oneway`.
pub fn holds_a_name(property: &str) -> bool {
    Words::of(property).has("type kind class terrain material") || is_flag(property)
}

/// The sources that classes and properties make something part of, the most telling first.
pub fn marks<'a>(
    classes: impl IntoIterator<Item = &'a String>,
    properties: &'a Properties,
) -> Vec<TerrainSource> {
    let set = properties.iter().filter(|(_, value)| is_true(value)).map(|(name, _)| name);
    let named = properties.iter().filter(|(name, _)| holds_a_name(name)).map(|(_, value)| value);
    let mark = |name: &String| {
        let words = Words::of(name);
        match words.terrain().is_some() || words.has("platform") {
            true => Some(TerrainSource::Named(name.clone())),
            false => words.says_collision().then_some(TerrainSource::Flagged),
        }
    };
    let mut marks = Vec::from_iter(classes.into_iter().chain(set).chain(named).filter_map(mark));
    marks.shared_sort_by_key(|mark| *mark == TerrainSource::Flagged);
    marks
}

/// Whether a property or a class says something that is carried over as terrain.
pub fn is_telling(name: &str) -> bool {
    !marks([&name.to_owned()], &Properties::new()).is_empty() || name == OURS
}

/// Whether a tile is said in so many words not to be solid, whatever layer it is in.
pub fn is_never_solid(map: &Map, tile: Tile) -> bool {
    let denies = |(name, value): (&String, &String)| is_flag(name) && is_unset(value);
    map.properties_of(tile).iter().any(denies)
        && !tile_marks(map, tile).contains(&TerrainSource::Flagged)
}

pub fn tile_marks(map: &Map, tile: Tile) -> Vec<TerrainSource> {
    let notes = map.notes_on(tile);
    let mut marks = marks(notes.iter().flat_map(|notes| &notes.classes), &map.properties_of(tile));
    marks.extend(notes.filter(|notes| !notes.shapes.is_empty()).map(|_| TerrainSource::Shapes));
    marks
}

pub fn object_marks(map: &Map, object: &MapObject) -> Vec<TerrainSource> {
    let is_telling = |name: &&String| {
        let words = Words::of(name);
        words.is_terrain() || words.are_all("platform") || words.says_collision()
    };
    let names = [&object.class, &object.name].into_iter().filter(is_telling);
    let mut marks = marks(names, &object.properties);
    marks.extend(object.tile.iter().flat_map(|tile| tile_marks(map, *tile)));
    marks
}

impl Layer {
    /// Its name, and then its groups' names, its class and its true properties.
    pub(super) fn words(&self) -> impl Iterator<Item = Words> {
        let set = self.properties.iter().filter(|(_, value)| is_true(value)).map(|(name, _)| name);
        let others = self.other_names.iter().chain(set).map(String::as_str);
        [self.style.name.as_str()].into_iter().chain(others).map(Words::of)
    }

    pub(super) fn says(&self, test: impl Fn(&Words) -> bool) -> bool {
        self.words().any(|words| test(&words))
    }

    pub(super) fn is_scenery(&self) -> bool {
        self.says(Words::says_scenery) && !self.says(Words::says_collision)
    }
}

impl Map {
    /// Whether what tiles say of themselves counts in a layer. The same walls may be drawn again
    /// in the background, but a map's only layer is its ground, whatever it is called.
    pub(super) fn heeds_tiles_in(&self, layer: &Layer) -> bool {
        !layer.is_scenery() || self.layers.iter().all(|it| it.tiles.is_empty() || it.is_scenery())
    }
}

pub fn first_meaning(
    meanings: &Meanings,
    sources: impl IntoIterator<Item = TerrainSource>,
) -> Option<Terrain> {
    let meaning = |source| meanings.get(&source).copied();
    sources.into_iter().filter_map(meaning).find(|terrain| *terrain != Terrain::Air)
}
