//! A text that is shown while the hero is near.

use super::kit::*;
use crate::games::platformer::sim::level_data::LevelData;
use crate::schema::Text;
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Sign {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// {left}, {right}, {up}, {down}, {jump}, {action}, {shoot} and {dash} become the player's keys.
    #[field(default = "Hello!", spec = Text::Paragraph)]
    pub text: SmolStr,
}

impl Placed for Sign {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Sign", "prop_sign", Self::default())]
    }

    fn is_placed_singly(&self) -> bool {
        true
    }
}

impl Entity for Sign {
    fn reach(&self) -> HitBox {
        box_at(self.at, 176, 160)
    }

    fn effects(&self) -> Vec<Effect> {
        Vec::new()
    }

    fn touch(&self, _: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let sideways = self.reach().grown(Pos::whole(0, 160));
        if hero.touches(self.reach()) && !hero.standing_at(hero.before).overlaps(&sideways) {
            cx.emit(EventKind::Heard, hero.feet, "sign");
        }
    }

    fn says(&self, hero: &Hero, _: &LevelData, _: &LevelState) -> Option<(SmolStr, Vec2)> {
        hero.touches(self.reach()).then(|| (self.text.clone(), self.at + OVERHEAD))
    }

    fn depth(&self) -> u8 {
        0
    }

    fn draw(&self, _: EntityId, _: &DrawContext, scene: &mut Scene) {
        scene.add(in_cell("prop_sign", self.at));
    }
}
