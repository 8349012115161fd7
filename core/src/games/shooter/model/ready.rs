//! Weapons that a designer can start from.

use super::hero::PowerLevel;
use crate::base::format::from_ron;
use crate::base::id::Id;
use crate::games::shooter::Tuning;
use crate::model::game;
use std::sync::LazyLock;

static READY: LazyLock<Tuning> = LazyLock::new(|| {
    from_ron("the ready weapons", include_str!("ready.ron")).expect("a test reads them")
});

pub fn ready_weapons() -> &'static game::Tuning {
    static TUNING: LazyLock<game::Tuning> = LazyLock::new(|| game::Tuning::Shooter(READY.clone()));
    &TUNING
}

/// Gives the hero three power levels, and the game their weapons if it lacks them.
pub fn arm_hero(tuning: &mut Tuning) {
    tuning.hero.power = READY.hero.power.clone();
    let weapons = |level: &'static PowerLevel| level.weapons.iter().flatten().copied();
    let wanted = Vec::<Id>::from_iter(READY.hero.power.iter().flat_map(weapons));
    for (id, weapon) in READY.weapons.subset(wanted).iter() {
        if !tuning.weapons.contains(id) {
            tuning.weapons.insert(id, weapon.clone());
        }
    }
}
