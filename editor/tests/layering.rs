//! Within a crate, a folder uses only those that lie below it.

use std::collections::BTreeSet;
use std::path::Path;

/// Each crate's folders, from the bottom up.
const LAYERS: [(&str, &str); 3] = [
    ("core", "base scene schema art model sim games"),
    ("player", "files audio pack render input saves run net frontend"),
    (
        "editor",
        "theme project import ship export cli session tools command services playtest canvas panels editor app",
    ),
];

/// Each is a crate, a folder, one above it that it uses, and why.
const EXCEPTIONS: [[&str; 4]; 6] = [
    ["core", "model", "games", "Settings, tunings and objects are closed enums, for serde."],
    ["core", "model", "sim", "A kind of game lists its buttons."],
    ["core", "sim", "games", "Starting a level and solving one match on its kind."],
    ["editor", "project", "services", "The checker replays proofs in a job."],
    ["editor", "canvas", "editor", "It is handed the whole open game."],
    ["editor", "panels", "editor", "They are handed the whole open game."],
];

/// The first word of each path that starts with `crate::`, and of each in a group that does.
fn folders_used(source: &str) -> impl Iterator<Item = &str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    code.split("crate::").skip(1).flat_map(|rest| {
        let paths = rest.strip_prefix('{').and_then(|group| group.split(';').next());
        let paths = paths.map_or(vec![rest], |group| group.split(',').collect());
        paths.into_iter().filter_map(|path| {
            path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
        })
    })
}

#[test]
fn folders_use_only_what_lies_below_them() {
    let mut upward = BTreeSet::new();
    for (name, layers) in LAYERS {
        let (root, layers) = (
            Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"),
            Vec::from_iter(layers.split(' ')),
        );
        for file in walkdir::WalkDir::new(&root).into_iter().flatten() {
            let within = file.path().strip_prefix(&root).unwrap().to_string_lossy();
            let folder = within.split(['/', '\\', '.']).next().unwrap();
            if !within.ends_with(".rs")
                || within.contains("tests")
                || ["lib", "main", "bin"].contains(&folder)
            {
                continue;
            }
            let level = layers.iter().position(|layer| *layer == folder);
            let level =
                level.unwrap_or_else(|| panic!("{name}/src/{folder} has no place in the order"));
            let source = std::fs::read_to_string(file.path()).unwrap();
            let above = folders_used(&source)
                .filter_map(|used| layers[level + 1..].iter().find(|layer| **layer == used));
            upward.extend(above.map(|used| [name, layers[level], *used]));
        }
    }
    assert_eq!(upward, EXCEPTIONS.map(|[name, folder, used, _]| [name, folder, used]).into());
}
