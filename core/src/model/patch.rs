//! Cells that have been lifted from a level: what a brush, the clipboard and a stamp hold.

use crate::art::{Layer, Layers, Tile, Tiles, Tileset, Tilesets};
use crate::base::grid::{Area, Grid, GridTransform, Turn};
use crate::base::id::{Id, Link};
use crate::base::math::Rect;
use crate::base::table::Table;
use crate::games::registry::Object;
use crate::model::level::Level;
use crate::model::terrain::{CELL, CELLS, Slope, Terrain, TerrainGrid};
use crate::schema::Setting;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use std::collections::BTreeMap;

/// Its empty cells are see-through: laying it down leaves what is under them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    /// Its top left corner in the level that it came from.
    #[serde(deserialize_with = "Setting::read")]
    pub corner: Vec2,
    /// It gives the patch its size, even when it is all air.
    pub terrain: TerrainGrid,
    /// Each is offset from the corner.
    #[serde(default, skip_serializing_if = "Layers::is_empty")]
    pub layers: Layers,
    #[serde(default, skip_serializing_if = "Tilesets::is_empty")]
    pub tilesets: Tilesets,
    /// It came from one art layer, counts in that layer's cells, and goes onto any other.
    #[serde(default)]
    pub only_art: bool,
}

/// A brush that is saved with the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stamp {
    pub name: SmolStr,
    pub cells: Patch,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub objects: Table<Object>,
}

/// The cells of a layer whose middles are in the chosen cells of terrain.
fn under_choice<'a>(layer: &'a Layer, chosen: &'a Grid<bool>) -> impl Iterator<Item = IVec2> + 'a {
    let cells = layer.tiles.cells(layer.grid_transform().under(CELLS.rect(chosen.span())));
    cells.filter(|cell| chosen.get(CELLS.cell_at(layer.grid_transform().centre(*cell))))
}

/// What a choice of cells is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// With the tiles that its materials give it.
    Terrain,
    TerrainAndArt,
    Layer(Id),
}

impl Scope {
    fn layer(self) -> Link {
        if let Self::Layer(id) = self { Some(id) } else { None }
    }

    /// Whether choosing cells of terrain chooses this layer's too.
    fn takes(self, layer: &Layer) -> bool {
        layer.is_open() && !layer.has_parallax() && (self != Self::Terrain || layer.is_ground())
    }
}

/// The layers, other than the ground's, that have art to go along with these cells of terrain.
pub fn art_over<'a>(level: &'a Level, chosen: &'a Grid<bool>) -> impl Iterator<Item = &'a Layer> {
    let may_go = |layer: &&Layer| Scope::TerrainAndArt.takes(layer) && !layer.is_ground();
    level.layers.iter().filter(may_go).filter(|layer| under_choice(layer, chosen).next().is_some())
}

impl Patch {
    fn blank(size: IVec2, only_art: bool) -> Self {
        let (layers, tilesets) = Default::default();
        Self { corner: Vec2::ZERO, terrain: TerrainGrid::new(size), layers, tilesets, only_art }
    }

    /// No cells, and only the place of some objects.
    pub fn round(objects: Rect) -> Self {
        let area = CELLS.under(objects);
        Self { corner: CELLS.rect(area).min, ..Self::blank(area.size(), false) }
    }

    pub fn of_terrain(terrain: Terrain) -> Self {
        let mut patch = Self::blank(IVec2::ONE, false);
        patch.terrain.set(IVec2::ZERO, terrain);
        patch
    }

    /// One cell of a material, for a layer such as this.
    pub fn of_material(material: Id, terrain: Terrain, like: &Layer) -> Self {
        let mut patch = Self::of_terrain(terrain);
        let mut layer = Layer { tiles: Tiles::default(), ..like.clone() };
        (layer.style.tile, layer.style.offset) = (like.style.tile.min(CELLS.cell), Vec2::ZERO);
        let marker = patch.tilesets.marker(material);
        for cell in layer.grid_transform().under(patch.rect()).cells() {
            layer.tiles.set_stack(cell, marker);
        }
        patch.layers.push(layer);
        patch
    }

    /// A floor that rises by one cell in 2 or in 4, to the right or to the left.
    pub fn of_ramp(right: bool, run: u8) -> Self {
        let mut patch = Self::blank(IVec2::new(run.into(), 1), false);
        for (cell, slope) in patch.area().cells().zip(Slope::ramp(right, run)) {
            patch.terrain.set(cell, Terrain::Slope(slope));
        }
        patch
    }

