//! The worlds that have been reached, how each was, and which class to go on in.
//!
//! Most tries go to the *champion*: the class whose prizes weigh most. While it fails, the prizes
//! that it lacks grow heavier, and the classes that led to it are searched for them. So treasure
//! that was left behind at a point of no return comes to be fetched first.

use super::budget::Budget;
use super::distance::CostMap;
use super::pilot::Course;
use super::progress::{ArchiveEntry, ProgressClass, bytes_of};
use super::quest::Quest;
use super::state::{Key, StateClassifier};
use super::steps::{Holds, Steps};
use crate::base::rng::Rng;
use crate::games::platformer::PlatformerWorld;
use crate::games::platformer::sim::collide::cell_of;
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::sim::input::Input;
use crate::sim::simulation::Simulation;
use crate::sim::solver::Extent;
use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

/// When it is thinned, it keeps so many of the classes that led to the champion...
const ANCESTORS_KEPT: usize = 32;
/// ...and one in so many of the champion's worlds.
const THINNED_TO: usize = 4;
/// The champion's failures for which each prize that it lacks gains its first weight again.
const PATIENCE: u32 = 400;
/// Lives are spent only after so many tries in a row have got nowhere, so most proofs lose none.
const CAUTIOUS_FOR: u64 = 4_000;

/// The course of a try: the archive's steps up to one, and what has happened since.
#[derive(Default)]
pub struct Trail {
    /// How often the archive had been thinned. Thinning it again gives steps and classes new numbers.
    generation: u32,
    kept: u32,
    class: usize,
    since: Holds,
    cells: Vec<IVec2>,
    /// Whether it goes on after a death.
    pub reckless: bool,
    /// How many cells it has changed.
    pub edits: u8,
}

/// Where a try begins, how that was reached, and the way from there that looks best.
pub struct Try {
    pub world: PlatformerWorld,
    pub trail: Trail,
    pub course: Course,
}

impl Trail {
    pub fn push(&mut self, input: Input, cell: IVec2) {
        self.since.push(input);
        if self.cells.last() != Some(&cell) {
            self.cells.push(cell);
        }
    }
}

pub struct Archive {
    cost_map: CostMap,
    steps: Steps,
    /// Never empty, and none is without a world.
    classes: Vec<ProgressClass>,
    class_of: FxHashMap<u64, usize>,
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
    /// The most prizes that one try has had, and the places that have been reached with so many.
    record: usize,
    frontier: FxHashSet<u64>,
    /// The try that last came to a new cell, a new prize, or a place that is new to the frontier.
    advanced_at: u64,
}

impl Archive {
    pub fn new(start: &PlatformerWorld, classifier: &StateClassifier, quest: &Quest) -> Self {
        let prizes = classifier.prize_count();
        let mut archive = Self {
            cost_map: CostMap::of(&start.level_data, &classifier.feats.teleports(start), quest),
            steps: Steps::default(),
            classes: Vec::new(),
            class_of: FxHashMap::default(),
            weights: vec![1; prizes],
            found: vec![false; prizes],
            champion: 0,
            most_bytes: usize::MAX,
            world_bytes: 0,
            map_bytes: 0,
            generation: 0,
            spends_lives: quest.spends_lives,
            treasure: 0,
            tries: 0,
            record: 0,
            frontier: FxHashSet::default(),
            advanced_at: 0,
        };
        archive.offer(start, classifier.key(start), classifier, &mut Trail::default());
        archive
    }

    fn worth(&self, had: &[u16]) -> u64 {
        had.iter().map(|prize| u64::from(self.weights[usize::from(*prize)])).sum()
    }

    /// How many quarters of its memory its worlds and steps take.
    fn quarters_full(&self) -> usize {
        (self.world_bytes + self.steps.bytes()) / (self.most_bytes / 4).max(1)
    }

