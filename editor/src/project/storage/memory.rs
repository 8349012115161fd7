//! Files and folders that are held in memory. Names are case-sensitive, and there are no links.

use super::{GameFolder, Guard, Metadata, OnChange, OpenedGame, Storage};
use crate::project::Home;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::ops::Bound::{Excluded, Unbounded};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use triptych_core::SmolStr;
use triptych_core::model::game::Game;
use triptych_player::files::{Bytes, FileError};
use triptych_player::pack::output::{OutputKind, Overwrite};
use triptych_player::pack::package::Package;
use triptych_player::pack::{Files, Pack};

/// Is told of each file that is written, and with no bytes, of each that is removed.
pub type Observer = fn(&Path, Option<&[u8]>);

pub struct Memory(Mutex<State>, Observer);

impl Default for Memory {
    fn default() -> Self {
        Self::new()
    }
}

struct State {
    nodes: BTreeMap<PathBuf, Node>,
    locks: BTreeMap<PathBuf, Weak<()>>,
    watches: Vec<(PathBuf, Weak<OnChange>)>,
}

#[derive(Clone)]
enum Node {
    File(Bytes),
    Folder,
}

/// The absolute path, without `.` and `..`.
fn normalised(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => whole.push(name),
            Component::ParentDir => _ = whole.pop(),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    whole
}

impl State {
    fn node(&self, path: &Path) -> Option<Node> {
        self.nodes.get(&normalised(path)).cloned()
    }

    /// Everything in a folder, at any depth, by its path from that folder.
    fn within(&self, folder: &Path) -> impl Iterator<Item = (&Path, &Node)> {
        let folder = normalised(folder);
        let from_folder = self.nodes.range((Excluded(folder.clone()), Unbounded));
        from_folder.map_while(move |(path, node)| Some((path.strip_prefix(&folder).ok()?, node)))
    }

    fn create_folder(&mut self, path: &Path) -> io::Result<()> {
        let path = normalised(path);
        if path.ancestors().any(|folder| matches!(self.nodes.get(folder), Some(Node::File(_)))) {
            return Err(ErrorKind::NotADirectory.into());
        }
        self.nodes.extend(path.ancestors().map(|folder| (folder.to_owned(), Node::Folder)));
        Ok(())
    }
}

impl Memory {
    pub const fn new() -> Self {
        Self::observed_by(|_, _| {})
    }

    pub const fn observed_by(observer: Observer) -> Self {
        let state = State { nodes: BTreeMap::new(), locks: BTreeMap::new(), watches: Vec::new() };
        Self(Mutex::new(state), observer)
    }

    /// Takes in a file that another has written, or with no bytes, removed.
    pub fn take_from_outside(&self, path: &Path, bytes: Option<Bytes>) {
        let (mut state, path) = (self.state(), normalised(path));
        match bytes {
            Some(bytes) if state.create_folder(&path.join("..")).is_ok() => {
                state.nodes.insert(path.clone(), Node::File(bytes));
            }
            Some(_) => log::warn!("{}: lies within a file", path.display()),
            // Others tell only of files, so a folder goes with the last of them.
            None => {
                for path in path.ancestors() {
                    if state.within(path).next().is_none() {
                        state.nodes.remove(path);
                    }
                }
            }
        }
        state.watches.retain(|(_, on_change)| on_change.strong_count() > 0);
        let watches = state.watches.iter().filter(|(folder, _)| path.starts_with(folder));
        watches.filter_map(|(_, on_change)| on_change.upgrade()).for_each(|on_change| on_change());
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn folder(&self, root: &Path) -> Result<Folder, FileError> {
        Ok(Folder { root: root.to_owned(), files: <dyn Storage>::files_in(self, root)? })
    }
}

impl Storage for Memory {
    fn metadata(&self, path: &Path) -> Option<Metadata> {
        self.state().node(path).map(|node| match node {
            Node::File(bytes) => {
                Metadata { is_file: true, bytes: bytes.len() as u64, ..Metadata::default() }
            }
            Node::Folder => Metadata { is_folder: true, ..Metadata::default() },
        })
    }

