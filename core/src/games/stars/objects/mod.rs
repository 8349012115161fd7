//! What a pattern is made of.

mod region;
mod shape;

pub use region::Region;
pub use shape::{Form, Shape};

use super::model::raster::{self, CELLS, CENTRE};
use super::{Ink, Pattern};
use crate::model::level::Level;
use crate::scene::{Color, Item, Scene};
use glam::{Affine2, Vec2, vec2};
use std::cmp::Reverse;
use std::f32::consts::TAU;

/// Marks are painted in this order: by layer, then holes over colours, then small over large.
pub(crate) type Depth = (u32, bool, Reverse<u64>);

pub(crate) trait Mark {
    fn depth(&self, level: &Level) -> Depth;

    fn paint(&self, level: &Level, inks: &mut [Ink]);
}

/// The ways in which a mark is laid on the moon: turned about its centre, and mirrored.
fn copies(repeat: u32, mirror: bool) -> impl Iterator<Item = Affine2> {
    let flips = if mirror { &[1.0, -1.0][..] } else { &[1.0] };
    (0..repeat).flat_map(move |turn| {
        let turned = Affine2::from_angle_translation(TAU * turn as f32 / repeat as f32, CENTRE);
        flips.iter().map(move |flip| {
            turned * Affine2::from_scale(vec2(*flip, 1.0)) * Affine2::from_translation(-CENTRE)
        })
    })
}

/// Laying one copy costs about what a hundred enemies do.
fn pieces(repeat: u32, mirror: bool) -> usize {
    100 * copies(repeat, mirror).count()
}

fn area(size: Vec2) -> Reverse<u64> {
    Reverse(size.element_product() as u64)
}

/// Draws one mark by itself, as a tool's preview does.
fn draw_alone(mark: &dyn Mark, level: &Level, scene: &mut Scene) {
    let mut inks = vec![Ink::Hole; CELLS];
    mark.paint(level, &mut inks);
    let image = Pattern { inks, zones: Vec::new() }.image(0.7);
    scene.add(Item::Image { image, rect: raster::SQUARE, color: Color::WHITE, additive: false });
}
