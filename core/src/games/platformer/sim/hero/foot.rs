//! Running, jumping and falling.

use super::{Flight, Hero, Intent, Mode, Power, Stance};
use crate::base::math::{HitBox, Pos, SubPx, Ticks};
use crate::games::platformer::model::tuning::Gravity;
use crate::games::platformer::objects::shove;
use crate::games::platformer::sim::cast;
use crate::games::platformer::sim::collide::{Space, Stop, box_of, cell_of, cells_under};
use crate::games::platformer::sim::entity::EntityTag;
use crate::games::platformer::sim::level_state::{Solids, StepContext};
use crate::games::platformer::{cells, pace};
use crate::model::terrain::Terrain;
use crate::sim::button::Button;
use crate::sim::event::EventKind;
use glam::IVec2;

pub const FASTEST_FALL: SubPx = SubPx::whole(20);
/// A head that overlaps a corner by no more than this slides past it.
pub const CORNER: i32 = 12;
/// A jump that is let go late still rises this much, so that it rounds off.
const ROUNDING: SubPx = SubPx::whole(6);
/// A landing at this speed or more is seen and heard.
const HARD_LANDING: SubPx = SubPx::whole(5);
const UPDRAFT: SubPx = SubPx::whole(1);
const LANDS_FOR: Ticks = 7;
const TURNS_FOR: Ticks = 7;

/// The heights in cells of a jump that is tapped, held, and made with Up.
type Heights = [f32; 3];
const LOLLIPOP: Heights = [2.25, 4.1, 5.7];
pub const SPRING: Heights = [2.25, 3.1, 5.3];
const SPRING_AND_LOLLIPOP: Heights = [3.1, 5.3, 7.0];
/// Off a spring with no jump.
pub const BOUNCE: f32 = 0.9;

impl Hero {
    pub(super) fn gravity(&self, cx: &StepContext) -> Gravity {
        if self.flight.high_jump {
            cx.level_data.constants.high_jump
        } else {
            cx.level_data.constants.gravity
        }
    }

    /// Sets off for so many cells above the height that the flight is from.
    pub(super) fn take_off(&mut self, cx: &StepContext, flight: Flight, height: f32) {
        self.flight = flight;
        self.speed.y = -self.gravity(cx).launch(cells(height) - (flight.from - self.feet.y));
        (self.floor, self.coyote_time, self.jump_buffer) = (None, 0, 0);
        if self.ride().is_none() {
            (self.mode, self.age) = (Mode::Air, 0);
        }
    }

    /// Before a fall under ordinary gravity, which may be weaker than the high jump's, takes off
    /// the upward speed that would carry the hero higher than a jump.
    pub(super) fn limit_rise(&mut self, cx: &StepContext) {
        let (constants, movement) = (&cx.level_data.constants, &cx.level_data.tuning.movement);
        let fastest = match self.mode {
            Mode::Air if self.flight.high_jump => {
                let squared =
                    i128::from(self.speed.y.0).pow(2) * i128::from(constants.gravity.up.0);
                SubPx((squared / i128::from(constants.high_jump.up.0)).isqrt() as i32)
            }
            Mode::Air => return,
            _ => constants.gravity.launch(cells(movement.held.max(movement.high))),
        };
        self.speed.y = self.speed.y.max(-fastest);
    }

    /// A jump of one height, however long the key is held.
    pub(super) fn hop(&mut self, cx: &StepContext, from: SubPx, height: f32) {
        self.take_off(cx, Flight { from, ..Flight::default() }, height);
    }

