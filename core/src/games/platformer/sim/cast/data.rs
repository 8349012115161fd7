//! What never changes of a level's kinds, instances and rooms.

use super::state::InstanceState;
use crate::base::box_tree::BoxTree;
use crate::base::id::{Id, Link};
use crate::base::math::{HitBox, Pos};
use crate::games::platformer::kinds::{EntityKind, KindMovement, PlatformerRules, Repertoire};
use crate::games::platformer::objects::{Door, Instance, Room};
use crate::games::platformer::sim::entity::EntityId;
use crate::games::platformer::{PlatformerSettings, Tuning};
use crate::games::registry::Object;
use crate::model::object::{Context, Placed};
use crate::model::path::Routes;
use crate::model::patrol::PatrolRoute;
use crate::model::terrain::CELL;
use crate::model::weapon::Weapon;
use crate::scene::Color;
use crate::schema;
use crate::sim::rules::{FieldValue, Program, Variables};
use std::collections::{BTreeMap, BTreeSet};

/// A room by its place among the level's rooms, or none.
pub type RoomNumber = Option<u16>;

pub struct KindData {
    pub id: Id,
    pub kind: EntityKind,
    pub program: Program<PlatformerRules>,
    /// As [`EntityKind::movements`] lists them.
    pub movements: Vec<KindMovement>,
    pub weapon: Option<u16>,
    /// Its instances that are placed in the level.
    pub placed: Vec<EntityId>,
    /// What stands for the placement of one that is spawned.
    unplaced: Placement,
}

/// What is set for one instance.
pub struct Placement {
    pub start: InstanceState,
    pub fields: Vec<(Link, FieldValue)>,
    pub links: Vec<EntityId>,
    /// Its patrol, and the point of that at which the instance is at home.
    pub patrol: Option<(PatrolRoute, Pos)>,
    /// As a share of its kind's speeds.
    pub pace: f32,
    pub tint: Color,
}

pub struct CastData {
    /// Those that the level can come to have, in the order of their ids.
    pub kinds: Vec<KindData>,
    pub weapons: Vec<(Id, Weapon)>,
    pub variables: Variables,
    pub level: Program<PlatformerRules>,
    pub rooms: Vec<(Room, HitBox)>,
    room_tree: BoxTree,
    /// By entity.
    placements: Vec<Option<Box<Placement>>>,
    objects: Vec<Id>,
    /// The placed instances, and where they begin.
    placed: Vec<EntityId>,
    starts: BoxTree,
    /// Whether each door is open at first, and each machine runs.
    pub mechanisms: BTreeMap<EntityId, bool>,
    pub repertoire: Repertoire,
    pub awake_within: Pos,
    pub seed: u64,
}

impl Placement {
    fn new(
        instance: &Instance,
        kind: &EntityKind,
        program: &Program<PlatformerRules>,
        cx: Context,
        routes: &Routes,
    ) -> Self {
        let mut start = InstanceState::new(kind, program.start, kind.body.placed_box(instance.at));
        start.facing = if instance.faces_left { -1 } else { 1 };
        start.rules.state =
            instance.state.and_then(|id| kind.logic.state_index(id)).unwrap_or(0) as u8;
        if instance.hit_points > 0 {
            start.health = instance.hit_points as u16;
        }
        let patrol = kind
            .patrols()
            .then(|| (instance.patrol.round(cx, routes, instance.at), Pos::from_px(instance.at)));
        if let Some((route, home)) =
            patrol.as_ref().filter(|_| kind.movement == KindMovement::Patrol)
        {
            start.body = start.body.shifted(route.at(0) - *home);
        }
        let value =
            |field: &crate::sim::rules::KindField| field.value_among(&instance.fields).clone();
        let fields = kind.fields.iter().map(|field| (field.id, value(field))).collect();
        Self {
            start,
            fields,
            links: Vec::new(),
            patrol,
            pace: instance.speed / 100.0,
            tint: instance.tint,
        }
    }
}

