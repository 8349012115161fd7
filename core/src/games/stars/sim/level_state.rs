//! The stars on the moon: how each flies, is swept, fades and is reborn.

use super::broom::Head;
use super::judge::{Judge, JudgedStar, Rules};
use super::physics::{Body, Physics};
use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::games::stars::model::ground::{Barriers, Ground};
use crate::games::stars::model::raster::{self, CENTRE};
use crate::games::stars::{Ink, StarsSettings, Tuning};
use crate::sim::event::{EventKind, Events};
use glam::Vec2;
use std::sync::Arc;

pub const FADES_FOR: Ticks = 150;
pub const EATEN_IN: Ticks = 24;
/// Stars that overlap come back among the others this many a tick, and part this slowly.
const LANDINGS_A_TICK: usize = 5;
const GENTLE_SPEED: f32 = 90.0;
const GENTLE_FOR: Ticks = 90;
/// Slower than this, in pixels a second, a star is resting.
const RESTING: f32 = 12.0;

/// What never changes in a stage of a level.
pub struct LevelData {
    pub moon: StarsSettings,
    pub tuning: Tuning,
    pub rules: Rules,
    pub ground: Arc<Ground>,
    /// Where a star may be reborn, nearest the middle first.
    pub cradles: Vec<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// It waits while `age` is below zero.
    Flying {
        from: Vec2,
        to: Vec2,
        age: i32,
        takes: i32,
    },
    Solid(Body),
    /// It passes through other stars.
    Loose,
    Clinging(Vec2),
    Fading(Ticks),
    Eaten(Ticks),
}

#[derive(Clone, Debug)]
pub struct Star {
    /// Stays the same through its life, for its twinkle.
    pub serial: u32,
    pub ink: Ink,
    pub giant: bool,
    pub at: Vec2,
    pub before: Vec2,
    pub velocity: Vec2,
    pub phase: Phase,
    pub touching: bool,
    /// How long it has rested in another colour's region.
    pub soaked: Ticks,
    /// How the judge has counted it in.
    pub judged: Option<JudgedStar>,
}

impl Star {
    /// Where it is, or will land.
    pub fn destination(&self) -> Vec2 {
        if let Phase::Flying { to, .. } = self.phase { to } else { self.at }
    }

    pub fn is_on_the_ground(&self) -> bool {
        matches!(self.phase, Phase::Solid(_) | Phase::Loose)
    }
}

/// What the skills and spells allow just now.
#[derive(Clone, Copy)]
pub struct Weather {
    pub frozen: bool,
    pub ghostly: bool,
    pub pushing: bool,
    /// The tick whose currents and wind move the stars, unless they are still.
    pub drifts_at: Option<Ticks>,
}

#[derive(Clone)]
pub struct LevelState {
    pub stars: Vec<Star>,
    pub judge: Judge,
    pub physics: Physics,
    issued: u32,
    gentle: Ticks,
}

impl LevelState {
    pub fn new(LevelData { rules, ground, .. }: &LevelData) -> Self {
        Self {
            stars: Vec::new(),
            judge: Judge::new(rules),
            physics: Physics::new(&ground.walls),
            issued: 0,
            gentle: 0,
        }
    }

    pub fn add(&mut self, ink: Ink, giant: bool, at: Vec2, phase: Phase) {
        let (serial, velocity) = (self.issued, Vec2::ZERO);
        self.issued += 1;
        self.stars.push(Star {
            serial,
            ink,
            giant,
            at,
            before: at,
            velocity,
            phase,
            touching: false,
            soaked: 0,
            judged: None,
        });
    }

    pub fn set(&mut self, index: usize, phase: Phase) {
        if let Phase::Solid(body) = std::mem::replace(&mut self.stars[index].phase, phase) {
            self.physics.remove(body);
        }
    }

    fn land(&mut self, index: usize, level_data: &LevelData) {
        let star = &mut self.stars[index];
        let (radius, kind) =
            (level_data.rules.radius(star.giant), level_data.tuning.kind(star.giant));
        star.phase = Phase::Solid(self.physics.add_star(
            star.at,
            radius,
            kind,
            star.giant,
            level_data.tuning.damping,
        ));
    }

    /// The stars are counted in afresh as they next settle.
    pub fn judge_by(&mut self, rules: &Rules) {
        self.judge = Judge::new(rules);
        self.stars.iter_mut().for_each(|star| star.judged = None);
    }

