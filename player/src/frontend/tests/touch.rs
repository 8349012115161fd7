//! Every game, with fingers alone on a phone.

use super::*;
use crate::frontend::menu::AREA;
use crate::render::View;
use triptych_core::base::math::Rect;
use triptych_core::sim::button::Button;
use triptych_core::sim::input::Input;
use triptych_core::vec2;

const PHONE: Vec2 = vec2(844.0, 390.0);

fn on_a_phone(package: Package) -> Frontend {
    let mut frontend = Frontend::in_memory(package);
    frontend.set_window_size(PHONE);
    frontend.set_device(Device::Touch);
    frontend
}

impl Frontend {
    /// `at` is in the phone's pixels.
    fn finger(&mut self, id: u64, at: Option<Vec2>) -> &mut Self {
        let view = View::fit(self.scene().size, PHONE);
        self.handle_event(InputEvent::Touch(id, at.map(|at| view.to_scene(at))));
        self
    }

    /// Each row that is in sight, in the phone's pixels.
    fn rows_on_phone(&self) -> Vec<(String, Rect)> {
        let (menu, size) = (self.menu(), self.scene().size);
        let place = |at| View::fit(size, PHONE).to_target(View::fit(AREA, size).to_target(at));
        let rows = menu.rows.iter().enumerate().filter_map(|(index, row)| {
            let rect = menu.rect(index, self.cursor())?;
            Some((row.label.to_string(), Rect::between(place(rect.min), place(rect.max))))
        });
        rows.collect()
    }

    /// Also sees that every row on the screen suits a thumb.
    #[track_caller]
    fn thumb(&mut self, label: &str) -> &mut Self {
        let rows = self.rows_on_phone();
        for (index, (label, rect)) in rows.iter().enumerate() {
            assert!(rect.size().min_element() >= 39.0, "{label} is {}", rect.size());
            assert!(rect.min.y >= 0.0 && rect.max.y <= PHONE.y, "{label} is off the screen");
            assert!(rows[..index].iter().all(|(_, other)| !other.contains(rect.centre())));
        }
        let row = rows.iter().find(|(known, _)| known == label);
        let at = row.unwrap_or_else(|| panic!("no {label} among {rows:?}")).1.centre();
        self.look().finger(9, Some(at)).finger(9, None)
    }

    fn begin(&mut self) -> &mut Self {
        for _ in 0..5 {
            if let Some(first) = self.rows().first() {
                self.thumb(&first.label);
            }
        }
        assert!(self.is_on(Screen::Playing));
        self
    }

    fn last_input(&mut self) -> Input {
        *self.wait(1).run().unwrap().so_far().unwrap().inputs.0.last().unwrap()
    }

    fn round_buttons(&self) -> Vec<&'static str> {
        self.touch_layout().unwrap().round_buttons().map(|(button, ..)| button.name).collect()
    }
}

#[test]
fn two_thumbs_run_and_jump_and_a_tap_between_ticks_counts() {
    let mut frontend = on_a_phone(Package::bundled(Kind::Platformer));
    assert_eq!(frontend.begin().round_buttons(), ["Jump", "Action"]);
    let (right, jump) = (vec2(135.0, 300.0), vec2(790.0, 312.0));
    frontend.finger(1, Some(right)).finger(2, Some(jump));
    assert_eq!(frontend.last_input(), [Button::RIGHT, Button::JUMP].into_iter().collect());
    frontend.finger(2, None).finger(1, Some(vec2(50.0, 250.0)));
    assert_eq!(frontend.last_input(), [Button::LEFT, Button::UP].into_iter().collect());
    frontend.finger(1, None).finger(2, Some(jump)).finger(2, None);
    assert_eq!(frontend.last_input(), Input::NONE.with(Button::JUMP));
    assert_eq!(frontend.last_input(), Input::NONE);
}

#[test]
fn the_buttons_are_those_of_the_abilities_in_use() {
    let buttons = |tuning: &str| {
        let mut package = package("", &[EASY]);
        package.game.tuning = triptych_core::base::format::from_ron("", tuning).unwrap();
        on_a_phone(package).begin().round_buttons()
    };
    assert_eq!(buttons("Shooter()"), ["Fire"]);
    assert_eq!(buttons("Shooter(hero: (focus: true, bombs: 2))"), ["Fire", "Focus", "Bomb"]);
}

#[test]
fn pause_lets_go_of_the_controls_and_its_menus_can_be_walked() {
    for kind in Kind::ALL {
        let mut frontend = on_a_phone(Package::bundled(kind));
        frontend.begin().finger(1, Some(vec2(135.0, 300.0))).wait(1);
        frontend.finger(2, Some(vec2(808.0, 36.0))).finger(2, None).finger(1, None);
        assert!(frontend.is_on(Screen::Paused));
        frontend.thumb("Options").thumb("Credits").thumb("Back").thumb("Controls").thumb("Back");
        assert_eq!(frontend.thumb("Back").begin().last_input().bits(), 0);
    }
}

#[test]
fn one_finger_sweeps_while_another_rings_the_bell() {
    let mut frontend = on_a_phone(Package::bundled(Kind::Stars));
    assert_eq!(frontend.begin().round_buttons(), ["Bell", "Lantern"]);
    let input =
        frontend.finger(1, Some(PHONE / 2.0)).finger(2, Some(vec2(716.0, 342.0))).last_input();
    assert!(input.holds(buttons::SWEEP) && input.holds(buttons::BELL));
    assert_eq!(input.pointer(), Some(frontend.scene().size / 2.0));
}

#[test]
fn a_name_is_typed_on_keys_on_the_screen() {
    let mut frontend = on_a_phone(package("", &[DOOMED]));
    frontend.begin().wait(400);
    ["A", "D", "X", "Erase", "A", "Space", "2"].into_iter().for_each(|key| _ = frontend.thumb(key));
    assert!(matches!(frontend.screen(), Some(Screen::NameEntry(entry)) if entry.name == "ADA 2"));
    assert!(matches!(frontend.thumb("OK").screen(), Some(Screen::Scores(_))));
}

#[test]
fn hints_name_the_device_that_was_last_used() {
    let mut frontend = on_a_phone(Package::bundled(Kind::Shooter));
    assert!(frontend.says("Left thumb") && !frontend.says("Turn your"));
    frontend.set_window_size(vec2(PHONE.y, PHONE.x));
    assert!(frontend.says("Turn your phone"));
    frontend.handle_event(InputEvent::Pad(0, "PadDown".into(), true));
    assert!(frontend.says("Pad South  fire      Start  pause"));
    frontend.tap("ArrowUp");
    assert!(frontend.says("Space  fire      Esc  pause") && !frontend.says("Turn your"));
}
