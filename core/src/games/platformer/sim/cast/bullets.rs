//! What instances fire.

use super::contact::nearest_hero;
use super::data::{CastData, RoomNumber};
use super::state::InstanceState;
use super::waking::is_active;
use crate::base::hash::Digest;
use crate::base::limits;
use crate::base::math::{HitBox, Motion, Pos};
use crate::base::rng::Rng;
use crate::games::platformer::kinds::{Aim, BodyPart};
use crate::games::platformer::sim::entity::EntityId;
use crate::games::platformer::sim::hero::{Harm, Hero};
use crate::games::platformer::sim::level_state::StepContext;
use crate::model::terrain::CELL;
use crate::model::weapon::{self, Launch, Pattern};
use crate::sim::event::EventKind;
use glam::{Vec2, vec2};

/// How long an instance is shown firing.
pub const RECOIL: u8 = 20;

#[derive(Clone, Copy, Debug, Hash)]
pub struct Bullet {
    pub at: Pos,
    pub velocity: Pos,
    /// Its place among the level's weapons.
    pub weapon: u16,
    pub room: RoomNumber,
    shooter: EntityId,
}

pub fn step_all(cast: &CastData, heroes: &mut [Hero], cx: &mut StepContext) {
    if cast.weapons.is_empty() {
        return;
    }
    let mut bullets = std::mem::take(&mut cx.state.cast.bullets);
    bullets.retain_mut(|bullet| bullet.step(cast, heroes, cx));
    cx.state.cast.bullets = bullets;
    for index in 0..cx.state.cast.awake.len() {
        let (tick, state) = (cx.state.tick, &mut *cx.state.cast);
        let it = &mut state.awake[index];
        let (kind, middle) = (cast.kind(it), it.body.middle());
        let Some(weapon) = kind.weapon.filter(|_| it.has(BodyPart::Weapon)) else { continue };
        let gun = &kind.kind.weapon;
        let is_in_range =
            |seat: usize| (heroes[seat].middle() - middle).px().length() <= gun.range * CELL;
        if is_active(it, cast, &state.focuses)
            && nearest_hero(heroes, middle).is_some_and(is_in_range)
        {
            let rng = &mut Rng::new(Digest::of(&(cast.seed, tick, it.id)).0);
            if it
                .trigger
                .step(&cast.weapons[usize::from(weapon)].1, gun.chance, false, rng)
                .is_some()
            {
                fire(index, weapon, cast, heroes, cx);
            }
        }
    }
}

/// One volley, from the instance at this place among the awake.
pub fn fire(index: usize, weapon: u16, cast: &CastData, heroes: &[Hero], cx: &mut StepContext) {
    let (state, (_, fired)) = (&mut *cx.state.cast, &cast.weapons[usize::from(weapon)]);
    let it = &mut state.awake[index];
    (it.volleys, it.recoil) = (it.volleys.wrapping_add(1), RECOIL);
    let InstanceState { id: shooter, room, volleys, facing, .. } = *it;
    let (muzzle, aim) = (it.body.middle(), cast.kind(it).kind.weapon.aim);
    // A weapon is designed firing down the screen.
    let turned = |down: Vec2| match aim {
        _ if fired.pattern == Pattern::Aimed => down,
        Aim::Ahead => vec2(down.y * f32::from(facing), down.x),
        Aim::Down => down,
        Aim::Up => -down,
    };
    let target =
        nearest_hero(heroes, muzzle).map_or(Vec2::Y, |seat| (heroes[seat].middle() - muzzle).px());
    let room_left = limits::BULLETS.saturating_sub(state.bullets.len());
    let volley = fired.volley(volleys.into(), weapon::Aim::downward(Vec2::ZERO, target));
    for Launch { from, velocity, .. } in volley.take(room_left) {
        let [aside, velocity] = [from, velocity].map(|down| Pos::from_px(turned(down)));
        state.bullets.push(Bullet { at: muzzle + aside, velocity, weapon, room, shooter });
    }
    cx.events.emit(EventKind::Heard, muzzle.px(), fired.sound.clone());
}

impl Bullet {
    /// Says whether it is still there.
    fn step(&mut self, cast: &CastData, heroes: &mut [Hero], cx: &mut StepContext) -> bool {
        let motion = Motion { before: self.at, now: self.at + self.velocity };
        let swept =
            HitBox::swept(motion, cast.weapons[usize::from(self.weapon)].1.bullet.half_box());
        self.at = motion.now;
        let in_its_room = cast.room(self.room).is_none_or(|(_, area)| area.overlaps(&swept));
        if !in_its_room || !cx.state.cast.focuses.iter().any(|focus| focus.holds(swept, self.room))
        {
            return false;
        }
        let hero = heroes.iter_mut().find(|hero| hero.can_be_hurt() && hero.touches(swept));
        let mut solids = cx.solids_near(self.at);
        solids.retain(|(id, _)| *id != self.shooter);
        // Only its line meets walls, so that a large one does not burst on the floor.
        let line = HitBox::swept(motion, Pos::whole(1, 1));
        let has_hit = hero.map(|hero| hero.harm(Harm::Cut, cx)).is_some()
            || !cx.state.space(cx.level_data, &solids).is_free(line);
        if has_hit {
            cx.emit(EventKind::Twinkle, self.at, "");
        }
        !has_hit
    }
}
