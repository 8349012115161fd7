//! Who hits whom: bullets, shots, beams, bombs and pickups.

use super::actor::{Body, Touch};
use super::bullet::{Side, spawn_volleys};
use super::heading::Heading;
use super::level_state::{LevelState, nearest_hero};
use super::world::ShooterWorld;
use crate::base::box_tree::BoxTree;
use crate::base::limits;
use crate::base::math::{HitBox, Pos, SubPx};
use crate::games::shooter::model::pickup;
use crate::games::shooter::model::rules::StageTrigger;
use crate::sim::event::Events;
use crate::sim::input::SEATS;
use glam::Vec2;
use smallvec::SmallVec;
use std::cmp::Reverse;

/// The ticks between two hits of a hero's beam.
const BEAM_BEAT: i32 = 6;
/// How many enemies a hero's homing shots choose among.
const MOST_TARGETS: usize = 48;

/// Finds the nearest to a place of the enemies that are worth shooting at.
pub(super) fn targets(
    bodies: &[(usize, Body)],
    room: HitBox,
) -> impl Fn(Pos) -> Option<Pos> + use<> {
    let open = bodies.iter().filter(|(_, body)| !body.is_armoured && room.overlaps(&body.hit_box));
    let places = Vec::from_iter(open.take(MOST_TARGETS).map(|(_, body)| body.hit_box.middle()));
    move |from| {
        places.iter().copied().min_by_key(|at| (at.x - from.x).abs() + (at.y - from.y).abs())
    }
}

impl ShooterWorld {
    pub(super) fn fly_bullets(&mut self, heroes_are_there: bool, events: &mut Events) {
        let LevelState { level_data, bullets, heroes, .. } = &mut self.state;
        if bullets.is_empty() {
            return;
        }
        let (room, arsenal) = (HitBox::of(level_data.bounds()), &level_data.arsenal);
        let living =
            heroes.iter().enumerate().filter(|(_, hero)| heroes_are_there && hero.lives > 0);
        let boxes: SmallVec<[_; SEATS]> =
            living.map(|(seat, hero)| (seat, hero.hit_box(level_data))).collect();
        let target = |from| Some(nearest_hero(heroes, from));
        let side = Side { ahead: Heading::of(level_data.room.faces.down()), target };
        let (mut struck, mut pending, has_cover) =
            ([false; SEATS], Vec::new(), !self.cover.is_empty());
        bullets.retain_mut(|bullet| {
            let armament = arsenal.get(*bullet.weapon);
            if !bullet.fly(armament, &side, &mut pending) {
                return false;
            }
            let sweep = HitBox::swept(bullet.place, armament.half_box);
            let falling = bullet.velocity.y > SubPx::ZERO;
            if has_cover && self.cover.shelters(&mut self.actors, sweep, falling, events) {
                return false;
            }
            let hero = boxes.iter().find(|(_, hero)| hero.overlaps(&sweep));
            hero.into_iter().for_each(|(seat, _)| struck[*seat] = true);
            hero.is_none() && bullet.is_near(room, armament)
        });
        spawn_volleys(pending, arsenal, &side, limits::PROGRAMMED_BULLETS, bullets);
        for (hero, _) in heroes.iter_mut().zip(struck).filter(|(_, is_struck)| *is_struck) {
            hero.hurt(level_data, events);
        }
    }

    /// Returns the bodies that are left.
    pub(super) fn fly_shots(
        &mut self,
        bodies: Vec<(usize, Body)>,
        events: &mut Events,
    ) -> Vec<(usize, Body)> {
        if self.state.shots.is_empty() {
            return bodies;
        }
        let level_data = self.state.level_data.clone();
        let (room, arsenal, faces) =
            (HitBox::of(level_data.bounds()), &level_data.arsenal, level_data.room.faces);
        let (mut shots, mut pending) = (std::mem::take(&mut self.state.shots), Vec::new());
        let aims = !level_data.tuning.hero.power.is_empty();
        let target = targets(if aims { &bodies } else { &[] }, room);
        let side = Side { ahead: Heading::of(-faces.down()), target };
        shots.retain_mut(|shot| shot.fly(arsenal.get(*shot.weapon), &side, &mut pending));
        let sweeps = BoxTree::new(&Vec::from_iter(shots.iter().map(|shot| shot.sweep(arsenal))));
        // A shot hits the foremost of those that it meets, and of those that are level the last.
        let met = bodies.iter().rev().filter(|(_, body)| sweeps.first(body.hit_box).is_some());
        let mut met: Vec<_> = met.copied().collect();
        met.sort_by_key(|(_, body)| Reverse(faces.upright_box(body.hit_box).max.y));
        let mut standing = BoxTree::new(&Vec::from_iter(met.iter().map(|(_, body)| body.hit_box)));
        shots.retain(|shot| {
            let sweep = shot.sweep(arsenal);
            if !room.overlaps(&sweep) || self.cover.shelters(&mut self.actors, sweep, false, events)
            {
                return false;
            }
            let Some(target) = standing.first(sweep) else { return true };
            let ((actor, body), hits) = (met[target], arsenal.get(*shot.weapon).weapon.damage);
            if !self.actors[actor].hit(body.part, hits, &mut self.state, events) {
                standing.remove(target);
            }
            false
        });
        spawn_volleys(pending, arsenal, &side, limits::SHOTS, &mut shots);
        self.state.shots = shots;
        if met.is_empty() { bodies } else { self.bodies() }
    }

