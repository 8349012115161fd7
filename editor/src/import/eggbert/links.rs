//! Which level leads to which, by their numbers.

use super::Mission;
use super::tiles::{Class, class};
use std::collections::BTreeMap;
use triptych_core::SmolStr;
use triptych_core::model::level::Role;

/// The levels that one level can name, by number: those that came from its folder, in its format.
pub struct Links<'a> {
    pub this_level: u32,
    pub levels: BTreeMap<u32, (&'a Mission, &'a SmolStr)>,
}

impl Links<'_> {
    pub fn file(&self, number: u32) -> SmolStr {
        self.levels.get(&number).map(|(_, file)| (*file).clone()).unwrap_or_default()
    }

    pub fn mission(&self, number: u32) -> SmolStr {
        self.file(self.this_level / 10 * 10 + number)
    }

    pub fn mission_before(&self, number: u32) -> SmolStr {
        (1..number)
            .rev()
            .map(|number| self.mission(number))
            .find(|file| !file.is_empty())
            .unwrap_or_default()
    }

    /// The mission that has the chapter's gold key, or else its last.
    pub fn end_of_chapter(&self, chapter: u32) -> SmolStr {
        let missions = self.levels.range(10 * chapter..10 * chapter + 10).map(|(_, level)| level);
        let missions = missions.filter(|(world, _)| role(world) == Role::Mission);
        let last =
            missions.max_by_key(|(world, _)| world.objects.iter().any(|mover| mover.kind == 21));
        last.map(|(_, file)| (*file).clone()).unwrap_or_default()
    }
}

pub fn role(world: &Mission) -> Role {
    let is_way = |icon: &i32| {
        matches!(class(*icon, world.is_text), Class::ToChapter(_) | Class::ToMission(_))
    };
    let has_goal = world.objects.iter().any(|mover| matches!(mover.kind, 7 | 21));
    match () {
        () if world.terrain.iter().any(is_way) => Role::Hub,
        () if has_goal => Role::Mission,
        () => Role::Arena,
    }
}
