//! The night sky: layers of stars that drift and twinkle, as a function of the clock.

use triptych_core::base::math::wave;
use triptych_core::base::rng::Rng;
use triptych_core::scene::{Color, Sprite};
use triptych_core::{Vec2, vec2};

/// The picture, size, drift in pixels a tick, and number in an 800 x 600 room of each layer.
const LAYERS: [(&str, f32, f32, f32); 3] =
    [("disc", 1.8, 0.06, 110.0), ("disc", 2.8, 0.14, 45.0), ("spark", 11.0, 0.28, 14.0)];
const TINTS: [Color; 5] = [Color::MOON, Color::MOON, Color::SKY, Color::VIOLET, Color::GOLD];

pub fn stars(size: Vec2, clock: f32) -> impl Iterator<Item = Sprite> {
    let rooms = size.element_product() / (800.0 * 600.0);
    LAYERS.into_iter().zip(0..).flat_map(move |((picture, side, drift, count), layer)| {
        let mut rng = Rng::cosmetic(layer);
        (0..(count * rooms) as usize).map(move |index| {
            let inner = size - side;
            let start = vec2(rng.between(0.0, inner.x), rng.between(0.0, inner.y));
            let at = vec2(start.x, (start.y + clock * drift * rng.between(0.8, 1.2)) % inner.y)
                + side / 2.0;
            let twinkle = wave(clock / rng.between(90.0, 260.0) + rng.between(0.0, 1.0));
            Sprite {
                color: TINTS[index % TINTS.len()].faded(0.5 + 0.28 * twinkle),
                scale: Vec2::splat(0.88 + 0.12 * twinkle),
                ..Sprite::named(picture, at, side)
            }
        })
    })
}
