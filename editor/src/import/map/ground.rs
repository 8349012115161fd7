//! Guesses what in a map is terrain, and lays that out.

use super::names::{Words, is_true};
use super::raster::Raster;
use super::{Choices, Layer, Map, MapObject, OURS, Outline, Properties};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use triptych_core::art::Tile;
use triptych_core::base::grid::Area;
use triptych_core::base::math::Rect;
use triptych_core::model::terrain::{CELL, Terrain};
use triptych_core::{IVec2, Vec2};

/// With more than this share solid, a map is seen from above, and its ground is a floor.
const MOST_SOLID: f32 = 0.9;

/// Something in a map that could be terrain.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TerrainSource {
    /// One of an IntGrid's values, by its layer and its name.
    Value(String, String),
    Layer(String),
    /// Tiles and objects whose property `solid`, `collides` or `collision` is true.
    Flagged,
    Shapes,
    /// Tiles and objects with this class or true property.
    Named(String),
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

/// A way to tell what is solid. The first that has any sources is followed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rule {
    NamedCollision,
    Flagged,
    Shapes,
    /// From here on the map has not said so, and a guess that fills it is passed over.
    NamedGround,
    MainLayerOrAnyValue,
}

pub type Meanings = BTreeMap<TerrainSource, Terrain>;

fn is_flag(name: &str) -> bool {
    ["solid", "collides", "collision", "collide", "collidable", "is_solid", "issolid"]
        .contains(&name.to_lowercase().as_str())
}

/// The sources that classes and properties make something part of, the most telling first.
fn marks<'a>(
    classes: impl IntoIterator<Item = &'a String>,
    properties: &'a Properties,
) -> Vec<TerrainSource> {
    let set = properties.iter().filter(|(_, value)| is_true(value)).map(|(name, _)| name);
    let kinds = properties
        .iter()
        .filter(|(name, _)| ["type", "kind", "terrain"].contains(&name.to_lowercase().as_str()));
    let mut marks: Vec<_> = classes
        .into_iter()
        .chain(set)
        .chain(kinds.map(|(_, value)| value))
        .filter_map(|name| match Words::of(name).terrain() {
            Some(_) => Some(TerrainSource::Named(name.clone())),
            None => is_flag(name).then_some(TerrainSource::Flagged),
        })
        .collect();
    marks.sort_by_key(|mark| *mark == TerrainSource::Flagged);
    marks
}

/// Whether a property says something that is carried over as terrain.
pub fn is_telling(name: &str) -> bool {
    is_flag(name) || Words::of(name).terrain().is_some() || name == OURS
}

fn tile_marks(map: &Map, tile: Tile) -> Vec<TerrainSource> {
    let Some(notes) = map.notes_on(tile) else { return Vec::new() };
    let mut marks = marks(&notes.classes, &notes.properties);
    marks.extend((!notes.shapes.is_empty()).then_some(TerrainSource::Shapes));
    marks
}

fn thing_marks(map: &Map, thing: &MapObject) -> Vec<TerrainSource> {
    // A water bottle is no water.
    let names = [&thing.class, &thing.name].into_iter().filter(|name| Words::of(name).is_single());
    let mut marks = marks(names, &thing.properties);
    marks.extend(thing.look.iter().flat_map(|(tile, _)| tile_marks(map, *tile)));
    marks
}

fn layer_words(layer: &Layer) -> impl Iterator<Item = Words> {
    let set = layer.properties.iter().filter(|(_, value)| is_true(value)).map(|(name, _)| name);
    [layer.style.name.as_str()]
        .into_iter()
        .chain(layer.other_names.iter().chain(set).map(String::as_str))
        .map(Words::of)
}

fn source_of(layer: &Layer) -> TerrainSource {
    TerrainSource::Layer(layer.style.name.to_string())
}

