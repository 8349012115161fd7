//! An evening on the moon: the order of a tick, the hold, and the ways that it ends.

use super::broom::Head;
use super::judge::{Rules, Verdict};
use super::level_state::{LevelData, LevelState, Phase};
use super::opening;
use super::powers::Powers;
use crate::base::hash::KeyedHasher;
use crate::base::math::{TICKS_PER_SECOND, Ticks};
use crate::base::rng::Rng;
use crate::games::Typed;
use crate::games::stars::draw::level::Art;
use crate::games::stars::draw::{hud, level};
use crate::games::stars::model::ground::Ground;
use crate::games::stars::model::loadout::least_needed;
use crate::games::stars::model::raster::{self, CENTRE};
use crate::games::stars::model::stages;
use crate::games::stars::{Ink, Pattern, Skill, Stars, StarsLoadout, buttons};
use crate::scene::Scene;
use crate::schema;
use crate::sim::button::Button;
use crate::sim::event::{EventKind, Events};
use crate::sim::input::Input;
use crate::sim::setup::Setup;
use crate::sim::simulation::{Simulation, Status};
use smol_str::format_smolstr;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

const LAUNCHED_A_TICK: usize = 10;
const FLIGHT: i32 = 50;
/// How long a won moon takes to come to its full blaze.
pub(crate) const KINDLES: Ticks = 100;
/// A stage before the last is held for one in this many of the ticks.
const EARLY_HOLDS: Ticks = 3;
/// A slip pauses the hold for this long, and then drains it twice as fast as it filled.
const GRACE: Ticks = 60;
/// The broom is put away until the blaze has been seen.
const HANDS_OFF: Ticks = 280;
const SOAKS_EVERY: Ticks = 15;
const CHIMES_EVERY: Ticks = 5;

#[derive(Clone)]
pub struct StarsWorld {
    pub(crate) level_data: Arc<LevelData>,
    pub(crate) art: Arc<Art>,
    /// Those two for each stage, and the place of the present one.
    pub(crate) stages: Arc<[(Arc<LevelData>, Arc<Art>)]>,
    pub(crate) stage: usize,
    pub(crate) field: LevelState,
    pub(crate) head: Head,
    pub(crate) powers: Powers,
    pub(crate) verdict: Verdict,
    pub(crate) free: bool,
    pub(crate) tick: Ticks,
    pub(crate) held: Ticks,
    /// The best progress so far, and the ticks since it was made.
    pub(crate) best: (f32, Ticks),
    /// Ticks since the level was decided.
    pub(crate) after: Ticks,
    slipping: Ticks,
    status: Status,
    last_input: Input,
    /// How far up the scale this stroke's chimes have come, and the ticks until the next.
    chime: (u32, Ticks),
    rng: Rng,
}

impl Hash for StarsWorld {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let bits = |vector: glam::Vec2| vector.to_array().map(f32::to_bits);
        for star in &self.field.stars {
            (bits(star.at), bits(star.velocity), star.ink, star.soaked, star.is_on_the_ground())
                .hash(state);
        }
        (bits(self.head.at), bits(self.head.facing), self.head.width as u32).hash(state);
        (&self.powers, self.stage, self.tick, self.held, self.slipping, self.status, &self.rng)
            .hash(state);
    }
}

