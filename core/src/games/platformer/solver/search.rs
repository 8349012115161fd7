//! One search: tries from the archive's worlds, until one of them meets its quest.

use super::archive::{Archive, Trail, Try};
use super::budget::Budget;
use super::guide::Guide;
use super::moves::Plan;
use super::moves::moves_freely;
use super::pilot::Pilot;
use super::quest::{Quest, Verdict, is_dying};
use super::state::{Key, StateClassifier};
use super::tighten::tighten;
use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::games::platformer::PlatformerWorld;
use crate::games::platformer::sim::collide::cell_of;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::simulation::{Simulation, Status};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How often along a try the world is looked at.
const LOOKS_EVERY: Ticks = 4;
/// What the bound and the distance maps take at their peak, beside the archive.
const BYTES_A_CELL: usize = 40;
/// How much of a guide's run is borrowed at once.
const GUIDED_FOR: usize = 400;

/// A run that has met its quest, and the world at its end.
pub struct FoundRun {
    pub inputs: Vec<Input>,
    pub world: PlatformerWorld,
}

/// Why a search that is bounded by work has found nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaveUp {
    /// It had long stopped getting anywhere new.
    Exhausted,
    OutOfWork,
}

/// How long a search goes on. Neither figure depends on the machine.
#[derive(Clone, Copy)]
pub struct Effort {
    /// In ticks of a plain level.
    pub ticks: u64,
    /// The tries for each place that it has reached, after which nothing new means nothing more.
    pub patience: u64,
}

pub struct ArchiveSearch<'a> {
    pub start: PlatformerWorld,
    pub quest: Quest<'a>,
    pub classifier: StateClassifier,
    archive: Mutex<Archive>,
    /// A guide that sets off from this very start is first played through.
    unfollowed: Mutex<Option<Arc<Guide>>>,
}

/// A try under way.
struct Attempt<'a, 'b> {
    world: PlatformerWorld,
    trail: Trail,
    last: Option<Key>,
    /// Whether it has come to a new place since this was cleared.
    is_fruitful: bool,
    events: &'a mut Events,
    budget: &'a mut Budget<'b>,
}

/// A try ends, with a run if it has met the quest.
type Ending = ControlFlow<Option<Box<FoundRun>>>;

impl Effort {
    pub const ENDLESS: Self = Self::of(u64::MAX);

    pub const fn of(ticks: u64) -> Self {
        Self { ticks, patience: u64::MAX }
    }
}

impl<'a> ArchiveSearch<'a> {
    pub fn on(start: PlatformerWorld, quest: Quest<'a>) -> Self {
        let classifier = StateClassifier::of(&start, &quest);
        let archive = Mutex::new(Archive::new(&start, &classifier, &quest));
        let begins_here = |guide: &Arc<Guide>| guide.start == (start.tick(), start.hero().feet);
        let unfollowed = Mutex::new(quest.guide.clone().filter(begins_here));
        let search = Self { start, quest, classifier, archive, unfollowed };
        search.limit_memory(crate::sim::solver::MOST_BYTES);
        search
    }

    pub fn limit_memory(&self, bytes: usize) {
        let for_cells = BYTES_A_CELL * self.start.level_data.ground.area().count() as usize;
        self.archive().most_bytes = bytes.saturating_sub(for_cells).max(bytes / 4);
    }

    pub fn is_busy(&self) -> bool {
        self.archive.try_lock().is_err()
    }

    pub fn archive(&self) -> MutexGuard<'_, Archive> {
        self.archive.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn tick(&self, attempt: &mut Attempt, input: Input) -> Ending {
        let Attempt { world, trail, last, is_fruitful, events, budget } = attempt;
        if budget.spend(self.classifier.tick_cost(world)).is_none() {
            return Break(None);
        }
        self.classifier.advance(world, input, events);
        trail.push(input, cell_of(world.hero().middle()));
        let verdict = (self.quest.judge)(world);
        if verdict == Verdict::Failed {
            return Break(None);
        }
        if verdict == Verdict::Met || matches!(world.status(), Status::Won | Status::Left) {
            let mut archive = self.archive();
            archive.note_end(world, &self.classifier, trail);
            let inputs = (verdict == Verdict::Met).then(|| archive.inputs(trail)).flatten();
            return Break(inputs.map(|inputs| Box::new(FoundRun { inputs, world: world.clone() })));
        }
        if world.status() != Status::Running || (is_dying(world) && !trail.reckless) {
            return Break(None);
        }
        if world.hero().is_present() && world.tick().is_multiple_of(LOOKS_EVERY) {
            let key = self.classifier.key(world);
            *is_fruitful |= last.replace(key) != Some(key)
                && self.archive().offer(world, key, &self.classifier, trail);
        }
        Continue(())
    }