impl CastData {
    /// Nothing, for a level with no instances, rules or rooms. All numbers must be in range.
    pub fn of(cx: Context, tuning: &Tuning, routes: &Routes, seed: u64) -> Option<Self> {
        let settings: &PlatformerSettings = cx.level.settings.get()?;
        let cast = Vec::from_iter(cx.level.objects.iter().filter(|(_, it)| it.stands_in_cells()));
        let is_of_a_cast =
            |object: &Object| matches!(object, Object::Instance(_) | Object::Room(_));
        if settings.logic.is_empty() && !cast.iter().any(|(_, object)| is_of_a_cast(object)) {
            return None;
        }
        let entries = Repertoire::entries(cx);
        let used =
            |wanted| entries.iter().filter(move |(noun, _)| *noun == wanted).map(|(_, id)| *id);
        let variables =
            used("variable").filter_map(|id| Some((id, tuning.variables.get(id)?.clone())));
        let variables = Variables(variables.collect());
        let weapons = used("weapon").filter_map(|id| Some((id, tuning.weapons.get(id)?.clone())));
        let rooms =
            Vec::from_iter(cx.level.all::<Room>().map(|(_, room)| (room.clone(), room.body())));
        let at_first = |object: &Object| match object.get::<Door>() {
            Some(door) => Some(door.starts_open()),
            None => schema::get::<bool>(&**object, "stopped").map(|stopped| !stopped),
        };
        let mechanisms =
            cast.iter().zip(0..).filter_map(|((_, it), n)| Some((EntityId(n), at_first(it)?)));
        let mut data = Self {
            kinds: Vec::new(),
            weapons: weapons.collect(),
            level: Program::new(&settings.logic, None, &variables),
            variables,
            room_tree: BoxTree::new(&Vec::from_iter(rooms.iter().map(|(_, area)| *area))),
            rooms,
            placements: Vec::new(),
            objects: cast.iter().map(|(id, _)| *id).collect(),
            placed: Vec::new(),
            starts: BoxTree::new(&[]),
            mechanisms: mechanisms.collect(),
            repertoire: Repertoire::of(cx),
            awake_within: Pos::from_px(tuning.awake_within * CELL),
            seed,
        };
        for (id, kind) in used("kind").filter_map(|id| Some((id, tuning.kinds.get(id)?))) {
            data.add_kind(id, kind, cx);
        }
        for ((_, object), number) in cast.iter().zip(0..) {
            let placement =
                object.get().and_then(|it| data.place(it, EntityId(number), cx, routes));
            data.placements.push(placement.map(Box::new));
        }
        let starts = Vec::from_iter(data.placed().map(|placement| placement.start.body));
        Some(Self { starts: BoxTree::new(&starts), ..data })
    }

    fn add_kind(&mut self, id: Id, kind: &EntityKind, cx: Context) {
        let program = Program::new(&kind.logic, Some(id), &self.variables);
        let mut unplaced = Placement::new(&Instance::default(), kind, &program, cx, &Routes::new());
        unplaced.start.kind = self.kinds.len() as u16;
        self.kinds.push(KindData {
            id,
            kind: kind.clone(),
            movements: kind.movements().cloned().collect(),
            weapon: self.weapon(kind.weapon.weapon),
            placed: Vec::new(),
            program,
            unplaced,
        });
    }

    fn place(
        &mut self,
        instance: &Instance,
        id: EntityId,
        cx: Context,
        routes: &Routes,
    ) -> Option<Placement> {
        let number = self.kind_number(instance.kind)?;
        let KindData { kind, program, placed, .. } = &mut self.kinds[usize::from(number)];
        let mut placement = Placement::new(instance, kind, program, cx, routes);
        placed.push(id);
        self.placed.push(id);
        let start = &mut placement.start;
        (start.id, start.kind, start.room) = (id, number, self.room_at(start.body.middle()));
        // What is listed twice is still toggled once.
        let (links, mut seen) = (instance.links.iter(), BTreeSet::new());
        placement.links =
            links.filter_map(|link| self.entity(*link)).filter(|id| seen.insert(*id)).collect();
        Some(placement)
    }

    pub fn kind_number(&self, id: Link) -> Option<u16> {
        self.kinds.binary_search_by_key(&id?, |kind| kind.id).ok().map(|index| index as u16)
    }

    pub fn weapon(&self, id: Link) -> Option<u16> {
        self.weapons.binary_search_by_key(&id?, |(id, _)| *id).ok().map(|index| index as u16)
    }

    pub fn entity(&self, object: Link) -> Option<EntityId> {
        self.objects.binary_search(&object?).ok().map(|index| EntityId(index as u16))
    }

    /// One that is spawned was no object.
    pub fn object(&self, id: EntityId) -> Link {
        self.objects.get(usize::from(id.0)).copied()
    }

    #[inline]
    pub fn kind(&self, instance: &InstanceState) -> &KindData {
        &self.kinds[usize::from(instance.kind)]
    }

    #[inline]
    pub fn placement(&self, id: EntityId) -> Option<&Placement> {
        self.placements.get(usize::from(id.0))?.as_deref()
    }

    #[inline]
    pub fn setup(&self, instance: &InstanceState) -> &Placement {
        self.placement(instance.id).unwrap_or(&self.kind(instance).unplaced)
    }

    /// A new one of a kind, wherever its feet are.
    pub fn newborn(&self, kind: u16, feet: Pos) -> InstanceState {
        let start = self.kinds[usize::from(kind)].unplaced.start;
        let body = start.body.shifted(feet - start.feet());
        InstanceState { body, home: body.min, room: self.room_at(body.middle()), ..start }
    }

    pub fn placed(&self) -> impl Iterator<Item = &Placement> {
        self.placed.iter().filter_map(|id| self.placement(*id))
    }

    /// The placed instances that begin in an area, as they begin.
    pub fn starting_in(&self, area: HitBox) -> impl Iterator<Item = &InstanceState> {
        let found = self.starts.overlapping(area).into_iter();
        found.filter_map(|number| Some(&self.placement(self.placed[number])?.start))
    }

    pub fn room_at(&self, point: Pos) -> RoomNumber {
        let dot = HitBox { min: point, max: point + Pos::whole(1, 1) };
        self.room_tree.first(dot).map(|number| number as u16)
    }

    #[inline]
    pub fn room(&self, number: RoomNumber) -> Option<&(Room, HitBox)> {
        self.rooms.get(usize::from(number?))
    }
}
