//! The list of problems. A click goes to the culprit.

use super::{Action, PanelContext, card, line};
use crate::project::diagnostics::Diagnostic;
use crate::project::document::Document;
use crate::theme;
use egui::{Align2, FontId, Rect, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::model::check::Severity;

const ROW_HEIGHT: f32 = 22.0;

/// Floats over the canvas's lower edge, so that a problem that comes and goes as something is
/// dragged does not move the canvas under the pointer. Returns its height.
pub fn show(
    ui: &mut Ui,
    over: Rect,
    problems: &[Diagnostic],
    document: &Document,
    cx: &mut PanelContext,
) -> f32 {
    let height = ROW_HEIGHT * (problems.len() as f32).min(3.5);
    let area = egui::Area::new(egui::Id::unique("problems"))
        .fixed_pos(over.left_bottom() - vec2(0.0, height + 6.0))
        .constrain(false)
        .fade_in(false);
    let frame = egui::Frame::new().fill(theme::PANEL.gamma_multiply(0.94)).inner_margin(3);
    area.order(egui::Order::Middle).show(ui.ctx(), |ui| {
        frame.show(ui, |ui| {
            ui.set_width((over.width() - 6.0).max(0.0));
            let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            let clicked = list(ui, scroll, problems, document).cloned();
            cx.actions.extend(clicked.map(Action::GoToProblem));
        });
    });
    height + 6.0
}

/// Returns the one that was clicked.
pub fn list<'a>(
    ui: &mut Ui,
    scroll: ScrollArea,
    problems: &'a [Diagnostic],
    document: &Document,
) -> Option<&'a Diagnostic> {
    let show = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        scroll
            .show_rows(ui, ROW_HEIGHT, problems.len(), |ui, rows| {
                show_rows(ui, &problems[rows], document)
            })
            .inner
    };
    ui.scope(show).inner
}

fn show_rows<'a>(
    ui: &mut Ui,
    problems: &'a [Diagnostic],
    document: &Document,
) -> Option<&'a Diagnostic> {
    let mut clicked = None;
    for diagnostic in problems {
        let (icon, color) = match diagnostic.problem.severity {
            Severity::Error => (Icon::CircleAlert, theme::ERROR),
            Severity::Warning => (Icon::TriangleAlert, theme::WARNING),
        };
        let place = super::levels::name_of(document, &diagnostic.file);
        let text = format!("{place}  ·  {}", diagnostic.problem.message);
        let row = card(ui, vec2(ui.available_width(), ROW_HEIGHT), &text, false, Sense::click());
        let left = row.rect.left_center();
        theme::paint_icon(ui.painter(), left + vec2(12.5, 0.0), icon, 13.0, color);
        line(
            ui,
            left + vec2(26.0, 0.0),
            Align2::LEFT_CENTER,
            &text,
            FontId::proportional(12.5),
            theme::TEXT,
            row.rect.width() - 30.0,
        );
        clicked = clicked
            .or(row.on_hover_text(&diagnostic.problem.message).clicked().then_some(diagnostic));
    }
    clicked
}