pub fn guess(map: &Map) -> Meanings {
    let mut meanings = Meanings::new();
    // The sources that each rule would make solid.
    let mut rules: BTreeMap<Rule, Vec<TerrainSource>> = BTreeMap::new();
    for layer in &map.layers {
        let says = |test: fn(&Words) -> bool| layer_words(layer).any(|words| test(&words));
        let named = layer_words(layer)
            .find_map(|words| words.terrain())
            .filter(|_| !says(Words::says_empty));
        let own_rule = says(Words::says_collision)
            .then_some(Rule::NamedCollision)
            .or(says(Words::says_ground).then_some(Rule::NamedGround));
        let mut offer = |source: TerrainSource, terrain: Option<Terrain>, rule: Option<Rule>| {
            if let (None, Some(rule)) = (terrain, rule) {
                rules.entry(rule).or_default().push(source.clone());
            }
            meanings.insert(source, terrain.unwrap_or_default());
        };
        for (name, _) in &layer.values {
            let words = Words::of(name);
            let rule = own_rule
                .or((words.says_ground() || words.says_collision()).then_some(Rule::NamedGround))
                .unwrap_or(Rule::MainLayerOrAnyValue);
            let terrain = words.terrain().or(words.says_empty().then_some(Terrain::Air)).or(named);
            offer(
                TerrainSource::Value(layer.style.name.to_string(), name.clone()),
                terrain,
                Some(rule),
            );
        }
        if !layer.values.is_empty() {
            continue;
        }
        if !layer.tiles.is_empty() || !layer.objects.is_empty() {
            let is_main = says(Words::says_main) && !layer.tiles.is_empty();
            offer(
                source_of(layer),
                named,
                own_rule.or(is_main.then_some(Rule::MainLayerOrAnyValue)),
            );
        }
        let placed = layer
            .tiles
            .planes()
            .iter()
            .filter(|_| !map.notes.is_empty())
            .flat_map(|plane| plane.iter());
        let tiles: BTreeSet<Tile> = placed.map(|(_, tile)| tile).collect();
        let objects = layer.objects.iter().flat_map(|thing| thing_marks(map, thing));
        for mark in tiles.into_iter().flat_map(|tile| tile_marks(map, tile)).chain(objects) {
            match &mark {
                TerrainSource::Named(name) => offer(mark.clone(), Words::of(name).terrain(), None),
                TerrainSource::Flagged => offer(mark, None, Some(Rule::Flagged)),
                _ => offer(mark, None, Some(Rule::Shapes)),
            }
        }
    }
    let followed = |sources: &Vec<TerrainSource>| {
        let mut followed = meanings.clone();
        followed.extend(sources.iter().map(|source| (source.clone(), Terrain::Solid)));
        followed
    };
    let tried = rules.iter().map(|(rule, sources)| (*rule, followed(sources)));
    let mut sound = tried.filter(|(rule, meanings)| {
        *rule < Rule::NamedGround
            || lay(map, meanings, CELL / map.tile.x).solid_share() < MOST_SOLID
    });
    sound.next().map_or_else(|| meanings.clone(), |(_, followed)| followed)
}

pub fn meanings(map: &Map, choices: &Choices) -> Meanings {
    let mut meanings = guess(map);
    meanings.extend(choices.sources.clone());
    meanings
}

fn first_meaning(
    meanings: &Meanings,
    sources: impl IntoIterator<Item = TerrainSource>,
) -> Option<Terrain> {
    sources.into_iter().find_map(|source| {
        meanings.get(&source).copied().filter(|terrain| *terrain != Terrain::Air)
    })
}

/// The terrain that an object is, unless it is one of the level's own.
pub fn of_thing(
    map: &Map,
    layer: &Layer,
    thing: &MapObject,
    meanings: &Meanings,
) -> Option<Terrain> {
    let words = [&thing.class, &thing.name].map(|name| Words::of(name));
    if thing.properties.contains_key(OURS)
        || words.iter().any(|words| words.object().is_some())
        || thing.outline.bounds().size() == Vec2::ZERO
    {
        return None;
    }
    let terrain =
        first_meaning(meanings, thing_marks(map, thing).into_iter().chain([source_of(layer)]))?;
    let is_shelf = matches!(thing.outline, Outline::Line(_))
        && words.iter().any(|words| words.has(&["platform"]));
    Some(if is_shelf && terrain == Terrain::Solid { Terrain::Ledge } else { terrain })
}

