//! Places a map's objects in a level: as our objects, as instances of its kinds, and as paths.

use super::cast::{self, ImportedKinds};
use super::labels::{self, Becomes, Labeller};
use super::raster::is_solid_at;
use super::sources::Meanings;
use super::{Choices, Layer, Map, MapObject, OUR_ID, Property, exported, ground, typed_properties};
use std::collections::BTreeSet;
use triptych_core::base::grid::Area;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::limits;
use triptych_core::base::math::{Rect, tidy};
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::kinds::{Anchor, EntityKind};
use triptych_core::games::platformer::objects::{
    Creature, Goal, Instance, Lift, Marker, Sign, Start,
};
use triptych_core::games::registry::Object;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::path::{End, Path, Point};
use triptych_core::model::patrol::Patrol;
use triptych_core::model::terrain::{CELL, CELLS, Terrain};
use triptych_core::sim::multiplayer::Player;
use triptych_core::{Affine2, SmolStr, Vec2};

/// In tiles.
pub fn hero_height(map: &Map) -> Option<f32> {
    let labeller = Labeller::new(map);
    let is_hero = |(layer, object): &(&Layer, &MapObject)| {
        let guess = labeller.label(layer, object).map(|label| label.guess);
        matches!(guess, Some(Becomes::Object(Object::Start(_))))
    };
    map.objects().find(is_hero).map(|(_, hero)| hero.outline.bounds().size().y / map.tile.x)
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
    if let Some(patrol) = patrol_of(&mut object) {
        (patrol.path, patrol.to) = (path, beat.map_or(patrol.to, |beat| tidy(Vec2::X * beat)));
    }
    object.transform(Affine2::from_translation(
        corner - bounds.min - Vec2::X * beat.unwrap_or(0.0) / 2.0,
    ));
    object
}

fn patrol_of(object: &mut Object) -> Option<&mut Patrol> {
    match object {
        Object::Creature(Creature { patrol, .. })
        | Object::Lift(Lift { patrol, .. })
        | Object::Instance(Instance { patrol, .. }) => Some(patrol),
        _ => None,
    }
}

/// Our own export's object, with what has been changed in the other tool since.
fn restore(from: &MapObject, outline: &[Vec2], cx: Context) -> Option<(Link, Object)> {
    let mut object: Object = exported(&from.properties)?;
    if let Some(path) = object.get_mut::<Path>() {
        let old = std::mem::take(&mut path.points);
        // Where points have been added or taken out, only those that are unmoved can be told.
        let point = |(index, at): (usize, &Vec2)| {
            let unmoved = old.iter().find(|point| point.at.distance(*at) < 0.5);
            let same = old.get(index).filter(|_| old.len() == outline.len()).or(unmoved);
            let at = same.filter(|it| it.at.distance(*at) < 0.5).map_or(tidy(*at), |it| it.at);
            same.map_or(Point::corner(at), |point| Point { at, ..*point })
        };
        path.points = outline.iter().enumerate().map(point).collect();
    } else {
        let moved = (Rect::around(outline.iter().copied())?.min - object.bounds(cx).min).round();
        if moved != Vec2::ZERO {
            object.transform(Affine2::from_translation(moved));
        }
    }
    Some((from.properties.get(OUR_ID).and_then(|id| SmolStr::new(id).try_into().ok()), object))
}

pub struct Placer<'a> {
    map: &'a Map,
    labeller: Labeller<'a>,
    meanings: &'a Meanings,
    choices: &'a Choices,
    cast: &'a ImportedKinds,
    zoom: f32,
    /// The objects that stand in for a start and a goal that the map does not name as such.
    stand_ins: Vec<(&'a MapObject, Object)>,
    /// The labels that do nothing yet, and the properties that nothing holds.
    pub inert: BTreeSet<String>,
    pub dropped: BTreeSet<String>,
}

