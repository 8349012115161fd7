//! Which objects are shown and can be picked: by the outliner, and by the timeline's moment.

use super::{EditSession, Shown};
use std::collections::BTreeSet;
use triptych_core::base::id::Id;
use triptych_core::base::limits;
use triptych_core::base::math::{TICKS_PER_SECOND, Ticks};
use triptych_core::model::level::Level;
use triptych_core::model::outline::Outline;
use triptych_core::model::path::Path;

/// With more waves than this, those that are far from the moment are not drawn at all.
const FEW_WAVES: usize = 6;
const NEAR: Ticks = 4 * TICKS_PER_SECOND;

/// The waves that are not alive at the timeline's moment, and the paths that only they follow.
#[derive(Clone, Default, PartialEq)]
pub struct Absent {
    pub faded: BTreeSet<Id>,
    pub away: BTreeSet<Id>,
}

impl EditSession {
    /// Takes note of the timeline's moment.
    pub fn look_at(&mut self, moment: Ticks, shown: &Shown) {
        let (plan, selected) = (&shown.plan, &self.selection.objects);
        let (mut absent, mut present, mut near) =
            (Absent::default(), BTreeSet::new(), BTreeSet::new());
        for (id, span) in &plan.waves {
            let ids = || shown.wave_paths.get(id).into_iter().flatten().chain([id]).copied();
            let is_within = |margin: Ticks| {
                span.as_ref()
                    .is_some_and(|span| span.start <= moment + margin && moment < span.end + margin)
            };
            let has_stayed = span.as_ref().is_some_and(|span| {
                span.start <= moment && span.stays && plan.waves.len() <= FEW_WAVES
            });
            if is_within(0) || has_stayed || ids().any(|id| selected.contains(&id)) {
                present.extend(ids());
            } else if is_within(NEAR) || plan.waves.len() <= FEW_WAVES {
                near.extend(ids());
            } else {
                absent.away.extend(ids());
            }
        }
        absent.away.retain(|id| !present.contains(id) && !near.contains(id));
        absent.faded = &near - &present;
        (self.moment, self.absent) = (moment, absent);
    }

    pub fn is_shown(&self, id: Id) -> bool {
        let is_hidden = self.level().is_some_and(|level| level.outline.hidden.contains(&id));
        match self.solo.is_empty() {
            true => !is_hidden && !self.absent.away.contains(&id),
            false => self.solo.contains(&id) || self.selection.objects.contains(&id),
        }
    }

    pub fn can_pick(&self, id: Id) -> bool {
        self.is_shown(id) && self.level().is_some_and(|level| !level.outline.locked.contains(&id))
    }

    /// A level without the objects that fail a test. Its paths stay, since they place the rest.
    fn only(&self, level: Level, keeps: impl Fn(Id) -> bool) -> Level {
        let Outline { hidden, locked, .. } = &level.outline;
        if [hidden, locked, &self.solo, &self.absent.away, &self.absent.faded]
            .iter()
            .all(|set| set.is_empty())
        {
            return level;
        }
        Level {
            objects: level.objects.only(|id, it| it.get::<Path>().is_some() || keeps(id)),
            ..level
        }
    }

    pub fn only_shown(&self, level: Level) -> Level {
        self.only(level, |id| self.is_shown(id))
    }

    /// The open level as painting sees it: without what is hidden, locked or of another moment.
    pub fn paintable(&self) -> Option<Level> {
        let level = (**self.level()?).clone();
        Some(self.only(level, |id| self.can_pick(id) && !self.absent.faded.contains(&id)))
    }

    /// Changes what is [`Self::paintable`], in the open gesture.
    pub fn paint_with<T>(&mut self, change: impl FnOnce(&mut Level) -> T) -> Option<T> {
        let before = self.paintable()?;
        let mut after = before.clone();
        let result = change(&mut after);
        for id in after.objects.changed_ids(&before.objects) {
            let is_new = !before.objects.contains(id);
            let object =
                after.objects.get(id).cloned().map(|it| if is_new { self.timed(it) } else { it });
            let objects = &mut self.edit_level()?.objects;
            match object {
                // The painter has counted only what it sees.
                Some(_) if is_new && objects.len() >= limits::OBJECTS => {}
                Some(object) => objects.insert(id, object),
                None => self.remove(&[id].into()),
            }
        }
        Some(result)
    }

    /// Changes how the objects are sorted, as one step.
    pub fn change_outline(&mut self, label: &str, change: impl FnOnce(&mut Outline)) {
        if let Some(level) = self.edit_level() {
            change(&mut level.outline);
        }
        self.commit(label);
    }

    pub fn group_selection(&mut self) {
        let (group, members) = (self.new_id(), self.selection.objects.clone());
        self.change_outline("group", |outline| {
            let taken = outline.groups.iter().map(|(_, name)| name.as_str());
            let name = super::first_free_name("Group", taken);
            outline.groups.insert(group, name);
            outline.members.extend(members.into_iter().map(|id| (id, group)));
        });
    }
}
