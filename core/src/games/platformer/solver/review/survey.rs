//! Where a careless player can get to, and which of those states are known to lead to the end.
//!
//! A state is a place, with all that has been done to the level for good. Treasure is left out,
//! or every set of it would be a state; of two worlds in one state, the poorer is kept.

use super::MOST_BYTES;
use crate::base::grid::Grid;
use crate::base::rng::Rng;
use crate::games::platformer::sim::collide::cell_of;
use crate::games::platformer::sim::entity::EntityTag;
use crate::games::platformer::sim::missile::Load;
use crate::games::platformer::solver::moves::Plan;
use crate::games::platformer::solver::place::{coarse, hash, place_of};
use crate::games::platformer::solver::progress::bytes_of;
use crate::games::platformer::solver::quest::is_dying;
use crate::games::platformer::solver::route::Stepper;
use crate::games::platformer::solver::state::StateClassifier;
use crate::games::platformer::solver::steps::{Holds, Steps};
use crate::games::platformer::{Mode, PlatformerWorld};
use crate::sim::input::Input;
use crate::sim::simulation::{Simulation, Status};
use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// It ends sooner once every state has been tried from so often.
const ENOUGH_TRIES: u32 = 24;
/// The sets of treasure that are remembered for one state.
const MOST_NEEDS: usize = 6;

/// Whether the hero could stay as the world is. Only such states are joined by edges: two jumps
/// may pass through one cell of air, and neither lead to where the other does.
pub fn is_at_rest(world: &PlatformerWorld) -> bool {
    let (hero, state) = (world.hero(), &world.state);
    (hero.is_standing() && hero.floor.is_some() || hero.mode == Mode::Float)
        && state.cast.board.speeches.is_empty()
        && !state.missiles.iter().any(|missile| matches!(missile.load, Load::Dynamite))
}

pub fn state_of(world: &PlatformerWorld, classifier: &StateClassifier) -> u64 {
    let checkpoint = world.level_data.has_checkpoints.then(|| coarse(world.hero().home[0], 256));
    hash((classifier.lasting(world), place_of(world), checkpoint))
}

pub struct Node {
    pub world: Box<PlatformerWorld>,
    pub state: u64,
    step: u32,
    /// The last node at rest on the way to it, which may be itself.
    rest: usize,
    next: Vec<usize>,
    previous: Vec<usize>,
}

pub struct Survey<'a> {
    classifier: &'a StateClassifier,
    pub nodes: Vec<Node>,
    by_state: FxHashMap<u64, usize>,
    steps: Steps,
    /// The nodes by how often they have been tried from, and how common their place is.
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    variants: FxHashMap<u64, u32>,
    bytes: usize,
}

struct Walk {
    world: PlatformerWorld,
    step: u32,
    since: Holds,
    rest: usize,
}

impl<'a> Survey<'a> {
    pub fn new(start: &PlatformerWorld, classifier: &'a StateClassifier) -> Self {
        let (nodes, by_state, steps, queue, variants, bytes) = Default::default();
        let mut survey = Self { classifier, nodes, by_state, steps, queue, variants, bytes };
        survey.look(&mut Walk { world: start.clone(), step: 0, since: Holds::default(), rest: 0 });
        survey
    }

    fn walk_from(&self, node: usize) -> Walk {
        let Node { world, step, rest, .. } = &self.nodes[node];
        Walk { world: (**world).clone(), step: *step, since: Holds::default(), rest: *rest }
    }

    fn look(&mut self, Walk { world, step, since, rest }: &mut Walk) {
        let (state, fresh) = (state_of(world, self.classifier), self.nodes.len());
        let known = self.by_state.get(&state).copied();
        if known.is_none() && self.bytes + self.steps.bytes() > MOST_BYTES {
            return;
        }
        let node = known.unwrap_or(fresh);
        let last = if is_at_rest(world) { std::mem::replace(rest, node) } else { node };
        let is_poorer = |old: &Node| {
            self.classifier.counts_treasure() && world.treasure() < old.world.treasure()
        };
        if self.nodes.get(node).is_none_or(is_poorer) {
            *step = self.steps.keep(*step, since);
            let (next, previous) = Default::default();
            let new = Node {
                world: Box::new(world.clone()),
                state,
                step: *step,
                rest: *rest,
                next,
                previous,
            };
            let variants = self.variants.entry(place_of(world)).or_default();
            let airborne = u32::from(world.hero().mode == Mode::Air);
            self.queue.push(Reverse((3 * airborne + (4 * *variants).isqrt(), node)));
            match self.nodes.get_mut(node) {
                Some(old) => (old.world, old.step, old.rest) = (new.world, new.step, new.rest),
                None => {
                    (*variants, self.bytes) = (*variants + 1, self.bytes + bytes_of(world));
                    self.by_state.insert(state, node);
                    self.nodes.push(new);
                }
            }
        }
        if last != node && !self.nodes[last].next.contains(&node) {
            self.nodes[last].next.push(node);
            self.nodes[node].previous.push(last);
        }
    }