impl<'a> Placer<'a> {
    pub fn new(
        map: &'a Map,
        meanings: &'a Meanings,
        choices: &'a Choices,
        cast: &'a ImportedKinds,
        zoom: f32,
    ) -> Self {
        let (labeller, (stand_ins, inert, dropped)) = (Labeller::new(map), Default::default());
        let mut placer =
            Self { map, labeller, meanings, choices, cast, zoom, stand_ins, inert, dropped };
        let chosen = |(layer, object)| match placer.choice(layer, object)? {
            (_, Becomes::Object(chosen)) => Some((object, chosen)),
            _ => None,
        };
        let chosen = Vec::from_iter(map.objects().filter_map(chosen));
        let first = |is_it: fn(&Object) -> bool| {
            chosen.iter().find(|(_, it)| is_it(it)).map(|(object, _)| *object)
        };
        let start = first(|it| matches!(it, Object::Start(_)));
        let spawn = map
            .objects()
            .map(|(_, it)| it)
            .find(|it| labels::is_bare_spawn(&it.class) && labels::guess(&it.name).is_none());
        let from = start.or(spawn).map_or(Vec2::ZERO, |it| it.outline.bounds().centre());
        let checkpoints = chosen.iter().filter(|(_, it)| matches!(it, Object::Checkpoint(_)));
        let last = checkpoints
            .map(|(it, _)| *it)
            .max_by_key(|it| it.outline.bounds().centre().distance(from) as u32);
        let has_goal = first(|it| matches!(it, Object::Goal(_))).is_some();
        placer
            .stand_ins
            .extend(spawn.filter(|_| start.is_none()).map(|it| (it, Start::default().into())));
        placer.stand_ins.extend(last.filter(|_| !has_goal).map(|it| (it, Goal::default().into())));
        placer
    }

    fn choice(&self, layer: &Layer, object: &MapObject) -> Option<(String, Becomes)> {
        let label = self.labeller.label(layer, object)?;
        let stand_in = self.stand_ins.iter().find(|(it, _)| std::ptr::eq(*it, object));
        let of_class = self.cast.classes.get(&label.name).map(|class| &class.guess);
        let becomes = match (self.choices.kinds.get(&label.name), stand_in) {
            (None, Some((_, object))) => Becomes::Object(object.clone()),
            (chosen, _) => chosen.or(of_class).cloned().unwrap_or(label.guess),
        };
        Some((label.name, becomes))
    }

    fn routes(&self, layer: &Layer, object: &MapObject, level: &mut Level, rng: &mut Rng) -> Link {
        let add = |(name, points, closed): &(String, Vec<Vec2>, bool)| {
            let corner = |at: &Vec2| Point::corner(tidy((*at + layer.style.offset) * self.zoom));
            let plain = Path::through(points.iter().take(limits::PATH_POINTS).map(corner));
            let (id, end) = (Id::random(rng), if *closed { End::Loop } else { End::GoBack });
            let path = Path { name: name.into(), speed: 1.6, closed: *closed, end, ..plain };
            level.objects.insert(id, path.into());
            id
        };
        object.routes.iter().map(add).collect::<Vec<_>>().first().copied()
    }

    /// Adds what one object becomes, and returns it unless it is only a picture, a path or terrain.
    pub fn place(
        &mut self,
        layer: &Layer,
        from: &MapObject,
        level: &mut Level,
        rng: &mut Rng,
    ) -> Option<Object> {
        let bare = Level::new("", level.settings.clone());
        let cx = Context { level: &bare, tuning: &self.cast.tuning };
        let outline = from.outline.mapped(|point| (point + layer.style.offset) * self.zoom);
        if let Some((id, object)) = restore(from, outline.points(), cx) {
            let is_changed = |it: &Property| {
                let own = from.properties.get(&it.name).filter(|_| it.kind != "object");
                let is_same_number =
                    |own: &str| own.parse::<f32>().is_ok_and(|own| it.value.parse() == Ok(own));
                own.is_some_and(|own| *own != it.value && !is_same_number(own))
            };
            let exported = typed_properties(&object, cx.tuning, &|_| None).into_iter();
            self.dropped.extend(exported.filter(is_changed).map(|it| it.name));
            let id = id.filter(|id| !level.objects.contains(*id));
            level.objects.insert(id.unwrap_or_else(|| Id::random(rng)), object.clone());
            return Some(object);
        }
        let mut object = None;
        if ground::of_object(self.map, layer, from, self.meanings).is_none() {
            let path = self.routes(layer, from, level, rng);
            let travel = labels::travel(self.map, layer, from)
                .map(|ends| ends.map(|at| (at + layer.style.offset) * self.zoom));
            let rect = travel
                .map_or(outline.bounds(), |[at, _]| Rect::centred(at, Vec2::new(2.0, 1.0) * CELL));
            object = match &from.text {
                Some(text) => Some(Sign { at: tidy(rect.centre()), text: text.into() }.into()),
                None => self
                    .choice(layer, from)
                    .and_then(|choice| self.make(choice, from, rect, path, level, cx)),
            };
            if let Some((patrol, [first, last])) = object.as_mut().and_then(patrol_of).zip(travel) {
                let speed = labels::property(from, "speed").and_then(|it| it.parse::<f32>().ok());
                let speed =
                    speed.map(|px| px * self.zoom / CELL).filter(|it| (0.2..20.0).contains(it));
                (patrol.to, patrol.wait) = (tidy(last - first), 0);
                patrol.speed = speed.map_or(patrol.speed, |speed| tidy(Vec2::splat(speed)).x);
            }
        }
        if !matches!(object, Some(Object::Marker(_) | Object::Instance(_))) {
            self.dropped.extend(from.properties.keys().cloned());
        }
        // Several small tiles of a goal may share one cell.
        let is_repeat = |it: &Object| {
            it.get::<Goal>().is_some_and(|it| level.all::<Goal>().any(|(_, other)| other == it))
        };
        if let Some(object) = object.clone().filter(|it| !is_repeat(it)) {
            level.objects.insert(Id::random(rng), object);
        }
        object
    }

