//! The timeline panel: a preview of the level or a recorded run, and the count of problems.

mod preview;
mod run;
mod track;
mod waves;

use crate::command::Command;
use crate::panels::PanelContext;
use crate::playtest::Playtest;
use crate::playtest::recorded_run::RecordedRun;
use crate::project::diagnostics::{Diagnostic, any_errors};
use crate::session::Shown;
use crate::theme;
use egui::{Button, Sides, Ui, vec2};
use lucide_icons::Icon;
use preview::PreviewWorld;
use track::{Axis, Track};
use triptych_core::base::math::{TICKS_PER_SECOND, Ticks, seconds};
use triptych_core::sim::review::Review;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{Status, World};
use web_time::Instant;

/// How long the timeline runs on after the last arrival and the longest path, and at the most.
const RUNS_ON: Ticks = 15 * TICKS_PER_SECOND;
const LONGEST: Ticks = 900 * TICKS_PER_SECOND;

pub struct TimelinePanel {
    /// In ticks.
    time: f32,
    pub running: bool,
    /// How slowly a run is shown, by its place among the speeds.
    speed: usize,
    pub lists_problems: bool,
    preview: Option<PreviewWorld>,
    /// Of the track that was last shown, which the waves' tracks share.
    axis: Axis,
    waves: waves::Waves,
}

impl Default for TimelinePanel {
    fn default() -> Self {
        let (axis, waves) = Default::default();
        Self {
            time: 0.0,
            running: false,
            speed: 0,
            lists_problems: true,
            preview: None,
            axis,
            waves,
        }
    }
}

impl TimelinePanel {
    pub fn tick(&self) -> Ticks {
        self.time as Ticks
    }

    /// The level has changed.
    pub fn forget(&mut self) {
        self.preview = None;
    }

    /// Brings the preview toward the scrubber's moment, and says whether it has further to go.
    pub fn catch_up(&mut self, shown: &Shown, setup: &Setup, deadline: Instant) -> bool {
        let tick = self.tick();
        self.preview.take_if(|preview| tick == 0 || preview.setup != *setup);
        tick > 0
            && self
                .preview
                .get_or_insert_with(|| PreviewWorld::start(shown, setup))
                .catch_up(tick, deadline)
    }

    /// The level at the scrubber's moment, unless that is the beginning.
    pub fn world(&self) -> Option<&World> {
        self.preview.as_ref().map(|preview| &preview.world)
    }
}

/// The timeline, with what it scrubs through.
pub struct TimelineView<'a> {
    pub timeline: &'a mut TimelinePanel,
    pub shown: Option<&'a Shown>,
    /// The open level's.
    pub recorded_run: Option<&'a mut RecordedRun>,
    pub playtest: Option<&'a mut Playtest>,
    pub problems: &'a [Diagnostic],
    pub review: Option<&'a Review>,
    /// The one object whose rules are marked. With none, all are.
    pub selected: triptych_core::base::id::Link,
}

pub fn show(ui: &mut Ui, view: &mut TimelineView, cx: &mut PanelContext) {
    let (count, errors) = (view.problems.len(), any_errors(view.problems));
    let mut lists_problems = view.timeline.lists_problems;
    let summary = |ui: &mut Ui| {
        let (icon, color, text) = match count {
            0 => (Icon::CircleCheck, theme::WEAK, "No problems".to_owned()),
            1 => (Icon::TriangleAlert, theme::WARNING, "1 problem".to_owned()),
            _ => (Icon::TriangleAlert, theme::WARNING, format!("{count} problems")),
        };
        let color = if errors { theme::ERROR } else { color };
        let button =
            Button::new((theme::icon(icon).color(color), egui::RichText::new(&text).color(color)))
                .frame_when_inactive(false);
        lists_problems ^= ui
            .add(button.min_size(vec2(118.0, 0.0)))
            .accessible_name(text)
            .on_hover_text("Show or hide the list")
            .clicked();
    };
    Sides::new().height(28.0).shrink_left().show(
        ui,
        |ui| match (
            view.recorded_run.is_some(),
            view.playtest.as_mut().map(|playtest| playtest.of_one_level().is_some()),
        ) {
            (true, None | Some(true)) => run::show(ui, view, cx),
            (_, playing) => {
                _ = ui.add_enabled_ui(playing.is_none(), |ui| show_controls(ui, view, cx))
            }
        },
        summary,
    );
    view.timeline.lists_problems = lists_problems;
}

fn show_controls(ui: &mut Ui, view: &mut TimelineView, cx: &mut PanelContext) {
    if theme::icon_button(ui, Icon::SkipBack, "Back to the layout").clicked() {
        (view.timeline.time, view.timeline.running) = (0.0, false);
    }
    let icon = if view.timeline.running { Icon::Pause } else { Icon::Play };
    if theme::icon_button(ui, icon, Command::RunTimeline.about().label).clicked() {
        cx.services.run(Command::RunTimeline);
    }
    cx.button(ui, Command::PlayFromHere);
    let (Some(shown), timeline) = (view.shown, &mut *view.timeline) else { return };
    let longest_path = shown
        .routes
        .values()
        .map(|route| route.duration() as Ticks)
        .max()
        .unwrap_or(0)
        .min(LONGEST);
    let end = if shown.plan.waves.is_empty() {
        longest_path + RUNS_ON
    } else {
        shown.plan.end() + RUNS_ON / 2
    };
    let length =
        end.max(longest_path + RUNS_ON).next_multiple_of(5 * TICKS_PER_SECOND).min(LONGEST) as f32;
    // A ruler that changed under a dragged bar would run away from the pointer.
    let length = if timeline.waves.is_dragging() { timeline.axis.length } else { length };
    if timeline.running {
        timeline.time = (timeline.time
            + ui.input(|input| input.stable_dt).min(0.1) * TICKS_PER_SECOND as f32)
            % length;
        ui.ctx().request_repaint();
    }

    ui.add_sized([46.0, 24.0], egui::Label::new(format!("{:.1} s", seconds(timeline.tick()))));
    let track = Track::show(ui, length);
    if let Some(time) = track.dragged {
        (timeline.time, timeline.running) = (time, false);
    }
    track.fill(0.0, timeline.time, theme::ACCENT);
    timeline.axis = track.axis;
    shown.plan.checkpoints.iter().for_each(|at| track.dot(*at as f32, 4.0, theme::WARNING));
    if let Some(lost) = timeline.world().filter(|world| world.status() == Status::Lost) {
        track.fill(lost.tick() as f32, length, theme::ERROR);
    }
    track.dot(timeline.time, 6.5, theme::TEXT);
}