impl StarsWorld {
    pub fn start(Typed { cx, settings, tuning }: Typed<Stars>, setup: &Setup) -> Self {
        let (level, tuning, kit) = (cx.level.clamped(), schema::clamped(tuning), &setup.kit);
        let (moon, mut rng) = (schema::clamped(settings), Rng::new(setup.seed));
        let mut patterns =
            Vec::from_iter(stages::all(&level).iter().map(|it| Pattern::at_stage(&level, *it)));
        let radius = moon.radius * tuning.star.size;
        let ground =
            Arc::new(if kit.free { Ground::default() } else { Ground::of(&level, radius) });
        let mut seeds = opening::seeds(&moon, &tuning, (&patterns[0], &ground), &mut rng);
        if kit.free {
            patterns = vec![Pattern::from_inks(vec![Ink::Hole; raster::CELLS])];
            // Six wedges, of which the plain stars have two.
            let wedge = |at: glam::Vec2| {
                ((at - CENTRE).to_angle() / std::f32::consts::TAU * 6.0 + 3.0) as usize
            };
            seeds.iter_mut().for_each(|seed| seed.ink = Ink::COLOURS[wedge(seed.at) % 5]);
        }
        let stage = |pattern: Pattern| {
            let pattern = Arc::new(pattern);
            let art = Arc::new(Art::new(&level.name, &pattern));
            let (rules, cradles) =
                (Rules::new(pattern, &moon, &tuning), raster::lattice(radius * 2.1));
            let (moon, tuning, ground) = (moon.clone(), tuning.clone(), ground.clone());
            (Arc::new(LevelData { moon, tuning, rules, ground, cradles }), art)
        };
        let stages: Arc<[_]> = patterns.into_iter().map(stage).collect();
        let (level_data, art) = stages[0].clone();
        let mut field = LevelState::new(&level_data);
        for (index, seed) in seeds.into_iter().enumerate() {
            let age = -((index / LAUNCHED_A_TICK) as i32);
            field.add(
                seed.ink,
                seed.giant,
                CENTRE,
                Phase::Flying { from: CENTRE, to: seed.at, age, takes: FLIGHT },
            );
        }
        let suited = StarsLoadout { left_behind: least_needed(&ground), ..kit.clone() };
        let skills = if kit.chosen { kit } else { &suited }.skills_in(&moon);
        let powers = Powers::new(kit.broom_in(&moon), skills);
        let (verdict, tick, held, best, after, slipping, last_input, chime) = Default::default();
        let (head, free, status) = (Head::new(), kit.free, Status::Running);
        let mut world = Self {
            level_data,
            art,
            stages,
            stage: 0,
            field,
            head,
            powers,
            verdict,
            free,
            tick,
            held,
            best,
            after,
            slipping,
            status,
            last_input,
            chime,
            rng,
        };
        (0..setup.skip).for_each(|_| world.step_preview());
        world
    }

    /// One tick. `physics` is handed rapier's step to run, so that a benchmark can time it alone.
    pub fn step_around(
        &mut self,
        input: Input,
        events: &mut Events,
        physics: impl FnOnce(&mut dyn FnMut()),
    ) {
        let (level_data, last) =
            (&*self.level_data, std::mem::replace(&mut self.last_input, input));
        let pressed = |button: Button| input.holds(button) && !last.holds(button);
        if self.tick == 0 {
            events.emit(EventKind::Magic, CENTRE, "stars_rise");
        }
        self.head.step(input, pressed);
        self.powers.step(level_data, &self.head, &mut self.field, pressed, &mut self.rng, events);
        let is_shaded = self.status == Status::Running && level_data.ground.is_shaded(self.head.at);
        let weather =
            self.powers.weather(is_shaded, (self.status == Status::Running).then_some(self.tick));
        let met = self.field.sweep(level_data, &self.head, weather, &mut self.rng);
        if !weather.frozen {
            physics(&mut || self.field.physics.step());
        }
        self.field.settle(level_data, &self.head, weather, events);
        if level_data.moon.recolour
            && self.status == Status::Running
            && self.tick.is_multiple_of(SOAKS_EVERY)
        {
            self.field.soak(level_data, SOAKS_EVERY, events);
        }
        self.ring_chime(met, events);
        if self.status == Status::Running {
            self.tick += 1;
            self.judge(events);
        }
    }

    /// The chimes climb the scale with the stroke, then wander about its top.
    fn ring_chime(&mut self, met: usize, events: &mut Events) {
        const TOP: [u32; 6] = [9, 8, 10, 7, 9, 6];
        let (step, wait) = &mut self.chime;
        *wait = wait.saturating_sub(1);
        if !self.head.down {
            *step = 0;
        } else if met > 0 && *wait == 0 {
            (*step, *wait) = (*step + 1, CHIMES_EVERY);
            let note = if *step <= 10 { *step } else { TOP[*step as usize % TOP.len()] };
            events.emit(
                EventKind::Twinkle,
                self.head.at + self.head.facing * 14.0,
                format_smolstr!("chime_{note}"),
            );
        }
    }

