//! What has happened to a level so far. It is all that a snapshot copies, beside the heroes.

use super::cast::{self, Cast};
use super::collide::Space;
use super::entity::{DamageKind, EntityId, Solid};
use super::level_data::LevelData;
use super::missile::Missile;
use crate::base::box_tree::BoxTree;
use crate::base::math::{HitBox, Pos, SubPx, Ticks};
use crate::games::platformer::secs;
use crate::sim::event::{EventKind, Events};
use glam::IVec2;
use smallvec::SmallVec;

/// Long enough to cross at a walk, too short to stand on.
pub const BRIDGE_HOLDS: Ticks = secs(0.8);
pub const BRIDGE_MENDS: Ticks = secs(7.6);
pub const VANISHES_EVERY: Ticks = secs(4.0);
pub const VANISHES_AT: Ticks = VANISHES_EVERY - secs(0.4);

/// What is noted of one entity. Each kind says what `on` and `since` mean to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EntityState {
    pub on: bool,
    pub since: Ticks,
    pub displacement: Option<Displacement>,
}

/// Where an entity is that has left its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Displacement {
    pub at: Pos,
    /// How far it moved in this tick.
    pub step: Pos,
    pub falling: bool,
}

impl Displacement {
    pub fn at(at: Pos) -> Self {
        Self { at, step: Pos::ZERO, falling: false }
    }

    fn cell_box(&self) -> HitBox {
        HitBox::around(self.at, Pos::whole(32, 32))
    }

    pub fn blend(&self, blend: f32) -> glam::Vec2 {
        self.at.px() - self.step.px() * (1.0 - blend)
    }
}

pub type Near = SmallVec<[EntityId; 24]>;
pub type Solids = SmallVec<[(EntityId, Solid); 6]>;

#[derive(Clone, Debug, Default, Hash)]
pub struct LevelState {
    pub tick: Ticks,
    pub treasure: u32,
    /// By colour.
    pub keys: [u16; 4],
    /// A bit for each entity that has been taken, destroyed or ridden off.
    pub gone: Vec<u32>,
    /// In the order of their entities.
    pub entity_states: Vec<(EntityId, EntityState)>,
    /// The bridges that have been stepped on, and when.
    pub bridges: Vec<(IVec2, Ticks)>,
    /// The spring that was last bounced on, and when.
    pub spring: Option<(IVec2, Ticks)>,
    pub missiles: Vec<Missile>,
    pub cast: Cast,
    pub open_gates: bool,
    pub shows_secrets: bool,
}

impl LevelState {
    #[inline]
    pub fn is_gone(&self, id: EntityId) -> bool {
        self.gone.get(usize::from(id.0) / 32).is_some_and(|word| word >> (id.0 % 32) & 1 == 1)
    }

    pub fn gone_ids(&self) -> impl Iterator<Item = EntityId> {
        (0..32 * self.gone.len() as u16).map(EntityId).filter(|id| self.is_gone(*id))
    }

    pub fn set_gone(&mut self, id: EntityId, gone: bool) {
        let (index, bit) = (usize::from(id.0) / 32, 1 << (id.0 % 32));
        self.gone.resize(self.gone.len().max(index + 1), 0);
        self.gone[index] = if gone { self.gone[index] | bit } else { self.gone[index] & !bit };
        while self.gone.pop_if(|word| *word == 0).is_some() {}
    }

    /// It is gone, and all that was noted of it is forgotten.
    pub fn remove(&mut self, id: EntityId) {
        self.set_gone(id, true);
        self.note(id, EntityState::default());
    }

    #[inline]
    pub fn state_of(&self, id: EntityId) -> EntityState {
        let found = self.entity_states.binary_search_by_key(&id, |(noted_id, _)| *noted_id);
        found.map_or_else(|_| EntityState::default(), |index| self.entity_states[index].1)
    }

    pub fn note(&mut self, id: EntityId, noted: EntityState) {
        match (
            self.entity_states.binary_search_by_key(&id, |(noted_id, _)| *noted_id),
            noted == EntityState::default(),
        ) {
            (Ok(index), true) => _ = self.entity_states.remove(index),
            (Ok(index), false) => self.entity_states[index].1 = noted,
            (Err(_), true) => {}
            (Err(index), false) => self.entity_states.insert(index, (id, noted)),
        }
    }

