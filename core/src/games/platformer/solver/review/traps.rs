//! Finds the states from which there is no win, and no death that helps.
//!
//! Each state of the survey that is not known to be safe is a suspect. The way to it is played
//! again, and the first state on it past the last safe one is put to the bound and then to a
//! search. That either makes it safe, with all that leads to it, or shows where the trap begins.

use super::causes::{self, Cause};
use super::survey::{SafeStates, Survey, is_at_rest, state_of};
use super::{Subject, search};
use crate::base::math::Pos;
use crate::games::platformer::PlatformerWorld;
use crate::games::platformer::sim::collide::cell_of;
use crate::games::platformer::solver::budget::Budget;
use crate::games::platformer::solver::place::place_of;
use crate::games::platformer::solver::quest::{Quest, Verdict, is_dying};
use crate::games::platformer::solver::refute::is_hopeless;
use crate::games::platformer::solver::route::{Route, Stepper, play};
use crate::games::platformer::solver::search::{Effort, GaveUp};
use crate::games::platformer::solver::tighten::tighten;
use crate::sim::input::Input;
use crate::sim::review::Trap;
use crate::sim::simulation::{Simulation, Status};
use rustc_hash::FxHashSet;

/// In ticks: for the survey, and for all that follows it.
const FOR_THE_SURVEY: u64 = 4_000_000;
const FOR_SUSPECTS: u64 = 11_000_000;
const FOR_AN_ESCAPE: Effort = Effort { ticks: 4_000_000, patience: 25 };
const RESTS_FOR: usize = 45;
const MOST_TRAPS: usize = 12;

/// What a mend needs to know of a trap.
pub struct TrapEntrance {
    pub world: PlatformerWorld,
    pub way_in: Vec<Input>,
    pub cause: Cause,
}

pub struct Traps<'a> {
    /// In the order of the review's traps.
    pub entries: Vec<TrapEntrance>,
    pub safe: SafeStates<'a>,
}

/// To come to a state that is known to be safe, or to the end.
pub fn rejoin<'a>(subject: &Subject, safe: &'a SafeStates) -> Quest<'a> {
    let judge = |world: &mut PlatformerWorld| {
        let is_safe = || world.tick().is_multiple_of(4) && is_at_rest(world) && safe.holds(world);
        Verdict::of(matches!(world.status(), Status::Won | Status::Left) || is_safe())
    };
    Quest {
        ends: subject.finish.ends.clone(),
        guide: subject.finish.guide.clone(),
        ..Quest::until(judge)
    }
}

/// As [`rejoin`], where a death may be the way out.
fn escape<'a>(subject: &Subject, safe: &'a SafeStates, from: &PlatformerWorld) -> Quest<'a> {
    let (quest, hero) = (rejoin(subject, safe), *from.hero());
    let rejoins = quest.judge.clone();
    let judge = move |world: &mut PlatformerWorld| {
        // With no checkpoints, the hero comes back beside the spikes only by having lingered there.
        if is_dying(world) && !world.level_data.has_checkpoints {
            world.heroes[0].home = hero.home;
        }
        let begins_afresh = world.status() == Status::Lost && hero.lives == 1;
        if begins_afresh { Verdict::Met } else { rejoins(world) }
    };
    Quest { judge: Quest::until(judge).judge, spends_lives: true, ..quest }
}

/// Whether nothing can be won from a world, even by a death that leads back to `home`, where the
/// hero was last safe before the trap.
fn is_certain(world: &PlatformerWorld, home: [Pos; 2], budget: &mut Budget) -> bool {
    let mut prompt = world.clone();
    prompt.heroes[0].home = home;
    let is_the_same = world.level_data.has_checkpoints || world.hero().home == home;
    is_hopeless(world, budget) && (is_the_same || is_hopeless(&prompt, budget))
}

struct Finder<'a> {
    subject: &'a Subject<'a>,
    route: Option<&'a Route<'a>>,
    survey: Survey<'a>,
    traps: Traps<'a>,
    /// The traps as the review has them.
    found: Vec<Trap>,
    /// The states that lie beyond a trap, or beyond a suspect that could not be decided.
    settled: FxHashSet<u64>,
}

/// A world at rest on the way to a suspect, and its tick.
type RestPoint = (usize, PlatformerWorld);

