//! Gifts that destroyed enemies may leave.

use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::schema::{CHANCE, range, speed, ticks};

/// Drawn and caught at this size, in pixels.
pub(crate) const SIZE: f32 = 32.0;

settings! {
    pub struct PickupTuning {
        /// How fast pickups fall.
        fall: f32 = 2.0, "Fall", speed(0.25, 20.0);
        /// How long rapid fire and spread last.
        lasts: Ticks = 600, "Lasts", ticks(1, 36_000);
        /// The wait after each shot with rapid fire.
        rapid_reload: Ticks = 12, "Rapid reload", ticks(1, 600);
        /// How far spread's two extra shots lean.
        spread_angle: f32 = 12.0, "Spread angle", range(1.0, 80.0, "°");
    }
}

settings! {
    /// Each is a destroyed enemy's chance to leave that pickup.
    pub struct Drops {
        /// A destroyed enemy's chance to leave rapid fire. Zero is never.
        rapid: u32 = 0, "Rapid fire", CHANCE;
        /// Its chance to leave three-way fire.
        spread: u32 = 0, "Spread", CHANCE;
        /// Its chance to leave a shield, which takes one hit.
        shield: u32 = 0, "Shield", CHANCE;
        /// Its chance to leave a life.
        life: u32 = 0, "Life", CHANCE;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pickup {
    Rapid,
    Spread,
    Shield,
    Life,
}

impl Pickup {
    pub fn picture(self) -> &'static str {
        match self {
            Self::Rapid => "pickup_rapid",
            Self::Spread => "pickup_spread",
            Self::Shield => "pickup_shield",
            Self::Life => "pickup_life",
        }
    }
}

impl Drops {
    pub(crate) fn roll(&self, rng: &mut Rng) -> Vec<Pickup> {
        let chances = [
            (self.rapid, Pickup::Rapid),
            (self.spread, Pickup::Spread),
            (self.shield, Pickup::Shield),
            (self.life, Pickup::Life),
        ];
        chances
            .into_iter()
            .filter(|(one_in, _)| rng.one_in(*one_in))
            .map(|(_, pickup)| pickup)
            .collect()
    }
}
