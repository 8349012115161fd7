//! A room in play: the order of a tick, and how it ends.

use super::actor::{Actor, Body};
use super::combat::targets;
use super::cover::Cover;
use super::hero::Fire;
use super::level_data::LevelData;
use super::level_state::LevelState;
use super::logic::Logic;
use super::plan::Expected;
use super::schedule::{Progress, Schedule, WaveContext};
use crate::base::hash::{KeyedHasher, Unhashed};
use crate::base::id::Link;
use crate::base::math::{HitBox, Motion, Pos, Ticks};
use crate::games::Typed;
use crate::games::shooter::model::rules::StageTrigger;
use crate::games::shooter::{BOMB_BUTTON, Ending, Pickup, Shooter, draw};
use crate::scene::Scene;
use crate::schema;
use crate::sim::button::Button;
use crate::sim::event::{EventKind, Events};
use crate::sim::input::Input;
use crate::sim::multiplayer::Multiplayer;
use crate::sim::rules::Inspection;
use crate::sim::setup::Setup;
use crate::sim::simulation::{Kept, Simulation, Status};
use glam::Vec2;
use smol_str::SmolStr;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Outcome {
    Won,
    Lost,
    Invaded,
}

#[derive(Clone, Hash)]
pub struct ShooterWorld {
    pub(crate) state: LevelState,
    pub(crate) actors: Vec<Box<dyn Actor>>,
    /// The actors that have started and are not yet gone, in order.
    pub(crate) active: Vec<usize>,
    pub(crate) schedule: Schedule,
    pub(crate) logic: Option<Box<Logic>>,
    pub(super) expected: Expected,
    pub(super) cover: Unhashed<Cover>,
    /// The stage as it was at the last checkpoint, if it has any.
    checkpoint: Unhashed<Option<Arc<Self>>>,
    pub(super) outcome: Option<Outcome>,
}

impl ShooterWorld {
    pub fn start(Typed { cx, settings, tuning }: Typed<Shooter>, setup: &Setup) -> Self {
        let level = cx.level.clamped();
        let level_data = LevelData::new(
            level.routes(),
            schema::clamped(settings),
            schema::clamped(tuning),
            setup,
        );
        let LevelData { room, tuning, routes, .. } = &level_data;
        let spawns = level.objects.iter().filter_map(|(_, object)| object.in_shooter());
        let actors: Vec<_> = spawns.map(|object| object.spawn(&level_data)).collect();
        let mut world = Self {
            schedule: Schedule::new(&level, WaveContext { room, tuning, routes }),
            logic: Logic::new(room, tuning, setup),
            cover: Unhashed(Cover::of(&actors)),
            state: LevelState::new(level_data),
            active: Vec::new(),
            expected: Expected::default(),
            checkpoint: Unhashed(None),
            outcome: None,
            actors,
        };
        while let Some(index) = world.start_next() {
            world.expected.add(index, &world.schedule);
        }
        if setup.skip > 0 {
            world.run_up(setup.skip);
        }
        world.keep_checkpoint();
        world
    }

    /// Every enemy body on stage, with the index of its actor.
    pub(crate) fn bodies(&self) -> Vec<(usize, Body)> {
        let (mut all, mut of_actor) = (Vec::new(), Vec::new());
        for &index in &self.active {
            self.actors[index].bodies(&mut of_actor);
            all.extend(of_actor.drain(..).map(|body| (index, body)));
        }
        all
    }

    pub(crate) fn foe_health(&self) -> u64 {
        self.actors.iter().map(|actor| u64::from(actor.health())).sum()
    }

    pub(super) fn start_next(&mut self) -> Option<usize> {
        let index = self.schedule.start_next()?;
        self.active.insert(self.active.partition_point(|other| *other < index), index);
        Some(index)
    }

    /// Starts the waves that are due, and moves the enemies and their bullets.
    pub(crate) fn step_enemies(&mut self, heroes_are_there: bool, events: &mut Events) {
        while self.start_next().is_some() {}
        self.fly_bullets(heroes_are_there, events);
        self.state.rays.clear();
        self.active.iter().for_each(|index| self.actors[*index].step(&mut self.state, events));
    }

    /// Ends the enemies' part of a tick.
    pub(crate) fn pass(&mut self, bodies: &[(usize, Body)]) {
        bodies.iter().for_each(|(_, body)| self.cover.trample(&mut self.actors, body.hit_box));
        let room = &self.state.level_data.room;
        self.schedule.pass(bodies.is_empty() && room.hurry);
        self.state.drift = room.faces.turned(Pos::down(self.schedule.speed));
        self.state.tick += 1;
    }

