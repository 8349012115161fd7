//! Finds rules that can never fire, that never stop, or whose sums cannot be done.

use super::board::Topic;
use super::clauses::{CommonAction, CommonTrigger};
use super::definitions::{Scope, Variable};
use super::operands::{Number, Operation};
use super::program::{topic_of, variables_in};
use super::{Rule, RuleAt, Script, State, Vocabulary};
use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::base::table::Table;
use crate::model::check::Report;
use crate::schema::{self, Either, Target, Value};
use std::collections::{BTreeMap, BTreeSet};

/// What the checks need to know of a game's own triggers and actions.
pub trait Knowledge<V: Vocabulary> {
    /// Why it cannot happen to this kind, or with no kind to a level.
    fn why_never(&self, trigger: &V::Trigger, kind: Link) -> Option<&'static str>;
    /// Why this kind, or with no kind a level, cannot do it.
    fn why_idle(&self, action: &V::Action, kind: Link) -> Option<&'static str>;
    /// The kind that it makes one of, and whether anything ever removes such a one.
    fn spawns(&self, action: &V::Action) -> Option<(Id, bool)>;
}

/// What a rule can bring about that fires another at once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Topic(Topic),
    /// Of a kind or the level, or of one of its states.
    Start(Link, Link),
}

/// All the scripts that may run together.
pub struct Checker<'a, V: Vocabulary> {
    knowledge: &'a dyn Knowledge<V>,
    variables: &'a Table<Variable>,
    raised: BTreeSet<Cause>,
    /// What follows from each cause whatever the conditions are.
    follows: BTreeMap<Cause, BTreeSet<Cause>>,
}

impl<'a, V: Vocabulary> Checker<'a, V> {
    /// Each script has its kind, or none for a level's.
    pub fn new<'b>(
        scripts: impl Iterator<Item = (Link, &'b Script<V>)>,
        variables: &'a Table<Variable>,
        knowledge: &'a dyn Knowledge<V>,
    ) -> Self {
        let (raised, follows) = Default::default();
        let mut checker = Self { knowledge, variables, raised, follows };
        for (kind, script) in scripts {
            let first = Cause::Start(kind, script.states.first().and_then(|state| state.id));
            checker.raised.insert(first);
            if !script.states.is_empty() {
                checker.follows.entry(Cause::Start(kind, None)).or_default().insert(first);
            }
            for (state, _, rule) in script.all_rules() {
                checker.raised.extend(checker.raises(rule, kind, false));
                if let Some(cause) = sure_cause(rule, kind, state) {
                    let raised = checker.raises(rule, kind, true);
                    checker.follows.entry(cause).or_default().extend(raised);
                }
            }
        }
        checker
    }

    /// Takes note that an instance is placed in a state other than its kind's first.
    pub fn may_start_in(&mut self, kind: Link, state: Link) {
        self.raised.insert(Cause::Start(kind, state));
    }

    /// With `surely`, only what it brings about every time and with no player's help.
    fn raises(&self, rule: &Rule<V>, kind: Link, surely: bool) -> Vec<Cause> {
        let signal = |signal: Link| signal.map(|id| Cause::Topic(Topic::Signal(id)));
        let raised = rule.then.iter().flat_map(|action| match action {
            Either::Game(action) => {
                vec![self.knowledge.spawns(action).map(|(kind, _)| Cause::Start(Some(kind), None))]
            }
            Either::Common(CommonAction::GoTo(Some(state))) => {
                vec![Some(Cause::Start(kind, Some(*state)))]
            }
            Either::Common(CommonAction::Send(sent)) => vec![signal(*sent)],
            Either::Common(CommonAction::Tell(tell)) if !surely => vec![signal(tell.signal)],
            Either::Common(CommonAction::Set(set))
                if !surely || matches!(set.how, Operation::Add | Operation::Subtract) =>
            {
                vec![set.variable.map(|id| Cause::Topic(Topic::Variable(id)))]
            }
            Either::Common(CommonAction::Say(say)) if !surely => {
                say.answers.iter().map(|answer| signal(answer.signal)).collect()
            }
            Either::Common(_) => Vec::new(),
        });
        raised.flatten().collect()
    }

    fn leads_to(&self, mut open: Vec<Cause>, wanted: Cause) -> bool {
        let mut seen = BTreeSet::new();
        while let Some(cause) = open.pop() {
            if seen.insert(cause) {
                open.extend(self.follows.get(&cause).into_iter().flatten());
            }
        }
        seen.contains(&wanted)
    }

    pub fn check(&self, script: &Script<V>, kind: Link, report: &mut Report) {
        for state in &script.states {
            if !self.raised.contains(&Cause::Start(kind, state.id)) {
                report.warning(format!("no rule goes to its state “{}”", state.name));
            }
        }
        let is_own =
            |id: &Id| self.variables.get(*id).is_some_and(|it| it.scope == Scope::Instance);
        let own = BTreeSet::from_iter(variables_in(script).filter(is_own)).len();
        if own > limits::INSTANCE_VARIABLES {
            let most = limits::INSTANCE_VARIABLES;
            report.error(format!("it uses {own} variables of each instance; the limit is {most}"));
        }
        for (state, index, rule) in script.all_rules() {
            let within = state.map(|state| format!(" of “{}”", state.name)).unwrap_or_default();
            for fault in self.faults(rule, script, kind, state) {
                let at = RuleAt { kind, state: state.and_then(|state| state.id), index };
                report.warning_of_rule(at, &format!("rule {}{within} {fault}", index + 1));
            }
        }
    }

