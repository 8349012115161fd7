//! A bot with only a player's controls and a human hand's speed. It samples straight strokes,
//! predicts each with a cheap push-and-separate model, and plays the best gain for its time.

use super::model::raster::{self, CENTRE};
use super::model::slots;
use super::sim::broom::{NARROWEST, NOTCH, WIDEST};
use super::sim::judge::{Judge, Seat};
use super::sim::physics::BROOM_DEPTH;
use super::{Ink, StarsWorld};
use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::games::stars::buttons;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::simulation::{Simulation, Status};
use glam::Vec2;

const GIVES_UP_AFTER: Ticks = 6 * 60 * 60;
/// In pixels a tick: 1,500 px/s lifted, and from 450 down to 60 sweeping, so that stars stop
/// where the stroke does.
pub const TRAVEL: f32 = 25.0;
const SWEEP: [f32; 2] = [1.0, 7.5];
const RUN_UP: f32 = 24.0;
const STROKES_TRIED: usize = 48;

#[derive(Clone, Copy)]
struct Stroke {
    from: Vec2,
    way: Vec2,
    length: f32,
    width: f32,
}

struct Bot<'a> {
    world: StarsWorld,
    inputs: Vec<Input>,
    hand: Vec2,
    rng: Rng,
    go_on: &'a mut dyn FnMut() -> bool,
    stopped: bool,
    /// Each star's colour when the slots were laid out, and its slot.
    slots: Vec<(Ink, Vec2)>,
}

pub fn play(world: StarsWorld, seed: u64, go_on: &mut dyn FnMut() -> bool) -> Vec<Input> {
    let mut bot = Bot {
        world,
        inputs: Vec::new(),
        hand: CENTRE,
        rng: Rng::new(seed),
        go_on,
        stopped: false,
        slots: Vec::new(),
    };
    (0..120).for_each(|_| bot.act(Input::NONE));
    while bot.goes_on() && bot.world.tick < GIVES_UP_AFTER {
        match (!bot.world.verdict.is_formed()).then(|| bot.choose()).flatten() {
            Some(stroke) => bot.perform(stroke),
            None => (0..10).for_each(|_| bot.act(Input::NONE)),
        }
    }
    bot.inputs
}

