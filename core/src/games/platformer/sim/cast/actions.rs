//! Runs the rules of the level and of each instance that is awake, and does what they say.

use super::bullets;
use super::contact::{damage, destroy, spawn};
use super::data::CastData;
use super::senses::CastSenses;
use super::state::InstanceState;
use super::waking::is_active;
use crate::base::math::{HitBox, SubPx};
use crate::games::platformer::cells;
use crate::games::platformer::kinds::*;
use crate::games::platformer::objects::toggle_mechanism;
use crate::games::platformer::sim::collide::{box_of, cells_under};
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::sim::hero::{Harm, Hero, Mode};
use crate::games::platformer::sim::level_state::StepContext;
use crate::schema::Either;
use crate::sim::event::EventKind;
use crate::sim::multiplayer::Company;
use crate::sim::rules::{Board, Host, RuleAt, Sense, Senses, Things, Trace, TraceKind};
use smol_str::SmolStr;
use std::cell::Cell;

/// The cells that rules may look at in one tick, to change their terrain.
const MOST_PAVED: usize = 4096;
/// Of keys of one colour, and of treasure. Sums with them stay far from overflowing.
const MOST_HELD: u16 = 30_000;

pub struct CastHost<'a, 'b> {
    cast: &'a CastData,
    heroes: &'a mut [Hero],
    cx: &'a mut StepContext<'b>,
    /// The place among the awake of the instance whose rules are running. The level has none.
    index: Option<usize>,
    happened: u8,
    rule: RuleAt,
    cause: Option<usize>,
    rolls: Cell<u32>,
    cells_left: usize,
}

impl<'a, 'b> CastHost<'a, 'b> {
    pub fn new(cast: &'a CastData, heroes: &'a mut [Hero], cx: &'a mut StepContext<'b>) -> Self {
        let (index, happened, rule, cause, rolls) = Default::default();
        Self { cast, heroes, cx, index, happened, rule, cause, rolls, cells_left: MOST_PAVED }
    }

    pub fn run_all(&mut self) {
        let cast = self.cast;
        if !cast.level.script.is_empty() {
            let mut rules = self.cx.state.cast.rules;
            cast.level.run(&mut rules, true, self);
            self.cx.state.cast.rules = rules;
        }
        let (mut index, mut any_removed) = (0, false);
        while index < self.cx.state.cast.awake.len() {
            let state = &mut *self.cx.state.cast;
            let it = &mut state.awake[index];
            let (program, happened) = (&cast.kind(it).program, std::mem::take(&mut it.happened));
            any_removed |= it.is_removed;
            if !program.script.is_empty() {
                let (mut rules, time_passes) = (it.rules, is_active(it, cast, &state.focuses));
                (self.index, self.happened) = (Some(index), happened);
                program.run(&mut rules, time_passes, self);
                index = self.index.unwrap_or(index);
                self.cx.state.cast.awake[index].rules = rules;
            }
            index += 1;
        }
        if any_removed {
            self.cx.state.cast.awake.retain(|it| !it.is_removed || it.happened != 0);
        }
    }