    /// Tiles of a tileset, or else of the scenery, each given by its index.
    pub fn of_tiles(set: Option<&Tileset>, size: IVec2, index: impl Fn(IVec2) -> u32) -> Self {
        let (mut patch, mut layer) = (Self::blank(size, true), Layer::new(Id::named("brush"), ""));
        let number = set.and_then(|set| patch.tilesets.adopt(set)).unwrap_or(Tilesets::SCENERY);
        patch
            .area()
            .cells()
            .for_each(|cell| layer.tiles.set_stack(cell, Tile::new(number, index(cell))));
        patch.layers.push(layer);
        patch
    }

    /// Copies the chosen cells.
    pub fn lift(level: &Level, scope: Scope, chosen: &Grid<bool>) -> Option<Self> {
        let (bounds, source_layer) = (chosen.bounds()?, level.layers.find(scope.layer()));
        let mut patch = Self::blank(bounds.size(), source_layer.is_some());
        patch.corner = source_layer.map_or(CELLS, Layer::grid_transform).rect(bounds).min;
        let mut copy = |layer: &Layer, cells: &mut dyn Iterator<Item = IVec2>| {
            let first =
                layer.grid_transform().cell_at(patch.corner + layer.grid_transform().cell / 4.0);
            let mut copied = Layer { tiles: Tiles::default(), ..layer.clone() };
            copied.style.offset = layer.grid_transform().rect(Area::of(first)).min - patch.corner;
            let mut adopt = adopter(&level.tilesets, &mut patch.tilesets);
            cells.for_each(|cell| {
                copied.tiles.set_stack(cell - first, layer.tiles.stack(cell).map(&mut adopt))
            });
            patch.layers.extend(
                Some(copied).filter(|copied| source_layer.is_some() || !copied.tiles.is_empty()),
            );
        };
        if let Some(layer) = source_layer {
            copy(layer, &mut chosen.iter().map(|(cell, _)| cell));
            return Some(patch);
        }
        level
            .layers
            .iter()
            .filter(|layer| scope.takes(layer))
            .for_each(|layer| copy(layer, &mut under_choice(layer, chosen)));
        chosen
            .iter()
            .for_each(|(cell, _)| patch.terrain.set(cell - bounds.min, level.terrain.get(cell)));
        Some(patch)
    }

    /// Empties all that [`Self::lift`] would copy.
    pub fn clear(level: &mut Level, scope: Scope, chosen: &Grid<bool>) {
        if let Some(layer) = level.layers.find_mut(scope.layer()) {
            return chosen.iter().for_each(|(cell, _)| layer.tiles.set_stack(cell, None));
        }
        chosen.iter().for_each(|(cell, _)| level.terrain.set(cell, Terrain::Air));
        for layer in level.layers.iter_mut().filter(|layer| scope.takes(layer)) {
            let cells: Vec<_> = under_choice(layer, chosen).collect();
            cells.into_iter().for_each(|cell| layer.tiles.set_stack(cell, None));
        }
    }

    pub fn area(&self) -> Area {
        self.terrain.area()
    }

    /// Where its cells are, in the level that it came from.
    pub fn grid_transform(&self) -> GridTransform {
        let cell = self
            .layers
            .first()
            .filter(|_| self.only_art)
            .map_or(Vec2::splat(CELL), |layer| layer.grid_transform().cell);
        GridTransform { origin: self.corner, cell }
    }

    pub fn rect(&self) -> Rect {
        self.grid_transform().rect(self.area())
    }

    pub fn is_empty(&self) -> bool {
        self.terrain.grid().is_empty() && self.layers.iter().all(|layer| layer.tiles.is_empty())
    }

    /// Its cells that hold something.
    pub fn filled(&self) -> Grid<bool> {
        let tiled = self.layers.iter().flat_map(|layer| {
            let in_patch = move |cell| {
                if self.only_art {
                    cell
                } else {
                    CELLS.cell_at(layer.grid_transform().centre(cell))
                }
            };
            layer.tiles.cells(Area::ALL).map(in_patch)
        });
        self.terrain
            .grid()
            .iter()
            .map(|(cell, _)| cell)
            .chain(tiled)
            .map(|cell| (cell, true))
            .collect()
    }

