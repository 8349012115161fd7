//! Links, zips and GIFs, and going on after the graphics device is lost.

use crate::driver::Window;
use crate::platformer::{cell, started};
use egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use std::sync::Mutex;
use triptych::app::Environment;

fn link_of(window: &mut Window) -> String {
    window.press("Share the level as a link").until(|window| window.says("Share this level"));
    window.settle().retype("https://example.org/");
    let link = window.ui.get_by_label("The link").value().expect("it has a value");
    window.press("Close");
    link
}

#[test]
fn a_link_is_played_against_its_ghost_and_remixed_and_the_visitors_work_is_asked_about() {
    let mut maker = started(1.0, "New platformer");
    maker.tap(Key::F6).until(|window| window.says("Solved, by a run"));
    let link = link_of(&mut maker);

    let mut window = Window::new_game();
    let own = window.press("New level").document();
    window.ui.event(Event::Paste(link.clone()));
    assert!(window.settle().summary().starts_with("Race the ghost, which takes"));
    assert!(window.says("You 0.0 s"), "nothing moves before the first key");
    assert!(!window.tap(Key::ArrowRight).says("You 0.0 s"));
    window.press("Remix").press("Cancel").press("Go to the editor");
    assert_eq!(window.document(), own);

    window.ui.event(Event::Paste(link));
    window.settle().press("Remix").press("Don't save");
    let [copy, original] = [&window, &maker].map(|it| it.editor().session.level().unwrap());
    assert_eq!((&copy.terrain, &copy.objects), (&original.terrain, &original.objects));
    assert!(
        window.summary().contains("unsaved")
            && window.document().game.id != maker.document().game.id
    );
}

#[test]
fn a_game_comes_back_whole_from_its_zip_which_is_never_saved_over() {
    let mut window = started(1.0, "New platformer");
    window.drop_file("dot.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'/>");
    let (zip, made) = (window.scratch.path().join("copy.ZIP"), window.document());
    for outcome in ["Saved", "left alone"] {
        window.command("Save a copy as a zip").retype(&zip.to_string_lossy()).tap(Key::Enter);
        assert!(window.says(outcome));
    }
    let mut other = Window::open(std::sync::Arc::new(tempfile::tempdir().unwrap()), 1.0);
    assert_eq!(other.drop_paths([zip]).document(), made);
    assert!(other.drop_file("cut.zip", "PK\x03\x04").says("cut.zip: is not a whole zip"));
}

#[test]
fn the_run_menu_makes_a_gif_of_a_play_test() {
    let mut window = Window::new_game();
    let gif = window.scratch.path().join("run.gif");
    window.tap(Key::F5).tap(Key::F5).command("Make a GIF").retype(&gif.to_string_lossy());
    window.tap(Key::Enter).until(|window| window.says("Recorded"));
    assert_eq!(image::image_dimensions(gif).unwrap(), (480, 360));
}

#[test]
fn the_editor_that_takes_over_goes_on_with_the_last_edit_in_the_same_level() {
    static BOOKMARK: Mutex<String> = Mutex::new(String::new());
    let scratch = std::sync::Arc::new(tempfile::tempdir().unwrap());
    let bookmark = |place: &str| *BOOKMARK.lock().unwrap() = place.into();
    let environment =
        Environment { bookmark, ..Environment::headless(Some(scratch.path().join("data"))) };
    let mut window = Window::within(environment.clone(), scratch.clone(), 1.0);
    window
        .press("New platformer")
        .press("New level")
        .press("Solid")
        .drag(&[cell(8, 94), cell(9, 94)]);
    let (made, level) = (window.document(), window.editor().session.open.clone());
    window.ui.state().device_lost().store(true, std::sync::atomic::Ordering::Relaxed);
    assert!(window.settle().ui.state().editor().is_none());

    let place = BOOKMARK.lock().unwrap().clone();
    let mut next = Window::within(environment, scratch, 1.0);
    next.ui.state_mut().resume(&place);
    assert_eq!((next.settle().document(), &next.editor().session.open), (made, &level));
}

#[test]
fn a_link_can_be_typed_where_a_game_is_opened() {
    let link = link_of(&mut started(1.0, "New platformer"));
    let mut window = Window::new_game();
    window.save_as("own");
    assert!(window.key(crate::driver::CTRL, Key::O).retype(&link).tap(Key::Enter).says("Remix"));
}

#[test]
fn a_game_takes_no_title_from_a_folder_that_was_refused() {
    let mut window = Window::new_game();
    std::fs::create_dir_all(window.scratch.path().join("taken/by")).unwrap();
    window.save_as("taken");
    window.save_as("free");
    assert_eq!(window.document().game.about.title, "free");
}

#[test]
fn the_title_from_a_first_save_is_a_step_of_its_own_name() {
    let mut window = Window::new_game();
    window.save_as("cave");
    assert_eq!(window.editor().session.project.history.undo_label(), Some("title"));
}
