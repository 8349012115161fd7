//! Ready shapes for a path.

use std::f32::consts::TAU;
use triptych_core::base::math::Rect;
use triptych_core::model::path::{End, Path, Point};
use triptych_core::{Affine2, Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Circle,
    Eight,
    Sine,
    Spiral,
    Zigzag,
}

impl Shape {
    pub const ALL: [Self; 5] = [Self::Circle, Self::Eight, Self::Sine, Self::Spiral, Self::Zigzag];

    pub fn label(self) -> &'static str {
        ["Circle", "Figure of eight", "Sine", "Spiral", "Zigzag"][self as usize]
    }

    /// As large as fits in an area.
    pub fn within(self, area: Rect) -> Path {
        let round = |turns: f32| Vec2::from_angle(turns * TAU).rotate(Vec2::NEG_Y);
        let swing = |index: u8| {
            vec2(f32::from(index) / 3.0 - 1.0, if index.is_multiple_of(2) { 1.0 } else { -1.0 })
        };
        let (count, place): (u8, &dyn Fn(u8) -> Vec2) = match self {
            Self::Circle => (4, &|index| round(f32::from(index) / 4.0)),
            Self::Eight => (8, &|index| {
                vec2(round(f32::from(index) / 8.0).x, -round(f32::from(index) / 4.0).x)
            }),
            Self::Sine | Self::Zigzag => (7, &swing),
            Self::Spiral => {
                (11, &|index| round(f32::from(index) / 4.0) * (1.0 - f32::from(index) / 11.5))
            }
        };
        let point = |index| {
            // A sine's crests are level, which automatic handles make only of the inner ones.
            let handle = |side: f32| (self == Self::Sine).then_some(vec2(side * 0.12, 0.0));
            Point {
                corner: self == Self::Zigzag,
                handle_in: handle(-1.0),
                handle_out: handle(1.0),
                ..Point::smooth(place(index))
            }
        };
        let closed = matches!(self, Self::Circle | Self::Eight);
        let mut path = Path { closed, ..Path::through((0..count).map(point)) };
        path.end = if closed { End::Loop } else { End::Stop };
        let is_round = matches!(self, Self::Circle | Self::Spiral);
        let half =
            if is_round { Vec2::splat(area.size().min_element()) } else { area.size() } / 2.0;
        let by = Affine2::from_scale_angle_translation(half, 0.0, area.centre());
        path.points.iter_mut().for_each(|point| point.transform(by));
        path
    }
}