    /// Gives nothing when the walk is over.
    fn tick(&mut self, walk: &mut Walk, input: Input, stepper: &mut Stepper) -> Option<()> {
        stepper.step(&mut walk.world, input)?;
        walk.since.push(input);
        if walk.world.hero().is_present() && walk.world.tick().is_multiple_of(4) {
            self.look(walk);
        }
        (walk.world.status() == Status::Running).then_some(())
    }

    /// Takes in the states of a run from the start, however deep in the level they lie.
    pub fn follow(&mut self, inputs: &[Input], stepper: &mut Stepper) {
        let walk = &mut self.walk_from(0);
        inputs.iter().try_for_each(|input| self.tick(walk, *input, stepper));
    }

    /// Wanders from every state alike, and spends no life.
    pub fn wander(&mut self, ticks: u64, stepper: &mut Stepper) {
        let (mut rng, end) = (Rng::new(0), stepper.budget.ticks() + ticks);
        while stepper.budget.ticks() < end && !stepper.budget.is_spent() {
            let Some(Reverse((tries, node))) = self.queue.pop().filter(|it| it.0.0 < ENOUGH_TRIES)
            else {
                return;
            };
            self.queue.push(Reverse((tries + 1, node)));
            let (walk, mut way) = (&mut self.walk_from(node), IVec2::ZERO);
            (0..1 + rng.below(3)).try_for_each(|_| {
                let mut plan = Plan::new(&walk.world, &mut way, &mut rng);
                while let Some(input) = plan.next(&walk.world) {
                    self.tick(walk, input, stepper).filter(|()| !is_dying(&walk.world))?;
                }
                Some(())
            });
        }
    }

    pub fn way_to(&self, node: usize) -> Vec<Input> {
        self.steps.inputs(self.nodes[node].step, &Holds::default())
    }

    /// The nodes at rest that have been seen to follow from these states.
    pub fn beyond(&self, states: impl IntoIterator<Item = u64>) -> FxHashSet<usize> {
        let first = states.into_iter().filter_map(|state| self.by_state.get(&state));
        let mut open = Vec::from_iter(first.copied());
        let mut found = FxHashSet::from_iter(open.iter().copied());
        while let Some(node) = open.pop() {
            open.extend(self.nodes[node].next.iter().filter(|next| found.insert(**next)));
        }
        found
    }

    pub fn cells_of(&self, nodes: &FxHashSet<usize>) -> Grid<bool> {
        nodes.iter().map(|node| (cell_of(self.nodes[*node].world.hero().middle()), true)).collect()
    }
}

/// The states from which the end is known to be reached.
pub struct SafeStates<'a> {
    classifier: &'a StateClassifier,
    /// A bit for each treasure, if treasure matters.
    treasure: Vec<u32>,
    /// For each state, the sets of treasure with any of which it is safe.
    needs: FxHashMap<u64, Vec<Vec<u32>>>,
}

fn holds(had: &[u32], need: &[u32]) -> bool {
    need.iter().zip(had.iter().chain([&0].into_iter().cycle())).all(|(need, had)| need & !had == 0)
}

impl<'a> SafeStates<'a> {
    pub fn new(start: &PlatformerWorld, classifier: &'a StateClassifier) -> Self {
        let (level_data, mut all) = (&start.level_data, start.state.clone());
        let treasure = level_data.tagged(EntityTag::Treasure);
        treasure.filter(|_| classifier.counts_treasure()).for_each(|id| all.set_gone(id, true));
        Self { classifier, treasure: all.gone, needs: FxHashMap::default() }
    }

    pub fn holds(&self, world: &PlatformerWorld) -> bool {
        let needs = self.needs.get(&state_of(world, self.classifier));
        needs.into_iter().flatten().any(|need| holds(&world.state.gone, need))
    }

    /// Adds a world from which the end has been reached, and all that the survey has seen lead to it.
    pub fn add(&mut self, world: &PlatformerWorld, survey: &Survey) {
        let need = world.state.gone.iter().zip(&self.treasure).map(|(gone, all)| gone & all);
        let (need, first) = (Vec::from_iter(need), state_of(world, self.classifier));
        let mut open = vec![first];
        while let Some(state) = open.pop() {
            let needs = self.needs.entry(state).or_default();
            let is_full = needs.len() >= MOST_NEEDS && state != first;
            if !is_full && !needs.iter().any(|less| holds(&need, less)) {
                needs.retain(|more| !holds(more, &need));
                needs.push(need.clone());
                let previous =
                    survey.by_state.get(&state).map(|node| &survey.nodes[*node].previous);
                open.extend(previous.into_iter().flatten().map(|node| survey.nodes[*node].state));
            }
        }
    }
}
