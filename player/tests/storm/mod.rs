//! A room with over 2,000 bullets of three kinds in the air, for a test and the benchmark.

use std::sync::Arc;
use triptych_core::base::format::Stored;
use triptych_core::games::shooter::FIRE_BUTTON;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::scene::{Item, Scene};
use triptych_core::sim::input::Input;
use triptych_core::sim::setup::Setup;
use triptych_player::audio::Mixer;
use triptych_player::run::Run;

pub const FIRE: Input = Input::NONE.with(FIRE_BUTTON);

const GAME: &str = r#"(format: 1, levels: [], tuning: Shooter(weapons: {
    "drop": (),
    "a": (pattern: Spiral, count: 16, speed: 2.0, timing: Steady, every: 4),
    "b": (pattern: Ring, count: 40, speed: 2.0, timing: Steady, every: 10, bullet: (picture: "shot_orb", size: (18.0, 18.0), hit_box: (8.0, 8.0))),
    "c": (pattern: Fan, count: 12, spread: 170.0, speed: 2.0, timing: Steady, every: 3, bullet: (picture: "shot_shard", size: (12.0, 24.0), hit_box: (8.0, 8.0))),
}))"#;
const ROOM: &str = r#"(format: 1, name: "Storm", settings: Shooter(speed: 0.0), objects: {
    "boss": Boss(health: 100000, phases: [(weapons: ["a", "b", "c"])], roaming: (turn_one_in: 0)),
    "cover": Bunker(at: (100.0, 464.0), toughness: 100),
    "left": Formation(at: (150.0, 200.0), size: (224.0, 240.0), columns: 4, rows: 5),
    "right": Formation(at: (650.0, 200.0), size: (224.0, 240.0), columns: 4, rows: 5),
})"#;

pub fn storm() -> Run {
    let game = Game::from_bytes("game", GAME.as_bytes()).expect("it is well formed");
    let room = Level::from_bytes("room", ROOM.as_bytes()).expect("it is well formed");
    let mut run =
        Run::new(Arc::new(game), Arc::new(room), Setup { invincible: true, ..Setup::default() });
    run.advance(600.0, |_| FIRE, &mut Mixer::silent());
    run
}

pub fn bullets(scene: &Scene) -> usize {
    let count = |item: &Item| match item {
        Item::Swarm { sprite, members } if sprite.picture.starts_with("shot_") => members.len(),
        _ => 0,
    };
    scene.items.iter().map(count).sum()
}
