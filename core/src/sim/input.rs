//! What one player does in one tick. The same record serves play and replay.

use crate::sim::cheat::Cheat;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Button {
    Left,
    Right,
    Fire,
    Sweep,
    Spell,
    Bell,
    Gravity,
    Lantern,
    Narrow,
    Widen,
    Up,
    Down,
    Jump,
    Action,
    Shoot,
}

impl Button {
    pub const ALL: [Self; 15] = {
        use Button::*;
        [
            Left, Right, Fire, Sweep, Spell, Bell, Gravity, Lantern, Narrow, Widen, Up, Down, Jump,
            Action, Shoot,
        ]
    };

    /// How a replay spells it.
    pub fn letter(self) -> char {
        ['L', 'R', 'F', 'S', 'C', 'B', 'G', 'T', 'N', 'W', 'U', 'D', 'J', 'A', 'X'][self as usize]
    }
}

/// The buttons that are held, and where the hand is. Presses are worked out by the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    buttons: u16,
    pointer: Option<[i16; 2]>,
    /// Its code has just been typed.
    cheat: Option<Cheat>,
}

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
    pub const GONE: Self = Self { buttons: 1 << 15, ..Self::NONE };

    /// Only the buttons, which is all that is sent over a network.
    pub fn bits(self) -> u16 {
        self.buttons
    }

    pub fn of_bits(buttons: u16) -> Self {
        Self { buttons: buttons & !Self::GONE.buttons, ..Self::NONE }
    }

    pub const fn with(self, button: Button) -> Self {
        Self { buttons: self.buttons | 1 << button as u16, ..self }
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
        i32::from(self.holds(Button::Down)) - i32::from(self.holds(Button::Up))
    }

    /// -1 for left, 1 for right, 0 for both or neither.
    pub fn sideways(self) -> i32 {
        i32::from(self.holds(Button::Right)) - i32::from(self.holds(Button::Left))
    }
}

impl FromIterator<Button> for Input {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, Self::with)
    }
}
