//! Draws a level's art layers.

use super::picture::Picture;
use crate::art::{Layer, Repeat, Tiles, Tileset, Tilesets};
use crate::base::grid::{Area, Content, Flips, GridTransform};
use crate::base::hash::Digest;
use crate::base::math::Rect;
use crate::base::memo::Memo;
use crate::base::sort::SharedSort;
use crate::model::level::Level;
use crate::scene::{Color, Detail, Frame, Item, Parallax, Piece, Scene, TileLayer};
use glam::{BVec2, IVec2, Vec2};
use smol_str::SmolStr;
use std::collections::BTreeMap;

/// Adds the layers that are in front of the action, or those behind it.
pub fn draw(level: &Level, front: bool, scene: &mut Scene) {
    for layer in
        level.layers.iter().filter(|layer| layer.style.front == front && !layer.style.hidden)
    {
        let (style, grid_transform) = (&layer.style, layer.grid_transform());
        let color = style.tint.faded(style.opacity / 100.0);
        scene.add(Item::Parallax(layer.parallax()));
        if !style.image.is_empty() {
            scene.tile_layer(Wallpaper::of(layer, level.size()), color);
        }
        if !layer.tiles.is_empty() {
            draw_tiles(&layer.tiles, &level.tilesets, grid_transform, color, scene);
        }
        let pictures = level.all::<Picture>().map(|(_, picture)| picture);
        let mut pictures: Vec<_> =
            pictures.filter(|placed| placed.layer == Some(layer.id)).collect();
        pictures.shared_sort_by_key(|picture| picture.order);
        pictures.into_iter().for_each(|picture| picture.draw_tinted(color, scene));
        scene.add(Item::Parallax(Parallax::NONE));
    }
}

pub fn draw_tiles(
    tiles: &Tiles,
    sets: &Tilesets,
    grid_transform: GridTransform,
    color: Color,
    scene: &mut Scene,
) {
    let (tiles, overhang, look) = (tiles.clone(), sets.overhang(), Digest::of(sets));
    scene.tile_layer(
        LayerTiles { tiles, sets: sets.clone(), grid_transform, overhang, look },
        color,
    );
}

/// Adds the pictures that belong to no layer.
pub fn draw_without_layers(level: &Level, scene: &mut Scene) {
    let loose =
        level.all::<Picture>().filter(|(_, placed)| level.layers.find(placed.layer).is_none());
    loose.for_each(|(_, picture)| picture.draw_tinted(Color::WHITE, scene));
}

/// The scale at which the level's first tiles of its own are as large as in their picture.
pub fn own_scale(level: &Level) -> f32 {
    let cell = |set: &Tileset| set.material.is_none().then(|| set.cell().x);
    let of_layer = |layer: &Layer| {
        let mut tiles = layer.tiles.planes().iter().flat_map(|plane| plane.iter());
        let side = tiles.find_map(|(_, tile)| cell(level.tilesets.get(tile.set())?))?;
        Some(side / layer.grid_transform().cell.x)
    };
    // With only placed pictures, a tileset still tells what one cell was.
    let of_tileset =
        || Some(level.tilesets.iter().find_map(|(_, set)| cell(set))? / super::terrain::CELL);
    level.layers.iter().find_map(of_layer).or_else(of_tileset).unwrap_or(1.0)
}

#[derive(Debug)]
struct LayerTiles {
    tiles: Tiles,
    sets: Tilesets,
    grid_transform: GridTransform,
    overhang: i32,
    look: Digest,
}

impl TileLayer for LayerTiles {
    fn digest(&self) -> Digest {
        Digest::of(&(self.tiles.digest(), self.look))
    }

    fn digest_within(&self, area: Area) -> Digest {
        let planes =
            self.tiles.planes().iter().map(|tiles| tiles.digest_within(area.grown(self.overhang)));
        planes.fold(self.look, |below, plane| Digest::of(&(below, plane)))
    }

    fn grid_transform(&self) -> GridTransform {
        self.grid_transform
    }

    fn blocks(&self) -> Vec<(Area, Digest)> {
        let mut blocks = BTreeMap::new();
        for (area, digest) in self.tiles.planes().iter().flat_map(|plane| plane.blocks()) {
            let (_, below) = blocks.entry(area.min.to_array()).or_insert((area, self.look));
            *below = Digest::of(&(*below, digest));
        }
        blocks.into_values().collect()
    }

    fn pieces(&self, area: Area, detail: Detail, draw: &mut dyn FnMut(Piece)) {
        let clock = if let Detail::Full { clock } = detail { clock } else { 0.0 };
        let GridTransform { origin, cell: side } = self.grid_transform;
        let mut looks = Memo::default();
        for plane in self.tiles.planes() {
            plane.within(area.grown(self.overhang)).for_each(|(cell, tile)| {
                let Some(look) = looks.get(tile.code(), || self.sets.look(tile, clock)) else {
                    return;
                };
                let foot = (cell + IVec2::Y).as_vec2();
                let place = |at: Vec2| origin + (foot + at) * side;
                let rect = Rect { min: place(look.rect.min), max: place(look.rect.max) };
                let (picture, frame) = (look.picture, look.frame);
                draw(Piece { key: tile.code(), picture, frame, rect, flips: tile.flips() });
            });
        }
    }
}

/// A layer's image, once or over and over.
#[derive(Debug)]
struct Wallpaper {
    picture: SmolStr,
    grid_transform: GridTransform,
    copies: Area,
}

impl Wallpaper {
    fn of(layer: &Layer, level: Vec2) -> Self {
        let repeats = |way| [way, Repeat::Both].contains(&layer.style.repeat);
        let ways = BVec2::new(repeats(Repeat::Across), repeats(Repeat::Down));
        let grid_transform = layer.grid_transform();
        let reach = if layer.has_parallax() {
            level * layer.style.parallax.abs() + level
        } else {
            Vec2::ZERO
        };
        let all = grid_transform.under(Rect::of_size(level).grown(reach));
        let copies = Area {
            min: IVec2::select(ways, all.min, IVec2::ZERO),
            max: IVec2::select(ways, all.max, IVec2::ONE),
        };
        Self { picture: layer.style.image.clone(), grid_transform, copies }
    }
}

impl TileLayer for Wallpaper {
    fn digest(&self) -> Digest {
        Digest::of(&(&self.picture, self.copies))
    }

    fn digest_within(&self, _: Area) -> Digest {
        self.digest()
    }

    fn grid_transform(&self) -> GridTransform {
        self.grid_transform
    }

    fn blocks(&self) -> Vec<(Area, Digest)> {
        Vec::new()
    }

    fn pieces(&self, area: Area, _: Detail, draw: &mut dyn FnMut(Piece)) {
        for cell in area.intersect(self.copies).cells() {
            let (frame, rect) = (Frame::Animated(0), self.grid_transform.rect(Area::of(cell)));
            draw(Piece { key: 0, picture: &self.picture, frame, rect, flips: Flips::default() });
        }
    }
}
