//! What a run starts with.

use crate::base::math::Ticks;
use crate::games::{platformer, stars};
use crate::model::kind::Kind;
use crate::schema::{Fields, range, ticks};

settings! {
    /// Everything but the level and the inputs that shapes a run.
    pub struct Setup {
        seed: u64 = 0, "Seed" => |_| false;
        /// Later laps are faster.
        lap: u32 = 1, "Lap", range(1.0, 999.0, "");
        /// Zero gives the game's own number.
        lives: u32 = 0, "Lives", range(0.0, 99.0, "");
        score: u32 = 0, "Score", range(0.0, u32::MAX as f32, "") => |_| false;
        /// Bosses start with the health at which this phase begins.
        phase: u32 = 1, "Boss phase", range(1.0, 16.0, "");
        /// The level runs this long before the hero arrives.
        skip: Ticks = 0, "Skip", ticks(0, 108_000) => |_| false;
        /// Nothing costs a life.
        invincible: bool = false, "Invincible";
        kit: stars::StarsLoadout = stars::StarsLoadout::default(), "Kit" => |_| false;
        outfit: platformer::Loadout = platformer::Loadout::default(), "Outfit" => |_| false;
    }
}

impl Setup {
    pub fn seeded(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn players(&self) -> usize {
        (self.outfit.players as usize).clamp(1, crate::sim::input::SEATS)
    }

    /// What a designer can set of it for a play-test of this kind of game.
    pub fn options(&mut self, kind: Kind) -> &mut dyn Fields {
        match kind {
            Kind::Shooter => self,
            Kind::Platformer => &mut self.outfit,
            Kind::Stars => &mut self.kit,
        }
    }

    /// Whether a win with this setup proves a level: any seed, and nothing else changed.
    pub fn is_fair(&self) -> bool {
        let mut plain = self.clone();
        // The names over its portals change nothing.
        plain.outfit.known.retain(|known| known.won);
        plain == Self::seeded(self.seed)
    }
}
