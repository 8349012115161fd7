//! A stage's rules in play.

use super::schedule::Progress;
use super::world::ShooterWorld;
use crate::base::hash::{Digest, Unhashed};
use crate::base::id::{Id, Link};
use crate::base::math::{SubPx, TICKS_PER_SECOND, Ticks};
use crate::games::shooter::model::rules::{StageAction, StageCondition, StageRules, StageTrigger};
use crate::games::shooter::{FIRE_BUTTON, ShooterSettings, Tuning};
use crate::schema;
use crate::sim::event::{EventKind, Events};
use crate::sim::input::Input;
use crate::sim::rules::{
    Board, FieldValue, Host, Inspection, LEVEL, Program, RuleAt, RuleState, Scope, Sense, Senses,
    Things, Trace, TraceKind, VARIABLE, Variables,
};
use crate::sim::setup::Setup;
use smol_str::SmolStr;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) const ANNOUNCED_FOR: Ticks = 3 * TICKS_PER_SECOND;

#[derive(Clone, Hash)]
pub(crate) struct Logic {
    program: Unhashed<Arc<(Program<StageRules>, Variables)>>,
    own: RuleState,
    pub board: Board,
    /// What has happened to the heroes in this tick.
    happened: Unhashed<Vec<StageTrigger>>,
    /// With the ticks that it has left.
    pub announcement: Option<(Unhashed<SmolStr>, Ticks)>,
    /// Whether a rule has won the level or lost it.
    pub verdict: Option<bool>,
}

impl Logic {
    pub fn new(room: &ShooterSettings, tuning: &Tuning, setup: &Setup) -> Option<Box<Self>> {
        let script = Some(&room.logic).filter(|script| !script.is_empty())?;
        let named = schema::links(script).into_iter().filter(|(target, _)| *target == VARIABLE);
        let named = BTreeSet::from_iter(named.map(|(_, id)| id)).into_iter();
        let variables = Variables(
            named.filter_map(|id| Some((id, tuning.variables.get(id)?.clone()))).collect(),
        );
        let program = Program::new(script, None, &variables);
        Some(Box::new(Self {
            own: program.start,
            board: Board::new(&variables, &setup.outfit.variables),
            program: Unhashed(Arc::new((program, variables))),
            happened: Unhashed::default(),
            announcement: None,
            verdict: None,
        }))
    }

    pub fn variables(&self) -> &Variables {
        &self.program.1
    }

    pub fn inspect(&self) -> Inspection {
        let mut rows = self.program.0.0.inspect(&self.own, self.variables());
        let shared = self.board.shared(self.variables());
        rows.extend(shared.map(|(_, variable, value)| (variable.name.clone(), value.to_string())));
        rows
    }

    /// The game's variables, each with its value unless that is its first.
    pub fn kept(&self) -> Vec<(Id, Option<i32>)> {
        let of_the_game =
            self.board.shared(self.variables()).filter(|(_, it, _)| it.scope == Scope::Game);
        of_the_game.map(|(id, it, value)| (id, Some(value).filter(|_| value != it.start))).collect()
    }
}

struct StageHost<'a> {
    world: &'a mut ShooterWorld,
    logic: &'a mut Logic,
    events: &'a mut Events,
    rule: RuleAt,
    /// How many numbers have been rolled in this tick.
    rolls: Cell<u32>,
}

impl ShooterWorld {
    pub(super) fn tell_rules(&mut self, what: StageTrigger) {
        self.logic.iter_mut().for_each(|logic| logic.happened.push(what.clone()));
    }

    pub(super) fn run_rules(&mut self, events: &mut Events) {
        let Some(mut logic) = self.logic.take() else { return };
        logic.board.deliver();
        logic.announcement.take_if(|(_, left)| {
            *left -= 1;
            *left == 0
        });
        let (program, mut own) = (logic.program.clone(), logic.own);
        let host = &mut StageHost {
            world: self,
            logic: &mut logic,
            events,
            rule: RuleAt::default(),
            rolls: Cell::new(0),
        };
        program.0.0.run(&mut own, true, host);
        logic.own = own;
        logic.happened.clear();
        self.logic = Some(logic);
    }

    pub(crate) fn is_speaking(&self) -> bool {
        self.logic.as_ref().is_some_and(|logic| !logic.board.speeches.is_empty())
    }

    /// A tick of reading what is said, while all else waits.
    pub(super) fn read(&mut self, inputs: &[Input], events: &mut Events) {
        let Some(logic) = &mut self.logic else { return };
        for (hero, input) in self.state.heroes.iter_mut().zip(inputs) {
            let pressed = input.since(std::mem::replace(&mut hero.held, *input));
            let step = pressed.downward() + pressed.sideways();
            if let Some(sound) = logic.board.read_on(step, pressed.holds(FIRE_BUTTON)) {
                events.emit(EventKind::Heard, hero.place.now.px(), sound);
            }
        }
    }
}

