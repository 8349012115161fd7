//! The stars as a player has left them, for the moon that rises and for the gallery.

use super::level::{self, Shown};
use crate::games::stars::model::raster::{CENTRE, RADIUS};
use crate::games::stars::model::settings::MOST_STARS;
use crate::games::stars::{Ink, StarsWorld};
use crate::scene::{Color, Scene, Sprite};
use glam::vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrangement {
    /// Each star's place, its colour's place among the colours, and its radius in tenths of a pixel.
    stars: Vec<(u16, u16, u8, u16)>,
}

impl Arrangement {
    pub fn of(world: &StarsWorld) -> Self {
        let stars = world.field.stars.iter().filter(|star| star.is_on_the_ground()).map(|star| {
            let radius = world.level_data.rules.radius(star.giant) * 10.0;
            (star.at.x.round() as u16, star.at.y.round() as u16, star.ink as u8, radius as u16)
        });
        Self { stars: stars.collect() }
    }

    pub fn draw(&self, scene: &mut Scene) {
        const LARGEST: f32 = 72.0;
        scene.add(Sprite::glow(
            CENTRE,
            RADIUS * 3.4,
            Color::INDIGO.mixed(Color::GOLD, 0.4).faded(0.6),
        ));
        scene.add(Sprite::named("moon_ground", CENTRE, 2.0 * RADIUS));
        let smallest = self.stars.iter().map(|star| star.3).min().unwrap_or(0);
        let shown =
            self.stars.iter().zip(0..MOST_STARS).map(|(&(x, y, ink, radius), serial)| Shown {
                shine: 0.3,
                ..Shown::at_rest(
                    serial,
                    Ink::COLOURS[usize::from(ink) % Ink::COLOURS.len()],
                    radius > smallest,
                    vec2(f32::from(x), f32::from(y)),
                    (f32::from(radius) / 10.0).min(LARGEST),
                )
            });
        level::draw_stars(shown.collect(), scene);
    }
}
