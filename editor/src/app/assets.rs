//! Adds dropped pictures and sounds to the open game: all that came together, as one step.

use super::App;
use super::tasks::then;
use crate::import;
use crate::modes::Tracer;
use crate::paths::svg;
use crate::project::asset_uses::AssetName;
use crate::project::document::FileContents;
use crate::project::storage::Storage;
use crate::project::{art_guess, convert};
use std::path::{Path, PathBuf};
use triptych_core::base::limits;
use triptych_core::schema::Asset;
use triptych_player::files::{self, Bytes, FileError};
use triptych_player::pack::assets;

/// How far down a dropped folder is searched.
const DEPTH: usize = 8;

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn kind(path: &Path) -> Option<Asset> {
    assets::kind_by_extension(&file_name(path))
}

/// What each file is to be called in the game. Those that share a name, as `Frog/Run.png` and
/// `Hen/Run.png` do, are told apart by their folders.
fn names(paths: &[PathBuf]) -> Vec<String> {
    let keys =
        Vec::from_iter(paths.iter().map(|path| (kind(path), assets::name_of(&file_name(path)))));
    let name = |(path, key): (&PathBuf, _)| {
        let mut others = paths.iter().zip(&keys);
        let is_shared = others.any(|(other, same)| same == key && other.parent() != path.parent());
        match path.parent().filter(|_| is_shared) {
            Some(folder) => format!("{} {}", file_name(folder), file_name(path)),
            None => file_name(path),
        }
    };
    paths.iter().zip(&keys).map(name).collect()
}

fn read_checked(storage: &dyn Storage, path: &Path) -> Result<Bytes, FileError> {
    let bytes = storage.read(path)?;
    convert::check(&path.to_string_lossy(), &bytes).map(|()| bytes)
}

impl App {
    /// Imports a folder of other tools' levels, and adds the pictures and sounds of any other.
    pub(super) fn take_folder(&mut self, folder: PathBuf) {
        if self.editor.is_none() {
            return self.import(folder);
        }
        let storage = self.services.storage;
        self.start_task(format!("Reading {}…", file_name(&folder)), move |_| {
            then(storage.list(&folder, DEPTH), move |app, mut paths| {
                let has_maps = paths.iter().any(|path| import::is_surely_a_map(path));
                let is_hidden = |path: &Path| {
                    let mut parts = path.strip_prefix(&folder).unwrap_or(path).iter();
                    parts.any(|part| part.as_encoded_bytes().starts_with(b"."))
                };
                paths.retain(|path| kind(path).is_some() && !is_hidden(path));
                if has_maps || paths.is_empty() {
                    app.import(folder)
                } else {
                    app.add_assets(paths)
                }
            })
        });
    }

    pub(super) fn add_assets(&mut self, paths: Vec<PathBuf>) {
        let Some(editor) = &self.editor else {
            let advice = "Open or start a game first, then drop its pictures and sounds.";
            return self.services.notices.say(advice);
        };
        let label = match (&paths[..], editor.tracer()) {
            ([only], Some(tracer)) if kind(only) == Some(Asset::Picture) => {
                return self.trace(only.clone(), tracer);
            }
            ([only], _) => format!("Reading {}…", file_name(only)),
            _ if paths.len() > limits::LIST_ITEMS => {
                let count = paths.len();
                let refusal = format!("{count} files are past the limit of 1,000 at once.");
                return self.services.notices.fail(refusal);
            }
            _ => format!("Reading {} files…", paths.len()),
        };
        let storage = self.services.storage;
        let held: usize =
            editor.session.document().asset_files().map(|(_, bytes)| bytes.len()).sum();
        self.start_task(label, move |progress| {
            let (mut total, mut read, mut errors) = (held as u64, Vec::new(), Vec::new());
            for (path, name) in paths.iter().zip(names(&paths)).take_while(|_| progress.go_on()) {
                let size = storage.metadata(path).map_or(0, |metadata| metadata.bytes);
                match files::check_size(&name, total + size)
                    .and_then(|()| read_checked(storage, path))
                {
                    Ok(bytes) => {
                        total += size;
                        read.push((name, bytes));
                    }
                    Err(error) => errors.push(error),
                }
            }
            Box::new(move |app| {
                errors.into_iter().for_each(|error| app.services.notices.fail(error));
                app.put_new_assets(read);
            })
        });
    }

    fn trace(&mut self, path: PathBuf, tracer: Tracer) {
        let storage = self.services.storage;
        self.start_task(format!("Reading {}…", file_name(&path)), move |_| {
            let file = path.to_string_lossy();
            let bytes = storage.read(&path).and_then(|bytes| convert::for_play(&file, bytes));
            then(bytes.and_then(|bytes| tracer(&file, &bytes)), |app, object| {
                let Some(editor) = &mut app.editor else { return };
                let id = editor.session.new_id();
                editor.session.add(id, object);
                editor.session.commit("picture");
            })
        });
    }

    pub(super) fn add_paths(&mut self, path: PathBuf) {
        let (storage, Some(editor)) = (self.services.storage, &self.editor) else { return };
        let area = editor.session.room_for_shape();
        self.start_task(format!("Reading {}…", file_name(&path)), move |_| {
            let read = |bytes: Bytes| svg::read(&path.to_string_lossy(), &bytes, area);
            then(storage.read(&path).and_then(read), |app, paths| {
                app.editor
                    .iter_mut()
                    .for_each(|editor| editor.session.put_paths(paths.clone(), "paths"));
            })
        });
    }

    /// Adds those whose names are free, and asks about the rest.
    fn put_new_assets(&mut self, files: Vec<(String, Bytes)>) {
        let Some(editor) = &mut self.editor else { return };
        let mut added = Vec::new();
        for (name, bytes) in files {
            let document = editor.session.document();
            let is_same = |file: &_| document.files[file] == FileContents::Asset(bytes.clone());
            match &document.namesakes(&name)[..] {
                [] => added.push(editor.session.project.history.edit().add_asset(&name, bytes)),
                [only] if is_same(only) => {
                    self.services.notices.say(format!("{only} is already part of the game."))
                }
                _ => self.questions.replacements.push_back((name, bytes)),
            }
        }
        let clips = editor.session.document().game.art.hero.clips.len();
        if !added.is_empty() {
            art_guess::after_adding(editor.session.project.history.edit(), &added);
        }
        let new_clips = &editor.session.document().game.art.hero.clips[clips..];
        let states = Vec::from_iter(new_clips.iter().map(|clip| clip.state.label().to_lowercase()));
        self.commit_assets(&added);
        if !states.is_empty() {
            self.services
                .notices
                .say(format!("The hero now has clips for: {}.", states.join(", ")));
        }
    }

    /// Adds a file that has been read, in place of any that has its name.
    pub(super) fn put_asset(&mut self, name: &str, bytes: Bytes) {
        let Some(editor) = &mut self.editor else { return };
        let file = editor.session.project.history.edit().add_asset(name, bytes);
        self.commit_assets(&[file]);
    }

    fn commit_assets(&mut self, files: &[triptych_core::SmolStr]) {
        let Some(editor) = &mut self.editor else { return };
        let (step, news) = match files {
            [] => return,
            [only] => {
                ("new asset", format!("“{}” is now part of the game.", assets::name_of(only)))
            }
            _ => ("new assets", format!("{} files are now part of the game.", files.len())),
        };
        editor.session.commit(step);
        if let Some(kind) = assets::kind_of(&files[0]) {
            editor.inspector.show_asset(AssetName::new(kind, &assets::name_of(&files[0])));
        }
        self.services.notices.say(news);
    }
}
