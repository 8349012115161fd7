//! A stage that several play together, on one screen and for one score.

use super::hero::player_in;
use super::world::{Outcome, ShooterWorld};
use crate::base::math::Rect;
use crate::base::sort::SharedSort;
use crate::games::shooter::{draw, solver};
use crate::scene::{Scene, Text};
use crate::sim::input::Input;
use crate::sim::multiplayer::{
    Bot, Company, Multiplayer, Pane, Placing, Player, Roll, SeatKeyLabels, Tally,
};
use crate::sim::simulation::Simulation;
use glam::vec2;
use smallvec::{SmallVec, smallvec};

/// Names are shown under the heroes for this many ticks.
const NAMED_FOR: u32 = 180;

impl Multiplayer for ShooterWorld {
    fn company(&self) -> Company {
        Company::Together
    }

    fn rules(&self) -> &'static str {
        "Fly together for one score. Each has their own lives and bombs."
    }

    fn finds(&self) -> &'static str {
        "Pickups"
    }

    fn player(&self, seat: usize) -> Option<Player> {
        (seat < self.state.heroes.len()).then(|| player_in(seat, &self.state.level_data.setup))
    }

    fn placings(&self) -> Vec<Placing> {
        let mut placings =
            Vec::from_iter(self.state.heroes.iter().enumerate().map(|(seat, hero)| Placing {
                seat,
                player: player_in(seat, &self.state.level_data.setup),
                lives: hero.lives as u8,
                won: self.outcome == Some(Outcome::Won) && hero.held != Input::GONE,
                tally: Tally {
                    treasure: hero.collected,
                    has_left: hero.held == Input::GONE,
                    ..Tally::default()
                },
            }));
        placings.shared_sort_by_key(|placing| {
            std::cmp::Reverse((placing.lives, placing.tally.treasure))
        });
        placings
    }

    fn bot_input(&self, bot: &mut Bot) -> Input {
        if bot.moves.is_empty() && bot.seat < self.state.heroes.len() {
            bot.moves = solver::next_inputs(self, bot.seat, &mut bot.rng).into();
        }
        bot.moves.pop_front().unwrap_or_default()
    }

    fn panes(&self, _: Option<usize>, _: f32) -> SmallVec<[Pane; 4]> {
        let room = self.state.level_data.bounds();
        smallvec![Pane { into: room, shows: room, seat: None }]
    }

    fn draw_within(&self, _: Rect, blend: f32, scene: &mut Scene) {
        self.draw(blend, scene);
    }

    fn draw_tags(&self, _: Pane, roll: &Roll, _: SeatKeyLabels, blend: f32, scene: &mut Scene) {
        let level_data = &self.state.level_data;
        let below = vec2(0.0, level_data.hero_figure().size.y / 2.0 + 4.0);
        for (seat, hero) in
            self.state.heroes.iter().enumerate().filter(|_| self.state.tick < NAMED_FOR)
        {
            let color = player_in(seat, &level_data.setup).color();
            scene.add(Text::new(
                roll.name(seat, self),
                hero.place.blend(blend) + below,
                14.0,
                color,
            ));
        }
    }

    fn draw_roll(&self, _: &Roll, scene: &mut Scene) {
        draw::hud::draw(self, &|button| button.name.to_owned(), scene);
    }
}
