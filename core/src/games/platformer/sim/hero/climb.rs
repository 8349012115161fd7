//! Ladders and hanging bars.

use super::{HEIGHT, Hero, Intent, Mode, Stance};
use crate::base::math::{Pos, SubPx};
use crate::games::platformer::pace;
use crate::games::platformer::sim::collide::{Space, box_of, cell_of};
use crate::games::platformer::sim::level_state::{Solids, StepContext};
use crate::model::terrain::Terrain;
use crate::sim::event::EventKind;
use glam::IVec2;

/// How far below the top of its cell a bar is.
const BAR: SubPx = SubPx::whole(12);
/// The hero catches it while it is between just over his head and his middle.
const CATCHES: [SubPx; 2] = [SubPx::whole(-4), SubPx::whole(24)];
/// In cells.
pub const HOP: f32 = 1.1;

impl Hero {
    fn ladder_at(&self, cx: &StepContext, below_feet: SubPx) -> Option<IVec2> {
        let cell = cell_of(self.feet + Pos::down(below_feet));
        cx.level_data.ground.get(cell).is_ladder().then_some(cell)
    }

    fn on_ladder(&self, cx: &StepContext) -> Option<IVec2> {
        self.ladder_at(cx, SubPx(-1)).or_else(|| self.ladder_at(cx, -self.size.height / 2))
    }

    /// Takes hold of a ladder or a bar if the hero can, and says whether he did.
    pub(super) fn take_hold(
        &mut self,
        intent: Intent,
        cx: &mut StepContext,
        solids: &Solids,
    ) -> bool {
        if self.flat > 0 {
            return false;
        }
        let rising = self.speed.y < SubPx::ZERO;
        let climbs = match intent.way.y {
            -1 => self.on_ladder(cx).is_some() && !(rising && self.age < 12),
            1 => self.ladder_at(cx, SubPx::ZERO).is_some(),
            _ => false,
        };
        if climbs {
            (self.jump_buffer, self.coyote_time) = (0, 0);
            self.set_mode(Mode::Climb);
            self.climb(intent, cx, solids);
            return true;
        }
        let head = self.feet - Pos::down(self.size.height);
        let cell = cell_of(head + Pos::down(CATCHES[1] - BAR));
        if self.mode != Mode::Air
            || intent.way.y > 0
            || cx.level_data.ground.get(cell) != Terrain::Bar
        {
            return false;
        }
        let (under_head, hanging) =
            (box_of(cell).min.y + BAR - head.y, box_of(cell).max.y + self.size.height - HEIGHT);
        let hopping_off = rising && self.flight.from == hanging;
        let fits =
            || self.space(cx, solids).is_free(self.standing_at(Pos { y: hanging, ..self.feet }));
        let caught = (CATCHES[0]..=CATCHES[1]).contains(&under_head) && !hopping_off && fits();
        if caught {
            (self.feet.y, self.speed, self.jump_buffer, self.coyote_time) =
                (hanging, Pos::ZERO, 0, 0);
            self.set_mode(Mode::Hang);
            cx.emit(EventKind::Heard, self.feet, "grab");
        }
        caught
    }

    pub(super) fn hang(&mut self, intent: Intent, cx: &mut StepContext, solids: &Solids) {
        self.face(intent.way.x);
        self.speed = Pos::across(pace(cx.level_data.tuning.movement.hang) * intent.way.x);
        self.slide(&self.space(cx, solids), IVec2::X, self.speed.x);
        if intent.way.x != 0 {
            cx.drone(20, self.feet, "rung");
        }
        if self.jump_buffer > 0 {
            self.hop(cx, self.feet.y, HOP);
            cx.emit(EventKind::Heard, self.feet, "jump");
        } else if intent.way.y > 0
            || cx
                .level_data
                .ground
                .get(cell_of(self.feet - Pos::down(self.size.height - HEIGHT / 2)))
                != Terrain::Bar
        {
            self.fall();
        }
    }

    pub(super) fn climb(&mut self, intent: Intent, cx: &mut StepContext, solids: &Solids) {
        let speed = pace(cx.level_data.tuning.movement.climb);
        self.floor = None;
        if self.jump_buffer > 0 {
            return self.jump(intent, cx, false);
        }
        let ladder = self.on_ladder(cx).or(self.ladder_at(cx, SubPx::ZERO));
        let to_middle = ladder.map_or(SubPx::ZERO, |cell| box_of(cell).middle().x - self.feet.x);
        // While the hero climbs he keeps to the middle, so that he fits through a hole in a floor.
        let across =
            if intent.way.y != 0 { to_middle.clamp(-speed, speed) } else { speed * intent.way.x };
        self.face(intent.way.x);
        self.speed = Pos { x: across, y: speed * intent.way.y };
        let space = Space { passes_ledges: true, ..self.space(cx, solids) };
        self.slide(&space, IVec2::X, self.speed.x);
        let stopped = self.slide(&space, IVec2::Y, self.speed.y).is_some();
        let top = ladder.map(|cell| box_of(cell).min.y).filter(|_| self.on_ladder(cx).is_none());
        if let Some(top) = top.filter(|top| intent.way.y < 0 && self.feet.y <= *top) {
            self.slide(&space, IVec2::Y, top - self.feet.y);
        }
        if intent.way != IVec2::ZERO {
            cx.drone(16, self.feet, "rung");
        }
        let lining_up = intent.way.y > 0 && self.ladder_at(cx, SubPx::ZERO).is_some();
        if !lining_up && (self.on_ladder(cx).is_none() || (stopped && intent.way.y > 0)) {
            self.speed.y = SubPx::ZERO;
            self.fall();
            self.floor = self.space(cx, solids).room(self.body(), IVec2::Y, SubPx::ZERO).1;
            if self.floor.is_some() {
                self.set_mode(Mode::Ground(Stance::Idle));
            }
        }
    }
}
