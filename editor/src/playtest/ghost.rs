//! A run that is played beside the player's own, to be raced.

use triptych_core::model::game::Tuning;
use triptych_core::model::level::Level;
use triptych_core::scene::{Color, Item, Scene, Sprite};
use triptych_core::sim::event::Events;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::simulation::{self, World};

const OPACITY: f32 = 0.45;

pub struct Ghost {
    pub run: Replay,
    start: World,
    world: World,
    /// How many of the run's inputs the world has had.
    played: usize,
}

impl Ghost {
    pub fn new(run: Replay, level: &Level, tuning: &Tuning) -> Self {
        let start = simulation::start(level, tuning, &run.setup);
        Self { run, world: start.clone(), start, played: 0 }
    }

    pub fn ticks(&self) -> usize {
        self.run.inputs.0.len()
    }

    /// How it looks so many ticks in.
    pub fn at(&mut self, tick: usize) -> Vec<Item> {
        if tick < self.played {
            (self.world, self.played) = (self.start.clone(), 0);
        }
        for input in self.run.inputs.0.iter().take(tick).skip(self.played) {
            self.world.step(&[*input], &mut Events::default());
            self.played += 1;
        }
        let mut scene = Scene::new(Default::default(), tick as f32);
        self.world.draw_hero(&mut scene);
        // A game that is played by pointing has only a hand to show.
        if scene.items.is_empty() {
            scene.add(Sprite::glow(self.world.hero_at(), 90.0, Color::SKY));
            scene.add(Sprite {
                color: Color::SKY,
                ..Sprite::named("star", self.world.hero_at(), 34.0)
            });
        }
        scene.fade_from(0, OPACITY);
        scene.items
    }
}
