//! The worlds in which the same prizes have been had, and which of them to go on from.
//!
//! Tries are shared out among *niches*, and not among worlds, so that a place with a thousand
//! variants gets no more of them than a place with one. Each place is a niche, and
//! so is each arrangement of crates, which counts for more the nearer they are to what is wanted.

use super::budget::Budget;
use super::distance::{CostMap, Maps, Spot};
use super::pilot::Course;
use super::place::{Want, hash};
use super::state::{Key, StateClassifier, is_flush, moved_crates};
use crate::base::math::Pos;
use crate::base::rng::Rng;
use crate::games::platformer::sim::collide::cell_of;
use crate::games::platformer::{Mode, PlatformerWorld};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What counts against a niche: each cell of distance, and each time that it has been taken up.
const PER_CELL: u32 = 3;
const PER_TRY: u32 = 10;
/// For each cell that a crate is further from what is wanted.
const PER_CRATE_CELL: i32 = 100;
/// In tries.
const PER_LIFE: u32 = 8;
const PER_EDIT: u32 = 6;
/// The first queue is steered to the nearest prize, the second to one particular prize, and
/// the third not at all.
const QUEUES: usize = 3;
/// A class so young has seldom gone wrong yet, and keeps to its first queue.
const YOUNG_FOR: u32 = 60;
/// Only a class that has failed so often turns to its crates.
const CRATES_AFTER: u32 = 1000;

/// Numbers by their cost, the least first.
type Queue = BinaryHeap<Reverse<(u32, u32)>>;

pub struct ArchiveEntry {
    pub world: Box<PlatformerWorld>,
    pub step: u32,
    /// How many cells were changed on the way to it.
    pub edits: u8,
}

/// The memory that a world takes in a class, with its share of lists and tables that are half empty.
pub fn bytes_of(world: &PlatformerWorld) -> usize {
    const LISTED: usize = size_of::<(ArchiveEntry, Niche)>() + 25 + 4 * 17 + 32 + QUEUES * 8;
    2 * LISTED + size_of::<PlatformerWorld>() + world.state.heap_bytes()
}

struct Niche {
    /// Its first world, and where the hero is in that.
    first: u32,
    spot: Spot,
    /// How little it promises, wherever it is.
    cost: u32,
    members: Queue,
}

#[derive(Default)]
struct Niches {
    all: Vec<Niche>,
    by_name: FxHashMap<u64, u32>,
}

impl Niches {
    /// `member` is a world's cost and number. Returns the niche's number if it is new.
    fn join(&mut self, name: u64, member: (u32, u32), cost: u32, spot: Spot) -> Option<u32> {
        let fresh = self.all.len() as u32;
        let index = *self.by_name.entry(name).or_insert(fresh);
        if index == fresh {
            self.all.push(Niche { first: member.1, spot, cost, members: Queue::new() });
        }
        self.all[index as usize].members.push(Reverse(member));
        (index == fresh).then_some(index)
    }

    fn numbers(&self) -> std::ops::Range<u32> {
        0..self.all.len() as u32
    }
}

#[derive(Default)]
pub struct ProgressClass {
    /// The prizes, by their place in the list of them, in order.
    pub had: Vec<u16>,
    /// The class that first led to it.
    pub parent: usize,
    pub tries: u32,
    entries: Vec<ArchiveEntry>,
    index: FxHashMap<(u64, u64), u32>,
    places: Niches,
    /// How many of its worlds have each feature at each place.
    counts: FxHashMap<u64, u32>,
    maps: Vec<Maps>,
    mapped_at: u32,
    queues: [Queue; QUEUES],
    arrangements: Niches,
    by_crates: Queue,
}

fn take_least(queue: &mut Queue, then_costs: u32) -> usize {
    queue.peek_mut().map_or(0, |mut least| {
        least.0.0 += then_costs;
        least.0.1 as usize
    })
}

impl ProgressClass {
    pub fn new(had: Vec<u16>, parent: usize) -> Self {
        Self { had, parent, ..Self::default() }
    }

    /// The memory that it takes without its worlds and maps.
    pub fn bytes(&self) -> usize {
        const SMALLEST_TABLES: usize = 512;
        2 * (size_of::<Self>() + size_of_val(&self.had[..])) + SMALLEST_TABLES
    }

    /// Oldest first.
    pub fn into_entries(self) -> impl Iterator<Item = ArchiveEntry> {
        self.entries.into_iter()
    }

    pub fn first(&self) -> &ArchiveEntry {
        &self.entries[0]
    }

    pub fn find(&self, key: Key) -> Option<&ArchiveEntry> {
        Some(&self.entries[*self.index.get(&(key.place, key.variant))? as usize])
    }

    fn rank(&self, queue: usize, index: u32, cost_map: &CostMap) -> Reverse<(u32, u32)> {
        let niche = &self.places.all[index as usize];
        let distance = self.maps.get(queue).map_or(0, |maps| cost_map.distance(maps, niche.spot));
        Reverse((niche.cost + u32::from(distance) * PER_CELL, index))
    }

    fn rank_arrangement(&self, index: u32, cost_map: &CostMap) -> Reverse<(u32, u32)> {
        /// In cells: the most that one crate counts for, and what it loses by not being flush.
        const MOST_GAIN: i32 = 40;
        const ASKEW: i32 = 2;
        let niche = &self.arrangements.all[index as usize];
        let distance = |at: Pos| {
            let spot = Spot { cell: cell_of(at), flies: false };
            self.maps.first().map_or(0, |maps| i32::from(cost_map.distance(maps, spot)))
        };
        let loss = |(now, before): (Pos, Pos)| {
            let askew = if is_flush(now) { 0 } else { ASKEW };
            (distance(now) - distance(before)).clamp(-MOST_GAIN, MOST_GAIN) + askew
        };
        let lost: i32 = moved_crates(&self.entries[niche.first as usize].world).map(loss).sum();
        let cost = (u32::MAX / 2 + niche.cost).saturating_add_signed(lost * PER_CRATE_CELL);
        Reverse((cost, index))
    }

