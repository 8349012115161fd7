//! A path laid out in time, so that a follower's place is a function of the tick.

use super::{End, Path};
use crate::base::id::Id;
use crate::base::math::{Rect, Ticks};
use glam::{Affine2, FloatExt, Vec2};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Curves are cut into chords about this long, in pixels...
const CHORD: f32 = 4.0;
/// ...unless a very long path would then need more than this many.
const MOST_CHORDS: usize = 200_000;
const MOST_CHORDS_A_CURVE: usize = 1024;
/// All the paths of a level share this many, which take 64 MB.
const MOST_CHORDS_A_LEVEL: usize = 4_000_000;

/// By the id of their path.
pub type Routes = BTreeMap<Id, Arc<Route>>;

#[derive(Clone, Debug)]
pub struct Route {
    /// Places and the times at which they are reached. Never empty.
    marks: Vec<(f64, Vec2)>,
    /// In order.
    cues: Vec<f64>,
    /// Of the marks. Thousands of followers may each ask for it.
    bounds: Rect,
    length: f64,
    end: End,
    relative: bool,
}

impl Route {
    /// Expects speeds within their ranges. A path with no points has no route.
    pub fn new(path: &Path) -> Option<Self> {
        Self::among(path, path.points.len())
    }

    /// As [`Self::new`], in a level whose paths have this many points in all.
    pub(crate) fn among(path: &Path, points: usize) -> Option<Self> {
        let first = path.points.first()?;
        let (end, relative) = (path.end, path.relative);
        let (marks, bounds) = (vec![(0.0, first.at)], Rect::default());
        let mut route = Self { marks, cues: Vec::new(), bounds, length: 0.0, end, relative };
        route.arrive(first);
        let most_chords = (MOST_CHORDS / path.points.len())
            .min(MOST_CHORDS_A_LEVEL / points)
            .clamp(1, MOST_CHORDS_A_CURVE);
        for (segment, curve) in path.curves().enumerate() {
            let next = (segment + 1) % path.points.len();
            let (from, to) = (&path.points[segment], &path.points[next]);
            let even = curve.is_straight() && from.speed == to.speed;
            let chords =
                if even { 1 } else { ((curve.longest() / CHORD) as usize).max(8).min(most_chords) };
            let places: Vec<Vec2> =
                (0..=chords).map(|i| curve.at(i as f32 / chords as f32)).collect();
            let total: f32 = places.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            let mut covered = 0.0;
            for pair in places.windows(2) {
                let chord = pair[0].distance(pair[1]);
                if chord > 0.0 {
                    let percent = from.speed.lerp(to.speed, (covered + chord / 2.0) / total);
                    let speed = f64::from(path.speed) * f64::from(percent) / 100.0;
                    route.marks.push((route.duration() + f64::from(chord) / speed, pair[1]));
                    covered += chord;
                }
            }
            route.length += f64::from(total);
            // A closed path's first point has had its wait and cue, and has them again next round.
            if next != 0 {
                route.arrive(to);
            }
        }
        route.bounds = Rect::around(route.outline())?;
        Some(route)
    }

    fn arrive(&mut self, point: &super::Point) {
        if point.fire {
            self.cues.push(self.duration());
        }
        if point.wait > 0 {
            self.marks.push((self.duration() + f64::from(point.wait), point.at));
        }
    }

    /// In pixels.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The ticks that one pass takes, waits included.
    pub fn duration(&self) -> f64 {
        self.marks.last().map_or(0.0, |mark| mark.0)
    }

    /// The times within one pass at which fire cues are reached.
    pub fn cues(&self) -> &[f64] {
        &self.cues
    }

    pub fn end(&self) -> End {
        self.end
    }

    pub fn is_relative(&self) -> bool {
        self.relative
    }

    pub fn outline(&self) -> impl Iterator<Item = Vec2> {
        self.marks.iter().map(|mark| mark.1)
    }

    /// The place `time` ticks into the first pass, or its end.
    pub fn along(&self, time: f64) -> Vec2 {
        let next = self.marks.partition_point(|mark| mark.0 <= time);
        let (then, from) = self.marks[next.saturating_sub(1)];
        match self.marks.get(next) {
            Some(&(when, to)) if when > then => {
                from.lerp(to, ((time - then) / (when - then)) as f32)
            }
            _ => from,
        }
    }

