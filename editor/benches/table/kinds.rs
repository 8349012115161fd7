//! What a designer's own kinds and rules cost.

use crate::measure::{Outcome, least, row};
use crate::ticks::{hand, unharmed};
use std::hint::black_box;
use std::sync::Arc;
use triptych_core::base::grid::Area;
use triptych_core::base::id::Id;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::kinds::ready_kinds;
use triptych_core::games::platformer::objects::{Instance, Start};
use triptych_core::ivec2;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::model::terrain::{CELLS, Terrain, TerrainGrid};
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_core::sim::simulation;
use triptych_core::sim::timeline::Timeline;

/// The ready kinds that move, fire or have rules to run in every tick.
const BUSY: [&str; 5] = ["walker", "hopper", "flyer", "turret", "boss"];
const AWAKE: usize = 20;

/// The hero is in a corridor. So many instances are in pens over it: twenty near, the rest far off.
fn level_of(instances: usize) -> Level {
    let (mut level, rng) = (Kind::Platformer.starter_level("", &mut Rng::new(0)), &mut Rng::new(1));
    (level.objects, level.terrain) = (Default::default(), TerrainGrid::new(ivec2(2000, 240)));
    let mut wall =
        |area: Area| area.cells().for_each(|cell| level.terrain.set(cell, Terrain::Solid));
    wall(Area::at(ivec2(0, 12), ivec2(17, 1)));
    wall(Area::at(ivec2(16, 9), ivec2(1, 3)));
    let pens = (0..instances as i32).map(|number| match number - AWAKE as i32 {
        ..0 => ivec2(number % 4 * 4, 8 - number / 4 % 2 * 4),
        far => ivec2(100 + far % 400 * 4, 4 + far / 400 * 4),
    });
    let pens = Vec::from_iter(pens);
    for pen in &pens {
        wall(Area::at(*pen, ivec2(5, 1)));
        [0, 4].into_iter().for_each(|x| wall(Area::at(*pen + ivec2(x, -3), ivec2(1, 3))));
    }
    for (pen, kind) in pens.into_iter().zip(BUSY.into_iter().cycle()) {
        let at = CELLS.centre(pen + ivec2(2, -1));
        level
            .objects
            .insert(Id::random(rng), Instance { at, ..Instance::of(Id::named(kind)) }.into());
    }
    let start = Start { at: CELLS.centre(ivec2(8, 11)), ..Start::default() };
    level.objects.insert(Id::random(rng), start.into());
    level
}

pub fn measure() -> Outcome {
    const TICKS: usize = 3600;
    for instances in [200, 19_000] {
        let level = Arc::new(level_of(instances));
        let mut world = simulation::start(&level, ready_kinds(), &unharmed());
        let mut events = Events::default();
        let step = least(|| {
            for _ in 0..TICKS {
                events.0.clear();
                world.step(&[Input::NONE], &mut events);
            }
        });
        let awake = level
            .objects
            .iter()
            .filter(|(id, _)| world.inspect(Some(*id)).iter().any(|(_, it)| it == "Awake"));
        let clone = least(|| (0..TICKS).for_each(|_| drop(black_box(world.clone()))));
        let [step, clone] = [step, clone].map(|ms| ms * 1000.0 / TICKS as f64);
        row(
            &format!("A tick of {instances} instances, {} of them awake", awake.count()),
            format!("{step:.2} µs; a snapshot {clone:.2} µs"),
        );
        if instances == 200 {
            let replay = least(|| {
                let mut timeline =
                    Timeline::new(level.clone(), ready_kinds().clone(), unharmed(), hand(TICKS));
                timeline.play_on(usize::MAX);
                timeline
            });
            row(
                "Playing a minute of that again after an edit to a rule",
                format!("{replay:.2} ms"),
            );
        }
    }
    Ok(())
}
