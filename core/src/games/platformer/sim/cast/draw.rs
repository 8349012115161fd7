//! Draws instances and their bullets, and what rules put on the display.

use super::bullets::RECOIL;
use super::data::CastData;
use super::state::InstanceState;
use crate::base::math::{HitBox, Pos, Rect, wave};
use crate::games::platformer::kinds::{BodyPart, KindMovement, Layer, Look, Pose};
use crate::games::platformer::secs;
use crate::games::platformer::sim::entity::DrawContext;
use crate::games::platformer::sim::level_state::LevelState;
use crate::scene::{Item, Scene, Text};
use glam::{Vec2, vec2};

/// How far beyond its body anything of an instance is drawn, unless its picture is larger.
const OVERHANG: Vec2 = Vec2::splat(256.0);

pub fn draw_instances(
    cast: &CastData,
    layer: Layer,
    view: HitBox,
    cx: &DrawContext,
    scene: &mut Scene,
) {
    let overhang_of = |look: &Look| OVERHANG.max(look.size + look.offset.abs());
    let most = cast.kinds.iter().map(|it| overhang_of(&it.kind.look)).fold(OVERHANG, Vec2::max);
    let (state, near) = (cx.state, view.grown(Pos::from_px(most)));
    let is_unchanged = |it: &&InstanceState| {
        !state.is_gone(it.id) && state.cast.index_of(it.id).is_err() && !state.cast.is_asleep(it.id)
    };
    let unchanged = cast.starting_in(near).filter(is_unchanged);
    for it in unchanged.chain(state.cast.sleepers_in(near)).chain(&state.cast.awake) {
        let look = &cast.kind(it).kind.look;
        let overhang = || Pos::from_px(overhang_of(look));
        if look.layer == layer
            && it.has(BodyPart::Look)
            && it.body.grown(overhang()).overlaps(&view)
        {
            draw_instance(it, cast, cx, scene);
        }
    }
    let lag = if state.cast.board.speeches.is_empty() { 1.0 - cx.blend } else { 0.0 };
    for bullet in state.cast.bullets.iter().filter(|_| layer == Layer::Front) {
        let ((_, weapon), velocity) =
            (&cast.weapons[usize::from(bullet.weapon)], bullet.velocity.px());
        scene.add(weapon.bullet_sprite(bullet.at.px() - velocity * lag, velocity));
    }
}

fn draw_instance(it: &InstanceState, cast: &CastData, cx: &DrawContext, scene: &mut Scene) {
    /// Neighbours of one kind are this many ticks out of step.
    const STAGGER: u32 = 7;
    let data = cast.kind(it);
    let (kind, look) = (&data.kind, &data.kind.look);
    let hit_age = secs(kind.health.safe_time).saturating_sub(it.safe.into());
    let running = (scene.clock as u32).wrapping_add(u32::from(it.id.0) * STAGGER);
    let posed = |pose, is: bool, age| look.posed(pose).filter(|_| is).map(|clip| (clip, age));
    let chosen = it.clip.and_then(|index| look.clips.get(usize::from(index)));
    let chosen = chosen.or_else(|| look.clip(data.program.state(&it.rules)?.clip));
    let is_in_air = it.has(BodyPart::Gravity) && it.floor.is_none() && it.step != Pos::ZERO;
    let shown = posed(Pose::Hurt, it.safe > 0, hit_age)
        .or(chosen.map(|clip| (clip, cx.state.tick.saturating_sub(it.clip_since))))
        .or_else(|| posed(Pose::Firing, it.recoil > 0, (RECOIL - it.recoil).into()))
        .or_else(|| posed(Pose::InAir, is_in_air, running))
        .or_else(|| posed(Pose::Moving, it.step != Pos::ZERO, running))
        .or(look.at_rest().map(|clip| (clip, running)));
    let Some((clip, age)) = shown else { return };
    let trembles = matches!(
        &data.movements[usize::from(it.movement)],
        KindMovement::Fall(fall) if (1..=secs(fall.delay)).contains(&it.clock)
    );
    let tremor = if trembles { 2.5 * wave(scene.clock / 5.0) } else { 0.0 };
    let body = it.body.rect().shifted(vec2(tremor, 0.0) - it.step.px() * (1.0 - cx.blend));
    let mut drawn = look.sprite(clip, body, kind.body.anchor, it.facing.into());
    (drawn.age, drawn.sprite.color) = (age, cast.setup(it).tint);
    drawn.sprite.flash = if it.safe > 0 && hit_age % 8 < 4 { 0.7 } else { 0.0 };
    scene.add(Item::Clip(drawn));
}

/// The bars of the bosses that are near, from the foot of the screen upward.
pub fn draw_bars(cast: &CastData, state: &LevelState, scene: &mut Scene) {
    const MOST: usize = 3;
    let is_boss = |it: &&InstanceState| {
        let is_near = state.cast.focuses.iter().any(|focus| focus.holds(it.body, it.room));
        !cast.kind(it).kind.health.bar.is_empty()
            && it.health > 0
            && it.has(BodyPart::Look)
            && is_near
    };
    for (row, it) in state.cast.awake.iter().filter(is_boss).take(MOST).enumerate() {
        let (palette, size) = (scene.palette(), vec2(scene.size.x * 0.45, 12.0));
        let bar =
            Rect::centred(vec2(scene.size.x / 2.0, scene.size.y - 24.0 - 46.0 * row as f32), size);
        let (health, radius) =
            (&cast.kind(it).kind.health, if scene.style.menu_frame.is_some() { 0.0 } else { 4.0 });
        scene.panel(bar.grown(Vec2::splat(3.0)), 1.5 * radius, palette.shade.faded(0.8));
        scene.panel(bar, radius, health.bar_color.faded(0.25));
        scene.bar(
            bar,
            f32::from(it.health) / f32::from(cast.setup(it).start.health),
            radius,
            health.bar_color,
        );
        let name = health.bar.clone();
        scene.add(
            Text::new(name, bar.centre() - vec2(0.0, 22.0), 17.0, palette.text)
                .within(size.x, 24.0),
        );
    }
}

/// The name of the room that the first hero has just entered.
pub fn draw_room_name(cast: &CastData, state: &LevelState, scene: &mut Scene) {
    const SHOWN_FOR: f32 = 150.0;
    const FADE: f32 = 20.0;
    let Some(focus) = state.cast.focuses.first() else { return };
    if let Some(((room, _), since)) =
        cast.room(focus.room).zip(focus.since).filter(|((it, _), _)| it.shows_name)
    {
        let age = (state.tick - since) as f32;
        let color = scene.palette().text.faded((age.min(SHOWN_FOR - age) / FADE).clamp(0.0, 1.0));
        let name = Text::new(room.name.clone(), vec2(scene.size.x / 2.0, 84.0), 24.0, color);
        scene.add(name.within(scene.size.x * 0.6, 40.0));
    }
}
