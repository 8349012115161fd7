//! Asks what to ship the game as, once nothing is wrong with it.

use super::App;
use super::dialogs::buttons;
use super::path_dialog::Purpose;
use crate::problems::any_errors;
use crate::ship::Target;
use crate::{panels, theme};
use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

const SYSTEM: &str = if cfg!(target_os = "macos") {
    "macOS"
} else if cfg!(windows) {
    "Windows"
} else {
    "Linux"
};

impl App {
    /// Says whether the dialog stays open.
    pub(super) fn show_ship(&mut self, ui: &mut Ui, target: &mut Target) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        let problems = &editor.checker.before_shipping(&editor.desk.project);
        let sound = !any_errors(problems);
        ui.heading(format!("Ship “{}”", editor.desk.document().game.about.title));
        let player = target.own_player();
        if sound {
            ui.horizontal(|ui| {
                ui.radio_value(target, Target::Executable, format!("A program for {SYSTEM}"));
                ui.add_space(2.0 * theme::GAP);
                ui.radio_value(target, Target::Web, "A page for the web");
            });
            match (&player, *target) {
                (Err(error), _) => ui.colored_label(theme::WARNING, error.to_string()),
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
        clicked.inspect(|listed| editor.go_to_problem(listed));
        let (ship, cancel) = buttons(ui, |ui| {
            (
                sound
                    && player.is_ok()
                    && theme::primary(ui, Icon::Rocket, "Choose where…").clicked(),
                ui.button("Cancel").clicked(),
            )
        });
        if ship {
            self.ask_path(Purpose::Ship(*target));
        }
        !(ship || cancel || clicked.is_some())
    }
}
