//! What a run is started with.

use crate::games::platformer::LevelProgress;
use crate::games::platformer::objects::{Machine, Player};
use crate::schema::{Text, range};
use glam::Vec2;
use smol_str::SmolStr;

settings! {
    /// What the hero begins a level with.
    pub struct Loadout {
        /// In place of the level's start.
        at: Option<Vec2> = None, "Position" => |_| false;
        /// Bots play the others, until someone presses J or a gamepad's button.
        players: u32 = 1, "Players", range(1.0, 4.0, "");
        /// By seat, where they are not in the usual order.
        colours: Vec<Player> = Vec::new(), "Colours" => |_| false;
        /// Nothing but falling out costs a life.
        invincible: bool = false, "Invincible";
        treasure: u32 = 0, "Treasure", range(0.0, 20_000.0, "");
        /// So many of each colour.
        keys: u32 = 0, "Keys", range(0.0, 99.0, "");
        dynamite: u32 = 0, "Dynamite", range(0.0, 99.0, "");
        glue: u32 = 0, "Glue", range(0.0, 10.0, "");
        /// Personal bombs.
        mines: u32 = 0, "Bombs", range(0.0, 10.0, "");
        rides: bool = false, "Riding";
        machine: Machine = Machine::Helicopter, "Vehicle" => |outfit| outfit.rides;
        open_gates: bool = false, "Gates open";
        /// Shows invisible blocks, secret passages, disguises and hidden portals.
        shows_secrets: bool = false, "Secrets shown";
        /// The hero begins at the portal to this level, if there is one.
        from: SmolStr = SmolStr::default(), "From", Text::Level => |_| false;
        known: Vec<LevelProgress> = Vec::new(), "Levels" => |_| false;
    }
}

impl Loadout {
    /// Each seat's colour: the one asked for, or else the first that is free.
    pub fn seats(&self) -> Vec<Player> {
        let mut seats = Vec::new();
        for colour in self.colours.iter().chain(&Player::ALL) {
            if !seats.contains(colour) {
                seats.push(*colour);
            }
        }
        seats.truncate(self.players.max(1) as usize);
        seats
    }
}
