//! A part of a pattern that stays editable: an ellipse, crescent, polygon, star or curve.

use super::{Depth, Mark, STAGE, area, copies, draw_alone, is_out_of_view, pieces};
use crate::base::id::Link;
use crate::base::math::{Rect, tidy};
use crate::games::stars::Ink;
use crate::games::stars::model::raster::{self, CENTRE, Disc};
use crate::model::check::Report;
use crate::model::game;
use crate::model::level::Level;
use crate::model::object::{Context, Placed, Preset, move_places};
use crate::model::path::{Path, Route};
use crate::scene::Scene;
use crate::schema::{Fields, Pair, Target, Text, range, size};
use glam::{Affine2, IVec2, Vec2, vec2};
use smol_str::SmolStr;
use std::f32::consts::{PI, TAU};

const SMOOTH_CORNERS: u32 = 96;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Shape {
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    #[field(default = Form::Ellipse)]
    pub form: Form,
    /// The colour of star that it asks for. A hole cuts through the other shapes of its layer.
    #[field(label = "Colour", default = Ink::Plain)]
    pub ink: Ink,
    #[field(label = "Position", default = CENTRE, spec = Pair::Place)]
    #[field(shown = self.form != Form::Curve)]
    pub at: Vec2,
    #[field(default = vec2(240.0, 240.0), spec = size(6.0, 2000.0))]
    #[field(shown = self.form != Form::Curve)]
    pub size: Vec2,
    #[field(spec = range(-360.0, 360.0, "°"), shown = self.form != Form::Curve)]
    pub angle: f32,
    /// A polygon's sides, or a star's points.
    #[field(default = 5, spec = range(3.0, 24.0, ""))]
    #[field(shown = matches!(self.form, Form::Polygon | Form::Star))]
    pub sides: u32,
    /// How deep a crescent's bite or a star's notches go.
    #[field(default = 50.0, spec = range(1.0, 95.0, "%"))]
    #[field(shown = matches!(self.form, Form::Crescent | Form::Star))]
    pub depth: f32,
    /// A closed path is filled; an open one is a stroke.
    #[field(label = "Outline", spec = Target::Path("None"), shown = self.form == Form::Curve)]
    pub path: Link,
    /// The width of an open path's stroke.
    #[field(label = "Stroke", default = 70.0, spec = range(6.0, 400.0, "px"))]
    #[field(shown = self.form == Form::Curve)]
    pub width: f32,
    /// Also lays its mirror image, across the moon's middle.
    pub mirror: bool,
    /// Lays it this many times round the moon's centre.
    #[field(default = 1, spec = range(1.0, 24.0, "×"))]
    pub repeat: u32,
    /// Higher layers lie on top. Within a layer, smaller shapes do.
    #[field(spec = range(0.0, 99.0, ""))]
    pub layer: u32,
    /// The one stage of the pattern that it is part of. Zero is all of them.
    #[field(spec = STAGE)]
    pub stage: u32,
}

choices! {
    pub enum Form {
        Ellipse = "Ellipse",
        Crescent = "Crescent",
        Polygon = "Polygon",
        Star = "Star",
        Curve = "Curve",
    }
}

impl Shape {
    fn curve<'a>(&self, level: &'a Level) -> Option<&'a Path> {
        level.path(self.path).filter(|_| self.form == Form::Curve)
    }

    /// Its corners within the square from -1 to 1.
    fn unit_outline(&self) -> Vec<Vec2> {
        let round = |corners: u32| {
            (0..corners).map(move |index| {
                Vec2::from_angle(TAU * index as f32 / corners as f32).rotate(Vec2::NEG_Y)
            })
        };
        let notch = |(index, corner): (usize, Vec2)| {
            corner * if index % 2 == 1 { 1.0 - self.depth / 100.0 } else { 1.0 }
        };
        match self.form {
            Form::Ellipse => round(SMOOTH_CORNERS).collect(),
            Form::Polygon => round(self.sides).collect(),
            Form::Star => round(2 * self.sides).enumerate().map(notch).collect(),
            Form::Crescent => {
                // A disc, less a slightly smaller one that lies to its right.
                let (bite, centre) = (0.82, vec2(1.82 - 2.0 * (0.2 + 0.006 * self.depth), 0.0));
                let arc = |index: u32| Vec2::from_angle(PI * 2.0 * index as f32 / 256.0);
                let outer = (0..=256).map(arc).filter(|at| at.distance(centre) >= bite);
                let inner = (0..=256)
                    .rev()
                    .map(|index| centre + arc(index) * bite)
                    .filter(|at| at.length() <= 1.0);
                outer.chain(inner).collect()
            }
            Form::Curve => Vec::new(),
        }
    }

    fn outline(&self, level: &Level) -> Vec<Vec2> {
        let place = Affine2::from_scale_angle_translation(
            self.size / 2.0,
            self.angle.to_radians(),
            self.at,
        );
        match self.curve(level).map(crate::schema::clamped).as_ref().and_then(Route::new) {
            Some(route) => route.outline().collect(),
            None => self
                .unit_outline()
                .into_iter()
                .map(|corner| place.transform_point2(corner))
                .collect(),
        }
    }

    fn extent(&self, level: &Level) -> Rect {
        let stroke =
            self.curve(level).filter(|path| !path.closed).map_or(0.0, |_| self.width / 2.0);
        let upright = (self.form != Form::Curve && self.angle == 0.0)
            .then(|| Rect::centred(self.at, self.size));
        let drawn = || Rect::around(crate::schema::clamped(self).outline(level));
        upright
            .or_else(drawn)
            .unwrap_or(Rect::centred(self.at, self.size))
            .grown(Vec2::splat(stroke))
    }

    fn cover(&self, level: &Level, fill: &mut dyn FnMut(std::ops::Range<usize>)) {
        let outline = self.outline(level);
        let copies = copies(self.repeat, self.mirror).map(|copy| {
            Vec::from_iter(outline.iter().map(|corner| copy.transform_point2(*corner)))
        });
        if self.curve(level).is_none_or(|path| path.closed) {
            return copies.for_each(|corners| raster::fill_polygon(&corners, fill));
        }
        Disc::new(self.width / 2.0).sweep(copies.flat_map(dabs), fill);
    }
}

