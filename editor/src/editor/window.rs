//! Lays out the panels and the canvas, and hands each what it shows.

use super::Editor;
use crate::canvas::{self, PointerContext, Subject};
use crate::command::{self, Command};
use crate::panels::bar::{self, Bar};
use crate::panels::inspector::{self, InspectorView};
use crate::panels::levels::{self, Levels};
use crate::panels::palette::{self, PaletteView};
use crate::panels::timeline::{self, TimelineView};
use crate::panels::{CommandStates, PanelContext, layers, problems, status};
use crate::project::asset_uses::AssetName;
use crate::services::Services;
use crate::theme;
use egui::{CentralPanel, Frame, Margin, Panel, Pos2, Sense, Ui, vec2};
use web_time::{Duration, Instant};

/// How much of a frame may go to playing a run or a preview on, less what an edit has taken.
const CATCH_UP: Duration = Duration::from_millis(10);
const WORLD_HINT: &str = "Drag a line's end onto another level · Drag a hub's + to add a portal · Double-click a level to edit it";

fn padded(x: i8, y: i8) -> Frame {
    Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(x, y))
}

impl Editor {
    /// Returns the corner from which notices can stack up. `covered` says that a menu or a dialog
    /// was open when the frame began.
    pub(crate) fn show(&mut self, ui: &mut Ui, services: &mut Services, covered: bool) -> Pos2 {
        let (commands, shows_panels) =
            (&self.command_states(services), !services.preferences.panels_hidden);
        let cx = &mut PanelContext { services, commands, actions: &mut Vec::new() };
        let widest = ui.available_width() * 0.3;
        Panel::top("bar").frame(padded(8, 5)).show(ui, |ui| self.show_bar(ui, cx));
        Panel::bottom("status").frame(padded(10, 0)).show(ui, |ui| self.show_status(ui));
        if shows_panels {
            // A play-test has the canvas at its usual size.
            let is_wide = self.inspector.is_wide(&self.session);
            let timeline = || Panel::bottom("timeline").frame(padded(8, 4));
            // Beside so wide a page there is no room for it.
            if is_wide {
                timeline().show(ui, |ui| self.show_timeline(ui, cx));
            }
            let right = match is_wide {
                true if self.is_playing() => None,
                true => {
                    let (whole, panel) = (ui.available_width(), Panel::right("cast"));
                    Some(
                        panel
                            .default_size((whole * 0.68).min(1120.0))
                            .size_range(whole * 0.5..=whole * 0.9),
                    )
                }
                false => {
                    let left = Panel::left("levels").frame(padded(8, 6)).default_size(212.0);
                    left.size_range(160.0..=widest.max(160.0)).show(ui, |ui| {
                        ui.add_enabled_ui(!self.is_playing(), |ui| self.show_left(ui, cx))
                    });
                    Some(
                        Panel::right("inspector")
                            .default_size(284.0)
                            .size_range(260.0..=widest.max(260.0)),
                    )
                }
            };
            if let Some(right) = right.map(|panel| panel.frame(padded(10, 6))) {
                right.show(ui, |ui| {
                    ui.add_enabled_ui(!self.is_playing(), |ui| self.show_right(ui, is_wide, cx))
                });
            }
            let can_paint = !is_wide && !self.is_playing() && !self.shows_world;
            if let Some(editor) = self.material_editor.as_mut().filter(|_| can_paint) {
                let tallest = ui.available_height() * 0.8;
                let panel = Panel::bottom("materials").frame(padded(10, 6)).resizable(true);
                let panel = panel.default_size(330.0).size_range(240.0..=tallest.max(240.0));
                let was_editing = self.session.field_edit.is_some();
                let is_open = panel.show(ui, |ui| editor.show(ui, &mut self.session, cx)).inner;
                if !was_editing {
                    self.inspector.follow_focus(ui);
                }
                self.material_editor.take_if(|_| !is_open);
                self.act_on_all(ui, cx);
            } else if !is_wide && self.mode.1.has_waves() && !self.is_playing() {
                let tallest = ui.available_height() * 0.7;
                let least = self.timeline.least_height().min(tallest / 2.0);
                let panel = Panel::bottom("waves").frame(padded(8, 3)).resizable(true);
                panel.default_size(least).size_range(least..=tallest).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    self.show_timeline(ui, cx);
                    self.show_waves(ui, cx);
                });
            } else if !is_wide {
                timeline().show(ui, |ui| self.show_timeline(ui, cx));
            }
        }
        self.derive(cx.services);
        CentralPanel::no_frame().show(ui, |ui| {
            self.canvas.camera.rect = ui.max_rect();
            match self.shows_world {
                true => self.show_world(ui, cx),
                false => self.show_canvas(ui, cx.services, covered),
            }
        });
        let (over, mut listed) = (self.canvas.camera.rect, 0.0);
        if shows_panels
            && self.timeline.lists_problems
            && !self.problems.is_empty()
            && !self.is_playing()
        {
            listed = problems::show(ui, over, &self.problems, self.session.document(), cx);
        }
        self.act_on_all(ui, cx);
        if self.is_check_due() {
            ui.ctx().request_repaint();
        }
        over.left_bottom() - vec2(0.0, listed)
    }

    fn command_states(&self, services: &Services) -> CommandStates {
        let (all, history) =
            (|| command::all().map(|about| about.command), &self.session.project.history);
        let is_on = |command: &Command| {
            services.preferences.has_on(*command).unwrap_or(match command {
                Command::World => self.shows_world,
                Command::Review => self.review_service.review().is_some(),
                _ => false,
            })
        };
        CommandStates {
            kind: self.kind(),
            allowed: all().filter(|command| self.allows(*command)).collect(),
            on: all().filter(is_on).collect(),
            steps: [history.undo_label(), history.redo_label()].map(|step| step.map(str::to_owned)),
        }
    }

    fn act_on_all(&mut self, ui: &Ui, cx: &mut PanelContext) {
        for action in std::mem::take(cx.actions) {
            self.act(action, ui.ctx(), cx.services);
            ui.ctx().request_repaint();
        }
    }

    fn show_bar(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let (kind, tool, is_playing) = (self.mode.0, self.tool.kind(), self.is_playing());
        let (scatter, pen) = (&mut self.session.scatter, &mut self.session.pen);
        let brush_size =
            self.session.paint_cells.is_freehand().then_some(&mut self.session.brush_size);
        bar::show(ui, Bar { kind, tool, is_playing, scatter, pen, brush_size }, cx);
    }

    fn show_status(&self, ui: &mut Ui) {
        let hint = match &self.playtest {
            Some(playtest) => &playtest.hint(),
            None if self.shows_world => WORLD_HINT,
            None => self.tool.hint(&self.session),
        };
        let pointer = self.canvas.pointer.filter(|_| !self.is_playing());
        status::show(ui, hint, self.canvas.camera.zoom, pointer, &self.session);
    }

    fn show_left(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Self { session, thumbnails, checker, problems, solver_service, .. } = self;
        levels::show(
            ui,
            &mut Levels { session, thumbnails, checker, problems, solver_service },
            cx,
        );
        ui.separator();
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.outliner.is_open, false, "Palette");
            ui.selectable_value(&mut self.outliner.is_open, true, "Outliner");
        });
        if self.outliner.is_open {
            self.shown.iter().for_each(|shown| self.outliner.show(ui, session, shown, cx));
            return self.act_on_all(ui, cx);
        }
        let (tool, headings) = (self.tool.kind(), self.mode.1.headings());
        let (ready_kinds, ready_materials) =
            (self.mode.1.ready_entries(), self.mode.1.ready_materials());
        palette::show(
            ui,
            &mut PaletteView {
                palette: &mut self.palette,
                session,
                tool,
                headings,
                ready_kinds,
                ready_materials,
            },
            cx,
        );
        self.act_on_all(ui, cx);
    }

    fn show_right(&mut self, ui: &mut Ui, is_wide: bool, cx: &mut PanelContext) {
        if self.review_service.review().is_some() && !is_wide {
            let (whole, margin) = (ui.available_height(), Margin { bottom: 6, ..Margin::ZERO });
            let panel =
                Panel::top("review").frame(Frame::new().inner_margin(margin)).resizable(true);
            let panel = panel.default_size(whole * 0.5).size_range(whole * 0.2..=whole * 0.8);
            panel.show(ui, |ui| self.show_review(ui, cx));
            ui.add_space(4.0);
        }
        if !is_wide {
            layers::show(ui, &self.session, &mut self.canvas.terrain_hidden, cx);
        }
        self.act_on_all(ui, cx);
        let Self { inspector, session, setup, mode: (_, mode), recorded_run, .. } = self;
        let recorded_run = recorded_run.as_mut().filter(|run| run.file == session.open);
        let (shown, tool_is_busy) = (self.shown.as_ref(), self.tool.is_busy());
        let view = &mut InspectorView {
            inspector,
            session,
            setup,
            shown,
            mode: &mut **mode,
            recorded_run,
            tool_is_busy,
            is_wide,
        };
        inspector::show(ui, view, cx);
        self.act_on_all(ui, cx);
        self.inspector.end_gesture(ui, &mut self.session);
    }

    fn show_timeline(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let view = &mut TimelineView {
            timeline: &mut self.timeline,
            shown: self.shown.as_ref(),
            recorded_run: self.recorded_run.as_mut().filter(|run| run.file == self.session.open),
            playtest: self.playtest.as_mut(),
            problems: &self.problems,
            review: self.review_service.review().map(|review| &**review),
            selected: self.session.selection.only(),
        };
        timeline::show(ui, view, cx);
    }

    fn show_waves(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Self { timeline, session, shown: Some(shown), recorded_run, .. } = self else { return };
        let run = recorded_run.as_mut().filter(|run| run.file == session.open);
        timeline.show_waves(ui, session, shown, run, cx);
        self.act_on_all(ui, cx);
    }

    fn show_world(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Self { session, thumbnails, checker, problems, solver_service, .. } = self;
        let levels = &mut Levels { session, thumbnails, checker, problems, solver_service };
        self.mode.1.show_world(ui, levels, cx);
    }

    fn use_asset(&mut self, asset: &AssetName, pos: egui::Pos2, services: &mut Services) {
        self.settle();
        let (graphics, at) = (&services.graphics, self.canvas.camera.to_level(pos));
        let size = graphics.size_at_scale(&asset.name, None);
        let size = size.unwrap_or_else(|| graphics.frame_size(&asset.name, None));
        if !self.session.use_asset(asset, graphics.assets(), at, size) {
            services
                .notices
                .say(format!("Nothing of this level takes “{}”. Drag it to a field.", asset.name));
        }
    }

    fn show_canvas(&mut self, ui: &mut Ui, services: &mut Services, covered: bool) {
        let (rect, area) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        area.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        if let Some((asset, pos)) =
            area.dnd_release_payload::<AssetName>().zip(ui.ctx().pointer_interact_pos())
            && self.playtest.is_none()
        {
            self.use_asset(&asset, pos, services);
        }
        let Self { canvas, session, tool, .. } = self;
        canvas.camera.rect = rect;
        if let Some(playtest) = &mut self.playtest {
            canvas.let_go();
            if !playtest.show(ui, rect, session, self.recorded_run.as_mut(), services) {
                self.stop(services);
            }
            return;
        }
        let Some(shown) = &self.shown else {
            let problem = self.problems.iter().find(|listed| listed.file == session.open);
            return canvas::show_absence(ui, rect, problem);
        };
        canvas::respond(
            ui,
            PointerContext { canvas, session, tool },
            shown,
            covered,
            &services.preferences,
        );
        self.derive(services);

        let deadline = Instant::now() + CATCH_UP.saturating_sub(std::mem::take(&mut self.busy_for));
        if self.recorded_run_mut().is_some_and(|run| run.catch_up(deadline)) {
            ui.ctx().request_repaint();
        }
        let Self { session, solver_service, review_service, shown: Some(shown), .. } = self else {
            return;
        };
        if self.timeline.catch_up(shown, &self.setup, deadline) {
            ui.ctx().request_repaint();
        }
        let run = self.recorded_run.as_mut().filter(|run| run.file == session.open);
        let moment = run.as_ref().map(|run| run.timeline.setup.skip + run.tick() as u32);
        session.look_at(moment.unwrap_or(self.timeline.tick()), shown);
        let (tool, preview_world) = (&*self.tool, self.timeline.world());
        let subject =
            Subject { session, shown, tool, solver_service, review_service, preview_world };
        canvas::draw(ui, &mut self.canvas, &subject, run, &mut *self.mode.1, services);
    }
}
