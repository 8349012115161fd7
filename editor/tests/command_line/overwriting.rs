//! What an output may replace.

use super::Scratch;

fn with_platformer() -> Scratch {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["new", "platformer", "game"]).code, 0);
    let level = scratch.read("game/level-1.ron");
    scratch.write("game/draft.ron", &level);
    scratch.write("game/typo.ron", level.replace("name:", "nmae:"));
    scratch.write(
        "game/assets/art.png",
        triptych_player::pack::picture::encode_png(&image::RgbaImage::new(1, 1))
            .expect("it encodes"),
    );
    scratch.write("lone.ron", level);
    scratch.write("notes.tmx", "my notes");
    scratch.write("map-images/terrain.png", "not a picture");
    scratch
}

const LEVEL: &str = "game/level-1.ron";

#[test]
fn no_task_replaces_a_file_of_a_game_or_of_another_kind() {
    let scratch = with_platformer();
    let of_the_game = [
        "game/game.ron",
        "game/draft.ron",
        "game/typo.ron",
        "game/proofs/level-1.ron",
        "game/assets/art.png",
        "game/proofs/../game.ron",
    ];
    let tasks =
        [("render", LEVEL), ("fmt", LEVEL), ("solve", LEVEL), ("export", LEVEL), ("ship", "game")];
    let everything = tasks
        .iter()
        .flat_map(|task| of_the_game.iter().chain(&["notes.tmx"]).map(move |out| (*task, *out)));
    let others = [
        (("render", LEVEL), LEVEL),
        (("solve", LEVEL), LEVEL),
        (("fmt", "lone.ron"), LEVEL),
        (("solve", LEVEL), "lone.ron"),
    ];
    for ((task, input), out) in everything.chain(others) {
        let (before, ran) = (scratch.read(out), scratch.run(&[task, input, "-o", out]));
        assert!(ran.code == 2 && ran.told.contains(out), "{task} onto {out}: {ran:?}");
        assert!(scratch.read(out) == before, "{task} onto {out}");
    }
    assert!(scratch.run(&["export", LEVEL, "-o", "map.tmx"]).told.contains("terrain.png"));
    assert!(!scratch.path("map.tmx").exists());
}

#[cfg(unix)]
#[test]
fn a_link_or_a_device_is_not_a_way_round() {
    let scratch = with_platformer();
    std::os::unix::fs::symlink("game/draft.ron", scratch.path("link.ron")).unwrap();
    assert!(scratch.run(&["fmt", LEVEL, "-o", "link.ron"]).told.contains("is a file of a game"));
    std::os::unix::net::UnixListener::bind(scratch.path("socket")).unwrap();
    assert!(
        scratch
            .run(&["fmt", LEVEL, "-o", "socket", "--force"])
            .told
            .contains("not an ordinary file")
    );
}

#[test]
fn an_earlier_output_is_replaced_and_force_replaces_anything() {
    let scratch = with_platformer();
    for (task, out) in
        [("fmt", "lone.ron"), ("fmt", LEVEL), ("solve", "game/run.ron"), ("export", "out.tmx")]
    {
        assert_eq!([(); 2].map(|()| scratch.run(&[task, LEVEL, "-o", out]).code), [0, 0], "{task}");
    }
    assert_eq!(scratch.run(&["fmt", LEVEL, "-o", "game/typo.ron", "--force"]).code, 0);
    assert_eq!(scratch.read("game/typo.ron"), scratch.read(LEVEL));
    assert_eq!(scratch.run(&["solve", LEVEL, "-o", "game/draft.ron", "--force"]).code, 0);
    assert!(scratch.read("game/draft.ron").contains("inputs"));
    assert_eq!(scratch.run(&["new", "stars", "game", "--force"]).code, 2);
}

#[test]
fn solve_leaves_a_proof_of_a_later_release_alone() {
    let scratch = with_platformer();
    scratch.write("game/proofs/level-1.ron", "(format: 99)");
    assert!(scratch.run(&["solve", LEVEL]).told.contains("format 99 is newer"));
    assert_eq!(scratch.read("game/proofs/level-1.ron"), "(format: 99)");
}
