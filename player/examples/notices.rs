//! Prints the licence notices of all that a program contains, given its package. `./dev notices` runs it.

use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::PathBuf;
use std::process::Command;
use walkdir::WalkDir;

const TARGETS: [&str; 4] = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-gnu",
    "aarch64-apple-darwin",
    "wasm32-unknown-unknown",
];
const OPENING: &str = "\
This program contains Triptych's player with its art and music (MIT OR Apache-2.0), the Inter
typeface, the Rust standard library (MIT OR Apache-2.0), and the libraries listed below. Where
one offers a choice that includes Apache-2.0, it is used under that licence. The source of each,
including those under the Mozilla Public License, is at https://crates.io/crates/ followed by
its name.";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    authors: Vec<String>,
    manifest_path: PathBuf,
}

fn cargo(arguments: &[&str]) -> Result<String, Box<dyn Error>> {
    let output = Command::new(env!("CARGO")).args(arguments).arg("--locked").output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// The texts that must go with a package, beside the Apache licence that opens the list.
fn texts(package: &Package) -> Vec<String> {
    let terms = package.license.as_deref().unwrap_or_default();
    let apache_is_enough = terms.contains("Apache-2.0") && !terms.contains("AND");
    let wanted = |name: &str| {
        name.starts_with("notice")
            || (!apache_is_enough && ["licen", "copying"].iter().any(|stem| name.starts_with(stem)))
    };
    let files = WalkDir::new(package.manifest_path.with_file_name(""))
        .max_depth(2)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let files = files.filter(|file| file.path().extension() != Some("rs".as_ref()));
    let files = files.filter(|file| wanted(&file.file_name().to_string_lossy().to_lowercase()));
    let texts = files.filter_map(|file| std::fs::read_to_string(file.path()).ok());
    texts
        .filter(|text| !text.contains("Version 2.0, January 2004"))
        .map(|text| text.replace('\r', "").trim().to_owned())
        .collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let (program, mut used) = (std::env::args().nth(1).ok_or("name a package")?, BTreeSet::new());
    for target in TARGETS {
        let tree = cargo(&[
            "tree",
            "-p",
            &program,
            "-e",
            "normal,no-proc-macro",
            "--prefix",
            "none",
            "--target",
            target,
        ])?;
        used.extend(tree.lines().map(|line| line.trim_end_matches(" (*)").to_owned()));
    }
    let metadata: Metadata = serde_json::from_str(&cargo(&["metadata", "--format-version", "1"])?)?;
    let mut users: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    println!("{OPENING}\n");
    for package in metadata
        .packages
        .iter()
        .filter(|package| used.contains(&format!("{} v{}", package.name, package.version)))
    {
        let (terms, texts) = (
            package.license.as_deref().ok_or(format!("{} states no licence", package.name))?,
            texts(package),
        );
        println!("{} {}: {terms}", package.name, package.version);
        if texts.is_empty() && !terms.contains("Apache-2.0") {
            let names =
                package.authors.iter().map(|author| author.split(" <").next().unwrap_or_default());
            println!("    Copyright its authors. {}", names.collect::<Vec<_>>().join(", "));
        }
        texts.into_iter().for_each(|text| users.entry(text).or_default().push(&package.name));
    }
    let rule = "-".repeat(80);
    println!(
        "\n{rule}\n{}\n\n{rule}\n{}",
        include_str!("../../LICENSE-MIT").trim(),
        include_str!("../../LICENSE-APACHE").trim()
    );
    for (text, names) in users {
        println!("\n{rule}\n{}\n\n{text}", names.join(", "));
    }
    Ok(())
}
