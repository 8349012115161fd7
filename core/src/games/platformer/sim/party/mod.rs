//! Two to four heroes in one level: a battle in an arena, or together anywhere else.

mod bot;
mod hud;
mod panes;

use super::hero::{Hero, Mode};
use super::level_data::LevelData;
use super::level_state::StepContext;
use crate::base::hash::Unhashed;
use crate::base::math::{Rect, Ticks};
use crate::base::sort::SharedSort;
use crate::games::platformer::draw::level::draw_world;
use crate::games::platformer::{PlatformerWorld, secs};
use crate::model::level::Level;
use crate::model::level::Role;
use crate::scene::Scene;
use crate::sim::event::EventKind;
use crate::sim::input::Input;
use crate::sim::multiplayer::{
    Bot, Company, Multiplayer, Pane, Placing, Player, Roll, SeatKeyLabels, Tally,
};
use crate::sim::simulation::Status;
use panes::Cameras;
use smallvec::SmallVec;
use std::cmp::Reverse;

pub const BATTLE_LIVES: u32 = 10;
/// A battle's supplies come back this often, so that it never runs dry.
const RESTOCKS_EVERY: Ticks = secs(12.0);
/// The glue and the mines that a fighter has at the least when a life begins.
const RATIONS: (u8, u8) = (5, 3);

pub(super) fn company_in(level: &Level, players: u32) -> Company {
    match level.role() {
        _ if players < 2 => Company::Alone,
        Role::Arena => Company::Battle,
        Role::Mission | Role::Hub => Company::Together,
    }
}

#[derive(Clone, Hash)]
pub struct Party {
    pub(crate) tallies: [Tally; 4],
    pub(crate) cameras: Unhashed<Cameras>,
}

impl Party {
    pub(crate) fn new(heroes: &[Hero], level_data: &LevelData) -> Self {
        Self { tallies: Default::default(), cameras: Unhashed(Cameras::on(heroes, level_data)) }
    }

    pub(crate) fn end_tick(&mut self, heroes: &mut [Hero], cx: &mut StepContext) {
        let (level_data, tick) = (cx.level_data, cx.state.tick);
        for (hero, tally) in heroes.iter_mut().zip(&mut self.tallies) {
            tally.out_at = tally.out_at.or((hero.lives == 0).then_some(tick));
            if level_data.company == Company::Battle && hero.mode == Mode::Returning {
                arm(hero);
            }
        }
        if level_data.company == Company::Battle && tick.is_multiple_of(RESTOCKS_EVERY) {
            for id in level_data.ids() {
                if level_data.entity(id).is_restocked() && cx.state.is_gone(id) {
                    cx.state.set_gone(id, false);
                    cx.emit(EventKind::Twinkle, level_data.reach(id).middle(), "");
                }
            }
        }
    }
}

pub(crate) fn arm(hero: &mut Hero) {
    let inventory = &mut hero.inventory;
    (inventory.glue, inventory.mines) =
        (inventory.glue.max(RATIONS.0), inventory.mines.max(RATIONS.1));
}

/// The last one alive wins. If the last two fall at once, nobody does.
pub(crate) fn judge_battle(heroes: &mut [Hero], cx: &mut StepContext) -> Status {
    let mut alive = heroes.iter_mut().filter(|hero| hero.lives > 0);
    match (alive.next(), alive.next()) {
        (Some(_), Some(_)) => Status::Running,
        (Some(last), None) => {
            if last.is_present() {
                last.win(cx);
            }
            Status::Won
        }
        (None, _) => Status::Lost,
    }
}

impl PlatformerWorld {
    /// In the order of their seats.
    pub fn heroes(&self) -> &[Hero] {
        &self.heroes
    }
}

impl Multiplayer for PlatformerWorld {
    fn company(&self) -> Company {
        self.level_data.company
    }

    fn rules(&self) -> &'static str {
        match self.company() {
            Company::Battle => {
                "Shoot throws glue, and with Down lays a mine. Jump to struggle free. Ten lives each."
            }
            Company::Alone | Company::Together => {
                "Treasure and keys are shared. One at the goal wins it for all."
            }
        }
    }

    fn player(&self, seat: usize) -> Option<Player> {
        self.heroes.get(seat).map(|hero| hero.player)
    }

    fn placings(&self) -> Vec<Placing> {
        let tallies = self.party.as_ref().map(|party| party.tallies).unwrap_or_default();
        let battle = self.company() == Company::Battle;
        let placing = |(seat, hero): (usize, &Hero)| Placing {
            seat,
            player: hero.player,
            lives: hero.lives,
            won: self.status == Status::Won
                && if battle { hero.lives > 0 } else { hero.mode == Mode::Won },
            tally: tallies[seat],
        };
        let mut placings: Vec<_> = self.heroes.iter().enumerate().map(placing).collect();
        placings.shared_sort_by_key(|Placing { won, lives, tally, .. }| {
            let found = if battle { 0 } else { tally.treasure };
            Reverse((*won, !tally.has_left, found, *lives, tally.out_at, tally.knockouts))
        });
        placings
    }

    fn bot_input(&self, bot: &mut Bot) -> Input {
        bot::input(bot, self)
    }

    fn panes(&self, seen_by: Option<usize>, blend: f32) -> SmallVec<[Pane; 4]> {
        panes::lay_out(self, seen_by, blend)
    }

    fn draw_within(&self, view: Rect, blend: f32, scene: &mut Scene) {
        draw_world(self, view, blend, scene);
    }

    fn draw_tags(
        &self,
        pane: Pane,
        roll: &Roll,
        keys: SeatKeyLabels,
        blend: f32,
        scene: &mut Scene,
    ) {
        hud::draw_tags(self, pane, roll, keys, blend, scene);
    }

    fn draw_roll(&self, roll: &Roll, scene: &mut Scene) {
        hud::draw_roll(self, roll, scene);
    }
}
