//! How the hero, bullets, score and title scene are drawn.

use super::Tuning;
use super::sim::level_state::LevelState;
use super::sim::pickup::{self, Pickup};
use crate::base::math::{Rect, Ticks, wave};
use crate::scene::{Align, Color, Fit, Frame, Scene, Sprite, Text};
use crate::schema::appearance::Appearance;
use glam::{Vec2, vec2};
use smol_str::{SmolStr, format_smolstr};

const GAUGE_SIZE: Vec2 = vec2(512.0, 20.0);
const GAUGE_TOP: f32 = 50.0;
/// How long something stays lit after a hit.
pub(super) const FLASH: Ticks = 8;

/// How long a foe that comes late, with no entrance, takes to grow to full size.
pub(super) const APPEARS_IN: Ticks = 20;

/// The share of its full size that such a foe has.
pub(super) fn grown(age: Ticks) -> f32 {
    age.min(APPEARS_IN) as f32 / APPEARS_IN as f32
}

/// A foe that leans into its movement, and flashes and squashes when `struck`.
pub(super) fn foe(figure: &Appearance, at: Vec2, step: Vec2, struck: Ticks) -> Sprite {
    let blow = struck as f32 / FLASH as f32;
    let squash = 5.0 * blow / figure.size.y.max(20.0);
    Sprite {
        angle: (step.x * 1.6 / figure.size.x).clamp(-0.3, 0.3),
        scale: vec2(1.0 + squash, 1.0 - squash),
        flash: blow * (40.0 / figure.size.y).clamp(0.25, 0.7),
        ..figure.sprite(at)
    }
}

pub(super) fn draw_arena(state: &LevelState, blend: f32, scene: &mut Scene) {
    let level_data = &state.level_data;
    for (place, pickup) in &state.pickups {
        let (at, sway) = (place.blend(blend), wave(scene.clock / 50.0));
        scene.add(Sprite::glow(at, 76.0 + 10.0 * sway, Color::MINT.faded(0.5)));
        scene
            .add(Sprite { angle: 0.2 * sway, ..Sprite::named(pickup.picture(), at, pickup::SIZE) });
    }
    for shot in &state.shots {
        let (at, velocity) = (shot.place.blend(blend), shot.velocity.px());
        let trail = Sprite::glow(at - velocity, 44.0, Color::SKY.faded(0.55));
        let angle = Vec2::NEG_Y.angle_to(velocity);
        scene.add(Sprite { scale: trail.scale * vec2(0.8, 2.0), angle, ..trail });
        scene.add(Sprite { angle, ..level_data.tuning.hero.shot.sprite(at) });
    }
    draw_hero(state, blend, scene);
    // A pale halo sets a bullet apart from the warm enemies and skies that it crosses.
    for bullet in &state.bullets {
        scene.add(Sprite::glow(
            bullet.flight.place.blend(blend),
            42.0,
            Color::hex(0xffd9c0).faded(0.5),
        ));
    }
    // Weapon by weapon, so that bullets with large pictures still share their draw calls.
    let mut bullets: Vec<_> = state.bullets.iter().collect();
    bullets.sort_by_key(|bullet| *bullet.weapon);
    for bullet in bullets {
        let flight = bullet.flight;
        scene.add(
            level_data
                .weapon(*bullet.weapon)
                .bullet_sprite(flight.place.blend(blend), flight.velocity.px()),
        );
    }
}

pub fn draw_hero(state: &LevelState, blend: f32, scene: &mut Scene) {
    let (hero, tuning) = (&state.hero, &state.level_data.tuning.hero);
    if hero.lives == 0 {
        return;
    }
    let at = hero.place.blend(blend);
    let recoil = (hero.reloading as f32 / tuning.reload as f32 * 4.0 - 3.0).clamp(0.0, 1.0) * 0.1;
    let facing = if hero.faces_left { -1.0 } else { 1.0 };
    let blinking = hero.safe / 6 % 2 == 1;
    scene.add(Sprite::glow(at, tuning.figure.size.x * 1.9, Color::VIOLET.faded(0.3)));
    scene.add(Sprite {
        scale: vec2(facing * (1.0 + recoil), 1.0 - recoil),
        angle: (hero.place.step().x * 0.025).clamp(-0.15, 0.15),
        color: Color::WHITE.faded(if blinking { 0.3 } else { 1.0 }),
        ..tuning.figure.sprite(at + vec2(0.0, 1.5 * wave(scene.clock / 60.0)))
    });
    if hero.shielded {
        let bubble = Sprite::named("shield", at, tuning.figure.size.max_element() * 1.3);
        scene.add(Sprite { scale: Vec2::splat(1.0 + 0.04 * wave(scene.clock / 40.0)), ..bubble });
    }
}

