//! How instances move.

use super::contact::{destroy, nearest_hero};
use super::data::CastData;
use super::state::{Happening, InstanceState};
use super::waking::is_active;
use crate::base::math::{HitBox, Pos, SubPx, Ticks};
use crate::games::platformer::kinds::*;
use crate::games::platformer::sim::collide::{Space, Stop};
use crate::games::platformer::sim::entity::{EntityId, Solid};
use crate::games::platformer::sim::hero::Hero;
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::sim::level_state::{Solids, StepContext};
use crate::games::platformer::{cells, pace, secs};
use crate::model::terrain::CELL;
use glam::IVec2;

const FASTEST_FALL: SubPx = SubPx::whole(16);
/// No tick's move is longer, so no solid that is further off can be met.
const REACH: Pos = Pos::whole(96, 96);
/// A walker goes down a slope, or a step of this height, and takes more for a ledge.
const STEP_DOWN: SubPx = SubPx::whole(20);
/// What stands for a hero among the solids that a solid instance must not move into.
const HERO: EntityId = EntityId(u16::MAX - 1);

struct Mover<'a> {
    it: &'a mut InstanceState,
    /// Nothing, for one that goes through walls.
    space: Option<Space<'a>>,
    /// Its room, or the level.
    bounds: HitBox,
    heroes: &'a [Hero],
    level_data: &'a LevelData,
    /// As a share of its kind's speeds.
    pace: f32,
}

pub fn move_all(cast: &CastData, heroes: &[Hero], cx: &mut StepContext) {
    let has_solids = cx.state.cast.awake.iter().any(|it| it.solid().is_some());
    let mut solids = Solids::new();
    for index in 0..cx.state.cast.awake.len() {
        let state = &mut *cx.state.cast;
        let it = &mut state.awake[index];
        it.hold_still();
        if it.is_removed || !is_active(it, cast, &state.focuses) {
            continue;
        }
        (it.safe, it.dazed) = (it.safe.saturating_sub(1), it.dazed.saturating_sub(1));
        it.recoil = it.recoil.saturating_sub(1);
        let movement = &cast.kind(it).movements[usize::from(it.movement)];
        if matches!(movement, KindMovement::Still) && !it.has(BodyPart::Gravity) {
            continue;
        }
        let mut it = *it;
        if !matches!(movement, KindMovement::Patrol) {
            find_obstacles(&it, has_solids, heroes, cx, &mut solids);
        }
        let mut mover = Mover::new(&mut it, cast, heroes, &solids, cx);
        mover.step(movement, cast);
        let comes_back = matches!(movement, KindMovement::Fall(fall) if fall.returns > 0.0);
        let has_fallen_out = mover.it.body.min.y > mover.bounds.max.y + cells(1.0)
            && !comes_back
            && !matches!(movement, KindMovement::Patrol);
        cx.state.cast.awake[index] = it;
        if has_fallen_out {
            destroy(it.id, cast, cx);
        }
    }
}

/// What an instance may meet in this tick, beside terrain.
#[inline]
fn find_obstacles(
    it: &InstanceState,
    among_solid_instances: bool,
    heroes: &[Hero],
    cx: &StepContext,
    solids: &mut Solids,
) {
    let state = &*cx.state;
    solids.clear();
    state.add_built_in_solids(cx.level_data, it.body.middle(), solids);
    if among_solid_instances {
        solids.extend(state.cast.solids_in(it.body.grown(REACH)).filter(|(id, _)| *id != it.id));
        if it.solid().is_some_and(|solid| !solid.one_way) {
            let is_in_the_way =
                |hero: &&Hero| hero.is_present() && hero.floor != Some(Stop::Entity(it.id));
            solids.extend(
                heroes.iter().filter(is_in_the_way).map(|hero| (HERO, Solid::block(hero.body()))),
            );
        }
    }
}