impl Bot<'_> {
    /// It is asked at each tick and for each stroke that is tried, which are long among piled stars.
    fn goes_on(&mut self) -> bool {
        self.stopped = self.stopped || !(self.go_on)();
        !self.stopped && self.world.status() == Status::Running
    }

    fn act(&mut self, buttons: Input) {
        if self.goes_on() {
            let input = buttons.pointing(self.hand);
            self.world.step(&[input], &mut Events::default());
            self.inputs.push(input);
        }
    }

    fn perform(&mut self, stroke: Stroke) {
        let behind = stroke.from - stroke.way * RUN_UP;
        while (self.hand != behind || self.world.head.width != stroke.width) && self.goes_on() {
            self.hand = self.hand.move_towards(behind, TRAVEL - 1.5);
            let turning =
                self.world.head.width != stroke.width && self.inputs.len().is_multiple_of(3);
            let wheel =
                if self.world.head.width < stroke.width { buttons::WIDEN } else { buttons::NARROW };
            self.act(if turning { Input::NONE.with(wheel) } else { Input::NONE });
        }
        for step in [0.5, 1.0] {
            self.hand = behind.lerp(stroke.from, step);
            self.act(Input::NONE);
        }
        let mut left = stroke.length;
        while left > 0.0 {
            self.act(Input::NONE.with(buttons::SWEEP));
            left -= (left / 7.0).clamp(SWEEP[0], SWEEP[1]);
            self.hand = stroke.from + stroke.way * (stroke.length - left);
        }
        (0..3).for_each(|_| self.act(Input::NONE));
    }

    fn match_slots(&mut self) {
        let stars: Vec<_> = self.world.field.stars.iter().map(|star| (star.ink, star.at)).collect();
        let changed = stars.iter().zip(&self.slots).filter(|(star, slot)| star.0 != slot.0).count();
        if self.slots.len() != stars.len() || changed > 0 {
            let slots = slots::assign(&self.world.level_data.rules.pattern, &stars, 4);
            self.slots = stars.iter().map(|star| star.0).zip(slots).collect();
        }
        for ink in Ink::COLOURS {
            let of_ink: Vec<usize> =
                (0..stars.len()).filter(|index| stars[*index].0 == ink).collect();
            let mut slots: Vec<Vec2> = of_ink.iter().map(|index| self.slots[*index].1).collect();
            slots::untangle(
                &of_ink.iter().map(|index| stars[*index].1).collect::<Vec<_>>(),
                &mut slots,
                2,
            );
            of_ink.into_iter().zip(slots).for_each(|(index, slot)| self.slots[index].1 = slot);
        }
    }

    /// What it costs to have a star in a place: for being astray, and far from its slot.
    fn cost(&self, index: usize, at: Vec2) -> f32 {
        let (rules, (ink, slot)) = (&self.world.level_data.rules, self.slots[index]);
        let (radius, away) = (rules.radius(false), rules.distance(ink, raster::cell_at(at)));
        let astray = if away > 0.6 * radius { 25.0 + 0.5 * away.min(80.0) } else { 0.0 };
        astray + 0.35 * (at.distance(slot) - 1.5 * radius).max(0.0)
    }

    fn choose(&mut self) -> Option<Stroke> {
        self.match_slots();
        let stars = &self.world.field.stars;
        let movable: Vec<usize> = (0..stars.len())
            .filter(|index| stars[*index].is_on_the_ground() && !stars[*index].giant)
            .collect();
        let mut judge = self.world.field.judge.clone();
        let mut best: Option<(f32, Stroke)> = None;
        for _ in 0..STROKES_TRIED {
            if !self.goes_on() {
                return None;
            }
            let stars = &self.world.field.stars;
            let drawn = [(); 3].map(|()| self.rng.pick(&movable).copied());
            let index = drawn
                .into_iter()
                .flatten()
                .max_by_key(|index| self.cost(*index, stars[*index].at) as u32)?;
            let (at, gap) = (stars[index].at, self.slots[index].1 - stars[index].at);
            let way = Vec2::from_angle(self.rng.between(-0.4, 0.4))
                .rotate(gap.try_normalize().unwrap_or(Vec2::X));
            let behind = self.world.level_data.rules.radius(false)
                + BROOM_DEPTH / 2.0
                + self.rng.between(2.0, 26.0);
            let width =
                [WIDEST, WIDEST, WIDEST - 2.0 * NOTCH, NARROWEST][self.rng.below(4) as usize];
            let from = at - way * behind + way.perp() * width * self.rng.between(-0.35, 0.35);
            let stroke = Stroke {
                from,
                way,
                width,
                length: (gap.length() * self.rng.between(0.4, 1.3)).clamp(18.0, 300.0) + 8.0,
            };
            let ticks = from.distance(self.hand) / TRAVEL + stroke.length / SWEEP[1] + 20.0;
            let rate = self.gain(stroke, &movable, &mut judge) / ticks;
            best = best.filter(|(known, _)| *known >= rate).or(Some((rate, stroke)));
        }
        best.filter(|(rate, _)| *rate > 0.0).map(|(_, stroke)| stroke)
    }

    fn gain(&self, stroke: Stroke, movable: &[usize], judge: &mut Judge) -> f32 {
        let (stars, rules) = (&self.world.field.stars, &self.world.level_data.rules);
        let moved = self.predict(stroke, movable);
        let seat = |index: usize, at: Vec2| Seat {
            cell: raster::cell_at(at),
            ink: stars[index].ink,
            giant: false,
        };
        let shortfall = |judge: &Judge| {
            let verdict = judge.verdict(rules, stars.len());
            let short = |share: f32| (1.04 - share).max(0.0);
            2.0 * short(verdict.covered)
                + 0.3 * short(verdict.worst_patch)
                + 0.6 * short(verdict.worst_hole)
        };
        let before = shortfall(judge);
        let swap = |judge: &mut Judge, forward: bool| {
            for (index, at) in &moved {
                let (old, new) = (stars[*index].seat, Some(seat(*index, *at)));
                let (out, into) = if forward { (old, new) } else { (new, old) };
                judge.reseat(rules, out, into);
            }
        };
        swap(judge, true);
        let lighter = before - shortfall(judge);
        swap(judge, false);
        let nearer: f32 = moved
            .iter()
            .map(|(index, at)| self.cost(*index, stars[*index].at) - self.cost(*index, *at))
            .sum();
        nearer + 12.0 * stars.len() as f32 * lighter
    }

    /// Where the stars that a stroke disturbs would end up.
    fn predict(&self, stroke: Stroke, movable: &[usize]) -> Vec<(usize, Vec2)> {
        let (stars, radius) = (&self.world.field.stars, self.world.level_data.rules.radius(false));
        let (reach, side, half) =
            (radius + BROOM_DEPTH / 2.0, stroke.way.perp(), stroke.width / 2.0 + radius / 2.0);
        // In the stroke's own frame: x along it, y across.
        let local = |index: &usize| {
            (
                *index,
                Vec2::new(
                    (stars[*index].at - stroke.from).dot(stroke.way),
                    (stars[*index].at - stroke.from).dot(side),
                ),
            )
        };
        let nearby = |(_, at): &(usize, Vec2)| {
            (-reach..stroke.length + 150.0).contains(&at.x) && at.y.abs() < half + 70.0
        };
        let (indices, mut places): (Vec<usize>, Vec<Vec2>) =
            movable.iter().map(local).filter(nearby).unzip();
        let (mut disturbed, mut active) = (vec![false; places.len()], Vec::new());
        let steps = (stroke.length / radius).ceil();
        for step in 1..=steps as u32 {
            let head = stroke.length * step as f32 / steps;
            for _ in 0..3 {
                for (index, at) in places.iter_mut().enumerate().filter(|(_, at)| {
                    at.y.abs() < half
                        && at.x < head + reach
                        && at.x >= (head - 2.0 * reach).max(0.0)
                }) {
                    at.x = head + reach;
                    active
                        .extend((!std::mem::replace(&mut disturbed[index], true)).then_some(index));
                }
                for turn in 0..active.len() {
                    let a = active[turn];
                    for b in 0..places.len() {
                        let gap = places[b] - places[a];
                        if b != a && gap.length_squared() < 3.6 * radius * radius {
                            let part =
                                gap.normalize_or(Vec2::X) * (2.0 * radius - gap.length()) / 2.0;
                            (places[a], places[b]) = (places[a] - part, places[b] + part);
                            active
                                .extend((!std::mem::replace(&mut disturbed[b], true)).then_some(b));
                        }
                    }
                }
            }
        }
        // They glide on a little after the broom lifts.
        active
            .into_iter()
            .map(|touched| {
                (
                    indices[touched],
                    stroke.from + stroke.way * (places[touched].x + 4.0) + side * places[touched].y,
                )
            })
            .collect()
    }
}
