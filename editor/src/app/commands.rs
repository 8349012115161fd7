//! What each command does.

use super::App;
use super::dialogs::Dialog;
use super::path_dialog::Purpose;
use super::resize_dialog::ResizeDialog;
use super::ship_dialog::ShipDialog;
use crate::command::Command;
use crate::editor::commands::is_allowed;
use crate::services::Destination;
use crate::services::solver::SolveMode;
use triptych_core::model::kind::Kind;

impl App {
    pub(super) fn allows(&self, command: Command) -> bool {
        is_allowed(command, self.editor.as_ref())
    }

    pub(super) fn run(&mut self, command: Command) {
        if !self.allows(command) {
            return;
        }
        if let Some(editor) = self.editor.as_mut().filter(|_| !command.only_looks()) {
            editor.settle();
        }
        if self.perform(command).is_none() {
            log::error!("{command:?} was allowed, with no game open");
        }
    }

    /// `None` if the command needs an open game and there is none.
    fn perform(&mut self, command: Command) -> Option<()> {
        let (editor, services) = (self.editor.as_mut(), &mut self.services);
        match command {
            Command::NewGame => {
                let kind = editor.map_or(Kind::ALL[0], |editor| editor.session.tuning().kind());
                self.leave_for(Destination::New(kind));
            }
            Command::Open => self.ask_path(Purpose::Open),
            Command::Save => self.save(None),
            Command::SaveAs => self.ask_path(Purpose::SaveAs(None)),
            Command::OpenFolder => services.page?.ask_for_folder(),
            Command::SaveZip => self.ask_path(Purpose::Zip),
            Command::SaveToFolder => self.save_to_folder(),
            Command::Share => self.share(),
            Command::Record => self.ask_path(Purpose::Gif),
            Command::Import => self.ask_path(Purpose::Import),
            Command::Export => self.ask_path(Purpose::Export),
            Command::AddAssets => self.ask_path(Purpose::Asset),
            Command::Ship => {
                let dialog =
                    ShipDialog::new(&services.jobs, &editor?.session.project, &self.environment);
                self.dialog = Some(Dialog::Ship(dialog));
            }
            Command::MergeDriver => self.register_merge_driver(),
            Command::Close => self.leave_for(Destination::Start),
            Command::Quit => self.leave_for(Destination::Quit),

            Command::Undo => editor?.session.undo(),
            Command::Redo => editor?.session.redo(),
            Command::Cut => editor?.cut(&self.ctx),
            Command::Copy => editor?.copy(&self.ctx),
            Command::Paste if services.page.is_some() => {
                services.notices.say("A browser pastes only by its own keys: press Ctrl+V.")
            }
            Command::Paste => self.ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Duplicate => editor?.duplicate(services),
            Command::Delete => editor?.session.delete_selection(),
            Command::SaveStamp => editor?.save_stamp(),
            Command::SelectAll => editor?.session.select_all(),
            Command::Turn(turn) => editor?.turn(turn),
            Command::Reverse => editor?.session.reverse(),
            Command::SplitPath => _ = editor?.session.cut_path(),
            Command::JoinPaths => _ = editor?.session.join_paths(),
            Command::PathsFromSvg => self.ask_path(Purpose::Svg),
            Command::Group => editor?.group(),
            Command::Corners => editor?.session.toggle_corners(),

            Command::NewLevel => editor?.session.new_level(),
            Command::DuplicateLevel => editor?.session.duplicate_level(),
            Command::DeleteLevel => editor?.session.delete_level(),
            Command::Resize => {
                self.dialog = ResizeDialog::new(&editor?.session).map(Dialog::Resize)
            }

            Command::Play | Command::PlayFromHere | Command::PlayGame | Command::TakeOver => {
                editor?.play(command, services)
            }
            Command::RunTimeline => editor?.timeline.running ^= true,
            Command::WatchRun => editor?.watch_run(),
            Command::SaveRun => self.ask_path(Purpose::SaveRun),
            Command::OpenRun => self.ask_path(Purpose::OpenRun),
            Command::ForgetRun => editor?.forget_run(),
            Command::Prove => editor?.start_solver(SolveMode::Asked),
            Command::ProveGame => editor?.prove_game(SolveMode::Asked),
            Command::Review => editor?.toggle_review(services),
            Command::WatchProof => editor?.watch_proof(),
            Command::AutoProve => services.preferences.solver_waits ^= true,

            Command::Tool(kind) => editor?.take_up_tool(kind),

            Command::ZoomIn => editor?.canvas.camera.zoom_by(1.25, None),
            Command::ZoomOut => editor?.canvas.camera.zoom_by(0.8, None),
            Command::Fit => editor?.canvas.camera.fit_or_widen(),
            Command::Grid => services.preferences.grid ^= true,
            Command::Arcs => services.preferences.arcs ^= true,
            Command::Minimap => services.preferences.minimap_hidden ^= true,
            Command::Reach => services.preferences.reach ^= true,
            Command::World => editor?.shows_world ^= true,
            Command::Panels => services.preferences.panels_hidden ^= true,
            Command::Commands => {
                self.dialog = Some(Dialog::Commands { query: String::new(), cursor: 0 })
            }
            Command::Keys => self.dialog = Some(Dialog::Keys),
            Command::Tour => self.leave_for(Destination::Tour),
        }
        Some(())
    }
}
