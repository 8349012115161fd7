//! Finds the prebuilt player, and makes sure that it plays what this editor makes.

use memchr::memmem;
use std::path::{Path, PathBuf};
use triptych_player::RELEASE;
use triptych_player::files::{self, Bytes, FileError};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Executable,
    Web,
}

/// The release that a program says it is the player of.
fn release_of(program: &[u8]) -> Option<&str> {
    const OPENING: &[u8] = b"<Triptych player ";
    memmem::find_iter(program, OPENING).find_map(|at| {
        let mut rest = program[at + OPENING.len()..].split(|byte| *byte == b'>');
        let release = str::from_utf8(rest.next().filter(|own| own.len() < 40)?).ok()?;
        let is_part = |c: char| c.is_ascii_alphanumeric() || ".+-".contains(c);
        (release.contains('+') && release.chars().all(is_part)).then_some(release)
    })
}

impl Target {
    fn how_to_get_one(self) -> &'static str {
        match self {
            Self::Executable => {
                "This release's archive has one, to keep beside the editor. From the source, \
                 `cargo build --release` or `cargo install` of triptych-player builds it."
            }
            Self::Web => {
                "This release's archive has triptych-player.wasm and triptych-player.js, to keep \
                 beside the editor. From the source, `./dev web` builds them."
            }
        }
    }

    fn refusal(self, player: &Path, cause: &str) -> FileError {
        FileError::new(player.display(), format!("{cause}. {}", self.how_to_get_one()))
    }

    /// The player that came with this editor.
    pub fn own_player(self) -> Result<PathBuf, FileError> {
        let editor = std::env::current_exe().and_then(|own| dunce::canonicalize(&own));
        let editor = editor.map_err(|error| FileError::new("triptych", error))?;
        let suffix = if self == Self::Web { ".wasm" } else { std::env::consts::EXE_SUFFIX };
        let player = editor.with_file_name(format!("triptych-player{suffix}"));
        self.find(&player).map(|()| player)
    }

    pub(super) fn find(self, player: &Path) -> Result<(), FileError> {
        player.is_file().then_some(()).ok_or_else(|| self.refusal(player, "the player is missing"))
    }

    pub(super) fn read_player(self, player: &Path) -> Result<Bytes, FileError> {
        let program = self.find(player).and_then(|()| files::read(player))?;
        let cause = match (release_of(&program), program.starts_with(b"\0asm"), self) {
            (None, ..) => format!("is not a Triptych player of release {RELEASE}"),
            (_, true, Self::Executable) => {
                "is the web player; add --web, or name an executable".into()
            }
            (_, false, Self::Web) => "is not the web player".into(),
            (Some(RELEASE), ..) => return Ok(program),
            (Some(other), ..) => {
                format!("is the player of release {other}, and this editor is {RELEASE}")
            }
        };
        Err(self.refusal(player, &cause))
    }
}
