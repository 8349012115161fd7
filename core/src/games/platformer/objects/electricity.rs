//! A bolt under an emitter, live for half of the time.

use super::kit::*;

const EVERY: Ticks = secs(5.0);
const LIVE: Ticks = secs(2.5);
/// It crackles for this long before it strikes.
const WARNS: Ticks = secs(0.6);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Electricity {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// How far down the bolt reaches.
    #[field(default = 2, spec = LENGTH)]
    pub length: u32,
    /// It is this far into its rhythm when the level begins.
    #[field(label = "Head start", spec = AHEAD)]
    pub ahead: Ticks,
    /// It is dead until a switch starts it.
    pub stopped: bool,
}

impl Electricity {
    /// How far into its rhythm it is, if it is on.
    fn phase(&self, me: EntityId, state: &LevelState) -> Option<Ticks> {
        state.running(me, !self.stopped).0.then_some((state.tick + self.ahead) % EVERY)
    }

    fn bolt(&self) -> HitBox {
        box_at(self.at - OVERHEAD * (self.length + 1) as f32 / 2.0, 20, 64 * self.length as i32)
    }
}

impl Placed for Electricity {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Electricity", "prop_emitter", Self::default())]
    }

    fn range(&self) -> Option<Vec2> {
        Some(-OVERHEAD * self.length as f32)
    }

    fn set_range(&mut self, range: Vec2) {
        self.length = length_of(range.abs().max_element());
    }
}

impl Entity for Electricity {
    fn reach(&self) -> HitBox {
        HitBox::of(self.body().rect().union(self.bolt().rect()))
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
        if self.phase(me, cx.state).is_some_and(|phase| phase < LIVE) {
            cx.drone(30, Pos::from_px(self.at), "hum");
            if hero.touches(self.bolt()) {
                hero.harm(Harm::Shock, cx);
            }
        }
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let (strength, width) = match self.phase(me, cx.state) {
            Some(..LIVE) => (1.0, 1.0),
            Some(phase) if phase >= EVERY - WARNS => (0.35, 0.3),
            _ if cx.editing => (0.3, 1.0),
            _ => (0.0, 0.0),
        };
        for cell in (1..=self.length).filter(|_| strength > 0.0) {
            let at = self.at - OVERHEAD * cell as f32;
            scene.add(Sprite::glow(at, 130.0 * width, Color::GOLD.faded(0.25 * strength)));
            scene.add(Sprite {
                color: Color::WHITE.faded(strength),
                scale: vec2(width, 1.01),
                ..in_cell("foe_bolt", at)
            });
        }
        scene.add(still(in_cell("prop_emitter", self.at), (strength > 0.3).into()));
    }
}
