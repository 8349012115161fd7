//! A three-way merge of a saved file that several windows may have changed.

use std::collections::BTreeMap;
use triptych_core::SmolStr;

/// The other versions of a file that is being saved.
pub struct Versions<T> {
    /// What this window held, and what was in the store, after it last loaded or saved the file.
    pub held: T,
    pub seen: T,
    /// What is in the store now. Another window may have changed it.
    pub stored: T,
}

impl<T> Versions<T> {
    /// Our value of a field if we have changed it, or else the stored one.
    pub fn latest<F: Clone + PartialEq>(&self, ours: &T, field: impl Fn(&T) -> &F) -> F {
        field(if field(ours) == field(&self.held) { &self.stored } else { ours }).clone()
    }

    /// The stored records with our changes. Of two for one level the `better` is kept, and one that
    /// either side has erased stays erased.
    pub fn records(
        &self,
        ours: &T,
        field: impl Fn(&T) -> &Records,
        better: fn(u32, u32) -> u32,
    ) -> Records {
        let (ours, held, mut merged) =
            (field(ours), field(&self.held), field(&self.stored).clone());
        merged.retain(|file, _| ours.contains_key(file) || !held.contains_key(file));
        for (file, &new) in ours.iter().filter(|(file, new)| held.get(*file) != Some(new)) {
            merged.entry(file.clone()).and_modify(|old| *old = better(*old, new)).or_insert(new);
        }
        merged
    }
}

/// A best figure for each level, by its file's name.
pub type Records = BTreeMap<SmolStr, u32>;
