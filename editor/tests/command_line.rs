//! The editor's command line, run as a script would run it.

mod support;

use serde_json::json;
use std::fs;
use support::Scratch;

const GAME: &str = "Štěpán уровни 1";
const ROOM: &str = "Štěpán уровни 1/room-1.ron";

fn with_game() -> Scratch {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["new", "shooter", GAME]).code, 0);
    scratch
}

fn edit(scratch: &Scratch, from: &str, to: &str) {
    scratch.write(
        ROOM,
        fs::read_to_string(scratch.path(ROOM)).expect("it is there").replace(from, to),
    );
}

#[test]
fn a_new_game_is_sound_proven_described_and_never_overwritten() {
    let scratch = with_game();
    assert_eq!(scratch.run(&["check", GAME]).json, json!({"problems": []}));
    assert_eq!(
        scratch.run(&["info", GAME]).json,
        json!({"kind": "shooter", "title": GAME, "levels": [ROOM]})
    );
    let room = json!({"kind": "shooter", "name": "Room 1", "width": 800, "height": 600, "objects": {"bunker": 2, "formation": 1}, "paths": []});
    assert_eq!(scratch.run(&["info", ROOM]).json, room);
    let again = scratch.run(&["new", "shooter", GAME]);
    assert!(again.code == 2 && again.told.contains("already exists"));
}

#[test]
fn check_answers_no_for_errors_and_only_warns_of_a_missing_proof() {
    let scratch = with_game();
    fs::remove_dir_all(scratch.path(GAME).join("proofs")).unwrap();
    let unproven = scratch.run(&["check", GAME]);
    assert_eq!(
        (
            unproven.code,
            &unproven.json["problems"][0]["severity"],
            &unproven.json["problems"][0]["file"]
        ),
        (0, &json!("warning"), &json!(ROOM))
    );

    edit(&scratch, "block: true", "rows: 99, entry: \"gone\"");
    edit(&scratch, "Shooter(", "Shooter(backdrop: \"nowhere\"");
    let broken = scratch.run(&["check", ROOM]);
    assert!(
        broken.code == 1
            && ["Rows is 99", "gone", "nowhere"].iter().all(|cause| broken.told.contains(cause)),
        "{broken:?}"
    );
    for arguments in [&["fmt", ROOM][..], &["info", ROOM], &["render", ROOM, "-o", "room.png"]] {
        assert_eq!(scratch.run(arguments).code, 0);
    }
    assert!(scratch.run(&["ship", GAME, "-o", "out"]).code == 1 && !scratch.path("out").exists());

    edit(&scratch, "rows", "rwos");
    assert_eq!([GAME, ROOM].map(|path| scratch.run(&["check", path]).code), [1, 2]);
    assert!(scratch.run(&["fmt", GAME]).told.contains("room-1.ron:"));
}

#[test]
fn check_names_a_lone_level_as_it_was_given() {
    let scratch = with_game();
    fs::copy(scratch.path(ROOM), scratch.path("room.ron.bak")).unwrap();
    assert_eq!(scratch.run(&["check", "room.ron.bak"]).json["problems"][0]["file"], "room.ron.bak");
}

#[test]
fn fmt_writes_the_canonical_form_once() {
    let scratch = with_game();
    let canonical = fs::read(scratch.path(ROOM)).unwrap();
    edit(&scratch, "Shooter(", "Shooter( speed: 0.50,\r\n");
    assert_eq!(scratch.run(&["fmt", ROOM, "-o", "copy.ron"]).code, 0);
    assert!(
        fs::read(scratch.path("copy.ron")).unwrap() == canonical
            && fs::read(scratch.path(ROOM)).unwrap() != canonical
    );
    assert_eq!(
        [(); 2].map(|()| scratch.run(&["fmt", GAME]).json["changed"].clone()),
        [json!([ROOM]), json!([])]
    );
    assert_eq!(fs::read(scratch.path(ROOM)).unwrap(), canonical);
}

#[test]
fn render_draws_the_level_or_only_its_art() {
    let scratch = with_game();
    let [whole, art] = [&[][..], &["--only-art"]].map(|more| {
        scratch.run(&[&["render", ROOM, "-o", "room.png"], more].concat());
        image::open(scratch.path("room.png")).unwrap().into_rgba8()
    });
    assert_eq!((whole.dimensions(), art.dimensions()), ((800, 600), (800, 600)));
    assert!(whole[(224, 470)].0.iter().all(|channel| *channel > 200), "a bunker is there");
    assert!(art[(224, 470)][3] < 255);
}

