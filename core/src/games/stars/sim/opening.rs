//! Which stars a level starts with, and the free places that they fly out to.

use crate::base::rng::Rng;
use crate::base::sort::SharedSort;
use crate::games::stars::model::ground::Ground;
use crate::games::stars::model::raster::{self, CENTRE};
use crate::games::stars::objects::SpotKind;
use crate::games::stars::{Ink, Pattern, StarsSettings, Tuning};
use glam::Vec2;

#[derive(Clone, Copy, Debug)]
pub struct Seed {
    pub ink: Ink,
    pub giant: bool,
    pub at: Vec2,
}

/// Fewer than the level asks for, if its start area cannot hold them.
pub fn seeds(
    moon: &StarsSettings,
    tuning: &Tuning,
    (pattern, ground): (&Pattern, &Ground),
    rng: &mut Rng,
) -> Vec<Seed> {
    const PITCH: f32 = 2.3;
    const JITTER: f32 = 0.14;
    let (radius, giant_radius) = (moon.radius * tuning.star.size, moon.radius * tuning.giant.size);
    let in_ring = |at: &Vec2| (moon.start_inner..=moon.start_outer).contains(&at.distance(CENTRE));
    let mut places = raster::lattice(radius * PITCH);
    places.retain(|at| {
        ground
            .walls
            .iter()
            .all(|wall| raster::distance_to(wall.stretch, *at) > wall.radius + radius)
    });
    let heap_at = |at: Vec2| ground.spots(SpotKind::Heap).find(|heap| heap.contains(at));
    let (heaped, mut free): (Vec<Vec2>, Vec<Vec2>) =
        places.into_iter().partition(|at| heap_at(*at).is_some());
    free.retain(in_ring);
    let shares = pattern.shares();
    let main = shares.first().map_or(Ink::Plain, |(ink, _)| *ink);

    let mut seeds: Vec<Seed> = Vec::new();
    while seeds.len() < moon.stars as usize && !free.is_empty() {
        let at = free.swap_remove(rng.below(free.len() as u32) as usize)
            + rng.direction() * radius * JITTER;
        let giant = seeds.len() < moon.giant_count() as usize;
        if giant && seeds.iter().any(|other| other.at.distance(at) < 2.0 * giant_radius) {
            continue;
        }
        if giant {
            free.retain(|other| other.distance(at) > giant_radius + radius * (1.0 + JITTER));
        }
        seeds.push(Seed { ink: main, giant, at });
    }

    let small_stars = moon.star_area(tuning) / (std::f32::consts::PI * radius * radius);
    for (ink, share) in shares.into_iter().skip(1) {
        let places = || pattern.cells_of(ink).map(|cell| raster::centre_of(cell) - CENTRE);
        let middle = places().sum::<Vec2>() / places().count() as f32;
        let farthest = places().max_by_key(|at| at.length_squared() as u32).unwrap_or(Vec2::X);
        let facing =
            if middle.length() > 2.0 * radius { middle } else { farthest }.normalize_or(Vec2::X);
        let mut others: Vec<&mut Seed> =
            seeds.iter_mut().filter(|seed| seed.ink == main && !seed.giant).collect();
        others.shared_sort_by_key(|seed| {
            (-1e6 * (seed.at - CENTRE).normalize_or(facing).dot(facing)) as i32
        });
        others
            .into_iter()
            .take((share * small_stars).round().max(1.0) as usize)
            .for_each(|seed| seed.ink = ink);
    }

    for ink in Ink::COLOURS {
        let is_own = |at: &Vec2| heap_at(*at).is_some_and(|heap| heap.ink == ink);
        let mut free = Vec::from_iter(heaped.iter().copied().filter(is_own));
        for seed in seeds.iter_mut().filter(|seed| seed.ink == ink && !seed.giant).take(free.len())
        {
            seed.at = free.swap_remove(rng.below(free.len() as u32) as usize);
        }
    }
    seeds
}
