//! What the actors of a room share: the unchanging level data, and the hero, bullets and score.

use super::hero::{Hero, Shot};
use super::pickup::Pickup;
use crate::base::hash::Unhashed;
use crate::base::id::{Id, Link};
use crate::base::math::{Motion, Pos, Rect, Ticks};
use crate::base::rng::Rng;
use crate::games::shooter::{ShooterSettings, Tuning};
use crate::model::level::Level;
use crate::model::path::{Routes, Track};
use crate::model::weapon::Trigger;
use crate::model::weapon::Weapon;
use crate::sim::event::{EventKind, Events};
use crate::sim::setup::Setup;
use glam::{Vec2, vec2};
use std::sync::Arc;

/// Weapons hold fire while this many bullets are in the air.
const MOST_BULLETS: usize = 10_000;

pub(crate) struct LevelData {
    pub room: ShooterSettings,
    pub tuning: Tuning,
    pub setup: Setup,
    /// The lap, until the hardest one.
    pub multiplier: u32,
    routes: Routes,
    weapons: Vec<(Id, Weapon)>,
}

impl LevelData {
    pub fn new(level: &Level, room: ShooterSettings, tuning: Tuning, setup: &Setup) -> Self {
        Self {
            room,
            multiplier: setup.lap.min(tuning.hardest_lap),
            routes: level.routes(),
            weapons: tuning.weapons.iter().map(|(id, weapon)| (id, weapon.clone())).collect(),
            setup: setup.clone(),
            tuning,
        }
    }

    pub fn track(&self, path: Link, follower: Vec2) -> Option<Track> {
        Some(Track::new(self.routes.get(&path?)?.clone(), follower))
    }

    pub fn gun(&self, weapon: Link) -> Option<Gun> {
        let index = self.weapons.binary_search_by_key(&weapon?, |(id, _)| *id).ok()?;
        Some(Gun { weapon: Unhashed(WeaponIndex(index)), trigger: Trigger::default() })
    }

    pub fn weapon(&self, index: WeaponIndex) -> &Weapon {
        &self.weapons[index.0].1
    }

    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.room.size)
    }
}

/// Only `LevelData` issues these. They shift when an unused weapon is added, so no hash takes them in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WeaponIndex(usize);

/// A weapon in one owner's hands.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Gun {
    weapon: Unhashed<WeaponIndex>,
    trigger: Trigger,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Bullet {
    pub flight: Shot,
    pub weapon: Unhashed<WeaponIndex>,
}

#[derive(Clone, Hash)]
pub(crate) struct LevelState {
    pub level_data: Unhashed<Arc<LevelData>>,
    pub tick: Ticks,
    /// The time that formations start by. It runs fast while a hurried room is empty.
    pub wave_clock: Ticks,
    pub rng: Rng,
    pub cosmetic: Unhashed<Rng>,
    pub score: u32,
    pub(crate) hero: Hero,
    pub(crate) shots: Vec<Shot>,
    pub(crate) bullets: Vec<Bullet>,
    pub(crate) pickups: Vec<(Motion, Pickup)>,
}

impl LevelState {
    pub fn new(level_data: LevelData) -> Self {
        Self {
            tick: 0,
            wave_clock: 0,
            rng: Rng::new(level_data.setup.seed),
            cosmetic: Unhashed(Rng::cosmetic(level_data.setup.seed)),
            score: level_data.setup.score,
            hero: Hero::new(&level_data.room, &level_data.tuning, &level_data.setup),
            shots: Vec::new(),
            bullets: Vec::new(),
            pickups: Vec::new(),
            level_data: Unhashed(Arc::new(level_data)),
        }
    }

    /// Gives a gun its tick. Nothing fires from outside the room, where it cannot be seen.
    pub fn work(
        &mut self,
        gun: &mut Gun,
        from: Vec2,
        one_in: u32,
        cued: bool,
        events: &mut Events,
    ) {
        let weapon = self.level_data.weapon(*gun.weapon);
        if self.level_data.bounds().contains(from)
            && let Some(number) = gun.trigger.step(weapon, one_in, cued, &mut self.rng)
            && self.bullets.len() < MOST_BULLETS
        {
            let volley = weapon.volley(number, from, self.hero.place.now.px());
            self.bullets.extend(volley.map(|(start, velocity)| Bullet {
                flight: Shot {
                    place: Motion::at(Pos::from_px(start)),
                    velocity: Pos::from_px(velocity),
                },
                weapon: gun.weapon.clone(),
            }));
            events.emit(EventKind::FoeFired, from, weapon.sound.clone());
        }
    }

    pub fn award(&mut self, points: u32, at: Vec2, events: &mut Events) {
        self.score = self.score.saturating_add(points);
        if points > 0 {
            events.emit(EventKind::Scored(points), at, "");
        }
    }

    pub fn roll_for_pickups(&mut self, at: Vec2) {
        for (index, pickup) in
            self.level_data.room.drops.roll(&mut self.rng).into_iter().enumerate()
        {
            let at = at + vec2(0.0, index as f32 * super::pickup::SIZE);
            self.pickups.push((Motion::at(Pos::from_px(at)), pickup));
        }
    }
}
