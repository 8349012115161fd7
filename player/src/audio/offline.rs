//! A kira backend that renders on demand, so that tests can listen to the real mixer.

use std::{convert::Infallible, sync::Arc};

use kira::{
    AudioManagerSettings, Frame,
    backend::{Backend, Renderer},
};

use super::{MixBuses, Mixer, buses};

/// A device asks for about this much at a time.
const CALLBACKS_A_SECOND: usize = 100;

struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = u32;
    type Error = Infallible;

    fn setup(rate: u32, _buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub struct OfflineMixer {
    pub mixer: Mixer,
    renderer: Renderer,
    rate: u32,
}

impl OfflineMixer {
    pub fn at(rate: u32) -> Self {
        let settings =
            AudioManagerSettings { backend_settings: rate, ..AudioManagerSettings::default() };
        let mut manager = buses::manager::<Offline>(settings).expect("needs no device");
        Self {
            renderer: manager.backend_mut().0.take().expect("started"),
            mixer: Mixer::on(MixBuses::new(manager)),
            rate,
        }
    }

    pub fn listen(&mut self, seconds: f64) -> Vec<Frame> {
        let mut samples = vec![0.0; 2 * (seconds * f64::from(self.rate)).round() as usize];
        for buffer in samples.chunks_mut(2 * (self.rate as usize / CALLBACKS_A_SECOND)) {
            self.renderer.on_start_processing();
            self.renderer.process(buffer, 2);
        }
        let (pairs, _) = samples.as_chunks();
        pairs.iter().map(|&[l, r]| Frame::new(l, r)).collect()
    }
}

/// A stereo WAV file of 32-bit floating-point samples.
pub fn wav(frames: &[Frame], rate: u32) -> Arc<[u8]> {
    const FLOAT_STEREO: [u8; 4] = [3, 0, 2, 0];
    const FRAME_BYTES_AND_SAMPLE_BITS: [u8; 4] = [8, 0, 32, 0];
    let size = 8 * frames.len() as u32;
    let header = [
        *b"RIFF",
        (36 + size).to_le_bytes(),
        *b"WAVE",
        *b"fmt ",
        16u32.to_le_bytes(),
        FLOAT_STEREO,
        rate.to_le_bytes(),
        rate.wrapping_mul(8).to_le_bytes(),
        FRAME_BYTES_AND_SAMPLE_BITS,
        *b"data",
        size.to_le_bytes(),
    ];
    let samples = frames.iter().flat_map(|frame| [frame.left, frame.right]);
    let words = header.into_iter().chain(samples.map(f32::to_le_bytes));
    words.flatten().collect()
}
