//! A room in play: the order of a tick, and who hits whom.

use super::actor::{Actor, Body, Touch};
use super::cover::Cover;
use super::hero::Shot;
use super::level_state::{LevelData, LevelState};
use super::pickup;
use crate::base::box_tree::BoxTree;
use crate::base::hash::{KeyedHasher, Unhashed};
use crate::base::math::{HitBox, Pos, SubPx, Ticks};
use crate::games::Typed;
use crate::games::shooter::{Shooter, draw};
use crate::scene::Scene;
use crate::schema;
use crate::sim::button::Button;
use crate::sim::event::{EventKind, Events};
use crate::sim::input::Input;
use crate::sim::setup::Setup;
use crate::sim::simulation::{Simulation, Status};
use glam::Vec2;
use std::cmp::Reverse;

/// How many times faster the wave clock runs while a hurried room is empty.
const HURRY: Ticks = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Outcome {
    Won,
    OutOfLives,
    Invaded,
}

#[derive(Clone, Hash)]
pub struct ShooterWorld {
    pub(crate) state: LevelState,
    pub(crate) actors: Vec<Box<dyn Actor>>,
    cover: Unhashed<Cover>,
    outcome: Option<Outcome>,
}

impl ShooterWorld {
    pub fn start(Typed { cx, settings, tuning }: Typed<Shooter>, setup: &Setup) -> Self {
        let level = cx.level.clamped();
        let level_data =
            LevelData::new(&level, schema::clamped(settings), schema::clamped(tuning), setup);
        let spawns = level.objects.iter().filter_map(|(_, object)| object.in_shooter());
        let actors: Vec<_> = spawns.map(|object| object.spawn(&level_data)).collect();
        let cover = Unhashed(Cover::of(&actors));
        let mut world = Self { state: LevelState::new(level_data), actors, cover, outcome: None };
        if setup.skip > 0 {
            (0..setup.skip).for_each(|_| world.step_preview());
            world.state.hero.safe = world.state.level_data.tuning.hero.safety;
        }
        world
    }

    /// Every enemy body on stage, with the index of its actor.
    pub(crate) fn bodies(&self) -> Vec<(usize, Body)> {
        let (mut all, mut of_actor) = (Vec::new(), Vec::new());
        for (index, actor) in self.actors.iter().enumerate() {
            actor.bodies(&mut of_actor);
            all.extend(of_actor.drain(..).map(|body| (index, body)));
        }
        all
    }

    pub(crate) fn foe_health(&self) -> u64 {
        self.actors.iter().map(|actor| u64::from(actor.health())).sum()
    }

    /// Moves everything but the hero and its shots. `hero` is where bullets stop.
    fn advance(&mut self, hero: Option<HitBox>, events: &mut Events) -> Vec<(usize, Body)> {
        self.fly_bullets(hero, events);
        for actor in &mut self.actors {
            actor.step(&mut self.state, events);
        }
        let bodies = self.bodies();
        bodies.iter().for_each(|(_, body)| self.cover.trample(&mut self.actors, body.hit_box));
        let hurried = bodies.is_empty() && self.state.level_data.room.hurry;
        self.state.tick += 1;
        self.state.wave_clock =
            self.state.wave_clock.saturating_add(if hurried { HURRY } else { 1 });
        bodies
    }

    fn fly_bullets(&mut self, hero: Option<HitBox>, events: &mut Events) {
        let LevelState { level_data, bullets, .. } = &mut self.state;
        let room = HitBox::of(level_data.bounds());
        let mut struck = false;
        bullets.retain_mut(|bullet| {
            bullet.flight.fly();
            let figure = &level_data.weapon(*bullet.weapon).bullet;
            let sweep = HitBox::swept(bullet.flight.place, figure.half_box());
            let falling = bullet.flight.velocity.y > SubPx::ZERO;
            if self.cover.shelters(&mut self.actors, sweep, falling, events) {
                return false;
            }
            let strikes = hero.is_some_and(|hero| hero.overlaps(&sweep));
            struck |= strikes;
            !strikes
                && room
                    .overlaps(&HitBox::around(bullet.flight.place.now, Pos::from_px(figure.size)))
        });
        if struck {
            self.state.hero.hurt(&self.state.level_data.tuning, events);
        }
    }

    /// Returns the bodies that are left.
    fn fly_shots(&mut self, bodies: Vec<(usize, Body)>, events: &mut Events) -> Vec<(usize, Body)> {
        let half = self.state.level_data.tuning.hero.shot.half_box();
        let room = HitBox::of(self.state.level_data.bounds());
        let mut shots = std::mem::take(&mut self.state.shots);
        shots.iter_mut().for_each(Shot::fly);
        let sweep_of = |shot: &Shot| HitBox::swept(shot.place, half);
        let sweeps = BoxTree::new(&Vec::from_iter(shots.iter().map(sweep_of)));
        // A shot hits the lowest of those that it meets, and of equally low ones the last.
        let met = bodies.iter().rev().filter(|(_, body)| sweeps.first(body.hit_box).is_some());
        let mut met: Vec<_> = met.copied().collect();
        met.sort_by_key(|(_, body)| Reverse(body.hit_box.max.y));
        let mut targets = BoxTree::new(&Vec::from_iter(met.iter().map(|(_, body)| body.hit_box)));
        shots.retain(|shot| {
            let sweep = sweep_of(shot);
            if !room.overlaps(&sweep) || self.cover.shelters(&mut self.actors, sweep, false, events)
            {
                return false;
            }
            let Some(target) = targets.first(sweep) else { return true };
            let (actor, body) = met[target];
            if !self.actors[actor].hit(body.part, &mut self.state, events) {
                targets.remove(target);
            }
            false
        });
        self.state.shots = shots;
        if met.is_empty() { bodies } else { self.bodies() }
    }

