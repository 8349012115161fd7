//! Brings a level's tiles into line with a change to its materials, its size or its game.

use super::matcher::{self, Output, Source};
use super::program::Program;
use std::collections::BTreeMap;
use triptych_core::art::{AutoTiling, Layer, Tile, Tiles, Tileset, Tilesets};
use triptych_core::base::grid::{Area, Grid};
use triptych_core::base::id::Link;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::{IVec2, Vec2};

/// Work is done in squares of this side, so that it takes no more memory in a larger level.
const BLOCK: i32 = 48;

/// Rules, and what they read.
type Pass<'a> = (&'a Program, Source<'a>);

/// One of a program's tilesets, how far it is moved, and the quarter that it is cut to.
type Derived = (usize, [i32; 2], Option<[u8; 2]>);

/// Writes outputs into one layer.
struct Writer<'a> {
    layer: &'a mut Layer,
    sets: &'a mut Tilesets,
    /// Their numbers in the level.
    numbers: BTreeMap<Derived, Option<u16>>,
}

impl<'a> Writer<'a> {
    fn new(level: &'a mut Level, layer: usize) -> Self {
        Self {
            layer: &mut level.layers[layer],
            sets: &mut level.tilesets,
            numbers: BTreeMap::new(),
        }
    }

    fn tile(&mut self, program: &Program, Output { tileset, part }: Output) -> Option<Tile> {
        let number =
            self.numbers.entry((tileset, part.at.into(), part.quarter)).or_insert_with(|| {
                let set = &program.tilesets[tileset];
                let offset =
                    [0, 1].map(|axis| set.offset[axis].saturating_add(part.at[axis] as i16));
                self.sets.adopt(&Tileset {
                    offset,
                    quarter: part.quarter,
                    material: None,
                    ..set.clone()
                })
            });
        Some(Tile::new((*number)?, part.index)?.flipped(part.flips))
    }

    /// Rewrites the cells for which the versions differ. Those that have been laid down are `forced`:
    /// they are rewritten unless they have brought a tile that no rule makes.
    fn update(&mut self, area: Area, old: Option<Pass>, new: Pass, forced: &Grid<bool>) {
        let (program, source) = new;
        let area = area.intersect(source.extent);
        let before = old.map(|(program, source)| (program, matcher::run(program, source, area)));
        let (after, mut stack) = (matcher::run(program, source, area), Vec::new());
        for (index, cell) in area.cells().enumerate() {
            let outputs = after.at(index);
            let is_kept = before.as_ref().is_some_and(|(old, before)| {
                let is_same = |(a, b): (&Output, &Output)| {
                    a.part == b.part
                        && (std::ptr::eq(*old, program) && a.tileset == b.tileset
                            || old.tilesets[a.tileset] == program.tilesets[b.tileset])
                };
                before.at(index).len() == outputs.len()
                    && before.at(index).iter().zip(outputs).all(is_same)
            });
            let is_foreign = |tile: Tile| {
                let set = self.sets.get(tile.set());
                !set.is_some_and(|set| set.material.is_some() || program.makes(set, tile.index()))
            };
            let has_foreign = || self.layer.tiles.stack(cell).any(is_foreign);
            let stays = if forced.get(cell) { has_foreign() } else { is_kept };
            if stays {
                continue;
            }
            let marker = self.layer.marker(cell, self.sets);
            // It was pasted from another game, and its tiles are all that is known of it.
            if marker
                .and_then(|it| self.sets.material(it))
                .is_some_and(|id| program.unknown.contains(&id))
            {
                continue;
            }
            stack.extend(marker.map(|marker| marker.flipped(Default::default())));
            stack.extend(outputs.iter().filter_map(|output| self.tile(program, *output)));
            self.layer.tiles.set_stack(cell, stack.drain(..));
        }
    }
}

fn blocks(area: Area) -> impl Iterator<Item = Area> {
    let count = Area::at(IVec2::ZERO, (area.size() + BLOCK - 1) / BLOCK);
    count
        .cells()
        .map(move |at| Area::at(area.min + at * BLOCK, IVec2::splat(BLOCK)).intersect(area))
}

/// The place of each layer that rules write, with its settings and the layer that they read.
fn auto_layers(level: &Level) -> impl Iterator<Item = (usize, AutoTiling, &Layer)> {
    level.layers.iter().enumerate().filter_map(|(index, layer)| {
        let auto = layer.auto?;
        Some((index, auto, level.layers.find(auto.source.or(Some(layer.id)))?))
    })
}

fn source<'a>(level: &'a Level, layer: &'a Layer) -> Source<'a> {
    Source { tiles: &layer.tiles, sets: &level.tilesets, extent: layer.extent(level.size()) }
}

