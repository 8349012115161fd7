//! Asks for a file: in the desktop's own dialog, typed where there is none, or through the page.

use super::App;
use super::dialogs::Dialog;
use crate::import;
use crate::project::jobs::Job;
use crate::services::Destination;
use crate::services::page::GAMES;
use crate::share;
use crate::ship::{self, Target};
use crate::theme;
use crate::theme::buttons;
use egui::text::{CCursor, CCursorRange};
use egui::{Key, TextEdit, Ui};
use lucide_icons::Icon;
use std::path::{Path, PathBuf};
use triptych_player::IN_A_BROWSER;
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
    Ship {
        target: Target,
        is_zipped: bool,
    },
    Zip,
    /// The open level alone, as it is shared.
    SharedZip,
    Gif,
    Export,
    SaveRun,
    OpenRun,
}

impl Purpose {
    fn brings_in(&self) -> bool {
        matches!(self, Self::Asset | Self::Svg | Self::Import)
    }

    fn words(&self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Open => (
                "Open a game",
                "A game's folder, game.ron or zip, a level file, or a link.",
                "Open",
            ),
            Self::Zip | Self::SharedZip => ("Save a zip", "The zip to write.", "Save"),
            Self::Gif => ("Make a GIF of the run", "The GIF to write.", "Record"),
            Self::SaveAs(_) if IN_A_BROWSER => {
                ("Save the game", "It is kept in this browser, under a name of its own.", "Save")
            }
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
            Self::Ship { target: Target::Web, .. } => {
                ("Ship the game", "The folder to write. Its zip goes beside it.", "Ship")
            }
            Self::Ship { .. } => ("Ship the game", "The file to write.", "Ship"),
        }
    }
}

/// A file of some kind that is there, or a name for a new one.
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser names no filter"))]
pub(super) enum Wanted {
    Existing(&'static str, Vec<&'static str>),
    New(String),
}

pub struct PathDialog {
    purpose: Purpose,
    typed: String,
    /// Where a path that is typed without its folder starts from.
    folder: PathBuf,
    must_exist: bool,
    /// What was last confirmed, and was not there.
    missing: Option<String>,
    /// The desktop's dialog, and when it was asked for.
    picker: Option<(Job<Option<PathBuf>>, f64)>,
}

#[cfg(not(target_family = "wasm"))]
use super::system_dialog::home_folder;

#[cfg(target_family = "wasm")]
fn home_folder() -> PathBuf {
    GAMES.into()
}

impl App {
    fn wanted(&self, purpose: &Purpose, folder: &Path) -> Wanted {
        let session = self.editor.as_ref().map(|editor| &editor.session);
        let title =
            session.map(|it| ship::file_name(&it.document().game.about.title)).unwrap_or_default();
        let level = session.map(|it| it.open.trim_end_matches(".ron")).unwrap_or_default();
        // A game needs a folder of its own, and a zip may be the only copy of one.
        let unused = |stem: &str, ending: &str| {
            let numbered = (2..).map(|number| format!("{stem}-{number}{ending}"));
            let mut names = [format!("{stem}{ending}")].into_iter().chain(numbered);
            Wanted::New(
                names
                    .find(|name| !self.services.storage.exists(&folder.join(name)))
                    .unwrap_or_default(),
            )
        };
        match purpose {
            Purpose::Open => Wanted::Existing("Triptych games and levels", vec!["ron", "zip"]),
            Purpose::Relocate => Wanted::Existing("Triptych games", vec!["ron"]),
            // A map's tilesets and pictures must be chosen with it.
            Purpose::Import if self.services.page.is_some() => Wanted::Existing("", Vec::new()),
            Purpose::Import => {
                Wanted::Existing("Maps, levels and paths", import::EXTENSIONS.into())
            }
            Purpose::OpenRun => Wanted::Existing("Replays", vec!["ron"]),
            Purpose::Svg => Wanted::Existing("SVG pictures", vec!["svg"]),
            Purpose::Asset => Wanted::Existing(
                "Pictures, sounds and fonts",
                [&PICTURE_EXTENSIONS[..], &SOUND_EXTENSIONS, &FONT_EXTENSIONS].concat(),
            ),
            Purpose::SaveRun => Wanted::New(format!("{level}-run.ron")),
            Purpose::Export => Wanted::New(format!("{level}.tmx")),
            Purpose::Gif => Wanted::New(format!("{level}.gif")),
            Purpose::SaveAs(_) => unused(&title, ""),
            Purpose::Zip => unused(&title, ".zip"),
            Purpose::SharedZip => unused(level, ".zip"),
            // The game's folder is likely to be here too, under the plain name.
            Purpose::Ship { target, is_zipped } => Wanted::New(match (target, is_zipped) {
                (Target::Web, _) => format!("{title}-web"),
                (_, true) => format!("{title}-{}.zip", target.name().to_lowercase()),
                (Target::Windows, false) => format!("play-{title}.exe"),
                (Target::Linux | Target::MacOs, false) => format!("play-{title}"),
            }),
        }
    }

