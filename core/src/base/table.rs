//! Things kept by id. Copies of a table share every entry that neither has changed.

use crate::base::id::Id;
use crate::base::limits;
use imbl::OrdMap;
use imbl::ordmap::DiffItem;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// Entries are in the order of their ids, which scatters new ones through a file for git.
#[derive(Clone, Debug)]
pub struct Table<T>(OrdMap<Id, Shared<T>>);

/// An entry. Two that are one allocation are equal without being looked into.
#[derive(Debug)]
struct Shared<T>(Arc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl<T> Table<T> {
    pub fn get(&self, id: Id) -> Option<&T> {
        self.0.get(&id).map(|entry| &*entry.0)
    }

    pub fn contains(&self, id: Id) -> bool {
        self.0.contains_key(&id)
    }

    pub fn insert(&mut self, id: Id, entry: T) {
        self.0.insert(id, Shared(Arc::new(entry)));
    }

    pub fn remove(&mut self, id: Id) {
        self.0.remove(&id);
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id, &T)> {
        self.0.iter().map(|(id, entry)| (*id, &*entry.0))
    }

    pub fn ids(&self) -> Vec<Id> {
        self.0.keys().copied().collect()
    }

    /// The entries that pass a test, shared with this table.
    pub fn only(&self, mut keep: impl FnMut(Id, &T) -> bool) -> Self {
        let mut kept = Self(self.0.clone());
        self.iter().filter(|(id, entry)| !keep(*id, entry)).for_each(|(id, _)| kept.remove(id));
        kept
    }

    /// The entries with these ids, shared with this table.
    pub fn subset(&self, ids: impl IntoIterator<Item = Id>) -> Self {
        Self(ids.into_iter().filter_map(|id| Some((id, self.0.get(&id)?.clone()))).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T: Clone> Table<T> {
    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.0.get_mut(&id).map(|entry| Arc::make_mut(&mut entry.0))
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let doomed = self
            .0
            .iter_mut()
            .filter_map(|(id, entry)| (!keep(Arc::make_mut(&mut entry.0))).then_some(*id));
        Vec::from_iter(doomed).into_iter().for_each(|id| self.remove(id));
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|(_, entry)| Arc::make_mut(&mut entry.0))
    }
}

impl<T: PartialEq> Table<T> {
    /// The ids of the entries that two tables do not have alike. What they share is skipped.
    pub fn changed_ids<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Id> {
        self.0.diff(&other.0).map(|item| match item {
            DiffItem::Add(id, _)
            | DiffItem::Remove(id, _)
            | DiffItem::Update { old: (id, _), .. } => *id,
        })
    }

    /// One version of each of those entries.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> {
        self.changed_ids(other).filter_map(|id| self.get(id).or(other.get(id)))
    }
}

impl<T: PartialEq> PartialEq for Table<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.differences(other).next().is_none()
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(OrdMap::new())
    }
}

impl<T> Extend<(Id, T)> for Table<T> {
    fn extend<I: IntoIterator<Item = (Id, T)>>(&mut self, entries: I) {
        entries.into_iter().for_each(|(id, entry)| self.insert(id, entry));
    }
}

impl<T> FromIterator<(Id, T)> for Table<T> {
    fn from_iter<I: IntoIterator<Item = (Id, T)>>(entries: I) -> Self {
        let mut table = Self::default();
        table.extend(entries);
        table
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

struct Entries<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = Table<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map from ids to objects")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Table<T>, A::Error> {
        let mut table = Table::default();
        while let Some(id) = map.next_key::<Id>()? {
            if table.contains(id) {
                return Err(A::Error::custom(format!(
                    "the id {id:?} is used twice; if a merge kept two versions of it, delete one"
                )));
            }
            if table.len() == limits::OBJECTS {
                return Err(A::Error::custom("past the limit of 20,000 objects"));
            }
            table.insert(id, map.next_value()?);
        }
        Ok(table)
    }
}
