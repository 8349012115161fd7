//! When each command is allowed, and those that take several steps on the open game.

use super::Editor;
use crate::command::Command;
use crate::project::Home;
use crate::services::Services;
use crate::session::{Snippet, Turn};
use crate::tools::ToolKind;
use triptych_core::Vec2;

/// `editor` is the open game, if there is one.
pub(crate) fn is_allowed(command: Command, editor: Option<&Editor>) -> bool {
    use Command::*;
    let playing = editor.is_some_and(Editor::is_playing);
    let editing = editor.filter(|_| !playing);
    let session = editing.map(|editor| &editor.session);
    let level = || session.and_then(|session| session.level());
    let run = || editing.and_then(Editor::recorded_run);
    match command {
        _ if !command.is_offered(editor.map(Editor::kind)) => false,
        Quit => true,
        NewGame | Open | OpenFolder | Import | Commands | Keys | Tour => !playing,
        Save | SaveAs | Close | PlayGame => editor.is_some(),
        Play | PlayFromHere => playing || level().is_some(),
        AddAssets | SaveZip | SaveToFolder | Ship | Turn(_) | NewLevel | AutoProve | ZoomIn
        | ZoomOut | Fit | Grid | Panels | World | Tool(_) => editing.is_some(),
        Paste | SelectAll | DuplicateLevel | Prove | ProveGame | Review | OpenRun | RunTimeline
        | PathsFromSvg | Share | Resize | Arcs | Minimap | Reach | Export => level().is_some(),
        Undo => session
            .map(|session| &session.project.history)
            .is_some_and(|history| history.undo_label().is_some() || history.in_gesture()),
        Redo => session.is_some_and(|session| session.project.history.redo_label().is_some()),
        Cut | Copy | Duplicate | Delete => {
            session.is_some_and(|session| !session.selection.is_empty())
        }
        Reverse | Corners => session.is_some_and(|session| session.has_path_selected()),
        SplitPath => session.is_some_and(|session| session.can_cut_path()),
        JoinPaths => session.is_some_and(|session| session.paths_to_join().is_some()),
        Group => session.is_some_and(|session| !session.selection.objects.is_empty()),
        SaveStamp => session.is_some_and(|session| session.can_save_stamp()),
        MergeDriver => {
            session.is_some_and(|session| matches!(session.project.home(), Home::Folder(_)))
        }
        DeleteLevel => session.is_some_and(|session| !session.open.is_empty()),
        TakeOver => run().is_some_and(|run| !run.stale),
        WatchRun | SaveRun | ForgetRun => run().is_some(),
        Record => run().is_some() || editing.and_then(Editor::proof).is_some(),
        WatchProof => editing.and_then(Editor::proof).is_some(),
    }
}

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
        let pasted = Snippet::from_text(text).and_then(|snippet| {
            let beside = snippet.objects.iter().any(|(id, _)| {
                self.session.level().is_some_and(|level| level.objects.contains(id))
            });
            // Under the pointer; or else where it was, unless the original is there.
            let under_pointer =
                self.canvas.pointer.map(|pointer| pointer.snap_whole(pointer.at - snippet.centre));
            let shift = under_pointer.unwrap_or(if beside { self.beside() } else { Vec2::ZERO });
            self.session.paste(&snippet, shift)
        });
        self.session.commit("paste");
        pasted.unwrap_or_else(|error| services.notices.say(error.to_string()));
    }

    pub(crate) fn allows(&self, command: Command) -> bool {
        is_allowed(command, Some(self))
    }

    pub(crate) fn copy(&self, ctx: &egui::Context) {
        if let Some(snippet) = self.session.copy_with_art() {
            ctx.copy_text(snippet.to_text());
        }
    }

    pub(crate) fn cut(&mut self, ctx: &egui::Context) {
        self.copy(ctx);
        self.session.delete_selection();
    }

    pub(crate) fn duplicate(&mut self, services: &mut Services) {
        let (beside, session) = (self.beside(), &mut self.session);
        let pasted = session.copy().map_or(Ok(()), |snippet| session.paste(&snippet, beside));
        session.commit("duplicate");
        pasted.unwrap_or_else(|error| services.notices.say(error.to_string()));
    }

    /// Turns the brush if the tool has one that can turn, and otherwise the selection.
    pub(crate) fn turn(&mut self, turn: Turn) {
        let turned_brush = self.tool.kind().uses_brush() && self.session.turn_brush(turn);
        if !turned_brush {
            self.session.turn_selection(turn);
        }
    }

    pub(crate) fn group(&mut self) {
        self.session.group_selection();
        self.outliner.is_open = true;
    }

    pub(crate) fn save_stamp(&mut self) {
        self.session.save_stamp();
        self.palette.page = crate::panels::palette::Page::Stamps;
        self.choose_tool(ToolKind::Brush);
    }

    /// Also leaves the world view, where no tool works.
    pub(crate) fn take_up_tool(&mut self, kind: ToolKind) {
        self.shows_world = false;
        self.choose_tool(kind);
    }

    pub(crate) fn forget_run(&mut self) {
        self.drop_run();
        self.timeline.running = false;
    }

    pub(crate) fn watch_proof(&mut self) {
        if let Some(proof) = self.proof().cloned() {
            self.watch(proof);
        }
    }

    pub(crate) fn watch_run(&mut self) {
        if let Some(run) = self.recorded_run().map(|run| run.timeline.replay()) {
            self.watch(run);
        }
    }
}