    fn note_prizes(&mut self, world: &PlatformerWorld, classifier: &StateClassifier) -> Vec<u16> {
        let had = classifier.had(world);
        for prize in &had {
            if !std::mem::replace(&mut self.found[usize::from(*prize)], true) {
                self.advanced_at = self.tries;
            }
        }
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
        if let Some(&class) = self.class_of.get(&key.class) {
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
        let index = self.add_class(key, ProgressClass::new(had, parent));
        self.champion = if leads { index } else { self.champion };
        Some(index)
    }

    fn add_class(&mut self, key: Key, class: ProgressClass) -> usize {
        self.world_bytes += class.bytes();
        self.class_of.insert(key.class, self.classes.len());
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
        let old_steps = std::mem::take(&mut self.steps);
        let mut renumbered = old_steps.unnumbered();
        let classes = std::mem::take(&mut self.classes).into_iter().enumerate();
        (self.class_of, self.world_bytes, self.map_bytes) = Default::default();
        self.generation += 1;
        for (index, old) in classes.filter(|(index, _)| chosen.contains(index)) {
            let class = ProgressClass::new(old.had.clone(), self.classes.len().saturating_sub(1));
            let class = self.add_class(classifier.key(&old.first().world), class);
            let every = if index == self.champion { THINNED_TO } else { usize::MAX };
            for ArchiveEntry { world, step, edits } in old.into_entries().step_by(every) {
                let step = self.steps.adopt(&old_steps, step, &mut renumbered);
                let key = classifier.key(&world);
                self.world_bytes += bytes_of(&world);
                let entry = ArchiveEntry { world, step, edits };
                self.classes[class].put(key, entry, classifier, &self.cost_map);
            }
        }
        // A class comes after those that led to it.
        self.champion = self.classes.len() - 1;
    }

    fn keep(&mut self, trail: &mut Trail) -> u32 {
        trail.kept = self.steps.keep(trail.kept, &mut trail.since);
        trail.kept
    }

    /// Keeps a world if it is new or came sooner. Says whether it is worth going on from.
    pub fn offer(
        &mut self,
        world: &PlatformerWorld,
        key: Key,
        classifier: &StateClassifier,
        trail: &mut Trail,
    ) -> bool {
        const SOONER: u32 = 12;
        self.learn(trail);
        if trail.generation != self.generation {
            return false;
        }
        let Some(class) = self.class(world, key, classifier, trail.class) else { return false };
        trail.class = class;
        let known = self.classes[class].find(key);
        let is_better = |old: &ArchiveEntry| {
            (trail.edits, world.tick() + SOONER) < (old.edits, old.world.tick())
        };
        if !known.is_none_or(is_better) {
            return false;
        }
        self.world_bytes += bytes_of(world);
        self.world_bytes -= known.map_or(0, |old| bytes_of(&old.world));
        self.note_frontier(self.classes[class].had.len(), key.place);
        let (step, edits) = (self.keep(trail), trail.edits);
        let entry = ArchiveEntry { world: Box::new(world.clone()), step, edits };
        self.classes[class].put(key, entry, classifier, &self.cost_map)
    }

    fn learn(&mut self, trail: &mut Trail) {
        if self.cost_map.learn(&mut trail.cells) {
            self.advanced_at = self.tries;
        }
    }

    fn note_frontier(&mut self, prizes: usize, place: u64) {
        if prizes > self.record {
            self.record = prizes;
            self.frontier.clear();
        }
        if prizes == self.record && self.frontier.insert(place) {
            self.advanced_at = self.tries;
        }
    }

    /// Whether it has got nowhere for so many tries for each cell that it has reached.
    pub fn is_exhausted(&self, patience: u64) -> bool {
        /// Even a single cell has many moves to be tried from it.
        const FEWEST_CELLS: u64 = 120;
        let cells = FEWEST_CELLS + self.cost_map.reached.count() as u64;
        self.tries - self.advanced_at > patience.saturating_mul(cells)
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

    fn choose_class(&mut self, rng: &mut Rng) -> usize {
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

    pub fn choose(
        &mut self,
        classifier: &StateClassifier,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Option<Try> {
        if self.quarters_full() >= 3 {
            budget.spend(self.world_bytes / 64)?;
            self.thin(classifier);
        }
        let index = self.choose_class(rng);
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
        let (entry, course) = self.classes[index].choose(&self.cost_map, rng);
        let (world, kept, edits) = (PlatformerWorld::clone(&entry.world), entry.step, entry.edits);
        if index == self.champion && self.classes[index].tries.is_multiple_of(PATIENCE) {
            budget.spend(self.classes.len() * (1 + self.classes[index].had.len()) / 4)?;
            self.weigh_again();
        }
        self.spends_lives |= self.tries - self.advanced_at > CAUTIOUS_FOR;
        let reckless = self.spends_lives && rng.one_in(3);
        let trail = Trail { kept, class: index, reckless, edits, ..self.first_trail(&world) };
        Some(Try { world, trail, course })
    }

    /// For a try that begins at the start, and may die.
    pub fn first_trail(&self, start: &PlatformerWorld) -> Trail {
        let cells = vec![cell_of(start.hero().middle())];
        Trail { generation: self.generation, cells, reckless: true, ..Trail::default() }
    }

    /// Takes note of how far a try has got that can go no further.
    pub fn note_end(
        &mut self,
        world: &PlatformerWorld,
        classifier: &StateClassifier,
        trail: &mut Trail,
    ) {
        self.learn(trail);
        self.note_prizes(world, classifier);
    }

    /// All the inputs of a try, unless the steps before it have been thinned away.
    pub fn inputs(&self, trail: &Trail) -> Option<Vec<Input>> {
        (trail.generation == self.generation).then(|| self.steps.inputs(trail.kept, &trail.since))
    }

    /// The way to the first world of the class that leads.
    pub fn best_so_far(&self) -> Vec<Input> {
        let (kept, generation) = (self.classes[self.champion].first().step, self.generation);
        self.inputs(&Trail { generation, kept, ..Trail::default() }).unwrap_or_default()
    }

    /// The objects among the prizes that no try has had.
    pub fn unfound<'a>(
        &'a self,
        classifier: &'a StateClassifier,
    ) -> impl Iterator<Item = EntityId> {
        let prizes = classifier.prizes.iter().zip(&self.found);
        prizes.filter(|(_, found)| !**found).map(|(id, _)| *id)
    }

    pub fn extent(&self, classifier: &StateClassifier) -> Extent {
        let level_data = &self.classes[0].first().world.level_data;
        let unfound =
            self.unfound(classifier).filter(|id| level_data.tag(*id) == EntityTag::Treasure);
        let champion = &self.classes[self.champion].first().world;
        let wanted = classifier.wanted(champion).into_iter();
        Extent {
            lacking: wanted
                .filter(|want| want.word != EntityTag::Plain.word())
                .map(|want| (want.word.into(), want.at.px()))
                .min_by_key(|(_, at)| at.distance(champion.hero_at()) as u32),
            reached: self.cost_map.reached.clone(),
            unfound: unfound.map(|id| level_data.reach(id).centre()).collect(),
            treasure: (self.treasure, level_data.needs_treasure),
            tries: self.tries,
        }
    }
}
