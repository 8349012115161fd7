//! What the player does with no window: run a level, verify proofs, take a screenshot.

use super::Playlist;
use crate::Outcome;
use serde_json::json;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use triptych_core::base::math::Ticks;
use triptych_core::sim::event::Events;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{self, Status, World};
use triptych_player::audio::Mixer;
use triptych_player::files::FileError;
use triptych_player::pack::package::Package;
use triptych_player::pack::picture;
use triptych_player::render::{FORMAT, Gpu, Renderer};
use triptych_player::saves::Memory;

/// With no replay and no `--ticks`, a level that nothing decides is left after an hour of play.
pub const AN_HOUR: Ticks = 60 * 60 * 60;

fn replay_length(playlist: &Playlist) -> Option<Ticks> {
    playlist.replay.as_ref().map(|replay| replay.inputs.0.len() as Ticks)
}

pub fn play(playlist: &Playlist, ticks: Option<Ticks>, seed: u64) -> Outcome<()> {
    let level = playlist.first.level(playlist.level.as_deref().unwrap_or_default())?;
    let (tuning, replay) = (&playlist.first.game.tuning, playlist.replay.as_ref());
    let stale = replay.is_some_and(|replay| replay.play(&level, tuning).stale);
    if stale {
        eprintln!(
            "the replay is stale: the level, its tuning or the rules have changed since it was recorded"
        );
    }
    let mut world = simulation::start(
        &level,
        tuning,
        &replay.map_or(Setup::seeded(seed), |replay| replay.setup.clone()),
    );
    let (mut played, limit) = (0, ticks.or(replay_length(playlist)).unwrap_or(AN_HOUR));
    while played < limit && world.status() == Status::Running {
        let frame_inputs =
            replay.map(|replay| replay.frame_inputs(played as usize)).unwrap_or_default();
        world.step(&frame_inputs, &mut Events::default());
        played += 1;
    }
    print_result(&world, played as usize, stale)
}

pub fn print_result(world: &World, played: usize, stale: bool) -> Outcome<()> {
    let result = json!({"outcome": world.status(), "ticks": played, "score": world.score(), "hash": world.digest(), "lives": world.lives(), "stale": stale});
    Ok(writeln!(std::io::stdout(), "{result}")?)
}

pub fn verify(playlist: &Playlist) -> Outcome<ExitCode> {
    let (mut levels, mut won) = (0, 0);
    for package in [&playlist.first].into_iter().chain(&playlist.others) {
        // Play reads a shipped game's files only as it needs them, so damage could go unseen.
        let mut sealed = package.pack.names().into_iter().filter(|_| package.pack.is_sealed());
        sealed.try_for_each(|name| package.pack.read_listed(name).map(drop))?;
        for name in playlist.level.as_ref().map_or(&package.game.levels[..], std::slice::from_ref) {
            if package.level(name).is_ok_and(|level| !level.is_mission()) {
                continue;
            }
            levels += 1;
            match prove(package, name) {
                Ok(()) => won += 1,
                Err(error) => eprintln!("{error}"),
            }
        }
    }
    writeln!(std::io::stdout(), "{}", json!({"levels": levels, "won": won}))?;
    Ok(ExitCode::from(u8::from(won != levels)))
}

fn prove(package: &Package, name: &str) -> Result<(), FileError> {
    let level = package.level(name)?;
    let fault = match package.proof(name)? {
        None => "has no proof",
        Some(proof) if !proof.is_fair(&level) => {
            "its proof cheats, or starts with more than the level offers"
        }
        Some(proof) if !proof.proves(&level, &package.game.tuning) => "its proof does not win",
        Some(_) => return Ok(()),
    };
    Err(FileError::new(package.pack.describe(name), fault))
}

pub fn screenshot(playlist: Playlist, ticks: Option<Ticks>, seed: u64, png: &Path) -> Outcome<()> {
    let ticks = ticks.or(replay_length(&playlist)).unwrap_or(0);
    let mut frontend = playlist.into_frontend(Box::new(Memory::default()), seed)?;
    let mut mixer = Mixer::silent();
    (0..ticks).for_each(|_| frontend.advance(1.0, &mut mixer));
    let mut renderer = Renderer::new(&pollster::block_on(Gpu::off_screen())?, FORMAT);
    renderer.set_assets(&frontend.take_assets().unwrap_or_default());
    let image =
        renderer.photograph(&frontend.scene(), frontend.settings().resolution.map(u32::from))?;
    Ok(picture::save_png(&image, png)?)
}
