//! What all of a level's rules share: its variables, the signals on their way, and what is said.

use super::definitions::{INTEGER, Scope, VARIABLE, Variable};
use super::speech::Speech;
use crate::base::hash::Unhashed;
use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::schema::Fields;
use smallvec::SmallVec;
use smol_str::SmolStr;

/// What a rule can wait to hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topic {
    Signal(Id),
    Variable(Id),
    Spoken,
}

/// A topic, and the one entity that it is for, if it is not for all.
pub type Message = (Topic, Option<u16>);

/// The variables that a level's rules name, in the order of their ids.
#[derive(Default)]
pub struct Variables(pub Vec<(Id, Variable)>);

impl Variables {
    pub fn slot(&self, id: Id) -> Option<usize> {
        self.0.binary_search_by_key(&id, |(known, _)| *known).ok()
    }
}

/// One of the game's variables, as it is carried from level to level.
#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "variable", most = limits::VARIABLES)]
pub struct SavedVariable {
    #[field(spec = VARIABLE)]
    pub variable: Link,
    #[field(spec = INTEGER)]
    pub value: i32,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Board {
    /// By their slots. An instance's variables have slots too, which stay at their starts.
    pub values: SmallVec<[i32; 12]>,
    /// What was sent in the last tick, and in this one.
    heard: Vec<Message>,
    sent: Vec<Message>,
    /// The first is being read, and the rest wait.
    pub speeches: Vec<Speech>,
    pub tune: Unhashed<SmolStr>,
}

impl Board {
    pub fn new(variables: &Variables, saved: &[SavedVariable]) -> Self {
        let first = |(id, variable): &(Id, Variable)| {
            let carried = saved.iter().find(|saved| saved.variable == Some(*id));
            let carried = carried.filter(|_| variable.scope == Scope::Game);
            carried.map_or(variable.start, |saved| saved.value)
        };
        Self { values: variables.0.iter().map(first).collect(), ..Self::default() }
    }

    /// The variables of the level and of the game, with their values.
    pub fn shared<'a>(
        &self,
        variables: &'a Variables,
    ) -> impl Iterator<Item = (Id, &'a Variable, i32)> {
        let all = variables.0.iter().zip(&self.values);
        all.map(|((id, variable), value)| (*id, variable, *value))
            .filter(|(_, variable, _)| variable.scope != Scope::Instance)
    }

    /// The same message twice in a tick is one, and any past the limit are lost.
    pub fn send(&mut self, topic: Topic, to: Option<u16>) {
        if self.sent.len() < limits::MESSAGES && !self.sent.contains(&(topic, to)) {
            self.sent.push((topic, to));
        }
    }

    /// Begins a tick of the rules.
    #[inline]
    pub fn deliver(&mut self) {
        self.heard.clear();
        self.heard.append(&mut self.sent);
    }

    pub fn heard(&self) -> &[Message] {
        &self.heard
    }

    #[inline]
    pub fn has_heard(&self, topic: Topic, me: u16) -> bool {
        self.heard.iter().any(|(heard, to)| *heard == topic && to.is_none_or(|to| to == me))
    }
}
