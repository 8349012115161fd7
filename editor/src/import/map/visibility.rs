//! What of a map's terrain its art shows, and which of its layers is only a mask over that art.

use super::names::Words;
use super::silhouette::MOST_IN_A_MASK;
use super::{Layer, Map};
use std::collections::{BTreeMap, BTreeSet};
use triptych_core::Vec2;
use triptych_core::art::Tile;
use triptych_core::base::grid::Grid;
use triptych_core::base::math::Rect;
use triptych_core::model::terrain::{CELL, CELLS, PlainTerrain, Terrain, TerrainGrid};

/// So many places are enough to judge by.
const SAMPLES: usize = 200;

fn tiles_at(layer: &Layer, point: Vec2) -> impl Iterator<Item = Tile> {
    layer.tiles.stack(((point - layer.style.offset) / layer.style.tile).floor().as_ivec2())
}

/// Any but these tiles.
fn has_art_at(layer: &Layer, point: Vec2, but: &BTreeSet<Tile>) -> bool {
    let within = point - layer.style.offset;
    let mut pictures = layer.pictures.iter().chain(layer.objects.iter().flat_map(|it| &it.look));
    tiles_at(layer, point).any(|tile| !but.contains(&tile))
        || (!layer.style.image.is_empty() && Rect::of_size(layer.style.tile).contains(within))
        || pictures.any(|picture| Rect::centred(picture.at, picture.size).contains(within))
}

/// The tiles that are often seen where there is only air.
fn fillers(map: &Map, ground: &TerrainGrid, zoom: f32) -> BTreeSet<Tile> {
    let (step, mut counts) = ((ground.area().count() as usize / SAMPLES) | 1, BTreeMap::new());
    let air = Vec::from_iter(
        ground.area().cells().step_by(step).filter(|it| ground.get(*it) == Terrain::Air),
    );
    for (cell, layer) in air.iter().flat_map(|cell| map.layers.iter().map(move |it| (cell, it))) {
        tiles_at(layer, CELLS.centre(*cell) / zoom)
            .for_each(|tile| *counts.entry(tile).or_insert(0) += 1);
    }
    counts.into_iter().filter(|(_, count)| count * 10 > air.len()).map(|(tile, _)| tile).collect()
}

fn is_mostly<T>(all: &[T], test: impl Fn(&T) -> bool) -> bool {
    let samples = all.iter().step_by(all.len().div_ceil(SAMPLES).max(1));
    samples.map(|item| if test(item) { 1 } else { -1 }).sum::<i32>() > 0
}

/// Hides each collision layer that lies over real art.
pub fn hide_masks(map: &mut Map) {
    for index in 0..map.layers.len() {
        let mask = &map.layers[index];
        if !mask.says(Words::says_collision) || !mask.values.is_empty() || mask.style.hidden {
            continue;
        }
        let is_faint = mask.style.opacity < 100.0;
        let is_art = |layer: &&Layer| {
            !layer.style.hidden
                && !layer.says(Words::says_collision)
                && (is_faint || !layer.is_scenery())
        };
        let art = Vec::from_iter(map.layers.iter().filter(is_art));
        let mut cells = Vec::new();
        mask.tiles.planes().iter().flat_map(Grid::iter).for_each(|(cell, _)| cells.push(cell));
        let covers_art = is_mostly(&cells, |cell| {
            let middle = mask.style.offset + (cell.as_vec2() + 0.5) * mask.style.tile;
            art.iter().any(|layer| has_art_at(layer, middle, &BTreeSet::new()))
        });
        if covers_art && (is_faint || mask.tiles.distinct().len() <= MOST_IN_A_MASK / 4) {
            map.layers[index].style.hidden = true;
        }
    }
}

/// The terrains that a player would not see, unless they were drawn in our art.
pub fn unseen(map: &Map, ground: &TerrainGrid, zoom: f32) -> Vec<PlainTerrain> {
    let name = |terrain: Terrain| match terrain.row().bedrock && terrain != Terrain::Ice {
        true => Terrain::Solid.row().name,
        false => terrain.row().name,
    };
    let (mut cells, mut run, mut last) = (BTreeMap::<_, Vec<_>>::new(), Vec::new(), Terrain::Solid);
    // Cells that are alike come in long runs, which need only one look-up.
    ground.grid().iter().filter(|(_, it)| *it != Terrain::Invisible).for_each(|(cell, terrain)| {
        if terrain != last {
            cells.entry(name(std::mem::replace(&mut last, terrain))).or_default().append(&mut run);
        }
        run.push(cell);
    });
    cells.entry(name(last)).or_default().append(&mut run);
    cells.retain(|_, cells| !cells.is_empty());
    let (fillers, none) = (fillers(map, ground, zoom), BTreeSet::new());
    let is_unseen = |(name, cells): &(&str, Vec<_>)| {
        // A map may have all its art in one layer, but a background shows no hazard.
        let is_ground = [Terrain::Solid, Terrain::Ledge].iter().any(|it| it.row().name == *name);
        let shows =
            |layer: &&Layer| !layer.style.hidden && (is_ground || map.heeds_tiles_in(layer));
        let art = Vec::from_iter(map.layers.iter().filter(shows));
        !is_mostly(cells, |cell| {
            let quarters = Rect::centred(CELLS.centre(*cell), Vec2::splat(CELL / 2.0)).corners();
            quarters.iter().any(|at| {
                art.iter().any(|layer| {
                    has_art_at(layer, *at / zoom, if is_ground { &none } else { &fillers })
                })
            })
        })
    };
    cells
        .into_iter()
        .filter(is_unseen)
        .filter_map(|(name, _)| name.to_owned().try_into().ok())
        .collect()
}