    /// Adds a world, or replaces the one that has its key. Says whether that is worth going on from.
    pub fn put(
        &mut self,
        key: Key,
        entry: ArchiveEntry,
        classifier: &StateClassifier,
        cost_map: &CostMap,
    ) -> bool {
        let fresh = self.entries.len() as u32;
        let index = *self.index.entry((key.place, key.variant)).or_insert(fresh);
        if index != fresh {
            self.entries[index as usize] = entry;
            return false;
        }
        let (world, spot) = (&entry.world, Spot::of(entry.world.hero()));
        // Most of what can be done in the air follows from how the hero left the ground.
        let is_airborne = world.hero().mode == Mode::Air;
        let (mut rarest, mut names) = (u32::MAX, vec![key.place]);
        classifier.features(world, &mut |feature, has_niche| {
            let count = self.counts.entry(hash((key.place, feature))).or_default();
            names.extend((has_niche && *count == 0 && !is_airborne).then_some(feature));
            (rarest, *count) = (rarest.min(*count), *count + 1);
        });
        let spent =
            PER_LIFE * u32::from(classifier.lives_spent(world)) + PER_EDIT * u32::from(entry.edits);
        let crates = moved_crates(world).filter(|_| world.hero().is_standing());
        let arrangement = crates.map(|(at, from)| hash((from, cell_of(at), is_flush(at))));
        let arrangement = arrangement.reduce(|a, b| hash((a, b)));
        self.entries.push(entry);

        if let Some(new) =
            arrangement.and_then(|name| self.arrangements.join(name, (spent, index), 0, spot))
        {
            self.by_crates.push(self.rank_arrangement(new, cost_map));
        }
        let member = (spent + rarest + (4 * rarest).isqrt(), index);
        let (cost, mut is_new) = ((spent + 3 * u32::from(is_airborne)) * PER_TRY, false);
        for name in names {
            let Some(new) = self.places.join(name, member, cost, spot) else { continue };
            for queue in (0..QUEUES).filter(|_| !self.maps.is_empty()) {
                let rank = self.rank(queue, new, cost_map);
                self.queues[queue].push(rank);
            }
            is_new = true;
        }
        is_new
    }

    pub fn drop_maps(&mut self) {
        (self.maps, self.queues) = Default::default();
    }

    /// Maps are made again as more is learnt, though never so often as to cost more than tries.
    pub fn wants_maps(&self, cost_map: &CostMap) -> bool {
        let niches = self.places.all.len() + self.arrangements.all.len();
        let cost = (cost_map.cells() / 40 + niches / 30) as u32;
        let needed = if self.tries < YOUNG_FOR { 1 } else { 2 };
        self.maps.len() < needed || self.tries - self.mapped_at > cost.max(100)
    }

    /// The particular prize is one that the leading class lacks too. Returns the bytes added.
    pub fn make_maps(
        &mut self,
        cost_map: &CostMap,
        classifier: &StateClassifier,
        led: &[u16],
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Option<usize> {
        let bytes = |maps: &[Maps]| maps.iter().map(Maps::bytes).sum::<usize>();
        let (world, before) = (&self.first().world, bytes(&self.maps));
        let wanted = classifier.wanted(world);
        let is_missed =
            |want: &Want| want.prize.is_some_and(|prize| led.binary_search(&prize).is_err());
        let missed: Vec<_> = wanted.iter().copied().filter(is_missed).collect();
        let one = rng.pick(&missed).map_or(&wanted[..], std::slice::from_ref);
        let flies = self.places.all.iter().any(|niche| niche.spot.flies);
        let targets =
            [&wanted[..], one].into_iter().take(if self.tries < YOUNG_FOR { 1 } else { 2 });
        let maps = targets.map(|targets| cost_map.maps(world, targets, flies, budget));
        self.maps = maps.collect::<Option<_>>()?;
        self.queues = std::array::from_fn(|queue| {
            self.places.numbers().map(|index| self.rank(queue, index, cost_map)).collect()
        });
        self.by_crates = self
            .arrangements
            .numbers()
            .map(|index| self.rank_arrangement(index, cost_map))
            .collect();
        self.mapped_at = self.tries;
        Some(bytes(&self.maps).saturating_sub(before))
    }

    /// A world to go on from, and the way from it that looks best.
    pub fn choose(&mut self, cost_map: &CostMap, rng: &mut Rng) -> (&ArchiveEntry, Course) {
        let queue = if self.tries < YOUNG_FOR { 0 } else { rng.below(QUEUES as u32) as usize };
        self.tries += 1;
        let by_crates = self.tries > CRATES_AFTER && !self.by_crates.is_empty() && rng.one_in(3);
        let niche = match by_crates {
            true => &mut self.arrangements.all[take_least(&mut self.by_crates, PER_TRY)],
            false => &mut self.places.all[take_least(&mut self.queues[queue], PER_TRY)],
        };
        niche.cost += PER_TRY;
        let entry = &self.entries[take_least(&mut niche.members, 1)];
        (entry, cost_map.course(self.maps.get(queue), Spot::of(entry.world.hero()), rng))
    }
}
