//! Floating and swimming, and drifting up as a balloon.

use super::{Hero, Intent, Mode};
use crate::base::math::{Pos, SubPx};
use crate::games::platformer::sim::collide::{box_of, cell_of};
use crate::games::platformer::sim::level_state::{Solids, StepContext};
use crate::games::platformer::{pace, secs};
use crate::model::terrain::Terrain;
use crate::sim::event::EventKind;
use glam::IVec2;

/// How far below the top of its cell the surface is.
const SURFACE: SubPx = SubPx::whole(8);
const BUOYANCY: SubPx = pace(0.7);
const THICKNESS: SubPx = SubPx(200);
/// How fast water takes the speed out of a plunge.
const BRAKE: SubPx = SubPx(900);
/// In cells.
pub const LEAP: f32 = 1.3;
const BALLOON_RISES: SubPx = pace(1.0);
const BALLOON_STEERS: SubPx = pace(2.5);

impl Hero {
    /// How far the hero's middle is below the surface, if that is in its cell or the one under it.
    fn depth(&self, cx: &StepContext) -> Option<SubPx> {
        let (middle, water) =
            (self.middle(), |cell| cx.level_data.ground.get(cell) == Terrain::Water);
        let cell = cell_of(middle + Pos::down(SURFACE));
        (water(cell) && !water(cell - IVec2::Y)).then(|| middle.y - box_of(cell).min.y - SURFACE)
    }

    /// Whether the hero is below the surface, given that his middle is in a cell of water.
    pub(super) fn is_submerged(&self, cx: &StepContext) -> bool {
        self.depth(cx).is_none_or(|depth| depth >= SubPx::ZERO)
    }

    pub(super) fn enter_water(&mut self, cx: &mut StepContext) {
        let leaping_out =
            self.speed.y < SubPx::ZERO && self.mode == Mode::Air && self.depth(cx).is_some();
        let afloat = matches!(
            self.mode,
            Mode::Swim | Mode::Float | Mode::Balloon | Mode::Glued(_) | Mode::Taking(_)
        );
        if !afloat && !leaping_out {
            self.lose_ride(cx);
            self.set_mode(Mode::Swim);
            (self.floor, self.speed.y) = (None, self.speed.y.min(SubPx::whole(7)));
            cx.emit(EventKind::Splash, self.middle(), "splash");
        }
    }

    pub(super) fn swim(&mut self, intent: Intent, cx: &mut StepContext, solids: &Solids) {
        let speed = pace(cx.level_data.tuning.movement.swim);
        self.face(intent.way.x);
        let ease = |velocity: SubPx, goal| {
            velocity.toward(goal, if velocity.abs() > speed { BRAKE } else { THICKNESS })
        };
        self.speed.x = ease(self.speed.x, speed * intent.way.x);
        self.speed.y = match (self.mode, intent.way.y) {
            (Mode::Float, ..=0) => SubPx::ZERO,
            (_, 0) => ease(self.speed.y, -BUOYANCY),
            (_, way) => ease(self.speed.y, speed * way),
        };
        let space = self.space(cx, solids);
        self.drift(&space);
        let surfaced =
            self.depth(cx).filter(|depth| *depth <= SubPx::ZERO && self.speed.y <= SubPx::ZERO);
        if let Some(depth) = surfaced {
            self.slide(&space, IVec2::Y, -depth);
            self.set_mode(Mode::Float);
        } else if cx.level_data.ground.get(cell_of(self.middle())) == Terrain::Water {
            self.set_mode(Mode::Swim);
        } else {
            return self.fall();
        }
        // The hero can leap from a little way under, so that he need not wait to bob up.
        let near_surface = self.depth(cx).filter(|depth| *depth < SubPx::whole(12));
        if let Some(depth) = near_surface.filter(|_| self.jump_buffer > 0) {
            self.hop(cx, self.feet.y - depth, LEAP);
            cx.emit(EventKind::Splash, self.middle(), "jump");
        } else if intent.way != IVec2::ZERO {
            cx.drone(30, self.feet, "stroke");
        }
    }

    pub(super) fn float_up(&mut self, intent: Intent, cx: &mut StepContext, solids: &Solids) {
        self.face(intent.way.x);
        self.speed.x = self.speed.x.toward(BALLOON_STEERS * intent.way.x, THICKNESS);
        self.speed.y = self.speed.y.toward(BALLOON_RISES * (intent.way.y - 2) / 2, THICKNESS);
        self.drift(&self.space(cx, solids));
        if self.age >= secs(cx.level_data.tuning.times.balloon) {
            self.pop(cx);
        }
    }

    pub(super) fn pop(&mut self, cx: &mut StepContext) {
        self.fall();
        cx.emit(EventKind::Puff, self.middle(), "pop");
    }
}