/// Moves a pushable instance sideways, and returns how far it went.
pub fn push(id: EntityId, by: SubPx, cx: &mut StepContext) -> Option<SubPx> {
    let (cast, index) = (cx.level_data.cast.as_deref()?, cx.state.cast.index_of(id).ok()?);
    let mut it =
        Some(cx.state.cast.awake[index]).filter(|it| it.solidity() == Solidity::Pushable)?;
    let (from, mut solids) = (it.body.min, Solids::new());
    find_obstacles(&it, true, &[], cx, &mut solids);
    if it.floor.is_some() || !it.has(BodyPart::Gravity) {
        Mover::new(&mut it, cast, &[], &solids, cx).go_across(by);
    }
    let moved = it.body.min - from;
    cx.state.cast.awake[index] = InstanceState { step: it.step + moved, ..it };
    Some(moved.x)
}

impl<'a> Mover<'a> {
    #[inline]
    fn new(
        it: &'a mut InstanceState,
        cast: &CastData,
        heroes: &'a [Hero],
        solids: &'a Solids,
        cx: &'a StepContext,
    ) -> Self {
        let level_data = cx.level_data;
        Self {
            space: (!cast.kind(it).kind.body.passes_walls)
                .then(|| cx.state.space(level_data, solids)),
            bounds: cast.room(it.room).map_or(level_data.edges, |(_, area)| *area),
            pace: cast.setup(it).pace,
            heroes,
            level_data,
            it,
        }
    }

    fn speed(&self, cells_a_second: f32) -> SubPx {
        pace(cells_a_second * self.pace)
    }

    fn facing(&self) -> i32 {
        self.it.facing.into()
    }

    fn shift(&mut self, by: Pos) {
        self.it.body = self.it.body.shifted(by);
    }

    /// From its middle to the nearest hero's.
    fn to_hero(&self) -> Option<Pos> {
        let middle = self.it.body.middle();
        nearest_hero(self.heroes, middle).map(|seat| self.heroes[seat].middle() - middle)
    }

    fn step(&mut self, movement: &KindMovement, cast: &CastData) {
        let from = self.it.body.min;
        match movement {
            KindMovement::Patrol => self.patrol(cast),
            KindMovement::Fall(fall) => return self.fall(fall),
            KindMovement::Still => {
                self.travel(SubPx::ZERO, None);
            }
            KindMovement::Walk(walk) => {
                if walk.turns_at_ledges && self.is_at_ledge() {
                    self.it.facing *= -1;
                }
                self.travel_turning(self.speed(walk.speed) * self.facing(), None);
            }
            KindMovement::Hop(hop) => self.hop(hop),
            KindMovement::Chase(pursuit) => self.pursue(pursuit, 1.0),
            KindMovement::Flee(pursuit) => self.pursue(pursuit, -1.0),
            KindMovement::Straight(straight) => self.go_straight(straight),
        }
        self.it.step = self.it.body.min - from;
    }

    fn is_at_ledge(&self) -> bool {
        let (Some(space), Some(_)) = (&self.space, self.it.floor) else { return false };
        // From its middle on, so that it is seen to reach the brink, and a slope is not taken for one.
        let (body, mut front) = (self.it.body, self.it.body);
        let reach = (body.max.x - body.min.x) * 3 / 4;
        if self.facing() > 0 {
            front.min.x += reach
        } else {
            front.max.x = front.max.x - reach
        }
        space.room(front, IVec2::Y, STEP_DOWN + reach).1.is_none()
    }

    /// Says whether a wall or its room's side stopped it.
    #[inline]
    fn go_across(&mut self, by: SubPx) -> bool {
        let (body, bounds) = (self.it.body, self.bounds);
        let (least, most) = (bounds.min.x - body.min.x, bounds.max.x - body.max.x);
        let allowed = by.max(least.min(SubPx::ZERO)).min(most.max(SubPx::ZERO));
        let (moved, stop) = match &self.space {
            Some(space) if self.it.floor.is_some() => space.stride(body, allowed),
            Some(space) => space.slide(body, IVec2::X, allowed),
            None => (Pos::across(allowed), None),
        };
        self.shift(moved);
        stop.is_some() || allowed != by
    }