    pub(super) fn jump(&mut self, intent: Intent, cx: &mut StepContext, sprung: bool) {
        let movement = &cx.level_data.tuning.movement;
        let [tapped, held, high] = match (sprung, self.has(Power::Lollipop)) {
            (false, false) => [movement.tapped, movement.held, movement.high],
            (false, true) => LOLLIPOP,
            (true, false) => SPRING,
            (true, true) => SPRING_AND_LOLLIPOP,
        };
        let high_jump = intent.way.y < 0
            && (movement.high_jump || sprung)
            && self.mode != Mode::Climb
            && self.ride().is_none();
        let from = if sprung && self.floor.is_none() { self.flight.from } else { self.feet.y };
        let flight =
            Flight { from, least: (!high_jump).then_some(cells(tapped)), high_jump, sprung: false };
        self.take_off(cx, flight, if high_jump { high } else { held });
        cx.emit(EventKind::Dust, self.feet, if high_jump { "high_jump" } else { "jump" });
    }

    /// Whether a jump has been asked for, and there is or just was a floor to make it from.
    pub(super) fn may_jump(&self) -> bool {
        self.jump_buffer > 0 && self.flat == 0 && (self.floor.is_some() || self.coyote_time > 1)
    }

    /// A lift or a belt moves whoever stands on it, and a rising lift gathers the hero up.
    pub(super) fn be_carried(&mut self, cx: &StepContext, solids: &Solids) {
        if solids.is_empty() || (!self.is_present() && self.mode != Mode::Won) {
            return;
        }
        let space = self.space(cx, solids);
        for (id, solid) in solids {
            let (body, top) = (self.body(), solid.body.min.y);
            let over = solid.body.min.x < body.max.x && body.min.x < solid.body.max.x;
            let passed =
                solid.one_way && over && top < self.feet.y && self.feet.y <= top - solid.travel.y;
            if self.floor == Some(Stop::Entity(*id)) {
                self.slide(&space, IVec2::Y, solid.travel.y);
                self.slide(&space, IVec2::X, solid.travel.x + solid.drag);
            } else if passed && !matches!(self.mode, Mode::Hang | Mode::Climb | Mode::Glued(_)) {
                self.slide(&space, IVec2::Y, top - self.feet.y);
                if self.mode == Mode::Float {
                    self.fall();
                }
            }
        }
    }

    /// Moves sideways, and up a slope if one is in the way.
    pub(super) fn stride(&mut self, space: &Space, by: SubPx) -> Option<Stop> {
        let (step, stop) = space.stride(self.body(), by);
        self.feet = self.feet + step;
        stop
    }

    fn rise(&mut self, space: &Space, by: SubPx) -> Option<Stop> {
        let from = self.feet.y;
        let stop = self.slide(space, IVec2::Y, by)?;
        let (blocked, rest) = (self.feet, (by - (self.feet.y - from)).min(SubPx(-1)));
        for aside in (1..=CORNER / 3).flat_map(|step| [3 * step, -3 * step]) {
            let clear = self.speed.x.signum() != -aside.signum()
                && self.slide(space, IVec2::X, SubPx::whole(aside)).is_none()
                && self.slide(space, IVec2::Y, rest).is_none();
            if clear {
                return None;
            }
            self.feet = blocked;
        }
        Some(stop)
    }

    /// Moves by the hero's speed under gravity, and says whether he landed hard.
    pub(super) fn travel(&mut self, intent: Intent, cx: &StepContext, space: &Space) -> bool {
        let (gravity, was_down) = (self.gravity(cx), self.floor.is_some());
        if let Some(least) = self.flight.least.take_if(|_| !intent.held.holds(Button::JUMP)) {
            let left = (least - (self.flight.from - self.feet.y)).max(ROUNDING);
            self.speed.y = self.speed.y.max(-gravity.launch(left));
        }
        let before = self.speed.y;
        self.speed.y = match self.wind.y {
            SubPx::ZERO if before < SubPx::ZERO => before + gravity.up,
            SubPx::ZERO => (before + gravity.down).min(FASTEST_FALL),
            wind => before.toward(wind, UPDRAFT),
        };
        // The mean of the two speeds keeps a jump on its parabola.
        let (across, down) = (self.speed.x + self.wind.x, (before + self.speed.y) / 2);
        if down < SubPx::ZERO && self.rise(space, down).is_some() {
            self.speed.y = SubPx::ZERO;
        }
        if self.stride(space, across).is_some() {
            self.speed.x = SubPx::ZERO;
        }
        self.floor = None;
        if down < SubPx::ZERO {
            return false;
        }
        // Going down a slope, the hero keeps to it.
        let reach = if was_down { down.max(across.abs() + SubPx::whole(1)) } else { down };
        let (room, floor) = space.room(self.body(), IVec2::Y, reach);
        (self.feet.y, self.floor) =
            (self.feet.y + if floor.is_some() { room } else { down }, floor);
        if floor.is_none() {
            return false;
        }
        self.flight = Flight { from: self.feet.y, ..Flight::default() };
        std::mem::take(&mut self.speed.y) >= HARD_LANDING && !was_down
    }

