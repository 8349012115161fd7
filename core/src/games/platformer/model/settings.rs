//! What a designer sets for a level as a whole.

use crate::art::{Layer, Tile};
use crate::base::grid::Area;
use crate::base::id::Id;
use crate::base::rng::Rng;
use crate::games::platformer::kinds::PlatformerRules;
use crate::games::platformer::objects::{Goal, Sign, Start, Treasure};
use crate::games::registry::Object;
use crate::model::backdrop::BackdropLayer;
use crate::model::level::{Level, Role, Settings};
use crate::model::terrain::{CELLS, PlainTerrain, Terrain};
use crate::scene::Color;
use crate::schema::{Fields, PICTURE, TUNE, Text};
use crate::sim::rules::Script;
use glam::ivec2;
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct PlatformerSettings {
    /// The sheet that terrain is drawn from. With none, only art layers show it.
    #[field(label = "Terrain", default = "theme_meadow", spec = PICTURE)]
    pub theme: SmolStr,
    /// These are drawn all the same, in built-in art, for a level whose own does not show them.
    #[field(label = "Still drawn", shown = self.theme.is_empty())]
    pub drawn: Vec<PlainTerrain>,
    /// Scrolls behind everything. If it is sliced, each frame is a layer, from far to near.
    #[field(default = "back_meadow", spec = PICTURE)]
    pub backdrop: SmolStr,
    /// Fills the level when it has no backdrop.
    #[field(default = Color::DUSK, shown = self.backdrop.is_empty())]
    pub sky: Color,
    /// Pictures that tile over the backdrop, from far to near.
    #[field(label = "Tiled layers")]
    pub backdrop_layers: Vec<BackdropLayer>,
    /// Plays in this level.
    #[field(default = "meadow", spec = TUNE)]
    pub tune: SmolStr,
    /// Only a mission needs a goal and a proof.
    #[field(default = Role::Mission)]
    pub role: Role,
    /// The goal stays shut until every treasure is found.
    pub all_treasure: bool,
    /// Where winning leads. With none, back to the hub, or on in the order of levels.
    #[field(label = "Leads on to", spec = Text::Level, shown = !self.finale)]
    pub next: SmolStr,
    /// Winning it ends the game.
    pub finale: bool,
    #[field(label = "Rules")]
    pub logic: Script<PlatformerRules>,
}

/// A sheet, a backdrop and a tune that go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme(pub &'static str);

pub const THEMES: [Theme; 5] =
    [Theme("meadow"), Theme("cavern"), Theme("harbour"), Theme("foundry"), Theme("frost")];

impl Theme {
    pub fn dress(self, settings: &mut PlatformerSettings) {
        settings.theme = format!("theme_{}", self.0).into();
        (settings.backdrop, settings.tune) = (format!("back_{}", self.0).into(), self.0.into());
    }
}

/// A stretch of meadow with a start, three treasures and a goal.
pub fn starter_level(name: &str, rng: &mut Rng) -> Level {
    const GRASS: i32 = 97;
    let mut level = Level::new(name, Settings::Platformer(PlatformerSettings::default()));
    let cell = |x: i32, above_grass: i32| ivec2(x, GRASS - above_grass);
    let ground = [
        (cell(0, 0), cell(21, -2), Terrain::Solid),
        (cell(10, 1), cell(12, 1), Terrain::Solid),
        (cell(14, 3), cell(16, 3), Terrain::Ledge),
    ];
    for (from, to, terrain) in ground {
        Area::between(from, to).cells().for_each(|at| level.terrain.set(at, terrain));
    }
    let at = |x, above_grass| CELLS.centre(cell(x, above_grass));
    let text = "{left} {right} to run, {jump} to jump.\nHold {up} to jump higher.".into();
    let objects: [Object; 6] = [
        Start { at: at(3, 1), ..Start::default() }.into(),
        Sign { at: at(4, 1), text }.into(),
        Treasure { at: at(7, 2) }.into(),
        Treasure { at: at(11, 3) }.into(),
        Treasure { at: at(15, 4) }.into(),
        Goal { at: at(20, 1) }.into(),
    ];
    objects.into_iter().for_each(|object| level.objects.insert(Id::random(rng), object));
    let mut layer = Layer::new(Id::random(rng), "Scenery");
    for (piece, x, y) in
        [("oak", 0, 1), ("flowers", 6, 1), ("bush", 8, 1), ("birch", 17, 1), ("flowers", 19, 1)]
    {
        layer.tiles.set_stack(cell(x, y), Tile::scenery(piece));
    }
    level.layers.push(layer);
    level
}
