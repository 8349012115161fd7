//! A tough enemy that patrols a path above the ranks and fires aimed shots.

use crate::base::hash::Unhashed;
use crate::base::id::{Id, Link};
use crate::base::math::{Motion, Pos, Rect, Ticks};
use crate::games::shooter::sim::actor::{Actor, Body, Spawn, Touch};
use crate::games::shooter::sim::flight::{self, Patrol};
use crate::games::shooter::sim::gun::Gun;
use crate::games::shooter::sim::level_data::LevelData;
use crate::games::shooter::sim::level_state::LevelState;
use crate::games::shooter::sim::schedule::{Fate, Wave, WaveContext, fight_for, is_prompt};
use crate::games::shooter::{Pickup, Way, draw};
use crate::model::check::Report;
use crate::model::game;
use crate::model::object::{Context, Placed, Preset};
use crate::model::path::{End, Path, Point, Route, Track};
use crate::model::plan::{Cue, LONGEST};
use crate::model::weapon::WEAPON;
use crate::scene::Scene;
use crate::schema::appearance::Appearance;
use crate::schema::{CHANCE, Fields, Pair, SOUND, Target, Text, range, ticks};
use crate::sim::event::{EventKind, Events};
use glam::{Vec2, vec2};
use smol_str::SmolStr;
use std::sync::Arc;

/// Its pace from wall to wall when it has no path.
const STROLL: f32 = 1.5;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct MiniBoss {
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    #[field(label = "Position", default = vec2(400.0, 80.0), spec = Pair::Place)]
    pub at: Vec2,
    /// The path that it patrols.
    #[field(label = "Patrol", spec = Target::Path("Wall to wall"))]
    pub path: Link,
    /// What it waits for.
    #[field(label = "Comes")]
    pub cue: Cue,
    /// How long after that it appears.
    #[field(label = "Delay", spec = ticks(0, LONGEST))]
    pub start: Ticks,
    /// What it fires.
    #[field(default = vec![Some(Id::named("aimed"))], spec = WEAPON)]
    pub weapons: Vec<Link>,
    /// For weapons that fire by chance: the chance on every tick.
    #[field(label = "Fire chance", default = 90, spec = CHANCE)]
    pub fire_one_in: u32,
    #[field(default = 50, spec = range(1.0, 100_000.0, ""))]
    pub health: u32,
    /// The health that a hit takes.
    #[field(label = "A hit takes", default = 5, spec = range(1.0, 100_000.0, ""))]
    pub damage: u32,
    /// The points that a hit scores.
    #[field(label = "A hit scores", default = 2, spec = range(0.0, 100_000.0, ""))]
    pub points: u32,
    /// It leaves these.
    pub drops: Vec<Pickup>,
    /// Heard at each hit.
    #[field(label = "Hit sound", default = "hit", spec = SOUND)]
    pub sound: SmolStr,
    #[field(label = "Look", default = Appearance::new("mini_boss", [104.0, 88.0], [80.0, 64.0]))]
    pub figure: Appearance,
}

impl MiniBoss {
    fn home(&self, cx: Context) -> Vec2 {
        cx.level.path(self.pinned_to(cx)).and_then(Path::first).unwrap_or(self.at)
    }

    fn wall_to_wall(&self, level_data: &LevelData) -> Option<Track> {
        let (across, size) = (level_data.room.faces.across(), level_data.room.size);
        let (half, ahead) = (self.figure.size / 2.0, self.at * (1.0 - across));
        let places = [self.at, size - half, half].map(|at| Point::corner(at * across + ahead));
        let path = Path { speed: STROLL, closed: true, end: End::Loop, ..Path::through(places) };
        Some(Track::new(Arc::new(Route::new(&path)?), self.at))
    }
}

impl Placed for MiniBoss {
    fn presets(_: &game::Tuning) -> Vec<Preset> {
        let ringed = Self {
            figure: Appearance::new("ringed", [120.0, 88.0], [76.0, 64.0]),
            ..Self::default()
        };
        vec![
            Preset::new("Mini-boss", "mini_boss", Self::default()),
            Preset::new("Ringed", "ringed", ringed),
        ]
    }

    fn bounds(&self, cx: Context) -> Rect {
        Rect::centred(self.home(cx), self.figure.size)
    }

    fn draw_at_rest(&self, cx: Context, scene: &mut Scene) {
        scene.add(self.figure.sprite(self.home(cx)));
    }

    fn stretch(&mut self, to: Rect, _: Context) {
        self.at = to.centre();
        self.figure.resize(to.size());
    }

