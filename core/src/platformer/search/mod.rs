//! Looks for a way to win, with a player's controls, in the real simulation.
//!
//! An archive keeps the earliest world in which each place was reached in each state. It is
//! divided into *eras* by what cannot be undone, such as the treasure found and the doors
//! opened. Again and again a promising world is taken up, a few moves are played from it, and
//! whatever is new is kept. Any number of threads can do that at once.

mod archive;
mod bound;
mod distance;
mod era;
mod moves;
mod refute;
mod shorten;
mod state;

pub use refute::{Refutation, portals_within_reach, refute};

use super::collide::cell_of;
use super::{Mode, World};
use crate::event::Events;
use crate::grid::Grid;
use crate::input::Input;
use crate::math::Ticks;
use crate::rng::Rng;
use crate::world::{Simulation, Status};
use archive::Archive;
pub(super) use moves::Plan;
use state::Interest;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// How often along a try the world is looked at.
const LOOKS_EVERY: Ticks = 4;

pub struct Search {
    interest: Interest,
    archive: Mutex<Archive>,
}

/// How far a search has got.
#[derive(Clone, Debug, Default)]
pub struct Extent {
    /// The cells that he has been in, alive.
    pub reached: Grid<bool>,
    /// Where the treasure is that no try has found.
    pub unfound: Vec<glam::Vec2>,
    /// The most found in one run, and how much the goal asks for.
    pub treasure: (u32, u32),
    pub tries: u64,
    /// What the best run would go after next, and where that is.
    pub lacking: Option<(&'static str, glam::Vec2)>,
}

impl Search {
    /// A `thorough` search goes after every treasure, needed or not, and goes on past a win.
    pub fn new(start: World, thorough: bool) -> Self {
        let interest = Interest::of(&start.stage, thorough);
        Self { archive: Mutex::new(Archive::new(start, &interest)), interest }
    }

    fn archive(&self) -> MutexGuard<'_, Archive> {
        self.archive.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn extent(&self) -> Extent {
        self.archive().extent(&self.interest)
    }

    /// Searches until it wins or `go_on` says no. Each thread needs a seed of its own.
    pub fn work(&self, seed: u64, go_on: &mut dyn FnMut() -> bool) -> Option<Vec<Input>> {
        const ASKS_EVERY: usize = 100;
        let (mut rng, mut events) = (Rng::new(seed), Events::default());
        while go_on() {
            if let Some(inputs) = (0..ASKS_EVERY).find_map(|_| self.attempt(&mut rng, &mut events))
            {
                let start = self.archive().start().clone();
                return Some(shorten::shorten(&start, &self.interest, inputs));
            }
        }
        None
    }

    fn attempt(&self, rng: &mut Rng, events: &mut Events) -> Option<Vec<Input>> {
        let (mut world, mut trail, mut toward) = self.archive().choose(&self.interest, rng);
        let (mut plans, mut last) = (2 + rng.below(4), None);
        while plans > 0 {
            plans -= 1;
            let mut plan = Plan::new(&world, &mut toward, rng);
            while let Some(input) = plan.next(&world) {
                events.0.clear();
                world.advance(&[input], events);
                trail.push(input, cell_of(world.hero().middle()));
                if world.status() == Status::Won {
                    let inputs = self.archive().finish(&world, &self.interest, &mut trail);
                    return Some(inputs).filter(|_| !self.interest.thorough);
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
                let key = self.interest.key(&world);
                // A try that is finding new things is worth a little longer.
                if last.replace(key) != Some(key)
                    && self.archive().offer(&world, key, &self.interest, &mut trail)
                {
                    plans = plans.max(1);
                }
            }
        }
        None
    }
}
