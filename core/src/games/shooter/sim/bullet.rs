//! A bullet in flight, an enemy's or a hero's, and how it follows its steps.

use super::arsenal::{Armament, Arsenal, Instruction, WeaponIndex};
use super::heading::Heading;
use crate::base::hash::Unhashed;
use crate::base::limits;
use crate::base::math::{HitBox, Motion, Pos, SubPx};
use crate::model::weapon::{Aim, Launch, Toward};
use glam::Vec2;

/// The instructions that a bullet follows in one tick. The rest wait for the next.
const INSTRUCTIONS_A_TICK: usize = 16;
/// How far beyond the usual a bullet that is still steering may stray, since it may come back.
const LEEWAY: Pos = Pos::whole(160, 160);

/// Where a bullet is in its steps.
#[derive(Clone, Copy, Debug, Default, Hash)]
struct Course {
    heading: Heading,
    spin: i32,
    speed: SubPx,
    goal: SubPx,
    push: SubPx,
    next: u32,
    waits: u16,
    turns_for: u16,
    age: u16,
    rounds: [u16; limits::REPEATS],
    volleys: u8,
    generation: u8,
    homes: bool,
    mirrored: bool,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Bullet {
    pub place: Motion,
    pub velocity: Pos,
    pub weapon: Unhashed<WeaponIndex>,
    course: Course,
}

/// A volley that a bullet has asked for.
pub(crate) struct PendingVolley {
    weapon: WeaponIndex,
    at: Pos,
    parent: Course,
}

/// What one side's bullets steer by.
pub(crate) struct Side<T> {
    /// The way that it fires.
    pub ahead: Heading,
    /// What a bullet at a place goes for, if there is anything.
    pub target: T,
}

impl Bullet {
    /// All that it has passed over in this tick.
    #[inline]
    pub fn sweep(&self, arsenal: &Arsenal) -> HitBox {
        HitBox::swept(self.place, arsenal.get(*self.weapon).half_box)
    }

    pub fn new(weapon: WeaponIndex, arsenal: &Arsenal, launch: Launch) -> Self {
        const FASTEST: f32 = 100.0;
        let mut course = Course::default();
        if !arsenal.get(weapon).program.is_empty() {
            let speed = SubPx::from_px(launch.velocity.length().min(FASTEST));
            let (heading, mirrored) = (Heading::of(launch.velocity), launch.mirrored);
            course = Course { heading, speed, goal: speed, mirrored, ..course };
        }
        let (place, velocity) =
            (Motion::at(Pos::from_px(launch.from)), Pos::from_px(launch.velocity));
        Self { place, velocity, weapon: Unhashed(weapon), course }
    }

    /// One tick. Says whether it is still there.
    #[inline]
    pub fn fly(
        &mut self,
        armament: &Armament,
        side: &Side<impl Fn(Pos) -> Option<Pos>>,
        pending: &mut Vec<PendingVolley>,
    ) -> bool {
        if !armament.program.is_empty() && !self.steer(&armament.program, side, pending) {
            return false;
        }
        self.place.move_to(self.place.now + self.velocity);
        true
    }

    #[inline]
    fn steer(
        &mut self,
        program: &[Instruction],
        side: &Side<impl Fn(Pos) -> Option<Pos>>,
        pending: &mut Vec<PendingVolley>,
    ) -> bool {
        let (course, at) = (&mut self.course, self.place.now);
        (course.age, course.waits) = (course.age + 1, course.waits.saturating_sub(1));
        let is_due = course.waits == 0 && (course.next as usize) < program.len();
        if course.age > limits::BULLET_LIFE
            || (is_due && !course.follow(program, at, side, pending))
        {
            return false;
        }
        if course.turns_for > 0 {
            course.turns_for -= 1;
            let spin = if course.homes { course.spin_toward(at, side) } else { course.spin };
            course.heading = course.heading.turned(spin);
        }
        course.speed = course.speed.toward(course.goal, course.push);
        self.velocity = course.heading.times(course.speed);
        true
    }

    #[inline]
    pub fn is_near(&self, room: HitBox, armament: &Armament) -> bool {
        let touches = |margin| room.overlaps(&HitBox::around(self.place.now, margin));
        let steers =
            || self.course.turns_for > 0 || (self.course.next as usize) < armament.program.len();
        touches(armament.margin) || (steers() && touches(armament.margin + LEEWAY))
    }

