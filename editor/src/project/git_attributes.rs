//! A game's `.gitattributes`, which names the merge driver.

use crate::project::storage::Storage;
use std::path::Path;
use triptych_core::base::format;
use triptych_player::files::FileError;

pub const FILE: &str = ".gitattributes";
/// Git falls back on its own merge where no such driver is registered.
const RULE: &str = "*.ron merge=triptych";
const RULE_COMMENT: &str =
    "# Merged by id, field and cell once Triptych is registered, and by line until then.";
/// What games were once given. A merge by union can bring back what was deleted.
const UNION_RULE: [&str; 3] = [
    "/*.ron merge=union",
    "/game.ron merge=text",
    "# Objects added on two branches merge without a conflict.",
];

/// The lines of a game's attributes file; none if there is no such file.
fn read(storage: &dyn Storage, root: &Path) -> Result<Vec<String>, FileError> {
    let path = root.join(FILE);
    let bytes = if storage.exists(&path) { storage.read(&path)? } else { Default::default() };
    Ok(format::decode(&path.to_string_lossy(), &bytes)?.lines().map(str::to_owned).collect())
}

/// Gives a game the rule that names the driver. The designer's own lines are kept, and come last
/// so that they overrule it.
pub fn write(storage: &dyn Storage, root: &Path) -> Result<(), FileError> {
    let mut lines = read(storage, root)?;
    let count = lines.len();
    lines.retain(|line| !UNION_RULE.contains(&line.trim()));
    if !lines.iter().any(|line| line.trim() == RULE) {
        lines.splice(..0, [RULE_COMMENT, RULE].map(str::to_owned));
    } else if lines.len() == count {
        return Ok(());
    }
    storage.write(&root.join(FILE), (lines.join("\n") + "\n").as_bytes())
}

/// Replaces the rule that merges by union, if the game has it. Says whether it did.
pub fn upgrade(storage: &dyn Storage, root: &Path) -> Result<bool, FileError> {
    // A file that cannot be read is not one that we wrote.
    let lines = read(storage, root).inspect_err(|error| log::warn!("{error}")).unwrap_or_default();
    let is_union = lines.iter().any(|line| line.trim() == UNION_RULE[0]);
    if is_union { write(storage, root).map(|()| true) } else { Ok(false) }
}
