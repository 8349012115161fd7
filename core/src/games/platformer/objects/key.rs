//! A key opens one door of its colour.

use super::kit::*;

settings! {
    pub struct Key {
        at: Vec2 = FIRST, "Position", Pair::Place;
        colour: Colour = Colour::Gold, "Colour";
    }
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

impl Cast for Key {
    fn offered() -> Vec<Preset> {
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

impl Thing for Key {
    fn reach(&self) -> HitBox {
        within_grasp(self.at)
    }

    fn effects(&self) -> Vec<Effect> {
        vec![Effect::OnTouch(self.reach(), Gain::Key(self.colour))]
    }

    fn nature(&self) -> Nature {
        Nature::Key
    }

    fn meet(&self, me: ThingId, hero: &mut Hero, now: &mut Now) {
        if hero.touches(now.stage.reach(me)) {
            now.play.remove(me);
            now.play.keys[self.colour as usize] += 1;
            now.emit(What::Collected, Pos::from_px(self.at), "key");
        }
    }

    fn draw(&self, _: ThingId, _: &Moment, scene: &mut Scene) {
        draw_gift(in_cell(self.colour.key_picture(), self.at), self.colour.color(), scene);
    }
}
