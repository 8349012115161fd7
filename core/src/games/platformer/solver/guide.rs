//! A known run, whose inputs a search borrows wherever the hero stands where that run stood.

use super::place::place_of;
use crate::base::math::{Pos, Ticks};
use crate::base::rng::Rng;
use crate::games::platformer::PlatformerWorld;
use crate::games::platformer::sim::collide::cell_of;
use crate::sim::event::Events;
use crate::sim::input::Input;
use glam::IVec2;
use rustc_hash::FxHashMap;

pub struct Guide {
    /// The tick at which it sets off, and where the hero's feet then are.
    pub start: (Ticks, Pos),
    pub inputs: Vec<Input>,
    /// The cells that the hero went through, in order.
    pub cells: Vec<IVec2>,
    /// For each place, the ticks at which the hero was there, and how far across exactly.
    visits: FxHashMap<u64, Vec<(usize, i32)>>,
}

impl Guide {
    pub fn new(start: &PlatformerWorld, inputs: Vec<Input>) -> Self {
        let (mut world, events) = (start.clone(), &mut Events::default());
        let (mut cells, mut visits) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (tick, input) in inputs.iter().enumerate() {
            let visit = (tick, world.hero().feet.x.0);
            visits.entry(place_of(&world)).or_default().push(visit);
            cells.push(cell_of(world.hero().middle()));
            events.0.clear();
            world.advance(&[*input], events);
        }
        cells.dedup();
        Self { start: (start.state.tick, start.hero().feet), inputs, cells, visits }
    }

    /// What the run did next, from one of the times that it was where the hero is.
    pub fn onward(&self, world: &PlatformerWorld, rng: &mut Rng) -> Option<&[Input]> {
        let (visits, x) = (self.visits.get(&place_of(world))?, world.hero().feet.x.0);
        let drawn = [(); 3].map(|()| rng.pick(visits));
        let (tick, _) = drawn.into_iter().flatten().min_by_key(|(_, then)| then.abs_diff(x))?;
        Some(&self.inputs[*tick..])
    }
}
