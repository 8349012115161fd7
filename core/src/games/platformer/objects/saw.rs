//! A blade in the floor, deadly while it runs.

use super::kit::*;

settings! {
    pub struct Saw {
        at: Vec2 = FIRST, "Position", Pair::Place;
        /// It stands still until a switch starts it.
        stopped: bool = false, "Stopped";
    }
}

impl Cast for Saw {
    fn offered() -> Vec<Preset> {
        vec![Preset::new("Saw", "foe_saw", Self::default())]
    }
}

impl Thing for Saw {
    fn reach(&self) -> HitBox {
        box_at(self.at + vec2(0.0, 23.0), 32, 18)
    }

    fn effects(&self) -> Vec<Effect> {
        Vec::new()
    }

    fn nature(&self) -> Nature {
        Nature::Danger
    }

    fn meet(&self, me: ThingId, hero: &mut Hero, now: &mut Now) {
        if now.play.running(me, !self.stopped).0 {
            now.drone(30, Pos::from_px(self.at), "whirr");
            if hero.touches(now.stage.reach(me)) {
                hero.harm(Harm::Saw, now);
            }
        }
    }

    fn struck(&self, me: ThingId, blow: Blow, area: HitBox, now: &mut Now) -> bool {
        now.dynamite(me, self.reach(), blow, area)
    }

    fn draw(&self, me: ThingId, moment: &Moment, scene: &mut Scene) {
        let runs = moment.play.running(me, !self.stopped).0;
        scene.add(in_cell(if runs { "foe_saw" } else { "prop_saw_off" }, self.at));
    }
}
