//! A folder of static files that plays games in a browser, and a zip of it for itch.io.

use super::Shipped;
use crate::project::storage::Storage;
use std::path::{Path, PathBuf};
use triptych_core::base::hash::Digest;
use triptych_core::base::sort::SharedSort;
use triptych_player::LICENCES;
use triptych_player::archive;
use triptych_player::files::{Bytes, FileError};
use triptych_player::pack::Files;
use triptych_player::pack::output::{OutputKind, Overwrite, PAGE_FILES};
use triptych_player::pack::package::Package;
use triptych_player::pack::picture;

const PAGE: &str = include_str!("../../../assets/web/index.html");
const SCRIPT: &str = include_str!("../../../assets/web/page.js");
const COMMON: &str = include_str!("../../../assets/web/common.js");
const ICON_SIDE: u32 = 256;

pub fn page(games: &[Files], wasm: Bytes, glue: Bytes) -> Result<Files, FileError> {
    let pack = archive::zip(games).map_err(|error| FileError::new("game.pack", error))?;
    let packages = games.iter().cloned().map(Package::new).collect::<Result<Vec<_>, _>>()?;
    let library = archive::zip_solid(&[super::library::used_by(&packages)?])
        .map_err(|error| FileError::new("library.pack", error))?;
    let first = packages.first().ok_or_else(|| FileError::new("game.pack", "has no game"))?;
    let (icon, sheet) = first.assets()?.decoded(first.game.icon());
    let icon = picture::encode_png(&icon.icon(&sheet, ICON_SIDE));
    let titles = Vec::from_iter(packages.iter().map(|package| package.game.about.title.as_str()));
    let title = titles.join(" · ").replace(char::is_control, " ");
    // The title goes in last, so that nothing in it is taken for a blank to fill.
    let html = PAGE
        .replace("{bytes}", &(wasm.len() + pack.len() + library.len()).to_string())
        .replace("{title}", &html_escape::encode_quoted_attribute(&title));
    // The other files are asked for under this, so that no cache can mix two versions of them.
    let version = Digest::of(&(&wasm[..], &glue[..], &pack, &library, COMMON)).to_string();
    let files: [(&str, Bytes); 9] = [
        ("index.html", html.as_bytes().into()),
        ("page.js", SCRIPT.replace("{version}", &version).as_bytes().into()),
        ("common.js", COMMON.as_bytes().into()),
        ("player.js", glue),
        ("player.wasm", wasm),
        ("game.pack", pack.into()),
        ("library.pack", library.into()),
        ("icon.png", icon.map_err(|error| FileError::new("icon.png", error))?),
        ("licences.txt", LICENCES.as_bytes().into()),
    ];
    Ok(Files(files.map(|(name, bytes)| (name.to_owned(), bytes)).into()))
}

pub fn write(
    storage: &dyn Storage,
    page: &Files,
    out: &Path,
    overwrite: Overwrite,
) -> Result<Shipped, FileError> {
    let folder = storage.resolve(out).map_err(|error| FileError::writing(out, &error))?;
    let zip = folder.components().collect::<PathBuf>().with_added_extension("zip");
    let is_empty =
        storage.is_folder(&folder) && storage.list(&folder, 1).is_ok_and(|paths| paths.is_empty());
    let is_page = PAGE_FILES.iter().all(|name| storage.is_file(&folder.join(name)));
    if storage.exists(&folder) && !is_empty && !is_page {
        overwrite.refuse(out, "exists and is not a game shipped for the web")?;
    }
    storage.check_output(&zip, OutputKind::PageZip, overwrite)?;
    // The files that it is known by go first, so that a half-written folder can be shipped to again.
    let mut in_order = Vec::from_iter(&page.0);
    in_order.shared_sort_by_key(|(name, _)| !PAGE_FILES.contains(&name.as_str()));
    in_order.into_iter().try_for_each(|(name, bytes)| storage.write(&folder.join(name), bytes))?;
    let all = page.0.iter().map(|(name, bytes)| (name.clone(), bytes));
    let zipped =
        archive::zip_named(all.collect()).map_err(|error| FileError::writing(&zip, &error))?;
    storage.write(&zip, &zipped)?;
    Ok(Shipped { file: zip, bytes: zipped.len() })
}
