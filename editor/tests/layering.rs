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
    source.split("crate::").skip(1).flat_map(|rest| {
        let paths = rest.strip_prefix('{').and_then(|group| group.split(';').next());
        let paths = paths.map_or(vec![rest], |group| group.split(',').collect());
        paths.into_iter().filter_map(|path| {
            path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
        })
    })
}

/// A crate's source files but for its tests, each with its path within `src`.
fn sources(name: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src");
    let read = |file: walkdir::DirEntry| {
        let within = file.path().strip_prefix(&root).ok()?.to_str()?.replace('\\', "/");
        let source =
            std::fs::read_to_string(file.path()).ok().filter(|_| !within.contains("tests"))?;
        Some((within, source.split("#[cfg(test)]\nmod tests {").next()?.to_owned()))
    };
    walkdir::WalkDir::new(&root).into_iter().flatten().filter_map(read).collect()
}

#[test]
fn folders_use_only_what_lies_below_them() {
    let mut upward = BTreeSet::new();
    for (name, layers) in LAYERS {
        let layers = Vec::from_iter(layers.split(' '));
        for (within, source) in sources(name) {
            let folder = within.split(['/', '.']).next().unwrap();
            if ["lib", "main", "bin"].contains(&folder) {
                continue;
            }
            let level = layers.iter().position(|layer| *layer == folder);
            let level =
                level.unwrap_or_else(|| panic!("{name}/src/{folder} has no place in the order"));
            let above = folders_used(&source)
                .filter_map(|used| layers[level + 1..].iter().find(|layer| **layer == used));
            upward.extend(above.map(|used| [name, layers[level], *used]));
        }
    }
    assert_eq!(upward, EXCEPTIONS.map(|[name, folder, used, _]| [name, folder, used]).into());
}

/// The compiler points out a match that lacks a new kind of game, but never a comparison.
#[test]
fn shared_code_asks_for_a_capability_and_does_not_compare_kinds() {
    let exceptions = [
        ("core/model/check.rs", "It adds the platformer's own checks."),
        ("core/sim/solver.rs", "Only the platformer has a search."),
        ("editor/cli/make.rs", "Only the platformer is exported."),
        ("editor/services/solver.rs", "Only the platformer's search can survey."),
        ("player/frontend/draw.rs", "The platformer's title has a panel behind its menu."),
        ("player/net/content.rs", "Only the platformer is played online."),
        ("player/run/mod.rs", "The shooter shows a level's name higher up."),
    ];
    let compares = |source: &str| {
        let operands = source.split("== ").skip(1).chain(source.split("!= ").skip(1));
        operands.filter_map(|rest| rest.split_whitespace().next()).any(|operand| {
            ["Kind::Shooter", "Kind::Platformer", "Kind::Stars"]
                .iter()
                .any(|kind| operand.contains(kind))
        })
    };
    let is_shared = |file: &str| {
        !["games/", "flows/", "import/", "export/"].iter().any(|folder| file.contains(folder))
    };
    let comparing = LAYERS.iter().flat_map(|(name, _)| {
        let found =
            sources(name).into_iter().filter(|(file, source)| is_shared(file) && compares(source));
        found.map(move |(file, _)| format!("{name}/{file}"))
    });
    assert_eq!(BTreeSet::from_iter(comparing), exceptions.map(|(file, _)| file.to_owned()).into());
}