impl Finder<'_> {
    fn settle(&mut self, stops: &[RestPoint]) -> FxHashSet<usize> {
        let classifier = &self.subject.classifier;
        let states = Vec::from_iter(stops.iter().map(|(_, world)| state_of(world, classifier)));
        let beyond = self.survey.beyond(states.iter().copied());
        self.settled.extend(beyond.iter().map(|node| self.survey.nodes[*node].state).chain(states));
        beyond
    }

    /// `stops` begin at the trap's first state. `before` is the last world that was not in it.
    fn report(
        &mut self,
        before: &PlatformerWorld,
        stops: &[RestPoint],
        way: &[Input],
        is_hopeless_there: bool,
        budget: &mut Budget,
    ) {
        let beyond = self.settle(stops);
        let (subject, (tick, world), within) =
            (self.subject, &stops[0], self.survey.cells_of(&beyond));
        let (cell, cause) =
            (cell_of(world.hero().middle()), causes::of(before, world, &within, self.route));
        let is_same = |(trap, entry): (&Trap, &TrapEntrance)| {
            let is_one_place = trap.within.get(cell) && within.get(trap.cell);
            entry.cause == cause && (is_one_place || cause != Cause::NoWayOut)
        };
        if self.found.iter().zip(&self.traps.entries).any(is_same) {
            return;
        }
        let (classifier, state, treasure) =
            (&subject.classifier, state_of(world, &subject.classifier), world.state.gone.clone());
        let arrives = Quest::until(|world| {
            let is_as_poor = !classifier.counts_treasure() || world.state.gone == treasure;
            Verdict::of(is_at_rest(world) && is_as_poor && state_of(world, classifier) == state)
        });
        let tight =
            tighten(&subject.start, classifier, &arrives.judge, way[..*tick].to_vec(), budget);
        // After a moment's rest the hero's speed is gone, and the last safe place is in the trap too.
        let rested = [&tight[..], &[Input::NONE; RESTS_FOR]].concat();
        let ways =
            [tight, rested].into_iter().chain(is_hopeless_there.then(|| way[..*tick].to_vec()));
        let mut ways = Vec::from_iter(
            ways.map(|way| (play(&subject.start, &way, classifier, &mut |_, _| {}), way)),
        );
        let certain =
            ways.iter().position(|(world, _)| is_at_rest(world) && is_hopeless(world, budget));
        let ((world, way_in), is_certain) =
            (ways.swap_remove(certain.unwrap_or(0)), certain.is_some());
        let (why, evidence) =
            (cause.in_words(subject, world.hero()), subject.evidence(way_in.clone(), way_in.len()));
        self.found.push(Trap {
            cell,
            is_certain,
            why,
            within,
            way_in: evidence,
            mends: Vec::new(),
        });
        self.traps.entries.push(TrapEntrance { world, way_in, cause });
        subject.reviewer.note(|review| review.traps = self.found.clone());
    }

    /// Says whether the search has found a way out, and if not, why.
    fn try_to_escape(&mut self, from: &PlatformerWorld, budget: &mut Budget) -> Result<(), GaveUp> {
        let quest = escape(self.subject, &self.traps.safe, from);
        let found = search(from.clone(), quest.clone()).run(0, FOR_AN_ESCAPE, budget)?;
        let (mut world, mut passed) = (from.clone(), vec![from.clone()]);
        let mut stepper = Stepper::new(&self.subject.classifier, budget);
        for input in found.inputs {
            stepper.step(&mut world, input).ok_or(GaveUp::OutOfWork)?;
            (quest.judge)(&mut world);
            passed.extend(
                (world.tick().is_multiple_of(4) && is_at_rest(&world)).then(|| world.clone()),
            );
        }
        drop(quest);
        passed.iter().for_each(|world| self.traps.safe.add(world, &self.survey));
        Ok(())
    }

    fn examine(&mut self, node: usize, budget: &mut Budget) -> Option<()> {
        let (subject, way) = (self.subject, self.survey.way_to(node));
        let (classifier, mut stops, mut last) = (&subject.classifier, Vec::new(), None);
        let end = play(&subject.start, &way, classifier, &mut |tick, world| {
            let is_looked_at = (world.tick().is_multiple_of(4) && is_at_rest(world)) || tick == 0;
            let state = is_looked_at.then(|| (state_of(world, classifier), world.treasure()));
            if state.is_some() && std::mem::replace(&mut last, state) != state {
                stops.push((tick, world.clone()));
            }
        });
        budget.spend(way.len() * classifier.tick_cost(&end))?;
        let mut first = 1;
        loop {
            let last_safe = stops.iter().rposition(|(_, world)| self.traps.safe.holds(world));
            first = first.max(last_safe.map_or(0, |last| last + 1));
            let unsafe_stops = stops.get(first..).filter(|stops| !stops.is_empty())?;
            if unsafe_stops.iter().any(|(_, it)| self.settled.contains(&state_of(it, classifier))) {
                self.settle(&stops[stops.len() - 1..]);
                break;
            }
            let home = unsafe_stops[0].1.hero().home;
            if is_certain(&end, home, budget) {
                first += unsafe_stops.partition_point(|(_, it)| !is_certain(it, home, budget));
                let trapped = stops.get(first..).filter(|stops| !stops.is_empty())?;
                self.report(&stops[first - 1].1, trapped, &way, true, budget);
                break;
            }
            self.route?;
            match self.try_to_escape(&unsafe_stops[0].1, budget) {
                Ok(()) => continue,
                Err(GaveUp::Exhausted) => {
                    self.report(&stops[first - 1].1, unsafe_stops, &way, false, budget)
                }
                Err(GaveUp::OutOfWork) => _ = self.settle(unsafe_stops),
            }
            break;
        }
        Some(())
    }

    fn is_suspect(&self, node: usize) -> bool {
        let node = &self.survey.nodes[node];
        is_at_rest(&node.world)
            && !self.settled.contains(&node.state)
            && !self.traps.safe.holds(&node.world)
    }

    /// Those in a place where no state is safe come first, and then the first at each place.
    fn suspects(&self) -> Vec<usize> {
        let (nodes, mut seen) = (&self.survey.nodes, FxHashSet::default());
        let place = |node: usize| place_of(&nodes[node].world);
        let (mut suspects, others): (Vec<_>, Vec<_>) =
            (0..nodes.len()).partition(|node| self.is_suspect(*node));
        let cleared = FxHashSet::from_iter(others.into_iter().map(place));
        suspects.sort_by_cached_key(|node| {
            (cleared.contains(&place(*node)), !seen.insert(place(*node)))
        });
        suspects
    }

    /// Asks the bound of one suspect in each cell that none is safe in, and in each lasting state.
    fn find_certain(&mut self, until: u64, budget: &mut Budget) {
        let (mut cells, mut lasting) = (FxHashSet::default(), FxHashSet::default());
        for node in self.suspects() {
            let world = &self.survey.nodes[node].world;
            let is_new = self.is_suspect(node)
                && (cells.insert(cell_of(world.hero().middle()))
                    | lasting.insert(self.subject.classifier.lasting(world)));
            if is_new && self.goes_on(until, budget) && is_hopeless(world, budget) {
                self.examine(node, budget);
            }
        }
    }

    fn goes_on(&self, until: u64, budget: &Budget) -> bool {
        budget.ticks() < until && !budget.is_spent() && self.found.len() < MOST_TRAPS
    }
}

