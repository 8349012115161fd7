//! What a designer sets for a game's looks, which must never reach its fingerprints.

use glam::{Vec2, vec2};
use smol_str::SmolStr;
use triptych_core::base::format::Stored;
use triptych_core::base::rng::Rng;
use triptych_core::model::backdrop::BackdropLayer;
use triptych_core::model::check;
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::scene::{Item, Scene};
use triptych_core::schema;
use triptych_core::sim::button::Button;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{self, Status};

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

#[test]
fn the_camera_changes_no_fingerprint_and_the_screen_takes_its_shape() {
    let (level, usual) = (starter(Kind::Platformer), Kind::Platformer.default_tuning());
    let tuning =
        game(Kind::Platformer, "camera: (view: (24, 18), dead_zone: (3, 2), look_ahead: 0)").tuning;
    assert_eq!(level.fingerprint(&tuning), level.fingerprint(usual));
    assert_eq!(
        (level.view(&tuning), level.screen(&tuning)),
        (vec2(1536.0, 1152.0), vec2(768.0, 576.0))
    );
    assert_eq!(level.screen(usual), level.view(usual));
}

#[test]
fn a_new_level_takes_the_art_and_tune_of_another_but_not_its_rules() {
    for kind in Kind::ALL {
        let mut other = starter(kind);
        schema::set(&mut *other.settings, "backdrop", SmolStr::new("mine")).unwrap();
        schema::set(&mut *other.settings, "tune", SmolStr::new("song")).unwrap();
        schema::set(&mut *other.settings, "backdrop_layers", vec![BackdropLayer::default()])
            .unwrap();
        let expected = other.settings.clone();
        schema::set(&mut *other.settings, "finale", true);
        assert_eq!(other.next_level("", &mut Rng::new(2)).settings, expected);
    }
}

#[test]
fn a_new_platformer_level_takes_the_size_of_another_and_can_be_won() {
    let tuning = Kind::Platformer.default_tuning();
    for (cells, expected) in [([20, 11], [20, 11]), ([300, 14], [300, 14]), ([1, 1], [6, 5])] {
        let px = |cells: [u16; 2]| Vec2::from(cells.map(f32::from)) * 64.0;
        let mut other = starter(Kind::Platformer);
        other.resize(px(cells), Vec2::ZERO);
        let level = other.next_level("", &mut Rng::new(2));
        assert_eq!(
            (level.size(), check::level(&level, tuning, &|_, _| true)),
            (px(expected), vec![])
        );
        let mut world = simulation::start(&level, tuning, &Setup::default());
        (0..600)
            .for_each(|_| world.step(&[Input::NONE.with(Button::RIGHT)], &mut Events::default()));
        assert_eq!(world.status(), Status::Won);
    }
}

#[test]
fn hearts_can_have_ones_own_icon() {
    let tuning =
        game(Kind::Platformer, r#"hero: (hit_points: 3), display: (hearts: (icon: "pear"))"#)
            .tuning;
    let mut scene = Scene::new(vec2(1024.0, 576.0), 0.0);
    simulation::start(&starter(Kind::Platformer), &tuning, &Setup::default())
        .draw_display(&|_| String::new(), &mut scene);
    let is_pear = |item: &&Item| matches!(item, Item::Sprite(sprite) if sprite.picture == "pear");
    assert_eq!(scene.items.iter().filter(is_pear).count(), 3);
}

#[test]
fn a_level_with_no_theme_draws_only_the_terrain_that_it_lists() {
    let text =
        r##"(format: 1, settings: Platformer(theme: "", drawn: ["lava"]), terrain: [".#~%"])"##;
    let (level, mut scene) =
        (Level::from_bytes("a.ron", text.as_bytes()).unwrap(), Scene::default());
    level.draw_layout(Kind::Platformer.default_tuning(), &mut scene);
    let mut pictures = Vec::new();
    for item in &scene.items {
        if let Item::TileLayer { tile_layer, .. } = item {
            let detail = triptych_core::scene::Detail::Full { clock: 0.0 };
            tile_layer
                .pieces(level.terrain.area(), detail, &mut |it| pictures.push(it.picture.clone()));
        }
    }
    assert_eq!(pictures, ["tile_lava_top"]);
}
