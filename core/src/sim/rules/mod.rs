//! Logic without code: lists of *when, if, do*, in states. A game adds its own triggers, conditions
//! and actions as a [`Vocabulary`], and carries them out as a [`Host`].

mod board;
pub mod check;
mod clauses;
mod definitions;
mod engine;
mod operands;
mod program;
mod speech;
mod trace;
pub mod wording;

pub use board::{Board, SavedVariable, Topic, Variables};
pub use clauses::*;
pub use definitions::*;
pub use engine::{Host, LEVEL, Sense, Senses};
pub use operands::*;
pub use program::Program;
pub use speech::Speech;
pub use trace::{Inspection, RuleAt, Trace, TraceKind, why};

use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::schema::{Either, Fields, Target, Text, Variants};
pub use program::RuleState;
use smol_str::SmolStr;
use std::fmt::Debug;

pub trait Vocabulary: Clone + Debug + PartialEq + 'static {
    type Trigger: Variants;
    type Condition: Variants;
    type Action: Variants;
}

pub type Trigger<V> = Either<CommonTrigger, <V as Vocabulary>::Trigger>;
pub type Condition<V> = Either<CommonCondition<V>, <V as Vocabulary>::Condition>;
pub type Action<V> = Either<CommonAction, <V as Vocabulary>::Action>;

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "rule", most = limits::RULES)]
pub struct Rule<V: Vocabulary> {
    pub when: Trigger<V>,
    #[field(label = "If")]
    pub only_if: Vec<Condition<V>>,
    #[field(label = "Do")]
    pub then: Vec<Action<V>>,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "state", most = limits::STATES)]
pub struct State<V: Vocabulary> {
    #[field(spec = Target::PartId("state"), shown = false)]
    pub id: Link,
    #[field(default = "State", spec = Text::Line)]
    pub name: SmolStr,
    /// Shown for as long as it is in this state.
    #[field(spec = CLIP)]
    pub clip: Link,
    pub rules: Vec<Rule<V>>,
}

/// The logic of a kind, or of a level.
#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(view = Script)]
pub struct Script<V: Vocabulary> {
    /// These hold in every state.
    pub rules: Vec<Rule<V>>,
    /// It begins in the first.
    pub states: Vec<State<V>>,
}

impl<V: Vocabulary> Script<V> {
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.states.is_empty()
    }

    pub fn state_index(&self, id: Id) -> Option<usize> {
        self.states.iter().position(|state| state.id == Some(id))
    }

    /// Every rule, with its state if it has one, and its place in its list.
    pub fn all_rules(&self) -> impl Iterator<Item = (Option<&State<V>>, u8, &Rule<V>)> {
        let in_states = self.states.iter().map(|state| (Some(state), &state.rules));
        let lists = [(None, &self.rules)].into_iter().chain(in_states);
        lists
            .flat_map(|(state, rules)| rules.iter().zip(0..).map(move |(rule, n)| (state, n, rule)))
    }

    /// All the actions that are the game's own.
    pub fn game_actions(&self) -> impl Iterator<Item = &V::Action> {
        self.actions().filter_map(|action| match action {
            Either::Common(_) => None,
            Either::Game(action) => Some(action),
        })
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action<V>> {
        self.all_rules().flat_map(|(.., rule)| &rule.then)
    }
}
