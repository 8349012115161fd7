//! How terrain looks. It follows from a cell, its neighbours and the theme's sheet, and so never
//! from the order in which it was painted.

use super::pen::{Pen, TerrainView};
use crate::art::{Layers, Tilesets};
use crate::base::grid::{Area, Content, GridTransform};
use crate::base::hash::Digest;
use crate::games::platformer::PlatformerSettings;
use crate::games::platformer::objects::Room;
use crate::games::platformer::sim::collide::cells_under;
use crate::games::platformer::sim::level_state::LevelState;
use crate::model::level::Level;
use crate::model::object::Placed;
use crate::model::terrain::{CELLS, PlainTerrain, Terrain};
use crate::scene::{Color, Detail, Piece, Scene, TileLayer};
use glam::IVec2;
use smol_str::SmolStr;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Pass {
    /// What is behind the actors. From afar it is everything.
    Terrain,
    /// Water, lava and pollution, which they are seen through.
    Fluids,
}

#[derive(Debug)]
struct TerrainLayer {
    view: TerrainView,
    theme: SmolStr,
    /// The cells of the rooms that have a sheet of their own.
    rooms: Vec<(Area, SmolStr)>,
    /// With any here, no other terrain is drawn.
    only: Vec<Terrain>,
    /// The layers whose materials are drawn in place of terrain, and their tilesets.
    cover: (Layers, Tilesets),
    /// Over a level with no theme, the editor shows all but the plain ground under a material.
    is_overlay: bool,
    pass: Pass,
}

pub fn draw_pass(
    level: &Level,
    theme: &SmolStr,
    only: &[PlainTerrain],
    pass: Pass,
    state: Option<&LevelState>,
    scene: &mut Scene,
) {
    let rooms = level.all::<Room>().filter(|(_, room)| !room.theme.is_empty());
    let cover = level.layers.iter().filter(|layer| layer.is_ground());
    let view = TerrainView {
        ground: level.terrain.clone(),
        editing: state.is_none_or(|state| state.shows_secrets),
        tick: state.map_or(0, |state| state.tick),
        bridges: state.map(|state| state.bridges.clone()).unwrap_or_default(),
        spring: state.and_then(|state| state.spring),
    };
    let layer = TerrainLayer {
        view,
        theme: theme.clone(),
        only: only.iter().map(|it| it.get()).collect(),
        cover: (Layers(cover.cloned().collect()), level.tilesets.clone()),
        rooms: rooms.map(|(_, room)| (cells_under(room.body()), room.theme.clone())).collect(),
        is_overlay: only.is_empty() && !level.shows_terrain(),
        pass,
    };
    scene.tile_layer(layer, Color::WHITE);
}

/// All of it, even where the level shows its terrain only through art layers.
pub fn draw_ground(level: &Level, settings: &PlatformerSettings, scene: &mut Scene) {
    [Pass::Terrain, Pass::Fluids]
        .into_iter()
        .for_each(|pass| draw_pass(level, settings.sheet(), &[], pass, None, scene));
}

impl TerrainLayer {
    /// How many cells a piece can lie from its own.
    const OVERHANG: i32 = 2;

    fn digest_with(&self, cells: Digest) -> Digest {
        let (TerrainView { ground, editing, tick, bridges, spring }, pass) =
            (&self.view, self.pass);
        Digest::of(&(cells, ground.size(), self.sheets(), pass, editing, tick, bridges, spring))
    }

    /// Of the terrain in some cells, and of the materials over it.
    fn with_cover(&self, terrain: Digest, cells: Option<Area>) -> Digest {
        let grids = self.cover.0.iter().flat_map(|layer| {
            let area = cells.map(|cells| layer.grid_transform().under(CELLS.rect(cells)));
            let planes = layer.tiles.planes().iter();
            planes
                .map(move |plane| area.map_or_else(|| plane.digest(), |it| plane.digest_within(it)))
        });
        grids.fold(terrain, |below, grid| Digest::of(&(below, grid)))
    }

    fn is_covered(&self, cell: IVec2, terrain: Terrain) -> bool {
        let (layers, sets) = &self.cover;
        !layers.is_empty()
            && (!self.is_overlay || terrain == Terrain::Solid)
            && layers.ground_material(CELLS.centre(cell), sets).is_some()
    }

    fn sheets(&self) -> Digest {
        let rooms = self.rooms.iter().map(|(area, theme)| (area.min, area.max, theme));
        let only = Vec::from_iter(self.only.iter().map(|terrain| terrain.code()));
        Digest::of(&(&self.theme, Vec::from_iter(rooms), only))
    }

    fn is_drawn(&self, terrain: Terrain) -> bool {
        let is_shaped = matches!(terrain, Terrain::Part(_) | Terrain::Slope(_));
        self.only.is_empty()
            || self.only.contains(&if is_shaped { Terrain::Solid } else { terrain })
    }
}

impl TileLayer for TerrainLayer {
    fn digest(&self) -> Digest {
        self.digest_with(self.with_cover(self.view.ground.grid().digest(), None))
    }

    fn digest_within(&self, area: Area) -> Digest {
        // A cell's pieces follow from its neighbours too.
        let area = area.grown(Self::OVERHANG + 1);
        self.digest_with(self.with_cover(self.view.ground.grid().digest_within(area), Some(area)))
    }

    fn grid_transform(&self) -> GridTransform {
        CELLS
    }

    fn blocks(&self) -> Vec<(Area, Digest)> {
        let (blocks, theme) = (
            self.view.ground.grid().blocks().filter(|_| self.pass == Pass::Terrain),
            self.sheets(),
        );
        let themed = |area, digest| Digest(self.with_cover(digest, Some(area)).0 ^ theme.0);
        blocks.map(|(area, digest)| (area, themed(area, digest))).collect()
    }

    fn pieces(&self, area: Area, detail: Detail, draw: &mut dyn FnMut(Piece)) {
        let area = area.grown(Self::OVERHANG);
        let rooms = self.rooms.iter().filter(|(room, _)| room.intersect(area).count() > 0);
        let number =
            |theme| self.rooms.iter().take_while(|(_, other)| other != theme).count() as u32;
        let rooms =
            Vec::from_iter(rooms.map(|(room, theme)| (room, (theme, (number(theme) + 1) << 21))));
        self.view.ground.grid().within(area).filter(|(_, it)| self.is_drawn(*it)).for_each(
            |(cell, terrain)| {
                let own = rooms.iter().find(|(room, _)| room.contains(cell));
                let theme = own.map_or((&self.theme, 0), |(_, theme)| *theme);
                let mut pen = Pen { view: &self.view, theme, cell, draw };
                match (self.pass, detail) {
                    (Pass::Terrain, _) if self.is_covered(cell, terrain) => pen.mark(terrain),
                    (_, Detail::Far) => pen.swatch(terrain),
                    (Pass::Terrain, Detail::Full { clock }) => {
                        // Half of water's colour lies behind the actors, so that they stay clear in it.
                        if pen.fluid_in(terrain) == Terrain::Water {
                            pen.fluid(terrain);
                        }
                        pen.ground(terrain, clock)
                    }
                    (Pass::Fluids, _)
                        if terrain == Terrain::Solid || self.is_covered(cell, terrain) => {}
                    (Pass::Fluids, _) => pen.fluid(terrain),
                }
            },
        );
    }
}
