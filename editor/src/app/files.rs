//! Opening, saving and closing games, as the window does them.

use super::App;
use super::dialogs::Dialog;
use super::path_dialog::Purpose;
use super::tasks::then;
use crate::editor::Editor;
use crate::fresh_rng;
use crate::import;
use crate::playtest::visit::Visit;
use crate::project::Project;
use crate::project::document::Document;
use crate::project::document::UNTITLED;
use crate::project::recovery::{self, Slot};
use crate::project::zipped::{self, Unzipped};
use crate::services::Destination;
use crate::services::autosave::Autosaver;
use crate::services::page::GIVEN;
use crate::share;
use std::path::{Path, PathBuf};
use triptych_core::SmolStr;
use triptych_core::base::id::Id;
use triptych_core::sim::replay::Replay;
use triptych_player::files::FileError;
use triptych_player::input::controls::Device;
use triptych_player::pack::assets::{self, Assets};

const MOST_RECENT: usize = 8;

impl App {
    fn recovery_folder(&self) -> Option<PathBuf> {
        Some(self.environment.data.as_ref()?.join("recovery"))
    }

    pub(super) fn find_recovered_projects(&mut self) {
        self.start.recovered_projects.clear();
        let (recovered_projects, errors) = self
            .recovery_folder()
            .map(|folder| recovery::recovered_projects(self.services.storage, &folder))
            .unwrap_or_default();
        self.start.recovered_projects = recovered_projects;
        errors.into_iter().for_each(|error| self.services.notices.fail(error));
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        self.editor.as_ref().is_some_and(|editor| !editor.session.project.unsaved().is_empty())
    }

    /// Opens a game that has come from a zip or a link.
    pub(super) fn offer_copy(&mut self, copy: Project) {
        self.copy = Some(copy);
        self.leave_for(Destination::Copy);
    }

    /// Plays a link's level over whatever is open, which stays as it is.
    pub fn visit(&mut self, link: &str) {
        if let Some(editor) = &mut self.editor {
            editor.settle();
            editor.stop(&mut self.services);
        }
        let is_touched = self.services.page.is_some_and(|page| page.is_touched());
        let device = if is_touched { Device::Touch } else { Device::default() };
        match share::read(link).and_then(|package| Visit::new(package, device)) {
            Ok(visit) => (self.visit, self.dialog) = (Some(visit), None),
            Err(error) => {
                self.services.notices.fail(error);
                self.end_visit();
            }
        }
    }

    pub(super) fn end_visit(&mut self) {
        self.visit = None;
        self.services.page.iter().for_each(|page| page.forget_link());
        self.services.audio.hush();
        self.restore_assets();
    }

    fn close(&mut self) {
        self.dialog
            .take_if(|it| matches!(it, Dialog::Resize(_) | Dialog::Ship(_) | Dialog::Share(_)));
        if self.visit.is_some() {
            self.end_visit();
        }
        if let Some(autosaver) = self.editor.take().and_then(|editor| editor.autosaver) {
            autosaver.close(None);
        }
        self.tasks.clear();
        self.questions = Default::default();
        self.services.audio.hush();
        self.services.graphics.set_assets(Assets::default());
    }

    pub(super) fn edit(&mut self, project: Project, level: Option<SmolStr>) {
        let slot = self
            .recovery_folder()
            .map(|folder| Slot::new(self.services.storage, &folder, Id::random(&mut fresh_rng())));
        let slot = slot.transpose().unwrap_or_else(|error| {
            self.services.notices.fail(crate::services::autosave::failure_notice(&error));
            None
        });
        self.edit_in(project, level, slot);
    }

    fn edit_in(&mut self, project: Project, level: Option<SmolStr>, slot: Option<Slot>) {
        self.close();
        let jobs = &self.services.jobs;
        let autosaver = slot.map(|slot| Autosaver::new(jobs, slot));
        self.editor = Some(Editor::new(&self.ctx, jobs, project, level, autosaver));
        self.remember();
    }

    pub(super) fn remember(&mut self) {
        self.look_for_merge_driver();
        let home = self.editor.as_ref().and_then(|editor| editor.session.project.home().path());
        // Preferences are text, and one path that is not would lose them all.
        if let Some(home) = home.filter(|home| home.to_str().is_some()) {
            let recent = &mut self.services.preferences.recent;
            recent.retain(|other| other != home);
            recent.insert(0, home.to_owned());
            recent.truncate(MOST_RECENT);
        }
    }

