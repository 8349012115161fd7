//! Each rule of the star game, played out on a small moon.

mod bot;
mod editing;
mod ground;
mod powers;
mod sweeping;
mod winning;

use super::objects::{Band, BandKind, Shape, Spot, SpotKind};
use super::sim::level_state::Phase;
use super::*;
use crate::base::id::Id;
use crate::base::math::Ticks;
use crate::games::Typed;
use crate::games::stars::buttons;
use crate::model::game;
use crate::model::level::{Level, Settings};
use crate::model::path::{End, Path, Point};
use crate::sim::button::Button;
use crate::sim::event::{Event, Events};
use crate::sim::input::Input;
use crate::sim::setup::Setup;
use crate::sim::simulation::{Simulation, Status};
use glam::{Vec2, vec2};

const SWEEP: Input = Input::NONE.with(buttons::SWEEP);

fn disc(x: f32, y: f32, radius: f32, ink: Ink) -> Shape {
    Shape { at: CENTRE + vec2(x, y), size: Vec2::splat(2.0 * radius), ink, ..Shape::default() }
}

/// With stars fitted to it, and then whatever `change` does.
fn level(shapes: &[Shape], change: impl FnOnce(&mut StarsSettings)) -> Level {
    let objects =
        shapes.iter().zip(["a", "b", "c"]).map(|(shape, id)| (Id::named(id), shape.clone().into()));
    let mut level = Level {
        objects: objects.collect(),
        ..Level::new("", Settings::Stars(StarsSettings::default()))
    };
    let mut moon = StarsSettings::default();
    moon.fit(&Pattern::of(&level), &Tuning::default());
    change(&mut moon);
    level.settings = Settings::Stars(moon);
    level
}

fn with_spot(mut level: Level, kind: SpotKind, at: Vec2, radius: f32) -> Level {
    let spot = Spot { kind, at: CENTRE + at, radius, ..Spot::default() };
    level.objects.insert(Id::named(["a1", "a2", "a3", "a4"][kind as usize]), spot.into());
    level
}

fn with_band(mut level: Level, kind: BandKind, ends: [Vec2; 2]) -> Level {
    let path = Path::through(ends.map(|at| Point::corner(CENTRE + at)));
    level.objects.insert(Id::named("line"), Path { end: End::Loop, speed: 6.0, ..path }.into());
    level.objects.insert(Id::named("band"), Band::new(kind, Id::named("line")).into());
    level
}

fn moon_mut(level: &mut Level) -> &mut StarsSettings {
    let Settings::Stars(moon) = &mut level.settings else { unreachable!() };
    moon
}

fn problems(level: &Level) -> String {
    let found = crate::model::check::level(level, &tuning(), &|_, _| true);
    found.into_iter().map(|problem| problem.message).collect()
}

fn kit(broom: Broom, left_behind: Skill) -> StarsLoadout {
    StarsLoadout { chosen: true, broom, left_behind, free: false }
}

fn tuning() -> game::Tuning {
    game::Tuning::Stars(Tuning::default())
}

#[derive(Clone)]
struct Run {
    world: StarsWorld,
    events: Vec<Event>,
}

impl Run {
    fn of(level: &Level, kit: StarsLoadout) -> Self {
        Self {
            world: StarsWorld::start(
                Typed::of(level, &tuning()).unwrap(),
                &Setup { kit, ..Setup::default() },
            ),
            events: Vec::new(),
        }
    }

    /// A small disc to fill, and stars of radius 8 at these offsets from the centre.
    fn with_stars(kit: StarsLoadout, places: impl IntoIterator<Item = Vec2>) -> Self {
        let mut run = Self::of(
            &level(&[disc(0.0, -300.0, 100.0, Ink::Plain)], |moon| moon.radius = 8.0),
            kit,
        );
        run.put(places.into_iter().map(|at| (Ink::Plain, false, CENTRE + at)));
        run
    }

    /// Replaces the stars, before any has landed.
    fn put(&mut self, stars: impl IntoIterator<Item = (Ink, bool, Vec2)>) -> &mut Self {
        self.world.field.stars.clear();
        for (ink, giant, at) in stars {
            self.world.field.add(
                ink,
                giant,
                at,
                Phase::Flying { from: at, to: at, age: 0, takes: 1 },
            );
        }
        self.wait(2)
    }

    fn hold(&mut self, input: Input, ticks: Ticks) -> &mut Self {
        let mut events = Events::default();
        (0..ticks).for_each(|_| self.world.step(&[input], &mut events));
        self.events.extend(events.0);
        self
    }

    fn wait(&mut self, ticks: Ticks) -> &mut Self {
        self.hold(Input::NONE, ticks)
    }

    fn press(&mut self, button: Button, at: Vec2) -> &mut Self {
        self.hold(Input::NONE.with(button).pointing(CENTRE + at), 1)
    }

    /// A stroke to the right, at so many pixels a second, with the broom left down.
    fn stroke(&mut self, from: f32, to: f32, speed: f32) -> &mut Self {
        let at = |x: f32| CENTRE + vec2(x, 0.0);
        self.hold(Input::NONE.pointing(at(from - 30.0)), 1).hold(SWEEP.pointing(at(from)), 1);
        for step in 1..=((to - from) * 60.0 / speed) as u32 {
            self.hold(SWEEP.pointing(at(from + step as f32 * speed / 60.0)), 1);
        }
        self
    }

    fn places(&self) -> Vec<Vec2> {
        self.world.field.stars.iter().map(|star| star.at - CENTRE).collect()
    }

    fn speeds(&self) -> Vec<f32> {
        self.world.field.stars.iter().map(|star| star.velocity.length()).collect()
    }

    fn heard(&self, sound: &str) -> usize {
        self.events.iter().filter(|event| event.sound == sound).count()
    }

    fn closest_pair(&self) -> f32 {
        let places = self.places();
        let gaps = places
            .iter()
            .enumerate()
            .flat_map(|(index, a)| places[..index].iter().map(|b| a.distance(*b)));
        gaps.fold(f32::MAX, f32::min)
    }
}

/// An even heap round the centre.
fn heap(count: usize) -> Vec<Vec2> {
    model::raster::lattice(16.2).into_iter().take(count).map(|at| at - CENTRE).collect()
}
