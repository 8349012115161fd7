//! A map's objects and entities, as our objects, paths and markers.

use super::ground::{self, Meanings};
use super::names::Words;
use super::{Choices, Layer, Map, MapObject, OUR_ID, OURS, Outline, exported};
use std::collections::BTreeSet;
use triptych_core::base::grid::Area;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::limits;
use triptych_core::base::math::{Rect, tidy};
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::objects::{Creature, Goal, Lift, Marker, Sign, Start};
use triptych_core::games::registry::Object;
use triptych_core::model::game::Tuning;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::path::{End, Path, Point};
use triptych_core::model::patrol::Patrol;
use triptych_core::model::terrain::{CELL, CELLS, Terrain};
use triptych_core::sim::multiplayer::Player;
use triptych_core::{Affine2, SmolStr, Vec2};

/// What it goes by, and the kind that this suggests. A bare picture or line has neither.
fn label(map: &Map, layer: &Layer, thing: &MapObject) -> Option<(String, Option<Object>)> {
    let of_tile = thing
        .look
        .iter()
        .filter_map(|(tile, _)| map.notes_on(*tile))
        .flat_map(|notes| &notes.classes);
    let names: Vec<&String> = [&thing.class, &thing.name]
        .into_iter()
        .chain(of_tile)
        .filter(|name| !name.is_empty())
        .collect();
    if let Some((name, kind)) =
        names.iter().find_map(|name| Some((name, Words::of(name).object()?)))
    {
        return Some(((*name).clone(), Some(kind)));
    }
    let of_layer = Words::of(&layer.style.name)
        .object()
        .filter(|kind| thing.look.is_none() || kind.get::<Start>().is_none());
    match names.first() {
        _ if thing.text.is_some() || matches!(thing.outline, Outline::Line(_)) => None,
        Some(name) => Some(((*name).clone(), None)),
        None => (thing.look.is_none() || of_layer.is_some())
            .then(|| (layer.style.name.to_string(), of_layer)),
    }
}

fn loose<'a>(
    map: &'a Map,
    meanings: &'a Meanings,
) -> impl Iterator<Item = (&'a Layer, &'a MapObject)> {
    let objects =
        map.layers.iter().flat_map(|layer| layer.objects.iter().map(move |thing| (layer, thing)));
    objects.filter(|(layer, thing)| ground::of_thing(map, layer, thing, meanings).is_none())
}

pub fn labels(map: &Map, meanings: &Meanings) -> Vec<(String, Option<Object>)> {
    let foreign = loose(map, meanings).filter(|(_, thing)| !thing.properties.contains_key(OURS));
    foreign.filter_map(|(layer, thing)| label(map, layer, thing)).collect()
}

pub fn hero_height(map: &Map) -> Option<f32> {
    let meanings = &Meanings::new();
    let is_hero = |(layer, thing): &(&Layer, &MapObject)| {
        !thing.properties.contains_key(OURS)
            && matches!(label(map, layer, thing), Some((_, Some(Object::Start(_)))))
    };
    loose(map, meanings)
        .find(is_hero)
        .map(|(_, thing)| thing.outline.bounds().size().y)
        .filter(|height| *height > 0.0)
}

/// An object of some kind, in the place of a marker and as large as it if it can be.
pub fn swap_marker(marker: &Marker, kind: &Object, path: Link, cx: Context) -> Object {
    let (mut object, rect) = (kind.clone(), Rect::centred(marker.at, marker.size));
    let floats = matches!(
        object,
        Object::Treasure(_) | Object::Key(_) | Object::Pickup(_) | Object::Creature(_)
    );
    object.stretch(Rect::at(Vec2::ZERO, marker.size), cx);
    let bounds = object.bounds(cx);
    let mut corner = if floats {
        marker.at - bounds.size() / 2.0
    } else {
        Vec2::new(marker.at.x - bounds.size().x / 2.0, rect.max.y - bounds.size().y)
    };
    if !floats {
        corner = CELLS.centre(CELLS.cell_at(corner + CELL / 2.0 - Vec2::Y)) - CELL / 2.0;
    }
    // A wide box is how some tools give the length of a patrol.
    let beat = Some(marker.size.x - CELL)
        .filter(|beat| *beat > CELL && matches!(object, Object::Creature(_)));
    if let Object::Creature(Creature { patrol, .. }) | Object::Lift(Lift { patrol, .. }) =
        &mut object
    {
        *patrol = Patrol {
            path,
            to: beat.map_or(patrol.to, |beat| tidy(Vec2::X * beat)),
            ..patrol.clone()
        };
    }
    object.transform(Affine2::from_translation(
        corner - bounds.min - Vec2::X * beat.unwrap_or(0.0) / 2.0,
    ));
    object
}

