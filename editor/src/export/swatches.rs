//! Plain tiles that stand for terrain in an exported map.

use image::{Rgba, RgbaImage};
use triptych_core::Vec2;
use triptych_core::model::terrain::Terrain;
use triptych_core::scene::Color;

pub fn tile(terrain: Terrain, side: u32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let at = (Vec2::new(x as f32, y as f32) + 0.5) / side as f32;
        Rgba(swatch(terrain, at).map_or([0; 4], |color| color.0))
    })
}

/// Whether a point of a cell, from (0, 0) to (1, 1), is painted, and in what.
fn swatch(terrain: Terrain, at: Vec2) -> Option<Color> {
    let (painted, color) = match terrain {
        Terrain::Air => return None,
        Terrain::Solid => (true, Color::EARTH),
        Terrain::Part(mask) => (mask & Terrain::bit((at * 4.0).as_ivec2()) != 0, Color::EARTH),
        Terrain::Slope(slope) => (slope.fills(at), Color::EARTH),
        Terrain::Secret => (true, Color::EARTH.faded(0.5)),
        Terrain::Invisible => (true, Color::WHITE.faded(0.3)),
        Terrain::Ledge => (at.y < 0.25, Color::LEAF),
        Terrain::Bridge => (at.y < 0.25 && (at.x * 4.0).fract() < 0.8, Color::GOLD),
        Terrain::Vanishing => (at.y < 0.25, Color::VIOLET),
        Terrain::Bar => ((0.12..0.25).contains(&at.y), Color::MOON),
        Terrain::Ice => (true, Color::SKY),
        Terrain::LadderFloor if at.y < 0.25 => (true, Color::LEAF),
        Terrain::Ladder | Terrain::LadderFloor => (
            (at.x - 0.5).abs() < 0.35 && ((at.x - 0.5).abs() > 0.22 || (at.y * 4.0).fract() < 0.3),
            Color::GOLD,
        ),
        Terrain::Spring => {
            (at.y < 0.25 || (at.y * 6.0).fract() < 0.5 && (at.x - 0.5).abs() < 0.3, Color::MINT)
        }
        Terrain::Spikes => (at.y > 0.5 + ((at.x * 3.0).fract() - 0.5).abs(), Color::MOON),
        Terrain::Water => (true, Color::SKY.faded(0.6)),
        Terrain::Lava => (true, Color::RED),
        Terrain::Pollution => (true, Color::LEAF.faded(0.5)),
    };
    painted.then_some(color)
}