pub(super) fn draw_display(state: &LevelState, scene: &mut Scene) {
    const MOST_ICONS: u32 = 5;
    let palette = scene.palette();
    let (hero, tuning, size) = (&state.hero, &state.level_data.tuning, scene.size);
    let (display, at) = (&tuning.display, vec2(26.0, 25.0));
    let star = Sprite { color: palette.chosen, ..Sprite::named("star", at, 22.0) };
    if let Some(icon) = display.score.icon(star, at, 26.0) {
        scene.add(icon);
        let score = crate::base::format::grouped(state.score as usize);
        scene.add(Text::new(score, vec2(44.0, 26.0), 24.0, palette.text).aligned(Align::Left));
    }
    if display.lap && state.level_data.setup.lap > 1 {
        let lap = format_smolstr!("Lap {}", state.level_data.setup.lap);
        scene.add(
            Text::new(lap, vec2(size.x - 16.0, 26.0), 20.0, palette.chosen).aligned(Align::Right),
        );
    }

    let icons = if hero.lives > MOST_ICONS { 1 } else { hero.lives };
    for index in 0..icons {
        let at = vec2(24.0 + 32.0 * index as f32, size.y - 20.0);
        let icon = Sprite::new(tuning.hero.figure.picture.clone(), at, Vec2::splat(32.0));
        let Some(icon) = display.lives.icon(icon, at, 32.0) else { break };
        // They give way to the hero, who must never be hard to find.
        let color =
            Color::WHITE.faded((hero.place.now.px().distance(at) / 40.0 - 1.0).clamp(0.3, 1.0));
        scene.add(Sprite { frame: Frame::Still(0), fit: Fit::Contain, color, ..icon });
    }
    if display.lives.shown && hero.lives > MOST_ICONS {
        let count = format_smolstr!("× {}", hero.lives);
        scene.add(
            Text::new(count, vec2(46.0, size.y - 18.0), 18.0, palette.text).aligned(Align::Left),
        );
    }

    let powers = [(Pickup::Rapid, hero.rapid), (Pickup::Spread, hero.spread)];
    for (index, (power, left)) in
        powers.into_iter().filter(|(_, left)| display.powers && *left > 0).enumerate()
    {
        let at = vec2(size.x - 26.0, 62.0 + 42.0 * index as f32);
        scene.add(Sprite::named(power.picture(), at, 26.0));
        let bar = vec2(28.0 * left as f32 / tuning.pickups.lasts as f32, 4.0);
        scene.panel(Rect::centred(at + vec2(0.0, 18.0), bar), 2.0, palette.text);
    }
}

pub(super) fn draw_gauges(shares: impl Iterator<Item = f32>, scene: &mut Scene) {
    const MOST_GAUGES: usize = 6;
    let size = GAUGE_SIZE.min(scene.size - 20.0);
    for (index, share) in shares.take(MOST_GAUGES).enumerate() {
        let corner = vec2((scene.size.x - size.x) / 2.0, GAUGE_TOP + 28.0 * index as f32);
        let whole = Rect::between(corner, corner + size);
        let left = Rect::between(corner, corner + size * vec2(share, 1.0));
        let color = match share {
            0.5.. => Color::GOLD.mixed(Color::LEAF, 2.0 * share - 1.0),
            _ => Color::RED.mixed(Color::GOLD, 2.0 * share),
        };
        scene.panel(whole.grown(Vec2::splat(3.0)), 13.0, Color::NIGHT.faded(0.75));
        scene.panel(whole, 10.0, Color::INDIGO.faded(0.5));
        scene.panel(left, 10.0, color);
        let shine = Rect { min: left.min + vec2(7.0, 3.0), max: left.max - vec2(7.0, 12.0) };
        scene.panel(shine, 3.0, Color::WHITE.faded(0.3));
    }
}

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
