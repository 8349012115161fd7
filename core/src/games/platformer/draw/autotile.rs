//! How terrain looks. It follows from a cell, its neighbours and the theme's sheet, and so never
//! from the order in which it was painted.

use crate::art::{Layers, Tilesets};
use crate::base::grid::Flips;
use crate::base::grid::{Area, Content, GridTransform};
use crate::base::hash::Digest;
use crate::base::math::{Rect, Ticks, wave};
use crate::games::platformer::PlatformerSettings;
use crate::games::platformer::objects::Room;
use crate::games::platformer::sim::collide::cells_under;
use crate::games::platformer::sim::entity::{DrawContext, in_cell};
use crate::games::platformer::sim::level_state::{
    BRIDGE_HOLDS, BRIDGE_MENDS, LevelState, VANISHES_AT, VANISHES_EVERY,
};
use crate::model::level::Level;
use crate::model::object::Placed;
use crate::model::terrain::{CELL, CELLS, PlainTerrain, Slope, Terrain, TerrainGrid};
use crate::scene::{Color, Detail, Frame, Piece, Scene, Sprite, TileLayer};
use glam::{IVec2, Vec2, ivec2, vec2};
use smol_str::SmolStr;

/// A sheet's columns and rows, and where each tile is on it.
const SHEET: Vec2 = vec2(8.0, 4.0);
const FILL: IVec2 = ivec2(1, 1);
const INNER: IVec2 = ivec2(3, 0);
const RARE_FILL: IVec2 = ivec2(3, 1);
const MASONRY: IVec2 = ivec2(6, 0);
const LADDER: IVec2 = ivec2(7, 0);
const TUFT: IVec2 = ivec2(6, 1);
const HANGING: IVec2 = ivec2(6, 2);
const BAR: IVec2 = ivec2(7, 2);
const LEDGE: IVec2 = ivec2(1, 3);
const BRIDGE: IVec2 = ivec2(3, 3);
const VANISHING: IVec2 = ivec2(4, 3);
const SPIKES: IVec2 = ivec2(5, 3);
pub const LIFT: IVec2 = ivec2(6, 3);
pub const CRATE: IVec2 = ivec2(7, 3);

static TEMPLATE: SmolStr = SmolStr::new_static("theme_template");

/// The pictures that no theme has its own of.
#[derive(Clone, Copy)]
enum Common {
    Water,
    WaterTop,
    Lava,
    LavaTop,
    Pollution,
    Invisible,
    Secret,
    Spring,
    Ice,
    IceTop,
}

static COMMON: [SmolStr; 10] = [
    SmolStr::new_static("tile_water"),
    SmolStr::new_static("tile_water_top"),
    SmolStr::new_static("tile_lava"),
    SmolStr::new_static("tile_lava_top"),
    SmolStr::new_static("tile_pollution"),
    SmolStr::new_static("tile_invisible"),
    SmolStr::new_static("tile_secret"),
    SmolStr::new_static("prop_spring"),
    SmolStr::new_static("tile_ice"),
    SmolStr::new_static("tile_ice_top"),
];

impl PlatformerSettings {
    /// The sheet that crates and lifts are drawn from, even if terrain is not drawn.
    pub fn sheet(&self) -> &SmolStr {
        if self.theme.is_empty() { &TEMPLATE } else { &self.theme }
    }
}

/// A part of a tile, given in quarters of its side.
fn share(tile: IVec2, part: Area) -> Frame {
    let corner = |quarters: IVec2| (tile.as_vec2() + quarters.as_vec2() / 4.0) / SHEET;
    Frame::Share(Rect { min: corner(part.min), max: corner(part.max) })
}

fn piece_key(tile: IVec2, part: Area) -> u32 {
    let numbers = [tile.x, tile.y, part.min.x, part.min.y, part.max.x, part.max.y];
    numbers.into_iter().fold(1, |key, number| key << 3 | number as u32)
}

