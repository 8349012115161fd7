//! Double-clicks, late key presses and slips of the hand, none of which may lose anything.

use super::*;
use triptych_core::sim::input::Button;
use triptych_core::vec2;

impl Shell {
    /// On a row, with so many ticks between the clicks, and a hand that is not quite still.
    fn double_click(&mut self, label: &str, apart: u32) -> &mut Self {
        let row = self.look().point_at(label).cursor;
        let at = crate::render::View::fit(menu::AREA, self.scene_size())
            .to_target(self.row_rect(row).unwrap().centre());
        for at in [at, at + vec2(2.0, 1.0)] {
            [Signal::Pointer(at), Signal::Click(at)].into_iter().for_each(|own| self.signal(own));
            self.wait(apart);
        }
        self
    }
}

fn begun(kind: Kind) -> Shell {
    let mut shell = Shell::in_memory(Package::bundled(kind));
    while shell.screen != Screen::Playing {
        shell.tap("Enter");
    }
    shell.wait(20);
    shell
}

fn paused(kind: Kind) -> Shell {
    let mut shell = begun(kind);
    if kind == Kind::Platformer {
        shell.leave_for(Some("first-steps.ron".into()));
        shell.wait(20).travels.lists_levels = true;
    }
    shell.tap("Escape");
    shell
}

#[test]
fn a_double_click_at_any_pace_erases_no_profile() {
    for apart in [1, 12, 28, 60] {
        let mut shell = begun(Kind::Platformer);
        shell.tap("Escape").choose("Save and leave").choose("Profile 1");
        shell.double_click("Erase profile 1", apart);
        assert!(shell.travels.journey.profile.is_begun(), "{apart}");
        assert_eq!(shell.question.is_some(), apart < 30);
        assert_ne!(shell.on(), "Erase it");
    }
}

#[test]
fn the_second_half_of_a_double_click_does_nothing_on_the_next_screen() {
    let mut shell = paused(Kind::Stars);
    assert_eq!(shell.double_click("Options", 20).screen(), &Screen::Options);
    assert_eq!(shell.settings, Settings::default());
    assert_eq!(shell.double_click("Back", 20).screen(), &Screen::Paused);
    assert!(shell.question.is_none() && !shell.wants_to_quit());

    // On one screen it is two clicks, as on a volume's arrow.
    assert_eq!(shell.choose("Options").double_click("Music", 10).settings.music, 70);
}

#[test]
fn a_bouncing_key_is_one_press_and_two_at_an_ordinary_pace_are_two() {
    let mut shell = shell(r#"story: "Once.""#, &[EASY]);
    assert_eq!(shell.mash("Enter").wait(2).mash("Enter").screen(), &Screen::Story);
    assert_eq!(shell.wait(6).mash("Enter").screen(), &Screen::Playing);
}

#[test]
fn steering_as_the_game_ends_does_not_touch_the_name() {
    let mut shell = shell("", &[DOOMED]);
    shell.tap("Enter");
    while shell.screen == Screen::Playing {
        shell.wait(1);
    }
    for _ in 0..5 {
        shell.mash("ArrowLeft ArrowRight PadSouth KeyD").signal(Signal::Typed("d".into()));
        shell.wait(15);
    }
    assert_eq!(shell.screen, Screen::NameEntry { name: "Noob".into(), offered: true });
    shell.wait(15).signal(Signal::Typed("Bo".into()));
    assert_eq!(shell.mash("Enter").scores.best[0].0, "Bo");
}

#[test]
fn whatever_drops_a_run_asks_first_with_the_safe_answer_chosen() {
    let rows: [(Kind, &[&str]); 3] = [
        (Kind::Shooter, &["Back to title", "Quit"]),
        (Kind::Stars, &["Start over", "Prepare again", "Another moon", "Back to title", "Quit"]),
        (Kind::Platformer, &["Restart level", "Back to the hub"]),
    ];
    for (kind, labels) in rows {
        for label in labels {
            let mut shell = paused(kind);
            let is_kept =
                |shell: &Shell| !shell.quit && shell.run().is_some() && shell.tick() == 20;
            for answer in ["Enter", "Escape"] {
                assert!(shell.choose(label).says("will be lost"), "{label}");
                assert!(is_kept(shell.tap(answer)) && shell.on() == *label, "{label}");
            }
            assert!(is_kept(shell.double_click(label, 60)), "{label}");
            if shell.question.is_none() {
                shell.choose(label);
            }
            assert!(!is_kept(shell.tap("ArrowDown Enter")), "{label}");
        }
    }
}

#[test]
fn choosing_a_level_asks_before_it_drops_one_that_was_saved_in_mid_play() {
    let mut shell = paused(Kind::Platformer);
    assert!(shell.choose("Save and leave").choose("All levels").tap("Enter").says("will be lost"));
    assert_eq!(shell.tap("Enter Escape").choose("Continue").tick(), 20);
}

#[test]
fn resetting_keys_asks_if_any_were_chosen() {
    let mut shell = shell("", &[EASY]);
    assert!(shell.choose("Options").choose("Controls").choose("Reset").question.is_none());
    shell.choose("Fire").tap("KeyJ").choose("Reset").tap("Enter");
    assert_eq!(shell.settings.bindings.label(Button::Fire), "J");
    assert_eq!(shell.choose("Reset").choose("Reset them").settings, Settings::default());
}
