//! A direction in whole numbers, so that bullets turn alike on every machine.

use crate::base::math::{Pos, SubPx};
use glam::{IVec2, Vec2};
use std::f32::consts::TAU;
use std::sync::LazyLock;

const WAYS: usize = 4096;

const UNIT_BITS: u32 = 14;

/// The unit vector of each heading, in integers.
static UNITS: LazyLock<Box<[IVec2; WAYS]>> = LazyLock::new(|| {
    let unit = |index: usize| Vec2::from_angle(index as f32 / WAYS as f32 * TAU);
    Box::new(std::array::from_fn(|index| {
        (unit(index) * (1 << UNIT_BITS) as f32).round().as_ivec2()
    }))
});

/// Clockwise from the right, in 2³²ths of a turn.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Heading(pub u32);

impl Heading {
    pub fn of_degrees(degrees: f32) -> Self {
        Self((f64::from(degrees) / 360.0 * (1u64 << 32) as f64) as i64 as u32)
    }

    pub fn of(way: Vec2) -> Self {
        Self::of_degrees(way.to_angle().to_degrees())
    }

    pub fn turned(self, by: i32) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }

    #[inline]
    pub fn unit(self) -> IVec2 {
        const SHIFT: u32 = 32 - WAYS.ilog2();
        UNITS[(self.0.wrapping_add(1 << (SHIFT - 1)) >> SHIFT) as usize]
    }

    pub fn way(self) -> Vec2 {
        self.unit().as_vec2() / (1 << UNIT_BITS) as f32
    }

    /// Speeds stay under 128 px a tick, so this fits.
    #[inline]
    pub fn times(self, speed: SubPx) -> Pos {
        let IVec2 { x, y } = (self.unit() * speed.0 + (1 << (UNIT_BITS - 1))) >> UNIT_BITS;
        Pos { x: SubPx(x), y: SubPx(y) }
    }
}
