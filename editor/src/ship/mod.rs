//! Ships games with a prebuilt player, so that no compiler is needed.

mod font;
mod player;
mod web;

pub use player::Target;

use crate::project::storage::Storage;
use std::path::{Path, PathBuf};
use triptych_player::files::FileError;
use triptych_player::pack::Files;
use triptych_player::pack::output::Overwrite;

pub struct Shipped {
    /// The executable, or the zip of a page's folder.
    pub file: PathBuf,
    pub bytes: usize,
}

/// A name for a game's executable that every system allows.
pub fn file_name(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-").to_lowercase();
    if name.is_empty() { "game".into() } else { name.chars().take(60).collect() }
}

/// Uses the player beside the editor unless it is given one. Returns `None` if `go_on` said no
/// before anything was written.
pub fn ship(
    storage: &dyn Storage,
    games: &[Files],
    target: Target,
    player: Option<PathBuf>,
    out: &Path,
    overwrite: Overwrite,
    go_on: &dyn Fn() -> bool,
) -> Result<Option<Shipped>, FileError> {
    let player = player.map_or_else(|| target.own_player(), Ok)?;
    let program = target.read_player(&player)?;
    let games = &games.iter().map(font::subset_in).collect::<Result<Vec<_>, _>>()?;
    if target == Target::Web {
        let page = web::page(games, program, player::read_glue(&player)?)?;
        return go_on().then(|| web::write(storage, &page, out, overwrite)).transpose();
    }
    player::write_executable(&player, &program, games, out, overwrite, go_on)
}
