//! Where the bot wants each star, and what it gains by moving some.

use super::ways::{self, Ways};
use crate::games::stars::model::ground::Barriers;
use crate::games::stars::model::{raster, slots};
use crate::games::stars::sim::judge::{Judge, JudgedStar};
use crate::games::stars::{Ink, Skill, StarsWorld};
use glam::Vec2;

#[derive(Clone, Copy)]
struct Aim {
    /// The colour that the star has, or is to take by resting there.
    ink: Ink,
    slot: Vec2,
    anchor: usize,
}

pub struct Aims {
    all: Vec<Aim>,
    /// The stage and the stars' colours that the slots were laid out for.
    made_for: (usize, Vec<Ink>),
    ways: Ways,
    /// Of the stars as they lie, in the colours that they are to have.
    judge: Judge,
}

pub fn movable(world: &StarsWorld) -> Vec<usize> {
    let stars = &world.field.stars;
    (0..stars.len()).filter(|it| stars[*it].is_on_the_ground() && !stars[*it].giant).collect()
}

/// What the bot must find a way round.
fn barriers(world: &StarsWorld) -> &Barriers {
    world.level_data.ground.barriers(world.powers.has(Skill::GravityTrigger))
}

/// Where colours fade, one that is well short takes the nearest stars of those that have too many.
fn wanted_inks(world: &StarsWorld) -> Vec<Ink> {
    const WELL_SHORT: f32 = 0.75;
    let (rules, stars) = (&world.level_data.rules, &world.field.stars);
    let mut inks = Vec::from_iter(stars.iter().map(|star| star.ink));
    let mut spare = Ink::COLOURS.map(|ink| inks.iter().filter(|it| **it == ink).count() as f32);
    let shares = rules.pattern.shares();
    shares.iter().for_each(|(ink, share)| spare[*ink as usize] -= share * stars.len() as f32);
    let is_unwanted = |ink: Ink| shares.iter().all(|(wanted, _)| *wanted != ink);
    let has_unwanted = inks.iter().any(|ink| is_unwanted(*ink));
    for (ink, share) in shares.iter().rev().filter(|_| world.level_data.moon.recolour) {
        if has_unwanted || -spare[*ink as usize] > (1.0 - WELL_SHORT) * share * stars.len() as f32 {
            let mut nearest = movable(world);
            nearest.sort_by_key(|it| rules.distance(*ink, raster::cell_at(stars[*it].at)) as u32);
            for index in nearest {
                if spare[*ink as usize] < 0.0 && spare[inks[index] as usize] >= 1.0 {
                    spare[inks[index] as usize] -= 1.0;
                    (inks[index], spare[*ink as usize]) = (*ink, spare[*ink as usize] + 1.0);
                }
            }
        }
    }
    inks
}

impl Aims {
    pub fn new(world: &StarsWorld) -> Self {
        let has_walls = !world.level_data.ground.walls.is_empty();
        let ways = if has_walls { Ways::new(barriers(world)) } else { Ways::default() };
        Self {
            all: Vec::new(),
            made_for: Default::default(),
            ways,
            judge: world.field.judge.clone(),
        }
    }

    fn judged(&self, world: &StarsWorld, index: usize, at: Vec2) -> JudgedStar {
        JudgedStar {
            cell: raster::cell_at(at),
            ink: self.all[index].ink,
            giant: world.field.stars[index].giant,
        }
    }

    /// Takes in how the stars lie now.
    pub fn follow(&mut self, world: &StarsWorld) {
        let (rules, stars) = (&world.level_data.rules, &world.field.stars);
        let now = (world.stage, Vec::from_iter(stars.iter().map(|star| star.ink)));
        if now != self.made_for {
            let wanted =
                Vec::from_iter(wanted_inks(world).into_iter().zip(stars.iter().map(|it| it.at)));
            let slots = slots::assign(&rules.pattern, &wanted, 4).into_iter().zip(&wanted);
            let aim = |(slot, (ink, _)): (Vec2, &(Ink, Vec2))| Aim {
                ink: *ink,
                slot,
                anchor: self.ways.anchor_for(slot, barriers(world)),
            };
            (self.all, self.made_for) = (slots.map(aim).collect(), now);
        }
        self.untangle(world);
        self.judge = Judge::new(rules);
        for (index, star) in stars.iter().enumerate().filter(|(_, star)| star.is_on_the_ground()) {
            self.judge.recount(rules, None, Some(self.judged(world, index, star.at)));
        }
    }

