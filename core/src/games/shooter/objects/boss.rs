//! A boss enters along a path, then fights in phases chosen by the health that it has left.

use crate::base::hash::Unhashed;
use crate::base::id::{Id, Link};
use crate::base::math::{Motion, Pos, Rect, SubPx, Ticks};
use crate::games::shooter::draw;
use crate::games::shooter::sim::actor::{Actor, Body, Spawn, Touch};
use crate::games::shooter::sim::flight::{self, GLIDE, Patrol};
use crate::games::shooter::sim::level_state::{Gun, LevelData, LevelState};
use crate::model::check::Report;
use crate::model::game;
use crate::model::object::{Context, Placed, Preset};
use crate::model::path::{Path, Track};
use crate::model::weapon::WEAPON;
use crate::scene::{Color, Scene, Sprite};
use crate::schema::appearance::Appearance;
use crate::schema::{CHANCE, Fields, PICTURE, Pair, SOUND, Target, Text, range, speed, ticks};
use crate::sim::event::{EventKind, Events};
use glam::{Vec2, vec2};
use smol_str::SmolStr;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Boss {
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    #[field(label = "Position", default = vec2(400.0, 176.0), spec = Pair::Place)]
    pub at: Vec2,
    /// Flown once. Until it ends, the boss holds fire and cannot be hurt.
    #[field(label = "Entrance", spec = Target::Path("None"))]
    pub entry: Link,
    /// When it appears.
    #[field(spec = ticks(0, 108_000))]
    pub start: Ticks,
    #[field(default = 100, spec = range(1.0, 100_000.0, ""))]
    pub health: u32,
    #[field(default = vec![Phase::default()])]
    pub phases: Vec<Phase>,
    /// For weapons that fire by chance: 1 in (this ÷ the lap, rounded down, + 1) on every tick.
    #[field(default = 50, spec = range(0.0, 100_000.0, ""))]
    pub fire_pace: u32,
    #[field(label = "Look", default = Appearance::new("boss", [200.0, 176.0], [150.0, 140.0]))]
    pub figure: Appearance,
    pub hits: Hits,
    pub roaming: Roaming,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "phase", most = 16)]
