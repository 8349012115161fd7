//! A track for each wave and each phase of a boss, under the scrubber.

use super::TimelinePanel;
use super::track::Axis;
use crate::canvas::routes::color_for;
use crate::panels::{Action, PanelContext, card, line};
use crate::playtest::recorded_run::RecordedRun;
use crate::session::waves::{leader, timing};
use crate::session::{EditSession, Selection, Shown};
use crate::theme;
use egui::{
    Align2, Color32, CursorIcon, FontId, Rect, Response, Role, ScrollArea, Sense, Stroke,
    StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;
use std::sync::{Arc, Weak};
use triptych_core::base::id::{Id, Link};
use triptych_core::base::math::{Ticks, seconds};
use triptych_core::base::sort::SharedSort;
use triptych_core::model::level::Level;
use triptych_core::model::plan::Cue;

const ROW_HEIGHT: f32 = 19.0;
/// Bars move in tenths of a second.
const SNAP: f32 = 6.0;

/// A wave, or the one of its phases that comes at this place in its order.
type Row = (Id, Option<usize>);

enum Drag {
    /// With the wave's timing and its start as they were.
    Bar(Id, (Cue, Ticks), Ticks),
    /// From the end of a wave's bar.
    Chain(Id, egui::Pos2),
}

#[derive(Default)]
pub(super) struct Waves {
    /// In the order of their starts, which waits for the end of a drag.
    rows: Vec<Row>,
    listed: Weak<Level>,
    drag: Option<Drag>,
    /// How many rows the panel keeps room for. It waits for a button to come up.
    least_rows: usize,
    /// The selected wave and the moment that were last scrolled to.
    followed: (Link, Ticks),
}

/// What one frame's tracks share.
struct Tracks<'a, 'b> {
    axis: Axis,
    session: &'a mut EditSession,
    shown: &'a Shown,
    cx: &'a mut PanelContext<'b>,
    drag: &'a mut Option<Drag>,
    /// The moment that has been clicked on.
    goes_to: Option<Ticks>,
    /// The wave whose track is under the pointer.
    pointed: Link,
}

impl Waves {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    fn list(&mut self, shown: &Shown) {
        let mut waves = Vec::from_iter(&shown.plan.waves);
        waves.shared_sort_by_key(|(_, span)| span.as_ref().map_or(Ticks::MAX, |span| span.start));
        let rows = waves.into_iter().flat_map(|(id, span)| {
            let phases = span.as_ref().map_or(0, |span| span.phases.len());
            [(*id, None)]
                .into_iter()
                .chain((0..phases).filter(move |_| phases > 1).map(|place| (*id, Some(place))))
        });
        (self.rows, self.listed) = (rows.collect(), Arc::downgrade(&shown.level));
    }

    /// The row to bring into view: that of a wave that has just been selected, or the scrubber's.
    fn row_to_follow(
        &mut self,
        session: &EditSession,
        shown: &Shown,
        is_pointed_at: bool,
    ) -> Option<usize> {
        let now = (session.selection.only(), session.moment);
        let before = std::mem::replace(&mut self.followed, now);
        let is_alive = |(id, _): &Row| shown.plan.span(*id).is_some_and(|span| span.end > now.1);
        match () {
            () if before.0 != now.0 => self.rows.iter().position(|(id, _)| Some(*id) == now.0),
            () if before.1 != now.1 && !is_pointed_at => self.rows.iter().position(is_alive),
            () => None,
        }
    }
}

impl TimelinePanel {
    /// Of the panel, with the ruler and its first few tracks.
    pub fn least_height(&self) -> f32 {
        const RULER: f32 = 35.0;
        RULER + ROW_HEIGHT * self.waves.least_rows as f32
    }

    pub fn show_waves(
        &mut self,
        ui: &mut Ui,
        session: &mut EditSession,
        shown: &Shown,
        run: Option<&mut RecordedRun>,
        cx: &mut PanelContext,
    ) {
        let (waves, whole) = (&mut self.waves, ui.available_rect_before_wrap());
        if waves.listed.as_ptr() != Arc::as_ptr(&shown.level) && !waves.is_dragging() {
            waves.list(shown);
        }
        if !ui.input(|input| input.pointer.any_down()) {
            const MOST_KEPT: usize = 7;
            waves.least_rows = waves.rows.len().min(MOST_KEPT);
        }
        let follows = waves.row_to_follow(session, shown, ui.rect_contains_pointer(whole));
        let mut tracks = Tracks {
            axis: self.axis,
            session,
            shown,
            cx,
            drag: &mut waves.drag,
            goes_to: None,
            pointed: None,
        };
        let area =
            ScrollArea::vertical().id_salt("waves").auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, ROW_HEIGHT, waves.rows.len(), |ui, range| {
            if let Some(index) = follows {
                let top = ui.cursor().top() + (index as f32 - range.start as f32) * ROW_HEIGHT;
                let rows =
                    Rect::from_min_size(pos2(whole.left(), top), vec2(1.0, 3.0 * ROW_HEIGHT));
                ui.scroll_to_rect(rows, None);
            }
            waves.rows[range].iter().for_each(|row| _ = tracks.show_row(ui, *row));
        });
        let painter = ui.painter_at(whole);
        painter.vline(
            self.axis.x(tracks.session.moment as f32),
            whole.y_range(),
            Stroke::new(1.0, theme::TEXT.gamma_multiply(0.6)),
        );
        tracks.end_drag(ui);
        match (tracks.goes_to, run) {
            (Some(tick), Some(run)) => {
                let into_the_run = tick.saturating_sub(run.timeline.setup.skip);
                run.cursor = (into_the_run as usize).min(run.timeline.ticks()) as f32
            }
            (Some(tick), None) => (self.time, self.running) = (tick as f32, false),
            (None, _) => {}
        }
    }
}

