//! A backdrop: layers that fill the view, and scroll more slowly the further off they are.

use super::atlas::Key;
use super::batch::Batch;
use super::pictures::Cut;
use super::quads::Quad;
use triptych_core::math::Rect;
use triptych_core::platformer::VIEW;
use triptych_core::scene::Color;
use triptych_core::{SmolStr, Vec2, vec2};

/// How fast the furthest and the nearest layers scroll, beside the level.
const DRIFTS: [f32; 2] = [0.03, 0.34];
/// How much of its height the nearest layer sinks by as the view climbs.
const SINKS: f32 = 0.3;
/// At the bottom of a level it is raised by this much, to show over the ground there.
const RAISED: f32 = 0.16;
/// It is rasterised at this height, or a half, a quarter and so on, so zooming seldom redoes it.
const TALLEST: f32 = 2.0 * VIEW.y;
const MOST_LAYERS: u32 = 8;

impl Batch {
    pub(super) fn backdrop(&mut self, picture: &SmolStr, area: Rect) {
        let seen = self.seen();
        let shown = if self.clipped { seen } else { seen.meet(area) };
        let window =
            Rect { min: self.view.to_target(shown.min), max: self.view.to_target(shown.max) };
        if picture.is_empty() || window.size().min_element() < 1.0 {
            return;
        }
        let decoded = self.pictures.get(picture);
        let (layers, shape) =
            ((decoded.sheet.columns * decoded.sheet.rows).min(MOST_LAYERS), decoded.frame_size);
        // A picture of one layer need not join up with itself, so it covers the view and stays put.
        let stretch = window.size() / shape;
        let size = shape * if layers == 1 { stretch.max_element() } else { stretch.y };
        let shown_at = self.screen_scale.map_or(size.y, |scale| scale * VIEW.y);
        let height = TALLEST / (TALLEST / shown_at).log2().floor().clamp(0.0, 4.0).exp2();
        let largest = self.atlas.largest_side();
        let raster =
            (shape * height / shape.y).to_array().map(|side| (side as u32).clamp(1, largest));
        for layer in 0..layers {
            let near = layer as f32 / (layers - 1).max(1) as f32;
            let drift = DRIFTS[0] + (DRIFTS[1] - DRIFTS[0]) * near * near;
            let climbed = (area.max.y - shown.max.y).max(0.0) / VIEW.y;
            let sunk = ((climbed * drift * 0.5).min(SINKS * near) - RAISED * near) * size.y;
            let first = match layers {
                1 => window.centre() - size / 2.0,
                _ => {
                    window.min
                        + vec2(
                            -(shown.centre().x * self.view.scale * drift).rem_euclid(size.x),
                            sunk,
                        )
                }
            };
            let (cut, serial) = (Cut::Frame(layer), decoded.serial);
            let key = Key::Cut { picture: serial, cut, size: raster, tiles: true };
            let entry = self.atlas.get(key, || (decoded.rasterise(cut, raster), Vec2::ZERO));
            let [left, top, right, bottom] = entry.area;
            let copies = ((window.max.x - first.x) / size.x.max(1.0)).ceil() as u32;
            for copy in 0..copies {
                let whole = Rect::at(first + vec2(size.x * copy as f32, 0.0), size);
                // Beneath a layer that is raised, its bottom edge goes on.
                let part = Rect { max: whole.max.with_y(window.max.y), ..whole }.meet(window);
                let uv = |at: Vec2| {
                    vec2(left, top) + (at - whole.min) / size * vec2(right - left, bottom - top)
                };
                let foot = part.max.y.min(whole.max.y - 2.0);
                for (from, to) in [(part.min.y, foot), (foot, part.max.y)] {
                    let [first, last] = [uv(part.min.with_y(from)), uv(part.max.with_y(foot))];
                    let rect = Rect {
                        min: part.min.with_y(from).round(),
                        max: part.max.with_y(to).round(),
                    };
                    let quad = Quad::flipped(rect, Default::default(), self.target, Color::WHITE);
                    self.list
                        .push(quad.showing([first.x, first.y, last.x, last.y]), &entry.texture);
                }
            }
        }
    }
}
