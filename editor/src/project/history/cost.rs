//! Estimates the memory that a step of history keeps alive.

use crate::project::document::{Document, FileContents};
use std::sync::Arc;
use triptych_core::SmolStr;
use triptych_core::art::Layer;
use triptych_core::base::format::to_ron;
use triptych_core::base::grid::Grid;
use triptych_core::games::registry::Object;
use triptych_core::model::level::Level;

/// How many of a step's objects are measured. The rest are taken to be like them.
const SAMPLED: usize = 32;
/// An object's lists take about this many times their text.
const BYTES_A_LETTER: usize = 2;

/// The bytes that it takes to keep both documents, rather than one.
pub fn between(a: &Document, b: &Document) -> usize {
    let game =
        if Arc::ptr_eq(&a.game, &b.game) { 0 } else { BYTES_A_LETTER * to_ron(&*a.game, 0).len() };
    let only_in_b = b.files.iter().filter(|(name, _)| !a.files.contains_key(*name));
    let files = a.files.iter().map(|(name, contents)| of_file(contents, b.files.get(name)));
    let files = files.chain(only_in_b.map(|(_, contents)| of_file(contents, None)));
    game + files.map(|bytes| bytes + size_of::<(SmolStr, FileContents)>()).sum::<usize>()
}

fn of_file(contents: &FileContents, other: Option<&FileContents>) -> usize {
    if Some(contents) == other {
        return 0;
    }
    match (contents.read(), other.map(FileContents::read)) {
        (FileContents::Level(level), Some(FileContents::Level(other))) => {
            between_levels(level, other)
        }
        (FileContents::Level(level), _) => {
            between_levels(level, &Level::new("", level.settings.clone()))
        }
        (FileContents::Asset(bytes) | FileContents::Unreadable { bytes: Some(bytes), .. }, _) => {
            bytes.len()
        }
        _ => 0,
    }
}

fn between_levels(a: &Level, b: &Level) -> usize {
    let objects = Vec::from_iter(a.objects.differences(&b.objects));
    let stride = objects.len().div_ceil(SAMPLED).max(1);
    let letters: usize = objects.iter().step_by(stride).map(|object| to_ron(object, 0).len()).sum();
    let only_in_b = b.layers.iter().filter(|layer| a.layers.find(Some(layer.id)).is_none());
    let layers = a.layers.iter().map(|layer| of_layer(layer, b.layers.find(Some(layer.id))));
    size_of::<Level>()
        + objects.len() * size_of::<Object>()
        + letters * stride * BYTES_A_LETTER
        + a.terrain.grid().unshared_bytes(b.terrain.grid())
        + layers.chain(only_in_b.map(|layer| of_layer(layer, None))).sum::<usize>()
}

fn of_layer(layer: &Layer, other: Option<&Layer>) -> usize {
    let (ours, theirs) =
        (layer.tiles.planes(), other.map_or(&[][..], |other| other.tiles.planes()));
    let none = Grid::default();
    let plane =
        |index| ours.get(index).unwrap_or(&none).unshared_bytes(theirs.get(index).unwrap_or(&none));
    size_of::<Layer>() + (0..ours.len().max(theirs.len())).map(plane).sum::<usize>()
}
