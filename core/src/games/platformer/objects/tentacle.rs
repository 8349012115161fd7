//! A block of slime. A tentacle rises from it and takes whoever stands on its middle.

use super::kit::*;
use crate::games::platformer::sim::collide::Stop;

const MIDDLE: SubPx = SubPx::whole(18);
const STRIKES_FOR: f32 = 70.0;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Tentacle {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
}

impl Placed for Tentacle {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Tentacle", "prop_slime_block", Self::default())]
    }
}

impl Entity for Tentacle {
    fn reach(&self) -> HitBox {
        box_at(self.at + OVERHEAD / 2.0, 64, 128)
    }

    fn effects(&self) -> Vec<Effect> {
        vec![Effect::Block(self.body()), Effect::kills(self.reach())]
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Danger
    }

    fn solid(&self, _: EntityId, _: &LevelState) -> Option<Solid> {
        Some(Solid::block(self.body()))
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let block = self.body();
        let on_top = matches!(hero.floor, Some(Stop::Entity(_) | Stop::Terrain))
            && hero.feet.y == block.min.y;
        if on_top
            && (hero.feet.x - block.middle().x).abs() <= MIDDLE
            && !hero.is_spared(Harm::Tentacle)
        {
            cx.state.mark(me);
            hero.harm(Harm::Tentacle, cx);
        }
    }

    fn depth(&self) -> u8 {
        2
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let struck = cx.state.marked_for(me).map_or(STRIKES_FOR, |age| age as f32);
        // Between strikes its tip peeps out, as a warning.
        let peeps = 0.25 + 0.15 * wave(scene.clock / 130.0 + self.at.x / 300.0);
        let risen = (struck / 5.0).min((STRIKES_FOR - struck) / 30.0).clamp(peeps, 1.0);
        scene.add(in_cell("foe_tentacle", self.at + OVERHEAD * risen));
        scene.add(in_cell("prop_slime_block", self.at));
    }
}
