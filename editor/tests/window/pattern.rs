//! The star game's pattern editor.

use crate::driver::{CTRL, Window, Xy};
use egui::{Key, Role};
use std::sync::Arc;
use triptych_core::games::stars::objects::{Band, BandKind, Region, Shape};
use triptych_core::games::stars::{Ink, Pattern, StarsSettings, stages};

fn ink_at(window: &Window, place: Xy) -> Option<Ink> {
    Pattern::of(window.editor().session.level().expect("it is open")).ink_at(place.into())
}

fn new_moon() -> Window {
    let mut window =
        Window::open(Arc::new(tempfile::tempdir().expect("there is a scratch folder")), 1.0);
    window.press("New star game");
    window
}

fn blank_moon() -> Window {
    let mut window = new_moon();
    window.key(CTRL, Key::A).tap(Key::Delete);
    assert!(window.says("no pattern"));
    window
}

#[test]
fn a_pattern_is_painted_erased_cut_mirrored_and_fitted() {
    let mut window = blank_moon();
    window.press("Coral").drag(&[(400.0, 300.0), (560.0, 300.0)]).press("Mirror");
    window.tap(Key::E).click(&[(480.0, 300.0)]);
    assert_eq!(
        [(420.0, 300.0), (480.0, 300.0), (860.0, 300.0)].map(|at| ink_at(&window, at)),
        [Some(Ink::Coral), None, Some(Ink::Coral)]
    );
    window
        .press("Ellipse")
        .drag(&[(480.0, 400.0), (800.0, 720.0)])
        .press("Hole")
        .drag(&[(600.0, 520.0), (680.0, 600.0)]);
    assert_eq!(
        [(540.0, 560.0), (640.0, 560.0)].map(|at| ink_at(&window, at)),
        [Some(Ink::Plain), None]
    );
    assert!(window.says("No problems"));
    assert_eq!(
        ink_at(window.press("Sky").tap(Key::F).click(&[(640.0, 560.0)]), (660.0, 570.0)),
        Some(Ink::Sky)
    );
    window.press("Curve").click(&[(240.0, 480.0), (320.0, 600.0)]).tap(Key::Enter);
    assert_eq!(ink_at(&window, (280.0, 540.0)), Some(Ink::Plain));
    window.tap(Key::Escape).drag(&[(1060.0, 480.0), (1000.0, 480.0)]);
    assert_eq!(
        window
            .editor()
            .session
            .level()
            .unwrap()
            .settings
            .get::<StarsSettings>()
            .unwrap()
            .start_outer,
        360.0
    );
    assert!(window.tap(Key::F5).editor().is_playing());
}

#[test]
fn a_word_or_a_picture_becomes_a_pattern_and_an_empty_one_changes_nothing() {
    let mut window = blank_moon();
    window
        .fill(Role::TextInput, "Word", "<O&")
        .tap(Key::Enter)
        .key(CTRL, Key::Z)
        .fill(Role::TextInput, "Word", "O")
        .tap(Key::Enter);
    assert_eq!(
        [(640.0, 480.0), (360.0, 480.0)].map(|at| ink_at(&window, at)),
        [None, Some(Ink::Plain)]
    );
    let svg = |inside: &str| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='60' height='60'><rect width='60' height='60' fill='white'/>{inside}</svg>"
        )
    };
    let before = window.key(CTRL, Key::Z).document();
    assert!(window.drop_file("blank.svg", svg("")).says("blank.svg: is empty"));
    assert!(
        window.drop_file("torn.png", "oops").says("not a readable PNG")
            && window.document() == before
    );
    window.drop_file(
        "two.svg",
        svg("<circle cx='15' cy='30' r='12' fill='green'/><circle cx='45' cy='30' r='12'/>"),
    );
    assert_eq!(
        [400.0, 640.0, 880.0].map(|x| ink_at(&window, (x, 480.0))),
        [Some(Ink::Leaf), None, Some(Ink::Plain)]
    );
}

#[test]
fn a_word_replaces_the_template_in_one_step_and_can_be_typed_again() {
    let mut window = new_moon();
    let before = window.document();
    window.fill(Role::TextInput, "Word", "O").tap(Key::Enter);
    assert!(window.all::<Shape>().is_empty() && window.says("No problems"));
    assert_eq!(ink_at(&window, (640.0, 480.0)), None);
    window.fill(Role::TextInput, "Words", "I").tap(Key::Enter);
    assert_eq!(window.all::<Region>()[0].lettering.words, "I");
    assert_eq!(ink_at(&window, (640.0, 480.0)), Some(Ink::Plain));
    assert!(window.fill(Role::TextInput, "Words", &"O".repeat(41)).says("past the limit"));
    assert_eq!(window.tap(Key::Enter).all::<Region>()[0].lettering.words, "I");
    assert_eq!(window.key(CTRL, Key::Z).key(CTRL, Key::Z).document(), before);
}

#[test]
fn the_brush_has_a_size() {
    let mut window = blank_moon();
    window.press("Coral").click(&[(400.0, 300.0)]);
    window.fill(Role::SpinButton, "Brush size", "200").tap(Key::Enter).click(&[(700.0, 600.0)]);
    assert_eq!(
        [(490.0, 300.0), (790.0, 600.0)].map(|at| ink_at(&window, at)),
        [None, Some(Ink::Coral)]
    );
}

#[test]
fn a_ridge_is_clicked_out_and_a_second_stage_is_added() {
    let mut window = new_moon();
    window.press("Ridge").click(&[(640.0, 304.0), (640.0, 600.0)]).tap(Key::Enter);
    assert_eq!(window.all::<Band>()[0].kind, BandKind::Ridge);
    assert_eq!([640.0, 700.0].map(|x| ink_at(&window, (x, 480.0))), [None, Some(Ink::Plain)]);
    window.press("Add a stage").press("Ellipse").drag(&[(296.0, 600.0), (456.0, 760.0)]);
    assert_eq!(stages::all(window.editor().session.level().unwrap()), [1, 2]);
}
