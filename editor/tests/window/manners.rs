//! The tour, units, menus and other small courtesies.

use crate::driver::{CTRL, Window};
use crate::platformer::{cell, started};
use egui::{Key, Role};
use egui_kittest::kittest::Queryable;
use triptych_core::games::platformer::objects::{Door, Portal};
use triptych_core::games::stars::StarsSettings;
use triptych_core::ivec2;
use triptych_core::model::terrain::{CELLS, Terrain};

#[test]
fn the_tour_draws_plays_rewinds_and_proves_and_is_offered_once() {
    let mut window = started(1.0, "Take the tour");
    assert!(window.drag(&[cell(6, 9), cell(17, 9)]).says("2 of 5"));
    assert!(window.press("Play the level").hold(Key::ArrowRight, 80).says("3 of 5"));
    assert!(window.summary().starts_with("Playing the-gap.ron of My first game: unproven"));
    assert!(window.hold(Key::Backspace, 5).says("4 of 5"));
    window.press("Solve it").until(|window| window.says("5 of 5"));
    assert!(window.summary().contains(": proven"));
    assert!(!window.press("Go on by myself").says("of 5"));
    assert!(!window.key(CTRL, Key::W).press("Don't save").says("Take the tour"));
}

#[test]
fn a_time_is_typed_in_seconds_and_a_field_that_is_only_entered_keeps_its_value() {
    let mut window = started(1.0, "New star game");
    window.fill(Role::SpinButton, "Par time", "90.5 s").tap(Key::Enter);
    let settings =
        window.editor().session.level().unwrap().settings.get::<StarsSettings>().cloned();
    assert_eq!(settings.unwrap().par, 5430);

    let mut window = started(1.0, "New platformer");
    let before = window.press("Hero").document();
    window.ui.get_by_role_and_label(Role::SpinButton, "Hit box y").focus();
    assert_eq!(window.settle().tap(Key::Enter).document(), before);
}

#[test]
fn a_door_that_stands_on_the_floor_grows_upward_and_its_problem_says_where_it_is() {
    let mut window = started(1.0, "New platformer");
    window
        .press("Things")
        .press("Gold door")
        .click(&[cell(8, 96)])
        .tap(Key::V)
        .click(&[cell(8, 96)]);
    window.fill(Role::SpinButton, "Height", "3").tap(Key::Enter);
    let door = &window.all::<Door>()[0];
    assert_eq!((CELLS.cell_at(door.at), door.height), (ivec2(8, 94), 3));
    window.press("Portal").click(&[cell(5, 96)]);
    assert!(window.all::<Portal>().len() == 1 && window.says("Portal at 5, 96: "));
}

#[test]
fn a_box_of_terrain_says_that_art_goes_with_it_and_can_leave_that_behind() {
    for leaves_art in [false, true] {
        let mut window = started(1.0, "New platformer");
        assert!(window.drag(&[cell(8, 96), cell(9, 97)]).says("It is on: Scenery"));
        if leaves_art {
            window.press("With the art over them");
        }
        let level = window.drag(&[cell(9, 97), cell(9, 93)]).editor().session.level().unwrap();
        let has_art = |y| level.layers.iter().any(|it| it.tiles.stack(ivec2(8, y)).count() > 0);
        assert_eq!(level.terrain.get(ivec2(8, 93)), Terrain::Solid);
        assert_eq!([has_art(96), has_art(92)], [leaves_art, !leaves_art]);
    }
}

#[test]
fn menus_and_the_list_of_keys_have_only_what_this_kind_of_game_can_do() {
    for (card, has_grid) in [("New shooter", false), ("New platformer", true)] {
        let mut window = started(1.0, card);
        assert_eq!(window.press("View").says("Minimap"), has_grid);
        assert_eq!(window.tap(Key::Escape).tap(Key::F1).says("Scatter tool"), has_grid);
        assert!(window.says("Rewind") && !window.tap(Key::Enter).says("Rewind"));
    }
}

#[test]
fn enter_saves_when_a_game_with_changes_is_closed() {
    let mut window = Window::new_game();
    let game = window.save_as("game");
    window.command("New level").key(CTRL, Key::W).tap(Key::Enter);
    assert!(window.ui.state().editor().is_none() && game.join("room-2.ron").is_file());
}

#[test]
fn a_typed_path_that_is_wrong_is_kept_and_the_next_starts_where_the_last_was_found() {
    let mut window = Window::new_game();
    let svg =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>"#;
    let [moth, rocket] = ["moth.svg", "rocket.svg"].map(|name| window.scratch.path().join(name));
    [&moth, &rocket].iter().for_each(|path| std::fs::write(path, svg).unwrap());
    let typed = moth.display().to_string();
    window.command("Add a picture").ui.event(egui::Event::Text(typed[..typed.len() - 1].into()));
    assert!(window.settle().tap(Key::Enter).says("There is no such file"));
    window.ui.event(egui::Event::Text("g".into()));
    window.settle().tap(Key::Enter).until(|window| window.says("New enemy"));
    assert!(!window.says("New signal"));
    window.command("Add a picture").retype("rocket.svg").tap(Key::Enter);
    window.until(|window| window.says("“rocket”")).press("Use as hero");
    assert_eq!(window.document().game.tuning.hero_picture(), "rocket");
}

#[test]
fn a_visit_to_the_cast_leaves_the_canvas_as_it_was() {
    let mut window = started(1.0, "Evenwick");
    let canvas = |window: &Window| window.ui.get_by_label("Canvas").rect().width();
    let before = canvas(&window);
    window.press("Cast").press("Level");
    assert_eq!(canvas(&window), before);
}

#[test]
fn a_proof_that_is_stopped_early_stays_whole_on_the_timeline() {
    let mut window = started(1.0, "Pip Rolls Out");
    window.press("First Steps").command("Watch the proof").tap(Key::F5);
    assert!(window.editor().recorded_run().unwrap().timeline.length() > 600);
}
