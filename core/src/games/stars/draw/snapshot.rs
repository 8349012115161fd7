//! One moment of an evening in a few bytes a star, for scrubbing through a recording.

use super::ground;
use super::level::{self, Art, Shown};
use crate::base::math::Ticks;
use crate::games::stars::sim::broom::Head;
use crate::games::stars::sim::level_state::{LevelData, Phase};
use crate::games::stars::sim::powers::Powers;
use crate::games::stars::{Ink, StarsWorld};
use crate::scene::Scene;
use crate::sim::simulation::RenderSnapshot;
use glam::Vec2;
use std::sync::Arc;

/// Places are kept to this fraction of a pixel.
const FINE: f32 = 16.0;

struct Speck {
    at: [i16; 2],
    serial: u16,
    ink: Ink,
    giant: bool,
}

pub struct StarsSnapshot {
    level_data: Arc<LevelData>,
    art: Arc<Art>,
    specks: Box<[Speck]>,
    head: Head,
    powers: Powers,
    /// How much of the hold has passed, from 0 to 1.
    glow: f32,
    tick: Ticks,
}

impl StarsSnapshot {
    pub fn of(world: &StarsWorld) -> Self {
        let risen = world
            .field
            .stars
            .iter()
            .filter(|star| !matches!(star.phase, Phase::Flying { age: ..0, .. }));
        let specks = risen.map(|star| Speck {
            at: (star.at * FINE).to_array().map(|value| value as i16),
            serial: star.serial as u16,
            ink: star.ink,
            giant: star.giant,
        });
        Self {
            level_data: world.level_data.clone(),
            art: world.art.clone(),
            specks: specks.collect(),
            head: world.head.clone(),
            powers: world.powers.clone(),
            glow: world.held as f32 / world.hold() as f32,
            tick: world.tick,
        }
    }
}

impl RenderSnapshot for StarsSnapshot {
    fn draw(&self, scene: &mut Scene) {
        self.art.draw_ground(self.glow, 0.0, scene);
        let (rules, ground) = (&self.level_data.rules, &self.level_data.ground);
        ground::draw_low(ground, self.powers.ghostly, scene);
        let shown = self.specks.iter().map(|speck| {
            let at = Vec2::from_array(speck.at.map(f32::from)) / FINE;
            Shown::at_rest(
                speck.serial.into(),
                speck.ink,
                speck.giant,
                at,
                rules.radius(speck.giant),
            )
        });
        level::draw_stars(shown.collect(), scene);
        self.art.draw_edge(1.0, scene);
        ground::draw_shade(ground, f32::from(u8::from(self.powers.lantern.active > 0)), scene);
        ground::draw_wind(ground, f64::from(self.tick), scene);
        level::draw_broom(&self.head, &self.powers, &self.level_data.tuning, 1.0, scene);
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.specks)
    }
}