/// The terrain that our own export wrote on a tile.
pub fn exact(map: &Map, tile: Tile) -> Option<Terrain> {
    Terrain::read(
        &mut map.notes_on(tile)?.properties.get(OURS).filter(|text| !text.is_empty())?.as_str(),
    )
    .inspect_err(|error| log::warn!("{OURS}: {error}"))
    .ok()
}

/// A tile's collision shapes, as it is flipped, if they are in use.
fn shapes(map: &Map, tile: Tile, meanings: &Meanings) -> Vec<Outline> {
    let (flips, used) = (tile.flips(), first_meaning(meanings, [TerrainSource::Shapes]).is_some());
    let flip = |point: Vec2| {
        let point = if flips.diagonal { Vec2::new(point.y, point.x) } else { point };
        Vec2::select([flips.across, flips.down].into(), 1.0 - point, point)
    };
    map.notes_on(tile)
        .filter(|_| used)
        .iter()
        .flat_map(|notes| &notes.shapes)
        .map(|shape| shape.mapped(flip))
        .collect()
}

/// `zoom` is the level's pixels to one of the map's.
pub fn lay(map: &Map, meanings: &Meanings, zoom: f32) -> Raster {
    let mut raster = Raster::new(
        (map.size * zoom / CELL - 0.01).ceil().as_ivec2().clamp(IVec2::ONE, Area::ALL.max),
    );
    for layer in &map.layers {
        let side = layer.style.tile * zoom;
        let corner = |cell: IVec2| layer.style.offset * zoom + cell.as_vec2() * side;
        for (name, cells) in &layer.values {
            if let Some(terrain) = first_meaning(
                meanings,
                [TerrainSource::Value(layer.style.name.to_string(), name.clone())],
            ) {
                cells
                    .iter()
                    .for_each(|(cell, _)| raster.rect(Rect::at(corner(cell), side), terrain));
            }
        }
        let mut known = BTreeMap::new();
        for (cell, tile) in layer
            .tiles
            .planes()
            .iter()
            .filter(|_| layer.values.is_empty())
            .flat_map(|plane| plane.iter())
        {
            let meaning = known.entry(tile).or_insert_with(|| {
                let terrain = exact(map, tile).or(first_meaning(
                    meanings,
                    tile_marks(map, tile).into_iter().chain([source_of(layer)]),
                ))?;
                Some((terrain, map.tilesets.look(tile, 0.0)?.rect, shapes(map, tile, meanings)))
            });
            let Some((terrain, rect, shapes)) = meaning else { continue };
            let rect = Rect::at(corner(cell) + (rect.min + Vec2::Y) * side, rect.size() * side);
            if shapes.is_empty() {
                raster.rect(rect, *terrain);
            }
            shapes.iter().for_each(|shape| {
                raster.outline(&shape.mapped(|point| rect.min + point * rect.size()), *terrain)
            });
        }
        for thing in &layer.objects {
            let Some(terrain) = of_thing(map, layer, thing, meanings) else { continue };
            let outline = thing.outline.mapped(|point| (point + layer.style.offset) * zoom);
            let shapes = thing
                .look
                .as_ref()
                .map(|(tile, _)| shapes(map, *tile, meanings))
                .unwrap_or_default();
            match outline.points() {
                &[first, across, _, down] if !shapes.is_empty() => {
                    shapes.iter().for_each(|shape| {
                        raster.outline(
                            &shape.mapped(|point| {
                                first + (across - first) * point.x + (down - first) * point.y
                            }),
                            terrain,
                        )
                    })
                }
                _ => raster.outline(&outline, terrain),
            }
        }
    }
    raster
}
