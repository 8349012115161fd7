//! Asks for a file: in the desktop's own dialog, or typed where there is none.

use super::App;
use super::dialogs::Dialog;
use crate::import;
use crate::project::jobs::Job;
use crate::services::Destination;
use crate::ship::{self, Target};
use crate::theme;
use crate::theme::buttons;
use egui::{Key, TextEdit, Ui};
use lucide_icons::Icon;
use std::path::{Path, PathBuf};
use triptych_player::pack::assets::{FONT_EXTENSIONS, PICTURE_EXTENSIONS, SOUND_EXTENSIONS};

/// A dialog that answers "nothing" sooner than this, in seconds, was never shown.
const QUICKEST_CANCEL: f64 = 0.6;

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    /// With where to go once it is saved.
    SaveAs(Option<Destination>),
    /// Where the open game has been moved to.
    Relocate,
    Import,
    Asset,
    Svg,
    Ship(Target),
    Export,
    SaveRun,
    OpenRun,
}

impl Purpose {
    fn words(&self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Open => ("Open a game", "A game's folder or game.ron, or a level file.", "Open"),
            Self::SaveAs(_) => {
                ("Save the game", "A game is a folder. Name a new or empty one.", "Save")
            }
            Self::Relocate => (
                "Find the game",
                "Its folder as it is now named, or the game.ron in that.",
                "Go on there",
            ),
            Self::Import => (
                "Import",
                "A file of Tiled, LDtk, Speedy Eggbert or GameMaker, or a folder of them.",
                "Import",
            ),
            Self::Export => (
                "Export the level for Tiled",
                "The .tmx or .tmj file to write. Its images go into a folder beside it.",
                "Export",
            ),
            Self::Svg => {
                ("Add paths from an SVG", "Each line and shape in it becomes a path.", "Add")
            }
            Self::SaveRun => ("Save the run", "The replay to write.", "Save"),
            Self::OpenRun => ("Open a run", "A replay, to play on the open level.", "Open"),
            Self::Asset => {
                ("Add a picture or sound", "A picture, a sound, or a folder of them.", "Add")
            }
            Self::Ship(Target::Executable) => ("Ship the game", "The executable to write.", "Ship"),
            Self::Ship(Target::Web) => {
                ("Ship the game", "The folder to write. Its zip goes beside it.", "Ship")
            }
        }
    }
}

pub struct PathDialog {
    purpose: Purpose,
    typed: String,
    /// The desktop's dialog, and when it was asked for.
    picker: Option<(Job<Option<PathBuf>>, f64)>,
}

fn home_folder() -> PathBuf {
    directories::UserDirs::new().map(|dirs| dirs.home_dir().to_owned()).unwrap_or_default()
}

