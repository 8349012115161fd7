//! A boss in play. Its health alone says which phase it is in, so ending a phase takes health.

use super::{Boss, Part, Phase, Role};
use crate::base::hash::Unhashed;
use crate::base::math::{HitBox, Motion, Pos, SubPx, TICKS_PER_SECOND, Ticks};
use crate::games::shooter::sim::actor::{Actor, Body, Gauge, Spawn, Touch};
use crate::games::shooter::sim::flight::{GLIDE, Patrol};
use crate::games::shooter::sim::gun::Gun;
use crate::games::shooter::sim::level_data::LevelData;
use crate::games::shooter::sim::level_state::LevelState;
use crate::games::shooter::sim::schedule::{Fate, Wave, WaveContext};
use crate::games::shooter::{Way, draw};
use crate::model::path::Track;
use crate::scene::{Color, Scene, Sprite};
use crate::sim::event::{EventKind, Events};
use glam::Vec2;
use std::sync::Arc;

/// How long a phase with no time limit is taken to last, in the plan and in a preview.
const EXPECTED: Ticks = 15 * TICKS_PER_SECOND;

impl Phase {
    fn expected_length(&self) -> Ticks {
        if self.lasts > 0 { self.lasts } else { EXPECTED }
    }
}

impl Spawn for Boss {
    fn spawn(&self, level_data: &LevelData) -> Box<dyn Actor> {
        let asked = self.phases.get(level_data.setup.phase as usize - 1).or(self.phases.last());
        let asked = asked.filter(|_| level_data.setup.phase > 1);
        let health = asked.map_or(self.health, |phase| self.health_in(phase));
        let entrance = level_data.track(self.entry, self.at);
        let opening = || level_data.track(self.phases.get(self.phase_at(health)?)?.path, self.at);
        let at = entrance.clone().or_else(opening).map_or(self.at, |track| track.at(0));
        let attach = |part: &Part| {
            let mut earlier = self
                .phases
                .iter()
                .filter(|phase| asked.is_some_and(|asked| phase.from > asked.from));
            let is_lost =
                part.role != Role::WeakPoint && earlier.any(|phase| phase.is_ended_by(part));
            Attached {
                health: if is_lost { 0 } else { part.health },
                struck: 0,
                guns: level_data.guns(&part.weapons),
            }
        };
        Box::new(Fighter {
            settings: Unhashed(Arc::new(self.clone())),
            faces: level_data.room.faces,
            place: Motion::at(Pos::from_px(at)),
            health,
            phase: None,
            phase_age: 0,
            activity: Activity::Waiting(Unhashed(entrance)),
            struck: 0,
            guns: Vec::new(),
            parts: self.parts.iter().map(attach).collect(),
            has_left: false,
        })
    }

    fn wave(&self, cx: WaveContext) -> Option<Wave> {
        let (mut length, mut phases) = (cx.pass(self.entry), Vec::new());
        for index in self.phase_order() {
            phases.push((length, index));
            length += self.phases[index].expected_length();
        }
        let wave = Wave::new(&self.cue, self.start, length.max(EXPECTED / 15), Fate::Stays);
        Some(Wave {
            is_boss: true,
            stops_scroll: self.stops_scroll && cx.room.scrolls(),
            phases,
            ..wave
        })
    }
}

#[derive(Clone, Hash)]
enum Activity {
    Waiting(Unhashed<Option<Track>>),
    Entering { track: Unhashed<Track>, flown: Ticks },
    Roaming { velocity: Pos },
    Patrolling(Patrol),
}

/// A part in play.
#[derive(Clone, Hash)]
struct Attached {
    health: u32,
    struck: Ticks,
    guns: Vec<Gun>,
}

#[derive(Clone, Hash)]
struct Fighter {
    settings: Unhashed<Arc<Boss>>,
    faces: Way,
    place: Motion,
    health: u32,
    phase: Option<usize>,
    phase_age: Ticks,
    activity: Activity,
    struck: Ticks,
    guns: Vec<Gun>,
    parts: Vec<Attached>,
    has_left: bool,
}

impl Fighter {
    fn on_stage(&self) -> bool {
        self.health > 0 && !matches!(self.activity, Activity::Waiting(_))
    }

    fn fighting(&self) -> bool {
        self.on_stage() && !matches!(self.activity, Activity::Entering { .. })
    }

