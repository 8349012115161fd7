//! Files as each release wrote them, which every later version must open whole.
//!
//! `released/VERSION` is never edited: a change that fails here needs a migration.

use std::fs;
use std::path::{Path, PathBuf};
use triptych::project::document::FileContents;
use triptych::project::storage;
use triptych::project::{Project, recovery};
use triptych_core::base::format::Stored;
use triptych_core::games::shooter::FIRE_BUTTON;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::Status;
use triptych_player::audio::Mixer;
use triptych_player::files;
use triptych_player::frontend::Frontend;
use triptych_player::frontend::flows::platformer::profile::Profile;
use triptych_player::input::InputEvent;
use triptych_player::pack::package::Package;
use triptych_player::saves::{Disk, Progress, Saves, Scores, Settings};

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.2.1").join(name)
}

fn package(game: &str) -> Package {
    Package::open(&frozen(game)).expect("it opens").package
}

/// Loading may write, so it is done on a copy.
fn copy_of_data() -> tempfile::TempDir {
    let (from, to) = (frozen("data"), tempfile::tempdir().expect("there is a scratch folder"));
    for file in walkdir::WalkDir::new(&from).into_iter().flatten() {
        if let (true, Ok(name)) = (file.path().is_file(), file.path().strip_prefix(&from)) {
            let bytes = fs::read(file.path()).expect("it can be read");
            files::write(&to.path().join(name), &bytes).expect("it can be written");
        }
    }
    to
}

#[test]
fn every_file_of_every_game_opens_and_is_written_back_as_it_was() {
    for (game, count) in [("shooter", 4), ("platformer", 7), ("stars", 5), ("imported", 5)] {
        let entries = Project::open(&storage::Disk, &frozen(game)).unwrap().0.entries();
        assert_eq!(entries.len(), count, "{game}");
        for (name, entry) in entries {
            assert!(!matches!(entry, FileContents::Unreadable { .. }), "{entry:?}");
            assert_eq!(*entry.to_bytes().unwrap(), fs::read(frozen(game).join(name)).unwrap());
        }
    }
}

#[test]
fn every_proof_wins_on_the_same_tick_with_the_same_score() {
    for (game, level, ticks, score) in [
        ("shooter", "room-1.ron", 608, 160),
        ("platformer", "level-1.ron", 278, 200),
        ("platformer", "short.ron", 73, 100),
        ("stars", "easy.ron", 51, 178),
        ("stars", "moon-1.ron", 2030, 144),
        ("imported", "meadow.ron", 110, 0),
    ] {
        let package = package(game);
        let proof = package.proof(level).unwrap().unwrap();
        let end = proof.play(&package.level(level).unwrap(), &package.game.tuning);
        assert_eq!(
            (end.world.status(), end.world.tick(), end.world.score(), end.stale),
            (Status::Won, ticks, score, false),
            "{level}"
        );
    }
}

#[test]
fn the_twelve_moons_are_won_by_their_proofs() {
    let package = package("moonkeeper");
    assert_eq!(package.game.levels.len(), 12);
    for level in &package.game.levels {
        let proof = package.proof(level).unwrap().unwrap();
        let end = proof.play(&package.level(level).unwrap(), &package.game.tuning);
        let ticks = proof.inputs.0.len() as u32;
        assert_eq!((end.world.status(), end.world.tick(), end.stale), (Status::Won, ticks, false));
    }
}

#[test]
fn a_replay_of_three_players_plays_the_same() {
    let (package, path) = (package("platformer"), frozen("three-players.ron"));
    let replay: Replay = files::load(&path).unwrap();
    let end = replay.play(&package.level("arena.ron").unwrap(), &package.game.tuning);
    assert_eq!((end.world.tick(), end.stale), (700, false));
    assert_eq!(replay.to_text(), fs::read_to_string(path).unwrap());
}

#[test]
fn settings_scores_and_progress_open() {
    let data = copy_of_data();
    let (mut saves, shooter) = (Saves::new(Box::new(Disk(data.path().into()))), package("shooter"));
    let settings: Settings = saves.load(&shooter.game, Settings::FILE).unwrap();
    assert_eq!((settings.resolution, settings.music), ([1280, 720], 40));
    assert_eq!(settings.bindings.keys(FIRE_BUTTON)[0], "KeyJ");
    let scores: Scores = saves.load(&shooter.game, Scores::FILE).unwrap();
    assert_eq!(scores.best, [("Zoë".into(), 70), ("関".into(), 40)]);
    let progress: Progress = saves.load(&package("stars").game, Progress::FILE).unwrap();
    assert_eq!(Vec::from_iter(progress.best), [("easy.ron".into(), 51)]);
}

#[test]
fn a_profile_saved_in_mid_level_resumes_at_the_same_place() {
    let (data, package) = (copy_of_data(), package("platformer"));
    let store = || Box::new(Disk(data.path().into()));
    let profile: Profile = Saves::new(store()).load(&package.game, &Profile::file(0)).unwrap();
    assert_eq!((profile.won["short.ron"], &profile.hubs[..]), (1, &["hub.ron".into()][..]));

    let mut frontend = Frontend::new(package, Vec::new(), store(), Setup::default());
    (0..60).for_each(|_| frontend.advance(1.0, &mut Mixer::silent()));
    assert_eq!(frontend.rows()[frontend.cursor()].label, "Continue");
    [true, false]
        .into_iter()
        .for_each(|down| frontend.handle_event(InputEvent::Key("Enter".into(), down)));
    let world = frontend.run().unwrap().world();
    assert_eq!((frontend.level_file().unwrap().as_str(), world.tick()), ("level-1.ron", 309));
    assert_eq!(world.hero_at().to_array(), [763.60645, 6120.5]);

    // It is saved again in today's format, and resumes from that too.
    let (there, package) = (world.checksum(), self::package("platformer"));
    frontend.suspend();
    let profile: Profile = Saves::new(store()).load(&package.game, &Profile::file(0)).unwrap();
    let (run, level) = (profile.run.unwrap(), package.level("level-1.ron").unwrap());
    let played = run.play(&level, &package.game.tuning);
    assert_eq!((played.world.checksum(), played.stale), (there, false));
}

#[test]
fn a_recovery_copy_is_offered_with_all_its_work() {
    let data = copy_of_data();
    let (recovered_projects, errors) =
        recovery::recovered_projects(&storage::Disk, &data.path().join("recovery"));
    assert_eq!((recovered_projects.len(), errors), (1, vec![]));
    let project = recovered_projects[0].restore();
    let (document, kite) = (project.document(), frozen("shooter/assets/kite.svg"));
    assert_eq!(
        (document.game.about.title.as_str(), document.game.stamps.len()),
        ("Never saved", 1)
    );
    let objects =
        document.game.levels.iter().map(|file| document.level(file).unwrap().objects.len());
    assert_eq!(Vec::from_iter(objects), [6, 6]);
    assert_eq!(
        document.files["assets/kite.svg"],
        FileContents::Asset(fs::read(kite).unwrap().into())
    );
}
