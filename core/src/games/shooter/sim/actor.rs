//! What a room needs from an object in play.

use super::level_data::LevelData;
use super::level_state::LevelState;
use super::schedule::{Wave, WaveContext};
use crate::base::math::{HitBox, Ticks};
use crate::scene::Scene;
use crate::sim::event::Events;
use dyn_clone::DynClone;
use dyn_hash::DynHash;
use smol_str::SmolStr;

pub(crate) trait Spawn {
    fn spawn(&self, level_data: &LevelData) -> Box<dyn Actor>;

    /// When it comes and how long it stays, unless it is there from first to last.
    fn wave(&self, _cx: WaveContext) -> Option<Wave> {
        None
    }

    /// Whether the room is unwon while it stands.
    fn is_foe(&self) -> bool {
        true
    }
}

/// A boss's bar.
pub(crate) struct Gauge {
    /// Of its health.
    pub share: f32,
    pub title: SmolStr,
    pub phase: SmolStr,
    /// The shares at which phases begin.
    pub marks: Vec<f32>,
    /// Of a phase that ends by time.
    pub time_left: Option<Ticks>,
}

/// A part of an actor that shots stop at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub hit_box: HitBox,
    /// Which part, in the actor's own numbering, which the loss of another does not change.
    pub part: usize,
    pub touch: Touch,
    /// Hits do nothing to it just now.
    pub is_armoured: bool,
}

/// What it does to the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    /// Costs a life on contact.
    Hurts,
    /// Ends the game on reaching the hero's row.
    Invades,
    /// The hero flies over it.
    Harmless,
}

pub(crate) trait Actor: DynClone + DynHash + Send + Sync {
    fn step(&mut self, _state: &mut LevelState, _events: &mut Events) {}

    /// Adds the bodies that are on stage now.
    fn bodies(&self, _bodies: &mut Vec<Body>) {}

    /// This part takes so many hits at once. Says whether it is still there.
    fn hit(
        &mut self,
        _part: usize,
        _hits: u32,
        _state: &mut LevelState,
        _events: &mut Events,
    ) -> bool {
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

    /// It is gone at once, for no points.
    fn dismiss(&mut self) {}

    /// Whether any of it has left, and was not destroyed.
    fn has_escaped(&self) -> bool {
        false
    }

    /// In a preview, goes on as if a hero were wearing it down.
    fn step_preview(&mut self, _state: &mut LevelState) {}

    /// Its place among a boss's phases.
    fn phase(&self) -> Option<usize> {
        None
    }

    fn gauge(&self) -> Option<Gauge> {
        None
    }

    /// Whether it is drawn under what flies.
    fn is_low(&self) -> bool {
        false
    }

    fn draw(&self, blend: f32, scene: &mut Scene);
}

dyn_clone::clone_trait_object!(Actor);
dyn_hash::hash_trait_object!(Actor);
