//! What a run starts with.

use crate::base::math::Ticks;
use crate::games::{platformer, stars};
use crate::model::level::Level;
use crate::schema::{Fields, range, ticks};

/// Everything but the level and the inputs that shapes a run.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Setup {
    #[field(shown = false)]
    pub seed: u64,
    /// Later laps are faster.
    #[field(default = 1, spec = range(1.0, 999.0, ""))]
    pub lap: u32,
    /// 0 gives the game's own number.
    #[field(spec = range(0.0, 99.0, "").zero_is("The game's own"))]
    pub lives: u32,
    #[field(spec = range(0.0, u32::MAX as f32, ""), shown = false)]
    pub score: u32,
    /// Bosses start with the health at which this phase begins.
    #[field(label = "Boss phase", default = 1, spec = range(1.0, 16.0, ""))]
    pub phase: u32,
    /// The power levels that the hero has gained already.
    #[field(label = "Extra power", spec = range(0.0, 15.0, ""))]
    pub power: u32,
    /// The level runs this long before the hero arrives.
    #[field(spec = ticks(0, 108_000), shown = false)]
    pub skip: Ticks,
    /// Nothing costs a life.
    pub invincible: bool,
    #[field(shown = false)]
    pub kit: stars::StarsLoadout,
    #[field(shown = false)]
    pub outfit: platformer::Loadout,
}

impl Setup {
    pub fn seeded(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn players(&self) -> usize {
        (self.outfit.players as usize).clamp(1, crate::sim::input::SEATS)
    }

    /// Whether a win with this setup proves a level: any seed, and any kit that the level offers.
    pub fn is_fair(&self, level: &Level) -> bool {
        let is_on_offer = level.settings.get().is_some_and(|moon| self.kit.is_on_offer(moon));
        let kit = if is_on_offer { Default::default() } else { self.kit.clone() };
        Self { kit, ..self.clone() }.is_plain()
    }

    /// Whether nothing but its seed has been changed.
    pub fn is_plain(&self) -> bool {
        let mut plain = self.clone();
        // The names over its portals change nothing.
        plain.outfit.known.retain(|known| known.won);
        plain == Self::seeded(self.seed)
    }
}
