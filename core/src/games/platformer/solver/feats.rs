//! What counts as progress among a level's own kinds and rules, as read from their definitions.

use super::place::{Want, coarse};
use crate::base::id::{Id, Link};
use crate::base::math::{HitBox, Pos};
use crate::games::platformer::PlatformerWorld;
use crate::games::platformer::kinds::*;
use crate::games::platformer::objects::Gift;
use crate::games::platformer::sim::cast::{CastData, CastSenses, InstanceState};
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::schema::{self, Either, Value};
use crate::sim::event::{EventKind, Events};
use crate::sim::rules::*;
use rustc_hash::{FxHashMap, FxHasher};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::Hash;

type PlatformerRule = Rule<PlatformerRules>;

/// A boss with more hit points has them counted in so many steps.
const MOST_WOUNDS: u16 = 24;
/// Prizes are numbered in 16 bits, with the level's objects.
const MOST_FEATS: usize = 20_000;

/// A rule that the hero can set off and that does something lasting. Its having fired is a prize.
struct Feat {
    /// Nothing for the level's rule, and for that of a kind's spawned instances.
    owner: Option<EntityId>,
    kind: Option<u16>,
    state: Option<u8>,
    rule: PlatformerRule,
}

/// An instance whose defeat sets a feat off. Each step of its health is a prize.
struct Foe {
    id: EntityId,
    health: u16,
    steps: u16,
    /// The feats that its defeat is for. Once they are done, it may come back for all they care.
    serves: Vec<usize>,
}

#[derive(Default)]
pub struct Feats {
    feats: Vec<Feat>,
    by_rule: FxHashMap<(Link, RuleAt), usize>,
    foes: Vec<Foe>,
    /// The slots of the variables that some rule looks at.
    tested: Vec<usize>,
    /// By kind: whether a rule of its does something lasting.
    matters: Vec<bool>,
}

/// The variables that conditions, times, sums and triggers read, here or perhaps in a later level.
fn tested_variables(cast: &CastData, hands_on: bool) -> BTreeSet<Id> {
    let saved = cast.variables.0.iter().filter(|(_, it)| hands_on && it.scope == Scope::Game);
    let mut tested = BTreeSet::from_iter(saved.map(|(id, _)| *id));
    for script in cast.kinds.iter().map(|kind| &kind.program.script).chain([&cast.level.script]) {
        for (.., rule) in script.all_rules() {
            let mut read = rule.clone();
            for action in &mut read.then {
                if let Either::Common(CommonAction::Set(set)) = action {
                    set.variable = None;
                }
            }
            schema::walk(&read, &mut |_, value| {
                if let Value::Link(Some(id), VARIABLE) = value {
                    tested.insert(*id);
                }
            });
        }
    }
    tested
}

struct Judge<'a> {
    cast: &'a CastData,
    tested: BTreeSet<Id>,
    matters: Vec<bool>,
}

impl Judge<'_> {
    fn kind_matters(&self, kind: Link) -> bool {
        self.cast.kind_number(kind).is_some_and(|kind| self.matters[usize::from(kind)])
    }

    fn lasts(&self, action: &Action<PlatformerRules>) -> bool {
        use GameAction::*;
        match action {
            Either::Common(CommonAction::Set(set)) => {
                set.variable.is_some_and(|id| self.tested.contains(&id))
            }
            Either::Common(CommonAction::Say(say)) => {
                say.answers.iter().any(|it| it.signal.is_some())
            }
            Either::Common(action) => {
                matches!(action, CommonAction::Send(_) | CommonAction::Tell(_) | CommonAction::Win)
            }
            Either::Game(Spawn(spawning)) => self.kind_matters(spawning.kind),
            Either::Game(Give(item)) => *item != Item::Gift(Gift::Heart),
            Either::Game(Destroy(what) | Damage(what)) => *what != Things::Itself,
            Either::Game(action) => matches!(action, Work(_) | Terrain(_) | MoveHero(_)),
        }
    }

    /// Whether it does something lasting, or leads to a rule of its script that does.
    fn rule_lasts(&self, rule: &PlatformerRule, script: &Script<PlatformerRules>) -> bool {
        let lasts = |rule: &PlatformerRule| rule.then.iter().any(|action| self.lasts(action));
        let leads_on = |action: &Action<PlatformerRules>| match action {
            Either::Common(CommonAction::GoTo(_)) => {
                script.all_rules().any(|(state, _, rule)| state.is_some() && lasts(rule))
            }
            Either::Common(CommonAction::Say(_)) => script.all_rules().any(|(.., rule)| {
                rule.when == Either::Common(CommonTrigger::HasSpoken) && lasts(rule)
            }),
            _ => false,
        };
        lasts(rule) || rule.then.iter().any(leads_on)
    }

    /// Whatever only time or its own moving sets off comes whether it is sought or not.
    fn is_feat(&self, rule: &PlatformerRule, script: &Script<PlatformerRules>) -> bool {
        use {CommonTrigger::*, GameTrigger::*};
        let is_idle = matches!(
            rule.when,
            Either::Common(Starts | After(_) | Every(_))
                | Either::Game(Lands | MeetsWall | Released(_) | Leaves(_) | Far(_) | Sees(_))
        );
        !is_idle && self.rule_lasts(rule, script)
    }
}