    fn faults(
        &self,
        rule: &Rule<V>,
        script: &Script<V>,
        kind: Link,
        state: Option<&State<V>>,
    ) -> Vec<String> {
        if let Some(blank) = first_blank(rule) {
            return vec![format!("has no {blank} chosen")];
        }
        let mut faults = Vec::new();
        if let Some(why) = self.why_never(rule, script, kind) {
            faults.push(format!("can never fire: {why}"));
        }
        if rule.then.is_empty() {
            faults.push("does nothing; add an action".into());
        }
        let cause = sure_cause(rule, kind, state);
        let loops = cause.is_some_and(|cause| self.leads_to(self.raises(rule, kind, true), cause));
        if loops {
            faults.push("sets itself off again for ever; give it a condition or a time".into());
        }
        let is_timed = matches!(rule.when, Either::Common(CommonTrigger::Every(_)));
        let repeats = loops || (is_timed && state.is_none() && rule.only_if.is_empty());
        faults.extend(rule.then.iter().filter_map(|action| match action {
            Either::Game(action) => match self.knowledge.spawns(action) {
                Some((_, ends)) if loops || (repeats && !ends) => Some(format!(
                    "spawns without end, which stops at {} awake at once",
                    limits::SPAWNED_AWAKE
                )),
                _ => self.knowledge.why_idle(action, kind).map(|why| format!("cannot act: {why}")),
            },
            Either::Common(CommonAction::Set(set)) => match set.how {
                Operation::Divide | Operation::Remainder if self.is_zero(&set.number) => {
                    Some("divides by zero, which changes nothing".into())
                }
                Operation::Multiply if repeats => Some(format!(
                    "multiplies without end, and a variable stops at {}",
                    crate::base::format::grouped(limits::VARIABLE as usize)
                )),
                _ => None,
            },
            Either::Common(_) => None,
        }));
        faults
    }

    fn why_never(&self, rule: &Rule<V>, script: &Script<V>, kind: Link) -> Option<&'static str> {
        let is_raised = |topic| self.raised.contains(&Cause::Topic(topic));
        let speaks =
            || script.actions().any(|it| matches!(it, Either::Common(CommonAction::Say(_))));
        match (&rule.when, topic_of::<V>(&rule.when)) {
            (Either::Game(trigger), _) => self.knowledge.why_never(trigger, kind),
            (_, Some(topic @ Topic::Signal(_))) if !is_raised(topic) => {
                Some("no rule sends that signal")
            }
            (_, Some(topic @ Topic::Variable(_))) if !is_raised(topic) => {
                Some("no rule sets that variable")
            }
            (_, Some(Topic::Spoken)) if !speaks() => Some("it never says anything"),
            _ => None,
        }
    }

    /// Whether it is zero as a level begins, with no rule to make it anything else.
    fn is_zero(&self, number: &Number) -> bool {
        match *number {
            Number::Constant(value) => value == 0,
            Number::Variable(Some(id)) => {
                // Another level may have set one of the game's.
                let starts_at_zero = |it: &Variable| it.start == 0 && it.scope != Scope::Game;
                !self.raised.contains(&Cause::Topic(Topic::Variable(id)))
                    && self.variables.get(id).is_some_and(starts_at_zero)
            }
            _ => false,
        }
    }
}

/// What is sure to fire a rule.
fn sure_cause<V: Vocabulary>(
    rule: &Rule<V>,
    kind: Link,
    state: Option<&State<V>>,
) -> Option<Cause> {
    let cause = match rule.when {
        Either::Common(CommonTrigger::Starts) => {
            Some(Cause::Start(kind, state.and_then(|state| state.id)))
        }
        // In a state, it hears nothing more once it has left that.
        _ if state.is_some() && leaves(rule) => None,
        _ => topic_of::<V>(&rule.when).map(Cause::Topic),
    };
    cause.filter(|_| rule.only_if.is_empty())
}

fn leaves<V: Vocabulary>(rule: &Rule<V>) -> bool {
    rule.then.iter().any(|action| matches!(action, Either::Common(CommonAction::GoTo(_))))
}

/// The noun of the first thing that a rule must name, and does not.
fn first_blank<V: Vocabulary>(rule: &Rule<V>) -> Option<&'static str> {
    let mut rule = rule.clone();
    for action in &mut rule.then {
        // An answer need send nothing.
        if let Either::Common(CommonAction::Say(say)) = action {
            say.answers.clear();
        }
    }
    let mut blank = None;
    schema::walk(&rule, &mut |_, value| match value {
        Value::Link(None, Target::Entry(noun) | Target::Part(noun)) => {
            _ = blank.get_or_insert(noun)
        }
        Value::Link(None, Target::Object(_)) => _ = blank.get_or_insert("object"),
        _ => {}
    });
    blank
}
