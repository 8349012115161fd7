//! How pictures are cut into tiles.

use super::{SCENERY, Tile};
use crate::base::hash::Digest;
use crate::base::id::{Id, Link};
use crate::base::math::{Rect, TICKS_PER_SECOND};
use crate::base::sort::SharedSort;
use crate::scene::Frame;
use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn pair(sides: [u16; 2]) -> Vec2 {
    Vec2::from_array(sides.map(f32::from))
}

/// Its lengths are in the pixels of its pictures.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tileset {
    #[serde(skip_serializing_if = "is_default")]
    pub picture: SmolStr,
    #[serde(skip_serializing_if = "is_default")]
    pub tile: [u16; 2],
    /// Tiles across the picture. They are numbered from 0, row by row.
    #[serde(skip_serializing_if = "is_default")]
    pub columns: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub margin: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub spacing: u16,
    /// What fills one cell of a layer, if that is not one tile. A tile stands on its cell's
    /// bottom left corner.
    #[serde(skip_serializing_if = "is_default")]
    pub cell: Option<[u16; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub offset: [i16; 2],
    #[serde(skip_serializing_if = "is_default")]
    pub special: BTreeMap<u32, Special>,
    #[serde(skip_serializing_if = "is_default")]
    pub fit: TileFit,
    /// Only this quarter of each tile is drawn: 0 or 1 across, and down.
    #[serde(skip_serializing_if = "is_default")]
    pub quarter: Option<[u8; 2]>,
    /// Its one tile draws nothing, and marks a cell as painted with this material.
    #[serde(skip_serializing_if = "is_default")]
    pub material: Link,
}

/// How large a tile is drawn that is not as large as a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TileFit {
    #[default]
    OwnSize,
    Stretched,
    /// As large as fits in the cell with its own shape, in the middle.
    Contained,
}

/// A tile that has a picture of its own, or moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Special {
    #[serde(skip_serializing_if = "is_default")]
    pub picture: SmolStr,
    /// The left, top, width and height of its part of that picture.
    #[serde(skip_serializing_if = "is_default")]
    pub part: [u16; 4],
    /// The tiles that it shows in turn, each for so many milliseconds.
    #[serde(skip_serializing_if = "is_default")]
    pub frames: Vec<(u32, u32)>,
}

impl Tileset {
    /// Whether both have the same tiles under the same indices.
    pub fn is_cut_like(&self, other: &Self) -> bool {
        let cutting = |set: &Self| (set.tile, set.columns, set.margin, set.spacing);
        !self.picture.is_empty() && self.picture == other.picture && cutting(self) == cutting(other)
    }

    /// A tile's picture, and its part of it.
    pub fn part(&self, index: u32) -> (&SmolStr, Rect) {
        let apart = self.special.get(&index).filter(|apart| !apart.picture.is_empty());
        if let Some(Special { picture, part: [x, y, width, height], .. }) = apart {
            return (picture, Rect::at(pair([*x, *y]), pair([*width, *height])));
        }
        let columns = u32::from(self.columns.max(1));
        let place = Vec2::new((index % columns) as f32, (index / columns) as f32);
        let corner = f32::from(self.margin) + place * (pair(self.tile) + f32::from(self.spacing));
        (&self.picture, Rect::at(corner, pair(self.tile)))
    }

    /// How many tiles fit across and down a picture of this size.
    pub fn fitting(&self, picture: Vec2) -> IVec2 {
        let (margin, spacing) = (f32::from(self.margin), f32::from(self.spacing));
        ((picture - margin + spacing) / (pair(self.tile) + spacing).max(Vec2::ONE))
            .as_ivec2()
            .max(IVec2::ZERO)
    }

    pub fn cell(&self) -> Vec2 {
        pair(self.cell.unwrap_or(self.tile)).max(Vec2::ONE)
    }

    /// The tile that an animated one shows at `clock` ticks.
    fn showing(&self, index: u32, clock: f32) -> u32 {
        let frames = self.special.get(&index).map_or(&[][..], |special| &special.frames);
        let round: u64 = frames.iter().map(|(_, time)| u64::from(*time)).sum();
        let mut left = clock as u64 * 1000 / u64::from(TICKS_PER_SECOND) % round.max(1);
        let mut due = |time: u32| left.checked_sub(time.into()).map(|rest| left = rest).is_none();
        frames.iter().find(|(_, time)| due(*time)).map_or(index, |(shown, _)| *shown)
    }

    fn offset(&self) -> Vec2 {
        Vec2::from_array(self.offset.map(f32::from))
    }

    pub fn pictures(&self) -> impl Iterator<Item = &SmolStr> {
        let specials = self.special.values().map(|special| &special.picture);
        specials.chain([&self.picture]).filter(|picture| !picture.is_empty())
    }
}

/// What a tile shows.
pub struct Look<'a> {
    pub picture: &'a SmolStr,
    pub frame: Frame,
    /// In cells, from the bottom left corner of its own.
    pub rect: Rect,
}