    fn drop_pickups(&mut self, events: &mut Events) {
        let LevelState { level_data, hero, pickups, .. } = &mut self.state;
        let fall = Pos::down(SubPx::from_px(level_data.tuning.pickups.fall));
        // Gifts are caught by the whole sprite, not just the hit box.
        let hands =
            HitBox::around(hero.place.now, Pos::from_px(level_data.tuning.hero.figure.size / 2.0));
        pickups.retain_mut(|(place, pickup)| {
            place.move_to(place.now + fall);
            let caught = hands.overlaps(&HitBox::around(
                place.now,
                Pos::from_px(Vec2::splat(pickup::SIZE / 2.0)),
            ));
            if caught {
                hero.collect(*pickup, &level_data.tuning, events);
            }
            !caught && place.now.y.px() < level_data.room.size.y + pickup::SIZE
        });
    }

    fn invader(&self, bodies: &[(usize, Body)]) -> Option<Vec2> {
        let row = self.state.hero.hit_box(&self.state.level_data.tuning).min.y;
        let invades = |body: &&Body| body.touch == Touch::Invades && body.hit_box.max.y >= row;
        bodies.iter().map(|(_, body)| body).find(invades).map(|body| body.hit_box.centre())
    }
}

impl Simulation for ShooterWorld {
    fn step(&mut self, inputs: &[Input], events: &mut Events) {
        if self.outcome.is_some() {
            return;
        }
        let LevelState { level_data, hero, shots, .. } = &mut self.state;
        hero.step(
            inputs.first().copied().unwrap_or_default(),
            &level_data.room,
            &level_data.tuning,
            shots,
            events,
        );
        let hero = hero.hit_box(&level_data.tuning);

        let bodies = self.advance(Some(hero), events);
        let bodies = self.fly_shots(bodies, events);
        self.drop_pickups(events);

        if let Some(at) = self.invader(&bodies) {
            events.emit(EventKind::Disaster, at, "invaded");
            self.outcome = Some(Outcome::Invaded);
            return;
        }
        if bodies.iter().any(|(_, body)| body.hit_box.overlaps(&hero)) {
            self.state.hero.hurt(&self.state.level_data.tuning, events);
        }
        if self.state.hero.lives == 0 {
            events.emit(EventKind::Toppled, hero.centre(), "big_explosion");
            self.outcome = Some(Outcome::OutOfLives);
        } else if self.foe_health() == 0 {
            // What is still falling was earned; what is still flying can do no more harm.
            let LevelState { level_data, hero, pickups, .. } = &mut self.state;
            for (_, pickup) in
                pickups.drain(..).filter(|(_, pickup)| *pickup == pickup::Pickup::Life)
            {
                hero.collect(pickup, &level_data.tuning, events);
            }
            for bullet in self.state.bullets.drain(..) {
                events.emit(EventKind::Deflected, bullet.flight.place.now.px(), "");
            }
            self.state.shots.clear();
            self.state.hero.safe = 0;
            self.outcome = Some(Outcome::Won);
        }
    }

    fn step_preview(&mut self) {
        if self.outcome.is_none() {
            let bodies = self.advance(None, &mut Events::default());
            self.outcome = self.invader(&bodies).map(|_| Outcome::Invaded);
        }
    }

    fn status(&self) -> Status {
        match self.outcome {
            None => Status::Running,
            Some(Outcome::Won) => Status::Won,
            Some(Outcome::OutOfLives | Outcome::Invaded) => Status::Lost,
        }
    }

    fn tick(&self) -> Ticks {
        self.state.tick
    }

    fn score(&self) -> u32 {
        self.state.score
    }

    fn lives(&self) -> u32 {
        self.state.hero.lives
    }

    fn hash_visible(&self, hasher: &mut KeyedHasher) {
        let state = &self.state;
        hasher
            .add("hero", state.hero.place.now)
            .add_list("shots", state.shots.iter().map(|shot| shot.place.now))
            .add_list("bullets", state.bullets.iter().map(|bullet| bullet.flight.place.now))
            .add_list("pickups", state.pickups.iter().map(|(place, _)| place.now))
            .add_list("enemies", self.bodies().iter().map(|(_, body)| body.hit_box.middle()))
            .add_list("health", self.actors.iter().map(|actor| actor.health()))
            // The next roll of the dice will be seen soon enough.
            .add_list("chance", [&state.rng]);
    }

    fn hero_at(&self) -> glam::Vec2 {
        self.state.hero.place.now.px()
    }

    fn verdict(&self) -> Option<&str> {
        (self.outcome == Some(Outcome::Invaded)).then_some(&self.state.level_data.tuning.invaded)
    }

    fn draw(&self, blend: f32, scene: &mut Scene) {
        let blend = if self.outcome.is_some() { 1.0 } else { blend };
        let (cover, foes): (Vec<_>, Vec<_>) =
            self.actors.iter().partition(|actor| actor.health() == 0);
        cover.into_iter().chain(foes).for_each(|actor| actor.draw(blend, scene));
        draw::draw_arena(&self.state, blend, scene);
    }

    fn draw_hero(&self, scene: &mut Scene) {
        draw::draw_hero(&self.state, 1.0, scene);
    }

    fn draw_display(&self, _: &dyn Fn(Button) -> String, scene: &mut Scene) {
        draw::draw_display(&self.state, scene);
        if self.state.level_data.tuning.display.gauges {
            draw::draw_gauges(self.actors.iter().filter_map(|actor| actor.gauge()), scene);
        }
    }
}
