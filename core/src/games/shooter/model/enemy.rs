//! Kinds of enemy, which formations are made of.

use super::pickup::Pickup;
use crate::base::id::{Id, Link};
use crate::base::table::Table;
use crate::model::weapon::WEAPON;
use crate::schema::appearance::Appearance;
use crate::schema::{Fields, LibraryEntry, SOUND, Target, Text, range};
use smol_str::SmolStr;

pub(crate) const ENEMY: Target = Target::Entry("enemy");

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "enemy", most = crate::base::limits::OBJECTS)]
pub struct Enemy {
    #[field(default = "Enemy", spec = Text::Line)]
    pub name: SmolStr,
    #[field(label = "Look", default = Appearance::new("pebble", [44.0, 44.0], [36.0, 36.0]))]
    pub figure: Appearance,
    /// How many hits destroy it.
    #[field(default = 1, spec = range(1.0, 1000.0, ""))]
    pub health: u32,
    /// Scored when it is destroyed.
    #[field(default = 10, spec = range(0.0, 100_000.0, ""))]
    pub points: u32,
    /// What it fires.
    #[field(default = Some(Id::named("drop")), spec = WEAPON)]
    pub weapon: Link,
    /// Each one leaves these.
    pub drops: Vec<Pickup>,
    /// It turns to face the way that it flies. Its picture must face down.
    #[field(label = "Faces its way")]
    pub turns: bool,
    /// Heard when it is destroyed.
    #[field(default = "firework", spec = SOUND)]
    pub sound: SmolStr,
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
