//! What rules name: a game's variables and signals, and a kind's fields.

use crate::base::id::Link;
use crate::base::limits;
use crate::schema::{ANY_OBJECT, Fields, LibraryEntry, PICTURE, Pair, Range, Target, Text, range};
use glam::{Vec2, vec2};
use smol_str::SmolStr;

pub const KIND: Target = Target::Entry("kind");
pub const VARIABLE: Target = Target::Entry("variable");
pub const SIGNAL: Target = Target::Entry("signal");
pub const STATE: Target = Target::Part("state");
pub const CLIP: Target = Target::Part("clip");
pub const OPTION: Target = Target::Part("option");
pub const NUMBER_FIELD: Target = Target::Part("number field");
pub const FLAG_FIELD: Target = Target::Part("flag field");
pub const TEXT_FIELD: Target = Target::Part("text field");
pub const LINK_FIELD: Target = Target::Part("link field");
pub const PLACE_FIELD: Target = Target::Part("place field");

pub const INTEGER: Range = range(-limits::VARIABLE as f32, limits::VARIABLE as f32, "");
/// From one place to another.
pub const OFFSET: Pair = Pair::Size(range(-limits::CELLS as f32, limits::CELLS as f32, "cells"));

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "variable", most = limits::VARIABLES)]
pub struct Variable {
    #[field(default = "Variable", spec = Text::Line)]
    pub name: SmolStr,
    /// A level's begins afresh with each level. The game's goes on, and is saved in profiles.
    #[field(label = "Belongs to", default = Scope::Level)]
    pub scope: Scope,
    #[field(label = "Starts at", spec = INTEGER)]
    pub start: i32,
    /// With an icon, it is shown on the display.
    #[field(spec = PICTURE, shown = self.scope != Scope::Instance)]
    pub icon: SmolStr,
}

choices! {
    pub enum Scope {
        Instance = "Each instance",
        Level = "The level",
        Game = "The whole game",
    }
}

impl LibraryEntry for Variable {
    fn name(&self) -> &str {
        &self.name
    }

    fn rename(&mut self, name: &str) {
        self.name = name.into();
    }

    fn picture(&self) -> &SmolStr {
        &self.icon
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "signal", most = limits::SIGNALS)]
pub struct Signal {
    #[field(default = "Signal", spec = Text::Line)]
    pub name: SmolStr,
}

impl LibraryEntry for Signal {
    fn name(&self) -> &str {
        &self.name
    }

    fn rename(&mut self, name: &str) {
        self.name = name.into();
    }

    fn picture(&self) -> &SmolStr {
        static NONE: SmolStr = SmolStr::new_static("");
        &NONE
    }
}

/// Something of a kind that each instance can have otherwise. Rules read it, and never change it.
#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "field", most = limits::FIELDS)]
pub struct KindField {
    #[field(spec = Target::PartId(self.value.noun()), shown = false)]
    pub id: Link,
    #[field(default = "Field", spec = Text::Line)]
    pub name: SmolStr,
    /// What it holds, and what an instance has unless it says otherwise.
    #[field(label = "Type")]
    pub value: FieldValue,
    #[field(shown = matches!(self.value, FieldValue::Choice(_)))]
    pub options: Vec<FieldOption>,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "option", most = 32)]
pub struct FieldOption {
    #[field(spec = Target::PartId("option"), shown = false)]
    pub id: Link,
    #[field(default = "Option", spec = Text::Line)]
    pub name: SmolStr,
}

variants! {
    pub enum FieldValue {
        "" {
            Number(i32, INTEGER) = "Number", "{}";
            Flag(bool) = "Flag", "{}";
            Choice(Link, OPTION) = "Choice", "{}";
            Text(SmolStr, Text::Speech) = "Text", "{}";
            /// Another object of the level.
            Link(Link, ANY_OBJECT) = "Link", "{}";
            /// So many cells across and down from where the instance is placed.
            Place(Vec2 = vec2(2.0, 0.0), OFFSET) = "Place", "{}";
        }
    }
}

impl FieldValue {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Number(_) => "number field",
            Self::Flag(_) => "flag field",
            Self::Choice(_) => "choice field",
            Self::Text(_) => "text field",
            Self::Link(_) => "link field",
            Self::Place(_) => "place field",
        }
    }
}

/// An instance's own value for one of its kind's fields.
#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "field", most = limits::FIELDS)]
pub struct Override {
    #[field(spec = Target::Part("field"))]
    pub field: Link,
    pub value: FieldValue,
}

impl KindField {
    /// An override from before the field's type was changed counts for nothing.
    pub fn value_among<'a>(&'a self, overrides: &'a [Override]) -> &'a FieldValue {
        let fits = |own: &&Override| own.field == self.id && own.value.noun() == self.value.noun();
        overrides.iter().find(fits).map_or(&self.value, |own| &own.value)
    }
}
