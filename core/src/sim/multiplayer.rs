//! What the rest of the product knows of a level with several players, whatever the game.

use crate::base::math::{Rect, Ticks};
use crate::base::rng::Rng;
use crate::scene::{Color, Scene};
use crate::sim::button::Button;
use crate::sim::input::Input;
use glam::IVec2;
use smallvec::SmallVec;
use smol_str::SmolStr;
use std::collections::VecDeque;

/// Names the key that a seat has a button on, if the player there is at this screen.
pub type SeatKeyLabels<'a> = &'a dyn Fn(usize, Button) -> Option<String>;

/// A world with two to four players.
pub trait Multiplayer {
    fn company(&self) -> Company;

    /// How it is played, in one line for the lobby.
    fn rules(&self) -> &'static str;

    /// What the results count of each player, when they play together.
    fn finds(&self) -> &'static str {
        "Treasure"
    }

    fn player(&self, seat: usize) -> Option<Player>;

    /// Best first.
    fn placings(&self) -> Vec<Placing>;

    /// A bot's input for the next tick.
    fn bot_input(&self, bot: &mut Bot) -> Input;

    /// What is shown on one screen: the screen of the player in a seat, or the one that all share.
    fn panes(&self, seen_by: Option<usize>, blend: f32) -> SmallVec<[Pane; 4]>;

    /// Draws what moves in one part of the level.
    fn draw_within(&self, view: Rect, blend: f32, scene: &mut Scene);

    /// Draws who is who over a pane, in the pane's own pixels.
    fn draw_tags(
        &self,
        pane: Pane,
        roll: &Roll,
        keys: SeatKeyLabels,
        blend: f32,
        scene: &mut Scene,
    );

    /// Draws how each player stands, over the whole screen.
    fn draw_roll(&self, roll: &Roll, scene: &mut Scene);
}

choices! {
    pub enum Player {
        Yellow = "Yellow",
        Orange = "Orange",
        Blue = "Blue",
        Green = "Green",
    }
}

impl Default for Player {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl Player {
    /// The name of a picture of the hero, in this colour.
    pub fn dress(self, picture: &'static str) -> SmolStr {
        match self {
            Self::Yellow => SmolStr::new_static(picture),
            Self::Orange | Self::Blue | Self::Green => {
                smol_str::format_smolstr!("{picture}/{}", self.label())
            }
        }
    }

    pub fn color(self) -> Color {
        [Color::GOLD, Color::hex(0xff9445), Color::SKY, Color::hex(0x8fdc6a)][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    Alone,
    Together,
    Battle,
}

/// What one player has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    pub treasure: u32,
    pub knockouts: u32,
    /// When the hero's last life went.
    pub out_at: Option<Ticks>,
    pub has_left: bool,
}

/// A line of the results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    pub seat: usize,
    pub player: Player,
    pub lives: u8,
    pub won: bool,
    pub tally: Tally,
}

/// A part of the screen, and the part of the level that it shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pane {
    pub into: Rect,
    pub shows: Rect,
    /// The one whom it follows, if it is only one's.
    pub seat: Option<usize>,
}

/// The players, as one screen shows them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roll {
    /// By seat. One with no name is called by the hero's colour.
    pub names: Vec<SmolStr>,
    /// Whose screen it is, unless they all share it.
    pub seen_by: Option<usize>,
}

impl Roll {
    pub fn name(&self, seat: usize, world: &dyn Multiplayer) -> SmolStr {
        let colour = || world.player(seat).map_or("", |player| player.label()).into();
        self.names.get(seat).filter(|name| !name.is_empty()).cloned().unwrap_or_else(colour)
    }
}

/// What a player for an empty seat remembers between ticks. The game does its thinking.
pub struct Bot {
    pub(crate) seat: usize,
    pub(crate) rng: Rng,
    /// The inputs that it has planned and not yet given.
    pub(crate) moves: VecDeque<Input>,
    /// Where its latest moves ended, newest first.
    pub(crate) been: VecDeque<IVec2>,
}

impl Bot {
    pub fn new(seat: usize, seed: u64) -> Self {
        let rng = Rng::new(seed.wrapping_mul(4).wrapping_add(seat as u64));
        Self { seat, rng, moves: VecDeque::new(), been: VecDeque::new() }
    }
}
