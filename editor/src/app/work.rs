//! What is done in the background: importing, exporting and shipping.

use super::App;
use super::notices::Finish;
use crate::import::{self, gamemaker};
use crate::tools::ToolKind;
use crate::{export, fresh_rng, ship};
use std::path::PathBuf;
use triptych_core::base::format::Stored;
use triptych_player::files::FileError;
use triptych_player::pack::output::{OutputKind, Overwrite};
use triptych_player::pack::publish::Published;

/// Goes on with a result, or tells of its failure.
pub(super) fn then<T: Send + 'static>(
    result: Result<T, FileError>,
    go_on: impl FnOnce(&mut App, T) + Send + 'static,
) -> Finish {
    Box::new(move |app| match result {
        Ok(value) => go_on(app, value),
        Err(error) => app.services.notices.fail(error),
    })
}

impl App {
    /// A GameMaker path goes into the open level. All else can join the open game, or be a new one.
    pub fn import(&mut self, path: PathBuf) {
        let into_level = gamemaker::recognises(&path)
            && self.editor.as_ref().is_some_and(|editor| editor.session.level().is_some());
        let storage = self.services.storage;
        self.start_task("Importing…", move |_| {
            if !into_level {
                return then(import::read(storage, &path, &mut fresh_rng()), App::offer_import);
            }
            then(gamemaker::read(storage, &path).map_err(FileError::from), move |app, imported| {
                let Some(editor) = &mut app.editor else { return };
                app.services.notices.say(format!(
                    "Imported “{}”. Give it to a follower in the inspector.",
                    imported.value.name
                ));
                let id = editor.session.new_id();
                editor.choose_tool(ToolKind::Select);
                editor.session.add(id, imported.value.into());
                editor.session.commit("import");
                editor.reveal_selection();
                imported
                    .warnings
                    .into_iter()
                    .for_each(|warning| app.services.notices.fail(warning));
            })
        });
    }

    pub(super) fn export(&mut self, out: PathBuf) {
        let Some(session) = self.editor.as_ref().map(|editor| &editor.session) else { return };
        let (Some(level), document) = (session.level().cloned(), session.document().clone()) else {
            return;
        };
        let storage = self.services.storage;
        self.start_task("Exporting…", move |_| {
            then(
                export::write(
                    storage,
                    &level,
                    &document.game.tuning,
                    &document.assets(),
                    &out,
                    Overwrite::SameKind,
                ),
                move |app, warnings| {
                    app.services.notices.say(format!(
                        "Exported {}. {}",
                        out.display(),
                        warnings.join(". ")
                    ));
                },
            )
        });
    }

    pub(super) fn save_run(&mut self, out: &std::path::Path) {
        let Some(run) =
            self.editor.as_ref().and_then(|editor| Some(editor.recorded_run()?.timeline.replay()))
        else {
            return;
        };
        let storage = self.services.storage;
        let allowed = storage.check_output(out, OutputKind::Replay, Overwrite::SameKind);
        let saved = allowed.and_then(|()| storage.write(out, run.to_text().as_bytes()));
        match saved {
            Ok(()) => self.services.notices.say(format!("Saved the run as {}", out.display())),
            Err(error) => self.services.notices.fail(error),
        }
    }

    pub(super) fn open_run(&mut self, path: &std::path::Path) {
        match (self.services.storage.load(path), &mut self.editor) {
            (Ok(run), Some(editor)) => editor.show_run(run),
            (Err(error), _) => self.services.notices.fail(error),
            (Ok(_), None) => {}
        }
    }

    pub(super) fn ship(&mut self, target: ship::Target, out: PathBuf) {
        let Some(package) =
            self.editor.as_ref().map(|editor| editor.session.project.to_shipped_package())
        else {
            return;
        };
        let storage = self.services.storage;
        self.start_task("Shipping…", move |progress| {
            let shipped = package.and_then(|package| Published::of(&package)).and_then(|game| {
                ship::ship(storage, &[game.files], target, None, &out, Overwrite::SameKind, &|| {
                    progress.go_on()
                })
            });
            then(shipped, move |app, shipped| {
                let Some(ship::Shipped { file, bytes }) = shipped else { return };
                let advice = match target {
                    ship::Target::Executable => "That one file is the whole game.",
                    ship::Target::Web => {
                        "Upload it to itch.io, or the folder beside it to any web server."
                    }
                };
                let megabytes = bytes as f64 / 1e6;
                app.services
                    .notices
                    .say(format!("Shipped {} ({megabytes:.1} MB). {advice}", file.display()));
            })
        });
    }
}
