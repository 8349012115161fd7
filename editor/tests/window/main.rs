//! The editor driven through its interface, with no display.

mod art;
mod browser;
mod driver;
mod hero;
mod kinds;
mod manners;
mod materials;
mod pattern;
mod platformer;
mod review;
mod safeguards;
mod sharing;
mod snapshots;
mod waves;

use driver::{CTRL, Window};
use egui::{Event, Key, Modifiers, PointerButton, Role};
use egui_kittest::kittest::Queryable;
use std::sync::Arc;
use triptych::project::document::FileContents;
use triptych::project::storage::Disk;
use triptych::project::{Project, recovery};
use triptych::tools::ToolKind;
use triptych_core::games::shooter::ShooterSettings;
use triptych_core::games::shooter::objects::{Boss, Formation};
use triptych_core::model::path::Path as Curve;

#[test]
fn the_whole_job_from_a_new_game_to_reopening_it() {
    let mut window = Window::new_game();
    window.press("Boss").click(&[(640.0, 320.0)]);
    window.tap(Key::P).click(&[(104.0, 40.0), (200.0, 320.0), (400.0, 280.0)]).tap(Key::Enter);
    assert!(window.says("nothing follows it"));
    window.press("Boss · Entrance");
    let level = window.editor().session.level().unwrap().clone();
    assert_eq!(level.path(window.all::<Boss>()[0].entry).unwrap().points.len(), 3);
    assert!(window.says("No problems"));

    window
        .press("Comet")
        .drag(&[(560.0, 24.0), (700.0, 60.0), (784.0, 72.0)])
        .press("Comet")
        .click(&[(80.0, 400.0)]);
    assert_eq!(window.all::<Formation>().len(), 3);

    let edited = window.document();
    window.tap(Key::F5).tap(Key::B).tap(Key::Delete);
    assert!(window.editor().is_playing());
    window.tap(Key::F5);
    assert_eq!(
        (window.editor().is_playing(), window.editor().tool.kind(), window.document()),
        (false, ToolKind::Select, edited)
    );

    window.key(CTRL, Key::Z);
    assert_eq!(
        window.all::<Formation>().iter().map(|ranks| ranks.filled().count()).sum::<usize>(),
        16 + 4
    );

    let (root, finished) = (window.save_as("Štěpán уровни 1"), window.document());
    assert!(window.key(CTRL, Key::W).ui.state().editor().is_none());
    window.press("Štěpán уровни 1");
    assert_eq!(
        (window.document(), window.editor().session.project.home().path()),
        (finished, Some(&*root.canonicalize().unwrap()))
    );
}

/// Leaves one enemy that stands still over the hero.
fn make_it_easy(window: &mut Window) {
    window
        .key(CTRL, Key::A)
        .tap(Key::Delete)
        .press("Pebble")
        .click(&[(400.0, 400.0)])
        .tap(Key::Escape);
    window.fill(Role::SpinButton, "March", "0").tap(Key::Enter);
}

fn win(window: &mut Window) {
    window.tap(Key::F5).ui.key_down(Key::Space);
    window.until(|window| !window.editor().is_playing()).ui.key_up(Key::Space);
}

#[test]
fn a_play_test_has_the_latest_edit_and_a_win_without_cheats_is_kept_as_the_proof() {
    let mut window = Window::new_game();
    make_it_easy(window.press("Run").press("Solve after each edit"));
    let proof = window.save_as("game").join("proofs/room-1.ron");
    win(window.press("Test").press("Invincible"));
    assert!(!proof.exists());
    win(window.press("Reset"));
    let Some(FileContents::Proof(kept)) =
        Project::open(&Disk, proof.parent().unwrap().parent().unwrap())
            .unwrap()
            .0
            .proof("room-1.ron")
            .cloned()
    else {
        panic!()
    };
    assert!(
        !kept
            .play(window.editor().session.level().unwrap(), window.editor().session.tuning())
            .stale
    );
    assert!(
        kept.proves(window.editor().session.level().unwrap(), window.editor().session.tuning())
    );
}

#[test]
fn typing_is_one_undo_step_presses_no_shortcut_and_escape_restores() {
    let mut window = Window::new_game();
    let name = |window: &Window| window.editor().session.level().unwrap().name.clone();
    window.fill(Role::TextInput, "Name", "a/b").tap(Key::B).ui.event(Event::Text(": \"c\"".into()));
    window.tap(Key::Enter);
    assert_eq!(
        (name(&window), window.editor().tool.kind()),
        ("a/b: \"c\"".into(), ToolKind::Select)
    );
    assert_eq!(name(window.fill(Role::TextInput, "Name", "oops").tap(Key::Escape)), "a/b: \"c\"");
    assert_eq!(name(window.key(CTRL, Key::Z)), "Room 1");
}