    /// Asks about unsaved work first.
    pub(super) fn leave_for(&mut self, destination: Destination) {
        if let Some(editor) = &mut self.editor {
            editor.settle();
        }
        if self.has_unsaved_work() {
            self.dialog = Some(Dialog::Unsaved(destination));
        } else {
            self.go(destination);
        }
    }

    pub(super) fn go(&mut self, destination: Destination) {
        (self.services.notices, self.tour) = Default::default();
        if !matches!(destination, Destination::Recover(_)) {
            self.start.recovered_projects.clear();
        }
        match destination {
            Destination::Quit => {
                self.close();
                self.ctx.send_viewport_cmd(egui::ViewportCommand::Close);
            }
            Destination::Start => {
                self.close();
                self.find_recovered_projects();
            }
            Destination::New(kind) => {
                self.edit(Project::new(Document::template(kind, UNTITLED, &mut fresh_rng())), None)
            }
            Destination::Tour => self.start_tour(),
            Destination::Bundled(index) => self.edit(
                Project::copy_of(self.start.bundled(index)).with_id(Id::random(&mut fresh_rng())),
                None,
            ),
            Destination::Open(path) => {
                match Project::open_for_a_window(self.services.storage, &path) {
                    // What a page has been given cannot be saved over.
                    Ok((project, level))
                        if self.services.page.is_some() && path.starts_with(GIVEN) =>
                    {
                        self.edit(project.without_home(), level)
                    }
                    Ok((project, level)) => self.edit(project, level),
                    Err(error) => self.services.notices.fail(error),
                }
            }
            Destination::Copy => {
                if let Some(copy) = self.copy.take() {
                    self.edit(copy, None);
                    self.services.notices.say("This is a copy of your own. Save keeps it.");
                }
            }
            Destination::Imported => {
                if let Some(game) = self.pending_import.take() {
                    // In a page, it must outlast a reload.
                    let (project, in_page) =
                        (Project::new(game.value), self.services.page.is_some());
                    self.edit(if in_page { project.without_home() } else { project }, None);
                    self.services
                        .notices
                        .say("Imported. Play tries it, and Save keeps it as a game of its own.");
                    self.dialog =
                        (!game.warnings.is_empty()).then_some(Dialog::Report(game.warnings));
                }
            }
            Destination::Recover(index) => {
                let Some(recovered) =
                    std::mem::take(&mut self.start.recovered_projects).into_iter().nth(index)
                else {
                    return;
                };
                // It goes on in the same slot, so there is no moment without a copy.
                self.edit_in(recovered.restore(), None, Some(recovered.slot));
                self.services.notices.say("Recovered. Save it to keep it.");
            }
        }
        if self.editor.is_none() {
            self.find_recovered_projects();
        }
    }

    /// Saves, and if all of it is saved, goes on to `next`.
    pub(super) fn save(&mut self, next: Option<Destination>) {
        let Some(editor) = &mut self.editor else { return };
        if editor.session.project.needs_folder() {
            return self.ask_path(Purpose::SaveAs(next));
        }
        let (doomed, errors) = (editor.session.project.deletions(), editor.session.project.save());
        self.saved(errors, &doomed, next);
    }

    pub(super) fn save_as(&mut self, folder: &Path, next: Option<Destination>) {
        let Some(editor) = &mut self.editor else { return };
        if let Some(name) =
            folder.file_name().filter(|_| editor.session.document().game.about.title == UNTITLED)
        {
            editor.session.project.history.edit().game_mut().about.title =
                name.to_string_lossy().into();
        }
        let error = editor.session.project.save_as(self.services.storage, folder).err();
        match error {
            None => editor.session.commit("title"),
            Some(_) => editor.session.cancel(),
        }
        self.saved(error.into_iter().collect(), &[], next);
    }

