//! How a stage in play is drawn: its scroll, enemies, heroes, bullets and beams.

pub(super) mod hud;
pub(super) mod title;

use super::model::pickup;
use super::sim::bullet::Bullet;
use super::sim::gun::Ray;
use super::sim::hero::{BOMB_BURNS, player_in};
use super::sim::level_data::LevelData;
use super::sim::level_state::LevelState;
use super::{ShooterWorld, Way};
use crate::base::math::{Rect, Ticks, wave};
use crate::base::rng::Rng;
use crate::scene::{Color, Item, Scene, Sprite};
use crate::schema::appearance::Appearance;
use glam::{Vec2, vec2};

/// How long something stays lit after a hit.
pub(super) const FLASH: Ticks = 8;

/// How long a foe that comes late, with no entrance, takes to grow to full size.
pub(super) const APPEARS_IN: Ticks = 20;

/// The share of its full size that such a foe has.
pub(super) fn grown(age: Ticks) -> f32 {
    age.min(APPEARS_IN) as f32 / APPEARS_IN as f32
}

/// A foe that leans into its movement, and flashes and squashes when `struck`.
pub(super) fn foe(figure: &Appearance, at: Vec2, step: Vec2, faces: Way, struck: Ticks) -> Sprite {
    let lean = if faces == Way::Up { step.x } else { -step.y };
    let blow = struck as f32 / FLASH as f32;
    let squash = 5.0 * blow / figure.size.y.max(20.0);
    Sprite {
        angle: (lean * 1.6 / figure.size.x).clamp(-0.3, 0.3),
        scale: vec2(1.0 + squash, 1.0 - squash),
        flash: blow * (40.0 / figure.size.y).clamp(0.25, 0.7),
        ..figure.sprite(at)
    }
}

/// A small bar under a foe that has been hurt.
pub(super) fn health_bar(at: Vec2, figure: &Appearance, share: f32, scene: &mut Scene) {
    if share < 1.0 {
        let bar = Rect::centred(at + vec2(0.0, figure.size.y / 2.0 + 4.0), vec2(56.0, 5.0));
        scene.panel(bar.grown(Vec2::splat(1.5)), 4.0, Color::NIGHT.faded(0.8));
        scene.bar(bar, share, 2.5, Color::CORAL);
    }
}

pub(super) fn draw_stage(world: &ShooterWorld, blend: f32, scene: &mut Scene) {
    let (state, level_data) = (&world.state, &world.state.level_data);
    draw_scroll(world, blend, scene);
    let is_there = |index: &usize| {
        world.schedule.wave(*index).is_none() || world.active.binary_search(index).is_ok()
    };
    let actors = (0..world.actors.len()).filter(is_there).map(|index| &world.actors[index]);
    let (low, high): (Vec<_>, Vec<_>) = actors.partition(|actor| actor.is_low());
    low.into_iter().chain(high).for_each(|actor| actor.draw(blend, scene));
    for (place, pickup) in &state.pickups {
        let (at, sway) = (place.blend(blend), wave(scene.clock / 50.0));
        let picture = level_data.tuning.pickups.pictures.of(*pickup).clone();
        scene.add(Sprite::glow(at, 76.0 + 10.0 * sway, Color::MINT.faded(0.5)));
        scene.add(Sprite {
            angle: 0.2 * sway,
            ..Sprite::new(picture, at, Vec2::splat(pickup::SIZE))
        });
    }
    draw_shots(state, blend, scene);
    state.hero_rays.iter().chain(&*state.rays).for_each(|ray| draw_ray(ray, level_data, scene));
    (0..state.heroes.len()).for_each(|seat| draw_hero(state, seat, blend, scene));
    draw_bullets(state, blend, scene);
    // Over the bullets, since it is those that it is steered between.
    for hero in state.heroes.iter().filter(|hero| hero.is_focused && hero.lives > 0) {
        let hit_box = Rect::centred(hero.place.blend(blend), level_data.hero_figure().hit_box);
        let radius = hit_box.size().min_element() / 2.0;
        scene.panel(hit_box.grown(Vec2::splat(2.5)), radius + 2.5, Color::RED);
        scene.panel(hit_box, radius, Color::WHITE);
    }
}

/// Moves the tiled layers. With none, specks go by, so that the speed is still seen.
fn draw_scroll(world: &ShooterWorld, blend: f32, scene: &mut Scene) {
    const SPECKS: usize = 70;
    let (room, speed) = (&world.state.level_data.room, world.schedule.speed.px());
    let scrolled = world.schedule.scrolled() as f32 - speed * (1.0 - blend);
    let (down, mut rng) = (room.faces.down(), Rng::cosmetic(0));
    scene.scroll_tilings(down * scrolled);
    for _ in (0..SPECKS).filter(|_| room.backdrop_layers.is_empty() && room.scrolls()) {
        let (first, nearness) =
            (vec2(rng.between(0.0, 1.0), rng.between(0.0, 1.0)), rng.between(0.3, 1.0));
        let at = (first * room.size + down * scrolled * nearness).rem_euclid(room.size);
        let size = (down.abs() * 3.0 * speed + 2.0) * nearness;
        scene.panel(Rect::centred(at, size), 1.0, Color::WHITE.faded(0.6 * nearness));
    }
}

