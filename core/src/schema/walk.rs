//! What can be done to any settings, knowing only their description.

use super::{Fields, Pair, Range, Target, Text, Value, ValueMut};
use crate::base::format::numbered_on;
use crate::base::id::Id;
use crate::base::rng::Rng;
use glam::Vec2;
use smol_str::SmolStr;
use std::collections::BTreeSet;

/// Visits every plain value with its label, through groups and lists. A library is visited whole.
pub fn walk(settings: &dyn Fields, visit: &mut dyn FnMut(&str, Value)) {
    settings.fields().into_iter().for_each(|field| walk_value(field.label, field.value, visit));
}

/// As [`walk`], for one field.
pub fn walk_value(label: &str, value: Value, visit: &mut dyn FnMut(&str, Value)) {
    match value {
        Value::Group(group) | Value::Script(group) => walk(group, visit),
        Value::Variant(variant) => {
            let label = variant.chosen().label;
            variant.contents().into_iter().for_each(|held| walk_value(label, held, visit));
        }
        Value::Appearance(appearance) => walk(appearance, visit),
        Value::List(items) => items.into_iter().for_each(|item| walk_value(label, item, visit)),
        plain => visit(label, plain),
    }
}

/// As [`walk`], to change them.
pub fn walk_mut(settings: &mut (impl Fields + ?Sized), visit: &mut dyn FnMut(&str, ValueMut)) {
    for field in settings.fields_mut() {
        walk_value_mut(field.label, field.value, visit);
    }
}

/// As [`walk_mut`], for one field.
pub fn walk_value_mut(label: &str, value: ValueMut, visit: &mut dyn FnMut(&str, ValueMut)) {
    match value {
        ValueMut::Group(group) | ValueMut::Script(group) => walk_mut(group, visit),
        ValueMut::Variant(variant) => {
            let label = variant.chosen().label;
            variant.contents_mut().into_iter().for_each(|held| walk_value_mut(label, held, visit));
        }
        ValueMut::Appearance(appearance) => walk_mut(appearance, visit),
        ValueMut::List(mut list) => {
            for index in 0..list.count() {
                list.item(index).into_iter().for_each(|item| walk_value_mut(label, item, visit));
            }
        }
        plain => visit(label, plain),
    }
}

impl Value<'_> {
    /// The first of its numbers that is out of range, and that range.
    pub fn out_of_range(&self) -> Option<(f32, Range)> {
        let (numbers, range) = match *self {
            Self::Whole(value, range) => (Vec2::splat(*value as f32), range),
            Self::Integer(value, range) => (Vec2::splat(*value as f32), range),
            Self::Number(value, range) => (Vec2::splat(*value), range),
            Self::Pair(pair, kind) => (*pair, kind.range()),
            Self::Offset(Some(offset)) => (*offset, Pair::Place.range()),
            _ => return None,
        };
        Some((numbers.to_array().into_iter().find(|number| !range.contains(*number))?, range))
    }
}

/// Whether every number outside a library is within its range.
pub fn is_in_range(settings: &dyn Fields) -> bool {
    let mut is_in_range = true;
    walk(settings, &mut |_, value| is_in_range &= value.out_of_range().is_none());
    is_in_range
}

/// Brings every number within its range, so that play and drawing can rely on the ranges.
pub fn clamp(settings: &mut dyn Fields) {
    let within = |pair: Vec2, range: Range| pair.map(|value| value.clamp(range.min, range.max));
    walk_mut(settings, &mut |_, value| match value {
        ValueMut::Whole(value, range) => {
            *value = (*value).clamp(range.min as u32, range.max as u32)
        }
        ValueMut::Integer(value, range) => {
            *value = (*value).clamp(range.min as i32, range.max as i32)
        }
        ValueMut::Number(value, range) => *value = value.clamp(range.min, range.max),
        ValueMut::Pair(pair, kind) => *pair = within(*pair, kind.range()),
        ValueMut::Offset(Some(offset)) => *offset = within(*offset, Pair::Place.range()),
        ValueMut::Library(library) => {
            for id in library.ids() {
                library.entry_mut(id).into_iter().for_each(|entry| clamp(entry));
            }
        }
        _ => {}
    });
}

pub fn clamped<T: Fields + Clone>(settings: &T) -> T {
    let mut copy = settings.clone();
    clamp(&mut copy);
    copy
}

pub fn links(settings: &dyn Fields) -> Vec<(Target, Id)> {
    let mut links = Vec::new();
    walk(settings, &mut |_, value| {
        if let Value::Link(Some(id), target) = value {
            links.push((target, *id));
        }
    });
    links
}

/// The points in the level that are among the settings.
pub fn places(settings: &dyn Fields) -> Vec<Vec2> {
    let mut places = Vec::new();
    walk(settings, &mut |_, value| {
        if let Value::Pair(place, Pair::Place) = value {
            places.push(*place);
        }
    });
    places
}

/// The files of the other levels that the settings name.
pub fn levels_named(settings: &dyn Fields) -> Vec<SmolStr> {
    let mut files = Vec::new();
    walk(settings, &mut |_, value| match value {
        Value::Text(file, Text::Level) if !file.is_empty() => files.push(file.clone()),
        _ => {}
    });
    files
}

/// A state, a clip, a field or the like. Links name it by its id, so that it can be renamed.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub noun: &'static str,
    pub id: Id,
    pub name: SmolStr,
}

/// The parts that the settings define. Each has its id as its first field, and then its name.
pub fn parts(settings: &dyn Fields) -> Vec<Part> {
    let (mut parts, mut unnamed) = (Vec::new(), None);
    walk(settings, &mut |_, value| match (value, unnamed.take()) {
        (Value::Link(Some(id), Target::PartId(noun)), _) => unnamed = Some((noun, *id)),
        (Value::Text(name, _), Some((noun, id))) => {
            parts.push(Part { noun, id, name: name.clone() })
        }
        _ => {}
    });
    parts
}

/// Whether any value passes a test, be it plain or one that holds others.
pub fn any_value(settings: &dyn Fields, is_it: &dyn Fn(&Value) -> bool) -> bool {
    fn within(value: Value, is_it: &dyn Fn(&Value) -> bool) -> bool {
        is_it(&value)
            || match value {
                Value::Group(group) | Value::Script(group) => any_value(group, is_it),
                Value::Variant(variant) => {
                    variant.contents().is_some_and(|held| within(held, is_it))
                }
                Value::List(items) => items.into_iter().any(|item| within(item, is_it)),
                _ => false,
            }
    }
    settings.fields().into_iter().any(|field| within(field.value, is_it))
}

/// Gives each part that has no id, or another's, an id and a name of its own.
pub fn renew_parts(settings: &mut dyn Fields, rng: &mut Rng) {
    let mut names = BTreeSet::from_iter(parts(settings).into_iter().map(|part| part.name));
    let (mut seen, mut renewed) = (BTreeSet::new(), false);
    walk_mut(settings, &mut |_, value| match (value, std::mem::take(&mut renewed)) {
        (ValueMut::Link(id, Target::PartId(noun)), _) => {
            renewed = !id.is_some_and(|id| seen.insert((noun, id)));
            if renewed {
                *id = Some(Id::random(rng));
            }
        }
        (ValueMut::Text(name, _), true) => {
            while !names.insert(name.clone()) {
                *name = numbered_on(name).into();
            }
        }
        _ => {}
    });
}
