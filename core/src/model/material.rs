//! Materials and tile rules, as a game stores them. The editor runs them and writes their tiles into
//! a level's layers, so nothing that draws or plays a level needs them.

use crate::art::{Tileset, is_default};
use crate::base::id::Id;
use crate::base::limits;
use crate::model::terrain::PlainTerrain;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use std::collections::BTreeMap;

/// What a designer paints: a terrain, and tiles that join up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Material {
    pub name: SmolStr,
    pub terrain: PlainTerrain,
    /// The name of the layer that it is painted on, if that is not the usual one.
    #[serde(skip_serializing_if = "is_default")]
    pub layer: SmolStr,
    #[serde(skip_serializing_if = "is_default")]
    pub tileset: Tileset,
    /// Tiles and their weights, by the neighbours that they join: 1 above, and doubling clockwise.
    #[serde(skip_serializing_if = "is_default")]
    pub pieces: BTreeMap<u8, Vec<(u32, u32)>>,
    /// It has no edge toward these.
    #[serde(skip_serializing_if = "is_default")]
    pub joins: Vec<Id>,
    /// They come before its pieces, and are drawn over them.
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Vec<TileRule>,
}

/// The rules of a whole layer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RuleSet {
    pub name: SmolStr,
    pub tileset: Tileset,
    pub rules: Vec<TileRule>,
}

/// Puts tiles wherever a pattern of materials is found. An earlier rule's lie over a later one's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TileRule {
    #[serde(skip_serializing_if = "is_default")]
    pub name: SmolStr,
    #[serde(skip_serializing_if = "is_default")]
    pub off: bool,
    /// Cells, from the one that the rule is tried on, and what each must hold.
    pub pattern: Vec<(PatternCell, CellTest)>,
    pub variants: Vec<TileVariant>,
    #[serde(skip_serializing_if = "is_default")]
    pub outside: Outside,
    /// Whether it is also tried mirrored, left to right and top to bottom.
    #[serde(skip_serializing_if = "is_default")]
    pub flips: [bool; 2],
    /// Otherwise only the first flip that matches is used.
    #[serde(skip_serializing_if = "is_default")]
    pub all_flips: bool,
    /// No later rule is tried on a cell that it has matched.
    #[serde(skip_serializing_if = "is_default")]
    pub stops: bool,
    /// In percent. With none, it always applies.
    #[serde(skip_serializing_if = "is_default")]
    pub chance: Option<u8>,
    /// It applies only in random clumps, about so many cells wide.
    #[serde(skip_serializing_if = "is_default")]
    pub clumps: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub every: Every,
    /// Moves its tiles, in their pixels.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: [i16; 2],
    /// Moves them at random as well, by up to so many pixels either way.
    #[serde(skip_serializing_if = "is_default")]
    pub jitter: [u8; 2],
}

/// Across and down from the middle of a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i8; 2]", into = "[i8; 2]")]
pub struct PatternCell([i8; 2]);

impl TryFrom<[i8; 2]> for PatternCell {
    type Error = &'static str;

    fn try_from(cell: [i8; 2]) -> Result<Self, Self::Error> {
        match cell.iter().all(|side| i32::from(*side).abs() <= limits::PATTERN_RADIUS) {
            true => Ok(Self(cell)),
            false => Err("this cell is past the limit of 4 from the middle of a pattern"),
        }
    }
}

impl From<PatternCell> for [i8; 2] {
    fn from(cell: PatternCell) -> Self {
        cell.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CellTest {
    Empty,
    Filled,
    /// Any of these materials.
    Is(Vec<Id>),
    IsNot(Vec<Id>),
}

impl CellTest {
    pub fn passes(&self, material: Option<Id>) -> bool {
        match self {
            Self::Empty => material.is_none(),
            Self::Filled => material.is_some(),
            Self::Is(any) => material.is_some_and(|it| any.contains(&it)),
            Self::IsNot(any) => !material.is_some_and(|it| any.contains(&it)),
        }
    }
}

/// What a pattern finds beyond the level's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outside {
    /// Whatever is at the edge.
    #[default]
    Edge,
    Empty,
    Material(Id),
    NoMatch,
}

/// One of the things that a rule chooses among: a tile, or a stamp of several.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileVariant {
    /// Each is an index in the tileset, and pixels across and down from the rule's cell.
    pub tiles: Vec<(u32, i16, i16)>,
    pub weight: u32,
}

/// The columns and rows that a rule is tried on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Every {
    /// 0 and 1 both mean all of them.
    pub step: [u8; 2],
    pub first: [u8; 2],
    /// Whether every other row is moved a cell across, and every other column a cell down.
    pub stagger: [bool; 2],
}
