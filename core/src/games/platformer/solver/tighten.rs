//! Turns a run that wanders into one that does the same with purpose.
//!
//! The run's places, each with what had been done by then, are its waypoints. Each keeps the
//! cheapest known world that has come to it, which is at first the run's own. From each in turn a
//! few moves are tried, and whichever reaches a later waypoint more cheaply takes its place.

use super::budget::Budget;
use super::moves::{Plan, moves_freely, steering};
use super::pilot::{Course, Pilot};
use super::place::hash;
use super::place::place_of;
use super::quest::{Judge, Verdict};
use super::route::{Stepper, play};
use super::state::StateClassifier;
use super::steps::{Holds, Steps};
use crate::base::rng::Rng;
use crate::games::platformer::sim::collide::cell_of;
use crate::games::platformer::{Mode, PlatformerWorld};
use crate::sim::button::Button;
use crate::sim::input::Input;
use crate::sim::simulation::{Simulation, Status};
use glam::IVec2;
use rustc_hash::FxHashMap;

/// The work that it may take, in ticks: so much for each tick of the run, and so much in all.
const WORK_A_TICK: u64 = 120;
const MOST_WORK: u64 = 12_000_000;
/// In ticks, so that a run with less fidgeting wins over one that is a little quicker.
const PER_KEY: u32 = 3;
const PER_JUMP: u32 = 10;
const PER_HARM: u32 = 600;
const TRIES: usize = 5;
/// From the furthest waypoints that a cheaper run has reached, before that run is given up.
const RESCUES: usize = 500;
const LOOKS_AHEAD: usize = 14;

struct Waypoint {
    /// When the run was last here.
    tick: usize,
    cell: IVec2,
    lives: u8,
    world: PlatformerWorld,
    cost: u32,
    step: u32,
}

struct Tightener<'a, 'b> {
    stepper: Stepper<'a, 'b>,
    judge: &'a Judge<'a>,
    run: &'a [Input],
    /// The last is the run's end.
    waypoints: Vec<Waypoint>,
    by_name: FxHashMap<u64, usize>,
    steps: Steps,
    /// The furthest waypoint that has been reached more cheaply than by the run.
    furthest: usize,
}

/// A try under way, from the waypoint `from`.
struct Attempt {
    from: usize,
    world: PlatformerWorld,
    cost: u32,
    step: u32,
    since: Holds,
    place: u64,
}

fn is_waypoint(world: &PlatformerWorld) -> bool {
    world.hero().is_present() && !matches!(world.hero().mode, Mode::Air | Mode::Dashing)
}

fn name_of(world: &PlatformerWorld, place: u64, classifier: &StateClassifier) -> u64 {
    let treasure = if classifier.counts_treasure() { world.treasure() } else { 0 };
    hash((place, classifier.lasting(world), treasure))
}

/// Steps a world by `step`, and returns what that costs.
fn cost_of(
    world: &mut PlatformerWorld,
    input: Input,
    step: impl FnOnce(&mut PlatformerWorld) -> Option<()>,
) -> Option<u32> {
    let (held, hearts) = (world.hero().held, world.hero().hearts);
    step(world)?;
    let keys = PER_KEY * (input.bits() ^ held.bits()).count_ones();
    let jumps = PER_JUMP * u32::from(input.since(held).holds(Button::JUMP));
    Some(1 + keys + jumps + PER_HARM * u32::from(world.hero().hearts < hearts))
}

impl Tightener<'_, '_> {
    /// Gives nothing when the try is over.
    fn tick(&mut self, attempt: &mut Attempt, input: Input) -> Option<()> {
        let Attempt { from, world, cost, step, since, place } = attempt;
        *cost += cost_of(world, input, |world| self.stepper.step(world, input))?;
        since.push(input);
        let verdict = (self.judge)(world);
        let reached = match verdict {
            Verdict::Failed => return None,
            Verdict::Met => Some(self.waypoints.len() - 1),
            Verdict::Open if world.status() != Status::Running => return None,
            Verdict::Open if !is_waypoint(world) => None,
            Verdict::Open => Some(place_of(world))
                .filter(|now| std::mem::replace(place, *now) != *now)
                .and_then(|now| self.by_name.get(&name_of(world, now, self.stepper.classifier)))
                .copied(),
        };
        if let Some(index) = reached.filter(|index| index > from) {
            let waypoint = &mut self.waypoints[index];
            if *cost < waypoint.cost && world.hero().lives >= waypoint.lives {
                *step = self.steps.keep(*step, since);
                (waypoint.world, waypoint.cost, waypoint.step) = (world.clone(), *cost, *step);
                self.furthest = self.furthest.max(index);
            }
        }
        let next = &self.waypoints[(*from + 1).min(self.waypoints.len() - 1)];
        (verdict == Verdict::Open && world.hero().lives >= next.lives).then_some(())
    }

