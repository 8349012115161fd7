//! The air jump, the wall jump, the dash and the stomp.

use super::{Flight, Hero, Intent, Mode, Stance};
use crate::base::math::{HitBox, Pos, SubPx, Ticks};
use crate::games::platformer::sim::collide::{Space, Stop};
use crate::games::platformer::sim::level_state::{Solids, StepContext};
use crate::games::platformer::{DASH_BUTTON, cells, pace, secs};
use crate::sim::event::EventKind;
use glam::IVec2;

/// A wall can be jumped off from this far away.
const WALL_REACH: SubPx = SubPx::whole(12);
/// A wall jump cannot be steered back for this long, so that it is felt to leave the wall.
const PUSHED_OFF: Ticks = secs(0.13);
/// How fast a slide takes the speed out of a fall.
const WALL_BRAKE: SubPx = SubPx::whole(3);
/// From the end of one dash to the next.
const DASH_RESTS: Ticks = secs(0.2);
/// A dash that clips a corner by no more than this many pixels slides past it.
const DASH_CORNER: i32 = 16;
/// Feet that were this far below a creature's top a tick ago still land on it.
const STOMP_DEPTH: SubPx = SubPx::whole(14);
const STOMP_WIDTH: SubPx = SubPx::whole(6);
/// How much of its height one of these jumps has if the key is let go at once.
const TAPPED: f32 = 0.5;
const SOMERSAULTS: Ticks = secs(0.33);

/// What has been spent since the hero last had a hold, and the ticks that are left of each grace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Agility {
    pub air_jumps_spent: u8,
    pub dash_spent: bool,
    /// Down the wall that is on the side `wall_side`, -1 or 1.
    pub is_sliding: bool,
    pub wall_side: i8,
    wall_coyote_time: u8,
    dash_buffer: u8,
    dash_rest: u8,
    /// Left and Right do nothing.
    pub thrown: u8,
    pub is_hurt: bool,
    somersault: u8,
}

impl Agility {
    /// Which quarter of an air jump's somersault is shown, if one is.
    pub fn somersault(&self) -> Option<u32> {
        self.somersault_age().map(|age| age * 4 / SOMERSAULTS)
    }

    /// How long a somersault has lasted, during one.
    pub fn somersault_age(&self) -> Option<Ticks> {
        (self.somersault > 0).then(|| SOMERSAULTS - Ticks::from(self.somersault))
    }

    fn refill(&mut self) {
        (self.air_jumps_spent, self.dash_spent, self.somersault) = (0, false, 0);
    }
}

impl Hero {
    /// Counts down the graces, gives back what a hold gives back, and begins a dash that is due.
    #[inline]
    pub(super) fn tend_agility(&mut self, intent: Intent, cx: &mut StepContext) {
        let agility = &mut self.agility;
        if *agility == Agility::default() && !self.abilities.dash {
            return;
        }
        for ticks in [
            &mut agility.wall_coyote_time,
            &mut agility.dash_buffer,
            &mut agility.dash_rest,
            &mut agility.thrown,
            &mut agility.somersault,
        ] {
            *ticks = ticks.saturating_sub(1);
        }
        agility.is_hurt &= agility.thrown > 0;
        if !matches!(self.mode, Mode::Air | Mode::Dashing | Mode::Glued(_)) {
            agility.refill();
            (agility.is_sliding, agility.wall_coyote_time, agility.thrown) = (false, 0, 0);
        }
        if intent.pressed.holds(DASH_BUTTON) && self.abilities.dash {
            agility.dash_buffer = cx.level_data.constants.jump_buffer as u8 + 1;
        }
        let is_free = matches!(self.mode, Mode::Ground(_) | Mode::Air | Mode::Hang | Mode::Climb);
        let is_ready = !agility.dash_spent && agility.dash_rest == 0 && !agility.is_hurt;
        if agility.dash_buffer > 0 && is_free && is_ready && self.flat == 0 {
            // Off a wall, a dash goes the only way that it can.
            let way = if agility.is_sliding { -i32::from(agility.wall_side) } else { intent.way.x };
            let air_jumps_spent = agility.air_jumps_spent;
            *agility = Agility { air_jumps_spent, dash_spent: true, ..Agility::default() };
            self.face(way);
            self.set_mode(Mode::Dashing);
            cx.emit(EventKind::Dust, self.feet, "hero_dash");
        }
    }