/// Our own export's object, moved as far as its box has been.
fn restore(thing: &MapObject, rect: Rect, cx: Context) -> Option<(Link, Object)> {
    let mut object: Object = exported(&thing.properties)?;
    let moved = (rect.min - object.bounds(cx).min).round();
    if moved != Vec2::ZERO {
        object.transform(Affine2::from_translation(moved));
    }
    Some((thing.properties.get(OUR_ID).and_then(|id| SmolStr::new(id).try_into().ok()), object))
}

pub struct ObjectGuess<'a> {
    pub map: &'a Map,
    pub meanings: &'a Meanings,
    pub choices: &'a Choices,
    pub tuning: &'a Tuning,
    pub zoom: f32,
    /// The labels that have stayed markers, and the properties that nothing holds.
    pub markers: BTreeSet<String>,
    pub dropped: BTreeSet<String>,
}

impl ObjectGuess<'_> {
    fn routes(&self, layer: &Layer, thing: &MapObject, level: &mut Level, rng: &mut Rng) -> Link {
        let add = |(name, points, closed): &(String, Vec<Vec2>, bool)| {
            let points = points
                .iter()
                .take(limits::PATH_POINTS)
                .map(|at| Point::corner(tidy((*at + layer.style.offset) * self.zoom)));
            let (id, end) = (Id::random(rng), if *closed { End::Loop } else { End::GoBack });
            level.objects.insert(
                id,
                Path {
                    name: name.into(),
                    speed: 1.6,
                    closed: *closed,
                    end,
                    ..Path::through(points)
                }
                .into(),
            );
            id
        };
        thing.routes.iter().map(add).collect::<Vec<_>>().first().copied()
    }

    /// Adds what one thing becomes, and returns it unless it is only a picture, a path or terrain.
    pub fn cast(
        &mut self,
        layer: &Layer,
        thing: &MapObject,
        level: &mut Level,
        rng: &mut Rng,
    ) -> Option<Object> {
        let rect = thing.outline.mapped(|point| (point + layer.style.offset) * self.zoom).bounds();
        let bare = Level::new("", level.settings.clone());
        let cx = Context { level: &bare, tuning: self.tuning };
        if let Some((id, object)) = restore(thing, rect, cx) {
            level.objects.insert(
                id.filter(|id| !level.objects.contains(*id)).unwrap_or_else(|| Id::random(rng)),
                object.clone(),
            );
            return Some(object);
        }
        let is_terrain = ground::of_thing(self.map, layer, thing, self.meanings).is_some();
        let path = if is_terrain { None } else { self.routes(layer, thing, level, rng) };
        let labelled = label(self.map, layer, thing).filter(|_| !is_terrain);
        let notes: Vec<_> =
            thing.properties.iter().map(|(name, value)| format!("{name}: {value}")).collect();
        let named = Some(format!("name: {}", thing.name))
            .filter(|_| !thing.name.is_empty() && !thing.class.is_empty());
        let marker = |label: &str| Marker {
            at: tidy(rect.centre()),
            label: label.into(),
            size: tidy(rect.size()),
            notes: Vec::from_iter(named.iter().chain(&notes).cloned()).join("\n").into(),
        };
        let object = match (&thing.text, &labelled) {
            (Some(text), _) => Some(Sign { at: tidy(rect.centre()), text: text.into() }.into()),
            (None, Some((label, guess))) => {
                let kind = self.choices.kinds.get(label).unwrap_or(guess).as_ref();
                let swapped = kind
                    .and_then(|kind| settle(swap_marker(&marker(label), kind, path, cx), level));
                Some(swapped.unwrap_or_else(|| marker(label).into()))
            }
            (None, None) => None,
        };
        match &object {
            Some(Object::Marker(marker)) => _ = self.markers.insert(marker.label.to_string()),
            _ => self.dropped.extend(thing.properties.keys().cloned()),
        }
        object.inspect(|object| level.objects.insert(Id::random(rng), object.clone()))
    }
}

/// Gives a start its player and room to stand. A fifth start has no place.
fn settle(mut object: Object, level: &Level) -> Option<Object> {
    if let Some(start) = object.get_mut::<Start>() {
        start.player = *Player::ALL.get(level.all::<Start>().count())?;
    }
    if let Object::Start(Start { at, .. }) | Object::Goal(Goal { at }) = &mut object {
        let wanted = CELLS.cell_at(*at).clamp(Default::default(), level.terrain.size() - 1);
        let near = Area::of(wanted).grown(8).intersect(level.terrain.area()).cells();
        let free = near.filter(|cell| {
            matches!(
                level.terrain.get(*cell),
                Terrain::Air | Terrain::Water | Terrain::Ladder | Terrain::Ledge
            )
        });
        *at = CELLS.centre(free.min_by_key(|cell| cell.distance_squared(wanted)).unwrap_or(wanted));
    }
    Some(object)
}
