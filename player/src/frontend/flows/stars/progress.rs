//! What the player has won: which moons are open, the credits, the brooms and the prizes.

use super::StarsFlow;
use crate::frontend::context::Context;
use crate::logging::OrLog;
use crate::saves::Progress;
use std::cell::OnceCell;
use std::sync::Arc;
use triptych_core::games::stars::{Broom, Pattern, Prize, StarsSettings, Tuning};
use triptych_core::model::level::Level;
use triptych_core::scene::{Image, Scene};
use triptych_core::sim::simulation::Status;

/// How many moons that are not yet won stand open, so that one hard one stops nobody.
const OPEN_AHEAD: usize = 2;

/// A level, with the picture of its pattern.
pub struct Evening {
    pub level: Level,
    pub pattern: Arc<Image>,
    /// The moon as it looks when won, for the guidebook.
    pub goal: OnceCell<Scene>,
}

/// What a win has unlocked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rewards {
    pub broom: Option<Broom>,
    /// Its place among the game's prizes.
    pub prize: Option<usize>,
}

pub(super) fn prizes(cx: &Context) -> &[Prize] {
    cx.game().tuning.get().map_or(&[], |tuning: &Tuning| &tuning.prizes)
}

impl StarsFlow {
    pub(super) fn evening_at(&self, index: usize, cx: &Context) -> Option<&Evening> {
        let read = || {
            let level =
                cx.package.level(&cx.game().levels[index]).or_warn("a moon was not read")?;
            let pattern = Pattern::of(&level.clamped()).image(0.85);
            Some(Evening { pattern, level, goal: OnceCell::new() })
        };
        self.evenings.get(index)?.get_or_init(read).as_ref()
    }

    pub(super) fn evening(&self, cx: &Context) -> Option<(&Evening, &StarsSettings)> {
        let evening = self.evening_at(self.chosen, cx)?;
        Some((evening, evening.level.settings.get()?))
    }

    pub(super) fn best_time(&self, index: usize, cx: &Context) -> Option<u32> {
        self.progress.best.get(cx.game().levels.get(index)?).copied()
    }

    pub(super) fn moons_won(&self, cx: &Context) -> u32 {
        (0..self.evenings.len()).filter_map(|index| self.best_time(index, cx)).count() as u32
    }

    /// Each moon counts once, at its best.
    pub(in crate::frontend) fn credits(&self, cx: &Context) -> u32 {
        let earned = |index: usize| {
            let time = self.best_time(index, cx)?;
            Some(self.evening_at(index, cx)?.level.settings.get::<StarsSettings>()?.credits(time))
        };
        (0..self.evenings.len()).filter_map(earned).sum()
    }

    pub(super) fn is_open(&self, index: usize, cx: &Context) -> bool {
        self.best_time(index, cx).is_some()
            || (0..index).filter(|earlier| self.best_time(*earlier, cx).is_none()).count()
                < OPEN_AHEAD
    }

    pub(super) fn owns(&self, broom: Broom, cx: &Context) -> bool {
        cx.game()
            .tuning
            .get()
            .is_some_and(|tuning: &Tuning| self.credits(cx) >= tuning.price(broom))
    }

    pub(super) fn may_take(&self, broom: Broom, cx: &Context) -> bool {
        let offered = |(_, moon): (_, &StarsSettings)| {
            broom == moon.offer.lent || (self.owns(broom, cx) && moon.offers_broom(broom))
        };
        self.kit.free || self.evening(cx).is_some_and(offered)
    }

    /// It also brings in what has been won in other windows.
    pub(super) fn save_progress(&mut self, cx: &mut Context) {
        if cx.whole_game {
            cx.save(Progress::FILE, &mut self.progress);
        }
    }

    /// Keeps the time and the stars of a level that has just been won.
    pub(super) fn record_win(&mut self, cx: &mut Context) -> Option<Rewards> {
        let time = Some(cx.run()?.world()).filter(|world| world.status() == Status::Won)?.tick();
        let file = cx.level_file()?.clone();
        let (owned, won) = (Broom::ALL.map(|broom| self.owns(broom, cx)), self.moons_won(cx));
        let best = self.progress.best.entry(file).or_insert(time);
        *best = time.min(*best);
        self.save_progress(cx);
        self.keep_moon(cx);
        let is_new = |broom: &Broom| !owned[*broom as usize] && self.owns(*broom, cx);
        let reached = won + 1..=self.moons_won(cx);
        Some(Rewards {
            broom: Broom::ALL.into_iter().rfind(is_new),
            prize: prizes(cx).iter().position(|prize| reached.contains(&prize.moons)),
        })
    }
}
