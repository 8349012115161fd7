//! The designer's own kinds of entity: their parts, and the words of their rules.

mod check;
mod movement;
mod parts;
mod ready;
mod repertoire;
mod vocabulary;

pub(super) use check::{check_kinds, check_level_rules};
pub use movement::*;
pub use parts::*;
pub use ready::ready_kinds;
pub(super) use repertoire::Repertoire;
pub use vocabulary::*;

use crate::base::limits;
use crate::schema::{Fields, LibraryEntry, Text};
use crate::sim::rules::{KindField, Script};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "kind", most = limits::KINDS)]
pub struct EntityKind {
    #[field(default = "New kind", spec = Text::Line)]
    pub name: SmolStr,
    pub look: Look,
    pub body: Body,
    pub movement: KindMovement,
    pub contact: Contact,
    pub health: Health,
    pub weapon: Gun,
    /// When the hero enters its room, if the room resets.
    #[field(label = "On a reset", default = OnReset::ComesBack)]
    pub on_reset: OnReset,
    /// Otherwise it sleeps while the hero is far off or in another room, and only hears signals.
    pub always_awake: bool,
    pub fields: Vec<KindField>,
    pub logic: Script<PlatformerRules>,
}

choices! {
    pub enum OnReset {
        ComesBack = "It comes back",
        StartsAgain = "It starts again, unless gone",
        Stays = "It stays as it is",
    }
}

impl EntityKind {
    /// Whether it can hurt the hero by its parts, and can be defeated.
    pub fn is_enemy(&self) -> bool {
        self.is_dangerous() && self.health.hit_points > 0
    }

    pub fn is_dangerous(&self) -> bool {
        self.contact.hurts || self.weapon.weapon.is_some()
    }

    /// Its own, and then each that a rule gives it.
    pub fn movements(&self) -> impl Iterator<Item = &KindMovement> {
        let given = self.logic.game_actions().filter_map(|action| match action {
            GameAction::Move(movement) => Some(movement),
            _ => None,
        });
        [&self.movement].into_iter().chain(given)
    }

    pub fn patrols(&self) -> bool {
        self.movements().any(|movement| *movement == KindMovement::Patrol)
    }

    /// Whether its parts or its own rules ever remove it.
    fn ends(&self) -> bool {
        let destroys = |action: &GameAction| matches!(action, GameAction::Destroy(_));
        self.health.hit_points > 0
            || self.contact.collected
            || self.logic.game_actions().any(destroys)
    }
}

impl LibraryEntry for EntityKind {
    fn name(&self) -> &str {
        &self.name
    }

    fn rename(&mut self, name: &str) {
        self.name = name.into();
    }

    fn picture(&self) -> &SmolStr {
        static NONE: SmolStr = SmolStr::new_static("");
        self.look.clips.first().map_or(&NONE, |clip| &clip.picture)
    }
}
