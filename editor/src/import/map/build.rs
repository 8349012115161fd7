//! Makes a level from a map and the designer's choices.

use super::objects::Placer;
use super::playable::make_playable;
use super::{
    Choices, ImportedKinds, Map, OUR_ID, OUR_TUNING, OURS, exported, ground, labels, sources,
    visibility,
};
use crate::import::Imported;
use std::collections::BTreeSet;
use triptych_core::art::{self, Style};
use triptych_core::base::grid::{Area, Grid};
use triptych_core::base::id::Id;
use triptych_core::base::limits;
use triptych_core::base::math::{Rect, tidy};
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::PlatformerSettings;
use triptych_core::games::platformer::objects::Room;
use triptych_core::games::registry::Object;
use triptych_core::model::level::{Level, Settings};
use triptych_core::model::picture::Picture;
use triptych_core::model::terrain::{CELL, CELLS, Terrain, TerrainGrid};
use triptych_core::{IVec2, SmolStr, Vec2, schema};
use triptych_player::files::FileError;

fn settings(map: &Map, ground: &TerrainGrid, zoom: f32) -> PlatformerSettings {
    if let Some(ours) = exported::<PlatformerSettings>(&map.properties) {
        return PlatformerSettings { sky: map.background.unwrap_or(ours.sky), ..ours };
    }
    let has_art = map.layers.iter().any(|layer| {
        let drawn = !layer.tiles.is_empty()
            || !layer.pictures.is_empty()
            || layer.objects.iter().any(|object| object.look.is_some());
        drawn && !layer.style.hidden
    });
    let mut settings = PlatformerSettings::default();
    if has_art {
        (settings.theme, settings.drawn) =
            (SmolStr::default(), visibility::unseen(map, ground, zoom));
    }
    if has_art || map.background.is_some() {
        (settings.backdrop, settings.sky) =
            (SmolStr::default(), map.background.unwrap_or(settings.sky));
    }
    settings
}

fn zoomed(style: &Style, zoom: f32, front: bool) -> Style {
    let anchor = if style.parallax == Vec2::ONE {
        Style::default().anchor
    } else {
        tidy(style.anchor * zoom)
    };
    let (tile, offset) = (style.tile * zoom, tidy(style.offset * zoom));
    schema::clamped(&Style { front, tile, offset, anchor, ..style.clone() })
}

fn listed(names: &BTreeSet<String>) -> String {
    const MOST: usize = 40;
    let more = (names.len() > MOST).then(|| format!("{} more", names.len() - MOST));
    Vec::from_iter(names.iter().take(MOST).map(|name| format!("“{name}”")).chain(more)).join(", ")
}

/// With a wall wherever a room's side leads to no other, as at the side of a level.
fn add_rooms(map: &Map, zoom: f32, level: &mut Level, rng: &mut Rng) {
    let cell = |at: Vec2| (at * zoom / CELL).round().as_ivec2();
    let area =
        |rect: &Rect| Area { min: cell(rect.min), max: cell(rect.max).max(cell(rect.min) + 1) };
    let areas = Vec::from_iter(map.rooms.iter().map(|(_, rect)| area(rect)));
    for ((name, _), area) in map.rooms.iter().zip(&areas) {
        let sides = (area.min.y..area.max.y)
            .flat_map(|y| [area.min.x - 1, area.max.x].map(|x| IVec2::new(x, y)));
        for cell in sides.filter(|cell| !areas.iter().any(|other| other.contains(*cell))) {
            level.terrain.set(cell, Terrain::Invisible);
        }
        let [width, height] = area.size().as_uvec2().to_array();
        let room = Room {
            name: name.into(),
            at: CELLS.centre(area.min),
            width,
            height,
            ..Room::default()
        };
        level.objects.insert(Id::random(rng), room.into());
    }
}