impl App {
    pub(super) fn ask_path(&mut self, purpose: Purpose) {
        let beside = self
            .services
            .preferences
            .recent
            .first()
            .and_then(|recent| recent.parent())
            .filter(|folder| self.services.storage.is_folder(folder));
        let moved = self.editor.as_ref().filter(|_| purpose == Purpose::Relocate);
        let moved = moved.and_then(|editor| editor.session.project.likely_new_home());
        let folder = moved.or(beside.map(Path::to_owned)).unwrap_or_else(home_folder);
        let title = self
            .editor
            .as_ref()
            .map(|editor| ship::file_name(&editor.session.document().game.about.title))
            .unwrap_or_default();
        let level = self
            .editor
            .as_ref()
            .map(|editor| editor.session.open.trim_end_matches(".ron"))
            .unwrap_or_default();
        let dialog =
            rfd::AsyncFileDialog::new().set_title(purpose.words().0).set_directory(&folder);
        let (dialog, name) = match purpose {
            Purpose::Open | Purpose::Relocate => {
                (dialog.add_filter("Triptych games and levels", &["ron"]), None)
            }
            Purpose::Import => {
                (dialog.add_filter("Maps, levels and paths", &import::EXTENSIONS), None)
            }
            Purpose::OpenRun => (dialog.add_filter("Replays", &["ron"]), None),
            Purpose::Svg => (dialog.add_filter("SVG pictures", &["svg"]), None),
            Purpose::SaveRun => (dialog, Some(format!("{level}-run.ron"))),
            Purpose::Export => (dialog, Some(format!("{level}.tmx"))),
            Purpose::Asset => (
                dialog.add_filter(
                    "Pictures, sounds and fonts",
                    &[&PICTURE_EXTENSIONS[..], &SOUND_EXTENSIONS, &FONT_EXTENSIONS].concat(),
                ),
                None,
            ),
            // A game needs a folder of its own, so one that is there already is not offered.
            Purpose::SaveAs(_) => {
                let mut names = [title.clone()]
                    .into_iter()
                    .chain((2..).map(|number| format!("{title}-{number}")));
                (dialog, names.find(|name| !self.services.storage.exists(&folder.join(name))))
            }
            // The game's folder is likely to be here too, under the plain name.
            Purpose::Ship(Target::Web) => (dialog, Some(format!("{title}-web"))),
            Purpose::Ship(Target::Executable) => {
                (dialog, Some(format!("play-{title}{}", std::env::consts::EXE_SUFFIX)))
            }
        };
        let typed = folder.join(name.as_deref().unwrap_or_default()).display().to_string();
        let pick = move |_: &_| {
            let chosen = match name {
                Some(name) => pollster::block_on(dialog.set_file_name(name).save_file()),
                None => pollster::block_on(dialog.pick_file()),
            };
            chosen.map(PathBuf::from)
        };
        let picker = self
            .environment
            .desktop
            .then(|| (self.services.jobs.spawn("The file dialog", pick), self.ctx.time()));
        self.dialog = Some(Dialog::Path(PathDialog { purpose, typed, picker }));
    }

    /// Says whether the dialog stays open.
    pub(super) fn show_path_dialog(&mut self, ui: &mut Ui, dialog: &mut PathDialog) -> bool {
        let (title, help, verb) = dialog.purpose.words();
        let mut chosen = None;
        if let Some((answer, asked)) =
            dialog.picker.as_ref().and_then(|(job, asked)| Some((job.take()?, *asked)))
        {
            if answer == Ok(None) && ui.ctx().time() - asked > QUICKEST_CANCEL {
                return false;
            }
            dialog.picker = None;
            match answer {
                Ok(path) => chosen = path,
                Err(fault) => self.services.notices.fail(fault),
            }
        }
        ui.heading(title);
        ui.label(help);
        ui.weak(if dialog.picker.is_some() {
            "Choose it in the file dialog, or type its path here."
        } else {
            "Type its path."
        });
        let field = ui
            .add(TextEdit::singleline(&mut dialog.typed).desired_width(f32::INFINITY).margin(6))
            .accessible_name("Path to the file");
        let entered = ui.input(|input| input.key_pressed(Key::Enter));
        if !entered && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let (confirmed, cancelled) = buttons(ui, |ui| {
            (theme::primary(ui, Icon::Check, verb).clicked(), ui.button("Cancel").clicked())
        });
        let typed = dialog.typed.trim().trim_matches('"');
        if (confirmed || entered) && !typed.is_empty() {
            chosen = Some(
                typed.strip_prefix("~/").map_or(typed.into(), |rest| home_folder().join(rest)),
            );
        }
        let Some(path) = chosen else { return !cancelled };
        match dialog.purpose.clone() {
            Purpose::Open if import::recognises(&path) => self.import(path),
            Purpose::Open => self.leave_for(Destination::Open(path)),
            Purpose::Relocate => self.relocate(&path),
            Purpose::Export => self.export(path),
            Purpose::SaveRun => self.save_run(&path),
            Purpose::OpenRun => self.open_run(&path),
            Purpose::SaveAs(next) => self.save_as(&path, next),
            Purpose::Import => self.import(path),
            Purpose::Svg => self.add_paths(path),
            Purpose::Asset if self.services.storage.is_folder(&path) => self.take_folder(path),
            Purpose::Asset => self.add_assets(vec![path]),
            Purpose::Ship(target) => self.ship(target, path),
        }
        false
    }
}
