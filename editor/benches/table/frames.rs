//! Our CPU time for a frame of each game: its tick, its scene, its batches and its commands.

use crate::measure::{Outcome, bundled, row, spread, timed};
use crate::storm;
use std::sync::Arc;
use triptych_core::games::Typed;
use triptych_core::games::stars;
use triptych_core::model::kind::Kind;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_player::audio::Mixer;
use triptych_player::input::controls::Due;
use triptych_player::input::couch::Couch;
use triptych_player::render::{FORMAT, Framing, Gpu, Renderer, size_of_texture};
use triptych_player::run::Run;

const FRAMES: usize = 1200;
const DRAWN: usize = 10;
/// These rasterise the sprites, and are not counted.
const WARM_UP: usize = 120;

/// Our time for each frame, and the device's.
pub fn frames(
    gpu: &Gpu,
    run: &mut Run,
    mut input: impl FnMut(Due) -> Input,
) -> Outcome<[Vec<f64>; 2]> {
    let (mut renderer, target, mut mixer) =
        (Renderer::new(gpu, FORMAT), gpu.target([1920, 1080]), Mixer::silent());
    let mut times = [Vec::new(), Vec::new()];
    for frame in 0..WARM_UP + FRAMES {
        let mut commands = None;
        times[0].push(timed(|| {
            run.advance(1.0, &mut input, &mut mixer);
            let scene = run.scene(&Default::default());
            let framing = Framing::letterbox(&scene, size_of_texture(&target));
            commands = Some(renderer.encode(&scene, framing, &target).0);
        }));
        // A rasteriser in software would take the caches, as no graphics card does, so few are drawn.
        let drawn = commands.filter(|_| frame + DRAWN >= WARM_UP + FRAMES);
        let (is_drawn, wait) = (drawn.is_some(), wgpu::PollType::wait_indefinitely());
        let time = timed(|| (gpu.queue.submit(drawn), gpu.device.poll(wait)));
        times[1].extend(is_drawn.then_some(time));
    }
    times[0].drain(..WARM_UP);
    Ok(times)
}

pub fn measure() -> Outcome {
    let gpu = pollster::block_on(Gpu::off_screen())?;
    let mut run = storm::storm();
    let [ours, theirs] = frames(&gpu, &mut run, |_| storm::FIRE)?;
    let bullets = storm::bullets(&run.scene(&Default::default()));
    row(&format!("A frame of the shooter, with {bullets} bullets"), spread(&ours));
    row(&format!("The same on the device, {}", gpu.device.adapter_info().name), spread(&theirs));

    for (kind, file) in [(Kind::Platformer, "night-shift.ron"), (Kind::Stars, "easter.ron")] {
        let game = bundled(kind)?;
        let (level, proof) = (Arc::new(game.level(file)?), game.proof(file)?.ok_or("no proof")?);
        let mut run = Run::new(Arc::new(game.game.clone()), level.clone(), proof.setup.clone());
        let [ours, _] = frames(&gpu, &mut run, |due| proof.frame_inputs(due.tick)[0])?;
        if kind == Kind::Platformer {
            row("A frame of the platformer", spread(&ours));
            let (mut setup, mut couch) = (proof.setup, Couch::default());
            setup.outfit.players = 4;
            couch.set_bots(4, 1);
            let mut run = Run::new(Arc::new(game.game), level, setup);
            let [ours, _] = frames(&gpu, &mut run, |due| couch.take(&Default::default(), due))?;
            row("The same with four bots", spread(&ours));
            continue;
        }
        let mut world = stars::StarsWorld::start(
            Typed::of(&level, &game.game.tuning).ok_or("no moon")?,
            &proof.setup,
        );
        let mut rapier = Vec::new();
        for tick in 0..WARM_UP + FRAMES {
            world.step_around(proof.frame_inputs(tick)[0], &mut Events::default(), |step| {
                rapier.push(timed(step))
            });
        }
        let beyond = ours.iter().zip(&rapier[WARM_UP..]).map(|(whole, rapier)| whole - rapier);
        row("A frame of the star game, beyond rapier's step", spread(&Vec::from_iter(beyond)));
    }
    Ok(())
}
