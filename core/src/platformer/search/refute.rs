//! Says why a level cannot be won, when that is certain.

use super::bound::{Bound, Favours};
use crate::game::Tuning;
use crate::grid::Grid;
use crate::id::Id;
use crate::level::Level;
use crate::platformer::objects::{Door, Key, Lock, Portal};
use crate::platformer::stage::Stage;
use crate::platformer::thing::{Nature, ThingId};
use crate::platformer::{CELLS, Terrain};
use glam::Vec2;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Refutation {
    pub reason: String,
    /// Where the things are that the reason speaks of.
    pub culprits: Vec<Vec2>,
    /// He can be in no other cells than these.
    pub within: Grid<bool>,
}

/// The portals that might be come to past these shut gates; nothing if that cannot be told.
pub fn portals_within_reach(
    level: &Level,
    tuning: &Tuning,
    shut: &BTreeSet<Id>,
) -> Option<BTreeSet<Id>> {
    let stage = Stage::new(level, tuning, &[]);
    let gates: Vec<_> =
        stage.cast().filter(|(_, id, _)| shut.contains(id)).map(|(gate, ..)| gate).collect();
    let bound = Bound::of(&stage, &gates, &Favours::default(), &mut || true)?;
    let portals = stage
        .cast()
        .filter(|(id, _, own)| own.get::<Portal>().is_some() && bound.touched.contains(id));
    Some(portals.map(|(_, id, _)| id).collect())
}

/// On a vast level this takes seconds, and ends with nothing as soon as `go_on` says no.
pub fn refute(
    level: &Level,
    tuning: &Tuning,
    go_on: &mut dyn FnMut() -> bool,
) -> Option<Refutation> {
    let stage = &Stage::new(level, tuning, &[]);
    let all = |nature| stage.ids().filter(move |id| stage.nature(*id) == nature);
    if all(Nature::Goal).next().is_none() {
        return Some(Refutation { reason: "it has no goal".into(), ..Refutation::default() });
    }
    let gates: Vec<_> = all(Nature::Gate)
        .filter(|id| stage.thing(*id).solid(*id, &Default::default()).is_some())
        .collect();
    let bound = Bound::of(stage, &gates, &Favours::default(), go_on)?;
    let missed = |nature| all(nature).filter(|id| !bound.touched.contains(id)).collect::<Vec<_>>();
    let (subject, mut culprits) = if !all(Nature::Goal).any(|id| bound.touched.contains(&id)) {
        ("the goal", missed(Nature::Goal))
    } else if bound.treasure < stage.needs_treasure {
        ("the goal needs every treasure, and the one", missed(Nature::Treasure))
    } else {
        return None;
    };
    let first = culprits[0];
    let mut goes_on = true;
    let mut reached_with = |flight, open_doors| {
        let mut ask = || {
            goes_on = goes_on && go_on();
            goes_on
        };
        Bound::of(stage, &gates, &Favours { flight, open_doors }, &mut ask)
            .filter(|wider| wider.touched.contains(&first))
    };
    let why = if let Some(wider) = reached_with(false, true) {
        let (why, blamed) = locked_out(stage, &bound, &wider);
        culprits.extend(blamed);
        why
    } else if reached_with(true, true).is_some() {
        "lies beyond a wall that is too high or a gap that is too wide for any jump".into()
    } else if gates.is_empty() {
        "is walled in".into()
    } else {
        "is walled in, or behind a gate".into()
    };
    let open =
        |cell: &_| stage.ground.area().contains(*cell) && stage.ground.get(*cell) != Terrain::Solid;
    // A search for the reason that was broken off has found the wrong one.
    goes_on.then(|| Refutation {
        reason: format!("{subject} at {} {why}", place(stage, first)),
        culprits: culprits.iter().map(|id| stage.reach(*id).centre()).collect(),
        within: bound.cells().filter(open).map(|cell| (cell, true)).collect(),
    })
}

fn place(stage: &Stage, id: ThingId) -> String {
    let cell = CELLS.cell_at(stage.reach(id).centre());
    format!("({}, {})", cell.x, cell.y)
}

/// What keeps a door shut, given all that he would reach if the doors were open.
fn locked_out(stage: &Stage, bound: &Bound, wider: &Bound) -> (String, Vec<ThingId>) {
    let doors = stage.cast().filter_map(|(id, _, own)| Some((id, own.get::<Door>()?)));
    let mut shut = doors.filter(|(id, door)| {
        bound.touched.contains(id) && !bound.opened.contains(id) && !door.starts_open()
    });
    let Some((id, door)) = shut.next() else {
        return ("is behind a door that cannot be opened".into(), Vec::new());
    };
    let keys = stage.cast().filter(|(.., own)| {
        door.lock == Lock::Key && own.get::<Key>().is_some_and(|key| key.colour == door.colour)
    });
    let keys: Vec<_> = keys.map(|(key, ..)| key).collect();
    let (at, colour) = (place(stage, id), door.colour.word());
    let why = match (door.lock, keys.iter().find(|key| wider.touched.contains(key))) {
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