impl Feats {
    /// With `hands_on`, setting any variable that outlasts the level counts.
    pub fn of(world: &PlatformerWorld, hands_on: bool) -> Self {
        let Some(cast) = world.level_data.cast.as_deref() else { return Self::default() };
        let mut judge = Judge {
            cast,
            tested: tested_variables(cast, hands_on),
            matters: vec![false; cast.kinds.len()],
        };
        // A kind matters if what it spawns or drops does.
        loop {
            let matters = Vec::from_iter(cast.kinds.iter().map(|data| {
                let mut actions = data.program.script.actions();
                actions.any(|action| judge.lasts(action))
                    || judge.kind_matters(data.kind.health.drops)
            }));
            if std::mem::replace(&mut judge.matters, matters) == judge.matters {
                break;
            }
        }
        let mut all = Self::default();
        all.add_feats(&judge, None, None);
        for (data, kind) in cast.kinds.iter().zip(0..) {
            let owners = data.placed.iter().copied().map(Some).chain([None]);
            owners.for_each(|owner| all.add_feats(&judge, Some(kind), owner));
        }
        all.add_foes(&judge, world);
        let tested = judge.tested.iter().filter_map(|id| cast.variables.slot(*id)).collect();
        Self { tested, matters: judge.matters, ..all }
    }

    fn add_feats(&mut self, judge: &Judge, kind: Option<u16>, owner: Option<EntityId>) {
        let program = program(judge.cast, kind);
        let (script, object) = (&program.script, owner.and_then(|id| judge.cast.object(id)));
        for (state, index, rule) in script.all_rules() {
            if self.feats.len() < MOST_FEATS && judge.is_feat(rule, script) {
                let id = state.and_then(|state| state.id);
                self.by_rule.insert(
                    (object, RuleAt { kind: program.kind, state: id, index }),
                    self.feats.len(),
                );
                let state = id.and_then(|id| script.state_index(id)).map(|index| index as u8);
                self.feats.push(Feat { owner, kind, state, rule: rule.clone() });
            }
        }
    }

    fn add_foes(&mut self, judge: &Judge, world: &PlatformerWorld) {
        let (cast, rolls, mut prizes) = (judge.cast, &Cell::new(0), 0);
        let counts = Vec::from_iter(self.feats.iter().enumerate().filter_map(|(number, feat)| {
            let Either::Game(GameTrigger::NoneLeft(NoneLeft { of, within })) = &feat.rule.when
            else {
                return None;
            };
            let it = feat.owner.and_then(|id| world.state.instance(cast, id));
            let room = senses(world, cast, it, rolls).room_of(within);
            let is_anywhere = room.is_none() || (feat.kind.is_none() && *within == Extent::ItsRoom);
            (feat.kind.is_none() || it.is_some()).then_some((
                number,
                of,
                room.filter(|_| !is_anywhere),
            ))
        }));
        let mut ends = FxHashMap::<_, Vec<_>>::default();
        for (number, feat) in self.feats.iter().enumerate() {
            if feat.rule.when == Either::Game(GameTrigger::Destroyed) {
                ends.entry(feat.owner).or_default().push(number);
            }
        }
        for it in cast.placed().map(|placement| &placement.start) {
            let data = cast.kind(it);
            let counted = counts.iter().filter(|(_, of, room)| {
                of.counts(data) && room.is_none_or(|room| it.room == Some(room))
            });
            let own = ends.get(&Some(it.id)).into_iter().flatten();
            let serves = Vec::from_iter(counted.map(|(number, ..)| *number).chain(own.copied()));
            let is_barrier =
                it.health > 1 && it.solidity() == Solidity::Solid && !data.kind.is_dangerous();
            let is_boss = it.health > 1 && judge.kind_matters(Some(data.id));
            let has_loot = it.health > 0 && judge.kind_matters(data.kind.health.drops);
            let is_sought = !serves.is_empty() || is_barrier || is_boss || has_loot;
            if is_sought && prizes < MOST_FEATS {
                let steps = it.health.clamp(1, MOST_WOUNDS);
                prizes += usize::from(steps);
                self.foes.push(Foe { id: it.id, health: it.health.max(1), steps, serves });
            }
        }
    }