/// The cells along a line through these corners.
fn dabs(corners: Vec<Vec2>) -> impl Iterator<Item = IVec2> {
    (0..corners.len()).flat_map(move |index| {
        let (from, to) = (corners[index], corners[(index + 1).min(corners.len() - 1)]);
        let steps = (from.distance(to) / raster::CELL).ceil().clamp(1.0, 600.0);
        (0..steps as u32).map(move |step| raster::cell_at(from.lerp(to, step as f32 / steps)))
    })
}

impl Mark for Shape {
    fn depth(&self, level: &Level) -> Depth {
        (self.layer, self.ink == Ink::Hole, area(self.extent(level).size()))
    }

    fn stage(&self) -> Option<u32> {
        Some(self.stage)
    }

    fn paint(&self, level: &Level, inks: &mut [Ink]) {
        self.cover(level, &mut |run| inks[run].fill(self.ink));
    }
}

impl Placed for Shape {
    fn presets(_: &game::Tuning) -> Vec<Preset> {
        let preset = |label, picture, form, ink| {
            Preset::new(label, picture, Self { form, ink, ..Self::default() })
        };
        vec![
            preset("Ellipse", "shape_ellipse", Form::Ellipse, Ink::Plain),
            preset("Crescent", "shape_crescent", Form::Crescent, Ink::Plain),
            preset("Polygon", "shape_polygon", Form::Polygon, Ink::Plain),
            preset("Star", "shape_star", Form::Star, Ink::Plain),
            preset("Hole", "shape_hole", Form::Ellipse, Ink::Hole),
        ]
    }

    fn bounds(&self, cx: Context) -> Rect {
        self.extent(cx.level)
    }

    fn covers(&self, point: Vec2, cx: Context) -> bool {
        let (wanted, mut covered) = (raster::index_at(point), false);
        self.cover(cx.level, &mut |run| covered |= wanted.is_some_and(|cell| run.contains(&cell)));
        covered
    }

    fn is_locked(&self, cx: Context) -> bool {
        is_out_of_view(self, cx.level)
    }

    fn draw_at_rest(&self, cx: Context, scene: &mut Scene) {
        let ink = if self.ink == Ink::Hole { Ink::Sky } else { self.ink };
        draw_alone(&Self { ink, ..self.clone() }, cx.level, scene);
    }

    fn transform(&mut self, by: Affine2) {
        move_places(self, by);
        if by.matrix2 == glam::Mat2::IDENTITY {
            return;
        }
        let across = Vec2::from_angle(self.angle.to_radians());
        let (across, down) = (by.transform_vector2(across), by.transform_vector2(across.perp()));
        self.size = tidy(self.size * vec2(across.length(), down.length()));
        // A crescent is the same upside down, and the others left to right, so no form needs a flip.
        let axis = if self.form == Form::Crescent { across } else { -down.perp() };
        self.angle = (axis.to_angle().to_degrees() * 10.0).round() / 10.0 + 0.0;
    }

    fn stretch(&mut self, to: Rect, cx: Context) {
        let growth = to.size().max(Vec2::splat(12.0)) / self.bounds(cx).size().max(Vec2::ONE);
        let sideways = (45.0..135.0).contains(&self.angle.abs());
        self.size = tidy(self.size * if sideways { vec2(growth.y, growth.x) } else { growth });
        self.at = tidy(to.centre());
        crate::schema::clamp(self);
    }

    fn pinned_to(&self, cx: Context) -> Link {
        self.curve(cx.level).and(self.path)
    }

    fn pieces(&self) -> usize {
        pieces(self.repeat, self.mirror)
    }

    fn check(&self, cx: Context, report: &mut Report) {
        if self.form == Form::Curve && self.curve(cx.level).is_none() {
            report.warning("it is a curve with no outline");
        }
    }
}
