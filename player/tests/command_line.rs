//! The player's command line, run as a script would run it.

use serde_json::{Value, json};
use std::path::Path;
use std::process::{Command, Output};

fn player(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_triptych-player"));
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../levels/shooter"));
    command.args(arguments.split_whitespace()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn answer(mut command: Command) -> (Option<i32>, Value, String) {
    let Output { status, stdout, stderr } = command.output().expect("the player starts");
    (
        status.code(),
        serde_json::from_slice(&stdout).unwrap_or_default(),
        String::from_utf8_lossy(&stderr).into_owned(),
    )
}

#[test]
fn verify_counts_the_bundled_proofs_and_fails_without_one() {
    assert_eq!(answer(player(". --verify")).1, json!({"levels": 5, "won": 5}));

    let folder = tempfile::tempdir().unwrap();
    let mut lone = player("--verify");
    std::fs::copy(
        lone.get_current_dir().unwrap().join("moon-dance.ron"),
        folder.path().join("lone.ron"),
    )
    .unwrap();
    lone.arg(folder.path().join("lone.ron"));
    let (code, counts, told) = answer(lone);
    assert_eq!(
        (code, counts, told.contains("has no proof")),
        (Some(1), json!({"levels": 1, "won": 0}), true)
    );
}

#[test]
fn headless_plays_a_replay_or_nobody() {
    let run = |more: &str| answer(player(&format!("first-grumble.ron --headless {more}"))).1;
    assert_eq!(run("--replay proofs/first-grumble.ron")["outcome"], "won");
    assert_eq!(run("")["outcome"], "lost");
    let short = run("--ticks 600 --seed 4");
    assert_eq!(
        (&short["outcome"], &short["ticks"], &short["score"]),
        (&json!("running"), &json!(600), &json!(0))
    );
    assert_eq!(run("--ticks 600 --seed 4"), short);
    assert_ne!(run("--ticks 600 --seed 5")["hash"], short["hash"]);
    assert_eq!(run("--replay proofs/moon-dance.ron")["stale"], true);
}

#[test]
fn a_screenshot_is_the_same_twice_and_differs_later() {
    let folder = tempfile::tempdir().unwrap();
    let shoot = |ticks: u32| {
        let png = folder.path().join("shot.png");
        let mut command = player(&format!(
            "moon-dance.ron --replay proofs/moon-dance.ron --ticks {ticks} --screenshot"
        ));
        assert!(command.arg(&png).output().unwrap().status.success());
        image::open(png).unwrap()
    };
    let first = shoot(200);
    assert_eq!((first.width(), first.height()), (960, 720));
    assert!(first == shoot(200) && first != shoot(260));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_usable_gpu_it_says_what_to_install() {
    let mut command = player("--screenshot never.png");
    command.env("WGPU_BACKEND", "metal");
    let (code, _, told) = answer(command);
    assert!(code == Some(2) && told.contains("mesa-vulkan-drivers"), "{told}");
}

#[test]
fn unreadable_input_and_wrong_usage_exit_with_2() {
    for (arguments, cause) in [
        ("nowhere.ron --headless", "nowhere.ron"),
        (". --headless", "one level file"),
        ("moon-dance.ron --headless --replay game.ron", "game.ron:"),
    ] {
        let (code, _, told) = answer(player(arguments));
        assert!(code == Some(2) && told.contains(cause), "{told}");
    }
}

#[test]
fn json_is_accepted_and_then_even_a_refusal_is_json() {
    assert_eq!(answer(player("moon-dance.ron --verify --json")).1, json!({"levels": 1, "won": 1}));
    assert_eq!(answer(player("moon-dance.ron --headless --ticks 5 --json")).1["ticks"], 5);
    for (arguments, cause) in
        [("nowhere.ron --headless --json", "nowhere.ron"), ("--fast --json", "--fast")]
    {
        let (code, printed, _) = answer(player(arguments));
        assert!(code == Some(2) && printed["error"].as_str().unwrap().contains(cause), "{printed}");
    }
}

#[test]
fn a_screenshot_replaces_a_level_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let (level, text) = (folder.path().join("room.ron"), "(format: 1, settings: Shooter())");
    std::fs::write(&level, text).unwrap();
    let shoot = |more: &str| {
        let mut command = player(more);
        command.arg(&level).arg("--screenshot").arg(&level);
        (answer(command).0, std::fs::read(&level).unwrap() == text.as_bytes())
    };
    assert_eq!([shoot(""), shoot("--force")], [(Some(2), true), (Some(0), false)]);
}

#[test]
fn log_records_are_printed_only_when_they_are_asked_for() {
    // No port is as high as this, so nothing is looked up or sent.
    let [mut quiet, mut asked] =
        [(); 2].map(|()| player("--join 127.0.0.1:99999 --code ABCD --headless"));
    quiet.env_remove("RUST_LOG");
    asked.env("RUST_LOG", "triptych_player=warn");
    let logs = |command| answer(command).2.contains("WARN");
    assert_eq!((logs(quiet), logs(asked)), (false, true));
}
