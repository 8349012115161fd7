//! The command line. Exit codes: 0 done, 1 the answer is no, 2 unreadable input or a refusal.

mod inspect;
mod make;
mod merge;
mod progress;
mod record;
mod render;
mod review;
mod solve;

use crate::project::convert;
use crate::project::diagnostics::Diagnostic;
use crate::ship::Target;
use clap::{Parser, Subcommand};
use serde_json::{Value, json};
use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use triptych_core::SmolStr;
use triptych_core::model::check::Severity;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_player::pack::output::{OutputKind, Overwrite};
use triptych_player::pack::package::{Opened, Package};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A 2D level editor that play-tests, proves and ships games.
#[derive(Parser)]
#[command(name = "triptych", version = triptych_player::RELEASE, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    /// A game's folder or zip or a level file to open in the editor, a link to play, or another tool's file to import.
    pub path: Option<PathBuf>,
    #[command(subcommand)]
    pub task: Option<Task>,
    /// Prints one JSON object, and nothing else, to standard output.
    #[arg(long, global = true)]
    pub json: bool,
    /// Lets the output replace an input, a file of a game, or a file of another kind.
    #[arg(long, global = true)]
    pub force: bool,
    /// Where an editor that has lost its graphics device left off.
    #[arg(long, hide = true)]
    pub resume: Option<String>,
    /// How many graphics devices have failed.
    #[arg(long, hide = true, default_value_t = 0)]
    pub passed_over: usize,
}

