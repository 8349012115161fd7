//! A bomb on the floor or on a chain. It explodes on contact, and is gone.

use super::kit::*;

settings! {
    pub struct Bomb {
        at: Vec2 = FIRST, "Position", Pair::Place;
        /// He can duck under one that hangs.
        hanging: bool = false, "Hanging";
    }
}

impl Bomb {
    fn picture(&self) -> &'static str {
        if self.hanging { "foe_bomb_hanging" } else { "foe_bomb" }
    }
}

impl Cast for Bomb {
    fn offered() -> Vec<Preset> {
        let both = [false, true].map(|hanging| Self { hanging, ..Self::default() });
        both.map(|bomb| {
            Preset::new(bomb.species().map_or("", |kind| kind.label), bomb.picture(), bomb)
        })
        .into()
    }

    fn species(&self) -> Option<ObjectKind> {
        Some(match self.hanging {
            true => ObjectKind { name: "hanging_bomb", label: "Hanging bomb" },
            false => ObjectKind { name: "floor_bomb", label: "Floor bomb" },
        })
    }
}

impl Thing for Bomb {
    fn reach(&self) -> HitBox {
        box_at(self.at + vec2(0.0, if self.hanging { -14.0 } else { 18.0 }), 24, 28)
    }

    fn effects(&self) -> Vec<Effect> {
        Vec::new()
    }

    fn nature(&self) -> Nature {
        Nature::Danger
    }

    fn meet(&self, me: ThingId, hero: &mut Hero, now: &mut Now) {
        let body = now.stage.reach(me);
        if hero.touches(body) && hero.sets_off_bombs() {
            now.blow_up(me, body.middle());
            hero.harm(Harm::Bomb, now);
        }
    }

    fn struck(&self, me: ThingId, blow: Blow, area: HitBox, now: &mut Now) -> bool {
        now.dynamite(me, self.reach(), blow, area)
    }

    fn draw(&self, _: ThingId, _: &Moment, scene: &mut Scene) {
        scene.add(in_cell(self.picture(), self.at));
    }
}