    fn current(&self) -> Option<&Phase> {
        self.settings.phases.get(self.phase?)
    }

    /// The parts that are left, with their numbers as bodies.
    fn standing(&self) -> impl Iterator<Item = (usize, &Part, &Attached)> {
        let all = (1..).zip(self.settings.parts.iter().zip(&self.parts));
        all.map(|(number, (part, it))| (number, part, it)).filter(|(.., it)| it.health > 0)
    }

    fn is_shielded(&self) -> bool {
        !self.fighting() || self.standing().any(|(_, part, _)| part.role == Role::Shield)
    }

    /// Whether hits do nothing to a part, or with none to the boss's own body.
    fn is_armoured(&self, part: Option<&Part>) -> bool {
        let has_weak_point = || self.settings.parts.iter().any(|part| part.role == Role::WeakPoint);
        match part.map(|part| part.role) {
            None => self.is_shielded() || (self.settings.armoured && has_weak_point()),
            Some(Role::WeakPoint) => self.is_shielded(),
            Some(Role::Gun | Role::Shield) => !self.fighting(),
        }
    }

    fn begin_phase(&mut self, state: &mut LevelState, events: &mut Events) {
        (self.phase, self.phase_age) = (self.settings.phase_at(self.health), 0);
        let (phase, level_data) =
            (self.phase.map(|index| &self.settings.phases[index]), &state.level_data);
        self.guns = level_data.guns(phase.map_or(&[], |phase| &phase.weapons));
        self.activity =
            match level_data.track(phase.and_then(|phase| phase.path), self.place.now.px()) {
                Some(track) => Activity::Patrolling(Patrol::new(track)),
                None => Activity::Roaming { velocity: Pos::default() },
            };
        if phase.is_some_and(|phase| phase.clears) {
            state.clear_bullets(events);
        }
    }

    /// The health at which the next phase begins, unless this is the last.
    fn next_health(&self) -> Option<u32> {
        let healths = self.settings.phases.iter().map(|phase| self.settings.health_in(phase));
        healths
            .filter(|health| *health < self.health && self.settings.phase_at(*health) != self.phase)
            .max()
    }

    /// Its health falls to this, with all that follows from that.
    fn wear_down_to(&mut self, health: u32, state: &mut LevelState, events: &mut Events) {
        let at = self.place.now.px();
        self.health = health;
        if health == 0 {
            let parts = self.standing().map(|(_, part, _)| at + part.offset);
            parts.for_each(|at| events.emit(EventKind::Destroyed, at, ""));
            events.emit(EventKind::Toppled, at, "big_explosion");
            state.award(self.settings.bounty, at, events);
            state.drop_pickups(self.settings.drops.iter().copied(), at);
        } else if self.settings.phase_at(health) != self.phase {
            events.emit(EventKind::Warning, at, "alarm");
            self.begin_phase(state, events);
        }
    }

    /// Ends the phase if its part is lost or its time is up.
    fn review_phase(&mut self, state: &mut LevelState, events: &mut Events) {
        let Some(phase) = self.current() else { return };
        let mut parts = self.settings.parts.iter().zip(&self.parts);
        let has_lost_part = parts.any(|(part, it)| it.health == 0 && phase.is_ended_by(part));
        let is_out_of_time = phase.lasts > 0 && self.phase_age >= phase.lasts;
        if has_lost_part || is_out_of_time {
            match self.next_health() {
                None if !has_lost_part => self.dismiss(),
                next => self.wear_down_to(next.unwrap_or(0), state, events),
            }
        }
    }

    fn hit_boss(&mut self, hits: u32, at: Vec2, state: &mut LevelState, events: &mut Events) {
        let settings = &self.settings.hits;
        let critical = state.rng.one_in(settings.critical_one_in);
        let (damage, points) = match critical {
            true => (settings.critical_damage, settings.critical_points),
            false => (settings.damage, settings.points),
        };
        self.struck = draw::FLASH;
        events.emit(
            EventKind::Hit,
            at,
            state.cosmetic.pick(&settings.grunts).cloned().unwrap_or_default(),
        );
        if critical {
            events.emit(EventKind::CriticalHit, at, "critical");
        }
        state.award(points, at, events);
        self.wear_down_to(self.health.saturating_sub(damage.saturating_mul(hits)), state, events);
    }

