//! Three-way merging of levels and games: by id, by field and by cell.
//!
//! A merge is made twice, preferring one side and then the other. If both come out the same, no
//! preference was needed. If not, they differ exactly where the sides conflict.

use crate::art::{Layer, Layers, Style, Tile, Tilesets};
use crate::base::id::Id;
use crate::base::table::Table;
use crate::base::versions::{Side, Versions};
use crate::games::registry::Object;
use crate::model::game::{About, Art, Game, Sheet, Tuning};
use crate::model::level::{Level, Settings};
use crate::model::outline::Outline;
use crate::model::terrain::TerrainGrid;
use crate::schema::{self, Setting, Target, places};
use std::collections::BTreeSet;

pub enum Merged<T> {
    Clean(T),
    /// Each has all the changes that do not conflict, and one side's of those that do.
    Conflict {
        ours: T,
        theirs: T,
    },
    /// No part of one side can be put beside a part of the other.
    Incompatible,
}

/// The defaults are for a file whose parts cannot be mixed, as two runs' cannot.
pub trait Merge: Clone + PartialEq {
    /// Whether both sides' changes can be taken part by part.
    fn are_compatible(_base: &Self, _ours: &Self, _theirs: &Self) -> bool {
        false
    }

    fn merge_parts(versions: Versions<&Self>) -> Self {
        versions.pick().clone()
    }
}

pub fn merge<T: Merge>(base: &T, ours: &T, theirs: &T) -> Merged<T> {
    if ours != base && theirs != base && ours != theirs && !T::are_compatible(base, ours, theirs) {
        return Merged::Incompatible;
    }
    let [ours, theirs] = [Side::Ours, Side::Theirs]
        .map(|preferred| Versions { base, ours, theirs, preferred }.merge(T::merge_parts));
    if ours == theirs { Merged::Clean(ours) } else { Merged::Conflict { ours, theirs } }
}

impl Merge for Game {
    fn are_compatible(base: &Self, ours: &Self, theirs: &Self) -> bool {
        [ours, theirs].iter().all(|side| side.tuning.kind() == base.tuning.kind())
    }

    fn merge_parts(games: Versions<&Self>) -> Self {
        let sheets = games.map(|game| {
            game.sheets.iter().map(|(name, sheet)| (name.clone(), sheet)).collect::<Vec<_>>()
        });
        let (levels, stamps) =
            (games.map(|game| &game.levels[..]), games.map(|game| &game.stamps[..]));
        let tunings = games.map(|game| &game.tuning);
        let mut tuning = Tuning::merge(tunings);
        restore_linked_entries(&mut tuning, tunings);
        Self {
            format: games.ours.format,
            id: games.map(|game| game.id).pick(),
            about: About::merge(games.map(|game| &game.about)),
            levels: levels.merge_in_order(|file| file.to_lowercase(), |file| file.pick().clone()),
            sheets: sheets.merge_by_key(Sheet::merge).into_iter().collect(),
            art: Art::merge(games.map(|game| &game.art)),
            tuning,
            tilesets: merge_tilesets(games.map(|game| &game.tilesets)),
            materials: merge_whole_entries(games.map(|game| &game.materials)),
            rule_sets: merge_whole_entries(games.map(|game| &game.rule_sets)),
            stamps: stamps.merge_in_order(|stamp| stamp.name.clone(), |stamp| stamp.pick().clone()),
            paths: merge_whole_entries(games.map(|game| &game.paths)),
            comments: games.map(|game| &game.comments).pick().clone(),
        }
    }
}

impl Merge for Level {
    fn are_compatible(base: &Self, ours: &Self, theirs: &Self) -> bool {
        let moved_under = |a, b| has_moved_its_content(base, a) && has_placed_anything(base, b);
        let resized_apart = [ours, theirs].iter().all(|side| side.size() != base.size())
            && ours.size() != theirs.size();
        let kinds_differ = [ours, theirs].iter().any(|side| side.kind() != base.kind());
        !(kinds_differ || resized_apart || moved_under(ours, theirs) || moved_under(theirs, ours))
    }

    fn merge_parts(levels: Versions<&Self>) -> Self {
        let objects = levels.map(|level| level.objects.iter().collect::<Vec<_>>());
        let (settings, layers) =
            (levels.map(|level| &level.settings), levels.map(|level| &level.layers[..]));
        let mut merged = Self {
            format: levels.ours.format,
            name: levels.map(|level| &level.name).pick().clone(),
            settings: Settings::merge(settings),
            objects: objects.merge_by_key(Object::merge).into_iter().collect(),
            outline: Outline::merge(levels.map(|level| &level.outline)),
            terrain: levels.map(|level| &level.terrain).merge(merge_terrain),
            tilesets: merge_tilesets(levels.map(|level| &level.tilesets)),
            layers: Layers(layers.merge_in_order(|layer| layer.id, merge_layer)),
            comments: levels.map(|level| &level.comments).pick().clone(),
        };
        restore_linked_objects(&mut merged, levels);
        merged
    }
}