    /// Moves across, and then down by gravity, or by `flight` if it has none. Says whether it was
    /// stopped across, and whether up or down.
    #[inline]
    fn travel(&mut self, across: SubPx, flight: Option<SubPx>) -> (bool, bool) {
        self.be_carried();
        let met_wall = across != SubPx::ZERO && self.go_across(across);
        if met_wall {
            self.it.note(Happening::MetWall);
        }
        let met_floor = match flight {
            _ if self.it.has(BodyPart::Gravity) => self.drop(across),
            Some(down) => self.fly_down(down),
            None => false,
        };
        (met_wall, met_floor)
    }

    fn travel_turning(&mut self, across: SubPx, flight: Option<SubPx>) -> bool {
        let (met_wall, met_floor) = self.travel(across, flight);
        self.it.facing *= if met_wall { -1 } else { 1 };
        met_floor
    }

    fn be_carried(&mut self) {
        let (Some(space), Some(Stop::Entity(floor))) = (self.space, self.it.floor) else { return };
        if let Some((_, solid)) = space.solids.iter().find(|(id, _)| *id == floor) {
            // By where it is and not by its travel, since it may have moved after its rider did.
            let rise = (solid.body.min.y - self.it.body.max.y).clamp(-REACH.y, REACH.y);
            self.shift(space.slide(self.it.body, IVec2::Y, rise).0);
            self.go_across(solid.travel.x + solid.drag);
        }
    }

    /// Says whether it has landed or met a ceiling.
    #[inline]
    fn drop(&mut self, across: SubPx) -> bool {
        let (gravity, before) = (self.level_data.constants.gravity, self.it.speed.y);
        let pull = if before < SubPx::ZERO { gravity.up } else { gravity.down };
        self.it.speed.y = (before + pull).min(FASTEST_FALL);
        let (down, was_down) = ((before + self.it.speed.y) / 2, self.it.floor.take().is_some());
        let Some(space) = self.space.as_ref().filter(|_| down >= SubPx::ZERO) else {
            let is_stopped = self.fly_down(down);
            self.it.speed.y = if is_stopped { SubPx::ZERO } else { self.it.speed.y };
            return is_stopped;
        };
        // Going down a slope, it keeps to it.
        let reach = if was_down { down.max(across.abs() + SubPx::whole(1)) } else { down };
        let (room, floor) = space.room(self.it.body, IVec2::Y, reach);
        self.shift(Pos::down(if floor.is_some() { room } else { down }));
        self.it.floor = floor;
        if floor.is_some() {
            self.it.speed.y = SubPx::ZERO;
        }
        // Settling where it was placed is no landing.
        let lands = floor.is_some() && !was_down && before > SubPx::ZERO;
        if lands {
            self.it.note(Happening::Landed);
        }
        lands
    }

    /// With no gravity it keeps within its room. Says whether it was stopped.
    fn fly_down(&mut self, by: SubPx) -> bool {
        let (body, bounds) = (self.it.body, self.bounds);
        let (least, most) = (bounds.min.y - body.min.y, bounds.max.y - body.max.y);
        let allowed = match self.it.has(BodyPart::Gravity) {
            true => by,
            false => by.max(least.min(SubPx::ZERO)).min(most.max(SubPx::ZERO)),
        };
        let free = (Pos::down(allowed), None);
        let (moved, stop) = self.space.map_or(free, |space| space.slide(body, IVec2::Y, allowed));
        self.shift(moved);
        let is_stopped = stop.is_some() || allowed != by;
        if is_stopped && moved != Pos::ZERO {
            self.it.note(if by > SubPx::ZERO { Happening::Landed } else { Happening::MetWall });
        }
        is_stopped
    }

    fn hop(&mut self, hop: &Hop) {
        if self.it.floor.is_some() && self.it.speed.y >= SubPx::ZERO {
            self.it.clock += 1;
            if self.it.clock <= secs(hop.rest / self.pace) {
                self.travel(SubPx::ZERO, None);
                return;
            }
            let toward = self.to_hero().filter(|_| hop.toward_hero);
            self.it.face(toward.map_or(0, |gap| gap.x.signum()));
            self.it.speed.y = -self.level_data.constants.gravity.launch(cells(hop.height));
            (self.it.clock, self.it.speed.x) = (0, self.speed(hop.speed));
        }
        let across = self.it.speed.x * self.facing();
        match hop.toward_hero {
            true => _ = self.travel(across, None),
            false => _ = self.travel_turning(across, None),
        }
    }

