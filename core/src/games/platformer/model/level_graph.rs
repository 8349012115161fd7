//! How a game's levels lead to each other, through portals and gates.

use crate::base::id::Id;
use crate::games::platformer::PlatformerSettings;
use crate::games::platformer::objects::{Gate, Portal};
use crate::games::platformer::solver::portals_within_reach;
use crate::model::check::{Culprit, Problem, Severity};
use crate::model::game::Game;
use crate::model::level::Level;
use crate::model::level::Role;
use crate::model::titles;
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LevelLink {
    Portal(Id),
    /// It waits for the level that it names.
    Gate(Id),
    /// Where winning leads.
    Next,
}

/// Each with the level that it names, which may be none yet.
pub fn portals_and_gates(level: &Level) -> impl Iterator<Item = (LevelLink, &SmolStr)> {
    let portals = level.all::<Portal>().map(|(id, link)| (LevelLink::Portal(id), &link.to));
    portals.chain(level.all::<Gate>().map(|(id, link)| (LevelLink::Gate(id), &link.after)))
}

/// The levels that a level names, and what names each.
pub fn level_links(level: &Level) -> Vec<(LevelLink, &SmolStr)> {
    let settings = level.settings.get::<PlatformerSettings>().filter(|settings| !settings.finale);
    let all = portals_and_gates(level).chain(settings.map(|it| (LevelLink::Next, &it.next)));
    all.filter(|(_, file)| !file.is_empty()).collect()
}

/// A game's readable levels, by their files as the game lists them.
pub struct LevelGraph<'a> {
    pub game: &'a Game,
    pub levels: BTreeMap<SmolStr, Arc<Level>>,
}

impl LevelGraph<'_> {
    /// Whether the game is got about by portals, and not played in order.
    fn has_hubs(&self) -> bool {
        let first = self.game.levels.first().and_then(|file| self.levels.get(file));
        first.is_some_and(|level| level.role() == Role::Hub)
    }

    /// The levels that a player who wins every mission on the way can reach.
    fn reachable(&self) -> BTreeSet<&SmolStr> {
        let mut reached = BTreeSet::new();
        reached.extend(self.game.levels.first());
        let mut tried = BTreeMap::new();
        loop {
            let mut found = Vec::new();
            for (file, level) in
                reached.iter().filter_map(|file| Some((*file, self.levels.get(*file)?)))
            {
                let is_won = |name: &SmolStr| {
                    self.game.listed(name).is_some_and(|listed| reached.contains(listed))
                };
                let gates = level
                    .all::<Gate>()
                    .filter(|(_, gate)| !gate.after.is_empty() && !is_won(&gate.after));
                let shut: BTreeSet<Id> = gates.map(|(id, _)| id).collect();
                if tried.insert(file, shut.len()) == Some(shut.len()) {
                    continue;
                }
                let open = (!shut.is_empty())
                    .then(|| portals_within_reach(level, &self.game.tuning, &shut))
                    .flatten();
                let taken = level_links(level).into_iter().filter(|(link, _)| match link {
                    LevelLink::Portal(id) => open.as_ref().is_none_or(|open| open.contains(id)),
                    LevelLink::Gate(_) => false,
                    LevelLink::Next => true,
                });
                found.extend(taken.filter_map(|(_, to)| self.game.listed(to)));
            }
            found.retain(|file| !reached.contains(file));
            if found.is_empty() {
                return reached;
            }
            reached.extend(found);
        }
    }

    /// Each with the file that it is found in.
    pub fn problems(&self) -> Vec<(SmolStr, Problem)> {
        let mut problems = Vec::new();
        let reached = self.has_hubs().then(|| self.reachable());
        let is_reached = |file: &SmolStr| reached.as_ref().is_none_or(|all| all.contains(file));
        let leads = self.levels.values().flat_map(|level| level_links(level));
        let led_to: BTreeSet<_> = leads
            .filter(|(link, _)| !matches!(link, LevelLink::Gate(_)))
            .filter_map(|(_, to)| self.game.listed(to))
            .collect();
        for (file, level) in &self.levels {
            let mut report = |severity, culprit, message| {
                problems.push((file.clone(), Problem { severity, message, culprit }))
            };
            if !is_reached(file) && level.role() != Role::Arena {
                let why = if led_to.contains(file) {
                    "no portal to it can be reached"
                } else {
                    "nothing leads to it"
                };
                report(Severity::Warning, Culprit::Level, format!("Level “{}”: {why}", level.name));
            }
            for (link, name) in level_links(level) {
                let listed = self.game.listed(name);
                let other = listed.and_then(|file| self.levels.get(file));
                let (culprit, message) = match (link, listed, other) {
                    (LevelLink::Portal(id), None, _) => (
                        Culprit::Object(id),
                        format!("it leads nowhere, since {name} is not in the game"),
                    ),
                    (LevelLink::Next, None, _) => (
                        Culprit::Level,
                        format!(
                            "Level “{}”: it leads on to {name}, which is not in the game",
                            level.name
                        ),
                    ),
                    (LevelLink::Gate(id), None, _) => (
                        Culprit::Object(id),
                        format!("it can never open, since {name} is not in the game"),
                    ),
                    (LevelLink::Gate(id), _, Some(other)) if !other.is_mission() => (
                        Culprit::Object(id),
                        format!("it can never open, since “{}” is not a mission", other.name),
                    ),
                    (LevelLink::Gate(id), Some(awaited), Some(other))
                        if is_reached(file) && !is_reached(awaited) =>
                    {
                        (
                            Culprit::Object(id),
                            format!(
                                "it can never open, since “{}” cannot be reached while it is shut",
                                other.name
                            ),
                        )
                    }
                    _ => continue,
                };
                let object = match culprit {
                    Culprit::Object(id) => level.objects.get(id),
                    _ => None,
                };
                let subject = object.map(|it| titles::describe(it, &self.game.tuning) + ": ");
                report(Severity::Error, culprit, subject.unwrap_or_default() + &message);
            }
        }
        problems
    }
}
