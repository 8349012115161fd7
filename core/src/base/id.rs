//! Stable names for things that other things refer to.

use crate::base::rng::Rng;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use std::fmt;

/// Up to sixteen letters, digits, `_` or `-`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "SmolStr", try_from = "SmolStr")]
pub struct Id([u8; Id::LONGEST]);

/// A reference that may be left empty.
pub type Link = Option<Id>;

impl Id {
    const LONGEST: usize = 16;
    /// It sorts before every id, and is none itself.
    pub(crate) const FIRST: Self = Self([0; Self::LONGEST]);

    /// An id spelt out in the source, such as a built-in weapon's.
    pub const fn named(name: &'static str) -> Self {
        Self::padded(name.as_bytes())
    }

    const fn padded(text: &[u8]) -> Self {
        let mut bytes = [0; Self::LONGEST];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        Self(bytes)
    }

    /// Forty random bits: two git branches will not issue the same.
    pub fn random(rng: &mut Rng) -> Self {
        const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
        Self::padded(&[(); 8].map(|()| DIGITS[rng.below(32) as usize]))
    }

    /// The same for the same thing, so that importing or pasting it again finds it.
    pub fn of_hash(of: &impl std::hash::Hash) -> Self {
        Self::random(&mut Rng::new(super::hash::Digest::of(of).0))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl TryFrom<SmolStr> for Id {
    type Error = String;
    fn try_from(text: SmolStr) -> Result<Self, String> {
        let plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        if plain && (1..=Self::LONGEST).contains(&text.len()) {
            Ok(Self::padded(text.as_bytes()))
        } else {
            Err(format!("{text:?} is not an id: use 1 to 16 letters, digits, `_` or `-`"))
        }
    }
}

impl From<Id> for SmolStr {
    fn from(id: Id) -> Self {
        id.as_str().into()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
