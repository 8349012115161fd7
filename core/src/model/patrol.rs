//! Going to and fro, or along a path, as a function of the tick.

use crate::base::id::Link;
use crate::base::limits;
use crate::base::math::{HitBox, Motion, Pos, Rect, TICKS_PER_SECOND, Ticks};
use crate::model::object::Context;
use crate::model::path::{End, Path, Point, Route, Routes, Track};
use crate::model::terrain::CELL;
use crate::schema::{Fields, Range, Target, range, size, ticks};
use glam::{Vec2, vec2};
use std::sync::Arc;

pub(crate) const SPEED: Range = range(0.1, 20.0, "cells/s");

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Patrol {
    /// A path to follow, at the path's own pace.
    #[field(spec = Target::Path("To and fro"))]
    pub path: Link,
    /// From where it stands to where it turns. Drag the handle on the canvas.
    #[field(label = "Travel", default = vec2(3.0 * CELL, 0.0))]
    #[field(spec = size(-limits::REACH, limits::REACH), shown = self.path.is_none())]
    pub to: Vec2,
    #[field(default = 1.5, spec = SPEED, shown = self.path.is_none())]
    pub speed: f32,
    /// How long it rests at each end.
    #[field(default = TICKS_PER_SECOND, spec = ticks(0, 36_000), shown = self.path.is_none())]
    pub wait: Ticks,
    /// It is this far into its round when the level begins.
    #[field(label = "Head start", spec = ticks(0, 36_000))]
    pub ahead: Ticks,
}

impl Patrol {
    /// A path that is not among `routes` is laid out afresh.
    pub(crate) fn track(&self, cx: Context, routes: &Routes, at: Vec2) -> Option<Track> {
        if let Some(route) = self.path.and_then(|id| routes.get(&id)) {
            return Some(Track::new(route.clone(), at));
        }
        let to_and_fro = || {
            let ends = [at, at + self.to].map(|at| Point { wait: self.wait, ..Point::corner(at) });
            let speed = self.speed * CELL / TICKS_PER_SECOND as f32;
            Route::new(&Path { speed, closed: true, end: End::Loop, ..Path::through(ends) })
        };
        Some(Track::new(
            Arc::new(cx.level.path(self.path).map_or_else(to_and_fro, Route::new)?),
            at,
        ))
    }

    pub(crate) fn round(&self, cx: Context, routes: &Routes, at: Vec2) -> PatrolRoute {
        PatrolRoute {
            track: self.track(cx, routes, at),
            home: at,
            ahead: self.ahead,
            facing_at_rest: 1,
        }
    }
}

/// A patrol as it is walked.
pub struct PatrolRoute {
    pub track: Option<Track>,
    home: Vec2,
    pub ahead: Ticks,
    /// -1 or 1: the way that it faces if it goes neither left nor right.
    pub facing_at_rest: i32,
}

impl PatrolRoute {
    #[inline]
    pub fn at(&self, clock: Ticks) -> Pos {
        let at = self
            .track
            .as_ref()
            .map_or(self.home, |track| track.at(clock.saturating_add(self.ahead)));
        // A path that continues for ever stops at the limit, where sums are still safe.
        Pos::from_px(at.clamp(Vec2::splat(-limits::REACH), Vec2::splat(limits::REACH)))
    }

    pub fn motion(&self, clock: Ticks) -> Motion {
        Motion { before: self.at(clock.saturating_sub(1)), now: self.at(clock) }
    }

    /// Where its round begins, whatever its head start.
    pub fn first(&self) -> Vec2 {
        self.track.as_ref().map_or(self.home, |track| track.at(0))
    }

    /// -1 or 1: the way that it is going, or will go when its rest is over.
    pub fn facing(&self, clock: Ticks) -> i32 {
        let soon = (0..10)
            .map(|doubling| self.at(clock.saturating_add(1 << doubling)).x - self.at(clock).x);
        soon.map(|step| step.signum()).find(|way| *way != 0).unwrap_or(self.facing_at_rest)
    }

    /// All that its middle passes over.
    pub fn reach(&self) -> HitBox {
        let rect = match &self.track {
            Some(track) if track.route.end() == End::Continue => {
                Rect::centred(Vec2::ZERO, Vec2::splat(2.0 * limits::REACH))
            }
            Some(track) => track.bounds(),
            None => Rect::at(self.home, Vec2::ZERO),
        };
        HitBox::of(rect)
    }
}
