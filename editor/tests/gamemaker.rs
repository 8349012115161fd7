//! Importing GameMaker paths.

mod support;

use std::path::Path;
use support::Scratch;
use triptych::project::Project;
use triptych::project::storage::Disk;
use triptych_core::model::path::Route;
use triptych_core::scene::{Item, Scene};
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation;

fn square(closed: i8) -> String {
    let points = ["0,0,100", "200,0,100", "200,200,100", "0,200,100"]
        .map(|point| format!("<point>{point}</point>\n"))
        .concat();
    format!(
        "<path>\n<kind>1</kind><closed>{closed}</closed><precision>4</precision><points>\n{points}</points></path>"
    )
}

/// The length of the imported path, and whether it is closed.
fn measure(name: &str, contents: impl AsRef<[u8]>) -> (f64, bool) {
    let scratch = Scratch::new();
    scratch.write(name, contents);
    let imported = scratch.run(&["import", name, "-o", "game"]);
    let info =
        scratch.run(&["info", imported.json["levels"][0].as_str().expect("it makes a level")]).json;
    assert_eq!(
        (&info["objects"]["boss"], &info["paths"][0]["name"]),
        (&1.into(), &"Square".into())
    );
    (info["paths"][0]["length"].as_f64().unwrap_or_default(), info["paths"][0]["closed"] == true)
}

#[test]
fn a_smooth_square_is_within_half_a_percent_of_gamemakers_own_lengths() {
    for (closed, theirs) in [(-1, 648.98), (0, 524.49)] {
        let (ours, is_closed) = measure("Square.path.gmx", square(closed));
        assert!((ours / theirs - 1.0).abs() < 0.005 && is_closed == (closed != 0), "{ours}");
    }
}

#[test]
fn a_coarse_path_is_its_chords_and_speed_follows_the_curve() {
    let coarse = square(-1).replace("<precision>4", "<precision>1");
    assert_eq!(measure("Square.path.gmx", coarse), (600.0, true));
    let scratch = Scratch::new();
    scratch.write("a.path.gmx", square(0).replace("200,0,100", "200,0,10"));
    let path = triptych::import::gamemaker::read(&Disk, &scratch.path("a.path.gmx")).ok().unwrap();
    let slowest = path.value.points.iter().map(|point| point.speed).fold(f32::MAX, f32::min);
    assert_eq!(slowest, 32.5);
}

#[test]
fn both_forms_read_alike_however_they_were_saved() {
    let yy = r#"{"points":[{"speed":100.0,"x":0,"y":0,},{"y":0,"x":200.0,"speed":100},{"x":200,"y":200,"speed":100},
        {"x":0,"y":200,"speed":100,},],"$GMPath":"","kind":1,"closed":true,"name":"Square","resourceType":"GMPath",}"#;
    let utf16: Vec<u8> = format!("\u{feff}{}", square(-1).replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(measure("other.YY", yy), measure("Square.PATH.GMX", utf16));
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_leaves_no_folder() {
    let many = square(0)
        .replace("<points>", &format!("<points>{}", "<point>1,1,1</point>".repeat(10_000)));
    let cases = [
        (
            "a.path.gmx",
            square(0).replace("200,0,100", "200;0"),
            "a.path.gmx:4:1: the point \"200;0\"",
        ),
        (
            "a.path.gmx",
            square(0).replace("200,0,", "NaN,0,"),
            "point 2 is not a number within 140,000 px",
        ),
        ("a.path.gmx", square(0)[..90].to_owned(), "not well-formed"),
        ("a.path.gmx", many, "10,000"),
        ("a.room.gmx", "<room/>".into(), "not a GameMaker path"),
        ("a.yy", r#"{"resourceType":"GMSprite"}"#.into(), "GMSprite"),
        ("a.yy", "{\n\"points\": [{\"x\": oops}]}".into(), "a.yy:2:"),
        ("a.yy", r#"{"points":[]}"#.into(), "no points"),
        ("a.yy", format!("{{\"x\":{}", "[".repeat(50_000)), "a.yy:1:69: brackets are nested"),
    ];
    for (name, contents, cause) in cases {
        let scratch = Scratch::new();
        scratch.write(name, contents);
        let refused = scratch.run(&["import", name, "-o", "game"]);
        assert!(
            refused.code == 2 && refused.told.contains(cause) && !scratch.path("game").exists(),
            "{refused:?}"
        );
    }
}

/// Imports a file or a folder, and checks that each room's boss keeps to its path and can be beaten.
fn assert_bosses_follow(source: &Path, rooms: usize) {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["import", &source.to_string_lossy(), "-o", "game"]).code, 0);
    let project = Project::open(&Disk, &scratch.path("game")).expect("it opens").0;
    let game = &project.document().game;
    assert_eq!((game.levels.len(), scratch.run(&["check", "game"]).code), (rooms, 0));
    for name in &game.levels {
        let level = project.document().level(name).expect("it is a level");
        let route = level.paths().find_map(|(_, path)| Route::new(path)).expect("it has a path");
        let (mut world, mut scene) =
            (simulation::start(level, &game.tuning, &Setup::default()), Scene::default());
        (0..40).for_each(|_| world.step_preview());
        world.draw(1.0, &mut scene);
        let on_path = |at: triptych_core::Vec2| {
            [39.0, 40.0].iter().any(|tick| at.distance(route.at(*tick)) < 0.01)
        };
        assert!(scene.items.iter().any(|item| matches!(item, Item::Sprite(boss) if boss.picture == "boss" && on_path(boss.at))), "{name}");
        assert_eq!(scratch.run(&["solve", &format!("game/{name}")]).json["result"], "solved");
    }
}

#[test]
fn near_far_and_huge_paths_all_make_rooms_that_can_be_won() {
    let scratch = Scratch::new();
    scratch.write("near.path.gmx", square(-1));
    scratch.write("far.yy", r#"{"points":[{"x":-900.5,"y":5000,"speed":0}]}"#);
    scratch.write("huge.path.gmx", square(0).replace("200", "1500"));
    scratch.write("other.object.gmx", "<object/>");
    assert_bosses_follow(&scratch.path(""), 3);
}

/// `TRIPTYCH_SAMPLES` names a folder whose `gamemaker` folder holds real files.
#[test]
fn real_files_become_boss_rooms_that_follow_them() {
    let Some(samples) = std::env::var_os("TRIPTYCH_SAMPLES") else {
        return eprintln!("skipped: TRIPTYCH_SAMPLES is not set");
    };
    let folder = Path::new(&samples).join("gamemaker");
    assert_bosses_follow(&folder, folder.read_dir().unwrap().count());
}
