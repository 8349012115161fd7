//! A platform that follows a patrol, is solid from above, and carries its rider.

use super::Drag;
use super::kit::*;
use crate::games::platformer::draw::sheet::{self, LIFT};
use crate::model::patrol::{Patrol, PatrolRoute};

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Lift {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    #[field(default = 1, spec = LENGTH)]
    pub width: u32,
    pub patrol: Patrol,
    /// Makes it a conveyor too.
    #[field(label = "Drags", default = Drag::None)]
    pub drag: Drag,
    /// It stands still until a switch starts it.
    pub stopped: bool,
    /// It looks like a piece of wall.
    pub disguised: bool,
}

impl Placed for Lift {
    fn presets(_: &Tuning) -> Vec<Preset> {
        let rising = Patrol { to: vec2(0.0, -3.0 * CELL), ..Patrol::default() };
        vec![
            Preset::new("Lift", "theme_template", Self { patrol: rising, ..Self::default() }),
            Preset::new("Ferry", "theme_template", Self { width: 2, ..Self::default() }),
        ]
    }

    fn cells(&self) -> Vec2 {
        vec2(self.width as f32, 1.0)
    }

    fn set_cells(&mut self, cells: Vec2) {
        self.width = cells.x as u32;
    }

    fn turn_round(&mut self) {
        self.drag = self.drag.reversed();
    }
}

impl Spawn for Lift {
    fn spawn(&self, spawning: &SpawnContext) -> Box<dyn Entity> {
        let deck = self.body().shifted(Pos::ZERO - Pos::from_px(self.at));
        Box::new(Platform {
            round: self.patrol.round(spawning.cx, spawning.routes, self.at),
            deck,
            settings: self.clone(),
        })
    }
}

struct Platform {
    settings: Lift,
    round: PatrolRoute,
    /// From where its patrol is.
    deck: HitBox,
}

impl Platform {
    fn motion(&self, me: EntityId, state: &LevelState) -> crate::base::math::Motion {
        match state.running(me, !self.settings.stopped) {
            (true, clock) => self.round.motion(clock),
            (false, clock) => crate::base::math::Motion::at(self.round.at(clock)),
        }
    }
}

impl Entity for Platform {
    fn reach(&self) -> HitBox {
        let swept = self.round.reach();
        HitBox { min: swept.min + self.deck.min, max: swept.max + self.deck.max }
    }

    /// Fast ones can raise the hero further in a tick than doors are looked for.
    fn effects(&self) -> Vec<Effect> {
        let carried = [Ability::Wading, Ability::IntoDoors];
        [vec![Effect::Lift], Effect::grants(self.reach().grown(UNDERFOOT), &carried)].concat()
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Lift
    }

    fn solid(&self, me: EntityId, state: &LevelState) -> Option<Solid> {
        let motion = self.motion(me, state);
        // One that loops back to its beginning leaves its rider behind.
        let travel = Some(motion.now - motion.before)
            .filter(|step| step.x.abs().max(step.y.abs()) < cells(1.0));
        let (body, travel) = (self.deck.shifted(motion.now), travel.unwrap_or_default());
        Some(Solid { body, one_way: true, travel, drag: self.settings.drag.speed() })
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let ridden = hero.floor == Some(crate::games::platformer::sim::collide::Stop::Entity(me));
        if ridden && hero.feet != hero.before {
            cx.drone(45, hero.feet, "clank");
        }
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let first =
            if cx.editing { self.round.first() } else { self.motion(me, cx.state).blend(cx.blend) };
        for cell in 0..self.settings.width {
            let at = first + vec2(cell as f32 * CELL, 0.0);
            match self.settings.disguised {
                true => sheet::draw_disguise(at, cx, scene),
                false => scene.add(sheet::sprite(cx.theme, LIFT, at)),
            }
            if self.settings.drag != Drag::None {
                scene.add(Sprite {
                    scale: self.settings.drag.scale(),
                    ..in_cell("prop_belt_strip", at)
                });
            }
        }
    }
}