/// Notes each trap as it is found. Without a route nothing is known to be safe, so only traps that
/// are certain are looked for.
pub fn find<'a>(subject: &'a Subject, route: Option<&'a Route>, budget: &mut Budget) -> Traps<'a> {
    let (start, classifier) = (&subject.start, &subject.classifier);
    let (mut survey, mut safe) =
        (Survey::new(start, classifier), SafeStates::new(start, classifier));
    let stepper = &mut Stepper::new(classifier, budget);
    route.iter().for_each(|route| survey.follow(&route.inputs, stepper));
    survey.wander(FOR_THE_SURVEY, stepper);
    if let Some(route) = route {
        play(start, &route.inputs, classifier, &mut |tick, world| {
            if tick == 0 || is_at_rest(world) {
                safe.add(world, &survey);
            }
        });
    }
    let (traps, (found, settled)) = (Traps { entries: Vec::new(), safe }, Default::default());
    let mut finder = Finder { subject, route, survey, traps, found, settled };
    let until = budget.ticks() + FOR_SUSPECTS;
    finder.find_certain(until - FOR_SUSPECTS * 3 / 4, budget);
    for node in finder.suspects().into_iter().filter(|_| route.is_some()) {
        if finder.goes_on(until, budget) && finder.is_suspect(node) {
            finder.examine(node, budget);
        }
    }
    subject.reviewer.note(|review| review.has_looked_for_traps = route.is_some());
    finder.traps
}
