//! The kinds that a draft's classes of object become, with their pictures and their fields.

use super::labels::{self, Becomes, Labeller};
use super::{Choices, Draft, Map, MapObject, OUR_TUNING, Pictures, ground};
use std::collections::BTreeMap;
use triptych_core::base::format::from_ron;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::limits;
use triptych_core::games::platformer::kinds::*;
use triptych_core::games::platformer::{self, hero_presets};
use triptych_core::model::game::Tuning;
use triptych_core::model::picture::Picture;
use triptych_core::model::terrain::CELL;
use triptych_core::schema::{self, Target};
use triptych_core::sim::rules::{FieldValue, KindField, Override};
use triptych_core::{SmolStr, Vec2};
use triptych_player::logging::OrLog;
use triptych_player::pack::picture::straighten_alpha;

/// The text field of a ready kind that speaks.
const WORDS: Id = Id::named("words");

fn commonest<T, K: Ord>(all: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Option<T> {
    let mut counts = BTreeMap::new();
    all.for_each(|item| counts.entry(key(&item)).or_insert((item, 0)).1 += 1);
    counts.into_values().max_by_key(|(_, count)| *count).map(|(item, _)| item)
}

/// What two pictures share if a kind's one look can stand for both.
pub fn likeness(picture: &Picture) -> impl Ord + use<> {
    let part = picture.parts.first().map(|part| part.corner.as_ivec2().to_array());
    (
        picture.picture.clone(),
        part,
        picture.size.round().as_ivec2().to_array(),
        picture.angle as i32,
    )
}

/// All the objects of one label.
pub struct Class {
    pub count: usize,
    pub guess: Becomes,
    /// The picture that most of them have.
    pub look: Option<Picture>,
    /// Of that picture, in tiles, since maps' tiles differ.
    look_size: Vec2,
    /// The size that most of them have, in tiles.
    size: Vec2,
    fields: Vec<KindField>,
}

fn field_of(name: &str, objects: &[(&Map, &MapObject)]) -> KindField {
    let mut values = objects.iter().filter_map(|(_, object)| object.properties.get(name));
    let value = match () {
        () if values.clone().all(|value| value.parse::<bool>().is_ok()) => FieldValue::Flag(false),
        () if values.all(|value| whole(value).is_some()) => FieldValue::Number(0),
        () => FieldValue::Text(SmolStr::default()),
    };
    KindField { id: Some(Id::of_hash(&name)), name: name.into(), value, options: Vec::new() }
}

fn whole(text: &str) -> Option<i32> {
    text.parse().ok().filter(|number| (-limits::VARIABLE..=limits::VARIABLE).contains(number))
}

impl Class {
    fn of(guess: Becomes, objects: &[(&Map, &MapObject)]) -> Self {
        let sizes = objects.iter().map(|(map, object)| object.outline.bounds().size() / map.tile.x);
        let looks = objects.iter().filter_map(|(map, it)| Some((it.look.as_ref()?, map.tile.x)));
        let upright = looks.filter(|(look, _)| look.angle == 0.0);
        let usual = commonest(upright, |(look, _)| likeness(look));
        let names = objects.iter().flat_map(|(_, object)| object.properties.keys());
        let names = std::collections::BTreeSet::from_iter(names).into_iter();
        Self {
            count: objects.len(),
            guess,
            look: usual.map(|(look, _)| look.clone()),
            look_size: usual.map_or(Vec2::ZERO, |(look, tile)| look.size / tile),
            size: commonest(sizes, |size| (size * 16.0).as_ivec2().to_array()).unwrap_or_default(),
            fields: names.take(limits::FIELDS - 1).map(|name| field_of(name, objects)).collect(),
        }
    }

    /// `tile` is a tile's side in the level's pixels.
    fn kind(
        &self,
        label: &str,
        behaviour: Option<&EntityKind>,
        tile: f32,
        pictures: &mut Pictures,
    ) -> EntityKind {
        let unseen = Look { clips: Vec::new(), layer: Layer::Behind, ..Look::default() };
        let inert = EntityKind { look: unseen, on_reset: OnReset::Stays, ..EntityKind::default() };
        let mut kind = EntityKind { name: label.into(), ..behaviour.cloned().unwrap_or(inert) };
        let is_solid = kind.body.solid != Solidity::None;
        if let Some((picture, size)) = self
            .look
            .as_ref()
            .and_then(|look| Some((cut_out(label, look, pictures)?, self.look_size * tile)))
        {
            kind.look.clips.extend(kind.look.clips.is_empty().then(|| KindClip::idle("")));
            kind.look.clips.iter_mut().for_each(|clip| clip.picture.clone_from(&picture));
            (kind.look.size, kind.look.faces) = (size, ArtFaces::Right);
            // A picture has corners that nobody expects to hurt.
            kind.body.hit_box = size * if kind.contact.hurts && !is_solid { 0.75 } else { 1.0 };
        } else if self.size.min_element() > 0.0
            && (kind.look.clips.is_empty() || (is_solid && !kind.patrols()))
        {
            (kind.body.hit_box, kind.look.size) = (self.size * tile, self.size * tile);
        }
        kind.fields.extend(self.fields.iter().cloned());
        schema::clamped(&kind)
    }
}

/// A picture of only the part that is shown.
fn cut_out(label: &str, look: &Picture, pictures: &mut Pictures) -> Option<SmolStr> {
    let (sheet, part) = (pictures.decoded(&look.picture)?, look.parts.first()?);
    if part.size == sheet.size() {
        return Some(look.picture.clone());
    }
    let part = triptych_core::base::math::Rect::at(part.corner, part.size);
    let mut image = sheet.rasterise_part(part, part.size().max(Vec2::ONE).as_uvec2().to_array());
    straighten_alpha(&mut image);
    let added = pictures.add_drawn(&format!("{}.png", label.replace(['/', '\\'], " ")), &image);
    added.inspect_err(|error| log::warn!("{error}")).ok().map(|(name, _)| name)
}

/// What the levels of an import share.
pub struct ImportedKinds {
    pub tuning: Tuning,
    /// The maps' own, and those that have been cut from them for kinds.
    pub pictures: Pictures,
    /// By label.
    pub classes: BTreeMap<String, Class>,
}

impl ImportedKinds {
    /// In cells.
    pub fn held_jump(&self) -> f32 {
        self.tuning.get().map_or(0.0, |tuning: &platformer::Tuning| tuning.movement.held)
    }

    pub fn of(draft: &Draft, choices: &Choices) -> Self {
        let (maps, mut labelled) = (draft.levels(choices), BTreeMap::new());
        for map in maps {
            let (labeller, meanings) = (Labeller::new(map), map.meanings(choices));
            let loose = map
                .objects()
                .filter(|(layer, it)| ground::of_object(map, layer, it, &meanings).is_none());
            for (label, object) in
                loose.filter_map(|(layer, it)| Some((labeller.label(layer, it)?, it)))
            {
                labelled
                    .entry(label.name)
                    .or_insert((label.guess, Vec::new()))
                    .1
                    .push((map, object));
            }
        }
        let class =
            |(label, (guess, objects)): (_, (_, Vec<_>))| (label, Class::of(guess, &objects));
        let classes = BTreeMap::from_iter(labelled.into_iter().map(class));
        let (mut tuning, mut pictures) = (platformer::Tuning::default(), draft.pictures.clone());
        let preset = hero_presets().into_iter().nth(choices.hero);
        preset.into_iter().for_each(|it| (tuning.hero, tuning.movement) = (it.hero, it.movement));
        tuning.movement.held = choices.jump.unwrap_or(tuning.movement.held);
        let (tile, ready) = (CELL / choices.scale, ready_kinds().get::<platformer::Tuning>());
        for (label, class) in &classes {
            // There is room left for the ready kinds that these drop or spawn.
            if let Becomes::Kind(behaviour) = choices.kinds.get(label).unwrap_or(&class.guess)
                && tuning.kinds.len() < limits::KINDS - 8
            {
                let behaviour = behaviour.and_then(|id| ready?.kinds.get(id));
                tuning
                    .kinds
                    .insert(Id::of_hash(&label), class.kind(label, behaviour, tile, &mut pictures));
            }
        }
        let links = tuning.kinds.iter().flat_map(|(_, kind)| schema::links(kind)).collect();
        let mut tuning = Tuning::Platformer(tuning);
        copy_entries(ready_kinds(), links, &mut tuning);
        for text in maps.iter().filter_map(|map| map.properties.get(OUR_TUNING)) {
            let Some(ours) =
                from_ron::<Tuning>(OUR_TUNING, text).or_warn("a map's kinds are left out")
            else {
                continue;
            };
            let all = ours
                .libraries()
                .flat_map(|it| it.ids().into_iter().map(|id| (Target::Entry(it.noun()), id)));
            copy_entries(&ours, all.collect(), &mut tuning);
        }
        Self { tuning, pictures, classes }
    }

    pub fn kind(&self, label: &str) -> Option<(Id, &EntityKind)> {
        Some((
            Id::of_hash(&label),
            self.tuning.get::<platformer::Tuning>()?.kinds.get(Id::of_hash(&label))?,
        ))
    }
}

/// Adds the entries that some links lead to, where they are lacking and there is room. Returns them.
pub fn copy_entries(
    from: &Tuning,
    links: Vec<(Target, Id)>,
    to: &mut Tuning,
) -> Vec<(&'static str, Id)> {
    let copy = |(noun, id): &(&'static str, Id)| {
        let library = to.library_mut(noun).filter(|it| it.entry(*id).is_none() && !it.is_full());
        let text = from.library(noun).and_then(|library| library.entry_as_ron(*id));
        library.zip(text).is_some_and(|(library, text)| {
            library.add_from_ron(*id, &text).or_warn("an entry was not copied").is_some()
        })
    };
    from.entries_reached(links).into_iter().filter(copy).collect()
}

/// An object's own values of its kind's fields.
pub fn overrides(kind: &EntityKind, object: &MapObject) -> Vec<Override> {
    let own = |field: &KindField| {
        let text = match field.id == Link::Some(WORDS) {
            true => labels::message(object)?,
            false => object.properties.get(field.name.as_str())?,
        };
        let value = match field.value {
            FieldValue::Flag(_) => FieldValue::Flag(text.parse().ok()?),
            FieldValue::Number(_) => FieldValue::Number(whole(text)?),
            _ => FieldValue::Text(text.into()),
        };
        (value != field.value).then_some(Override { field: field.id, value })
    };
    kind.fields.iter().filter_map(own).collect()
}
