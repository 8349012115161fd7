//! The ways in which a kind can move.

use crate::model::patrol::SPEED;
use crate::schema::{Fields, Pair, Range, range};
use glam::{Vec2, vec2};

pub(super) const DISTANCE: Range = range(0.5, 64.0, "cells");
pub(super) const HEIGHT: Range = range(0.1, 16.0, "cells");
const WAIT: Range = range(0.0, 60.0, "s");

variants! {
    pub enum KindMovement {
        "" {
            Still = "Still", "stand still";
            /// It turns at walls, and at its room's sides.
            Walk(Walk) = "Walks", "walk at {speed} turning at ledges: {turns_at_ledges}";
            Hop(Hop) = "Hops", "hop {height} high at {speed} resting {rest} toward the hero: {toward_hero}";
            /// Each instance has its own patrol or path, which takes it through anything.
            Patrol = "Flies a patrol or a path", "fly its patrol";
            /// With gravity it keeps to the ground, and without it flies.
            Chase(Pursuit) = "Chases the hero", "chase at {speed} within {range}";
            Flee(Pursuit) = "Flees the hero", "flee at {speed} within {range}";
            Fall(Fall) = "Falls when set off", "fall {when} after {delay} and come back after {returns}";
            Straight(Straight) = "Goes straight", "go {velocity} cells a second ahead and down, bouncing: {bounces}";
        }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Walk {
    #[field(default = 1.5, spec = SPEED)]
    pub speed: f32,
    /// Otherwise it walks off them.
    #[field(label = "Avoids ledges", default = true)]
    pub turns_at_ledges: bool,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Hop {
    #[field(default = 1.6, spec = HEIGHT)]
    pub height: f32,
    /// Across, while it is in the air.
    #[field(default = 2.0, spec = range(0.0, SPEED.max, SPEED.unit))]
    pub speed: f32,
    /// On the ground, between hops.
    #[field(default = 1.0, spec = WAIT)]
    pub rest: f32,
    /// Otherwise it goes on until it meets a wall.
    #[field(label = "At the hero", default = true)]
    pub toward_hero: bool,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Pursuit {
    #[field(default = 2.0, spec = SPEED)]
    pub speed: f32,
    /// It stands still while the hero is further off.
    #[field(default = 6.0, spec = DISTANCE)]
    pub range: f32,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Fall {
    #[field(label = "Falls", default = FallsWhen::StoodOn)]
    pub when: FallsWhen,
    /// It trembles for this long first.
    #[field(default = 0.5, spec = WAIT)]
    pub delay: f32,
    /// How long after it falls it is back in its place. 0 is never.
    #[field(label = "Back after", default = 3.0, spec = WAIT.zero_is("Never"))]
    pub returns: f32,
}

choices! {
    pub enum FallsWhen {
        StoodOn = "when stood on",
        PassedUnder = "when passed under",
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Straight {
    /// Ahead and down. With gravity, it is only set off at that speed downward.
    #[field(default = vec2(3.0, 0.0), spec = Pair::Size(range(-SPEED.max, SPEED.max, SPEED.unit)))]
    pub velocity: Vec2,
    /// Off walls, floors and ceilings.
    #[field(default = true)]
    pub bounces: bool,
}
