//! What is done in the background: reading assets, importing, exporting and shipping.

use super::App;
use super::notices::Finish;
use crate::import::{self, gamemaker};
use crate::panels::inspector::Tab;
use crate::project::document::FileContents;
use crate::tools::ToolKind;
use crate::{export, fresh_rng, ship};
use std::path::PathBuf;
use triptych_core::base::format::Stored;
use triptych_core::schema::Asset;
use triptych_player::files::{self, Bytes, FileError};
use triptych_player::pack::assets;
use triptych_player::pack::output::{OutputKind, Overwrite};
use triptych_player::pack::publish::Published;

/// Goes on with a result, or tells of its failure.
fn then<T: Send + 'static>(
    result: Result<T, FileError>,
    go_on: impl FnOnce(&mut App, T) + Send + 'static,
) -> Finish {
    Box::new(move |app| match result {
        Ok(value) => go_on(app, value),
        Err(error) => app.services.notices.fail(error),
    })
}

impl App {
    pub(super) fn add_asset(&mut self, path: PathBuf) {
        if self.editor.is_none() {
            return self
                .services
                .notices
                .say("Open or start a game first, then drop its pictures and sounds.");
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let storage = self.services.storage;
        let tracer = self.editor.as_ref().and_then(|editor| editor.tracer());
        self.start_task(format!("Reading {name}…"), move |_| {
            if let Some(trace) = tracer
                && assets::kind_by_extension(&name) == Some(Asset::Picture)
            {
                let traced =
                    storage.read(&path).and_then(|bytes| trace(&path.to_string_lossy(), &bytes));
                return then(traced, |app, object| {
                    let Some(editor) = &mut app.editor else { return };
                    let id = editor.session.new_id();
                    editor.session.add(id, object);
                    editor.session.commit("picture");
                });
            }
            let checked = storage
                .read(&path)
                .and_then(|bytes| assets::check(&path.to_string_lossy(), &bytes).map(|()| bytes));
            then(checked, move |app, bytes| {
                let Some(editor) = &mut app.editor else { return };
                let held: usize =
                    editor.session.document().asset_files().map(|(_, bytes)| bytes.len()).sum();
                if let Err(error) = files::check_size(&name, (held + bytes.len()) as u64) {
                    return app.services.notices.fail(error);
                }
                let document = editor.session.document();
                let is_same = |file: &_| document.files[file] == FileContents::Asset(bytes.clone());
                match &document.namesakes(&name)[..] {
                    [] => app.put_asset(&name, bytes),
                    [only] if is_same(only) => {
                        app.services.notices.say(format!("{only} is already part of the game."))
                    }
                    _ => app.questions.replacements.push_back((name, bytes)),
                }
            })
        });
    }

    /// Adds a file that has been read, in place of any that has its name.
    pub(super) fn put_asset(&mut self, name: &str, bytes: Bytes) {
        let Some(editor) = &mut self.editor else { return };
        let file = editor.session.project.history.edit().add_asset(name, bytes);
        editor.session.commit("new asset");
        editor.inspector.tab = Tab::Assets;
        self.services.notices.say(format!("“{}” is now part of the game.", assets::name_of(&file)));
    }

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
        let Some(package) = self.editor.as_ref().map(|editor| editor.session.project.to_package())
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
