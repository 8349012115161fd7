//! The bundled moons: the bot's times with and without their kit, and a tick beside rapier's step.

use crate::measure::{Outcome, bundled, row, timed};
use triptych_core::base::math::{Ticks, clock_time};
use triptych_core::games::Typed;
use triptych_core::games::stars::{Broom, StarsSettings, StarsWorld, solver};
use triptych_core::model::game::Tuning;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::{Level, Settings};
use triptych_core::sim::event::Events;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{Simulation, Status};

/// The median of three runs, unless the bot gives up in two.
fn bots_time(level: &Level, tuning: &Tuning) -> Option<Ticks> {
    let run = |seed: u64| {
        let mut world = StarsWorld::start(Typed::of(level, tuning)?, &Setup::seeded(seed));
        let inputs = solver::play(world.clone(), seed, &mut || true);
        inputs.into_iter().for_each(|input| world.step(&[input], &mut Events::default()));
        (world.status() == Status::Won).then(|| world.tick())
    };
    let mut times = Vec::from_iter((0..3).filter_map(run));
    times.sort_unstable();
    times.get(1).copied()
}

fn without_kit(level: &Level) -> Option<Level> {
    let mut moon = level.settings.get::<StarsSettings>()?.clone();
    let offer = &mut moon.offer;
    offer.lent = Broom::Wood;
    (offer.time_bell, offer.gravity_trigger, offer.lantern) = (false, false, false);
    Some(Level { settings: Settings::Stars(moon), ..level.clone() })
}

pub fn measure() -> Outcome {
    let (game, mut ratios) = (bundled(Kind::Stars)?, Vec::new());
    let tuning = &game.game.tuning;
    for file in &game.game.levels {
        let (level, proof) = (game.level(file)?, game.proof(file)?.ok_or("no proof")?);
        let [with, without] = [&level, &without_kit(&level).ok_or("no moon")?]
            .map(|level| bots_time(level, tuning).map_or("gives up".into(), clock_time));
        row(&format!("The bot on {}", level.name), format!("{with}; with no kit, {without}"));

        let mut world =
            StarsWorld::start(Typed::of(&level, tuning).ok_or("no moon")?, &proof.setup);
        let (mut whole, mut rapier) = (0.0, 0.0);
        for input in &proof.inputs.0 {
            let events = &mut Events::default();
            whole += timed(|| world.step_around(*input, events, |step| rapier += timed(step)));
        }
        ratios.push((whole / rapier, level.name));
    }
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (median, (worst, name)) = (ratios[ratios.len() / 2].0, &ratios[ratios.len() - 1]);
    row(
        "A tick of a bundled moon, against rapier's step alone",
        format!("{median:.2} × on the median moon; {worst:.2} × on {name}"),
    );
    Ok(())
}