fn add_layers(
    map: &Map,
    zoom: f32,
    placer: &mut Placer,
    level: &mut Level,
    rng: &mut Rng,
) -> Result<(), &'static str> {
    let (mut front, mut made) = (false, Vec::new());
    for layer in &map.layers {
        let (id, mut pictures, mut holds_hero) = (Id::random(rng), layer.pictures.clone(), false);
        for from in &layer.objects {
            let object = placer.place(layer, from, level, rng);
            holds_hero |= matches!(object, Some(Object::Start(_)));
            let stand_in =
                object.is_some_and(|it| !matches!(it, Object::Marker(_) | Object::Goal(_)));
            pictures.extend(from.look.iter().map(|look| Picture { stand_in, ..look.clone() }));
        }
        let first = layer.tiles.planes().first().into_iter().flat_map(Grid::iter).next();
        let is_our_terrain = first.is_some_and(|(_, tile)| ground::exact(map, tile).is_some());
        if (layer.is_art || !pictures.is_empty()) && !is_our_terrain {
            let style = zoomed(&layer.style, zoom, front);
            level.layers.push(art::Layer { id, style, auto: None, tiles: layer.tiles.clone() });
            made.push((layer, id));
        }
        for (picture, order) in pictures.into_iter().zip(0..) {
            let (at, size) =
                (tidy((picture.at + layer.style.offset) * zoom), tidy(picture.size * zoom));
            let picture = Picture { layer: Some(id), at, size, order, ..picture };
            level.objects.insert(Id::random(rng), picture.into());
        }
        front |= holds_hero;
        if level.objects.len() > limits::OBJECTS - 2 {
            return Err("it is past the limit of 20,000 objects a level");
        }
    }
    super::materials::mark_values(&made, level);
    match level.layers.len() > limits::LAYERS {
        true => Err("it is past the limit of 32 art layers; merge some of its layers"),
        false => Ok(()),
    }
}

fn list_left_out(map: &Map, placer: Placer, warn: &mut dyn FnMut(String)) {
    let (inert, mut dropped) = (placer.inert, placer.dropped);
    let of_layers = map.layers.iter().map(|layer| &layer.properties);
    let of_tiles = map
        .notes
        .values()
        .map(|notes| &notes.properties)
        .filter(|it| !it.contains_key(OURS))
        .chain(map.set_properties.values());
    dropped.extend(
        of_layers.chain(of_tiles).chain([&map.properties]).flat_map(|it| it.keys().cloned()),
    );
    dropped.retain(|name| !sources::is_telling(name) && name != OUR_ID && name != OUR_TUNING);
    let tiles = map.layers.iter().flat_map(|layer| map.noted_tiles(layer));
    let tiles = tiles.filter(|tile| {
        labels::of_tile(map, *tile).is_none()
            && ground::exact(map, *tile).is_none()
            && sources::tile_marks(map, *tile).is_empty()
    });
    let classes = tiles.filter_map(|tile| map.notes_on(tile)).flat_map(|notes| &notes.classes);
    let classes = classes.filter(|class| !sources::is_telling(class)).cloned().collect();
    let lists = [
        ("these objects do nothing until they are given a behaviour", inert),
        ("these properties are not carried over", dropped),
        ("these classes of tile are only art", classes),
    ];
    for (what, names) in lists.iter().filter(|(_, names)| !names.is_empty()) {
        warn(format!("{what}: {}", listed(names)));
    }
}

impl Map {
    /// `index` is its place among the import's levels.
    pub fn level(
        &self,
        index: usize,
        choices: &Choices,
        cast: &ImportedKinds,
        rng: &mut Rng,
    ) -> Result<Imported<Level>, FileError> {
        let place = format!("{}: “{}”", self.file.display(), self.name);
        let refused = |cause: &str| FileError::new(&place, cause);
        let zoom = CELL / self.tile.x / choices.scale;
        Map::check_size((self.size * zoom / CELL).round()).map_err(|cause| refused(&cause))?;

        let meanings = &self.meanings(choices);
        let ground = ground::lay(self, meanings, zoom).into_ground();
        let mut level = Level::new(&self.name, Settings::Platformer(settings(self, &ground, zoom)));
        (level.terrain, level.tilesets) = (ground, self.tilesets.clone());
        add_rooms(self, zoom, &mut level, rng);
        let painted = choices.cells.iter().filter(|((map, _), _)| *map == index);
        painted.for_each(|((_, cell), terrain)| level.terrain.set((*cell).into(), *terrain));

        let mut placer = Placer::new(self, meanings, choices, cast, zoom);
        add_layers(self, zoom, &mut placer, &mut level, rng).map_err(refused)?;
        level.objects.values_mut().for_each(|object| schema::clamp(&mut **object));

        let mut warnings = Vec::new();
        let warn = &mut |warning: String| warnings.push(format!("{place}: {warning}"));
        // A level of our own may have no goal, and be won by a rule.
        if !self.properties.contains_key(OURS) {
            make_playable(&mut level, warn, rng);
        }
        list_left_out(self, placer, warn);
        Ok(Imported { value: level, warnings })
    }
}
