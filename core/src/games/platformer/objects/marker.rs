//! A named place that does nothing in play, such as another tool's object that has no kind yet.

use super::kit::*;
use crate::base::math::Rect;
use crate::scene;
use crate::schema::Text;
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Marker {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    #[field(default = "Note", spec = Text::Line)]
    pub label: SmolStr,
    /// Of the area round it that it stands for.
    #[field(default = Vec2::splat(CELL))]
    #[field(spec = crate::schema::size(0.0, crate::base::limits::REACH))]
    pub size: Vec2,
    /// Whatever else is known of it.
    #[field(spec = Text::Paragraph)]
    pub notes: SmolStr,
}

impl Placed for Marker {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Marker", "prop_marker", Self::default())]
    }

    fn remove_notes(&mut self) {
        (self.label, self.notes) = Default::default();
    }
}

impl Entity for Marker {
    fn reach(&self) -> HitBox {
        self.body()
    }

    fn effects(&self) -> Vec<Effect> {
        Vec::new()
    }

    fn draw(&self, _: EntityId, cx: &DrawContext, scene: &mut Scene) {
        if cx.editing {
            scene.panel(Rect::centred(self.at, self.size), 6.0, Color::SKY.faded(0.18));
            scene.add(in_cell("prop_marker", self.at));
            let label =
                scene::Text::new(self.label.clone(), self.at + OVERHEAD * 0.7, 20.0, Color::MOON);
            scene.add(label.within(4.0 * CELL, 28.0));
        }
    }
}
