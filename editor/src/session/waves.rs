//! Commands on waves: when they come, what they come after, and their copies.

use super::{EditSession, Selection};
use std::collections::{BTreeMap, BTreeSet};
use triptych_core::Affine2;
use triptych_core::base::id::Id;
use triptych_core::base::math::{TICKS_PER_SECOND, Ticks};
use triptych_core::games::registry::Object;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::plan::{Cue, LONGEST, Plan};
use triptych_core::schema::{self, Target, ValueMut};

/// A chained wave that is dragged this far before its cue comes loose.
const TEARS_AT: Ticks = TICKS_PER_SECOND;

/// What a wave waits for, and its delay.
pub fn timing(object: &Object) -> Option<(Cue, Ticks)> {
    Some((schema::get::<Cue>(&**object, "cue")?.clone(), *schema::get(&**object, "start")?))
}

fn set_timing(object: &mut Object, cue: Cue, delay: Ticks) {
    if schema::set(&mut **object, "cue", cue).is_some() {
        schema::set(&mut **object, "start", delay.min(LONGEST));
    }
}

/// The wave that this one comes after.
pub fn leader(object: &Object) -> Option<Id> {
    if let (Cue::After(leader), _) = timing(object)? { leader } else { None }
}

/// Gives a wave the cue that it had before its leader was cut, unless it has another by now.
pub(super) fn chain_again(now: &mut Object, was: &Object) {
    if let (Some((Cue::Start, _)), Some((cue, delay))) = (timing(now), timing(was)) {
        set_timing(now, cue, delay);
    }
}

/// Before waves are deleted, gives those that come after them the times that they had.
pub(super) fn unchain_from(doomed: &BTreeSet<Id>, cx: Context, level: &mut Level) {
    let is_orphan = |object: &Object| leader(object).is_some_and(|leader| doomed.contains(&leader));
    let orphans =
        Vec::from_iter(level.objects.iter().filter(|(_, it)| is_orphan(it)).map(|(id, _)| id));
    if !orphans.is_empty() {
        let (played, tuning) = (cx.level.clamped(), cx.tuning.clamped());
        let plan = played.plan(&tuning, &played.routes());
        for id in orphans {
            let start = plan.span(id).map_or(0, |span| span.start);
            level
                .objects
                .get_mut(id)
                .into_iter()
                .for_each(|object| set_timing(object, Cue::Start, start));
        }
    }
}

impl EditSession {
    /// A wave that is placed while the timeline is at a moment comes at that moment.
    pub fn timed(&self, mut object: Object) -> Object {
        if timing(&object) == Some((Cue::Start, 0)) {
            set_timing(&mut object, Cue::Start, self.moment);
        }
        object
    }

    /// In the open gesture, moves a wave that had this timing from one start to another.
    pub fn retime(&mut self, id: Id, (cue, delay): (Cue, Ticks), from: Ticks, to: Ticks) {
        let cued_at = from.saturating_sub(delay);
        let (cue, delay) = match cue {
            Cue::Distance(distance) if cued_at > 0 => (
                Cue::Distance(
                    (distance * to.saturating_sub(delay) as f32 / cued_at as f32).round(),
                ),
                delay,
            ),
            Cue::After(_) if to + TEARS_AT < cued_at => (Cue::Start, to),
            cue => (cue, to.saturating_sub(cued_at)),
        };
        if let Some(object) = self.edit_level().and_then(|level| level.objects.get_mut(id)) {
            set_timing(object, cue, delay);
        }
    }

    /// Makes a wave come after another, unless that one comes after it.
    pub fn chain(&mut self, id: Id, after: Id) -> Option<()> {
        let objects = &self.level()?.objects;
        let leaders = std::iter::successors(Some(after), |wave| leader(objects.get(*wave)?));
        if leaders.take(objects.len()).any(|wave| wave == id) {
            return None;
        }
        set_timing(self.edit_level()?.objects.get_mut(id)?, Cue::After(Some(after)), 0);
        self.commit("chain");
        Some(())
    }

    pub fn unchain(&mut self, id: Id, start: Ticks) -> Option<()> {
        set_timing(self.edit_level()?.objects.get_mut(id)?, Cue::Start, start);
        self.commit("unchain");
        Some(())
    }

    /// Adds a copy, with copies of its paths, that comes after it.
    pub fn chain_copy(&mut self, id: Id, plan: &Plan, is_mirrored: bool) -> Option<()> {
        let level = self.level()?.clone();
        let (mut wave, mut copies) = (level.objects.get(id)?.clone(), BTreeMap::new());
        let scale = if is_mirrored { 1.0 - 2.0 * plan.across } else { triptych_core::Vec2::ONE };
        let by =
            Affine2::from_scale_angle_translation(scale, 0.0, level.size() / 2.0 * (1.0 - scale));
        for (path, _) in wave.paths() {
            let Some(mut copy) =
                level.objects.get(path).filter(|_| !copies.contains_key(&path)).cloned()
            else {
                continue;
            };
            schema::set(&mut *copy, "name", self.unused_name("Path"));
            copy.transform(by);
            let new = self.new_id();
            self.add(new, copy);
            copies.insert(path, new);
        }
        schema::walk_mut(&mut *wave, &mut |_, value| {
            if let ValueMut::Link(link, Target::Path(_)) = value {
                *link = link.and_then(|path| copies.get(&path).copied());
            }
        });
        if !wave.name().is_empty() {
            let name = self.unused_name(
                wave.name().trim_end_matches(|it: char| it.is_ascii_digit()).trim_end(),
            );
            schema::set(&mut *wave, "name", name);
        }
        wave.transform(by);
        set_timing(&mut wave, Cue::After(Some(id)), 0);
        let new = self.new_id();
        self.add(new, wave);
        self.selection = Selection::of([new]);
        self.commit("copy");
        Some(())
    }
}
