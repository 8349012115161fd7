//! A blade in the floor, deadly while it runs.

use super::kit::*;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Saw {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// It stands still until a switch starts it.
    pub stopped: bool,
}

impl Placed for Saw {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Saw", "foe_saw", Self::default())]
    }
}

impl Entity for Saw {
    fn reach(&self) -> HitBox {
        box_at(self.at + vec2(0.0, 23.0), 32, 18)
    }

    fn effects(&self) -> Vec<Effect> {
        vec![Effect::kills(self.reach())]
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Danger
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        if cx.state.running(me, !self.stopped).0 {
            cx.drone(30, Pos::from_px(self.at), "whirr");
            if hero.touches(cx.level_data.reach(me)) {
                hero.harm(Harm::Saw, cx);
            }
        }
    }

    fn struck(&self, me: EntityId, damage: DamageKind, area: HitBox, cx: &mut StepContext) -> bool {
        cx.dynamite(me, self.reach(), damage, area)
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let runs = cx.state.running(me, !self.stopped).0;
        scene.add(in_cell(if runs { "foe_saw" } else { "prop_saw_off" }, self.at));
    }
}