#[test]
fn several_selected_things_edit_together() {
    let mut window = Window::new_game();
    window
        .drag(&[(100.0, 400.0), (700.0, 500.0)])
        .fill(Role::SpinButton, "Position y", "320")
        .tap(Key::Enter);
    let mut places: Vec<_> = window
        .all::<triptych_core::games::shooter::objects::Bunker>()
        .iter()
        .map(|bunker| bunker.at.as_ivec2().to_array())
        .collect();
    places.sort();
    assert_eq!(places, [[224, 320], [576, 320]]);
}

#[test]
fn undo_keeps_the_tool_and_the_zoom_and_survives_an_open_popup() {
    let mut window = Window::new_game();
    window.press("Boss").click(&[(400.0, 320.0)]).tap(Key::E).key(CTRL, Key::Plus);
    let corner = window.editor().on_screen((0.0, 0.0).into());
    window.ui.get_by_role_and_label(Role::ComboBox, "Entrance").click();
    window.settle().press("Undo").press("Undo");
    assert_eq!(
        (
            window.all::<Boss>().len(),
            window.editor().tool.kind(),
            window.editor().on_screen((0.0, 0.0).into())
        ),
        (0, ToolKind::Eraser, corner)
    );
}

#[test]
fn a_click_that_closes_a_menu_or_refocuses_the_window_paints_nothing() {
    let mut window = Window::new_game();
    let before = window.tap(Key::B).document();
    assert_eq!(window.press("File").click(&[(700.0, 320.0)]).document(), before);

    window.ui.input_mut().focused = false;
    let pos = window.settle().editor().on_screen((700.0, 320.0).into());
    window.ui.input_mut().focused = true;
    window.ui.event(Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    });
    window.ui.drop_at(pos);
    assert_eq!(window.settle().document(), before);
    assert_ne!(window.click(&[(700.0, 320.0)]).document(), before);
}

#[test]
fn at_any_display_scale_and_odd_zooms_clicks_land_where_the_readout_says() {
    for scale in [1.0, 1.5, 2.0] {
        let mut window = Window::new_game_at(scale);
        window
            .key(CTRL, Key::Minus)
            .key(CTRL, Key::Minus)
            .press("Path tool")
            .click(&[(-5.0, 301.0)]);
        assert!(window.says("-8, 304"));
        assert_eq!(window.tap(Key::Enter).all::<Curve>()[0].first(), Some((-8.0, 304.0).into()));
        let screen = window.ui.ctx.content_rect();
        assert!(
            ["Ship", "Play", "Select tool", "Test", "Timeline"]
                .iter()
                .all(|label| screen.contains_rect(window.ui.get_by_label(label).rect()))
        );
    }
}

#[test]
fn the_canvas_has_at_least_three_fifths_of_the_window_and_an_idle_editor_rests() {
    let mut window = Window::new_game();
    assert!(
        window.ui.get_by_label("Canvas").rect().area() >= 0.6 * window.ui.ctx.content_rect().area()
    );
    window.ui.run_steps(80);
    assert!(!window.ui.ctx.has_requested_repaint());
}

#[test]
fn shortcuts_go_by_the_letter_on_the_key() {
    let mut window = Window::new_game();
    let before = window.document();
    // On German and French keyboards, Z is where an English one has Y and W. A Russian one has no
    // Z, so its key comes to us by its position.
    for position in [Key::Y, Key::W, Key::Z] {
        assert_ne!(window.press("New level").document(), before);
        window.ui.event_modifiers(
            Event::Key {
                key: Key::Z,
                physical_key: Some(position),
                pressed: true,
                repeat: false,
                modifiers: CTRL,
            },
            CTRL,
        );
        window.ui.key_up(Key::Z);
        assert_eq!(window.settle().document(), before);
    }
}

