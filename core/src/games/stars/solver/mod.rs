//! A bot with only a player's controls and a human hand's speed. It samples straight strokes,
//! predicts each with a cheap push-and-separate model, and plays the best gain for its time.

mod aims;
mod spells;
mod stroke;
mod ways;

use super::model::raster::CENTRE;
use super::sim::advice::Help;
use super::{Skill, Stars, StarsLoadout, StarsWorld, buttons};
use crate::base::math::{TICKS_PER_SECOND, Ticks};
use crate::base::rng::Rng;
use crate::games::Typed;
use crate::sim::button::Button;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::setup::Setup;
use crate::sim::simulation::{Simulation, Status};
use aims::Aims;
use glam::Vec2;
use stroke::Stroke;

const GIVES_UP_AFTER: Ticks = 6 * 60 * TICKS_PER_SECOND;
/// In pixels a tick: under 1,500 px/s lifted, and from 450 down to 60 sweeping, so that stars stop
/// where the stroke does.
const TRAVEL: f32 = 23.5;
const SWEEP: [f32; 2] = [1.0, 7.5];
const RUN_UP: f32 = 24.0;
const STROKES_TRIED: usize = 48;

struct Bot<'a> {
    world: StarsWorld,
    inputs: Vec<Input>,
    hand: Vec2,
    rng: Rng,
    go_on: &'a mut dyn FnMut() -> bool,
    stopped: bool,
    aims: Aims,
    /// When the gravity trigger was last pressed.
    triggered_at: Ticks,
}

/// The level's own kit, unless it needs a broom that it offers and does not lend.
pub(super) fn kit_for(level: Typed<Stars>) -> StarsLoadout {
    let world = StarsWorld::start(level, &Setup::default());
    match world.help() {
        Some(Help::Broom(broom))
            if broom != world.powers.broom && level.settings.offers_broom(broom) =>
        {
            StarsLoadout { broom, ..StarsLoadout::offered(level.cx.level) }
        }
        _ => StarsLoadout::default(),
    }
}

