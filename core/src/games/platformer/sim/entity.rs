//! What each kind of object is in play. An entity never changes: the little that can happen to it
//! is noted in [`LevelState`], so a snapshot copies only that.

use super::effect::Effect;
use super::hero::Hero;
use super::level_data::LevelData;
use super::level_state::{LevelState, StepContext};
use crate::base::id::{Id, Link};
use crate::base::math::{HitBox, Pos, SubPx, Ticks};
use crate::games::platformer::LevelProgress;
use crate::model::object::Context;
use crate::model::path::Routes;
use crate::model::terrain::CELL;
use crate::scene::{Frame, Scene, Sprite};
use crate::sim::multiplayer::Player;
use glam::Vec2;
use smol_str::SmolStr;
use std::collections::BTreeMap;

/// An entity's index in its level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u16);

#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub body: HitBox,
    /// Solid only from above.
    pub one_way: bool,
    /// How far it has moved in this tick.
    pub travel: Pos,
    /// How far it drags what stands on it, each tick.
    pub drag: SubPx,
}

impl Solid {
    pub fn block(body: HitBox) -> Self {
        Self { body, one_way: false, travel: Pos::ZERO, drag: SubPx::ZERO }
    }
}

/// What an entity can be hit with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageKind {
    Dynamite,
    Glue,
    Mine,
    /// The hero's blade or bullet.
    Attack,
    /// A charging tank.
    TankCharge,
}

/// What an entity is for, as far as others need to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityTag {
    Plain,
    /// No place to come back to after a death.
    Danger,
    Checkpoint,
    Goal,
    Treasure,
    Key,
    Door,
    Gate,
    Switch,
    Vehicle,
    Crate,
    Lift,
    /// Solid for good.
    Block,
    Teleporter(Option<EntityId>),
    /// Of a kind of the designer's own, placed or spawned.
    Instance,
    /// A room or a zone.
    Outline,
}

impl EntityTag {
    pub fn word(self) -> &'static str {
        match self {
            Self::Goal => "goal",
            Self::Treasure => "treasure",
            Self::Key => "key",
            _ => "object",
        }
    }
}

/// The instant that is drawn.
pub struct DrawContext<'a> {
    /// Absent while an object is drawn alone.
    pub level_data: Option<&'a LevelData>,
    pub state: &'a LevelState,
    pub heroes: &'a [Hero],
    /// How far it is from the last tick to this one.
    pub blend: f32,
    pub theme: &'a SmolStr,
    /// Whether the level's goals are open.
    pub may_leave: bool,
    /// Shows what is hidden in play.
    pub editing: bool,
}

impl DrawContext<'_> {
    pub fn shows_secrets(&self) -> bool {
        self.editing || self.state.shows_secrets
    }

    /// Ticks since `then`, with their fraction.
    pub fn since(&self, then: Ticks) -> f32 {
        (self.state.tick.saturating_sub(then) as f32 - 1.0 + self.blend).max(0.0)
    }
}

pub trait Entity: Send + Sync {
    /// All of the level in which it can matter or be seen, unless it is carried off.
    fn reach(&self) -> HitBox;

    /// All that it may do to where the hero can go, from near or far. There is no default, since
    /// what is left out here makes levels that can be won *impossible*.
    fn effects(&self) -> Vec<Effect>;

    fn tag(&self) -> EntityTag {
        EntityTag::Plain
    }

    /// Whether it comes back in a battle.
    fn is_restocked(&self) -> bool {
        false
    }

    /// The one player whom it is for.
    fn owner(&self) -> Option<Player> {
        None
    }

    fn solid(&self, _me: EntityId, _state: &LevelState) -> Option<Solid> {
        None
    }

    /// A hero is near.
    fn touch(&self, _me: EntityId, _hero: &mut Hero, _cx: &mut StepContext) {}

    /// Where to show that the action key would do something, if it would.
    fn offers(&self, _me: EntityId, _hero: &Hero, _state: &LevelState) -> Option<Vec2> {
        None
    }

    /// The hero has taken up its offer.
    fn act(&self, _me: EntityId, _hero: &mut Hero, _cx: &mut StepContext) {}

    /// The file of the level that it is the way to.
    fn leads_to(&self) -> Option<&SmolStr> {
        None
    }

    /// What it has to say to a hero, and where.
    fn says(
        &self,
        _hero: &Hero,
        _level_data: &LevelData,
        _state: &LevelState,
    ) -> Option<(SmolStr, Vec2)> {
        None
    }

    /// Damage is dealt to an area. Says whether it hit this entity.
    fn struck(
        &self,
        _me: EntityId,
        _damage: DamageKind,
        _area: HitBox,
        _cx: &mut StepContext,
    ) -> bool {
        false
    }

    /// A tick, for as long as its state says that it is away from home.
    fn roam(&self, _me: EntityId, _heroes: &[Hero], _cx: &mut StepContext) {}

    /// Lower ones are drawn first.
    fn depth(&self) -> u8 {
        1
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene);
}

/// What an object is spawned among.
pub struct SpawnContext<'a> {
    pub cx: Context<'a>,
    /// The object's own id, and the entities that other ids have become.
    pub id: Link,
    pub ids: &'a BTreeMap<Id, EntityId>,
    /// Each teleporter's partner.
    pub partners: &'a BTreeMap<Id, Id>,
    pub routes: &'a Routes,
    pub known: &'a [LevelProgress],
}

pub trait Spawn {
    fn spawn(&self, spawning: &SpawnContext) -> Box<dyn Entity>;
}

/// An object that needs nothing worked out is its own entity.
impl<T: Entity + Clone + 'static> Spawn for T {
    fn spawn(&self, _: &SpawnContext) -> Box<dyn Entity> {
        Box::new(self.clone())
    }
}

/// A box of this size in pixels round a place.
#[inline]
pub fn box_at(at: Vec2, width: i32, height: i32) -> HitBox {
    HitBox::around(
        Pos::from_px(at),
        Pos { x: SubPx::whole(width) / 2, y: SubPx::whole(height) / 2 },
    )
}

/// The box of the cell that has this middle.
#[inline]
pub fn cell_box(at: Vec2) -> HitBox {
    box_at(at, CELL as i32, CELL as i32)
}

/// A picture that fills one cell.
pub fn in_cell(picture: &'static str, at: Vec2) -> Sprite {
    Sprite::named(picture, at, CELL)
}

/// A picture that reaches a quarter of a cell beyond its own.
pub fn over_cell(picture: &'static str, at: Vec2) -> Sprite {
    Sprite::named(picture, at, 1.5 * CELL)
}

pub fn still(sprite: Sprite, frame: u32) -> Sprite {
    Sprite { frame: Frame::Still(frame), ..sprite }
}