fn merge_tilesets(sets: Versions<&Tilesets>) -> Tilesets {
    let sets = sets.map(|sets| Vec::from_iter(sets.iter()));
    sets.pick_by_key().collect()
}

fn merge_whole_entries<T: Clone + PartialEq>(tables: Versions<&Table<T>>) -> Table<T> {
    let tables = tables.map(|table| Vec::from_iter(table.iter()));
    tables.pick_by_key().collect()
}

fn merge_terrain(terrains: Versions<&TerrainGrid>) -> TerrainGrid {
    let mut merged = TerrainGrid::new(terrains.map(TerrainGrid::size).pick());
    let mut row = Vec::new();
    for y in 0..merged.size().y {
        row.clear();
        row.extend(
            (0..merged.size().x).map(|x| terrains.map(|terrain| terrain.get((x, y).into())).pick()),
        );
        merged.set_row(y, &row);
    }
    merged
}

fn merge_layer(layers: Versions<&Layer>) -> Layer {
    let (tiles, mut merged) = (layers.map(|layer| &layer.tiles), layers.ours.tiles.clone());
    for cell in tiles.base.differences(tiles.theirs) {
        let stacks = tiles.map(|version| version.stack(cell).collect::<Vec<Tile>>());
        merged.set_stack(cell, stacks.pick());
    }
    Layer {
        id: layers.ours.id,
        style: Style::merge(layers.map(|layer| &layer.style)),
        auto: layers.map(|layer| layer.auto).pick(),
        tiles: merged,
    }
}

/// Of each object of `side` that `base` has too, whether it is where it was.
fn stayed<'a>(base: &'a Level, side: &'a Level) -> impl Iterator<Item = bool> + 'a {
    side.objects.iter().filter_map(|(id, now)| {
        let was = base.objects.get(id)?;
        Some(was == now || places(&**was) == places(&**now))
    })
}

/// Whether a resize may have cut or shifted it, so that a place no longer means what it did.
fn has_moved_its_content(base: &Level, side: &Level) -> bool {
    let kept_its_corner = || {
        let (still, moved): (Vec<bool>, _) = stayed(base, side).partition(|stayed| *stayed);
        !still.is_empty() && still.len() >= moved.len()
    };
    side.size() != base.size() && !(side.size().cmpge(base.size()).all() && kept_its_corner())
}

fn has_placed_anything(base: &Level, side: &Level) -> bool {
    let is_as_it_was = |layer: &Layer| {
        let was = base.layers.find(Some(layer.id));
        was.is_some_and(|was| {
            was.tiles == layer.tiles && was.grid_transform() == layer.grid_transform()
        })
    };
    side.size() != base.size()
        || side.terrain != base.terrain
        || !side.layers.iter().all(is_as_it_was)
        || stayed(base, side).filter(|stayed| *stayed).count() < side.objects.len()
        || places(&*side.settings) != places(&*base.settings)
}

fn links_in_level(level: &Level) -> BTreeSet<(Target, Id)> {
    let of_objects = level.objects.iter().flat_map(|(_, object)| schema::links(&**object));
    of_objects.chain(schema::links(&*level.settings)).collect()
}

/// Where one side has deleted what the other has linked to, the sides conflict.
fn restore_linked_objects(merged: &mut Level, levels: Versions<&Level>) {
    let (preferred, other) = levels.by_preference();
    for &(target, id) in links_in_level(merged).difference(&links_in_level(other)) {
        if target.is_object() && !merged.objects.contains(id) {
            merged.objects.extend(preferred.objects.get(id).map(|object| (id, object.clone())));
        } else if target == Target::Layer && merged.layers.find(Some(id)).is_none() {
            merged.layers.extend(preferred.layers.find(Some(id)).cloned());
        }
    }
}

fn tuning_links(tuning: &Tuning) -> BTreeSet<(Target, Id)> {
    let entries = tuning.libraries().flat_map(|library| library.entries());
    entries.flat_map(|(_, entry)| schema::links(entry)).chain(schema::links(&**tuning)).collect()
}

/// As [`restore_linked_objects`], for the entries of a game's libraries.
fn restore_linked_entries(merged: &mut Tuning, tunings: Versions<&Tuning>) {
    let (preferred, other) = tunings.by_preference();
    for &(target, id) in tuning_links(merged).difference(&tuning_links(other)) {
        if let Target::Entry(noun) = target
            && let Some(library) =
                merged.library_mut(noun).filter(|entries| entries.entry(id).is_none())
            && let Some(text) = preferred.library(noun).and_then(|entries| entries.entry_as_ron(id))
        {
            library.add_from_ron(id, &text).expect("an entry reads back as it was written");
        }
    }
}