    fn pinned_to(&self, cx: Context) -> Link {
        flight::absolute(cx, self.path)
    }

    fn detours(&self, cx: Context) -> Vec<Track> {
        flight::planned(cx, self.path, self.at)
            .filter(|track| track.route.is_relative())
            .into_iter()
            .collect()
    }

    fn end_for(&self, path: Id, cx: Context) -> Option<End> {
        if flight::leads_out(cx, path) { Some(End::Leave) } else { flight::patrol_end(cx, path) }
    }

    fn check(&self, cx: Context, report: &mut Report) {
        let track = flight::planned(cx, self.path, self.at);
        flight::check_reach(cx, track, self.at, self.figure.hit_box / 2.0, report);
    }
}

impl Spawn for MiniBoss {
    fn spawn(&self, level_data: &LevelData) -> Box<dyn Actor> {
        let patrol = level_data
            .track(self.path, self.at)
            .or_else(|| self.wall_to_wall(level_data))
            .map(Patrol::new);
        Box::new(Patroller {
            place: Motion::at(patrol.as_ref().map_or(Pos::from_px(self.at), Patrol::start)),
            patrol,
            health: self.health,
            age: if is_prompt(&self.cue, self.start) { draw::APPEARS_IN } else { 0 },
            struck: 0,
            guns: level_data.guns(&self.weapons),
            has_left: false,
            faces: level_data.room.faces,
            settings: Unhashed(Arc::new(self.clone())),
        })
    }

    fn wave(&self, cx: WaveContext) -> Option<Wave> {
        let (length, fate) = match cx.is_left_by(self.path) {
            true => (cx.pass(self.path) + 1, Fate::Leaves),
            false => (fight_for(self.health / self.damage), Fate::Stays),
        };
        Some(Wave::new(&self.cue, self.start, length, fate))
    }
}

#[derive(Clone, Hash)]
struct Patroller {
    settings: Unhashed<Arc<MiniBoss>>,
    faces: Way,
    place: Motion,
    patrol: Option<Patrol>,
    health: u32,
    /// Zero until it appears.
    age: Ticks,
    struck: Ticks,
    guns: Vec<Gun>,
    has_left: bool,
}

impl Patroller {
    fn on_stage(&self) -> bool {
        self.age > 0 && self.health > 0
    }
}

impl Actor for Patroller {
    fn step(&mut self, state: &mut LevelState, events: &mut Events) {
        if self.health == 0 {
            return;
        }
        self.age += 1;
        self.struck = self.struck.saturating_sub(1);
        let Some(patrol) = &mut self.patrol else { return };
        let (place, cued) = patrol.step(self.place.now, &state.level_data);
        self.place.move_to(place);
        if patrol.has_left() {
            return self.dismiss();
        }
        for gun in &mut self.guns {
            state.step_gun(gun, place.px(), self.settings.fire_one_in, cued, events);
        }
    }

    fn bodies(&self, bodies: &mut Vec<Body>) {
        if self.on_stage() {
            bodies.push(Body {
                hit_box: self.settings.figure.hit_box_at(self.place.now),
                part: 0,
                touch: Touch::Hurts,
                is_armoured: false,
            });
        }
    }

    fn hit(&mut self, _: usize, hits: u32, state: &mut LevelState, events: &mut Events) -> bool {
        let at = self.place.now.px();
        self.health = self.health.saturating_sub(self.settings.damage.saturating_mul(hits));
        self.struck = draw::FLASH;
        events.emit(
            EventKind::Hit,
            at + vec2(0.0, self.settings.figure.hit_box.y / 2.0),
            self.settings.sound.clone(),
        );
        state.award(self.settings.points, at, events);
        if self.health == 0 {
            events.emit(EventKind::Toppled, at, "big_explosion");
            state.drop_with_luck(&self.settings.drops, at);
        }
        self.on_stage()
    }

    fn health(&self) -> u32 {
        self.health
    }

    fn dismiss(&mut self) {
        self.has_left |= std::mem::take(&mut self.health) > 0;
    }

    fn has_escaped(&self) -> bool {
        self.has_left
    }

    fn draw(&self, blend: f32, scene: &mut Scene) {
        if !self.on_stage() {
            return;
        }
        let (at, figure) = (self.place.blend(blend), &self.settings.figure);
        let mut sprite = draw::foe(figure, at, self.place.step(), self.faces, self.struck);
        sprite.scale *= draw::grown(self.age);
        scene.add(sprite);
        draw::health_bar(at, figure, self.health as f32 / self.settings.health as f32, scene);
    }
}
