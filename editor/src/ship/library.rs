//! The part of the built-in art and sound that some games use, which is all that their page carries.

use std::collections::BTreeSet;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::model::publish;
use triptych_core::schema::Asset;
use triptych_player::files::FileError;
use triptych_player::library::{self, PICTURES, TUNES};
use triptych_player::pack::Files;
use triptych_player::pack::assets::name_of;
use triptych_player::pack::package::Package;

/// Pictures whose names start so are shown only where a designer has chosen them. Play names the
/// rest of its kind's folder by itself, as it does the effects.
const CHOSEN: [&str; 6] = ["back_", "kind_", "scenery_", "sky_", "skyline_", "theme_"];
/// It shows the parts that a designer's theme lacks.
const TEMPLATE: &str = "theme_template";

fn files_used(package: &Package) -> Result<BTreeSet<&'static str>, FileError> {
    let (game, kind) = (&package.game, package.game.tuning.kind());
    let levels = game.levels.iter().map(|file| package.level(file));
    let mut levels = levels.collect::<Result<Vec<_>, _>>()?;
    // Titles and menus are drawn with a new level's look.
    levels.push(Level::new("", kind.default_settings()));
    let used = publish::strip(&mut Game::clone(game), &mut levels);
    let folders = ["common", kind.name()].map(|folder| format!("{PICTURES}{folder}/"));
    let is_used = |file: &&str| {
        let name = name_of(file);
        let is_chosen = name != TEMPLATE && CHOSEN.iter().any(|prefix| name.starts_with(prefix));
        match () {
            () if file.starts_with(TUNES) => used.contains(Asset::Tune, &name),
            () if file.starts_with(PICTURES) => {
                used.contains(Asset::Picture, &name)
                    || (!is_chosen && folders.iter().any(|folder| file.starts_with(folder)))
            }
            () => true,
        }
    };
    Ok(library::files().keys().map(String::as_str).filter(is_used).collect())
}

pub fn used_by(packages: &[Package]) -> Result<Files, FileError> {
    let used = packages.iter().map(files_used).collect::<Result<Vec<_>, _>>()?;
    let mut files = library::files().clone();
    files.retain(|file, _| used.iter().any(|used| used.contains(file.as_str())));
    Ok(Files(files))
}
