//! A run as an animated GIF, drawn as the player draws it.

mod encoder;

use encoder::Encoder;
use std::error::Error;
use std::sync::Arc;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::sim::input::Input;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::simulation::Status;
use triptych_player::audio::Mixer;
use triptych_player::input::controls::Due;
use triptych_player::pack::assets::Assets;
use triptych_player::render::{FORMAT, Gpu, Renderer};
use triptych_player::run::Run;
use triptych_player::saves::Settings;

pub const USUAL_WIDTH: u16 = 480;
/// Three ticks are five hundredths of a second, which is the unit of a GIF's delays.
const TICKS_A_FRAME: usize = 3;
const DELAY: u16 = 5;
const LAST_DELAY: u16 = 150;
/// Two minutes. A longer run is sped up, since few places would take the file.
const MOST_FRAMES: usize = 2400;
/// The ticks after a run's last input, in which its verdict appears.
const AFTERMATH: usize = 60;
/// A browser hands back pictures only between its own frames, so several are asked for at once.
const BATCH: usize = 8;

pub struct GifRequest {
    pub game: Arc<Game>,
    pub level: Arc<Level>,
    pub assets: Assets,
    pub replay: Replay,
    pub width: u16,
}

pub struct RecordedGif {
    pub gif: Vec<u8>,
    pub size: [u16; 2],
    pub frames: usize,
    /// How many times as fast as play it is.
    pub speed: usize,
}

impl RecordedGif {
    pub fn in_words(&self) -> String {
        let megabytes = self.gif.len() as f64 / 1e6;
        match self.speed {
            1 => format!("{megabytes:.1} MB"),
            speed => {
                format!("{megabytes:.1} MB, at {speed} times the speed to last under 2 minutes")
            }
        }
    }
}

/// `go_on` is given the share that is done, in percent. Returns `None` if it said no.
pub async fn record(
    gpu: &Gpu,
    GifRequest { game, level, assets, replay, width }: GifRequest,
    go_on: &dyn Fn(usize) -> bool,
) -> Result<Option<RecordedGif>, Box<dyn Error>> {
    let mut renderer = Renderer::new(gpu, FORMAT);
    renderer.set_assets(&assets);
    let (mut run, inputs) = (Run::new(game, level, replay.setup.clone()), replay.inputs.0.len());
    let height = (f32::from(width) * run.screen().y / run.screen().x).round();
    let size = [width, height.clamp(1.0, 2048.0) as u16];
    let speed = (inputs + AFTERMATH).div_ceil(MOST_FRAMES * TICKS_A_FRAME);
    let step = speed * TICKS_A_FRAME;
    let (mut encoder, mut mixer) = (Encoder::new(size)?, Mixer::silent());
    // Shaking moves every pixel, and a GIF pays for each.
    let mut settings = Settings::default();
    settings.shake_and_flash = false;
    let input = |due: Due| {
        if due.tick < inputs { replay.frame_inputs(due.tick)[due.seat] } else { Input::NONE }
    };
    let (mut frames, mut ticks, mut has_ended) = (0, 0, false);
    while !has_ended {
        if !go_on(100 * ticks / (inputs + AFTERMATH)) {
            return Ok(None);
        }
        let mut pictures = Vec::new();
        while pictures.len() < BATCH && !has_ended {
            let is_decided = run.world().status() != Status::Running;
            let end = if is_decided { run.ticks() + AFTERMATH } else { inputs };
            has_ended = ticks >= end;
            let picture = renderer.photograph_later(&run.scene(&settings), size.map(u32::from));
            pictures.push((picture, if has_ended { LAST_DELAY } else { DELAY }));
            let passing = step.min(end.saturating_sub(ticks));
            run.advance(passing as f32, input, &mut mixer);
            ticks += passing;
        }
        for (picture, delay) in pictures {
            encoder.add(&picture.await?, delay)?;
            frames += 1;
        }
    }
    Ok(Some(RecordedGif { gif: encoder.finish()?, size, frames, speed }))
}
