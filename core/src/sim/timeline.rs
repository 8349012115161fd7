//! A recorded run that can be looked at anywhere, taken over, and played again on another level.

use crate::base::thinned::Thinned;
use crate::model::game::Tuning;
use crate::model::level::Level;
use crate::sim::event::{EventKind, Events};
use crate::sim::input::{FrameInputs, Input};
use crate::sim::replay::{Others, Recording, Replay};
use crate::sim::rules::Trace;
use crate::sim::setup::Setup;
use crate::sim::simulation::{self, RenderSnapshot, Status, World};
use glam::Vec2;
use std::sync::Arc;

/// The ticks between snapshots at first, and how many are kept, of light worlds and of heavy ones.
const LIGHT: (usize, usize) = (20, 4096);
const HEAVY: (usize, usize) = (60, 48);
const RENDER_SNAPSHOT_BYTES: usize = 120 << 20;
/// Rules that fire on every tick would fill the memory. Past this many, the older half is dropped.
const MOST_TRACES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkKind {
    Hit,
    Pickup,
    Death,
    Win,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub tick: usize,
    pub what: MarkKind,
    pub at: Vec2,
}

pub struct Timeline {
    pub level: Arc<Level>,
    pub tuning: Tuning,
    pub setup: Setup,
    /// All of them, though this level may be decided before they run out.
    inputs: Vec<Input>,
    others: Others,
    played: Recording,
    /// The world after what has been played, while there is more to play.
    head: Option<World>,
    snapshots: Thinned<World>,
    render_snapshots: Option<Thinned<Box<dyn RenderSnapshot>>>,
    trail: Vec<Vec2>,
    marks: Vec<Mark>,
    traces: Vec<(usize, Trace)>,
}

impl Timeline {
    /// The inputs have yet to be played, by [`Self::play_on`].
    pub fn new(level: Arc<Level>, tuning: Tuning, setup: Setup, inputs: Vec<Input>) -> Self {
        let world = simulation::start(&level, &tuning, &setup);
        // Stars rise over the first second, so the first snapshot tells too little of their weight.
        let render_snapshots =
            world.render_snapshot().map(|first| Thinned::new((1, usize::MAX), first));
        Self {
            head: (!inputs.is_empty()).then(|| world.clone()),
            trail: vec![world.hero_at()],
            snapshots: Thinned::new(if render_snapshots.is_some() { HEAVY } else { LIGHT }, world),
            others: Others::default(),
            played: Recording::default(),
            marks: Vec::new(),
            traces: Vec::new(),
            render_snapshots,
            level,
            tuning,
            setup,
            inputs,
        }
    }

    /// The same inputs, for another version of the level.
    pub fn moved_to(&self, level: Arc<Level>, tuning: Tuning) -> Self {
        Self::new(level, tuning, self.setup.clone(), self.inputs.clone()).with(self.others.clone())
    }

    /// With the other players' inputs.
    pub fn with(self, others: Others) -> Self {
        Self { others, ..self }
    }

    /// Plays up to so many more of its inputs, and says whether any are left.
    pub fn play_on(&mut self, ticks: usize) -> bool {
        let Some(mut world) = self.head.take() else { return false };
        let mut events = Events::default();
        for _ in 0..ticks {
            if self.ticks() >= self.inputs.len() || world.status() != Status::Running {
                return false;
            }
            let frame_inputs = &self.frame_inputs(self.ticks())[..self.setup.players()];
            events.0.clear();
            world.step(frame_inputs, &mut events);
            self.keep(frame_inputs, &world, &events);
        }
        self.head = Some(world);
        true
    }

    /// Adds a tick that has just been played live.
    pub fn note(&mut self, inputs: &[Input], world: &World, events: &Events) {
        self.others.push(self.inputs.len(), inputs);
        self.inputs.push(inputs.first().copied().unwrap_or_default());
        self.keep(inputs, world, events);
    }

