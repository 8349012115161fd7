//! What a file that the user names for output may replace.

use crate::archive;
use crate::files::{self, FileError};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use triptych_core::base::format;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::Replay;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    Png,
    Gif,
    Level,
    Replay,
    TiledMap,
    Program,
    /// The zip of a game that is shipped for the web.
    PageZip,
    /// The zip of a game's own files.
    GameZip,
}

/// A folder or a zip that has these is a game that was shipped for the web.
pub const PAGE_FILES: [&str; 2] = ["game.pack", "player.wasm"];

impl OutputKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Png => "a PNG picture",
            Self::Gif => "a GIF picture",
            Self::GameZip => "empty",
            Self::Level => "a readable level",
            Self::Replay => "a readable replay",
            Self::TiledMap => "a Tiled map",
            Self::Program => "a shipped game",
            Self::PageZip => "a game shipped for the web",
        }
    }

    fn describes(self, path: &Path) -> bool {
        let opening = |length: u64| {
            let mut bytes = Vec::new();
            File::open(path)
                .and_then(|file| file.take(length).read_to_end(&mut bytes))
                .map(|_| bytes)
        };
        match self {
            Self::Png => opening(8).is_ok_and(|bytes| bytes == b"\x89PNG\r\n\x1a\n"),
            Self::Gif => opening(4).is_ok_and(|bytes| bytes == b"GIF8"),
            // It may be the only copy of a game, and nothing says that it is of this one.
            Self::GameZip => false,
            Self::Program if opening(2).is_ok_and(|bytes| bytes == b"PK") => {
                files::read(path).is_ok_and(|zip| archive::holds_shipped_program(&zip))
            }
            Self::Level => files::load::<Level>(path).is_ok(),
            Self::Replay => files::load::<Replay>(path).is_ok(),
            Self::TiledMap => files::read(path).is_ok_and(|bytes| {
                let text = format::decode("", &bytes).unwrap_or_default();
                let root = text.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
                let is_json = text.trim_start().starts_with('{') && text.contains("\"tilewidth\"");
                root.is_some_and(|tag| tag.split_whitespace().next() == Some("map"))
                    || (is_json && text.contains("\"orientation\""))
            }),
            Self::Program => archive::appended(path).is_ok_and(|games| games.is_some()),
            Self::PageZip => files::read(path).is_ok_and(|zip| archive::holds(&zip, &PAGE_FILES)),
        }
    }
}

/// How far the user has agreed to files being replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Only an earlier output of the same kind. There is no flag to suggest.
    SameKind,
    /// As that, on a command line that has `--force`.
    UnlessForced,
    Anything,
}

impl Overwrite {
    pub fn with_force(force: bool) -> Self {
        if force { Self::Anything } else { Self::UnlessForced }
    }

    /// Refuses to replace a file of another kind, one of `inputs`, or a file of a game.
    pub fn check(self, path: &Path, kind: OutputKind, inputs: &[&Path]) -> Result<(), FileError> {
        let Ok(about) = path.metadata() else { return Ok(()) };
        if !about.is_file() {
            let what = if about.is_dir() { "a folder" } else { "not an ordinary file" };
            return Err(FileError::new(
                path.display(),
                format!("is {what}; name the file to write"),
            ));
        }
        if inputs.iter().any(|input| is_same_file(input, path)) {
            self.refuse(path, "is an input")
        } else if belongs_to_a_game(path, kind) {
            self.refuse(path, "is a file of a game")
        } else if self != Self::Anything && about.len() > 0 && !kind.describes(path) {
            self.refuse(path, &format!("exists and is not {}", kind.noun()))
        } else {
            Ok(())
        }
    }

    /// `cause` says what the file is.
    pub fn refuse(self, path: &Path, cause: &str) -> Result<(), FileError> {
        let advice = match self {
            Self::Anything => return Ok(()),
            Self::SameKind => "choose another name",
            Self::UnlessForced => "choose another name, or add --force",
        };
        Err(FileError::new(path.display(), format!("{cause}, so it is left alone; {advice}")))
    }
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Whether it is a game's `game.ron`, a level, a proof or an asset, under this name or behind a link.
fn belongs_to_a_game(path: &Path, kind: OutputKind) -> bool {
    let is_within = |path: &Path| {
        let mut games =
            path.ancestors().skip(1).filter_map(|root| Some((root, files::game_file_in(root)?)));
        games.any(|(root, game)| {
            let name = path
                .strip_prefix(root)
                .unwrap_or(path)
                .to_string_lossy()
                .to_lowercase()
                .replace('\\', "/");
            let is_listed =
                || files::load::<Game>(&game).is_ok_and(|game| game.listed(&name).is_some());
            // A level that is not listed is the designer's draft, but runs are kept there too.
            let is_level =
                Game::can_list(&name).is_ok() && (kind != OutputKind::Replay || is_listed());
            is_level
                || name == Game::FILE
                || name.starts_with("proofs/")
                || name.starts_with("assets/")
        })
    };
    [std::path::absolute(path), path.canonicalize()].iter().flatten().any(|path| is_within(path))
}
