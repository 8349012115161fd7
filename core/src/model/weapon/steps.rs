//! A bullet's program: what it does, step by step, once it is fired.

use super::WEAPON;
use crate::base::id::Link;
use crate::base::math::Ticks;
use crate::schema::{Fields, range, speed, ticks};

variants! {
    pub enum Step {
        "Time" {
            Wait(Ticks = 30, ticks(1, 3600)) = "Wait", "wait {}";
            /// Goes through the steps within it so many times.
            Repeat(Repeat) = "Repeat", "repeat {times} times";
        }
        "Steer" {
            /// Clockwise, or with a minus anticlockwise.
            Turn(Turn) = "Turn", "turn by {by} over {over} {then}";
            /// At once: toward its target, or the way that its side fires.
            Face(Face) = "Face", "face {toward} turned by {angle}";
            Speed(Speed) = "Change speed", "change speed to {to} over {over} {then}";
            /// Keeps turning toward its target.
            Home(Home) = "Home", "home in at {rate} for {lasts} {then}";
        }
        "Other bullets" {
            /// One volley, whose ahead is the way that this bullet flies. This one flies on.
            Fire(Link, WEAPON) = "Fire a weapon", "fire {}";
            /// As firing, but this bullet is gone.
            Split(Link, WEAPON) = "Split", "split into {}";
            Vanish = "Vanish", "vanish";
        }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Repeat {
    #[field(default = 3, spec = range(1.0, 1000.0, ""))]
    pub times: u32,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Turn {
    #[field(default = 90.0, spec = range(-3600.0, 3600.0, "°"))]
    pub by: f32,
    #[field(default = 60, spec = ticks(1, 3600))]
    pub over: Ticks,
    #[field(default = Then::Afterwards)]
    pub then: Then,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Face {
    #[field(default = Toward::Target)]
    pub toward: Toward,
    #[field(spec = range(-180.0, 180.0, "°"))]
    pub angle: f32,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Speed {
    #[field(default = 1.0, spec = speed(0.0, 40.0))]
    pub to: f32,
    #[field(default = 30, spec = ticks(1, 3600))]
    pub over: Ticks,
    #[field(default = Then::Afterwards)]
    pub then: Then,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Home {
    #[field(default = 2.0, spec = range(0.1, 30.0, "°/tick"))]
    pub rate: f32,
    #[field(default = 60, spec = ticks(1, 3600))]
    pub lasts: Ticks,
    #[field(default = Then::Afterwards)]
    pub then: Then,
}

choices! {
    /// When the next step begins.
    pub enum Then {
        Afterwards = "and then",
        Meanwhile = "and meanwhile",
    }
}

choices! {
    pub enum Toward {
        Target = "its target",
        Ahead = "straight ahead",
    }
}
