//! Saving, reloading and recovery, in the ways in which other editors have lost work.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;
use triptych::project::diagnostics::Checker;
use triptych::project::document::Document;
use triptych::project::recovery::{self, Slot};
use triptych::project::storage::Disk;
use triptych::project::{Author, Project};
use triptych::session::{EditSession, Selection};
use triptych_core::base::format::Stored;
use triptych_core::base::id::Id;
use triptych_core::base::rng::Rng;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::sim::button::Button;
use triptych_core::sim::input::Input;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::setup::Setup;
use triptych_player::archive;
use triptych_player::pack::package::Package;
use triptych_player::pack::publish::Published;

type Test = Result<(), Box<dyn std::error::Error>>;

const ONE: &str = "room-1.ron";
const TWO: &str = "room-2.ron";

fn untitled() -> Project {
    let mut session = EditSession::new(
        Project::new(Document::template(Kind::Shooter, "Test", &mut Rng::new(1))),
        None,
        Rng::new(2),
    );
    session.new_level();
    session.project
}

/// A saved game of two rooms, in a folder with an awkward name.
fn saved() -> (Project, PathBuf, TempDir) {
    let (mut project, scratch) =
        (untitled(), tempfile::tempdir().expect("there is a scratch folder"));
    let root = scratch.path().join("Štěpán/уровни 1");
    project.save_as(&Disk, &root).expect("it saves");
    (project, root, scratch)
}

fn rename(project: &mut Project, file: &str, name: &str) {
    project.history.edit().level_mut(file).expect("it is a level").name = name.into();
    project.history.commit("rename", &file.into());
}

fn name<'a>(project: &'a Project, file: &str) -> &'a str {
    &project.document().level(file).expect("it is a level").name
}

fn edit_outside(file: &Path, from: &str, to: &str) -> std::io::Result<()> {
    fs::write(file, fs::read_to_string(file)?.replace(from, to))
}

#[test]
fn saving_leaves_unchanged_files_untouched_and_keeps_comments() -> Test {
    let (_, root, _scratch) = saved();
    for file in [ONE, TWO] {
        edit_outside(&root.join(file), "format: 1,", "format:1 , // mine\r")?;
    }
    let (mut project, before) = (Project::open(&Disk, &root)?.0, fs::read(root.join(ONE))?);
    rename(&mut project, TWO, "carré 関 a/b: \"c\"");
    assert_eq!(project.save(), []);
    assert_eq!(fs::read(root.join(ONE))?, before);
    assert!(
        fs::read_to_string(root.join(TWO))?
            .starts_with("// mine\n(\n    format: 1,\n    name: \"carré 関")
    );
    assert!(
        Published::of(&project.to_package()?)?
            .files
            .0
            .values()
            .all(|bytes| !bytes.starts_with(b"// mine")),
        "comments are not shipped"
    );
    Ok(())
}

#[test]
fn one_unwritable_level_is_named_stays_unsaved_and_stops_no_other() -> Test {
    let (mut project, root, _scratch) = saved();
    let mut permissions = root.join(ONE).metadata()?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(root.join(ONE), permissions)?;
    [ONE, TWO].into_iter().for_each(|file| rename(&mut project, file, "New"));
    let errors = project.save();
    assert!(errors.len() == 1 && errors[0].to_string().contains(ONE), "{errors:?}");
    assert_eq!(Vec::from_iter(project.unsaved()), [ONE]);
    assert_eq!(
        [ONE, TWO].map(|file| name(&Project::open(&Disk, &root).unwrap().0, file).to_owned()),
        ["Room 1", "New"]
    );
    Ok(())
}

/// The test runs itself again, in a process that can write only the first bytes of any file.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_file_whole_and_the_level_unsaved() -> Test {
    if let Some(root) = std::env::var_os("GAME_ON_A_FULL_DISK") {
        let mut project = Project::open(&Disk, root.as_ref())?.0;
        rename(&mut project, ONE, &"long ".repeat(1000));
        assert!(project.save()[0].to_string().contains("room-1.ron: cannot be written"));
        assert_eq!(Vec::from_iter(project.unsaved()), [ONE]);
        return Ok(());
    }
    let (_, root, _scratch) = saved();
    let before = (fs::read(root.join(ONE))?, root.read_dir()?.count());
    let ran = Command::new("sh")
        .args(["-c", "trap '' XFSZ && ulimit -f 1 && exec \"$0\" a_full_disk"])
        .arg(std::env::current_exe()?)
        .env("GAME_ON_A_FULL_DISK", &root)
        .output()?;
    assert!(String::from_utf8_lossy(&ran.stdout).contains("ok. 1 passed"), "{ran:?}");
    assert_eq!((fs::read(root.join(ONE))?, root.read_dir()?.count()), before);
    Ok(())
}

