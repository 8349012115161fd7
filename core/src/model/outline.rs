//! How a designer has sorted a level's objects. Play takes no notice of it.

use crate::base::id::Id;
use crate::base::table::Table;
use crate::base::versions::Versions;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Outline {
    /// Each group's name.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub groups: Table<SmolStr>,
    /// The group of each object that is in one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub members: BTreeMap<Id, Id>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub hidden: BTreeSet<Id>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub locked: BTreeSet<Id>,
}

impl Outline {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn group_of(&self, object: Id) -> Option<Id> {
        self.members.get(&object).copied().filter(|group| self.groups.contains(*group))
    }

    /// Forgets the objects that are gone, and the groups that this leaves empty.
    pub fn keep_only(&mut self, is_there: impl Fn(Id) -> bool) {
        self.members.retain(|id, _| is_there(*id));
        self.hidden.retain(|id| is_there(*id));
        self.locked.retain(|id| is_there(*id));
        let used = BTreeSet::from_iter(self.members.values());
        self.groups = self.groups.only(|group, _| used.contains(&group));
    }

    pub(super) fn merge(versions: Versions<&Self>) -> Self {
        let set = |of: fn(&Self) -> &BTreeSet<Id>| {
            let sets = versions.map(|all| of(all).iter().map(|id| (*id, &())).collect::<Vec<_>>());
            sets.pick_by_key().map(|(id, ())| id).collect()
        };
        let members =
            versions.map(|all| all.members.iter().map(|(id, it)| (*id, it)).collect::<Vec<_>>());
        Self {
            groups: versions.map(|all| Vec::from_iter(all.groups.iter())).pick_by_key().collect(),
            members: members.pick_by_key().collect(),
            hidden: set(|all| &all.hidden),
            locked: set(|all| &all.locked),
        }
    }
}
