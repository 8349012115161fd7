//! Where a player's hero begins.

use super::kit::*;
use crate::base::grid::Area;
use crate::games::platformer::model::hero_tuning::HeroSize;
use crate::games::platformer::sim::collide::{box_of, cell_of, in_wall};
use crate::model::level::Level;
use crate::model::terrain::TerrainGrid;
use crate::sim::multiplayer::Player;
use glam::IVec2;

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

    /// A hero with no start shares the lone player's.
    pub(crate) fn of(level: &Level, player: Player) -> Self {
        let start =
            level.all::<Self>().map(|(_, start)| start).find(|start| start.player == player);
        Self { player, ..start.cloned().unwrap_or_else(|| Self::first(level)) }
    }

    pub fn feet(&self) -> Pos {
        floor_of(self.at)
    }
}

impl HeroSize {
    /// The bottom of the nearest cell to a point that it fits in.
    pub(crate) fn room_near(self, ground: &TerrainGrid, point: Vec2) -> Pos {
        const SEARCHED: i32 = 12;
        let wanted = cell_of(Pos::from_px(point)).clamp(IVec2::ZERO, ground.size() - 1);
        let feet = |cell: IVec2| box_of(cell).min + Pos::whole(32, 64);
        let cells = Area::of(wanted).grown(SEARCHED).intersect(ground.area()).cells();
        let free = cells.filter(|cell| !in_wall(ground, self.at(feet(*cell))));
        feet(free.min_by_key(|cell| cell.distance_squared(wanted)).unwrap_or(wanted))
    }

    /// Where it stands for a start. One that is too large for the start's cell moves to fit.
    pub(crate) fn feet_for(self, start: &Start, ground: &TerrainGrid) -> Pos {
        let is_walled = |size: Self| in_wall(ground, size.at(start.feet()));
        let only_too_large = is_walled(self) && !is_walled(Self::USUAL);
        if only_too_large { self.room_near(ground, start.at) } else { start.feet() }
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
