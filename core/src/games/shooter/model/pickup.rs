//! Pickups that destroyed enemies may leave.

use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::schema::{CHANCE, Fields, PICTURE, range, speed, ticks};
use smol_str::SmolStr;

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
    pub pictures: PickupPictures,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(cosmetic = true)]
pub struct PickupPictures {
    #[field(default = "pickup_power", spec = PICTURE)]
    pub power: SmolStr,
    #[field(default = "pickup_bomb", spec = PICTURE)]
    pub bomb: SmolStr,
    #[field(default = "pickup_rapid", spec = PICTURE)]
    pub rapid: SmolStr,
    #[field(default = "pickup_spread", spec = PICTURE)]
    pub spread: SmolStr,
    #[field(default = "pickup_shield", spec = PICTURE)]
    pub shield: SmolStr,
    #[field(default = "pickup_life", spec = PICTURE)]
    pub life: SmolStr,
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

choices! {
    #[derive(Default)]
    pub enum Pickup {
        #[default]
        Power = "Power",
        Bomb = "Bomb",
        Rapid = "Rapid fire",
        Spread = "Spread",
        Shield = "Shield",
        Life = "Life",
    }
}

impl PickupPictures {
    pub fn of(&self, pickup: Pickup) -> &SmolStr {
        match pickup {
            Pickup::Power => &self.power,
            Pickup::Bomb => &self.bomb,
            Pickup::Rapid => &self.rapid,
            Pickup::Spread => &self.spread,
            Pickup::Shield => &self.shield,
            Pickup::Life => &self.life,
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
