//! Treasure is counted, and opens numbered doors.

use super::kit::*;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Treasure {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
}

impl Placed for Treasure {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Treasure", "item_treasure", Self::default())]
    }
}

impl Entity for Treasure {
    fn reach(&self) -> HitBox {
        within_grasp(self.at)
    }

    fn effects(&self) -> Vec<Effect> {
        vec![Effect::OnTouch(self.reach(), Gain::Treasure)]
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Treasure
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        if hero.touches(cx.level_data.reach(me)) {
            cx.state.remove(me);
            cx.state.treasure += 1;
            let (what, sound) = match cx.state.treasure == cx.level_data.treasure {
                true => (EventKind::Magic, "all_treasure"),
                false => (EventKind::Sparkle, "treasure"),
            };
            cx.emit(what, Pos::from_px(self.at), sound);
        }
    }

    fn draw(&self, _: EntityId, _: &DrawContext, scene: &mut Scene) {
        draw_gift(in_cell("item_treasure", self.at), Color::GOLD, scene);
    }
}
