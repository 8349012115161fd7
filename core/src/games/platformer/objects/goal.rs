//! Reaching the goal wins the level, unless treasure is still owed.

use super::kit::*;
use crate::games::platformer::Company;
use crate::games::platformer::sim::level_data::Stage;
use smol_str::{SmolStr, format_smolstr};

settings! {
    pub struct Goal {
        at: Vec2 = FIRST, "Position", Pair::Place;
    }
}

impl Cast for Goal {
    fn offered() -> Vec<Preset> {
        vec![Preset::new("Goal", "prop_goal", Self::default())]
    }
}

impl Thing for Goal {
    fn reach(&self) -> HitBox {
        self.body()
    }

    fn effects(&self) -> Vec<Effect> {
        Vec::new()
    }

    fn nature(&self) -> Nature {
        Nature::Goal
    }

    fn meet(&self, _: ThingId, hero: &mut Hero, now: &mut Now) {
        let doorway = box_at(self.at, 16, 56);
        let just_came = || !Hero::standing_at(hero.before).overlaps(&doorway);
        match hero.touches(doorway) && now.stage.company != Company::Battle {
            true if now.play.treasure >= now.stage.needs_treasure => hero.win(now),
            true if just_came() => now.emit(What::Heard, hero.feet, "locked"),
            _ => {}
        }
    }

    fn says(&self, hero: &Hero, stage: &Stage, play: &Play) -> Option<(SmolStr, Vec2)> {
        let text = match stage.needs_treasure.saturating_sub(play.treasure) {
            0 => return None,
            1 => "1 more treasure".into(),
            owed => format_smolstr!("{owed} more treasures"),
        };
        hero.touches(box_at(self.at, 160, 128)).then_some((text, self.at + OVERHEAD))
    }

    fn depth(&self) -> u8 {
        0
    }

    fn draw(&self, _: ThingId, moment: &Moment, scene: &mut Scene) {
        if moment.may_leave {
            scene.add(Sprite::glow(
                self.at,
                190.0 + 20.0 * wave(scene.clock / 100.0),
                Color::GOLD.faded(0.4),
            ));
        }
        scene
            .add(over_cell(if moment.may_leave { "prop_goal" } else { "prop_goal_shut" }, self.at));
    }
}
