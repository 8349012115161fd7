//! What is built in: the art, every kind of object, the bundled games and the licence notices.

use triptych_core::Vec2;
use triptych_core::base::format::Stored;
use triptych_core::base::id::Id;
use triptych_core::base::math::Rect;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::kinds::ready_kinds;
use triptych_core::games::platformer::objects::Instance;
use triptych_core::games::registry::Object;
use triptych_core::games::shooter::FIRE_BUTTON;
use triptych_core::games::shooter::objects::{Boss, MiniBoss};
use triptych_core::games::stars::buttons;
use triptych_core::games::stars::objects::Band;
use triptych_core::model::check;
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::path::Path;
use triptych_core::scene::{Item, Scene};
use triptych_core::schema::Asset;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation;
use triptych_player::pack::assets::Assets;
use triptych_player::pack::package::Package;
use triptych_player::pack::picture::Picture;
use triptych_player::{LICENCES, pack};

#[test]
fn every_frame_of_every_built_in_picture_draws_something() {
    let assets = Assets::default();
    for name in assets.names(Asset::Picture) {
        let source = assets.picture(&name).unwrap();
        let picture = Picture::decode(&source.file, &source.bytes).unwrap();
        for frame in 0..source.sheet.columns * source.sheet.rows {
            assert!(
                picture
                    .rasterise(&source.sheet, frame, [24, 24])
                    .pixels()
                    .any(|pixel| pixel[3] > 0),
                "{name}"
            );
        }
    }
}

#[test]
fn every_kind_of_object_round_trips_has_art_plays_and_survives_a_rollback() {
    let assets = Assets::default();
    let in_each_game = |object: Object| {
        Kind::ALL.map(|game| object.belongs_in(game).then(|| (game, object.clone())))
    };
    // A band is nothing without a path, and is tried with one among the star game's own tests.
    let objects = Object::defaults().into_iter().filter(|object| object.get::<Band>().is_none());
    for (game, mut object) in objects.flat_map(in_each_game).flatten() {
        let mut tuning = Game::new(game, "").tuning;
        if let Some(instance) = object.get_mut::<Instance>() {
            (instance.kind, tuning) = (Some(Id::named("walker")), ready_kinds().clone());
        }
        let presets = Object::presets(&tuning);
        if game == Kind::Stars && object.get::<Path>().is_none() {
            let cx = Context { level: &game.starter_level("", &mut Rng::new(1)), tuning: &tuning };
            object.stretch(Rect::centred(Vec2::new(640.0, 780.0), Vec2::splat(150.0)), cx);
        }
        let kind = object.kind();
        let is_path = object.get::<Path>().is_some();
        assert!(
            is_path
                || presets.iter().any(|preset| preset.object.kind() == kind
                    && assets.has(Asset::Picture, &preset.picture))
        );

        let bare = game.starter_level("", &mut Rng::new(1));
        let mut level = bare.clone();
        level.objects.insert(Id::named("it"), object);
        assert_eq!(Level::from_bytes("", level.to_text().as_bytes()).unwrap(), level);
        assert!(
            // One door, lever or teleporter alone is a problem.
            is_path
                || game == Kind::Platformer
                || check::level(&level, &tuning, &|kind, name| assets.has(kind, name)).is_empty()
        );

        let play = |world: &mut simulation::World, events: &mut Events| {
            (0..300).for_each(|_| world.step(&[Input::NONE.with(FIRE_BUTTON)], events))
        };
        let [mut world, mut without] =
            [&level, &bare].map(|level| simulation::start(level, &tuning, &Setup::default()));
        let mut events = Events::default();
        play(&mut world, &mut events);
        play(&mut without, &mut events);
        let same = world.checksum() == without.checksum()
            && level.portrait(&tuning) == bare.portrait(&tuning);
        assert_eq!(same, is_path, "{kind:?}");
        let mut scene = Scene::new(Vec2::ONE, 0.0);
        world.draw(0.0, &mut scene);
        assert!(scene.items.iter().all(|item| !matches!(item, Item::Sprite(sprite) if !assets.has(Asset::Picture, &sprite.picture))));
        assert!(
            events
                .0
                .iter()
                .all(|event| event.sound.is_empty() || assets.has(Asset::Sound, &event.sound))
        );

        let mut snapshot = world.clone();
        play(&mut world, &mut events);
        play(&mut snapshot, &mut events);
        assert_eq!(world.checksum(), snapshot.checksum());
    }
}