#[test]
fn one_unreadable_level_is_a_problem_and_is_carried_along_as_it_is() -> Test {
    let (_, root, scratch) = saved();
    fs::write(root.join(ONE), "(format: 1,\n<<<<<<< HEAD")?;
    let mut project = Project::open(&Disk, &root)?.0;
    let problems = Checker::default().all(project.document());
    assert!(
        problems.len() == 1
            && problems[0].problem.message.contains("room-1.ron:2:1: a merge conflict")
    );
    project.save_as(&Disk, &scratch.path().join("copy"))?;
    assert_eq!(fs::read(scratch.path().join("copy").join(ONE))?, fs::read(root.join(ONE))?);
    Ok(())
}

#[test]
fn a_clean_file_reloads_and_an_edited_one_is_never_overwritten_unasked() -> Test {
    let (mut project, root, _scratch) = saved();
    rename(&mut project, TWO, "Mine");
    edit_outside(&root.join(ONE), "Room 1", "Theirs")?;
    edit_outside(&root.join(TWO), "Room 2", "Theirs")?;
    assert!(project.save()[0].to_string().contains("changed on disk"));
    assert_eq!((name(&project, ONE), name(&project, TWO)), ("Theirs", "Mine"));
    assert_eq!(name(&Project::open(&Disk, &root)?.0, TWO), "Theirs");

    project.settle_conflict(true);
    assert_eq!((name(&project, TWO), project.unsaved().len()), ("Theirs", 0));
    project.history.undo();
    edit_outside(&root.join(TWO), "Theirs", "Again")?;
    project.refresh();
    project.settle_conflict(false);
    assert_eq!((project.save(), name(&Project::open(&Disk, &root)?.0, TWO)), (vec![], "Mine"));
    Ok(())
}

#[test]
fn a_new_level_takes_a_name_that_no_file_on_disk_has() -> Test {
    let (project, root, _scratch) = saved();
    fs::write(root.join("Room-3.ron"), "precious")?;
    let mut session = EditSession::new(project, None, Rng::new(3));
    session.new_level();
    assert_eq!((session.open.as_str(), session.project.save()), ("room-3-2.ron", vec![]));
    assert_eq!(fs::read_to_string(root.join("Room-3.ron"))?, "precious");
    Ok(())
}

#[test]
fn a_renamed_folder_is_not_made_again_and_work_goes_on_where_it_now_is() -> Test {
    let (mut project, root, scratch) = saved();
    let moved = root.with_file_name("renamed");
    rename(&mut project, ONE, "New");
    fs::rename(&root, &moved)?;
    assert!(project.save()[0].to_string().contains("moved, renamed or deleted"));
    assert!(project.home_is_gone() && !root.exists() && project.unsaved().len() == 3);

    Project::new(Document::template(Kind::Shooter, "Test", &mut Rng::new(9)))
        .save_as(&Disk, &scratch.path().join("other"))?;
    assert!(
        project
            .relocate(&scratch.path().join("other"))
            .unwrap_err()
            .to_string()
            .contains("another game")
    );
    project.relocate(&project.likely_new_home().unwrap())?;
    assert_eq!((Vec::from_iter(project.unsaved()), project.save()), (vec![ONE.into()], vec![]));
    assert_eq!(name(&Project::open(&Disk, &moved)?.0, ONE), "New");
    Ok(())
}

#[test]
fn a_game_whose_folder_was_deleted_is_recovered_and_saved_elsewhere_whole() -> Test {
    let (mut project, root, scratch) = saved();
    project.history.edit().add_asset("a.svg", b"art".as_slice().into());
    project.history.commit("", &ONE.into());
    assert_eq!(project.save(), []);
    fs::remove_dir_all(&root)?;
    project.refresh();
    Slot::new(&Disk, scratch.path(), Id::named("a"))?.write(&project.snapshot().unwrap())?;
    assert_eq!(
        recovery::recovered_projects(&Disk, scratch.path()).0[0].restore().entries(),
        project.entries()
    );
    project.save_as(&Disk, &root)?;
    assert_eq!(Project::open(&Disk, &root)?.0.entries(), project.entries());
    Ok(())
}