fn handle(ui: &Ui, rect: Rect, row: Row, name: String) -> Response {
    let response =
        ui.interact(rect, egui::Id::unique((row, name.len(), "track")), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    response
}

impl Tracks<'_, '_> {
    fn show_row(&mut self, ui: &mut Ui, row @ (id, phase): Row) -> Option<()> {
        let (shown, span) = (self.shown, self.shown.plan.span(id));
        let phase = phase.and_then(|place| Some((place, *span?.phases.get(place)?)));
        let title = phase.map_or(shown.titles().of(id).to_owned(), |(_, (_, index))| {
            format!("Phase {}", index + 1)
        });
        let is_chosen = phase.is_none() && self.session.selection.objects.contains(&id);
        let track = card(
            ui,
            vec2(ui.available_width(), ROW_HEIGHT),
            &format!("Track of {title}"),
            is_chosen,
            Sense::click(),
        );
        let (rect, indent) = (track.rect, if phase.is_some() { 18.0 } else { 6.0 });
        let color = if phase.is_some() { theme::WEAK } else { theme::TEXT };
        let width = self.axis.span.min - rect.left() - indent - 6.0;
        line(
            ui,
            rect.left_center() + vec2(indent, 0.0),
            Align2::LEFT_CENTER,
            &title,
            FontId::proportional(11.5),
            color,
            width,
        );
        self.pointed = self.pointed.or(ui.rect_contains_pointer(rect).then_some(id));
        if track.clicked() {
            self.cx.actions.push(Action::Select(Selection::of([id])));
        }
        track.context_menu(|ui| self.show_menu(ui, id));
        let at = pos2(self.axis.span.min + 4.0, rect.center().y);
        let note = |ui: &mut Ui, words: &str| {
            line(
                ui,
                at,
                Align2::LEFT_CENTER,
                words,
                FontId::proportional(11.0),
                theme::WEAK,
                400.0,
            );
        };
        let Some(span) = span else {
            note(ui, "Its time depends on a rule, or never comes");
            return None;
        };
        let (start, end) = phase.map_or((span.start, span.end), |(place, (start, _))| {
            (start, span.phases.get(place + 1).map_or(span.end, |(next, _)| *next))
        });
        let is_off_the_ruler =
            end as f32 <= self.axis.first || start as f32 >= self.axis.first + self.axis.length;
        if is_off_the_ruler && self.drag.is_none() {
            note(ui, &format!("From {:.1} s, outside this run", seconds(start)));
            return None;
        }
        let (left, right) = (self.axis.x(start as f32), self.axis.x(end as f32));
        let bar = Rect::from_x_y_ranges(left..=right.max(left + 6.0), rect.shrink(3.5).y_range());
        let body = handle(ui, bar, row, format!("Bar of {title}"));
        if body.clicked() {
            // A moment in, when there is something to see.
            self.goes_to = Some(start + ((end - start) / 2).min(180));
            self.cx.actions.push(Action::Select(Selection::of([id])));
        }
        let Some((place, _)) = phase else {
            self.show_wave(ui, id, bar, body, span.stays);
            return Some(());
        };
        // As its path is coloured, in a boss with an entrance and a path for each phase.
        ui.painter().rect_filled(bar, 3, color_for(id, place + 1).gamma_multiply(0.55));
        body.on_hover_text("Click to see this phase");
        Some(())
    }

    fn show_wave(
        &mut self,
        ui: &mut Ui,
        id: Id,
        bar: Rect,
        body: Response,
        stays: bool,
    ) -> Option<()> {
        let (plan, object, color) =
            (&self.shown.plan, self.shown.level.objects.get(id)?, color_for(id, 0));
        let (span, painter, title) =
            (plan.span(id)?, ui.painter().clone(), self.shown.titles().of(id));
        // One that stays until it is destroyed is hollow, since its length is a guess.
        let fill = color.gamma_multiply(if stays { 0.3 } else { 0.85 });
        painter.rect(bar, 3, fill, Stroke::new(1.0, color), StrokeKind::Inside);
        if let Some(before) = leader(object).and_then(|leader| plan.span(leader)) {
            let (x, y) = (self.axis.x(before.end as f32), bar.center().y);
            painter.line(
                vec![pos2(x - 4.0, y - 12.0), pos2(x - 4.0, y), pos2(bar.left(), y)],
                Stroke::new(1.25, theme::WEAK),
            );
        }
        if body.drag_started() {
            *self.drag = Some(Drag::Bar(id, timing(object)?, span.start));
        }
        let travel = body.total_drag_delta().filter(|_| body.dragged());
        if let (Some(Drag::Bar(id, timing, from)), Some(travel)) = (&*self.drag, travel) {
            let to = ((*from as f32 + self.axis.ticks_in(travel.x)) / SNAP).round() * SNAP;
            self.session.retime(*id, timing.clone(), *from, to.max(0.0) as Ticks);
            self.session.field_edit = Some("retime".into());
        }
        let knob =
            Rect::from_center_size(bar.right_center() + vec2(8.0, 0.0), vec2(14.0, ROW_HEIGHT));
        let end = handle(ui, knob, (id, None), format!("Chain from {title}"));
        let is_lit = end.hovered() || self.pointed == Some(id);
        theme::paint_icon(
            &painter,
            knob.center(),
            Icon::Link,
            10.0,
            if is_lit { theme::TEXT } else { theme::HOVERED },
        );
        if end.drag_started() {
            *self.drag = Some(Drag::Chain(id, knob.center()));
        }
        if body.dragged() || body.hovered() {
            let words = format!("{:.1} s", seconds(span.start));
            line(
                ui,
                knob.right_center() + vec2(4.0, 0.0),
                Align2::LEFT_CENTER,
                &words,
                FontId::proportional(11.0),
                theme::TEXT,
                60.0,
            );
        }
        end.on_hover_cursor(CursorIcon::Grab).on_hover_text(
            "Drag onto another wave to make that come next, or elsewhere for a copy",
        );
        body.on_hover_cursor(CursorIcon::ResizeHorizontal)
            .context_menu(|ui| self.show_menu(ui, id));
        Some(())
    }

    fn show_menu(&mut self, ui: &mut Ui, id: Id) {
        for (label, is_mirrored) in [("Copy after it", false), ("Mirrored copy after it", true)] {
            if ui.button(label).clicked() {
                self.copy(id, is_mirrored);
            }
        }
        let is_chained = self.shown.level.objects.get(id).and_then(leader).is_some();
        if is_chained && ui.button("Unchain").clicked() {
            let start = self.shown.plan.span(id).map_or(0, |span| span.start);
            self.cx.edit(move |session, _| _ = session.unchain(id, start));
        }
    }

    fn copy(&mut self, id: Id, is_mirrored: bool) {
        let plan = self.shown.plan.clone();
        self.cx.edit(move |session, _| _ = session.chain_copy(id, &plan, is_mirrored));
    }

    /// Draws the chain that is being pulled out, and makes it when the button comes up.
    fn end_drag(&mut self, ui: &Ui) {
        let (is_down, escapes) =
            ui.input(|input| (input.pointer.any_down(), input.key_pressed(egui::Key::Escape)));
        if let (Some(Drag::Chain(_, from)), Some(to)) = (&*self.drag, ui.ctx().pointer_latest_pos())
        {
            ui.painter().line_segment([*from, to], Stroke::new(1.5, Color32::WHITE));
        }
        if let Some(Drag::Chain(id, _)) =
            self.drag.take_if(|_| !is_down || escapes).filter(|_| !escapes)
        {
            match self.pointed.filter(|next| *next != id) {
                None => self.copy(id, false),
                Some(next) => self.cx.edit(move |session, services| {
                    if session.chain(next, id).is_none() {
                        services.notices.say("Each of those two would wait for the other.");
                    }
                }),
            }
        }
    }
}
