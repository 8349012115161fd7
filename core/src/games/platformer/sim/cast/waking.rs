//! Which room each hero is in, and which instances are near enough to be awake.

use super::data::{CastData, RoomNumber};
use super::state::{CastState, InstanceState};
use crate::base::limits;
use crate::base::math::{HitBox, Pos, SubPx, Ticks};
use crate::games::platformer::kinds::{GameTrigger, OnReset};
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::sim::hero::{Hero, Mode};
use crate::games::platformer::sim::level_state::{LevelState, StepContext};
use crate::games::registry::Object;
use crate::model::level::Level;
use crate::model::patrol::Patrol;
use crate::schema::{self, Either};
use crate::sim::multiplayer::Company;

/// The hero moves this far before it is worked out again who is awake.
const SLACK: Pos = Pos::whole(128, 128);
/// Instances this far beyond those that move are awake too, so that a block still holds them up.
const MARGIN: Pos = Pos::whole(128, 128);
/// A checkpoint is at least this far from its room's sides, so that the hero comes back in view.
const INSIDE: SubPx = SubPx::whole(40);

/// The part of the level that is alive round one hero.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Focus {
    area: HitBox,
    middle: Pos,
    pub room: RoomNumber,
    /// The tick at which the hero entered it, unless the level began there.
    pub since: Option<Ticks>,
    /// The room is a checkpoint, and the hero has yet to stand in it.
    wants_home: bool,
}

impl Focus {
    pub fn on_all(area: HitBox) -> Self {
        Self { area, middle: area.middle(), room: None, since: None, wants_home: false }
    }

    #[inline]
    pub fn holds(&self, body: HitBox, room: RoomNumber) -> bool {
        self.area.overlaps(&body) && (room == self.room || room.is_none() || self.room.is_none())
    }
}

/// Whether time passes for an instance that is awake.
#[inline]
pub fn is_active(instance: &InstanceState, cast: &CastData, focuses: &[Focus]) -> bool {
    focuses.iter().any(|focus| focus.holds(instance.body, instance.room))
        || cast.kind(instance).kind.always_awake
}

/// One who jumps out of a room into no other is still in it.
fn room_of(point: Pos, last: RoomNumber, cast: &CastData) -> RoomNumber {
    let dot = HitBox { min: point, max: point + Pos::whole(1, 1) };
    let is_within = |by| cast.room(last).is_some_and(|(_, area)| area.grown(by).overlaps(&dot));
    if is_within(Pos::ZERO) {
        last
    } else {
        cast.room_at(point).or(last.filter(|_| is_within(SLACK)))
    }
}

pub fn has_just_returned(hero: &Hero) -> bool {
    (hero.mode, hero.age) == (Mode::Returning, 0)
}

pub fn follow_heroes(cast: &CastData, heroes: &mut [Hero], cx: &mut StepContext) {
    let is_first_tick = cx.state.cast.focuses.is_empty();
    let has_lives = smallvec::SmallVec::<[_; 4]>::from_iter(heroes.iter().map(|it| it.lives > 0));
    for (seat, hero) in heroes.iter_mut().enumerate() {
        let (middle, last) = (hero.middle(), cx.state.cast.focuses.get(seat).copied());
        let room = room_of(middle, last.and_then(|focus| focus.room), cast);
        let area = HitBox::around(middle, cast.awake_within + SLACK);
        let is_checkpoint = cast.room(room).is_some_and(|(room, _)| room.checkpoint)
            && cx.level_data.company != Company::Battle;
        let mut focus =
            last.unwrap_or(Focus { area, middle, room, since: None, wants_home: false });
        let enters = focus.room != room;
        if enters
            || is_first_tick
            || !HitBox::around(focus.middle, SLACK).overlaps(&HitBox::around(middle, Pos::ZERO))
        {
            let wants_home = if enters { is_checkpoint } else { focus.wants_home };
            let since = if enters { Some(cx.state.tick) } else { focus.since };
            (focus, cx.state.cast.is_awake_stale) =
                (Focus { area, middle, room, since, wants_home }, true);
        }
        let is_well_inside = |(_, area): &(_, HitBox)| {
            area.min.x + INSIDE <= hero.feet.x && hero.feet.x + INSIDE <= area.max.x
        };
        if focus.wants_home
            && cast.room(room).is_some_and(is_well_inside)
            && hero.is_on_safe_ground(cx, &cx.state.near(cx.level_data, hero.feet))
        {
            (hero.home, focus.wants_home) = ([hero.feet; 2], false);
        }
        let focuses = &mut cx.state.cast.focuses;
        if is_first_tick {
            focuses.push(focus)
        } else {
            focuses[seat] = focus
        }
        let is_shared_with = |other: usize| has_lives[other] && focuses[other].room == room;
        let is_alone = || !(0..focuses.len()).filter(|other| *other != seat).any(is_shared_with);
        if (enters || has_just_returned(hero)) && is_alone() {
            reset(room, cast, cx);
        }
    }
    if is_first_tick {
        let restless = cast.kinds.iter().filter(|kind| kind.kind.always_awake);
        restless.flat_map(|kind| &kind.placed).for_each(|id| _ = cx.state.rouse(cast, *id));
    }
    if cx.state.cast.is_awake_stale {
        update_awake(cast, cx.state);
    }
}