    /// Gives so many hits to each enemy in the room that passes a test.
    fn hit_all(&mut self, hits: u32, is_hit: impl Fn(HitBox) -> bool, events: &mut Events) {
        let room = HitBox::of(self.state.level_data.bounds());
        for (actor, body) in self.bodies() {
            if hits > 0 && !body.is_armoured && room.overlaps(&body.hit_box) && is_hit(body.hit_box)
            {
                self.actors[actor].hit(body.part, hits, &mut self.state, events);
            }
        }
    }

    pub(super) fn set_off_bomb(&mut self, events: &mut Events) {
        self.state.clear_bullets(events);
        self.hit_all(self.state.level_data.tuning.hero.bomb_damage, |_| true, events);
        self.tell_rules(StageTrigger::Bombs);
    }

    pub(super) fn burn_enemies(&mut self, events: &mut Events) {
        for ray in self.state.hero_rays.0.clone() {
            let hits = self.state.level_data.arsenal.get(ray.weapon).weapon.damage;
            if ray.lit_for >= 0 && ray.lit_for % BEAM_BEAT == 0 {
                self.hit_all(hits, |hit_box| ray.crosses(hit_box), events);
            }
        }
    }

    pub(super) fn touch_heroes(&mut self, bodies: &[(usize, Body)], events: &mut Events) {
        let LevelState { level_data, heroes, rays, .. } = &mut self.state;
        for hero in heroes {
            let hit_box = hero.hit_box(level_data);
            let touches = |(_, body): &(usize, Body)| {
                body.touch != Touch::Harmless && body.hit_box.overlaps(&hit_box)
            };
            if bodies.iter().any(touches) || rays.iter().any(|ray| ray.burns(hit_box)) {
                hero.hurt(level_data, events);
            }
        }
    }

    pub(super) fn move_pickups(&mut self, events: &mut Events) {
        let level_data = self.state.level_data.clone();
        let faces = level_data.room.faces;
        let fall = faces.turned(Pos::down(SubPx::from_px(level_data.tuning.pickups.fall)));
        let last =
            faces.upright_box(HitBox::of(level_data.bounds())).max.y + SubPx::from_px(pickup::SIZE);
        // Pickups are caught by the whole sprite, not just the hit box.
        let reach = Pos::from_px(level_data.hero_figure().size / 2.0)
            + Pos::from_px(Vec2::splat(pickup::SIZE / 2.0));
        let mut pickups = std::mem::take(&mut self.state.pickups);
        pickups.retain_mut(|(place, pickup)| {
            place.move_to(place.now + fall);
            let hands = HitBox::around(place.now, reach);
            let mut living = self.state.heroes.iter_mut().filter(|hero| hero.lives > 0);
            let Some(hero) =
                living.find(|hero| hands.overlaps(&HitBox::around(hero.place.now, Pos::ZERO)))
            else {
                return faces.upright(place.now).y < last;
            };
            let points = hero.collect(*pickup, &level_data, events);
            self.state.award(points, place.now.px(), events);
            self.tell_rules(StageTrigger::Collects(*pickup));
            false
        });
        self.state.pickups = pickups;
    }

    pub(super) fn invader(&self, bodies: &[(usize, Body)]) -> Option<Vec2> {
        let level_data = &self.state.level_data;
        let row = self.state.heroes[0].hit_box(level_data).min.y;
        let invades = |body: &&Body| body.touch == Touch::Invades && body.hit_box.max.y >= row;
        let bodies = if level_data.hero_is_free { &[] } else { bodies };
        bodies.iter().map(|(_, body)| body).find(invades).map(|body| body.hit_box.centre())
    }
}
