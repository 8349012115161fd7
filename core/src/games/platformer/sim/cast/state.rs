//! What has happened to a level's instances. Only those that are awake are copied with a snapshot:
//! the sleeping ones are shared, and one that is as it began is not kept at all.

use super::bullets::Bullet;
use super::data::{CastData, RoomNumber};
use super::waking::Focus;
use crate::base::hash::{KeyedHasher, Unhashed};
use crate::base::math::{HitBox, Pos, SubPx, Ticks};
use crate::games::platformer::kinds::LARGEST;
use crate::games::platformer::kinds::{BodyPart, EntityKind, Solidity};
use crate::games::platformer::sim::collide::Stop;
use crate::games::platformer::sim::entity::{EntityId, Solid};
use crate::games::platformer::sim::level_state::LevelState;
use crate::model::terrain::Terrain;
use crate::model::weapon::Trigger;
use crate::sim::rules::{Board, RuleState, SavedVariable};
use glam::IVec2;
use imbl::{OrdMap, OrdSet};
use smallvec::SmallVec;
use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

/// Spawned instances are numbered from here, past any level's objects.
pub const FIRST_SPAWNED: EntityId = EntityId(1 << 15);

/// What an instance's rules are told of. Each is a bit of [`InstanceState::happened`].
#[derive(Clone, Copy)]
pub enum Happening {
    Stomped,
    Hit,
    Used,
    Collected,
    Destroyed,
    Landed,
    MetWall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InstanceState {
    pub id: EntityId,
    /// Its place among the level's kinds.
    pub kind: u16,
    /// The room that it belongs to, and keeps within.
    pub room: RoomNumber,
    pub body: HitBox,
    /// The top left corner of its body where it was placed or spawned.
    pub home: Pos,
    pub speed: Pos,
    /// How far it has moved in this tick.
    pub step: Pos,
    pub floor: Option<Stop>,
    /// -1 or 1.
    pub facing: i8,
    /// Its place among its kind's movements, and how far it is into that.
    pub movement: u16,
    pub clock: Ticks,
    pub health: u16,
    /// Ticks left in which nothing harms it, in which it harms nobody, and of its firing pose.
    pub safe: u16,
    pub dazed: u8,
    pub recoil: u8,
    /// The clip that a rule has shown, and the tick at which that or its state began.
    pub clip: Option<u8>,
    pub clip_since: Ticks,
    pub(super) solidity: Solidity,
    pub(super) carries: bool,
    /// A bit for each part that a rule has turned off.
    pub(super) parts_off: u8,
    /// Since its rules last ran.
    pub happened: u8,
    /// It stays, unseen, only until its rules have heard of that.
    pub is_removed: bool,
    pub trigger: Trigger,
    pub volleys: u16,
    pub rules: RuleState,
}

impl InstanceState {
    pub(super) fn new(kind: &EntityKind, rules: RuleState, body: HitBox) -> Self {
        Self {
            id: FIRST_SPAWNED,
            kind: 0,
            room: None,
            body,
            home: body.min,
            speed: Pos::ZERO,
            step: Pos::ZERO,
            floor: None,
            facing: 1,
            movement: 0,
            clock: 0,
            health: kind.health.hit_points as u16,
            safe: 0,
            dazed: 0,
            recoil: 0,
            clip: None,
            clip_since: 0,
            solidity: kind.body.solid,
            carries: kind.body.carries,
            parts_off: u8::from(!kind.body.gravity) << BodyPart::Gravity as u8,
            happened: 0,
            is_removed: false,
            trigger: Trigger::default(),
            volleys: 0,
            rules,
        }
    }

    pub fn feet(&self) -> Pos {
        Pos { y: self.body.max.y, ..self.body.middle() }
    }

    pub fn is_spawned(&self) -> bool {
        self.id >= FIRST_SPAWNED
    }

    #[inline]
    pub fn has(&self, part: BodyPart) -> bool {
        self.parts_off >> part as u8 & 1 == 0 && !self.is_removed
    }

    pub fn turn(&mut self, part: BodyPart, is_on: bool) {
        self.parts_off = self.parts_off & !(1 << part as u8) | u8::from(!is_on) << part as u8;
    }

