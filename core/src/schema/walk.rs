//! What can be done to any settings, knowing only their description.

use super::{Fields, Pair, Range, Target, Text, Value, ValueMut};
use crate::base::id::Id;
use glam::Vec2;
use smol_str::SmolStr;

/// Visits every plain value with its label, through groups and lists. A library is visited whole.
pub fn walk(settings: &dyn Fields, visit: &mut dyn FnMut(&str, Value)) {
    settings.fields().into_iter().for_each(|field| walk_value(field.label, field.value, visit));
}

fn walk_value(label: &str, value: Value, visit: &mut dyn FnMut(&str, Value)) {
    match value {
        Value::Group(group) => walk(group, visit),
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
        ValueMut::Group(group) => walk_mut(group, visit),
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
