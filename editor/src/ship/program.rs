//! A copy of a desktop's player with games inside: bare, or in a zip that keeps it executable.

use super::player::{Target, mark_as_shipped};
use super::{Shipped, windows};
use crate::project::storage::Storage;
use crate::project::zipped::is_zip;
use std::path::Path;
use triptych_player::archive;
use triptych_player::files::FileError;
use triptych_player::pack::Files;
use triptych_player::pack::output::{OutputKind, Overwrite};
use triptych_player::pack::package::Package;

/// `program` is what was read from `player`.
pub fn build(
    player: &Path,
    program: &[u8],
    games: &[Files],
    out: &Path,
) -> Result<Vec<u8>, FileError> {
    let unusable = |error| FileError::reading(player, &error);
    let mut program = mark_as_shipped(archive::without_games(program).map_err(unusable)?);
    let is_for_windows = Target::of(&program) == Target::Windows;
    if let Some(first) = games.first().filter(|_| is_for_windows) {
        program = windows::brand(&program, &Package::new(first.clone())?).map_err(|error| {
            FileError::new(player.display(), format!("cannot be given the game's icon: {error}"))
        })?;
    }
    let program = archive::append(&program, games).map_err(unusable)?;
    if !is_zip(out) {
        return Ok(program);
    }
    let stem = out.file_stem().unwrap_or_default().to_string_lossy();
    let name =
        if is_for_windows { format!("{}.exe", stem.trim_end_matches(".exe")) } else { stem.into() };
    archive::zip_program(&name, &program).map_err(|error| FileError::writing(out, &error))
}

pub fn write(
    storage: &dyn Storage,
    bytes: &[u8],
    out: &Path,
    overwrite: Overwrite,
) -> Result<Shipped, FileError> {
    storage.check_output(out, OutputKind::Program, overwrite)?;
    if is_zip(out) {
        storage.write(out, bytes)?
    } else {
        storage.write_program(out, bytes)?
    }
    Ok(Shipped { file: out.to_owned(), bytes: bytes.len() })
}
