//! Gifts that destroyed enemies may leave.

use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::schema::{CHANCE, Fields, range, speed, ticks};

/// Drawn and caught at this size, in pixels.
pub(crate) const SIZE: f32 = 32.0;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct PickupTuning {
    /// How fast pickups fall.
    #[field(default = 2.0, spec = speed(0.25, 20.0))]
    pub fall: f32,
    /// How long rapid fire and spread last.
    #[field(default = 600, spec = ticks(1, 36_000))]
    pub lasts: Ticks,
    /// The wait after each shot with rapid fire.
    #[field(default = 12, spec = ticks(1, 600))]
    pub rapid_reload: Ticks,
    /// How far spread's two extra shots lean.
    #[field(default = 12.0, spec = range(1.0, 80.0, "°"))]
    pub spread_angle: f32,
}

/// Each is a destroyed enemy's chance to leave that pickup.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Drops {
    /// A destroyed enemy's chance to leave rapid fire. Zero is never.
    #[field(label = "Rapid fire", spec = CHANCE)]
    pub rapid: u32,
    /// Its chance to leave three-way fire.
    #[field(spec = CHANCE)]
    pub spread: u32,
    /// Its chance to leave a shield, which takes one hit.
    #[field(spec = CHANCE)]
    pub shield: u32,
    /// Its chance to leave a life.
    #[field(spec = CHANCE)]
    pub life: u32,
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
