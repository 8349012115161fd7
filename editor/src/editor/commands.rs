//! The commands that need no dialog and no file: when each is allowed, and what it does.

use super::Editor;
use crate::command::Command;
use crate::services::Services;
use crate::services::solver::SolveMode;
use crate::session::Clip;
use crate::tools::ToolKind;
use triptych_core::Vec2;

impl Editor {
    /// How far a duplicate lands from its original.
    fn beside(&self) -> Vec2 {
        if self.session.has_grid() {
            self.session.grid_transform().cell.with_y(0.0)
        } else {
            Vec2::splat(24.0)
        }
    }

    pub(crate) fn paste(&mut self, text: &str, services: &mut Services) {
        self.choose_tool(ToolKind::Select);
        let pasted = Clip::from_text(text).and_then(|clip| {
            let beside = clip.objects.iter().any(|(id, _)| {
                self.session.level().is_some_and(|level| level.objects.contains(id))
            });
            // Under the pointer; or else where it was, unless the original is there.
            let under_pointer =
                self.canvas.pointer.map(|pointer| pointer.snap_whole(pointer.at - clip.centre));
            let shift = under_pointer.unwrap_or(if beside { self.beside() } else { Vec2::ZERO });
            self.session.paste(&clip, shift)
        });
        self.session.commit("paste");
        pasted.unwrap_or_else(|error| services.notices.say(error.to_string()));
    }

    pub(crate) fn allows(&self, command: Command) -> bool {
        use Command::*;
        let (history, selection) = (&self.session.project.history, &self.session.selection);
        match command {
            Play | PlayFromHere | PlayGame if self.is_playing() => true,
            Save | SaveAs | Close | Quit => true,
            _ if self.is_playing() => false,
            Undo => history.undo_label().is_some() || history.in_gesture(),
            Redo => history.redo_label().is_some(),
            Cut | Copy | Duplicate | Delete => !selection.is_empty(),
            Reverse | Corners => self.session.has_path_selected(),
            SaveStamp => self.session.can_save_stamp(),
            Arcs | Minimap | Reach | Export => self.session.has_grid(),
            World => self.session.tuning().kind().info().has_level_graph,
            TakeOver => self.recorded_run().is_some_and(|recorded_run| !recorded_run.stale),
            WatchRun | SaveRun | ForgetRun => self.recorded_run().is_some(),
            WatchProof => self.proof().is_some(),
            Tool(tool) => ToolKind::of(self.session.tuning().kind()).contains(&tool),
            Resize => {
                self.session.level().is_some_and(|level| level.kind().info().level_sides.is_some())
            }
            Paste | SelectAll | DuplicateLevel | Prove | OpenRun | Play | PlayFromHere
            | Rehearse => self.session.level().is_some(),
            MergeDriver => matches!(self.session.project.home(), crate::project::Home::Folder(_)),
            DeleteLevel => !self.session.open.is_empty(),
            _ => true,
        }
    }

    pub(crate) fn run(&mut self, command: Command, ctx: &egui::Context, services: &mut Services) {
        let (beside, session) = (self.beside(), &mut self.session);
        match command {
            Command::Undo => session.undo(),
            Command::Redo => session.redo(),
            Command::Cut | Command::Copy => {
                if let Some(clip) = session.copy() {
                    ctx.copy_text(clip.to_text());
                }
                if command == Command::Cut {
                    session.delete_selection();
                }
            }
            Command::Paste => ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Duplicate => {
                let pasted = session.copy().map_or(Ok(()), |clip| session.paste(&clip, beside));
                session.commit("duplicate");
                pasted.unwrap_or_else(|error| services.notices.say(error.to_string()));
            }
            Command::Delete => session.delete_selection(),
            Command::SelectAll => session.select_all(),
            Command::Turn(turn) => {
                let turned_brush = self.tool.kind().uses_brush() && session.turn_brush(turn);
                if !turned_brush {
                    session.turn_selection(turn);
                }
            }
            Command::Reverse => session.reverse(),
            Command::Corners => session.toggle_corners(),
            Command::SaveStamp => {
                session.save_stamp();
                self.palette.page = crate::panels::palette::Page::Stamps;
                self.choose_tool(ToolKind::Brush);
            }
            Command::NewLevel => session.new_level(),
            Command::DuplicateLevel => session.duplicate_level(),
            Command::DeleteLevel => session.delete_level(),
            Command::Tool(kind) => {
                self.shows_world = false;
                self.choose_tool(kind);
            }
            Command::ZoomIn => self.canvas.camera.zoom_by(1.25, None),
            Command::ZoomOut => self.canvas.camera.zoom_by(0.8, None),
            Command::Fit => self.canvas.camera.fit_or_widen(),
            Command::Rehearse => self.timeline.running ^= true,
            Command::World => self.shows_world ^= true,
            Command::Prove => self.start_solver(SolveMode::Asked),
            Command::ForgetRun => (self.recorded_run, self.timeline.running) = (None, false),
            Command::WatchProof => {
                if let Some(proof) = self.proof().cloned() {
                    self.watch(proof);
                }
            }
            Command::WatchRun => {
                if let Some(run) =
                    self.recorded_run().map(|recorded_run| recorded_run.timeline.replay())
                {
                    self.watch(run);
                }
            }
            Command::Play | Command::PlayFromHere | Command::PlayGame | Command::TakeOver => {
                self.play(command, services)
            }
            _ => {}
        }
    }
}
