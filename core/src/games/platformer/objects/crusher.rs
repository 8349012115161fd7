//! A press that flattens the hero, so that he fits through low gaps.

use super::kit::*;

const EVERY: Ticks = secs(1.5);
const DOWN: Ticks = secs(0.45);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Crusher {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// It is this far into its rhythm when the level begins.
    #[field(label = "Head start", spec = AHEAD)]
    pub ahead: Ticks,
}

impl Crusher {
    /// For how long it has been down; less than nothing before it is.
    fn pressing(&self, state: &LevelState) -> i32 {
        ((state.tick + self.ahead) % EVERY) as i32 - (EVERY - DOWN) as i32
    }
}

impl Placed for Crusher {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Crusher", "foe_crusher", Self::default())]
    }
}

impl Entity for Crusher {
    fn reach(&self) -> HitBox {
        box_at(self.at, 32, 64)
    }

    /// It turns a high jump into an ordinary fall, which may carry further than either.
    fn effects(&self) -> Vec<Effect> {
        Effect::grants(self.reach(), &[Ability::Crawling, Ability::Flight])
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Danger
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let pressing = self.pressing(cx.state);
        if pressing == 0 {
            cx.emit(EventKind::Dust, Pos::from_px(self.at) + Pos::whole(0, 28), "thud");
        }
        if pressing >= 0 && hero.touches(cx.level_data.reach(me)) {
            hero.flatten(cx);
        }
    }

    fn depth(&self) -> u8 {
        3
    }

    fn draw(&self, _: EntityId, cx: &DrawContext, scene: &mut Scene) {
        /// From the top of its cell to the top of its head.
        const UP: f32 = -12.0;
        const DOWN_AT: f32 = 24.0;
        let pressing = self.pressing(cx.state) as f32 + cx.blend;
        let since_rising = pressing + (EVERY - DOWN) as f32;
        let low = (1.0 + pressing / 4.0).max(1.0 - since_rising / 20.0).clamp(0.0, 1.0);
        let (head, mount) = (UP + (DOWN_AT - UP) * low, UP - 8.0);
        let rod = in_cell("prop_crusher_rod", self.at + vec2(0.0, (head + mount - CELL) / 2.0));
        scene.add(Sprite { scale: vec2(1.0, (head - mount) / CELL), ..rod });
        scene.add(in_cell("prop_crusher", self.at + vec2(0.0, mount)));
        scene.add(in_cell("foe_crusher", self.at + vec2(0.0, head)));
    }
}
