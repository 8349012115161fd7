//! Says why a level cannot be won, when that is certain.

use super::bound::{Assumptions, Bound, Layout};
use super::budget::Budget;
use crate::base::grid::Grid;
use crate::base::id::Id;
use crate::games::platformer::objects::{Door, Gate, Key, Lock, Portal};
use crate::games::platformer::sim::entity::{Nature, ThingId};
use crate::games::platformer::sim::level_data::Stage;
use crate::games::platformer::{CELLS, Terrain};
use crate::model::game::Tuning;
use crate::model::level::Level;
use glam::Vec2;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Refutation {
    pub reason: String,
    /// Where the things are that the reason speaks of.
    pub culprits: Vec<Vec2>,
    /// The hero can be in no other cells than these.
    pub within: Grid<bool>,
}

/// What is certain of a level that may not be won in the plainest way.
pub enum Finding {
    /// Only by a hero who dies, and is safe for a while after coming back.
    NeedsDeath,
    /// Only once other levels have been played, which no proof may assume. It says why.
    NeedsOtherLevel(String),
    Impossible(Refutation),
}

/// The portals that might be come to past these shut gates; nothing if that cannot be told.
pub fn portals_within_reach(
    level: &Level,
    tuning: &Tuning,
    shut: &BTreeSet<Id>,
) -> Option<BTreeSet<Id>> {
    let (stage, mut go_on) = (&Stage::new(level, tuning, &[]), || true);
    let budget = &mut Budget::new(&mut go_on);
    let open = stage.cast().filter(|(_, id, _)| !shut.contains(id)).map(|(gate, ..)| gate);
    let given = Assumptions { deaths: true, open_gates: open.collect(), ..Assumptions::default() };
    let bound = Bound::of(stage, &Layout::of(stage, budget)?, &given, budget)?;
    let portals = stage
        .cast()
        .filter(|(id, _, own)| own.get::<Portal>().is_some() && bound.touches(stage.reach(*id)));
    Some(portals.map(|(_, id, _)| id).collect())
}

fn all(stage: &Stage, nature: Nature) -> impl Iterator<Item = ThingId> {
    stage.ids().filter(move |id| stage.nature(*id) == nature)
}

/// What a win needs that lies outside a bound: the words for the first of them, and all of them.
fn missed(stage: &Stage, bound: &Bound) -> Option<(String, Vec<ThingId>)> {
    let is_touched = |id: &ThingId| bound.touches(stage.reach(*id));
    let (subject, nature) = if !all(stage, Nature::Goal).any(|id| is_touched(&id)) {
        ("the goal", Nature::Goal)
    } else if bound.treasure < stage.needs_treasure {
        ("the goal needs every treasure, and the one", Nature::Treasure)
    } else {
        return None;
    };
    let missed: Vec<_> = all(stage, nature).filter(|id| !is_touched(id)).collect();
    Some((format!("{subject} at {}", place(stage, *missed.first()?)), missed))
}

/// On a vast level this takes seconds, and ends with nothing as soon as the budget is spent.
pub fn examine(stage: &Stage, budget: &mut Budget) -> Option<Finding> {
    if all(stage, Nature::Goal).next().is_none() {
        let reason = "it has no goal".into();
        return Some(Finding::Impossible(Refutation { reason, ..Refutation::default() }));
    }
    let (layout, mut given) = (&Layout::of(stage, budget)?, Assumptions::default());
    missed(stage, &Bound::of(stage, layout, &given, budget)?)?;
    given.deaths = true;
    let mut bound = Bound::of(stage, layout, &given, budget)?;
    let Some((subject, _)) = missed(stage, &bound) else { return Some(Finding::NeedsDeath) };
    (given.open_gates, given.entrances) = (all(stage, Nature::Gate).collect(), true);
    if !given.open_gates.is_empty() || !layout.entrances.is_empty() {
        let needs = other_level_needed(stage, &bound);
        drop(bound);
        bound = Bound::of(stage, layout, &given, budget)?;
        if missed(stage, &bound).is_none() {
            return Some(Finding::NeedsOtherLevel(format!("{subject} {needs}")));
        }
    }

    let (subject, mut culprits) = missed(stage, &bound)?;
    let first = stage.reach(culprits[0]);
    let mut reached_with = |flight| {
        let given = Assumptions { flight, open_doors: true, ..given.clone() };
        Bound::of(stage, layout, &given, budget).filter(|wider| wider.touches(first))
    };
    let why = if let Some(wider) = reached_with(false) {
        let (why, blamed) = locked_out(stage, &bound, &wider);
        culprits.extend(blamed);
        why
    } else if reached_with(true).is_some() {
        "lies beyond a wall that is too high or a gap that is too wide for any jump".into()
    } else {
        "is walled in".into()
    };
    let open =
        |cell: &_| stage.ground.area().contains(*cell) && stage.ground.get(*cell) != Terrain::Solid;
    // A search for the reason that was broken off has found the wrong one.
    (!budget.is_spent()).then(|| {
        Finding::Impossible(Refutation {
            reason: format!("{subject} {why}"),
            culprits: culprits.iter().map(|id| stage.reach(*id).centre()).collect(),
            within: bound.cells().filter(open).map(|cell| (cell, true)).collect(),
        })
    })
}

/// Why a level cannot be won by itself, given the bound of a hero who has played no other.
fn other_level_needed(stage: &Stage, bound: &Bound) -> String {
    let mut gates = stage.cast().filter_map(|(id, _, own)| Some((id, own.get::<Gate>()?)));
    match gates.find(|(id, _)| bound.shut.contains(id) && bound.touches(stage.reach(*id))) {
        Some((id, gate)) => format!(
            "is behind the gate at {}, which opens after {}, and a proof begins with no level won",
            place(stage, id),
            gate.after
        ),
        None => "can only be reached from a portal, and a proof begins at the start".into(),
    }
}

fn place(stage: &Stage, id: ThingId) -> String {
    let cell = CELLS.cell_at(stage.reach(id).centre());
    format!("({}, {})", cell.x, cell.y)
}

/// What keeps a door shut, given all that the hero would reach if the doors were open.
fn locked_out(stage: &Stage, bound: &Bound, wider: &Bound) -> (String, Vec<ThingId>) {
    let doors = stage.cast().filter_map(|(id, _, own)| Some((id, own.get::<Door>()?)));
    let mut shut =
        doors.filter(|(id, _)| bound.shut.contains(id) && bound.touches(stage.reach(*id)));
    let Some((id, door)) = shut.next() else {
        return ("is behind a door that cannot be opened".into(), Vec::new());
    };
    let keys = stage.cast().filter(|(.., own)| {
        door.lock == Lock::Key && own.get::<Key>().is_some_and(|key| key.colour == door.colour)
    });
    let keys: Vec<_> = keys.map(|(key, ..)| key).collect();
    let (at, colour) = (place(stage, id), door.colour.word());
    let why = match (door.lock, keys.iter().find(|key| wider.touches(stage.reach(**key)))) {
        (Lock::Key, Some(key)) => {
            format!("whose {colour} key at {} is itself behind a locked door", place(stage, *key))
        }
        (Lock::Key, None) => format!("and no {colour} key can be reached"),
        (Lock::Treasure, _) => format!(
            "which asks for {} treasures, and only {} can be reached",
            door.treasure, bound.treasure
        ),
        (Lock::Switch, _) => "and no switch that works it can be reached".into(),
    };
    (format!("is behind the door at {at}, {why}"), [vec![id], keys].concat())
}
