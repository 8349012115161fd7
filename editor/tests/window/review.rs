//! The Review panel, and proving a whole game, through the interface.

use crate::driver::{CTRL, Window};
use crate::platformer::{cell, started};
use egui::Key;
use egui_kittest::kittest::Queryable;
use triptych_core::ivec2;
use triptych_core::model::terrain::Terrain;

#[test]
fn a_wall_is_found_impossible_as_it_is_drawn_and_its_mend_is_applied_watched_and_undone() {
    let mut window = started(1.0, "New platformer");
    window.tap(Key::F9).until(|window| window.says("None found"));
    window.press("Solid").drag(&[cell(18, 96), cell(18, 87)]);
    window.until(|window| window.says("Impossible") && !window.editor().is_reviewing());
    let walled = window.document();
    window.press_containing("Clear (18, ");
    let ground = window.editor().session.level().unwrap().terrain.clone();
    assert_eq!((87..=96).filter(|y| ground.get(ivec2(18, *y)) == Terrain::Air).count(), 1);

    window.until(|window| window.says("Watch: Won in") && !window.editor().is_reviewing());
    window.press_containing("Watch: Won in");
    assert!(window.editor().is_playing());
    assert_eq!(window.tap(Key::Escape).key(CTRL, Key::Z).document(), walled);
}

#[test]
fn a_game_of_two_levels_is_unproven_until_it_is_proven_from_the_panel() {
    let mut window = started(1.0, "New platformer");
    window.press("New level").tap(Key::F9).until(|window| window.says("No run from the title"));
    window.press("Prove the whole game").until(|window| window.says("Proven from title to ending"));
}

#[test]
fn findings_do_not_move_the_button_that_proves_the_game() {
    let mut window = started(1.0, "New platformer");
    let place_beside = |window: &mut Window, finding: &str| {
        window.until(|window| window.says(finding) && window.says("No run from the title"));
        window.ui.get_by_label("Prove the whole game").rect()
    };
    let before = place_beside(window.press("New level").tap(Key::F9), "None found");
    window.press("Solid").drag(&[cell(18, 96), cell(18, 87)]);
    assert_eq!(place_beside(&mut window, "Clear (18, "), before);
}