    /// The way that it points, even while it stands still.
    #[inline]
    pub fn way(&self) -> Vec2 {
        match self.course.age {
            0 => self.velocity.px().normalize_or(Vec2::Y),
            _ => self.course.heading.way(),
        }
    }
}

impl Course {
    /// Says whether the bullet is still there.
    #[inline(never)]
    fn follow(
        &mut self,
        program: &[Instruction],
        at: Pos,
        side: &Side<impl Fn(Pos) -> Option<Pos>>,
        pending: &mut Vec<PendingVolley>,
    ) -> bool {
        let mirrored = self.mirrored;
        let handed = |angle: i32| if mirrored { angle.wrapping_neg() } else { angle };
        for _ in 0..INSTRUCTIONS_A_TICK {
            let Some(instruction) = program.get(self.next as usize).filter(|_| self.waits == 0)
            else {
                break;
            };
            self.next += 1;
            match *instruction {
                Instruction::Wait(ticks) => self.waits = ticks,
                Instruction::Turn { spin, ticks } => {
                    (self.spin, self.turns_for, self.homes) = (handed(spin), ticks, false)
                }
                Instruction::Home { spin, ticks } => {
                    (self.spin, self.turns_for, self.homes) = (spin, ticks, true)
                }
                Instruction::Face { toward, angle } => {
                    let target = (side.target)(at).filter(|_| toward == Toward::Target);
                    let heading =
                        target.map_or(side.ahead, |target| Heading::of((target - at).px()));
                    (self.heading, self.turns_for) = (heading.turned(handed(angle)), 0);
                }
                Instruction::Speed { goal, ticks } => {
                    let gap = (goal - self.speed).0.unsigned_abs();
                    (self.goal, self.push) = (goal, SubPx(gap.div_ceil(ticks.into()) as i32));
                }
                Instruction::Fire(weapon) => {
                    if self.generation < limits::GENERATIONS
                        && pending.len() < limits::PROGRAMMED_BULLETS
                    {
                        pending.push(PendingVolley { weapon, at, parent: *self });
                    }
                    self.volleys = self.volleys.wrapping_add(1);
                }
                Instruction::Vanish => return false,
                Instruction::Again { to, depth, times } => {
                    let rounds = &mut self.rounds[usize::from(depth)];
                    *rounds = (*rounds + 1) % times;
                    if *rounds > 0 {
                        self.next = to;
                    }
                }
            }
        }
        true
    }

    /// Its whole spin either way, or none once that would overshoot.
    fn spin_toward(&self, at: Pos, side: &Side<impl Fn(Pos) -> Option<Pos>>) -> i32 {
        let Some(gap) = (side.target)(at).map(|target| target - at) else { return 0 };
        let (x, y) = (i64::from(gap.x.0), i64::from(gap.y.0));
        let nearness = |spin: &i32| {
            let unit = self.heading.turned(*spin).unit();
            i64::from(unit.x) * x + i64::from(unit.y) * y
        };
        [self.spin, -self.spin, 0].into_iter().max_by_key(nearness).unwrap_or(0)
    }
}

/// Adds the volleys that bullets have asked for, until there are `most` bullets.
pub(crate) fn spawn_volleys(
    pending: Vec<PendingVolley>,
    arsenal: &Arsenal,
    side: &Side<impl Fn(Pos) -> Option<Pos>>,
    most: usize,
    bullets: &mut Vec<Bullet>,
) {
    for PendingVolley { weapon, at, parent } in pending {
        let (from, ahead) = (at.px(), parent.heading.way());
        let target = (side.target)(at).map_or(from + ahead, Pos::px);
        let aim = Aim { from, ahead, target, mirrored: parent.mirrored };
        let volley = arsenal.get(weapon).weapon.volley(parent.volleys.into(), aim);
        for launch in volley.take(most.saturating_sub(bullets.len())) {
            let mut bullet = Bullet::new(weapon, arsenal, launch);
            bullet.course.generation = parent.generation + 1;
            bullets.push(bullet);
        }
    }
}
