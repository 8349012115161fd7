//! What a designer sets for a game's looks, which must never reach its fingerprints.

use glam::vec2;
use triptych_core::base::format::Stored;
use triptych_core::base::rng::Rng;
use triptych_core::model::backdrop::BackdropLayer;
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::scene::{Item, Scene};
use triptych_core::schema;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation;

fn game(kind: Kind, tuning: &str) -> Game {
    let text = format!("(format: 1, levels: [], tuning: {kind:?}({tuning}))");
    Game::from_bytes("game.ron", text.as_bytes()).expect("it is read")
}

fn starter(kind: Kind) -> Level {
    kind.starter_level("Name", &mut Rng::new(1))
}

/// The pictures and words on the display as a level begins.
fn display(kind: Kind, settings: &str) -> Vec<String> {
    let (level, tuning) = (starter(kind), game(kind, &format!("display: ({settings})")).tuning);
    assert_eq!(level.fingerprint(&tuning), level.fingerprint(kind.default_tuning()));
    let mut scene = Scene::new(vec2(1024.0, 576.0), 0.0);
    simulation::start(&level, &tuning, &Setup::default())
        .draw_display(&|_| String::new(), &mut scene);
    let named = |item| match item {
        Item::Sprite(sprite) => Some(sprite.picture.to_string()),
        Item::Text(text) => Some(text.text.to_string()),
        _ => None,
    };
    scene.items.into_iter().filter_map(named).collect()
}

#[test]
fn the_display_has_the_counters_and_icons_that_the_game_asks_for() {
    assert!(
        display(Kind::Platformer, "")
            .ends_with(&["hero_icon", "3", "item_treasure", "0/3"].map(String::from))
    );
    let own = display(Kind::Platformer, r#"lives: (shown: false), treasure: (icon: "apple")"#);
    assert!(own.ends_with(&["apple", "0/3"].map(String::from)) && !own.contains(&"3".into()));
    assert_eq!(
        display(Kind::Shooter, r#"score: (shown: false), lives: (icon: "ship")"#),
        ["ship"; 3]
    );
    let bare = display(Kind::Stars, "name: false, time: false, meters: false, hints: false");
    for words in ["Name", "par", "Tidy", "Drag to sweep"] {
        let has = |shown: &[String]| shown.iter().any(|shown| shown.contains(words));
        assert!(has(&display(Kind::Stars, "")) && !has(&bare), "{words}");
    }
}

#[test]
fn backdrop_layers_are_drawn_and_saved_and_change_no_fingerprint() {
    for kind in Kind::ALL {
        let (mut level, tuning) = (starter(kind), kind.default_tuning());
        let before = level.fingerprint(tuning);
        let layer = BackdropLayer {
            picture: "clouds".into(),
            drift: vec2(30.0, 0.0),
            ..Default::default()
        };
        schema::set(&mut *level.settings, "backdrop_layers", vec![layer]).unwrap();
        let level = Level::from_bytes("a.ron", level.to_text().as_bytes()).unwrap();
        let mut scene = Scene::new(level.size(), 120.0);
        level.draw_backdrop(&mut scene);
        let has_drifted =
            |item: &Item| matches!(item, Item::Tiling(tiling) if tiling.shift.x == 60.0);
        assert!(scene.items.iter().any(has_drifted));
        assert_eq!(level.fingerprint(tuning), before);
    }
}