    /// The cell that the hero stands on, if it is of this kind and his feet are on its top.
    pub(super) fn stands_on(&self, cx: &StepContext, terrain: Terrain) -> Option<IVec2> {
        let cell = cell_of(self.feet);
        let on = self.floor == Some(Stop::Terrain) && self.feet.y == box_of(cell).min.y;
        let beside = cells_under(self.body());
        let firm = |x: i32| cx.level_data.ground.get(cell.with_x(x)) != Terrain::Air;
        // With the hero's middle over nothing, it is an end of his box that holds him up.
        let x = [cell.x, beside.min.x, beside.max.x - 1].into_iter().find(|x| on && firm(*x))?;
        Some(cell.with_x(x)).filter(|cell| cx.level_data.ground.get(*cell) == terrain)
    }

    fn top_speed(&self, intent: Intent, cx: &StepContext) -> SubPx {
        let constants = &cx.level_data.constants;
        let speed = match self.floor {
            _ if self.flat > 0 => constants.walk / 2,
            Some(_) if intent.way.y > 0 => constants.walk * 2 / 5,
            None if self.flight.high_jump => constants.high_jump_speed,
            _ => constants.walk,
        };
        if self.has(Power::Lollipop) { speed * 3 / 2 } else { speed }
    }

    fn acceleration(&self, cx: &StepContext) -> SubPx {
        let (constants, under) = (&cx.level_data.constants, cell_of(self.feet));
        let on_ice =
            self.floor == Some(Stop::Terrain) && cx.level_data.ground.get(under) == Terrain::Ice;
        if on_ice { constants.acceleration_on_ice } else { constants.acceleration }
    }

    /// Pushes a crate that is ahead, or with Down pulls one that is behind.
    fn work_crate(
        &mut self,
        intent: Intent,
        cx: &mut StepContext,
        solids: &mut Solids,
    ) -> Option<Stance> {
        const GRASP: SubPx = SubPx::whole(10);
        let pulls = intent.way.y > 0;
        if solids.is_empty() || intent.way.x == 0 || self.floor.is_none() || self.flat > 0 {
            return None;
        }
        let (side, reach) =
            if pulls { (-intent.way.x, GRASP) } else { (intent.way.x, SubPx::ZERO) };
        let space = self.space(cx, solids);
        let Some(Stop::Entity(id)) = space.room(self.body(), IVec2::X * side, reach).1 else {
            return None;
        };
        let mut by = pace(cx.level_data.tuning.movement.push) * intent.way.x;
        if pulls {
            by = space.slide(self.body(), IVec2::X, by).0.x;
        }
        let moved = match cx.level_data.tag(id) {
            EntityTag::Crate => shove(id, by, cx),
            EntityTag::Instance => cast::push(id, by, cx)?,
            _ => return None,
        };
        if moved != SubPx::ZERO {
            cx.drone(16, self.feet, "scrape");
            *solids = cx.solids_near(self.feet);
        } else if pulls {
            // A crate that will not come does not hold the hero back.
            return None;
        }
        (self.speed.x, self.facing) = (moved, side);
        Some(if pulls { Stance::Pull } else { Stance::Push })
    }