pub fn play(world: StarsWorld, seed: u64, go_on: &mut dyn FnMut() -> bool) -> Vec<Input> {
    let (inputs, stopped, triggered_at) = Default::default();
    let (hand, rng, aims) = (CENTRE, Rng::new(seed), Aims::new(&world));
    let mut bot = Bot { world, inputs, hand, rng, go_on, stopped, aims, triggered_at };
    bot.wait(120);
    while bot.goes_on() && bot.world.tick < GIVES_UP_AFTER {
        if bot.world.verdict.is_formed() {
            bot.wait(10);
        } else {
            bot.take_a_turn();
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
            let buttons = if self.should_ring() { buttons.with(buttons::BELL) } else { buttons };
            let input = buttons.pointing(self.hand);
            self.world.step(&[input], &mut Events::default());
            self.inputs.push(input);
        }
    }

    fn wait(&mut self, ticks: Ticks) {
        (0..ticks).for_each(|_| self.act(Input::NONE));
    }

    fn press(&mut self, button: Button) {
        self.act(Input::NONE.with(button));
        self.wait(1);
    }

    fn travel(&mut self, to: Vec2) {
        while self.hand != to && self.goes_on() {
            self.hand = self.hand.move_towards(to, TRAVEL);
            self.wait(1);
        }
    }

    /// Just before a gust reaches stars that are in place.
    fn should_ring(&self) -> bool {
        const AHEAD: f64 = 4.0;
        let StarsWorld { powers, level_data, field, tick, .. } = &self.world;
        let is_tidy = |judged| level_data.rules.is_tidy(judged);
        powers.has(Skill::TimeBell)
            && powers.bell.is_ready()
            && level_data.ground.gusts(f64::from(*tick) + AHEAD).any(|gust| {
                let mut blown =
                    field.stars.iter().filter(|it| it.at.distance(gust.at) < gust.radius);
                blown.any(|star| star.judged.is_some_and(is_tidy))
            })
    }

    fn take_a_turn(&mut self) {
        self.aims.follow(&self.world);
        if self.change_the_count() || self.work_the_trigger() {
            return;
        }
        let stroke = self.choose();
        if !self.carry(stroke.map_or(0.0, |(rate, _)| rate)) {
            match stroke {
                Some((_, stroke)) => self.perform(stroke),
                None => self.wait(30),
            }
        }
    }

    /// Stars are ghostly while many must pass a sleeping giant, and solid to be spread out.
    /// Says whether it pressed the trigger.
    fn work_the_trigger(&mut self) -> bool {
        const LONGEST_GHOSTLY: Ticks = 30 * TICKS_PER_SECOND;
        const SHORTEST_SOLID: Ticks = 12 * TICKS_PER_SECOND;
        let (ghostly, since) = (self.world.powers.ghostly, self.world.tick - self.triggered_at);
        let share = self.aims.share_behind_giants(&self.world);
        let is_wanted = match ghostly {
            true => share > 0.015 && since < LONGEST_GHOSTLY,
            false => share > 0.04 && (since > SHORTEST_SOLID || self.triggered_at == 0),
        };
        let presses = is_wanted != ghostly && self.world.powers.has(Skill::GravityTrigger);
        if presses {
            self.triggered_at = self.world.tick;
            self.press(buttons::GRAVITY);
        }
        presses
    }

    fn perform(&mut self, stroke: Stroke) {
        let behind = stroke.from - stroke.way * RUN_UP;
        while (self.hand != behind || self.world.head.width != stroke.width) && self.goes_on() {
            self.hand = self.hand.move_towards(behind, TRAVEL);
            let turning =
                self.world.head.width != stroke.width && self.inputs.len().is_multiple_of(3);
            let wheel =
                if self.world.head.width < stroke.width { buttons::WIDEN } else { buttons::NARROW };
            self.act(if turning { Input::NONE.with(wheel) } else { Input::NONE });
        }
        let powers = &self.world.powers;
        if powers.has(Skill::Lantern) && powers.lantern.is_ready() && stroke.is_shaded(&self.world)
        {
            self.press(buttons::LANTERN);
        }
        for step in [0.5, 1.0] {
            self.hand = behind.lerp(stroke.from, step);
            self.wait(1);
        }
        let mut left = stroke.length;
        while left > 0.0 {
            self.act(Input::NONE.with(buttons::SWEEP));
            left -= (left / 7.0).clamp(SWEEP[0], SWEEP[1]);
            self.hand = stroke.from + stroke.way * (stroke.length - left);
        }
        self.wait(3);
    }

    /// The best of some strokes, with its gain for each tick.
    fn choose(&mut self) -> Option<(f32, Stroke)> {
        /// The lantern is lit for a short while, which is best spent in the shade.
        const SHADE_BONUS: f32 = 4.0;
        let (movable, mut best) = (aims::movable(&self.world), None::<(f32, Stroke)>);
        let lantern = self.world.powers.lantern;
        let is_lit =
            lantern.active > 20 || (self.world.powers.has(Skill::Lantern) && lantern.is_ready());
        for _ in 0..STROKES_TRIED {
            if !self.goes_on() {
                return None;
            }
            let (world, stars) = (&self.world, &self.world.field.stars);
            let urgency = |index: &usize| {
                let is_shaded = world.level_data.ground.is_shaded(stars[*index].at);
                let weight =
                    if is_shaded { f32::from(u8::from(is_lit)) * SHADE_BONUS } else { 1.0 };
                (weight * self.aims.urgency(world, *index)) as u32
            };
            let drawn = [(); 3].map(|()| self.rng.pick(&movable).copied());
            let index = drawn.into_iter().flatten().max_by_key(urgency)?;
            let toward = self.aims.waypoint(world, index);
            let stroke = Stroke::sampled(stars[index].at, toward, world, &mut self.rng);
            let ticks = stroke.from.distance(self.hand) / TRAVEL + stroke.length / SWEEP[1] + 20.0;
            let gain = self.aims.gain(world, &stroke.predict(world, &movable, is_lit));
            let bonus = if is_lit && stroke.is_shaded(world) { SHADE_BONUS } else { 1.0 };
            let rate = bonus * gain / ticks;
            best = best.filter(|(known, _)| *known >= rate).or(Some((rate, stroke)));
        }
        best.filter(|(rate, _)| *rate > 0.0)
    }
}
