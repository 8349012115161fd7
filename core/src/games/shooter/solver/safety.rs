//! From where the hero can survive the next second, at moments along a run.
//!
//! The room is played a second ahead with no shot fired, and the hero's space is searched backward
//! through that forecast. Aimed bullets fly at where the run's hero is.

use crate::base::math::{HitBox, Pos, Rect, TICKS_PER_SECOND, Ticks};
use crate::games::shooter::ShooterWorld;
use crate::games::shooter::sim::actor::Touch;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::review::{Reviewer, Safety};
use crate::sim::simulation::{Simulation, Status};
use glam::{IVec2, Vec2, ivec2};

const EVERY: usize = TICKS_PER_SECOND as usize / 2;
/// The side of a square of the map, in pixels, unless the room is so large that it would have more
/// than so many to a side.
const SQUARE: f32 = 12.0;
const MOST_SQUARES: f32 = 120.0;
/// So many moments are shown together.
const BATCH: usize = 40;

struct Space {
    /// Where the hero's middle can be, and the places in it that are looked at.
    rect: Rect,
    size: IVec2,
    side: f32,
}

impl Space {
    fn of(world: &ShooterWorld) -> Self {
        let level_data = &world.state.level_data;
        let mut rect = level_data.bounds().grown(-level_data.hero_figure().half_box().px());
        let side = SQUARE.max(rect.size().max_element() / MOST_SQUARES);
        if !level_data.hero_is_free {
            let row = world.state.heroes[0].place.now.px().y;
            (rect.min.y, rect.max.y) = (row - side / 2.0, row + side / 2.0);
        }
        let size = (rect.size() / side + 0.01).as_ivec2().max(IVec2::ONE);
        Self { rect: Rect::centred(rect.centre(), size.as_vec2() * side), size, side }
    }

    /// The squares whose middles are in a rectangle, each with that middle.
    fn within(&self, rect: Rect) -> impl Iterator<Item = (usize, Vec2)> {
        let [min, max] = [rect.min, rect.max].map(|corner| {
            ((corner - self.rect.min) / self.side + 0.5)
                .floor()
                .as_ivec2()
                .clamp(IVec2::ZERO, self.size)
        });
        let squares = (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| ivec2(x, y)));
        squares.map(|at| {
            ((at.y * self.size.x + at.x) as usize, self.rect.min + (at.as_vec2() + 0.5) * self.side)
        })
    }

    /// Steps the room, and says of each square whether a hero there would be hit.
    fn hits(&self, ahead: &mut ShooterWorld, events: &mut Events) -> Vec<bool> {
        events.0.clear();
        ahead.step_enemies(false, events);
        let bodies = ahead.bodies();
        ahead.pass(&bodies);
        let (state, level_data) = (&ahead.state, &ahead.state.level_data);
        let half = level_data.hero_figure().half_box();
        let bullets = state.bullets.iter();
        let bullets = bullets.map(|it| it.sweep(&level_data.arsenal));
        let solid = bodies.iter().filter(|(_, body)| body.touch != Touch::Harmless);
        let mut hits = vec![false; self.size.element_product() as usize];
        for hazard in bullets.chain(solid.map(|(_, body)| body.hit_box)) {
            self.within(hazard.grown(half).rect()).for_each(|(index, _)| hits[index] = true);
        }
        for ray in state.rays.iter() {
            for (index, at) in self.within(self.rect) {
                hits[index] |= ray.burns(HitBox::around(Pos::from_px(at), half));
            }
        }
        hits
    }

    /// Adds the squares from which one of these is a step away.
    fn spread(&self, safe: &[bool], diagonally: bool) -> Vec<bool> {
        let (width, mut wider) = (self.size.x as usize, safe.to_vec());
        for (row, before) in wider.chunks_mut(width).zip(safe.chunks(width)) {
            for x in 1..width {
                (row[x - 1], row[x]) = (row[x - 1] | before[x], row[x] | before[x - 1]);
            }
        }
        let before = if diagonally { wider.clone() } else { safe.to_vec() };
        for index in width..safe.len() {
            wider[index - width] |= before[index];
            wider[index] |= before[index - width];
        }
        wider
    }

    fn safe_in(&self, world: &ShooterWorld) -> Vec<bool> {
        let (mut ahead, events) = (world.clone(), &mut Events::default());
        let hits = Vec::from_iter((0..TICKS_PER_SECOND).map(|_| self.hits(&mut ahead, events)));
        let (mut safe, speed) =
            (vec![true; hits[0].len()], world.state.level_data.tuning.hero.speed);
        let steps_by = |tick: Ticks| (tick as f32 * speed / self.side) as u32;
        for (tick, hits) in (0..TICKS_PER_SECOND).zip(&hits).rev() {
            safe.iter_mut().zip(hits).for_each(|(safe, is_hit)| *safe &= !is_hit);
            // Every other step may be diagonal, which makes the hero's reach about round.
            for step in steps_by(tick)..steps_by(tick + 1) {
                safe = self.spread(&safe, step % 2 == 1);
            }
        }
        safe
    }
}

/// Notes the safety of each moment of a run, a batch at a time.
pub fn map_safety(mut world: ShooterWorld, inputs: &[Input], reviewer: &Reviewer) {
    let (space, events) = (Space::of(&world), &mut Events::default());
    for (batch, inputs) in inputs.chunks(BATCH * EVERY).enumerate() {
        let mut moments = Vec::new();
        for inputs in inputs.chunks(EVERY).take_while(|_| reviewer.crew.go_on()) {
            moments.extend((world.status() == Status::Running).then(|| world.clone()));
            events.0.clear();
            inputs.iter().for_each(|input| world.step(&[*input], events));
        }
        let safety = reviewer.gather(moments.len(), |moment| {
            let tick = (batch * BATCH + moment) * EVERY;
            Safety::new(tick, space.rect, space.size, space.safe_in(&moments[moment]))
        });
        reviewer.note(|review| review.safety.extend(safety));
    }
}
