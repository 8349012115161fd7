//! A run that can be looked at anywhere along its length.

use super::budget::Budget;
use super::state::StateClassifier;
use crate::games::platformer::{Hero, PlatformerWorld};
use crate::sim::event::Events;
use crate::sim::input::Input;

const KEYFRAME_EVERY: usize = 32;

pub struct Route<'a> {
    pub classifier: &'a StateClassifier,
    pub inputs: Vec<Input>,
    /// Before each input, and after the last.
    pub heroes: Vec<Hero>,
    keyframes: Vec<PlatformerWorld>,
}

/// Plays inputs from a world, and shows `look` each world on the way with the ticks before it.
pub fn play(
    start: &PlatformerWorld,
    inputs: &[Input],
    classifier: &StateClassifier,
    look: &mut dyn FnMut(usize, &PlatformerWorld),
) -> PlatformerWorld {
    let (mut world, events) = (start.clone(), &mut Events::default());
    look(0, &world);
    for (tick, input) in inputs.iter().enumerate() {
        classifier.advance(&mut world, *input, events);
        look(tick + 1, &world);
    }
    world
}

impl<'a> Route<'a> {
    pub fn new(
        start: &PlatformerWorld,
        inputs: Vec<Input>,
        classifier: &'a StateClassifier,
    ) -> Self {
        let (mut heroes, mut keyframes) = (Vec::new(), Vec::new());
        play(start, &inputs, classifier, &mut |tick, world| {
            heroes.push(*world.hero());
            keyframes.extend(tick.is_multiple_of(KEYFRAME_EVERY).then(|| world.clone()));
        });
        Self { classifier, inputs, heroes, keyframes }
    }

    /// After so many ticks, or at its end if it has fewer.
    pub fn world_at(&self, tick: usize) -> PlatformerWorld {
        let (tick, keyframe) =
            (tick.min(self.inputs.len()), tick.min(self.inputs.len()) / KEYFRAME_EVERY);
        let inputs = &self.inputs[keyframe * KEYFRAME_EVERY..tick];
        play(&self.keyframes[keyframe], inputs, self.classifier, &mut |_, _| {})
    }
}

/// Steps worlds at a budget's cost.
pub struct Stepper<'a, 'b> {
    pub classifier: &'a StateClassifier,
    pub budget: &'a mut Budget<'b>,
    events: Events,
}

impl<'a, 'b> Stepper<'a, 'b> {
    pub fn new(classifier: &'a StateClassifier, budget: &'a mut Budget<'b>) -> Self {
        Self { classifier, budget, events: Events::default() }
    }

    /// Gives nothing once the budget is spent.
    #[inline]
    pub fn step(&mut self, world: &mut PlatformerWorld, input: Input) -> Option<()> {
        self.budget.spend(self.classifier.tick_cost(world))?;
        self.classifier.advance(world, input, &mut self.events);
        Some(())
    }
}
