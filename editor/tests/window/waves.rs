//! The shooter's workbench: the waves' tracks, the outliner and the path tool's additions.

use crate::driver::{CTRL, Window};
use egui::{Key, Pos2, Role, vec2};
use egui_kittest::kittest::Queryable;
use triptych_core::games::shooter::objects::{Boss, Formation};
use triptych_core::model::path::{End, Path};
use triptych_core::model::plan::Cue;

const WAVE: &str = "Comet × 1";

fn empty() -> Window {
    let mut window = Window::new_game();
    window.key(CTRL, Key::A).tap(Key::Delete);
    window
}

/// One comet, whose path ends outside the room.
fn with_a_wave() -> Window {
    let mut window = empty();
    window.press("Comet").click(&[(104.0, 104.0)]);
    window.tap(Key::P).click(&[(200.0, 40.0), (304.0, 304.0), (-24.0, 400.0)]).tap(Key::Enter);
    window.press(&format!("{WAVE} · Entrance"));
    window
}

impl Window {
    fn middle_of(&self, label: &str) -> Pos2 {
        self.ui.get_by_label(label).rect().center()
    }

    fn pull(&mut self, label: &str, by: egui::Vec2) -> &mut Self {
        let from = self.middle_of(label);
        self.stroke(&[from, from + by / 2.0, from + by])
    }
}

#[test]
fn a_bar_is_dragged_to_retime_its_wave_in_one_step() {
    let mut window = with_a_wave();
    assert_eq!(window.all::<Path>()[0].end, End::Leave);
    let before = window.document();
    window.pull(&format!("Bar of {WAVE}"), vec2(120.0, 0.0));
    assert!((60..300).contains(&window.all::<Formation>()[0].start));
    assert_eq!(window.key(CTRL, Key::Z).document(), before);
}

#[test]
fn a_copy_is_pulled_from_the_end_of_a_bar_and_keeps_its_time_when_its_leader_goes() {
    let mut window = with_a_wave();
    window.pull(&format!("Chain from {WAVE}"), vec2(80.0, 0.0));
    let cues = Vec::from_iter(window.all::<Formation>().into_iter().map(|wave| wave.cue));
    assert!(cues.contains(&Cue::Start) && cues.iter().any(|cue| matches!(cue, Cue::After(_))));
    assert_eq!(window.all::<Path>().len(), 2);
    window.ui.get_all_by_label_contains("Track of").next().unwrap().click();
    let [left] = &window.settle().tap(Key::Delete).all::<Formation>()[..] else { panic!() };
    assert!(left.cue == Cue::Start && left.start > 60, "{left:?}");
}

#[test]
fn the_outliner_finds_locks_and_hides_by_name() {
    let mut window = empty();
    window.press("Boss").click(&[(400.0, 200.0)]).press("Comet").click(&[(104.0, 104.0)]);
    window.tap(Key::Escape).press("Outliner").fill(Role::TextInput, "Search the level", "bos");
    assert!(window.ui.query_by_role_and_label(Role::Button, WAVE).is_none());
    let is_picked = |window: &mut Window| {
        !window.click(&[(700.0, 500.0), (400.0, 200.0)]).editor().session.selection.is_empty()
    };
    assert!(is_picked(&mut window));
    for (switch, picked) in [("Lock", false), ("Unlock", true), ("Hide", false), ("Show", true)] {
        let row = window.ui.get_all_by_role_and_label(Role::Button, "Boss").next().unwrap().rect();
        window.ui.hover_at(row.center());
        window.settle().press(&format!("{switch} Boss"));
        assert_eq!(is_picked(&mut window), picked, "{switch}");
    }
}

#[test]
fn a_freehand_path_has_few_points_and_takes_a_phase_there_and_back() {
    let mut window = empty();
    window.press("Boss").click(&[(400.0, 200.0)]).tap(Key::Escape).tap(Key::P).press("Freehand");
    let wave =
        |step: u8| (100.0 + f32::from(step) * 15.0, 200.0 + 80.0 * (f32::from(step) / 6.0).sin());
    window.drag(&Vec::from_iter((0..40).map(wave))).press("Boss · Movement");
    let path = &window.all::<Path>()[0];
    assert!((3..10).contains(&path.points.len()) && path.end == End::GoBack, "{path:?}");
    assert!(window.all::<Boss>()[0].phases[0].path.is_some() && window.says("No problems"));
}