    /// How many prizes they make.
    pub fn count(&self) -> usize {
        self.feats.len() + self.foes.iter().map(|foe| usize::from(foe.steps)).sum::<usize>()
    }

    /// Takes note of the rules that have fired in a tick.
    #[inline]
    pub fn note(&self, world: &mut PlatformerWorld, events: &Events) {
        for event in events.0.iter().filter(|_| !self.feats.is_empty()) {
            if let EventKind::Rule(Trace { object, rule, kind: TraceKind::Fired(_) }) = event.kind
                && let Some(number) = self.by_rule.get(&(object, rule))
            {
                let bits = &mut *world.state.cast.feats;
                bits.resize(bits.len().max(number / 64 + 1), 0);
                bits[number / 64] |= 1 << (number % 64);
            }
        }
    }

    fn is_done(world: &PlatformerWorld, feat: usize) -> bool {
        world.state.cast.feats.get(feat / 64).is_some_and(|bits| bits >> (feat % 64) & 1 == 1)
    }

    /// Each foe with the number of its first prize, as it is now if it still stands in the way,
    /// and how many of its prizes are had.
    fn foes<'a>(
        &'a self,
        world: &'a PlatformerWorld,
    ) -> impl Iterator<Item = (usize, Option<&'a InstanceState>, u16)> {
        self.foes.iter().scan(self.feats.len(), move |next, foe| {
            let first = std::mem::replace(next, *next + usize::from(foe.steps));
            let is_needless = foe.serves.iter().any(|feat| Self::is_done(world, *feat));
            let it = world
                .state
                .instance(world.level_data.cast.as_ref()?, foe.id)
                .filter(|_| !is_needless);
            let wounds =
                |it: &InstanceState| foe.steps * (foe.health - it.health.max(1)) / foe.health;
            Some((first, it, it.map_or(foe.steps, wounds)))
        })
    }

    /// In order.
    pub fn had<'a>(&'a self, world: &'a PlatformerWorld) -> impl Iterator<Item = usize> {
        let done = (0..self.feats.len()).filter(|feat| Self::is_done(world, *feat));
        done.chain(self.foes(world).flat_map(|(first, _, had)| first..first + usize::from(had)))
    }

    /// Where to go for the prizes that can be had next. They are numbered from `first`.
    pub fn wanted(&self, world: &PlatformerWorld, first: usize) -> Vec<Want> {
        let Some(cast) = world.level_data.cast.as_deref() else { return Vec::new() };
        let want = |prize: usize, area: HitBox| Want {
            word: EntityTag::Instance.word(),
            at: area.middle(),
            prize: Some((first + prize) as u16),
        };
        let foes = self
            .foes(world)
            .filter_map(|(first, it, had)| Some(want(first + usize::from(had), it?.body)));
        let mut wanted = Vec::from_iter(foes);
        let (state, rolls) = (&world.state, &Cell::new(0));
        for (number, feat) in
            self.feats.iter().enumerate().filter(|(n, _)| !Self::is_done(world, *n))
        {
            let owners: Vec<_> = match (feat.owner, feat.kind) {
                (Some(id), _) => state.instance(cast, id).map(Some).into_iter().collect(),
                (None, Some(kind)) => {
                    state.instances_of(cast, kind).filter(|it| it.is_spawned()).map(Some).collect()
                }
                (None, None) => vec![None],
            };
            for it in owners {
                let (senses, own) =
                    (senses(world, cast, it, rolls), it.map_or(&state.cast.rules, |it| &it.rules));
                let is_ready = feat.state.is_none_or(|state| state == own.state)
                    && program(cast, feat.kind).allows(&feat.rule, own, &senses);
                match &feat.rule.when {
                    Either::Game(GameTrigger::Enters(zones)) if is_ready => {
                        wanted.extend(senses.areas(zones).map(|area| want(number, area)))
                    }
                    Either::Game(GameTrigger::NoneLeft(_) | GameTrigger::HeroTouches(_))
                    | Either::Common(_) => {}
                    Either::Game(_) => {
                        wanted.extend(it.filter(|_| is_ready).map(|it| want(number, it.body)))
                    }
                }
            }
        }
        wanted
    }

    /// Adds what the rules have changed for good, beside the prizes.
    pub fn hash_lasting(&self, world: &PlatformerWorld, hasher: &mut FxHasher) {
        let state = &world.state.cast;
        self.tested.iter().for_each(|slot| state.board.values[*slot].hash(hasher));
        (state.rules.state, state.terrain_digest, state.board.speeches.len()).hash(hasher);
        let pushable = state.awake.iter().filter(|it| it.solidity() == Solidity::Pushable);
        let moved = pushable.filter(|it| it.body.min.x != it.home.x);
        moved.for_each(|it| coarse(it.body.min, 32).hash(hasher));
    }

    /// The instances that a puzzle may hang on: bosses, and those whose rules do something lasting.
    pub fn pieces(&self, cast: &CastData) -> BTreeSet<EntityId> {
        let tough =
            BTreeSet::from_iter(self.foes.iter().filter(|it| it.health > 1).map(|it| it.id));
        let bosses = cast.placed().map(|placement| &placement.start).filter(|it| {
            (tough.contains(&it.id) && cast.kind(it).kind.is_dangerous())
                || !cast.kind(it).kind.health.bar.is_empty()
        });
        self.feats.iter().filter_map(|feat| feat.owner).chain(bosses.map(|it| it.id)).collect()
    }

    /// Whether a rule of an instance's has done something lasting.
    pub fn has_fired(&self, owner: EntityId, world: &PlatformerWorld) -> bool {
        let mut feats = self.feats.iter().enumerate();
        feats.any(|(number, feat)| feat.owner == Some(owner) && Self::is_done(world, number))
    }

    /// Adds what sets a world apart from others with the same prizes and the hero in the same place.
    /// Says whether it matters when the hero is there.
    pub fn hash_variant(&self, world: &PlatformerWorld, hasher: &mut FxHasher) -> bool {
        const NEAR: Pos = Pos::whole(224, 160);
        let (Some(cast), state) = (world.level_data.cast.as_deref(), &world.state.cast) else {
            return false;
        };
        self.tested.iter().for_each(|slot| state.board.values[*slot].hash(hasher));
        (state.rules.state, &state.board.speeches, state.terrain_digest).hash(hasher);
        let (feet, mut is_timed) = (world.hero().feet, false);
        let round = HitBox::around(feet, NEAR);
        for it in &state.awake {
            let (kind, is_near) = (&cast.kind(it).kind, it.body.overlaps(&round));
            if it.solidity() == Solidity::Pushable {
                coarse(it.body.min, 32).hash(hasher);
            } else if self.matters[usize::from(it.kind)] && it.health == 0 {
                // A timer that has only just been started leaves more time.
                let waits = |rule: &PlatformerRule| {
                    matches!(rule.when, Either::Common(CommonTrigger::After(_)))
                };
                let is_waiting = cast
                    .kind(it)
                    .program
                    .state(&it.rules)
                    .is_some_and(|state| state.rules.iter().any(waits));
                (it.rules.state, it.rules.variables, is_waiting.then_some(it.rules.age / 40))
                    .hash(hasher);
            } else if is_near && it.solidity() != Solidity::None {
                (coarse(it.body.min, 96), it.health, it.rules.state).hash(hasher);
            } else if is_near && kind.is_dangerous() {
                (it.id, coarse(it.body.middle() - feet, 96).signum(), it.rules.state).hash(hasher);
                is_timed = true;
            }
        }
        is_timed
    }

    /// From where the hero may be moved by a rule, to where.
    pub fn teleports(&self, world: &PlatformerWorld) -> Vec<(Pos, Pos)> {
        let Some(cast) = world.level_data.cast.as_deref() else { return Vec::new() };
        let (rolls, mut teleports) = (&Cell::new(0), Vec::new());
        for it in cast.placed().map(|placement| &placement.start) {
            for action in cast.kind(it).program.script.game_actions() {
                if let GameAction::MoveHero(place) = action {
                    let to = senses(world, cast, Some(it), rolls).feet_at(place);
                    teleports.extend(to.map(|to| (it.body.middle(), to - Pos::whole(0, 1))));
                }
            }
        }
        teleports
    }
}

fn program(cast: &CastData, kind: Option<u16>) -> &Program<PlatformerRules> {
    kind.map_or(&cast.level, |kind| &cast.kinds[usize::from(kind)].program)
}

fn senses<'a>(
    world: &'a PlatformerWorld,
    cast: &'a CastData,
    it: Option<&'a InstanceState>,
    rolls: &'a Cell<u32>,
) -> CastSenses<'a> {
    let (level_data, state, heroes) = (&**world.level_data, &world.state, &world.heroes[..]);
    CastSenses { level_data, cast, state, heroes, it, happened: 0, rolls, cause: None }
}
