//! Steers a hero who flies or swims along a row of cells. Random moves seldom get through a shaft.

use super::moves::{moves_freely, steering};
use crate::base::math::{Pos, SubPx, Ticks};
use crate::games::platformer::Hero;
use crate::games::platformer::sim::collide::{box_of, cell_of};
use crate::sim::input::Input;
use glam::IVec2;
use smallvec::SmallVec;

/// Neighbouring cells, from the hero's own on.
pub type Course = SmallVec<[IVec2; 16]>;

/// It gives up if a cell takes longer.
const PATIENCE: Ticks = 70;
/// It aims at where the hero will have stopped, about so many ticks on.
const BRAKES_IN: i32 = 6;
const NEAR_ENOUGH: SubPx = SubPx::whole(3);

pub struct Pilot {
    course: Course,
    next: usize,
    left: Ticks,
}

impl Pilot {
    pub fn new(course: Course) -> Self {
        Self { course, next: 0, left: PATIENCE }
    }

    pub fn next(&mut self, hero: &Hero) -> Option<Input> {
        self.left = self.left.checked_sub(1).filter(|_| moves_freely(hero))?;
        let (cell, onward) = (*self.course.get(self.next)?, *self.course.get(self.next + 1)?);
        let (room, body, way) = (box_of(cell), hero.body(), onward - cell);
        let is_lined_up = match way.x {
            0 => room.min.x <= body.min.x && body.max.x <= room.max.x,
            _ => room.min.y <= body.min.y && body.max.y <= room.max.y,
        };
        if is_lined_up && cell_of(hero.middle()) == cell {
            (self.next, self.left) = (self.next + 1, PATIENCE);
        }
        // A little low in the cell, since a rotor must not touch a ceiling.
        let aim = box_of(self.course[self.next]).middle() + Pos::whole(0, 6) - hero.middle();
        let toward = |gap: SubPx, speed: SubPx| {
            let gap = gap - speed * BRAKES_IN;
            if gap.abs() > NEAR_ENOUGH { gap.signum() } else { 0 }
        };
        let across = toward(aim.x, hero.speed.x) * if hero.inverted > 0 { -1 } else { 1 };
        Some(steering(IVec2::new(across, toward(aim.y, hero.speed.y))))
    }
}
