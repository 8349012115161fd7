//! Draws a few tiles of a tileset in a panel.

use crate::services::graphics::{self, Graphics, size_of};
use crate::theme;
use egui::Ui;
use triptych_core::IVec2;
use triptych_core::art::{Tile, Tiles, Tileset, Tilesets};
use triptych_core::base::grid::{Area, Flips};
use triptych_core::model::level_art;
use triptych_core::model::material::TileVariant;
use triptych_core::model::terrain::CELLS;
use triptych_core::scene::{Color, Scene};
use triptych_player::render::{Framing, View};

pub struct TileSwatch {
    tiles: Tiles,
    sets: Tilesets,
    set: Tileset,
    area: Area,
}

impl TileSwatch {
    pub fn new(set: &Tileset) -> Self {
        let set = Tileset { cell: None, offset: [0; 2], ..set.clone() };
        Self {
            tiles: Tiles::default(),
            sets: Tilesets::default(),
            set,
            area: Area::of(IVec2::ZERO),
        }
    }

    pub fn of_variant(set: &Tileset, variant: &TileVariant) -> Self {
        let cell = |&(_, x, y): &(u32, i16, i16)| {
            IVec2::new(x.into(), y.into()).div_euclid(set.cell().as_ivec2())
        };
        let (mut preview, first) =
            (Self::new(set), variant.tiles.iter().map(cell).fold(IVec2::MAX, IVec2::min));
        variant
            .tiles
            .iter()
            .for_each(|tile| preview.add(cell(tile) - first, tile.0, Flips::default(), None));
        preview
    }

    pub fn add(&mut self, cell: IVec2, index: u32, flips: Flips, quarter: Option<[u8; 2]>) {
        let number = self.sets.adopt(&Tileset { quarter, ..self.set.clone() });
        let tile =
            number.and_then(|number| Tile::new(number, index)).map(|tile| tile.flipped(flips));
        let tiles = &mut self.tiles;
        tiles.set_stack(cell, Vec::from_iter(tiles.stack(cell).chain(tile)));
        self.area = self.area.union(Area::of(cell));
    }

    pub fn show(&self, ui: &Ui, id: egui::Id, rect: egui::Rect, graphics: &mut Graphics) {
        let mut scene = Scene::default();
        level_art::draw_tiles(&self.tiles, &self.sets, CELLS, Color::WHITE, &mut scene);
        let view = View::fit(CELLS.rect(self.area).size(), size_of(rect));
        graphics.show(ui, id, rect, &scene, Framing::open(view, graphics::color(theme::WELL)), 0);
    }
}
