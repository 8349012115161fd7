//! All that a level's kinds and rules may ever do, whatever their triggers and conditions are.

use super::{EntityKind, GameAction, Item, PlatformerRules, Solidity, Stomp};
use crate::base::id::Id;
use crate::games::platformer::objects::{Colour, Gift, Instance};
use crate::games::platformer::{PlatformerSettings, Tuning};
use crate::model::object::Context;
use crate::schema::{self, Either, Fields, Target};
use crate::sim::rules::{CommonAction, KIND, Script};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Repertoire {
    pub wins: bool,
    /// It may put the hero anywhere, or change the terrain.
    pub goes_anywhere: bool,
    /// It may hold the hero up, or throw the hero.
    pub lifts: bool,
    /// It may kill the hero, or send the hero back.
    pub kills: bool,
    pub gives_treasure: bool,
    pub keys: [bool; Colour::ALL.len()],
    pub gifts: Vec<Gift>,
    /// The objects that it may open.
    pub works: BTreeSet<Id>,
}

fn works(script: &Script<PlatformerRules>) -> bool {
    script.game_actions().any(|action| matches!(action, GameAction::Work(_)))
}

impl Repertoire {
    /// The library's entries that a level's instances and rules lead to.
    pub fn entries(cx: Context) -> BTreeSet<(&'static str, Id)> {
        let placed = BTreeSet::from_iter(cx.level.all::<Instance>().filter_map(|(_, it)| it.kind));
        let placed = placed.into_iter().map(|kind| (KIND, kind));
        cx.tuning.entries_reached(placed.chain(schema::links(&*cx.level.settings)).collect())
    }

    pub fn of(cx: Context) -> Self {
        let mut all = Self::default();
        let (Some(tuning), Some(settings)) =
            (cx.tuning.get::<Tuning>(), cx.level.settings.get::<PlatformerSettings>())
        else {
            return all;
        };
        all.add(&settings.logic, settings);
        let mut working = BTreeSet::new();
        for (_, id) in Self::entries(cx).into_iter().filter(|(noun, _)| Target::Entry(noun) == KIND)
        {
            let Some(kind @ EntityKind { body, contact, .. }) = tuning.kinds.get(id) else {
                continue;
            };
            all.add(&kind.logic, kind);
            all.kills |= kind.is_dangerous();
            all.lifts |= body.solid != Solidity::None
                || contact.stomp != Stomp::Never
                || contact.bounce > 0.0;
            working.extend(works(&kind.logic).then_some(Some(id)));
        }
        let instances = cx.level.all::<Instance>().filter(|(_, it)| working.contains(&it.kind));
        instances.for_each(|(_, instance)| all.add_links(instance));
        all
    }

    fn add_links(&mut self, owner: &dyn Fields) {
        let links = schema::links(owner).into_iter();
        self.works.extend(links.filter(|(to, _)| to.is_object()).map(|(_, id)| id));
    }

    fn add(&mut self, script: &Script<PlatformerRules>, owner: &dyn Fields) {
        use GameAction::*;
        self.wins |= script.actions().any(|action| *action == Either::Common(CommonAction::Win));
        self.kills |= script.actions().any(|action| *action == Either::Common(CommonAction::Lose));
        if works(script) {
            self.add_links(owner);
        }
        // No arm stands for the rest: an action that is left out makes wrong refutations.
        for action in script.game_actions() {
            match action {
                MoveHero(_) | Terrain(_) => self.goes_anywhere = true,
                Push(_) => self.lifts = true,
                Give(Item::Gift(gift)) => self.gifts.push(*gift),
                Give(Item::Key(colour)) => self.keys[*colour as usize] = true,
                Give(Item::Treasure) => self.gives_treasure = true,
                Hurt | SendBack | Fire(_) => self.kills = true,
                Move(_) | Show(_) | Turn(_) | Face(_) | Jump(_) | Teleport(_) | Spawn(_)
                | Destroy(_) | Damage(_) | Work(_) | Heal(_) => {}
            }
        }
    }
}
