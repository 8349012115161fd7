//! What the window needs of the machine: storage, jobs, graphics and sound.

pub(crate) mod audio;
pub(crate) mod autosave;
pub(crate) mod graphics;
mod notices;
pub mod page;
mod preferences;
pub(crate) mod review;
pub(crate) mod solver;
mod solving;
pub(crate) mod watch;

pub(crate) use notices::Notices;
pub(crate) use preferences::Preferences;

use crate::command::Command;
use crate::project::diagnostics::ReplayingLevel;
use crate::project::executor::{Executor, Reply};
use crate::project::game_proof::ReplayingGame;
use crate::project::jobs::{Jobs, Portable};
use crate::project::storage::Storage;
use audio::AudioOutput;
use graphics::Graphics;
use std::cell::LazyCell;
use std::path::PathBuf;
use triptych_core::model::kind::Kind;
use triptych_player::input::gamepad::Gamepads;

/// Where the designer is going, which means leaving the open game.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Quit,
    Start,
    New(Kind),
    Tour,
    Open(PathBuf),
    Bundled(usize),
    Recover(usize),
    Imported,
    /// A game from a zip or a link.
    Copy,
}

/// Something that a panel wants done once the frame's widgets are laid out.
pub(crate) enum Request {
    Run(Command),
    Go(Destination),
}

/// What every panel may use.
pub(crate) struct Services {
    pub storage: &'static dyn Storage,
    pub page: Option<&'static dyn page::Page>,
    pub jobs: Jobs,
    pub graphics: Graphics,
    pub audio: AudioOutput,
    /// Opened for the first play-test, and kept.
    pub pads: LazyCell<Gamepads>,
    pub notices: Notices,
    pub preferences: Preferences,
    pub requests: Vec<Request>,
}

impl Services {
    pub fn run(&mut self, command: Command) {
        self.requests.push(Request::Run(command));
    }
}

/// A worker's side of the job of this name.
pub fn serve(name: &str, request: &str, executor: &dyn Executor, reply: &(dyn Fn(Reply) + Sync)) {
    match name {
        solving::Solving::NAME => solving::Solving::serve(request, executor, reply),
        review::Reviewing::NAME => review::Reviewing::serve(request, executor, reply),
        ReplayingLevel::NAME => ReplayingLevel::serve(request, executor, reply),
        ReplayingGame::NAME => ReplayingGame::serve(request, executor, reply),
        _ => reply(Reply::Failed),
    }
}

/// Whether a time has come, if there is one. The window is woken when it does.
fn has_come(time: Option<f64>, ctx: &egui::Context) -> Option<bool> {
    let wait = time? - ctx.time();
    if wait > 0.0 {
        ctx.request_repaint_after_secs(wait as f32);
    }
    Some(wait <= 0.0)
}
