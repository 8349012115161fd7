//! How craters, ridges, sleeping giants, currents, wind and shade are drawn.

use crate::base::math::wave;
use crate::games::stars::model::ground::Ground;
use crate::games::stars::model::raster::{CENTRE, RADIUS};
use crate::games::stars::objects::{BandKind, SpotKind};
use crate::scene::{Color, Scene, Sprite};
use glam::{Vec2, vec2};

/// 1 on the moon, falling to 0 at its rim.
fn on_moon(at: Vec2) -> f32 {
    ((RADIUS - at.distance(CENTRE)) / 30.0).clamp(0.0, 1.0)
}

fn draw_currents(ground: &Ground, scene: &mut Scene) {
    const MOST_RIPPLES: f32 = 300.0;
    for (band, route) in ground.bands.iter().filter(|(band, _)| band.kind == BandKind::Current) {
        let length = (route.length() as f32).max(1.0);
        let count = (length * band.width / 700.0).clamp(4.0, MOST_RIPPLES);
        for ripple in (0..count as u16).map(f32::from) {
            let share = (ripple / count + scene.clock * band.strength / 60.0 / length).fract();
            let time = route.duration() * f64::from(share);
            let way = (route.along(time + 1.0) - route.along(time)).normalize_or(Vec2::X);
            let at = route.along(time)
                + way.perp() * band.width * ((ripple * 0.618).fract() - 0.5) * 0.85;
            let opacity = on_moon(at) * (share.min(1.0 - share) * length / 30.0).min(1.0);
            scene.add(Sprite::glow(at, 70.0, Color::SKY.faded(0.09 * opacity)));
            scene.add(Sprite {
                angle: way.to_angle(),
                color: Color::SKY.faded(0.6 * opacity),
                ..Sprite::new("ripple".into(), at, vec2(32.0, 12.0))
            });
        }
    }
}

/// What lies under the stars.
pub fn draw_low(ground: &Ground, ghostly: bool, scene: &mut Scene) {
    draw_currents(ground, scene);
    let mut since_the_last = f32::MAX;
    for wall in ground.walls.iter().filter(|wall| wall.stretch[0] != wall.stretch[1]) {
        let ([from, to], gap) = (wall.stretch, wall.radius * 1.4);
        let (length, mut along) =
            (from.distance(to).min(4.0 * RADIUS), (gap - since_the_last).max(0.0));
        while along <= length {
            let at = from.move_towards(to, along);
            let boulder = Sprite::named("boulder", at, wall.radius * 2.5);
            if at.distance(CENTRE) < RADIUS {
                scene.add(Sprite { angle: 0.5 * wave(at.x * 0.37 + at.y * 0.21), ..boulder });
            }
            along += gap;
        }
        since_the_last = length - (along - gap);
    }
    ground.spots(SpotKind::Crater).for_each(|crater| scene.add(crater.sprite()));
    for giant in ground.spots(SpotKind::Giant) {
        let breath = 1.0 + 0.025 * wave(scene.clock / 220.0 + giant.at.x / 97.0);
        let color = Color::WHITE.faded(if ghostly { 0.3 } else { 1.0 });
        scene.add(Sprite { scale: Vec2::splat(breath), color, ..giant.sprite() });
    }
}

/// `light` is the lantern's, from 0 to 1.
pub fn draw_shade(ground: &Ground, light: f32, scene: &mut Scene) {
    for shade in ground.spots(SpotKind::Shade) {
        scene.add(Sprite { color: Color::WHITE.faded(1.0 - 0.85 * light), ..shade.sprite() });
    }
}

/// `time` is in ticks.
pub fn draw_wind(ground: &Ground, time: f64, scene: &mut Scene) {
    draw_warning(ground, time, scene);
    for gust in ground.gusts(time) {
        let near =
            ((RADIUS + 2.5 * gust.radius - gust.at.distance(CENTRE)) / gust.radius).clamp(0.0, 1.0);
        scene.add(Sprite {
            angle: gust.velocity.to_angle(),
            color: Color::WHITE.faded(near),
            ..Sprite::named("gust", gust.at, 2.2 * gust.radius)
        });
    }
}

/// Where a gust will next come from, so that the bell can be rung in time.
fn draw_warning(ground: &Ground, time: f64, scene: &mut Scene) {
    const WARNING: u16 = 120;
    let is_near = |at: Vec2, radius: f32| at.distance(CENTRE) < RADIUS + radius / 2.0;
    if ground.gusts(time).any(|gust| is_near(gust.at, gust.radius)) {
        return;
    }
    let coming = (0..WARNING).step_by(4).find_map(|ahead| {
        let gust = ground.gusts(time + f64::from(ahead)).find(|it| is_near(it.at, it.radius))?;
        Some((gust, 1.0 - f32::from(ahead) / f32::from(WARNING)))
    });
    if let Some((gust, nearness)) = coming {
        let at = CENTRE + (gust.at - CENTRE).clamp_length_max(RADIUS);
        let color = Color::WHITE.faded(nearness * (0.7 + 0.3 * wave(scene.clock / 24.0)));
        scene.add(Sprite {
            angle: gust.velocity.to_angle(),
            color,
            ..Sprite::named("gust", at, 110.0)
        });
    }
}