    /// Swaps slots between stars of one colour while that shortens their ways.
    fn untangle(&mut self, world: &StarsWorld) {
        let places =
            Vec::from_iter(world.field.stars.iter().map(|it| (it.at, ways::index_at(it.at))));
        let cost = |star: usize, aim: Aim| {
            let (at, square) = places[star];
            let length = at.distance(aim.slot) + self.ways.detour(aim.anchor, square);
            length * length
        };
        for a in (0..2).flat_map(|_| 0..places.len()) {
            for b in a + 1..places.len() {
                let (first, second) = (self.all[a], self.all[b]);
                let is_shorter = || match self.ways.is_open() {
                    true => (places[a].0 - places[b].0).dot(first.slot - second.slot) < 0.0,
                    false => cost(a, second) + cost(b, first) < cost(a, first) + cost(b, second),
                };
                if first.ink == second.ink && is_shorter() {
                    self.all.swap(a, b);
                }
            }
        }
    }

    /// What it costs to have a star in a place: for being astray, and far from its slot.
    fn cost(&self, world: &StarsWorld, index: usize, at: Vec2) -> f32 {
        let (rules, Aim { ink, slot, anchor }) = (&world.level_data.rules, self.all[index]);
        let (radius, away) = (rules.radius(false), rules.distance(ink, raster::cell_at(at)));
        let astray = if away > 0.6 * radius { 25.0 + 0.5 * away.min(80.0) } else { 0.0 };
        let length = at.distance(slot) + self.ways.detour(anchor, ways::index_at(at));
        astray + 0.35 * (length - 1.5 * radius).max(0.0)
    }

    /// How much a star asks to be swept. One that is walled off from its slot mostly waits.
    pub fn urgency(&self, world: &StarsWorld, index: usize) -> f32 {
        const WALLED_OFF: f32 = 40.0;
        let at = world.field.stars[index].at;
        let walls = world.level_data.ground.barriers(world.powers.ghostly);
        if walls.separate(at, self.slot(index)) { WALLED_OFF } else { self.cost(world, index, at) }
    }

    pub fn slot(&self, index: usize) -> Vec2 {
        self.all[index].slot
    }

    /// Where to sweep a star next.
    pub fn waypoint(&self, world: &StarsWorld, index: usize) -> Vec2 {
        let (at, Aim { slot, anchor, .. }) = (world.field.stars[index].at, self.all[index]);
        let is_hindered = barriers(world).stop(at, slot).is_some();
        is_hindered
            .then(|| self.ways.waypoint(anchor, at, barriers(world)))
            .flatten()
            .unwrap_or(slot)
    }

    /// Of the stars, those that only a sleeping giant keeps from their slots.
    pub fn share_behind_giants(&self, world: &StarsWorld) -> f32 {
        let [solid, ghostly] = [false, true].map(|it| world.level_data.ground.barriers(it));
        let behind = world.field.stars.iter().zip(&self.all).filter(|(star, aim)| {
            let is_in_one = solid.clearance(star.at) == 0.0 && ghostly.clearance(star.at) > 0.0;
            is_in_one || (solid.separate(star.at, aim.slot) && !ghostly.separate(star.at, aim.slot))
        });
        behind.count() as f32 / self.all.len().max(1) as f32
    }

    /// How much better it would be with these stars in these places.
    pub fn gain(&mut self, world: &StarsWorld, moved: &[(usize, Vec2)]) -> f32 {
        let (stars, rules) = (&world.field.stars, &world.level_data.rules);
        let shortfall = |judge: &Judge| {
            let verdict = judge.verdict(rules, stars.len());
            let short = |share: f32| (1.04 - share).max(0.0);
            2.0 * short(verdict.covered)
                + 0.3 * short(verdict.worst_patch)
                + 0.6 * short(verdict.worst_hole)
        };
        let judged_stars = Vec::from_iter(moved.iter().map(|(index, at)| {
            [stars[*index].at, *at].map(|at| Some(self.judged(world, *index, at)))
        }));
        let before = shortfall(&self.judge);
        judged_stars.iter().for_each(|[old, new]| self.judge.recount(rules, *old, *new));
        let lighter = before - shortfall(&self.judge);
        judged_stars.iter().for_each(|[old, new]| self.judge.recount(rules, *new, *old));
        let nearer = |(index, at): &(usize, Vec2)| {
            self.cost(world, *index, stars[*index].at) - self.cost(world, *index, *at)
        };
        // Ghostly stars heap up, and light their share only once they have spread out again.
        let weight = if world.powers.ghostly { 0.0 } else { 12.0 * stars.len() as f32 };
        moved.iter().map(nearer).sum::<f32>() + weight * lighter
    }
}
