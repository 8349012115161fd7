//! The timeline of a run, while it is played and afterwards.

use super::TimelineView;
use super::track::{Axis, Track};
use crate::canvas::findings::look_of;
use crate::canvas::review::{is_route, safety_color, window_color};
use crate::command::Command;
use crate::panels::PanelContext;
use crate::playtest::recorded_run::RecordedRun;
use crate::playtest::{Playtest, SPEEDS};
use crate::session::Shown;
use crate::theme;
use egui::{Stroke, Tooltip, Ui};
use lucide_icons::Icon;
use triptych_core::base::id::Link;
use triptych_core::base::math::{TICKS_PER_SECOND, seconds};
use triptych_core::base::sort::SharedSort;
use triptych_core::sim::timeline::MarkKind;

pub fn show(ui: &mut Ui, view: &mut TimelineView, cx: &mut PanelContext) {
    if view.playtest.is_none() {
        for command in [Command::ForgetRun, Command::SaveRun, Command::WatchRun, Command::TakeOver]
        {
            cx.button(ui, command);
        }
        ui.separator();
    }
    let (mut playing, Some(recorded_run)) =
        (view.playtest.as_deref_mut().and_then(Playtest::of_one_level), &mut view.recorded_run)
    else {
        return;
    };
    let mut running = playing.as_ref().map_or(view.timeline.running, |playing| !playing.paused);
    let back = theme::icon_button(ui, Icon::ChevronLeft, "A tick back").clicked();
    running ^= theme::icon_button(
        ui,
        if running { Icon::Pause } else { Icon::Play },
        if running { "Pause" } else { "Go on" },
    )
    .clicked();
    let forth = theme::icon_button(ui, Icon::ChevronRight, "A tick on").clicked();
    let speed = playing.as_mut().map_or(&mut view.timeline.speed, |playing| &mut playing.speed);
    let button = egui::Button::new(SPEEDS[*speed].1)
        .frame_when_inactive(false)
        .min_size(egui::vec2(44.0, 0.0));
    if ui.add(button).accessible_name("Speed").on_hover_text("Slow down").clicked() {
        *speed = (*speed + 1) % SPEEDS.len();
    }
    let pace = SPEEDS[*speed].0;
    // The keys that play must not also press the button that was last clicked.
    if let Some(focused) = ui.memory(|memory| memory.focused()).filter(|_| playing.is_some()) {
        ui.memory_mut(|memory| memory.surrender_focus(focused));
    }
    ui.add_sized(
        [54.0, 24.0],
        egui::Label::new(format!("{:.2} s", seconds(recorded_run.tick() as u32))),
    );
    if recorded_run.stale {
        ui.colored_label(theme::WARNING, "Before the edit")
            .on_hover_text("The level has changed since this run, and any edit sends a run another way. Play again for a new one.");
    }
    let length = recorded_run.timeline.length();
    // While it grows, it does so in strides, so that the marks stand still.
    let track = Track::show(
        ui,
        if playing.is_some() {
            (length + 1).next_multiple_of(10 * TICKS_PER_SECOND as usize)
        } else {
            length
        } as f32,
    );
    view.timeline.axis = Axis { first: recorded_run.timeline.setup.skip as f32, ..track.axis };
    if back || forth || track.dragged.is_some() {
        (running, recorded_run.cursor) =
            (false, track.dragged.map_or(recorded_run.tick() as f32, f32::round));
        recorded_run.move_by(f32::from(forth) - f32::from(back));
    }
    match playing {
        Some(playing) => playing.paused = !running,
        None => {
            if running {
                recorded_run.cursor = (recorded_run.cursor
                    + pace * ui.input(|input| input.stable_dt).min(0.1) * TICKS_PER_SECOND as f32)
                    % (length + 1) as f32;
                ui.ctx().request_repaint();
            }
            view.timeline.running = running;
        }
    }
    track.fill(0.0, recorded_run.timeline.ticks() as f32, theme::WEAK.gamma_multiply(0.6));
    track.fill(0.0, recorded_run.tick() as f32, theme::ACCENT);
    if let Some(review) = view.review.filter(|review| is_route(review, &recorded_run.timeline)) {
        for pair in review.safety.windows(2) {
            track.fill(pair[0].tick as f32, pair[1].tick as f32, safety_color(&pair[0]));
        }
        for window in &review.windows {
            let (from, to) = (window.begins, window.begins + window.line.len());
            track.fill(from as f32, to as f32, window_color(window));
        }
    }
    mark_rules(ui, &track, recorded_run, view.selected, view.shown);
    let mut marks: Vec<_> = recorded_run
        .timeline
        .marks()
        .iter()
        .map(|mark| (mark.what, track.x(mark.tick as f32) as i32 / 2, mark.tick as f32))
        .collect();
    marks.shared_sort_by_key(|mark| mark.0);
    marks.dedup_by_key(|mark| (mark.0, mark.1));
    for (what, _, tick) in marks {
        match (what, look_of(what).1) {
            (MarkKind::Hit, color) => {
                _ = track.painter.vline(
                    track.x(tick),
                    track.y - 5.0..=track.y + 5.0,
                    Stroke::new(1.0, color),
                )
            }
            (MarkKind::Pickup, color) => track.dot(tick, 3.0, color),
            (_, color) => track.dot(tick, 5.0, color),
        }
    }
    track.dot(recorded_run.tick() as f32, 6.5, theme::TEXT);
}

/// A tick under the track for each rule that has fired, which says under the pointer what it was.
fn mark_rules(ui: &Ui, track: &Track, run: &RecordedRun, object: Link, shown: Option<&Shown>) {
    let pointer = ui.ctx().pointer_hover_pos().filter(|pos| (pos.y - track.y).abs() < 9.0);
    let (mut last, mut pointed) = (f32::MIN, None);
    for (tick, trace) in run.timeline.traces().iter().filter(|(_, trace)| trace.concerns(object)) {
        let x = track.x(*tick as f32);
        if x - last >= 2.0 {
            last = x;
            track.painter.vline(x, track.y + 3.0..=track.y + 8.0, Stroke::new(1.5, theme::RULE));
            pointed =
                pointed.or(pointer.filter(|pos| (pos.x - x).abs() < 3.0).map(|pos| (pos, trace)));
        }
    }
    if let Some(((pos, trace), shown)) = pointed.zip(shown)
        && let Some((owner, sentence)) = trace.rule.in_words(shown.context())
    {
        let id = ui.scope_id().with("rule");
        Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), id, pos).show(|ui| {
            ui.label(theme::strong(owner));
            ui.label(sentence);
        });
    }
}
