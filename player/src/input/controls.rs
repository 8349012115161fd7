//! From keys and gamepad buttons to a game's buttons and a menu's moves.
//!
//! A key is named for its position, as on the web: `KeyA`, `ArrowLeft`, `Space`. A gamepad's
//! buttons are named in the same way: `PadSouth`, `PadLeft`.

use super::layout;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use triptych_core::base::sort::SharedSort;
use triptych_core::model::kind::Kind;
use triptych_core::sim::button::Button;
use triptych_core::sim::cheat::{Cheat, Speller, Spelt};
use triptych_core::sim::input::Input;
use triptych_core::sim::multiplayer::Multiplayer;
use triptych_core::{SmolStr, Vec2};

pub type Key = SmolStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Device {
    Mouse,
    #[default]
    Keyboard,
    Pad,
    Touch,
}

impl Device {
    /// The name of what pauses a game.
    pub fn pause_label(self) -> &'static str {
        if self == Self::Pad { "Start" } else { "Esc" }
    }
}

pub fn device(key: &str) -> Device {
    match key {
        _ if key.starts_with("Pad") => Device::Pad,
        _ if key.starts_with("Mouse") || key.starts_with("Wheel") => Device::Mouse,
        _ => Device::Keyboard,
    }
}

pub fn is_on_a_pad(key: &str) -> bool {
    device(key) == Device::Pad
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
    Choose,
    Back,
    Pause,
}

impl Move {
    /// Menus cannot be rebound, so that nobody is locked out of them.
    pub fn of(key: &str) -> Option<Self> {
        Some(match key {
            "ArrowUp" | "PadUp" => Self::Up,
            "ArrowDown" | "PadDown" => Self::Down,
            "ArrowLeft" | "PadLeft" => Self::Left,
            "ArrowRight" | "PadRight" => Self::Right,
            "Enter" | "NumpadEnter" | "PadSouth" => Self::Choose,
            "PadEast" => Self::Back,
            "Escape" | "PadStart" => Self::Pause,
            _ => return None,
        })
    }
}

/// The buttons that have been moved from their usual keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Button, Vec<Key>>);

impl FromIterator<(Button, Vec<Key>)> for Bindings {
    fn from_iter<I: IntoIterator<Item = (Button, Vec<Key>)>>(keys: I) -> Self {
        Self(keys.into_iter().collect())
    }
}

impl Bindings {
    pub fn keys(&self, button: Button) -> Vec<Key> {
        self.0
            .get(&button)
            .cloned()
            .unwrap_or_else(|| button.default_keys.iter().map(Key::new).collect())
    }

    /// Replaces the button's keys on that device. Whichever of the game's `buttons` had the key,
    /// and no other there, gets the old ones.
    pub fn bind(&mut self, button: Button, key: &Key, buttons: &[Button]) {
        let same_device = |other: &Key| device(other) == device(key);
        let old: Vec<Key> = self.keys(button).into_iter().filter(same_device).collect();
        for &other in buttons {
            let mut keys = self.keys(other);
            if other == button {
                keys.retain(|bound| !same_device(bound));
                keys.push(key.clone());
            } else if keys.extract_if(.., |bound| bound == key).count() > 0
                && !keys.iter().any(same_device)
            {
                keys.extend(old.iter().cloned());
            }
            keys.shared_sort_by_key(|key| device(key));
            self.0.insert(other, keys);
        }
    }

    /// The name of the first key that a button is on.
    pub fn label(&self, button: Button) -> String {
        self.keys(button).first().map_or(String::new(), |key| key_label(key))
    }

    /// What a button of this kind of game is called to one who plays on `device`.
    pub fn label_on(&self, device: Device, kind: Kind, button: Button) -> String {
        let on_a_pad = self.keys(button).into_iter().find(|key| is_on_a_pad(key));
        match (device, on_a_pad) {
            (Device::Touch, _)
                if kind.info().pointer.as_ref().is_some_and(|it| it.pinch_in == button) =>
            {
                "Pinching".into()
            }
            (Device::Touch, _) => button_face(button).into(),
            (Device::Pad, Some(key)) => key_label(&key),
            (Device::Pad | Device::Mouse | Device::Keyboard, _) => self.label(button),
        }
    }
}

/// What a button on the screen has written on it.
pub fn button_face(button: Button) -> &'static str {
    match button {
        Button::LEFT => "←",
        Button::RIGHT => "→",
        Button::UP => "↑",
        Button::DOWN => "↓",
        _ => button.name,
    }
}

/// A key's name as a player would say it.
pub fn key_label(key: &str) -> String {
    match key {
        _ if let Some(letter) = layout::printed_on(key) => letter.into(),
        "ArrowLeft" => "←".into(),
        "ArrowRight" => "→".into(),
        "ArrowUp" => "↑".into(),
        "ArrowDown" => "↓".into(),
        "MouseLeft" => "Click".into(),
        "MouseRight" => "Right-click".into(),
        "MouseMiddle" => "Middle-click".into(),
        "WheelUp" => "Wheel ↑".into(),
        "WheelDown" => "Wheel ↓".into(),
        _ => key.trim_start_matches("Key").trim_start_matches("Digit").replace("Pad", "Pad "),
    }
}

/// The keys that are down.
#[derive(Debug, Default)]
pub struct InputState {
    down: BTreeSet<Key>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: BTreeSet<Key>,
    /// In the scene's coordinates.
    pub pointer: Option<Vec2>,
    /// Where the game was last told that the pointer is.
    given: Option<Vec2>,
    /// How far a gamepad's stick leans.
    pub stick: Vec2,
    /// What fingers hold, whatever the keys are.
    pub touched: Input,
    /// Buttons that have been pressed on the screen since the last tick.
    pressed: Input,
    last_pressed: Key,
    speller: Speller,
    /// One is given in each tick.
    cheats: VecDeque<Cheat>,
}

