//! Which part of the level the canvas shows, and how large.

use crate::services::graphics::{size_of, within};
use egui::Pos2;
use triptych_core::Vec2;
use triptych_core::base::limits;
use triptych_core::base::math::Rect;
use triptych_player::render::View;

const ZOOMS: [f32; 2] = [0.003, 8.0];
/// Left clear round a fitted level, in points.
const MARGIN: f32 = 28.0;

#[derive(Clone)]
pub struct Camera {
    /// The canvas, on the screen.
    pub rect: egui::Rect,
    centre: Vec2,
    /// Points of the screen to a pixel of the level.
    pub zoom: f32,
    /// The area that is kept in view as the window changes, until the designer pans or zooms.
    fitted: Option<Rect>,
    wants_fit: bool,
    /// Whether the fit takes in empty parts of the level too.
    wide: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            rect: egui::Rect::ZERO,
            centre: Vec2::ZERO,
            zoom: 1.0,
            fitted: None,
            wants_fit: true,
            wide: false,
        }
    }
}

impl Camera {
    /// Call it each frame. `whole` is asked only when the view is to be fitted anew.
    pub fn follow(&mut self, whole: impl FnOnce(bool) -> Rect) {
        if std::mem::take(&mut self.wants_fit) {
            self.fitted = Some(whole(self.wide));
        }
        if let Some(area) = self.fitted {
            self.centre = area.centre();
            self.zoom = ((size_of(self.rect) - 2.0 * MARGIN) / area.size())
                .min_element()
                .clamp(ZOOMS[0], ZOOMS[1]);
        }
    }

    pub fn fit(&mut self) {
        (self.wants_fit, self.wide) = (true, false);
    }

    /// Fits what the level holds, or if it is fitted to that, all of the level.
    pub fn fit_or_widen(&mut self) {
        (self.wants_fit, self.wide) = (true, self.fitted.is_some() && !self.wide);
    }

    /// The same view of a level whose contents have been moved by this much.
    pub fn shifted(&self, by: Vec2) -> Self {
        Self { centre: self.centre + by, fitted: self.fitted.map(|area| area.shifted(by)), ..*self }
    }

    pub fn refit_if_fitted(&mut self) {
        self.wants_fit |= self.fitted.is_some();
    }

    pub fn view(&self) -> View {
        View { scale: self.zoom, offset: size_of(self.rect) / 2.0 - self.centre * self.zoom }
    }

    pub fn to_screen(&self, point: Vec2) -> Pos2 {
        self.rect.min + egui::Vec2::from(self.view().to_target(point).to_array())
    }

    pub fn rect_to_screen(&self, rect: Rect) -> egui::Rect {
        egui::Rect::from_two_pos(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    pub fn to_level(&self, pos: Pos2) -> Vec2 {
        self.view().to_scene(within(self.rect, pos))
    }

    pub fn visible(&self) -> Rect {
        Rect::between(self.to_level(self.rect.min), self.to_level(self.rect.max))
    }

    pub fn pan(&mut self, by: egui::Vec2) {
        self.look_at(self.centre - Vec2::new(by.x, by.y) / self.zoom);
    }

    pub fn look_at(&mut self, centre: Vec2) {
        self.centre = centre.clamp(Vec2::splat(-limits::REACH), Vec2::splat(limits::REACH));
        self.fitted = None;
    }

    /// What is at `anchor`, or else the middle, stays where it is.
    pub fn zoom_by(&mut self, factor: f32, anchor: Option<Pos2>) {
        let anchor = anchor.unwrap_or(self.rect.center());
        let before = self.to_level(anchor);
        self.zoom = (self.zoom * factor).clamp(ZOOMS[0], ZOOMS[1]);
        self.look_at(self.centre + before - self.to_level(anchor));
    }

    /// Near enough to tell cells apart.
    pub fn look_closely_at(&mut self, centre: Vec2) {
        const CLOSE: f32 = 0.45;
        self.zoom = self.zoom.max(CLOSE);
        self.look_at(centre);
    }

    pub fn reveal(&mut self, area: Rect) {
        if !self.visible().contains(area.centre()) {
            self.look_at(area.centre());
        }
    }
}
