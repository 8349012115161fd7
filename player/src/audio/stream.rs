//! Plays a long recording, decoding it as it goes.
//!
//! kira's own streaming needs a thread for each sound, and a browser has none to give. So the
//! device's callback decodes the one or two packets that it is about to play.

use crate::logging::OrLog;
use std::time::Duration;
use std::{
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
};

use kira::{
    Frame, Panning,
    info::Info,
    interpolate_frame,
    sound::{Sound, SoundData},
};

use super::decoder::Decoder;

/// How long a sound takes to fade when it is stopped.
pub const FADE_OUT: Duration = Duration::from_millis(40);

/// What a playing stream and whoever started it tell each other.
#[derive(Default)]
pub struct StreamHandle {
    stopping: AtomicBool,
    finished: AtomicBool,
    milliseconds: AtomicU32,
}

impl StreamHandle {
    /// Fades it out.
    pub fn stop(&self) {
        self.stopping.store(true, Relaxed);
    }

    pub fn is_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }

    /// How long it has played, in seconds.
    pub fn position(&self) -> f64 {
        f64::from(self.milliseconds.load(Relaxed)) / 1000.0
    }
}

pub struct Stream {
    pub looping: bool,
    /// 1 is the recorded pitch.
    pub speed: f64,
    pub panning: Panning,
    bytes: Arc<[u8]>,
    /// Until the end of the file.
    decoder: Option<Decoder>,
    /// The last packet's frames, and how many of them have been taken.
    packet: Vec<Frame>,
    taken: usize,
    /// What is heard lies between the middle two, `fraction` of the way.
    window: [Frame; 4],
    fraction: f64,
    seconds: f64,
    gain: f32,
    handle: Arc<StreamHandle>,
}

impl Stream {
    /// The file must begin with some sound, or looping it would never come to a frame.
    pub fn open(bytes: Arc<[u8]>) -> Option<Self> {
        Some(Self {
            looping: false,
            speed: 1.0,
            panning: Panning::CENTER,
            decoder: Some(Decoder::open(bytes.clone()).or_warn("a recording was not played")?),
            bytes,
            packet: Vec::new(),
            taken: 0,
            window: [Frame::ZERO; 4],
            // Three frames are taken before the first is heard.
            fraction: 3.0,
            seconds: 0.0,
            gain: 1.0,
            handle: Arc::default(),
        })
    }

    /// A file that is damaged part of the way through ends, or loops, there.
    /// Nothing is logged, since this runs on the audio thread.
    fn next_frame(&mut self) -> Option<Frame> {
        while self.taken == self.packet.len() {
            self.packet.clear();
            self.taken = 0;
            if self.decoder.as_mut()?.read(&mut self.packet) != Ok(true) {
                self.decoder =
                    self.looping.then(|| Decoder::open(self.bytes.clone()).ok()).flatten();
            }
        }
        self.taken += 1;
        Some(self.packet[self.taken - 1])
    }
}

impl Sound for Stream {
    fn process(&mut self, out: &mut [Frame], dt: f64, _info: &Info) {
        let rate = self.decoder.as_ref().map_or(0, |decoder| decoder.sample_rate);
        let step = f64::from(rate) * self.speed * dt;
        let is_stopping = self.handle.stopping.load(Relaxed);
        let fade = if is_stopping { dt as f32 / FADE_OUT.as_secs_f32() } else { 0.0 };
        for frame in out.iter_mut() {
            while self.fraction >= 1.0 {
                self.fraction -= 1.0;
                self.window.rotate_left(1);
                self.window[3] = self.next_frame().unwrap_or(Frame::ZERO);
            }
            let [before, from, to, after] = self.window;
            let heard = interpolate_frame(before, from, to, after, self.fraction as f32);
            *frame = (heard * self.gain).panned(self.panning);
            (self.fraction, self.gain) = (self.fraction + step, (self.gain - fade).max(0.0));
        }
        if self.decoder.is_none() {
            self.gain = 0.0;
        }
        self.seconds += dt * out.len() as f64;
        self.handle.milliseconds.store((self.seconds * 1000.0) as u32, Relaxed);
        self.handle.finished.store(self.finished(), Relaxed);
    }

    fn finished(&self) -> bool {
        self.gain == 0.0
    }
}

impl SoundData for Stream {
    type Error = Infallible;
    type Handle = Arc<StreamHandle>;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Self::Handle), Infallible> {
        let handle = self.handle.clone();
        Ok((Box::new(self), handle))
    }
}