#[test]
fn undoing_a_trial_edit_brings_back_the_proof_that_was_played_by_hand() -> Test {
    let text = r#"(format: 1, settings: Platformer(), terrain: ["........", "========"], objects: {"s": Start(at: (32.0, 32.0)), "g": Goal(at: (160.0, 32.0))})"#;
    let (root, mut document) =
        (tempfile::tempdir()?, Document::empty(Kind::Platformer, "", &mut Rng::new(1)));
    let file = document.add_level(Level::from_bytes("", text.as_bytes())?, 0);
    let mut session = EditSession::new(Project::new(document), None, Rng::new(1));
    session.project.save_as(&Disk, root.path())?;
    let run_right = |session: &EditSession, ticks| {
        let inputs = vec![Input::NONE.with(Button::RIGHT); ticks];
        Replay::record(session.level().unwrap(), session.tuning(), Setup::default(), inputs)
    };
    let on_disk =
        || triptych_player::files::load::<Replay>(&root.path().join("proofs").join(&*file));
    let by_hand = run_right(&session, 60);
    assert!(by_hand.proves(session.level().unwrap(), session.tuning()));
    session.project.keep_proof(&file, by_hand.clone(), Author::Designer);

    session.selection = Selection::of([Id::named("g")]);
    session.nudge(triptych_core::Vec2::X * 5.0, false);
    assert!(!by_hand.proves(session.level().unwrap(), session.tuning()));
    // Each of these wins the level as it was, too.
    let by_solver = (400..410).map(|ticks| run_right(&session, ticks)).collect::<Vec<_>>();
    by_solver
        .iter()
        .for_each(|run| _ = session.project.keep_proof(&file, run.clone(), Author::Solver));
    assert_eq!((session.project.save(), &on_disk()?), (vec![], &by_solver[9]));
    session.undo();
    assert_eq!((session.project.save(), on_disk()?), (vec![], by_hand));
    session.redo();
    assert_eq!((session.project.save(), &on_disk()?), (vec![], &by_solver[9]));
    Ok(())
}

#[test]
fn a_deleted_level_comes_back_with_undo_even_after_saving() -> Test {
    let (project, root, _scratch) = saved();
    let (before, mut session) =
        (fs::read(root.join(ONE))?, EditSession::new(project, None, Rng::new(3)));
    session.delete_level();
    assert!(session.project.save().is_empty() && !root.join(ONE).exists());
    session.undo();
    assert_eq!((session.project.save(), fs::read(root.join(ONE))?), (vec![], before));
    Ok(())
}

#[test]
fn files_are_found_and_saved_in_whatever_letter_case_they_have() -> Test {
    let (_, root, _scratch) = saved();
    fs::rename(root.join(ONE), root.join("ROOM-1.Ron"))?;
    fs::rename(root.join("game.ron"), root.join("Game.RON"))?;
    let (mut project, opened) = Project::open(&Disk, &root.join("ROOM-1.Ron"))?;
    rename(&mut project, &opened.unwrap(), "New");
    assert!(
        project.save().is_empty() && fs::read_to_string(root.join("ROOM-1.Ron"))?.contains("New")
    );
    Ok(())
}

#[test]
fn a_lone_level_is_saved_in_place_until_the_game_is_edited() -> Test {
    let (_, root, scratch) = saved();
    let lone = scratch.path().join("lone.ron");
    fs::copy(root.join(ONE), &lone)?;
    let mut project = Project::open(&Disk, &lone)?.0;
    rename(&mut project, "lone.ron", "New");
    assert!(
        !project.needs_folder()
            && project.save().is_empty()
            && fs::read_to_string(&lone)?.contains("New")
    );
    project.history.edit().game_mut().about.title = "Mine".into();
    assert!(project.needs_folder());
    Ok(())
}