pub struct Phase {
    /// It begins when the boss is down to this much health.
    #[field(label = "From health", default = 100.0, spec = range(0.0, 100.0, "%"))]
    pub from: f32,
    /// The path that the boss follows, or none to roam.
    #[field(label = "Movement", spec = Target::Path("Roam"))]
    pub path: Link,
    /// What it fires.
    #[field(default = vec![Some(Id::named("drop"))], spec = WEAPON)]
    pub weapons: Vec<Link>,
    /// A new look for this phase.
    #[field(spec = PICTURE)]
    pub picture: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Hits {
    /// The health that a hit takes.
    #[field(label = "Takes", default = 1, spec = range(1.0, 100_000.0, ""))]
    pub damage: u32,
    /// The points that a hit scores.
    #[field(label = "Scores", default = 2, spec = range(0.0, 100_000.0, ""))]
    pub points: u32,
    /// A hit's chance to be critical. Zero is never.
    #[field(label = "Critical", default = 26, spec = CHANCE)]
    pub critical_one_in: u32,
    /// The health that a critical hit takes.
    #[field(label = "Critical takes", default = 10, spec = range(1.0, 100_000.0, ""))]
    pub critical_damage: u32,
    /// The points that a critical hit scores.
    #[field(label = "Critical scores", default = 15, spec = range(0.0, 100_000.0, ""))]
    pub critical_points: u32,
    /// One of these, at random, is heard at each hit.
    #[field(default = ["grunt_1", "grunt_2", "grunt_3"].map(SmolStr::new).into(), spec = SOUND)]
    pub grunts: Vec<SmolStr>,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Roaming {
    /// The chance, on every tick, to take a new direction and speed.
    #[field(label = "Turn chance", default = 10, spec = CHANCE)]
    pub turn_one_in: u32,
    #[field(default = 1.0, spec = speed(0.0, 40.0))]
    pub slowest: f32,
    #[field(default = 4.0, spec = speed(0.0, 40.0))]
    pub fastest: f32,
    /// How far it stays above the hero.
    #[field(default = 140.0, spec = range(0.0, 4096.0, "px"))]
    pub clearance: f32,
}

impl Boss {
    /// Where the fight begins.
    fn home(&self, cx: Context) -> Vec2 {
        match cx.level.path(self.entry) {
            Some(entry) if entry.relative => {
                self.at + entry.last().zip(entry.first()).map_or(Vec2::ZERO, |(b, a)| b - a)
            }
            Some(entry) => entry.last().unwrap_or(self.at),
            None => cx.level.path(self.pinned_to(cx)).and_then(Path::first).unwrap_or(self.at),
        }
    }

    /// The latest to begin of the phases that this health has reached; else the earliest.
    fn phase_at(&self, health: u32) -> Option<usize> {
        let percent = f64::from(health) * 100.0 / f64::from(self.health);
        let phases = || self.phases.iter().map(|phase| phase.from).enumerate();
        let reached = phases()
            .filter(|(_, from)| percent <= f64::from(*from))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        reached.or_else(|| phases().min_by(|a, b| b.1.total_cmp(&a.1))).map(|(index, _)| index)
    }

    fn first_movement(&self) -> Link {
        self.phases.get(self.phase_at(self.health)?)?.path
    }
}

impl Placed for Boss {
    fn presets(_: &game::Tuning) -> Vec<Preset> {
        vec![Preset::new("Boss", "boss", Self::default())]
    }

    fn bounds(&self, cx: Context) -> Rect {
        Rect::centred(self.home(cx), self.figure.size)
    }

    fn draw_at_rest(&self, cx: Context, scene: &mut Scene) {
        scene.add(self.figure.sprite(self.home(cx)));
    }

    fn stretch(&mut self, to: Rect, cx: Context) {
        self.at += to.centre() - self.home(cx);
        self.figure.resize(to.size());
    }

    fn pinned_to(&self, cx: Context) -> Link {
        flight::absolute(cx, self.entry.or(self.first_movement()))
    }

    fn detours(&self, cx: Context) -> Vec<Track> {
        let tracks = [
            flight::planned(cx, self.entry, self.at),
            flight::planned(cx, self.first_movement(), self.home(cx)),
        ];
        tracks.into_iter().flatten().filter(|track| track.route.is_relative()).collect()
    }

    fn start(&self) -> Option<Ticks> {
        Some(self.start)
    }

    fn check(&self, cx: Context, report: &mut Report) {
        if self.phases.is_empty() {
            report.warning("it has no phases, so it never fires");
        }
        if self.roaming.slowest > self.roaming.fastest {
            report.warning("its slowest roaming is faster than its fastest");
        }
        for (index, phase) in self.phases.iter().enumerate() {
            if self.phases[..index].iter().any(|earlier| earlier.from == phase.from) {
                report.warning(format!(
                    "phase {} begins at the same health as an earlier one, so it is never reached",
                    index + 1
                ));
            }
            if let Some(track) = flight::planned(cx, phase.path, self.home(cx)) {
                flight::check_reach(cx, Some(track), self.at, self.figure.hit_box / 2.0, report);
            }
        }
    }
}

impl Spawn for Boss {
    fn spawn(&self, level_data: &LevelData) -> Box<dyn Actor> {
        let asked = self.phases.get(level_data.setup.phase as usize - 1).or(self.phases.last());
        let health = match asked {
            Some(phase) if level_data.setup.phase > 1 => {
                ((self.health as f32 * phase.from / 100.0) as u32).max(1)
            }
            _ => self.health,
        };
        let entrance = level_data.track(self.entry, self.at);
        let opening = || level_data.track(self.phases.get(self.phase_at(health)?)?.path, self.at);
        let at = entrance.clone().or_else(opening).map_or(self.at, |track| track.at(0));
        Box::new(Fighter {
            settings: Unhashed(Arc::new(self.clone())),
            place: Motion::at(Pos::from_px(at)),
            health,
            phase: None,
            activity: Activity::Waiting(Unhashed(entrance)),
            struck: 0,
            guns: Vec::new(),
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

#[derive(Clone, Hash)]
struct Fighter {
    settings: Unhashed<Arc<Boss>>,
    place: Motion,
    health: u32,
    phase: Option<usize>,
    activity: Activity,
    struck: Ticks,
    guns: Vec<Gun>,
}

impl Fighter {
    fn on_stage(&self) -> bool {
        self.health > 0 && !matches!(self.activity, Activity::Waiting(_))
    }

    fn fighting(&self) -> bool {
        self.on_stage() && !matches!(self.activity, Activity::Entering { .. })
    }

    fn begin_phase(&mut self, level_data: &LevelData) {
        self.phase = self.settings.phase_at(self.health);
        let phase = self.phase.map(|index| &self.settings.phases[index]);
        let weapons = phase.into_iter().flat_map(|phase| &phase.weapons);
        self.guns = weapons.filter_map(|weapon| level_data.gun(*weapon)).collect();
        self.activity =
            match level_data.track(phase.and_then(|phase| phase.path), self.place.now.px()) {
                Some(track) => Activity::Patrolling(Patrol::new(track)),
                None => Activity::Roaming { velocity: Pos::default() },
            };
    }
}

/// The next place of a roaming boss, which turns back from the edges of its range.
fn roam(boss: &Boss, from: Pos, velocity: &mut Pos, state: &mut LevelState) -> Pos {
    let sky = state.level_data.room.sky(&state.level_data.tuning);
    let half = boss.figure.size / 2.0;
    let min = Pos::from_px(half.min(sky.centre()));
    let max = Pos::from_px((sky.max - half - vec2(0.0, boss.roaming.clearance)).max(min.px()));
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
        if self.health == 0 || state.wave_clock < self.settings.start {
            return;
        }
        self.struck = self.struck.saturating_sub(1);
        if let Activity::Waiting(entrance) = &mut self.activity {
            events.emit(EventKind::Warning, self.place.now.px(), "alarm");
            match entrance.take() {
                Some(track) => {
                    self.activity = Activity::Entering { track: Unhashed(track), flown: 0 }
                }
                None => self.begin_phase(&state.level_data),
            }
        }
        let (place, cued) = match &mut self.activity {
            Activity::Waiting(_) => return,
            Activity::Entering { track, flown } => {
                *flown += 1;
                self.place.move_to(Pos::from_px(track.once_at(*flown)));
                if track.first_pass_over(*flown) {
                    self.begin_phase(&state.level_data);
                }
                return;
            }
            Activity::Roaming { velocity } => {
                (roam(&self.settings, self.place.now, velocity, state), false)
            }
            Activity::Patrolling(patrol) => patrol.step(self.place.now, &state.level_data),
        };
        self.place.move_to(place);
        let one_in = self.settings.fire_pace / state.level_data.multiplier + 1;
        let mouth = place.px() + vec2(0.0, self.settings.figure.hit_box.y / 4.0);
        for gun in &mut self.guns {
            state.work(gun, mouth, one_in, cued, events);
        }
    }

    fn bodies(&self, bodies: &mut Vec<Body>) {
        if self.on_stage() {
            bodies.push(Body {
                hit_box: self.settings.figure.hit_box_at(self.place.now),
                part: 0,
                touch: Touch::Hurts,
            });
        }
    }

    fn hit(&mut self, _: usize, state: &mut LevelState, events: &mut Events) -> bool {
        let chin = self.place.now.px() + vec2(0.0, self.settings.figure.hit_box.y / 2.0);
        if !self.fighting() {
            events.emit(EventKind::Deflected, chin, "deflect");
            return true;
        }
        let hits = &self.settings.hits;
        let critical = state.rng.one_in(hits.critical_one_in);
        let (damage, points) = if critical {
            (hits.critical_damage, hits.critical_points)
        } else {
            (hits.damage, hits.points)
        };
        self.health = self.health.saturating_sub(damage);
        self.struck = draw::FLASH;
        events.emit(
            EventKind::Hit,
            chin,
            state.cosmetic.pick(&hits.grunts).cloned().unwrap_or_default(),
        );
        if critical {
            events.emit(EventKind::CriticalHit, chin, "critical");
        }
        state.award(points, chin, events);
        if self.health == 0 {
            events.emit(EventKind::Toppled, self.place.now.px(), "big_explosion");
        } else if self.settings.phase_at(self.health) != self.phase {
            events.emit(EventKind::Warning, self.place.now.px(), "alarm");
            self.begin_phase(&state.level_data);
        }
        self.on_stage()
    }

    fn health(&self) -> u32 {
        self.health
    }

    fn gauge(&self) -> Option<f32> {
        self.fighting().then(|| self.health as f32 / self.settings.health as f32)
    }

    fn draw(&self, blend: f32, scene: &mut Scene) {
        if !self.on_stage() {
            return;
        }
        let (at, figure) = (self.place.blend(blend), &self.settings.figure);
        let mut sprite = draw::foe(figure, at, self.place.step(), self.struck);
        if let Some(phase) = self
            .phase
            .map(|index| &self.settings.phases[index])
            .filter(|phase| !phase.picture.is_empty())
        {
            sprite.picture = phase.picture.clone();
        }
        scene.add(Sprite::glow(at, figure.size.x * 1.8, Color::CORAL.faded(0.3)));
        scene.add(sprite);
        if !self.fighting() {
            let bubble = Sprite::named("shield", at, figure.size.max_element() * 1.2);
            scene.add(Sprite { color: Color::CORAL, ..bubble });
        }
    }
}
