//! Ships games with a prebuilt player, so that no compiler is needed.

mod font;
pub mod library;
mod player;
mod program;
pub mod stand_in;
mod web;
mod windows;

pub use player::Target;

use crate::project::storage::Storage;
use std::path::{Path, PathBuf};
use triptych_player::files::FileError;
use triptych_player::pack::Files;
use triptych_player::pack::output::{OutputKind, Overwrite};

pub struct Shipped {
    /// The executable, or the zip of a page's folder.
    pub file: PathBuf,
    pub bytes: usize,
}

/// A name for a game's executable that every system allows.
pub fn file_name(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-").to_lowercase();
    let is_numbered =
        |stem| name.strip_prefix(stem).is_some_and(|it| it.len() == 1 && it.parse::<u8>().is_ok());
    match &*name {
        "" => "game".into(),
        // Windows keeps these for devices.
        "con" | "prn" | "aux" | "nul" => name + "-game",
        _ if is_numbered("com") || is_numbered("lpt") => name + "-game",
        _ => name.chars().take(60).collect(),
    }
}

/// With no target, it is whichever desktop's the player is. Returns `None` if `go_on` said no
/// before anything was written. If the player has to be built, `go_on` is told how that is going.
pub fn ship(
    storage: &dyn Storage,
    games: &[Files],
    target: Option<Target>,
    player: &Path,
    out: &Path,
    overwrite: Overwrite,
    go_on: &dyn Fn(Option<&str>) -> bool,
) -> Result<Option<Shipped>, FileError> {
    if stand_in::is_at(storage, player) {
        // It takes minutes, so the output is looked at first.
        storage.check_output(out, OutputKind::Program, overwrite)?;
        let report = |line: &str| go_on(Some(&format!("building the player: {line}")));
        if !stand_in::build(player, &report)? {
            return Ok(None);
        }
    }
    let program = player::read_player(storage, player, target)?;
    let games = &games.iter().map(font::subset_in).collect::<Result<Vec<_>, _>>()?;
    if target == Some(Target::Web) {
        let page = web::page(games, program, player::read_glue(storage, player)?)?;
        return go_on(None).then(|| web::write(storage, &page, out, overwrite)).transpose();
    }
    let program = program::build(player, &program, games, out)?;
    go_on(None).then(|| program::write(storage, &program, out, overwrite)).transpose()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_title_gives_the_name_of_a_device_of_windows() {
        let names = ["Aux", "COM1", "Comet", "?"].map(super::file_name);
        assert_eq!(names, ["aux-game", "com1-game", "comet", "game"]);
    }
}
