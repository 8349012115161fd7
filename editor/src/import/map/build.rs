//! Makes a level from a map and the designer's choices.

use super::objects::ObjectGuess;
use super::playable::make_playable;
use super::{Choices, Draft, Map, OUR_ID, exported, ground};
use crate::import::Imported;
use std::collections::BTreeSet;
use triptych_core::art::{self, Style};
use triptych_core::base::grid::Grid;
use triptych_core::base::id::Id;
use triptych_core::base::limits;
use triptych_core::base::math::tidy;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::PlatformerSettings;
use triptych_core::games::registry::Object;
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::{Level, Settings};
use triptych_core::model::picture::Picture;
use triptych_core::model::terrain::CELL;
use triptych_core::{SmolStr, Vec2, schema};
use triptych_player::files::FileError;

fn settings(map: &Map) -> PlatformerSettings {
    let has_art = map.layers.iter().any(|layer| {
        let drawn = !layer.tiles.is_empty()
            || !layer.pictures.is_empty()
            || layer.objects.iter().any(|thing| thing.look.is_some());
        drawn && !layer.style.hidden
    });
    let mut settings = PlatformerSettings::default();
    if has_art {
        settings.theme = SmolStr::default();
    }
    if has_art || map.background.is_some() {
        (settings.backdrop, settings.sky) =
            (SmolStr::default(), map.background.unwrap_or(settings.sky));
    }
    exported(&map.properties).unwrap_or(settings)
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

impl Draft {
    pub fn level(
        &self,
        index: usize,
        choices: &Choices,
        rng: &mut Rng,
    ) -> Result<Imported<Level>, FileError> {
        let map = &self.maps[index];
        let place = format!("{}: “{}”", map.file.display(), map.name);
        let refused = |cause: &str| FileError::new(&place, cause);
        let zoom = CELL / map.tile.x / choices.scale;
        Map::check_size((map.size * zoom / CELL).round()).map_err(|cause| refused(&cause))?;
        let mut level = Level::new(&map.name, Settings::Platformer(settings(map)));
        let meanings = &ground::meanings(map, choices);
        (level.terrain, level.tilesets) =
            (ground::lay(map, meanings, zoom).into_ground(), map.tilesets.clone());
        let painted = choices.cells.iter().filter(|((map_index, _), _)| *map_index == index);
        painted.for_each(|((_, cell), terrain)| level.terrain.set((*cell).into(), *terrain));

        let (tuning, (markers, dropped)) =
            (&Game::new(Kind::Platformer, "").tuning, Default::default());
        let mut casting = ObjectGuess { map, meanings, choices, tuning, zoom, markers, dropped };
        let mut front = false;
        for layer in &map.layers {
            let (id, map_style) = (Id::random(rng), &layer.style);
            let mut pictures = layer.pictures.clone();
            let mut holds_hero = false;
            for thing in &layer.objects {
                let object = casting.cast(layer, thing, &mut level, rng);
                holds_hero |= matches!(object, Some(Object::Start(_)));
                let stand_in = object
                    .is_some_and(|object| !matches!(object, Object::Marker(_) | Object::Goal(_)));
                pictures.extend(
                    thing.look.iter().map(|(_, picture)| Picture { stand_in, ..picture.clone() }),
                );
            }
            let first = layer.tiles.planes().first().into_iter().flat_map(Grid::iter).next();
            let is_our_terrain = first.is_some_and(|(_, tile)| ground::exact(map, tile).is_some());
            if (layer.is_art || !pictures.is_empty()) && !is_our_terrain {
                let style = zoomed(map_style, zoom, front);
                level.layers.push(art::Layer { id, style, tiles: layer.tiles.clone() });
            }
            for (picture, order) in pictures.into_iter().zip(0..) {
                let (at, size) =
                    (tidy((picture.at + map_style.offset) * zoom), tidy(picture.size * zoom));
                level.objects.insert(
                    Id::random(rng),
                    Picture { layer: Some(id), at, size, order, ..picture }.into(),
                );
            }
            front |= holds_hero;
            if level.objects.len() > limits::OBJECTS - 2 {
                return Err(refused("it is past the limit of 20,000 objects a level"));
            }
        }
        if level.layers.len() > limits::LAYERS {
            return Err(refused("it is past the limit of 32 art layers; merge some of its layers"));
        }
        level.objects.values_mut().for_each(|object| schema::clamp(&mut **object));

        let mut warnings = Vec::new();
        let warn = &mut |warning: String| warnings.push(format!("{place}: {warning}"));
        make_playable(&mut level, warn, rng);
        let elsewhere = map
            .layers
            .iter()
            .map(|layer| &layer.properties)
            .chain(map.notes.values().map(|notes| &notes.properties));
        casting.dropped.extend(
            elsewhere.chain([&map.properties]).flat_map(|properties| properties.keys().cloned()),
        );
        casting.dropped.retain(|name| !ground::is_telling(name) && name != OUR_ID);
        if !casting.markers.is_empty() {
            warn(format!(
                "these objects do nothing yet, and stay as markers: {}",
                listed(&casting.markers)
            ));
        }
        if !casting.dropped.is_empty() {
            warn(format!("these properties are not carried over: {}", listed(&casting.dropped)));
        }
        Ok(Imported { value: level, warnings })
    }
}
