//! Plays a game's folder whose assets are still as they were saved, by asking the editor beside
//! this program to convert them. A shipped game's are converted already.

use std::path::Path;
use std::process::Command;
use triptych_player::files::{Bytes, FileError};
use triptych_player::pack::Folder;
use triptych_player::pack::package::Package;
use triptych_player::pack::source_format::SourceFormat;

/// A file that cannot be converted is named, and the game goes on without it.
pub fn through_the_editor(package: Package, folder: Folder) -> Package {
    package.converting(move |name, bytes| {
        if SourceFormat::of(&bytes).is_none() {
            return Ok(bytes);
        }
        Ok(convert(&folder.path_of(name)?).unwrap_or_else(|message| {
            eprintln!("warning: {}", message.trim_end());
            bytes
        }))
    })
}

fn convert(file: &Path) -> Result<Bytes, String> {
    let editor = format!("triptych{}", std::env::consts::EXE_SUFFIX);
    let answer = std::env::current_exe().and_then(|player| {
        Command::new(player.with_file_name(&editor)).args(["convert", "--"]).arg(file).output()
    });
    let answer = answer.map_err(|error| {
        let cause = format!("needs {editor} beside the player, or the game shipped ({error})");
        FileError::new(file.display(), cause).to_string()
    })?;
    match answer.status.success() {
        true => Ok(answer.stdout.into()),
        false => Err(String::from_utf8_lossy(&answer.stderr).into_owned()),
    }
}