/// Each weapon's bullets, with their places and turns, so that each weapon takes one draw call.
fn swarms(bullets: &[Bullet], level_data: &LevelData, blend: f32) -> impl Iterator<Item = Item> {
    let arsenal = &level_data.arsenal;
    let mut members = vec![Vec::new(); if bullets.is_empty() { 0 } else { arsenal.all().len() }];
    for bullet in bullets {
        // A weapon's picture points down, and that of the hero's plain shot up.
        let drawn = if *bullet.weapon == arsenal.plain_shot() { Vec2::Y } else { Vec2::NEG_Y };
        members[bullet.weapon.place()]
            .push((bullet.place.blend(blend), bullet.way().rotate(drawn)));
    }
    let all = arsenal.all().iter().zip(members).filter(|(_, members)| !members.is_empty());
    all.map(|(armament, members)| Item::Swarm {
        sprite: armament.weapon.bullet.sprite(Vec2::ZERO),
        members,
    })
}

fn draw_shots(state: &LevelState, blend: f32, scene: &mut Scene) {
    let plain = state.level_data.arsenal.plain_shot();
    for shot in state.shots.iter().filter(|shot| *shot.weapon == plain) {
        let (at, velocity) = (shot.place.blend(blend), shot.velocity.px());
        let trail = Sprite::glow(at - velocity, 44.0, Color::SKY.faded(0.55));
        scene.add(Sprite {
            scale: trail.scale * vec2(0.8, 2.0),
            angle: Vec2::NEG_Y.angle_to(velocity),
            ..trail
        });
    }
    scene.items.extend(swarms(&state.shots, &state.level_data, blend));
}

fn draw_bullets(state: &LevelState, blend: f32, scene: &mut Scene) {
    /// More halos than this would run together, so they fade, and at ten times this they are gone.
    const CROWD: f32 = 120.0;
    // A pale halo sets a bullet apart from the warm enemies and skies that it crosses.
    let strength = (CROWD / state.bullets.len() as f32).min(1.0);
    if strength > 0.1 && !state.bullets.is_empty() {
        let sprite = Sprite::glow(Vec2::ZERO, 42.0, Color::hex(0xffd9c0).faded(0.5 * strength));
        let members =
            state.bullets.iter().map(|bullet| (bullet.place.blend(blend), Vec2::X)).collect();
        scene.add(Item::Swarm { sprite, members });
    }
    scene.items.extend(swarms(&state.bullets, &state.level_data, blend));
}

fn draw_ray(ray: &Ray, level_data: &LevelData, scene: &mut Scene) {
    const RASTERISED_AT: f32 = 32.0;
    let (beam, room) = (&level_data.arsenal.get(ray.weapon).weapon.beam, level_data.bounds());
    let walls = Vec2::select(ray.way.cmpgt(Vec2::ZERO), room.max, room.min);
    let length =
        ((walls - ray.from).abs() / ray.way.abs().max(Vec2::splat(1e-3))).min_element() + ray.width;
    let mut line = |width: f32, color: Color| {
        let sprite = Sprite::named("beam", ray.from + ray.way * length / 2.0, RASTERISED_AT);
        let (scale, angle) = (vec2(width, length) / RASTERISED_AT, Vec2::Y.angle_to(ray.way));
        scene.add(Sprite { scale, angle, color, ..sprite });
    };
    if ray.lit_for < 0 {
        line(ray.width * 1.3, beam.color.faded(0.14));
        return line(3.0, beam.color.faded(0.7 + 0.25 * wave(ray.lit_for as f32 / 14.0)));
    }
    let swell = ((ray.lit_for + 1).min(beam.lasts as i32 - ray.lit_for) as f32 / 4.0).min(1.0);
    line(ray.width * 1.6 * swell, beam.color);
    line(ray.width * 0.7 * swell, Color::WHITE);
    scene.add(Sprite::glow(ray.from, ray.width * 4.0, beam.color));
}

pub(super) fn draw_hero(state: &LevelState, seat: usize, blend: f32, scene: &mut Scene) {
    let (hero, level_data) = (&state.heroes[seat], &state.level_data);
    if hero.lives == 0 {
        return;
    }
    let (at, figure) = (hero.place.blend(blend), level_data.hero_figure());
    let reloading = hero.reloading as f32 / level_data.tuning.hero.reload as f32;
    let recoil = (reloading * 4.0 - 3.0).clamp(0.0, 1.0) * 0.1;
    let facing = if hero.faces_left { -1.0 } else { 1.0 };
    let blinking = hero.safe / 6 % 2 == 1;
    let color = (state.heroes.len() > 1).then(|| player_in(seat, &level_data.setup).color());
    scene.add(Sprite::glow(at, figure.size.x * 1.9, color.unwrap_or(Color::VIOLET.faded(0.3))));
    let tint = color.map_or(Color::WHITE, |color| color.mixed(Color::WHITE, 0.35));
    scene.add(Sprite {
        scale: vec2(facing * (1.0 + recoil), 1.0 - recoil),
        angle: (hero.place.step().dot(level_data.room.faces.across()) * 0.025).clamp(-0.15, 0.15),
        color: tint.faded(if blinking { 0.3 } else { 1.0 }),
        ..figure.sprite(at + vec2(0.0, 1.5 * wave(scene.clock / 60.0)))
    });
    if hero.shielded {
        let bubble = Sprite::named("shield", at, figure.size.max_element() * 1.3);
        scene.add(Sprite { scale: Vec2::splat(1.0 + 0.04 * wave(scene.clock / 40.0)), ..bubble });
    }
    if hero.bombing > 0 {
        const RASTERISED_AT: f32 = 256.0;
        let left = (hero.bombing as f32 - blend) / BOMB_BURNS as f32;
        let scale = Vec2::splat(
            (1.0 - left * left) * 2.0 * level_data.room.size.max_element() / RASTERISED_AT,
        );
        let ring = Sprite::named("shield", at, RASTERISED_AT);
        scene.add(Sprite { scale, color: Color::WHITE.faded(left), additive: true, ..ring });
    }
}