/// `level` is `before` with some cells changed, of the terrain or else of the layer `onto`. It costs
/// what has changed.
pub fn follow_edit(game: &Game, before: &Level, level: &mut Level, onto: Link) {
    if level.layers.iter().all(|layer| layer.auto.is_none()) {
        return;
    }
    let (edited, none) = (level.clone(), Tiles::default());
    let was = |layer: &Layer| before.layers.find(Some(layer.id));
    let changes = |layer: &Layer| layer.tiles.differences(was(layer).map_or(&none, |it| &it.tiles));
    for (index, auto, read) in auto_layers(&edited) {
        let is_painted = |cell: &IVec2| {
            let now = read.material(*cell, &edited.tilesets);
            now != was(read).and_then(|layer| layer.material(*cell, &before.tilesets))
                || (now.is_some() && read.tiles.stack(*cell).count() == 1)
        };
        let (mut changed, own) =
            (changes(read), auto.source.map(|_| changes(&edited.layers[index])));
        let is_by_hand = onto.is_some() && !changed.iter().any(is_painted);
        if is_by_hand || (changed.is_empty() && own.as_ref().is_none_or(Vec::is_empty)) {
            continue;
        }
        let Some(program) = Program::of(game, auto, &edited.tilesets) else { continue };
        let forced = own.as_ref().unwrap_or(&changed).iter().map(|cell| (*cell, true)).collect();
        changed.extend(own.into_iter().flatten());
        let mut touched = BTreeMap::new();
        for cell in changed {
            let area = touched.entry((cell / BLOCK).to_array()).or_insert(Area::of(cell));
            *area = area.union(Area::of(cell));
        }
        let new = source(&edited, read);
        let old = Source {
            tiles: was(read).map_or(&none, |it| &it.tiles),
            sets: &before.tilesets,
            ..new
        };
        let mut writer = Writer::new(level, index);
        for area in touched.into_values().map(|area| area.grown(program.radius + program.reach)) {
            writer.update(area, Some((&program, old)), (&program, new), &forced);
        }
    }
}

/// The level has been resized, and its old edges are now those of a rectangle at `corner`.
pub fn follow_resize(game: &Game, corner: Vec2, old_size: Vec2, level: &mut Level) {
    let edited = level.clone();
    for (index, auto, read) in auto_layers(&edited) {
        let Some(program) = Program::of(game, auto, &edited.tilesets) else { continue };
        let (new, moved) = (source(&edited, read), (corner / read.grid_transform().cell).round());
        let old = Source { extent: read.extent(old_size).shifted(moved.as_ivec2()), ..new };
        let inner = old.extent.intersect(new.extent).grown(-program.radius - program.reach);
        let mut writer = Writer::new(level, index);
        for area in blocks(new.extent).filter(|area| area.intersect(inner) != *area) {
            writer.update(area, Some((&program, old)), (&program, new), &Grid::default());
        }
    }
}

/// The level as it is once its game's materials or rule sets have changed, if that affects it.
pub fn follow_game(before: &Game, game: &Game, level: &Level) -> Option<Level> {
    let mut changed = None;
    for (index, auto, read) in auto_layers(level) {
        let [old, new] = [before, game].map(|game| Program::of(game, auto, &level.tilesets));
        let Some(new) = new.filter(|new| old.as_ref() != Some(new)) else { continue };
        let read = source(level, read);
        let mut writer = Writer::new(changed.get_or_insert_with(|| level.clone()), index);
        for area in blocks(read.extent) {
            writer.update(
                area,
                old.as_ref().map(|old| (old, read)),
                (&new, read),
                &Grid::default(),
            );
        }
    }
    changed.map(|level| without_spare_tilesets(game, level))
}

/// Each offset that a rule has had took one of the level's tilesets, of which there are only 510.
fn without_spare_tilesets(game: &Game, mut level: Level) -> Level {
    let mut is_used = [false; Tile::SETS as usize];
    for plane in level.layers.iter().flat_map(|layer| layer.tiles.planes()) {
        plane.iter().for_each(|(_, tile)| is_used[usize::from(tile.set())] = true);
    }
    let is_spare = |number: u16, set: &Tileset| {
        is_used.get(usize::from(number)) == Some(&false)
            && game.tile_rules().any(|(_, own, _)| own.is_cut_like(set) && own.offset != set.offset)
    };
    let kept = level.tilesets.iter().filter(|(number, set)| !is_spare(*number, set));
    level.tilesets = kept.map(|(number, set)| (number, set.clone())).collect();
    level
}

/// Gives every cell what the rules say, in place of imported tiles and those placed by hand.
pub fn redo(game: &Game, level: &mut Level, is_wanted: impl Fn(&Layer) -> bool) {
    let edited = level.clone();
    for (index, auto, read) in
        auto_layers(&edited).filter(|(index, ..)| is_wanted(&edited.layers[*index]))
    {
        let Some(program) = Program::of(game, auto, &edited.tilesets) else { continue };
        let (read, mut writer) = (source(&edited, read), Writer::new(level, index));
        blocks(read.extent)
            .for_each(|area| writer.update(area, None, (&program, read), &Grid::default()));
    }
}
