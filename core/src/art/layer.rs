//! One art layer, and a level's list of them.

use super::{Tile, Tiles, Tilesets, is_default};
use crate::base::grid::{Area, GridTransform};
use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::base::math::{Rect, tidy};
use crate::scene::{Color, Parallax};
use crate::schema::{Fields, PICTURE, Pair, Text, range, size};
use glam::{IVec2, Vec2};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use smol_str::SmolStr;
use std::fmt;
use std::ops::{Deref, DerefMut};

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Style {
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    /// Drawn over the hero.
    #[field(label = "In front", shown = false)]
    pub front: bool,
    /// Left out of the editor's view and of the game.
    #[field(shown = false)]
    pub hidden: bool,
    /// Tools leave it alone.
    #[field(shown = false)]
    pub locked: bool,
    /// The size of one of its cells, or of its image.
    #[field(label = "Tile size", default = Vec2::splat(64.0), spec = size(1.0, limits::REACH))]
    pub tile: Vec2,
    /// Moves all of it.
    #[field(spec = size(-limits::REACH, limits::REACH))]
    pub offset: Vec2,
    #[field(default = 100.0, spec = range(0.0, 100.0, "%"))]
    pub opacity: f32,
    /// Multiplies its colours.
    #[field(default = Color::WHITE)]
    pub tint: Color,
    /// How fast it scrolls, across and down. Less than 1 is far away, more is near.
    #[field(default = Vec2::ONE, spec = Pair::Size(range(-10.0, 10.0, "")))]
    pub parallax: Vec2,
    /// With the middle of the view here, parallax does not move it.
    #[field(default = Vec2::new(512.0, 288.0), spec = size(-limits::REACH, limits::REACH))]
    #[field(shown = self.parallax != Vec2::ONE)]
    pub anchor: Vec2,
    /// One picture, as large as the tile size, under any tiles.
    #[field(spec = PICTURE)]
    pub image: SmolStr,
    #[field(default = Repeat::Never, shown = !self.image.is_empty())]
    pub repeat: Repeat,
}

choices! {
    pub enum Repeat {
        Never = "Never",
        Across = "Across",
        Down = "Down",
        Both = "Both ways",
    }
}

/// How the editor keeps a layer's tiles in step with materials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AutoTiling {
    /// Its materials stand for the terrain under them, and go when that is painted over.
    #[serde(skip_serializing_if = "is_default")]
    pub ground: bool,
    /// One of the game's rule sets.
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Link,
    /// The layer whose materials those rules read, if it is another.
    #[serde(skip_serializing_if = "is_default")]
    pub source: Link,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub id: Id,
    #[serde(default)]
    pub style: Style,
    #[serde(default, skip_serializing_if = "is_default")]
    pub auto: Option<AutoTiling>,
    #[serde(default, skip_serializing_if = "Tiles::is_empty")]
    pub tiles: Tiles,
}

impl Layer {
    pub fn new(id: Id, name: &str) -> Self {
        let style = Style { name: name.into(), ..Style::default() };
        Self { id, style, auto: None, tiles: Tiles::default() }
    }

    pub fn is_ground(&self) -> bool {
        self.auto.is_some_and(|auto| auto.ground) && !self.style.hidden
    }

    /// The tile in a cell that marks its material.
    pub fn marker(&self, cell: IVec2, sets: &Tilesets) -> Option<Tile> {
        self.tiles.stack(cell).find(|tile| sets.material(*tile).is_some())
    }

    pub fn material(&self, cell: IVec2, sets: &Tilesets) -> Link {
        sets.material(self.marker(cell, sets)?)
    }

    pub fn grid_transform(&self) -> GridTransform {
        GridTransform { origin: self.style.offset, cell: self.style.tile.max(Vec2::ONE) }
    }

    /// Whether tools may change it.
    pub fn is_open(&self) -> bool {
        !self.style.hidden && !self.style.locked
    }

    pub fn has_parallax(&self) -> bool {
        self.style.parallax != Vec2::ONE
    }

    pub fn parallax(&self) -> Parallax {
        Parallax { speed: self.style.parallax, anchor: self.style.anchor }
    }

    /// The cells that can be painted in a level of this size.
    pub fn extent(&self, level: Vec2) -> Area {
        let seen = Rect::of_size(level * self.style.parallax.max(Vec2::ONE));
        self.grid_transform().under(seen).intersect(Area::ALL)
    }

    pub(crate) fn resize(&mut self, level: Vec2, shift: Vec2) {
        let shift = shift * self.style.parallax;
        // Whole cells move in the grid, so that there is room to paint left of them.
        let cells = match self.style.image.is_empty() {
            true => (shift / self.grid_transform().cell).ceil(),
            false => Vec2::ZERO,
        };
        self.style.offset = tidy(self.style.offset + shift - cells * self.grid_transform().cell);
        let reach = Vec2::splat(limits::CELLS as f32);
        self.tiles = self.tiles.shifted(cells.clamp(-reach, reach).as_ivec2(), self.extent(level));
    }
}

/// From the back to the front, among those behind the action and among those in front of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Layers(pub Vec<Layer>);

impl Layers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn find(&self, id: Link) -> Option<&Layer> {
        self.iter().find(|layer| Some(layer.id) == id)
    }

    /// The material that stands for the terrain at a point.
    pub fn ground_material(&self, at: Vec2, sets: &Tilesets) -> Link {
        let mut ground = self.iter().filter(|layer| layer.is_ground());
        ground.find_map(|layer| layer.material(layer.grid_transform().cell_at(at), sets))
    }

    pub fn find_mut(&mut self, id: Link) -> Option<&mut Layer> {
        self.iter_mut().find(|layer| Some(layer.id) == id)
    }
}

impl Deref for Layers {
    type Target = Vec<Layer>;
    fn deref(&self) -> &Vec<Layer> {
        &self.0
    }
}

impl DerefMut for Layers {
    fn deref_mut(&mut self) -> &mut Vec<Layer> {
        &mut self.0
    }
}

impl<'de> Deserialize<'de> for Layers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Layers {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of layers")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut layers: A) -> Result<Self, A::Error> {
        while let Some(layer) = layers.next_element::<Layer>()? {
            if self.len() == limits::LAYERS {
                return Err(A::Error::custom("past the limit of 32 art layers"));
            }
            if self.find(Some(layer.id)).is_some() {
                return Err(A::Error::custom(format!("two layers have the id {:?}", layer.id)));
            }
            self.push(layer);
        }
        Ok(self)
    }
}
