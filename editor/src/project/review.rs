//! Runs a review on several threads.

use super::executor::{Executor, Work};
use std::sync::atomic::{AtomicUsize, Ordering};
use triptych_core::sim::review::{Crew, Review};

/// More would each hold a search's memory, and there are seldom more long tasks than this.
const MOST_THREADS: usize = 4;

pub struct ReviewCrew<'a> {
    pub executor: &'a dyn Executor,
    pub go_on: &'a (dyn Fn() -> bool + Sync),
    pub show: &'a (dyn Fn(&Review) + Sync),
}

impl Crew for ReviewCrew<'_> {
    fn go_on(&self) -> bool {
        (self.go_on)()
    }

    fn share(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        let next = AtomicUsize::new(0);
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            numbers.take_while(|number| *number < count && self.go_on()).for_each(task);
        };
        let threads = self.executor.parallelism().min(MOST_THREADS).min(count);
        let helpers = (1..threads).map(|_| Box::new(work) as Work);
        self.executor.with_helpers(helpers.collect(), Box::new(work));
    }

    fn show(&self, review: &Review) {
        (self.show)(review);
    }
}