    pub(super) fn dash(&mut self, intent: Intent, cx: &mut StepContext, solids: &Solids) {
        let (tuning, space) = (&cx.level_data.tuning.hero, self.space(cx, solids));
        self.speed = Pos::across(tuning.dash_speed() * self.facing);
        let is_blocked =
            self.stride(&space, self.speed.x).is_some() && !self.slip_past_corner(&space);
        self.floor = space.room(self.body(), IVec2::Y, SubPx::ZERO).1;
        if is_blocked || self.may_jump() || self.age + 1 >= secs(tuning.dash_time) {
            let floor = self.floor;
            self.fall();
            (self.floor, self.agility.dash_rest) = (floor, DASH_RESTS as u8);
            // Let go, the hero stops where the dash ends, which makes its length easy to judge.
            let goes_on = !is_blocked && intent.way.x == self.facing;
            self.speed.x = cx.level_data.constants.walk * self.facing * i32::from(goes_on);
            if self.may_jump() {
                self.jump(intent, cx, false);
            } else if floor.is_some() {
                self.set_mode(Mode::Ground(Stance::Idle));
            }
        }
    }

    /// Moves up or down by a little, if that clears the way ahead. Says whether it did.
    fn slip_past_corner(&mut self, space: &Space) -> bool {
        let blocked = self.feet;
        (1..=DASH_CORNER / 2).flat_map(|step| [-2 * step, 2 * step]).any(|aside| {
            // Going down, a floor may stop the hero just level with the opening.
            self.slide(space, IVec2::Y, SubPx::whole(aside));
            let is_clear = self.slide(space, IVec2::X, SubPx::whole(2 * self.facing)).is_none();
            self.feet = if is_clear { self.feet } else { blocked };
            is_clear
        })
    }

    /// The side of a wall that is this near, with the side that the hero faces first.
    fn wall_within(&self, space: &Space, reach: SubPx) -> Option<i32> {
        // A slope or a kerb is beside the legs only, and the level's edge is no wall.
        let chest = HitBox { max: Pos { y: self.middle().y, ..self.body().max }, ..self.body() };
        let is_wall = |side: &i32| {
            space.room(chest, IVec2::X * *side, reach).1.is_some_and(|stop| stop != Stop::Edge)
        };
        [self.facing, -self.facing].into_iter().find(is_wall)
    }

    /// A jump that is lower if the key is let go early.
    fn leap(&mut self, cx: &StepContext, height: f32) {
        let flight =
            Flight { from: self.feet.y, least: Some(cells(height * TAPPED)), ..Flight::default() };
        self.take_off(cx, flight, height);
        (self.agility.is_sliding, self.agility.wall_coyote_time) = (false, 0);
    }

