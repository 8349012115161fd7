//! The commands that need no dialog and no file: when each is allowed, and what it does.

use super::Editor;
use crate::app::Services;
use crate::command::Command;
use crate::services::solver::Errand;
use crate::session::Clip;
use crate::tools::ToolKind;
use triptych_core::Vec2;

impl Editor {
    /// How far a duplicate lands from its original.
    fn beside(&self) -> Vec2 {
        if self.desk.has_grid() { self.desk.lattice().cell.with_y(0.0) } else { Vec2::splat(24.0) }
    }

    pub(crate) fn paste(&mut self, text: &str, services: &mut Services) {
        self.choose_tool(ToolKind::Select);
        let pasted = Clip::from_text(text).and_then(|clip| {
            let beside = clip
                .objects
                .iter()
                .any(|(id, _)| self.desk.level().is_some_and(|level| level.objects.contains(id)));
            // Under the pointer; or else where it was, unless the original is there.
            let under_pointer =
                self.canvas.pointer.map(|pointer| pointer.snap_whole(pointer.at - clip.centre));
            let shift = under_pointer.unwrap_or(if beside { self.beside() } else { Vec2::ZERO });
            self.desk.paste(&clip, shift)
        });
        self.desk.commit("paste");
        pasted.unwrap_or_else(|error| services.notices.say(error.to_string()));
    }

    pub(crate) fn allows(&self, command: Command) -> bool {
        use Command::*;
        let (history, selection) = (&self.desk.project.history, &self.desk.selection);
        match command {
            Play | PlayFromHere | PlayGame if self.is_playing() => true,
            Save | SaveAs | Close | Quit => true,
            _ if self.is_playing() => false,
            Undo => history.undo_label().is_some() || history.in_gesture(),
            Redo => history.redo_label().is_some(),
            Cut | Copy | Duplicate | Delete => !selection.is_empty(),
            Reverse | Corners => self.desk.has_path_selected(),
            SaveStamp => self.desk.can_save_stamp(),
            Arcs | Minimap | Reach | Export => self.desk.has_grid(),
            World => self.desk.tuning().kind() == triptych_core::model::game::Kind::Platformer,
            TakeOver => self.trace().is_some_and(|trace| !trace.stale),
            WatchRun | SaveRun | ForgetRun => self.trace().is_some(),
            WatchProof => self.proof().is_some(),
            Tool(tool) => ToolKind::of(self.desk.tuning().kind()).contains(&tool),
            Resize => self.desk.level().is_some_and(|level| level.kind().level_sides().is_some()),
            Paste | SelectAll | DuplicateLevel | Prove | OpenRun | Play | PlayFromHere
            | Rehearse => self.desk.level().is_some(),
            MergeDriver => matches!(self.desk.project.home(), crate::project::Home::Folder(_)),
            DeleteLevel => !self.desk.open.is_empty(),
            _ => true,
        }
    }

    pub(crate) fn run(&mut self, command: Command, ctx: &egui::Context, services: &mut Services) {
        let (beside, desk) = (self.beside(), &mut self.desk);
        match command {
            Command::Undo => desk.undo(),
            Command::Redo => desk.redo(),
            Command::Cut | Command::Copy => {
                if let Some(clip) = desk.copy() {
                    ctx.copy_text(clip.to_text());
                }
                if command == Command::Cut {
                    desk.delete_selection();
                }
            }
            Command::Paste => ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Duplicate => {
                let pasted = desk.copy().map_or(Ok(()), |clip| desk.paste(&clip, beside));
                desk.commit("duplicate");
                pasted.unwrap_or_else(|error| services.notices.say(error.to_string()));
            }
            Command::Delete => desk.delete_selection(),
            Command::SelectAll => desk.select_all(),
            Command::Turn(turn) => {
                let turned_brush = self.tool.kind().uses_brush() && desk.turn_brush(turn);
                if !turned_brush {
                    desk.turn_selection(turn);
                }
            }
            Command::Reverse => desk.reverse(),
            Command::Corners => desk.toggle_corners(),
            Command::SaveStamp => {
                desk.save_stamp();
                self.palette.page = crate::panels::palette::Page::Stamps;
                self.choose_tool(ToolKind::Brush);
            }
            Command::NewLevel => desk.new_level(),
            Command::DuplicateLevel => desk.duplicate_level(),
            Command::DeleteLevel => desk.delete_level(),
            Command::Tool(kind) => {
                self.shows_world = false;
                self.choose_tool(kind);
            }
            Command::ZoomIn => self.canvas.camera.zoom_by(1.25, None),
            Command::ZoomOut => self.canvas.camera.zoom_by(0.8, None),
            Command::Fit => self.canvas.camera.fit_or_widen(),
            Command::Rehearse => self.timeline.running ^= true,
            Command::World => self.shows_world ^= true,
            Command::Prove => self.start_solver(ctx, Errand::Asked),
            Command::ForgetRun => (self.trace, self.timeline.running) = (None, false),
            Command::WatchProof => {
                if let Some(proof) = self.proof().cloned() {
                    self.watch(proof);
                }
            }
            Command::WatchRun => {
                if let Some(run) = self.trace().map(|trace| trace.tape.replay()) {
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