    fn make(
        &mut self,
        (label, becomes): (String, Becomes),
        from: &MapObject,
        rect: Rect,
        path: Link,
        level: &Level,
        cx: Context,
    ) -> Option<Object> {
        let named = Some(format!("name: {}", from.name))
            .filter(|_| !from.name.is_empty() && !from.class.is_empty());
        let notes = from.properties.iter().map(|(name, value)| format!("{name}: {value}"));
        let notes = Vec::from_iter(named.into_iter().chain(notes)).join("\n").into();
        let marker = Marker {
            at: tidy(rect.centre()),
            label: (&label).into(),
            size: tidy(rect.size()),
            notes,
        };
        let made = match &becomes {
            Becomes::Art => return None,
            Becomes::Object(Object::Marker(_)) => None,
            Becomes::Object(Object::Sign(_)) => {
                let text = labels::message(from).unwrap_or(&label).into();
                Some(swap_marker(&marker, &Sign { text, ..Sign::default() }.into(), path, cx))
            }
            Becomes::Object(object) => settle(swap_marker(&marker, object, path, cx), level),
            Becomes::Kind(behaviour) => {
                let usual = self.cast.classes.get(&label).and_then(|class| class.look.as_ref());
                let is_unlike =
                    |look| usual.is_none_or(|it| cast::likeness(it) != cast::likeness(look));
                // Its kind would only give it another's picture.
                if behaviour.is_none() && from.look.as_ref().is_some_and(is_unlike) {
                    return None;
                }
                self.cast.kind(&label).map(|(id, kind)| {
                    self.dropped.extend(
                        from.properties
                            .keys()
                            .filter(|name| kind.fields.iter().all(|it| it.name != **name))
                            .cloned(),
                    );
                    instance(id, kind, from, rect, path, level).into()
                })
            }
        };
        if made.is_none() || becomes == Becomes::Kind(None) {
            self.inert.insert(label);
        }
        Some(made.unwrap_or(marker.into()))
    }
}

fn instance(
    id: Id,
    kind: &EntityKind,
    from: &MapObject,
    rect: Rect,
    path: Link,
    level: &Level,
) -> Instance {
    let y = match kind.body.anchor {
        Anchor::Floor => rect.max.y - CELL / 2.0,
        Anchor::Middle => rect.centre().y,
        Anchor::Ceiling => rect.min.y + CELL / 2.0,
    };
    let mut at = rect.centre().with_y(y);
    if kind.body.gravity {
        // One that began a little in the floor would fall through it.
        let is_clear = |at: &Vec2| {
            let body = kind.body.placed(kind.body.hit_box, *at).grown(Vec2::splat(-0.01));
            body.corners()
                .into_iter()
                .all(|corner| !is_solid_at(level.terrain.get(CELLS.cell_at(corner)), corner))
        };
        let square = CELL / 4.0;
        let tried = Area::between([-2, -5].into(), [2, 0].into()).cells();
        let tried =
            tried.map(|by| at.with_y((y / square).round() * square) + by.as_vec2() * square);
        let nearest = tried.filter(is_clear).min_by_key(|other| other.distance(at) as u32);
        at = Some(at).filter(is_clear).or(nearest).unwrap_or(at);
    }
    Instance {
        at: tidy(at),
        name: if from.name == kind.name { SmolStr::default() } else { (&from.name).into() },
        faces_left: from.look.as_ref().is_some_and(|look| look.mirrored),
        patrol: Patrol { path, ..Patrol::default() },
        fields: cast::overrides(kind, from),
        ..Instance::of(id)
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
