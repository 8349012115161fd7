//! When and where the bot casts its broom's spell.

use super::{Bot, TRAVEL, aims};
use crate::games::stars::sim::advice::EASY_FILL;
use crate::games::stars::{Broom, buttons};
use glam::Vec2;

/// The one among some places that has most of them within a reach.
fn thickest(places: &[Vec2], reach: f32) -> Option<Vec2> {
    let company = |at: &Vec2| places.iter().filter(|other| other.distance(*at) < reach).count();
    places.iter().copied().step_by(3).max_by_key(company)
}

impl Bot<'_> {
    fn can_cast(&self, broom: Broom) -> bool {
        self.world.powers.broom == broom && self.world.powers.spell.is_ready()
    }

    fn strays(&self) -> Vec<Vec2> {
        let is_astray = |judged| !self.world.level_data.rules.is_tidy(judged);
        let strays =
            self.world.field.stars.iter().filter(|star| star.judged.is_some_and(is_astray));
        strays.map(|star| star.at).collect()
    }

    /// Sheds stars or eats them if there are far too few or too many. Says whether it did.
    pub(super) fn change_the_count(&mut self) -> bool {
        let level_data = self.world.level_data.clone();
        let places = match self.world.fill() {
            fill if fill < EASY_FILL[0] && self.can_cast(Broom::Star) => {
                let is_dark = |at: &Vec2| {
                    level_data.rules.pattern.ink_at(*at).is_some()
                        && !self.world.field.judge.is_lit(*at)
                };
                level_data.cradles.iter().copied().filter(is_dark).collect()
            }
            fill if fill > EASY_FILL[1] && self.can_cast(Broom::BlackHole) => self.strays(),
            _ => return false,
        };
        let Some(at) = thickest(&places, level_data.tuning.reach) else { return false };
        self.travel(at);
        self.press(buttons::SPELL);
        while self.world.powers.spell.active > 0 && self.goes_on() {
            if self.world.powers.broom == Broom::BlackHole {
                let next = thickest(&self.strays(), 0.7 * level_data.tuning.reach);
                // With enough eaten, the hole is taken off the moon.
                self.travel(
                    next.filter(|_| self.world.fill() > EASY_FILL[0] + 0.1).unwrap_or(Vec2::ZERO),
                );
            }
            self.wait(20.min(self.world.powers.spell.active));
        }
        true
    }

    /// Where the stars would be left that cling to a broom which goes from one place to another.
    fn predict_carry(&self, [from, to]: [Vec2; 2], mut left: Vec<usize>) -> Vec<(usize, Vec2)> {
        let (tuning, stars) = (&self.world.level_data.tuning, &self.world.field.stars);
        let (mut at, mut carried) = (from, Vec::new());
        loop {
            let mut near = Vec::from_iter(
                left.extract_if(.., |it| stars[*it].at.distance(at) <= tuning.reach),
            );
            near.sort_by_key(|index| stars[*index].at.distance_squared(at) as u32);
            carried
                .extend(near.into_iter().map(|index| (index, to + (stars[index].at - at) * 0.9)));
            if at == to || carried.len() >= tuning.sticky.most as usize {
                carried.truncate(tuning.sticky.most as usize);
                return carried;
            }
            at = at.move_towards(to, TRAVEL);
        }
    }

    /// Carries stars with the sticky broom, if that gains more a tick than a stroke. Says whether it did.
    pub(super) fn carry(&mut self, stroke_rate: f32) -> bool {
        const TRIED: usize = 60;
        if !self.can_cast(Broom::Sticky) {
            return false;
        }
        let (movable, mut best) = (aims::movable(&self.world), None::<(f32, [Vec2; 2])>);
        for _ in 0..TRIED {
            let Some(&index) = self.rng.pick(&movable) else { return false };
            let from = self.world.field.stars[index].at;
            let way =
                [from, self.aims.slot(index) + self.rng.direction() * self.rng.between(0.0, 60.0)];
            let moved = self.predict_carry(way, movable.clone());
            let ticks = self.world.level_data.tuning.sticky.lasts as f32
                + from.distance(self.hand) / TRAVEL;
            let rate = self.aims.gain(&self.world, &moved) / ticks;
            best = best.filter(|(known, _)| *known >= rate).or(Some((rate, way)));
        }
        let Some((_, [from, to])) = best.filter(|(rate, _)| *rate > stroke_rate.max(1.0)) else {
            return false;
        };
        self.travel(from);
        self.press(buttons::SPELL);
        self.travel(to);
        self.wait(self.world.powers.spell.active + 1);
        true
    }
}
