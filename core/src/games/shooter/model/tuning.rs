//! The figures that every room of a game shares.

use super::{enemy, weapon};
use crate::base::table::Table;
use crate::games::shooter::{Enemy, HeroTuning, PickupTuning, Weapon};
use crate::model::game;
use crate::schema::{Text, range};
use smol_str::SmolStr;

settings! {
    pub struct Tuning {
        /// Shown when the ranks reach the hero's row.
        invaded: SmolStr = "The asteroids have invaded the Earth!".into(), "Invaded", Text::Paragraph;
        /// Laps after this one are no harder.
        hardest_lap: u32 = 5, "Hardest lap", range(1.0, 20.0, "");
        hero: HeroTuning = HeroTuning::default(), "Hero";
        pickups: PickupTuning = PickupTuning::default(), "Pickups";
        enemies: Table<Enemy> = enemy::built_in(), "Enemies";
        weapons: Table<Weapon> = weapon::built_in(), "Weapons";
    }
}

picked_out!(Tuning, |tuning: &game::Tuning| game::Tuning::Shooter = tuning);
