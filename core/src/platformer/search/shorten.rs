//! Cuts out of a winning run the stretches that only come back to where they began.

use super::state::Interest;
use crate::event::Events;
use crate::input::Input;
use crate::math::SubPx;
use crate::platformer::World;
use crate::world::{Simulation, Status};
use rustc_hash::FxHashMap;

/// The ticks that may be played to try cuts with: a few tenths of a second's work.
const EFFORT: usize = 1_500_000;
const LEAST_CUT: usize = 20;

/// The tick at which the inputs win from this world, having lost no more lives than `lives` allows.
fn wins_in(mut world: World, inputs: &[Input], lives: u8, effort: &mut usize) -> Option<usize> {
    let mut events = Events::default();
    for (tick, input) in inputs.iter().enumerate() {
        events.0.clear();
        world.advance(&[*input], &mut events);
        *effort = effort.saturating_sub(1);
        if world.hero().lives < lives || world.status() != Status::Running {
            return (world.status() == Status::Won).then_some(tick + 1);
        }
    }
    None
}

pub fn shorten(start: &World, interest: &Interest, inputs: Vec<Input>) -> Vec<Input> {
    let spot = |world: &World| {
        let hero = world.hero();
        (hero.is_standing())
            .then(|| (interest.key(world).era, hero.feet.x.0 / SubPx::whole(8).0, hero.feet.y.0))
    };
    let (mut world, mut events) = (start.clone(), Events::default());
    let (mut visits, mut lives) = (FxHashMap::<_, Vec<usize>>::default(), world.hero().lives);
    for (tick, input) in inputs.iter().enumerate() {
        if let Some(spot) = spot(&world) {
            visits.entry(spot).or_default().push(tick);
        }
        world.advance(&[*input], &mut events);
        lives = lives.min(world.hero().lives);
    }
    let (mut world, mut kept, mut effort) = (start.clone(), Vec::new(), EFFORT);
    let (mut tick, mut end) = (0, inputs.len());
    while tick < end {
        let later =
            spot(&world).filter(|_| effort > 0 && tick % 4 == 0).and_then(|spot| visits.get(&spot));
        let later = later
            .into_iter()
            .flatten()
            .rev()
            .copied()
            .filter(|then| (tick + LEAST_CUT..end).contains(then));
        let cut = later.step_by(3).take(4).find_map(|then| {
            Some((then, then + wins_in(world.clone(), &inputs[then..end], lives, &mut effort)?))
        });
        (tick, end) = cut.unwrap_or((tick, end));
        world.advance(&[inputs[tick]], &mut events);
        kept.push(inputs[tick]);
        tick += 1;
    }
    kept
}
