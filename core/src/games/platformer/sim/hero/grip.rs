//! Ladders and hanging bars.

use super::{HEIGHT, Hero, Mode, Stance, Wish};
use crate::base::math::{Pos, SubPx};
use crate::games::platformer::sim::collide::{Space, box_of, cell_of};
use crate::games::platformer::sim::level_state::{Now, Solids};
use crate::games::platformer::{Terrain, pace};
use crate::sim::event::What;
use glam::IVec2;

/// How far below the top of its cell a bar is.
const BAR: SubPx = SubPx::whole(12);
/// He catches it while it is between just over his head and his middle.
const CATCHES: [SubPx; 2] = [SubPx::whole(-4), SubPx::whole(24)];
/// In cells.
pub const HOP: f32 = 1.1;

impl Hero {
    fn ladder_at(&self, now: &Now, below_feet: SubPx) -> Option<IVec2> {
        let cell = cell_of(self.feet + Pos::down(below_feet));
        (now.stage.ground.get(cell) == Terrain::Ladder).then_some(cell)
    }

    fn on_ladder(&self, now: &Now) -> Option<IVec2> {
        self.ladder_at(now, SubPx(-1)).or_else(|| self.ladder_at(now, -HEIGHT / 2))
    }

    /// Takes hold of a ladder or a bar if he can, and says whether he did.
    pub(super) fn take_hold(&mut self, wish: Wish, now: &mut Now, solids: &Solids) -> bool {
        if self.flat > 0 {
            return false;
        }
        let rising = self.speed.y < SubPx::ZERO;
        let climbs = match wish.way.y {
            -1 => self.on_ladder(now).is_some() && !(rising && self.age < 12),
            1 => self.ladder_at(now, SubPx::ZERO).is_some(),
            _ => false,
        };
        if climbs {
            (self.early, self.late) = (0, 0);
            self.set_mode(Mode::Climb);
            self.climb(wish, now, solids);
            return true;
        }
        let head = self.feet - Pos::down(HEIGHT);
        let cell = cell_of(head + Pos::down(CATCHES[1] - BAR));
        if self.mode != Mode::Air || wish.way.y > 0 || now.stage.ground.get(cell) != Terrain::Bar {
            return false;
        }
        let (under_head, hanging) = (box_of(cell).min.y + BAR - head.y, box_of(cell).max.y);
        let hopping_off = rising && self.flight.from == hanging;
        let fits =
            || self.space(now, solids).is_free(Self::standing_at(Pos { y: hanging, ..self.feet }));
        let caught = (CATCHES[0]..=CATCHES[1]).contains(&under_head) && !hopping_off && fits();
        if caught {
            (self.feet.y, self.speed, self.early, self.late) = (hanging, Pos::ZERO, 0, 0);
            self.set_mode(Mode::Hang);
            now.emit(What::Heard, self.feet, "grab");
        }
        caught
    }

    pub(super) fn hang(&mut self, wish: Wish, now: &mut Now, solids: &Solids) {
        self.face(wish.way.x);
        self.speed = Pos::across(pace(now.stage.tuning.movement.hang) * wish.way.x);
        self.slide(&self.space(now, solids), IVec2::X, self.speed.x);
        if wish.way.x != 0 {
            now.drone(20, self.feet, "rung");
        }
        if self.early > 0 {
            self.hop(now, self.feet.y, HOP);
            now.emit(What::Heard, self.feet, "jump");
        } else if wish.way.y > 0 || now.stage.ground.get(cell_of(self.middle())) != Terrain::Bar {
            self.fall();
        }
    }

    pub(super) fn climb(&mut self, wish: Wish, now: &mut Now, solids: &Solids) {
        let speed = pace(now.stage.tuning.movement.climb);
        self.floor = None;
        if self.early > 0 {
            return self.jump(wish, now, false);
        }
        let ladder = self.on_ladder(now).or(self.ladder_at(now, SubPx::ZERO));
        let to_middle = ladder.map_or(SubPx::ZERO, |cell| box_of(cell).middle().x - self.feet.x);
        // While he climbs he keeps to the middle, so that he fits through a hole in a floor.
        let across =
            if wish.way.y != 0 { to_middle.clamp(-speed, speed) } else { speed * wish.way.x };
        self.face(wish.way.x);
        self.speed = Pos { x: across, y: speed * wish.way.y };
        let space = Space { passes_ledges: true, ..self.space(now, solids) };
        self.slide(&space, IVec2::X, self.speed.x);
        let stopped = self.slide(&space, IVec2::Y, self.speed.y).is_some();
        let top = ladder.map(|cell| box_of(cell).min.y).filter(|_| self.on_ladder(now).is_none());
        if let Some(top) = top.filter(|top| wish.way.y < 0 && self.feet.y <= *top) {
            self.slide(&space, IVec2::Y, top - self.feet.y);
        }
        if wish.way != IVec2::ZERO {
            now.drone(16, self.feet, "rung");
        }
        let lining_up = wish.way.y > 0 && self.ladder_at(now, SubPx::ZERO).is_some();
        if !lining_up && (self.on_ladder(now).is_none() || (stopped && wish.way.y > 0)) {
            self.speed.y = SubPx::ZERO;
            self.fall();
            self.floor = self.space(now, solids).room(self.body(), IVec2::Y, SubPx::ZERO).1;
            if self.floor.is_some() {
                self.set_mode(Mode::Ground(Stance::Idle));
            }
        }
    }
}
