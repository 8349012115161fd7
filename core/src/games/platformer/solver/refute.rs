//! Says why a level cannot be won, when that is certain.

use super::bound::{Assumptions, Layout, ReachabilityBound};
use super::budget::Budget;
use crate::base::grid::Grid;
use crate::base::id::Id;
use crate::games::Typed;
use crate::games::platformer::PlatformerWorld;
use crate::games::platformer::objects::{Door, Gate, Key, Lock, Portal};
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::solver::place::cell_in_words;
use crate::model::game::Tuning;
use crate::model::level::Level;
use crate::model::terrain::{CELLS, Terrain};
use crate::sim::solver::Refutation;
use std::collections::BTreeSet;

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
    let world = &PlatformerWorld::start(Typed::of(level, tuning)?, &Default::default());
    let (level_data, mut go_on) = (&**world.level_data, || true);
    let budget = &mut Budget::new(&mut go_on);
    let open = level_data.objects().filter(|(_, id, _)| !shut.contains(id)).map(|(gate, ..)| gate);
    let given = Assumptions { deaths: true, open_gates: open.collect(), ..Assumptions::default() };
    let bound = ReachabilityBound::of(world, &Layout::of(world, budget)?, &given, budget)?;
    let portals = level_data.objects().filter(|(id, _, object)| {
        object.get::<Portal>().is_some() && bound.touches(level_data.reach(*id))
    });
    Some(portals.map(|(_, id, _)| id).collect())
}

/// What a win needs that lies outside a bound: the words for the first of them, and all of them.
fn missed(level_data: &LevelData, bound: &ReachabilityBound) -> Option<(String, Vec<EntityId>)> {
    let is_touched = |id: &EntityId| bound.touches(level_data.reach(*id));
    let (subject, tag) = if !level_data.tagged(EntityTag::Goal).any(|id| is_touched(&id)) {
        ("the goal", EntityTag::Goal)
    } else if bound.treasure < level_data.needs_treasure {
        ("the goal needs every treasure, and the one", EntityTag::Treasure)
    } else {
        return None;
    };
    let missed: Vec<_> = level_data.tagged(tag).filter(|id| !is_touched(id)).collect();
    Some((format!("{subject} at {}", place(level_data, *missed.first()?)), missed))
}

/// All that a hero who may die can reach from a world; nothing if that cannot be told.
pub fn bound_from(world: &PlatformerWorld, budget: &mut Budget) -> Option<ReachabilityBound> {
    let given = Assumptions { deaths: true, ..Assumptions::default() };
    ReachabilityBound::of(world, &Layout::of(world, budget)?, &given, budget)
}

/// Whether it is certain that the level can be neither won nor left from a world, and that no
/// death begins it afresh.
pub fn is_hopeless(world: &PlatformerWorld, budget: &mut Budget) -> bool {
    let Some(bound) = bound_from(world, budget) else { return false };
    let level_data = &**world.level_data;
    let is_way_out = |id: EntityId| match level_data.tag(id) {
        EntityTag::Goal => bound.treasure >= level_data.needs_treasure,
        _ => level_data.entity(id).leads_to().is_some(),
    };
    let is_last_life = world.hero().lives == 1 && !level_data.tuning.endless_lives;
    let may_leave =
        level_data.ids().any(|id| is_way_out(id) && bound.touches(level_data.reach(id)));
    !(may_leave || is_last_life && bound.may_die)
}

/// Why a portal cannot be reached from a world, if that is certain.
pub fn portal_out_of_reach(
    world: &PlatformerWorld,
    portal: EntityId,
    budget: &mut Budget,
) -> Option<Refutation> {
    let (level_data, bound) = (&**world.level_data, bound_from(world, budget)?);
    let (within, to) = (level_data.reach(portal), level_data.entity(portal).leads_to()?);
    (!bound.touches(within)).then(|| Refutation {
        reason: format!("the portal to {to} at {} cannot be reached", place(level_data, portal)),
        culprits: vec![within.centre()],
        within: cells_within(level_data, &bound),
    })
}

fn cells_within(level_data: &LevelData, bound: &ReachabilityBound) -> Grid<bool> {
    let open = |cell: &_| {
        level_data.ground.area().contains(*cell) && level_data.ground.get(*cell) != Terrain::Solid
    };
    bound.cells().filter(open).map(|cell| (cell, true)).collect()
}

