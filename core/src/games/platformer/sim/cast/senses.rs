//! What the rules of one instance, or of the level, can tell of the world.

use super::contact::{TOUCH, nearest_hero};
use super::data::{CastData, RoomNumber};
use super::state::{Happening, InstanceState};
use crate::base::hash::Digest;
use crate::base::id::{Id, Link};
use crate::base::math::{HitBox, Pos, SubPx};
use crate::games::platformer::cells;
use crate::games::platformer::kinds::*;
use crate::games::platformer::sim::collide::cells_under;
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::sim::hero::Hero;
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::sim::level_state::LevelState;
use crate::model::terrain::{CELL, Terrain};
use crate::sim::rules::{Board, FieldValue, LEVEL, Place, Sense, Senses, Things, Variables};
use glam::{IVec2, vec2};
use smallvec::SmallVec;
use std::cell::Cell;

pub struct CastSenses<'a> {
    pub level_data: &'a LevelData,
    pub cast: &'a CastData,
    pub state: &'a LevelState,
    pub heroes: &'a [Hero],
    /// Nothing, for the level.
    pub it: Option<&'a InstanceState>,
    /// What has happened to it since its rules last ran.
    pub happened: u8,
    /// How many random numbers have been drawn in this tick.
    pub rolls: &'a Cell<u32>,
    /// The seat of the hero who set off the rule that is triggered, where that is known.
    pub cause: Option<usize>,
}

