//! The script that `./dev run` leaves in the player's place, which builds the player over itself.

use crate::project::storage::Storage;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use triptych_player::files::FileError;

const OPENING: &[u8] = b"#!/usr/bin/env bash\n# Builds the Triptych player.\n";
/// In bytes: room for its two paths. A real player is megabytes, and is not read to find that out.
const LONGEST: u64 = 1 << 16;

pub fn is_at(storage: &dyn Storage, player: &Path) -> bool {
    let is_short = storage.metadata(player).is_some_and(|about| about.bytes <= LONGEST);
    is_short && storage.read(player).is_ok_and(|script| script.starts_with(OPENING))
}

/// Runs the script. `go_on` is given each line that the build prints. Returns false if it said no.
pub(super) fn build(player: &Path, go_on: &dyn Fn(&str) -> bool) -> Result<bool, FileError> {
    let run = || {
        let mut command = Command::new(std::path::absolute(player)?);
        let mut build =
            command.arg("--version").stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let mut last_line = String::new();
        for line in build.stderr.take().into_iter().flat_map(|it| BufReader::new(it).lines()) {
            last_line = line?;
            if !go_on(last_line.trim()) {
                return build.kill().and_then(|()| build.wait()).map(|_| false);
            }
        }
        build.wait()?.success().then_some(true).ok_or(io::Error::other(last_line))
    };
    let refusal = |error| format!("could not be built ({error}); `./dev play` shows all of why");
    run().map_err(|error| FileError::new(player.display(), refusal(error)))
}
