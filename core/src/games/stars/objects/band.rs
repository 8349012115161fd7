//! Something along a path on the moon: a ridge, a current, or the way of a gust of wind.

use super::{Depth, Mark, ON_TOP};
use crate::base::id::{Id, Link};
use crate::base::math::Rect;
use crate::games::stars::Ink;
use crate::games::stars::model::raster::{self, CENTRE};
use crate::model::check::Report;
use crate::model::game;
use crate::model::level::Level;
use crate::model::object::{Context, ObjectKind, Placed, Preset};
use crate::model::path::{End, Route};
use crate::schema::{self, Fields, Target, Text, range};
use glam::{Affine2, Vec2};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Band {
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    /// Only the sticky broom lifts stars over a ridge. A current carries them along. Wind is a gust that travels the path at the path's speed; the time bell keeps stars still in it.
    #[field(default = BandKind::Ridge)]
    pub kind: BandKind,
    #[field(spec = Target::Path("None"))]
    pub path: Link,
    #[field(default = 28.0, spec = range(20.0, 400.0, "px"))]
    pub width: f32,
    /// How fast it moves the stars in its middle.
    #[field(default = 60.0, spec = range(5.0, 600.0, "px/s"), shown = self.kind != BandKind::Ridge)]
    pub strength: f32,
}

choices! {
    pub enum BandKind {
        Ridge = "Ridge",
        Current = "Current",
        Wind = "Wind",
    }
}

impl Band {
    pub fn new(kind: BandKind, path: Id) -> Self {
        let (width, strength) = [(28.0, 60.0), (90.0, 60.0), (220.0, 200.0)][kind as usize];
        Self { kind, path: Some(path), width, strength, ..Self::default() }
    }

    pub(crate) fn route(&self, level: &Level) -> Option<Route> {
        Route::new(&schema::clamped(level.path(self.path)?))
    }

    /// The straight stretches that stand for its path.
    pub(crate) fn stretches(&self, level: &Level) -> Vec<[Vec2; 2]> {
        self.route(level).as_ref().map(Self::stretches_of).unwrap_or_default()
    }

    pub(crate) fn stretches_of(route: &Route) -> Vec<[Vec2; 2]> {
        const MOST: f32 = 200.0;
        let shortest = (route.length() as f32 / MOST).max(18.0);
        let (mut corners, mut covered, mut last) = (vec![route.along(0.0)], 0.0, route.along(0.0));
        for place in route.outline() {
            covered += place.distance(std::mem::replace(&mut last, place));
            if covered >= shortest {
                corners.push(place);
                covered = 0.0;
            }
        }
        corners.extend((covered > 0.0 || corners.len() == 1).then_some(last));
        corners.windows(2).map(|pair| [pair[0], pair[1]]).collect()
    }
}

impl Mark for Band {
    fn depth(&self, _: &Level) -> Depth {
        ON_TOP
    }

    fn paint(&self, level: &Level, inks: &mut [Ink]) {
        if self.kind == BandKind::Ridge {
            for stretch in self.stretches(level) {
                raster::visit_near(stretch, self.width / 2.0, |cell, _| inks[cell] = Ink::Hole);
            }
        }
    }
}

impl Placed for Band {
    fn presets(_: &game::Tuning) -> Vec<Preset> {
        Vec::new()
    }

    fn variety(&self) -> Option<ObjectKind> {
        let name = ["ridge", "current", "wind"][self.kind as usize];
        Some(ObjectKind { name, label: self.kind.label() })
    }

    fn bounds(&self, cx: Context) -> Rect {
        let line = Rect::around(self.stretches(cx.level).into_iter().flatten());
        line.unwrap_or(Rect::centred(CENTRE, Vec2::ZERO)).grown(Vec2::splat(self.width / 2.0))
    }

    fn covers(&self, point: Vec2, cx: Context) -> bool {
        // Wind is not seen along all of its way, and so is picked only near its line.
        let reach = if self.kind == BandKind::Wind { 20.0 } else { self.width / 2.0 };
        self.stretches(cx.level).into_iter().any(|it| raster::distance_to(it, point) <= reach)
    }

    fn transform(&mut self, _: Affine2) {}

    fn stretch(&mut self, _: Rect, _: Context) {}

    fn pinned_to(&self, _: Context) -> Link {
        self.path
    }

    fn end_for(&self, _: Id, _: Context) -> Option<End> {
        (self.kind == BandKind::Wind).then_some(End::Loop)
    }

    fn pieces(&self) -> usize {
        5000
    }

    fn check(&self, _: Context, report: &mut Report) {
        if self.path.is_none() {
            report.warning("it has no path");
        }
    }
}
