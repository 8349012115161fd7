//! Where the hero comes back after a death, once he has passed it.

use super::kit::*;
use crate::sim::multiplayer::Company;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Checkpoint {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
}

impl Checkpoint {
    pub fn feet(&self) -> Pos {
        floor_of(self.at)
    }
}

impl Placed for Checkpoint {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Checkpoint", "prop_checkpoint_on", Self::default())]
    }
}

impl Entity for Checkpoint {
    /// Tall, so that jumping past it counts.
    fn reach(&self) -> HitBox {
        box_at(self.at + OVERHEAD, 48, 192)
    }

    fn effects(&self) -> Vec<Effect> {
        vec![Effect::OnTouch(self.reach(), Gain::Arrival(self.feet()))]
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Checkpoint
    }

    fn touch(&self, _: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let fights = cx.level_data.company == Company::Battle;
        if fights || hero.home[0] == self.feet() || !hero.touches(self.reach()) {
            return;
        }
        // One who passes on the floor above has not reached it.
        let (space, standing) = (cx.state.space(cx.level_data, &[]), hero.standing_at(self.feet()));
        let above = (self.feet().y - hero.feet.y).max(SubPx::ZERO);
        if space.is_free(standing) && space.room(standing, IVec2::NEG_Y, above).0 == above {
            hero.home = [self.feet(); 2];
            cx.emit(EventKind::Collected, Pos::from_px(self.at), "checkpoint");
        }
    }

    fn depth(&self) -> u8 {
        0
    }

    fn draw(&self, _: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let raised = cx.editing || cx.heroes.iter().any(|hero| hero.home[0] == self.feet());
        scene
            .add(over_cell(if raised { "prop_checkpoint_on" } else { "prop_checkpoint" }, self.at));
    }
}
