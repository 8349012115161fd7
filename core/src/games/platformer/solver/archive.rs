//! The worlds that have been reached, how each was, and which era to go on in.
//!
//! Most tries go to the *champion*: the era whose prizes weigh most. While it fails, the prizes
//! that it lacks grow heavier, and the eras that led to it are searched for them. So treasure
//! that was left behind at a point of no return comes to be fetched first.

use super::budget::Budget;
use super::distance::CostMap;
use super::progress::{ArchiveEntry, ProgressClass, bytes_of};
use super::state::{Key, StateClassifier};
use crate::base::rng::Rng;
use crate::games::platformer::PlatformerWorld;
use crate::games::platformer::sim::collide::cell_of;
use crate::games::platformer::sim::entity::EntityTag;
use crate::sim::input::Input;
use crate::sim::simulation::Simulation;
use crate::sim::solver::Extent;
use glam::IVec2;
use rustc_hash::FxHashMap;

/// When it is thinned, it keeps so many of the eras that led to the champion...
const ANCESTORS_KEPT: usize = 32;
/// ...and one in so many of the champion's worlds.
const THINNED_TO: usize = 4;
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

/// The steps that lead to this one, from it backward.
fn steps_back(steps: &[Step], last: u32) -> impl Iterator<Item = usize> {
    let all = std::iter::successors(Some(last as usize), |step| Some(steps[*step].before as usize));
    all.take_while(|step| *step > 0)
}

/// The course of a try: the archive's steps up to one, and what has happened since.
#[derive(Default)]
pub struct Trail {
    /// How often the archive had been thinned. Thinning it again gives steps and eras new numbers.
    generation: u32,
    kept: u32,
    class: usize,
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
    cost_map: CostMap,
    steps: Vec<Step>,
    /// Never empty, and none is without a world.
    classes: Vec<ProgressClass>,
    era_of: FxHashMap<u64, usize>,
    /// Of each prize, and whether any try has had it.
    weights: Vec<u32>,
    found: Vec<bool>,
    champion: usize,
    /// A quarter is for distance maps, which are all dropped when they pass it. With half in
    /// worlds, only the champion and its betters are added to. With the rest too, it is thinned.
    pub most_bytes: usize,
    world_bytes: usize,
    map_bytes: usize,
    generation: u32,
    /// Whether lives are spent from the first.
    pub spends_lives: bool,
    treasure: u32,
    tries: u64,
}

const NO_STEP: Step = Step { before: 0, input: Input::NONE, ticks: 0 };

impl Archive {
    pub fn new(start: &PlatformerWorld, classifier: &StateClassifier) -> Self {
        let prizes = classifier.prize_count();
        let mut archive = Self {
            cost_map: CostMap::of(&start.level_data, &classifier.feats.teleports(start)),
            steps: vec![NO_STEP],
            classes: Vec::new(),
            era_of: FxHashMap::default(),
            weights: vec![1; prizes],
            found: vec![false; prizes],
            champion: 0,
            most_bytes: usize::MAX,
            world_bytes: 0,
            map_bytes: 0,
            generation: 0,
            spends_lives: false,
            treasure: 0,
            tries: 0,
        };
        archive.offer(start, classifier.key(start), classifier, &mut Trail::default());
        archive
    }

    fn worth(&self, had: &[u16]) -> u64 {
        had.iter().map(|prize| u64::from(self.weights[usize::from(*prize)])).sum()
    }

    /// How many quarters of its memory its worlds and steps take.
    fn quarters_full(&self) -> usize {
        (self.world_bytes + size_of_val(&self.steps[..])) / (self.most_bytes / 4).max(1)
    }

    fn note_prizes(&mut self, world: &PlatformerWorld, classifier: &StateClassifier) -> Vec<u16> {
        let had = classifier.had(world);
        had.iter().for_each(|prize| self.found[usize::from(*prize)] = true);
        self.treasure = self.treasure.max(world.treasure());
        had
    }

