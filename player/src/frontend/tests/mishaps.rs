//! Double-clicks, late key presses and slips of the hand, none of which may lose anything.

use super::*;
use crate::frontend::flows::platformer::PlatformerFlow;
use crate::frontend::scores::NameEntry;
use triptych_core::games::shooter::FIRE_BUTTON;
use triptych_core::vec2;

impl Frontend {
    /// On a row, with so many ticks between the clicks, and a hand that is not quite still.
    fn double_click(&mut self, label: &str, apart: u32) -> &mut Self {
        let row = self.look().point_at(label).cursor();
        let at = crate::render::View::fit(menu::AREA, self.scene_size(&self.menu()))
            .to_target(self.row_centre(row));
        for at in [at, at + vec2(2.0, 1.0)] {
            [InputEvent::Pointer(at), InputEvent::Click(at)]
                .into_iter()
                .for_each(|event| self.handle_event(event));
            self.wait(apart);
        }
        self
    }
}

fn begun(kind: Kind) -> Frontend {
    let mut frontend = Frontend::in_memory(Package::bundled(kind));
    while !frontend.is_on(Screen::Playing) {
        frontend.tap("Enter");
    }
    frontend.wait(20);
    frontend
}

fn paused(kind: Kind) -> Frontend {
    let mut frontend = begun(kind);
    if kind == Kind::Platformer {
        let (screens, cx) = frontend.screens::<PlatformerFlow>();
        screens.flow.leave_for(Some("first-steps.ron".into()), &mut screens.stack, cx);
        frontend.wait(20).cx.switches.lists_levels = true;
    }
    frontend.tap("Escape");
    frontend
}

#[test]
fn a_double_click_at_any_pace_erases_no_profile() {
    for apart in [1, 12, 28, 60] {
        let mut frontend = begun(Kind::Platformer);
        frontend.tap("Escape").choose("Save and leave").choose("Profile 1");
        frontend.double_click("Erase profile 1", apart);
        assert!(
            frontend.screens::<PlatformerFlow>().0.flow.progression.profile.is_begun(),
            "{apart}"
        );
        assert_eq!(frontend.is_asking(), apart < 30);
        assert_ne!(frontend.on(), "Erase it");
    }
}

#[test]
fn the_second_half_of_a_double_click_does_nothing_on_the_next_screen() {
    let mut frontend = paused(Kind::Stars);
    assert_eq!(frontend.double_click("Options", 20).screen(), Some(&Screen::Options));
    assert_eq!(frontend.cx.settings, Settings::default());
    assert_eq!(frontend.double_click("Back", 20).screen(), Some(&Screen::Paused));
    assert!(!frontend.is_asking() && !frontend.wants_to_quit());

    // On one screen it is two clicks, as on a volume's arrow.
    assert_eq!(frontend.choose("Options").double_click("Music", 10).cx.settings.music, 70);
}

#[test]
fn a_bouncing_key_is_one_press_and_two_at_an_ordinary_pace_are_two() {
    let mut frontend = frontend(r#"story: "Once.""#, &[EASY]);
    assert_eq!(frontend.mash("Enter").wait(2).mash("Enter").screen(), Some(&Screen::Story));
    assert_eq!(frontend.wait(6).mash("Enter").screen(), Some(&Screen::Playing));
}

#[test]
fn steering_as_the_game_ends_does_not_touch_the_name() {
    let mut frontend = frontend("", &[DOOMED]);
    frontend.tap("Enter");
    while frontend.is_on(Screen::Playing) {
        frontend.wait(1);
    }
    for _ in 0..5 {
        frontend
            .mash("ArrowLeft ArrowRight PadSouth KeyD")
            .handle_event(InputEvent::Typed("d".into()));
        frontend.wait(15);
    }
    assert_eq!(
        frontend.screen(),
        Some(&Screen::NameEntry(NameEntry { name: "Noob".into(), offered: true }))
    );
    frontend.wait(15).handle_event(InputEvent::Typed("Bo".into()));
    assert_eq!(frontend.mash("Enter").cx.scores.best[0].0, "Bo");
}

#[test]
fn whatever_drops_a_run_asks_first_with_the_safe_answer_chosen() {
    let rows: [(Kind, &[&str]); 3] = [
        (Kind::Shooter, &["Back to title", "Quit"]),
        (Kind::Stars, &["Start over", "Prepare again", "All moons", "Back to title", "Quit"]),
        (Kind::Platformer, &["Restart level", "Back to the hub"]),
    ];
    for (kind, labels) in rows {
        for label in labels {
            let mut frontend = paused(kind);
            let is_kept = |frontend: &Frontend| {
                !frontend.quit && frontend.run().is_some() && frontend.tick() == 20
            };
            for answer in ["Enter", "Escape"] {
                assert!(frontend.choose(label).says("will be lost"), "{label}");
                assert!(is_kept(frontend.tap(answer)) && frontend.on() == *label, "{label}");
            }
            assert!(is_kept(frontend.double_click(label, 60)), "{label}");
            if !frontend.is_asking() {
                frontend.choose(label);
            }
            assert!(!is_kept(frontend.tap("ArrowDown Enter")), "{label}");
        }
    }
}

#[test]
fn choosing_a_level_asks_before_it_drops_one_that_was_saved_in_mid_play() {
    let mut frontend = paused(Kind::Platformer);
    assert!(
        frontend.choose("Save and leave").choose("All levels").tap("Enter").says("will be lost")
    );
    assert_eq!(frontend.tap("Enter Escape").choose("Continue").tick(), 20);
}

#[test]
fn resetting_keys_asks_if_any_were_chosen() {
    let mut frontend = frontend("", &[EASY]);
    assert!(!frontend.choose("Options").choose("Controls").choose("Reset").is_asking());
    frontend.choose("Fire").tap("KeyJ").choose("Reset").tap("Enter");
    assert_eq!(frontend.cx.settings.bindings.label(FIRE_BUTTON), "J");
    assert_eq!(frontend.choose("Reset").choose("Reset them").cx.settings, Settings::default());
}