    /// Undoes what rules do for as long as a state lasts.
    pub fn leave_state(&mut self, start: &Self, tick: Ticks) {
        (self.parts_off, self.clip, self.clip_since) = (start.parts_off, None, tick);
        self.set_movement(0);
    }

    pub fn set_movement(&mut self, movement: u16) {
        if std::mem::replace(&mut self.movement, movement) != movement {
            (self.clock, self.speed.x) = (0, SubPx::ZERO);
        }
    }

    #[inline]
    pub fn note(&mut self, happening: Happening) {
        self.happened |= 1 << happening as u8;
    }

    pub fn hold_still(&mut self) {
        self.step = Pos::ZERO;
    }

    pub fn face(&mut self, way: i32) {
        self.facing = if way == 0 { self.facing } else { way.signum() as i8 };
    }

    pub fn solidity(&self) -> Solidity {
        if self.has(BodyPart::Solidity) { self.solidity } else { Solidity::None }
    }

    #[inline]
    pub fn solid(&self) -> Option<Solid> {
        (self.solidity != Solidity::None && self.has(BodyPart::Solidity)).then(|| Solid {
            one_way: self.solidity == Solidity::FromAbove,
            // Even one that does not carry holds its rider up as it rises.
            travel: if self.carries { self.step } else { Pos::down(self.step.y.min(SubPx::ZERO)) },
            ..Solid::block(self.body)
        })
    }
}

#[derive(Clone, Debug, Default, Hash)]
pub struct CastState {
    /// In the order of their ids.
    pub awake: Vec<InstanceState>,
    /// Those that differ from their starts, and the same by how far across they are.
    asleep: OrdMap<EntityId, InstanceState>,
    asleep_across: Unhashed<OrdSet<(SubPx, EntityId)>>,
    /// By seat.
    pub focuses: SmallVec<[Focus; 1]>,
    /// Whether which instances are awake must be worked out again.
    pub is_awake_stale: bool,
    /// The level's own.
    pub rules: RuleState,
    pub board: Board,
    /// The kinds and rooms of the instances that were removed in the last tick, and in this one.
    pub removed: [Vec<(u16, RoomNumber)>; 2],
    pub bullets: Vec<Bullet>,
    /// How many there have been.
    pub spawned: u32,
    /// The cells that rules have changed in this tick, and a hash of all that they ever have.
    pub paved: Unhashed<Vec<(IVec2, Terrain)>>,
    pub terrain_digest: u64,
    /// A bit for each rule that the solver has seen fire. Play never looks at it.
    pub feats: Unhashed<SmallVec<[u64; 2]>>,
}

/// A [`CastState`] that takes no room in a level that has no cast.
#[derive(Clone, Debug, Default, Hash)]
pub struct Cast(Option<Box<CastState>>);

impl Deref for Cast {
    type Target = CastState;

    #[inline]
    fn deref(&self) -> &CastState {
        static EMPTY: LazyLock<CastState> = LazyLock::new(CastState::default);
        self.0.as_deref().unwrap_or_else(|| &EMPTY)
    }
}

impl DerefMut for Cast {
    #[inline]
    fn deref_mut(&mut self) -> &mut CastState {
        self.0.get_or_insert_default()
    }
}

impl Cast {
    pub fn new(cast: Option<&CastData>, saved: &[SavedVariable]) -> Self {
        Self(cast.map(|cast| {
            let (rules, board) = (cast.level.start, Board::new(&cast.variables, saved));
            Box::new(CastState { rules, board, ..CastState::default() })
        }))
    }

    /// The solid instances that are in an area.
    #[inline]
    pub fn solids_in(&self, area: HitBox) -> impl Iterator<Item = (EntityId, Solid)> {
        let awake = self.0.as_ref().map_or(&[][..], |cast| &cast.awake);
        let within =
            awake.iter().filter(move |it| it.solidity != Solidity::None && it.body.overlaps(&area));
        within.filter_map(|instance| Some((instance.id, instance.solid()?)))
    }

