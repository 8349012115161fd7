//! A straight stroke, and where it would leave the stars.

use crate::base::rng::Rng;
use crate::games::stars::StarsWorld;
use crate::games::stars::sim::broom::{NARROWEST, NOTCH, WIDEST};
use crate::games::stars::sim::physics::BROOM_DEPTH;
use glam::Vec2;

#[derive(Clone, Copy)]
pub struct Stroke {
    pub from: Vec2,
    pub way: Vec2,
    pub length: f32,
    pub width: f32,
}

impl Stroke {
    /// One that takes a star at `at` roughly toward a place.
    pub fn sampled(at: Vec2, toward: Vec2, world: &StarsWorld, rng: &mut Rng) -> Self {
        let gap = toward - at;
        let way = Vec2::from_angle(rng.between(-0.4, 0.4)).rotate(gap.normalize_or(Vec2::X));
        let behind =
            world.level_data.rules.radius(false) + BROOM_DEPTH / 2.0 + rng.between(2.0, 26.0);
        let width = [WIDEST, WIDEST, WIDEST - 2.0 * NOTCH, NARROWEST][rng.below(4) as usize];
        let from = at - way * behind + way.perp() * width * rng.between(-0.35, 0.35);
        let length = (gap.length() * rng.between(0.4, 1.3)).clamp(18.0, 300.0) + 8.0;
        Self { from, way, width, length }
    }

    pub fn is_shaded(&self, world: &StarsWorld) -> bool {
        let places = [0.0, 0.25, 0.5, 0.75, 1.0].map(|it| self.from + self.way * self.length * it);
        places.into_iter().any(|at| world.level_data.ground.is_shaded(at))
    }

    /// Where those of the `movable` stars that it disturbs would end up.
    pub fn predict(
        &self,
        world: &StarsWorld,
        movable: &[usize],
        is_lit: bool,
    ) -> Vec<(usize, Vec2)> {
        let (stars, radius) = (&world.field.stars, world.level_data.rules.radius(false));
        let (ground, ghostly) = (&world.level_data.ground, world.powers.ghostly);
        let (reach, side, half) =
            (radius + BROOM_DEPTH / 2.0, self.way.perp(), self.width / 2.0 + radius / 2.0);
        // In the stroke's own frame: x along it, y across.
        let local = |index: &usize| {
            let offset = stars[*index].at - self.from;
            (*index, Vec2::new(offset.dot(self.way), offset.dot(side)))
        };
        let nearby = |(_, at): &(usize, Vec2)| {
            (-reach..self.length + 150.0).contains(&at.x) && at.y.abs() < half + 70.0
        };
        let (indices, mut places): (Vec<usize>, Vec<Vec2>) =
            movable.iter().map(local).filter(nearby).unzip();
        let (mut disturbed, mut active) = (vec![false; places.len()], Vec::new());
        let steps = (self.length / radius).ceil();
        let heads = (1..=steps as u32).map(|step| self.length * step as f32 / steps);
        for head in heads.filter(|head| is_lit || !ground.is_shaded(self.from + self.way * *head)) {
            for _ in 0..3 {
                for (index, at) in places.iter_mut().enumerate().filter(|(_, at)| {
                    at.y.abs() < half
                        && at.x < head + reach
                        && at.x >= (head - 2.0 * reach).max(0.0)
                }) {
                    at.x = head + reach;
                    active
                        .extend((!std::mem::replace(&mut disturbed[index], true)).then_some(index));
                }
                for turn in 0..if ghostly { 0 } else { active.len() } {
                    let a = active[turn];
                    for b in 0..places.len() {
                        let gap = places[b] - places[a];
                        if gap.length_squared() < 3.6 * radius * radius && b != a {
                            let part =
                                gap.normalize_or(Vec2::X) * (2.0 * radius - gap.length()) / 2.0;
                            (places[a], places[b]) = (places[a] - part, places[b] + part);
                            active
                                .extend((!std::mem::replace(&mut disturbed[b], true)).then_some(b));
                        }
                    }
                }
            }
        }
        let settled = |touched: usize| {
            /// They glide on a little after the broom lifts.
            const GLIDE: f32 = 4.0;
            let (index, place) = (indices[touched], places[touched]);
            let (from, to) =
                (stars[index].at, self.from + self.way * (place.x + GLIDE) + side * place.y);
            let stop = ground.barriers(ghostly).stop(from, to);
            (index, stop.map_or(to, |wall| wall.move_towards(from, radius)))
        };
        active.into_iter().map(settled).collect()
    }
}
