//! What the rest of the product needs to know of this kind of game.

use super::{CELL, TerrainGrid, VIEW, starter_level};
use crate::model::kind::KindInfo;
use crate::sim::input::Button::*;

pub const INFO: KindInfo = KindInfo {
    name: "platformer",
    label: "platformer",
    level_noun: "Level",
    buttons: &[Left, Right, Up, Down, Jump, Action, Shoot],
    uses_pointer: false,
    controls_hint: "Arrows: move · Space: jump, with Up higher · X: action · C: shoot",
    unread_texts: &[],
    level_sides: Some(TerrainGrid::SIDES),
    unit: CELL,
    view: Some(VIEW),
    has_grid: true,
    has_level_graph: true,
    has_pattern: false,
    is_chaotic: false,
    has_cheats: true,
    has_banners: true,
    name_banner_y: 84.0,
    has_multiplayer: true,
    starter_level,
};
