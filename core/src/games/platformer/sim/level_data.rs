//! All that never changes while a level is played: its terrain, its entities, and where they are.

use super::cast::CastData;
use super::entity::{Entity, EntityId, EntityTag, SpawnContext};
use crate::base::grid::Area;
use crate::base::id::Id;
use crate::base::math::{HitBox, Pos, SubPx};
use crate::games::Typed;
use crate::games::platformer::HeroSize;
use crate::games::platformer::model::tuning::MovementConstants;
use crate::games::platformer::objects::{Room, Teleporter};
use crate::games::platformer::{Platformer, PlatformerSettings, Tuning, cells};
use crate::games::registry::Object;
use crate::model::level::Level;
use crate::model::object::Context;
use crate::model::terrain::Terrain;
use crate::model::terrain::TerrainGrid;
use crate::model::weapon::Weapon;
use crate::schema;
use crate::sim::multiplayer::Company;
use crate::sim::setup::Setup;
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Entities are listed by squares of this side...
const DISTRICT: SubPx = cells(4.0);
/// ...each with all that is within this far of it: a body, a tick's move, an aura, earshot.
pub const NEAR: Pos = Pos::whole(160, 160);
/// An entity that reaches into more districts than this is near everywhere.
const MOST_DISTRICTS: u64 = 256;
/// A jump can carry the hero this far above the level.
const HEADROOM: SubPx = cells(0.5);

/// A copy shares all that is large, so that a world whose terrain changes can have its own.
#[derive(Clone)]
pub struct LevelData {
    pub level: Level,
    pub company: Company,
    pub ground: TerrainGrid,
    /// The sides and the top stop the hero, and he falls out of the bottom.
    pub edges: HitBox,
    pub settings: PlatformerSettings,
    pub tuning: Tuning,
    pub constants: MovementConstants,
    /// The hero's.
    pub weapon: Option<Weapon>,
    /// [`NEAR`], with more for a hero who is larger or faster than it allows for.
    pub near_by: Pos,
    pub cast: Option<Arc<CastData>>,
    entities: Arc<[Box<dyn Entity>]>,
    tags: Arc<[EntityTag]>,
    reaches: Arc<[HitBox]>,
    pub treasure: u32,
    pub needs_treasure: u32,
    pub has_checkpoints: bool,
    /// The most entities that are listed as near any one place.
    pub most_near: usize,
    districts: Area,
    /// Where each district's entities begin in `listed`, and then where the last one's end.
    firsts: Arc<[u32]>,
    listed: Arc<[EntityId]>,
    everywhere: Arc<[EntityId]>,
}

fn district(point: Pos) -> IVec2 {
    ivec2(point.x.0.div_euclid(DISTRICT.0), point.y.0.div_euclid(DISTRICT.0))
}

impl LevelData {
    pub fn new(typed: Typed<Platformer>, setup: &Setup) -> Self {
        let known = &setup.outfit.known;
        let (level, tuning) =
            (typed.cx.level.clamped().without_stand_ins(), schema::clamped(typed.tuning));
        let cx = Context { level: &level, ..typed.cx };
        let cast =
            || level.objects.iter().filter_map(|(id, object)| Some((id, object.in_platformer()?)));
        let ids: BTreeMap<_, _> =
            cast().zip(0..).map(|((id, _), index)| (id, EntityId(index))).collect();
        let (partners, routes) = (&Teleporter::pairs(&level), &level.routes());
        let entities: Arc<[_]> = cast()
            .map(|(id, object)| {
                object.spawn(&SpawnContext { cx, id: Some(id), ids: &ids, partners, routes, known })
            })
            .collect();
        let tags: Arc<[_]> = entities.iter().map(|entity| entity.tag()).collect();
        let treasure = tags.iter().filter(|tag| **tag == EntityTag::Treasure).count() as u32;
        let mut edges = HitBox::of(level.terrain.rect());
        edges.min.y = -HEADROOM;
        let (size, usual) = (tuning.hero.size(), HeroSize::USUAL);
        let beyond = |length: SubPx, allowed: SubPx| (length - allowed).max(SubPx::ZERO);
        let x = beyond(size.half_width, usual.half_width)
            + beyond(tuning.hero.dash_speed(), cells(0.5));
        let mut level_data = Self {
            near_by: NEAR + Pos { x, y: beyond(size.height, usual.height) },
            weapon: tuning.hero.weapon.and_then(|id| tuning.weapons.get(id)).cloned(),
            cast: CastData::of(cx, &tuning, routes, setup.seed).map(Arc::new),
            company: Company::Alone,
            ground: level.terrain.clone(),
            edges,
            constants: MovementConstants::of(&tuning),
            tuning,
            settings: typed.settings.clone(),
            reaches: entities.iter().map(|entity| entity.reach()).collect(),
            entities,
            treasure,
            needs_treasure: if typed.settings.all_treasure { treasure } else { 0 },
            has_checkpoints: tags.contains(&EntityTag::Checkpoint)
                || level.all::<Room>().any(|(_, room)| room.checkpoint),
            tags,
            districts: Area::between(district(edges.min), district(edges.max)),
            most_near: 0,
            firsts: Arc::default(),
            listed: Arc::default(),
            everywhere: Arc::default(),
            level,
        };
        level_data.list_entities();
        level_data
    }

