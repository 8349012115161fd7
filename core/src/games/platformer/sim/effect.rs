//! What each kind of object and terrain may do for the hero, as the reachability bound is told.
//!
//! A level is called impossible on the strength of these, so each must claim at least all that
//! its rules can do. Claiming more only turns an *impossible* into an *unknown*.

use super::entity::EntityId;
use crate::base::math::{HitBox, Pos};
use crate::games::platformer::Terrain;
use crate::games::platformer::objects::Colour;
use glam::Vec2;

/// Killing the hero needs no declaration: the bound lets the hero die anywhere.
#[derive(Clone, Debug)]
pub enum Effect {
    /// It is solid here, now or later, so it can be stood on.
    Block(HitBox),
    /// It may hold the hero up anywhere in its reach.
    Lift,
    /// Its reach, 32 px wide, cannot be passed until this opens it.
    Barrier(Opener),
    /// The hero may begin the level here, coming from another.
    Entrance(Vec2),
    /// Follows once the hero's body has been in this box.
    OnTouch(HitBox, Gain),
    /// Follows from an explosion, even where the hero can never go.
    AfterBlast(Gain),
}

/// A switch opens any barrier that it is linked to, whatever else does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opener {
    Key(Colour),
    Treasure(u32),
    Switch,
    OtherLevel,
}

#[derive(Clone, Debug)]
pub enum Gain {
    Treasure,
    Key(Colour),
    Opens(Vec<EntityId>),
    /// The hero's feet may be put here.
    Arrival(Pos),
    Ability(Ability),
}

/// Once gained, it is never lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ability {
    /// Stands for every way of moving that the bound does not work out.
    Flight,
    /// To come back after a death, and be safe for a while.
    SpareLife,
    /// To stand in deadly terrain, however far from a place of return.
    Wading,
    Blast,
    /// To fit between the top row and the level's ceiling.
    Crawling,
    ThroughInvisible,
    /// To get inside a shut door from beneath, and so out on its other side.
    IntoDoors,
}

impl Effect {
    pub fn grants(within: HitBox, abilities: &[Ability]) -> Vec<Self> {
        abilities.iter().map(|ability| Self::OnTouch(within, Gain::Ability(*ability))).collect()
    }
}

/// How much of a cell is solid from every side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Nothing,
    /// The bound takes it to be open, and to have a step or a corner at any height.
    Part,
    Whole,
    /// Except with [`Ability::ThroughInvisible`].
    Invisible,
}

/// Where the hero's feet may be held up: on a floor, or at any height within a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    Nowhere,
    Top,
    Inside,
}

/// A way of moving that a terrain adds to walking and jumping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    Bounce,
    Climb,
    Hang,
    Swim,
}

/// Where terrain kills is not declared: the bound asks the rule itself.
#[derive(Clone, Copy, Debug)]
pub struct TerrainEffect {
    pub fill: Fill,
    pub support: Support,
    pub gait: Option<Gait>,
}

impl Terrain {
    #[inline]
    pub(crate) fn effect(self) -> TerrainEffect {
        let (fill, support, gait) = match self {
            Self::Air | Self::Secret | Self::Lava | Self::Spikes | Self::Pollution => {
                (Fill::Nothing, Support::Nowhere, None)
            }
            Self::Solid => (Fill::Whole, Support::Top, None),
            Self::Spring => (Fill::Whole, Support::Top, Some(Gait::Bounce)),
            Self::Invisible => (Fill::Invisible, Support::Top, None),
            Self::Part(_) | Self::Slope(_) => (Fill::Part, Support::Inside, None),
            Self::Ledge | Self::Bridge | Self::Vanishing => (Fill::Nothing, Support::Top, None),
            Self::Ladder => (Fill::Nothing, Support::Inside, Some(Gait::Climb)),
            Self::Bar => (Fill::Nothing, Support::Inside, Some(Gait::Hang)),
            Self::Water => (Fill::Nothing, Support::Inside, Some(Gait::Swim)),
        };
        TerrainEffect { fill, support, gait }
    }
}

impl TerrainEffect {
    pub fn is_wall(self) -> bool {
        matches!(self.fill, Fill::Whole | Fill::Invisible)
    }

    /// The hero swims in water and hangs under a bar, and stands on neither.
    pub fn is_floor(self) -> bool {
        self.support >= Support::Top && !matches!(self.gait, Some(Gait::Swim | Gait::Hang))
    }

    /// Whether it holds the hero by the middle, with the feet in the cell beneath.
    pub fn holds_from_above(self) -> bool {
        matches!(self.gait, Some(Gait::Swim | Gait::Climb))
    }
}