    fn step_heroes(&mut self, inputs: &[Input], events: &mut Events) {
        let aims = !self.state.level_data.tuning.hero.power.is_empty();
        let bodies = if aims { self.bodies() } else { Vec::new() };
        let LevelState { level_data, heroes, shots, hero_rays, holds_fire, .. } = &mut self.state;
        let (target, mut bombs) = (&targets(&bodies, HitBox::of(level_data.bounds())), 0);
        hero_rays.clear();
        for (seat, hero) in heroes.iter_mut().enumerate().filter(|(_, hero)| hero.lives > 0) {
            let input = inputs.get(seat).copied().unwrap_or_default();
            if input == Input::GONE {
                (hero.lives, hero.held) = (0, input);
                continue;
            }
            bombs += u32::from(hero.step(
                input,
                level_data,
                Fire { shots, rays: hero_rays, target },
                events,
            ));
        }
        *holds_fire = heroes.iter().any(|hero| hero.bombing > 0 && hero.lives > 0);
        (0..bombs).for_each(|_| self.set_off_bomb(events));
    }

    /// Takes off the waves that have nothing left.
    fn retire(&mut self) {
        self.active.retain(|&index| {
            let is_over = self.actors[index].health() == 0;
            if is_over {
                self.schedule.end(index);
            }
            !is_over
        });
    }

    fn keep_checkpoint(&mut self) {
        let level_data = &self.state.level_data;
        if !level_data.room.checkpoints.is_empty() && self.state.heroes.len() == 1 {
            *self.checkpoint = None;
            *self.checkpoint = Some(Arc::new(self.clone()));
        }
    }

    fn go_back_to_checkpoint(&mut self, events: &mut Events) {
        let Some(kept) = self.checkpoint.0.clone() else { return };
        let state = &mut self.state;
        state.clear_bullets(events);
        (state.shots, state.pickups, state.rays) = Default::default();
        state.heroes[0].place = Motion::at(Pos::from_px(state.level_data.room.start));
        (self.actors, self.active, self.cover) =
            (kept.actors.clone(), kept.active.clone(), kept.cover.clone());
        (self.schedule, self.logic) = (kept.schedule.clone(), kept.logic.clone());
    }

    fn is_won(&self) -> bool {
        let (room, schedule) = (&self.state.level_data.room, &self.schedule);
        let mut bosses = (0..self.actors.len())
            .filter(|index| schedule.wave(*index).is_some_and(|it| it.is_boss));
        match room.ends {
            Ending::Cleared => self.active.is_empty() && self.foe_health() == 0,
            Ending::Boss => bosses.all(|index| schedule.progress[index] == Progress::Over),
            Ending::Time => schedule.time >= room.lasts,
        }
    }

    /// What is still falling was earned; what is still flying can do no more harm.
    fn win(&mut self, events: &mut Events) {
        let LevelState { level_data, heroes, pickups, .. } = &mut self.state;
        let seat = heroes.iter().position(|hero| hero.lives > 0).unwrap_or(0);
        for (_, pickup) in
            pickups.drain(..).filter(|(_, it)| matches!(it, Pickup::Life | Pickup::Power))
        {
            heroes[seat].collect(pickup, level_data, events);
        }
        heroes.iter_mut().for_each(|hero| (hero.safe, hero.bombing) = (0, 0));
        self.state.clear_bullets(events);
        (self.state.shots, self.state.rays, self.state.hero_rays) = Default::default();
        self.outcome = Some(Outcome::Won);
    }
}

