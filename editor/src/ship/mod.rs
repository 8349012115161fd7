//! Ships games with a prebuilt player, so that no compiler is needed.

mod player;
mod web;

pub use player::Target;

use std::io::Write;
use std::path::{Path, PathBuf};
use triptych_player::files::{self, FileError};
use triptych_player::pack::output::{OutputKind, Overwrite};
use triptych_player::pack::{Files, archive};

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
    games: &[Files],
    target: Target,
    player: Option<PathBuf>,
    out: &Path,
    overwrite: Overwrite,
    go_on: &dyn Fn() -> bool,
) -> Result<Option<Shipped>, FileError> {
    let player = player.map_or_else(|| target.own_player(), Ok)?;
    let program = target.read_player(&player)?;
    if target == Target::Web {
        let page = web::page(games, &player, program)?;
        return go_on().then(|| web::write(&page, out, overwrite)).transpose();
    }
    overwrite.check(out, OutputKind::Program, &[&player])?;
    let program = archive::append(&player::mark_as_shipped(&program), games)
        .map_err(|error| FileError::reading(&player, &error))?;
    go_on().then(|| write_executable(&program, out)).transpose()
}

fn write_executable(program: &[u8], out: &Path) -> Result<Shipped, FileError> {
    files::write_with(out, |file| {
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        file.write_all(program)
    })?;
    Ok(Shipped { file: out.to_owned(), bytes: program.len() })
}
