//! The Hero page.

use crate::driver::{CTRL, Window};
use crate::platformer::started;
use egui::Key;
use egui_kittest::kittest::Queryable;
use triptych_core::games::platformer::{HeroTuning, Tuning};

fn hero(window: &Window) -> HeroTuning {
    window.editor().session.tuning().get::<Tuning>().expect("a platformer").hero.clone()
}

#[test]
fn a_preset_is_one_step() {
    let mut window = started(1.0, "New platformer");
    let climber = hero(window.press("Hero").press("Climber"));
    assert!(climber.wall_jump && climber.dash);
    assert_eq!(hero(window.key(CTRL, Key::Z)), HeroTuning::default());
}

#[test]
fn a_link_to_nothing_does_not_widen_the_inspector() {
    let mut window = started(1.0, "New platformer");
    let width = |window: &Window| window.ui.get_by_label("Hero yard").rect().width();
    let first = width(window.press("Hero"));
    window.ui.run_steps(20);
    assert_eq!(width(&window), first);
}
