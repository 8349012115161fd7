//! Draws a picture of any size a square at a time, so that neither it nor its quads are held whole.

use super::{Framing, GpuError, Renderer, View};
use image::{RgbaImage, imageops};
use triptych_core::base::grid::Area;
use triptych_core::base::math::Rect;
use triptych_core::scene::{Color, Scene};
use triptych_core::{IVec2, ivec2};

/// The side of the squares, in pixels. One that holds too many tiles is halved, down to the least.
const SQUARE: i32 = 1024;
const LEAST_SQUARE: i32 = 16;
const CLEAR: Color = Color([0; 4]);

impl Renderer {
    /// A scene fitted to a size, on transparency, as bands of rows from the top down. The
    /// renderer's format must be [`super::FORMAT`].
    pub fn bands(
        &mut self,
        scene: &Scene,
        size: [u32; 2],
    ) -> impl Iterator<Item = Result<RgbaImage, GpuError>> {
        let whole = Area::at(IVec2::ZERO, IVec2::from(size.map(|side| side as i32)));
        (0..whole.max.y).step_by(SQUARE as usize).map(move |top| {
            let rows = Area::at(ivec2(0, top), ivec2(whole.max.x, SQUARE)).intersect(whole);
            let mut band = RgbaImage::new(size[0], rows.size().y as u32);
            let mut left: Vec<_> = squares(rows, SQUARE).collect();
            while let Some(part) = left.pop() {
                let side = part.size().max_element();
                match self.square(scene, whole, part, side > LEAST_SQUARE)? {
                    Some(image) => {
                        let [x, y] = (part.min - rows.min).to_array().map(i64::from);
                        imageops::replace(&mut band, &image, x, y);
                    }
                    None => left.extend(squares(part, (side + 1) / 2)),
                }
            }
            Ok(band)
        })
    }

    /// With `refuses_coarse`, gives nothing if it has too many tiles to draw each.
    fn square(
        &mut self,
        scene: &Scene,
        whole: Area,
        part: Area,
        refuses_coarse: bool,
    ) -> Result<Option<RgbaImage>, GpuError> {
        let (size, corner) = (whole.size().as_vec2(), part.min.as_vec2());
        let view = View::fit(scene.size, size);
        let framing = Framing::open(View { offset: view.offset - corner, ..view }, CLEAR);
        self.batch.fill(scene, framing, Rect::at(-corner, size), part.size().as_vec2());
        if refuses_coarse && self.batch.is_coarse() {
            return Ok(None);
        }
        let target = self.gpu.target(part.size().to_array().map(|side| side as u32));
        let (commands, _) = self.encode_batch(CLEAR, &target);
        self.gpu.queue.submit([commands]);
        self.gpu.read_back(&target).map(Some)
    }
}

fn squares(area: Area, side: i32) -> impl Iterator<Item = Area> {
    let places = Area::at(IVec2::ZERO, (area.size() + side - 1) / side).cells();
    places.map(move |at| Area::at(area.min + at * side, IVec2::splat(side)).intersect(area))
}