#[test]
fn a_lone_level_under_any_name_is_saved_recovered_and_made_a_game() -> Test {
    for file in ["room-1.ron.bak", ".room.ron"] {
        let (_, root, scratch) = saved();
        let (lone, game) = (scratch.path().join(file), scratch.path().join("game"));
        fs::copy(root.join(ONE), &lone)?;
        let (mut project, level) = Project::open(&Disk, &lone)?;
        let level = level.unwrap();
        rename(&mut project, &level, "New");
        Slot::new(&Disk, scratch.path(), Id::named("a"))?.write(&project.snapshot().unwrap())?;
        let (recovered_projects, errors) = recovery::recovered_projects(&Disk, scratch.path());
        assert_eq!(errors, []);
        let mut recovered = recovered_projects[0].restore();
        assert!(recovered.save().is_empty() && fs::read_to_string(&lone)?.contains("New"));
        recovered.save_as(&Disk, &game)?;
        assert_eq!(name(&Project::open(&Disk, &game)?.0, &level), "New");
    }
    Ok(())
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_neither_read_nor_shipped() -> Test {
    let (_, root, scratch) = saved();
    fs::write(scratch.path().join("private.svg"), "secret")?;
    fs::create_dir(root.join("assets"))?;
    std::os::unix::fs::symlink(scratch.path().join("private.svg"), root.join("assets/art.svg"))?;
    let project = Project::open(&Disk, &root)?.0;
    assert!(
        Checker::default().all(project.document())[0]
            .problem
            .message
            .contains("outside the game's folder")
    );
    assert!(project.to_package()?.pack.read("assets/art.svg").is_err());
    Ok(())
}

#[test]
fn untitled_work_is_offered_after_a_crash_but_not_while_its_editor_lives() -> Test {
    let (mut project, folder) = (untitled(), tempfile::tempdir()?);
    rename(&mut project, ONE, "carré 関 a/b: \"c\"");
    let slot = Slot::new(&Disk, folder.path(), Id::named("a"))?;
    slot.write(&project.snapshot().unwrap())?;
    assert!(recovery::recovered_projects(&Disk, folder.path()).0.is_empty());
    drop(slot);
    let recovered = recovery::recovered_projects(&Disk, folder.path()).0[0].restore();
    assert!(
        recovered.entries() == project.entries()
            && recovered.needs_folder()
            && !recovered.unsaved().is_empty()
    );
    Ok(())
}

#[test]
fn recovered_edits_do_not_overwrite_what_was_saved_since() -> Test {
    let (mut project, root, scratch) = saved();
    [ONE, TWO].into_iter().for_each(|file| rename(&mut project, file, "Unsaved"));
    Slot::new(&Disk, scratch.path(), Id::named("a"))?.write(&project.snapshot().unwrap())?;
    edit_outside(&root.join(TWO), "Room 2", "Since")?;
    let mut recovered = recovery::recovered_projects(&Disk, scratch.path()).0[0].restore();
    assert_eq!(recovered.conflict().unwrap().0, TWO);
    assert_eq!(recovered.save().len(), 1);
    assert_eq!(
        [ONE, TWO].map(|file| name(&Project::open(&Disk, &root).unwrap().0, file).to_owned()),
        ["Unsaved", "Since"]
    );
    Ok(())
}

#[test]
fn edits_to_a_level_that_the_game_does_not_list_are_recovered() -> Test {
    let (_, root, scratch) = saved();
    let draft = root.join("draft.ron");
    fs::copy(root.join(ONE), &draft)?;
    let mut project = Project::open(&Disk, &draft)?.0;
    rename(&mut project, "draft.ron", "Unsaved");
    Slot::new(&Disk, scratch.path(), Id::named("a"))?.write(&project.snapshot().unwrap())?;
    let mut recovered = recovery::recovered_projects(&Disk, scratch.path()).0[0].restore();
    assert!(recovered.save().is_empty() && fs::read_to_string(&draft)?.contains("Unsaved"));
    Ok(())
}

/// More rooms than a window reads at once.
fn save_large_game(root: &Path) -> Document {
    let (kind, mut rng) = (Kind::Shooter, Rng::new(1));
    let mut document = Document::empty(kind, "", &mut rng);
    for at in 0..40 {
        document.add_level(kind.starter_level(&format!("Room {at}"), &mut rng), at);
    }
    Project::new(document.clone()).save_as(&Disk, root).expect("it saves");
    document
}

#[test]
fn a_large_game_that_was_saved_elsewhere_is_in_no_conflict_with_itself() -> Test {
    let scratch = tempfile::tempdir()?;
    let root = scratch.path().join("game");
    save_large_game(&root);
    edit_outside(&root.join(ONE), "format: 1,", "format:1 ,")?;
    let mut project = Project::open_for_a_window(&Disk, &root)?.0;
    project.save_as(&Disk, &scratch.path().join("copy"))?;
    rename(&mut project, ONE, "New");
    assert_eq!(project.save(), []);
    Ok(())
}

#[test]
fn a_large_game_is_read_as_it_is_needed_and_loses_nothing_by_that() {
    let scratch = tempfile::tempdir().unwrap();
    let root = scratch.path().join("game");
    let document = save_large_game(&root);
    let files = &document.game.levels;

    let (mut project, _) = Project::open_for_a_window(&Disk, &root).unwrap();
    assert_eq!((project.deferred().len(), project.unsaved().len()), (40, 0));
    project.history.edit().level_mut(&files[3]).unwrap().name = "Ours".into();
    project.history.edit().remove_level(&files[7]);
    project.history.commit("edit", &files[3]);
    let theirs = fs::read_to_string(root.join(&*files[3])).unwrap().replace("Room 3", "Theirs");
    fs::write(root.join(&*files[3]), theirs).unwrap();
    assert!(project.save()[0].to_string().contains("changed on disk too"));
    assert!(!root.join(&*files[7]).exists());
    project.history.undo();
    assert_eq!(*project.document(), document);
}

#[test]
fn awkward_names_are_saved_opened_recovered_and_shipped() {
    let (scratch, mut rng) = (tempfile::tempdir().unwrap(), Rng::new(1));
    let (root, kind) = (scratch.path().join("Štěpán/уровни 1"), Kind::Platformer);
    let mut project = Project::new(Document::empty(kind, "関", &mut rng));
    let mut add = |project: &mut Project, name| {
        project.history.edit().add_level(kind.starter_level(name, &mut rng), usize::MAX);
        project.history.commit("", &Default::default());
    };
    add(&mut project, "a/b: \"c\"");
    project.save_as(&Disk, &root).unwrap();
    let (mut project, _) = Project::open(&Disk, &root).unwrap();
    add(&mut project, "carré 関");
    let slot = Slot::new(&Disk, &scratch.path().join("données"), Id::named("a"));
    slot.unwrap().write(&project.snapshot().unwrap()).unwrap();

    let mut recovered =
        recovery::recovered_projects(&Disk, &scratch.path().join("données")).0[0].restore();
    assert_eq!(recovered.save(), []);
    let pack =
        Published::of(&Project::open(&Disk, &root).unwrap().0.to_package().unwrap()).unwrap().files;
    let zipped = archive::zip(&[pack]).unwrap();
    let shipped = archive::unzip("", &zipped, 1).unwrap().remove(0);
    let shipped = Package::new(shipped).unwrap();
    let names = shipped.game.levels.iter().map(|file| shipped.level(file).unwrap().name);
    assert_eq!(Vec::from_iter(names), ["a/b: \"c\"", "carré 関"]);
}

#[cfg(unix)]
#[test]
fn a_level_whose_name_the_game_could_not_read_back_is_not_listed() -> Test {
    let (_, root, _scratch) = saved();
    fs::copy(root.join(ONE), root.join("a:b.ron"))?;
    let (project, level) = Project::open(&Disk, &root.join("a:b.ron"))?;
    let mut session = EditSession::new(project, level, Rng::new(1));
    assert!(session.move_level(&"a:b.ron".into(), 2).is_err());
    assert!(session.project.save().is_empty());
    assert_eq!(Project::open(&Disk, &root)?.0.document().game.levels, [ONE, TWO]);
    Ok(())
}

#[test]
fn a_picture_that_comes_back_in_another_letter_case_is_kept() -> Test {
    let (mut project, root, _scratch) = saved();
    let old = project.history.edit().add_asset("Kite.svg", b"old".as_slice().into());
    project.history.commit("", &ONE.into());
    assert_eq!(project.save(), []);
    project.history.edit().set(&old, None);
    project.history.edit().add_asset("kite.svg", b"new".as_slice().into());
    project.history.commit("", &ONE.into());
    assert_eq!(project.save(), []);
    project.refresh();
    for project in [project, Project::open(&Disk, &root)?.0] {
        let held = project.document().asset_files().map(|(_, bytes)| bytes.to_vec());
        assert_eq!(Vec::from_iter(held), [b"new".to_vec()]);
    }
    Ok(())
}

#[test]
fn a_picture_stays_until_the_one_that_replaces_it_is_written() -> Test {
    let (mut project, root, _scratch) = saved();
    project.history.edit().add_asset("kite.svg", b"old".as_slice().into());
    project.history.commit("", &ONE.into());
    assert_eq!(project.save(), []);
    fs::create_dir(root.join("assets/kite.png"))?;
    project.history.edit().add_asset("kite.png", b"new".as_slice().into());
    project.history.commit("", &ONE.into());
    assert!(project.save().len() == 1 && root.join("assets/kite.svg").exists());
    fs::remove_dir(root.join("assets/kite.png"))?;
    assert!(project.save().is_empty() && !root.join("assets/kite.svg").exists());
    Ok(())
}

#[test]
fn a_level_that_the_game_does_not_list_comes_back_from_its_zip() -> Test {
    use triptych::project::zipped::{self, Unzipped};
    let (_, root, scratch) = saved();
    fs::copy(root.join(ONE), root.join("draft.ron"))?;
    let (project, zip) =
        (Project::open(&Disk, &root.join("draft.ron"))?.0, scratch.path().join("a.zip"));
    fs::write(&zip, zipped::zip("a", &project.to_files()?)?)?;
    let Unzipped::Game(copy) = zipped::open(&Disk, &zip)? else { panic!("it is a game") };
    assert_eq!(copy.entries(), project.entries());
    Ok(())
}