    fn saved(&mut self, errors: Vec<FileError>, deleted: &[SmolStr], next: Option<Destination>) {
        (self.services.notices, self.questions.failed_save) = Default::default();
        let Some(project) = self.editor.as_ref().map(|editor| &editor.session.project) else {
            return;
        };
        if !errors.is_empty() {
            // A conflict has a question of its own.
            self.questions.failed_save = project.conflict().is_none().then_some(next);
            return errors
                .into_iter()
                .for_each(|error| self.services.notices.fail(format!("Not saved: {error}")));
        }
        let home = project.home().path().unwrap_or(Path::new("")).display();
        self.services.notices.say(match deleted {
            _ if self.services.page.is_some() => {
                "Saved in this browser. A browser can be cleared, so keep a zip too: see the File menu.".into()
            }
            [] => format!("Saved {home}"),
            _ => format!(
                "Saved {home}, and deleted {}. Undo brings back what you removed.",
                deleted.join(", ")
            ),
        });
        self.remember();
        if let Some(destination) = next {
            self.go(destination);
        }
    }

    /// Goes on in the folder that the game has been moved to.
    pub(super) fn relocate(&mut self, path: &Path) {
        let Some(editor) = &mut self.editor else { return };
        let root =
            if self.services.storage.is_file(path) { path.parent().unwrap_or(path) } else { path };
        if let Err(error) = editor.session.project.relocate(root) {
            return self.services.notices.fail(error);
        }
        self.services.notices = Default::default();
        self.services.notices.say(format!("The game is now in {}", root.display()));
        self.remember();
        if let Some(next) = self.questions.failed_save.take() {
            self.save(next);
        }
    }

    pub(super) fn respond_to_drops(&mut self) {
        let dropped = self.ctx.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect::<Vec<_>>()
        });
        if !dropped.is_empty() && self.is_asking_for_a_path() {
            self.dialog = None;
        }
        self.take_paths(dropped);
    }

    pub(super) fn take_paths(&mut self, dropped: Vec<PathBuf>) {
        let is_asset =
            |path: &PathBuf| assets::kind_by_extension(&path.to_string_lossy()).is_some();
        let (assets, others): (Vec<_>, Vec<_>) = dropped.into_iter().partition(is_asset);
        if !assets.is_empty() {
            self.add_assets(assets);
        }
        others.into_iter().for_each(|path| self.take_path(path));
    }

    fn open_zip(&mut self, path: PathBuf) {
        let storage = self.services.storage;
        self.start_task("Unpacking…", move |_| {
            then(zipped::open(storage, &path), move |app, unzipped| match unzipped {
                Unzipped::Game(copy) => app.offer_copy(*copy),
                Unzipped::Other(files) if app.services.page.is_some() => {
                    let folder = path.with_extension("");
                    match files
                        .0
                        .iter()
                        .try_for_each(|(name, bytes)| storage.write(&folder.join(name), bytes))
                    {
                        Ok(()) => app.take_folder(folder),
                        Err(error) => app.services.notices.fail(error),
                    }
                }
                Unzipped::Other(_) => {
                    let cause =
                        "has no game.ron in it; for maps or art, unpack it and drop the folder";
                    app.services.notices.fail(FileError::new(path.display(), cause))
                }
            })
        });
    }

    /// Whether a path is for [`Self::take_path`], being no game or level that can be opened in place.
    pub fn is_foreign(path: &Path) -> bool {
        import::recognises(path)
            || zipped::is_zip(path)
            || crate::share::is_link(&path.to_string_lossy())
    }

    /// Does with a file, a folder or a link whatever suits what it is.
    pub fn take_path(&mut self, path: PathBuf) {
        let storage = self.services.storage;
        let is_game = storage.game_file_in(&path).is_some();
        let is_ours =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
        if let Some(link) = path.to_str().filter(|text| crate::share::is_link(text)) {
            self.visit(link);
        } else if zipped::is_zip(&path) && storage.is_file(&path) {
            self.open_zip(path);
        } else if storage.is_folder(&path) && !is_game {
            self.take_folder(path);
        } else if import::recognises(&path) && !is_game {
            self.import(path);
        } else if is_ours && self.editor.is_some() && storage.load::<Replay>(&path).is_ok() {
            self.open_run(&path);
        } else if is_ours || is_game || !storage.exists(&path) {
            self.leave_for(Destination::Open(path));
        } else {
            let cause = format!(
                "is not {}, a Triptych game, or a file of Tiled, LDtk, Speedy Eggbert or GameMaker",
                assets::FORMATS
            );
            self.services.notices.fail(FileError::new(path.display(), cause));
        }
    }
}
