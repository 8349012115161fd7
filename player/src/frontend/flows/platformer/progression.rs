//! How a platformer goes from level to level: through hubs and portals, or in order.

use crate::files::FileError;
use crate::frontend::flows::platformer::profile::Profile;
use crate::logging::OrLog;
use crate::pack::package::Package;
use std::collections::BTreeMap;
use triptych_core::SmolStr;
use triptych_core::base::id::Id;
use triptych_core::base::limits;
use triptych_core::games::platformer::model::level_graph;
use triptych_core::games::platformer::objects::{Portal, Treasure};
use triptych_core::games::platformer::{LevelProgress, POINTS_A_TREASURE, PlatformerSettings};
use triptych_core::model::game::AfterLast;
use triptych_core::model::level::Level;
use triptych_core::model::level::Role;
use triptych_core::sim::rules::SavedVariable;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{Status, World};

/// All that other levels need to know of one.
#[derive(Clone)]
pub struct Summary {
    pub name: SmolStr,
    pub role: Role,
    pub treasure: u32,
    /// Where its portals lead, but for hidden ones.
    shows: Vec<SmolStr>,
}

impl Summary {
    pub fn of(level: &Level) -> Self {
        let shown = level.all::<Portal>().filter(|(_, portal)| !portal.hidden);
        Self {
            name: level.name.clone(),
            role: level.role(),
            treasure: level.all::<Treasure>().count() as u32,
            shows: shown.map(|(_, portal)| portal.to.clone()).collect(),
        }
    }
}

/// What follows a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    Level,
    Ending { special: bool },
    GameOver,
}

#[derive(Default)]
pub struct Progression {
    pub profile: Profile,
    /// Read when they are first asked for. An unreadable level has none.
    summaries: BTreeMap<SmolStr, Option<Summary>>,
    just_won: Option<SmolStr>,
}

impl Progression {
    pub fn summary(&mut self, package: &Package, file: &str) -> Option<Summary> {
        let file = package.game.listed(file)?;
        let read =
            || package.level(file).or_warn("a level was not read").map(|level| Summary::of(&level));
        self.summaries.entry(file.clone()).or_insert_with(read).clone()
    }

    fn is(&mut self, package: &Package, file: &str, role: Role) -> bool {
        self.summary(package, file).is_some_and(|summary| summary.role == role)
    }

    /// Where a lone player begins: past any arenas, unless there is nothing else.
    fn first(&mut self, package: &Package) -> Option<SmolStr> {
        let levels = &package.game.levels;
        levels.iter().find(|file| !self.is(package, file, Role::Arena)).or(levels.first()).cloned()
    }

    pub fn missions(&mut self, package: &Package) -> Vec<SmolStr> {
        package
            .game
            .levels
            .iter()
            .filter(|file| self.is(package, file, Role::Mission))
            .cloned()
            .collect()
    }

    /// Whether all these missions are won, and whether with all their treasure.
    fn standing(&mut self, package: &Package, missions: &[SmolStr]) -> (bool, bool) {
        let (mut won, mut perfect) = (!missions.is_empty(), !missions.is_empty());
        for file in missions {
            let all = self.summary(package, file).map_or(0, |summary| summary.treasure);
            let found = package.game.listed(file).and_then(|file| self.profile.won.get(file));
            won &= found.is_some();
            perfect &= found.is_some_and(|found| *found >= all);
        }
        (won, perfect)
    }

    /// Whether all of a level's treasure has been found. Of an unreadable one that is not known.
    fn is_cleared(&mut self, package: &Package, file: &str) -> bool {
        let found = package.game.listed(file).map_or(0, |file| self.profile.treasure_in(file));
        self.summary(package, file)
            .is_some_and(|summary| summary.role == Role::Arena || found >= summary.treasure)
    }

    /// Whether every mission is won, and whether with all the treasure of missions and hubs.
    fn game_standing(&mut self, package: &Package) -> (bool, bool) {
        let missions = self.missions(package);
        let (won, perfect) = self.standing(package, &missions);
        (won, perfect && package.game.levels.iter().all(|file| self.is_cleared(package, file)))
    }

    /// Keeps the game's variables from a level that is won or left by a portal. A hub need not be
    /// won, so its variables and its treasure are kept however it is left.
    pub fn keep(&mut self, level: &Level, world: &World) {
        let (profile, kept, is_hub) = (&mut self.profile, world.kept(), level.role() == Role::Hub);
        if is_hub || matches!(world.status(), Status::Won | Status::Left) {
            for (id, value) in kept.variables {
                profile.variables.remove(&id);
                profile.variables.extend(value.map(|value| (id, value)));
            }
        }
        let found = world.treasure_found().0;
        if is_hub && found > 0 {
            profile.found.insert(profile.at.clone(), found.max(profile.treasure_in(&profile.at)));
            profile.taken.insert(profile.at.clone(), kept.treasure.into_iter().collect());
        }
    }

    /// What a level is to be told of those that it names.
    fn known(&mut self, package: &Package, level: &Level) -> Vec<LevelProgress> {
        let mut known: Vec<LevelProgress> = Vec::new();
        for (_, file) in level_graph::level_links(level)
            .into_iter()
            .filter(|(link, _)| *link != level_graph::LevelLink::Next)
        {
            let Some(summary) =
                self.summary(package, file).filter(|_| known.iter().all(|told| told.file != *file))
            else {
                continue;
            };
            let mut missions =
                if summary.role == Role::Hub { summary.shows } else { vec![file.clone()] };
            missions.retain(|file| self.is(package, file, Role::Mission));
            let (won, perfect) = self.standing(package, &missions);
            let perfect = perfect && self.is_cleared(package, file);
            let just_won = self
                .just_won
                .as_ref()
                .is_some_and(|won| triptych_core::model::game::is_same_file(won, file));
            known.push(LevelProgress {
                file: file.clone(),
                name: summary.name,
                won,
                perfect,
                just_won,
            });
        }
        known
    }

