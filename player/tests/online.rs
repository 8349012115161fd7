//! Real players, each a process of its own, on the loopback address.

use serde_json::Value;
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};

struct Player(Child, Lines<BufReader<ChildStderr>>);

impl Player {
    fn start(arguments: &str, home: &Path) -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_triptych-player"))
            .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../levels/platformer"))
            .args(arguments.split_whitespace())
            .args(["--headless", "--ticks", "300"])
            .env("XDG_DATA_HOME", home)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .expect("the player starts");
        let told = BufReader::new(child.stderr.take().expect("it is piped")).lines();
        Self(child, told)
    }

    fn next_line(&mut self) -> String {
        self.1.next().and_then(Result::ok).unwrap_or_default()
    }

    fn result(self) -> (Option<i32>, Value) {
        let output = self.0.wait_with_output().expect("it ends");
        (output.status.code(), serde_json::from_slice(&output.stdout).unwrap_or_default())
    }
}

fn four(level: &str, home: &Path) -> Vec<Player> {
    let mut host = Player::start(&format!("{level} --host 127.0.0.1:0 --players 4 --bot 0"), home);
    let line = host.next_line();
    let words: Vec<_> = line.split(' ').collect();
    let (address, code) = (words[2], words[6].to_lowercase());

    let mut intruder = Player::start(&format!("--join {address} --code {code}x"), home);
    assert!(intruder.next_line().contains("wrong code"));
    assert_eq!(intruder.result().0, Some(2));
    // The last has only another game, and so is sent the level.
    let guest = |(seed, path)| {
        Player::start(&format!("{path} --join {address} --code {code} --bot {seed}"), home)
    };
    [host].into_iter().chain([(1, ""), (2, "."), (3, "../shooter")].map(guest)).collect()
}

#[track_caller]
fn assert_one_result(players: Vec<Player>) {
    let results: Vec<_> = players.into_iter().map(Player::result).collect();
    assert_eq!((results[0].0, &results[0].1["ticks"]), (Some(0), &Value::from(300)));
    assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
}

#[test]
fn four_processes_end_with_one_hash_and_store_nothing() {
    let home = tempfile::tempdir().unwrap();
    assert_one_result(four("first-steps.ron", home.path()));
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn guests_play_with_the_hosts_abilities() {
    const GAME: &str = r#"(format: 1, levels: ["scramble.ron"], tuning: Platformer(hero: (
        air_jumps: 1, wall_jump: true, dash: true, stomp: true, hit_points: 3, melee: true,
        hit_box: (40, 60),
    )))"#;
    let (home, game) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let level = game.path().join("scramble.ron");
    std::fs::write(game.path().join("game.ron"), GAME).unwrap();
    std::fs::write(&level, include_str!("../../levels/platformer/scramble.ron")).unwrap();
    assert_one_result(four(level.to_str().unwrap(), home.path()));
}

#[test]
fn three_end_with_one_hash_when_the_fourth_is_killed() {
    let home = tempfile::tempdir().unwrap();
    let mut players = four("scramble.ron", home.path());
    let mut victim = players.remove(1);
    assert_eq!(victim.next_line(), "The match has begun.");
    std::thread::sleep(std::time::Duration::from_secs(2));
    victim.0.kill().unwrap();
    assert_eq!(victim.result(), (None, Value::Null));
    assert!([(); 2].map(|()| players[1].next_line())[1].ends_with("has left."));
    assert_one_result(players);
}
