//! Level, game and replay files: what they keep, and what they say when they are wrong.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use triptych_core::base::format::Stored;
use triptych_core::base::id::Id;
use triptych_core::base::rng::Rng;
use triptych_core::games::registry::Object;
use triptych_core::games::shooter::FIRE_BUTTON;
use triptych_core::games::stars::buttons;
use triptych_core::model::check;
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::scene::Scene;
use triptych_core::schema::{Fields, ValueMut, walk_mut};
use triptych_core::sim::button::Button;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation;
use triptych_core::{Vec2, vec2};

const ROOM: &str = r#"(
    format: 1,
    name: "carré 関 a/b: \"c\"",
    settings: Shooter(
        speed: 0.2,
    ),
    objects: {
        "king": Boss(entry: "way"),
        "way": Path(points: [(at: (400.0, -90.0)), (at: (400.0, 180.5), wait: 30)]),
    },
)
"#;

fn read(bytes: impl AsRef<[u8]>) -> Result<Level, String> {
    Level::from_bytes("room.ron", bytes.as_ref()).map_err(|error| error.to_string())
}

fn complaint(from: &str, to: &str) -> String {
    read(ROOM.replace(from, to)).expect_err("the file is wrong")
}

#[test]
fn a_canonical_file_has_one_object_a_line_and_no_defaults() {
    assert_eq!(read(ROOM).unwrap().to_text(), ROOM);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{ROOM}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let forms = [
        format!("\u{feff}{ROOM}").into(),
        ROOM.replace('\n', "\r\n\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for form in forms {
        assert_eq!(read(form), read(ROOM));
    }
}

#[test]
fn errors_give_the_file_line_column_and_cause() {
    let cases = [
        (complaint("speed: 0.2,\n    ),", "speed: 0.2,\n    )"), "room.ron:7:5:", "comma"),
        (complaint("entry", "entyr"), "room.ron:8:22:", "`entyr`"),
        (complaint("0.2", "NaN"), "room.ron:5:", "NaN"),
        (complaint("180.5", "1e99"), "room.ron:9:", "infinite"),
        (complaint("    objects", "<<<<<<< HEAD\n    objects"), "room.ron:7:1:", "merge conflict"),
        (complaint("format: 1,", "format: 2, novelty: 3,"), "room.ron:2:", "format 2 is newer"),
        (complaint("\"way\": ", "\"king\": "), "room.ron:9:", "used twice"),
        (read(b"(\n  name: \"caf\xe9\"").unwrap_err(), "room.ron:2:13:", "not UTF-8"),
        (complaint("speed: ", "speed:\u{a0}"), "room.ron:5:", "no-break space"),
        (complaint("\"king\"", "“king”"), "room.ron:8:", "curly quote"),
        (read("").unwrap_err(), "room.ron:1:1:", "empty"),
    ];
    for (message, place, cause) in cases {
        assert!(message.starts_with(place) && message.contains(cause), "{message}");
    }
}

#[test]
fn limits_are_refused_by_name() {
    let points = |count| format!("[{}", "(),".repeat(count));
    assert!(read(ROOM.replace('[', &points(9_998))).is_ok());
    assert!(complaint("[", &points(9_999)).contains("10,000 path points"));
    let objects: String = (0..19_999).map(|id| format!("\"o{id}\": Bunker(),")).collect();
    assert!(complaint("{", &format!("{{{objects}")).contains("20,000 objects"));
    let replay =
        Replay::from_bytes("run.ron", br#"(format: 1, level: "0", inputs: ["4000000000F"])"#);
    assert!(replay.unwrap_err().to_string().contains("24 hours"));
}

#[test]
fn a_short_file_that_asks_for_millions_of_enemies_gets_an_error_and_not_the_memory() {
    let hordes: String =
        (0..5000).map(|id| format!("\"o{id}\": Formation(columns: 64, rows: 32),")).collect();
    let (level, game) =
        (read(ROOM.replace('{', &format!("{{{hordes}"))).unwrap(), Game::new(Kind::Shooter, ""));
    assert!(check::level(&level, &game.tuning, &|_, _| true)[0].message.contains("200,000"));
    assert!(level.clamped().objects.len() < 100);
}

#[test]
fn a_game_cannot_name_a_level_outside_its_folder() {
    for name in ["../x.ron", "/etc/x.ron", "..\\\\x.ron", "C:x.ron"] {
        let text = format!("(format: 1, levels: [\"{name}\"], tuning: Shooter())");
        assert!(
            Game::from_bytes("game.ron", text.as_bytes())
                .unwrap_err()
                .cause
                .contains("beside game.ron")
        );
    }
}

#[test]
fn comments_are_gathered_at_the_top() {
    let level =
        read(ROOM.replace("0.2,", "0.2, // slow").replace("Boss(", "Boss(/* hard */")).unwrap();
    assert_eq!(level.to_text(), format!("// slow\n/* hard */\n{ROOM}"));
    assert_eq!(read(level.to_text()).unwrap(), level);
}

#[test]
fn a_replay_goes_stale_with_play_but_not_with_art_names_or_unused_weapons() {
    let (level, mut game) = (read(ROOM).unwrap(), Game::new(Kind::Shooter, ""));
    let inputs = (0..700)
        .map(|tick| {
            Input::NONE
                .with(Button::all().nth(tick / 50 % 10).unwrap())
                .pointing(vec2(-3.0, (tick / 9) as f32))
        })
        .collect();
    let replay = Replay::record(&level, &game.tuning, Setup::seeded(7), inputs);
    assert_eq!(Replay::from_bytes("run.ron", replay.to_text().as_bytes()).unwrap(), replay);

    let stale = |from, to| replay.play(&read(ROOM.replace(from, to)).unwrap(), &game.tuning).stale;
    assert!(!stale("carré", "square") && !stale("0.2,", "0.2, backdrop: \"sky_moon\", // pretty"));
    assert!(stale("wait: 30", "wait: 31") && stale("0.2", "0.3"));
    game.tuning.library_mut("weapon").unwrap().add(Id::named("a_new_one"), None);
    assert!(!replay.play(&level, &game.tuning).stale);
    game.tuning.library_mut("weapon").unwrap().delete(Id::named("drop"));
    assert!(replay.play(&level, &game.tuning).stale);
}

/// Gives every field, one time in two, any value of its type: in range or not.
fn scramble(settings: &mut dyn Fields, rng: &mut Rng) {
    const IDS: [&str; 5] = ["o0", "o1", "drop", "pebble", "nowhere"];
    const TEXTS: [&str; 6] = ["", "ab.a", "a/b: \"c\"", "// ' \\' /* \\", "関\n\r\t\0", "r#\"x"];
    for field in settings.fields_mut() {
        match field.value {
            ValueMut::Group(group) | ValueMut::Script(group) => scramble(group, rng),
            ValueMut::List(mut list) => (0..rng.below(4)).for_each(|_| list.add()),
            _ => {}
        }
    }
    walk_mut(settings, &mut |_, value| {
        let reach = *rng.pick(&[1.0, 10.0, 700.0, 700.0, 1e30]).expect("there are reaches");
        let pair = vec2(rng.between(-reach / 4.0, reach), rng.between(-reach / 4.0, reach));
        match value {
            _ if rng.one_in(2) => {}
            ValueMut::Whole(value, _) => *value = pair.x as u32,
            ValueMut::Number(value, _) => *value = pair.x,
            ValueMut::Flag(value) => *value ^= true,
            ValueMut::Text(text, _) => *text = TEXTS[rng.below(6) as usize].into(),
            ValueMut::Choice(choice) => choice.choose(rng.below(5) as usize),
            ValueMut::Pair(value, _) => *value = pair,
            ValueMut::Offset(value) => *value = Some(pair),
            ValueMut::Link(link, _) => {
                *link = rng.pick(&IDS).map(|id| Id::named(id)).filter(|_| !rng.one_in(5))
            }
            ValueMut::Library(library) => {
                let ids: Vec<Id> = library.entries().iter().map(|(id, _)| *id).collect();
                ids.into_iter()
                    .for_each(|id| scramble(library.entry_mut(id).expect("it is listed"), rng));
            }
            _ => {}
        }
    });
}

fn scrambled(seed: u64) -> (Level, Game) {
    let rng = &mut Rng::new(seed);
    // Moons take longer to start, so they get fewer turns.
    let kind = if rng.one_in(8) {
        Kind::Stars
    } else if rng.one_in(2) {
        Kind::Shooter
    } else {
        Kind::Platformer
    };
    let (mut level, mut game) = (kind.starter_level("", rng), Game::new(kind, ""));
    let cast =
        Object::defaults().into_iter().filter(|object| object.belongs_in(kind) || rng.one_in(8));
    for (index, object) in cast.enumerate() {
        level.objects.insert(
            triptych_core::format_smolstr!("o{index}").try_into().expect("it is an id"),
            object,
        );
    }
    level.layers.iter_mut().for_each(|layer| scramble(&mut layer.style, rng));
    level.objects.values_mut().for_each(|object| scramble(&mut **object, rng));
    scramble(&mut *level.settings, rng);
    scramble(&mut game.about, rng);
    scramble(&mut *game.tuning, rng);
    (level, game)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_saved_opens_equal(seed: u64) {
        let (level, game) = scrambled(seed);
        prop_assert_eq!(read(level.to_text()), Ok(level));
        prop_assert_eq!(Game::from_bytes("game.ron", game.to_text().as_bytes()), Ok(game));
    }

    #[test]
    fn whatever_opens_can_be_checked_played_and_drawn(seed: u64) {
        let (level, game) = scrambled(seed);
        prop_assert!(!check::level(&level, &game.tuning, &|_, _| false).is_empty());
        let mut world = simulation::start(&level, &game.tuning, &Setup::seeded(seed));
        for tick in 0..400 {
            let held = Input::NONE.with(FIRE_BUTTON).with(buttons::SWEEP).with(Button::all().nth(tick / 20 % Button::all().count()).unwrap());
            world.step(&[held.pointing(vec2(300.0 + 2.0 * tick as f32, 480.0))], &mut Events::default());
        }
        let mut scene = Scene::new(Vec2::ONE, 0.0);
        world.draw(0.5, &mut scene);
        world.draw_display(&|_| String::new(), &mut scene);
        prop_assert!(world.tick() > 0 && !scene.items.is_empty());
    }
}

#[test]
fn one_who_has_left_a_replay_can_point_at_nothing() {
    let replay = |run: &str| {
        let text = format!("(format: 1, level: \"0\", inputs: [{run:?}])");
        triptych_core::sim::replay::Replay::from_bytes("run.ron", text.as_bytes())
    };
    assert!(replay("9Q").unwrap().to_text().contains("\"9Q\""));
    assert!(replay("1Q@64,48").unwrap_err().to_string().contains("not a count of ticks"));
}

#[test]
fn clamping_what_has_changed_gives_what_clamping_everything_does() {
    let level = |settings: &str, objects: &str| {
        let text = format!("(format: 1, settings: Shooter({settings}), objects: {{{objects}}})");
        Level::from_bytes("room.ron", text.as_bytes()).unwrap()
    };
    let crowd = |columns: u32| {
        let formation = |id| format!("\"f{id}\": Formation(columns: {columns}, rows: 9999)");
        Vec::from_iter((0..2_000).map(formation)).join(",")
    };
    let versions = [
        level("", r#""a": Formation(), "b": Bunker()"#),
        level("speed: 1e9", r#""a": Formation(at: (1e9, 0.0)), "b": Bunker()"#),
        level("", r#""a": Formation(columns: 9999), "b": Bunker()"#),
        level("", r#""b": Bunker(), "c": Bunker()"#),
        level("", &crowd(1)),
        level("", &crowd(9999)),
    ];
    assert!(versions[5].clamped().objects.len() < 2_000);
    for (before, after) in versions.iter().flat_map(|a| versions.iter().map(move |b| (a, b))) {
        assert!(after.clamped_since(before, &before.clamped()) == after.clamped());
    }
}
