//! Names this release, and compresses the art, the games, the font and the notices that the player embeds.

use std::error::Error;
use std::fs::File;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use walkdir::{DirEntry, WalkDir};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// As `archive` reads it: each folder's files under a prefix that starts with a number. That
/// zip is then compressed whole within another, since small files that are alike shrink far more
/// together.
fn pack(
    name: &str,
    folders: impl IntoIterator<Item = (String, PathBuf)>,
) -> Result<(), Box<dyn Error>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::DEFAULT);
    for (prefix, folder) in folders {
        for entry in WalkDir::new(&folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() {
                let within = path.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
                zip.start_file(
                    format!("{prefix}/{within}"),
                    options.compression_method(zip::CompressionMethod::Stored),
                )?;
                zip.write_all(&std::fs::read(&path)?)?;
            }
        }
    }
    compress(name, zip.finish()?.get_ref())
}

fn numbered(games: &[PathBuf]) -> impl Iterator<Item = (String, PathBuf)> {
    games.iter().enumerate().map(|(number, folder)| (number.to_string(), folder.clone()))
}

fn compress(name: &str, bytes: &[u8]) -> Result<(), Box<dyn Error>> {
    let mut zip =
        ZipWriter::new(File::create(PathBuf::from(std::env::var("OUT_DIR")?).join(name))?);
    let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::DEFAULT);
    zip.start_file("0/all", options.compression_level(Some(9)))?;
    zip.write_all(bytes)?;
    zip.finish()?;
    Ok(())
}

/// Identical functions are a quarter of a megabyte of a shipped game. LLD can fold them, and Rust
/// links with it for this target wherever it comes with the compiler.
fn fold_identical_code() -> Result<(), Box<dyn Error>> {
    let asked =
        Command::new(std::env::var("RUSTC")?).args(["--print", "target-libdir"]).output()?;
    let has_lld = Path::new(str::from_utf8(&asked.stdout)?.trim()).join("../bin/gcc-ld").is_dir();
    if has_lld
        && std::env::var("TARGET")? == "x86_64-unknown-linux-gnu"
        && std::env::var("PROFILE")? == "release"
    {
        println!("cargo::rustc-link-arg-bins=-Wl,--icf=all");
    }
    Ok(())
}

/// Windows gives the main thread an eighth of the stack that Linux does.
fn enlarge_stack() -> Result<(), Box<dyn Error>> {
    match std::env::var("TARGET")?.split_once("-windows-") {
        Some((_, "msvc")) => println!("cargo::rustc-link-arg-bins=/STACK:8388608"),
        Some(_) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,8388608"),
        None => {}
    }
    Ok(())
}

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
    fold_identical_code()?;
    enlarge_stack()?;
    compress("font.zip", damascene_fonts_inter::INTER_VARIABLE)?;
    compress("licences.zip", &std::fs::read("../assets/licences/player.txt")?)?;
    let shelf = |name| (format!("0/{name}"), Path::new("../assets").join(name));
    pack("library.zip", ["sprites", "sounds", "music"].map(shelf))?;
    let bundled = ["platformer", "shooter", "stars"].map(|name| Path::new("../levels").join(name));
    let folders = WalkDir::new("../levels").min_depth(1).max_depth(1).sort_by_file_name();
    let mut templates = folders
        .into_iter()
        .map(|entry| entry.map(DirEntry::into_path))
        .collect::<Result<Vec<_>, _>>()?;
    templates.retain(|folder| folder.is_dir() && !bundled.contains(folder));
    pack("templates.zip", numbered(&templates))?;
    pack("games.zip", numbered(&bundled))
}
