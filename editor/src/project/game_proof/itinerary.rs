//! What is left to do on a tour of a game, and which way that is.

use super::Verdict;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::base::sort::SharedSort;
use triptych_core::model::game::Game;
use triptych_core::model::level::{Level, Role};
use triptych_core::sim::solver::Aim;

/// How the game stands as a level is entered.
#[derive(Clone, Copy, PartialEq)]
pub struct GameProgress {
    /// Of the missions that are won, and the game's variables.
    pub progress: Digest,
    /// Of the level that the hero has come from.
    pub entrance: Digest,
}

pub enum DeedStatus {
    Untried,
    Done,
    /// With whether progress elsewhere may change that.
    Failed(Verdict, GameProgress, bool),
}

/// Something to do in a level: to win it, or to take one of its portals.
pub struct Deed {
    pub aim: Aim,
    /// For a win, it is known once it has been seen.
    pub leads_to: Option<SmolStr>,
    pub state: DeedStatus,
}

/// How soon a deed is worth trying. Asking the bound again costs little, and searching again much.
#[derive(Clone, Copy, PartialEq)]
enum Urgency {
    Now,
    Last,
}

impl Deed {
    /// `entrance` counts only for a deed of the level that the hero is in.
    fn urgency(&self, now: GameProgress, is_here: bool) -> Option<Urgency> {
        match &self.state {
            DeedStatus::Untried => Some(Urgency::Now),
            DeedStatus::Failed(Verdict::Impossible(_), then, true) => {
                let has_changed = then.progress != now.progress || (is_here && *then != now);
                has_changed.then_some(Urgency::Now)
            }
            DeedStatus::Failed(_, then, true) => {
                (then.progress != now.progress).then_some(Urgency::Last)
            }
            DeedStatus::Done | DeedStatus::Failed(.., false) => None,
        }
    }
}

/// The deeds of each level that has been entered.
#[derive(Default)]
pub struct Itinerary(pub BTreeMap<SmolStr, Vec<Deed>>);

impl Itinerary {
    /// The nearest portals come first, since gates mostly open in that order.
    pub fn enter(&mut self, game: &Game, file: &SmolStr, level: &Level) {
        self.0.entry(file.clone()).or_insert_with(|| {
            let (mut portals, start) = (level.portals(), level.starts().first().copied());
            portals
                .shared_sort_by_key(|portal| portal.at.distance(start.unwrap_or_default()) as u32);
            let portals = portals.into_iter().filter(|_| level.role() != Role::Arena);
            let portals = portals
                .filter_map(|it| Some((Aim::Portal(it.id), Some(game.listed(&it.to)?.clone()))));
            let all = level.is_mission().then_some((Aim::Win, None)).into_iter().chain(portals);
            all.map(|(aim, leads_to)| Deed { aim, leads_to, state: DeedStatus::Untried }).collect()
        });
    }

    pub fn deed(&mut self, file: &str, aim: Aim) -> Option<&mut Deed> {
        self.0.get_mut(file)?.iter_mut().find(|deed| deed.aim == aim)
    }

    pub fn wins(&self) -> usize {
        let is_a_win =
            |deed: &&Deed| deed.aim == Aim::Win && matches!(deed.state, DeedStatus::Done);
        self.0.values().flatten().filter(is_a_win).count()
    }

    /// What to do here: a deed that is open, or the first step toward the nearest level with one.
    pub fn next(&self, here: &SmolStr, now: GameProgress) -> Option<Aim> {
        [Urgency::Now, Urgency::Last].into_iter().find_map(|urgency| {
            let (mut seen, mut open) = (BTreeSet::from([here]), VecDeque::from([(here, None)]));
            while let Some((file, first)) = open.pop_front() {
                let deeds = self.0.get(file).into_iter().flatten();
                if let Some(deed) =
                    deeds.clone().find(|it| it.urgency(now, file == here) == Some(urgency))
                {
                    return first.or(Some(deed.aim));
                }
                for deed in deeds.filter(|deed| matches!(deed.state, DeedStatus::Done)) {
                    let onward = deed.leads_to.as_ref().filter(|to| seen.insert(to));
                    open.extend(onward.map(|to| (to, first.or(Some(deed.aim)))));
                }
            }
            None
        })
    }

    pub fn has_more(&self, now: GameProgress) -> bool {
        self.0.values().flatten().any(|deed| deed.urgency(now, false).is_some())
    }

    /// Whether all that has not been done is impossible.
    pub fn is_certain(&self) -> bool {
        let is_decided = |deed: &Deed| {
            matches!(deed.state, DeedStatus::Done | DeedStatus::Failed(Verdict::Impossible(_), ..))
        };
        self.0.values().flatten().all(is_decided)
    }
}