    /// The level that the hero is in, with its file and what is brought into it.
    pub fn begin(
        &mut self,
        package: &Package,
        base: &Setup,
    ) -> Result<(SmolStr, Level, Setup), FileError> {
        let first = self.first(package);
        let (game, profile) = (&package.game, &mut self.profile);
        profile.hubs.retain(|hub| game.listed(hub).is_some());
        // The designer may have taken out the level that the hero was in.
        let fallback = || profile.hubs.last().cloned().or(first);
        let file = game.listed(&profile.at).cloned().or_else(fallback);
        let file = file.ok_or_else(|| package.no_levels_error())?;
        let level = package.level(&file)?;
        if let Some(index) = profile.hubs.iter().position(|hub| *hub == file) {
            profile.hubs.truncate(index);
        }
        profile.at = file.clone();
        let others =
            profile.won.iter().filter(|(won, _)| **won != file && game.listed(won).is_some());
        let score = others.fold(0_u32, |sum, (_, found)| {
            sum.saturating_add(found.saturating_mul(POINTS_A_TREASURE))
        });
        let mut setup = Setup {
            score,
            lives: if profile.lives > 0 { profile.lives } else { base.lives },
            ..base.clone()
        };
        let (outfit, cheats) = (&mut setup.outfit, profile.cheats);
        outfit.open_gates |= cheats.open_gates;
        outfit.invincible |= cheats.invincible;
        outfit.shows_secrets |= cheats.shows_secrets;
        outfit.from = profile.from.clone();
        let taken = profile.taken.get(&file).into_iter().flatten();
        outfit.found = taken.take(limits::LIST_ITEMS).copied().map(Some).collect();
        let saved = |(id, value): (&Id, &i32)| SavedVariable { variable: Some(*id), value: *value };
        outfit.variables = profile.variables.iter().take(limits::VARIABLES).map(saved).collect();
        outfit.known = self.known(package, &level);
        // A proof's setup names no other level.
        if outfit.known.is_empty() {
            outfit.from = SmolStr::default();
        }
        Ok((file, level, setup))
    }

    /// Leaves the level that the hero is in for another.
    pub fn go_to(&mut self, package: &Package, file: &SmolStr) {
        let here = std::mem::replace(
            &mut self.profile.at,
            package.game.listed(file).unwrap_or(file).clone(),
        );
        if self.is(package, &here, Role::Hub) && !self.profile.hubs.contains(&here) {
            self.profile.hubs.push(here.clone());
        }
        (self.profile.from, self.profile.run, self.just_won) = (here, None, None);
    }

    /// The hub that the hero came from, or for one who came another way, the main one.
    pub fn hub(&mut self, package: &Package) -> Option<SmolStr> {
        let first = package
            .game
            .levels
            .first()
            .filter(|first| **first != self.profile.at && self.is(package, first, Role::Hub));
        self.profile.hubs.last().or(first).cloned()
    }

    /// Takes note of a level that is decided, and moves on to where it leads.
    pub fn conclude(&mut self, package: &Package, level: &Level, world: &World) -> Then {
        let (here, hub) = (self.profile.at.clone(), self.hub(package));
        self.profile.lives = world.lives();
        // Standing reads every level, so it is not asked for at each portal.
        let was_special = (world.status() == Status::Left && world.treasure_found().0 > 0)
            .then(|| self.game_standing(package).1);
        self.keep(level, world);
        match world.status() {
            Status::Running => Then::Level,
            Status::Left => {
                self.go_to(
                    package,
                    world.exit().filter(|to| package.game.listed(to).is_some()).unwrap_or(&here),
                );
                // The last treasure ends the game, wherever it lay.
                let ends = package.game.about.after_last == AfterLast::Ending
                    && was_special == Some(false)
                    && self.game_standing(package).1;
                if ends { Then::Ending { special: true } } else { Then::Level }
            }
            Status::Lost => {
                self.go_to(package, &hub.unwrap_or(here));
                Then::GameOver
            }
            Status::Won => self.win(package, level.settings.get(), world.treasure_found().0, hub),
        }
    }

    fn win(
        &mut self,
        package: &Package,
        settings: Option<&PlatformerSettings>,
        found: u32,
        hub: Option<SmolStr>,
    ) -> Then {
        let (game, here) = (&package.game, self.profile.at.clone());
        let before = self.game_standing(package);
        let best = self.profile.won.get(&here).copied();
        self.profile.won.insert(here.clone(), found.max(best.unwrap_or(0)));
        let (all_won, special) = self.game_standing(package);
        let mut later = game.levels.iter().skip_while(|file| **file != here).skip(1);
        let in_order = later.find(|file| !self.is(package, file, Role::Arena)).cloned();
        let is_finale = settings.is_some_and(|settings| settings.finale);
        let next = settings
            .filter(|_| !is_finale)
            .and_then(|settings| game.listed(&settings.next))
            .cloned();
        // With hubs, winning the last that was left ends the game too, and so does the last treasure.
        let runs_out =
            if hub.is_some() { (all_won, special) != before } else { in_order.is_none() };
        let may_end =
            (next.is_none() || hub.is_some()) && game.about.after_last == AfterLast::Ending;
        let ends = is_finale || (runs_out && may_end);
        let onward = next.or(hub).or(in_order.filter(|_| !ends)).or_else(|| self.first(package));
        self.go_to(package, &onward.unwrap_or_default());
        self.just_won = best.is_none().then_some(here);
        if ends { Then::Ending { special } } else { Then::Level }
    }
}
