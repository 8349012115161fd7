//! A `.world` file, which says where maps lie beside each other.

use super::node::Tree;
use crate::import::map::{Draft, WorldPlace, locate};
use crate::import::{Refusal, read_text};
use std::path::Path;
use triptych_core::Vec2;

/// Reads all its maps, in its order.
pub fn read(path: &Path, text: &str, draft: &mut Draft) -> Result<(), Refusal> {
    let tree = Tree::parse(path, text)?;
    let root = tree.root(path);
    let entries = root.list(&[], "maps");
    if entries.is_empty() {
        return Err(root.fault("it lists no maps; import their folder instead").into());
    }
    if root.child("patterns").is_some() {
        draft.warn(path, "the maps that it finds by a pattern are not placed");
    }
    for entry in entries {
        let file = locate(draft.storage, path, &entry.string("fileName"))?;
        super::read(&file, &read_text(draft.storage, &file)?, draft)?;
        let (world, corner) = (path.display().to_string(), entry.pair(["x", "y"], Vec2::ZERO)?);
        if let Some(map) = draft.maps.last_mut() {
            map.place = Some(WorldPlace { world, corner: corner + map.origin });
        }
    }
    Ok(())
}