    fn keep(&mut self, inputs: &[Input], world: &World, events: &Events) {
        self.played.note(inputs, world);
        let (tick, at) = (self.ticks(), world.hero_at());
        self.trail.push(at);
        self.snapshots.offer(tick, || Some(world.clone()));
        if let Some(render_snapshots) = &mut self.render_snapshots {
            render_snapshots
                .limit_to(RENDER_SNAPSHOT_BYTES / render_snapshots.before(tick).1.bytes());
            render_snapshots.offer(tick, || world.render_snapshot());
        }
        if self.traces.len() > MOST_TRACES {
            self.traces.drain(..MOST_TRACES / 2);
        }
        self.traces.extend(events.0.iter().filter_map(|event| match event.kind {
            EventKind::Rule(trace) => Some((tick, trace)),
            _ => None,
        }));
        let happenings = events.0.iter().filter_map(|event| match event.kind {
            EventKind::LifeLost | EventKind::Disaster => Some(MarkKind::Death),
            EventKind::Collected | EventKind::Sparkle | EventKind::Magic => Some(MarkKind::Pickup),
            EventKind::Hit
            | EventKind::CriticalHit
            | EventKind::Shielded
            | EventKind::Toppled
            | EventKind::Splat => Some(MarkKind::Hit),
            _ => None,
        });
        let won = (world.status() == Status::Won).then_some(MarkKind::Win);
        self.marks.extend(happenings.chain(won).max().map(|what| Mark { tick, what, at }));
    }

    /// Forgets what comes after a tick, so that play can go on from there.
    pub fn truncate(&mut self, tick: usize) {
        let tick = tick.min(self.ticks());
        self.head = None;
        self.inputs.truncate(tick);
        self.others.truncate(tick);
        self.played.truncate(tick);
        self.trail.truncate(tick + 1);
        self.marks.retain(|mark| mark.tick <= tick);
        self.traces.retain(|(then, _)| *then <= tick);
        self.snapshots.truncate(tick);
        self.render_snapshots
            .iter_mut()
            .for_each(|render_snapshots| render_snapshots.truncate(tick));
    }

    /// How many have been played.
    pub fn ticks(&self) -> usize {
        self.played.inputs.len()
    }

    /// How long it is, or will be at the most once it has all been played.
    pub fn length(&self) -> usize {
        if self.head.is_some() { self.inputs.len() } else { self.ticks() }
    }

    /// Where the hero is at each tick, from the one before the first input.
    pub fn trail(&self) -> &[Vec2] {
        &self.trail
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// What rules have done, with the ticks, in order.
    pub fn traces(&self) -> &[(usize, Trace)] {
        &self.traces
    }

    pub fn recording(&self) -> &Recording {
        &self.played
    }

    pub fn frame_inputs(&self, tick: usize) -> FrameInputs {
        self.others.beside(&self.inputs, tick)
    }

    /// The worlds that are at hand, with their ticks.
    pub fn snapshots(&self) -> impl Iterator<Item = (usize, &World)> {
        self.snapshots.iter()
    }

    /// Exact, and quick unless the game has render snapshots.
    pub fn world_at(&self, tick: usize) -> World {
        let (from, snapshot) = self.snapshots.before(tick);
        let (mut world, mut events) = (snapshot.clone(), Events::default());
        (from..tick.min(self.ticks()))
            .for_each(|tick| world.step(&self.frame_inputs(tick), &mut events));
        world
    }

    pub fn render_snapshot_at(&self, tick: usize) -> Option<&dyn RenderSnapshot> {
        Some(&**self.render_snapshots.as_ref()?.before(tick).1)
    }

    /// Of all its inputs. It has hashes only for those that have been played.
    pub fn replay(&self) -> Replay {
        let mut played = self.played.clone().cut_short(&self.world_at(self.ticks()));
        played.inputs = self.inputs[..self.length()].to_vec();
        played.others = self.others.clone();
        played.into_replay(&self.level, &self.tuning, self.setup.clone())
    }
}