/// On a vast level this takes seconds, and ends with nothing as soon as the budget is spent.
pub fn examine(world: &PlatformerWorld, budget: &mut Budget) -> Option<Finding> {
    let level_data = &**world.level_data;
    let rules_win = level_data.cast.as_ref().is_some_and(|cast| cast.repertoire.wins);
    if level_data.tagged(EntityTag::Goal).next().is_none() && !rules_win {
        let reason = "it has no goal".into();
        return Some(Finding::Impossible(Refutation { reason, ..Refutation::default() }));
    }
    let (layout, mut given) = (&Layout::of(world, budget)?, Assumptions::default());
    missed(level_data, &ReachabilityBound::of(world, layout, &given, budget)?)?;
    given.deaths = true;
    let mut bound = ReachabilityBound::of(world, layout, &given, budget)?;
    let Some((subject, _)) = missed(level_data, &bound) else { return Some(Finding::NeedsDeath) };
    (given.open_gates, given.entrances) = (level_data.tagged(EntityTag::Gate).collect(), true);
    if !given.open_gates.is_empty() || !layout.entrances.is_empty() {
        let needs = other_level_needed(level_data, &bound);
        drop(bound);
        bound = ReachabilityBound::of(world, layout, &given, budget)?;
        if missed(level_data, &bound).is_none() {
            return Some(Finding::NeedsOtherLevel(format!("{subject} {needs}")));
        }
    }

    let (subject, mut culprits) = missed(level_data, &bound)?;
    let first = level_data.reach(culprits[0]);
    let mut reached_with = |flight| {
        let given = Assumptions { flight, open_doors: true, ..given.clone() };
        ReachabilityBound::of(world, layout, &given, budget).filter(|wider| wider.touches(first))
    };
    let why = if let Some(wider) = reached_with(false) {
        let (why, blamed) = locked_out(level_data, &bound, &wider);
        culprits.extend(blamed);
        why
    } else if reached_with(true).is_some() {
        "lies beyond a wall that is too high or a gap that is too wide for any jump".into()
    } else {
        "is walled in".into()
    };
    // A search for the reason that was broken off has found the wrong one.
    (!budget.is_spent()).then(|| {
        Finding::Impossible(Refutation {
            reason: format!("{subject} {why}"),
            culprits: culprits.iter().map(|id| level_data.reach(*id).centre()).collect(),
            within: cells_within(level_data, &bound),
        })
    })
}

/// Why a level cannot be won by itself, given the bound of a hero who has played no other.
fn other_level_needed(level_data: &LevelData, bound: &ReachabilityBound) -> String {
    let mut gates =
        level_data.objects().filter_map(|(id, _, object)| Some((id, object.get::<Gate>()?)));
    match gates.find(|(id, _)| bound.shut.contains(id) && bound.touches(level_data.reach(*id))) {
        Some((id, gate)) => format!(
            "is behind the gate at {}, which opens after {}, and a proof begins with no level won",
            place(level_data, id),
            gate.after
        ),
        None => "can only be reached from a portal, and a proof begins at the start".into(),
    }
}

pub fn place(level_data: &LevelData, id: EntityId) -> String {
    cell_in_words(CELLS.cell_at(level_data.reach(id).centre()))
}

/// What keeps a door shut, given all that the hero would reach if the doors were open.
fn locked_out(
    level_data: &LevelData,
    bound: &ReachabilityBound,
    wider: &ReachabilityBound,
) -> (String, Vec<EntityId>) {
    let doors =
        level_data.objects().filter_map(|(id, _, object)| Some((id, object.get::<Door>()?)));
    let mut shut =
        doors.filter(|(id, _)| bound.shut.contains(id) && bound.touches(level_data.reach(*id)));
    let Some((id, door)) = shut.next() else {
        return ("is behind a door that cannot be opened".into(), Vec::new());
    };
    let keys = level_data.objects().filter(|(.., object)| {
        door.lock == Lock::Key && object.get::<Key>().is_some_and(|key| key.colour == door.colour)
    });
    let keys: Vec<_> = keys.map(|(key, ..)| key).collect();
    let (at, colour) = (place(level_data, id), door.colour.word());
    let why = match (door.lock, keys.iter().find(|key| wider.touches(level_data.reach(**key)))) {
        (Lock::Key, Some(key)) => {
            format!(
                "whose {colour} key at {} is itself behind a locked door",
                place(level_data, *key)
            )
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
