//! Where a player's hero begins.

use super::kit::*;
use crate::model::level::Level;
use crate::sim::multiplayer::Player;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Start {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// A lone player uses the first of these that the level has.
    #[field(default = Player::Yellow)]
    pub player: Player,
    pub faces_left: bool,
}

impl Start {
    /// The one that a lone player uses.
    pub fn first(level: &Level) -> Self {
        let starts = level.all::<Self>().map(|(_, start)| start);
        let first = starts.min_by_key(|start| start.player as u8).cloned().unwrap_or_default();
        Self { player: Player::Yellow, ..first }
    }

    pub fn feet(&self) -> Pos {
        floor_of(self.at)
    }
}

impl Placed for Start {
    fn presets(_: &Tuning) -> Vec<Preset> {
        let preset = |player: Player| {
            let label = match player {
                Player::Yellow => "Start".into(),
                _ => format!("Start {}", player as u8 + 1),
            };
            let preset = Preset::new(&label, "", Self { player, ..Self::default() });
            Preset { picture: player.dress("hero_icon"), ..preset }
        };
        Player::ALL.map(preset).into()
    }

    fn heading(&self) -> Option<Vec2> {
        Some(if self.faces_left { Vec2::NEG_X } else { Vec2::X })
    }

    fn turn_round(&mut self) {
        self.faces_left ^= true;
    }

    fn is_placed_singly(&self) -> bool {
        true
    }

    /// A player has one start, so placing it moves it.
    fn on_placed(&mut self, level: &Level) -> crate::base::id::Link {
        level.all::<Self>().find(|(_, old)| old.player == self.player).map(|(id, _)| id)
    }
}

impl Entity for Start {
    fn reach(&self) -> HitBox {
        self.body()
    }

    fn effects(&self) -> Vec<Effect> {
        Vec::new()
    }

    fn draw(&self, _: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let is_used = cx.heroes.iter().any(|hero| hero.player == self.player);
        if cx.editing || is_used || self.player == Player::Yellow {
            scene.add(in_cell("prop_start", self.at));
        }
        if cx.editing {
            let scale = vec2(self.heading().map_or(1.0, |way| way.x), 1.0);
            let picture = self.player.dress("hero_idle");
            scene.add(Sprite { picture, scale, ..over_cell("", self.at) });
            if self.player != Player::Yellow {
                let number = (self.player as u8 + 1).to_string();
                scene.add(crate::scene::Text::new(
                    number,
                    self.at + OVERHEAD * 0.7,
                    26.0,
                    self.player.color(),
                ));
            }
        }
    }
}
