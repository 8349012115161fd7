//! The triggers, conditions and actions that every game has.

use super::definitions::*;
use super::operands::*;
use super::{Condition, Vocabulary};
use crate::base::id::Link;
use crate::schema::{Fields, PICTURE, SOUND, TUNE, Text, range};
use crate::sim::event::EventKind;
use smol_str::SmolStr;

variants! {
    pub enum CommonTrigger {
        "Time" {
            /// Once, when it first wakes. In a state, each time that the state is entered.
            Starts = "It starts", "it starts";
            /// Once, counted from the start or from entering the state.
            After(Time) = "A time has passed", "{} has passed";
            Every(Time) = "Every so often", "{} has passed again";
        }
        "Logic" {
            /// On the tick after it is sent, however far away.
            Signal(Link, SIGNAL) = "A signal arrives", "the signal {} arrives";
            Changes(Link, VARIABLE) = "A variable changes", "{} changes";
            /// Each time that the rule's conditions go from not holding to holding.
            Becomes = "The conditions come true", "its conditions come true";
            HasSpoken = "It has finished speaking", "it has finished speaking";
        }
    }
}

variants! {
    pub enum CommonCondition<V: Vocabulary> {
        "Numbers" {
            /// Of variables, fields, health or how many are left.
            Compare(Compare) = "Compare numbers", "{left} {is} {right}";
            Chance(f32 = 50.0, range(0.0, 100.0, "%")) = "By chance", "a chance of {} comes up";
        }
        "Itself" {
            InState(Link, STATE) = "It is in a state", "it is in the state {}";
            Flag(Link, FLAG_FIELD) = "A flag field is on", "its {} is on";
            Chosen(Link, OPTION) = "A choice field has an option", "{} is chosen";
        }
        "Logic" {
            AnyOf(Vec<Condition<V>>) = "Any of", "any of {}";
            AllOf(Vec<Condition<V>>) = "All of", "all of {}";
            NoneOf(Vec<Condition<V>>) = "Not, or none of", "none of {}";
        }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Compare {
    #[field(default = Number::Variable(None))]
    pub left: Number,
    #[field(default = Comparison::AtLeast)]
    pub is: Comparison,
    pub right: Number,
}

variants! {
    pub enum CommonAction {
        "Logic" {
            /// It goes back to its kind's movement, clip and body, and the state's time starts anew.
            GoTo(Link, STATE) = "Change state", "go to the state {}";
            Set(Assignment) = "Set a variable", "{variable} {how} {number}";
            /// To the level and to every instance.
            Send(Link, SIGNAL) = "Send a signal", "send the signal {}";
            Tell(Tell) = "Send a signal to some", "send the signal {signal} to {to}";
        }
        "Show" {
            /// Instances and their timers wait while it is read.
            Say(Say) = "Say", "say {words} with the portrait {portrait} {answers}";
            Sound(SmolStr = "pickup".into(), SOUND) = "Play a sound", "play the sound {}";
            Particles(Particles = Particles::Puff) = "Show particles", "show {}";
            Shake = "Shake the view", "shake the view";
            /// With none, the room's or the level's comes back.
            Tune(SmolStr, TUNE) = "Change the tune", "change the tune to {}";
        }
        "The level" {
            Win = "Win the level", "win the level";
            Lose = "Lose the level", "lose the level";
        }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Assignment {
    #[field(spec = VARIABLE)]
    pub variable: Link,
    #[field(default = Operation::Add)]
    pub how: Operation,
    pub number: Number,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Tell {
    #[field(spec = SIGNAL)]
    pub signal: Link,
    pub to: Things,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Say {
    pub words: Words,
    #[field(spec = PICTURE)]
    pub portrait: SmolStr,
    /// Offered on the last page.
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "answer", most = 4)]
pub struct Answer {
    #[field(label = "the answer", default = "Yes", spec = Text::Label)]
    pub words: SmolStr,
    /// Sent to the speaker.
    #[field(label = "sends it", spec = SIGNAL)]
    pub signal: Link,
}

choices! {
    pub enum Particles {
        Puff = "a puff",
        Dust = "dust",
        Sparkle = "sparkles",
        Magic = "a ring of light",
        Sparks = "sparks",
        Splash = "a splash",
        Explosion = "an explosion",
        Fireworks = "fireworks",
    }
}

impl Particles {
    pub fn event(self) -> EventKind {
        match self {
            Self::Puff => EventKind::Puff,
            Self::Dust => EventKind::Dust,
            Self::Sparkle => EventKind::Sparkle,
            Self::Magic => EventKind::Magic,
            Self::Sparks => EventKind::Hit,
            Self::Splash => EventKind::Splash,
            Self::Explosion => EventKind::Exploded,
            Self::Fireworks => EventKind::Destroyed,
        }
    }
}