    pub fn stop_dead(&mut self) {
        for star in self.stars.iter_mut().filter(|star| star.velocity != Vec2::ZERO) {
            star.velocity = Vec2::ZERO;
            if let Phase::Solid(body) = star.phase {
                self.physics.set_velocity(body, Vec2::ZERO);
            }
        }
    }

    /// Everything before the physics step. Returns how many stars the broom has newly met.
    pub fn sweep(
        &mut self,
        level_data: &LevelData,
        head: &Head,
        weather: Weather,
        rng: &mut Rng,
    ) -> usize {
        let (pushing, mut met, mut landings) = (weather.pushing && head.down, 0, 0);
        let near = (head.width + 160.0) * (head.width + 160.0);
        self.gentle = self.gentle.saturating_sub(1);
        let drift = weather.drifts_at.and_then(|tick| level_data.ground.drift(tick));
        for index in 0..self.stars.len() {
            let star = &mut self.stars[index];
            star.before = star.at;
            let in_reach = pushing && star.at.distance_squared(head.at) < near;
            let drift = match (&drift, star.judged) {
                (Some(drift), Some(judged)) => drift.at(star.at, judged.cell),
                _ => Vec2::ZERO,
            };
            let asleep = matches!(star.phase, Phase::Solid(_))
                && drift == Vec2::ZERO
                && star.velocity == Vec2::ZERO
                && !star.touching;
            if !star.is_on_the_ground() || (asleep && !in_reach && !weather.ghostly) {
                continue;
            }
            let (kind, was) = (level_data.tuning.kind(star.giant), star.velocity);
            if drift != Vec2::ZERO {
                // As much as damping takes from a star that goes at that speed.
                star.velocity += drift * (level_data.tuning.damping / 60.0 / kind.mass.max(1.0));
            }
            let push = in_reach
                .then(|| head.meets(star.at, level_data.rules.radius(star.giant)))
                .flatten();
            if !std::mem::replace(&mut star.touching, push.is_some()) && push.is_some() {
                star.velocity = level_data.tuning.swept(kind, star.velocity, head.velocity());
                met += 1;
            }
            if (star.giant || push.is_none()) && star.velocity != Vec2::ZERO {
                let gentle = self.gentle > 0 && !pushing;
                star.velocity = star.velocity.clamp_length_max(if gentle {
                    GENTLE_SPEED
                } else {
                    kind.top_speed
                });
            }
            match star.phase {
                Phase::Solid(_) if weather.ghostly || (weather.frozen && push.is_some()) => {
                    self.set(index, Phase::Loose)
                }
                Phase::Solid(body) if star.velocity != was => {
                    self.physics.set_velocity(body, star.velocity)
                }
                Phase::Loose
                    if !weather.ghostly && !weather.frozen && landings < LANDINGS_A_TICK =>
                {
                    // Two stars at one point would not know which way to part.
                    star.at += rng.direction() * 0.5;
                    (landings, self.gentle) = (landings + 1, GENTLE_FOR);
                    self.land(index, level_data);
                }
                _ => {}
            }
            let star = &mut self.stars[index];
            if star.phase == Phase::Loose {
                glide(star, push, weather.frozen, level_data);
            }
        }
        if pushing {
            self.physics.sweep(head.before, head.at, head.facing.perp(), head.width);
        } else {
            self.physics.lift_broom();
        }
        met
    }

