//! What the rest of the product needs to know of this kind of game.

use super::{ShooterSettings, starter_room};
use crate::model::kind::KindInfo;
use crate::sim::input::Button::*;

pub const INFO: KindInfo = KindInfo {
    name: "shooter",
    label: "shooter",
    level_noun: "Room",
    buttons: &[Left, Right, Fire],
    uses_pointer: false,
    controls_hint: "Arrows or A, D: move · Space: fire",
    unread_texts: &[],
    level_sides: Some(ShooterSettings::SIDES),
    unit: 1.0,
    view: None,
    has_grid: false,
    has_level_graph: false,
    has_pattern: false,
    is_chaotic: false,
    has_cheats: false,
    has_banners: true,
    name_banner_y: 26.0,
    has_multiplayer: false,
    starter_level: starter_room,
};
