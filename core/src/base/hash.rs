//! Hashes that are the same on every machine.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use xxhash_rust::xxh64::Xxh64;

/// Written as sixteen hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(pub u64);

impl Digest {
    pub fn of(value: &(impl Hash + ?Sized)) -> Self {
        let mut hasher = StableHasher::default();
        value.hash(&mut hasher);
        Self(hasher.finish())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        u64::from_str_radix(&text, 16).map(Self).map_err(|_| format!("{text:?} is not a hash"))
    }
}

/// Widens lengths and discriminants, so that 32-bit and 64-bit targets agree.
#[derive(Default)]
pub struct StableHasher(Xxh64);

impl Hasher for StableHasher {
    fn finish(&self) -> u64 {
        self.0.digest()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_isize(&mut self, value: isize) {
        self.write_i64(value as i64);
    }
}

/// Hashes named values, in any order. A value that is its default counts as absent, so a name that
/// is added later moves no hash until it is used. Names are part of the file format.
#[derive(Default)]
pub struct KeyedHasher(u64);

impl KeyedHasher {
    pub fn add<T: Hash + Default + PartialEq>(&mut self, key: &str, value: T) -> &mut Self {
        if value != T::default() {
            self.0 = self.0.wrapping_add(Digest::of(&(key, value)).0);
        }
        self
    }

    /// For values in order. An empty list counts as absent.
    pub fn add_list(&mut self, key: &str, values: impl IntoIterator<Item: Hash>) -> &mut Self {
        let (mut list, mut is_empty) = (StableHasher::default(), true);
        for value in values {
            value.hash(&mut list);
            is_empty = false;
        }
        self.add(key, (!is_empty).then(|| list.finish()))
    }

    pub fn finish(&self) -> Digest {
        Digest(self.0)
    }
}

/// A part of a world that its checksum leaves out, because it never changes or is only for show.
#[derive(Clone, Debug, Default)]
pub struct Unhashed<T>(pub T);

impl<T> Hash for Unhashed<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T> Deref for Unhashed<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Unhashed<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
