//! Rooms with very many things in them.

use super::*;
use crate::base::math::HitBox;
use crate::games::shooter::sim::actor::{Actor, Body};
use crate::games::shooter::sim::level_state::LevelState;
use crate::sim::simulation::Simulation;
use std::cell::Cell;

thread_local! {
    static QUESTIONS: Cell<usize> = const { Cell::new(0) };
}

/// Counts what a room asks of an actor about boxes.
#[derive(Clone, Hash)]
struct Counted(Box<dyn Actor>);

fn count() {
    QUESTIONS.set(QUESTIONS.get() + 1);
}

impl Actor for Counted {
    fn step(&mut self, state: &mut LevelState, events: &mut Events) {
        self.0.step(state, events);
    }

    fn bodies(&self, bodies: &mut Vec<Body>) {
        count();
        self.0.bodies(bodies);
    }

    fn hit(&mut self, part: usize, hits: u32, state: &mut LevelState, events: &mut Events) -> bool {
        self.0.hit(part, hits, state, events)
    }

    fn shelters(&mut self, sweep: HitBox, falling: bool, events: &mut Events) -> bool {
        count();
        self.0.shelters(sweep, falling, events)
    }

    fn trampled(&mut self, by: HitBox) {
        count();
        self.0.trampled(by);
    }

    fn health(&self) -> u32 {
        self.0.health()
    }

    fn draw(&self, _: f32, _: &mut Scene) {}
}

/// So many formations that come down on as many bunkers, all overlapping, under heavy fire.
fn crowd(pairs: u32) -> Plan {
    let plan = (0..pairs).fold(room(), |plan, pair| {
        let [x, y] = [pair * 37 % 600, pair * 13 % 90].map(|px| px as f32);
        let ranks = Formation {
            at: vec2(100.0 + x, 100.0 + y),
            columns: 4,
            rows: 1,
            size: vec2(160.0, 40.0),
            ..Formation::default()
        };
        plan.with(ranks).with(Bunker {
            at: vec2(100.0 + x, 230.0 + 2.0 * y),
            size: vec2(48.0, 36.0),
            ..Bunker::default()
        })
    });
    plan.set(|plan| {
        (plan.room.speed, plan.room.drop, plan.room.fire_one_in) = (6.0, 40.0, 100);
        (plan.tuning.hero.reload, plan.setup.invincible) = (1, true);
    })
}

fn play(run: &mut Run) {
    run.hold(FIRE.with(Button::LEFT), 100).hold(FIRE.with(Button::RIGHT), 200);
}

#[test]
fn the_work_of_a_tick_grows_no_faster_than_formations_and_bunkers() {
    let questions = |pairs| {
        let mut run = crowd(pairs).start();
        let counted =
            run.world.actors.drain(..).map(|actor| Box::new(Counted(actor)) as Box<dyn Actor>);
        run.world.actors = counted.collect();
        QUESTIONS.set(0);
        play(&mut run);
        assert!(run.count(EventKind::Crumbled) > 100 && run.count(EventKind::Destroyed) > 20);
        QUESTIONS.get()
    };
    let (few, many) = (questions(50), questions(500));
    assert!(many < 15 * few, "{few}, then {many}");
}

/// The hash is from a room that tried everything against everything.
#[test]
fn a_crowded_room_ends_on_the_golden_hash() {
    let mut run = crowd(60).start();
    play(&mut run);
    assert_eq!((&run.world as &dyn Simulation).digest().to_string(), "ee6b6e026676aee9");
}
