//! A stage with no hero in it: the editor's preview, and the run-up to a play-test from there.
//!
//! Nothing is destroyed, so a wave is taken off when the plan expects if others wait for it, or if
//! the stage scrolls on to others.

use super::schedule::{Fate, Wave};
use super::world::{Outcome, ShooterWorld};
use crate::base::math::{TICKS_PER_SECOND, Ticks};
use crate::base::rng::Rng;
use crate::sim::event::Events;

/// A preview leaves out the bullets that were fired longer before its moment than this.
const BULLETS_LAST: Ticks = 10 * TICKS_PER_SECOND;

impl ShooterWorld {
    fn is_in_the_way(&self, index: usize) -> bool {
        self.schedule.wave(index).is_some_and(|wave| {
            wave.stops_scroll
                || !self.schedule.programme.followers[index].is_empty()
                || (!wave.is_boss && self.state.level_data.room.scrolls())
        })
    }

    /// With a `moment`, it is a preview that is on its way there.
    fn step_unattended(&mut self, moment: Option<Ticks>) {
        let events = &mut Events::default();
        let matters_from = moment.map_or(0, |moment| moment.saturating_sub(BULLETS_LAST));
        let level_data = self.state.level_data.clone();
        // In a hurried room, an empty stage brings the next wave forward.
        let can_skip = !level_data.room.hurry && self.cover.is_empty();
        while let Some(index) = self.start_next() {
            let end = self.expected.add(index, &self.schedule);
            let is_dropped = |wave: &Wave| {
                wave.fate == Fate::Stays && !wave.is_boss && self.is_in_the_way(index)
            };
            let goes = self
                .schedule
                .wave(index)
                .is_some_and(|it| it.fate == Fate::Leaves || is_dropped(it));
            if can_skip && goes && end < matters_from {
                self.actors[index].dismiss();
            }
        }
        self.state.holds_fire = self.state.tick < matters_from;
        self.fly_bullets(false, events);
        self.state.rays.clear();
        for &index in &self.active {
            if moment.is_some() {
                // So that what one wave does is the same, whichever others are skipped.
                let seed = u64::from(self.state.tick) << 32 | index as u64;
                self.state.rng = Rng::new(level_data.setup.seed ^ seed);
                self.actors[index].step_preview(&mut self.state);
            }
            self.actors[index].step(&mut self.state, events);
        }
        let needs_bodies = !can_skip || !level_data.hero_is_free;
        let bodies = if needs_bodies { self.bodies() } else { Vec::new() };
        self.pass(&bodies);
        self.outcome = self.invader(&bodies).map(|_| Outcome::Invaded);
        while let Some(index) = self.expected.next_over(&self.schedule) {
            let Some(fate) = self.schedule.wave(index).map(|wave| wave.fate) else { continue };
            let is_in_the_way = self.is_in_the_way(index);
            if fate == Fate::Stays && is_in_the_way {
                self.actors[index].dismiss();
            }
            if fate != Fate::Stays || is_in_the_way {
                self.schedule.end(index);
            }
        }
        self.active.retain(|index| self.actors[*index].health() > 0);
        self.run_rules(events);
        self.logic.iter_mut().for_each(|logic| logic.board.speeches.clear());
    }

    pub(super) fn preview_until(&mut self, moment: Ticks) {
        while self.state.tick < moment && self.outcome.is_none() {
            self.step_unattended(Some(moment));
        }
    }

    /// Lets so many ticks pass before the heroes arrive.
    pub(super) fn run_up(&mut self, ticks: Ticks) {
        while self.state.tick < ticks && self.outcome.is_none() {
            self.step_unattended(None);
        }
        for (_, index) in std::mem::take(&mut self.expected.0) {
            if self.actors[index].health() == 0 {
                self.schedule.end(index);
            }
        }
        let safety = self.state.level_data.tuning.hero.safety;
        self.state.heroes.iter_mut().for_each(|hero| hero.safe = safety);
    }
}
