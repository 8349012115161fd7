//! The editor's command line, run as a script would run it.

mod fonts;
mod merging;
mod overwriting;
mod reviewing;
mod sharing;
mod shipping;
#[path = "../support/mod.rs"]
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

impl Scratch {
    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).expect("it is there")).into_owned()
    }
}

#[test]
fn a_new_game_is_sound_proven_described_and_never_overwritten() {
    let scratch = with_game();
    assert_eq!(scratch.run(&["check", GAME]).json, json!({"problems": []}));
    assert_eq!(
        scratch.run(&["info", GAME]).json,
        json!({"kind": "shooter", "kinds": [], "title": GAME, "levels": [ROOM]})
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

#[test]
fn wrong_usage_is_answered_in_json_too() {
    let wrong = Scratch::new().run(&["new", "racer", "game"]);
    assert!(
        wrong.code == 2 && wrong.json["error"].as_str().unwrap().contains("racer"),
        "{wrong:?}"
    );
}

#[test]
fn a_map_is_imported_into_a_game_without_replacing_anything_of_it() {
    let scratch = Scratch::new();
    let svg = |fill| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='16' height='16'><rect width='16' height='16' fill='{fill}'/></svg>"
        )
    };
    scratch.write("tiles.svg", svg("red"));
    scratch.write("level-1.tmx", r#"<map width="2" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16" columns="1" tilecount="1"><image source="tiles.svg" width="16" height="16"/></tileset>
        <layer name="Ground" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer></map>"#);
    scratch.run(&["new", "platformer", "game"]);
    scratch.write("game/assets/tiles.svg", svg("blue"));
    let first = scratch.read("game/level-1.ron");
    for file in ["game/level-1-2.ron", "game/level-1-3.ron"] {
        assert_eq!(
            scratch.run(&["import", "level-1.tmx", "--into", "game"]).json["levels"],
            json!([file])
        );
        assert!(scratch.read(file).contains(r#"picture: "tiles-2""#));
    }
    assert_eq!(
        ["game/assets/tiles.svg", "game/assets/tiles-2.svg", "game/level-1.ron"]
            .map(|file| scratch.read(file)),
        [svg("blue"), svg("red"), first]
    );
    assert_eq!(scratch.path("game/assets").read_dir().unwrap().count(), 2);
    scratch.run(&["new", "shooter", "other"]);
    assert!(
        scratch.run(&["import", "level-1.tmx", "--into", "other"]).told.contains("is a shooter")
    );
}

#[test]
fn an_error_that_is_worked_round_is_logged_only_on_request() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["new", "shooter", "game"]).code, 0);
    std::fs::remove_file(scratch.path("game/.gitattributes")).unwrap();
    scratch.write("game/.gitattributes/in the way", "");
    assert_eq!(scratch.run(&["fmt", "game"]).told, "");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_triptych"));
    let logged = command.arg("fmt").arg(scratch.path("game")).env("RUST_LOG", "triptych=warn");
    let told = logged.output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&told).contains(".gitattributes: is not a file"));
}
