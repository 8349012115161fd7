//! What a run is started with.

use crate::base::id::Link;
use crate::games::platformer::objects::Machine;
use crate::model::game::is_same_file;
use crate::schema::{Fields, Target, Text, range};
use crate::sim::multiplayer::Player;
use crate::sim::rules::SavedVariable;
use glam::Vec2;
use smol_str::SmolStr;

/// What the hero begins a level with.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Loadout {
    /// In place of the level's start.
    #[field(label = "Position", shown = false)]
    pub at: Option<Vec2>,
    /// Bots play the others, until someone presses J or a gamepad's button.
    #[field(default = 1, spec = range(1.0, 4.0, ""))]
    pub players: u32,
    /// By seat, where they are not in the usual order.
    #[field(shown = false)]
    pub colours: Vec<Player>,
    /// Nothing but falling out costs a life.
    pub invincible: bool,
    #[field(spec = range(0.0, 20_000.0, ""))]
    pub treasure: u32,
    /// So many of each colour.
    #[field(spec = range(0.0, 99.0, ""))]
    pub keys: u32,
    #[field(spec = range(0.0, 99.0, ""))]
    pub dynamite: u32,
    #[field(spec = range(0.0, 10.0, ""))]
    pub glue: u32,
    /// Personal bombs.
    #[field(label = "Bombs", spec = range(0.0, 10.0, ""))]
    pub mines: u32,
    #[field(label = "Riding")]
    pub rides: bool,
    #[field(label = "Vehicle", default = Machine::Helicopter, shown = self.rides)]
    pub machine: Machine,
    #[field(label = "Gates open")]
    pub open_gates: bool,
    /// Shows invisible blocks, secret passages, disguises and hidden portals.
    #[field(label = "Secrets shown")]
    pub shows_secrets: bool,
    /// The hero begins at the portal to this level, if there is one.
    #[field(spec = Text::Level, shown = false)]
    pub from: SmolStr,
    #[field(label = "Levels", shown = false)]
    pub known: Vec<LevelProgress>,
    /// The game's variables that earlier levels have changed.
    #[field(shown = false)]
    pub variables: Vec<SavedVariable>,
    /// The treasure that was found on earlier visits to a hub.
    #[field(spec = Target::Object(&["treasure"]), shown = false)]
    pub found: Vec<Link>,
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

/// What one level is told of another that it names.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct LevelProgress {
    #[field(label = "Level", spec = Text::Level)]
    pub file: SmolStr,
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    /// For a hub: every mission that it shows has been.
    pub won: bool,
    /// With all its treasure: for a hub, its own too.
    pub perfect: bool,
    /// For the first time, just now.
    pub just_won: bool,
}

impl LevelProgress {
    /// A level of which nothing is told goes by its file's name.
    pub(crate) fn among(known: &[Self], file: &SmolStr) -> Self {
        let unknown = || Self { name: file.trim_end_matches(".ron").into(), ..Self::default() };
        known
            .iter()
            .find(|progress| is_same_file(&progress.file, file))
            .cloned()
            .unwrap_or_else(unknown)
    }
}