#[test]
fn solve_writes_a_proof_that_wins_or_says_that_it_found_none() {
    let scratch = with_game();
    edit(&scratch, "block: true", "block: true, columns: 3, heading: Left, start: 900");
    assert!(scratch.run(&["check", GAME]).told.contains("no longer wins"));
    assert_eq!(scratch.run(&["solve", ROOM]).json["result"], "solved");
    assert_eq!(scratch.run(&["check", GAME]).json, json!({"problems": []}));
    edit(&scratch, "columns: 3", "at: (400.0, 560.0)");
    let hopeless = scratch.run(&["solve", ROOM, "--seconds", "1"]);
    assert_eq!((hopeless.code, &hopeless.json["result"]), (1, &json!("unknown")));
}

/// Needs the player beside the editor, as `cargo test --workspace` leaves it.
#[test]
fn a_shipped_file_plays_elsewhere_with_only_its_own_games_and_its_notices() {
    let (scratch, elsewhere) = (with_game(), Scratch::new());
    let shipped = elsewhere.path("game");
    assert_eq!(scratch.run(&["ship", GAME, GAME, "-o", shipped.to_str().unwrap()]).code, 0);
    let refused = scratch.run(&["ship", GAME, "-o", ROOM]);
    assert!(refused.code == 2 && refused.told.contains("left alone"));
    drop(scratch);
    let say = |flag| {
        String::from_utf8(
            std::process::Command::new(&shipped)
                .arg(flag)
                .current_dir(elsewhere.path(""))
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    assert_eq!(say("--verify").trim(), r#"{"levels":2,"won":2}"#);
    assert!(say("--licences").contains("Apache License"));
}

fn fake_web_player(scratch: &Scratch, release: &str) {
    scratch.write("web.wasm", format!("\0asm <Triptych player {release}>"));
    scratch.write("web.js", "export default 1");
}

#[test]
fn shipping_twice_gives_the_same_bytes_and_a_title_stays_text() {
    let scratch = with_game();
    let game = scratch.path(GAME).join("game.ron");
    fs::write(&game, fs::read_to_string(&game).unwrap().replace(GAME, "<b>&{bytes}")).unwrap();
    fake_web_player(&scratch, triptych_player::RELEASE);
    let ship = || {
        assert_eq!(scratch.run(&["ship", GAME, "-o", "out"]).code, 0);
        assert_eq!(
            scratch.run(&["ship", GAME, "--web", "--player", "web.wasm", "-o", "site.v1/"]).code,
            0
        );
        ["out", "site.v1.zip"].map(|file| fs::read(scratch.path(file)).unwrap())
    };
    let first = ship();
    assert!(first == ship());
    assert!(triptych_player::pack::archive::holds(
        &first[1],
        &["index.html", "icon.png", "licences.txt"]
    ));
    let page = fs::read_to_string(scratch.path("site.v1/index.html")).unwrap();
    assert!(page.contains("<title>&lt;b&gt;&amp;{bytes}</title>") && !page.contains("<b>"));
}

#[test]
fn a_web_page_replaces_nothing_but_an_earlier_one() {
    let scratch = with_game();
    fake_web_player(&scratch, triptych_player::RELEASE);
    scratch.write("holiday.zip", "photographs");
    for out in [GAME, "holiday"] {
        let refused = scratch.run(&["ship", GAME, "--web", "--player", "web.wasm", "-o", out]);
        assert!(refused.code == 2 && refused.told.contains("left alone"), "{refused:?}");
        assert!(!scratch.path(out).join("index.html").exists());
    }
}

#[test]
fn a_missing_or_mismatched_player_is_refused_with_how_to_get_one() {
    let scratch = with_game();
    fake_web_player(&scratch, "9.9.9+0");
    let cases: [(&[&str], [&str; 2]); 5] = [
        (&["gone"], ["is missing", "cargo build"]),
        (&[env!("CARGO_BIN_EXE_triptych")], ["not a Triptych player", "archive"]),
        (&["web.wasm"], ["is the web player", "--web"]),
        (&["web.wasm", "--web"], ["release 9.9.9+0", "./dev web"]),
        (&["gone.wasm", "--web"], ["is missing", "./dev web"]),
    ];
    for (player, words) in cases {
        let refused = scratch.run(&[&["ship", GAME, "-o", "out", "--player"], player].concat());
        assert!(
            refused.code == 2 && words.iter().all(|own| refused.told.contains(own)),
            "{refused:?}"
        );
    }
    assert!(!scratch.path("out").exists());
}

#[test]
fn wrong_usage_is_answered_in_json_too() {
    let wrong = Scratch::new().run(&["new", "racer", "game"]);
    assert!(
        wrong.code == 2 && wrong.json["error"].as_str().unwrap().contains("racer"),
        "{wrong:?}"
    );
}