impl StageHost<'_> {
    fn find(&self, wave: Link) -> Option<usize> {
        self.world.schedule.programme.find(wave)
    }

    fn progress(&self, wave: Link) -> Progress {
        self.find(wave).map_or(Progress::Waiting, |index| self.world.schedule.progress[index])
    }
}

impl Senses<StageRules> for &StageHost<'_> {
    fn me(&self) -> u16 {
        LEVEL
    }

    fn board(&self) -> &Board {
        &self.logic.board
    }

    fn variables(&self) -> &Variables {
        self.logic.variables()
    }

    fn fields(&self) -> &[(Link, FieldValue)] {
        &[]
    }

    fn health(&self) -> i32 {
        self.world.state.heroes[0].lives as i32
    }

    fn count(&self, _: Id) -> i32 {
        0
    }

    fn roll(&self, bound: u32) -> u32 {
        let state = &self.world.state;
        let rolls = self.rolls.replace(self.rolls.get() + 1);
        (Digest::of(&(state.level_data.setup.seed, state.tick, rolls)).0 % u64::from(bound.max(1)))
            as u32
    }

    fn sense(&self, trigger: &StageTrigger) -> Sense {
        match trigger {
            StageTrigger::WaveStarts(wave) => {
                Sense::Begins(self.progress(*wave) >= Progress::OnStage)
            }
            StageTrigger::WaveEnds(wave) => Sense::Begins(self.progress(*wave) == Progress::Over),
            StageTrigger::Phase(it) => {
                let phase = self.find(it.boss).and_then(|index| self.world.actors[index].phase());
                Sense::Begins(phase == Some(it.phase as usize - 1))
            }
            StageTrigger::Scrolled(distance) => {
                Sense::Begins(self.world.schedule.scrolled() >= f64::from(*distance))
            }
            StageTrigger::LifeLost | StageTrigger::Bombs | StageTrigger::Collects(_) => {
                Sense::Happens(self.logic.happened.contains(trigger))
            }
        }
    }

    fn holds(&self, condition: &StageCondition) -> bool {
        let state = &self.world.state;
        match *condition {
            StageCondition::OnStage(wave) => self.progress(wave) == Progress::OnStage,
            StageCondition::Destroyed(wave) => {
                let actor = self.find(wave).map(|index| &self.world.actors[index]);
                actor.is_some_and(|actor| actor.health() == 0 && !actor.has_escaped())
            }
            StageCondition::Score(score) => state.score >= score,
            StageCondition::Power(level) => state.heroes.iter().any(|hero| hero.power + 1 >= level),
        }
    }

    fn entities(&self, things: &Things) -> Vec<u16> {
        Vec::from_iter((*things == Things::Itself).then_some(LEVEL))
    }
}

impl Host<StageRules> for StageHost<'_> {
    fn senses(&self) -> impl Senses<StageRules> {
        self
    }

    fn board_mut(&mut self) -> &mut Board {
        &mut self.logic.board
    }

    fn perform(&mut self, action: &StageAction) {
        let level_data = self.world.state.level_data.clone();
        let (room, hero) = (&level_data.room, self.world.state.heroes[0].place.now.px());
        match action {
            StageAction::StartWave(wave) => {
                self.find(*wave).into_iter().for_each(|index| self.world.schedule.cue_now(index))
            }
            StageAction::Dismiss(wave) => {
                if let Some(index) = self.find(*wave) {
                    self.world.actors[index].dismiss();
                    self.world.schedule.end(index);
                }
            }
            StageAction::Scroll(speed) => self.world.schedule.goal = SubPx::from_px(*speed),
            StageAction::ClearBullets => self.world.state.clear_bullets(self.events),
            StageAction::Drop(pickup) => {
                let far = (hero - room.faces.down() * room.size).clamp(glam::Vec2::ZERO, room.size);
                self.world.state.drop_pickups([*pickup], far);
            }
            StageAction::Award(points) => self.world.state.award(*points, hero, self.events),
            StageAction::Announce(words) => {
                self.logic.announcement = Some((Unhashed(words.clone()), ANNOUNCED_FOR))
            }
        }
    }

    fn leave_state(&mut self) {}

    fn end_level(&mut self, is_won: bool) {
        self.logic.verdict = Some(is_won);
    }

    fn emit(&mut self, kind: EventKind, sound: SmolStr) {
        self.events.emit(kind, self.world.state.level_data.bounds().centre(), sound);
    }

    fn begin_rule(&mut self, rule: RuleAt) {
        self.rule = rule;
    }

    fn trace(&mut self, kind: TraceKind) {
        self.emit(
            EventKind::Rule(Trace { object: None, rule: self.rule, kind }),
            SmolStr::default(),
        );
    }
}
