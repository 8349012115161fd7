//! The questions, notices and previews that keep a designer's work.

use crate::driver::{CTRL, Window};
use crate::platformer::{cell, started};
use egui::{Key, Role};
use egui_kittest::kittest::Queryable;
use std::fs;
use triptych::project::document::FileContents;
use triptych_core::games::platformer::objects::Start;
use triptych_core::ivec2;
use triptych_core::model::terrain::Terrain;

fn svg(radius: u32) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='60' height='30'><circle r='{radius}'/></svg>"
    )
}

impl Window {
    fn assets(&self) -> Vec<String> {
        self.document().asset_files().map(|(file, _)| file.to_owned()).collect()
    }
}

#[test]
fn a_picture_takes_the_place_of_another_only_when_that_is_named_and_agreed_to() {
    let mut window = Window::new_game();
    let root = window.drop_file("kite.svg", svg(9)).save_as("game");
    let png = triptych_player::pack::picture::encode_png(&image::RgbaImage::new(4, 4)).unwrap();
    assert!(
        window.drop_file("kite.png", &png).key(CTRL, Key::S).says("already has assets/kite.svg")
    );
    assert!(root.join("assets/kite.svg").exists());
    assert_eq!(window.press("Keep both").assets(), ["assets/kite-2.png", "assets/kite.svg"]);
    let before = window.document();
    assert_eq!(window.drop_file("kite.svg", svg(5)).press("Cancel").document(), before);
    assert!(
        window
            .drop_file("kite.png", &png)
            .press("Replace")
            .key(CTRL, Key::S)
            .says("deleted assets/kite.svg")
    );
}

#[test]
fn a_renamed_folder_is_told_of_and_found_again() {
    let mut window = Window::new_game();
    let root = window.save_as("game");
    fs::rename(&root, root.with_file_name("renamed")).unwrap();
    window.fill(Role::TextInput, "Name", "Mine").tap(Key::Enter).key(CTRL, Key::S);
    assert!(window.says("All your work is still here") && !root.exists());
    window.press("Find it…").tap(Key::Enter);
    assert!(
        fs::read_to_string(root.with_file_name("renamed/room-1.ron")).unwrap().contains("Mine")
    );
}

#[test]
fn a_save_that_fails_on_closing_offers_another_folder_and_then_closes() {
    let mut window = Window::new_game();
    let (room, other) =
        (window.save_as("game").join("room-1.ron"), window.scratch.path().join("other"));
    let mut permissions = room.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(room, permissions).unwrap();
    window.fill(Role::TextInput, "Name", "Mine").tap(Key::Enter).key(CTRL, Key::W).press("Save");
    window.press("Save as…").retype(&other.to_string_lossy()).tap(Key::Enter);
    assert!(window.ui.state().editor().is_none());
    assert!(fs::read_to_string(other.join("room-1.ron")).unwrap().contains("Mine"));
}

