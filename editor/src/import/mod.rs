//! Other tools' files, turned into ours.

mod boss_room;
pub mod eggbert;
pub mod gamemaker;
mod into_game;
mod ldtk;
pub mod map;
mod tiled;

pub use into_game::add_to;

use crate::project::document::Document;
use crate::project::storage::Storage;
use map::{Choices, Draft};
use std::collections::BTreeSet;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use triptych_core::base::format::{self, FormatError};
use triptych_core::base::limits;
use triptych_core::base::rng::Rng;
use triptych_core::model::kind::Kind;
use triptych_core::model::terrain::Terrain;
use triptych_player::files::FileError;

pub const EXTENSIONS: [&str; 11] =
    ["tmx", "tmj", "world", "json", "xml", "ldtk", "ldtkl", "blp", "txt", "gmx", "yy"];
const KNOWN: &str = "a Tiled map or world (.tmx, .tmj, .json, .world), an LDtk project (.ldtk), a Speedy Eggbert level (.blp, .txt) or a GameMaker path (.path.gmx, .yy)";

/// Something imported, with what could not be carried over as it was.
pub struct Imported<T> {
    pub value: T,
    pub warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// Another kind of file that shares an extension. In a folder, it is passed over.
    #[error(transparent)]
    OtherKind(FileError),
    #[error(transparent)]
    Unreadable(#[from] FileError),
}

impl From<FormatError> for Refusal {
    fn from(error: FormatError) -> Self {
        Self::Unreadable(error.into())
    }
}

impl From<Refusal> for FileError {
    fn from(refusal: Refusal) -> Self {
        let (Refusal::OtherKind(error) | Refusal::Unreadable(error)) = refusal;
        error
    }
}

pub enum ImportResult {
    Game(Imported<Document>),
    /// Maps, whose terrain and objects are a guess that the designer may correct.
    Maps(Box<Draft>),
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn recognises(path: &Path) -> bool {
    EXTENSIONS.contains(&extension(path).as_str())
}

/// Packs of art come with notes and with data about their sheets, which could be maps by their names.
pub fn is_surely_a_map(path: &Path) -> bool {
    recognises(path) && !["txt", "json", "xml"].contains(&extension(path).as_str())
}

fn read_text(storage: &dyn Storage, path: &Path) -> Result<String, FileError> {
    if storage.metadata(path).is_some_and(|metadata| metadata.bytes > limits::LEVEL_BYTES) {
        return Err(FileError::new(path.display(), "is past the limit of 128 MB a level file"));
    }
    Ok(format::decode(&path.to_string_lossy(), &storage.read(path)?)?.into_owned())
}

fn parse_json<T: serde::de::DeserializeOwned>(path: &Path, text: &str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| {
        let (line, column, words) = (error.line(), error.column(), error.to_string());
        let cause = match error.is_eof() {
            true => "the file ends too soon; it may have been cut short",
            false => words.rsplit_once(" at line ").map_or(&*words, |(cause, _)| cause),
        };
        FormatError { file: path.display().to_string(), line, column, cause: cause.into() }.into()
    })
}

/// All that has been read so far.
struct ImportBatch {
    draft: Draft,
    eggberts: Vec<eggbert::Mission>,
    paths: Vec<Imported<triptych_core::model::path::Path>>,
}

impl ImportBatch {
    fn add(&mut self, path: &Path) -> Result<(), Refusal> {
        let storage = self.draft.storage;
        match extension(path).as_str() {
            _ if gamemaker::recognises(path) => self.paths.push(gamemaker::read(storage, path)?),
            "blp" | "txt" => self.eggberts.push(eggbert::read(storage, path)?),
            "ldtkl" => {
                let cause = "is one level of an LDtk project; import the project's .ldtk file";
                return Err(Refusal::OtherKind(FileError::new(path.display(), cause)));
            }
            _ if recognises(path) => {
                // One that fails leaves nothing behind.
                let (text, mut draft) = (read_text(storage, path)?, self.draft.beside());
                if extension(path) == "ldtk" || ldtk::is_project(&text) {
                    ldtk::read(path, &text, &mut draft)?;
                } else if extension(path) == "world" {
                    tiled::read_world(path, &text, &mut draft)?;
                } else {
                    tiled::read(path, &text, &mut draft)?;
                }
                self.draft.absorb(draft);
            }
            _ => {
                return Err(Refusal::OtherKind(FileError::new(
                    path.display(),
                    format!("is not {KNOWN}"),
                )));
            }
        }
        Ok(())
    }
}

/// Has `level2` come before `level10`.
fn natural_order(path: &Path) -> Vec<(String, u64)> {
    let name = path.to_string_lossy().to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: std::borrow::Cow<str>| {
        run.parse().map_or((run.to_string(), 0), |number| (String::new(), number))
    };
    runs.map(String::from_utf8_lossy).map(key).collect()
}

/// A folder's files without LDtk's backups and Tiled's exports of its own maps. Worlds come first.
fn worth_reading(storage: &dyn Storage, folder: &Path, all: Vec<PathBuf>) -> Vec<PathBuf> {
    let maps = BTreeSet::from_iter(
        all.iter().filter(|it| extension(it) == "tmx").map(|it| it.with_extension("")),
    );
    let is_copy = |file: &Path| match extension(file).as_str() {
        "json" | "tmj" => maps.contains(&file.with_extension("")),
        "ldtk" => {
            file.strip_prefix(folder).is_ok_and(|within| within.iter().any(|it| it == "backups"))
        }
        _ => false,
    };
    let mut files = Vec::from_iter(
        all.into_iter().filter(|it| recognises(it) && storage.is_file(it) && !is_copy(it)),
    );
    files.sort_by_cached_key(|file| (extension(file) != "world", natural_order(file)));
    files
}

/// Reads one file, or all the files in a folder that can be read.
pub fn read(
    storage: &'static dyn Storage,
    source: &Path,
    rng: &mut Rng,
) -> Result<ImportResult, FileError> {
    let mut batch =
        ImportBatch { draft: Draft::new(storage), eggberts: Vec::new(), paths: Vec::new() };
    let mut warnings = Vec::new();
    if storage.is_folder(source) {
        let files = storage.list(source, usize::MAX)?;
        let (mut placed, mut seen) = (HashSet::new(), 0);
        for file in &worth_reading(storage, source, files) {
            let new = batch.draft.maps[seen..].iter().filter(|map| map.place.is_some());
            placed.extend(new.filter_map(|map| storage.resolve(&map.file).ok()));
            seen = batch.draft.maps.len();
            if storage.resolve(file).is_ok_and(|file| placed.contains(&file)) {
                continue;
            }
            match batch.add(file) {
                Err(Refusal::OtherKind(error)) if extension(file) != "blp" => log::info!("{error}"),
                Err(error) => warnings.push(format!("left out: {error}")),
                Ok(()) => {}
            }
        }
    } else {
        batch.add(source)?;
    }
    let ImportBatch { mut draft, eggberts, paths } = batch;
    let title = match source.file_name() {
        Some(name) if storage.is_folder(source) => name.display().to_string(),
        Some(_) => stem(source),
        None => storage
            .resolve(source)
            .unwrap_or_default()
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string(),
    };
    let counts = [
        (draft.maps.len(), "maps"),
        (eggberts.len(), "Speedy Eggbert levels"),
        (paths.len(), "GameMaker paths"),
    ];
    let mut kinds = counts.into_iter().filter(|(count, _)| *count > 0);
    if kinds.next().is_none() {
        warnings.insert(0, format!("holds nothing that can be read as {KNOWN}"));
        return Err(FileError::new(source.display(), warnings.join("\n")));
    }
    warnings.extend(kinds.map(|(count, kind)| {
        format!("left out: {count} {kind}, which make another kind of game; import them apart")
    }));
    if !draft.maps.is_empty() {
        draft.title = title;
        draft.warnings.extend(warnings);
        draft.finish();
        return Ok(ImportResult::Maps(Box::new(draft)));
    }
    let mut game = if eggberts.is_empty() {
        boss_rooms(paths, &title, rng)
    } else {
        eggbert::game(&eggberts, &title, rng)
    };
    game.warnings.extend(warnings);
    Ok(ImportResult::Game(game))
}

impl ImportResult {
    /// The names of what is taken as solid.
    pub fn solid(&self) -> Vec<String> {
        let Self::Maps(draft) = self else { return Vec::new() };
        let sources = draft.sources(&Choices::at_scale(1.0)).into_iter();
        sources.filter(|(_, terrain)| *terrain == Terrain::Solid).map(|(it, _)| it.name()).collect()
    }

    /// Makes a game with every guess accepted. `scale` is how many of a map's tiles make a cell.
    pub fn accept(
        self,
        scale: Option<f32>,
        rng: &mut Rng,
    ) -> Result<Imported<Document>, FileError> {
        match self {
            Self::Game(game) => Ok(game),
            Self::Maps(draft) => {
                draft.game(&Choices::at_scale(scale.unwrap_or(draft.fitting_scale())), rng)
            }
        }
    }
}

fn boss_rooms(
    paths: Vec<Imported<triptych_core::model::path::Path>>,
    title: &str,
    rng: &mut Rng,
) -> Imported<Document> {
    let title = if let [only] = &paths[..] { &only.value.name } else { title };
    let (mut document, mut warnings) = (Document::empty(Kind::Shooter, title, rng), Vec::new());
    for path in paths {
        let room = boss_room::following(path.value, rng);
        warnings.extend(path.warnings.into_iter().chain(room.warnings));
        document.add_level(room.value, usize::MAX);
    }
    Imported { value: document, warnings }
}
