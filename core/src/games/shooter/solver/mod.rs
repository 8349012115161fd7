//! A bot that dodges and aims with a player's controls, and goes back when it loses.

mod dodger;
mod row;
mod safety;

pub use safety::map_safety;

use super::ShooterWorld;
use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::games::shooter::FIRE_BUTTON;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::simulation::{Simulation, Status};
use crate::sim::solver::BOT_BYTES;
use std::hash::{Hash, Hasher};

/// It changes its keys no more often than a quick hand does.
const DECIDES_EVERY: Ticks = 6;
const GIVES_UP_AFTER: Ticks = 15 * 60 * 60;
const SAVES_EVERY: Ticks = 10 * DECIDES_EVERY;
const STUCK_AFTER: Ticks = 15 * 60;
/// At one place, before it begins again with another seed.
const MOST_LOSSES: usize = 6;
/// Less than a hit is worth, and far less than a life.
const NOISE: f32 = 120.0;

const FIRE: Input = Input::NONE.with(FIRE_BUTTON);

/// One decision's inputs. What is said is read by tapping Fire.
fn held(input: Input, world: &ShooterWorld) -> [Input; DECIDES_EVERY as usize] {
    std::array::from_fn(|tick| match world.is_speaking() {
        true if tick == 0 => Input::NONE,
        true => FIRE,
        false => input,
    })
}

/// What a bot in a seat beside other players does next.
pub(crate) fn next_inputs(world: &ShooterWorld, seat: usize, rng: &mut Rng) -> Vec<Input> {
    let input = dodger::choose(world, seat, 0.0, rng, &mut || true).unwrap_or(FIRE);
    // It leaves the reading to the people.
    vec![if world.is_speaking() { Input::NONE } else { input }; DECIDES_EVERY as usize]
}

/// After a loss it goes back and plays another way, and each time further back.
pub fn play(mut world: ShooterWorld, seed: u64, go_on: &mut dyn FnMut() -> bool) -> Vec<Input> {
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
        // Noise makes it try another way after a loss, or while it hits nothing.
        let stuck = world.tick() < lost_at || world.tick() > progress.1 + STUCK_AFTER;
        let noise = if stuck { NOISE } else { 0.0 };
        let best = match world.state.level_data.hero_is_free {
            true => dodger::choose(&world, 0, noise, &mut rng, go_on),
            false => row::choose(&world, noise, &mut rng, go_on),
        };
        let Some(best) = best else { return inputs };
        let idles = stuck && rng.one_in(12);
        for input in held(if idles { best.since(FIRE) } else { best }, &world) {
            if world.status() == Status::Running {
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
