//! A curve through points, as the designer draws it.

mod curve;
mod route;

pub use curve::Curve;
pub use route::{Route, Routes, Track};

use crate::base::limits;
use crate::base::math::{Rect, Ticks, tidy};
use crate::model::check::Report;
use crate::model::game::Tuning;
use crate::model::object::{Context, Placed, Preset};
use crate::scene::Color;
use crate::schema::{Fields, Pair, Text, range, speed, ticks};
use glam::{Affine2, FloatExt, Vec2};
use smol_str::SmolStr;

/// An automatic handle's share of its segment: four points on a circle then give that circle.
const HANDLE_SHARE: f32 = 0.39;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Path {
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    /// How fast it is followed where its points say 100%.
    #[field(default = 3.0, spec = speed(0.05, 200.0))]
    pub speed: f32,
    /// Joins the last point to the first.
    pub closed: bool,
    /// What a follower does at the end. A boss's entrance is only ever flown once.
    #[field(label = "At the end", default = End::Stop)]
    pub end: End,
    /// Followers fly this shape from where they are, not where it is drawn.
    pub relative: bool,
    #[field(shown = false)]
    pub points: Vec<Point>,
    #[field(shown = false)]
    pub drawing: Drawing,
}

/// How the editor shows and edits a path.
#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(cosmetic = true)]
pub struct Drawing {
    /// While it is clear, the editor chooses.
    #[field(label = "Colour", default = Color([0; 4]))]
    pub color: Color,
    /// A change to one half is mirrored in the other.
    pub symmetric: bool,
}

choices! {
    pub enum End {
        Stop = "Stop",
        Loop = "Loop",
        GoBack = "Go back",
        /// The same shape again, starting where it ended.
        Continue = "Continue from there",
        /// An enemy of a shooter is gone. Any other follower stops.
        Leave = "Leave",
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "path point", most = limits::PATH_POINTS)]
pub struct Point {
    #[field(label = "Position", spec = Pair::Place)]
    pub at: Vec2,
    /// The curve turns sharply here, and the two handles move apart from each other.
    pub corner: bool,
    /// A share of the path's speed. It blends from point to point.
    #[field(default = 100.0, spec = range(1.0, 2000.0, "%"))]
    pub speed: f32,
    /// How long a follower rests here.
    #[field(spec = ticks(0, 36_000))]
    pub wait: Ticks,
    /// A follower fires its weapons on arriving here.
    #[field(label = "Fire cue")]
    pub fire: bool,
    /// Shapes the curve that arrives here.
    pub handle_in: Option<Vec2>,
    /// Shapes the curve that leaves here.
    pub handle_out: Option<Vec2>,
}

impl Point {
    pub fn smooth(at: Vec2) -> Self {
        Self { at, ..Self::default() }
    }

    pub fn corner(at: Vec2) -> Self {
        Self { corner: true, ..Self::smooth(at) }
    }

    pub fn transform(&mut self, by: Affine2) {
        self.at = tidy(by.transform_point2(self.at));
        for handle in [&mut self.handle_in, &mut self.handle_out].into_iter().flatten() {
            *handle = tidy(by.transform_vector2(*handle));
        }
    }
}

impl Path {
    pub fn through(points: impl IntoIterator<Item = Point>) -> Self {
        Self { points: points.into_iter().collect(), ..Self::default() }
    }

    pub fn segment_count(&self) -> usize {
        match self.points.len() {
            0 | 1 => 0,
            count => count - usize::from(!self.closed),
        }
    }

    /// The offsets of a point's two handles, whether set or automatic.
    pub fn handles(&self, index: usize) -> [Vec2; 2] {
        let Some(point) = self.points.get(index) else { return [Vec2::ZERO; 2] };
        let count = self.points.len();
        let inner = self.closed || (1..count - 1).contains(&index);
        let (mut before, mut after) = (Vec2::ZERO, Vec2::ZERO);
        if inner && !point.corner {
            let from = point.at - self.points[(index + count - 1) % count].at;
            let to = self.points[(index + 1) % count].at - point.at;
            let along = (from.normalize_or_zero() + to.normalize_or_zero()).normalize_or_zero();
            before = -along * from.length() * HANDLE_SHARE;
            after = along * to.length() * HANDLE_SHARE;
        }
        [point.handle_in.unwrap_or(before), point.handle_out.unwrap_or(after)]
    }