#[test]
fn an_import_leaves_the_open_game_and_can_join_it() {
    let mut window = started(1.0, "New platformer");
    let (before, map) =
        (window.document(), r#"<map width="8" height="4" tilewidth="16" tileheight="16"/>"#);
    assert_eq!(window.drop_file("wood.tmx", map).press("Cancel").document(), before);
    window.drop_file("wood.tmx", map).press("Add to this game");
    assert_eq!(window.document().game.levels, ["level-1.ron", "level-wood.ron"]);
    assert_eq!(window.editor().session.open, "level-wood.ron");
    assert_eq!(window.key(CTRL, Key::Z).document(), before);
}

#[test]
fn a_resize_keeps_the_content_or_says_what_it_cuts_and_the_level_stays_in_view() {
    let mut window = started(1.0, "New platformer");
    let cells = |window: &Window| window.editor().session.level().unwrap().terrain.grid().count();
    let is_in_view = |window: &Window| {
        window
            .ui
            .get_by_label("Canvas")
            .rect()
            .contains(window.editor().on_screen(window.all::<Start>()[0].at))
    };
    let before = cells(&window);
    window.command("resize").fill(Role::SpinButton, "Width", "30").tap(Key::Enter);
    window.fill(Role::SpinButton, "Height", "20").tap(Key::Enter);
    assert!(window.press("Bottom centre").says("cuts off 77 cells, and leaves 6 objects outside"));
    assert!(window.press("Keep the content").says("Nothing is cut off"));
    assert_eq!((cells(window.press("Resize")), is_in_view(&window)), (before, true));
    assert!(is_in_view(window.key(CTRL, Key::Plus).key(CTRL, Key::Minus).key(CTRL, Key::Z)));
    assert!(is_in_view(window.key(CTRL, Key::Y)));
}

#[test]
fn a_layer_gets_back_its_own_brush_and_the_palette_shows_it() {
    let mut window = started(1.0, "New platformer");
    let painted = |window: &mut Window, x| {
        let level = window.click(&[cell(x, 92)]).editor().session.level().unwrap().clone();
        (
            level.terrain.get(ivec2(x, 92)),
            level.layers.iter().flat_map(|layer| layer.tiles.stack(ivec2(x, 92))).count(),
        )
    };
    window.press("Lava").press("New art layer");
    assert!(window.says("Sunflower") && !window.says("Lava"), "the palette has turned to art");
    assert_eq!(painted(window.press("Oak"), 6), (Terrain::Air, 1));
    assert_eq!(painted(window.press("Terrain and objects"), 8), (Terrain::Lava, 0));
    assert!(window.says("Lava"));
    assert_eq!(
        painted(window.press("Scenery"), 10),
        (Terrain::Air, 0),
        "the oak is another layer's"
    );
    assert_eq!(
        painted(window.press("Terrain and objects").press("Layer 1"), 12),
        (Terrain::Air, 1)
    );
}

#[test]
fn the_ship_dialog_lists_what_goes_in_and_what_stays_out() {
    let mut window = Window::new_game();
    window.drop_file("sky.svg", svg(9)).press("Use as backdrop").drop_file("draft.svg", svg(5));
    window.key(CTRL, Key::E).until(|window| window.says("assets/draft.svg"));
    let column = |label| window.ui.get_by_label(label).rect().left();
    assert_eq!(
        [column("assets/sky.svg"), column("assets/draft.svg")],
        [column("GOES IN"), column("STAYS OUT")]
    );
}

#[test]
fn the_merge_driver_is_offered_once_in_a_repository() {
    let mut window = Window::new_game();
    let init = std::process::Command::new("git").arg("init").arg(window.scratch.path()).output();
    assert!(init.unwrap().status.success());
    let root = window.save_as("game");
    window.until(|window| window.says("git repository")).press("No thanks").key(CTRL, Key::S);
    assert!(!window.settle().says("git repository") && triptych::project::git::lacks_driver(&root));
    window.command("let git");
    assert!(!triptych::project::git::lacks_driver(&root));
}

#[test]
fn the_background_solver_gives_way_to_the_earlier_proof_after_an_undo() {
    let mut window = started(1.0, "New platformer");
    let proof = |window: &Window| window.editor().session.project.proof("level-1.ron").cloned();
    let wins = |window: &Window| {
        let session = &window.editor().session;
        matches!(proof(window), Some(FileContents::Proof(run)) if run.proves(session.level().unwrap(), session.tuning()))
    };
    let root = window.tap(Key::F6).until(wins).save_as("game");
    window.key(CTRL, Key::W).press("game");
    let first = proof(&window);
    // The goal moves back behind the start, where the first proof never goes.
    window.drag(&[cell(20, 96), cell(10, 96), cell(0, 96)]).until(wins);
    assert!(proof(&window) != first && root.exists());
    window.key(CTRL, Key::Z).until(|window| proof(window) == first);
}

#[test]
fn unsaved_work_that_was_left_is_discarded_only_on_a_second_word() {
    let scratch = std::sync::Arc::new(tempfile::tempdir().unwrap());
    let copy = scratch.path().join("data/recovery/left.zip");
    triptych_player::files::write(
        &copy,
        include_bytes!("../released/0.2.1/data/recovery/k3v9x2ma.zip"),
    )
    .unwrap();
    let mut window = Window::open(scratch, 1.0);
    assert!(window.press("Discard…").press("Keep it").says("Never saved") && copy.exists());
    assert!(!window.press("Discard…").press("Discard").says("Never saved") && !copy.exists());
}

#[test]
fn a_game_whose_folder_is_named_like_a_map_opens() {
    let mut window = Window::new_game();
    let root = window.save_as("hello.world");
    window.key(CTRL, Key::W).drop_paths([root]);
    assert!(window.ui.state().editor().is_some());
}
