//! Importing, exporting and shipping, each as a task.

use super::App;
use super::tasks::then;
use crate::import::{self, gamemaker};
use crate::project::zipped;
use crate::record::{self, GifRequest};
use crate::tools::ToolKind;
use crate::{export, fresh_rng, ship};
use std::path::{Path, PathBuf};
use triptych_core::base::format::Stored;
use triptych_player::files::FileError;
use triptych_player::pack::Files;
use triptych_player::pack::output::{OutputKind, Overwrite};
use triptych_player::pack::publish::Published;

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
                    let name = app.deliver(&out);
                    app.services.notices.say(format!("Exported {name}. {}", warnings.join(". ")));
                },
            )
        });
    }

    pub(super) fn save_run(&mut self, out: &Path) {
        let Some(run) =
            self.editor.as_ref().and_then(|editor| Some(editor.recorded_run()?.timeline.replay()))
        else {
            return;
        };
        self.write_out(out, OutputKind::Replay, Ok(run.to_text().into_bytes()));
    }

    fn write_out(&mut self, out: &Path, kind: OutputKind, bytes: Result<Vec<u8>, FileError>) {
        let storage = self.services.storage;
        let allowed = storage.check_output(out, kind, Overwrite::SameKind);
        match allowed.and(bytes).and_then(|bytes| storage.write(out, &bytes)) {
            Ok(()) => {
                let name = self.deliver(out);
                self.services.notices.say(format!("Saved {name}"));
            }
            Err(error) => self.services.notices.fail(error),
        }
    }

    /// The whole game, or the open level as it is shared.
    pub(super) fn save_zip(&mut self, out: &Path, only_level: bool) {
        let out = out.to_owned();
        let write = move |app: &mut App, files: Result<Files, FileError>| {
            let folder = out.file_stem().unwrap_or_default().to_string_lossy();
            let zip = files.and_then(|files| zipped::zip(&folder, &files));
            app.write_out(&out, OutputKind::GameZip, zip);
        };
        if only_level {
            self.with_shared_level(move |app, shared| write(app, Ok(shared.files)));
        } else if let Some(files) = self.editor.as_ref().map(|it| it.session.project.to_files()) {
            write(self, files);
        }
    }

    /// Of the run on the timeline, or else of the proof.
    pub(super) fn record(&mut self, out: PathBuf) {
        let Some(editor) = &self.editor else { return };
        let replay =
            editor.recorded_run().map(|run| run.timeline.replay()).or(editor.proof().cloned());
        let Some((replay, level)) = replay.zip(editor.session.level().cloned()) else { return };
        let (document, storage) = (editor.session.document(), self.services.storage);
        let (game, assets) = (document.game.clone(), document.assets());
        let subject = GifRequest { game, level, assets, replay, width: record::USUAL_WIDTH };
        if let Err(error) = storage.check_output(&out, OutputKind::Gif, Overwrite::SameKind) {
            return self.services.notices.fail(error);
        }
        let gpu = self.services.graphics.gpu().clone();
        self.start_async_task("Recording…", async move |progress| {
            let go_on = |percent| {
                progress.report(format!("{percent}%"));
                progress.go_on()
            };
            let made = record::record(&gpu, subject, &go_on).await;
            let words =
                made.map_err(|error| FileError::new(out.display(), error)).and_then(|made| {
                    made.map(|made| storage.write(&out, &made.gif).map(|()| made.in_words()))
                        .transpose()
                });
            then(words, move |app, words| {
                let Some(words) = words else { return };
                let name = app.deliver(&out);
                app.services.notices.say(format!("Recorded {name} ({words})"));
            })
        });
    }

    pub(super) fn open_run(&mut self, path: &Path) {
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
        let (storage, programs) = (self.services.storage, self.environment.programs.clone());
        self.start_task("Shipping…", move |progress| {
            let shipped = package.and_then(|package| Published::of(&package)).and_then(|game| {
                let player = target.player_in(storage, &programs)?;
                let go_on = |news: Option<&str>| {
                    let without_path = news.and_then(|news| news.split(" (").next());
                    without_path.into_iter().for_each(|news| progress.report(news.into()));
                    progress.go_on()
                };
                ship::ship(
                    storage,
                    &[game.files],
                    Some(target),
                    &player,
                    &out,
                    Overwrite::SameKind,
                    &go_on,
                )
            });
            then(shipped, move |app, shipped| {
                let Some(ship::Shipped { file, bytes }) = shipped else { return };
                let advice = match target {
                    ship::Target::Web => {
                        "Upload it to itch.io, or what is in it to any web server."
                    }
                    _ => "That one file is the whole game.",
                };
                let (name, megabytes) = (app.deliver(&file), bytes as f64 / 1e6);
                app.services.notices.say(format!("Shipped {name} ({megabytes:.1} MB). {advice}"));
            })
        });
    }
}
