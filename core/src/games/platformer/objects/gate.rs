//! A gate stays shut until a mission has been won.

use super::kit::*;
use crate::games::platformer::Known;
use crate::games::platformer::sim::level_data::Stage;
use crate::schema::Text;
use smol_str::{SmolStr, format_smolstr};

/// One that has just been earned is seen to open, after this long.
const WAITS: f32 = 40.0;
const SLIDES: f32 = 50.0;

settings! {
    pub struct Gate {
        at: Vec2 = FIRST, "Position", Pair::Place;
        /// The mission that must be won. With none, it is open.
        after: SmolStr = SmolStr::default(), "Opens after", Text::Level;
        height: u32 = 1, "Height", LENGTH;
    }
}

impl Cast for Gate {
    fn offered() -> Vec<Preset> {
        vec![Preset::new("Gate", "prop_gate", Self::default())]
    }

    fn cells(&self) -> Vec2 {
        vec2(1.0, self.height as f32)
    }

    fn take_cells(&mut self, cells: Vec2) {
        self.height = cells.y as u32;
    }
}

impl Spawn for Gate {
    fn spawn(&self, casting: &Casting) -> Box<dyn Thing> {
        Box::new(Bars { own: self.clone(), key: Known::among(casting.known, &self.after) })
    }
}

struct Bars {
    own: Gate,
    key: Known,
}

impl Bars {
    fn is_open(&self, play: &Play) -> bool {
        self.own.after.is_empty() || self.key.won || play.open_gates
    }
}

impl Thing for Bars {
    fn reach(&self) -> HitBox {
        leaf_of(self.own.body())
    }

    fn effects(&self) -> Vec<Effect> {
        match self.own.after.is_empty() {
            true => Vec::new(),
            false => vec![Effect::Block(self.reach()), Effect::Barrier(Opener::OtherLevel)],
        }
    }

    fn nature(&self) -> Nature {
        Nature::Gate
    }

    fn solid(&self, _: ThingId, play: &Play) -> Option<Solid> {
        (!self.is_open(play)).then(|| Solid::block(self.reach()))
    }

    fn says(&self, hero: &Hero, _: &Stage, play: &Play) -> Option<(SmolStr, Vec2)> {
        let close = !self.is_open(play) && hero.touches(self.reach().grown(Pos::whole(24, 0)));
        let at = vec2(self.own.at.x, hero.middle().px().y) + OVERHEAD;
        close.then(|| (format_smolstr!("Win “{}” to pass", self.key.name), at))
    }

    fn depth(&self) -> u8 {
        0
    }

    fn draw(&self, _: ThingId, moment: &Moment, scene: &mut Scene) {
        let shut = match self.is_open(moment.play) {
            _ if moment.editing => 1.0,
            true if self.key.just_won => (1.0 - (moment.since(0) - WAITS) / SLIDES).clamp(0.0, 1.0),
            true => 0.0,
            false => 1.0,
        };
        draw_folded(in_cell("prop_gate", self.own.at), self.own.height, shut, scene);
    }
}