impl Simulation for ShooterWorld {
    fn step(&mut self, inputs: &[Input], events: &mut Events) {
        if self.outcome.is_some() {
            return;
        }
        if self.is_speaking() {
            self.state.tick += 1;
            return self.read(inputs, events);
        }
        let first_event = events.0.len();
        self.step_heroes(inputs, events);
        self.step_enemies(true, events);
        self.burn_enemies(events);
        let bodies = self.bodies();
        self.pass(&bodies);
        let bodies = self.fly_shots(bodies, events);
        self.move_pickups(events);
        self.retire();

        if let Some(at) = self.invader(&bodies) {
            events.emit(EventKind::Disaster, at, "invaded");
            self.outcome = Some(Outcome::Invaded);
            return;
        }
        self.touch_heroes(&bodies, events);
        if self.lives() == 0 {
            events.emit(EventKind::Toppled, self.hero_at(), "big_explosion");
            self.outcome = Some(Outcome::Lost);
            return;
        }
        if events.0[first_event..].iter().any(|event| event.kind == EventKind::LifeLost) {
            self.go_back_to_checkpoint(events);
            self.tell_rules(StageTrigger::LifeLost);
        } else if self.state.level_data.room.checkpoints.contains(&self.schedule.time) {
            self.keep_checkpoint();
            events.emit(EventKind::Magic, self.hero_at(), "key");
        }
        self.run_rules(events);
        match self.logic.as_ref().and_then(|logic| logic.verdict) {
            Some(false) => self.outcome = Some(Outcome::Lost),
            verdict if (verdict.is_some() || self.is_won()) && !self.is_speaking() => {
                self.win(events)
            }
            _ => {}
        }
    }

    fn step_preview(&mut self) {
        self.preview_until(self.state.tick + 1);
    }

    fn preview_until(&mut self, tick: Ticks) {
        self.preview_until(tick);
    }

    fn status(&self) -> Status {
        match self.outcome {
            None => Status::Running,
            Some(Outcome::Won) => Status::Won,
            Some(Outcome::Lost | Outcome::Invaded) => Status::Lost,
        }
    }

    fn tick(&self) -> Ticks {
        self.state.tick
    }

    fn score(&self) -> u32 {
        self.state.score
    }

    fn lives(&self) -> u32 {
        self.state.heroes.iter().map(|hero| hero.lives).sum()
    }

    fn multiplayer(&self) -> Option<&dyn Multiplayer> {
        (self.state.heroes.len() > 1).then_some(self)
    }

    fn uses(&self, button: Button) -> bool {
        let moves =
            [Button::UP, Button::DOWN].contains(&button) && self.state.level_data.hero_is_free;
        moves || (button == BOMB_BUTTON && self.state.heroes[0].bombs > 0)
    }

    fn tune(&self) -> Option<&SmolStr> {
        self.logic.as_ref().map(|logic| &*logic.board.tune).filter(|tune| !tune.is_empty())
    }

    fn inspect(&self, object: Link) -> Inspection {
        self.logic.as_ref().filter(|_| object.is_none()).map_or(Vec::new(), |logic| logic.inspect())
    }

    fn kept(&self) -> Kept {
        let variables = self.logic.as_ref().map_or(Vec::new(), |logic| logic.kept());
        Kept { variables, power: self.state.heroes[0].power, ..Kept::default() }
    }

    fn hash_visible(&self, hasher: &mut KeyedHasher) {
        let (state, hero) = (&self.state, &self.state.heroes[0]);
        hasher
            .add("hero", hero.place.now)
            .add("power", hero.power)
            .add("bombs", hero.bombs)
            .add("scrolled", self.schedule.scrolled() as u64)
            .add_list("friends", state.heroes[1..].iter().map(|hero| hero.place.now))
            .add_list("variables", self.logic.iter().flat_map(|logic| &logic.board.values))
            .add_list("shots", state.shots.iter().map(|shot| shot.place.now))
            .add_list("bullets", state.bullets.iter().map(|bullet| bullet.place.now))
            .add_list("pickups", state.pickups.iter().map(|(place, _)| place.now))
            .add_list("enemies", self.bodies().iter().map(|(_, body)| body.hit_box.middle()))
            .add_list("health", self.actors.iter().map(|actor| actor.health()))
            // The next roll of the dice will be seen soon enough.
            .add_list("chance", [&state.rng]);
    }

    fn hero_at(&self) -> Vec2 {
        self.state.heroes[0].place.now.px()
    }

    fn verdict(&self) -> Option<&str> {
        (self.outcome == Some(Outcome::Invaded)).then_some(&self.state.level_data.tuning.invaded)
    }

    fn draw(&self, blend: f32, scene: &mut Scene) {
        let stands_still = self.outcome.is_some() || self.is_speaking();
        draw::draw_stage(self, if stands_still { 1.0 } else { blend }, scene);
    }

    fn draw_hero(&self, scene: &mut Scene) {
        draw::draw_hero(&self.state, 0, 1.0, scene);
    }

    fn draw_display(&self, keys: &dyn Fn(Button) -> String, scene: &mut Scene) {
        draw::hud::draw(self, keys, scene);
    }
}
