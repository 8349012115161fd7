//! Driving and flying.

use super::{Flight, Hero, Intent, Mode};
use crate::base::math::{Pos, SubPx};
use crate::games::platformer::objects::{Machine, Vehicle};
use crate::games::platformer::pace;
use crate::games::platformer::sim::collide::Stop;
use crate::games::platformer::sim::entity::{DamageKind, EntityId};
use crate::games::platformer::sim::level_state::{Solids, StepContext};
use crate::model::terrain::Terrain;
use crate::sim::button::Button;
use crate::sim::event::EventKind;
use glam::IVec2;

/// How far a rotor reaches above the pilot's head.
const ROTOR: SubPx = SubPx::whole(6);
const SINKS: SubPx = pace(0.6);
const HOVERS_AT: SubPx = SubPx::whole(80);
const LIFTS: SubPx = pace(2.5);
const GLIDES: SubPx = pace(0.9);
/// The ticks that each takes to reach full speed, and that a skateboard takes to stop.
const GETS_GOING: i32 = 22;
const COASTS: i32 = 150;
const CLIMBS_IN: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ride {
    pub machine: Machine,
    /// The vehicle in the level that it is, unless the hero was simply given it.
    pub entity: Option<EntityId>,
    /// The ticks that are left of a tank's charge.
    pub charge_left: u8,
}

impl Ride {
    pub fn new(machine: Machine, entity: Option<EntityId>) -> Self {
        Self { machine, entity, charge_left: 0 }
    }
}

impl Hero {
    pub(crate) fn board(&mut self, ride: Ride, cx: &mut StepContext) {
        self.set_mode(Mode::Riding(ride));
        self.flight = Flight::default();
        cx.emit(EventKind::Dust, self.feet, "board");
    }

    pub(super) fn park_ride(&self, cx: &mut StepContext) {
        if let Some(id) = self.ride().and_then(|ride| ride.entity) {
            Vehicle::park(id, self, cx);
        }
    }

    /// Boards one out of nowhere, and leaves any that the hero had.
    pub(crate) fn be_given(&mut self, machine: Machine, cx: &mut StepContext) {
        if self.flat == 0 {
            self.park_ride(cx);
            self.board(Ride::new(machine, None), cx);
        }
    }

    /// The hero's vehicle, if he has one, is destroyed, and comes back where it began.
    pub(super) fn lose_ride(&mut self, cx: &mut StepContext) {
        if let Some(ride) = self.ride() {
            if let Some(id) = ride.entity {
                Vehicle::send_home(id, cx);
            }
            cx.emit(EventKind::Exploded, self.middle(), "wreck");
            self.fall();
        }
    }

    pub(super) fn drive(
        &mut self,
        mut ride: Ride,
        intent: Intent,
        cx: &mut StepContext,
        solids: &mut Solids,
    ) {
        let top = pace(ride.machine.top_speed(&cx.level_data.tuning));
        let sound = match ride.machine {
            Machine::Helicopter => "rotor",
            Machine::Jeep => "engine",
            Machine::Tank => "tracks",
            Machine::Hovercraft => "hover",
            Machine::Skateboard => "roll",
        };
        if ride.charge_left > 0 {
            ride.charge_left -= 1;
            (self.mode, self.speed.x) = (Mode::Riding(ride), top * 2 * self.facing);
            if cx.strike(DamageKind::TankCharge, self.body().shifted(Pos::across(self.speed.x))) {
                *solids = cx.solids_near(self.feet);
            }
        } else {
            let coasting = ride.machine == Machine::Skateboard && intent.way.x == 0;
            let braking = intent.way.x * self.speed.x.signum() < 0 || self.speed.x.abs() > top;
            let ticks = if coasting {
                COASTS
            } else if braking {
                GETS_GOING / 2
            } else {
                GETS_GOING
            };
            self.face(intent.way.x);
            self.speed.x = self.speed.x.toward(top * intent.way.x, top / ticks + SubPx(1));
        }
        if ride.machine.flies() || (self.speed.x != SubPx::ZERO && self.floor.is_some()) {
            cx.drone(16, self.feet, sound);
        }
        if ride.machine == Machine::Skateboard && self.may_jump() {
            self.jump(intent, cx, false);
        }
        if ride.machine.flies() {
            self.fly(ride.machine, intent, cx, solids);
        } else if self.travel(intent, cx, &self.space(cx, solids)) {
            cx.emit(EventKind::Dust, self.feet, "land");
        }
        if self.stands_on(cx, Terrain::Spring).is_some() {
            self.lose_ride(cx);
        }
    }

    fn fly(&mut self, machine: Machine, intent: Intent, cx: &mut StepContext, solids: &Solids) {
        let (space, rides) = (self.space(cx, solids), &cx.level_data.tuning.rides);
        let lifts = intent.way.y < 0 || intent.held.holds(Button::JUMP);
        let hovering = (machine == Machine::Hovercraft && lifts)
            .then(|| space.room(self.body(), IVec2::Y, HOVERS_AT));
        let goal = match machine {
            Machine::Helicopter if lifts => -pace(rides.rises),
            Machine::Helicopter if intent.way.y > 0 => pace(rides.dives),
            Machine::Helicopter => SINKS,
            _ if hovering.is_some_and(|(_, floor)| floor.is_some()) => -LIFTS,
            _ if intent.way.y > 0 => LIFTS,
            _ => GLIDES,
        };
        self.speed.y = self.speed.y.toward(goal, pace(rides.rises) / CLIMBS_IN);
        if let Some((clearance, _)) = hovering {
            self.speed.y = self.speed.y.max(clearance - HOVERS_AT);
        }
        let rising = self.speed.y + self.wind.y < SubPx::ZERO;
        self.floor = self.drift(&space);
        let overhead = || space.room(self.body(), IVec2::NEG_Y, ROTOR).1;
        if machine == Machine::Helicopter
            && rising
            && overhead().is_some_and(|stop| stop != Stop::Edge)
        {
            self.lose_ride(cx);
        }
    }
}
