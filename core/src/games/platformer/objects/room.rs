//! Rectangles of a level: a room, which the camera keeps to, and a zone, which only rules notice.

use super::kit::*;
use crate::base::math::Rect;
use crate::model::terrain::TerrainGrid;
use crate::schema::{PICTURE, TUNE, Text};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Room {
    #[field(spec = if self.shows_name { Text::Label } else { Text::Line })]
    pub name: SmolStr,
    /// For a moment, as the hero enters.
    #[field(label = "Shows name")]
    pub shows_name: bool,
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    #[field(default = 16, spec = TerrainGrid::SIDES)]
    pub width: u32,
    #[field(default = 9, spec = TerrainGrid::SIDES)]
    pub height: u32,
    /// After a death the hero comes back on the first firm ground that was stood on in it.
    #[field(default = true)]
    pub checkpoint: bool,
    /// Its enemies come back each time that the hero enters it, or comes back in it.
    #[field(default = true)]
    pub resets: bool,
    /// With none, the level's.
    #[field(spec = TUNE)]
    pub tune: SmolStr,
    /// The sheet that its terrain is drawn from. With none, the level's.
    #[field(label = "Terrain", spec = PICTURE)]
    pub theme: SmolStr,
    /// With none, the level's.
    #[field(spec = PICTURE)]
    pub backdrop: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Zone {
    /// For the rules that name it.
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    #[field(default = 2, spec = TerrainGrid::SIDES)]
    pub width: u32,
    #[field(default = 2, spec = TerrainGrid::SIDES)]
    pub height: u32,
}

/// What a room and a zone have in common, as objects and as entities.
macro_rules! outline {
    ($name:ident, $color:expr, { $($own:item)* }) => {
        impl Placed for $name {
            fn presets(tuning: &Tuning) -> Vec<Preset> {
                let mut preset = Self::default();
                if let Some(view) = tuning.view().filter(|_| preset.holds_contents()) {
                    let cells = (view / CELL).ceil();
                    (preset.width, preset.height) = (cells.x as u32, cells.y as u32);
                }
                vec![Preset::new(stringify!($name), "prop_sign", preset)]
            }

            fn is_outline(&self) -> bool {
                true
            }

            fn cells(&self) -> Vec2 {
                vec2(self.width as f32, self.height as f32)
            }

            fn stretch(&mut self, to: Rect, _: Context) {
                let Range { min, max, .. } = TerrainGrid::SIDES;
                let cells = (to.size() / CELL).round().clamp(Vec2::splat(min), Vec2::splat(max));
                (self.width, self.height) = (cells.x as u32, cells.y as u32);
            }

            fn pieces(&self) -> usize {
                1
            }

            $($own)*
        }

        impl Entity for $name {
            fn reach(&self) -> HitBox {
                self.body()
            }

            fn effects(&self) -> Vec<Effect> {
                Vec::new()
            }

            fn tag(&self) -> EntityTag {
                EntityTag::Outline
            }

            fn draw(&self, _: EntityId, cx: &DrawContext, scene: &mut Scene) {
                if cx.editing {
                    draw_outline(self.body().rect(), $color, scene);
                }
            }
        }
    };
}

outline!(Zone, Color::VIOLET, {
    fn remove_notes(&mut self) {
        self.name = SmolStr::default();
    }
});
outline!(Room, Color::GOLD, {
    fn holds_contents(&self) -> bool {
        true
    }

    fn remove_notes(&mut self) {
        if !self.shows_name {
            self.name = SmolStr::default();
        }
    }
});

fn draw_outline(rect: Rect, color: Color, scene: &mut Scene) {
    const THICKNESS: f32 = 5.0;
    let corners = rect.grown(Vec2::splat(-THICKNESS / 2.0)).corners();
    for (from, to) in corners.into_iter().zip(corners.into_iter().cycle().skip(1)) {
        scene.panel(Rect::between(from, to).grown(Vec2::splat(THICKNESS / 2.0)), 0.0, color);
    }
}
