//! Reads a game's files, now or when they are first needed.

use crate::project::document::{Deferred, FileContents};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::model::game::Game;
use triptych_player::files::{Bytes, FileError};
use triptych_player::pack::Pack;
use triptych_player::pack::assets;
use triptych_player::pack::package::proof_name;

#[derive(Clone, Debug)]
pub(super) struct OnDisk {
    pub entry: FileContents,
    /// Of the file's bytes. Absent if there is no such file, or it could not be read.
    pub digest: Option<Digest>,
}

impl OnDisk {
    /// With its true contents and hash, if reading them has been put off.
    pub fn read_now(&self) -> Self {
        let FileContents::Deferred(deferred) = &self.entry else { return self.clone() };
        Self { entry: deferred.0.clone(), digest: deferred.1 }
    }
}

/// These levels and their proofs, each to be read when it is first needed.
pub(super) fn defer<'a>(
    pack: &Arc<dyn Pack>,
    levels: impl Iterator<Item = &'a SmolStr>,
) -> BTreeMap<SmolStr, OnDisk> {
    let present: BTreeSet<String> = pack.names().into_iter().map(str::to_lowercase).collect();
    let deferred = |name: SmolStr| {
        let (pack, wanted) = (pack.clone(), name.clone());
        let fetch = move || {
            let OnDisk { entry, digest } =
                read(&wanted, &pack.describe(&wanted), pack.read(&wanted), None);
            (entry, digest)
        };
        let entry = FileContents::Deferred(Arc::new(Deferred::new(Box::new(fetch))));
        (name, OnDisk { entry, digest: None })
    };
    let names = levels.flat_map(|level| [level.clone(), proof_name(level).into()]);
    names.filter(|name| present.contains(&name.to_lowercase())).map(deferred).collect()
}

/// What is `known` of the file is kept if its bytes are the same, which saves parsing them.
pub(super) fn read(
    name: &SmolStr,
    place: &str,
    bytes: Result<Bytes, FileError>,
    known: Option<&OnDisk>,
) -> OnDisk {
    match bytes {
        Err(error) => {
            OnDisk { entry: FileContents::Unreadable { bytes: None, error }, digest: None }
        }
        Ok(bytes) => {
            let digest = Some(Digest::of(&bytes));
            let unchanged = known.filter(|known| known.digest == digest).cloned();
            unchanged.unwrap_or_else(|| OnDisk {
                entry: FileContents::parse(name, place, bytes),
                digest,
            })
        }
    }
}

/// Reads the game's file, its assets, and these levels with their proofs; and if `listed`, also
/// the levels that the game's file lists.
pub(super) fn scan<'a>(
    pack: &dyn Pack,
    levels: impl Iterator<Item = &'a SmolStr>,
    listed: bool,
    known: &BTreeMap<SmolStr, OnDisk>,
) -> BTreeMap<SmolStr, OnDisk> {
    let fetch = |name: SmolStr| {
        let file = (pack.find(&name) != Ok(None))
            .then(|| read(&name, &pack.describe(&name), pack.read(&name), known.get(&name)));
        Some((name, file?))
    };
    let mut found: BTreeMap<_, _> = fetch(Game::FILE.into()).into_iter().collect();
    let mut levels: BTreeSet<SmolStr> = levels.cloned().collect();
    if let Some(OnDisk { entry: FileContents::Game(game), .. }) =
        found.get(Game::FILE).filter(|_| listed)
    {
        levels.extend(game.levels.iter().cloned());
    }
    let proven = levels.iter().map(SmolStr::as_str).chain([Game::FILE]);
    let proofs: Vec<SmolStr> = proven.map(|name| proof_name(name).into()).collect();
    let assets = pack.names().into_iter().filter(|name| assets::kind_of(name).is_some());
    found
        .extend(levels.into_iter().chain(proofs).chain(assets.map(SmolStr::new)).filter_map(fetch));
    found
}
