//! What each of a map's objects goes by, and what that suggests that it is.

use super::names::{Words, is_true, is_unset};
use super::sources::holds_a_name;
use super::{Layer, Map, MapObject, OURS, Outline};
use triptych_core::Vec2;
use triptych_core::art::Tile;
use triptych_core::base::id::{Id, Link};
use triptych_core::games::platformer::objects::*;
use triptych_core::games::registry::Object;

/// What all the objects of one label become.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a map has few labels")]
pub enum Becomes {
    Object(Object),
    /// A kind of the game, with a ready kind's behaviour or with none yet.
    Kind(Link),
    /// Nothing but their pictures.
    Art,
}

pub struct Label {
    pub name: String,
    pub guess: Becomes,
}

fn object(object: impl Into<Object>) -> Becomes {
    Becomes::Object(object.into())
}

const fn ready(id: &'static str) -> Becomes {
    Becomes::Kind(Some(Id::named(id)))
}

/// Words that say that there is something, and not what.
const VAGUE: &str = "spawn spawner spawnpoint start point position pos level location entity object \
    actor item pickup ability powerup collectible enemy enemies mob monster";
/// Words for a place that concerns something else, as in `Enemy stop` or `Exit camera`.
const MARKS: &str = "stop limit boundary bound turn waypoint path patrol camera target";

/// The ready kind for each word.
const BEHAVIOURS: [(&str, &str); 12] = [
    ("boss", "boss"),
    ("turret cannon", "turret"),
    ("bat bird bee fly flyer wasp eye", "flyer"),
    ("ghost", "chaser"),
    ("frog toad hopper", "hopper"),
    (
        "enemy enemies mob monster slime snail crab beetle chicken pig rat zombie skeleton goblin shroom",
        "walker",
    ),
    ("thwomp stalactite icicle", "stalactite"),
    ("spikeball sawblade blade mace", "hazard"),
    ("spring trampoline bouncer", "trampoline"),
    ("heart health potion", "heart"),
    ("npc villager", "talker"),
    ("door", "door"),
];

fn colour(words: &Words) -> Colour {
    let named = [("red", Colour::Red), ("green", Colour::Green), ("blue", Colour::Blue)];
    named.into_iter().find(|(word, _)| words.has(word)).map_or(Colour::Gold, |(_, colour)| colour)
}

pub fn guess(name: &str) -> Option<Becomes> {
    let words = Words::of(name);
    let gift = |gift| object(Pickup { gift, ..Pickup::default() });
    Some(match () {
        () if words.has(MARKS) || words.says_scenery() => return None,
        () if words.has("key keycard card") => {
            object(Key { colour: colour(&words), ..Key::default() })
        }
        () if words.spells("doublejump airjump") => gift(Gift::AirJump),
        () if words.spells("walljump") => gift(Gift::WallJump),
        () if words.has("dash") => gift(Gift::Dash),
        () if words.has("checkpoint savepoint") => object(Checkpoint::default()),
        () if words.has("exit goal finish win flag") => object(Goal::default()),
        () if words.has("player hero playerstart playerspawn") => object(Start::default()),
        () if words.has("crate") => object(Crate::default()),
        () if words.has("saw") => object(Saw::default()),
        () if words.has("sign signpost") => object(Sign::default()),
        () if let Some((_, id)) = BEHAVIOURS.into_iter().find(|(any, _)| words.has(any)) => {
            ready(id)
        }
        () if words.has("coin gem diamond treasure jewel fruit gold silver collectible")
            && !words.says_block() =>
        {
            object(Treasure::default())
        }
        () if is_bare_spawn(name) => object(Start::default()),
        () => return None,
    })
}

/// A bare spawn is the player's. One that is somebody else's says whose.
pub fn is_bare_spawn(name: &str) -> bool {
    let words = Words::of(name);
    words.has("spawn start spawnpoint")
        && words.are_all("spawn start spawnpoint point position pos level location entity")
}

/// The class of a tile that marks a place, such as the goal.
pub fn of_tile(map: &Map, tile: Tile) -> Option<&String> {
    use Object::{Checkpoint, Goal, Start};
    let is_place = |class: &&String| {
        matches!(guess(class), Some(Becomes::Object(Start(_) | Goal(_) | Checkpoint(_))))
    };
    map.notes_on(tile)?.classes.iter().find(is_place)
}

pub fn property<'a>(object: &'a MapObject, any: &str) -> Option<&'a str> {
    let mut named = object.properties.iter().filter(|(name, _)| Words::of(name).has(any));
    named.find(|(_, value)| !is_unset(value)).map(|(_, value)| value.as_str())
}

/// What it has to tell the player.
pub fn message(object: &MapObject) -> Option<&str> {
    property(object, "text message dialog dialogue say").filter(|text| !is_true(text))
}

fn says_moving(layer: &Layer, object: &MapObject) -> bool {
    let names = [&object.class, &object.name].map(|name| Words::of(name));
    layer.words().chain(names).any(|words| words.has("moving"))
}

