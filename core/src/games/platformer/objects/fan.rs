//! A fan and its wind. The wind pushes, and the blades kill.

use super::kit::*;
use crate::base::grid::WAYS;
use crate::base::math::Rect;

const SIDEWAYS: SubPx = pace(2.8);
const VERTICALLY: SubPx = pace(6.25);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Fan {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    #[field(default = Blows::Right)]
    pub blows: Blows,
    /// How far beyond its own cell the wind reaches.
    #[field(default = 4, spec = LENGTH)]
    pub length: u32,
    /// Without them it is only wind.
    #[field(default = true)]
    pub blades: bool,
    /// It stands still until a switch starts it.
    pub stopped: bool,
}

choices! {
    pub enum Blows {
        Right = "Right",
        Down = "Down",
        Left = "Left",
        Up = "Up",
    }
}

impl Blows {
    pub fn way(self) -> IVec2 {
        WAYS[self as usize]
    }
}

impl Placed for Fan {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Fan", "foe_fan", Self::default())]
    }

    fn range(&self) -> Option<Vec2> {
        Some(self.blows.way().as_vec2() * self.length as f32 * CELL)
    }

    fn set_range(&mut self, range: Vec2) {
        let along = |blows: &Blows| blows.way().as_vec2().dot(range);
        self.blows = Blows::ALL
            .into_iter()
            .max_by(|a, b| along(a).total_cmp(&along(b)))
            .unwrap_or(self.blows);
        self.length = length_of(along(&self.blows));
    }
}

impl Entity for Fan {
    fn reach(&self) -> HitBox {
        HitBox::of(
            Rect::between(self.at, self.at + self.range().unwrap_or_default())
                .grown(Vec2::splat(CELL / 2.0)),
        )
    }

    fn effects(&self) -> Vec<Effect> {
        Effect::grants(self.reach(), &[Ability::Flight, Ability::Dying])
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Danger
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        if !cx.state.running(me, !self.stopped).0 {
            return;
        }
        let way = self.blows.way();
        if !hero.rams()
            && cx.level_data.reach(me).overlaps(&HitBox::around(hero.middle(), Pos::whole(4, 4)))
        {
            cx.drone(30, hero.feet, "gust");
            // Two fans side by side blow no harder than one.
            let wind = hero.wind + Pos { x: SIDEWAYS * way.x, y: VERTICALLY * way.y };
            hero.wind = Pos {
                x: wind.x.clamp(-SIDEWAYS, SIDEWAYS),
                y: wind.y.clamp(-VERTICALLY, VERTICALLY),
            };
        }
        let [width, height] = if way.x == 0 { [44, 28] } else { [28, 44] };
        if self.blades && hero.touches(box_at(self.at - way.as_vec2() * 14.0, width, height)) {
            hero.harm(Harm::Cut, cx);
        }
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let (runs, way) = (cx.state.running(me, !self.stopped).0, self.blows.way().as_vec2());
        let (far, gusts) = (
            (self.length as f32 + 0.5) * CELL,
            if runs || cx.editing { 2 * self.length } else { 0 },
        );
        for gust in 0..gusts {
            let along = (gust as f32 * far / gusts as f32 + scene.clock * 5.0) % far;
            let aside = ((gust * 7 % 5) as f32 - 2.0) * 11.0;
            let color = Color::WHITE.faded(0.8 * (along.min(far - along) / CELL).min(1.0));
            scene.add(Sprite {
                angle: way.to_angle(),
                color,
                ..in_cell("prop_gust", self.at + way * along + way.perp() * aside)
            });
        }
        if self.blades {
            let sprite = Sprite { angle: way.to_angle(), ..in_cell("foe_fan", self.at) };
            scene.add(if runs { sprite } else { still(sprite, 0) });
        }
    }
}
