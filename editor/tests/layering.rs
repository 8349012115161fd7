//! Within a crate, a folder uses only those that lie below it.

use std::collections::BTreeSet;
use std::path::Path;
use triptych_core::games::registry::Object;
use triptych_core::model::kind::Kind;

/// Each crate's folders, from the bottom up.
const LAYERS: [(&str, &str); 3] = [
    ("core", "base scene schema art model sim games"),
    (
        "player",
        "logging lazy files file_set archive library audio pack render input saves run net frontend",
    ),
    (
        "editor",
        "words theme autotile paths project import ship export share record cli session tools command services playtest canvas panels modes editor app",
    ),
];

/// Each is a crate, a folder, one above it that it uses, and why.
const EXCEPTIONS: [[&str; 4]; 3] = [
    ["core", "model", "games", "Settings, tunings and objects are closed enums, for serde."],
    ["core", "model", "sim", "A kind of game lists its buttons."],
    ["core", "sim", "games", "A replay's setup has each game's loadout under a key of its own."],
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

#[test]
fn only_a_games_own_folders_the_importers_and_the_exporters_name_it() {
    let exceptions =
        [("core/sim/setup.rs", "A replay's setup has each game's loadout under a key of its own.")];
    let is_shared = |file: &str| {
        let folders = ["games/", "frontend/flows/", "modes/", "import/", "export/"];
        !folders.iter().any(|folder| file.starts_with(folder))
    };
    // Its module, its variant of an enum, or one of its objects.
    let names = Kind::ALL
        .into_iter()
        .flat_map(|kind| [format!("{}::", kind.name()), format!("::{kind:?}")]);
    let objects = Object::defaults().into_iter().filter(|object| object.game().is_some());
    let variant =
        |object| format!("Object::{object:?}").split_inclusive('(').next().map(str::to_owned);
    let names = Vec::from_iter(names.chain(objects.filter_map(variant)));
    let naming = LAYERS.iter().flat_map(|(name, _)| {
        let names_a_game = |source: &str| names.iter().any(|game| source.contains(game));
        let found = sources(name)
            .into_iter()
            .filter(move |(file, source)| is_shared(file) && names_a_game(source));
        found.map(move |(file, _)| format!("{name}/{file}"))
    });
    assert_eq!(BTreeSet::from_iter(naming), exceptions.map(|(file, _)| file.to_owned()).into());
}
