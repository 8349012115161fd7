//! A key opens one door of its colour.

use super::kit::*;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Key {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    #[field(default = Colour::Gold)]
    pub colour: Colour,
}

choices! {
    pub enum Colour {
        Gold = "Gold",
        Red = "Red",
        Green = "Green",
        Blue = "Blue",
    }
}

impl Colour {
    pub fn word(self) -> &'static str {
        ["gold", "red", "green", "blue"][self as usize]
    }

    pub fn key_picture(self) -> &'static str {
        ["item_key_gold", "item_key_red", "item_key_green", "item_key_blue"][self as usize]
    }

    pub fn color(self) -> Color {
        [Color::GOLD, Color::CORAL, Color::LEAF, Color::SKY][self as usize]
    }
}

impl Placed for Key {
    fn presets(_: &Tuning) -> Vec<Preset> {
        let preset = |colour: Colour| {
            Preset::new(
                &format!("{} key", colour.label()),
                colour.key_picture(),
                Self { colour, ..Self::default() },
            )
        };
        Colour::ALL.map(preset).into()
    }
}

impl Entity for Key {
    fn reach(&self) -> HitBox {
        within_grasp(self.at)
    }

    fn effects(&self) -> Vec<Effect> {
        vec![Effect::OnTouch(self.reach(), Gain::Key(self.colour))]
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Key
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        if hero.touches(cx.level_data.reach(me)) {
            cx.state.remove(me);
            cx.state.keys[self.colour as usize] += 1;
            cx.emit(EventKind::Collected, Pos::from_px(self.at), "key");
        }
    }

    fn draw(&self, _: EntityId, _: &DrawContext, scene: &mut Scene) {
        draw_gift(in_cell(self.colour.key_picture(), self.at), self.colour.color(), scene);
    }
}
