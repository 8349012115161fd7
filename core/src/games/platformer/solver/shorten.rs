//! Cuts out of a winning run the stretches that only come back to where they began.

use super::budget::{Budget, ITEMS_A_TICK};
use super::state::StateClassifier;
use crate::base::math::SubPx;
use crate::games::platformer::PlatformerWorld;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::simulation::{Simulation, Status};
use rustc_hash::FxHashMap;

/// The work that may go into trying cuts: a few tenths of a second's.
const EFFORT: usize = 2_000_000 * ITEMS_A_TICK;
const LEAST_CUT: usize = 20;

struct Stepper<'a, 'b> {
    classifier: &'a StateClassifier,
    budget: &'a mut Budget<'b>,
    events: Events,
    effort: usize,
}

impl Stepper<'_, '_> {
    /// Gives nothing once the budget is spent.
    fn step(&mut self, world: &mut PlatformerWorld, input: Input) -> Option<()> {
        self.budget.spend(self.classifier.tick_cost(world))?;
        self.classifier.advance(world, input, &mut self.events);
        Some(())
    }

    /// The tick at which the inputs win from this world, never having fewer than `lives`.
    fn wins_in(
        &mut self,
        mut world: PlatformerWorld,
        inputs: &[Input],
        lives: u8,
    ) -> Option<usize> {
        for (tick, input) in inputs.iter().enumerate() {
            self.step(&mut world, *input)?;
            self.effort = self.effort.saturating_sub(self.classifier.tick_cost(&world));
            if world.hero().lives < lives || world.status() != Status::Running {
                return (world.status() == Status::Won).then_some(tick + 1);
            }
        }
        None
    }
}

/// If the budget runs out, the rest of the run is left as it is.
pub fn shorten(
    start: &PlatformerWorld,
    classifier: &StateClassifier,
    inputs: Vec<Input>,
    budget: &mut Budget,
) -> Vec<Input> {
    let spot = |world: &PlatformerWorld| {
        let hero = world.hero();
        (hero.is_standing()).then(|| {
            (classifier.key(world).class, hero.feet.x.0 / SubPx::whole(8).0, hero.feet.y.0)
        })
    };
    let mut stepper = Stepper { classifier, budget, events: Events::default(), effort: EFFORT };
    let mut world = start.clone();
    let (mut visits, mut lives) = (FxHashMap::<_, Vec<usize>>::default(), world.hero().lives);
    for tick in 0..inputs.len() {
        if let Some(spot) = spot(&world) {
            visits.entry(spot).or_default().push(tick);
        }
        if stepper.step(&mut world, inputs[tick]).is_none() {
            return inputs;
        }
        lives = lives.min(world.hero().lives);
    }
    let (mut world, mut kept) = (start.clone(), Vec::new());
    let (mut tick, mut end) = (0, inputs.len());
    while tick < end && stepper.effort > 0 {
        let later = (tick % 4 == 0).then(|| visits.get(&spot(&world)?)).flatten();
        let later = later
            .into_iter()
            .flatten()
            .rev()
            .copied()
            .filter(|then| (tick + LEAST_CUT..end).contains(then));
        let cut = later.step_by(3).take(4).find_map(|then| {
            Some((then, then + stepper.wins_in(world.clone(), &inputs[then..end], lives)?))
        });
        (tick, end) = cut.unwrap_or((tick, end));
        if stepper.step(&mut world, inputs[tick]).is_none() {
            break;
        }
        kept.push(inputs[tick]);
        tick += 1;
    }
    [&kept, &inputs[tick..end]].concat()
}