    /// The first few kinds of try are the plainest. `waits` lets whatever moves get out of the way.
    fn attempt(&mut self, from: usize, kind: usize, waits: bool, rng: &mut Rng) -> Option<()> {
        let Waypoint { tick, cell, cost, step, ref world, .. } = self.waypoints[from];
        let (world, since) = (world.clone(), Holds::default());
        let attempt = &mut Attempt { from, world, cost, step, since, place: 0 };
        let ahead = &self.waypoints[from + 1..];
        let ahead = &ahead[..ahead.len().min(LOOKS_AHEAD)];
        let aim = if kind == 1 { &ahead[ahead.len().min(3) - 1] } else { rng.pick(ahead)? };
        let (mut way, until) = ((aim.cell - cell).signum(), ahead[ahead.len().min(4) - 1].tick);
        let mut course =
            Course::from_iter([cell].into_iter().chain(ahead.iter().map(|it| it.cell)));
        course.dedup();
        let idle = if waits { rng.below(4) * rng.below(80) } else { 0 };
        (0..idle).try_for_each(|_| self.tick(attempt, Input::NONE))?;
        match kind {
            0 => {
                let run = self.run;
                run[tick..until].iter().try_for_each(|input| self.tick(attempt, *input))
            }
            1 | 2 if moves_freely(attempt.world.hero()) => {
                let mut pilot = Pilot::new(course);
                while let Some(input) = pilot.next(attempt.world.hero()) {
                    self.tick(attempt, input)?;
                }
                Some(())
            }
            1 => {
                let is_climbing = attempt.world.hero().mode == Mode::Climb && way.y != 0;
                let input = steering(if is_climbing { way.with_x(0) } else { way.with_y(0) });
                (0..60).try_for_each(|_| self.tick(attempt, input))
            }
            _ => (0..1 + rng.below(2 + u32::from(waits))).try_for_each(|_| {
                let mut plan = Plan::new(&attempt.world, &mut way, rng);
                while let Some(input) = plan.next(&attempt.world) {
                    self.tick(attempt, input)?;
                }
                Some(())
            }),
        }
    }

    fn pass(&mut self, rng: &mut Rng, until: u64) {
        let (last, mut open) = (self.waypoints.len() - 1, Vec::new());
        for from in 0..last {
            let (cost, is_out_of_work) =
                (self.waypoints[from].cost, self.stepper.budget.ticks() > until);
            let beyond = self.waypoints.get(from + 1..=self.furthest).unwrap_or_default();
            if beyond.iter().any(|later| later.cost <= cost) {
                continue;
            }
            open.push(from);
            // What has been gained so far is lost unless it is carried to the end.
            for kind in 0..if is_out_of_work { 1 } else { TRIES } {
                self.attempt(from, kind, false, rng);
            }
            for _ in 0..if is_out_of_work { RESCUES / 10 } else { RESCUES } {
                if self.furthest != from || from == 0 || self.stepper.budget.is_spent() {
                    break;
                }
                let back = (rng.below(4) * rng.below(4)) as usize;
                let from = open[open.len().saturating_sub(1 + back)];
                self.attempt(from, rng.below(6) as usize, rng.one_in(2), rng);
            }
        }
    }
}

/// `judge` has been met by the run's last tick, and is by that of the run that is returned.
pub fn tighten(
    start: &PlatformerWorld,
    classifier: &StateClassifier,
    judge: &Judge,
    run: Vec<Input>,
    budget: &mut Budget,
) -> Vec<Input> {
    let (mut names, mut last_at) = (Vec::new(), FxHashMap::default());
    play(start, &run, classifier, &mut |tick, world| {
        let name = is_waypoint(world).then(|| name_of(world, place_of(world), classifier));
        let has_arrived = name.is_some() && names.last() != Some(&name);
        last_at.extend(name.filter(|_| has_arrived).map(|name| (name, tick)));
        names.push(name);
    });
    let (mut steps, mut since, mut step) = (Steps::default(), Holds::default(), 0);
    let (mut world, mut cost, mut by_name) = (start.clone(), 0, FxHashMap::default());
    let until = budget.ticks() + MOST_WORK.min(WORK_A_TICK * run.len() as u64);
    let (mut stepper, mut waypoints) = (Stepper::new(classifier, budget), Vec::new());
    for (tick, name) in names.into_iter().enumerate() {
        let name = name.filter(|name| last_at[name] == tick && tick < run.len());
        if name.is_some() || tick == 0 || tick == run.len() {
            by_name.extend(name.map(|name| (name, waypoints.len())));
            step = steps.keep(step, &mut since);
            let (cell, lives) = (cell_of(world.hero().middle()), world.hero().lives);
            waypoints.push(Waypoint { tick, cell, lives, world: world.clone(), cost, step });
        }
        let Some(&input) = run.get(tick) else { break };
        let Some(more) = cost_of(&mut world, input, |world| stepper.step(world, input)) else {
            return run;
        };
        cost += more;
        since.push(input);
    }
    let mut tightener =
        Tightener { stepper, judge, run: &run, waypoints, by_name, steps, furthest: 0 };
    tightener.pass(&mut Rng::new(0), until);
    let end = tightener.waypoints.last().map_or(0, |end| end.step);
    tightener.steps.inputs(end, &Holds::default())
}
