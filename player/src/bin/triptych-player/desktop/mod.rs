//! The player as a program: its command line.

mod convert;
mod headless;
mod online;
mod system;

pub use system::{
    alert, clipboard_text, keep_picture, learn_about_input, pasted_text, place_window, run, spawn,
    start_heartbeat,
};

use crate::{Outcome, window};
use clap::{ArgGroup, Parser};
use serde_json::json;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use triptych_core::SmolStr;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::setup::Setup;
use triptych_player::archive;
use triptych_player::files::FileError;
use triptych_player::frontend::Frontend;
use triptych_player::logging::OrLog;
use triptych_player::pack;
use triptych_player::pack::output::{OutputKind, Overwrite};
use triptych_player::pack::package::Package;
use triptych_player::saves::{self, Disk, Memory, Store};
use triptych_player::{LICENCES, files};

/// Plays Triptych games.
#[derive(Parser)]
#[command(version = triptych_player::RELEASE, groups = [
ArgGroup::new("mode"),
ArgGroup::new("online").conflicts_with_all(["replay", "screenshot", "verify", "licences"]),
ArgGroup::new("something").args(["path", "join"]).multiple(true),
])]
struct Arguments {
    /// A game folder or a level file. Left out: the games in this program.
    path: Option<PathBuf>,
    /// Shows a recorded run of the level.
    #[arg(long, value_name = "FILE", requires = "path", conflicts_with = "verify")]
    replay: Option<PathBuf>,
    /// Runs the level with no window, GPU or sound, and prints the result as JSON.
    #[arg(long, group = "mode", requires = "something")]
    headless: bool,
    /// Draws one frame off screen, as the window would.
    #[arg(long, group = "mode", value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Replays every level's proof, and prints how many win.
    #[arg(long, group = "mode")]
    verify: bool,
    /// Prints the licence notices of what this program contains.
    #[arg(long, group = "mode", alias = "licenses")]
    licences: bool,
    /// How many ticks to run, at 60 a second.
    #[arg(long, value_name = "N", requires = "mode")]
    ticks: Option<u32>,
    /// Decides the chances.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Lets the screenshot replace a file of a game, or one that is not a picture.
    #[arg(long, requires = "screenshot")]
    force: bool,
    /// Prints one JSON object, and nothing else, to standard output, even for an error.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    online: online::Online,
}

/// What the arguments ask to have played.
struct Playlist {
    first: Package,
    others: Vec<Package>,
    level: Option<SmolStr>,
    replay: Option<Replay>,
}

impl Playlist {
    fn open(arguments: &Arguments) -> Outcome<Self> {
        let Some(path) = &arguments.path else {
            let mut packages = own_games()?.into_iter();
            let first = packages.next().ok_or("there are no games in this program")?;
            return Ok(Self { first, others: packages.collect(), level: None, replay: None });
        };
        let opened = Package::open(path)?;
        let alone = arguments.headless && !arguments.online.is_asked_for();
        if opened.level.is_none() && (arguments.replay.is_some() || alone) {
            return Err(format!(
                "{}: is a whole game; --replay and --headless take one level file",
                path.display()
            )
            .into());
        }
        let mut replay: Option<Replay> =
            arguments.replay.as_deref().map(files::load).transpose()?;
        if let (Some(replay), Some(seed)) = (&mut replay, arguments.seed) {
            replay.setup.seed = seed;
        }
        let first = match opened.folder {
            Some(folder) => convert::through_the_editor(opened.package, folder),
            None => opened.package,
        };
        Ok(Self { first, others: Vec::new(), level: opened.level, replay })
    }

    fn into_frontend(self, store: Box<dyn Store>, seed: u64) -> Outcome<Frontend> {
        Ok(match self.level {
            Some(level) => {
                Frontend::for_level(self.first, &level, self.replay, store, Setup::seeded(seed))?
            }
            None => Frontend::new(self.first, self.others, store, Setup::seeded(seed)),
        })
    }
}

/// The games that this program was shipped with, or for a bare player the bundled ones.
fn own_games() -> Outcome<Vec<Package>> {
    let program = std::env::current_exe()?;
    // The compiler must not assume that the stamp is still as it wrote it.
    let was_shipped = std::hint::black_box(crate::STAMP).ends_with('+');
    match archive::appended(&program)? {
        Some(games) => Ok(games.into_iter().map(Package::new).collect::<Result<_, _>>()?),
        None if was_shipped => {
            let cause = "is damaged: the game at its end is missing, as after a broken download or `strip`. Get a new copy of it";
            Err(FileError::new(program.display(), cause).into())
        }
        None => Ok(pack::bundled().into_iter().map(Package::new).collect::<Result<_, _>>()?),
    }
}

fn user_store() -> Box<dyn Store> {
    match saves::user_folder() {
        Some(folder) => Box::new(Disk(folder)),
        None => Box::new(Memory::default()),
    }
}

fn obey(arguments: &Arguments) -> Outcome<ExitCode> {
    if arguments.licences {
        // A reader that stops early, as `head` does, is no failure.
        let written = match arguments.json {
            true => writeln!(std::io::stdout(), "{}", json!({"licences": *LICENCES})),
            false => std::io::stdout().write_all(LICENCES.as_bytes()),
        };
        written.or_debug("the licences were not all printed");
        return Ok(ExitCode::SUCCESS);
    }
    let playlist = Playlist::open(arguments)?;
    if arguments.verify {
        return headless::verify(&playlist);
    }
    let seed = arguments.seed.unwrap_or_default();
    let online = &arguments.online;
    if arguments.headless && online.is_asked_for() {
        online.play(playlist, arguments.ticks.unwrap_or(headless::AN_HOUR) as usize)?;
    } else if arguments.headless {
        headless::play(&playlist, arguments.ticks, seed)?;
    } else if let Some(png) = &arguments.screenshot {
        Overwrite::with_force(arguments.force).check(png, OutputKind::Png, &[])?;
        headless::screenshot(playlist, arguments.ticks, seed, png)?;
        if arguments.json {
            writeln!(std::io::stdout(), "{}", json!({"file": png.to_string_lossy()}))?;
        }
    } else {
        let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let mut frontend = playlist.into_frontend(user_store(), seed)?;
        online.enter(&mut frontend)?;
        window::run(frontend)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn refuse(message: &str, as_json: bool) -> ExitCode {
    eprintln!("{message}");
    if as_json {
        writeln!(std::io::stdout(), "{}", json!({"error": message}))
            .or_warn("the error was not printed");
    }
    alert(message);
    ExitCode::from(2)
}

pub fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("off"));
    match Arguments::try_parse() {
        Ok(arguments) => {
            obey(&arguments).unwrap_or_else(|error| refuse(&error.to_string(), arguments.json))
        }
        Err(error) if error.use_stderr() && std::env::args_os().any(|word| word == "--json") => {
            refuse(error.to_string().trim_end(), true)
        }
        Err(error) => error.exit(),
    }
}
