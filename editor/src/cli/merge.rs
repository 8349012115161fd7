//! The task `merge`: git's merge driver for levels, games and replays.

use super::{Outcome, TaskResult};
use serde_json::json;
use similar::{Algorithm, DiffTag};
use std::path::Path;
use std::time::{Duration, Instant};
use triptych_core::base::format::{self, FormatError, Stored};
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::model::merge::{self, Merge, Merged};
use triptych_core::sim::replay::{Playthrough, Replay};
use triptych_player::files::{self, Bytes};

/// After this long, the lines that are left are marked as one large conflict.
const DIFF_FOR: Duration = Duration::from_secs(5);

struct Version {
    file: String,
    bytes: Bytes,
}

impl Version {
    fn parse<T: Stored>(&self) -> Result<T, FormatError> {
        T::from_bytes(&self.file, &self.bytes)
    }

    /// Git gives an empty base for a file that both sides have added.
    fn is_empty(&self) -> bool {
        format::decode(&self.file, &self.bytes).is_ok_and(|text| text.trim().is_empty())
    }
}

/// The merged text, with how many conflicts are marked in it.
type Text = (String, usize);

/// The paths are of the base, ours and theirs. Ours is left as it is if any cannot be read.
pub fn merge(paths: [&Path; 3]) -> Outcome<TaskResult> {
    let read = |path: &Path| {
        files::read(path).map(|bytes| Version { file: path.display().to_string(), bytes })
    };
    let versions = [read(paths[0])?, read(paths[1])?, read(paths[2])?];
    // Git's temporary files have no extension, so only their contents tell what they are.
    let (text, conflicts) = if versions.iter().any(|version| version.parse::<Game>().is_ok()) {
        merge_as::<Game>(&versions)?
    } else if versions.iter().any(|version| version.parse::<Replay>().is_ok()) {
        merge_as::<Replay>(&versions)?
    } else if versions.iter().any(|version| version.parse::<Playthrough>().is_ok()) {
        merge_as::<Playthrough>(&versions)?
    } else {
        merge_as::<Level>(&versions)?
    };
    let file = &versions[1].file;
    files::write(paths[1], text.as_bytes())?;
    if conflicts > 0 {
        eprintln!("{file}: both sides changed the same thing; conflicts marked: {conflicts}");
    }
    Ok(TaskResult {
        json: json!({"file": file, "conflicts": conflicts}),
        text: String::new(),
        yes: conflicts == 0,
    })
}

fn merge_as<T: Stored + Merge>([base, ours, theirs]: &[Version; 3]) -> Result<Text, FormatError> {
    let base = (!base.is_empty()).then(|| base.parse::<T>()).transpose()?;
    let (ours, theirs) = (ours.parse::<T>()?, theirs.parse::<T>()?);
    // Lines of two files that share no past, or no layout, must not be picked from each in turn.
    let whole = || (conflict(&ours.to_text(), &theirs.to_text()), 1);
    Ok(match base.map(|base| merge::merge(&base, &ours, &theirs)) {
        None if ours == theirs => (ours.to_text(), 0),
        None => whole(),
        Some(Merged::Clean(merged)) => {
            let text = merged.to_text();
            // Two sides that are within a limit may be past it together.
            if T::from_bytes("", text.as_bytes()).is_ok() { (text, 0) } else { whole() }
        }
        Some(Merged::Conflict { ours, theirs }) => mark_lines(&ours.to_text(), &theirs.to_text()),
        Some(Merged::Incompatible) => whole(),
    })
}

fn conflict(ours: &str, theirs: &str) -> String {
    format!("<<<<<<< ours\n{ours}=======\n{theirs}>>>>>>> theirs\n")
}

fn mark_lines(ours: &str, theirs: &str) -> Text {
    let [ours, theirs] = [ours, theirs].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let deadline = Some(Instant::now() + DIFF_FOR);
    let (mut text, mut conflicts) = (String::new(), 0);
    for change in
        similar::capture_diff_slices_deadline(Algorithm::Patience, &ours, &theirs, deadline)
    {
        let (tag, left, right) = change.as_tag_tuple();
        if tag == DiffTag::Equal {
            text += &ours[left].concat();
        } else {
            text += &conflict(&ours[left].concat(), &theirs[right].concat());
            conflicts += 1;
        }
    }
    (text, conflicts)
}
