//! The tasks `solve` and `render`, on what once went wrong.

mod support;

use serde_json::json;
use support::Scratch;
use triptych_core::base::format::Stored;
use triptych_core::games::Typed;
use triptych_core::games::{shooter, stars};
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;

#[test]
fn a_level_whose_proof_wins_is_solved_by_it_and_keeps_it() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["new", "shooter", "game"]).code, 0);
    let proof = std::fs::read(scratch.path("game/proofs/room-1.ron")).unwrap();
    let kept = scratch.run(&["solve", "game/room-1.ron"]);
    assert!(kept.json["reason"].as_str().unwrap().starts_with("its proof"), "{kept:?}");
    assert_eq!((kept.code, &kept.json["result"]), (0, &json!("solved")), "{}", kept.told);
    assert_eq!(std::fs::read(scratch.path("game/proofs/room-1.ron")).unwrap(), proof);
}

#[test]
fn a_bot_asks_whether_to_go_on_at_least_once_a_tick() {
    let room = "(format: 1, settings: Shooter(), objects: {\"a\": Formation()})";
    for (kind, text) in [(Kind::Shooter, room), (Kind::Stars, "(format: 1, settings: Stars())")] {
        let (level, tuning) =
            (Level::from_bytes("", text.as_bytes()).unwrap(), Game::new(kind, "").tuning);
        let setup = triptych_core::sim::setup::Setup::default();
        let mut asked = 0..;
        let go_on = &mut || asked.next() < Some(20);
        let played = match kind {
            Kind::Shooter => shooter::solver::play(
                shooter::ShooterWorld::start(Typed::of(&level, &tuning).unwrap(), &setup),
                0,
                go_on,
            ),
            _ => stars::solver::play(
                stars::StarsWorld::start(Typed::of(&level, &tuning).unwrap(), &setup),
                0,
                go_on,
            ),
        };
        assert!(played.len() <= 20, "{kind:?}: {} ticks", played.len());
    }
}

#[test]
fn a_level_wider_than_a_square_of_the_picture_is_drawn_whole() {
    let scratch = Scratch::new();
    let row = format!("{}#", ".".repeat(39));
    let settings = r##"Platformer(backdrop: "", sky: "#ff00ff")"##;
    scratch.write(
        "l.ron",
        format!("(format: 1, settings: {settings}, terrain: [{}])", format!("{row:?},").repeat(20)),
    );
    let drawn = scratch.run(&["render", "l.ron", "-o", "l.png"]);
    assert_eq!(drawn.json, json!({"file": "l.png", "width": 2560, "height": 1280}));
    let image = image::open(scratch.path("l.png")).unwrap().into_rgba8();
    for (x, y) in [(1, 1), (1023, 1023), (1024, 1024), (2400, 1270), (2530, 1270), (2530, 5)] {
        assert_eq!(image[(x, y)].0 == [255, 0, 255, 255], x < 2496, "at {x}, {y}");
    }
}
