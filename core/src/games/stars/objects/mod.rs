//! What is placed on a moon: its pattern, and what stands in the way of that.

mod band;
mod region;
mod shape;
mod spot;

pub use band::{Band, BandKind};
pub use region::{Lettering, Region};
pub use shape::{Form, Shape};
pub use spot::{Spot, SpotKind};

use super::model::raster::{self, CELLS, CENTRE};
use super::{Ink, Pattern};
use crate::model::level::Level;
use crate::scene::{Color, Item, Scene};
use crate::schema::{Range, range};
use glam::{Affine2, Vec2, vec2};
use std::cmp::Reverse;
use std::f32::consts::TAU;

/// Marks are painted in this order: by layer, then holes over colours, then small over large.
pub(crate) type Depth = (u32, bool, Reverse<u64>);

pub(crate) trait Mark {
    fn depth(&self, level: &Level) -> Depth;

    fn paint(&self, level: &Level, inks: &mut [Ink]);

    /// The one stage that it is part of, or zero for all. The ground has none.
    fn stage(&self) -> Option<u32> {
        None
    }

    fn is_in(&self, stage: u32) -> bool {
        self.stage().is_none_or(|own| [0, stage].contains(&own))
    }
}

pub const MOST_STAGES: u32 = 6;
const STAGE: Range = range(0.0, MOST_STAGES as f32, "").zero_is("All");
/// No star can lie on rock, so it cuts through every layer.
const ON_TOP: Depth = (u32::MAX, true, Reverse(0));

/// Whether the editor shows another stage than this mark's.
fn is_out_of_view(mark: &dyn Mark, level: &Level) -> bool {
    mark.stage() != Some(0) && !mark.is_in(super::model::stages::shown(level))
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
    (repeat as usize).saturating_mul(if mirror { 200 } else { 100 })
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