const WHOLE: Area = Area { min: IVec2::ZERO, max: IVec2::splat(4) };

pub fn sprite(theme: &SmolStr, tile: IVec2, at: Vec2) -> Sprite {
    Sprite { frame: share(tile, WHOLE), ..Sprite::new(theme.clone(), at, Vec2::splat(CELL)) }
}

/// Something that passes for wall, and that only the designer can tell from it.
pub fn draw_disguise(at: Vec2, cx: &DrawContext, scene: &mut Scene) {
    scene.add(Sprite { scale: Vec2::splat(1.02), ..sprite(cx.theme, FILL, at) });
    if cx.shows_secrets() {
        scene.add(in_cell("tile_secret", at));
    }
}

/// The way that spikes point: away from the floor, or else from a ceiling or a wall.
pub fn spikes_point(ground: &TerrainGrid, cell: IVec2) -> IVec2 {
    let firm = |way: &IVec2| ground.get(cell - *way).row().bedrock;
    [IVec2::NEG_Y, IVec2::Y, IVec2::X, IVec2::NEG_X].into_iter().find(firm).unwrap_or(IVec2::NEG_Y)
}

/// A number that looks random, and is always the same for a cell.
fn cell_hash(cell: IVec2) -> u32 {
    let mixed =
        (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Pass {
    /// What is behind the actors. From afar it is everything.
    Terrain,
    /// Water, lava and pollution, which they are seen through.
    Fluids,
}

#[derive(Debug)]
struct Look {
    ground: TerrainGrid,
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
    editing: bool,
    /// In play, what has happened to bridges and springs.
    tick: Ticks,
    bridges: Vec<(IVec2, Ticks)>,
    spring: Option<(IVec2, Ticks)>,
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
    let look = Look {
        ground: level.terrain.clone(),
        theme: theme.clone(),
        only: only.iter().map(|it| it.get()).collect(),
        cover: (Layers(cover.cloned().collect()), level.tilesets.clone()),
        rooms: rooms.map(|(_, room)| (cells_under(room.body()), room.theme.clone())).collect(),
        is_overlay: only.is_empty() && !level.shows_terrain(),
        pass,
        editing: state.is_none_or(|state| state.shows_secrets),
        tick: state.map_or(0, |state| state.tick),
        bridges: state.map(|state| state.bridges.clone()).unwrap_or_default(),
        spring: state.and_then(|state| state.spring),
    };
    scene.tile_layer(look, Color::WHITE);
}

/// All of it, even where the level shows its terrain only through art layers.
pub fn draw_ground(level: &Level, settings: &PlatformerSettings, scene: &mut Scene) {
    [Pass::Terrain, Pass::Fluids]
        .into_iter()
        .for_each(|pass| draw_pass(level, settings.sheet(), &[], pass, None, scene));
}

/// Draws the pieces of one cell.
struct Pen<'a> {
    look: &'a Look,
    /// The sheet, and what sets the keys of its pieces apart from another sheet's.
    theme: (&'a SmolStr, u32),
    cell: IVec2,
    draw: &'a mut dyn FnMut(Piece),
}

impl Pen<'_> {
    fn around(&self, way: IVec2) -> Terrain {
        self.look.ground.get(self.cell + way)
    }

    fn part_at(&mut self, tile: IVec2, part: Area, shift: Vec2, flips: Flips) {
        let quarters = GridTransform {
            origin: self.cell.as_vec2() * CELL + shift,
            cell: Vec2::splat(CELL / 4.0),
        };
        (self.draw)(Piece {
            key: piece_key(tile, part) | self.theme.1,
            picture: self.theme.0,
            frame: share(tile, part),
            rect: quarters.rect(part),
            flips,
        });
    }

    fn part(&mut self, tile: IVec2, part: Area) {
        self.part_at(tile, part, Vec2::ZERO, Flips::default());
    }

    /// A sheet's slopes are at 45°, so a shallower one is a slice of such a tile, stretched across
    /// the cell. It is drawn from the top, for so many quarters.
    fn stretched(&mut self, slope: Slope, row: i32, quarters: i32) {
        let (tile, width) = (ivec2(if slope.right { 4 } else { 5 }, row), 4 / slope.run());
        let first = width * if slope.right { slope.step() } else { slope.run() - 1 - slope.step() };
        let part = Area::at(ivec2(first, 0), ivec2(width, quarters));
        let rect = Rect::at(self.cell.as_vec2() * CELL, vec2(CELL, CELL * quarters as f32 / 4.0));
        let (key, picture) = (piece_key(tile, part) | 1 << 20 | self.theme.1, self.theme.0);
        (self.draw)(Piece {
            key,
            picture,
            frame: share(tile, part),
            rect,
            flips: Flips::default(),
        });
    }

    fn common(&mut self, picture: Common, frame: Frame) {
        let key = picture as u32 * 8 + if let Frame::Still(frame) = frame { frame + 1 } else { 0 };
        let (picture, rect) = (&COMMON[picture as usize], CELLS.rect(Area::of(self.cell)));
        (self.draw)(Piece { key, picture, frame, rect, flips: Flips::default() });
    }

    /// Whether ground goes on that way. It goes on beyond the level, as it was at the edge.
    fn joins(&self, way: IVec2) -> bool {
        let ground = &self.look.ground;
        match ground.get((self.cell + way).clamp(IVec2::ZERO, ground.size() - 1)) {
            Terrain::Solid | Terrain::Secret => true,
            // Nothing grows under lava.
            Terrain::Lava => way.y < 0,
            // All of a slope counts but the corner that it lacks, and that corner's two sides.
            Terrain::Slope(slope) => slope.corner().dot(way) <= 0,
            _ => false,
        }
    }

    /// `across` and `down` say whether ground goes on past the corner's two sides.
    fn quarter(&self, corner: IVec2, across: bool, down: bool) -> IVec2 {
        let under_slope = || matches!(self.around(IVec2::NEG_Y), Terrain::Slope(slope) if slope.bottom && slope.run() == 1 && slope.corner().x == -corner.x);
        match (across, down) {
            (true, true) if corner.y < 0 && under_slope() => {
                ivec2(if corner.x < 0 { 4 } else { 5 }, 1)
            }
            (true, true) if !self.joins(corner) => INNER,
            _ => FILL + ivec2(if across { 0 } else { corner.x }, if down { 0 } else { corner.y }),
        }
    }

    fn solid(&mut self) {
        const CORNERS: [IVec2; 4] = [ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1), ivec2(1, 1)];
        let (left, right) = (self.joins(IVec2::NEG_X), self.joins(IVec2::X));
        let (up, down) = (self.joins(IVec2::NEG_Y), self.joins(IVec2::Y));
        let tiles = [
            self.quarter(CORNERS[0], left, up),
            self.quarter(CORNERS[1], right, up),
            self.quarter(CORNERS[2], left, down),
            self.quarter(CORNERS[3], right, down),
        ];
        let cell_hash = cell_hash(self.cell);
        if tiles == [FILL; 4] {
            let rare = Some(RARE_FILL + ivec2(0, cell_hash as i32 / 23 % 2))
                .filter(|_| cell_hash.is_multiple_of(23));
            return self.part(rare.unwrap_or(FILL), WHOLE);
        }
        for (corner, tile) in CORNERS.into_iter().zip(tiles) {
            self.part(tile, Area::at(corner + 1, IVec2::splat(2)));
        }
        let bare = |way: IVec2| {
            self.around(way) == Terrain::Air && self.look.ground.area().contains(self.cell + way)
        };
        let (tufted, hung) =
            (bare(IVec2::NEG_Y) && cell_hash % 5 < 2, bare(IVec2::Y) && cell_hash % 7 < 2);
        if tufted {
            self.part_at(
                TUFT + ivec2(cell_hash as i32 % 5, 0),
                WHOLE,
                vec2(0.0, -CELL),
                Flips::default(),
            );
        }
        if hung {
            self.part_at(HANGING, WHOLE, vec2(0.0, CELL), Flips::default());
        }
    }

    fn bridge(&mut self, clock: f32) {
        let stepped = self.look.bridges.iter().find(|(cell, _)| *cell == self.cell);
        let shift = match stepped.map(|(_, then)| self.look.tick - then) {
            None => Vec2::ZERO,
            Some(age @ ..BRIDGE_HOLDS) => vec2(1.5 * wave(clock / 5.0), age as f32 / 16.0),
            Some(age) if age < BRIDGE_HOLDS + 20 => {
                vec2(0.0, ((age - BRIDGE_HOLDS) * (age - BRIDGE_HOLDS)) as f32 / 4.0)
            }
            // It grows back from its ends.
            Some(age) if age > BRIDGE_MENDS - 20 => {
                return [0, 3]
                    .into_iter()
                    .for_each(|x| self.part(BRIDGE, Area::at(ivec2(x, 0), ivec2(1, 4))));
            }
            Some(_) => return,
        };
        self.part_at(BRIDGE, WHOLE, shift, Flips::default());
    }

    fn ground(&mut self, terrain: Terrain, clock: f32) {
        let look = self.look;
        match terrain {
            Terrain::Solid | Terrain::Secret => {
                self.solid();
                // A slope's edging goes on into the ground under its thin end.
                if let Terrain::Slope(above) = self.around(IVec2::NEG_Y)
                    && above.bottom
                    && above.step() < above.run() / 2
                {
                    self.stretched(above, 1, 2);
                }
            }
            Terrain::Part(mask) => {
                Terrain::squares(mask).for_each(|square| self.part(MASONRY, Area::of(square)))
            }
            Terrain::Slope(slope) => self.stretched(slope, if slope.bottom { 0 } else { 2 }, 4),
            Terrain::Ice if self.around(IVec2::NEG_Y).row().is_wall() => {
                self.common(Common::Ice, Frame::Still(0))
            }
            Terrain::Ice => self.common(Common::IceTop, Frame::Still(0)),
            Terrain::LadderFloor => [Terrain::Ledge, Terrain::Ladder]
                .into_iter()
                .for_each(|part| self.ground(part, clock)),
            Terrain::Ledge => {
                for side in [-1, 1] {
                    let goes_on = matches!(
                        self.around(IVec2::X * side),
                        Terrain::Ledge | Terrain::LadderFloor | Terrain::Solid
                    );
                    self.part(
                        LEDGE + ivec2(if goes_on { 0 } else { side }, 0),
                        Area::at(ivec2(side + 1, 0), ivec2(2, 4)),
                    );
                }
            }
            Terrain::Ladder => self.part(LADDER, WHOLE),
            Terrain::Bar => self.part(BAR, WHOLE),
            Terrain::Bridge => self.bridge(clock),
            Terrain::Vanishing => match VANISHES_AT.checked_sub(look.tick % VANISHES_EVERY + 1) {
                // It shivers before it goes.
                Some(..45) => self.part_at(
                    VANISHING,
                    WHOLE,
                    vec2(2.5 * wave(clock / 5.0), 0.0),
                    Flips::default(),
                ),
                Some(_) => self.part(VANISHING, WHOLE),
                None => {}
            },
            Terrain::Spikes => {
                let way = spikes_point(&look.ground, self.cell);
                let flips = Flips { diagonal: way.x != 0, across: way.x > 0, down: way.y > 0 };
                self.part_at(SPIKES, WHOLE, Vec2::ZERO, flips);
            }
            Terrain::Spring => {
                let age = look
                    .spring
                    .filter(|(cell, _)| *cell == self.cell)
                    .map(|(_, then)| look.tick - then);
                self.common(
                    Common::Spring,
                    Frame::Still(age.filter(|age| *age < 10).map_or(0, |age| 1 + age / 5)),
                );
            }
            _ => {}
        }
        self.mark(terrain);
    }

    /// What only the designer sees.
    fn mark(&mut self, terrain: Terrain) {
        match terrain {
            _ if !self.look.editing => {}
            Terrain::Invisible => self.common(Common::Invisible, Frame::Still(0)),
            Terrain::Secret => self.common(Common::Secret, Frame::Still(0)),
            _ => {}
        }
    }

    /// What stands in water without filling its cell is under water too.
    fn fluid_in(&self, terrain: Terrain) -> Terrain {
        let is_wet = |way: IVec2| self.around(way) == Terrain::Water;
        let soaked = matches!(
            terrain,
            Terrain::Slope(_) | Terrain::Part(_) | Terrain::Spikes | Terrain::Ladder
        ) && (is_wet(IVec2::NEG_Y)
            || (is_wet(IVec2::X) || is_wet(IVec2::NEG_X)) && terrain != Terrain::Ladder);
        if soaked { Terrain::Water } else { terrain }
    }

    /// A fluid has a surface where it has open air above it.
    fn fluid(&mut self, terrain: Terrain) {
        let terrain = self.fluid_in(terrain);
        let above = self.around(IVec2::NEG_Y);
        let surface = above != terrain && !matches!(above, Terrain::Solid | Terrain::Secret);
        let picture = match terrain {
            Terrain::Water if surface => Common::WaterTop,
            Terrain::Water => Common::Water,
            Terrain::Lava if surface => Common::LavaTop,
            Terrain::Lava => Common::Lava,
            Terrain::Pollution => Common::Pollution,
            _ => return,
        };
        self.common(picture, Frame::Animated(0));
    }

    /// One piece that has the cell's colour.
    fn swatch(&mut self, terrain: Terrain) {
        match terrain {
            Terrain::Solid | Terrain::Secret | Terrain::Slope(_) => self.part(FILL, WHOLE),
            Terrain::Ice => self.common(Common::Ice, Frame::Still(0)),
            Terrain::Water => self.common(Common::Water, Frame::Still(0)),
            Terrain::Lava | Terrain::Spikes => self.common(Common::Lava, Frame::Still(0)),
            Terrain::Pollution => self.common(Common::Pollution, Frame::Still(0)),
            Terrain::Invisible => self.common(Common::Invisible, Frame::Still(0)),
            _ => self.part(MASONRY, WHOLE),
        }
    }
}