/// The two ends of a long thin box, which is how some give the way that a thing goes to and fro.
pub fn travel(map: &Map, layer: &Layer, object: &MapObject) -> Option<[Vec2; 2]> {
    let bounds = object.outline.bounds();
    let (long, short) = (bounds.size().max_element(), bounds.size().min_element());
    let is_track = object.look.is_none()
        && object.routes.is_empty()
        && short < map.tile.x
        && long >= (3.0 * short).max(1.5 * map.tile.x);
    let half =
        Vec2::select(bounds.size().cmpeq(Vec2::splat(long)), bounds.size() / 2.0, Vec2::ZERO);
    (is_track && (says_moving(layer, object) || property(object, "speed").is_some()))
        .then(|| [bounds.centre() - half, bounds.centre() + half])
}

pub fn moves(map: &Map, layer: &Layer, object: &MapObject) -> bool {
    says_moving(layer, object) || travel(map, layer, object).is_some()
}

pub struct Labeller<'a> {
    map: &'a Map,
    /// The colours of the map's keys. A door that has no key is not locked.
    keys: Vec<Colour>,
}

impl<'a> Labeller<'a> {
    pub fn new(map: &'a Map) -> Self {
        let key = |(_, object)| match by_names(map, object)? {
            (_, Some(Becomes::Object(Object::Key(key)))) => Some(key.colour),
            _ => None,
        };
        Self { map, keys: map.objects().filter_map(key).collect() }
    }

    /// A bare picture, text or line has none, nor has an object of our own export.
    pub fn label(&self, layer: &Layer, object: &MapObject) -> Option<Label> {
        let named = by_names(self.map, object);
        let is_plain = object.text.is_some() || matches!(object.outline, Outline::Line(_));
        if object.properties.contains_key(OURS)
            || (is_plain && named.as_ref().is_none_or(|it| it.1.is_none()))
        {
            return None;
        }
        let of_layer = guess(&layer.style.name).filter(|guess| {
            let is_place = matches!(guess, Becomes::Object(Object::Start(_) | Object::Goal(_)));
            !is_place || (named.is_none() && object.look.is_none())
        });
        let (name, guess) = match named {
            Some((name, guess)) => (name.clone(), guess.or(of_layer)),
            None if object.look.is_some() && of_layer.is_none() => return None,
            None => (layer.style.name.to_string(), of_layer),
        };
        Some(self.refined(name, guess, layer, object))
    }

    /// By all else that is known of the object.
    fn refined(
        &self,
        name: String,
        guess: Option<Becomes>,
        layer: &Layer,
        it: &MapObject,
    ) -> Label {
        let words = Words::of(&name);
        let has_way = travel(self.map, layer, it).is_some() || !it.routes.is_empty();
        let is_blade =
            words.has("saw") || words.terrain().is_some_and(|it| it.row().hazard.is_some());
        let is_lift = words.has("platform lift elevator") || property(it, "platform").is_some();
        let lock = match property(it, "key lock locked item") {
            Some(key) => Some(colour(&Words::of(key))),
            None => it.properties.is_empty().then(|| colour(&words)),
        };
        let (suffix, guess) = match guess {
            _ if has_way && is_lift => ("", object(Lift::default())),
            _ if has_way && is_blade => (", moving", ready("moving-hazard")),
            _ if is_blade && moves(self.map, layer, it) => ("", ready("hazard")),
            Some(guess) if guess == ready("walker") && !it.routes.is_empty() => {
                (", on a path", ready("flyer"))
            }
            Some(guess)
                if guess == ready("door")
                    && let Some(colour) = lock.filter(|colour| self.keys.contains(colour)) =>
            {
                let name = format!("{name}, for a {} key", colour.word());
                return Label { name, guess: object(Door { colour, ..Door::default() }) };
            }
            Some(guess) => ("", guess),
            None if it.look.is_some() && (layer.is_scenery() || words.says_scenery()) => {
                ("", Becomes::Art)
            }
            None if message(it).is_some() => ("", ready("message")),
            None => ("", Becomes::Kind(None)),
        };
        Label { name: name + suffix, guess }
    }
}

/// The most telling of an object's names. A class such as `spawn` gives way to a name such as `bat`.
fn by_names<'a>(map: &'a Map, object: &'a MapObject) -> Option<(&'a String, Option<Becomes>)> {
    let is_name = |name: &String| holds_a_name(name) || name.eq_ignore_ascii_case(&object.class);
    let values = object
        .properties
        .iter()
        .filter(|(name, value)| is_name(name) && !is_unset(value) && !is_true(value));
    let of_tile =
        object.tile.iter().filter_map(|tile| map.notes_on(*tile)).flat_map(|it| &it.classes);
    let names = [&object.class, &object.name].into_iter().chain(values.map(|(_, value)| value));
    let (vague, telling): (Vec<_>, Vec<_>) = names
        .chain(of_tile)
        .filter(|name| !name.is_empty())
        .partition(|name| Words::of(name).are_all(VAGUE));
    let known =
        |names: &[&'a String]| names.iter().find_map(|name| Some((*name, Some(guess(name)?))));
    let of_vague = vague.iter().filter(|name| !is_bare_spawn(name)).find_map(|name| guess(name));
    known(&telling)
        .or(telling.first().map(|name| (*name, of_vague)))
        .or(known(&vague))
        .or(vague.first().map(|name| (*name, None)))
}