    pub(super) fn go_on_foot(&mut self, intent: Intent, cx: &mut StepContext, solids: &mut Solids) {
        let drops = intent.way.y > 0
            && self.jump_buffer > 0
            && self.stands_on(cx, Terrain::Ledge).is_some();
        if drops {
            (self.jump_buffer, self.coyote_time) = (0, 0);
        } else if self.may_jump() {
            self.jump(intent, cx, self.flight.sprung);
        } else if !self.jump_in_air(intent, cx, solids) && self.take_hold(intent, cx, solids) {
            return;
        }
        let (faced, rising) = (self.facing, self.speed.y < -HARD_LANDING);
        let working = self.work_crate(intent, cx, solids);
        if working.is_none() && self.agility.thrown == 0 {
            self.face(intent.way.x);
            self.speed.x = self
                .speed
                .x
                .toward(self.top_speed(intent, cx) * intent.way.x, self.acceleration(cx));
        }
        if self.abilities.wall_jump {
            self.slide_down_wall(intent, cx, solids);
        }
        let space = Space { passes_ledges: drops, ..self.space(cx, solids) };
        let landed = self.travel(intent, cx, &space);
        let teeters =
            self.floor.is_some() && self.speed.x == SubPx::ZERO && self.is_at_edge(&space);
        if self.floor.is_none() {
            if rising && self.speed.y == SubPx::ZERO {
                cx.emit(EventKind::Heard, self.feet, "bump");
            }
            return self.set_mode(Mode::Air);
        }
        if let Some(spring) = self.stands_on(cx, Terrain::Spring) {
            return self.bounce(spring, intent, cx);
        }
        if landed {
            cx.emit(EventKind::Dust, self.feet, "land");
        }
        let stance = working.unwrap_or(match self.mode {
            _ if intent.way.y > 0 => Stance::Duck,
            _ if landed => Stance::Land,
            Mode::Ground(Stance::Land) if self.age < LANDS_FOR => Stance::Land,
            Mode::Ground(_) if faced != self.facing => Stance::Turn,
            Mode::Ground(Stance::Turn) if self.age < TURNS_FOR => Stance::Turn,
            _ if self.speed.x != SubPx::ZERO => Stance::Walk,
            _ if intent.way.y < 0 => Stance::LookUp,
            _ if teeters => Stance::Vertigo,
            _ => Stance::Idle,
        });
        self.set_mode(Mode::Ground(stance));
        match (stance, self.age) {
            (Stance::Walk, age) if age % 16 == 8 => cx.emit(EventKind::Heard, self.feet, "step"),
            (Stance::Turn, 0) => cx.emit(EventKind::Dust, self.feet, ""),
            (Stance::Vertigo, 10) => cx.emit(EventKind::Heard, self.feet, "wobble"),
            _ => {}
        }
    }

    /// Whether there is a drop under the front half of the hero.
    fn is_at_edge(&self, space: &Space) -> bool {
        let toes = HitBox::around(self.feet + Pos::whole(8 * self.facing, -1), Pos::whole(10, 1));
        space.room(toes, IVec2::Y, cells(0.75)).1.is_none()
    }

    fn bounce(&mut self, spring: IVec2, intent: Intent, cx: &mut StepContext) {
        cx.state.spring = Some((spring, cx.state.tick));
        cx.emit(EventKind::Heard, self.feet, "spring");
        if self.flat == 0 && (self.jump_buffer > 0 || intent.held.holds(Button::JUMP)) {
            return self.jump(intent, cx, true);
        }
        self.hop(cx, self.feet.y, BOUNCE);
        (self.flight.sprung, self.coyote_time) =
            (true, cx.level_data.constants.coyote_time as u8 + 2);
    }

    /// A winner stops where the hero is, and drops to the floor if that is near.
    pub(super) fn come_down(&mut self, intent: Intent, cx: &StepContext, solids: &Solids) {
        let space = self.space(cx, solids);
        if space.room(self.body(), IVec2::Y, cells(1.5)).1.is_some() {
            self.travel(intent, cx, &space);
        }
    }
}