impl InputState {
    pub fn set(&mut self, key: &Key, down: bool) {
        if down {
            self.down.insert(key.clone());
            self.tapped.insert(key.clone());
            self.last_pressed = key.clone();
        } else {
            self.down.remove(key);
        }
    }

    /// The cheats whose codes this completes. A key that carries on a code stops being a control.
    pub fn typed(&mut self, text: &str) -> Vec<Cheat> {
        let spelt: Vec<_> = text.chars().map(|letter| self.speller.typed(letter)).collect();
        if spelt.iter().any(|letter| *letter != Spelt::Nothing)
            && self.last_pressed.starts_with("Key")
        {
            self.down.remove(&self.last_pressed);
            self.tapped.remove(&self.last_pressed);
        }
        spelt
            .into_iter()
            .filter_map(|letter| if let Spelt::Whole(cheat) = letter { Some(cheat) } else { None })
            .collect()
    }

    pub fn cheat(&mut self, cheat: Cheat) {
        self.cheats.push_back(cheat);
    }

    pub fn tap(&mut self, button: Button) {
        self.pressed = self.pressed.with(button);
    }

    /// Fingers now hold these. One that is lifted before the next tick still counts.
    pub fn touch(&mut self, held: Input) {
        let before = std::mem::replace(&mut self.touched, held);
        Button::all()
            .filter(|it| held.holds(*it) && !before.holds(*it))
            .for_each(|it| self.tap(it));
    }

    /// The pointer is at a new place, and did not pass the places between.
    pub fn land(&mut self, at: Vec2) {
        (self.pointer, self.given) = (Some(at), Some(at));
    }

    pub fn forget_taps(&mut self) {
        self.pressed = Input::NONE;
        self.tapped.clear();
    }

    /// The input for one tick. The pointer's way is shared among the ticks that this frame has
    /// left, or a slow display would turn a steady hand into jerks that fling things.
    pub fn take(&mut self, bindings: &Bindings, due: Due) -> Input {
        /// In pixels a tick, at full lean.
        const STICK_SPEED: f32 = 11.0;
        let (kind, scene) = (due.kind, due.size);
        if self.stick != Vec2::ZERO {
            let moved = self.pointer.unwrap_or(scene / 2.0)
                + self.stick * self.stick.length() * STICK_SPEED;
            self.pointer = Some(moved.clamp(Vec2::ZERO, scene));
        }
        self.given =
            self.pointer.map(|at| self.given.unwrap_or(at).lerp(at, 1.0 / due.left as f32));
        let tapped = std::mem::take(&mut self.tapped);
        let pressed = std::mem::take(&mut self.pressed);
        let held = |button: &Button| {
            pressed.holds(*button)
                || self.touched.holds(*button)
                || bindings
                    .keys(*button)
                    .iter()
                    .any(|key| self.down.contains(key) || tapped.contains(key))
        };
        let input = Input::from_iter(kind.buttons().iter().copied().filter(held))
            .cheating(self.cheats.pop_front());
        self.given.filter(|_| kind.info().pointer.is_some()).map_or(input, |at| input.pointing(at))
    }
}

/// A tick that needs its input.
#[derive(Clone, Copy)]
pub struct Due<'a> {
    /// Its number in the recording.
    pub tick: usize,
    /// How many ticks this frame still has, this one included.
    pub left: u32,
    pub kind: Kind,
    pub size: Vec2,
    /// Whose input it is.
    pub seat: usize,
    /// The world, if there are several players.
    pub party: Option<&'a dyn Multiplayer>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_core::games::shooter::FIRE_BUTTON;

    fn due(kind: Kind, left: u32) -> Due<'static> {
        Due { tick: 0, left, kind, size: Vec2::splat(40.0), seat: 0, party: None }
    }

    #[test]
    fn a_frames_pointer_movement_is_shared_among_its_ticks() {
        let mut held = InputState {
            given: Some(Vec2::ZERO),
            pointer: Some(Vec2::X * 30.0),
            ..InputState::default()
        };
        let xs = [3, 2, 1].map(|left| {
            held.take(&Bindings::default(), due(Kind::Stars, left)).pointer().unwrap().x
        });
        assert_eq!(xs, [10.0, 20.0, 30.0]);
    }

    #[test]
    fn a_tap_between_two_ticks_counts_once() {
        let (mut held, bindings) = (InputState::default(), Bindings::default());
        held.set(&"Space".into(), true);
        held.set(&"Space".into(), false);
        assert!(held.take(&bindings, due(Kind::Shooter, 1)).holds(FIRE_BUTTON));
        assert_eq!(held.take(&bindings, due(Kind::Shooter, 1)), Input::NONE);
    }

    #[test]
    fn taking_another_buttons_only_key_swaps_them() {
        let mut bindings = Bindings::default();
        bindings.bind(Button::LEFT, &"Space".into(), Kind::Shooter.buttons());
        assert_eq!(bindings.keys(Button::LEFT), ["Space", "PadLeft"]);
        assert_eq!(bindings.keys(FIRE_BUTTON), ["ArrowLeft", "KeyA", "PadSouth"]);
    }

    #[test]
    fn a_stick_moves_the_pointer_within_the_scene() {
        let mut held = InputState { stick: Vec2::X, ..InputState::default() };
        let mut pointer = || held.take(&Bindings::default(), due(Kind::Stars, 1)).pointer();
        assert_eq!(
            [pointer(), pointer()],
            [Some(Vec2::new(31.0, 20.0)), Some(Vec2::new(40.0, 20.0))]
        );
    }
}
