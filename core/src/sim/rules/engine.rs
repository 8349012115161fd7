//! Runs the rules of one instance, or of a level, for a tick. Each rule fires at most once in it,
//! and whatever it sends arrives in the next, so no rule can hang a game.

use super::board::{Board, Topic, Variables};
use super::clauses::{CommonAction, CommonCondition, CommonTrigger};
use super::definitions::{FieldValue, Scope};
use super::operands::{Number, Things, Time, Words};
use super::program::{Program, RuleState, topic_of};
use super::trace::{Inspection, RuleAt, TraceKind};
use super::{Condition, Rule, State, Vocabulary};
use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::base::math::{TICKS_PER_SECOND, Ticks};
use crate::schema::Either;
use crate::sim::event::EventKind;
use smol_str::SmolStr;

/// The number that a level's own rules go by, among those of its entities.
pub const LEVEL: u16 = u16::MAX;

/// How things stand with a trigger in one tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    Happens(bool),
    /// It fires when this becomes so.
    Begins(bool),
    /// It fires when this stops being so.
    Ends(bool),
}

/// What conditions can ask of the game, about the instance or the level whose rules they are.
pub trait Senses<V: Vocabulary> {
    /// The entity's number, or [`LEVEL`].
    fn me(&self) -> u16;
    fn board(&self) -> &Board;
    fn variables(&self) -> &Variables;
    fn fields(&self) -> &[(Link, FieldValue)];
    fn health(&self) -> i32;
    fn count(&self, kind: Id) -> i32;
    /// A number in `0..bound`.
    fn roll(&self, bound: u32) -> u32;
    fn sense(&self, trigger: &V::Trigger) -> Sense;
    fn holds(&self, condition: &V::Condition) -> bool;
    fn entities(&self, things: &Things) -> Vec<u16>;
}

/// What rules can do to the game.
pub trait Host<V: Vocabulary> {
    fn senses(&self) -> impl Senses<V>;
    fn board_mut(&mut self) -> &mut Board;
    fn perform(&mut self, action: &V::Action);
    fn leave_state(&mut self);
    fn end_level(&mut self, is_won: bool);
    fn emit(&mut self, kind: EventKind, sound: SmolStr);
    /// A rule is triggered. Until it ends, the senses are its own, and [`Self::trace`] tells of it.
    fn begin_rule(&mut self, rule: RuleAt);
    fn end_rule(&mut self) {}
    fn trace(&mut self, kind: TraceKind);
}

fn field<V: Vocabulary>(senses: &impl Senses<V>, id: Link) -> Option<&FieldValue> {
    senses.fields().iter().find(|(field, _)| id.is_some() && *field == id).map(|(_, value)| value)
}

const STATE_LATCHES: u64 = u64::MAX << limits::RULES;

impl<V: Vocabulary> Program<V> {
    pub fn state(&self, own: &RuleState) -> Option<&State<V>> {
        self.script.states.get(usize::from(own.state))
    }

    fn value(&self, id: Id, own: &RuleState, senses: &impl Senses<V>) -> i32 {
        match self.own_variables.iter().position(|known| *known == id) {
            Some(slot) => own.variables[slot],
            None => senses.variables().slot(id).map_or(0, |slot| senses.board().values[slot]),
        }
    }

    fn number(&self, number: &Number, own: &RuleState, senses: &impl Senses<V>) -> i32 {
        match *number {
            Number::Constant(value) => value,
            Number::Variable(id) => id.map_or(0, |id| self.value(id, own, senses)),
            Number::Field(id) => match field(senses, id) {
                Some(FieldValue::Number(value)) => *value,
                _ => 0,
            },
            Number::Health => senses.health(),
            Number::Count(kind) => kind.map_or(0, |kind| senses.count(kind)),
            Number::Random(sides) => senses.roll(sides) as i32 + 1,
        }
    }

    /// At least one.
    fn ticks(&self, time: &Time, own: &RuleState, senses: &impl Senses<V>) -> Ticks {
        let ticks = match time {
            Time::Seconds(seconds) => (seconds * TICKS_PER_SECOND as f32 + 0.5) as Ticks,
            Time::Counted(number) => {
                (self.number(number, own, senses).max(0) as Ticks).saturating_mul(TICKS_PER_SECOND)
            }
        };
        ticks.max(1)
    }