    /// It keeps its top left corner.
    pub fn turn(&mut self, turn: Turn) {
        let size = self.area().size();
        let (rect, mut terrain) =
            (Rect::of_size(self.rect().size()), TerrainGrid::new(turn.of(size).abs()));
        self.terrain
            .grid()
            .iter()
            .for_each(|(cell, held)| terrain.set(turn.within(cell, size), held.turned(turn)));
        self.terrain = terrain;
        for layer in self.layers.iter_mut() {
            let cells = if self.only_art {
                size
            } else {
                layer.grid_transform().under(rect).max.max(IVec2::ONE)
            };
            let mut tiles = Tiles::default();
            for cell in layer.tiles.cells(Area::ALL) {
                // A large tile stands on its bottom left cell, which a turn of the whole patch moves.
                let look =
                    layer.tiles.stack(cell).next().and_then(|tile| self.tilesets.look(tile, 0.0));
                let span = look
                    .map_or(IVec2::ONE, |look| look.rect.size().round().as_ivec2().max(IVec2::ONE));
                let covered = Area::between(
                    turn.within(cell, cells),
                    turn.within(cell + (span - 1) * IVec2::new(1, -1), cells),
                );
                let foot = IVec2::new(covered.min.x, covered.max.y - 1)
                    .clamp(IVec2::ZERO, turn.of(cells).abs() - 1);
                tiles.set_stack(foot, layer.tiles.stack(cell).map(|tile| tile.turned(turn)));
            }
            layer.tiles = tiles;
        }
    }

    /// Copies cells into a level, each from a cell of its own to one there. Art alone goes onto
    /// the layer `onto`.
    pub fn lay(&self, level: &mut Level, onto: Link, moves: &[(IVec2, IVec2)]) {
        let size = level.size();
        if !self.only_art {
            for (from, to) in moves {
                let terrain = self.terrain.get(*from);
                let material = || self.layers.ground_material(CELLS.centre(*from), &self.tilesets);
                if terrain != Terrain::Air || material().is_some() {
                    level.paint_terrain(*to, terrain);
                }
            }
        }
        let known = level.tilesets.clone();
        for lifted in self.layers.iter() {
            let Some(layer) = self.layer_for(lifted, &mut level.layers, onto) else { continue };
            let (mut adopt, extent) =
                (adopter(&self.tilesets, &mut level.tilesets), layer.extent(size));
            let mut put = |layer: &mut Layer, from: IVec2, to: IVec2| {
                if extent.contains(to) && lifted.tiles.stack(from).next().is_some() {
                    // A tile that is placed by hand changes a material's look, and not the material.
                    let is_plain =
                        layer.auto.is_some() && lifted.marker(from, &self.tilesets).is_none();
                    let kept = is_plain.then(|| layer.marker(to, &known)).flatten();
                    layer.tiles.set_stack(to, lifted.tiles.stack(from).map(&mut adopt).chain(kept));
                }
            };
            for (from, to) in moves {
                if self.only_art {
                    put(layer, *from, *to);
                    continue;
                }
                let (source, shift) = (CELLS.rect(Area::of(*from)), (*to - *from).as_vec2() * CELL);
                for cell in lifted.grid_transform().under(source).cells() {
                    let middle = lifted.grid_transform().centre(cell);
                    if CELLS.cell_at(middle) == *from {
                        put(layer, cell, layer.grid_transform().cell_at(middle + shift));
                    }
                }
            }
        }
    }

    /// The level's layer that one of its own goes onto: the same, a namesake, or else a new one.
    fn layer_for<'a>(
        &self,
        lifted: &Layer,
        layers: &'a mut Layers,
        onto: Link,
    ) -> Option<&'a mut Layer> {
        let namesake = || {
            layers.iter().find(|layer| {
                layer.style.name == lifted.style.name && Scope::TerrainAndArt.takes(layer)
            })
        };
        let id = if self.only_art {
            onto?
        } else {
            layers.find(Some(lifted.id)).or_else(namesake).map_or(lifted.id, |layer| layer.id)
        };
        if !self.only_art
            && layers.find(Some(id)).is_none()
            && layers.len() < crate::base::limits::LAYERS
        {
            let style = crate::art::Style {
                offset: Vec2::ZERO,
                image: SmolStr::default(),
                ..lifted.style.clone()
            };
            layers.push(Layer { id, style, auto: lifted.auto, tiles: Tiles::default() });
        }
        layers.find_mut(Some(id)).filter(|layer| layer.is_open())
    }

    /// All its cells, with its top left one going to `first`.
    pub fn moves_to(&self, first: IVec2) -> Vec<(IVec2, IVec2)> {
        self.filled().iter().map(|(cell, _)| (cell, first + cell)).collect()
    }
}

/// Renumbers tiles from one level's tilesets to another's, adding those that it lacks.
fn adopter<'a>(from: &'a Tilesets, to: &'a mut Tilesets) -> impl FnMut(Tile) -> Tile + 'a {
    let mut numbers = BTreeMap::from([(Tilesets::SCENERY, Some(Tilesets::SCENERY))]);
    move |tile| {
        let number = numbers.entry(tile.set()).or_insert_with(|| to.adopt(from.get(tile.set())?));
        number.map_or(Tile::NONE, |number| tile.in_set(number))
    }
}