    /// Notes that something has just happened to an entity.
    pub fn mark(&mut self, id: EntityId) {
        self.note(id, EntityState { on: true, since: self.tick, ..self.state_of(id) });
    }

    /// How long ago an entity was marked.
    pub fn marked_for(&self, id: EntityId) -> Option<Ticks> {
        let noted = self.state_of(id);
        noted.on.then(|| self.tick - noted.since)
    }

    /// Whether something that a switch can work is running, and for how long it has in all.
    /// While it stands still, `since` is that time; while it runs, how far that lags the tick.
    #[inline]
    pub fn running(&self, id: EntityId, at_first: bool) -> (bool, Ticks) {
        let noted = self.state_of(id);
        if noted.on != at_first { (true, self.tick - noted.since) } else { (false, noted.since) }
    }

    /// Starts or stops it. The same sum leads from either meaning of `since` to the other.
    pub fn toggle(&mut self, id: EntityId) {
        let noted = self.state_of(id);
        self.note(id, EntityState { on: !noted.on, since: self.tick - noted.since, ..noted });
    }

    pub fn bridge_age(&self, cell: IVec2) -> Option<Ticks> {
        self.bridges.iter().find(|(bridge, _)| *bridge == cell).map(|(_, then)| self.tick - then)
    }

    pub fn bridge_holds(&self, cell: IVec2) -> bool {
        self.bridge_age(cell).is_none_or(|age| age < BRIDGE_HOLDS)
    }

    pub fn vanishing_holds(&self) -> bool {
        self.tick % VANISHES_EVERY < VANISHES_AT
    }

    /// The entities that are still there and may matter at a point.
    pub fn near(&self, level_data: &LevelData, point: Pos) -> Near {
        self.near_among(
            level_data,
            point,
            self.entity_states.iter().map(|(id, noted)| (*id, noted.displacement)),
        )
    }

    /// `movers` are in order, and include all that have come near the point from elsewhere.
    #[inline]
    fn near_among(
        &self,
        level_data: &LevelData,
        point: Pos,
        movers: impl Iterator<Item = (EntityId, Option<Displacement>)>,
    ) -> Near {
        let mut near: Near = level_data.near(point).filter(|id| !self.is_gone(*id)).collect();
        let round = HitBox::around(point, level_data.near_by);
        for (id, displacement) in movers {
            let is_here =
                displacement.is_some_and(|displacement| displacement.cell_box().overlaps(&round));
            if is_here && !level_data.is_near(id, point) && !self.is_gone(id) {
                near.push(id);
            }
        }
        near
    }

    /// The memory that a copy takes beside its own size, with the allocator's share.
    pub fn heap_bytes(&self) -> usize {
        let lists = [
            size_of_val(&self.gone[..]),
            size_of_val(&self.entity_states[..]),
            size_of_val(&self.bridges[..]),
            size_of_val(&self.missiles[..]),
        ];
        lists.iter().map(|bytes| bytes + 16).sum::<usize>() + self.cast.heap_bytes()
    }

    #[inline]
    fn add_solids_among(&self, level_data: &LevelData, near: &[EntityId], solids: &mut Solids) {
        for id in near {
            solids.extend(level_data.entity(*id).solid(*id, self).map(|solid| (*id, solid)));
        }
    }

    /// Among the entities that are `near` a point, and the instances round it.
    #[inline]
    pub fn solids(&self, level_data: &LevelData, near: &[EntityId], point: Pos) -> Solids {
        let mut solids = Solids::new();
        self.add_solids_among(level_data, near, &mut solids);
        if level_data.cast.is_some() {
            solids.extend(self.cast.solids_in(HitBox::around(point, level_data.near_by)));
        }
        solids
    }

    /// Near a point, and without instances.
    pub fn built_in_solids(&self, level_data: &LevelData, point: Pos) -> Solids {
        let mut solids = Solids::new();
        self.add_built_in_solids(level_data, point, &mut solids);
        solids
    }

    #[inline]
    pub fn add_built_in_solids(&self, level_data: &LevelData, point: Pos, solids: &mut Solids) {
        if !self.entity_states.is_empty() || level_data.near(point).next().is_some() {
            self.add_solids_among(level_data, &self.near(level_data, point), solids);
        }
    }

