//! Each rule of the shooter, played out on a small room.

mod boss;
mod boss_parts;
mod crowds;
mod free_hero;
mod hero;
mod options;
mod random;
mod ranks;
mod safety;
mod stage;
mod steps;
mod waves;
mod weapons;

use super::objects::*;
use super::*;
use crate::base::id::{Id, Link};
use crate::base::math::Ticks;
use crate::games::Typed;
use crate::games::registry::Object;
use crate::games::shooter::FIRE_BUTTON;
use crate::model::game;
use crate::model::level::{Level, Settings};
use crate::model::path::{End, Path, Point};
use crate::model::weapon::{Pattern, Timing, Weapon};
use crate::scene::{Item, Scene};
use crate::sim::button::Button;
use crate::sim::event::{Event, EventKind, Events};
use crate::sim::input::Input;
use crate::sim::setup::Setup;
use crate::sim::simulation::{Simulation, Status};
use glam::{Vec2, vec2};

const IDLE: Input = Input::NONE;
const LEFT: Input = IDLE.with(Button::LEFT);
const RIGHT: Input = IDLE.with(Button::RIGHT);
const FIRE: Input = IDLE.with(FIRE_BUTTON);
const PATH: Link = Some(Id::named("path"));

/// A room in which nothing marches or fires unless a test says so.
#[derive(Clone)]
struct Plan {
    room: ShooterSettings,
    tuning: Tuning,
    setup: Setup,
    objects: Vec<(Id, Object)>,
}

fn room() -> Plan {
    let room = ShooterSettings { speed: 0.0, fire_one_in: 0, ..ShooterSettings::default() };
    Plan { room, tuning: Tuning::default(), setup: Setup::default(), objects: Vec::new() }
}

fn pebble(x: f32, y: f32) -> Formation {
    Formation::of_one(Id::named("pebble"), vec2(x, y))
}

fn line(from: Vec2, to: Vec2, speed: f32) -> Path {
    Path { speed, ..Path::through([from, to].map(Point::corner)) }
}

impl Plan {
    fn with(mut self, object: impl Into<Object>) -> Self {
        let id = Id::try_from(crate::format_smolstr!("o{}", self.objects.len())).unwrap();
        self.objects.push((id, object.into()));
        self
    }

    fn with_path(mut self, path: Path) -> Self {
        self.objects.push((PATH.unwrap(), path.into()));
        self
    }

    /// An enemy out of the way, so that the room is not won.
    fn with_bystander(self) -> Self {
        self.with(pebble(60.0, 60.0))
    }

    fn set(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn weapon(&mut self, name: &'static str) -> &mut Weapon {
        self.tuning.weapons.get_mut(Id::named(name)).unwrap()
    }

    fn files(&self) -> (Level, game::Tuning) {
        let objects = self.objects.iter().cloned().collect();
        let level = Level { objects, ..Level::new("", Settings::Shooter(self.room.clone())) };
        (level, game::Tuning::Shooter(self.tuning.clone()))
    }

    fn start(self) -> Run {
        let (level, tuning) = self.files();
        Run {
            world: ShooterWorld::start(Typed::of(&level, &tuning).unwrap(), &self.setup),
            events: Vec::new(),
        }
    }

    fn problems(&self) -> String {
        let (level, tuning) = self.files();
        let mut problems = crate::model::check::level(&level, &tuning, &|_, _| true);
        let game = game::Game { tuning, ..game::Game::new(level.kind(), "") };
        problems
            .extend(game.check_levels(Default::default()).into_iter().map(|(_, problem)| problem));
        Vec::from_iter(problems.into_iter().map(|problem| problem.message)).join("\n")
    }
}

/// A still room as its files spell it: what is in the tuning, the settings and the objects.
fn written(tuning: &str, settings: &str, objects: &str) -> Plan {
    fn read<T: serde::de::DeserializeOwned>(text: String) -> T {
        crate::base::format::from_ron("test", &text).unwrap()
    }
    let objects: crate::base::table::Table<Object> = read(format!("{{{objects}}}"));
    Plan {
        room: read(format!(
            "(fire_one_in: 0, {}{settings})",
            if settings.contains("speed:") { "" } else { "speed: 0.0, " }
        )),
        tuning: read(format!("({tuning})")),
        setup: Setup::default(),
        objects: objects.iter().map(|(id, object)| (id, object.clone())).collect(),
    }
}

/// One enemy out of the way, so that the room is not won.
const BYSTANDER: &str =
    r#""z": Formation(at: (40.0, 40.0), size: (56.0, 48.0), columns: 1, rows: 1)"#;
/// The fields of a formation of one.
const ONE: &str = "size: (56.0, 48.0), columns: 1, rows: 1";

struct Run {
    world: ShooterWorld,
    events: Vec<(Ticks, Event)>,
}

impl Run {
    fn hold(&mut self, input: Input, ticks: Ticks) -> &mut Self {
        for _ in 0..ticks {
            let mut events = Events::default();
            self.world.step(&[input], &mut events);
            self.events.extend(events.0.into_iter().map(|event| (self.world.tick(), event)));
        }
        self
    }

    fn wait(&mut self, ticks: Ticks) -> &mut Self {
        self.hold(IDLE, ticks)
    }

    fn until(&mut self, input: Input, done: impl Fn(&Self) -> bool) -> &mut Self {
        while !done(self) {
            assert!(
                self.world.tick() < 100_000 && self.world.status() == Status::Running,
                "it never happened"
            );
            self.hold(input, 1);
        }
        self
    }

    fn hero(&self) -> Vec2 {
        self.world.state.heroes[0].place.now.px()
    }

    fn foes(&self) -> Vec<Vec2> {
        self.world.bodies().iter().map(|(_, body)| body.hit_box.centre()).collect()
    }

    fn bullets(&self) -> Vec<(Vec2, Vec2)> {
        let bullets = self.world.state.bullets.iter();
        bullets.map(|bullet| (bullet.place.now.px(), bullet.velocity.px())).collect()
    }

    fn times(&self, kind: EventKind) -> Vec<Ticks> {
        self.events.iter().filter(|(_, event)| event.kind == kind).map(|(tick, _)| *tick).collect()
    }

    fn count(&self, kind: EventKind) -> usize {
        self.times(kind).len()
    }

    fn display(&self) -> Vec<Item> {
        let mut scene = Scene::new(vec2(800.0, 600.0), 0.0);
        self.world.draw_display(&|_| String::new(), &mut scene);
        scene.items
    }
}

/// Fails unless `seen` of `trials` is within four standard deviations of a chance of 1 in `n`.
fn assert_one_in(n: f64, seen: usize, trials: usize) {
    let expected = trials as f64 / n;
    let deviation = (expected * (1.0 - 1.0 / n)).sqrt();
    assert!(
        (seen as f64 - expected).abs() < 4.0 * deviation,
        "saw {seen}, expected about {expected}"
    );
}