    fn usual_folder(&self, purpose: &Purpose) -> PathBuf {
        let beside = self.services.preferences.recent.first().and_then(|recent| recent.parent());
        let beside = beside.filter(|folder| self.services.storage.is_folder(folder));
        let moved = self.editor.as_ref().filter(|_| *purpose == Purpose::Relocate);
        let moved = moved.and_then(|editor| editor.session.project.likely_new_home());
        let moved = moved.or(self.last_source.clone().filter(|_| purpose.brings_in()));
        moved.or(beside.map(Path::to_owned)).unwrap_or_else(home_folder)
    }

    pub(super) fn ask_path(&mut self, purpose: Purpose) {
        let page = self.services.page;
        let folder = page.map_or_else(|| self.usual_folder(&purpose), |_| GAMES.into());
        let wanted = self.wanted(&purpose, &folder);
        let typed = match (page, &wanted, &purpose) {
            (Some(_), Wanted::New(name), Purpose::SaveAs(_)) => name.clone(),
            (Some(_), Wanted::New(name), _) => {
                return self.use_path(purpose, Self::download_path(name));
            }
            (Some(page), Wanted::Existing(_, extensions), _) => {
                self.asked_for = Some(purpose);
                return page.ask_for_files(extensions);
            }
            (None, Wanted::New(name), _) => folder.join(name).display().to_string(),
            (None, Wanted::Existing(..), _) => folder.join("").display().to_string(),
        };
        let must_exist = matches!(wanted, Wanted::Existing(..));
        #[cfg(not(target_family = "wasm"))]
        let picker = self.environment.has_devices.then(|| {
            let (title, folder) = (purpose.words().0, folder.clone());
            let pick = move |_: &_| super::system_dialog::pick(title, &folder, wanted);
            (self.services.jobs.spawn("The file dialog", pick), self.ctx.time())
        });
        #[cfg(target_family = "wasm")]
        let picker = None;
        self.dialog = Some(Dialog::Path(PathDialog {
            purpose,
            typed,
            folder,
            must_exist,
            missing: None,
            picker,
        }));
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
        match (&dialog.picker, self.services.page) {
            (Some(_), _) => _ = ui.weak("Choose it in the file dialog, or type its path here."),
            (None, None) => _ = ui.weak("Type its path."),
            (None, Some(_)) => {}
        }
        let field = ui
            .add(TextEdit::singleline(&mut dialog.typed).desired_width(f32::INFINITY).margin(6))
            .accessible_name("Path to the file");
        let entered = ui.input(|input| input.key_pressed(Key::Enter));
        if !entered && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
            // Typing replaces it all. A bare name still lands in the folder that was offered.
            let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            let (length, is_mended) = (dialog.typed.chars().count(), dialog.missing.is_some());
            let [from, to] = [if is_mended { length } else { 0 }, length].map(CCursor::new);
            state.cursor.set_char_range(Some(CCursorRange::two(from, to)));
            state.store(ui.ctx(), field.id);
        }
        if dialog.missing.as_ref() == Some(&dialog.typed) {
            ui.colored_label(theme::ERROR, "There is no such file or folder.");
        }
        let (confirmed, cancelled) = buttons(ui, |ui| {
            (theme::primary(ui, Icon::Check, verb).clicked(), ui.button("Cancel").clicked())
        });
        let typed = dialog.typed.trim().trim_matches('"');
        if (confirmed || entered) && dialog.purpose == Purpose::Open && share::is_link(typed) {
            self.visit(typed);
            return false;
        }
        if (confirmed || entered) && !typed.is_empty() {
            chosen = Some(match typed.strip_prefix("~/") {
                _ if self.services.page.is_some() => Path::new(GAMES).join(
                    typed.replace(['/', '\\'], "-").replace("..", "-").trim_start_matches('.'),
                ),
                Some(rest) => home_folder().join(rest),
                None => dialog.folder.join(typed),
            });
        }
        let Some(path) = chosen else { return !cancelled };
        if dialog.must_exist && !self.services.storage.exists(&path) {
            dialog.missing = Some(dialog.typed.clone());
            return true;
        }
        if dialog.purpose.brings_in() {
            self.last_source = path.parent().map(Path::to_owned);
        }
        self.use_path(dialog.purpose.clone(), path);
        false
    }

    pub(super) fn use_path(&mut self, purpose: Purpose, path: PathBuf) {
        let is_foreign = Self::is_foreign(&path);
        match purpose {
            Purpose::Open if is_foreign => self.take_path(path),
            Purpose::Open => self.leave_for(Destination::Open(path)),
            Purpose::Zip => self.save_zip(&path, false),
            Purpose::SharedZip => self.save_zip(&path, true),
            Purpose::Gif => self.record(path),
            Purpose::Relocate => self.relocate(&path),
            Purpose::Export => self.export(path),
            Purpose::SaveRun => self.save_run(&path),
            Purpose::OpenRun => self.open_run(&path),
            Purpose::SaveAs(next) => self.save_as(&path, next),
            Purpose::Import => self.import(path),
            Purpose::Svg => self.add_paths(path),
            Purpose::Asset if self.services.storage.is_folder(&path) => self.take_folder(path),
            Purpose::Asset => self.add_assets(vec![path]),
            Purpose::Ship { target, .. } => self.ship(target, path),
        }
    }
}
