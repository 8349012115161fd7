//! Something round on the moon: a crater, a sleeping giant, shade, or where a colour starts.

use super::{Depth, Mark, ON_TOP};
use crate::base::math::{Rect, tidy};
use crate::games::stars::Ink;
use crate::games::stars::model::raster::{self, CENTRE};
use crate::model::game;
use crate::model::level::Level;
use crate::model::object::{Context, ObjectKind, Placed, Preset, move_places};
use crate::scene::{Color, Scene, Sprite};
use crate::schema::{Fields, Pair, Text, range};
use glam::{Affine2, Vec2};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Spot {
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    /// Stars go round a crater, and through a sleeping giant only with the gravity trigger. In shade the broom works only by the lantern's light. A colour's stars start in its heaps.
    #[field(default = SpotKind::Crater)]
    pub kind: SpotKind,
    #[field(label = "Position", default = CENTRE, spec = Pair::Place)]
    pub at: Vec2,
    #[field(default = 50.0, spec = range(12.0, 400.0, "px"))]
    pub radius: f32,
    /// The stars that start here.
    #[field(label = "Colour", default = Ink::Plain, shown = self.kind == SpotKind::Heap)]
    pub ink: Ink,
}

choices! {
    pub enum SpotKind {
        Crater = "Crater",
        Giant = "Sleeping giant",
        Shade = "Shade",
        Heap = "Heap",
    }
}

impl SpotKind {
    fn picture(self) -> &'static str {
        ["crater", "giant_asleep", "shade", "heap"][self as usize]
    }
}

impl Spot {
    pub fn contains(&self, point: Vec2) -> bool {
        point.distance_squared(self.at) <= self.radius * self.radius
    }

    pub(crate) fn blocks(&self) -> bool {
        matches!(self.kind, SpotKind::Crater | SpotKind::Giant)
    }

    pub(crate) fn sprite(&self) -> Sprite {
        /// The pictures leave room round what counts, for a shadow or a soft edge.
        const SIDE_IN_RADII: f32 = 2.3;
        let color = if self.kind == SpotKind::Heap { self.ink.color() } else { Color::WHITE };
        Sprite { color, ..Sprite::named(self.kind.picture(), self.at, self.radius * SIDE_IN_RADII) }
    }
}

impl Mark for Spot {
    fn depth(&self, _: &Level) -> Depth {
        ON_TOP
    }

    fn paint(&self, _: &Level, inks: &mut [Ink]) {
        if self.blocks() {
            raster::visit_near([self.at; 2], self.radius, |cell, _| inks[cell] = Ink::Hole);
        }
    }
}

impl Placed for Spot {
    fn presets(_: &game::Tuning) -> Vec<Preset> {
        let preset = |kind: SpotKind| {
            let radius =
                if matches!(kind, SpotKind::Shade | SpotKind::Heap) { 130.0 } else { 50.0 };
            Preset::new(kind.label(), kind.picture(), Self { kind, radius, ..Self::default() })
        };
        SpotKind::ALL.map(preset).into()
    }

    fn variety(&self) -> Option<ObjectKind> {
        let name = ["crater", "sleeping_giant", "shade", "heap"][self.kind as usize];
        Some(ObjectKind { name, label: self.kind.label() })
    }

    fn bounds(&self, _: Context) -> Rect {
        Rect::centred(self.at, Vec2::splat(2.0 * self.radius))
    }

    fn covers(&self, point: Vec2, _: Context) -> bool {
        self.contains(point)
    }

    fn draw_at_rest(&self, _: Context, scene: &mut Scene) {
        scene.add(self.sprite());
    }

    fn transform(&mut self, by: Affine2) {
        move_places(self, by);
        self.radius = (self.radius * by.matrix2.determinant().abs().sqrt() * 10.0).round() / 10.0;
    }

    fn stretch(&mut self, to: Rect, _: Context) {
        (self.at, self.radius) = (tidy(to.centre()), (to.size().element_sum() / 4.0).round());
        crate::schema::clamp(self);
    }

    fn pieces(&self) -> usize {
        1000
    }
}