    fn attempt(&self, rng: &mut Rng, events: &mut Events, budget: &mut Budget) -> Ending {
        let Some(Try { world, trail, course }) =
            self.archive().choose(&self.classifier, rng, budget)
        else {
            return Break(None);
        };
        let attempt = &mut Attempt { world, trail, last: None, is_fruitful: false, events, budget };
        let mut toward = course.get(1).map_or(glam::IVec2::ZERO, |next| *next - course[0]);
        // The way across matters even where the course begins straight up or down.
        if let Some(far) = course.get(3).filter(|_| toward.x == 0) {
            toward.x = (far.x - course[0].x).signum();
        }
        let guided = self.quest.guide.as_ref().and_then(|guide| guide.onward(&attempt.world, rng));
        if let Some(inputs) = guided.filter(|_| rng.one_in(3)) {
            inputs.iter().take(GUIDED_FOR).try_for_each(|input| self.tick(attempt, *input))?;
        } else if moves_freely(attempt.world.hero()) && rng.one_in(2) {
            let mut pilot = Pilot::new(course);
            while let Some(input) = pilot.next(attempt.world.hero()) {
                self.tick(attempt, input)?;
            }
        }
        let mut edit = self.quest.edits.filter(|(_, most)| attempt.trail.edits < *most);
        edit.take_if(|_| rng.one_in(2));
        let mut plans = 1 + rng.below(3);
        while plans > 0 {
            attempt.is_fruitful = false;
            let mut plan = Plan::new(&attempt.world, &mut toward, rng);
            while let Some(input) = plan.next(&attempt.world) {
                self.tick(attempt, input)?;
                if let Some((make, most)) = edit {
                    let cells = make(&mut attempt.world, rng);
                    attempt.trail.edits += cells;
                    edit.take_if(|_| cells > 0);
                    if attempt.trail.edits > most {
                        return Break(None);
                    }
                }
            }
            // A try that is finding new places is worth a little longer.
            let goes_on = attempt.is_fruitful || !attempt.world.hero().is_present();
            plans = (plans - 1).max(goes_on.into());
        }
        Continue(())
    }

    /// Plays these inputs from the start as one try, so that the search can go on from any of it.
    pub fn follow(&self, inputs: &[Input], budget: &mut Budget) -> Option<FoundRun> {
        let (world, trail) = (self.start.clone(), self.archive().first_trail(&self.start));
        let events = &mut Events::default();
        let attempt = &mut Attempt { world, trail, last: None, is_fruitful: false, events, budget };
        let ending = inputs.iter().try_for_each(|input| self.tick(attempt, *input));
        ending.break_value()?.map(|found| *found)
    }

    /// With one thread, the same seed and effort always give the same answer.
    pub fn run(&self, seed: u64, effort: Effort, budget: &mut Budget) -> Result<FoundRun, GaveUp> {
        let (mut rng, mut events) = (Rng::new(seed), Events::default());
        let end = budget.ticks().saturating_add(effort.ticks);
        let unfollowed = self.unfollowed.lock().ok().and_then(|mut guide| guide.take());
        if let Some(found) = unfollowed.and_then(|guide| self.follow(&guide.inputs, budget)) {
            return Ok(found);
        }
        while budget.spend(1).is_some() && budget.ticks() < end {
            if let Break(Some(found)) = self.attempt(&mut rng, &mut events, budget) {
                return Ok(*found);
            }
            if effort.patience < u64::MAX && self.archive().is_exhausted(effort.patience) {
                return Err(GaveUp::Exhausted);
            }
        }
        Err(GaveUp::OutOfWork)
    }

    /// The same deed, with less wandering.
    pub fn tighten(&self, inputs: Vec<Input>, budget: &mut Budget) -> Vec<Input> {
        tighten(&self.start, &self.classifier, &self.quest.judge, inputs, budget)
    }
}