    /// The memory that a copy takes, with a share of the sleeping instances that it may not share.
    pub fn heap_bytes(&self) -> usize {
        const SHARE_OF_SLEEPERS: usize = 8;
        self.0.as_deref().map_or(0, |cast| {
            let instances = cast.awake.len() + cast.asleep.len().min(SHARE_OF_SLEEPERS);
            size_of_val(cast)
                + instances * size_of::<InstanceState>()
                + size_of_val(&cast.bullets[..])
        })
    }
}

impl CastState {
    #[inline]
    pub fn index_of(&self, id: EntityId) -> Result<usize, usize> {
        self.awake.binary_search_by_key(&id, |instance| instance.id)
    }

    pub fn is_asleep(&self, id: EntityId) -> bool {
        self.asleep.contains_key(&id)
    }

    /// At least those in an area that differ from their starts.
    pub fn sleepers_in(&self, area: HitBox) -> impl Iterator<Item = &InstanceState> {
        const WIDEST: SubPx = SubPx::whole(LARGEST as i32);
        let across = (area.min.x - WIDEST, EntityId(0))..(area.max.x, EntityId(0));
        self.asleep_across.range(across).filter_map(|(_, id)| self.asleep.get(id))
    }

    pub fn spawned_asleep(&self) -> impl Iterator<Item = &InstanceState> {
        self.asleep.range(FIRST_SPAWNED..).map(|(_, instance)| instance)
    }

    pub fn spawned_awake(&self) -> &[InstanceState] {
        &self.awake[self.awake.partition_point(|instance| !instance.is_spawned())..]
    }

    pub fn put_to_sleep(&mut self, instance: InstanceState) {
        self.asleep_across.insert((instance.body.min.x, instance.id));
        self.asleep.insert(instance.id, instance);
    }

    pub fn take_sleeper(&mut self, id: EntityId) -> Option<InstanceState> {
        let instance = self.is_asleep(id).then(|| self.asleep.remove(&id))??;
        self.asleep_across.remove(&(instance.body.min.x, id));
        Some(instance)
    }

    pub fn hash_visible(&self, cast: &CastData, hasher: &mut KeyedHasher) {
        let present = self.awake.iter().filter(|instance| !instance.is_removed);
        let variables =
            self.board.shared(&cast.variables).filter(|(_, it, value)| *value != it.start);
        hasher
            .add_list(
                "instances",
                present.map(|it| (it.id.0, it.body.min, it.health, it.rules.state)),
            )
            .add_list(
                "variables",
                variables.map(|(id, _, value)| (smol_str::SmolStr::from(id), value)),
            )
            .add_list("bullets", self.bullets.iter().map(|bullet| bullet.at))
            .add("state", self.rules.state)
            .add("speeches", self.board.speeches.len() as u32)
            .add("terrain", self.terrain_digest);
    }
}

impl LevelState {
    /// As it is now, awake or not, unless it is gone.
    pub fn instance<'a>(&'a self, cast: &'a CastData, id: EntityId) -> Option<&'a InstanceState> {
        match self.cast.index_of(id) {
            Ok(index) => Some(&self.cast.awake[index]).filter(|instance| !instance.is_removed),
            Err(_) if self.is_gone(id) => None,
            Err(_) => self.cast.asleep.get(&id).or_else(|| Some(&cast.placement(id)?.start)),
        }
    }

    /// All that are left of a kind.
    pub fn instances_of<'a>(
        &'a self,
        cast: &'a CastData,
        kind: u16,
    ) -> impl Iterator<Item = &'a InstanceState> {
        let placed = cast.kinds[usize::from(kind)].placed.iter();
        let spawned = self.cast.spawned_awake().iter().chain(self.cast.spawned_asleep());
        let spawned = spawned.filter(move |instance| instance.kind == kind && !instance.is_removed);
        placed.filter_map(|id| self.instance(cast, *id)).chain(spawned)
    }

    /// Wakes an instance if it sleeps, however far off it is. Returns its place among the awake.
    pub fn rouse(&mut self, cast: &CastData, id: EntityId) -> Option<usize> {
        let index = match self.cast.index_of(id) {
            Ok(index) => return Some(index),
            Err(_) if self.is_gone(id) => return None,
            Err(index) => index,
        };
        let instance = self.cast.take_sleeper(id).or_else(|| Some(cast.placement(id)?.start))?;
        self.cast.awake.insert(index, instance);
        self.cast.is_awake_stale = true;
        Some(index)
    }
}
