//! Asks what to ship the game as, once nothing is wrong with it, and shows what goes into it.

use super::App;
use super::path_dialog::Purpose;
use crate::project::Project;
use crate::project::diagnostics::any_errors;
use crate::project::jobs::{Job, Jobs};
use crate::ship::Target;
use crate::theme::buttons;
use crate::{panels, theme};
use egui::{ScrollArea, Ui};
use lucide_icons::Icon;
use triptych_player::files::FileError;
use triptych_player::pack::assets;
use triptych_player::pack::publish::Published;

const SYSTEM: &str = if cfg!(target_os = "macos") {
    "macOS"
} else if cfg!(windows) {
    "Windows"
} else {
    "Linux"
};

const LIST_HEIGHT: f32 = 110.0;

pub struct ShipDialog {
    target: Target,
    /// Why there is no player to ship the game with.
    lack: Option<FileError>,
    listing: Job<Result<Contents, FileError>>,
    contents: Option<Result<Contents, String>>,
}

/// Assets are given by their names in the game.
struct Contents {
    levels: usize,
    assets: Vec<String>,
    left_out: Vec<String>,
}

impl ShipDialog {
    pub fn new(jobs: &Jobs, project: &Project) -> Self {
        let (package, target) = (project.to_package(), Target::Executable);
        let listing = jobs.spawn("Listing the game's files", move |_| {
            let package = package?;
            let Published { files, left_out } = Published::of(&package)?;
            let assets =
                files.0.into_keys().filter(|file| assets::kind_of(file).is_some()).collect();
            Ok(Contents { levels: package.game.levels.len(), assets, left_out })
        });
        Self { target, lack: target.own_player().err(), listing, contents: None }
    }

    fn show_contents(&mut self, ui: &mut Ui) {
        if let Some(listed) = self.listing.take() {
            self.contents = Some(
                listed
                    .map_err(|fault| fault.to_string())
                    .and_then(|listed| listed.map_err(|error| error.to_string())),
            );
        }
        match &self.contents {
            None => _ = ui.weak("Finding what the game uses…"),
            Some(Err(error)) => _ = ui.colored_label(theme::ERROR, error),
            Some(Ok(Contents { levels, assets, left_out })) => ui.columns_const(|[inside, outside]| {
                let levels = if *levels == 1 { "1 level".into() } else { format!("{levels} levels") };
                show_files(inside, "Goes in", &format!("{levels}, proofs and tuning, and the pictures and sounds that they use."), assets);
                let private = "Hidden layers, stamps, notes, comments, metadata, and files that nothing uses.";
                show_files(outside, "Stays out", private, left_out);
            }),
        }
    }
}

fn show_files(ui: &mut Ui, heading: &str, summary: &str, files: &[String]) {
    let frame = egui::Frame::new().fill(theme::WELL).corner_radius(theme::RADIUS).inner_margin(8);
    frame.show(ui, |ui| {
        ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.label(theme::caption(heading));
            ui.weak(summary);
            let row = ui.text_style_height(&egui::TextStyle::Body);
            ScrollArea::vertical()
                .id_salt(heading)
                .max_height(LIST_HEIGHT)
                .min_scrolled_height(LIST_HEIGHT)
                .auto_shrink(false)
                .show_rows(ui, row, files.len(), |ui, rows| {
                    files[rows]
                        .iter()
                        .for_each(|file| _ = ui.add(egui::Label::new(file).truncate()));
                });
        });
    });
}

impl App {
    /// Says whether the dialog stays open.
    pub(super) fn show_ship(&mut self, ui: &mut Ui, dialog: &mut ShipDialog) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        let problems = &editor.checker.before_shipping(&editor.session.project);
        let sound = !any_errors(problems);
        ui.heading(format!("Ship “{}”", editor.session.document().game.about.title));
        if sound {
            let mut target = dialog.target;
            ui.horizontal(|ui| {
                ui.radio_value(&mut target, Target::Executable, format!("A program for {SYSTEM}"));
                ui.add_space(2.0 * theme::GAP);
                ui.radio_value(&mut target, Target::Web, "A page for the web");
            });
            if target != dialog.target {
                (dialog.target, dialog.lack) = (target, target.own_player().err());
            }
            match (&dialog.lack, target) {
                (Some(error), _) => ui.colored_label(theme::WARNING, error.to_string()),
                (_, Target::Executable) => ui.label("One file that holds the game as it is now, and the licence notices."),
                (_, Target::Web) => ui.label("A folder for any web server, and a zip of it for itch.io. It has no online play."),
            };
            dialog.show_contents(ui);
        } else {
            ui.label("Mend these errors first. A click goes to each.");
        }
        let clicked = ScrollArea::vertical()
            .max_height(200.0)
            .show(ui, |ui| panels::problems::list(ui, problems, editor.session.document()))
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