    pub fn space<'a>(
        &'a self,
        level_data: &'a LevelData,
        solids: &'a [(EntityId, Solid)],
    ) -> Space<'a> {
        Space { level_data, state: self, solids, passes_invisible: false, passes_ledges: false }
    }
}

/// Where the entities are that have left their places. It holds for as long as each moves only one
/// step, and any other that sets off does so from its own place.
pub struct Movers {
    ids: Vec<EntityId>,
    places: BoxTree,
}

impl Movers {
    /// Gives nothing if so few entities have a state that looking at each is quicker.
    pub fn of(state: &LevelState) -> Option<Self> {
        const FEW: usize = 64;
        const LONGEST_STEP: Pos = Pos::whole(32, 32);
        let all =
            state.entity_states.iter().filter_map(|(id, noted)| Some((*id, noted.displacement?)));
        (state.entity_states.len() > FEW).then(|| {
            let (ids, places): (_, Vec<_>) = all
                .map(|(id, displacement)| (id, displacement.cell_box().grown(LONGEST_STEP)))
                .unzip();
            Self { ids, places: BoxTree::new(&places) }
        })
    }
}

/// A tick in the making.
pub struct StepContext<'a> {
    pub level_data: &'a LevelData,
    pub state: &'a mut LevelState,
    pub events: &'a mut Events,
    /// While many entities each look round them, this spares each a look at all the others.
    pub movers: Option<Movers>,
}

impl StepContext<'_> {
    pub fn emit(&mut self, kind: EventKind, at: Pos, sound: &'static str) {
        self.events.emit(kind, at.px(), smol_str::SmolStr::new_static(sound));
    }

    /// A sound that something keeps making, once in so many ticks.
    #[inline]
    pub fn drone(&mut self, every: Ticks, at: Pos, sound: &'static str) {
        if self.state.tick.is_multiple_of(every) {
            self.emit(EventKind::Heard, at, sound);
        }
    }

    /// Destroys an entity with a bang.
    pub fn blow_up(&mut self, id: EntityId, at: Pos) {
        self.state.remove(id);
        self.emit(EventKind::Exploded, at, "bomb");
    }

    /// Removes a creature in a puff.
    pub fn defeat(&mut self, id: EntityId, at: Pos, sound: &'static str) {
        self.state.remove(id);
        self.emit(EventKind::Puff, at, sound);
    }

    /// For an entity that dynamite destroys and nothing else does.
    pub fn dynamite(
        &mut self,
        id: EntityId,
        body: HitBox,
        damage: DamageKind,
        area: HitBox,
    ) -> bool {
        let hit = damage == DamageKind::Dynamite && body.overlaps(&area);
        if hit {
            self.blow_up(id, body.middle());
        }
        hit
    }

    fn near(&self, point: Pos) -> Near {
        let Some(movers) = &self.movers else { return self.state.near(self.level_data, point) };
        let found = movers.places.overlapping(HitBox::around(point, self.level_data.near_by));
        let ids = found.into_iter().map(|index| movers.ids[index]);
        self.state.near_among(
            self.level_data,
            point,
            ids.map(|id| (id, self.state.state_of(id).displacement)),
        )
    }

    pub fn solids_near(&self, point: Pos) -> Solids {
        self.state.solids(self.level_data, &self.near(point), point)
    }

    /// Deals damage to what is near an area's middle, and says whether it hit anything.
    pub fn strike(&mut self, damage: DamageKind, area: HitBox) -> bool {
        let (level_data, near) = (self.level_data, self.near(area.middle()));
        let struck =
            near.into_iter().filter(|id| level_data.entity(*id).struck(*id, damage, area, self));
        (struck.count() > 0) | cast::strike(damage, area, self)
    }

    /// Lets an entity with this body fall for a tick, and returns where it then is.
    pub fn drop(&self, me: EntityId, displacement: Displacement, body: HitBox) -> Displacement {
        const FASTEST: SubPx = SubPx::whole(16);
        let mut solids = self.solids_near(displacement.at);
        solids.retain(|(id, solid)| *id != me && !solid.one_way);
        let speed = (displacement.step.y + self.level_data.constants.gravity.down).min(FASTEST);
        let (step, stop) = self.state.space(self.level_data, &solids).slide(body, IVec2::Y, speed);
        Displacement { at: displacement.at + step, step, falling: stop.is_none() }
    }
}
