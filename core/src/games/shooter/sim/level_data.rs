//! What never changes while a room is played.

use super::arsenal::Arsenal;
use super::gun::Gun;
use crate::base::id::Link;
use crate::base::math::Rect;
use crate::games::shooter::{ShooterSettings, Tuning};
use crate::model::path::{Routes, Track};
use crate::model::weapon::Trigger;
use crate::schema::appearance::Appearance;
use crate::sim::setup::Setup;
use glam::Vec2;

pub(crate) struct LevelData {
    pub room: ShooterSettings,
    pub tuning: Tuning,
    pub setup: Setup,
    /// The lap, until the hardest one.
    pub multiplier: u32,
    pub routes: Routes,
    pub arsenal: Arsenal,
    pub hero_is_free: bool,
}

impl LevelData {
    pub fn new(routes: Routes, room: ShooterSettings, tuning: Tuning, setup: &Setup) -> Self {
        Self {
            hero_is_free: room.frees_hero(&tuning),
            multiplier: setup.lap.min(tuning.hardest_lap),
            arsenal: Arsenal::new(&tuning),
            setup: setup.clone(),
            routes,
            room,
            tuning,
        }
    }

    pub fn track(&self, path: Link, follower: Vec2) -> Option<Track> {
        Some(Track::new(self.routes.get(&path?)?.clone(), follower))
    }

    pub fn gun(&self, weapon: Link) -> Option<Gun> {
        Some(Gun::new(self.arsenal.find(weapon)?, Trigger::default()))
    }

    pub fn guns(&self, weapons: &[Link]) -> Vec<Gun> {
        weapons.iter().filter_map(|weapon| self.gun(*weapon)).collect()
    }

    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.room.size)
    }

    pub fn hero_figure(&self) -> &Appearance {
        self.tuning.hero.figure_facing(self.room.faces)
    }
}
