//! One player's way through a platformer: what he has won, where he is, and a level in mid-play.

use crate::saves::Saved;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use triptych_core::SmolStr;
use triptych_core::cheat::Cheat;
use triptych_core::format::Version;
use triptych_core::replay::Replay;

pub const PROFILES: u8 = 3;

/// The cheats that are kept in saves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Toggles {
    pub open_gates: bool,
    pub invincible: bool,
    pub shows_secrets: bool,
}

impl Toggles {
    const ALL: [Cheat; 3] = [Cheat::OpenGates, Cheat::Invincible, Cheat::ShowSecrets];

    pub fn of(&mut self, cheat: Cheat) -> Option<&mut bool> {
        let all = [&mut self.open_gates, &mut self.invincible, &mut self.shows_secrets];
        Self::ALL.into_iter().zip(all).find(|(own, _)| *own == cheat).map(|(_, toggle)| toggle)
    }

    /// The cheats that would bring a recorded run's toggles to these.
    pub fn since(mut self, run: &Replay) -> Vec<Cheat> {
        let outfit = &run.setup.outfit;
        let (open_gates, invincible, shows_secrets) =
            (outfit.open_gates, outfit.invincible, outfit.shows_secrets);
        let mut then = Self { open_gates, invincible, shows_secrets };
        for cheat in run.inputs.0.iter().filter_map(|input| input.cheat()) {
            if let Some(toggle) = then.of(cheat) {
                *toggle ^= true;
            }
        }
        Self::ALL.into_iter().filter(|cheat| self.of(*cheat) != then.of(*cheat)).collect()
    }
}

/// Levels go by their files' names. One that the game no longer has is remembered, and ignored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    format: Version,
    /// With none, the game's own number.
    #[serde(default)]
    pub lives: u32,
    /// The most treasure that each mission has been won with.
    #[serde(default)]
    pub won: BTreeMap<SmolStr, u32>,
    /// The level that he is in, and the one that he came from.
    #[serde(default)]
    pub at: SmolStr,
    #[serde(default)]
    pub from: SmolStr,
    /// The hubs that he has come through, from the main one on.
    #[serde(default)]
    pub hubs: Vec<SmolStr>,
    #[serde(default)]
    pub cheats: Toggles,
    /// The level that he is in, so far.
    #[serde(default)]
    pub run: Option<Replay>,
}

impl Profile {
    /// `slot` counts from 0.
    pub fn file(slot: u8) -> String {
        format!("profile-{}.ron", slot % PROFILES + 1)
    }

    pub fn is_begun(&self) -> bool {
        !self.at.is_empty()
    }
}

impl Saved for Profile {}
