//! When each wave of a level comes and goes, as far as that can be told without playing it.

use crate::base::id::{Id, Link};
use crate::base::math::Ticks;
use crate::schema::{Target, range};
use glam::Vec2;
use std::collections::BTreeMap;

pub const WAVE: Target = Target::Object(&["formation", "mini_boss", "boss"]);
/// Half an hour. A plan goes no further.
pub const LONGEST: Ticks = 108_000;

variants! {
    /// What a wave waits for. Its own delay, the field `start`, counts from then.
    pub enum Cue {
        "" {
            Start = "With the level", "";
            /// Once the stage has scrolled this far.
            Distance(f32 = 600.0, range(0.0, 1_000_000.0, "px")) = "At a place", "scrolled {}";
            /// Once that wave is destroyed or has left.
            After(Link, WAVE) = "After a wave", "wave {}";
            Rule = "When a rule says", "";
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub start: Ticks,
    /// For a wave that stays until it is destroyed, a guess.
    pub end: Ticks,
    pub stays: bool,
    /// When each phase begins, with its place among the boss's phases.
    pub phases: Vec<(Ticks, usize)>,
}

impl Span {
    pub fn phase_at(&self, tick: Ticks) -> Option<usize> {
        self.phases.iter().rev().find(|(start, _)| *start <= tick).map(|(_, phase)| *phase)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// A wave that waits for a rule, or for what never comes, has none.
    pub waves: BTreeMap<Id, Option<Span>>,
    pub checkpoints: Vec<Ticks>,
    /// The axis that a wave is mirrored along.
    pub across: Vec2,
}

impl Plan {
    pub fn span(&self, wave: Id) -> Option<&Span> {
        self.waves.get(&wave)?.as_ref()
    }

    pub fn end(&self) -> Ticks {
        self.waves.values().flatten().map(|span| span.end).max().unwrap_or(0)
    }
}