    fn list(&self, folder: &Path, depth: usize) -> Result<Vec<PathBuf>, FileError> {
        let state = self.state();
        state
            .node(folder)
            .ok_or_else(|| FileError::reading(folder, &ErrorKind::NotFound.into()))?;
        let near = state.within(folder).filter(|(path, _)| path.iter().count() <= depth);
        Ok(near.map(|(path, _)| folder.join(path)).collect())
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(normalised(path))
    }

    fn read(&self, path: &Path) -> Result<Bytes, FileError> {
        match self.state().node(path) {
            Some(Node::File(bytes)) => Ok(bytes),
            Some(Node::Folder) => Err(FileError::new(path.display(), "is not a file")),
            None => Err(FileError::reading(path, &ErrorKind::NotFound.into())),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let mut state = self.state();
        let made_room = match state.node(path) {
            Some(Node::Folder) => Err(ErrorKind::IsADirectory.into()),
            Some(Node::File(_)) | None => state.create_folder(&path.join("..")),
        };
        made_room.map_err(|error| FileError::writing(path, &error))?;
        state.nodes.insert(normalised(path), Node::File(bytes.into()));
        self.1(&normalised(path), Some(bytes));
        Ok(())
    }

    fn watch(&self, folder: &Path, _: bool, on_change: OnChange) -> Option<Guard> {
        let on_change = Arc::new(on_change);
        self.state().watches.push((normalised(folder), Arc::downgrade(&on_change)));
        Some(Box::new(on_change))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.state().create_folder(path)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut state = self.state();
        if state.within(path).next().is_some() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        if let Node::File(_) = state.nodes.remove(&normalised(path)).ok_or(ErrorKind::NotFound)? {
            self.1(&normalised(path), None);
        }
        Ok(())
    }

    fn lock(&self, path: &Path) -> io::Result<Guard> {
        let mut state = self.state();
        let holder = state.locks.entry(normalised(path)).or_default();
        if holder.strong_count() > 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        let lock = Arc::new(());
        *holder = Arc::downgrade(&lock);
        Ok(Box::new(lock))
    }

    fn open(&self, path: &Path) -> Result<OpenedGame, FileError> {
        let (storage, path): (&dyn Storage, _) = (self, normalised(path));
        let name = SmolStr::from(path.file_name().unwrap_or_default().to_string_lossy());
        let (root, level) = if storage.is_folder(&path) {
            (path.clone(), None)
        } else {
            (
                normalised(&path.join("..")),
                Some(name.clone()).filter(|name| !name.eq_ignore_ascii_case(Game::FILE)),
            )
        };
        if level.is_none() || storage.game_file_in(&root).is_some() {
            let package = Package::new(self.folder(&root)?)?;
            return Ok(OpenedGame { package, home: Home::Folder(root), level });
        }
        let package = Package::of_lone_level(&path, &name, self.read(&path)?)?;
        Ok(OpenedGame { package, home: Home::Lone(path), level })
    }

    fn game_folder(&self, root: &Path) -> Result<Box<dyn GameFolder>, FileError> {
        Ok(Box::new(self.folder(root)?))
    }

    /// Stricter than a disk: even an earlier output of the same kind is kept.
    fn check_output(
        &self,
        path: &Path,
        _: OutputKind,
        overwrite: Overwrite,
    ) -> Result<(), FileError> {
        self.metadata(path).map_or(Ok(()), |_| overwrite.refuse(path, "exists"))
    }
}

struct Folder {
    root: PathBuf,
    files: Files,
}

impl Pack for Folder {
    fn names(&self) -> Vec<&str> {
        self.files.names()
    }

    fn read_listed(&self, name: &str) -> Result<Bytes, FileError> {
        self.files.read_listed(name)
    }

    fn describe(&self, name: &str) -> String {
        self.root.join(name).display().to_string()
    }
}

impl GameFolder for Folder {
    fn path_of(&self, name: &str) -> Result<PathBuf, FileError> {
        Ok(self.root.join(self.find(name)?.unwrap_or(name)))
    }
}
