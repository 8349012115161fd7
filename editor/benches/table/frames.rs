//! Our CPU time for a frame of each game: its tick, its scene, its batches and its commands.

use crate::measure::{Outcome, bundled, row, spread, timed};
use crate::storm;
use std::sync::Arc;
use triptych_core::games::Typed;
use triptych_core::games::stars;
use triptych_core::model::kind::Kind;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_core::sim::replay::Replay;
use triptych_player::audio::Mixer;
use triptych_player::input::controls::Due;
use triptych_player::input::couch::Couch;
use triptych_player::render::{FORMAT, Framing, Gpu, Renderer, size_of_texture};
use triptych_player::run::Run;

const FRAMES: usize = 1200;
const DRAWN: usize = 10;
/// These rasterise the sprites, and are not counted.
const WARM_UP: usize = 120;

pub const FULL_HD: [u32; 2] = [1920, 1080];

pub fn is_in_software(gpu: &Gpu) -> bool {
    gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu
}

/// Our time for each frame, and the device's.
pub fn frames(
    gpu: &Gpu,
    size: [u32; 2],
    run: &mut Run,
    mut input: impl FnMut(Due) -> Input,
) -> [Vec<f64>; 2] {
    let (mut renderer, target, mut mixer) =
        (Renderer::new(gpu, FORMAT), gpu.target(size), Mixer::silent());
    // A rasteriser in software would take the caches, as no graphics card does, so it draws few.
    let first_drawn = if is_in_software(gpu) { WARM_UP + FRAMES - DRAWN } else { WARM_UP };
    let mut times = [Vec::new(), Vec::new()];
    for frame in 0..WARM_UP + FRAMES {
        let mut commands = None;
        times[0].push(timed(|| {
            run.advance(1.0, &mut input, &mut mixer);
            let scene = run.scene(&Default::default());
            let framing = Framing::letterbox(&scene, size_of_texture(&target));
            commands = Some(renderer.encode(&scene, framing, &target).0);
        }));
        let drawn = commands.filter(|_| frame >= first_drawn);
        let (is_drawn, wait) = (drawn.is_some(), wgpu::PollType::wait_indefinitely());
        let time = timed(|| (gpu.queue.submit(drawn), gpu.device.poll(wait)));
        times[1].extend(is_drawn.then_some(time));
    }
    times[0].drain(..WARM_UP);
    times
}

pub const MISSION: (Kind, &str) = (Kind::Platformer, "night-shift.ron");
pub const MOON: (Kind, &str) = (Kind::Stars, "easter.ron");

/// A bundled level at its start, and its proof.
pub fn proven((kind, file): (Kind, &str)) -> Outcome<(Run, Replay)> {
    let game = bundled(kind)?;
    let (level, proof) = (Arc::new(game.level(file)?), game.proof(file)?.ok_or("no proof")?);
    Ok((Run::new(Arc::new(game.game), level, proof.setup.clone()), proof))
}

pub fn measure() -> Outcome {
    let gpu = pollster::block_on(Gpu::off_screen())?;
    let mut run = storm::storm();
    let [ours, theirs] = frames(&gpu, FULL_HD, &mut run, |_| storm::FIRE);
    let bullets = storm::bullets(&run.scene(&Default::default()));
    row(&format!("A frame of the shooter, with {bullets} bullets"), spread(&ours));
    row(&format!("The same on the device, {}", gpu.device.adapter_info().name), spread(&theirs));

    let (mut run, proof) = proven(MISSION)?;
    let [ours, _] = frames(&gpu, FULL_HD, &mut run, |due| proof.frame_inputs(due.tick)[0]);
    row("A frame of the platformer", spread(&ours));
    let (mut setup, mut couch) = (proof.setup, Couch::default());
    setup.outfit.players = 4;
    couch.set_bots(4, 1);
    let mut run = Run::new(Arc::new(bundled(MISSION.0)?.game), run.level().clone(), setup);
    let [ours, _] = frames(&gpu, FULL_HD, &mut run, |due| couch.take(&Default::default(), due));
    row("The same with four bots", spread(&ours));

    let (mut run, proof) = proven(MOON)?;
    let [ours, _] = frames(&gpu, FULL_HD, &mut run, |due| proof.frame_inputs(due.tick)[0]);
    let moon = Typed::of(run.level(), run.tuning()).ok_or("no moon")?;
    let (mut world, mut rapier) = (stars::StarsWorld::start(moon, &proof.setup), Vec::new());
    for tick in 0..WARM_UP + FRAMES {
        world.step_around(proof.frame_inputs(tick)[0], &mut Events::default(), |step| {
            rapier.push(timed(step))
        });
    }
    let beyond = ours.iter().zip(&rapier[WARM_UP..]).map(|(whole, rapier)| whole - rapier);
    row("A frame of the star game, beyond rapier's step", spread(&Vec::from_iter(beyond)));
    Ok(())
}
