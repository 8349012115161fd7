//! Where each tile is on a theme's sheet.

use crate::base::grid::Area;
use crate::base::math::Rect;
use crate::games::platformer::PlatformerSettings;
use crate::games::platformer::sim::entity::{DrawContext, in_cell};
use crate::model::terrain::CELL;
use crate::scene::{Frame, Scene, Sprite};
use glam::{IVec2, Vec2, ivec2, vec2};
use smol_str::SmolStr;

/// A sheet's columns and rows, and where each tile is on it.
const SHEET: Vec2 = vec2(8.0, 4.0);
pub(super) const FILL: IVec2 = ivec2(1, 1);
pub(super) const INNER: IVec2 = ivec2(3, 0);
pub(super) const RARE_FILL: IVec2 = ivec2(3, 1);
pub(super) const MASONRY: IVec2 = ivec2(6, 0);
pub(super) const LADDER: IVec2 = ivec2(7, 0);
pub(super) const TUFT: IVec2 = ivec2(6, 1);
pub(super) const HANGING: IVec2 = ivec2(6, 2);
pub(super) const BAR: IVec2 = ivec2(7, 2);
pub(super) const LEDGE: IVec2 = ivec2(1, 3);
pub(super) const BRIDGE: IVec2 = ivec2(3, 3);
pub(super) const VANISHING: IVec2 = ivec2(4, 3);
pub(super) const SPIKES: IVec2 = ivec2(5, 3);
pub const LIFT: IVec2 = ivec2(6, 3);
pub const CRATE: IVec2 = ivec2(7, 3);

pub(super) const WHOLE: Area = Area { min: IVec2::ZERO, max: IVec2::splat(4) };

static TEMPLATE: SmolStr = SmolStr::new_static("theme_template");

impl PlatformerSettings {
    /// The sheet that crates and lifts are drawn from, even if terrain is not drawn.
    pub fn sheet(&self) -> &SmolStr {
        if self.theme.is_empty() { &TEMPLATE } else { &self.theme }
    }
}

/// A part of a tile, given in quarters of its side.
pub(super) fn share(tile: IVec2, part: Area) -> Frame {
    let corner = |quarters: IVec2| (tile.as_vec2() + quarters.as_vec2() / 4.0) / SHEET;
    Frame::Share(Rect { min: corner(part.min), max: corner(part.max) })
}

pub(super) fn piece_key(tile: IVec2, part: Area) -> u32 {
    let numbers = [tile.x, tile.y, part.min.x, part.min.y, part.max.x, part.max.y];
    numbers.into_iter().fold(1, |key, number| key << 3 | number as u32)
}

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