    /// The curve from each point to the next.
    pub fn curves(&self) -> impl Iterator<Item = Curve> {
        (0..self.segment_count()).map(|segment| self.curve(segment))
    }

    fn curve(&self, segment: usize) -> Curve {
        let next = (segment + 1) % self.points.len();
        let (from, to) = (self.points[segment].at, self.points[next].at);
        Curve([from, from + self.handles(segment)[1], to + self.handles(next)[0], to])
    }

    pub fn first(&self) -> Option<Vec2> {
        Some(self.points.first()?.at)
    }

    /// Where one pass along it ends.
    pub fn last(&self) -> Option<Vec2> {
        if self.closed { self.first() } else { Some(self.points.last()?.at) }
    }

    /// The segment, its parameter and the place on the path that is nearest to `target`.
    pub fn nearest(&self, target: Vec2, within: f32) -> Option<(usize, f32, Vec2)> {
        let near = |curve: &Curve| curve.hull().grown(Vec2::splat(within)).contains(target);
        let places =
            self.curves().enumerate().filter(|(_, curve)| near(curve)).map(|(segment, curve)| {
                let t = curve.nearest(target);
                (segment, t, curve.at(t))
            });
        places
            .filter(|place| place.2.distance(target) <= within)
            .min_by(|a, b| a.2.distance(target).total_cmp(&b.2.distance(target)))
    }

    /// Adds a point on a segment without changing the shape, and returns its index.
    pub fn split(&mut self, segment: usize, t: f32) -> Option<usize> {
        if segment >= self.segment_count() || self.points.len() >= limits::PATH_POINTS {
            return None;
        }
        let next = (segment + 1) % self.points.len();
        let curve = self.curve(segment);
        let speed = self.points[segment].speed.lerp(self.points[next].speed, t).round();
        let mut point = Point { speed, ..Point::corner(tidy(curve.at(t))) };
        let between_corners = self.points[segment].corner && self.points[next].corner;
        if !(curve.is_straight() && between_corners) {
            // Automatic handles would swing toward the new point.
            let (Curve(first), Curve(second)) = curve.split(t);
            let (outer_in, outer_out) = (self.handles(segment)[0], self.handles(next)[1]);
            self.points[segment].handle_in = Some(tidy(outer_in));
            self.points[next].handle_out = Some(tidy(outer_out));
            self.points[segment].handle_out = Some(tidy(first[1] - first[0]));
            self.points[next].handle_in = Some(tidy(second[2] - second[3]));
            point.handle_in = Some(tidy(first[2] - first[3]));
            point.handle_out = Some(tidy(second[1] - second[0]));
            point.corner = false;
        }
        self.points.insert(segment + 1, point);
        Some(segment + 1)
    }

    /// Reverses the order of these points, given in ascending order, among themselves.
    pub fn reverse(&mut self, indices: &[usize]) {
        let indices: Vec<usize> =
            indices.iter().copied().filter(|i| *i < self.points.len()).collect();
        for (a, b) in indices.iter().zip(indices.iter().rev()).take(indices.len() / 2) {
            self.points.swap(*a, *b);
        }
        for index in indices {
            let point = &mut self.points[index];
            std::mem::swap(&mut point.handle_in, &mut point.handle_out);
        }
    }
}

impl Placed for Path {
    fn presets(_: &Tuning) -> Vec<Preset> {
        Vec::new()
    }

    fn remove_notes(&mut self) {
        (self.name, self.drawing) = Default::default();
    }

    fn bounds(&self, _: Context) -> Rect {
        Rect::around(self.points.iter().map(|point| point.at)).unwrap_or_default()
    }

    fn transform(&mut self, by: Affine2) {
        self.points.iter_mut().for_each(|point| point.transform(by));
    }

    fn stretch(&mut self, to: Rect, cx: Context) {
        let from = self.bounds(cx);
        let scale = Vec2::select(from.size().cmpgt(Vec2::ZERO), to.size() / from.size(), Vec2::ONE);
        self.transform(Affine2::from_scale_angle_translation(
            scale,
            0.0,
            to.centre() - from.centre() * scale,
        ));
    }

    fn check(&self, _: Context, report: &mut Report) {
        if self.points.is_empty() {
            report.error("it has no points");
        }
    }
}
