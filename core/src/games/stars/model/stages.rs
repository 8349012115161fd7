//! The stages of a pattern that changes. A moon whose marks name none has one.

use crate::games::stars::StarsSettings;
use crate::model::level::Level;
use std::collections::BTreeSet;

/// Their numbers, in order. Never empty.
pub fn all(level: &Level) -> Vec<u32> {
    let marks = level.objects.iter().filter_map(|(_, object)| object.in_stars()?.stage());
    // A mark that is in every stage makes a first one, before those that add to it.
    let stages = BTreeSet::from_iter(marks.map(|stage| stage.max(1)));
    if stages.is_empty() { vec![1] } else { Vec::from_iter(stages) }
}

/// The one that the editor shows, which may have nothing in it yet.
pub fn shown(level: &Level) -> u32 {
    let chosen = level.settings.get().map_or(0, |moon: &StarsSettings| moon.editing.stage);
    if chosen > 0 { chosen } else { all(level).pop().unwrap_or(1) }
}
