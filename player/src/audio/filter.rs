//! The moving filter of one note. kira's filters act on whole tracks, so they cannot do this.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use super::instrument::{Filter, remaining};

/// As a share of the sample rate. The filter is unstable from one half.
const HIGHEST_CUTOFF: f32 = 0.45;
const FORMANT_Q: f32 = 6.0;
/// A saw is weaker up at the second formant, which is what tells vowels apart.
const SECOND_FORMANT_GAIN: f32 = 1.2;

#[derive(Default)]
pub struct FilterState([Resonator; 2]);

impl FilterState {
    pub fn apply(&mut self, samples: &mut [f32], filter: Filter, age: f32, dt: f32) {
        // Sweeps go by octaves, as hearing does.
        let sweep = |from: f32, to: f32, time| to * (from / to).powf(remaining(age, time));
        let [first, second] = &mut self.0;
        match filter {
            Filter::Open => {}
            Filter::Low { from, to, time, q } => {
                let tuning = Tuning::new(sweep(from, to, time) * dt, q);
                for sample in samples {
                    *sample = first.next(*sample, tuning).low;
                }
            }
            Filter::Band { from, to, time, q } => {
                let tuning = Tuning::new(sweep(from, to, time) * dt, q);
                for sample in samples {
                    *sample = first.next(*sample, tuning).bank;
                }
            }
            Filter::High(cutoff) => {
                let tuning = Tuning::new(cutoff * dt, FRAC_1_SQRT_2);
                for sample in samples {
                    let rest = first.next(*sample, tuning);
                    *sample -= rest.low + rest.bank;
                }
            }
            Filter::Vowel { from, to, time } => {
                let lower = Tuning::new(sweep(from.0, to.0, time) * dt, FORMANT_Q);
                let upper = Tuning::new(sweep(from.1, to.1, time) * dt, FORMANT_Q);
                // Opposite signs keep the two from cancelling in between.
                for sample in samples {
                    *sample = first.next(*sample, lower).bank
                        - second.next(*sample, upper).bank * SECOND_FORMANT_GAIN;
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Tuning {
    gain: f32,
    damping: f32,
    scale: f32,
}

impl Tuning {
    fn new(cutoff: f32, q: f32) -> Self {
        let gain = (PI * cutoff.min(HIGHEST_CUTOFF)).tan();
        let damping = 1.0 / q;
        Self { gain, damping, scale: 1.0 / (1.0 + gain * (gain + damping)) }
    }
}

/// A trapezoidal state-variable filter, which stays stable while its cutoff moves.
#[derive(Default)]
struct Resonator {
    bank: f32,
    low: f32,
}

struct Outputs {
    low: f32,
    bank: f32,
}

impl Resonator {
    #[inline]
    fn next(&mut self, input: f32, tuning: Tuning) -> Outputs {
        let bank = tuning.scale * (self.bank + tuning.gain * (input - self.low));
        let low = self.low + tuning.gain * bank;
        self.bank = 2.0 * bank - self.bank;
        self.low = 2.0 * low - self.low;
        Outputs { low, bank: bank * tuning.damping }
    }
}
