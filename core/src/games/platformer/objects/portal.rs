//! A way into another level, taken with the action key.

use super::kit::*;
use crate::games::platformer::{LevelProgress, Mode};
use crate::scene;
use crate::schema::Text;
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Portal {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    #[field(label = "Leads to", spec = Text::Level)]
    pub to: SmolStr,
    /// It shows only when the hero is at it, until its level has been won.
    pub hidden: bool,
}

impl Placed for Portal {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Portal", "prop_portal", Self::default())]
    }

    fn check(&self, _: Context, report: &mut Report) {
        if self.to.is_empty() {
            report.warning("it leads nowhere; choose its level");
        }
    }
}

impl Spawn for Portal {
    fn spawn(&self, spawning: &SpawnContext) -> Box<dyn Entity> {
        Box::new(Doorway {
            settings: self.clone(),
            beyond: LevelProgress::among(spawning.known, &self.to),
        })
    }
}

struct Doorway {
    settings: Portal,
    beyond: LevelProgress,
}

impl Entity for Doorway {
    fn reach(&self) -> HitBox {
        self.settings.body()
    }

    fn effects(&self) -> Vec<Effect> {
        Vec::from_iter((!self.settings.to.is_empty()).then_some(Effect::Entrance(self.settings.at)))
    }

    fn offers(&self, _: EntityId, hero: &Hero, _: &LevelState) -> Option<Vec2> {
        let within = !self.settings.to.is_empty() && hero.touches(box_at(self.settings.at, 40, 56));
        within.then_some(self.settings.at + OVERHEAD * 1.55)
    }

    fn act(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        hero.speed = Pos::ZERO;
        hero.set_mode(Mode::Leaving(me));
        cx.emit(EventKind::Magic, hero.middle(), "portal");
    }

    fn leads_to(&self) -> Option<&SmolStr> {
        Some(&self.settings.to)
    }

    fn depth(&self) -> u8 {
        0
    }

    fn draw(&self, _: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let (at, beyond) = (self.settings.at, &self.beyond);
        let apart = cx.heroes.iter().map(|hero| hero.middle().px().distance(at));
        let opacity = match self.settings.hidden && !beyond.won {
            false => 1.0,
            true if cx.shows_secrets() => 0.55,
            true => (2.2 - apart.fold(f32::INFINITY, f32::min) / CELL).clamp(0.0, 1.0),
        };
        let first = scene.items.len();
        let light = if beyond.perfect { Color::GOLD } else { Color::VIOLET };
        scene.add(Sprite::glow(at, 170.0 + 14.0 * wave(scene.clock / 90.0), light.faded(0.35)));
        scene.add(over_cell("prop_portal", at));
        if !cx.editing {
            let color = if beyond.won { Color::GOLD } else { Color::MOON };
            let name = scene::Text::new(beyond.name.clone(), at + OVERHEAD, 17.0, color);
            scene.add(name.within(2.6 * CELL, 24.0));
        }
        let marks = [(beyond.won, "star", -1.0), (beyond.perfect, "item_treasure", 1.0)];
        for (_, picture, side) in marks.into_iter().filter(|(earned, ..)| *earned) {
            let (color, size) = if side < 0.0 { (Color::GOLD, 26.0) } else { (Color::WHITE, 44.0) };
            scene.add(Sprite {
                color,
                ..Sprite::named(picture, at + vec2(side * 34.0, -34.0), size)
            });
        }
        scene.fade_from(first, opacity);
    }
}
