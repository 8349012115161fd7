//! Treasure is counted, and opens numbered doors.

use super::kit::*;

settings! {
    pub struct Treasure {
        at: Vec2 = FIRST, "Position", Pair::Place;
    }
}

impl Cast for Treasure {
    fn offered() -> Vec<Preset> {
        vec![Preset::new("Treasure", "item_treasure", Self::default())]
    }
}

impl Thing for Treasure {
    fn reach(&self) -> HitBox {
        within_grasp(self.at)
    }

    fn effects(&self) -> Vec<Effect> {
        vec![Effect::OnTouch(self.reach(), Gain::Treasure)]
    }

    fn nature(&self) -> Nature {
        Nature::Treasure
    }

    fn meet(&self, me: ThingId, hero: &mut Hero, now: &mut Now) {
        if hero.touches(now.stage.reach(me)) {
            now.play.remove(me);
            now.play.treasure += 1;
            let (what, sound) = match now.play.treasure == now.stage.treasure {
                true => (What::Magic, "all_treasure"),
                false => (What::Sparkle, "treasure"),
            };
            now.emit(what, Pos::from_px(self.at), sound);
        }
    }

    fn draw(&self, _: ThingId, _: &Moment, scene: &mut Scene) {
        draw_gift(in_cell("item_treasure", self.at), Color::GOLD, scene);
    }
}
