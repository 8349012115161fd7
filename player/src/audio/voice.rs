//! One layer of one sounding note.

use std::f32::consts::TAU;

use kira::{Decibels, Frame, Panning};

use super::{
    composition::Note,
    filter::FilterState,
    instrument::{Layer, remaining},
    oscillator::Oscillator,
};

/// Pitch, envelope and filter are worked out once for this many samples: under a millisecond.
pub const BLOCK: usize = 32;

const A4_KEY: f32 = 69.0;
const A4_HERTZ: f32 = 440.0;

pub struct Voice {
    layer: Layer,
    note: Note,
    /// The gain of each channel.
    placement: Frame,
    age: f32,
    amplitude: f32,
    oscillator: Oscillator,
    filter: FilterState,
}

impl Voice {
    pub fn new(layer: Layer, note: Note, seed: u32) -> Self {
        let gain = Decibels(layer.level).as_amplitude() * note.gain;
        Self {
            layer,
            note,
            placement: Frame::from_mono(gain).panned(Panning(layer.pan + note.pan)),
            age: 0.0,
            amplitude: 0.0,
            oscillator: Oscillator::new(layer.wave, seed),
            filter: FilterState::default(),
        }
    }

    /// Adds up to [`BLOCK`] frames to `out`. False once the note has died away.
    pub fn add_to(&mut self, out: &mut [Frame], dt: f32) -> bool {
        let mut samples = [0.0; BLOCK];
        let samples = &mut samples[..out.len()];
        let Layer { wave, envelope, .. } = self.layer;
        self.oscillator.fill(samples, wave, self.hertz(), self.age, dt);
        self.filter.apply(samples, self.layer.filter, self.age, dt);

        self.age += dt * out.len() as f32;
        let alive = self.age < envelope.end(self.note.held);
        let target = if alive { envelope.at(self.age, self.note.held) } else { 0.0 };
        // A step in amplitude at each block would buzz.
        let slope = (target - self.amplitude) / out.len() as f32;
        let mut amplitude = self.amplitude;
        for (frame, sample) in out.iter_mut().zip(samples) {
            amplitude += slope;
            frame.left += self.placement.left * amplitude * *sample;
            frame.right += self.placement.right * amplitude * *sample;
        }
        self.amplitude = target;
        alive
    }

    fn hertz(&self) -> f32 {
        let Layer { bend, vibrato, .. } = self.layer;
        let mut key = self.note.key + self.note.glide * (self.age / self.note.held).min(1.0);
        if bend.from != 0.0 {
            key += bend.from * remaining(self.age, bend.time);
        }
        if vibrato.depth != 0.0 {
            // With no onset the quotient is infinite or NaN, and `min` makes either 1.
            let grown = (self.age / vibrato.onset).min(1.0);
            key += vibrato.depth * grown * (TAU * vibrato.rate * self.age).sin();
        }
        self.layer.ratio * A4_HERTZ * ((key - A4_KEY) / 12.0).exp2()
    }
}
