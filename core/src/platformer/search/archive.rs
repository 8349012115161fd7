//! The worlds that have been reached, how each was, and which era to go on in.
//!
//! Most tries go to the *champion*: the era whose prizes weigh most. While it fails, the prizes
//! that it lacks grow heavier, and the eras that led to it are searched for them. So treasure
//! that was left behind at a point of no return comes to be fetched first.

use super::Extent;
use super::distance::Chart;
use super::era::{Entry, Era};
use super::state::{Interest, Key};
use crate::input::Input;
use crate::platformer::World;
use crate::platformer::collide::cell_of;
use crate::platformer::thing::Nature;
use crate::rng::Rng;
use crate::world::Simulation;
use glam::IVec2;
use rustc_hash::FxHashMap;

/// With more worlds or steps than these, only the champion and its betters are added to; with
/// half as many again, only new eras are. That keeps a search under about 1.5 GB.
const MOST_WORLDS: usize = 1_000_000;
const MOST_STEPS: usize = 16_000_000;
/// Distance maps are all dropped, to be made again, when they have this many cells together.
const MOST_MAP_CELLS: usize = 60_000_000;
/// The champion's failures for which each prize that it lacks gains its first weight again.
const PATIENCE: u32 = 400;
/// Only after so many tries are lives spent, so most proofs lose none.
const CAUTIOUS_FOR: u64 = 250_000;

/// One input, held for so many ticks, after the step at `before`.
#[derive(Clone, Copy)]
struct Step {
    before: u32,
    input: Input,
    ticks: u16,
}

/// The course of a try: the archive's steps up to one, and what has happened since.
#[derive(Default)]
pub struct Trail {
    kept: u32,
    era: usize,
    since: Vec<(Input, u16)>,
    cells: Vec<IVec2>,
    /// Whether it goes on after a death.
    pub reckless: bool,
}

impl Trail {
    pub fn push(&mut self, input: Input, cell: IVec2) {
        match self.since.last_mut() {
            Some((last, ticks)) if *last == input && *ticks < u16::MAX => *ticks += 1,
            _ => self.since.push((input, 1)),
        }
        if self.cells.last() != Some(&cell) {
            self.cells.push(cell);
        }
    }
}

pub struct Archive {
    chart: Chart,
    steps: Vec<Step>,
    /// Never empty, and none is without a world.
    eras: Vec<Era>,
    era_of: FxHashMap<u64, usize>,
    /// Of each prize, and whether any try has had it.
    weights: Vec<u32>,
    found: Vec<bool>,
    champion: usize,
    worlds: usize,
    map_cells: usize,
    treasure: u32,
    tries: u64,
}

impl Archive {
    pub fn new(start: World, interest: &Interest) -> Self {
        let (eras, era_of, champion, worlds, map_cells, treasure, tries) = Default::default();
        let (chart, prizes) = (Chart::of(&start.stage), interest.prizes.len());
        let steps = vec![Step { before: 0, input: Input::NONE, ticks: 0 }];
        let (weights, found) = (vec![1; prizes], vec![false; prizes]);
        let mut archive = Self {
            chart,
            steps,
            eras,
            era_of,
            weights,
            found,
            champion,
            worlds,
            map_cells,
            treasure,
            tries,
        };
        archive.offer(&start, interest.key(&start), interest, &mut Trail::default());
        archive
    }

    fn worth(&self, had: &[u16]) -> u64 {
        had.iter().map(|prize| u64::from(self.weights[usize::from(*prize)])).sum()
    }

    /// From 0, through 2 when it is full, to 3 when it is overfull.
    fn fullness(&self) -> usize {
        (2 * self.worlds / MOST_WORLDS).max(2 * self.steps.len() / MOST_STEPS)
    }

    fn note_prizes(&mut self, world: &World, interest: &Interest) -> Vec<u16> {
        let had = interest.had(world);
        had.iter().for_each(|prize| self.found[usize::from(*prize)] = true);
        self.treasure = self.treasure.max(world.treasure());
        had
    }

    fn era(
        &mut self,
        world: &World,
        key: Key,
        interest: &Interest,
        parent: usize,
    ) -> Option<usize> {
        if let Some(&era) = self.era_of.get(&key.era) {
            let allowed = self.fullness() < 2 || (self.fullness() < 3 && era == self.champion);
            return (allowed || self.eras[era].tries < PATIENCE && era == self.champion)
                .then_some(era);
        }
        let had = self.note_prizes(world, interest);
        let leads =
            self.eras.get(self.champion).is_none_or(|old| self.worth(&had) > self.worth(&old.had));
        if !leads && self.fullness() >= 2 {
            return None;
        }
        let index = self.eras.len();
        self.champion = if leads { index } else { self.champion };
        self.eras.push(Era::new(had, parent));
        self.era_of.insert(key.era, index);
        Some(index)
    }

    fn keep(&mut self, trail: &mut Trail) -> u32 {
        for (input, ticks) in trail.since.drain(..) {
            self.steps.push(Step { before: trail.kept, input, ticks });
            trail.kept = self.steps.len() as u32 - 1;
        }
        trail.kept
    }

