//! Asks what to ship the game as, once nothing is wrong with it, and shows what goes into it.

use super::App;
use super::environment::Environment;
use super::path_dialog::Purpose;
use crate::project::Project;
use crate::project::diagnostics::any_errors;
use crate::project::jobs::{Job, Jobs};
use crate::ship::{Target, stand_in};
use crate::theme::buttons;
use crate::{panels, theme};
use egui::{ScrollArea, Ui};
use lucide_icons::Icon;
use triptych_player::files::FileError;
use triptych_player::pack::assets;
use triptych_player::pack::publish::Published;

const LIST_HEIGHT: f32 = 110.0;

pub struct ShipDialog {
    target: Target,
    is_zipped: bool,
    /// Whether shipping for this system must build its player first.
    builds_player: bool,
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
    pub fn new(jobs: &Jobs, project: &Project, environment: &Environment) -> Self {
        let (package, target) = (project.to_package(), Target::OWN);
        let listing = jobs.spawn("Listing the game's files", move |_| {
            let package = package?;
            let Published { files, left_out } = Published::of(&package)?;
            let assets =
                files.0.into_keys().filter(|file| assets::kind_of(file).is_some()).collect();
            Ok(Contents { levels: package.game.levels.len(), assets, left_out })
        });
        let player = target.player_in(environment.storage, &environment.programs);
        let builds_player =
            player.is_ok_and(|player| stand_in::is_at(environment.storage, &player));
        Self { target, is_zipped: false, builds_player, listing, contents: None }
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
        ui.heading(format!("Ship “{}”", editor.session.document().game.about.title));
        if editor.checker.is_busy() {
            ui.weak("Checking the levels…");
            return !buttons(ui, |ui| ui.button("Cancel").clicked());
        }
        let problems = &editor.checker.before_shipping(&editor.session.project);
        let sound = !any_errors(problems);
        let (target, services) = (dialog.target, &self.services);
        let has_come = |file: &&str| services.page.is_none_or(|page| page.fetch(file));
        // All are asked for at once.
        let is_fetched =
            target.player_files().iter().map(has_come).fold(true, |all, one| all & one);
        let lack = target.player_in(services.storage, &self.environment.programs).err();
        let has_player = is_fetched && lack.is_none();
        // Only a disk of Linux's own can say that a file may be run.
        let needs_zip = target == Target::Linux && Target::OWN != Target::Linux;
        if sound {
            ui.horizontal(|ui| {
                for offered in Target::OFFERED {
                    let label = match offered {
                        Target::Web => "A page for the web".into(),
                        _ => format!("A program for {}", offered.name()),
                    };
                    ui.radio_value(&mut dialog.target, offered, label);
                    ui.add_space(theme::GAP);
                }
            });
            match (lack, target) {
                _ if !is_fetched => {
                    ui.ctx().request_repaint_after_secs(0.1);
                    _ = ui.weak("Fetching the player…")
                }
                (Some(_), _) if services.page.is_some() => {
                    let files = target.player_files().join(" and ");
                    _ = ui.colored_label(theme::WARNING, format!("The player could not be fetched. Check your connection, and that this site has {files} beside the editor."))
                }
                (Some(error), _) => _ = ui.colored_label(theme::WARNING, error.to_string()),
                (_, Target::Web) => _ = ui.label("A folder for any web server, and a zip of it for itch.io. It has no online play."),
                _ if needs_zip => _ = ui.label("One file that holds the game as it is now, in a zip that keeps it executable."),
                _ => {
                    ui.label("One file that holds the game as it is now, and the licence notices.");
                    theme::checkbox(ui, &mut dialog.is_zipped, "In a zip, which is smaller and stays executable when it is sent");
                }
            }
            if dialog.builds_player && target == Target::OWN {
                ui.weak("The player is built from the source first. The first time, that takes some minutes, and you can go on editing.");
            }
            dialog.show_contents(ui);
        } else {
            ui.label("Mend these errors first. A click goes to each.");
        }
        let scroll = ScrollArea::vertical().max_height(200.0);
        let clicked = panels::problems::list(ui, scroll, problems, editor.session.document());
        if let Some(listed) = clicked {
            editor.go_to_problem(listed);
        }
        let verb = if self.services.page.is_some() { "Download" } else { "Choose where…" };
        let (ship, cancel) = buttons(ui, |ui| {
            (
                sound && has_player && theme::default_button(ui, Icon::Rocket, verb),
                ui.button("Cancel").clicked(),
            )
        });
        if ship {
            self.ask_path(Purpose::Ship { target, is_zipped: dialog.is_zipped || needs_zip });
        }
        !(ship || cancel || clicked.is_some())
    }
}
