//! The worlds in which the same prizes have been had, and which of them to go on from.

use super::budget::Budget;
use super::distance::{CostMap, Map};
use super::state::{Key, StateClassifier, Want};
use crate::base::rng::Rng;
use crate::games::platformer::sim::collide::cell_of;
use crate::games::platformer::{Mode, PlatformerWorld};
use glam::IVec2;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What counts against a world: each cell of distance, and each time that it has been taken up.
const PER_CELL: u32 = 3;
const PER_TRY: u32 = 10;
/// The first queue is steered to the nearest prize, the second to one particular prize, and
/// the third not at all.
const QUEUES: usize = 3;

pub struct ArchiveEntry {
    pub world: Box<PlatformerWorld>,
    pub step: u32,
}

/// The memory that a world takes in an era, with its share of lists and tables that are half empty.
pub fn bytes_of(world: &PlatformerWorld) -> usize {
    const LISTED: usize = size_of::<Kept>() + 25 + 17 + QUEUES * 8;
    2 * LISTED + size_of::<PlatformerWorld>() + world.state.heap_bytes()
}

struct Kept {
    entry: ArchiveEntry,
    /// How little it promises, wherever it is.
    cost: u32,
}

pub struct ProgressClass {
    /// The prizes, by their place in the list of them, in order.
    pub had: Vec<u16>,
    /// The era that first led to it.
    pub parent: usize,
    pub tries: u32,
    kept: Vec<Kept>,
    index: FxHashMap<(u64, u64), u32>,
    /// How many variants each place has.
    places: FxHashMap<u64, u32>,
    maps: Vec<Map>,
    mapped_at: u32,
    queues: [BinaryHeap<Reverse<(u32, u32)>>; QUEUES],
}

impl ProgressClass {
    pub fn new(had: Vec<u16>, parent: usize) -> Self {
        let (tries, kept, index, places, maps, mapped_at, queues) = Default::default();
        Self { had, parent, tries, kept, index, places, maps, mapped_at, queues }
    }

    /// The memory that it takes without its worlds and maps.
    pub fn bytes(&self) -> usize {
        const SMALLEST_TABLES: usize = 512;
        2 * (size_of::<Self>() + size_of_val(&self.had[..])) + SMALLEST_TABLES
    }

    /// Oldest first.
    pub fn into_entries(self) -> impl Iterator<Item = ArchiveEntry> {
        self.kept.into_iter().map(|kept| kept.entry)
    }

    pub fn first(&self) -> &PlatformerWorld {
        &self.kept[0].entry.world
    }

    pub fn find(&self, key: Key) -> Option<&PlatformerWorld> {
        Some(&self.kept[*self.index.get(&(key.place, key.variant))? as usize].entry.world)
    }

    fn rank(&self, queue: usize, index: u32, cost_map: &CostMap) -> Reverse<(u32, u32)> {
        let kept = &self.kept[index as usize];
        let cell = cell_of(kept.entry.world.hero().middle());
        let distance = self.maps.get(queue).map_or(0, |map| cost_map.distance(map, cell));
        Reverse((kept.cost + u32::from(distance) * PER_CELL, index))
    }

    /// Adds a world, or replaces the one that has its key. Says whether its place is new.
    pub fn put(
        &mut self,
        key: Key,
        entry: ArchiveEntry,
        lives_spent: u8,
        cost_map: &CostMap,
    ) -> bool {
        let fresh = self.kept.len() as u32;
        let index = *self.index.entry((key.place, key.variant)).or_insert(fresh);
        if index != fresh {
            self.kept[index as usize].entry = entry;
            return false;
        }
        let variants = self.places.entry(key.place).or_default();
        // Most of what can be done in the air follows from how the hero left the ground.
        let airborne = u32::from(entry.world.hero().mode == Mode::Air);
        self.kept.push(Kept {
            entry,
            cost: (3 * airborne + 8 * u32::from(lives_spent) + (*variants * 4).isqrt()) * PER_TRY,
        });
        *variants += 1;
        let is_new = *variants == 1;
        for queue in (0..QUEUES).filter(|_| !self.maps.is_empty()) {
            let rank = self.rank(queue, index, cost_map);
            self.queues[queue].push(rank);
        }
        is_new
    }

    pub fn drop_maps(&mut self) {
        (self.maps, self.queues) = Default::default();
    }

    /// Maps are made again as more is learnt, though never so often as to cost more than tries.
    pub fn wants_maps(&self, cost_map: &CostMap) -> bool {
        let cost = (cost_map.cells() / 40 + self.kept.len() / 30) as u32;
        self.maps.is_empty() || self.tries - self.mapped_at > cost.max(100)
    }

    /// The particular prize is one that the leading era lacks too. Returns the bytes added.
    pub fn make_maps(
        &mut self,
        cost_map: &CostMap,
        classifier: &StateClassifier,
        led: &[u16],
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Option<usize> {
        let added = if self.maps.is_empty() { 2 * size_of::<u16>() * cost_map.cells() } else { 0 };
        let wanted = classifier.wanted(self.first());
        let is_missed =
            |want: &Want| want.prize.is_some_and(|prize| led.binary_search(&prize).is_err());
        let missed: Vec<_> = wanted.iter().copied().filter(is_missed).collect();
        let one = rng.pick(&missed).map_or(&wanted[..], std::slice::from_ref);
        self.maps = vec![
            cost_map.map(self.first(), &wanted, budget)?,
            cost_map.map(self.first(), one, budget)?,
        ];
        self.queues = std::array::from_fn(|queue| {
            (0..self.kept.len() as u32).map(|index| self.rank(queue, index, cost_map)).collect()
        });
        self.mapped_at = self.tries;
        Some(added)
    }

    pub fn choose(&mut self, cost_map: &CostMap, rng: &mut Rng) -> (&ArchiveEntry, IVec2) {
        // A young era has seldom gone wrong yet.
        let queue = if self.tries < 60 { 0 } else { rng.below(QUEUES as u32) as usize };
        self.tries += 1;
        let index = self.queues[queue].peek_mut().map_or(0, |mut best| {
            best.0.0 += PER_TRY;
            best.0.1
        });
        let kept = &mut self.kept[index as usize];
        kept.cost += PER_TRY;
        let cell = cell_of(kept.entry.world.hero().middle());
        (&kept.entry, self.maps.get(queue).map_or(IVec2::ZERO, |map| cost_map.downhill(map, cell)))
    }
}