impl CastSenses<'_> {
    fn present_heroes(&self) -> impl Iterator<Item = &Hero> {
        self.heroes.iter().filter(|hero| hero.is_present())
    }

    /// The seat of the hero that its rules speak of.
    pub fn seat(&self) -> usize {
        let point = self.it.map_or(self.heroes[0].feet, |it| it.body.middle());
        let alive = || self.heroes.iter().position(|hero| hero.lives > 0);
        self.cause.or_else(|| nearest_hero(self.heroes, point)).or_else(alive).unwrap_or(0)
    }

    /// A rule of the level's that none of several heroes set off asks each one who is still in.
    fn is_so_for_a_hero(&self, is_so: impl Fn(&Self) -> bool) -> bool {
        if self.it.is_some() || self.cause.is_some() || self.heroes.len() == 1 {
            return is_so(self);
        }
        let mut seats = (0..self.heroes.len()).filter(|seat| self.heroes[*seat].lives > 0);
        seats.any(|seat| is_so(&Self { cause: Some(seat), ..*self }))
    }

    /// The level's rules take the hero's place for their own.
    pub fn body(&self) -> HitBox {
        self.it.map_or_else(|| self.heroes[self.seat()].body(), |it| it.body)
    }

    pub fn facing(&self) -> i8 {
        self.it.map_or(1, |it| it.facing)
    }

    fn field(&self, id: Link) -> Option<&FieldValue> {
        self.fields().iter().find(|(field, _)| *field == id).map(|(_, value)| value)
    }

    pub fn ids(&self, things: &Things) -> SmallVec<[EntityId; 4]> {
        match *things {
            Things::Links => self.it.map_or(&[][..], |it| &self.cast.setup(it).links).into(),
            Things::Itself => self.it.map(|it| it.id).into_iter().collect(),
            Things::Object(object) => self.cast.entity(object).into_iter().collect(),
            Things::Field(field) => match self.field(field) {
                Some(FieldValue::Link(object)) => self.cast.entity(*object).into_iter().collect(),
                _ => SmallVec::new(),
            },
            Things::Every(kind) => {
                let kind = self.cast.kind_number(kind).into_iter();
                kind.flat_map(|kind| self.state.instances_of(self.cast, kind))
                    .map(|it| it.id)
                    .collect()
            }
        }
    }

    /// Where each of some things is.
    pub fn areas(&self, things: &Things) -> impl Iterator<Item = HitBox> {
        self.ids(things).into_iter().filter_map(|id| match self.level_data.tag(id) {
            _ if self.it.is_some_and(|it| it.id == id) => Some(self.body()),
            EntityTag::Instance => Some(self.state.instance(self.cast, id)?.body),
            _ => Some(self.level_data.reach(id)),
        })
    }

    /// Where the feet of something that is put at a place go.
    pub fn feet_at(&self, place: &Place) -> Option<Pos> {
        let feet = |body: HitBox| Pos { y: body.max.y, ..body.middle() };
        let here = feet(self.body());
        let at = match place {
            Place::Here => here,
            Place::Beside(by) => here + Pos::from_px(*by * vec2(self.facing().into(), 1.0) * CELL),
            Place::Hero => self.heroes[self.seat()].feet,
            Place::At(things) => feet(self.areas(things).next()?),
            Place::Field(field) => match (self.field(*field)?, self.it?) {
                (FieldValue::Place(by), it) => {
                    here + (it.home - it.body.min) + Pos::from_px(*by * CELL)
                }
                _ => return None,
            },
        };
        let HitBox { min, max } = self.level_data.edges;
        Some(Pos { x: at.x.clamp(min.x, max.x), y: at.y.clamp(SubPx::ZERO, max.y) })
    }

    pub fn is_working(&self, id: EntityId) -> Option<bool> {
        Some(self.state.state_of(id).on != *self.cast.mechanisms.get(&id)?)
    }

    fn held(&self, item: &Item) -> u32 {
        match *item {
            Item::Gift(gift) => gift.count(&self.heroes[self.seat()]),
            Item::Key(colour) => self.state.keys[colour as usize].into(),
            Item::Treasure => self.state.treasure,
        }
    }

    fn hero_is_in(&self, things: &Things) -> bool {
        let dot = |hero: &Hero| HitBox::around(hero.middle(), TOUCH);
        self.areas(things).any(|area| self.present_heroes().any(|hero| dot(hero).overlaps(&area)))
    }

    fn hero_touches(&self, terrain: Terrain) -> bool {
        // What the hero can be in is not touched from its bank.
        let reach = if terrain.row().is_floor() { TOUCH } else { Pos::ZERO };
        let mut cells =
            self.present_heroes().flat_map(|hero| cells_under(hero.body().grown(reach)).cells());
        cells.any(|cell| self.level_data.ground.get(cell) == terrain)
    }

    fn hero_is_within(&self, range: f32) -> bool {
        let (middle, range) = (self.body().middle(), range * CELL);
        self.present_heroes()
            .any(|hero| (hero.middle() - middle).px().length_squared() <= range * range)
    }

    fn sees_hero(&self, range: f32) -> bool {
        let (body, facing) = (self.body(), i32::from(self.facing()));
        self.present_heroes().any(|hero| {
            let (theirs, ahead) = (hero.body(), (hero.feet.x - body.middle().x) * facing);
            let eye = HitBox::around(body.middle(), TOUCH);
            let is_clear = || {
                let mut solids = self.state.built_in_solids(self.level_data, body.middle());
                solids.extend(self.state.built_in_solids(self.level_data, hero.feet));
                self.state
                    .space(self.level_data, &solids)
                    .room(eye, IVec2::X * facing, ahead)
                    .1
                    .is_none()
            };
            let is_level =
                theirs.min.y < body.max.y + cells(0.5) && body.min.y - cells(0.5) < theirs.max.y;
            is_level && SubPx::ZERO < ahead && ahead <= cells(range) && is_clear()
        })
    }

    fn is_touched(&self, by: &Toucher) -> bool {
        let Some(it) = self.it else { return false };
        let body = it.body.grown(TOUCH);
        let by_hero = || self.present_heroes().any(|hero| hero.touches(body));
        let mut others =
            self.state.cast.awake.iter().filter(|other| {
                other.body.overlaps(&body) && other.id != it.id && !other.is_removed
            });
        match by {
            Toucher::Hero => by_hero(),
            Toucher::Kind(kind) => others.any(|other| Some(self.cast.kind(other).id) == *kind),
            Toucher::Weight => {
                let is_heavy = |other: &InstanceState| {
                    other.has(BodyPart::Gravity) || other.solidity() == Solidity::Pushable
                };
                // What lies on it may have fallen asleep while it stays awake.
                let by_sleeper = || {
                    let mut sleepers = self.state.cast.sleepers_in(body);
                    sleepers.any(|other| other.body.overlaps(&body) && is_heavy(other))
                };
                let by_crate = || {
                    let solids = self.state.built_in_solids(self.level_data, body.middle());
                    solids.iter().any(|(id, solid)| {
                        self.level_data.tag(*id) == EntityTag::Crate && solid.body.overlaps(&body)
                    })
                };
                by_hero() || others.any(is_heavy) || by_crate() || by_sleeper()
            }
        }
    }

    /// The room that instances are counted in. With none, they are in the whole level.
    pub fn room_of(&self, extent: &Extent) -> RoomNumber {
        match *extent {
            Extent::Level => None,
            Extent::Room(room) => {
                self.cast.room_at(self.level_data.reach(self.cast.entity(room)?).middle())
            }
            Extent::ItsRoom => match self.it {
                Some(it) => it.room,
                None => self.state.cast.focuses.get(self.seat())?.room,
            },
        }
    }

    fn none_is_left(&self, NoneLeft { of, within }: &NoneLeft) -> bool {
        let [removed, _] = &self.state.cast.removed;
        if removed.is_empty() {
            return false;
        }
        let room = self.room_of(within);
        let is_there = |other: RoomNumber| room.is_none() || other == room;
        let is_counted = |kind: &u16| of.counts(&self.cast.kinds[usize::from(*kind)]);
        let kinds = (0..self.cast.kinds.len() as u16).filter(is_counted);
        let mut left = kinds.flat_map(|kind| self.state.instances_of(self.cast, kind));
        removed.iter().any(|(kind, room)| is_counted(kind) && is_there(*room))
            && !left.any(|it| is_there(it.room))
    }
}

