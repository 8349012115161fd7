//! The usual scene behind a shooter's title.

use crate::base::math::wave;
use crate::games::shooter::Tuning;
use crate::scene::{Color, Fit, Frame, Scene, Sprite};
use glam::{Vec2, vec2};
use smol_str::SmolStr;

/// The Earth, with the hero on one side of the menu and the game's enemies on the other.
pub fn draw_title(tuning: &Tuning, scene: &mut Scene) {
    const RANKS: [Vec2; 6] = [
        vec2(590.0, 322.0),
        vec2(645.0, 346.0),
        vec2(700.0, 366.0),
        vec2(755.0, 338.0),
        vec2(572.0, 262.0),
        vec2(766.0, 274.0),
    ];
    let clock = scene.clock;
    let still = |picture: &SmolStr, at: Vec2, side: f32| {
        let at = at + vec2(0.0, 3.0 * wave((clock + at.x * 3.0) / 200.0));
        let frame = Frame::Animated(at.x as u32);
        Sprite { fit: Fit::Contain, frame, ..Sprite::new(picture.clone(), at, Vec2::splat(side)) }
    };
    for (at, color) in [
        (vec2(190.0, 120.0), Color::VIOLET),
        (vec2(660.0, 130.0), Color::CORAL),
        (vec2(400.0, 420.0), Color::SKY),
    ] {
        scene.add(Sprite::glow(at, 760.0 + 40.0 * wave((clock + at.x) / 500.0), color.faded(0.16)));
    }
    scene.add(Sprite::new("earth".into(), vec2(400.0, 470.0), vec2(800.0, 260.0)));
    scene.add(Sprite::glow(vec2(145.0, 285.0), 340.0, Color::VIOLET.faded(0.4)));
    scene.add(still(&tuning.hero.figure.picture, vec2(145.0, 285.0), 160.0));
    scene.add(Sprite::glow(vec2(670.0, 250.0), 340.0, Color::CORAL.faded(0.25)));
    scene.add(still(&"boss".into(), vec2(670.0, 245.0), 150.0));
    for ((_, enemy), at) in tuning.enemies.iter().zip(RANKS) {
        scene.add(still(&enemy.figure.picture, at, 46.0));
    }
}
