//! How the selected object, or the level, stands at the timeline's moment, and which rules led to that.

use super::InspectorView;
use super::form::Form;
use crate::panels::Action;
use crate::panels::widgets::row;
use crate::theme;
use egui::{Button, Frame, Label, RichText, Sense, Ui};
use triptych_core::base::id::Link;
use triptych_core::base::math::seconds;
use triptych_core::model::object::Context;
use triptych_core::sim::rules::why;

pub fn show(ui: &mut Ui, object: Link, view: &mut InspectorView, form: &mut Form) {
    let (Some(run), Some(level)) = (view.recorded_run.as_deref_mut(), form.level) else { return };
    if triptych_core::sim::rules::wording::script_of(&*level.settings).is_none() {
        return;
    }
    // The timeline is back at its beginning after a play-test, where nothing has happened yet.
    let (tick, end) = (run.tick(), run.timeline.ticks());
    let (heading, tick, rows) = match run.still().filter(|_| tick > 0) {
        Some(world) => (format!("At {:.2} s", seconds(tick as u32)), tick, world.inspect(object)),
        None => ("At the end of the run".into(), end, run.timeline.world_at(end).inspect(object)),
    };
    let causes = why(run.timeline.traces(), object, tick);
    if rows.is_empty() && causes.is_empty() {
        return;
    }
    let cx = Context { level, tuning: &form.document.game.tuning };
    Frame::new().fill(theme::WELL).corner_radius(theme::RADIUS).inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(theme::caption(&heading));
        rows.iter().for_each(|(label, value)| row(ui, label, |ui| _ = ui.label(value)));
        for (number, (then, trace)) in causes.into_iter().enumerate() {
            let Some((owner, sentence)) = trace.rule.in_words(cx) else { continue };
            let owner = trace
                .object
                .and_then(|id| level.objects.get(id))
                .map_or(&owner[..], |it| it.title(cx.tuning));
            let lead = if number == 0 { "Last rule" } else { "Set off by" };
            let words = format!("{lead}: {owner}, at {:.2} s", seconds(then as u32));
            ui.add_space(4.0);
            let time = Button::new(RichText::new(words).small().color(theme::RULE))
                .frame(false)
                .truncate();
            if ui.add(time).on_hover_text("Go to that moment").clicked() {
                run.cursor = then as f32;
            }
            let rule = ui.add(Label::new(sentence).wrap().sense(Sense::click()));
            if rule
                .on_hover_text("Show this rule")
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .clicked()
            {
                form.cx.actions.push(Action::EditRule(Some(trace.rule)));
            }
        }
    });
}
