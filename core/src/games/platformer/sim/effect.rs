//! What each kind of object may do for the hero, as the reachability bound is told.
//!
//! A level is called impossible on the strength of these, so each must claim at least all that
//! its rules can do. Claiming more only turns an *impossible* into an *unknown*. A terrain
//! says the same in its row of the terrain table.

use super::entity::EntityId;
use crate::base::math::{HitBox, Pos};
use crate::games::platformer::objects::{Colour, Machine};
use glam::Vec2;

#[derive(Clone, Debug)]
pub enum Effect {
    /// It is solid here, now or later, so it can be stood on.
    Block(HitBox),
    /// It is solid where it now is, and a hero who touches it can move it along its row.
    Pushable,
    /// It may hold the hero up anywhere in its reach.
    Lift,
    /// Its reach, 32 px wide, cannot be passed while it is solid, until this opens it.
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
    /// To go as fast as a vehicle that cannot fly.
    Driving(Machine),
    /// To move crates.
    Pushing,
    /// To be put back at the last safe place, which may be the way out of a trap.
    Dying,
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
    pub fn kills(within: HitBox) -> Self {
        Self::OnTouch(within, Gain::Ability(Ability::Dying))
    }

    pub fn grants(within: HitBox, abilities: &[Ability]) -> Vec<Self> {
        abilities.iter().map(|ability| Self::OnTouch(within, Gain::Ability(*ability))).collect()
    }
}
