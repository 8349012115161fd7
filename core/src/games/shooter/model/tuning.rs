//! The figures that every room of a game shares.

use super::display::Display;
use super::enemy;
use crate::base::table::Table;
use crate::games::shooter::{Enemy, HeroTuning, PickupTuning};
use crate::model::weapon;
use crate::model::weapon::Weapon;
use crate::schema::{Fields, Text, range};
use crate::sim::rules::{Signal, Variable};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Tuning {
    /// Shown when the ranks reach the hero's row.
    #[field(default = "The asteroids have invaded the Earth!", spec = Text::Paragraph)]
    pub invaded: SmolStr,
    /// Laps after this one are no harder.
    #[field(default = 5, spec = range(1.0, 20.0, ""))]
    pub hardest_lap: u32,
    pub hero: HeroTuning,
    pub pickups: PickupTuning,
    pub display: Display,
    #[field(default = enemy::built_in())]
    pub enemies: Table<Enemy>,
    #[field(default = weapon::built_in())]
    pub weapons: Table<Weapon>,
    pub variables: Table<Variable>,
    pub signals: Table<Signal>,
}