impl Look<'_> {
    /// What is seen in one quarter of a tile, after its flips.
    fn quarter(self, quarter: [u8; 2], tile: Tile) -> Self {
        let Frame::Pixels(part) = self.frame else { return self };
        let (seen, flips) = (pair(quarter.map(|side| side.min(1).into())), tile.flips());
        let cut = Vec2::select([flips.across, flips.down].into(), 1.0 - seen, seen);
        let cut = if flips.diagonal { Vec2::new(cut.y, cut.x) } else { cut };
        let of =
            |whole: Rect, at| Rect::at(whole.min + whole.size() * at / 2.0, whole.size() / 2.0);
        Self { frame: Frame::Pixels(of(part, cut)), rect: of(self.rect, seen), ..self }
    }
}

/// A level's or a game's tilesets, by number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tilesets(Arc<BTreeMap<u16, Tileset>>);

impl FromIterator<(u16, Tileset)> for Tilesets {
    fn from_iter<I: IntoIterator<Item = (u16, Tileset)>>(sets: I) -> Self {
        Self(Arc::new(sets.into_iter().collect()))
    }
}

impl Tilesets {
    /// The number of the built-in scenery, which every level has.
    pub const SCENERY: u16 = 1;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, number: u16) -> Option<&Tileset> {
        self.0.get(&number).filter(|_| number != Self::SCENERY)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u16, &Tileset)> {
        self.0.iter().map(|(number, set)| (*number, set))
    }

    /// Its number here, once it has been added if need be; none if there is no room. The number
    /// comes from a hash, so two git branches seldom give one to different tilesets.
    pub fn adopt(&mut self, set: &Tileset) -> Option<u16> {
        if let Some((number, _)) = self.iter().find(|(number, _)| self.get(*number) == Some(set)) {
            return Some(number);
        }
        let (first, count) = (Self::SCENERY + 1, Tile::SETS - Self::SCENERY - 1);
        let start = (Digest::of(set).0 % u64::from(count)) as u16;
        let mut numbers = (0..count).map(|step| first + (start + step) % count);
        let number = numbers.find(|number| !self.0.contains_key(number))?;
        Arc::make_mut(&mut self.0).insert(number, set.clone());
        Some(number)
    }

    /// The tile that marks a cell as painted with a material; none if there is no room for it.
    pub fn marker(&mut self, material: Id) -> Option<Tile> {
        Tile::new(self.adopt(&Tileset { material: Some(material), ..Tileset::default() })?, 0)
    }

    /// The material that a tile is the marker of.
    pub fn material(&self, tile: Tile) -> Link {
        self.get(tile.set())?.material
    }

    /// Adds the other's ways of cutting a picture that it lacks, each as little moved as it can be.
    pub fn share(&mut self, other: &Self) {
        let is_whole = |set: &&Tileset| set.quarter.is_none() && !set.picture.is_empty();
        let mut offered = Vec::from_iter(other.0.values().filter(is_whole));
        offered.shared_sort_by_key(|set| set.offset.map(i16::unsigned_abs));
        for set in offered {
            if !self.0.values().any(|known| known.is_cut_like(set)) {
                self.adopt(set);
            }
        }
    }

    pub fn change_each(&mut self, mut change: impl FnMut(&mut Tileset)) {
        Arc::make_mut(&mut self.0).values_mut().for_each(&mut change);
    }

    pub fn look(&self, tile: Tile, clock: f32) -> Option<Look<'_>> {
        let (picture, frame, size, offset, cell) = if tile.set() == Self::SCENERY {
            let (picture, size) = SCENERY.get(tile.index() as usize)?;
            (picture, Frame::Animated(0), size.as_vec2(), Vec2::ZERO, Vec2::ONE)
        } else {
            let set = self.get(tile.set()).filter(|set| set.material.is_none())?;
            let (picture, part) = set.part(set.showing(tile.index(), clock));
            let (own, cell) = (part.size().max(Vec2::ONE), set.cell());
            let (size, inset) = match set.fit {
                TileFit::OwnSize => (part.size(), Vec2::ZERO),
                TileFit::Stretched => (cell, Vec2::ZERO),
                TileFit::Contained => {
                    let size = own * (cell / own).min_element();
                    (size, (cell - size) * Vec2::new(0.5, -0.5))
                }
            };
            (picture, Frame::Pixels(part), size, set.offset() + inset, cell)
        };
        let size = if tile.flips().diagonal { Vec2::new(size.y, size.x) } else { size };
        let rect = Rect::at((offset - size.with_x(0.0)) / cell, size / cell);
        let look = Look { picture, frame, rect };
        Some(match self.get(tile.set()).and_then(|set| set.quarter) {
            Some(quarter) => look.quarter(quarter, tile),
            None => look,
        })
    }

    /// How many cells a tile can reach beyond its own.
    pub fn overhang(&self) -> i32 {
        const MOST: f32 = 256.0;
        let scenery = SCENERY.iter().fold(ivec2(1, 1), |most, (_, size)| most.max(*size));
        let reach = |(_, set): (u16, &Tileset)| {
            let parts = set.special.values().map(|parts| pair([parts.part[2], parts.part[3]]));
            let largest = parts.fold(pair(set.tile), Vec2::max) + set.offset().abs();
            (largest.max_element() / set.cell().min_element()).ceil().min(MOST) as i32
        };
        self.iter().map(reach).fold(scenery.max_element(), i32::max)
    }
}
