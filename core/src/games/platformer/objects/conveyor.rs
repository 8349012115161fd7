//! A floor that drags whoever stands on it.

use super::kit::*;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Conveyor {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    #[field(default = 3, spec = LENGTH)]
    pub width: u32,
    #[field(label = "Drags", default = Drag::Right)]
    pub drag: Drag,
    /// It stands still until a switch starts it.
    pub stopped: bool,
}

choices! {
    pub enum Drag {
        None = "No",
        Left = "Left",
        Right = "Right",
    }
}

impl Drag {
    pub(super) fn speed(self) -> SubPx {
        pace(0.6) * [0, -1, 1][self as usize]
    }

    pub(super) fn reversed(self) -> Self {
        [Self::None, Self::Right, Self::Left][self as usize]
    }

    pub(super) fn scale(self) -> Vec2 {
        // A little over, so that neighbours meet.
        vec2(if self == Self::Left { -1.015 } else { 1.015 }, 1.0)
    }
}

impl Placed for Conveyor {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Conveyor", "prop_belt", Self::default())]
    }

    fn cells(&self) -> Vec2 {
        vec2(self.width as f32, 1.0)
    }

    fn set_cells(&mut self, cells: Vec2) {
        self.width = cells.x as u32;
    }

    fn heading(&self) -> Option<Vec2> {
        Some(Vec2::X * self.drag.scale().x.signum())
    }

    fn turn_round(&mut self) {
        self.drag = self.drag.reversed();
    }
}

impl Entity for Conveyor {
    fn reach(&self) -> HitBox {
        self.body()
    }

    /// Its drag takes the hero further in the safe time after a death.
    fn effects(&self) -> Vec<Effect> {
        let dragged = Effect::grants(self.body().grown(UNDERFOOT), &[Ability::Wading]);
        [vec![Effect::Block(self.body())], dragged].concat()
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Block
    }

    fn solid(&self, me: EntityId, state: &LevelState) -> Option<Solid> {
        let drag = if state.running(me, !self.stopped).0 { self.drag } else { Drag::None };
        Some(Solid { drag: drag.speed(), ..Solid::block(self.body()) })
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let ridden = hero.floor == Some(crate::games::platformer::sim::collide::Stop::Entity(me));
        if ridden && cx.state.running(me, !self.stopped).0 {
            cx.drone(45, hero.feet, "clank");
        }
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let runs = cx.state.running(me, !self.stopped).0 && self.drag != Drag::None;
        for cell in 0..self.width {
            let sprite = Sprite {
                scale: self.drag.scale(),
                ..in_cell("prop_belt", self.at + vec2(cell as f32 * CELL, 0.0))
            };
            scene.add(if runs { sprite } else { still(sprite, 0) });
        }
    }
}