    /// Everything after the physics step. Only stars that have changed cell are judged again.
    pub fn settle(
        &mut self,
        level_data: &LevelData,
        head: &Head,
        Weather { frozen, ghostly, .. }: Weather,
        events: &mut Events,
    ) {
        let (mut reborn, ground) = (false, &*level_data.ground);
        for index in 0..self.stars.len() {
            let star = &mut self.stars[index];
            match &mut star.phase {
                Phase::Solid(_) | Phase::Flying { .. } | Phase::Fading(_) if frozen => {}
                Phase::Solid(body) => {
                    (star.at, star.velocity) =
                        self.physics.motion(*body).unwrap_or((star.at, Vec2::ZERO));
                    if star.at == star.before
                        && star.judged.is_some_and(|judged| judged.ink == star.ink)
                    {
                        continue;
                    }
                }
                Phase::Loose => {}
                Phase::Flying { from, to, age, takes } => {
                    *age += 1;
                    let left = 1.0 - (*age).max(0) as f32 / *takes as f32;
                    star.at = to.lerp(*from, left * left * left);
                    if *age >= *takes {
                        self.land(index, level_data);
                    }
                }
                Phase::Clinging(offset) => {
                    star.at = star.at.lerp(head.half_a_second_ago() + *offset, 0.35)
                }
                Phase::Eaten(left) => (*left, star.at) = (*left - 1, star.at.lerp(head.at, 0.15)),
                Phase::Fading(left @ 1..) => {
                    (*left, star.at) =
                        (*left - 1, star.at + star.velocity.clamp_length_max(30.0) / 60.0)
                }
                // One a tick, so that the next finds this one's place taken.
                Phase::Fading(0) if !reborn => {
                    // Never across a wall, or falling off would be a way round it.
                    let (barriers, radius) =
                        (ground.barriers(false), level_data.rules.radius(star.giant));
                    let free = level_data.cradles.iter().find(|at| {
                        barriers.clearance(**at) > radius
                            && !barriers.separate(**at, star.at)
                            && self.judge.is_free(&level_data.rules, **at, star.giant)
                    });
                    star.at = free.copied().unwrap_or(CENTRE);
                    (star.before, star.velocity, reborn) = (star.at, Vec2::ZERO, true);
                    events.emit(EventKind::Twinkle, star.at, "star_born");
                    self.land(index, level_data);
                }
                Phase::Fading(0) => {}
            }
            let (star, barriers) = (&self.stars[index], ground.barriers(ghostly));
            let is_clear =
                |judged: JudgedStar| barriers.is_clear_step(judged.cell, star.at - star.before);
            if !ground.walls.is_empty() && !star.judged.is_some_and(is_clear) {
                self.stop_at_walls(index, barriers);
            }
            let star = &mut self.stars[index];
            if star.is_on_the_ground() && !raster::on_moon(star.at) {
                events.emit(EventKind::Heard, star.at, "star_lost");
                self.set(index, Phase::Fading(FADES_FOR));
            }
            let star = &mut self.stars[index];
            let judged =
                || JudgedStar { cell: raster::cell_at(star.at), ink: star.ink, giant: star.giant };
            let judged = star.is_on_the_ground().then(judged);
            if judged != star.judged {
                self.judge.recount(
                    &level_data.rules,
                    std::mem::replace(&mut star.judged, judged),
                    judged,
                );
            }
        }
        self.stars.retain(|star| star.phase != Phase::Eaten(0));
    }

    /// The broom would squeeze a star through a wall, so the star stays and the broom passes over.
    fn stop_at_walls(&mut self, index: usize, barriers: &Barriers) {
        let star = &mut self.stars[index];
        if !star.is_on_the_ground() || barriers.stop(star.before, star.at).is_none() {
            return;
        }
        let slides = [star.at.with_y(star.before.y), star.at.with_x(star.before.x)];
        let slide = slides.into_iter().find(|to| barriers.stop(star.before, *to).is_none());
        (star.at, star.velocity) = (star.before, Vec2::ZERO);
        match star.phase {
            Phase::Solid(body) => self.physics.put(body, star.at),
            _ => star.at = slide.unwrap_or(star.at),
        }
    }

    /// Lets `ticks` pass for stars that rest in another colour's region.
    pub fn soak(&mut self, level_data: &LevelData, ticks: Ticks, events: &mut Events) {
        for star in self.stars.iter_mut().filter(|star| star.is_on_the_ground() && !star.giant) {
            match level_data.rules.pattern.ink_at(star.at).filter(|ink| *ink != star.ink) {
                None => star.soaked = 0,
                Some(_) if star.velocity.length_squared() > RESTING * RESTING => {}
                Some(ink) => {
                    star.soaked += ticks;
                    if star.soaked >= level_data.tuning.recolour_after {
                        (star.ink, star.soaked) = (ink, 0);
                        events.emit(EventKind::Twinkle, star.at, "");
                    }
                }
            }
        }
    }
}

/// Moves a star that collides with nothing but the broom.
fn glide(star: &mut Star, push: Option<Vec2>, frozen: bool, level_data: &LevelData) {
    match push {
        Some(push) if !star.giant => star.at += push,
        _ if frozen && push.is_none() => star.velocity = Vec2::ZERO,
        _ => star.at += star.velocity / 60.0,
    }
    star.velocity /= 1.0 + level_data.tuning.damping / 60.0;
    if star.velocity.length_squared() < 1.0 {
        star.velocity = Vec2::ZERO;
    }
}