    fn holds(&self, condition: &Condition<V>, own: &RuleState, senses: &impl Senses<V>) -> bool {
        let holds = |condition| self.holds(condition, own, senses);
        match condition {
            Either::Game(condition) => senses.holds(condition),
            Either::Common(condition) => match condition {
                CommonCondition::Compare(compare) => compare.is.holds(
                    self.number(&compare.left, own, senses),
                    self.number(&compare.right, own, senses),
                ),
                CommonCondition::Chance(percent) => (senses.roll(10_000) as f32) < percent * 100.0,
                CommonCondition::InState(id) => {
                    self.state(own).is_some_and(|state| state.id == *id)
                }
                CommonCondition::Flag(id) => field(senses, *id) == Some(&FieldValue::Flag(true)),
                CommonCondition::Chosen(option) => {
                    let chosen = FieldValue::Choice(*option);
                    option.is_some() && senses.fields().iter().any(|(_, value)| *value == chosen)
                }
                CommonCondition::AnyOf(all) => all.iter().any(holds),
                CommonCondition::AllOf(all) => all.iter().all(holds),
                CommonCondition::NoneOf(all) => !all.iter().any(holds),
            },
        }
    }

    pub fn allows(&self, rule: &Rule<V>, own: &RuleState, senses: &impl Senses<V>) -> bool {
        rule.only_if.iter().all(|condition| self.holds(condition, own, senses))
    }

    /// `clock` is the age that the rule's timers go by, and `None` while time stands still for it.
    #[inline]
    fn sense(
        &self,
        rule: &Rule<V>,
        (is_starting, clock): (bool, Option<Ticks>),
        own: &RuleState,
        senses: &impl Senses<V>,
    ) -> Option<Sense> {
        let trigger = match &rule.when {
            Either::Game(trigger) => return Some(senses.sense(trigger)),
            Either::Common(trigger) => trigger,
        };
        Some(match trigger {
            CommonTrigger::Starts => Sense::Happens(is_starting),
            CommonTrigger::After(time) => Sense::Begins(clock? >= self.ticks(time, own, senses)),
            CommonTrigger::Every(time) => {
                Sense::Happens(clock?.is_multiple_of(self.ticks(time, own, senses)))
            }
            CommonTrigger::Becomes => Sense::Begins(self.allows(rule, own, senses)),
            CommonTrigger::Signal(_) | CommonTrigger::Changes(_) | CommonTrigger::HasSpoken => {
                Sense::Happens(senses.board().has_heard(topic_of::<V>(&rule.when)?, senses.me()))
            }
        })
    }

    /// One tick. The timers of an instance that is only woken to hear something stand still.
    #[inline]
    pub fn run(&self, own: &mut RuleState, time_passes: bool, host: &mut impl Host<V>) {
        if self.has_timers && time_passes {
            (own.life, own.age) = (own.life.saturating_add(1), own.age.saturating_add(1));
        }
        let is_starting = std::mem::take(&mut own.is_starting);
        let is_entering = std::mem::take(&mut own.is_entering);
        for (rule, index) in self.script.rules.iter().zip(0..) {
            let timing = (is_starting, time_passes.then_some(own.life));
            self.try_rule(rule, (None, index), timing, own, host);
        }
        if let Some(state) = self.state(own) {
            for (rule, index) in state.rules.iter().zip(0..) {
                if own.is_entering {
                    break;
                }
                let timing = (is_entering, time_passes.then_some(own.age));
                self.try_rule(rule, (Some(state), index), timing, own, host);
            }
        }
        // A new state starts at once, so that no tick shows it half set up. The one after it waits.
        if let Some(state) = self.state(own).filter(|_| std::mem::take(&mut own.is_entering)) {
            for (rule, index) in state.rules.iter().zip(0..) {
                if rule.when == Either::Common(CommonTrigger::Starts) && !own.is_entering {
                    self.try_rule(rule, (Some(state), index), (true, None), own, host);
                }
            }
        }
    }

    #[inline]
    fn try_rule(
        &self,
        rule: &Rule<V>,
        (state, index): (Option<&State<V>>, u8),
        timing: (bool, Option<Ticks>),
        own: &mut RuleState,
        host: &mut impl Host<V>,
    ) {
        let Some(sense) = self.sense(rule, timing, own, &host.senses()) else { return };
        let bit = 1 << (usize::from(index) + state.map_or(0, |_| limits::RULES));
        let mut was = |is: bool| {
            let was = own.latches & bit != 0;
            own.latches = if is { own.latches | bit } else { own.latches & !bit };
            was
        };
        let is_due = match sense {
            Sense::Happens(does) => does,
            Sense::Begins(is) => !was(is) && is,
            Sense::Ends(is) => was(is) && !is,
        };
        if is_due {
            let at = RuleAt { kind: self.kind, state: state.and_then(|state| state.id), index };
            self.fire(rule, at, own, host);
        }
    }

