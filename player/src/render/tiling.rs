//! A picture that repeats behind a level.

use super::batch::Batch;
use super::quads::Quad;
use triptych_core::base::math::Rect;
use triptych_core::scene::{Color, Frame, Tiling};
use triptych_core::{Vec2, vec2};

/// With more copies than this in view, each is a speck, and their mean colour is drawn.
const MOST_COPIES: f32 = 20_000.0;

impl Batch {
    pub(super) fn tiling(&mut self, tiling: &Tiling, clock: f32) {
        let Tiling { picture, area, scale, speed, shift, fills } = tiling;
        let shown = if self.clipped { self.seen() } else { self.seen().intersect(*area) };
        let scale = scale * self.pictures.assets.scale_of(picture).unwrap_or(1.0);
        let decoded = self.pictures.get(picture);
        let (cut, size) = (decoded.cut(Frame::Animated(0), clock), decoded.frame_size * scale);
        let bottom_left = |rect: Rect| vec2(rect.min.x, rect.max.y);
        let scrolled =
            if self.exact { Vec2::ZERO } else { bottom_left(shown) - bottom_left(*area) };
        let origin = bottom_left(*area) + *shift + scrolled * (1.0 - *speed) - size.with_x(0.0);

        let mut covered = shown.intersect(self.seen_on_target());
        if !fills {
            (covered.min.y, covered.max.y) =
                (covered.min.y.max(origin.y), covered.max.y.min(origin.y + size.y));
        }
        let on_target = |rect: Rect, view: super::View| Rect {
            min: view.to_target(rect.min).round(),
            max: view.to_target(rect.max).round(),
        };
        let window = on_target(covered, self.view);
        if window.size().min_element() < 1.0 {
            return;
        }
        let first = ((covered.min - origin) / size).floor();
        let count = ((covered.max - origin) / size).ceil() - first;
        if count.element_product() > MOST_COPIES {
            let [r, g, b, a] = self.pictures.get(picture).colour(cut);
            let straight =
                |channel| (255 * u32::from(channel) / u32::from(a.max(1))).min(255) as u8;
            return self.panel(covered, 0.0, Color([straight(r), straight(g), straight(b), a]));
        }
        let raster = self.raster(picture, cut, self.raster_size(size, true), true);
        for (column, row) in
            (0..count.y as u32).flat_map(|row| (0..count.x as u32).map(move |column| (column, row)))
        {
            // Neighbours work out the edge between them alike, so no gap opens there.
            let corner = |on: f32| origin + (first + vec2(column as f32, row as f32) + on) * size;
            let whole = on_target(Rect { min: corner(0.0), max: corner(1.0) }, self.view);
            let part = whole.intersect(window);
            if part.size().min_element() > 0.0 {
                let share = |at: Vec2| (at - whole.min) / whole.size();
                let quad = Quad::flipped(part, Default::default(), self.target, Color::WHITE);
                self.show(&raster, Rect { min: share(part.min), max: share(part.max) }, quad);
            }
        }
    }
}
