//! Slime that pours from a ceiling now and then.

use super::kit::*;

const EVERY: Ticks = secs(4.8);
const DEADLY: Ticks = secs(0.7);
const SWELLS: Ticks = secs(1.2);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Drip {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// How far down it falls, from the top of its cell.
    #[field(default = 2, spec = LENGTH)]
    pub length: u32,
    /// It is this far into its rhythm when the level begins.
    #[field(label = "Head start", spec = AHEAD)]
    pub ahead: Ticks,
}

impl Drip {
    /// For how long it has been pouring; less than nothing before it does.
    fn pouring(&self, state: &LevelState) -> i32 {
        ((state.tick + self.ahead) % EVERY) as i32 - (EVERY - DEADLY) as i32
    }
}

impl Placed for Drip {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Slime drip", "foe_drip", Self::default())]
    }

    fn range(&self) -> Option<Vec2> {
        Some(-OVERHEAD * (self.length as f32 - 0.5))
    }

    fn set_range(&mut self, range: Vec2) {
        self.length = length_of(range.abs().max_element() + CELL / 2.0);
    }
}

impl Entity for Drip {
    fn reach(&self) -> HitBox {
        box_at(self.at - OVERHEAD * (self.length - 1) as f32 / 2.0, 16, 64 * self.length as i32)
    }

    fn effects(&self) -> Vec<Effect> {
        vec![Effect::kills(self.reach())]
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Danger
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let (pouring, stream) = (self.pouring(cx.state), cx.level_data.reach(me));
        if pouring == 0 {
            cx.emit(EventKind::Splat, Pos { y: stream.max.y, ..stream.middle() }, "drip");
        }
        if pouring >= 0 && hero.touches(stream) {
            hero.harm(Harm::Cut, cx);
        }
    }

    fn struck(&self, me: EntityId, damage: DamageKind, area: HitBox, cx: &mut StepContext) -> bool {
        cx.dynamite(me, self.reach(), damage, area)
    }

    fn draw(&self, _: EntityId, cx: &DrawContext, scene: &mut Scene) {
        const APART: f32 = 26.0;
        let (pouring, spout) =
            (self.pouring(cx.state) as f32 + cx.blend, self.at - vec2(0.0, 10.0));
        let swollen = (1.0 + pouring / SWELLS as f32).clamp(0.0, 1.0);
        scene.add(Sprite { scale: Vec2::splat(swollen), ..in_cell("foe_drip", spout) });
        let color = Color::WHITE.faded(if cx.editing { 0.4 } else { 1.0 });
        let falls = self.length as f32 * CELL - 30.0;
        let drops = (0..).map(|drop| drop as f32 * APART + (pouring * 9.0).rem_euclid(APART));
        for down in drops.take_while(|down| *down < falls && (pouring >= 0.0 || cx.editing)) {
            scene.add(Sprite {
                color,
                scale: vec2(0.9, 1.3),
                ..in_cell("foe_drip", spout + vec2(0.0, down))
            });
        }
        scene.add(in_cell("prop_drip", self.at));
    }
}
