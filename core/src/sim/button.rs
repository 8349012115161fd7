//! A game's buttons. Each kind of game declares its own, beside the few that any may share.

use crate::model::kind::Kind;
use serde::de::{EnumAccess, Error, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// A letter's place here is its bit in an input, and its place in a replay's spelling.
/// `Q` is of a player who has left.
pub(crate) const LETTERS: &[u8; 26] = b"LRFSCBGTNWUDJAXQEHIKMOPVYZ";

pub(crate) const fn bit_of(letter: char) -> Option<u32> {
    let mut index = 0;
    while index < LETTERS.len() {
        if LETTERS[index] as char == letter {
            return Some(1 << index);
        }
        index += 1;
    }
    None
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Button {
    pub(crate) bit: u32,
    /// As the options show it, and as saved settings spell it.
    pub name: &'static str,
    /// By their positions, as on the web.
    pub default_keys: &'static [&'static str],
}

impl Button {
    pub const LEFT: Self = Self::new("Left", 'L', &["ArrowLeft", "KeyA", "PadLeft"]);
    pub const RIGHT: Self = Self::new("Right", 'R', &["ArrowRight", "KeyD", "PadRight"]);
    pub const UP: Self = Self::new("Up", 'U', &["ArrowUp", "KeyW", "PadUp"]);
    pub const DOWN: Self = Self::new("Down", 'D', &["ArrowDown", "KeyS", "PadDown"]);
    pub const JUMP: Self = Self::new("Jump", 'J', &["Space", "PadSouth"]);
    pub const ACTION: Self = Self::new("Action", 'A', &["KeyX", "PadWest"]);
    pub const SHOOT: Self = Self::new("Shoot", 'X', &["KeyC", "PadEast"]);

    /// `letter` spells it in replays. It need differ only from those of its own game's buttons.
    pub const fn new(
        name: &'static str,
        letter: char,
        default_keys: &'static [&'static str],
    ) -> Self {
        assert!(letter != 'Q', "Q is of a player who has left");
        Self { bit: bit_of(letter).expect("a capital letter"), name, default_keys }
    }

    /// Every game's buttons. Those that games share come more than once.
    pub fn all() -> impl Iterator<Item = Self> {
        Kind::ALL.into_iter().flat_map(|kind| kind.buttons().iter().copied())
    }
}

/// It is written as a bare name, as an enum's variant is.
impl Serialize for Button {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("Button", self.bit, self.name)
    }
}

impl<'de> Deserialize<'de> for Button {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Button", &[], ByName)
    }
}

struct ByName;

impl<'de> Visitor<'de> for ByName {
    type Value = Button;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a button's name")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Button, A::Error> {
        let (name, variant) = crate::base::format::variant_name(data)?;
        variant.unit_variant()?;
        let button = Button::all().find(|button| button.name == name);
        button.ok_or_else(|| A::Error::custom(format!("no button is called {name}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::format::{from_ron, to_ron};

    #[test]
    fn no_two_buttons_of_a_game_share_a_letter() {
        for kind in Kind::ALL {
            let bits = kind.buttons().iter().fold(0, |bits, button| bits | button.bit);
            assert_eq!(bits.count_ones() as usize, kind.buttons().len(), "{kind:?}");
        }
    }

    #[test]
    fn each_button_is_read_back_by_its_name() {
        for button in Button::all() {
            assert_eq!(to_ron(&button, 0), button.name);
            assert_eq!(from_ron::<Button>("", button.name).unwrap(), button);
        }
        assert!(from_ron::<Button>("", "Fly").unwrap_err().to_string().contains("Fly"));
    }
}
