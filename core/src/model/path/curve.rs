//! A cubic Bézier curve.

use crate::base::math::Rect;
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve(pub [Vec2; 4]);

impl Curve {
    pub fn at(&self, t: f32) -> Vec2 {
        self.split(t).1.0[0]
    }

    pub fn split(&self, t: f32) -> (Self, Self) {
        let [a, b, c, d] = self.0;
        let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
        let (abc, bcd) = (ab.lerp(bc, t), bc.lerp(cd, t));
        let middle = abc.lerp(bcd, t);
        (Self([a, ab, abc, middle]), Self([middle, bcd, cd, d]))
    }

    pub fn is_straight(&self) -> bool {
        self.0[0] == self.0[1] && self.0[2] == self.0[3]
    }

    /// A rectangle that the curve stays in.
    pub fn hull(&self) -> Rect {
        Rect::around(self.0).unwrap_or_default()
    }

    /// The length of the control polygon, which the curve's own never exceeds.
    pub fn longest(&self) -> f32 {
        self.0.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }

    /// The parameter of the place nearest to `target`, by ever finer sampling.
    pub fn nearest(&self, target: Vec2) -> f32 {
        const SAMPLES: u8 = 32;
        let distance = |t: &f32| self.at(*t).distance_squared(target);
        [0.5, 0.02, 0.001].into_iter().fold(0.5, |best, reach| {
            let spread = |i| best + reach * (2.0 * f32::from(i) / f32::from(SAMPLES) - 1.0);
            let samples = (0..=SAMPLES).map(|i| spread(i).clamp(0.0, 1.0));
            samples.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(best)
        })
    }
}