    /// The box of a part. One that lies within the boss reaches to its front, where shots meet it.
    fn hit_box_of(&self, part: &Part) -> HitBox {
        let middle = self.place.now + Pos::from_px(part.offset);
        let (mut own, body) =
            (part.figure.hit_box_at(middle), self.settings.figure.hit_box_at(self.place.now));
        if body.overlaps(&HitBox::around(middle, Pos::ZERO)) {
            match self.faces {
                Way::Up => own.max.y = own.max.y.max(body.max.y + SubPx(1)),
                Way::Right => own.min.x = own.min.x.min(body.min.x - SubPx(1)),
            }
        }
        own
    }
}

/// The next place of a roaming boss, which turns back from the edges of its range.
fn roam(boss: &Boss, from: Pos, velocity: &mut Pos, state: &mut LevelState) -> Pos {
    let sky = state.level_data.room.sky(&state.level_data.tuning);
    let half = boss.figure.size / 2.0;
    let clearance = state.level_data.room.faces.down() * boss.roaming.clearance;
    let min = Pos::from_px((sky.min + half - clearance.min(Vec2::ZERO)).min(sky.centre()));
    let max = Pos::from_px((sky.max - half - clearance.max(Vec2::ZERO)).max(min.px()));
    let within = |pos: Pos| Pos { x: pos.x.min(max.x).max(min.x), y: pos.y.min(max.y).max(min.y) };
    if within(from) != from {
        return from.toward(within(from), GLIDE);
    }
    if state.rng.one_in(boss.roaming.turn_one_in) {
        let speed = state.rng.between(boss.roaming.slowest, boss.roaming.fastest);
        *velocity = Pos::from_px(state.rng.direction() * speed);
    }
    let (free, next) = (from + *velocity, within(from + *velocity));
    let bounce = |speed: SubPx, stopped: bool| if stopped { -speed } else { speed };
    *velocity =
        Pos { x: bounce(velocity.x, next.x != free.x), y: bounce(velocity.y, next.y != free.y) };
    next
}

impl Actor for Fighter {
    fn step(&mut self, state: &mut LevelState, events: &mut Events) {
        if self.fighting() {
            self.review_phase(state, events);
        }
        if self.health == 0 {
            return;
        }
        self.struck = self.struck.saturating_sub(1);
        if let Activity::Waiting(entrance) = &mut self.activity {
            events.emit(EventKind::Warning, self.place.now.px(), "alarm");
            match entrance.take() {
                Some(track) => {
                    self.activity = Activity::Entering { track: Unhashed(track), flown: 0 }
                }
                None => self.begin_phase(state, events),
            }
        }
        let (place, cued) = match &mut self.activity {
            Activity::Waiting(_) => return,
            Activity::Entering { track, flown } => {
                *flown += 1;
                self.place.move_to(Pos::from_px(track.once_at(*flown)));
                if track.first_pass_over(*flown) {
                    self.begin_phase(state, events);
                }
                return;
            }
            Activity::Roaming { velocity } => {
                (roam(&self.settings, self.place.now, velocity, state), false)
            }
            Activity::Patrolling(patrol) if patrol.has_left() => return self.dismiss(),
            Activity::Patrolling(patrol) => patrol.step(self.place.now, &state.level_data),
        };
        self.place.move_to(place);
        self.phase_age += 1;
        let one_in = self.settings.fire_pace / state.level_data.multiplier + 1;
        let mouth = place.px() + self.faces.down() * self.settings.figure.hit_box / 4.0;
        for gun in &mut self.guns {
            state.step_gun(gun, mouth, one_in, cued, events);
        }
        for (part, it) in
            self.settings.parts.iter().zip(&mut self.parts).filter(|(_, it)| it.health > 0)
        {
            it.struck = it.struck.saturating_sub(1);
            it.guns.iter_mut().for_each(|gun| {
                state.step_gun(gun, place.px() + part.offset, one_in, cued, events)
            });
        }
    }

    fn bodies(&self, bodies: &mut Vec<Body>) {
        if self.on_stage() {
            let body = |hit_box, number, part| Body {
                hit_box,
                part: number,
                touch: Touch::Hurts,
                is_armoured: self.is_armoured(part),
            };
            bodies.push(body(self.settings.figure.hit_box_at(self.place.now), 0, None));
            bodies.extend(
                self.standing()
                    .map(|(number, part, _)| body(self.hit_box_of(part), number, Some(part))),
            );
        }
    }

