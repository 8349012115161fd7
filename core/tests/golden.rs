//! Pins the simulation, and the files of every released format. `./dev test` runs this with and
//! without optimisation. A hash changes only in a commit that says why.

use triptych_core::Vec2;
use triptych_core::base::format::Stored;
use triptych_core::base::hash::Digest;
use triptych_core::games::stars::CENTRE;
use triptych_core::model::game::{Game, Kind};
use triptych_core::model::level::Level;
use triptych_core::sim::input::{Button, Input};
use triptych_core::sim::replay::Replay;
use triptych_core::sim::simulation::{Setup, Status};

fn format_1() -> (Game, Level, Replay) {
    (
        Game::from_bytes("game.ron", include_bytes!("format-1/game.ron")).expect("it opens"),
        Level::from_bytes("room.ron", include_bytes!("format-1/room.ron")).expect("it opens"),
        Replay::from_bytes("proof", include_bytes!("format-1/proofs/room.ron")).expect("it opens"),
    )
}

#[test]
fn a_run_through_every_kind_of_object_ends_on_the_golden_hash() {
    let (game, level, proof) = format_1();
    let playback = proof.play(&level, &game.tuning);
    assert_eq!(
        (playback.world.status(), playback.world.digest()),
        (Status::Won, Digest(0x4a5a_f8c0_29f0_0722))
    );
    assert!(!playback.stale);
}

/// Files leave defaults out, so changing a default would change what they mean.
#[test]
fn format_1_files_mean_what_they_meant() {
    let (game, level, proof) = format_1();
    assert_eq!(level.fingerprint(&game.tuning), proof.level);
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
        let sweeping = Input::NONE.with(Button::Sweep).pointing(hand);
        [(200, Button::Spell), (450, Button::Bell), (700, Button::Narrow)]
            .iter()
            .find(|(when, _)| *when == tick)
            .map_or(sweeping, |(_, button)| sweeping.with(*button))
    };
    let replay = Replay::record(&level, &tuning, Setup::seeded(3), (0..900).map(input).collect());
    assert_eq!(level.to_text(), text);
    assert_eq!(
        (replay.level.to_string(), replay.hashes[2].to_string()),
        ("95c306ef407a03ac".into(), "a3a021840805bc29".into())
    );
}

#[test]
fn a_platformer_run_ends_on_the_golden_hash() {
    let text = include_str!("format-1/land.ron");
    let level = Level::from_bytes("land.ron", text.as_bytes()).unwrap();
    let proof = Replay::from_bytes("proof", include_bytes!("format-1/proofs/land.ron")).unwrap();
    let playback = proof.play(&level, &Game::new(Kind::Platformer, "").tuning);
    assert_eq!(
        (playback.world.status(), playback.world.digest()),
        (Status::Won, Digest(0x9b29_ad19_0e6d_bcf0))
    );
    assert!(!playback.stale);
    assert_eq!(level.to_text(), text);
}