impl Counted {
    pub(crate) fn counts(&self, kind: &super::KindData) -> bool {
        match self {
            Self::Enemies => kind.kind.is_enemy(),
            Self::Kind(id) => *id == Some(kind.id),
        }
    }
}

impl Senses<PlatformerRules> for CastSenses<'_> {
    fn me(&self) -> u16 {
        self.it.map_or(LEVEL, |it| it.id.0)
    }

    fn board(&self) -> &Board {
        &self.state.cast.board
    }

    fn variables(&self) -> &Variables {
        &self.cast.variables
    }

    fn fields(&self) -> &[(Link, FieldValue)] {
        self.it.map_or(&[], |it| &self.cast.setup(it).fields)
    }

    fn health(&self) -> i32 {
        self.it.map_or(0, |it| it.health.into())
    }

    fn count(&self, kind: Id) -> i32 {
        let kind = self.cast.kind_number(Some(kind));
        kind.map_or(0, |kind| self.state.instances_of(self.cast, kind).count() as i32)
    }

    fn roll(&self, bound: u32) -> u32 {
        let nth = self.rolls.replace(self.rolls.get().wrapping_add(1));
        (Digest::of(&(self.cast.seed, self.state.tick, nth)).0 % u64::from(bound.max(1))) as u32
    }

    #[inline]
    fn sense(&self, trigger: &GameTrigger) -> Sense {
        let has = |happening: Happening| Sense::Happens(self.happened >> happening as u8 & 1 == 1);
        match trigger {
            GameTrigger::Touched(by) => Sense::Begins(self.is_touched(by)),
            GameTrigger::Released(by) => Sense::Ends(self.is_touched(by)),
            GameTrigger::HeroTouches(terrain) => Sense::Begins(self.hero_touches(terrain.get())),
            GameTrigger::Stomped => has(Happening::Stomped),
            GameTrigger::Hit => has(Happening::Hit),
            GameTrigger::Used => has(Happening::Used),
            GameTrigger::Collected => has(Happening::Collected),
            GameTrigger::Destroyed => has(Happening::Destroyed),
            GameTrigger::Lands => has(Happening::Landed),
            GameTrigger::MeetsWall => has(Happening::MetWall),
            GameTrigger::Enters(things) => Sense::Begins(self.hero_is_in(things)),
            GameTrigger::Leaves(things) => Sense::Ends(self.hero_is_in(things)),
            GameTrigger::Near(range) => {
                Sense::Begins(self.it.is_some() && self.hero_is_within(*range))
            }
            GameTrigger::Far(range) => {
                Sense::Ends(self.it.is_some() && self.hero_is_within(*range))
            }
            GameTrigger::Sees(range) => Sense::Begins(self.sees_hero(*range)),
            GameTrigger::NoneLeft(counted) => {
                Sense::Happens(self.is_so_for_a_hero(|one| one.none_is_left(counted)))
            }
        }
    }

    fn holds(&self, condition: &GameCondition) -> bool {
        match condition {
            GameCondition::HeroHas(HeroHas { count, item }) => {
                self.is_so_for_a_hero(|one| one.held(item) >= *count)
            }
            GameCondition::HeroIsIn(things) => self.hero_is_in(things),
            GameCondition::HeroIsNear(range) => self.hero_is_within(*range),
            GameCondition::OnGround => self.it.is_some_and(|it| it.floor.is_some()),
            GameCondition::IsOpen(things) => {
                self.ids(things).into_iter().any(|id| self.is_working(id) == Some(true))
            }
        }
    }

    fn entities(&self, things: &Things) -> Vec<u16> {
        self.ids(things).into_iter().map(|id| id.0).collect()
    }
}
