//! Seeded chance.

use glam::Vec2;
use rand_pcg::{Pcg32, rand_core::Rng as _};
use std::hash::{Hash, Hasher};

#[derive(Clone, Debug)]
pub struct Rng(Pcg32);

impl Rng {
    /// The stream that decides play.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    /// A second stream, so that choosing a sound or a spark never changes play.
    pub fn cosmetic(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1))
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// True once in `n` times; never, for 0.
    pub fn one_in(&mut self, n: u32) -> bool {
        n > 0 && self.below(n) == 0
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        const STEPS: u32 = 1 << 24;
        low + (high - low) * (self.below(STEPS) as f32 / STEPS as f32)
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, std::f32::consts::TAU))
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }
}

impl Hash for Rng {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.clone().next_u64().hash(state);
    }
}
