//! Chooses the move of a hero who keeps to a row, by trying each on a copy of the room.

use super::{DECIDES_EVERY, FIRE};
use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::games::shooter::ShooterWorld;
use crate::games::shooter::sim::actor::{Body, Touch};
use crate::sim::button::Button;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::simulation::{Simulation, Status};

/// Long enough for a shot to cross the room.
const LOOKS_AHEAD: Ticks = 72;

/// Fire held, and a direction held for a while.
#[derive(Clone, Copy)]
struct Move {
    input: Input,
    ticks: Ticks,
}

/// Each move's worth is blurred by up to `noise`. Gives nothing if `go_on` says no.
pub(super) fn choose(
    world: &ShooterWorld,
    noise: f32,
    rng: &mut Rng,
    go_on: &mut dyn FnMut() -> bool,
) -> Option<Input> {
    let held =
        |button| [6, 12, 24, 42, LOOKS_AHEAD].map(|ticks| Move { input: FIRE.with(button), ticks });
    let moves = [Move { input: FIRE, ticks: 0 }]
        .into_iter()
        .chain([Button::LEFT, Button::RIGHT].into_iter().flat_map(held));
    let mut judged = Vec::new();
    for option in moves {
        judged.push((worth(world.clone(), option, go_on)? + rng.between(0.0, noise), option.input));
    }
    judged.iter().min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, input)| *input)
}

/// Gives nothing if `go_on` says no. It is asked often, since one tick of a crowded room is long.
fn worth(mut world: ShooterWorld, option: Move, go_on: &mut dyn FnMut() -> bool) -> Option<f32> {
    let mut worth = 0.0;
    let mut events = Events::default();
    let guard = |world: &ShooterWorld| {
        world.lives() as f32 + 0.5 * f32::from(u8::from(world.state.heroes[0].shielded))
    };
    let (mut health, mut safety) = (world.foe_health(), guard(&world));
    for tick in 0..LOOKS_AHEAD {
        if tick % DECIDES_EVERY == 0 && !go_on() {
            return None;
        }
        events.0.clear();
        world.step(&[if tick < option.ticks { option.input } else { FIRE }], &mut events);
        // What comes late can still be changed, so it counts for less.
        let soon = 1.0 - 0.8 * tick as f32 / LOOKS_AHEAD as f32;
        worth += soon
            * (200.0 * health.saturating_sub(world.foe_health()).min(1) as f32
                + 5000.0 * (guard(&world) - safety));
        (health, safety) = (world.foe_health(), guard(&world));
        match world.status() {
            Status::Running | Status::Left => {}
            Status::Won => return Some(worth + 10_000.0 * soon),
            Status::Lost => return Some(worth - 20_000.0 * soon),
        }
    }
    let hero = &world.state.heroes[0];
    let powers = 0.3 * (hero.rapid + hero.spread) as f32;
    Some(worth + powers - 0.3 * distance_to_work(&world) - 0.05 * option.ticks as f32)
}

/// How far the hero is from under the enemy that matters most: near ones, and low ranks.
fn distance_to_work(world: &ShooterWorld) -> f32 {
    let hero = world.state.heroes[0].place.now.px();
    let cost = |(_, body): (usize, Body)| {
        let gap = (hero - body.hit_box.centre()).abs();
        gap.x + if body.touch == Touch::Invades { 1.5 * gap.y } else { 600.0 }
    };
    world.bodies().into_iter().map(cost).min_by(f32::total_cmp).unwrap_or(0.0)
}
