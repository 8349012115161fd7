//! A bomb on the floor or on a chain. It explodes on contact, and is gone.

use super::kit::*;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Bomb {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// The hero can duck under one that hangs.
    pub hanging: bool,
}

impl Bomb {
    fn picture(&self) -> &'static str {
        if self.hanging { "foe_bomb_hanging" } else { "foe_bomb" }
    }
}

impl Placed for Bomb {
    fn presets(_: &Tuning) -> Vec<Preset> {
        let both = [false, true].map(|hanging| Self { hanging, ..Self::default() });
        both.map(|bomb| {
            Preset::new(bomb.variety().map_or("", |kind| kind.label), bomb.picture(), bomb)
        })
        .into()
    }

    fn variety(&self) -> Option<ObjectKind> {
        Some(match self.hanging {
            true => ObjectKind { name: "hanging_bomb", label: "Hanging bomb" },
            false => ObjectKind { name: "floor_bomb", label: "Floor bomb" },
        })
    }
}

impl Entity for Bomb {
    fn reach(&self) -> HitBox {
        box_at(self.at + vec2(0.0, if self.hanging { -14.0 } else { 18.0 }), 24, 28)
    }

    fn effects(&self) -> Vec<Effect> {
        vec![Effect::kills(self.reach())]
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Danger
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let body = cx.level_data.reach(me);
        if hero.touches(body) && hero.sets_off_bombs() {
            cx.blow_up(me, body.middle());
            hero.harm(Harm::Bomb, cx);
        }
    }

    fn struck(&self, me: EntityId, damage: DamageKind, area: HitBox, cx: &mut StepContext) -> bool {
        cx.dynamite(me, self.reach(), damage, area)
    }

    fn draw(&self, _: EntityId, _: &DrawContext, scene: &mut Scene) {
        scene.add(in_cell(self.picture(), self.at));
    }
}
