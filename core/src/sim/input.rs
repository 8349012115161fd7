//! What one player does in one tick. The same record serves play and replay.

use crate::sim::button::{Button, LETTERS, bit_of};
use crate::sim::cheat::Cheat;
use glam::{Vec2, vec2};
use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

/// The buttons that are held, and where the hand is. Presses are worked out by the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    buttons: u32,
    pointer: Option<[i16; 2]>,
    /// Its code has just been typed.
    cheat: Option<Cheat>,
}

static ANY_BUTTON: LazyLock<u32> = LazyLock::new(|| Input::from_iter(Button::all()).buttons);

pub const SEATS: usize = 4;

/// Every seat's input for one tick.
pub type FrameInputs = [Input; SEATS];

/// A world keeps its last input to tell presses by, and a cheat is no part of that.
impl Hash for Input {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.buttons, self.pointer).hash(state);
    }
}

impl Input {
    pub const NONE: Self = Self { buttons: 0, pointer: None, cheat: None };

    /// Of a player who has left the match.
    pub const GONE: Self = Self { buttons: bit_of('Q').expect("it is a letter"), ..Self::NONE };

    /// Only the buttons, which is all that is sent over a network.
    pub fn bits(self) -> u32 {
        self.buttons
    }

    /// Bits that are no button's are dropped.
    pub fn of_bits(buttons: u32) -> Self {
        Self { buttons: buttons & *ANY_BUTTON, ..Self::NONE }
    }

    /// The buttons, as a replay spells them.
    pub fn letters(self) -> impl Iterator<Item = char> {
        let held = (0..).zip(LETTERS).filter(move |(bit, _)| self.buttons >> bit & 1 == 1);
        held.map(|(_, letter)| char::from(*letter))
    }

    /// Nothing, if a letter is no button's.
    pub fn of_letters(letters: &str) -> Option<Self> {
        let buttons = letters.chars().try_fold(0, |bits, letter| Some(bits | bit_of(letter)?))?;
        Some(Self::of_bits(buttons)).filter(|input| input.buttons == buttons)
    }

    pub const fn with(self, button: Button) -> Self {
        Self { buttons: self.buttons | button.bit, ..self }
    }

    /// With the pointer at the whole pixel nearest to this place.
    pub fn pointing(self, at: Vec2) -> Self {
        Self { pointer: Some(at.round().to_array().map(|value| value as i16)), ..self }
    }

    pub fn pointer(self) -> Option<Vec2> {
        self.pointer.map(|[x, y]| vec2(x.into(), y.into()))
    }

    pub fn cheating(self, cheat: Option<Cheat>) -> Self {
        Self { cheat, ..self }
    }

    pub fn cheat(self) -> Option<Cheat> {
        self.cheat
    }

    pub fn holds(self, button: Button) -> bool {
        self.with(button) == self
    }

    /// The buttons that are held now, and were not `before`.
    pub fn since(self, before: Self) -> Self {
        Self { buttons: self.buttons & !before.buttons, ..self }
    }

    /// -1 for up, 1 for down, 0 for both or neither.
    pub fn downward(self) -> i32 {
        i32::from(self.holds(Button::DOWN)) - i32::from(self.holds(Button::UP))
    }

    /// -1 for left, 1 for right, 0 for both or neither.
    pub fn sideways(self) -> i32 {
        i32::from(self.holds(Button::RIGHT)) - i32::from(self.holds(Button::LEFT))
    }
}

impl FromIterator<Button> for Input {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, Self::with)
    }
}
