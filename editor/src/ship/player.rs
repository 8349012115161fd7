//! The prebuilt players: finding one, and making sure that it plays what this editor makes.

use crate::project::storage::Storage;
use memchr::memmem;
use std::path::{Path, PathBuf};
use triptych_player::RELEASE;
use triptych_player::files::{Bytes, FileError};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Linux,
    Windows,
    MacOs,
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
pub(super) fn mark_as_shipped(player: &[u8]) -> Vec<u8> {
    let mut program = player.to_vec();
    // macOS kills a program whose pages differ from those that the linker signed.
    if Target::of(player) != Target::MacOs {
        let signs = stamps(player).filter(|(_, sign)| player.get(*sign) == Some(&b'-'));
        signs.for_each(|(_, sign)| program[sign] = b'+');
    }
    program
}

/// The script that loads the web player, which lies beside it.
pub(super) fn read_glue(storage: &dyn Storage, player: &Path) -> Result<Bytes, FileError> {
    let glue = player.with_extension("js");
    Target::Web.find(storage, &glue).and_then(|()| storage.read(&glue))
}

impl Target {
    /// What this editor runs on.
    pub const OWN: Self = match () {
        () if triptych_player::IN_A_BROWSER => Self::Web,
        () if cfg!(windows) => Self::Windows,
        () if cfg!(target_os = "macos") => Self::MacOs,
        () => Self::Linux,
    };

    /// Those whose players can lie beside this editor. macOS's has the same name as Linux's.
    pub const OFFERED: [Self; 3] = [
        if cfg!(target_os = "macos") { Self::MacOs } else { Self::Linux },
        Self::Windows,
        Self::Web,
    ];

    /// What a program runs on.
    pub fn of(program: &[u8]) -> Self {
        match program {
            [b'M', b'Z', ..] => Self::Windows,
            [0, b'a', b's', b'm', ..] => Self::Web,
            [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => Self::MacOs,
            _ => Self::Linux,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
            Self::MacOs => "macOS",
            Self::Web => "web",
        }
    }

    /// The player itself comes first.
    pub fn player_files(self) -> &'static [&'static str] {
        match self {
            Self::Linux | Self::MacOs => &["triptych-player"],
            Self::Windows => &["triptych-player.exe"],
            Self::Web => &["triptych-player.wasm", "triptych-player.js"],
        }
    }

    fn refusal(self, player: &Path, cause: &str) -> FileError {
        let builds = match self {
            Self::Web => "`./dev web`",
            _ if self == Self::OWN => "`./dev play`, or `cargo install` of triptych-player,",
            Self::Linux | Self::Windows | Self::MacOs => "`./dev dist`",
        };
        let files = self.player_files().join(" and ");
        let advice = format!(
            "This release's archive has {files}, to keep beside the editor. From the source, {builds} builds that."
        );
        FileError::new(player.display(), format!("{cause}. {advice}"))
    }

    /// Its player in the folder that the editor is in.
    pub fn player_in(self, storage: &dyn Storage, folder: &Path) -> Result<PathBuf, FileError> {
        let player = folder.join(self.player_files()[0]);
        self.find(storage, &player).map(|()| player)
    }

    fn find(self, storage: &dyn Storage, player: &Path) -> Result<(), FileError> {
        storage
            .is_file(player)
            .then_some(())
            .ok_or_else(|| self.refusal(player, "the player is missing"))
    }
}

/// With no target, any player will do but the web's.
pub(super) fn read_player(
    storage: &dyn Storage,
    player: &Path,
    target: Option<Target>,
) -> Result<Bytes, FileError> {
    let wanted = target.unwrap_or(Target::OWN);
    let program = wanted.find(storage, player).and_then(|()| storage.read(player))?;
    let release = stamps(&program).next().map(|(release, _)| release);
    let cause = match (release, Target::of(&program), target) {
        (None, ..) => format!("is not a Triptych player of release {RELEASE}"),
        (_, Target::Web, None) => "is the web player; add --web, or name an executable".into(),
        (_, found, Some(target)) if found != target => {
            format!("is not the {} player", target.name())
        }
        (Some(RELEASE), ..) => return Ok(program),
        (Some(other), ..) => {
            format!("is the player of release {other}, and this editor is {RELEASE}")
        }
    };
    Err(wanted.refusal(player, &cause))
}
