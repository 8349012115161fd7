//! A backdrop: layers that fill the view, and scroll more slowly the further off they are.

use super::batch::Batch;
use super::pictures::Cut;
use super::quads::Quad;
use triptych_core::base::math::Rect;
use triptych_core::scene::Color;
use triptych_core::{SmolStr, Vec2, vec2};

/// The height of view, in a level's pixels, that backdrops are drawn for.
const VIEW_HEIGHT: f32 = 576.0;
/// How fast the furthest and the nearest layers scroll, beside the level.
const DRIFTS: [f32; 2] = [0.03, 0.34];
/// How much of its height the nearest layer sinks by as the view climbs.
const SINKS: f32 = 0.3;
/// At the bottom of a level it is raised by this much, to show over the ground there.
const RAISED: f32 = 0.16;
/// It is rasterised at this height, or a half, a quarter and so on, so zooming seldom redoes it.
/// A bitmap may also be at twice this and so on, which keeps all the pixels that it has.
const TALLEST: f32 = 2.0 * VIEW_HEIGHT;
const MOST_LAYERS: u32 = 8;

impl Batch {
    pub(super) fn backdrop(&mut self, picture: &SmolStr, area: Rect, is_cut: bool) {
        let seen = self.seen();
        let shown = if self.clipped { seen } else { seen.intersect(area) };
        let window =
            Rect { min: self.view.to_target(shown.min), max: self.view.to_target(shown.max) };
        let within =
            Rect { min: self.view.to_target(area.min), max: self.view.to_target(area.max) };
        let cut = if is_cut { window.intersect(within) } else { window };
        if picture.is_empty() || cut.size().min_element() < 1.0 {
            return;
        }
        let decoded = self.pictures.get(picture);
        let (layers, shape) =
            ((decoded.sheet.columns * decoded.sheet.rows).min(MOST_LAYERS), decoded.frame_size);
        // A picture of one layer need not join up with itself, so it covers the view and stays put.
        let stretch = window.size() / shape;
        let size = shape * if layers == 1 { stretch.max_element() } else { stretch.y };
        let shown_at = self.screen_scale.map_or(size.y, |scale| scale * VIEW_HEIGHT);
        let most_doublings = if decoded.pixels_in(Cut::Frame(0)).is_some() { 4.0 } else { 0.0 };
        let height =
            TALLEST * (shown_at / TALLEST).log2().ceil().clamp(-4.0, most_doublings).exp2();
        let wanted = (shape * height / shape.y).to_array().map(|side| side as u32);
        for layer in 0..layers {
            let near = layer as f32 / (layers - 1).max(1) as f32;
            let drift = DRIFTS[0] + (DRIFTS[1] - DRIFTS[0]) * near * near;
            let climbed = (area.max.y - shown.max.y).max(0.0) / VIEW_HEIGHT;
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
            let raster = self.raster_progressively(picture, Cut::Frame(layer), wanted, true);
            let copies = ((window.max.x - first.x) / size.x.max(1.0)).ceil() as u32;
            for copy in 0..copies {
                let whole = Rect::at(first + vec2(size.x * copy as f32, 0.0), size);
                // Beneath a layer that is raised, its bottom edge goes on.
                let part = Rect { max: whole.max.with_y(window.max.y), ..whole }.intersect(cut);
                if part.size().min_element() <= 0.0 {
                    continue;
                }
                let share = |at: Vec2| (at - whole.min) / size;
                let is_raised = part.max.y > whole.max.y + 0.5;
                let foot = if is_raised { (whole.max.y - 2.0).max(part.min.y) } else { part.max.y };
                for (from, to) in [(part.min.y, foot), (foot, part.max.y)] {
                    let shown = Rect {
                        min: share(part.min.with_y(from)),
                        max: share(part.max.with_y(foot)),
                    };
                    let rect = Rect {
                        min: part.min.with_y(from).round(),
                        max: part.max.with_y(to).round(),
                    };
                    let quad = Quad::flipped(rect, Default::default(), self.target, Color::WHITE);
                    self.show(&raster, shown, quad);
                }
            }
        }
    }
}