#[derive(Subcommand)]
pub enum Task {
    /// Writes a small playable game into a new folder.
    New {
        /// The kind of game: shooter, platformer or stars.
        #[arg(value_parser = kind)]
        kind: Kind,
        dir: PathBuf,
    },
    /// Lists the problems of a game or a level.
    Check { path: PathBuf },
    /// Loads a game or a level and saves it in canonical form.
    Fmt {
        path: PathBuf,
        /// Writes one level here, and not in place.
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Describes a game or a level.
    Info { path: PathBuf },
    /// Draws a whole level.
    Render {
        level: PathBuf,
        #[arg(short, long, value_name = "PNG")]
        output: PathBuf,
        /// Draws only the art layers, or a room's backdrop, on transparency.
        #[arg(long)]
        only_art: bool,
    },
    /// Makes a game from Tiled, LDtk or Speedy Eggbert levels, or from GameMaker paths.
    Import {
        #[arg(value_name = "FILE_OR_DIR")]
        source: PathBuf,
        #[arg(short, long, value_name = "DIR", required_unless_present = "into")]
        output: Option<PathBuf>,
        /// Adds the levels to this game, and makes no new one.
        #[arg(long, value_name = "GAME", conflicts_with = "output")]
        into: Option<PathBuf>,
        /// How many of a map's tiles make one cell, which is a little taller than the hero. Left out, it is guessed.
        #[arg(long, value_name = "TILES", value_parser = scale)]
        scale: Option<f32>,
    },
    /// Writes a platformer level as a map for Tiled, with its images in a folder beside it.
    Export {
        /// A level, or a game for all its levels.
        level: PathBuf,
        /// A .tmx or a .tmj file, or for a game a folder.
        #[arg(short, long, value_name = "MAP_OR_DIR")]
        output: PathBuf,
    },
    /// Searches for a way to win a level, or to finish a whole game, and keeps it as the proof.
    Solve {
        path: PathBuf,
        /// Writes a level's run here, and not as the proof.
        #[arg(short, long, value_name = "REPLAY")]
        output: Option<PathBuf>,
        /// How long to try.
        #[arg(long, default_value_t = 60, value_name = "N")]
        seconds: u64,
    },
    /// Looks for a level's traps, skips, unreached treasure and timing windows.
    Review { level: PathBuf },
    /// Writes a level with the smallest edit found that makes it solved, or takes its traps away.
    Repair {
        level: PathBuf,
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Makes a GIF of a run, or else of the level's proof.
    Record {
        level: PathBuf,
        #[arg(long, value_name = "FILE")]
        replay: Option<PathBuf>,
        #[arg(short, long, value_name = "GIF")]
        output: PathBuf,
        /// In pixels.
        #[arg(long, default_value_t = crate::record::USUAL_WIDTH, value_parser = clap::value_parser!(u16).range(64..=1920))]
        width: u16,
    },
    /// Prints a link that holds a level, its tuning and its proof.
    Share {
        level: PathBuf,
        /// Where the editor is on the web.
        #[arg(long, value_name = "URL")]
        address: String,
    },
    /// Merges two versions of a level or a game into OURS, as a merge driver for git.
    Merge {
        /// The version that both started from.
        base: PathBuf,
        ours: PathBuf,
        theirs: PathBuf,
    },
    /// Prints an asset as the player can read it. The player asks this when it plays a folder.
    #[command(hide = true)]
    Convert { file: PathBuf },
    /// Writes one executable that plays these games, or a page for the web.
    Ship {
        #[arg(required = true, value_name = "GAME")]
        games: Vec<PathBuf>,
        /// A name that ends in .zip gets a zip of the program, which keeps it executable.
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Writes a folder for a web server, and beside it a zip of it for itch.io.
        #[arg(long, conflicts_with = "target")]
        web: bool,
        /// Picks the player from beside the editor: linux, windows, macos or web.
        #[arg(long, value_parser = target)]
        target: Option<Target>,
        /// A prebuilt player to use, such as one for another system; for the web, its .wasm file.
        #[arg(long, value_name = "FILE")]
        player: Option<PathBuf>,
    },
}

fn kind(name: &str) -> Result<Kind, String> {
    let known = Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
    known.ok_or_else(|| format!("this version makes: {}", Kind::ALL.map(Kind::name).join(", ")))
}

fn target(name: &str) -> Result<Target, String> {
    let all = [Target::Linux, Target::Windows, Target::MacOs, Target::Web];
    let known = all.into_iter().find(|target| target.name().eq_ignore_ascii_case(name));
    known.ok_or("it must be linux, windows, macos or web".into())
}

fn scale(text: &str) -> Result<f32, String> {
    text.parse()
        .ok()
        .filter(|scale| (0.25..=16.0).contains(scale))
        .ok_or("it must be a number from 0.25 to 16".into())
}

/// A task's result, for scripts and for people.
struct TaskResult {
    json: Value,
    text: String,
    yes: bool,
}

impl TaskResult {
    fn done(json: Value, text: impl Into<String>) -> Self {
        Self { json, text: text.into(), yes: true }
    }
}

/// The path of a game's file, in the form in which `given` named the game or one of its levels.
fn beside(given: &Path, name: &str) -> PathBuf {
    if given.is_dir() { given.join(name) } else { given.with_file_name(name) }
}

/// Opens a game or a level, with its assets as the player can read them.
fn open_package(path: &Path) -> Outcome<Opened> {
    let mut opened = Package::open(path)?;
    opened.package =
        opened.package.converting(|file, bytes| Ok(convert::for_play_or_as_is(file, bytes)));
    Ok(opened)
}

/// Opens a path that must be a readable level.
fn open_level(path: &Path) -> Outcome<(Opened, SmolStr, Level)> {
    let opened = open_package(path)?;
    let name = opened.level.clone().ok_or_else(|| {
        format!("{}: is a whole game; name one of its level files", path.display())
    })?;
    let level = opened.package.level(&name)?;
    Ok((opened, name, level))
}

/// Tells each problem on standard error, and returns them for scripts.
fn tell(given: &Path, problems: &[Diagnostic]) -> Vec<Value> {
    let tell = |Diagnostic { file, problem }: &Diagnostic| {
        let unnamed =
            problem.message.strip_prefix(&format!("{file}: ")).unwrap_or(&problem.message);
        let file = beside(given, file).display().to_string();
        let severity = if problem.severity == Severity::Error { "error" } else { "warning" };
        let named =
            if problem.message.contains(&file) { String::new() } else { format!("{file}: ") };
        eprintln!("{severity}: {named}{unnamed}");
        json!({"file": file, "severity": problem.severity, "message": problem.message})
    };
    problems.iter().map(tell).collect()
}

fn perform(task: Task, overwrite: Overwrite) -> Outcome<TaskResult> {
    match task {
        Task::New { kind, dir } => make::new(kind, &dir),
        Task::Check { path } => inspect::check(&path),
        Task::Fmt { path, output } => make::fmt(&path, output.as_deref(), overwrite),
        Task::Info { path } => inspect::info(&path),
        Task::Render { level, output, only_art } => {
            overwrite.check(&output, OutputKind::Png, &[&level])?;
            render::render(&level, &output, only_art)
        }
        Task::Import { source, into: Some(game), scale, .. } => {
            make::import_into(&source, &game, scale)
        }
        Task::Import { source, output, scale, .. } => {
            make::import(&source, &output.unwrap_or_default(), scale)
        }
        Task::Export { level, output } => make::export(&level, &output, overwrite),
        Task::Solve { path, output, seconds } => {
            output
                .iter()
                .try_for_each(|output| overwrite.check(output, OutputKind::Replay, &[&path]))?;
            solve::solve(&path, output.as_deref(), seconds)
        }
        Task::Review { level } => review::review(&level),
        Task::Repair { level, output } => {
            overwrite.check(&output, OutputKind::Level, &[&level])?;
            review::repair(&level, &output)
        }
        Task::Merge { base, ours, theirs } => merge::merge([&base, &ours, &theirs]),
        Task::Convert { file } => {
            let bytes = triptych_player::files::read(&file)?;
            let mut out = std::io::stdout();
            out.write_all(&convert::for_play(&file.to_string_lossy(), bytes)?)?;
            out.flush()?;
            Ok(TaskResult::done(json!({}), ""))
        }
        Task::Record { level, replay, output, width } => {
            let inputs = Vec::from_iter([&*level].into_iter().chain(replay.as_deref()));
            overwrite.check(&output, OutputKind::Gif, &inputs)?;
            record::record(&level, replay.as_deref(), &output, width)
        }
        Task::Share { level, address } => record::share(&level, &address),
        Task::Ship { games, output, web, target, player } => {
            let target = target.or(web.then_some(Target::Web));
            make::ship(&games, target, player, &output, overwrite)
        }
    }
}

pub fn run(task: Task, as_json: bool, force: bool) -> ExitCode {
    match perform(task, Overwrite::with_force(force)) {
        Ok(TaskResult { json, text, yes }) => {
            print(&if as_json { json.to_string() } else { text });
            ExitCode::from(u8::from(!yes))
        }
        Err(error) => refuse(&error.to_string(), as_json),
    }
}

pub fn refuse(message: &str, as_json: bool) -> ExitCode {
    eprintln!("{message}");
    if as_json {
        print(&json!({"error": message}).to_string());
    }
    ExitCode::from(2)
}

fn print(text: &str) {
    if !text.is_empty() {
        // A reader that stops early, as `head` does, is no failure.
        writeln!(std::io::stdout(), "{text}").unwrap_or_else(|error| log::info!("output: {error}"));
    }
}
