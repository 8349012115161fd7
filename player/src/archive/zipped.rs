//! One game within a zip. Each file is inflated when it is read, so a large game opens at once.

use crate::file_set::{Files, Pack};
use crate::files::{self, Bytes, FileError};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Read, Seek};
use std::sync::{Arc, Mutex, PoisonError};
use zip::ZipArchive;

pub trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// A file's game, and its name in that. It has none if its name is wrong.
pub(super) type Place = Option<(usize, String)>;

pub struct Zipped<'a> {
    /// Boxed, so that the reader of zips is compiled once.
    zip: Arc<Mutex<ZipArchive<Box<dyn Source + 'a>>>>,
    /// Each file's place in the zip.
    indices: BTreeMap<String, usize>,
    source: String,
    fault: &'static str,
}

pub fn stays_inside(name: &str) -> bool {
    name.split(['/', '\\']).all(|part| !matches!(part, "" | "." | ".."))
}

impl<'a> Zipped<'a> {
    /// `source` names the zip in errors, and `fault` says what is wrong with one that is damaged.
    /// A file that `place` gives nothing for is left out.
    pub(super) fn games_in(
        source: &str,
        reader: Box<dyn Source + 'a>,
        fault: &'static str,
        place: &dyn Fn(&str) -> Option<Place>,
    ) -> Result<Vec<Self>, FileError> {
        let damaged = |cause: &dyn Display| FileError::new(source, format!("{fault}: {cause}"));
        let mut zip = ZipArchive::new(reader).map_err(|error| damaged(&error))?;
        let mut games = BTreeMap::<usize, (u64, BTreeMap<String, usize>)>::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(|error| damaged(&error))?;
            let whole_name = file.name().map_err(|error| damaged(&error))?;
            let Some(placed) = place(&whole_name) else { continue };
            let Some((number, name)) = placed.filter(|(_, name)| stays_inside(name)) else {
                return Err(damaged(&format!("{whole_name:?} lies outside its game's folder")));
            };
            files::check_size(&format!("{source}: {name}"), file.size())?;
            let (total, indices) = games.entry(number).or_default();
            *total = total.saturating_add(file.size());
            files::check_game_size(source, *total)?;
            indices.insert(name, index);
        }
        let zip = Arc::new(Mutex::new(zip));
        let game = |(_, indices)| Self { zip: zip.clone(), indices, source: source.into(), fault };
        Ok(games.into_values().map(game).collect())
    }

    pub fn read_all(&self) -> Result<Files, FileError> {
        let read = |name: &String| Ok((name.clone(), self.read_listed(name)?));
        self.indices.keys().map(read).collect::<Result<_, _>>().map(Files)
    }
}

impl Pack for Zipped<'_> {
    fn names(&self) -> Vec<&str> {
        self.indices.keys().map(String::as_str).collect()
    }

    fn read_listed(&self, name: &str) -> Result<Bytes, FileError> {
        let damaged = |cause: &dyn Display| {
            FileError::new(&self.source, format!("{}: {name}: {cause}", self.fault))
        };
        let index = self.indices.get(name).ok_or_else(|| damaged(&"there is no such file"))?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let file = zip.by_index(*index).map_err(|error| damaged(&error))?;
        // One byte more than promised, so that the end is reached and the checksum tested.
        let (size, mut contents) = (file.size(), Vec::new());
        file.take(size + 1).read_to_end(&mut contents).map_err(|error| damaged(&error))?;
        match contents.len() as u64 == size {
            true => Ok(contents.into()),
            false => Err(damaged(&"it is not the size that it claims")),
        }
    }

    fn is_sealed(&self) -> bool {
        true
    }

    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }
}
