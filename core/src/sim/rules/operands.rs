//! What fills the blanks of a rule: numbers, times, things, places and words.

use super::definitions::*;
use crate::base::id::Link;
use crate::schema::{ANY_OBJECT, Text, range};
use glam::{Vec2, vec2};
use smol_str::SmolStr;

variants! {
    pub enum Number {
        "" {
            Constant(i32 = 1, INTEGER) = "A number", "{}";
            Variable(Link, VARIABLE) = "A variable", "{}";
            Field(Link, NUMBER_FIELD) = "One of its fields", "its {}";
            Health = "Its health", "its health";
            Count(Link, KIND) = "How many of a kind are left", "the number of {}";
            Random(u32 = 6, range(1.0, INTEGER.max, "")) = "A random number", "a roll from 1 to {}";
        }
    }
}

variants! {
    pub enum Time {
        "" {
            Seconds(f32 = 1.0, range(0.0, 3600.0, "s")) = "A time", "{}";
            Counted(Number = Number::Field(None)) = "Seconds from a field or a variable", "{} in seconds";
        }
    }
}

variants! {
    /// Entities of the level.
    pub enum Things {
        "" {
            /// Drag an instance's link on the canvas onto them.
            Links = "What it is linked to", "what it is linked to";
            Itself = "Itself", "itself";
            Object(Link, ANY_OBJECT) = "An object of this level", "{}";
            Field(Link, LINK_FIELD) = "One of its link fields", "its {}";
            Every(Link, KIND) = "Every one of a kind", "every {}";
        }
    }
}

variants! {
    pub enum Place {
        "" {
            Here = "Where it is", "where it is";
            /// So many cells ahead of it, and down.
            Beside(Vec2 = vec2(0.0, -1.0), OFFSET) = "Beside it", "{} cells ahead and down";
            Hero = "Where the hero is", "where the hero is";
            At(Things) = "At another thing", "at {}";
            Field(Link, PLACE_FIELD) = "At one of its place fields", "at its {}";
        }
    }
}

variants! {
    pub enum Words {
        "" {
            /// A blank line begins a new page.
            Typed(SmolStr = "Hello!".into(), Text::Speech) = "These words", "{}";
            Field(Link, TEXT_FIELD) = "One of its text fields", "its {}";
        }
    }
}

choices! {
    pub enum Comparison {
        Equals = "is",
        Differs = "is not",
        Below = "is less than",
        AtMost = "is at most",
        AtLeast = "is at least",
        Above = "is more than",
    }
}

impl Comparison {
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Equals => left == right,
            Self::Differs => left != right,
            Self::Below => left < right,
            Self::AtMost => left <= right,
            Self::AtLeast => left >= right,
            Self::Above => left > right,
        }
    }
}

choices! {
    pub enum Operation {
        Add = "goes up by",
        Subtract = "goes down by",
        Set = "becomes",
        Multiply = "is multiplied by",
        Divide = "is divided by",
        Remainder = "wraps round at",
    }
}

impl Operation {
    /// A result stops at the limit of a variable, and dividing by zero changes nothing.
    pub fn apply(self, value: i32, by: i32) -> i32 {
        let result = match self {
            Self::Add => value.saturating_add(by),
            Self::Subtract => value.saturating_sub(by),
            Self::Set => by,
            Self::Multiply => value.saturating_mul(by),
            Self::Divide => value.checked_div(by).unwrap_or(value),
            Self::Remainder => value.checked_rem_euclid(by).unwrap_or(value),
        };
        result.clamp(INTEGER.min as i32, INTEGER.max as i32)
    }
}
