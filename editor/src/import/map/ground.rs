//! Lays out a map's terrain, once it is known what each of its sources means.

use super::labels;
use super::names::Words;
use super::raster::Raster;
use super::sources::{self, Meanings, TerrainSource, first_meaning};
use super::{Layer, Map, MapObject, OURS, Outline};
use std::collections::BTreeMap;
use triptych_core::art::Tile;
use triptych_core::base::grid::{Area, Content};
use triptych_core::base::math::Rect;
use triptych_core::base::memo::Memo;
use triptych_core::model::terrain::{CELL, Terrain};
use triptych_core::{IVec2, Vec2};

/// It cannot if it is a point, or moves, or is named for something else.
pub fn can_be_terrain(map: &Map, layer: &Layer, object: &MapObject) -> bool {
    !object.properties.contains_key(OURS)
        && object.outline.bounds().size() != Vec2::ZERO
        && !labels::moves(map, layer, object)
        && labels::guess(&object.class).is_none()
        && (labels::guess(&object.name).is_none() || Words::of(&object.class).is_terrain())
}

/// The terrain that an object is, unless it is one of the level's own.
pub fn of_object(
    map: &Map,
    layer: &Layer,
    object: &MapObject,
    meanings: &Meanings,
) -> Option<Terrain> {
    let marks = sources::object_marks(map, object).into_iter();
    let terrain = first_meaning(meanings, marks.chain([TerrainSource::of_layer(layer)]))?;
    let is_platform = [&object.class, &object.name]
        .iter()
        .any(|name| Words::of(name).are_all("platform") && !name.is_empty());
    let terrain = match (terrain, &object.outline) {
        (Terrain::Solid, Outline::Line(_)) if is_platform => Terrain::Ledge,
        (Terrain::Ledge, area) if is_platform && area.bounds().size().y > 1.5 * map.tile.y => {
            Terrain::Solid
        }
        _ => terrain,
    };
    can_be_terrain(map, layer, object).then_some(terrain)
}

/// The terrain that our own export wrote on a tile.
pub fn exact(map: &Map, tile: Tile) -> Option<Terrain> {
    let text = map.notes_on(tile)?.properties.get(OURS).filter(|text| !text.is_empty())?;
    Terrain::read(&mut text.as_str()).inspect_err(|error| log::warn!("{OURS}: {error}")).ok()
}

/// The parts of a tile that are terrain, as it is flipped, unless that is all of it.
fn shapes(map: &Map, tile: Tile, terrain: Terrain, meanings: &Meanings) -> Vec<(Outline, Terrain)> {
    let (Some(notes), flips) = (map.notes_on(tile), tile.flips()) else { return Vec::new() };
    let flip = |point: Vec2| {
        let point = if flips.diagonal { Vec2::new(point.y, point.x) } else { point };
        Vec2::select([flips.across, flips.down].into(), 1.0 - point, point)
    };
    let is_used = first_meaning(meanings, [TerrainSource::Shapes]).is_some();
    let drawn = notes.shapes.iter().filter(|_| is_used).map(|shape| {
        (shape.outline.mapped(flip), first_meaning(meanings, shape.mark()).unwrap_or(terrain))
    });
    let traced = notes.silhouette.iter().filter(|_| terrain == Terrain::Solid);
    drawn.chain(traced.map(|outline| (outline.mapped(flip), terrain))).collect()
}

fn of_tile(map: &Map, layer: &Layer, tile: Tile, meanings: &Meanings) -> Option<Terrain> {
    let marks = sources::tile_marks(map, tile).into_iter().filter(|_| map.heeds_tiles_in(layer));
    let terrain = first_meaning(meanings, marks.chain([TerrainSource::of_layer(layer)]))?;
    let is_open = sources::is_never_solid(map, tile) || labels::of_tile(map, tile).is_some();
    (terrain != Terrain::Solid || !is_open).then_some(terrain)
}

/// `zoom` is the level's pixels to one of the map's.
pub fn lay(map: &Map, meanings: &Meanings, zoom: f32) -> Raster {
    let size = (map.size * zoom / CELL - 0.01).ceil().as_ivec2();
    let mut raster = Raster::new(size.clamp(IVec2::ONE, Area::ALL.max));
    for layer in &map.layers {
        lay_cells(map, layer, meanings, zoom, &mut raster);
        for object in &layer.objects {
            let Some(terrain) = of_object(map, layer, object, meanings) else { continue };
            let outline = object.outline.mapped(|point| (point + layer.style.offset) * zoom);
            let shapes = object.tile.map(|tile| shapes(map, tile, terrain, meanings));
            match (outline.points(), shapes.filter(|shapes| !shapes.is_empty())) {
                (&[first, across, _, down], Some(shapes)) => {
                    let place = |at: Vec2| first + (across - first) * at.x + (down - first) * at.y;
                    shapes
                        .iter()
                        .for_each(|(shape, own)| raster.outline(&shape.mapped(place), *own))
                }
                _ => raster.outline(&outline, terrain),
            }
        }
    }
    raster
}

fn lay_cells(map: &Map, layer: &Layer, meanings: &Meanings, zoom: f32, raster: &mut Raster) {
    let side = layer.style.tile * zoom;
    let corner = |cell: IVec2| layer.style.offset * zoom + cell.as_vec2() * side;
    for (name, cells) in &layer.values {
        if let Some(terrain) = first_meaning(meanings, [TerrainSource::of_value(layer, name)]) {
            cells.iter().for_each(|(cell, _)| raster.rect(Rect::at(corner(cell), side), terrain));
        }
    }
    let may_be_terrain =
        map.has_notes() || first_meaning(meanings, [TerrainSource::of_layer(layer)]).is_some();
    let planes = layer.tiles.planes().iter().filter(|_| may_be_terrain && layer.values.is_empty());
    let meaning = |tile: Tile| {
        let (terrain, shapes) = match exact(map, tile) {
            Some(terrain) => (terrain, Vec::new()),
            None => {
                let terrain = of_tile(map, layer, tile, meanings)?;
                (terrain, shapes(map, tile, terrain, meanings))
            }
        };
        Some((terrain, map.tilesets.look(tile, 0.0)?.rect.shifted(Vec2::Y), shapes))
    };
    let is_on_cells = side == Vec2::splat(CELL) && layer.style.offset == Vec2::ZERO;
    for plane in planes {
        let all = BTreeMap::from_iter(plane.contents().filter_map(|it| Some((it, meaning(it)?))));
        let mut known = Memo::default();
        plane.iter().for_each(|(cell, tile)| {
            let Some((terrain, rect, shapes)) = known.get(tile.code(), || all.get(&tile)) else {
                return;
            };
            if is_on_cells && shapes.is_empty() && *rect == Rect::of_size(Vec2::ONE) {
                return raster.fill(cell, *terrain);
            }
            let rect = Rect::at(corner(cell) + rect.min * side, rect.size() * side);
            if shapes.is_empty() {
                raster.rect(rect, *terrain);
            }
            for (shape, terrain) in shapes {
                raster.outline(&shape.mapped(|point| rect.min + point * rect.size()), *terrain)
            }
        });
    }
}
