//! The panels round the canvas, and the start screen. Each is given only what it shows.

pub mod bar;
mod context;
pub mod inspector;
pub mod layers;
pub mod levels;
pub mod materials;
pub mod outliner;
pub mod palette;
pub mod problems;
pub mod review;
mod saved_games;
mod sheet;
pub mod start;
pub mod status;
pub mod timeline;
pub mod widgets;

pub use context::{Action, CommandStates, PanelContext};

use crate::services::graphics::Graphics;
use crate::theme;
use egui::{
    Color32, FontId, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};
use triptych_core::SmolStr;

/// A clickable area with a background that answers to the pointer. The caller paints on it.
pub fn card(ui: &mut Ui, size: egui::Vec2, name: &str, chosen: bool, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, sense);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), chosen, name));
    if chosen {
        ui.painter().rect(
            rect,
            theme::RADIUS,
            theme::CHOSEN,
            Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.6)),
            StrokeKind::Inside,
        );
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::RAISED);
    }
    response
}

/// One line of text, cut short to fit. `at` is where `anchor` of it goes.
pub fn line(
    ui: &Ui,
    at: Pos2,
    anchor: egui::Align2,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(anchor.anchor_size(at, galley.size()).min, galley, color);
}

/// A picture over its name.
fn tile(
    ui: &mut Ui,
    graphics: &mut Graphics,
    picture: &SmolStr,
    name: &str,
    chosen: bool,
) -> Response {
    let (response, rect) = framed_tile(ui, name, chosen);
    graphics.show_icon(ui, rect, picture);
    response
}

/// A tile with its name, and the square in it that is left for a picture.
fn framed_tile(ui: &mut Ui, name: &str, chosen: bool) -> (Response, Rect) {
    const SIDE: f32 = 38.0;
    let response = card(ui, vec2(60.0, 62.0), name, chosen, Sense::click());
    let (rect, color) = (response.rect, if chosen { theme::TEXT } else { theme::WEAK });
    let font = FontId::proportional((100.0 / name.chars().count() as f32).clamp(8.5, 10.5));
    let mut job = egui::text::LayoutJob::simple(name.into(), font, color, rect.width() + 2.0);
    // A long name takes a second line from its picture. A lone word is cut short instead.
    (job.halign, job.wrap.max_rows) = (egui::Align::Center, 1 + usize::from(name.contains(' ')));
    let galley = ui.painter().layout_job(job);
    let side = if galley.rows.len() > 1 { SIDE - 8.0 } else { SIDE };
    ui.painter().galley(rect.center_bottom() - vec2(0.0, 3.0 + galley.size().y), galley, color);
    let middle = rect.center_top() + vec2(0.0, 5.0 + side / 2.0);
    (response.on_hover_text(name), Rect::from_center_size(middle, vec2(side, side)))
}

/// Lays tiles out in rows.
fn tiles<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        add(ui)
    })
    .inner
}
