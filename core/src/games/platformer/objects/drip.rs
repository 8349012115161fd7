//! Slime that pours from a ceiling now and then.

use super::kit::*;

const EVERY: Ticks = secs(4.8);
const DEADLY: Ticks = secs(0.7);
const SWELLS: Ticks = secs(1.2);

settings! {
    pub struct Drip {
        at: Vec2 = FIRST, "Position", Pair::Place;
        /// How far down it falls, from the top of its cell.
        length: u32 = 2, "Length", LENGTH;
        /// It is this far into its rhythm when the level begins.
        ahead: Ticks = 0, "Head start", AHEAD;
    }
}

impl Drip {
    /// For how long it has been pouring; less than nothing before it does.
    fn pouring(&self, play: &Play) -> i32 {
        ((play.tick + self.ahead) % EVERY) as i32 - (EVERY - DEADLY) as i32
    }
}

impl Cast for Drip {
    fn offered() -> Vec<Preset> {
        vec![Preset::new("Slime drip", "foe_drip", Self::default())]
    }

    fn range(&self) -> Option<Vec2> {
        Some(-OVERHEAD * (self.length as f32 - 0.5))
    }

    fn take_range(&mut self, range: Vec2) {
        self.length = length_of(range.abs().max_element() + CELL / 2.0);
    }
}

impl Thing for Drip {
    fn reach(&self) -> HitBox {
        box_at(self.at - OVERHEAD * (self.length - 1) as f32 / 2.0, 16, 64 * self.length as i32)
    }

    fn effects(&self) -> Vec<Effect> {
        Vec::new()
    }

    fn nature(&self) -> Nature {
        Nature::Danger
    }

    fn meet(&self, me: ThingId, hero: &mut Hero, now: &mut Now) {
        let (pouring, stream) = (self.pouring(now.play), now.stage.reach(me));
        if pouring == 0 {
            now.emit(What::Splat, Pos { y: stream.max.y, ..stream.middle() }, "drip");
        }
        if pouring >= 0 && hero.touches(stream) {
            hero.harm(Harm::Cut, now);
        }
    }

    fn struck(&self, me: ThingId, blow: Blow, area: HitBox, now: &mut Now) -> bool {
        now.dynamite(me, self.reach(), blow, area)
    }

    fn draw(&self, _: ThingId, moment: &Moment, scene: &mut Scene) {
        const APART: f32 = 26.0;
        let (pouring, spout) =
            (self.pouring(moment.play) as f32 + moment.blend, self.at - vec2(0.0, 10.0));
        let swollen = (1.0 + pouring / SWELLS as f32).clamp(0.0, 1.0);
        scene.add(Sprite { scale: Vec2::splat(swollen), ..in_cell("foe_drip", spout) });
        let color = Color::WHITE.faded(if moment.editing { 0.4 } else { 1.0 });
        let falls = self.length as f32 * CELL - 30.0;
        let drops = (0..).map(|drop| drop as f32 * APART + (pouring * 9.0).rem_euclid(APART));
        for down in drops.take_while(|down| *down < falls && (pouring >= 0.0 || moment.editing)) {
            scene.add(Sprite {
                color,
                scale: vec2(0.9, 1.3),
                ..in_cell("foe_drip", spout + vec2(0.0, down))
            });
        }
        scene.add(in_cell("prop_drip", self.at));
    }
}
