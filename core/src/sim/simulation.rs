//! The one interface through which every kind of game is played.

use crate::base::hash::{Digest, KeyedHasher};
use crate::base::id::{Id, Link};
use crate::base::math::Ticks;
use crate::model::game::Tuning;
use crate::model::level::Level;
use crate::scene::Scene;
use crate::schema;
use crate::sim::button::Button;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::multiplayer::Multiplayer;
use crate::sim::rules::Inspection;
use crate::sim::setup::Setup;
use dyn_clone::DynClone;
use dyn_hash::DynHash;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Running,
    Won,
    Lost,
    /// Through a portal.
    Left,
}

/// A level in play. A snapshot is a clone.
pub trait Simulation: std::any::Any + DynClone + DynHash + Send + Sync {
    /// One tick, with an input for each player. Once the level is decided, nothing changes.
    fn step(&mut self, inputs: &[Input], events: &mut Events);

    /// One tick after the level is decided, in a game that can be played on.
    fn step_after_end(&mut self, _inputs: &[Input], _events: &mut Events) {}

    /// One tick with no hero, as the editor previews a level.
    fn step_preview(&mut self);

    /// Previews on to a tick, by any short cut that leaves it looking the same.
    fn preview_until(&mut self, tick: Ticks) {
        (self.tick()..tick).for_each(|_| self.step_preview());
    }

    fn status(&self) -> Status;

    fn tick(&self) -> Ticks;

    fn score(&self) -> u32;

    fn lives(&self) -> u32;

    /// What to tell the player in place of the game's usual words, once the level is decided.
    fn verdict(&self) -> Option<&str>;

    /// The file of the level that it has been left for.
    fn exit(&self) -> Option<&smol_str::SmolStr> {
        None
    }

    /// What several players need of it, if it has several.
    fn multiplayer(&self) -> Option<&dyn Multiplayer> {
        None
    }

    /// Whether a button that its game's tuning has no use for has been given one in play.
    fn uses(&self, _button: Button) -> bool {
        false
    }

    /// Whether a button would do nothing, with what the hero has just now.
    fn is_idle(&self, _button: Button) -> bool {
        false
    }

    /// How much has been found, and how much there is.
    fn treasure_found(&self) -> (u32, u32) {
        (0, 0)
    }

    /// The tune that plays just now, if it is not the level's.
    fn tune(&self) -> Option<&smol_str::SmolStr> {
        None
    }

    /// How an object stands, or with none, the level's own state and variables.
    fn inspect(&self, _object: Link) -> Inspection {
        Inspection::new()
    }

    /// What may outlast the level.
    fn kept(&self) -> Kept {
        Kept::default()
    }

    /// Adds what a player could see of it, beside its tick, status, score and lives.
    fn hash_visible(&self, hasher: &mut KeyedHasher);

    /// Where the hero is, or the hand that plays.
    fn hero_at(&self) -> glam::Vec2;

    /// Draws the hero alone, for a ghost.
    fn draw_hero(&self, _scene: &mut Scene) {}

    /// A light copy of how it looks, if it is too heavy to keep or to step at will.
    fn render_snapshot(&self) -> Option<Box<dyn RenderSnapshot>> {
        None
    }

    /// The point of the level that is at the top left of the view.
    fn camera(&self, _blend: f32) -> glam::Vec2 {
        glam::Vec2::ZERO
    }

    /// Draws what moves, `blend` of the way from the last tick to this one.
    fn draw(&self, blend: f32, scene: &mut Scene);

    /// The button that a click or a touch at this place of the display presses.
    fn button_at(&self, _at: glam::Vec2) -> Option<Button> {
        None
    }

    /// Draws the score, lives and gauges. `keys` names the key that a button is on.
    fn draw_display(&self, keys: &dyn Fn(Button) -> String, scene: &mut Scene);
}

#[derive(Default)]
pub struct Kept {
    /// The game's variables that the level uses, each with its value unless that is its first.
    pub variables: Vec<(Id, Option<i32>)>,
    /// The treasure that has been found.
    pub treasure: Vec<Id>,
    /// The power levels that the hero has gained.
    pub power: u32,
}

/// One moment of a level, which can be drawn and not played.
pub trait RenderSnapshot: Send + Sync {
    fn draw(&self, scene: &mut Scene);

    /// About how much memory it holds.
    fn bytes(&self) -> usize;
}

dyn_clone::clone_trait_object!(Simulation);
dyn_hash::hash_trait_object!(Simulation);

pub type World = Box<dyn Simulation>;

impl dyn Simulation {
    /// A hash of what can be seen. Replays store it, so it must be the same in every release, and
    /// so it does not depend on how the state is kept.
    pub fn digest(&self) -> Digest {
        let status = match self.status() {
            Status::Running => "",
            Status::Won => "won",
            Status::Lost => "lost",
            Status::Left => "left",
        };
        let mut hasher = KeyedHasher::default();
        hasher.add("tick", self.tick()).add("status", status);
        self.hash_visible(hasher.add("score", self.score()).add("lives", self.lives()));
        hasher.finish()
    }

    /// A hash of all its state, for comparing two worlds of one build. It is never stored.
    pub fn checksum(&self) -> Digest {
        Digest::of(self)
    }
}

/// Starts a level. Numbers out of range are played as the nearest in range.
pub fn start(level: &Level, tuning: &Tuning, setup: &Setup) -> World {
    level.start(tuning, &schema::clamped(setup))
}
