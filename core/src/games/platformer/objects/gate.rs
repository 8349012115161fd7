//! A gate stays shut until a mission has been won.

use super::kit::*;
use crate::games::platformer::LevelProgress;
use crate::games::platformer::sim::level_data::LevelData;
use crate::schema::Text;
use smol_str::{SmolStr, format_smolstr};

/// One that has just been earned is seen to open, after this long.
const WAITS: f32 = 40.0;
const SLIDES: f32 = 50.0;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Gate {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// The mission that must be won. With none, it is open.
    #[field(label = "Opens after", spec = Text::Level)]
    pub after: SmolStr,
    #[field(default = 1, spec = LENGTH)]
    pub height: u32,
}

impl Placed for Gate {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Gate", "prop_gate", Self::default())]
    }

    fn cells(&self) -> Vec2 {
        vec2(1.0, self.height as f32)
    }

    fn set_cells(&mut self, cells: Vec2) {
        self.height = cells.y as u32;
    }
}

impl Spawn for Gate {
    fn spawn(&self, spawning: &SpawnContext) -> Box<dyn Entity> {
        Box::new(Bars {
            settings: self.clone(),
            key: LevelProgress::among(spawning.known, &self.after),
        })
    }
}

struct Bars {
    settings: Gate,
    key: LevelProgress,
}

impl Bars {
    fn is_open(&self, state: &LevelState) -> bool {
        self.settings.after.is_empty() || self.key.won || state.open_gates
    }
}

impl Entity for Bars {
    fn reach(&self) -> HitBox {
        leaf_of(self.settings.body())
    }

    fn effects(&self) -> Vec<Effect> {
        match self.settings.after.is_empty() {
            true => Vec::new(),
            false => vec![Effect::Block(self.reach()), Effect::Barrier(Opener::OtherLevel)],
        }
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Gate
    }

    fn solid(&self, _: EntityId, state: &LevelState) -> Option<Solid> {
        (!self.is_open(state)).then(|| Solid::block(self.reach()))
    }

    fn says(&self, hero: &Hero, _: &LevelData, state: &LevelState) -> Option<(SmolStr, Vec2)> {
        let close = !self.is_open(state) && hero.touches(self.reach().grown(Pos::whole(24, 0)));
        let at = vec2(self.settings.at.x, hero.middle().px().y) + OVERHEAD;
        close.then(|| (format_smolstr!("Win “{}” to pass", self.key.name), at))
    }

    fn depth(&self) -> u8 {
        0
    }

    fn draw(&self, _: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let shut = match self.is_open(cx.state) {
            _ if cx.editing => 1.0,
            true if self.key.just_won => (1.0 - (cx.since(0) - WAITS) / SLIDES).clamp(0.0, 1.0),
            true => 0.0,
            false => 1.0,
        };
        draw_folded(in_cell("prop_gate", self.settings.at), self.settings.height, shut, scene);
    }
}
