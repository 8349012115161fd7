//! Following a path inside a room.

use super::level_data::LevelData;
use crate::base::hash::Unhashed;
use crate::base::id::{Id, Link};
use crate::base::math::{Pos, Rect, Ticks};
use crate::games::Typed;
use crate::games::shooter::Shooter;
use crate::model::check::Report;
use crate::model::object::Context;
use crate::model::path::{End, Path, Route, Track};
use glam::Vec2;
use std::sync::Arc;

/// How fast something crosses from where one movement left it to where the next begins.
pub(crate) const GLIDE: f32 = 4.0;
/// How far outside the room a path that continues for ever comes round to the other side.
const WRAP_MARGIN: f32 = 120.0;

/// The place on a track, kept within reach by wrapping round the room.
pub(crate) fn place_on(track: &Track, tick: Ticks, level_data: &LevelData) -> Pos {
    let at = track.at(tick);
    if track.route.end() != End::Continue || !track.first_pass_over(tick) {
        return Pos::from_px(at);
    }
    let span = level_data.room.size + 2.0 * WRAP_MARGIN;
    Pos::from_px((at + WRAP_MARGIN).rem_euclid(span) - WRAP_MARGIN)
}

/// Glides to the start of a track, then follows it.
#[derive(Clone, Hash)]
pub(crate) struct Patrol {
    track: Unhashed<Track>,
    /// Ticks on the track, once it is reached.
    flown: Option<Ticks>,
}

impl Patrol {
    pub fn new(track: Track) -> Self {
        Self { track: Unhashed(track), flown: None }
    }

    pub fn start(&self) -> Pos {
        Pos::from_px(self.track.at(0))
    }

    pub fn has_left(&self) -> bool {
        self.flown.is_some_and(|flown| self.track.has_left(flown))
    }

    /// The next place, and whether a fire cue is reached.
    pub fn step(&mut self, from: Pos, level_data: &LevelData) -> (Pos, bool) {
        let tick = match self.flown {
            None if from != self.start() => return (from.toward(self.start(), GLIDE), false),
            None => 0,
            Some(tick) => tick + 1,
        };
        self.flown = Some(tick);
        (place_on(&self.track, tick, level_data), self.track.route.cue_at(tick))
    }
}

/// A path as a follower at `at` would take it, for the editor to show or check.
pub(crate) fn planned(cx: Context, path: Link, at: Vec2) -> Option<Track> {
    Some(Track::new(Arc::new(Route::new(cx.level.path(path)?)?), at))
}

/// The link, if it is to a path that stays where it was drawn.
pub(crate) fn absolute(cx: Context, path: Link) -> Link {
    path.filter(|_| {
        cx.level.path(path).is_some_and(|path| !path.relative && !path.points.is_empty())
    })
}

/// The end for a path that is patrolled: an open one is not left at its last point.
pub(crate) fn patrol_end(cx: Context, path: Id) -> Option<End> {
    cx.level.path(Some(path)).filter(|path| !path.closed).map(|_| End::GoBack)
}

/// Whether a path that stays where it is drawn ends outside the room.
pub(crate) fn leads_out(cx: Context, path: Id) -> bool {
    let last = cx.level.path(Some(path)).filter(|path| !path.relative).and_then(Path::last);
    last.is_some_and(|last| !Rect::of_size(cx.level.size()).contains(last))
}

/// Reports something that keeps to `track`, or else to `at`, where it cannot be shot.
pub(crate) fn check_reach(
    cx: Context,
    track: Option<Track>,
    at: Vec2,
    half: Vec2,
    report: &mut Report,
) {
    let Some(level) = Typed::<Shooter>::of(cx.level, cx.tuning) else { return };
    let sky = level.settings.reach(level.tuning).grown(half);
    let Some(track) = track else {
        if !sky.contains(at) {
            report.error("it stands where the hero cannot shoot it");
        }
        return;
    };
    const SAMPLES: f64 = 256.0;
    let duration = track.route.duration();
    let mut ticks =
        (0..=SAMPLES as u32).map(|i| (duration * f64::from(i) / SAMPLES).ceil() as Ticks);
    if track.route.end() == End::Continue {
        return;
    }
    if !ticks.any(|tick| sky.contains(track.once_at(tick))) {
        report.error("its path never comes where the hero can shoot it");
    } else if track.route.end() == End::Stop && !sky.contains(track.once_at(Ticks::MAX)) {
        report.warning("its path stops where the hero cannot shoot it");
    }
}
