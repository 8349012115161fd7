//! Kinds of enemy, which formations are made of.

use super::weapon::WEAPON;
use crate::base::id::{Id, Link};
use crate::base::table::Table;
use crate::schema::appearance::Appearance;
use crate::schema::{LibraryEntry, SOUND, Target, Text, range};
use smol_str::SmolStr;

pub(crate) const ENEMY: Target = Target::Entry("enemy");

settings! {
    pub struct Enemy as "enemy", at most crate::base::limits::LIST_ITEMS; {
        name: SmolStr = "Enemy".into(), "Name", Text::Line;
        figure: Appearance = Appearance::new("pebble", [44.0, 44.0], [36.0, 36.0]), "Look";
        /// How many hits destroy it.
        health: u32 = 1, "Health", range(1.0, 1000.0, "");
        /// Scored when it is destroyed.
        points: u32 = 10, "Points", range(0.0, 100_000.0, "");
        /// What it fires.
        weapon: Link = Some(Id::named("drop")), "Weapon", WEAPON;
        /// Heard when it is destroyed.
        sound: SmolStr = "firework".into(), "Sound", SOUND;
    }
}

impl LibraryEntry for Enemy {
    fn name(&self) -> &str {
        &self.name
    }

    fn rename(&mut self, name: &str) {
        self.name = name.into();
    }

    fn picture(&self) -> &SmolStr {
        &self.figure.picture
    }
}

pub(crate) fn built_in() -> Table<Enemy> {
    let enemy = |id, name: &str, health, points, weapon| {
        let plain = Enemy::default();
        let figure = Appearance { picture: SmolStr::new_static(id), ..plain.figure };
        let weapon = Some(Id::named(weapon));
        (Id::named(id), Enemy { name: name.into(), figure, health, points, weapon, ..plain })
    };
    Table::from_iter([
        enemy("pebble", "Pebble", 1, 10, "drop"),
        enemy("ember", "Ember", 1, 10, "drop"),
        enemy("comet", "Comet", 1, 10, "drop"),
        enemy("spike", "Spike", 1, 10, "drop"),
        enemy("crystal", "Crystal", 2, 20, "fan"),
        enemy("iron", "Iron", 3, 30, "drop"),
    ])
}
