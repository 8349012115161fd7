//! Pictures that tile behind a level, each scrolling at its own speed.

use crate::base::math::{Rect, TICKS_PER_SECOND};
use crate::scene::{Item, Scene, Tiling};
use crate::schema::{self, Fields, PICTURE, Pair, range};
use glam::{Vec2, vec2};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "backdrop layer", most = 8, cosmetic = true)]
pub struct BackdropLayer {
    /// Repeats across the level, over the backdrop and the layers above it in this list.
    #[field(label = "Tiled picture", spec = PICTURE)]
    pub picture: SmolStr,
    /// Also repeats up and down, as wallpaper does. If not, it stands on the level's bottom edge.
    #[field(label = "Fills", default = true)]
    pub fills: bool,
    /// How much it is enlarged.
    #[field(default = 1.0, spec = range(0.1, 32.0, "×"))]
    pub scale: f32,
    /// How fast it scrolls across and down, beside the level. At 0 it is too far off to move.
    #[field(default = vec2(50.0, 50.0), spec = Pair::Size(range(0.0, 200.0, "%")))]
    pub parallax: Vec2,
    /// How fast it moves by itself, as clouds do. Only one that fills moves up or down.
    #[field(spec = Pair::Size(range(-2000.0, 2000.0, "px/s")))]
    pub drift: Vec2,
    /// How far above the level's bottom edge it stands.
    #[field(spec = range(-4096.0, 4096.0, "px"))]
    pub raised: f32,
}

/// From far to near, within a level's area.
pub fn draw(layers: &[BackdropLayer], area: Rect, scene: &mut Scene) {
    for layer in layers.iter().filter(|layer| !layer.picture.is_empty()) {
        let BackdropLayer { picture, fills, scale, parallax, drift, raised } =
            schema::clamped(layer);
        let drift = if fills { drift } else { drift.with_y(0.0) };
        let shift = drift * scene.clock / TICKS_PER_SECOND as f32 - vec2(0.0, raised);
        scene.add(Item::Tiling(Tiling {
            picture,
            area,
            scale,
            speed: parallax / 100.0,
            shift,
            fills,
        }));
    }
}
