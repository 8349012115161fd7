//! All that never changes while a level is played: its terrain, its things, and where they are.

use super::objects::Teleporter;
use super::thing::{Casting, Nature, Thing, ThingId};
use super::tuning::Figures;
use super::{Company, Ground, Known, Land, Tuning, cells};
use crate::grid::Area;
use crate::id::Id;
use crate::level::Level;
use crate::math::{HitBox, Pos, SubPx};
use crate::object::Context;
use crate::registry::Object;
use crate::{fields, game};
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;

/// Things are listed by squares of this side...
const DISTRICT: SubPx = cells(4.0);
/// ...each with all that is within this far of it: a body, a tick's move, an aura, earshot.
pub const NEAR: Pos = Pos::whole(160, 160);
/// A thing that reaches into more districts than this is near everywhere.
const MOST_DISTRICTS: u64 = 256;
/// A jump can carry him this far above the level.
const HEADROOM: SubPx = cells(0.5);

pub struct Stage {
    pub level: Level,
    pub company: Company,
    pub ground: Ground,
    /// The sides and the top stop him, and he falls out of the bottom.
    pub edges: HitBox,
    pub tuning: Tuning,
    pub figures: Figures,
    things: Vec<Box<dyn Thing>>,
    natures: Vec<Nature>,
    reaches: Vec<HitBox>,
    pub treasure: u32,
    pub needs_treasure: u32,
    pub has_checkpoints: bool,
    districts: Area,
    /// Where each district's things begin in `listed`, and then where the last one's end.
    firsts: Vec<u32>,
    listed: Vec<ThingId>,
    everywhere: Vec<ThingId>,
}

fn district(point: Pos) -> IVec2 {
    ivec2(point.x.0.div_euclid(DISTRICT.0), point.y.0.div_euclid(DISTRICT.0))
}

impl Stage {
    pub fn new(level: &Level, tuning: &game::Tuning, known: &[Known]) -> Self {
        let (level, tuning) = (level.clamped().without_stand_ins(), fields::clamped(tuning));
        let cx = Context { level: &level, tuning: &tuning };
        let cast = || level.objects.iter().filter_map(|(id, own)| Some((id, own.in_platformer()?)));
        let ids: BTreeMap<_, _> =
            cast().zip(0..).map(|((id, _), index)| (id, ThingId(index))).collect();
        let (partners, routes) = (&Teleporter::pairs(&level), &level.routes());
        let things: Vec<_> = cast()
            .map(|(id, own)| {
                own.spawn(&Casting { cx, id: Some(id), ids: &ids, partners, routes, known })
            })
            .collect();
        let natures: Vec<_> = things.iter().map(|thing| thing.nature()).collect();
        let treasure = natures.iter().filter(|nature| **nature == Nature::Treasure).count() as u32;
        let mut edges = HitBox::of(level.terrain.rect());
        edges.min.y = -HEADROOM;
        let mut stage = Self {
            company: Company::Alone,
            ground: level.terrain.clone(),
            edges,
            figures: Figures::of(Tuning::of(&tuning)),
            tuning: Tuning::of(&tuning).clone(),
            reaches: things.iter().map(|thing| thing.reach()).collect(),
            things,
            treasure,
            needs_treasure: if Land::of(&level).all_treasure { treasure } else { 0 },
            has_checkpoints: natures.contains(&Nature::Checkpoint),
            natures,
            districts: Area::between(district(edges.min), district(edges.max)),
            firsts: Vec::new(),
            listed: Vec::new(),
            everywhere: Vec::new(),
            level,
        };
        stage.list_things();
        stage
    }

    fn district_index(&self, district: IVec2) -> usize {
        let at = district.clamp(self.districts.min, self.districts.max - 1) - self.districts.min;
        (at.y * self.districts.size().x + at.x) as usize
    }

    fn list_things(&mut self) {
        let mut entries = Vec::new();
        for id in self.ids() {
            let reach = self.reach(id).grown(NEAR);
            let area = Area::between(district(reach.min), district(reach.max)).meet(self.districts);
            if area.count() > MOST_DISTRICTS {
                self.everywhere.push(id);
            } else {
                entries.extend(area.cells().map(|at| (self.district_index(at), id)));
            }
        }
        entries.sort_unstable();
        self.firsts = vec![0; self.districts.count() as usize + 1];
        entries.iter().for_each(|(index, _)| self.firsts[index + 1] += 1);
        for index in 1..self.firsts.len() {
            self.firsts[index] += self.firsts[index - 1];
        }
        self.listed = entries.into_iter().map(|(_, id)| id).collect();
    }

    /// The things whose reach is near a point.
    #[inline]
    pub fn near(&self, point: Pos) -> impl Iterator<Item = ThingId> {
        let (index, round) = (self.district_index(district(point)), HitBox::around(point, NEAR));
        let listed = &self.listed[self.firsts[index] as usize..self.firsts[index + 1] as usize];
        listed
            .iter()
            .chain(&self.everywhere)
            .copied()
            .filter(move |id| self.reach(*id).overlaps(&round))
    }

    #[inline]
    pub fn thing(&self, id: ThingId) -> &dyn Thing {
        &*self.things[usize::from(id.0)]
    }

    #[inline]
    pub fn reach(&self, id: ThingId) -> HitBox {
        self.reaches[usize::from(id.0)]
    }

    #[inline]
    pub fn nature(&self, id: ThingId) -> Nature {
        self.natures[usize::from(id.0)]
    }

    pub fn ids(&self) -> impl Iterator<Item = ThingId> + use<> {
        (0..self.things.len() as u16).map(ThingId)
    }

    /// Each thing, with the object that it was made from.
    pub fn cast(&self) -> impl Iterator<Item = (ThingId, Id, &Object)> {
        let objects = self.level.objects.iter().filter(|(_, object)| object.in_play());
        self.ids().zip(objects).map(|(thing, (id, object))| (thing, id, object))
    }
}
