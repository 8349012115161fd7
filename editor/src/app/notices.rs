//! Bars that float over the canvas and block nothing: news, failures, questions and work in progress.

use super::App;
use crate::theme;
use egui::{Align2, Area, Color32, Frame, Ui, vec2};
use lucide_icons::Icon;

const NEWS_LASTS: f64 = 5.0;
const MOST_FAILURES_SHOWN: usize = 4;

pub(super) fn bar<R>(
    ui: &mut Ui,
    icon: Icon,
    color: Color32,
    text: &str,
    buttons: impl FnOnce(&mut Ui) -> R,
) -> R {
    let (mut buttons, mut answer) = (Some(buttons), None);
    show_bar(ui, icon, color, text, &mut |ui| answer = buttons.take().map(|add| add(ui)));
    answer.expect("a bar shows its buttons")
}

/// Not generic, so that egui's frame and row are compiled once for all bars.
fn show_bar(ui: &mut Ui, icon: Icon, color: Color32, text: &str, buttons: &mut dyn FnMut(&mut Ui)) {
    let frame =
        Frame::popup(ui.style()).fill(theme::RAISED).inner_margin(egui::Margin::symmetric(12, 7));
    let contents = |ui: &mut Ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::HOVERED;
        ui.label(theme::icon(icon).color(color));
        let widest = (ui.ctx().content_rect().width() * 0.42).max(240.0);
        ui.label(ui.painter().layout(
            text.to_owned(),
            egui::TextStyle::Body.resolve(ui.style()),
            theme::TEXT,
            widest,
        ));
        buttons(ui)
    };
    frame.show(ui, |ui| ui.horizontal(contents));
}

pub(super) fn dismissed(ui: &mut Ui) -> bool {
    theme::icon_button(ui, Icon::X, "Dismiss").clicked()
}

impl App {
    pub(super) fn show_notices(&mut self, ui: &Ui, corner: egui::Pos2) {
        let area = Area::new(egui::Id::unique("notices"))
            .pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(corner + vec2(12.0, -12.0));
        area.order(egui::Order::Foreground).fade_in(false).show(ui.ctx(), |ui| {
            if self.visit.is_none() {
                self.show_questions(ui);
                self.show_solver(ui);
            }
            self.tasks.retain(|task| {
                // In a page, the graphics device answers only while frames are drawn.
                ui.ctx().request_repaint_after_secs(if triptych_player::IN_A_BROWSER {
                    0.0
                } else {
                    0.2
                });
                !bar(
                    ui,
                    Icon::LoaderCircle,
                    theme::ACCENT,
                    &format!("{} {}", task.label, task.job.note()),
                    |ui| ui.button("Cancel").clicked(),
                )
            });
            let (notices, mut shown) = (&mut self.services.notices, 0..);
            notices.failures.retain(|failure| {
                shown.next() >= Some(MOST_FAILURES_SHOWN)
                    || !bar(ui, Icon::CircleAlert, theme::ERROR, failure, dismissed)
            });
            if let Some((news, since)) = &mut notices.news {
                let left = *since.get_or_insert(ui.ctx().time()) + NEWS_LASTS - ui.ctx().time();
                ui.ctx().request_repaint_after_secs(left.max(0.0) as f32);
                bar(ui, Icon::Info, theme::ACCENT, news, |_| ());
                notices.news.take_if(|_| left <= 0.0);
            }
        });
    }

    fn show_solver(&mut self, ui: &mut Ui) {
        let Some(solver_service) = self
            .editor
            .as_mut()
            .filter(|editor| !editor.is_playing())
            .map(|editor| &mut editor.solver_service)
        else {
            return;
        };
        if let Some((crate::services::solver::SolveMode::Asked, note)) = solver_service.solve_mode()
            && bar(ui, Icon::LoaderCircle, theme::ACCENT, &format!("Solving… {note}"), |ui| {
                ui.button("Cancel").clicked()
            })
        {
            solver_service.cancel();
        }
        solver_service.refutation.take_if(|why| {
            bar(ui, Icon::Ban, theme::ERROR, &format!("Impossible: {}.", why.reason), dismissed)
        });
        solver_service.gave_up.take_if(|how_far| {
            bar(
                ui,
                Icon::CircleDashed,
                theme::WEAK,
                &format!("No win found yet: {how_far}. F6 tries for longer."),
                dismissed,
            )
        });
    }
}
