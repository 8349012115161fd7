//! What a window reports of keys, pointers and gamepads.

use super::controls::{Device, Key, device};
use triptych_core::Vec2;

#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    /// A real press or release, not the keyboard's repeat.
    Key(Key, bool),
    /// The same, on the gamepad with this number.
    Pad(usize, Key, bool),
    Typed(String),
    /// The keyboard's repeat of Backspace.
    Erase,
    /// In the scene's coordinates.
    Pointer(Vec2),
    Click(Vec2),
    /// A finger, by its number, and where it is unless it has been lifted.
    Touch(u64, Option<Vec2>),
    /// How far a gamepad's stick leans.
    Stick(Vec2),
    FocusLost,
}

impl InputEvent {
    /// The device that it shows the player to have taken up.
    pub fn device(&self) -> Option<Device> {
        match self {
            Self::Key(key, true) | Self::Pad(_, key, true) => Some(device(key)),
            Self::Touch(_, Some(_)) => Some(Device::Touch),
            _ => None,
        }
    }

    /// A tap of the wheel, once `scrolled` has come to a whole notch.
    pub fn notch(scrolled: &mut f32) -> impl Iterator<Item = Self> + use<> {
        let turned = (scrolled.abs() >= 1.0)
            .then(|| if std::mem::take(scrolled) > 0.0 { "WheelUp" } else { "WheelDown" });
        turned.into_iter().flat_map(|key| [true, false].map(|down| Self::Key(key.into(), down)))
    }
}
