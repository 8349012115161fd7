//! The prebuilt player on the disk: finding it, making sure that it plays what this editor makes,
//! and copying it with games inside.

use super::Shipped;
use memchr::memmem;
use std::io::Write;
use std::path::{Path, PathBuf};
use triptych_player::RELEASE;
use triptych_player::files::{self, Bytes, FileError};
use triptych_player::pack::output::{OutputKind, Overwrite};
use triptych_player::pack::{Files, archive};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Executable,
    Web,
}

/// Each stamp in a program: the release that it is the player of, and where the sign after it is.
fn stamps(program: &[u8]) -> impl Iterator<Item = (&str, usize)> {
    const OPENING: &[u8] = b"<Triptych player ";
    memmem::find_iter(program, OPENING).map(|at| at + OPENING.len()).filter_map(|at| {
        let mut rest = program[at..].split(|byte| *byte == b'>');
        let release = str::from_utf8(rest.next().filter(|stamp| stamp.len() < 40)?).ok()?;
        let is_part = |c: char| c.is_ascii_alphanumeric() || ".+-".contains(c);
        (release.contains('+') && release.chars().all(is_part))
            .then_some((release, at + release.len() + 1))
    })
}

/// Marks a copy of the player as having games of its own, so that if it loses them it says so, and
/// does not play the bundled ones.
fn mark_as_shipped(player: &[u8]) -> Vec<u8> {
    // macOS kills a program whose pages differ from those that the linker signed.
    const MACH_O: [[u8; 4]; 2] = [[0xcf, 0xfa, 0xed, 0xfe], [0xca, 0xfe, 0xba, 0xbe]];
    let mut program = player.to_vec();
    if !MACH_O.iter().any(|magic| player.starts_with(magic)) {
        let signs = stamps(player).filter(|(_, sign)| player.get(*sign) == Some(&b'-'));
        signs.for_each(|(_, sign)| program[sign] = b'+');
    }
    program
}

/// `program` is what was read from `player`. Returns `None` if `go_on` said no.
pub(super) fn write_executable(
    player: &Path,
    program: &[u8],
    games: &[Files],
    out: &Path,
    overwrite: Overwrite,
    go_on: &dyn Fn() -> bool,
) -> Result<Option<Shipped>, FileError> {
    overwrite.check(out, OutputKind::Program, &[player])?;
    let program = archive::append(&mark_as_shipped(program), games)
        .map_err(|error| FileError::reading(player, &error))?;
    if !go_on() {
        return Ok(None);
    }
    files::write_with(out, |file| {
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        file.write_all(&program)
    })?;
    Ok(Some(Shipped { file: out.to_owned(), bytes: program.len() }))
}

/// The script that loads the web player, which lies beside it.
pub(super) fn read_glue(player: &Path) -> Result<Bytes, FileError> {
    let glue = player.with_extension("js");
    Target::Web.find(&glue).and_then(|()| files::read(&glue))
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
        let editor = std::env::current_exe().and_then(|path| dunce::canonicalize(&path));
        let editor = editor.map_err(|error| FileError::new("triptych", error))?;
        let suffix = if self == Self::Web { ".wasm" } else { std::env::consts::EXE_SUFFIX };
        let player = editor.with_file_name(format!("triptych-player{suffix}"));
        self.find(&player).map(|()| player)
    }

    fn find(self, player: &Path) -> Result<(), FileError> {
        player.is_file().then_some(()).ok_or_else(|| self.refusal(player, "the player is missing"))
    }

    pub(super) fn read_player(self, player: &Path) -> Result<Bytes, FileError> {
        let program = self.find(player).and_then(|()| files::read(player))?;
        let release = stamps(&program).next().map(|(release, _)| release);
        let cause = match (release, program.starts_with(b"\0asm"), self) {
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
