//! A floor that drags whoever stands on it.

use super::kit::*;

settings! {
    pub struct Conveyor {
        at: Vec2 = FIRST, "Position", Pair::Place;
        width: u32 = 3, "Width", LENGTH;
        drag: Drag = Drag::Right, "Drags";
        /// It stands still until a switch starts it.
        stopped: bool = false, "Stopped";
    }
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

impl Cast for Conveyor {
    fn offered() -> Vec<Preset> {
        vec![Preset::new("Conveyor", "prop_belt", Self::default())]
    }

    fn cells(&self) -> Vec2 {
        vec2(self.width as f32, 1.0)
    }

    fn take_cells(&mut self, cells: Vec2) {
        self.width = cells.x as u32;
    }

    fn facing(&self) -> Option<f32> {
        Some(self.drag.scale().x.signum())
    }

    fn face_about(&mut self) {
        self.drag = self.drag.reversed();
    }
}

impl Thing for Conveyor {
    fn reach(&self) -> HitBox {
        self.body()
    }

    /// Its drag takes the hero further in the safe time after a death.
    fn effects(&self) -> Vec<Effect> {
        let dragged = Effect::grants(self.body().grown(UNDERFOOT), &[Ability::Wading]);
        [vec![Effect::Block(self.body())], dragged].concat()
    }

    fn nature(&self) -> Nature {
        Nature::Block
    }

    fn solid(&self, me: ThingId, play: &Play) -> Option<Solid> {
        let drag = if play.running(me, !self.stopped).0 { self.drag } else { Drag::None };
        Some(Solid { drag: drag.speed(), ..Solid::block(self.body()) })
    }

    fn meet(&self, me: ThingId, hero: &mut Hero, now: &mut Now) {
        let ridden = hero.floor == Some(crate::games::platformer::sim::collide::Stop::Thing(me));
        if ridden && now.play.running(me, !self.stopped).0 {
            now.drone(45, hero.feet, "clank");
        }
    }

    fn draw(&self, me: ThingId, moment: &Moment, scene: &mut Scene) {
        let runs = moment.play.running(me, !self.stopped).0 && self.drag != Drag::None;
        for cell in 0..self.width {
            let sprite = Sprite {
                scale: self.drag.scale(),
                ..in_cell("prop_belt", self.at + vec2(cell as f32 * CELL, 0.0))
            };
            scene.add(if runs { sprite } else { still(sprite, 0) });
        }
    }
}