    #[inline]
    fn look(&self) -> CastSenses<'_> {
        let Self { cast, happened, cause, .. } = *self;
        let (level_data, state, heroes) = (self.cx.level_data, &*self.cx.state, &*self.heroes);
        let it = self.index.map(|index| &state.cast.awake[index]);
        CastSenses { level_data, cast, state, heroes, it, happened, rolls: &self.rolls, cause }
    }

    /// Which of several heroes has entered the zone, or touched the terrain, that a rule waits for.
    fn who_set_off(&self, at: RuleAt) -> Option<usize> {
        let look = (self.heroes.len() > 1).then(|| self.look())?;
        let program = look.it.map_or(&self.cast.level, |it| &self.cast.kind(it).program);
        let (.., rule) = program.script.all_rules().find(|(state, index, _)| {
            (state.and_then(|state| state.id), *index) == (at.state, at.index)
        })?;
        let Either::Game(when @ (GameTrigger::Enters(_) | GameTrigger::HeroTouches(_))) =
            &rule.when
        else {
            return None;
        };
        (0..look.heroes.len()).find(|&seat| {
            let alone = CastSenses { heroes: &look.heroes[seat..=seat], ..look };
            alone.sense(when) == Sense::Begins(true)
        })
    }

    fn it(&mut self) -> Option<&mut InstanceState> {
        Some(&mut self.cx.state.cast.awake[self.index?])
    }

    /// Does something to each of some things, and notes for the editor that the rule did.
    fn each(&mut self, things: &Things, mut act: impl FnMut(&mut Self, EntityId) -> bool) {
        let me = self.look().it.map(|it| it.id);
        for id in self.look().ids(things) {
            let has_changed = act(self, id);
            // Whatever was woken or spawned has taken a place among the awake.
            self.index = me.and_then(|me| self.cx.state.cast.index_of(me).ok());
            if let Some(object) = self.cast.object(id).filter(|_| has_changed) {
                self.trace(TraceKind::Changed(object));
            }
        }
    }

    fn work(&mut self, id: EntityId, how: Working) -> bool {
        let is_due = self.look().is_working(id).is_some_and(|is_working| match how {
            Working::Open => !is_working,
            Working::Shut => is_working,
            Working::Toggle => true,
        });
        if is_due {
            toggle_mechanism(id, self.cx);
        }
        is_due
    }

    fn pave(&mut self, Paving { within, terrain }: &Paving) {
        let (ground, terrain) = (&self.cx.level_data.ground, terrain.get());
        // Nobody is walled in, now or on coming back.
        let places = |hero: &Hero| {
            let arrival = if let Mode::Teleporting(to) = hero.mode { to } else { hero.feet };
            [hero.feet, hero.home[0], hero.home[1], arrival].map(|feet| hero.standing_at(feet))
        };
        let kept =
            Vec::from_iter(self.heroes.iter().flat_map(places).filter(|_| terrain.row().is_wall()));
        let is_free = |cell: &_| !kept.iter().any(|body: &HitBox| body.overlaps(&box_of(*cell)));
        let areas = Vec::from_iter(self.look().areas(within));
        let all =
            areas.into_iter().flat_map(|area| cells_under(area).intersect(ground.area()).cells());
        let state = &mut *self.cx.state.cast;
        for cell in all.take(self.cells_left).inspect(|_| self.cells_left -= 1).filter(is_free) {
            if ground.get(cell) != terrain || !state.paved.is_empty() {
                state.paved.push((cell, terrain));
            }
        }
    }

    fn give(&mut self, item: &Item) {
        let (seat, state) = (self.look().seat(), &mut *self.cx.state);
        let sound = match *item {
            Item::Key(colour) => {
                state.keys[colour as usize] += u16::from(state.keys[colour as usize] < MOST_HELD);
                Some("key")
            }
            Item::Treasure => {
                state.treasure += u32::from(state.treasure < MOST_HELD.into());
                Some("treasure")
            }
            Item::Gift(gift) if let Some(power) = gift.meal() => {
                return self.heroes[seat].empower(power, self.cx);
            }
            // Friends learn an ability together.
            Item::Gift(gift)
                if gift.teach(Default::default()).is_some()
                    && self.cx.level_data.company == Company::Together =>
            {
                self.heroes.iter_mut().filter_map(|hero| gift.give(hero, self.cx)).last()
            }
            Item::Gift(gift) if self.heroes[seat].is_present() => {
                gift.give(&mut self.heroes[seat], self.cx)
            }
            Item::Gift(_) => None,
        };
        sound.into_iter().for_each(|sound| {
            self.cx.emit(EventKind::Collected, self.heroes[seat].middle(), sound)
        });
    }

    /// An action that names what is gone, or needs a body that the level has not, does nothing.
    fn try_to(&mut self, action: &GameAction) -> Option<()> {
        let (cast, tick, seat) = (self.cast, self.cx.state.tick, self.look().seat());
        let to_hero = (self.heroes[seat].feet.x - self.look().body().middle().x).signum();
        match action {
            GameAction::Move(movement) => {
                let it = self.it()?;
                it.set_movement(
                    cast.kind(it).movements.iter().position(|known| known == movement)? as u16,
                );
            }
            GameAction::Show(clip) => {
                let it = self.it()?;
                let index =
                    cast.kind(it).kind.look.clips.iter().position(|known| known.id == *clip);
                (it.clip, it.clip_since) = (index.map(|index| index as u8), tick);
            }
            GameAction::Turn(turn) => self.it()?.turn(turn.part, turn.to == OnOff::On),
            GameAction::Face(facing) => {
                let it = self.it()?;
                it.face(match facing {
                    Facing::Hero => to_hero,
                    Facing::Round => -i32::from(it.facing),
                    Facing::Left => -1,
                    Facing::Right => 1,
                });
            }
            GameAction::Jump(height) => {
                self.it()?.speed.y = -self.cx.level_data.constants.gravity.launch(cells(*height));
            }
            GameAction::Teleport(place) => {
                let feet = self.look().feet_at(place)?;
                let it = self.it()?;
                (it.body, it.floor) = (it.body.shifted(feet - it.feet()), None);
                (it.room, it.speed.y) = (cast.room_at(it.body.middle()), SubPx::ZERO);
                self.cx.state.cast.is_awake_stale = true;
            }
            GameAction::Fire(weapon) => {
                bullets::fire(self.index?, cast.weapon(*weapon)?, cast, self.heroes, self.cx)
            }
            GameAction::Spawn(Spawning { kind, at }) => {
                let (look, kind) = (self.look(), cast.kind_number(*kind)?);
                let (feet, facing, me) =
                    (look.feet_at(at)?, look.facing(), look.it.map(|it| it.id));
                spawn(kind, feet, facing, cast, self.cx.state);
                self.index = me.and_then(|me| self.cx.state.cast.index_of(me).ok());
            }
            GameAction::Destroy(things) => self.each(things, |host, id| {
                match host.cx.level_data.tag(id) {
                    EntityTag::Instance => destroy(id, cast, host.cx),
                    EntityTag::Danger if !host.cx.state.is_gone(id) => {
                        host.cx.defeat(id, host.cx.level_data.reach(id).middle(), "")
                    }
                    _ => return false,
                }
                true
            }),
            GameAction::Damage(things) => self.each(things, |host, id| {
                damage(id, cast, host.cx);
                true
            }),
            GameAction::Work(Work { how, what }) => self.each(what, |host, id| host.work(id, *how)),
            GameAction::Terrain(paving) => self.pave(paving),
            GameAction::Hurt => self.heroes[seat].harm(Harm::Cut, self.cx),
            GameAction::Heal(hearts) => {
                let (hero, most) =
                    (&mut self.heroes[seat], self.cx.level_data.tuning.hero.hit_points);
                if hero.hearts > 0 {
                    hero.hearts = (u32::from(hero.hearts) + hearts).min(most) as u8;
                }
            }
            GameAction::Push(Push { speed, height }) => {
                let away = if to_hero < 0 { -1.0 } else { 1.0 };
                self.heroes[seat].be_thrown(self.cx, speed * away, *height);
            }
            GameAction::MoveHero(place) => {
                let feet = self.look().feet_at(place)?;
                self.heroes[seat].send_to(feet, self.cx);
            }
            GameAction::SendBack => {
                let hero = &mut self.heroes[seat];
                hero.send_to(hero.home[0], self.cx);
            }
            GameAction::Give(item) => self.give(item),
        }
        Some(())
    }
}