    /// Does the actions of a rule that is triggered, if its conditions hold.
    #[inline(never)]
    fn fire(&self, rule: &Rule<V>, at: RuleAt, own: &mut RuleState, host: &mut impl Host<V>) {
        host.begin_rule(at);
        let is_judged = rule.when == Either::Common(CommonTrigger::Becomes);
        if is_judged || self.allows(rule, own, &host.senses()) {
            host.trace(TraceKind::Fired(topic_of::<V>(&rule.when)));
            for action in &rule.then {
                match action {
                    Either::Common(action) => _ = self.perform(action, own, host),
                    Either::Game(action) => host.perform(action),
                }
            }
        }
        host.end_rule();
    }

    /// An action that names what is gone does nothing.
    fn perform(
        &self,
        action: &CommonAction,
        own: &mut RuleState,
        host: &mut impl Host<V>,
    ) -> Option<()> {
        match action {
            CommonAction::GoTo(state) => self.enter(self.script.state_index((*state)?)?, own, host),
            CommonAction::Set(set) => {
                let (id, by) = (set.variable?, self.number(&set.number, own, &host.senses()));
                let slot = host.senses().variables().slot(id)?;
                let scope = host.senses().variables().0[slot].1.scope;
                let (value, to) = match scope {
                    Scope::Instance => {
                        let slot = self.own_variables.iter().position(|known| *known == id)?;
                        (&mut own.variables[slot], Some(host.senses().me()))
                    }
                    Scope::Level | Scope::Game => (&mut host.board_mut().values[slot], None),
                };
                let result = set.how.apply(*value, by);
                if std::mem::replace(value, result) != result {
                    send(Topic::Variable(id), [to], host);
                }
            }
            CommonAction::Send(signal) => send(Topic::Signal((*signal)?), [None], host),
            CommonAction::Tell(tell) => {
                let hearers = host.senses().entities(&tell.to).into_iter().map(Some);
                send(Topic::Signal(tell.signal?), hearers, host)
            }
            CommonAction::Say(say) => {
                let words = match &say.words {
                    Words::Typed(words) => words.clone(),
                    Words::Field(id) => match field(&host.senses(), *id)? {
                        FieldValue::Text(words) => words.clone(),
                        _ => return None,
                    },
                };
                let speaker = host.senses().me();
                host.board_mut().say(speaker, &words, say);
            }
            CommonAction::Sound(sound) => host.emit(EventKind::Heard, sound.clone()),
            CommonAction::Particles(particles) => host.emit(particles.event(), SmolStr::default()),
            CommonAction::Shake => host.emit(EventKind::Quake, SmolStr::default()),
            CommonAction::Tune(tune) => *host.board_mut().tune = tune.clone(),
            CommonAction::Win => host.end_level(true),
            CommonAction::Lose => host.end_level(false),
        }
        Some(())
    }

    fn enter(&self, state: usize, own: &mut RuleState, host: &mut impl Host<V>) {
        (own.state, own.age, own.is_entering) = (state as u8, 0, true);
        own.latches &= !STATE_LATCHES;
        host.leave_state();
        // What is so now may have ended by the next tick, which the new state must not miss.
        for (index, rule) in self.script.states[state].rules.iter().enumerate() {
            if matches!(&rule.when, Either::Game(when) if host.senses().sense(when) == Sense::Ends(true))
            {
                own.latches |= 1 << (limits::RULES + index);
            }
        }
    }

    /// Its state and its own variables, by their names.
    pub fn inspect(&self, own: &RuleState, variables: &Variables) -> Inspection {
        let state = self.state(own).map(|state| ("State".into(), state.name.to_string()));
        let values = self.own_variables.iter().zip(own.variables).filter_map(|(id, value)| {
            Some((variables.0[variables.slot(*id)?].1.name.clone(), value.to_string()))
        });
        state.into_iter().chain(values).collect()
    }
}

fn send<V: Vocabulary>(
    topic: Topic,
    hearers: impl IntoIterator<Item = Option<u16>>,
    host: &mut impl Host<V>,
) {
    hearers.into_iter().take(limits::MESSAGES).for_each(|to| host.board_mut().send(topic, to));
    host.trace(TraceKind::Sent(topic));
}