    fn class(
        &mut self,
        world: &PlatformerWorld,
        key: Key,
        classifier: &StateClassifier,
        parent: usize,
    ) -> Option<usize> {
        let quarters = self.quarters_full();
        if let Some(&class) = self.era_of.get(&key.class) {
            return (quarters < 2 || (quarters < 3 && class == self.champion)).then_some(class);
        }
        let had = self.note_prizes(world, classifier);
        let leads = self
            .classes
            .get(self.champion)
            .is_none_or(|old| self.worth(&had) > self.worth(&old.had));
        if quarters >= if leads { 3 } else { 2 } {
            return None;
        }
        let index = self.add_era(key, ProgressClass::new(had, parent));
        self.champion = if leads { index } else { self.champion };
        Some(index)
    }

    fn add_era(&mut self, key: Key, class: ProgressClass) -> usize {
        self.world_bytes += class.bytes();
        self.era_of.insert(key.class, self.classes.len());
        self.classes.push(class);
        self.classes.len() - 1
    }

    fn lineage(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.champion), |class| {
            (*class > 0).then(|| self.classes[*class].parent)
        })
    }

    /// Makes room, so that a search can go on for any time in the same memory.
    fn thin(&mut self, classifier: &StateClassifier) {
        let chosen: Vec<_> = self.lineage().take(ANCESTORS_KEPT).chain([0]).collect();
        let old_steps = std::mem::replace(&mut self.steps, vec![NO_STEP]);
        let mut renumbered = vec![0; old_steps.len()];
        let classes = std::mem::take(&mut self.classes).into_iter().enumerate();
        (self.era_of, self.world_bytes, self.map_bytes) = Default::default();
        self.generation += 1;
        for (index, old) in classes.filter(|(index, _)| chosen.contains(index)) {
            let class = ProgressClass::new(old.had.clone(), self.classes.len().saturating_sub(1));
            let class = self.add_era(classifier.key(old.first()), class);
            let every = if index == self.champion { THINNED_TO } else { usize::MAX };
            for ArchiveEntry { world, step } in old.into_entries().step_by(every) {
                let way = steps_back(&old_steps, step);
                let new: Vec<_> = way.take_while(|step| renumbered[*step] == 0).collect();
                for step in new.into_iter().rev() {
                    let before = renumbered[old_steps[step].before as usize];
                    renumbered[step] = self.steps.len() as u32;
                    self.steps.push(Step { before, ..old_steps[step] });
                }
                let (key, lives_spent) = (classifier.key(&world), classifier.lives_spent(&world));
                self.world_bytes += bytes_of(&world);
                let entry = ArchiveEntry { world, step: renumbered[step as usize] };
                self.classes[class].put(key, entry, lives_spent, &self.cost_map);
            }
        }
        // An era comes after those that led to it.
        self.champion = self.classes.len() - 1;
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
        world: &PlatformerWorld,
        key: Key,
        classifier: &StateClassifier,
        trail: &mut Trail,
    ) -> bool {
        const SOONER: u32 = 12;
        self.cost_map.learn(&mut trail.cells);
        if trail.generation != self.generation {
            return false;
        }
        let Some(class) = self.class(world, key, classifier, trail.class) else { return false };
        trail.class = class;
        let known = self.classes[class].find(key);
        if known.is_some_and(|old| world.tick() + SOONER >= old.tick()) {
            return false;
        }
        self.world_bytes = self.world_bytes + bytes_of(world) - known.map_or(0, bytes_of);
        let entry = ArchiveEntry { world: Box::new(world.clone()), step: self.keep(trail) };
        self.classes[class].put(key, entry, classifier.lives_spent(world), &self.cost_map)
    }

    fn weigh_again(&mut self) {
        let had = &self.classes[self.champion].had;
        for (prize, weight) in (0..).zip(&mut self.weights) {
            *weight += u32::from(had.binary_search(&prize).is_err());
        }
        let classes = (0..self.classes.len()).rev();
        self.champion =
            classes.max_by_key(|class| self.worth(&self.classes[*class].had)).unwrap_or(0);
    }

    fn choose_era(&mut self, rng: &mut Rng) -> usize {
        let young = self.classes[self.champion].tries < PATIENCE;
        match rng.below(16) {
            _ if young => self.champion,
            0..=8 => self.champion,
            // A mistake is likeliest to be recent.
            9..=11 => self.lineage().skip(1).find(|_| rng.one_in(2)).unwrap_or(0),
            12..=14 => {
                let back = rng.below(self.lineage().count() as u32);
                self.lineage().nth(back as usize).unwrap_or(0)
            }
            _ => {
                let rivals = [(); 8].map(|()| rng.below(self.classes.len() as u32) as usize);
                rivals
                    .into_iter()
                    .max_by_key(|class| self.worth(&self.classes[*class].had))
                    .unwrap_or(0)
            }
        }
    }

    /// A world to go on from, how it was reached, and the way from it that looks best.
    pub fn choose(
        &mut self,
        classifier: &StateClassifier,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Option<(PlatformerWorld, Trail, IVec2)> {
        if self.quarters_full() >= 3 {
            budget.spend(self.world_bytes / 64)?;
            self.thin(classifier);
        }
        let index = self.choose_era(rng);
        if self.classes[index].wants_maps(&self.cost_map) {
            if self.map_bytes > self.most_bytes / 4 {
                self.classes.iter_mut().for_each(ProgressClass::drop_maps);
                self.map_bytes = 0;
            }
            let led = self.classes[self.champion].had.clone();
            self.map_bytes +=
                self.classes[index].make_maps(&self.cost_map, classifier, &led, rng, budget)?;
        }
        self.tries += 1;
        let (entry, toward) = self.classes[index].choose(&self.cost_map, rng);
        let (world, kept) = (PlatformerWorld::clone(&entry.world), entry.step);
        if index == self.champion && self.classes[index].tries.is_multiple_of(PATIENCE) {
            budget.spend(self.classes.len() * (1 + self.classes[index].had.len()) / 4)?;
            self.weigh_again();
        }
        let cells = vec![cell_of(world.hero().middle())];
        let reckless = (self.spends_lives || self.tries > CAUTIOUS_FOR) && rng.one_in(3);
        let generation = self.generation;
        let trail = Trail { generation, kept, class: index, since: Vec::new(), cells, reckless };
        Some((world, trail, toward))
    }

    /// All the inputs of a try that has won, unless the steps before it have been thinned away.
    pub fn finish(
        &mut self,
        world: &PlatformerWorld,
        classifier: &StateClassifier,
        trail: &mut Trail,
    ) -> Option<Vec<Input>> {
        self.cost_map.learn(&mut trail.cells);
        self.note_prizes(world, classifier);
        if trail.generation != self.generation {
            return None;
        }
        let steps = steps_back(&self.steps, trail.kept).map(|step| self.steps[step]);
        let mut runs: Vec<_> = steps.map(|step| (step.input, step.ticks)).collect();
        runs.reverse();
        let runs = runs.iter().chain(&trail.since);
        Some(runs.flat_map(|(input, ticks)| std::iter::repeat_n(*input, (*ticks).into())).collect())
    }

    pub fn extent(&self, classifier: &StateClassifier) -> Extent {
        let level_data = &self.classes[0].first().level_data;
        let unfound = classifier
            .prizes
            .iter()
            .zip(&self.found)
            .filter(|(id, found)| !**found && level_data.tag(**id) == EntityTag::Treasure);
        let champion = self.classes[self.champion].first();
        let wanted = classifier.wanted(champion).into_iter();
        Extent {
            lacking: wanted
                .filter(|want| want.word != EntityTag::Plain.word())
                .map(|want| (want.word, want.at.px()))
                .min_by_key(|(_, at)| at.distance(champion.hero_at()) as u32),
            reached: self.cost_map.reached.clone(),
            unfound: unfound.map(|(id, _)| level_data.reach(*id).centre()).collect(),
            treasure: (self.treasure, level_data.needs_treasure),
            tries: self.tries,
        }
    }
}