    fn hit(
        &mut self,
        number: usize,
        hits: u32,
        state: &mut LevelState,
        events: &mut Events,
    ) -> bool {
        let settings = self.settings.clone();
        let part = number.checked_sub(1).map(|index| &settings.parts[index]);
        let chin = self.faces.down() * settings.figure.hit_box / 2.0;
        let at = self.place.now.px() + part.map_or(chin, |part| part.offset);
        if self.is_armoured(part) {
            events.emit(EventKind::Deflected, at, "deflect");
            return self.health > 0;
        }
        let Some(part) = part else {
            self.hit_boss(hits, at, state, events);
            return self.on_stage();
        };
        let it = &mut self.parts[number - 1];
        it.struck = draw::FLASH;
        if part.role == Role::WeakPoint {
            self.hit_boss(hits.saturating_mul(part.weakness), at, state, events);
            return self.on_stage();
        }
        it.health = it.health.saturating_sub(hits);
        if it.health > 0 {
            events.emit(EventKind::Hit, at, "hit");
            return true;
        }
        events.emit(EventKind::Toppled, at, "big_explosion");
        state.award(part.points, at, events);
        state.drop_pickups(part.drops.iter().copied(), at);
        false
    }

    fn health(&self) -> u32 {
        if self.health == 0 {
            0
        } else {
            self.health + self.parts.iter().map(|it| it.health).sum::<u32>()
        }
    }

    fn dismiss(&mut self) {
        self.has_left |= std::mem::take(&mut self.health) > 0;
    }

    fn has_escaped(&self) -> bool {
        self.has_left
    }

    fn step_preview(&mut self, state: &mut LevelState) {
        let settings = self.settings.clone();
        let phase = self.phase.map(|index| &settings.phases[index]).filter(|_| self.fighting());
        let is_due = |phase: &&Phase| self.phase_age >= phase.expected_length();
        if let Some(phase) = phase.filter(is_due)
            && let Some(next) = self.next_health()
        {
            let lost = settings
                .parts
                .iter()
                .zip(&mut self.parts)
                .filter(|(part, _)| phase.is_ended_by(part));
            lost.for_each(|(_, it)| it.health = 0);
            self.wear_down_to(next, state, &mut Events::default());
        }
    }

    fn phase(&self) -> Option<usize> {
        self.phase
    }

    fn gauge(&self) -> Option<Gauge> {
        let (boss, phase) = (&self.settings, self.current());
        self.fighting().then(|| Gauge {
            share: self.health as f32 / boss.health as f32,
            title: boss.title.clone(),
            phase: phase.map(|phase| phase.name.clone()).unwrap_or_default(),
            marks: boss
                .phase_order()
                .iter()
                .skip(1)
                .map(|index| boss.phases[*index].from / 100.0)
                .collect(),
            time_left: phase
                .filter(|phase| phase.lasts > 0)
                .map(|phase| phase.lasts.saturating_sub(self.phase_age)),
        })
    }

    fn draw(&self, blend: f32, scene: &mut Scene) {
        if !self.on_stage() {
            return;
        }
        let (at, figure) = (self.place.blend(blend), &self.settings.figure);
        // One with parts stays level, or it would lean away from them.
        let step = if self.parts.is_empty() { self.place.step() } else { Vec2::ZERO };
        let mut sprite = draw::foe(figure, at, step, self.faces, self.struck);
        if let Some(phase) = self.current().filter(|phase| !phase.picture.is_empty()) {
            sprite.picture = phase.picture.clone();
        }
        let draw_parts = |behind: bool, scene: &mut Scene| {
            for (_, part, it) in self.standing().filter(|(_, part, _)| part.behind == behind) {
                scene.add(draw::foe(
                    &part.figure,
                    at + part.offset,
                    Vec2::ZERO,
                    self.faces,
                    it.struck,
                ));
            }
        };
        scene.add(Sprite::glow(at, figure.size.x * 1.8, Color::CORAL.faded(0.3)));
        draw_parts(true, scene);
        scene.add(sprite);
        draw_parts(false, scene);
        for (_, part, it) in self.standing() {
            draw::health_bar(
                at + part.offset,
                &part.figure,
                it.health as f32 / part.health as f32,
                scene,
            );
        }
        if self.is_shielded() {
            let bubble = Sprite::named("shield", at, figure.size.max_element() * 1.2);
            scene.add(Sprite { color: Color::CORAL, ..bubble });
        }
    }
}