impl Host<PlatformerRules> for CastHost<'_, '_> {
    #[inline]
    fn senses(&self) -> impl Senses<PlatformerRules> {
        self.look()
    }

    fn board_mut(&mut self) -> &mut Board {
        &mut self.cx.state.cast.board
    }

    fn perform(&mut self, action: &GameAction) {
        self.try_to(action);
    }

    fn leave_state(&mut self) {
        let (cast, tick) = (self.cast, self.cx.state.tick);
        self.it().into_iter().for_each(|it| it.leave_state(&cast.setup(it).start, tick));
    }

    /// A battle is decided only by who is left.
    fn end_level(&mut self, is_won: bool) {
        let is_open = self.cx.level_data.company != Company::Battle
            && self.heroes.iter().all(|hero| !matches!(hero.mode, Mode::Won | Mode::Leaving(_)))
            && self.heroes.iter().any(|hero| hero.lives > 0);
        match (is_open, is_won, self.look().seat()) {
            (false, ..) => {}
            (true, true, seat) => self.heroes[seat].win(self.cx),
            (true, false, _) => self.heroes.iter_mut().for_each(|hero| hero.retire(self.cx)),
        }
    }

    fn emit(&mut self, kind: EventKind, sound: SmolStr) {
        let at = self.look().body().centre();
        self.cx.events.emit(kind, at, sound);
    }

    fn begin_rule(&mut self, rule: RuleAt) {
        (self.rule, self.cause) = (rule, self.who_set_off(rule));
    }

    fn end_rule(&mut self) {
        self.cause = None;
    }

    fn trace(&mut self, kind: TraceKind) {
        let object = self.look().it.and_then(|it| self.cast.object(it.id));
        self.emit(EventKind::Rule(Trace { object, rule: self.rule, kind }), SmolStr::default());
    }
}
