//! Asks what to ship the game as, once nothing is wrong with it.

use super::App;
use super::dialogs::buttons;
use super::path_dialog::Purpose;
use crate::problems::any_errors;
use crate::ship::Target;
use crate::{panels, theme};
use egui::{ScrollArea, Ui};
use lucide_icons::Icon;
use triptych_player::files::FileError;

const SYSTEM: &str = if cfg!(target_os = "macos") {
    "macOS"
} else if cfg!(windows) {
    "Windows"
} else {
    "Linux"
};

pub struct ShipDialog {
    target: Target,
    /// Why there is no player to ship the game with.
    lack: Option<FileError>,
}

impl ShipDialog {
    pub fn new(target: Target) -> Self {
        Self { target, lack: target.own_player().err() }
    }
}

impl App {
    /// Says whether the dialog stays open.
    pub(super) fn show_ship(&mut self, ui: &mut Ui, dialog: &mut ShipDialog) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        let problems = &editor.checker.before_shipping(&editor.desk.project);
        let sound = !any_errors(problems);
        ui.heading(format!("Ship “{}”", editor.desk.document().game.about.title));
        if sound {
            let mut target = dialog.target;
            ui.horizontal(|ui| {
                ui.radio_value(&mut target, Target::Executable, format!("A program for {SYSTEM}"));
                ui.add_space(2.0 * theme::GAP);
                ui.radio_value(&mut target, Target::Web, "A page for the web");
            });
            if target != dialog.target {
                *dialog = ShipDialog::new(target);
            }
            match (&dialog.lack, target) {
                (Some(error), _) => ui.colored_label(theme::WARNING, error.to_string()),
                (_, Target::Executable) => ui.label("One file that holds the game as it is now, and the licence notices."),
                (_, Target::Web) => ui.label("A folder for any web server, and a zip of it for itch.io. It has no online play."),
            };
        } else {
            ui.label("Mend these errors first. A click goes to each.");
        }
        let clicked = ScrollArea::vertical()
            .max_height(200.0)
            .show(ui, |ui| panels::problems::list(ui, problems, editor.desk.document()))
            .inner;
        if let Some(listed) = clicked {
            editor.go_to_problem(listed);
        }
        let (ship, cancel) = buttons(ui, |ui| {
            (
                sound
                    && dialog.lack.is_none()
                    && theme::primary(ui, Icon::Rocket, "Choose where…").clicked(),
                ui.button("Cancel").clicked(),
            )
        });
        if ship {
            self.ask_path(Purpose::Ship(dialog.target));
        }
        !(ship || cancel || clicked.is_some())
    }
}
