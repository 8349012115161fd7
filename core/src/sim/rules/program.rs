//! A script with what is worked out from it once, when a level begins.

use super::board::{Topic, Variables};
use super::clauses::CommonTrigger;
use super::definitions::{Scope, VARIABLE};
use super::{Script, Trigger, Vocabulary};
use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::base::math::Ticks;
use crate::schema::{self, Either};
use std::collections::BTreeSet;

/// All that rules remember of one instance, or of a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleState {
    /// Its place among the script's states.
    pub state: u8,
    /// Whether the rules for its start have yet to fire, and those for its state's start.
    pub(super) is_starting: bool,
    pub(super) is_entering: bool,
    /// The ticks that it has been awake for: in all, and in this state.
    pub(super) life: Ticks,
    pub age: Ticks,
    /// Whether what each rule watches was so a tick ago. The state's rules have the upper half.
    pub(super) latches: u64,
    pub variables: [i32; limits::INSTANCE_VARIABLES],
}

impl RuleState {
    fn new(starts: &[i32], waits_for_start: bool) -> Self {
        let variables = std::array::from_fn(|slot| starts.get(slot).copied().unwrap_or(0));
        let (is_starting, is_entering) = (waits_for_start, waits_for_start);
        Self { is_starting, is_entering, variables, ..Self::default() }
    }

    /// Whether it has changed state and has yet to act on that.
    pub fn is_unsettled(&self) -> bool {
        self.is_entering && !self.is_starting
    }
}

pub struct Program<V: Vocabulary> {
    pub script: Script<V>,
    /// The kind that it is of. A level's has none.
    pub kind: Link,
    /// The variables that each instance has its own copy of, in the order in which it keeps them.
    pub own_variables: Vec<Id>,
    /// What must wake an instance that sleeps.
    pub topics: BTreeSet<Topic>,
    pub has_timers: bool,
    /// In its first state.
    pub start: RuleState,
}

/// What a trigger waits to hear of, if it is such a one.
pub(super) fn topic_of<V: Vocabulary>(trigger: &Trigger<V>) -> Option<Topic> {
    match trigger {
        Either::Common(CommonTrigger::Signal(signal)) => signal.map(Topic::Signal),
        Either::Common(CommonTrigger::Changes(variable)) => variable.map(Topic::Variable),
        Either::Common(CommonTrigger::HasSpoken) => Some(Topic::Spoken),
        _ => None,
    }
}

pub(super) fn variables_in(settings: &dyn schema::Fields) -> impl Iterator<Item = Id> + use<> {
    schema::links(settings).into_iter().filter(|(to, _)| *to == VARIABLE).map(|(_, id)| id)
}

impl<V: Vocabulary> Program<V> {
    pub fn new(script: &Script<V>, kind: Link, variables: &Variables) -> Self {
        let named = BTreeSet::from_iter(variables_in(script));
        let is_own = |(id, variable): &&(Id, super::Variable)| {
            variable.scope == Scope::Instance && named.contains(id)
        };
        let own = variables.0.iter().filter(is_own).take(limits::INSTANCE_VARIABLES);
        let (own_variables, starts): (Vec<_>, Vec<_>) =
            own.map(|(id, variable)| (*id, variable.start)).unzip();
        let (mut topics, mut has_timers, mut waits_for_start) = (BTreeSet::new(), false, false);
        for (.., rule) in script.all_rules() {
            topics.extend(topic_of::<V>(&rule.when));
            match rule.when {
                Either::Common(CommonTrigger::Starts) => waits_for_start = true,
                Either::Common(CommonTrigger::After(_) | CommonTrigger::Every(_)) => {
                    has_timers = true
                }
                Either::Common(CommonTrigger::Becomes) => {
                    topics.extend(variables_in(rule).map(Topic::Variable))
                }
                _ => {}
            }
        }
        let start = RuleState::new(&starts, waits_for_start);
        Self { script: script.clone(), kind, own_variables, topics, has_timers, start }
    }
}
