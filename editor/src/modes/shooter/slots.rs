//! What the painting tools work on in a shooter: the slots of formations.

use crate::session::PaintCells;
use crate::session::SNAP;
use std::collections::BTreeSet;
use triptych_core::Vec2;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::limits;
use triptych_core::base::math::{Rect, tidy};
use triptych_core::games::registry::Object;
use triptych_core::games::shooter::objects::{Formation, Slot};
use triptych_core::model::level::Level;

pub struct Slots;

type FormationSlot<'a> = (Id, &'a Formation, Slot);

fn slots_at(level: &Level, at: Vec2) -> impl Iterator<Item = FormationSlot<'_>> {
    level.objects.iter().rev().filter_map(move |(id, object)| {
        let formation: &Formation = object.get()?;
        Some((id, formation, formation.slot_at(at).filter(|slot| formation.has(*slot))?))
    })
}

fn filled_at(level: &Level, at: Vec2) -> Option<FormationSlot<'_>> {
    slots_at(level, at).find(|(_, formation, slot)| formation.enemy_in(*slot).is_some())
}

/// The owner's slot if it has one near, else any formation's.
fn target(level: &Level, owner: Link, at: Vec2) -> Option<FormationSlot<'_>> {
    const REACH_IN_CELLS: f32 = 2.0;
    let favoured = || {
        let formation: &Formation = level.objects.get(owner?)?.get()?;
        let near = Rect::centred(formation.at, formation.size)
            .grown(formation.cell() * REACH_IN_CELLS)
            .contains(at);
        Some((owner?, formation, formation.slot_at(at).filter(|_| near)?))
    };
    let inside = favoured().filter(|(_, formation, slot)| formation.has(*slot));
    inside.or_else(|| slots_at(level, at).next()).or_else(favoured)
}

fn snapped(at: Vec2) -> Vec2 {
    tidy((at / SNAP).round() * SNAP)
}

fn room_of((_, formation, slot): FormationSlot) -> Rect {
    Rect::centred(formation.place(slot), formation.cell().min(Formation::CELL))
}

fn enemy_of(preset: &Object) -> Link {
    preset.get::<Formation>()?.enemy_in(Slot::ZERO)
}

impl PaintCells for Slots {
    fn has_cells(&self, object: &Object) -> bool {
        object.get::<Formation>().is_some()
    }

    fn cell(&self, level: &Level, owner: Link, at: Vec2) -> Rect {
        let new = || Rect::centred(snapped(at), Formation::CELL);
        target(level, owner, at).map_or_else(new, room_of)
    }

    fn paint(&self, level: &mut Level, owner: Link, spare: Id, preset: &Object, at: Vec2) -> Id {
        let Some(enemy) = enemy_of(preset) else { return spare };
        let Some((id, formation, slot)) = target(level, owner, at) else {
            if level.objects.len() < limits::OBJECTS {
                level.objects.insert(spare, Formation::of_one(enemy, snapped(at)).into());
            }
            return spare;
        };
        if formation.enemy_in(slot) != Some(enemy) {
            let mut painted = formation.clone();
            painted.paint(slot, Some(enemy));
            level.objects.insert(id, painted.into());
        }
        id
    }

    fn region(&self, level: &Level, at: Vec2) -> (Link, Vec<Vec2>) {
        let Some((id, formation, first)) = slots_at(level, at).next() else {
            return (None, Vec::new());
        };
        let (mut seen, mut open, mut places) = (BTreeSet::new(), vec![first], Vec::new());
        while let Some(slot) = open.pop() {
            if formation.has(slot)
                && formation.enemy_in(slot) == formation.enemy_in(first)
                && seen.insert(slot.to_array())
            {
                places.push(formation.place(slot));
                open.extend([Slot::X, Slot::Y, Slot::NEG_X, Slot::NEG_Y].map(|step| slot + step));
            }
        }
        (Some(id), places)
    }

    fn pick(&self, level: &Level, at: Vec2) -> Option<(Rect, Object)> {
        let found @ (_, formation, slot) = filled_at(level, at)?;
        Some((room_of(found), Formation::of_one(formation.enemy_in(slot)?, Vec2::ZERO).into()))
    }

    fn erase(&self, level: &mut Level, at: Vec2) {
        let Some((id, formation, slot)) = filled_at(level, at) else { return };
        let mut erased = formation.clone();
        erased.paint(slot, None);
        if erased.filled().next().is_some() {
            level.objects.insert(id, erased.into());
        } else {
            level.objects.remove(id);
        }
    }
}