    fn judge(&mut self, events: &mut Events) {
        if self.free {
            return;
        }
        if self.field.stars.is_empty() {
            self.status = Status::Lost;
            return events.emit(EventKind::Heard, CENTRE, "no_moon");
        }
        self.verdict = self.field.judge.verdict(&self.level_data.rules, self.field.stars.len());
        let progress = self.verdict.progress();
        self.best = if progress > self.best.0 + 0.01 || self.held > 0 {
            (progress, 0)
        } else {
            (self.best.0, self.best.1 + 1)
        };
        if self.verdict.is_formed() {
            if self.held.is_multiple_of(TICKS_PER_SECOND) {
                events.emit(
                    EventKind::Heard,
                    CENTRE,
                    if self.held == 0 { "formed" } else { "hold_tick" },
                );
            }
            (self.held, self.slipping) = (self.held + 1, 0);
        } else if self.held > 0 {
            self.slipping += 1;
            if self.slipping == GRACE {
                events.emit(EventKind::Heard, CENTRE, "slip");
            } else if self.slipping > GRACE {
                self.held = self.held.saturating_sub(2);
            }
        }
        if self.held < self.hold() {
            return;
        }
        if let Some(next) = self.stages.get(self.stage + 1) {
            ((self.level_data, self.art), self.stage) = (next.clone(), self.stage + 1);
            (self.verdict, self.held, self.best) = Default::default();
            self.field.judge_by(&self.level_data.rules);
            events.emit(EventKind::Magic, CENTRE, "stars_rise");
        } else {
            self.status = Status::Won;
            events.emit(EventKind::Heard, CENTRE, "blaze");
        }
    }

    /// How long the present stage must be held.
    pub(crate) fn hold(&self) -> Ticks {
        let is_last = self.stage + 1 == self.stages.len();
        self.level_data.moon.goal.hold.div_ceil(if is_last { 1 } else { EARLY_HOLDS })
    }
}

impl Simulation for StarsWorld {
    fn step(&mut self, inputs: &[Input], events: &mut Events) {
        if self.status == Status::Running {
            self.step_around(inputs.first().copied().unwrap_or_default(), events, |step| step());
        }
    }

    fn step_after_end(&mut self, inputs: &[Input], events: &mut Events) {
        if self.status == Status::Won && self.after == 0 {
            self.field.stop_dead();
        }
        self.after += 1;
        if self.status == Status::Won && self.after == KINDLES {
            events.emit(EventKind::Blaze, CENTRE, "");
        }
        let input = inputs.first().copied().unwrap_or_default();
        let idle = input.pointer().map_or(Input::NONE, |at| Input::NONE.pointing(at));
        self.step_around(if self.after < HANDS_OFF { idle } else { input }, events, |step| step());
    }

    fn step_preview(&mut self) {
        self.step(&[], &mut Events::default());
    }

    fn status(&self) -> Status {
        self.status
    }

    fn tick(&self) -> Ticks {
        self.tick
    }

    fn score(&self) -> u32 {
        if self.status == Status::Won { self.level_data.moon.credits(self.tick) } else { 0 }
    }

    fn lives(&self) -> u32 {
        u32::from(self.status != Status::Lost)
    }

    fn verdict(&self) -> Option<&str> {
        (self.status == Status::Lost).then_some(&self.level_data.tuning.no_moon)
    }

    fn draw(&self, blend: f32, scene: &mut Scene) {
        level::draw_moon(self, blend, scene);
        if !(1..HANDS_OFF).contains(&self.after) {
            level::draw_broom(&self.head, &self.powers, &self.level_data.tuning, blend, scene);
        }
    }

    fn hash_visible(&self, hasher: &mut KeyedHasher) {
        let bits = |vector: glam::Vec2| vector.to_array().map(f32::to_bits);
        hasher
            .add("broom", bits(self.head.at))
            .add("held", self.held)
            .add("stage", self.stage as u32)
            .add_list("stars", self.field.stars.iter().map(|star| bits(star.at)));
    }

    fn hero_at(&self) -> glam::Vec2 {
        self.head.at
    }

    fn render_snapshot(&self) -> Option<Box<dyn crate::sim::simulation::RenderSnapshot>> {
        Some(Box::new(crate::games::stars::draw::snapshot::StarsSnapshot::of(self)))
    }

    fn is_idle(&self, button: Button) -> bool {
        let has_spell = self.level_data.tuning.spell(self.powers.broom).is_some();
        let mut lacking = Skill::ALL.into_iter().filter(|skill| !self.powers.has(*skill));
        (button == buttons::SPELL && !has_spell) || lacking.any(|skill| skill.button() == button)
    }

    fn button_at(&self, at: glam::Vec2) -> Option<Button> {
        hud::button_at(self, at)
    }

    fn draw_display(&self, keys: &dyn Fn(Button) -> String, scene: &mut Scene) {
        hud::draw(self, keys, scene);
    }
}