#[test]
fn dropped_files_become_part_of_the_game_and_bad_ones_change_nothing() {
    let mut window = Window::new_game();
    let before = window.document();
    assert!(window.drop_file("torn.png", "not a picture").says("torn.png: is not a readable PNG"));
    assert_eq!(window.document(), before);

    let svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='60' height='30'><circle r='20'/></svg>";
    window
        .drop_file("Blob.SVG", svg)
        .press("Use as backdrop")
        .press("New enemy")
        .press("Room")
        .press("Blob")
        .click(&[(80.0, 320.0)]);
    let room = window.editor().session.level().unwrap().settings.get::<ShooterSettings>().unwrap();
    assert_eq!(
        (room.backdrop.as_str(), window.all::<Formation>().len(), window.says("No problems")),
        ("blob", 2, true)
    );
    assert_eq!(
        std::fs::read_to_string(window.save_as("game").join("assets/Blob.SVG")).unwrap(),
        svg
    );

    window.drop_file("swoop.yy", r#"{"name":"Swoop","points":[{"x":0,"y":0},{"x":90,"y":90}]}"#);
    assert_eq!(window.all::<Curve>()[0].name, "Swoop");
}

#[test]
fn a_file_changed_on_disk_reloads_if_clean_and_asks_if_not() {
    let mut window = Window::new_game();
    let room = window.save_as("game").join("room-1.ron");
    let change = |from, to| {
        std::fs::write(&room, std::fs::read_to_string(&room).unwrap().replace(from, to)).unwrap()
    };
    change("Room 1", "Outside");
    window
        .until(|window| window.says("Outside"))
        .fill(Role::TextInput, "Name", "Mine")
        .tap(Key::Enter);
    change("Outside", "Again");
    assert!(window.until(|window| window.says("Keep mine")).press("Reload").says("Again"));
}

#[test]
fn a_save_that_fails_says_so_and_the_work_is_still_asked_about() {
    let mut window = Window::new_game();
    let room = window.save_as("game").join("room-1.ron");
    let mut permissions = room.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(room, permissions).unwrap();
    window.fill(Role::TextInput, "Name", "Mine").tap(Key::Enter).key(CTRL, Key::S);
    assert!(window.says("room-1.ron: cannot be written"));
    assert!(window.key(CTRL, Key::W).says("Don't save"));
}

#[test]
fn closing_with_unsaved_work_asks_and_a_crash_loses_none_of_it() {
    let mut window = Window::new_game();
    let edited = window.press("New level").document();
    assert!(window.key(CTRL, Key::W).says("Don't save"));
    // Five seconds of frames, and then the editor ends without a word.
    window.press("Cancel").ui.run_steps(50);
    let (scratch, copies) = (window.scratch.clone(), window.scratch.path().join("data/recovery"));
    drop(window);
    while recovery::recovered_projects(&Disk, &copies).0.is_empty() {
        assert!(copies.read_dir().unwrap().next().is_some(), "nothing was copied aside");
        std::thread::yield_now();
    }
    let mut next = Window::open(scratch, 1.0);
    assert_eq!(next.press("Recover").document(), edited);
    assert!(!next.key(CTRL, Key::W).press("Don't save").says("Recover"));
}

#[test]
fn the_clipboard_carries_objects_between_windows() {
    let (mut from, mut to) = (Window::new_game(), Window::new_game());
    from.press("Boss").click(&[(400.0, 320.0)]).ui.event(Event::Copy);
    from.ui.step();
    let Some(egui::OutputCommand::CopyText(text)) =
        from.ui.output().platform_output.commands.first().cloned()
    else {
        panic!()
    };
    to.ui.event(Event::Paste("not RON".into()));
    assert!(to.settle().says("nothing that can be pasted"));
    to.ui.event(Event::Paste(text));
    assert_eq!(to.settle().all::<Boss>().len(), 1);
}

#[test]
fn every_page_and_dialog_opens_on_the_bundled_game() {
    let mut window = Window::open(Arc::new(tempfile::tempdir().unwrap()), 1.0);
    let before = window.press("Star Unicorn").press("Eclipse Throne").key(CTRL, Key::A).document();
    for (label, shown) in [
        ("Timeline", "Add to phases"),
        ("Cast", "Faces its way"),
        ("Weapons", "Preview"),
        ("Game", "Story"),
        ("Assets", "Add a file"),
        ("Ship", "A page for the web"),
    ] {
        assert!(window.press(label).says(shown), "{label}");
    }
    assert!(window.tap(Key::Escape).tap(Key::F1).says("No snapping"));
    assert!(
        window
            .tap(Key::Escape)
            .key(CTRL | Modifiers::SHIFT, Key::P)
            .retype("resize")
            .tap(Key::Enter)
            .says("Top left")
    );
    assert!(window.tap(Key::Escape).key(CTRL, Key::F5).tap(Key::Enter).editor().is_playing());
    assert_eq!(window.tap(Key::F5).document(), before, "looking changes nothing");
}
