//! Entries of a game's libraries, such as kinds and weapons, on their way into another game.

use super::EditSession;
use crate::project::convert;
use crate::project::document::Document;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use triptych_core::SmolStr;
use triptych_core::base::format::FormatError;
use triptych_core::base::id::{Id, Link};
use triptych_core::model::game::{Sheet, Tuning};
use triptych_core::schema::{self, Asset, Fields, Target, Text, Value, ValueMut};
use triptych_player::files::{Bytes, FileError};
use triptych_player::pack::assets;

/// A clipboard is no place for more. Files past it stay behind, and the problem list names them.
const MOST_BYTES: usize = 16 << 20;

/// Each as noun, id and RON.
pub type Entries = Vec<(String, Id, String)>;

#[derive(Debug, thiserror::Error)]
pub enum PasteError {
    #[error("The clipboard holds nothing that can be pasted here ({0})")]
    Unreadable(#[from] FormatError),
    #[error("Pasting would pass the limit of 20,000 objects a level")]
    TooMany,
    #[error("The game has no room for another {0}")]
    Full(&'static str),
    #[error("The clipboard holds a file that cannot be used: {0}")]
    Asset(#[from] FileError),
}

/// A picture or a sound that entries use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CarriedAsset {
    file: String,
    #[serde(default)]
    sheet: Option<Sheet>,
    base64: String,
}

/// The entries that some links lead to.
pub fn reached(tuning: &Tuning, links: Vec<(Target, Id)>) -> Entries {
    let text =
        |(noun, id): (&str, Id)| Some((noun.into(), id, tuning.library(noun)?.entry_as_ron(id)?));
    tuning.entries_reached(links).into_iter().filter_map(text).collect()
}

/// The game's own files that some of its entries name.
pub fn assets_of(entries: &Entries, document: &Document) -> Vec<CarriedAsset> {
    let (mut named, mut bytes_left) = (BTreeSet::new(), MOST_BYTES);
    for entry in entries.iter().filter_map(|(noun, id, _)| document.game.tuning.entry(noun, *id)) {
        schema::walk(entry, &mut |_, value| {
            if let Value::Text(name, Text::Asset(kind)) = value {
                named.insert((Some(kind.file_kind()), SmolStr::from(name.to_lowercase())));
            }
        });
    }
    let carried = document.asset_files().filter_map(|(file, bytes)| {
        let name = assets::name_of(file);
        named.contains(&(assets::kind_of(file), name.clone())).then_some(())?;
        bytes_left = bytes_left.checked_sub(bytes.len())?;
        Some(CarriedAsset {
            file: file.rsplit('/').next()?.into(),
            sheet: document.game.sheets.get(&name).cloned(),
            base64: BASE64_STANDARD.encode(&bytes),
        })
    });
    carried.collect()
}

/// What has had to take another id or name, because the game has something else by the old one.
#[derive(Default)]
pub struct Renamed {
    entries: BTreeMap<(String, Id), Id>,
    assets: BTreeMap<(Option<Asset>, SmolStr), SmolStr>,
}

impl Renamed {
    pub fn apply(&self, settings: &mut dyn Fields) {
        schema::walk_mut(settings, &mut |_, value| match value {
            ValueMut::Link(Some(id), Target::Entry(noun)) => {
                *id = self.entries.get(&(noun.into(), *id)).copied().unwrap_or(*id)
            }
            ValueMut::Text(name, Text::Asset(kind)) => {
                if let Some(new) =
                    self.assets.get(&(Some(kind.file_kind()), name.to_lowercase().into()))
                {
                    name.clone_from(new);
                }
            }
            _ => {}
        });
    }
}

fn add_asset(asset: &CarriedAsset, document: &mut Document) -> Result<SmolStr, FileError> {
    // The clipboard is anyone's, and must not name a place outside the game's folder.
    let file = asset.file.rsplit(['/', '\\']).next().unwrap_or_default();
    let decoded =
        BASE64_STANDARD.decode(&asset.base64).map_err(|error| FileError::new(file, error));
    let bytes = Bytes::from(decoded?);
    let twin = document.asset_files().find(|(_, other)| *other == bytes);
    if let Some((twin, _)) = twin {
        return Ok(assets::name_of(twin));
    }
    convert::check(file, &bytes)?;
    let name = assets::name_of(&document.add_asset(&document.free_asset_name(file), bytes));
    document.game_mut().sheets.extend(asset.sheet.clone().map(|sheet| (name.clone(), sheet)));
    Ok(name)
}

/// Adds the entries that a game lacks. A kind, enemy or weapon from another game that has the id
/// of a different one here comes in beside it. Variables and signals are matched by their ids.
pub fn add(
    entries: &Entries,
    carried: &[CarriedAsset],
    from: Link,
    document: &mut Document,
) -> Result<Renamed, PasteError> {
    let (mut renamed, mut added) = (Renamed::default(), Vec::new());
    let (mut tuning, is_foreign) = (document.game.tuning.clone(), from != document.game.id);
    for (noun, id, text) in entries {
        let Some(library) = tuning.library_mut(noun) else { continue };
        let differs = library.entry_as_ron(*id).is_some_and(|here| here != *text);
        let mut id = *id;
        let goes_beside = ["kind", "enemy", "weapon"].contains(&noun.as_str());
        if differs && from.is_some() && is_foreign && goes_beside {
            // The same paste again finds the same id, and adds nothing.
            let other = Id::of_hash(&(id, text));
            renamed.entries.insert((noun.clone(), std::mem::replace(&mut id, other)), other);
        }
        if library.entry(id).is_none() {
            if library.is_full() {
                return Err(PasteError::Full(library.noun()));
            }
            library.add_from_ron(id, text)?;
            added.push((noun, id));
        }
    }
    for asset in carried.iter().filter(|_| !added.is_empty()) {
        let key = (assets::kind_by_extension(&asset.file), assets::name_of(&asset.file));
        renamed.assets.insert(key, add_asset(asset, document)?);
    }
    for (noun, id) in added {
        let entry = tuning.library_mut(noun).and_then(|library| library.entry_mut(id));
        entry.into_iter().for_each(|entry| renamed.apply(entry));
    }
    if tuning != document.game.tuning {
        document.game_mut().tuning = tuning;
    }
    Ok(renamed)
}

impl EditSession {
    /// Copies an entry of another tuning into the game, with all that it names, in the open gesture.
    pub fn adopt(&mut self, from: &Tuning, noun: &'static str, id: Id) -> Result<(), PasteError> {
        let mut document = self.document().clone();
        add(&reached(from, vec![(Target::Entry(noun), id)]), &[], None, &mut document)?;
        *self.project.history.edit() = document;
        Ok(())
    }
}