    /// The place after `time` ticks, however many passes that is.
    pub fn at(&self, time: f64) -> Vec2 {
        let duration = self.duration();
        if duration <= 0.0 {
            return self.along(time);
        }
        let (pass, into) = ((time / duration).floor(), time % duration);
        match self.end {
            End::Stop | End::Leave => self.along(time),
            End::Loop => self.along(into),
            End::GoBack if pass % 2.0 == 0.0 => self.along(into),
            End::GoBack => self.along(duration - into),
            End::Continue => {
                self.along(into) + (self.along(duration) - self.along(0.0)) * pass as f32
            }
        }
    }

    /// Whether a fire cue is reached during this tick: after `tick - 1`, and by `tick`.
    pub fn cue_at(&self, tick: Ticks) -> bool {
        if self.cues.is_empty() {
            return false;
        }
        let (now, duration) = (f64::from(tick), self.duration());
        let period = match self.end {
            End::Loop | End::Continue => duration,
            End::GoBack => 2.0 * duration,
            End::Stop | End::Leave => 0.0,
        };
        let reached = |cue: f64| {
            let since = now - cue;
            since >= 0.0 && (if period > 0.0 { since % period } else { since }) < 1.0
        };
        let going_back = self.end == End::GoBack;
        // Each follower asks on every tick, so only the cues about this time of a round are tried.
        let phase = if period > 0.0 { now % period } else { now };
        [phase, phase + period, period - phase, -phase].into_iter().any(|time| {
            let from = self.cues.partition_point(|cue| *cue < time - 2.0);
            let mut near = self.cues[from..].iter().take_while(|cue| **cue <= time + 2.0);
            near.any(|cue| reached(*cue) || (going_back && reached(period - cue)))
        })
    }
}

/// A route as one follower takes it: perhaps moved to the follower, perhaps mirrored.
#[derive(Clone, Debug)]
pub struct Track {
    pub route: Arc<Route>,
    pub placement: Affine2,
}

impl Track {
    /// A relative route starts at `follower`; any other stays where it was drawn.
    pub fn new(route: Arc<Route>, follower: Vec2) -> Self {
        let shift = if route.relative { follower - route.along(0.0) } else { Vec2::ZERO };
        Self { route, placement: Affine2::from_translation(shift) }
    }

    /// Mirrored along `across`, which is an axis: a relative track about its start, and any other
    /// about `middle`.
    pub fn mirrored(self, across: Vec2, middle: Vec2) -> Self {
        let middle = if self.route.relative { self.at(0) } else { middle };
        let mirror =
            Affine2::from_scale_angle_translation(1.0 - 2.0 * across, 0.0, 2.0 * middle * across);
        Self { placement: mirror * self.placement, ..self }
    }

    /// Starting at a place, even if its path is not relative.
    pub fn starting_at(self, start: Vec2) -> Self {
        let shift = Affine2::from_translation(start - self.at(0));
        Self { placement: shift * self.placement, ..self }
    }

    /// Whether its follower has left by this tick.
    pub fn has_left(&self, tick: Ticks) -> bool {
        self.route.end == End::Leave && self.first_pass_over(tick)
    }

    pub fn at(&self, tick: Ticks) -> Vec2 {
        self.placement.transform_point2(self.route.at(f64::from(tick)))
    }

    /// As [`Self::at`], but stopping after one pass whatever the path says.
    pub fn once_at(&self, tick: Ticks) -> Vec2 {
        self.placement.transform_point2(self.route.along(f64::from(tick)))
    }

    /// The least rectangle round its first pass.
    pub fn bounds(&self) -> Rect {
        let Rect { min, max } = self.route.bounds;
        Rect::between(self.placement.transform_point2(min), self.placement.transform_point2(max))
    }

    pub fn first_pass_over(&self, tick: Ticks) -> bool {
        f64::from(tick) >= self.route.duration()
    }

    pub fn outline(&self) -> impl Iterator<Item = Vec2> {
        self.route.outline().map(|place| self.placement.transform_point2(place))
    }
}
