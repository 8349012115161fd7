//! What is wrong with a level that no one object can tell alone.

use crate::base::box_tree::BoxTree;
use crate::base::id::Id;
use crate::base::math::Pos;
use crate::games::platformer::kinds::{Repertoire, check_level_rules};
use crate::games::platformer::objects::{
    Door, Goal, Key, Lock, Room, Start, Switch, Teleporter, Treasure,
};
use crate::games::platformer::sim::collide::in_wall;
use crate::games::platformer::{HeroSize, PlatformerSettings, Tuning};
use crate::model::check::Report;
use crate::model::level::Role;
use crate::model::object::{Context, Placed};
use std::collections::BTreeSet;

impl PlatformerSettings {
    pub(crate) fn check(&self, cx: Context, report: &mut Report) {
        if cx.level.all::<Start>().next().is_none() {
            report.error("it has no start; place one from the palette");
        }
        if self.role == Role::Mission
            && cx.level.all::<Goal>().next().is_none()
            && !Repertoire::of(cx).wins
        {
            report.error("it has no goal; place one from the palette");
        }
        if let Some(tuning) = cx.tuning.get() {
            check_level_rules(self, tuning, report);
        }
    }
}

pub fn objects(cx: Context, report: &mut Report) {
    let level = cx.level;
    let treasure = level.all::<Treasure>().count() as u32;
    let rules = Repertoire::of(cx);
    let levers = level.all::<Switch>().flat_map(|(_, switch)| switch.works.iter().flatten());
    let switched: BTreeSet<Id> = levers.chain(&rules.works).copied().collect();
    let mut keys = [0; 4];
    level.all::<Key>().for_each(|(_, key)| keys[key.colour as usize] += 1);
    let partners = Teleporter::pairs(level);
    let (mut doors, mut starts) = ([0; 4], BTreeSet::new());
    let rooms = Vec::from_iter(level.all::<Room>().map(|(_, room)| room.body()));
    let (room_tree, mut room_numbers) = (BoxTree::new(&rooms), 0..);
    let size = cx.tuning.get().map_or(HeroSize::USUAL, |tuning: &Tuning| tuning.hero.size());
    let is_walled = |feet: Pos| in_wall(&level.terrain, size.at(feet));

    for (id, object) in level.objects.iter().filter(|(_, object)| object.stands_in_cells()) {
        let report = report.about(id, object);
        if !level.terrain.rect().grown(glam::Vec2::NEG_ONE).touches(object.bounds(cx)) {
            let needed = object.get::<Start>().is_some() || object.get::<Goal>().is_some();
            let message = "it is outside the level";
            if needed { report.error(message) } else { report.warning(message) }
        }
        if let Some(room) = object.get::<Room>()
            && room_tree.first(room.body()) != room_numbers.next()
        {
            report.warning("it overlaps another room");
        }
        if let Some(start) = object.get::<Start>() {
            if is_walled(size.feet_for(start, &level.terrain)) {
                report.error("it is in a wall");
            }
            if !starts.insert(start.player as u8) {
                report.error("that player has another start; a level has one for each of four");
            }
        }
        if let Some(door) = object.get::<Door>().filter(|_| !switched.contains(&id)) {
            match door.lock {
                Lock::Key if rules.keys[door.colour as usize] => {}
                Lock::Key => {
                    let (colour, name) = (door.colour as usize, door.colour.word());
                    doors[colour] += 1;
                    if keys[colour] == 0 {
                        report.error(format!("it needs a {name} key, and the level has none"));
                    } else if doors[colour] > keys[colour] {
                        report.warning(format!(
                            "there are more {name} doors than keys, and a key opens only one"
                        ));
                    }
                }
                Lock::Treasure if door.treasure > treasure && !rules.gives_treasure => {
                    report.error(format!(
                        "it asks for {} treasures, and the level has {treasure}",
                        door.treasure
                    ));
                }
                Lock::Treasure => {}
                Lock::Switch if door.open => {
                    report.warning("nothing shuts it; drag the link of a switch or a plate onto it")
                }
                Lock::Switch => {
                    report.error("nothing opens it; drag the link of a switch or a plate onto it")
                }
            }
        }
        if let Some(teleporter) = object.get::<Teleporter>() {
            if !partners.contains_key(&id) {
                report.error("it has no partner; drag its link onto another teleporter");
            } else if is_walled(teleporter.feet()) {
                report.error("there is no room to stand beneath it");
            }
        }
    }
}