    /// Keeps a world if it is new or came sooner. Says whether its place is new.
    pub fn offer(
        &mut self,
        world: &World,
        key: Key,
        interest: &Interest,
        trail: &mut Trail,
    ) -> bool {
        const SOONER: u32 = 12;
        self.chart.learn(&mut trail.cells);
        let Some(era) = self.era(world, key, interest, trail.era) else { return false };
        trail.era = era;
        let known = self.eras[era].find(key);
        if known.is_some_and(|old| world.tick() + SOONER >= old.tick()) {
            return false;
        }
        self.worlds += usize::from(known.is_none());
        let entry = Entry { world: world.clone(), step: self.keep(trail) };
        self.eras[era].put(key, entry, interest.lives_spent(world), &self.chart)
    }

    fn weigh_again(&mut self) {
        let had = &self.eras[self.champion].had;
        for (prize, weight) in (0..).zip(&mut self.weights) {
            *weight += u32::from(had.binary_search(&prize).is_err());
        }
        let eras = (0..self.eras.len()).rev();
        self.champion = eras.max_by_key(|era| self.worth(&self.eras[*era].had)).unwrap_or(0);
    }

    fn choose_era(&mut self, rng: &mut Rng) -> usize {
        let lineage = |from: usize| {
            std::iter::successors(Some(from), |era| (*era > 0).then(|| self.eras[*era].parent))
        };
        let young = self.eras[self.champion].tries < PATIENCE;
        match rng.below(16) {
            _ if young => self.champion,
            0..=8 => self.champion,
            // A mistake is likeliest to be recent.
            9..=11 => lineage(self.champion).skip(1).find(|_| rng.one_in(2)).unwrap_or(0),
            12..=14 => {
                let back = rng.below(lineage(self.champion).count() as u32);
                lineage(self.champion).nth(back as usize).unwrap_or(0)
            }
            _ => {
                let rivals = [(); 8].map(|()| rng.below(self.eras.len() as u32) as usize);
                rivals.into_iter().max_by_key(|era| self.worth(&self.eras[*era].had)).unwrap_or(0)
            }
        }
    }

    /// A world to go on from, how it was reached, and the way from it that looks best.
    pub fn choose(&mut self, interest: &Interest, rng: &mut Rng) -> (World, Trail, IVec2) {
        self.tries += 1;
        let index = self.choose_era(rng);
        if self.map_cells > MOST_MAP_CELLS {
            self.eras.iter_mut().for_each(Era::drop_maps);
            self.map_cells = 0;
        }
        if self.eras[index].wants_maps(&self.chart) {
            let led = self.eras[self.champion].had.clone();
            self.map_cells += self.eras[index].make_maps(&self.chart, interest, &led, rng);
        }
        let (entry, toward) = self.eras[index].choose(&self.chart, rng);
        let (world, kept) = (entry.world.clone(), entry.step);
        if index == self.champion && self.eras[index].tries.is_multiple_of(PATIENCE) {
            self.weigh_again();
        }
        let cells = vec![cell_of(world.hero().middle())];
        (
            world,
            Trail {
                kept,
                era: index,
                since: Vec::new(),
                cells,
                reckless: self.tries > CAUTIOUS_FOR && rng.one_in(3),
            },
            toward,
        )
    }

    /// All the inputs of a try that has won.
    pub fn finish(&mut self, world: &World, interest: &Interest, trail: &mut Trail) -> Vec<Input> {
        self.chart.learn(&mut trail.cells);
        self.note_prizes(world, interest);
        let kept =
            std::iter::successors(Some(trail.kept), |step| Some(self.steps[*step as usize].before));
        let steps = kept.take_while(|step| *step > 0).map(|step| self.steps[step as usize]);
        let mut runs: Vec<_> = steps.map(|step| (step.input, step.ticks)).collect();
        runs.reverse();
        runs.iter()
            .chain(&trail.since)
            .flat_map(|(input, ticks)| std::iter::repeat_n(*input, (*ticks).into()))
            .collect()
    }

    pub fn start(&self) -> &World {
        self.eras[0].first()
    }

    pub fn extent(&self, interest: &Interest) -> Extent {
        let stage = &self.eras[0].first().stage;
        let unfound = interest
            .prizes
            .iter()
            .zip(&self.found)
            .filter(|(id, found)| !**found && stage.nature(**id) == Nature::Treasure);
        let champion = self.eras[self.champion].first();
        let wanted = interest.wanted(champion).into_iter().filter(|id| {
            matches!(stage.nature(*id), Nature::Treasure | Nature::Key | Nature::Goal)
        });
        Extent {
            lacking: wanted
                .map(|id| (stage.nature(id).word(), stage.reach(id).centre()))
                .min_by_key(|(_, at)| at.distance(champion.hero_at()) as u32),
            reached: self.chart.reached(),
            unfound: unfound.map(|(id, _)| stage.reach(*id).centre()).collect(),
            treasure: (self.treasure, stage.needs_treasure),
            tries: self.tries,
        }
    }
}
