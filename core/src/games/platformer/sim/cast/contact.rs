//! What heroes and instances do to each other, and how instances come and go.

use super::data::CastData;
use super::state::{FIRST_SPAWNED, Happening, InstanceState};
use crate::base::limits;
use crate::base::math::{HitBox, Pos, SubPx};
use crate::games::platformer::kinds::{BodyPart, GameTrigger, Solidity, Stomp};
use crate::games::platformer::secs;
use crate::games::platformer::sim::entity::{DamageKind, EntityId};
use crate::games::platformer::sim::hero::{Harm, Hero, SWIPE_LASTS};
use crate::games::platformer::sim::level_state::{LevelState, StepContext};
use crate::schema::Either;
use crate::sim::event::EventKind;
use glam::Vec2;

/// Boxes that are this near touch, as a hero does the solid that is in the way.
pub const TOUCH: Pos = Pos::whole(1, 1);
/// Long enough for a hero who has stomped or dashed to get clear.
const DAZED_FOR: u8 = 14;

/// The seat of the hero who is nearest to a point, among those who are present.
#[inline]
pub fn nearest_hero(heroes: &[Hero], point: Pos) -> Option<usize> {
    let distance = |seat: &usize| {
        let gap = heroes[*seat].feet - point;
        gap.x.abs() + gap.y.abs()
    };
    (0..heroes.len()).filter(|seat| heroes[*seat].is_present()).min_by_key(distance)
}

pub fn touch_all(cast: &CastData, heroes: &mut [Hero], cx: &mut StepContext) {
    const NEAR: Pos = Pos::whole(8, 8);
    for hero in heroes {
        let (round, mut index) = (hero.body().grown(NEAR), 0);
        // What an instance drops is added behind it, and met in its turn.
        while let Some(instance) = cx.state.cast.awake.get(index).filter(|_| hero.is_present()) {
            if instance.body.overlaps(&round) && !instance.is_removed {
                touch(*instance, hero, cast, cx);
            }
            index += 1;
        }
    }
}

fn touch(it: InstanceState, hero: &mut Hero, cast: &CastData, cx: &mut StepContext) {
    let (kind, is_solid) = (&cast.kind(&it).kind, it.solidity() != Solidity::None);
    let body = if is_solid { it.body.grown(TOUCH) } else { it.body };
    let is_butted = is_solid
        && hero.body().min.y == it.body.max.y
        && hero.feet.y < hero.before.y
        && hero.body().overlaps(&it.body.grown(Pos::down(TOUCH.y)));
    let is_rammed = kind.health.by_dash && hero.is_dashing() && hero.touches(body);
    if (kind.health.by_head && is_butted) || is_rammed {
        change(it.id, cast, cx, |it| it.dazed = DAZED_FOR);
        return damage(it.id, cast, cx);
    }
    if !it.has(BodyPart::Contact) {
        return;
    }
    let is_stomped = match kind.contact.stomp {
        Stomp::Never => false,
        Stomp::Always => true,
        Stomp::WithAbility => hero.abilities.stomp,
    };
    let bounces = kind.contact.bounce > 0.0;
    // A low trampoline is walked onto as well as landed on.
    let lands = hero.lands_on(body, -it.step.y.min(SubPx::ZERO))
        || (bounces
            && !is_solid
            && !kind.contact.hurts
            && hero.is_standing()
            && hero.touches(body));
    if (is_stomped || bounces) && lands {
        if bounces {
            hero.launch(cx, kind.contact.bounce)
        } else {
            hero.rebound(cx)
        }
        change(it.id, cast, cx, |it| {
            it.dazed = DAZED_FOR;
            it.note(Happening::Stomped);
        });
        if is_stomped {
            damage(it.id, cast, cx);
        }
    } else if hero.touches(body) {
        if kind.contact.hurts && it.dazed == 0 {
            hero.harm(Harm::Cut, cx);
        }
        if kind.contact.collected {
            cx.emit(EventKind::Sparkle, it.body.middle(), "");
            remove(it.id, Happening::Collected, cast, cx);
        }
    }
}

/// Changes an instance that is still there, waking it if need be.
pub fn change<R>(
    id: EntityId,
    cast: &CastData,
    cx: &mut StepContext,
    edit: impl FnOnce(&mut InstanceState) -> R,
) -> Option<R> {
    let index = cx.state.rouse(cast, id)?;
    Some(&mut cx.state.cast.awake[index]).filter(|it| !it.is_removed).map(edit)
}

/// Takes a hit point, unless it is safe.
pub fn damage(id: EntityId, cast: &CastData, cx: &mut StepContext) {
    let hit = change(id, cast, cx, |it| {
        (it.safe == 0 && it.has(BodyPart::Health)).then(|| {
            let was_last = it.health == 1;
            it.health = it.health.saturating_sub(1);
            it.safe = secs(cast.kind(it).kind.health.safe_time) as u16;
            it.note(Happening::Hit);
            (*it, was_last)
        })
    });
    let Some((it, was_last)) = hit.flatten() else { return };
    let sound = cast.kind(&it).kind.health.sound.clone();
    cx.events.emit(EventKind::Hit, it.body.centre(), sound);
    if was_last {
        destroy(id, cast, cx);
    }
}

