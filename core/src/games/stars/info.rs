//! What the rest of the product needs to know of this kind of game.

use super::starter_moon;
use crate::model::kind::KindInfo;
use crate::sim::input::Button::*;

pub const INFO: KindInfo = KindInfo {
    name: "stars",
    label: "star game",
    level_noun: "Moon",
    buttons: &[Sweep, Spell, Bell, Gravity, Lantern, Narrow, Widen],
    uses_pointer: true,
    controls_hint: "Drag: sweep · Wheel: narrow · Skills and spells: see their badges",
    unread_texts: &["Level won", "Game over", "Default name"],
    level_sides: None,
    unit: 1.0,
    view: None,
    has_grid: false,
    has_level_graph: false,
    has_pattern: true,
    is_chaotic: true,
    has_cheats: false,
    has_banners: false,
    name_banner_y: 0.0,
    has_multiplayer: false,
    starter_level: starter_moon,
};
