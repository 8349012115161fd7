//! The broom's head: where it is, which way it faces, and which stars it meets.

use super::physics::BROOM_DEPTH;
use crate::games::stars::buttons;
use crate::games::stars::model::raster::SIZE;
use crate::sim::button::Button;
use crate::sim::input::Input;
use glam::Vec2;
use std::collections::VecDeque;

pub const WIDEST: f32 = 120.0;
pub const NARROWEST: f32 = 40.0;
pub const NOTCH: f32 = 20.0;
/// 4,200 px a second. A faster hand is followed at this pace, so that no star is jumped over.
const FASTEST_SWEEP: f32 = 70.0;
/// A step this long, in pixels, turns the head fully; shorter ones turn it part of the way.
const TURNS_FULLY_IN: f32 = 10.0;
/// Half a second.
const TRAIL: usize = 30;

#[derive(Clone, Debug)]
pub struct Head {
    pub at: Vec2,
    pub before: Vec2,
    /// The way that it sweeps, of length one.
    pub facing: Vec2,
    pub width: f32,
    pub down: bool,
    trail: VecDeque<Vec2>,
}

impl Head {
    pub fn new() -> Self {
        let at = -SIZE;
        Self {
            at,
            before: at,
            facing: Vec2::NEG_Y,
            width: WIDEST,
            down: false,
            trail: VecDeque::new(),
        }
    }

    /// `pressed` is what has just gone down.
    pub fn step(&mut self, input: Input, pressed: impl Fn(Button) -> bool) {
        let hand = input.pointer().unwrap_or(self.at);
        let (was_down, way) =
            (std::mem::replace(&mut self.down, input.holds(buttons::SWEEP)), hand - self.at);
        // It comes down where the hand is, and does not sweep its way there.
        self.before = if was_down && self.down { self.at } else { hand };
        self.at = self.before + (hand - self.before).clamp_length_max(FASTEST_SWEEP);
        if let Some(toward) = way.try_normalize() {
            // Drawn back, the head is already across the stroke, and need not swing round.
            let reversed = if toward.dot(self.facing) < -0.5 && way.length() > 1.5 {
                -self.facing
            } else {
                self.facing
            };
            self.facing = reversed
                .lerp(toward, (way.length() / TURNS_FULLY_IN).min(1.0))
                .normalize_or(toward);
        }
        let notches =
            f32::from(i8::from(pressed(buttons::WIDEN)) - i8::from(pressed(buttons::NARROW)));
        self.width = (self.width + notches * NOTCH).clamp(NARROWEST, WIDEST);
        self.trail.push_back(self.at);
        if self.trail.len() > TRAIL + 1 {
            self.trail.pop_front();
        }
    }

    /// In pixels a second.
    pub fn velocity(&self) -> Vec2 {
        (self.at - self.before) * 60.0
    }

    pub fn half_a_second_ago(&self) -> Vec2 {
        self.trail.front().copied().unwrap_or(self.at)
    }

    /// If this tick's stroke meets a star, how far it must move to lie against the head.
    pub fn meets(&self, star: Vec2, radius: f32) -> Option<Vec2> {
        const SLACK: f32 = 1.0;
        let (from, to) = ((star - self.before).dot(self.facing), (star - self.at).dot(self.facing));
        let reach = BROOM_DEPTH / 2.0 + radius;
        let within =
            (star - self.at).perp_dot(self.facing).abs() <= self.width / 2.0 + radius / 2.0;
        let met = within && from.min(to) <= reach + SLACK && from.max(to) >= -reach - SLACK;
        met.then(|| {
            self.facing * if from >= 0.0 { (reach - to).max(0.0) } else { (-reach - to).min(0.0) }
        })
    }
}
