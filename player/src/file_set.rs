//! Named files that belong together, wherever they are kept.

use crate::files::{Bytes, FileError};
use std::collections::BTreeMap;
use triptych_core::base::format::Stored;

/// Names are relative, with `/` between folders.
pub trait Pack: Send + Sync {
    fn names(&self) -> Vec<&str>;

    /// Reads one of [`Self::names`].
    fn read_listed(&self, name: &str) -> Result<Bytes, FileError>;

    /// Whether its files cannot change, so that each may wait to be read until it is needed.
    fn is_sealed(&self) -> bool {
        false
    }

    /// What to call a file in messages.
    fn describe(&self, name: &str) -> String;

    /// The listed name that `name` means, whatever its letter case.
    fn find(&self, name: &str) -> Result<Option<&str>, FileError> {
        let names = self.names();
        if let Some(exact) = names.iter().find(|listed| **listed == name) {
            return Ok(Some(exact));
        }
        let lower = name.to_lowercase();
        let mut alike = names.into_iter().filter(|listed| listed.to_lowercase() == lower);
        match (alike.next(), alike.next()) {
            (Some(a), Some(b)) => {
                Err(FileError::new(self.describe(name), format!("could be {a} or {b}; rename one")))
            }
            (only, _) => Ok(only),
        }
    }

    fn read(&self, name: &str) -> Result<Bytes, FileError> {
        let listed = self
            .find(name)?
            .ok_or_else(|| FileError::new(self.describe(name), "there is no such file"))?;
        self.read_listed(listed)
    }
}

/// Files held in memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Files(pub BTreeMap<String, Bytes>);

impl Files {
    pub fn insert(&mut self, name: impl Into<String>, contents: &impl Stored) {
        self.0.insert(name.into(), contents.to_text().into_bytes().into());
    }
}

impl Pack for Files {
    fn names(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }

    fn read_listed(&self, name: &str) -> Result<Bytes, FileError> {
        self.0.get(name).cloned().ok_or_else(|| FileError::new(name, "there is no such file"))
    }

    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }
}
