//! A bot that dodges and aims with a player's controls, by trying moves on copies of the room.

use super::ShooterWorld;
use super::sim::actor::Touch;
use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::games::shooter::FIRE_BUTTON;
use crate::sim::button::Button;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::simulation::{Simulation, Status};
use crate::sim::solver::BOT_BYTES;
use std::hash::{Hash, Hasher};

/// It changes its keys no more often than a quick hand does.
const DECIDES_EVERY: Ticks = 6;
/// Long enough for a shot to cross the room.
const LOOKS_AHEAD: Ticks = 72;
const GIVES_UP_AFTER: Ticks = 15 * 60 * 60;
const SAVES_EVERY: Ticks = 10 * DECIDES_EVERY;
const STUCK_AFTER: Ticks = 15 * 60;
/// At one place, before it begins again with another seed.
const MOST_LOSSES: usize = 6;
/// Less than a hit is worth, and far less than a life.
const NOISE: f32 = 120.0;

/// Fire held, and a direction held for a while.
#[derive(Clone, Copy)]
struct Move {
    input: Input,
    ticks: Ticks,
}

const FIRE: Input = Input::NONE.with(FIRE_BUTTON);

/// After a loss it goes back and plays another way, and each time further back.
pub fn play(mut world: ShooterWorld, seed: u64, go_on: &mut dyn FnMut() -> bool) -> Vec<Input> {
    let mut moves = vec![Move { input: FIRE, ticks: 0 }];
    for button in [Button::LEFT, Button::RIGHT] {
        moves.extend(
            [6, 12, 24, 42, LOOKS_AHEAD].map(|ticks| Move { input: FIRE.with(button), ticks }),
        );
    }
    let (mut inputs, mut rng) = (Vec::new(), Rng::new(seed));
    let mut saves: Vec<(ShooterWorld, usize, usize)> = Vec::new();
    let (mut losses, mut lost_at, mut progress) = (0, 0, (world.foe_health(), 0));
    while world.status() != Status::Won && world.tick() < GIVES_UP_AFTER {
        if world.status() == Status::Lost {
            losses = if world.tick() > lost_at + 10 * SAVES_EVERY { 1 } else { losses + 1 };
            lost_at = lost_at.max(world.tick());
            saves.truncate(saves.len().saturating_sub(2 * losses * losses).max(1));
            let Some((saved, ticks, _)) = saves.pop().filter(|_| losses <= MOST_LOSSES) else {
                break;
            };
            world = saved;
            inputs.truncate(ticks);
        }
        if world.tick().is_multiple_of(SAVES_EVERY) {
            saves.push((world.clone(), inputs.len(), bytes_of(&world)));
            let mut bytes: usize = saves.iter().map(|(.., bytes)| bytes).sum();
            while bytes > BOT_BYTES && saves.len() > 2 {
                bytes -= saves.remove(1).2;
            }
        }
        if world.foe_health() != progress.0 {
            progress = (world.foe_health(), world.tick());
        }
        // Whim gets it off a track that has lost, or on which it hits nothing.
        let stuck = world.tick() < lost_at || world.tick() > progress.1 + STUCK_AFTER;
        let noise = if stuck { NOISE } else { 0.0 };
        let mut judged = Vec::new();
        for option in &moves {
            let Some(worth) = worth(world.clone(), *option, go_on) else { return inputs };
            judged.push((worth + rng.between(0.0, noise), option.input));
        }
        let best =
            judged.iter().min_by(|a, b| b.0.total_cmp(&a.0)).map_or(FIRE, |(_, input)| *input);
        let idles = stuck && rng.one_in(12);
        for _ in 0..DECIDES_EVERY {
            if world.status() == Status::Running {
                let input = if idles { best.since(FIRE) } else { best };
                world.step(&[input], &mut Events::default());
                inputs.push(input);
            }
        }
    }
    inputs
}

/// About how much memory a copy takes: what is hashed of it, and as much again twice over for
/// padding, pointers and the index of its cover.
fn bytes_of(world: &ShooterWorld) -> usize {
    struct Length(u64);
    impl Hasher for Length {
        fn finish(&self) -> u64 {
            self.0
        }

        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len() as u64;
        }
    }
    let mut length = Length(0);
    world.hash(&mut length);
    3 * length.finish() as usize
}

/// Gives nothing if `go_on` says no. It is asked often, since one tick of a crowded room is long.
fn worth(mut world: ShooterWorld, option: Move, go_on: &mut dyn FnMut() -> bool) -> Option<f32> {
    let mut worth = 0.0;
    let mut events = Events::default();
    let guard = |world: &ShooterWorld| {
        world.lives() as f32 + 0.5 * f32::from(u8::from(world.state.hero.shielded))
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
            * (200.0 * (health - world.foe_health()).min(1) as f32
                + 5000.0 * (guard(&world) - safety));
        (health, safety) = (world.foe_health(), guard(&world));
        match world.status() {
            Status::Running | Status::Left => {}
            Status::Won => return Some(worth + 10_000.0 * soon),
            Status::Lost => return Some(worth - 20_000.0 * soon),
        }
    }
    let hero = &world.state.hero;
    let gifts = 0.3 * (hero.rapid + hero.spread) as f32;
    Some(worth + gifts - 0.3 * distance_to_work(&world) - 0.05 * option.ticks as f32)
}

/// How far the hero is from under the enemy that matters most: near ones, and low ranks.
fn distance_to_work(world: &ShooterWorld) -> f32 {
    let hero = world.state.hero.place.now.px();
    let cost = |(_, body): (usize, super::sim::actor::Body)| {
        let gap = (hero - body.hit_box.centre()).abs();
        gap.x + if body.touch == Touch::Invades { 1.5 * gap.y } else { 600.0 }
    };
    world.bodies().into_iter().map(cost).min_by(f32::total_cmp).unwrap_or(0.0)
}
