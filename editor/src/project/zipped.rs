//! A game as one zip, which is how it goes in and out of a browser.

use super::storage::Storage;
use super::{Home, Project};
use std::path::Path;
use triptych_core::model::game::Game;
use triptych_player::archive;
use triptych_player::files::FileError;
use triptych_player::pack::Files;
use triptych_player::pack::package::Package;

pub enum Unzipped {
    Game(Box<Project>),
    /// Another tool's maps, perhaps, or art.
    Other(Files),
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// A zip that unpacks into a folder of this name.
pub fn zip(folder: &str, files: &Files) -> Result<Vec<u8>, FileError> {
    archive::zip_named(
        files.0.iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)).collect(),
    )
    .map_err(|error| FileError::new(format!("{folder}.zip"), error))
}

pub fn open(storage: &dyn Storage, path: &Path) -> Result<Unzipped, FileError> {
    let source = path.to_string_lossy();
    let files = archive::unzip_named(&source, &storage.read(path)?)?;
    let folder_of_game = |name: &String| {
        let folder = name.len() - name.rsplit('/').next()?.len();
        name[folder..].eq_ignore_ascii_case(Game::FILE).then(|| name[..folder].to_owned())
    };
    let root = match &Vec::from_iter(files.0.keys().filter_map(folder_of_game))[..] {
        [] => return Ok(Unzipped::Other(files)),
        [root] => root.clone(),
        several => {
            let cause = format!("holds {} games; unpack it, and open one", several.len());
            return Err(FileError::new(source, cause));
        }
    };
    let within = |(name, bytes): (String, _)| Some((name.strip_prefix(&root)?.to_owned(), bytes));
    let package = Package::new(Files(files.0.into_iter().filter_map(within).collect()));
    let package = package.map_err(|error| FileError::new(&source, error))?;
    let is_draft = |name: &&str| {
        Game::can_list(name).is_ok()
            && !name.starts_with('.')
            && package.game.listed(name).is_none()
    };
    let drafts = package.pack.names().into_iter().filter(is_draft);
    let drafts = Vec::from_iter(drafts.map(triptych_core::SmolStr::new));
    let copy = Project::read(&package, Home::Nowhere, &drafts, usize::MAX);
    Ok(Unzipped::Game(Box::new(copy.without_home())))
}

impl Project {
    /// As work that is kept nowhere yet.
    pub fn without_home(mut self) -> Self {
        self.home = Home::Nowhere;
        self.saved.clear();
        self
    }

    /// All that saving would write.
    pub fn to_files(&self) -> Result<Files, FileError> {
        let files = self.entries().into_iter().map(|(name, it)| Ok((name.into(), it.to_bytes()?)));
        files.collect::<Result<_, _>>().map(Files)
    }
}
