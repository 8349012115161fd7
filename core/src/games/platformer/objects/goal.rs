//! Reaching the goal wins the level, unless treasure is still owed.

use super::kit::*;
use crate::games::platformer::sim::level_data::LevelData;
use crate::sim::multiplayer::Company;
use smol_str::{SmolStr, format_smolstr};

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Goal {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
}

impl Placed for Goal {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Goal", "prop_goal", Self::default())]
    }

    fn is_placed_singly(&self) -> bool {
        true
    }
}

impl Entity for Goal {
    fn reach(&self) -> HitBox {
        self.body()
    }

    fn effects(&self) -> Vec<Effect> {
        Vec::new()
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Goal
    }

    fn touch(&self, _: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let doorway = box_at(self.at, 16, 56);
        let just_came = || !hero.standing_at(hero.before).overlaps(&doorway);
        match hero.touches(doorway) && cx.level_data.company != Company::Battle {
            true if cx.state.treasure >= cx.level_data.needs_treasure => hero.win(cx),
            true if just_came() => cx.emit(EventKind::Heard, hero.feet, "locked"),
            _ => {}
        }
    }

    fn says(
        &self,
        hero: &Hero,
        level_data: &LevelData,
        state: &LevelState,
    ) -> Option<(SmolStr, Vec2)> {
        let text = match level_data.needs_treasure.saturating_sub(state.treasure) {
            0 => return None,
            1 => "1 more treasure".into(),
            owed => format_smolstr!("{owed} more treasures"),
        };
        hero.touches(box_at(self.at, 160, 128)).then_some((text, self.at + OVERHEAD))
    }

    fn depth(&self) -> u8 {
        0
    }

    fn draw(&self, _: EntityId, cx: &DrawContext, scene: &mut Scene) {
        if cx.may_leave {
            scene.add(Sprite::glow(
                self.at,
                190.0 + 20.0 * wave(scene.clock / 100.0),
                Color::GOLD.faded(0.4),
            ));
        }
        scene.add(over_cell(if cx.may_leave { "prop_goal" } else { "prop_goal_shut" }, self.at));
    }
}
