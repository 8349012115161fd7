//! A recorded run: its setup and inputs, with hashes that tell when it no longer plays the same.

mod inputs;
mod playthrough;

pub use inputs::{Inputs, Others};
pub use playthrough::{Leg, Play, Playthrough};

use crate::base::format::{Version, stored};
use crate::base::hash::Digest;
use crate::base::math::Ticks;
use crate::model::game::Tuning;
use crate::model::level::Level;
use crate::model::merge::Merge;
use crate::sim::event::Events;
use crate::sim::input::{FrameInputs, Input};
use crate::sim::setup::Setup;
use crate::sim::simulation::{self, Status, World};
use serde::{Deserialize, Serialize};

const HASH_EVERY: Ticks = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    /// Format 1 differs only in its hashes, which went by position and mean nothing now.
    pub format: Version<2>,
    /// The level's fingerprint when this was recorded.
    pub level: Digest,
    #[serde(default)]
    pub setup: Setup,
    pub inputs: Inputs,
    #[serde(default, skip_serializing_if = "Others::is_empty")]
    pub others: Others,
    /// The state every five seconds, and at the end.
    #[serde(default)]
    pub hashes: Vec<Digest>,
    #[serde(skip)]
    pub comments: String,
}

/// A replay in the making, for a run that is played live.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    pub inputs: Vec<Input>,
    pub others: Others,
    hashes: Vec<Digest>,
}

impl Recording {
    /// Notes the inputs, one for each player, that `world` has just been stepped with.
    pub fn note(&mut self, inputs: &[Input], world: &World) {
        self.others.push(self.inputs.len(), inputs);
        self.inputs.push(inputs.first().copied().unwrap_or_default());
        if self.inputs.len().is_multiple_of(HASH_EVERY as usize)
            || world.status() != Status::Running
        {
            self.hashes.push(world.digest());
        }
    }

    pub fn frame_inputs(&self, tick: usize) -> FrameInputs {
        self.others.beside(&self.inputs, tick)
    }

    /// Forgets all but the first ticks.
    pub fn truncate(&mut self, ticks: usize) {
        if ticks < self.inputs.len() {
            self.inputs.truncate(ticks);
            self.others.truncate(ticks);
            self.hashes.truncate(ticks / HASH_EVERY as usize);
        }
    }

    /// Ends it with the hash of `world`, for a run that is not decided.
    pub fn cut_short(mut self, world: &World) -> Self {
        if self.hashes.len() < self.inputs.len().div_ceil(HASH_EVERY as usize) {
            self.hashes.push(world.digest());
        }
        self
    }

    pub fn into_replay(self, level: &Level, tuning: &Tuning, setup: Setup) -> Replay {
        let (level, inputs) = (level.fingerprint(tuning), Inputs(self.inputs));
        Replay {
            format: Version::NEWEST,
            level,
            setup,
            inputs,
            others: self.others,
            hashes: self.hashes,
            comments: String::new(),
        }
    }
}

pub struct Playback {
    pub world: World,
    /// The level, its tuning or the rules have changed since the recording.
    pub stale: bool,
    hashes: Vec<Digest>,
}

impl Replay {
    pub fn record(level: &Level, tuning: &Tuning, setup: Setup, inputs: Vec<Input>) -> Self {
        Self::record_with_end(level, tuning, setup, inputs).0
    }

    pub fn record_with_end(
        level: &Level,
        tuning: &Tuning,
        setup: Setup,
        inputs: Vec<Input>,
    ) -> (Self, World) {
        let (world, hashes) = run(level, tuning, &setup, &inputs, &Others::default());
        (
            Recording { inputs, hashes, ..Recording::default() }.into_replay(level, tuning, setup),
            world,
        )
    }

    /// As a recording that more can be added to, given how it has played.
    pub fn unfinished(&self, played: &Playback) -> Recording {
        let whole = played.hashes.iter().take(self.inputs.0.len() / HASH_EVERY as usize);
        Recording {
            inputs: self.inputs.0.clone(),
            others: self.others.clone(),
            hashes: whole.copied().collect(),
        }
    }

    fn has_comparable_hashes(&self) -> bool {
        self.format.number() >= 2
    }

    /// Whether the level or its tuning is known to have changed since it was recorded.
    pub fn is_of_another_level(&self, level: &Level, tuning: &Tuning) -> bool {
        self.has_comparable_hashes() && level.fingerprint(tuning) != self.level
    }

    /// Nobody touches the controls after the recording ends.
    pub fn frame_inputs(&self, tick: usize) -> FrameInputs {
        self.others.beside(&self.inputs.0, tick)
    }

    pub fn play(&self, level: &Level, tuning: &Tuning) -> Playback {
        let (world, hashes) = run(level, tuning, &self.setup, &self.inputs.0, &self.others);
        let has_strayed = self.has_comparable_hashes() && hashes != self.hashes;
        Playback { world, stale: has_strayed || self.is_of_another_level(level, tuning), hashes }
    }

    /// Whether it starts with only what the level offers, and has no cheat.
    pub fn is_fair(&self, level: &Level) -> bool {
        self.setup.is_fair(level) && self.inputs.0.iter().all(|input| input.cheat().is_none())
    }

    /// A proof is good as long as it wins fairly, stale or not.
    pub fn proves(&self, level: &Level, tuning: &Tuning) -> bool {
        self.is_fair(level) && self.play(level, tuning).world.status() == Status::Won
    }
}

fn run(
    level: &Level,
    tuning: &Tuning,
    setup: &Setup,
    inputs: &[Input],
    others: &Others,
) -> (World, Vec<Digest>) {
    let mut world = simulation::start(level, tuning, setup);
    let mut hashes = Vec::new();
    for first in (0..inputs.len()).step_by(HASH_EVERY as usize) {
        let mut events = Events::default();
        let stretch = (first..inputs.len()).take(HASH_EVERY as usize);
        stretch.for_each(|tick| world.step(&others.beside(inputs, tick), &mut events));
        hashes.push(world.digest());
    }
    (world, hashes)
}

stored!(Replay, depth = 2);

impl Merge for Replay {}
