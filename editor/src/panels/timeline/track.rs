//! The rail that a moment is chosen on.

use crate::theme;
use egui::{
    Align2, Color32, FontId, Painter, Rangef, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};
use triptych_core::base::math::{TICKS_PER_SECOND, Ticks};

/// Where so many ticks lie across the window.
#[derive(Clone, Copy)]
pub struct Axis {
    pub span: Rangef,
    /// The tick at its left end.
    pub first: f32,
    pub length: f32,
}

impl Default for Axis {
    fn default() -> Self {
        Self { span: Rangef::new(0.0, 1.0), first: 0.0, length: 1.0 }
    }
}

impl Axis {
    pub fn x(self, ticks: f32) -> f32 {
        egui::remap_clamp(ticks - self.first, 0.0..=self.length, self.span)
    }

    /// The ticks in a distance.
    pub fn ticks_in(self, distance: f32) -> f32 {
        distance * self.length / self.span.span().max(1.0)
    }
}

pub struct Track {
    pub painter: Painter,
    pub axis: Axis,
    pub y: f32,
    /// The tick that the pointer is dragging it to.
    pub dragged: Option<f32>,
}

impl Track {
    /// Takes the rest of the row. `length` is in ticks.
    pub fn show(ui: &mut Ui, length: f32) -> Self {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, ui.is_enabled(), "Timeline"));
        let (span, length) = (rect.shrink2(vec2(8.0, 0.0)).x_range(), length.max(1.0));
        let dragged =
            response.interact_pointer_pos().map(|pos| egui::remap_clamp(pos.x, span, 0.0..=length));
        let track = Self {
            painter: ui.painter().clone(),
            axis: Axis { span, first: 0.0, length },
            y: rect.bottom() - 8.0,
            dragged,
        };
        track.fill(0.0, length, theme::HOVERED);
        let steps = [1, 2, 5, 10, 30, 60, 120, 600].into_iter();
        let step = steps
            .filter(|step| track.x((step * TICKS_PER_SECOND) as f32) - span.min > 44.0)
            .min()
            .unwrap_or(3600);
        for second in (0..=length as Ticks / TICKS_PER_SECOND).step_by(step as usize) {
            let at = pos2(track.x((second * TICKS_PER_SECOND) as f32), rect.top());
            track.painter.text(
                at,
                Align2::CENTER_TOP,
                second,
                FontId::proportional(10.0),
                theme::WEAK,
            );
        }
        track
    }

    pub fn x(&self, ticks: f32) -> f32 {
        self.axis.x(ticks)
    }

    pub fn fill(&self, from: f32, to: f32, color: Color32) {
        self.painter.rect_filled(
            Rect::from_min_max(pos2(self.x(from), self.y - 2.0), pos2(self.x(to), self.y + 2.0)),
            2,
            color,
        );
    }

    pub fn dot(&self, ticks: f32, radius: f32, color: Color32) {
        self.painter.circle(
            pos2(self.x(ticks), self.y),
            radius,
            color,
            Stroke::new(1.5, theme::PANEL),
        );
    }
}
