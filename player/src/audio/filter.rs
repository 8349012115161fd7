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
                let coefficients = Coefficients::new(sweep(from, to, time) * dt, q);
                for sample in samples {
                    *sample = first.next(*sample, coefficients).low;
                }
            }
            Filter::Band { from, to, time, q } => {
                let coefficients = Coefficients::new(sweep(from, to, time) * dt, q);
                for sample in samples {
                    *sample = first.next(*sample, coefficients).band;
                }
            }
            Filter::High(cutoff) => {
                let coefficients = Coefficients::new(cutoff * dt, FRAC_1_SQRT_2);
                for sample in samples {
                    let rest = first.next(*sample, coefficients);
                    *sample -= rest.low + rest.band;
                }
            }
            Filter::Vowel { from, to, time } => {
                let lower = Coefficients::new(sweep(from.0, to.0, time) * dt, FORMANT_Q);
                let upper = Coefficients::new(sweep(from.1, to.1, time) * dt, FORMANT_Q);
                // Opposite signs keep the two from cancelling in between.
                for sample in samples {
                    *sample = first.next(*sample, lower).band
                        - second.next(*sample, upper).band * SECOND_FORMANT_GAIN;
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Coefficients {
    gain: f32,
    damping: f32,
    scale: f32,
}

impl Coefficients {
    fn new(cutoff: f32, q: f32) -> Self {
        let gain = (PI * cutoff.min(HIGHEST_CUTOFF)).tan();
        let damping = 1.0 / q;
        Self { gain, damping, scale: 1.0 / (1.0 + gain * (gain + damping)) }
    }
}

/// A trapezoidal state-variable filter, which stays stable while its cutoff moves.
#[derive(Default)]
struct Resonator {
    band: f32,
    low: f32,
}

struct Outputs {
    low: f32,
    band: f32,
}

impl Resonator {
    #[inline]
    fn next(&mut self, input: f32, coefficients: Coefficients) -> Outputs {
        let band = coefficients.scale * (self.band + coefficients.gain * (input - self.low));
        let low = self.low + coefficients.gain * band;
        self.band = 2.0 * band - self.band;
        self.low = 2.0 * low - self.low;
        Outputs { low, band: band * coefficients.damping }
    }
}
