//! Units: whole sub-pixels for what moves in play, floats for what is edited and drawn.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

/// Sixtieths of a second.
pub type Ticks = u32;
pub const TICKS_PER_SECOND: Ticks = 60;

pub fn seconds(ticks: Ticks) -> f32 {
    ticks as f32 / TICKS_PER_SECOND as f32
}

/// As `2:05`.
pub fn clock_time(ticks: Ticks) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A length in 1,024ths of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SubPx(pub i32);

impl SubPx {
    pub const ZERO: Self = Self(0);
    const PER_PIXEL: f32 = 1024.0;

    pub fn from_px(px: f32) -> Self {
        Self((px * Self::PER_PIXEL).round() as i32)
    }

    /// So many whole pixels.
    pub const fn whole(px: i32) -> Self {
        Self(px * Self::PER_PIXEL as i32)
    }

    /// One step of at most `step` toward `goal`.
    pub fn toward(self, goal: Self, step: Self) -> Self {
        self + (goal - self).clamp(-step, step)
    }

    pub fn signum(self) -> i32 {
        self.0.signum()
    }

    pub fn px(self) -> f32 {
        self.0 as f32 / Self::PER_PIXEL
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }
}

impl Add for SubPx {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for SubPx {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for SubPx {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for SubPx {
    type Output = Self;
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<i32> for SubPx {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl Div<i32> for SubPx {
    type Output = Self;
    fn div(self, parts: i32) -> Self {
        Self(self.0 / parts)
    }
}

/// A place or a velocity in play. `y` grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pos {
    pub x: SubPx,
    pub y: SubPx,
}

impl Pos {
    pub const ZERO: Self = Self::whole(0, 0);

    /// In whole pixels.
    pub const fn whole(x: i32, y: i32) -> Self {
        Self { x: SubPx::whole(x), y: SubPx::whole(y) }
    }

    /// So many lengths along each axis.
    #[inline]
    pub fn along(way: glam::IVec2, length: SubPx) -> Self {
        Self { x: length * way.x, y: length * way.y }
    }

    pub fn across(x: SubPx) -> Self {
        Self { x, y: SubPx::ZERO }
    }

    pub fn down(y: SubPx) -> Self {
        Self { x: SubPx::ZERO, y }
    }

    pub fn from_px(px: Vec2) -> Self {
        Self { x: SubPx::from_px(px.x), y: SubPx::from_px(px.y) }
    }

    pub fn px(self) -> Vec2 {
        vec2(self.x.px(), self.y.px())
    }

    /// One step of at most `px` pixels toward `goal`, landing exactly on it.
    pub fn toward(self, goal: Self, px: f32) -> Self {
        let gap = (goal - self).px();
        if gap.length() <= px { goal } else { self + Self::from_px(gap.normalize() * px) }
    }
}

impl Add for Pos {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Pos {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// Where something is and where it was a tick ago, so that it can be drawn in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion {
    pub now: Pos,
    pub before: Pos,
}

impl Motion {
    /// A longer step than this is a jump, and is not drawn as a slide.
    const LONGEST_SLIDE: f32 = 100.0;

    pub fn at(pos: Pos) -> Self {
        Self { now: pos, before: pos }
    }

    pub fn move_to(&mut self, pos: Pos) {
        self.before = self.now;
        self.now = pos;
    }

    pub fn step(&self) -> Vec2 {
        (self.now - self.before).px()
    }

    pub fn blend(&self, blend: f32) -> Vec2 {
        let step = self.step();
        let slides = step.length_squared() < Self::LONGEST_SLIDE * Self::LONGEST_SLIDE;
        if slides { self.before.px() + step * blend } else { self.now.px() }
    }
}

/// A box that things collide by. Boxes that only share an edge do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HitBox {
    pub min: Pos,
    pub max: Pos,
}

impl HitBox {
    pub fn around(centre: Pos, half: Pos) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    pub fn of(rect: Rect) -> Self {
        Self { min: Pos::from_px(rect.min), max: Pos::from_px(rect.max) }
    }

    pub fn rect(&self) -> Rect {
        Rect { min: self.min.px(), max: self.max.px() }
    }

    pub fn shifted(self, by: Pos) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, by: Pos) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn middle(&self) -> Pos {
        let half = self.max - self.min;
        self.min + Pos { x: half.x / 2, y: half.y / 2 }
    }

    /// All that a box passed over in its last step, so that fast things miss nothing.
    pub fn swept(motion: Motion, half: Pos) -> Self {
        let (a, b) = (motion.before, motion.now);
        Self {
            min: Pos { x: a.x.min(b.x), y: a.y.min(b.y) } - half,
            max: Pos { x: a.x.max(b.x), y: a.y.max(b.y) } + half,
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.y < other.max.y
            && other.min.y < self.max.y
            && self.min.x < other.max.x
            && other.min.x < self.max.x
    }

    pub fn centre(&self) -> Vec2 {
        self.min.px().midpoint(self.max.px())
    }
}

/// A rectangle in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn of_size(size: Vec2) -> Self {
        Self::between(Vec2::ZERO, size)
    }

    pub fn at(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// What the two have in common; inside out if that is nothing.
    pub fn intersect(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn centred(centre: Vec2, size: Vec2) -> Self {
        Self::between(centre - size / 2.0, centre + size / 2.0)
    }

    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self::between(point, point)).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, by: Vec2) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn centre(&self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn encloses(&self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    pub fn touches(&self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Clockwise from the top left.
    pub fn corners(&self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }
}

/// Rounds to a thousandth of a pixel, so that edits leave short numbers in files.
pub fn tidy(point: Vec2) -> Vec2 {
    let round = |value: f32| ((f64::from(value) * 1000.0).round() / 1000.0) as f32 + 0.0;
    point
        .clamp(Vec2::splat(-crate::base::limits::REACH), Vec2::splat(crate::base::limits::REACH))
        .map(round)
}

/// A sine wave with one cycle per unit of `turns`.
pub fn wave(turns: f32) -> f32 {
    Vec2::from_angle(turns.fract() * std::f32::consts::TAU).y
}