    /// Answers the jump key with no floor underfoot, if an ability can. Says whether one did.
    pub(super) fn jump_in_air(
        &mut self,
        intent: Intent,
        cx: &mut StepContext,
        solids: &Solids,
    ) -> bool {
        let has_air_jump = self.agility.air_jumps_spent < self.abilities.air_jumps;
        if self.jump_buffer == 0
            || self.flat > 0
            || self.agility.is_hurt
            || !(has_air_jump || self.abilities.wall_jump)
        {
            return false;
        }
        let (tuning, space) = (&cx.level_data.tuning.hero, self.space(cx, solids));
        // A press just before landing is meant for the floor, and spends nothing.
        let drop = self.speed.y * (i32::from(self.jump_buffer) - 1);
        if drop > SubPx::ZERO && space.room(self.body(), IVec2::Y, drop).1.is_some() {
            return false;
        }
        let just_left =
            (self.agility.wall_coyote_time > 0).then_some(self.agility.wall_side.into());
        let wall =
            self.abilities.wall_jump.then(|| self.wall_within(&space, WALL_REACH).or(just_left));
        if let Some(side) = wall.flatten() {
            self.leap(cx, tuning.wall_jump_height);
            (self.facing, self.speed.x) = (-side, pace(tuning.wall_jump_push) * -side);
            (self.agility.thrown, self.agility.somersault) = (PUSHED_OFF as u8, 0);
            cx.emit(
                EventKind::Dust,
                self.feet + Pos::across(self.size.half_width * side),
                "wall_jump",
            );
        } else if has_air_jump {
            self.leap(cx, tuning.air_jump_height);
            // It can turn a jump round at once.
            if intent.way.x * self.speed.x.signum() < 0 {
                self.speed.x = SubPx::ZERO;
            }
            self.agility.air_jumps_spent += 1;
            (self.agility.thrown, self.agility.somersault) = (0, SOMERSAULTS as u8);
            cx.emit(EventKind::Dust, self.feet, "air_jump");
        } else {
            return false;
        }
        true
    }

    /// Slows the fall of a hero who leans on a wall.
    pub(super) fn slide_down_wall(
        &mut self,
        intent: Intent,
        cx: &mut StepContext,
        solids: &Solids,
    ) {
        let leans = self.floor.is_none()
            && self.flat == 0
            && intent.way.x == self.facing
            && self.speed.y > SubPx::ZERO;
        self.agility.is_sliding =
            leans && self.wall_within(&self.space(cx, solids), SubPx::ZERO) == Some(self.facing);
        if self.agility.is_sliding {
            // This tick's gravity is yet to be added.
            let fastest = (pace(cx.level_data.tuning.hero.wall_slide) - self.gravity(cx).down / 2)
                .max(SubPx(1));
            self.speed.y =
                self.speed.y.min(fastest.max(self.speed.y - WALL_BRAKE - self.gravity(cx).down));
            (self.agility.wall_side, self.agility.somersault) = (self.facing as i8, 0);
            self.agility.wall_coyote_time = cx.level_data.constants.coyote_time as u8 + 1;
            cx.drone(10, self.feet, "wall_slide");
        }
    }

    /// Whether the hero has come down on a body that has risen by so much in this tick.
    pub(crate) fn lands_on(&self, body: HitBox, rise: SubPx) -> bool {
        matches!(self.mode, Mode::Air | Mode::Ground(_))
            && self.before.y < self.feet.y
            && self.before.y <= body.min.y + rise + STOMP_DEPTH
            && self.touches(body.grown(Pos::across(STOMP_WIDTH)))
    }

    /// Bounces off what has been stomped.
    pub(crate) fn rebound(&mut self, cx: &StepContext) {
        self.leap(cx, cx.level_data.tuning.hero.stomp_bounce);
        self.agility.refill();
    }

    /// Bounces off a creature that the hero has come down on. Says whether that happened.
    pub(crate) fn stomp(&mut self, creature: HitBox, cx: &mut StepContext) -> bool {
        let lands = self.abilities.stomp && self.lands_on(creature, SubPx::ZERO);
        if lands {
            self.rebound(cx);
        }
        lands
    }

    /// Sends the hero so many cells up, whatever is held.
    pub(crate) fn launch(&mut self, cx: &StepContext, height: f32) {
        self.hop(cx, self.feet.y, height);
        self.agility.refill();
    }

    /// In the tick in which a wall ends a dash too.
    pub(crate) fn is_dashing(&self) -> bool {
        self.mode == Mode::Dashing || self.agility.dash_rest == DASH_RESTS as u8
    }
}
