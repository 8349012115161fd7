//! What a room needs from an object in play.

use super::level_state::{LevelData, LevelState};
use crate::base::math::HitBox;
use crate::scene::Scene;
use crate::sim::event::Events;
use dyn_clone::DynClone;
use dyn_hash::DynHash;

pub(crate) trait Spawn {
    fn spawn(&self, level_data: &LevelData) -> Box<dyn Actor>;

    /// Whether the room is unwon while it stands.
    fn is_foe(&self) -> bool {
        true
    }
}

/// A part of an actor that shots stop at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub hit_box: HitBox,
    /// Which part, in the actor's own numbering, which the loss of another does not change.
    pub part: usize,
    pub touch: Touch,
}

/// What it does to the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    /// Costs a life on contact.
    Hurts,
    /// Ends the game on reaching the hero's row.
    Invades,
}

pub(crate) trait Actor: DynClone + DynHash + Send + Sync {
    fn step(&mut self, _arena: &mut LevelState, _events: &mut Events) {}

    /// Adds the bodies that are on stage now.
    fn bodies(&self, _bodies: &mut Vec<Body>) {}

    /// One of the hero's shots has met this part. Says whether the part is still there.
    fn hit(&mut self, _part: usize, _arena: &mut LevelState, _events: &mut Events) -> bool {
        true
    }

    /// The pieces of cover that it begins with. They never move, and a lost one never comes back.
    fn cover(&self) -> Vec<HitBox> {
        Vec::new()
    }

    /// Whether it stops a bullet, from either side, that has just passed over `sweep`.
    fn shelters(&mut self, _sweep: HitBox, _falling: bool, _events: &mut Events) -> bool {
        false
    }

    /// An enemy stands on this place, and the cover there is lost.
    fn trampled(&mut self, _by: HitBox) {}

    /// What it has left; 0 for cover. The room is won when no actor has any.
    fn health(&self) -> u32 {
        0
    }

    /// The share of health to show in a bar across the top, if any.
    fn gauge(&self) -> Option<f32> {
        None
    }

    fn draw(&self, blend: f32, scene: &mut Scene);
}

dyn_clone::clone_trait_object!(Actor);
dyn_hash::hash_trait_object!(Actor);
