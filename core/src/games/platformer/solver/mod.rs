//! Looks for a way to win, with a player's controls, in the real simulation.
//!
//! An archive keeps the earliest world in which each place was reached in each state. It is
//! divided into classes by what cannot be undone, such as the treasure found and the doors
//! opened. Again and again a promising world is taken up, a few moves are played from it, and
//! whatever is new is kept. Any number of threads can do that at once.

mod archive;
mod bound;
mod budget;
mod distance;
mod feats;
mod moves;
mod progress;
mod refute;
mod shorten;
mod state;
mod sums;

pub use refute::portals_within_reach;

use super::sim::collide::cell_of;
use super::{Mode, PlatformerWorld};
use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::simulation::{Simulation, Status};
use crate::sim::solver::{Extent, GoOn, Refutation, Search};
use archive::Archive;
use budget::Budget;
pub(super) use moves::Plan;
use refute::Finding;
use state::StateClassifier;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// How often along a try the world is looked at.
const LOOKS_EVERY: Ticks = 4;

/// What the bound and the distance maps take at their peak, beside the archive.
const BYTES_A_CELL: usize = 40;

pub struct ArchiveSearch {
    start: PlatformerWorld,
    classifier: StateClassifier,
    archive: Mutex<Archive>,
    /// Why no proof will be found, though the level can perhaps be won in its game.
    hindrance: OnceLock<String>,
}

impl ArchiveSearch {
    /// A `thorough` search goes after every treasure, needed or not, and goes on past a win.
    pub fn new(start: PlatformerWorld, thorough: bool) -> Self {
        let classifier = StateClassifier::of(&start, thorough);
        let archive = Mutex::new(Archive::new(&start, &classifier));
        let search = Self { start, classifier, archive, hindrance: OnceLock::new() };
        search.limit_memory(crate::sim::solver::MOST_BYTES);
        search
    }

    /// Goes on past deaths from now on, which it otherwise does only after many tries.
    pub(super) fn spend_lives(&self) {
        self.archive().spends_lives = true;
    }

    fn archive(&self) -> MutexGuard<'_, Archive> {
        self.archive.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn attempt(
        &self,
        rng: &mut Rng,
        events: &mut Events,
        budget: &mut Budget,
    ) -> Option<Vec<Input>> {
        let (mut world, mut trail, mut toward) =
            self.archive().choose(&self.classifier, rng, budget)?;
        let (mut plans, mut last) = (2 + rng.below(4), None);
        while plans > 0 {
            plans -= 1;
            let mut plan = Plan::new(&world, &mut toward, rng);
            while let Some(input) = plan.next(&world) {
                budget.spend(self.classifier.tick_cost(&world))?;
                self.classifier.advance(&mut world, input, events);
                trail.push(input, cell_of(world.hero().middle()));
                if world.status() == Status::Won {
                    let inputs = self.archive().finish(&world, &self.classifier, &mut trail);
                    return inputs.filter(|_| !self.classifier.thorough);
                }
                let dying = matches!(world.hero().mode, Mode::Dying(_));
                if world.status() != Status::Running || (dying && !trail.reckless) {
                    return None;
                }
                if !world.hero().is_present() {
                    plans = plans.max(1);
                    continue;
                }
                if !world.tick().is_multiple_of(LOOKS_EVERY) {
                    continue;
                }
                let key = self.classifier.key(&world);
                // A try that is finding new places is worth a little longer.
                if last.replace(key) != Some(key)
                    && self.archive().offer(&world, key, &self.classifier, &mut trail)
                {
                    plans = plans.max(1);
                }
            }
        }
        None
    }
}

impl Search for ArchiveSearch {
    fn limit_memory(&self, bytes: usize) {
        let for_cells = BYTES_A_CELL * self.start.level_data.ground.area().count() as usize;
        self.archive().most_bytes = bytes.saturating_sub(for_cells).max(bytes / 4);
    }

    /// What else the bound shows goes to the search.
    fn refute(&self, go_on: GoOn) -> Option<Refutation> {
        match refute::examine(&self.start.level_data, &mut Budget::new(go_on))? {
            Finding::NeedsDeath => self.spend_lives(),
            Finding::NeedsOtherLevel(why) => _ = self.hindrance.set(why),
            Finding::Impossible(why) => return Some(why),
        }
        None
    }

    fn hindrance(&self) -> Option<&str> {
        self.hindrance.get().map(String::as_str)
    }

    fn extent(&self) -> Extent {
        self.archive().extent(&self.classifier)
    }

    fn work(&self, seed: u64, go_on: GoOn) -> Option<Vec<Input>> {
        let (mut rng, mut events) = (Rng::new(seed), Events::default());
        let budget = &mut Budget::new(go_on);
        while budget.spend(1).is_some() {
            if let Some(inputs) = self.attempt(&mut rng, &mut events, budget) {
                return Some(shorten::shorten(&self.start, &self.classifier, inputs, budget));
            }
        }
        None
    }
}