fn bundled() -> impl Iterator<Item = Package> {
    let games = pack::bundled().into_iter().chain(pack::templates());
    games.map(|files| Package::new(files).expect("a bundled game opens"))
}

#[test]
fn every_bundled_level_is_sound_and_has_a_fresh_proof() {
    for package in bundled() {
        let (assets, tuning) = (package.assets().unwrap(), &package.game.tuning);
        assert_eq!(check::game(&package.game, &|kind, name| assets.has(kind, name)), []);
        for name in &package.game.levels {
            let level = package.level(name).unwrap();
            assert_eq!(check::level(&level, tuning, &|kind, name| assets.has(kind, name)), []);
            if !level.is_mission() {
                continue;
            }
            let proof = package.proof(name).unwrap().unwrap();
            assert_eq!(proof.level, level.fingerprint(tuning), "{name}");
            // A moon takes a while to replay; `./dev proofs` replays them all.
            if level.kind() != Kind::Stars
                || ["mid-autumn.ron", "easter.ron"].contains(&name.as_str())
            {
                let playback = proof.play(&level, tuning);
                assert!(
                    proof.setup.is_fair(&level)
                        && playback.world.status() == simulation::Status::Won
                        && !playback.stale,
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn the_bots_hand_in_the_twelve_moons_is_no_faster_than_a_persons() {
    let package = bundled().find(|package| package.game.tuning.kind() == Kind::Stars).unwrap();
    assert_eq!(package.game.levels.len(), 12);
    for name in &package.game.levels {
        for pair in package.proof(name).unwrap().unwrap().inputs.0.windows(2) {
            let speed = pair[0].pointer().unwrap().distance(pair[1].pointer().unwrap()) * 60.0;
            assert!(
                speed <= if pair[1].holds(buttons::SWEEP) { 540.0 } else { 1500.0 },
                "{name}: {speed} px/s"
            );
        }
    }
}

#[test]
fn the_bundled_rooms_keep_the_figures_of_the_rules() {
    let package = bundled().find(|package| package.game.tuning.kind() == Kind::Shooter).unwrap();
    let rooms: Vec<_> = (package.game.levels.iter().map(|name| package.level(name).unwrap()))
        .map(|level| {
            let room: &triptych_core::games::shooter::ShooterSettings =
                level.settings.get().unwrap();
            let has = |is: fn(&Object) -> bool| level.objects.iter().any(|(_, object)| is(object));
            (
                room.speed,
                room.fire_one_in,
                has(|object| object.get::<MiniBoss>().is_some()),
                has(|object| object.get::<Boss>().is_some()),
                room.tune.clone(),
            )
        })
        .collect();
    let table = [(0.5, 2001, false), (1.0, 1501, false), (1.5, 1001, true), (2.0, 751, true)];
    assert_eq!(
        rooms[..4],
        table.map(|(speed, one_in, mini_boss)| (speed, one_in, mini_boss, false, "play".into()))
    );
    assert_eq!((rooms.len(), rooms[4].3, rooms[4].4.as_str()), (5, true, "boss"));
}

#[test]
fn the_notices_name_all_that_the_player_links_and_that_is_no_part_of_egui() {
    let arguments = [
        "tree",
        "--offline",
        "-p",
        "triptych-player",
        "-e",
        "normal,no-proc-macro",
        "--prefix",
        "none",
    ];
    let tree = String::from_utf8(
        std::process::Command::new(env!("CARGO")).args(arguments).output().unwrap().stdout,
    )
    .unwrap();
    assert!(tree.contains("wgpu") && !tree.contains("egui"));
    for line in tree.lines().filter(|line| !line.starts_with("triptych")) {
        let listed = format!("\n{}: ", line.trim_end_matches(" (*)").replace(" v", " "));
        assert!(LICENCES.contains(&listed), "{line} is not in the notices; run ./dev notices");
    }
    assert!(LICENCES.contains("SIL OPEN FONT LICENSE"));
}