impl Look {
    /// How many cells a piece can lie from its own.
    const OVERHANG: i32 = 2;

    fn digest_with(&self, cells: Digest) -> Digest {
        let Self { ground, pass, editing, tick, bridges, spring, .. } = self;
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

impl TileLayer for Look {
    fn digest(&self) -> Digest {
        self.digest_with(self.with_cover(self.ground.grid().digest(), None))
    }

    fn digest_within(&self, area: Area) -> Digest {
        // A cell's pieces follow from its neighbours too.
        let area = area.grown(Self::OVERHANG + 1);
        self.digest_with(self.with_cover(self.ground.grid().digest_within(area), Some(area)))
    }

    fn grid_transform(&self) -> GridTransform {
        CELLS
    }

    fn blocks(&self) -> Vec<(Area, Digest)> {
        let (blocks, theme) =
            (self.ground.grid().blocks().filter(|_| self.pass == Pass::Terrain), self.sheets());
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
        self.ground.grid().within(area).filter(|(_, it)| self.is_drawn(*it)).for_each(
            |(cell, terrain)| {
                let own = rooms.iter().find(|(room, _)| room.contains(cell));
                let theme = own.map_or((&self.theme, 0), |(_, theme)| *theme);
                let mut pen = Pen { look: self, theme, cell, draw };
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
