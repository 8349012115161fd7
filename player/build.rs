//! Names this release, and rebuilds the player when the art, sounds or games that it embeds change.

use std::error::Error;
use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    // Two builds play alike and read the same files if they share a version and these sources.
    let mut rules = crc32fast::Hasher::new();
    let entries = WalkDir::new("../core/src").sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != "tests") {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            std::fs::read_to_string(path)?.lines().for_each(|line| rules.update(line.as_bytes()));
        }
    }
    let version = std::env::var("CARGO_PKG_VERSION")?;
    println!("cargo::rustc-env=TRIPTYCH_RELEASE={version}+{:08x}", rules.finalize());
    for folder in ["../core/src", "../assets", "../levels"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    Ok(())
}
