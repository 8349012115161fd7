//! Rollback: ticks are played on predicted inputs, and played again where the true ones differ.

use super::dedupe::EventDeduper;
use super::inputs::InputLog;
use std::collections::VecDeque;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::FrameInputs;
use triptych_core::sim::simulation::World;

/// One tick: its inputs, what happened in it, and the world after it.
pub struct Step {
    pub inputs: FrameInputs,
    pub events: Events,
    pub world: World,
}

pub struct RollbackTimeline {
    pub inputs: InputLog,
    /// How many ticks were played on everyone's true input, and the world after them.
    confirmed: usize,
    pub(super) confirmed_world: World,
    /// The ticks after those.
    predicted: VecDeque<Step>,
    deduper: EventDeduper,
    /// How many there have been, and the ticks that they undid.
    pub rollbacks: (usize, usize),
}

impl RollbackTimeline {
    pub fn new(world: World, players: usize) -> Self {
        Self {
            inputs: InputLog::new(players),
            confirmed: 0,
            confirmed_world: world,
            predicted: VecDeque::new(),
            deduper: EventDeduper::default(),
            rollbacks: (0, 0),
        }
    }

    /// As far as it has been played, predictions and all.
    pub fn world(&self) -> &World {
        self.predicted.back().map_or(&self.confirmed_world, |step| &step.world)
    }

    pub fn confirmed(&self) -> usize {
        self.confirmed
    }

    /// How many ticks have been played and are not confirmed.
    pub fn predicted(&self) -> usize {
        self.predicted.len()
    }

    /// Plays one more tick. `fresh` gets the events that have not been told before.
    pub fn step(&mut self, fresh: &mut Events) {
        let tick = self.confirmed + self.predicted.len();
        let (inputs, mut world) = (self.inputs.predict(tick), self.world().clone());
        let mut events = Events::default();
        world.step(&inputs, &mut events);
        self.deduper.sift(tick, events.clone(), fresh);
        self.predicted.push_back(Step { inputs, events, world });
    }

    /// Plays again from the first tick that was predicted wrongly, if one was.
    pub fn correct(&mut self, fresh: &mut Events) {
        let is_right = |(step, tick): &(&Step, usize)| step.inputs == self.inputs.predict(*tick);
        let right = self.predicted.iter().zip(self.confirmed..).take_while(is_right).count();
        let undone = self.predicted.drain(right..).count();
        if undone > 0 {
            self.rollbacks = (self.rollbacks.0 + 1, self.rollbacks.1 + undone);
            self.deduper.roll_back(self.confirmed + right);
            (0..undone).for_each(|_| self.step(fresh));
        }
    }

    /// The next tick that will never be played again, if there is one.
    pub fn confirm(&mut self) -> Option<Step> {
        let (inputs, tick) = (&self.inputs, self.confirmed);
        let is_true =
            |step: &mut Step| inputs.is_complete(tick) && step.inputs == inputs.predict(tick);
        let step = self.predicted.pop_front_if(is_true)?;
        (self.confirmed, self.confirmed_world) = (tick + 1, step.world.clone());
        Some(step)
    }
}
