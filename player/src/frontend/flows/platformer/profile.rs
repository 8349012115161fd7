//! One player's way through a platformer: what has been won, where the hero is, and a level in mid-play.

use crate::saves::{Records, Saved, Versions};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use triptych_core::SmolStr;
use triptych_core::base::format::Version;
use triptych_core::base::id::Id;
use triptych_core::sim::cheat::Cheat;
use triptych_core::sim::replay::Replay;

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
        Self::ALL.into_iter().zip(all).find(|(code, _)| *code == cheat).map(|(_, toggle)| toggle)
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
    pub won: Records,
    /// How much treasure has been found in each hub.
    #[serde(default, skip_serializing_if = "Records::is_empty")]
    pub found: Records,
    /// Which treasure that is. It stays taken.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub taken: BTreeMap<SmolStr, BTreeSet<Id>>,
    /// The game's variables that are not at their starts, as the level that the hero is in began.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub variables: BTreeMap<Id, i32>,
    /// The level that the hero is in, and the one before it.
    #[serde(default)]
    pub at: SmolStr,
    #[serde(default)]
    pub from: SmolStr,
    /// The hubs that the hero has come through, from the main one on.
    #[serde(default)]
    pub hubs: Vec<SmolStr>,
    #[serde(default)]
    pub cheats: Toggles,
    /// The level that the hero is in, so far.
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

    pub fn treasure_in(&self, file: &str) -> u32 {
        self.won.get(file).max(self.found.get(file)).copied().unwrap_or(0)
    }

    fn route(&self) -> (&SmolStr, &SmolStr, &[SmolStr]) {
        (&self.at, &self.from, &self.hubs)
    }

    fn has_the_place_of(&self, other: &Self) -> bool {
        (self.route(), self.lives, &self.run) == (other.route(), other.lives, &other.run)
    }
}

impl Saved for Profile {
    /// Wins add up, but the hero can be in only one place. If both windows have played, ours takes
    /// it only by having won or changed level: one that is merely being closed gives way.
    fn merge(&mut self, versions: Versions<Self>) -> Self {
        let Versions { held, seen, stored } = &versions;
        let has_moved_on = self.route() != held.route() || self.won != held.won;
        let keeps_place =
            has_moved_on || (!self.has_the_place_of(held) && stored.has_the_place_of(seen));
        self.won = versions.records(self, |profile| &profile.won, u32::max);
        self.found = versions.records(self, |profile| &profile.found, u32::max);
        // Of two windows' treasure, what is kept is that of the one that found more.
        let mut taken = BTreeMap::new();
        for (hub, found) in &self.found {
            let mut both = [&self.taken, &stored.taken].into_iter().filter_map(|all| all.get(hub));
            let kept = both.find(|ids| ids.len() == *found as usize).or(self.taken.get(hub));
            taken.extend(kept.map(|ids| (hub.clone(), ids.clone())));
        }
        let cheats = Toggles {
            open_gates: versions.latest(self, |profile| &profile.cheats.open_gates),
            invincible: versions.latest(self, |profile| &profile.cheats.invincible),
            shows_secrets: versions.latest(self, |profile| &profile.cheats.shows_secrets),
        };
        let place = if keeps_place { self.clone() } else { versions.stored };
        Self { won: self.won.clone(), found: self.found.clone(), taken, cheats, ..place }
    }
}