    /// Says whether that changed any cell.
    pub fn pave(self: &mut Arc<Self>, cells: &[(IVec2, Terrain)]) -> bool {
        let mut ground = self.ground.clone();
        cells.iter().for_each(|(cell, terrain)| ground.set(*cell, *terrain));
        let has_changed = ground != self.ground;
        if has_changed {
            let own = Arc::make_mut(self);
            (own.level.terrain, own.ground) = (ground.clone(), ground);
        }
        has_changed
    }

    fn district_index(&self, district: IVec2) -> usize {
        let at = district.clamp(self.districts.min, self.districts.max - 1) - self.districts.min;
        (at.y * self.districts.size().x + at.x) as usize
    }

    /// A counting sort, since each of 20,000 entities may be in hundreds of districts.
    fn list_entities(&mut self) {
        let is_met =
            |id: &EntityId| !matches!(self.tag(*id), EntityTag::Instance | EntityTag::Outline);
        let areas = self.ids().filter(is_met).map(|id| {
            let reach = self.reach(id).grown(self.near_by);
            (id, Area::between(district(reach.min), district(reach.max)).intersect(self.districts))
        });
        let (vast, local): (Vec<_>, Vec<_>) =
            areas.partition(|(_, area)| area.count() > MOST_DISTRICTS);
        self.everywhere = vast.into_iter().map(|(id, _)| id).collect();
        let mut firsts = vec![0; self.districts.count() as usize + 1];
        for (_, area) in &local {
            area.cells().for_each(|at| firsts[self.district_index(at)] += 1);
        }
        self.most_near = self.everywhere.len() + *firsts.iter().max().unwrap_or(&0) as usize;
        for index in 1..firsts.len() {
            firsts[index] += firsts[index - 1];
        }
        // Each district is filled from its end, which leaves its entry at its beginning.
        let mut listed = vec![EntityId(0); firsts[firsts.len() - 1] as usize];
        for (id, area) in local.iter().rev() {
            for index in area.cells().map(|at| self.district_index(at)) {
                firsts[index] -= 1;
                listed[firsts[index] as usize] = *id;
            }
        }
        (self.firsts, self.listed) = (firsts.into(), listed.into());
    }

    /// The entities that may be near a point, in two lists that are each in order.
    #[inline]
    fn listed_at(&self, point: Pos) -> [&[EntityId]; 2] {
        let index = self.district_index(district(point));
        [
            &self.listed[self.firsts[index] as usize..self.firsts[index + 1] as usize],
            &self.everywhere,
        ]
    }

    /// The entities whose reach is near a point.
    #[inline]
    pub fn near(&self, point: Pos) -> impl Iterator<Item = EntityId> {
        let ([listed, everywhere], round) =
            (self.listed_at(point), HitBox::around(point, self.near_by));
        listed.iter().chain(everywhere).copied().filter(move |id| self.reach(*id).overlaps(&round))
    }

    /// Whether an entity is among those of [`Self::near`].
    pub fn is_near(&self, id: EntityId, point: Pos) -> bool {
        self.reach(id).overlaps(&HitBox::around(point, self.near_by))
            && self.listed_at(point).iter().any(|list| list.binary_search(&id).is_ok())
    }

    #[inline]
    pub fn entity(&self, id: EntityId) -> &dyn Entity {
        &*self.entities[usize::from(id.0)]
    }

    #[inline]
    pub fn reach(&self, id: EntityId) -> HitBox {
        self.reaches[usize::from(id.0)]
    }

    #[inline]
    pub fn tag(&self, id: EntityId) -> EntityTag {
        self.tags.get(usize::from(id.0)).copied().unwrap_or(EntityTag::Instance)
    }

    pub fn ids(&self) -> impl Iterator<Item = EntityId> + use<> {
        (0..self.entities.len() as u16).map(EntityId)
    }

    pub fn tagged(&self, tag: EntityTag) -> impl Iterator<Item = EntityId> {
        self.ids().filter(move |id| self.tag(*id) == tag)
    }

    /// Each entity, with the object that it was made from.
    pub fn objects(&self) -> impl Iterator<Item = (EntityId, Id, &Object)> {
        let objects = self.level.objects.iter().filter(|(_, object)| object.stands_in_cells());
        self.ids().zip(objects).map(|(entity, (id, object))| (entity, id, object))
    }
}