    /// `sense` is 1 to chase, and -1 to flee.
    fn pursue(&mut self, pursuit: &Pursuit, sense: f32) {
        /// Nearer than this across, it does not turn, so that it does not flicker.
        const CLOSE: f32 = 8.0;
        let gap = self.to_hero().map(Pos::px).filter(|gap| gap.length() <= pursuit.range * CELL);
        let mut gap = gap.unwrap_or_default() * sense;
        gap.x = if gap.x.abs() < CLOSE { 0.0 } else { gap.x };
        gap.y = if self.it.has(BodyPart::Gravity) { 0.0 } else { gap.y };
        let speed = self.speed(pursuit.speed).px();
        let velocity = Pos::from_px(gap.clamp_length_max(speed));
        self.it.face(velocity.x.signum());
        self.travel(velocity.x, Some(velocity.y));
    }

    fn go_straight(&mut self, straight: &Straight) {
        let down = self.speed(straight.velocity.y);
        if self.it.clock == 0 {
            (self.it.clock, self.it.speed.y) = (1, down);
        }
        let (across, flight) = (self.speed(straight.velocity.x) * self.facing(), self.it.speed.y);
        if !straight.bounces {
            self.travel(across, Some(flight));
        } else if self.travel_turning(across, Some(flight)) {
            let has_gravity = self.it.has(BodyPart::Gravity);
            self.it.speed.y = if has_gravity { -flight.max(SubPx::ZERO) } else { -flight };
        }
    }

    /// One that has been taken off its patrol flies back to it first.
    fn patrol(&mut self, cast: &CastData) {
        const RETURNS_AT: f32 = 4.0;
        let Some((route, at_home)) = &cast.setup(self.it).patrol else { return };
        let (home, share, from) = (self.it.home, self.pace, self.it.body.min);
        let due = |clock: Ticks| home + route.at((clock as f32 * share) as Ticks) - *at_home;
        let to = match due(self.it.clock) {
            here if here == from => {
                self.it.clock = self.it.clock.saturating_add(1);
                due(self.it.clock)
            }
            elsewhere => from.toward(elsewhere, self.speed(RETURNS_AT).px()),
        };
        self.it.face((to.x - from.x).signum());
        self.shift(to - from);
        self.it.floor = None;
    }

    /// Its clock stands at 0 until it is set off.
    fn fall(&mut self, fall: &Fall) {
        /// How far to each side it notices a hero who passes under it, and how far down.
        const NOTICES: Pos = Pos::whole(40, 768);
        let (body, id) = (self.it.body, self.it.id);
        let sets_it_off = |hero: &Hero| match fall.when {
            FallsWhen::StoodOn => hero.floor == Some(Stop::Entity(id)),
            FallsWhen::PassedUnder => {
                let (gap, lane) = (hero.body().min.y - body.max.y, body.grown(NOTICES));
                let is_clear = |space: Space| {
                    Space { solids: &[], ..space }.room(body, IVec2::Y, gap).1.is_none()
                };
                gap > SubPx::ZERO && hero.touches(lane) && self.space.is_none_or(is_clear)
            }
        };
        if self.it.clock > 0
            || self.heroes.iter().any(|hero| hero.is_present() && sets_it_off(hero))
        {
            self.it.clock = self.it.clock.saturating_add(1);
        }
        let Some(fallen_for) = self.it.clock.checked_sub(secs(fall.delay) + 1) else { return };
        if fall.returns > 0.0 && fallen_for >= secs(fall.returns) {
            self.shift(self.it.home - body.min);
            (self.it.clock, self.it.speed, self.it.floor) = (0, Pos::ZERO, None);
        } else if body.min.y <= self.bounds.max.y + cells(1.0) {
            let has_gravity = self.it.has(BodyPart::Gravity);
            self.it.turn(BodyPart::Gravity, true);
            self.drop(SubPx::ZERO);
            self.it.turn(BodyPart::Gravity, has_gravity);
            self.it.step = self.it.body.min - body.min;
        }
    }
}