pub fn destroy(id: EntityId, cast: &CastData, cx: &mut StepContext) {
    let Some(it) = remove(id, Happening::Destroyed, cast, cx) else { return };
    let kind = &cast.kind(&it).kind;
    if it.has(BodyPart::Look) && !kind.look.clips.is_empty() {
        cx.emit(EventKind::Puff, it.body.middle(), "");
    }
    if let Some(drop) = cast.kind_number(kind.health.drops) {
        spawn(drop, it.feet(), it.facing, cast, cx.state);
    }
}

/// Returns it as it was, unless it was gone already.
fn remove(
    id: EntityId,
    how: Happening,
    cast: &CastData,
    cx: &mut StepContext,
) -> Option<InstanceState> {
    let was = change(id, cast, cx, |it| {
        let was = *it;
        it.is_removed = true;
        it.note(how);
        was
    })?;
    if !was.is_spawned() {
        cx.state.set_gone(id, true);
    }
    let removed = &mut cx.state.cast.removed[1];
    if !removed.contains(&(was.kind, was.room)) {
        removed.push((was.kind, was.room));
    }
    Some(was)
}

/// Past the limit of those that are awake, nothing is spawned.
pub fn spawn(kind: u16, feet: Pos, facing: i8, cast: &CastData, state: &mut LevelState) {
    /// More than can be left at once, so that a free one is always found.
    const NUMBERS: u32 = 1 << 14;
    let state = &mut *state.cast;
    while state.spawned_awake().len() < limits::SPAWNED_AWAKE {
        let id = EntityId(FIRST_SPAWNED.0 + (state.spawned % NUMBERS) as u16);
        state.spawned = state.spawned.wrapping_add(1);
        if let (Err(index), false) = (state.index_of(id), state.is_asleep(id)) {
            state.awake.insert(index, InstanceState { id, facing, ..cast.newborn(kind, feet) });
            return state.is_awake_stale = true;
        }
    }
}

/// Deals damage to the instances in an area, and says whether any is harmed by that kind.
pub fn strike(damage_kind: DamageKind, area: HitBox, cx: &mut StepContext) -> bool {
    let Some(cast) = cx.level_data.cast.as_deref() else { return false };
    let feels = |it: &&InstanceState| {
        let health = &cast.kind(it).kind.health;
        let is_harmed = match damage_kind {
            DamageKind::Attack => health.by_attack,
            DamageKind::Dynamite | DamageKind::Mine | DamageKind::TankCharge => health.by_blast,
            DamageKind::Glue => false,
        };
        it.body.overlaps(&area) && is_harmed && it.has(BodyPart::Health)
    };
    let struck = Vec::from_iter(cx.state.cast.awake.iter().filter(feels).map(|it| it.id));
    struck.iter().for_each(|id| damage(*id, cast, cx));
    let is_armoured = |it: &InstanceState| {
        it.body.overlaps(&area) && it.has(BodyPart::Look) && cast.kind(it).kind.contact.hurts
    };
    // Or the player would take a blow that does nothing for one that has missed.
    let clinks = struck.is_empty()
        && damage_kind == DamageKind::Attack
        && cx.state.cast.awake.iter().any(is_armoured);
    if clinks && cx.state.tick.is_multiple_of(SWIPE_LASTS + 1) {
        cx.emit(EventKind::Deflected, area.middle(), "deflect");
    }
    !struck.is_empty()
}

/// The instances beside a hero that have a rule for being used, and where to say so.
pub fn offer<'a>(
    hero: &'a Hero,
    cast: &'a CastData,
    state: &'a LevelState,
) -> impl Iterator<Item = (EntityId, Vec2)> + 'a {
    const ARM: Pos = Pos::whole(20, 4);
    let is_usable = |it: &&InstanceState| {
        let program = &cast.kind(it).program;
        let in_state = program.state(&it.rules).into_iter().flat_map(|state| &state.rules);
        let mut rules = program.script.rules.iter().chain(in_state);
        !it.is_removed
            && hero.touches(it.body.grown(ARM))
            && rules.any(|rule| rule.when == Either::Game(GameTrigger::Used))
    };
    let is_free = hero.machine().is_none() && state.cast.board.speeches.is_empty();
    let usable = state.cast.awake.iter().filter(move |_| is_free).filter(is_usable);
    usable.map(|it| (it.id, it.body.centre().with_y(it.body.min.y.px() - 28.0)))
}

pub fn use_instance(id: EntityId, cx: &mut StepContext) {
    if let Ok(index) = cx.state.cast.index_of(id) {
        cx.state.cast.awake[index].note(Happening::Used);
    }
}
