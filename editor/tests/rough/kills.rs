//! Kills an editor, which is this test program run again, at random moments.

use egui::{Key, Modifiers};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use triptych::project::document::{Document, FileContents};
use triptych::project::storage::Disk;
use triptych::project::{Project, recovery};
use triptych_core::base::rng::Rng;
use triptych_core::model::kind::Kind;

const AT_RISK: Duration = Duration::from_secs(5);

/// Adds level after level, and says how many there are.
#[test]
#[ignore = "the other tests here run it, and kill it"]
fn victim() {
    let Some(folder) = std::env::var_os("VICTIM") else { return };
    let (folder, saves) = (Path::new(&folder), std::env::var_os("SAVES").is_some());
    let (mut ui, began) =
        (super::editor(&folder.join("data"), Some(&folder.join("game"))), Instant::now());
    while began.elapsed() < Duration::from_secs(60) {
        ui.input_mut().time = Some(began.elapsed().as_secs_f64() + 1.0);
        ui.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
        ui.step();
        println!("levels {}", ui.state().editor().unwrap().session.document().game.levels.len());
        if saves {
            let save = |pressed| egui::Event::Key {
                key: Key::S,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::COMMAND,
            };
            ui.input_mut().events.extend([save(true), save(false)]);
            println!("saving");
            ui.step();
            println!("saved");
        } else {
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}

/// Returns whether it died in a frame that was saving, and the age of the oldest work that was lost.
fn kill_one(rng: &mut Rng, saves: bool) -> (bool, Duration) {
    let folder = tempfile::tempdir().expect("there is a scratch folder");
    let (game, kind) = (folder.path().join("game"), Kind::ALL[rng.below(3) as usize]);
    Project::new(Document::template(kind, "", rng)).save_as(&Disk, &game).expect("it is saved");
    let mut command = Command::new(std::env::current_exe().expect("we are a program"));
    command
        .args(["kills::victim", "--exact", "--ignored", "--nocapture"])
        .env("VICTIM", folder.path());
    let mut child = command
        .envs(saves.then_some(("SAVES", "1")))
        .stdout(Stdio::piped())
        .spawn()
        .expect("it starts");
    let lines =
        BufReader::new(child.stdout.take().expect("it is piped")).lines().map_while(Result::ok);
    let mut lines =
        lines.skip_while(|line| !line.contains("levels ")).map(|line| (Instant::now(), line));
    lines.next().expect("it edits");
    let reader = std::thread::spawn(move || lines.collect::<Vec<_>>());
    let lives = if saves { rng.below(400_000) } else { 5_500_000 + rng.below(2_000_000) };
    std::thread::sleep(Duration::from_micros(lives.into()));
    child.kill().expect("it is still running");
    let killed = Instant::now();
    assert!(!child.wait().expect("it ends").success());
    let said = reader.join().expect("it was read");

    let (mut project, _) = Project::open(&Disk, &game).expect("the game opens");
    for file in game.read_dir().expect("it is there").flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        if name.ends_with(".ron") {
            let entry = FileContents::parse(
                &name,
                &name,
                std::fs::read(file.path()).expect("it reads").into(),
            );
            assert!(!matches!(entry, FileContents::Unreadable { .. }), "{entry:?}");
        }
    }
    let whole = |recovered: &Document| {
        recovered.game.levels.iter().all(|file| recovered.level(file).is_some())
    };
    assert!(whole(project.document()));
    let (recovered_projects, errors) =
        recovery::recovered_projects(&Disk, &folder.path().join("data/recovery"));
    assert_eq!(errors, []);
    let on_disk = project.document().game.levels.len();
    if let Some(recovered) = recovered_projects.first() {
        project = recovered.restore();
    }
    assert!(whole(project.document()));
    let kept = on_disk.max(project.document().game.levels.len());
    let is_lost = |line: &str| {
        line.strip_prefix("levels ")
            .is_some_and(|count| count.parse::<usize>().is_ok_and(|count| count > kept))
    };
    let lost = said
        .iter()
        .find(|(_, line)| is_lost(line))
        .map(|(then, _)| killed.saturating_duration_since(*then));
    (said.last().is_some_and(|(_, line)| line == "saving"), lost.unwrap_or_default())
}

#[test]
fn an_editor_that_is_killed_while_it_saves_damages_no_file() {
    let mut rng = Rng::new(1);
    (0..5).for_each(|_| _ = kill_one(&mut rng, true));
}

#[test]
#[ignore = "long"]
fn soak_two_hundred_kills_while_saving_and_twenty_with_nothing_saved() {
    let mut rng = Rng::new(2);
    let kills: Vec<_> = (0..220).map(|kill| kill_one(&mut rng, kill < 200)).collect();
    let worst = kills.iter().map(|(_, lost)| *lost).max().unwrap();
    let in_a_save = kills.iter().filter(|(saving, _)| *saving).count();
    println!(
        "{} kills, {in_a_save} of them in a frame that saved; at most {worst:.2?} of work was lost",
        kills.len()
    );
    assert!(worst <= AT_RISK && in_a_save > 0);
}
