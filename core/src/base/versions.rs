//! The three versions of a value that a merge starts from.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

#[derive(Clone, Copy)]
pub struct Versions<T> {
    /// What both sides started from.
    pub base: T,
    pub ours: T,
    pub theirs: T,
    /// The side whose change stands where both have changed the same thing.
    pub preferred: Side,
}

impl<T> Versions<T> {
    pub fn map<U>(self, mut part: impl FnMut(T) -> U) -> Versions<U> {
        let (base, ours, theirs) = (part(self.base), part(self.ours), part(self.theirs));
        Versions { base, ours, theirs, preferred: self.preferred }
    }

    /// The same part of each, if each has it.
    pub fn filter_map<U>(self, part: impl FnMut(T) -> Option<U>) -> Option<Versions<U>> {
        let Versions { base, ours, theirs, preferred } = self.map(part);
        Some(Versions { base: base?, ours: ours?, theirs: theirs?, preferred })
    }

    /// The preferred side's version, then the other's.
    pub fn by_preference(self) -> (T, T) {
        match self.preferred {
            Side::Ours => (self.ours, self.theirs),
            Side::Theirs => (self.theirs, self.ours),
        }
    }
}

impl<T: PartialEq> Versions<T> {
    fn both_changed(&self) -> bool {
        self.ours != self.base && self.theirs != self.base && self.ours != self.theirs
    }

    /// Merges a value that has no parts.
    pub fn pick(self) -> T {
        match self.both_changed() {
            true => self.by_preference().0,
            false if self.ours == self.base => self.theirs,
            false => self.ours,
        }
    }
}

impl<T: Clone + PartialEq> Versions<&T> {
    /// Merges a value, by its parts if both sides have changed it.
    pub fn merge(self, by_parts: impl FnOnce(Self) -> T) -> T {
        if self.both_changed() { by_parts(self) } else { self.pick().clone() }
    }
}

impl<'k, K: Ord> Versions<Vec<&'k K>> {
    /// Each key that a side has, in order, with its place in each version. It knows nothing of the
    /// entries, so that it is compiled once for all that have one type of key.
    #[inline(never)]
    fn places(self) -> Vec<(&'k K, Versions<Option<usize>>)> {
        let nowhere = Versions { base: None, ours: None, theirs: None, preferred: self.preferred };
        let mut all = BTreeMap::new();
        for (place, key) in self.ours.into_iter().enumerate() {
            all.entry(key).or_insert(nowhere).ours = Some(place);
        }
        for (place, key) in self.theirs.into_iter().enumerate() {
            all.entry(key).or_insert(nowhere).theirs = Some(place);
        }
        for (place, key) in self.base.into_iter().enumerate() {
            all.entry(key).and_modify(|places| places.base = Some(place));
        }
        all.into_iter().collect()
    }
}

impl<'a, K: Ord + Clone, T: Clone + PartialEq> Versions<Vec<(K, &'a T)>> {
    /// Merges entries that have the same key, and gives them in the order of the keys. To remove an
    /// entry is to change all of it.
    pub fn merge_by_key(&self, by_parts: impl Fn(Versions<&'a T>) -> T) -> Vec<(K, T)> {
        let Self { base, ours, theirs, preferred } = self;
        let all = Versions { base, ours, theirs, preferred: *preferred };
        let mut merged = Vec::new();
        for (key, at) in
            all.map(|entries| entries.iter().map(|(key, _)| key).collect::<Vec<_>>()).places()
        {
            let [base, ours, theirs] = [(base, at.base), (ours, at.ours), (theirs, at.theirs)]
                .map(|(entries, place)| Some(entries[place?].1));
            let entry = Versions { base, ours, theirs, preferred: *preferred };
            let entry = match entry.filter_map(|entry| entry) {
                Some(present) => Some(present.merge(&by_parts)),
                None => entry.pick().cloned(),
            };
            merged.extend(entry.map(|entry| (key.clone(), entry)));
        }
        merged
    }

    /// As [`Self::merge_by_key`], for entries that each change as one.
    pub fn pick_by_key(&self) -> std::vec::IntoIter<(K, T)> {
        self.merge_by_key(|entry| entry.pick().clone()).into_iter()
    }
}

impl<'a, T: Clone + PartialEq> Versions<&'a [T]> {
    /// Merges a list whose order matters. Of items added at one place, ours come first.
    pub fn merge_in_order<K: Ord + Clone>(
        self,
        key: impl Fn(&T) -> K,
        by_parts: impl Fn(Versions<&'a T>) -> T,
    ) -> Vec<T> {
        let keyed = self.map(|items| Vec::from_iter(items.iter().map(|item| (key(item), item))));
        let keys = keyed.clone().map(|items| Vec::from_iter(items.into_iter().map(|(key, _)| key)));
        let known = keys.clone().map(BTreeSet::from_iter);
        if [known.base.len(), known.ours.len(), known.theirs.len()]
            != [self.base.len(), self.ours.len(), self.theirs.len()]
        {
            // Two items share a key, so there is no telling which is which.
            return self.pick().to_vec();
        }
        let mut merged = BTreeMap::from_iter(keyed.merge_by_key(by_parts));
        let is_common = |key: &K| {
            known.ours.contains(key) && known.theirs.contains(key) && known.base.contains(key)
        };
        let common =
            keys.clone().map(|keys| Vec::from_iter(keys.into_iter().filter(is_common))).pick();
        // Any other item stays behind the common one that it follows on its own side.
        let mut followers: BTreeMap<Option<K>, Vec<K>> = BTreeMap::new();
        for side in [keys.ours, keys.theirs] {
            let mut last = None;
            for key in side {
                match is_common(&key) {
                    true => last = Some(key),
                    false => followers.entry(last.clone()).or_default().push(key),
                }
            }
        }
        let anchors = [None].into_iter().chain(common.into_iter().map(Some));
        let order = anchors.flat_map(|anchor| {
            let after = followers.remove(&anchor).unwrap_or_default();
            anchor.into_iter().chain(after)
        });
        order.filter_map(|key| merged.remove(&key)).collect()
    }
}
