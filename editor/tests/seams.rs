//! The editor reaches files through `Storage`, and threads through `Executor`, so that a browser
//! can supply both. These tests list the source files that go round them.

use std::collections::BTreeSet;
use std::path::Path;

/// The source files, tests apart, that have any of these words in them.
fn files_naming(words: &[&str]) -> BTreeSet<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let names_one = |path: &Path| {
        let source = std::fs::read_to_string(path).expect("it is text");
        let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
        words.iter().any(|word| code.contains(word))
    };
    let paths = walkdir::WalkDir::new(&root).into_iter().flatten().map(|entry| entry.into_path());
    paths
        .filter(|path| path.is_file() && names_one(path))
        .filter_map(|path| Some(path.strip_prefix(&root).ok()?.to_str()?.replace('\\', "/")))
        .filter(|file| !file.ends_with("tests.rs"))
        .collect()
}

/// Each of `allowed` is a file or a folder, and why. One that is not needed fails too.
fn assert_only_in(words: &str, allowed: &[(&str, &str)]) {
    let places = || allowed.iter().map(|(place, _)| (*place).to_owned());
    let found = files_naming(&Vec::from_iter(words.split_whitespace()))
        .into_iter()
        .map(|file| places().find(|place| file.starts_with(place)).unwrap_or(file));
    assert_eq!(BTreeSet::from_iter(found), BTreeSet::from_iter(places()));
}

#[test]
fn only_these_files_reach_the_file_system() {
    assert_only_in(
        "std::fs .exists() .is_file() .is_dir() .metadata() read_dir canonicalize \
         path::absolute walkdir notify:: rfd:: current_exe process::Command files::read \
         files::write files::load files::game_file_in Package::open Folder::open overwrite.check",
        &[
            ("project/storage/disk.rs", "It is the desktop's storage."),
            ("project/git.rs", "It runs git."),
            ("ship/stand_in.rs", "It runs the script that builds the player."),
            ("app/system_dialog.rs", "It opens the desktop's file dialog."),
            ("bin/triptych/desktop.rs", "It starts another editor if the graphics device is lost."),
            ("cli/", "A command line's arguments are paths on a disk."),
        ],
    );
}

#[test]
fn only_these_files_choose_the_disk_as_their_storage() {
    assert_only_in(
        "&Disk",
        &[
            ("app/environment.rs", "It says what the desktop supplies."),
            ("project/storage/disk.rs", "It tidies away its own lock files."),
            ("cli/", "A command line's arguments are paths on a disk."),
        ],
    );
}

#[test]
fn only_one_file_starts_threads() {
    assert_only_in("thread::", &[("project/executor.rs", "It is the desktop's executor.")]);
    assert_only_in(
        "&Threads",
        &[
            ("app/environment.rs", "It says what the desktop supplies."),
            ("cli/solve.rs", "The command line solves on every core."),
            ("cli/review.rs", "It reviews on several, too."),
            ("cli/inspect.rs", "It replays proofs on every core."),
        ],
    );
}

#[test]
fn what_needs_no_window_names_no_egui() {
    let folders = [
        "project/",
        "import/",
        "export/",
        "ship/",
        "share.rs",
        "record/",
        "cli/",
        "session/",
        "tools/",
        "autotile/",
        "paths/",
    ];
    let mut files = files_naming(&["egui", "eframe"]);
    files.retain(|file| folders.iter().any(|folder| file.starts_with(folder)));
    assert_eq!(files, BTreeSet::new());
}
