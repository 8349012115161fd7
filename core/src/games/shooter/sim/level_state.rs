//! What the actors of a room share: the heroes, bullets and score.

use super::bullet::Bullet;
use super::gun::{Gun, Ray};
use super::hero::Hero;
use super::level_data::LevelData;
use crate::base::hash::Unhashed;
use crate::base::math::{Motion, Pos, Ticks};
use crate::base::rng::Rng;
use crate::games::shooter::model::pickup::{self, Pickup};
use crate::model::weapon::Aim;
use crate::sim::event::{EventKind, Events};
use glam::Vec2;
use std::sync::Arc;

#[derive(Clone, Hash)]
pub(crate) struct LevelState {
    pub level_data: Unhashed<Arc<LevelData>>,
    pub tick: Ticks,
    /// How far the ground has gone by in this tick.
    pub drift: Pos,
    pub rng: Rng,
    pub cosmetic: Unhashed<Rng>,
    pub score: u32,
    /// By seat. Never empty.
    pub heroes: Vec<Hero>,
    pub shots: Vec<Bullet>,
    pub bullets: Vec<Bullet>,
    /// The enemies' beams and the heroes', which follow from their guns afresh in each tick.
    pub rays: Unhashed<Vec<Ray>>,
    pub hero_rays: Unhashed<Vec<Ray>>,
    pub pickups: Vec<(Motion, Pickup)>,
    /// No bullet is fired: a bomb is burning, or a preview is on its way to a later moment.
    pub holds_fire: bool,
}

/// The nearest to a place of the heroes that are left.
pub(crate) fn nearest_hero(heroes: &[Hero], to: Pos) -> Pos {
    let places = heroes.iter().filter(|hero| hero.lives > 0).map(|hero| hero.place.now);
    let gap = |place: &Pos| (place.x - to.x).abs() + (place.y - to.y).abs();
    places.min_by_key(gap).unwrap_or(heroes[0].place.now)
}

impl LevelState {
    pub fn new(level_data: LevelData) -> Self {
        let seats = 0..level_data.setup.players();
        Self {
            tick: 0,
            drift: Pos::ZERO,
            rng: Rng::new(level_data.setup.seed),
            cosmetic: Unhashed(Rng::cosmetic(level_data.setup.seed)),
            score: level_data.setup.score,
            heroes: seats.map(|seat| Hero::new(&level_data, seat)).collect(),
            shots: Vec::new(),
            bullets: Vec::new(),
            rays: Unhashed::default(),
            hero_rays: Unhashed::default(),
            pickups: Vec::new(),
            holds_fire: false,
            level_data: Unhashed(Arc::new(level_data)),
        }
    }

    /// Gives an enemy's gun its tick. Nothing fires from outside the room, where it cannot be seen.
    pub fn step_gun(
        &mut self,
        gun: &mut Gun,
        from: Vec2,
        one_in: u32,
        cued: bool,
        events: &mut Events,
    ) {
        let arsenal = &self.level_data.arsenal;
        let weapon = &arsenal.get(*gun.weapon).weapon;
        let most = weapon.bullet_limit();
        if self.level_data.bounds().contains(from)
            && let Some(number) = gun.trigger.step(weapon, one_in, cued, &mut self.rng)
            && (weapon.beam.on || (self.bullets.len() < most && !self.holds_fire))
        {
            let target = nearest_hero(&self.heroes, Pos::from_px(from)).px();
            let aim =
                Aim { ahead: self.level_data.room.faces.down(), ..Aim::downward(from, target) };
            gun.fire(number, aim, arsenal, &mut self.bullets);
            events.emit(EventKind::FoeFired, from, weapon.sound.clone());
        }
        gun.shine(from, arsenal, &mut self.rays);
    }

    pub fn award(&mut self, points: u32, at: Vec2, events: &mut Events) {
        self.score = self.score.saturating_add(points);
        if points > 0 {
            events.emit(EventKind::Scored(points), at, "");
        }
    }

    /// Leaves these pickups in a line.
    pub fn drop_pickups(&mut self, pickups: impl IntoIterator<Item = Pickup>, at: Vec2) {
        const MOST: usize = 1000;
        let step = self.level_data.room.faces.down() * pickup::SIZE;
        for (index, pickup) in pickups.into_iter().take(MOST).enumerate() {
            self.pickups.push((Motion::at(Pos::from_px(at + step * index as f32)), pickup));
        }
    }

    /// Leaves an enemy's own pickups, and any that the room's chances give.
    pub fn drop_with_luck(&mut self, own: &[Pickup], at: Vec2) {
        let lucky = self.level_data.room.drops.roll(&mut self.rng);
        self.drop_pickups(own.iter().copied().chain(lucky), at);
    }

    pub fn clear_bullets(&mut self, events: &mut Events) {
        const MOST_SPARKS: usize = 200;
        let every = self.bullets.len().div_ceil(MOST_SPARKS).max(1);
        for bullet in self.bullets.drain(..).step_by(every) {
            events.emit(EventKind::Deflected, bullet.place.now.px(), "");
        }
    }
}
