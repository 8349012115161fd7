//! Random values for tests, made from nothing but the description of fields.

use crate::base::id::Id;
use crate::base::rng::Rng;
use crate::model::game;
use crate::model::level::Level;
use crate::schema::{self, Fields, Pair, Target, ValueMut};

/// Changes one in so many settings: to an end of its range, or to anything within it. Counts of
/// cells, ticks and treasures stay small enough to matter in a small level.
pub fn vary(settings: &mut dyn Fields, one_in: u32, rng: &mut Rng) {
    schema::walk_mut(settings, &mut |_, value| match value {
        _ if !rng.one_in(one_in) => {}
        ValueMut::Number(value, range) => {
            let near = (*value * rng.between(0.3, 2.0)).clamp(range.min, range.max);
            let any = rng.between(range.min, range.max);
            *value = *rng.pick(&[range.min, range.max, any, any, near, near]).unwrap();
        }
        ValueMut::Whole(value, range) => *value = range.min as u32 + rng.below(5),
        ValueMut::Flag(value) => *value ^= true,
        ValueMut::Choice(choice) => choice.choose(rng.below(choice.labels().len() as u32) as usize),
        ValueMut::Pair(value, Pair::Size(_)) => *value = rng.direction() * rng.between(0.0, 400.0),
        ValueMut::Text(file, schema::Text::Level) => *file = "other.ron".into(),
        _ => {}
    });
}

/// Gives lists some items, and variants any option, to some depth.
pub fn grow(value: ValueMut, depth: u32, rng: &mut Rng) {
    match value {
        ValueMut::Group(group) | ValueMut::Script(group) => {
            group.fields_mut().into_iter().for_each(|field| grow(field.value, depth, rng))
        }
        ValueMut::Variant(variant) => {
            variant.choose(rng.below(variant.options().len() as u32) as usize);
            variant.contents_mut().into_iter().for_each(|held| grow(held, depth, rng));
        }
        ValueMut::List(mut list) if depth > 0 => {
            for _ in 0..rng.below(if list.noun() == "rule" { 5 } else { 3 }) {
                list.add_default().into_iter().for_each(|item| grow(item, depth - 1, rng));
            }
        }
        ValueMut::Integer(value, range) => {
            *value = *rng.pick(&[0, 1, 2, -1, range.min as i32, i32::MAX]).unwrap()
        }
        _ => {}
    }
}

/// Points each link at something of its sort, and now and then at what is not there.
pub fn link(owner: &mut dyn Fields, tuning: &game::Tuning, level: &Level, rng: &mut Rng) {
    schema::renew_parts(owner, rng);
    let parts = schema::parts(owner);
    schema::walk_mut(owner, &mut |_, value| {
        let ValueMut::Link(link, target) = value else { return };
        let mut ids = match target {
            Target::Entry(noun) => tuning.library(noun).map_or(Vec::new(), |it| it.ids()),
            Target::Part(noun) => {
                parts.iter().filter(|it| it.noun == noun).map(|it| it.id).collect()
            }
            Target::Object(_) => level.objects.ids(),
            Target::Path(_) => level.paths().map(|(id, _)| id).collect(),
            Target::Layer | Target::PartId(_) => return,
        };
        ids.extend(rng.one_in(4).then_some(Id::named("gone")));
        *link = rng.pick(&ids).copied();
    });
}