fn update_awake(cast: &CastData, state: &mut LevelState) {
    let wider = |focus: &Focus| Focus { area: focus.area.grown(MARGIN), ..*focus };
    let focuses = smallvec::SmallVec::<[_; 1]>::from_iter(state.cast.focuses.iter().map(wider));
    let mut is_settled = true;
    let dozes = |instance: &mut InstanceState| {
        let is_busy = instance.happened != 0 || instance.rules.is_unsettled();
        let is_far = !is_active(instance, cast, &focuses);
        is_settled &= !(is_far && is_busy);
        is_far && !is_busy
    };
    for mut instance in Vec::from_iter(state.cast.awake.extract_if(.., dozes)) {
        instance.hold_still();
        let is_kept = match cast.placement(instance.id) {
            Some(placement) => placement.start != instance,
            None => state.cast.spawned_asleep().nth(limits::SPAWNED).is_none(),
        };
        if is_kept {
            state.cast.put_to_sleep(instance);
        }
    }
    for focus in &focuses {
        let unchanged = cast.starting_in(focus.area).filter(|it| !state.cast.is_asleep(it.id));
        let near = unchanged.chain(state.cast.sleepers_in(focus.area));
        let near = near.filter(|it| focus.holds(it.body, it.room)).map(|it| it.id);
        Vec::from_iter(near).into_iter().for_each(|id| _ = state.rouse(cast, id));
    }
    state.cast.is_awake_stale = !is_settled;
}

/// Where an object was placed, or where the path that it is pinned to begins.
fn home_of(object: &Object, level: &Level) -> Pos {
    let patrol = schema::get::<Patrol>(&**object, "patrol");
    let path = patrol.and_then(|patrol| level.path(patrol.path)).filter(|path| !path.relative);
    Pos::from_px(path.and_then(|path| path.first()).unwrap_or(object.at()))
}

/// Brings back a room's enemies, if it is one that resets.
fn reset(room: RoomNumber, cast: &CastData, cx: &mut StepContext) {
    let Some((_, area)) = cast.room(room).filter(|(room, _)| room.resets) else { return };
    let state = &mut *cx.state;
    let spawned = state.cast.spawned_awake().iter().chain(state.cast.spawned_asleep());
    let resets = |it: &&InstanceState| {
        it.room == room
            && match cast.kind(it).kind.on_reset {
                OnReset::ComesBack => true,
                OnReset::StartsAgain => !state.is_gone(it.id),
                OnReset::Stays => false,
            }
    };
    let all = cast.starting_in(*area).chain(spawned).filter(resets);
    for id in Vec::from_iter(all.map(|it| it.id)) {
        state.cast.awake.retain(|it| it.id != id);
        state.cast.take_sleeper(id);
        if let Some(placement) = cast.placement(id) {
            state.set_gone(id, false);
            if cast.kind(&placement.start).kind.always_awake {
                state.rouse(cast, id);
            }
        }
    }
    let level_data = cx.level_data;
    let is_enemy = |id: &EntityId| {
        let object = cast.object(*id).and_then(|id| level_data.level.objects.get(id));
        // A mine that has an owner is gone because it was picked up.
        level_data.tag(*id) == EntityTag::Danger
            && level_data.entity(*id).owner().is_none()
            && object.is_some_and(|object| cast.room_at(home_of(object, &level_data.level)) == room)
    };
    let gone = Vec::from_iter(state.gone_ids().filter(is_enemy));
    gone.into_iter().for_each(|id| state.set_gone(id, false));
    state.cast.bullets.retain(|bullet| bullet.room != room);
    state.cast.is_awake_stale = true;
}

/// Hands over what was sent in the last tick, and wakes whoever waits for it.
pub fn deliver(cast: &CastData, state: &mut LevelState) {
    let CastState { board, removed: [heard, sent], .. } = &mut *state.cast;
    board.deliver();
    heard.clear();
    heard.append(sent);
    if board.heard().is_empty() && heard.is_empty() {
        return;
    }
    let (messages, any_removed) = (board.heard().to_vec(), !heard.is_empty());
    let mut hearers = Vec::from_iter(messages.iter().filter_map(|(_, to)| to.map(EntityId)));
    for (kind, number) in cast.kinds.iter().zip(0..) {
        let hears =
            messages.iter().any(|(topic, to)| to.is_none() && kind.program.topics.contains(topic));
        let counts = || {
            let mut rules = kind.program.script.all_rules();
            rules.any(|(.., rule)| matches!(rule.when, Either::Game(GameTrigger::NoneLeft(_))))
        };
        if hears || (any_removed && counts()) {
            hearers.extend(state.instances_of(cast, number).map(|instance| instance.id));
        }
    }
    hearers.into_iter().for_each(|id| _ = state.rouse(cast, id));
}
