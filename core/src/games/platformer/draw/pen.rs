//! Draws the pieces of one cell of terrain.

use super::sheet::*;
use crate::base::grid::{Area, Flips, GridTransform};
use crate::base::math::{Rect, Ticks, wave};
use crate::games::platformer::sim::collide::spikes_point;
use crate::games::platformer::sim::level_state::{
    BRIDGE_HOLDS, BRIDGE_MENDS, VANISHES_AT, VANISHES_EVERY,
};
use crate::model::terrain::{CELL, CELLS, Slope, Terrain, TerrainGrid};
use crate::scene::{Frame, Piece};
use glam::{IVec2, Vec2, ivec2, vec2};
use smol_str::SmolStr;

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

/// A number that looks random, and is always the same for a cell.
fn cell_hash(cell: IVec2) -> u32 {
    let mixed =
        (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16
}

/// The terrain, and in play what has happened to its bridges and springs.
#[derive(Debug)]
pub(super) struct TerrainView {
    pub ground: TerrainGrid,
    pub editing: bool,
    pub tick: Ticks,
    pub bridges: Vec<(IVec2, Ticks)>,
    pub spring: Option<(IVec2, Ticks)>,
}

pub(super) struct Pen<'a> {
    pub view: &'a TerrainView,
    /// The sheet, and what sets the keys of its pieces apart from another sheet's.
    pub theme: (&'a SmolStr, u32),
    pub cell: IVec2,
    pub draw: &'a mut dyn FnMut(Piece),
}

impl Pen<'_> {
    fn around(&self, way: IVec2) -> Terrain {
        self.view.ground.get(self.cell + way)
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
        let ground = &self.view.ground;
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
            self.around(way) == Terrain::Air && self.view.ground.area().contains(self.cell + way)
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
        let stepped = self.view.bridges.iter().find(|(cell, _)| *cell == self.cell);
        let shift = match stepped.map(|(_, then)| self.view.tick - then) {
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

    pub fn ground(&mut self, terrain: Terrain, clock: f32) {
        let view = self.view;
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
            Terrain::Vanishing => match VANISHES_AT.checked_sub(view.tick % VANISHES_EVERY + 1) {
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
                let way = spikes_point(&view.ground, self.cell);
                let flips = Flips { diagonal: way.x != 0, across: way.x > 0, down: way.y > 0 };
                self.part_at(SPIKES, WHOLE, Vec2::ZERO, flips);
            }
            Terrain::Spring => {
                let age = view
                    .spring
                    .filter(|(cell, _)| *cell == self.cell)
                    .map(|(_, then)| view.tick - then);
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
    pub fn mark(&mut self, terrain: Terrain) {
        match terrain {
            _ if !self.view.editing => {}
            Terrain::Invisible => self.common(Common::Invisible, Frame::Still(0)),
            Terrain::Secret => self.common(Common::Secret, Frame::Still(0)),
            _ => {}
        }
    }

    /// What stands in water without filling its cell is under water too.
    pub fn fluid_in(&self, terrain: Terrain) -> Terrain {
        let is_wet = |way: IVec2| self.around(way) == Terrain::Water;
        let soaked = matches!(
            terrain,
            Terrain::Slope(_) | Terrain::Part(_) | Terrain::Spikes | Terrain::Ladder
        ) && (is_wet(IVec2::NEG_Y)
            || (is_wet(IVec2::X) || is_wet(IVec2::NEG_X)) && terrain != Terrain::Ladder);
        if soaked { Terrain::Water } else { terrain }
    }

    /// A fluid has a surface where it has open air above it.
    pub fn fluid(&mut self, terrain: Terrain) {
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
    pub fn swatch(&mut self, terrain: Terrain) {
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
