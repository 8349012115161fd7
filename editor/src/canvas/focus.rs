//! While the view zooms, pictures are stretched. They are rasterised afresh when it rests.

use std::ops::RangeInclusive;

/// In seconds: longer than the gap between a wheel's notches.
const RESTS_AFTER: f64 = 0.25;
/// Below this they would be a blur, and above it grainy.
const BEARABLE: RangeInclusive<f32> = 0.25..=2.0;

#[derive(Default)]
pub struct ZoomSharpness {
    /// The zoom that pictures are sharp at.
    zoom: f32,
    /// The time until which they may stay so.
    until: f64,
}

impl ZoomSharpness {
    pub fn zoomed(&mut self, now: f64) {
        self.until = now + RESTS_AFTER;
    }

    /// For a [`Framing`](triptych_player::render::Framing). Call it each frame.
    pub fn sharpness(&mut self, ctx: &egui::Context, zoom: f32) -> f32 {
        let left = self.until - ctx.time();
        if left > 0.0 && BEARABLE.contains(&(self.zoom / zoom)) {
            ctx.request_repaint_after_secs(left as f32);
        } else {
            self.zoom = zoom;
        }
        self.zoom / zoom
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_stay_as_they_are_through_a_zoom_and_are_sharp_after_it() {
        let (ctx, mut focus) = (egui::Context::default(), ZoomSharpness::default());
        let mut sharpness = |time: f64, zoom: f32, has_zoomed: bool| {
            ctx.begin_pass(egui::RawInput { time: Some(time), ..Default::default() });
            if has_zoomed {
                focus.zoomed(time);
            }
            let sharpness = focus.sharpness(&ctx, zoom);
            ctx.end_pass().textures_delta.clear();
            sharpness
        };
        assert_eq!(sharpness(0.0, 0.5, false), 1.0);
        assert_eq!([sharpness(1.0, 1.0, true), sharpness(1.2, 2.0, true)], [0.5, 0.25]);
        assert_eq!([sharpness(1.4, 4.0, true), sharpness(1.5, 8.0, true)], [1.0, 0.5]);
        assert_eq!([sharpness(1.7, 8.0, false), sharpness(1.8, 8.0, false)], [0.5, 1.0]);
    }
}
