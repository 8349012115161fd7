//! What the simulations cost alone: a tick, a rollback, and travel in time.

use crate::measure::{Outcome, bundled, least, percentile, row, timed, weighed};
use std::sync::Arc;
use triptych_core::games::stars;
use triptych_core::games::stars::buttons;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Settings;
use triptych_core::scene::Scene;
use triptych_core::sim::button::Button;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_core::sim::multiplayer::Bot;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation;
use triptych_core::sim::timeline::Timeline;
use triptych_core::{Vec2, vec2};
use triptych_player::net::RollbackTimeline;

/// To and fro, jumping and sweeping, and never firing.
pub fn hand(ticks: usize) -> Vec<Input> {
    let input = |tick: usize| {
        let way = Input::NONE
            .with([Button::RIGHT, Button::RIGHT, Button::LEFT][tick / 600 % 3])
            .with(buttons::SWEEP);
        let round = Vec2::from_angle(tick as f32 * 0.02)
            * vec2(220.0, 40.0 + (tick / 300 % 5) as f32 * 40.0);
        if tick % 70 < 30 { way.with(Button::JUMP) } else { way }.pointing(stars::CENTRE + round)
    };
    (0..ticks).map(input).collect()
}

pub fn unharmed() -> Setup {
    let mut setup = Setup { invincible: true, ..Setup::default() };
    setup.outfit.invincible = true;
    setup
}

/// Each frame rolls back, since one player's input comes eight ticks late and is never predicted.
fn rollback() -> Outcome {
    let (game, mut setup) = (bundled(Kind::Platformer)?, Setup::default());
    setup.outfit.players = 4;
    let mut timeline = RollbackTimeline::new(
        simulation::start(&game.level("hard-boiled.ron")?, &game.game.tuning, &setup),
        4,
    );
    let mut bots = [0, 1, 2].map(|seat| Bot::new(seat, 1));
    let mut times = Vec::new();
    for tick in 0..3600 {
        for (seat, bot) in bots.iter_mut().enumerate() {
            let input = timeline.world().multiplayer().ok_or("no party")?.bot_input(bot);
            timeline.inputs.push(seat, input);
        }
        if tick >= 8 {
            timeline.inputs.push(3, Input::NONE.with([Button::LEFT, Button::RIGHT][tick % 2]));
        }
        times.push(timed(|| {
            timeline.correct(&mut Events::default());
            timeline.confirm();
            timeline.step(&mut Events::default());
        }));
    }
    let [usual, slow] = [50, 99].map(|percent| percentile(&times, percent));
    row("Rolling back 8 ticks of a battle of four", format!("{usual:.3} ms ({slow:.3})"));
    Ok(())
}

fn crowded_moon() -> Outcome {
    let game = bundled(Kind::Stars)?;
    let mut level = game.level("mid-autumn.ron")?;
    if let Settings::Stars(moon) = &mut level.settings {
        (moon.stars, moon.radius, moon.start_inner, moon.start_outer) = (1000, 7.0, 0.0, 280.0);
    }
    let mut world = simulation::start(&level, &game.game.tuning, &Setup::default());
    let eights = |tick: usize| {
        stars::CENTRE
            + Vec2::from([0.11, 0.17].map(|pace| Vec2::from_angle(tick as f32 * pace).y)) * 230.0
    };
    let sweep = |tick| {
        timed(|| {
            world.step(
                &[Input::NONE.with(buttons::SWEEP).pointing(eights(tick))],
                &mut Events::default(),
            )
        })
    };
    row(
        "A tick of 1,000 stars swept at about 2,000 px/s",
        crate::measure::spread(&Vec::from_iter((0..1200).map(sweep))),
    );
    Ok(())
}

pub fn measure() -> Outcome {
    rollback()?;
    crowded_moon()?;
    for (kind, file) in
        [(Kind::Platformer, "scramble.ron"), (Kind::Shooter, ""), (Kind::Stars, "easter.ron")]
    {
        let game = bundled(kind)?;
        let file = game.game.listed(file).or(game.game.levels.last()).ok_or("no levels")?;
        let level = Arc::new(game.level(file)?);
        let record = |ticks| {
            let mut timeline =
                Timeline::new(level.clone(), game.game.tuning.clone(), unharmed(), hand(ticks));
            timeline.play_on(usize::MAX);
            timeline
        };
        if kind == Kind::Platformer {
            row(
                "Playing a minute of the platformer again after an edit",
                format!("{:.2} ms", least(|| record(3600))),
            );
        }
        let (timeline, megabytes) = weighed(|| record(36_000));
        let show = |tick: usize| {
            least(|| {
                let mut scene = Scene::default();
                match timeline.render_snapshot_at(tick) {
                    Some(render_snapshot) => render_snapshot.draw(&mut scene),
                    None => timeline.world_at(tick).draw(1.0, &mut scene),
                }
                scene
            })
        };
        let slowest = (0..timeline.ticks()).step_by(131).map(show).fold(0.0, f64::max);
        let what =
            format!("Going to any moment of {} s of the {}", timeline.ticks() / 60, kind.label());
        row(&what, format!("{slowest:.3} ms at worst; recording takes {megabytes:.0} MB"));
    }
    Ok(())
}
