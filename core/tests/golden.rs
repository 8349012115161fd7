//! Pins the simulation, and the files of every released format. `./dev test` runs this with and
//! without optimisation. A hash changes only in a commit that says why.

use triptych_core::Vec2;
use triptych_core::base::format::Stored;
use triptych_core::base::hash::Digest;
use triptych_core::games::stars::CENTRE;
use triptych_core::games::stars::buttons;
use triptych_core::model::game::{Game, Tuning};
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{Status, start};

fn format_1() -> (Game, Level, Replay) {
    (
        Game::from_bytes("game.ron", include_bytes!("format-1/game.ron")).expect("it opens"),
        Level::from_bytes("room.ron", include_bytes!("format-1/room.ron")).expect("it opens"),
        Replay::from_bytes("proof", include_bytes!("format-1/proofs/room.ron")).expect("it opens"),
    )
}

/// The tick on which a proof wins, and the hashes of its level, of the hero's trail and of its end.
fn golden(level: &Level, tuning: &Tuning, proof: &Replay) -> String {
    let (mut world, mut trail) = (start(level, tuning, &proof.setup), Vec::new());
    for tick in 0..proof.inputs.0.len() {
        world.step(&proof.frame_inputs(tick), &mut Events::default());
        trail.push(world.hero_at().to_array().map(f32::to_bits));
    }
    assert_eq!(world.status(), Status::Won);
    format!(
        "{} {} {} {}",
        world.tick(),
        level.fingerprint(tuning),
        Digest::of(&trail),
        world.digest()
    )
}

#[test]
fn a_run_through_every_kind_of_object_ends_on_the_golden_hash() {
    let (game, level, proof) = format_1();
    assert_eq!(
        golden(&level, &game.tuning, &proof),
        "3229 00368f35b7f69ffa bced4354fa29e8a1 ef08de227d93ad7d"
    );
}

/// Files leave defaults out, so changing a default would change what they mean.
#[test]
fn format_1_files_mean_what_they_meant() {
    let (game, level, proof) = format_1();
    assert!(!proof.play(&level, &game.tuning).stale);
    assert_eq!(game.to_text(), include_str!("format-1/game.ron"));
    assert_eq!(level.to_text(), include_str!("format-1/room.ron"));
}

#[test]
fn a_sweep_with_a_spell_and_skills_ends_on_the_golden_hash() {
    let text = include_str!("format-1/moon.ron");
    let (level, tuning) = (
        Level::from_bytes("moon.ron", text.as_bytes()).unwrap(),
        Game::new(Kind::Stars, "").tuning,
    );
    let input = |tick: u32| {
        let hand = CENTRE + Vec2::from_angle(tick as f32 * 0.04) * tick as f32 * 0.5;
        let sweeping = Input::NONE.with(buttons::SWEEP).pointing(hand);
        [(200, buttons::SPELL), (450, buttons::BELL), (700, buttons::NARROW)]
            .iter()
            .find(|(when, _)| *when == tick)
            .map_or(sweeping, |(_, button)| sweeping.with(*button))
    };
    let replay = Replay::record(&level, &tuning, Setup::seeded(3), (0..900).map(input).collect());
    assert_eq!(level.to_text(), text);
    assert_eq!(
        (replay.level.to_string(), replay.hashes[2].to_string()),
        ("e1fd152582bb9fb2".into(), "d1611c9f30d5fd62".into())
    );
}

#[test]
fn a_platformer_run_ends_on_the_golden_hash() {
    let text = include_str!("format-1/land.ron");
    let level = Level::from_bytes("land.ron", text.as_bytes()).unwrap();
    let proof = Replay::from_bytes("proof", include_bytes!("format-1/proofs/land.ron")).unwrap();
    assert_eq!(
        golden(&level, &Game::new(Kind::Platformer, "").tuning, &proof),
        "5799 fa7ed71098f45503 1c3b918d2c7f9b36 10993b8ec8e7751a"
    );
    assert_eq!(level.to_text(), text);
}
