//! What can be done to any settings, knowing only their description.

use super::{Fields, Pair, Range, Target, Value};
use crate::base::id::Id;
use glam::Vec2;

/// Visits every plain value, through groups, figures and lists. A library is visited whole.
pub fn walk(settings: &mut dyn Fields, visit: &mut dyn FnMut(&'static str, Value)) {
    for field in settings.fields() {
        walk_value(field.label, field.value, visit);
    }
}

/// As [`walk`], for one field.
pub fn walk_value(label: &'static str, value: Value, visit: &mut dyn FnMut(&'static str, Value)) {
    match value {
        Value::Group(group) => walk(group, visit),
        Value::Appearance(figure) => walk(figure, visit),
        Value::List(mut list) => {
            for index in 0..list.count() {
                if let Some(item) = list.item(index) {
                    walk_value(label, item, visit);
                }
            }
        }
        plain => visit(label, plain),
    }
}

/// Brings every number within its range, so that play and drawing can rely on the ranges.
pub fn clamp(settings: &mut dyn Fields) {
    let within = |pair: Vec2, range: Range| pair.map(|value| value.clamp(range.min, range.max));
    walk(settings, &mut |_, value| match value {
        Value::Whole(value, range) => *value = (*value).clamp(range.min as u32, range.max as u32),
        Value::Number(value, range) => *value = value.clamp(range.min, range.max),
        Value::Pair(pair, kind) => *pair = within(*pair, kind.range()),
        Value::Offset(Some(offset)) => *offset = within(*offset, Pair::Place.range()),
        Value::Library(library) => {
            for id in library.ids() {
                if let Some(entry) = library.entry_mut(id) {
                    clamp(entry);
                }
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

pub fn links(settings: &mut dyn Fields) -> Vec<(Target, Id)> {
    let mut links = Vec::new();
    walk(settings, &mut |_, value| {
        if let Value::Link(Some(id), target) = value {
            links.push((target, *id));
        }
    });
    links
}
