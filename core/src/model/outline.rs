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
        fn by_key<'a, T: Clone + PartialEq + 'a>(
            entries: Versions<Vec<(Id, &'a T)>>,
        ) -> impl Iterator<Item = (Id, T)> {
            entries.merge_by_key(|entry| entry.pick().clone()).into_iter()
        }
        let set = |of: fn(&Self) -> &BTreeSet<Id>| {
            let sets = versions.map(|all| of(all).iter().map(|id| (*id, &())).collect());
            by_key(sets).map(|(id, ())| id).collect()
        };
        let members = versions.map(|all| all.members.iter().map(|(id, it)| (*id, it)).collect());
        Self {
            groups: by_key(versions.map(|all| all.groups.iter().collect())).collect(),
            members: by_key(members).collect(),
            hidden: set(|all| &all.hidden),
            locked: set(|all| &all.locked),
        }
    }
}
