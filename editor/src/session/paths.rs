//! Commands on paths: shapes, the game's library, cutting, joining and symmetry.

use super::{EditSession, Selection};
use crate::paths::reshape;
use std::collections::BTreeSet;
use triptych_core::base::id::Id;
use triptych_core::base::limits;
use triptych_core::base::math::Rect;
use triptych_core::base::sort::SharedSort;
use triptych_core::model::level::Level;
use triptych_core::model::path::Path;
use triptych_core::schema::{self, Target, ValueMut};
use triptych_core::{Vec2, vec2};

/// How the path tool draws.
#[derive(Default)]
pub struct PenOptions {
    pub freehand: bool,
    /// A freehand path is flown as fast as it was drawn.
    pub keeps_pace: bool,
}

pub fn path_mut(level: &mut Level, id: Id) -> Option<&mut Path> {
    level.objects.get_mut(id)?.get_mut()
}

/// Mirrors what has been done to these paths since `before`, in those that are symmetric.
pub fn keep_symmetry(level: &mut Level, before: &Level, paths: &BTreeSet<Id>) {
    for (id, before) in paths.iter().filter_map(|id| Some((*id, before.path(Some(*id))?))) {
        if before.drawing.symmetric
            && let Some(path) = path_mut(level, id)
        {
            reshape::keep_symmetric(path, before);
        }
    }
}

impl EditSession {
    /// The one path that is selected, whole or by some of its points.
    pub fn only_path(&self) -> Option<(Id, &Path)> {
        let id = *self.selection.objects.first().filter(|_| self.selection.objects.len() == 1)?;
        Some((id, self.level()?.path(Some(id))?))
    }

    /// Changes a path's points in the open gesture, and mirrors that if it is symmetric.
    pub fn change_points<T>(&mut self, id: Id, change: impl FnOnce(&mut Path) -> T) -> Option<T> {
        let path = path_mut(self.edit_level()?, id)?;
        let before = path.drawing.symmetric.then(|| path.clone());
        let result = change(path);
        before.and_then(|before| reshape::keep_symmetric(path, &before));
        Some(result)
    }

    /// Gives a path that has just been drawn the end that suits what follows it.
    pub fn suit_end(&mut self, id: Id) {
        let end = self.context().and_then(|cx| {
            let follows = |paths: Vec<(Id, String)>| paths.iter().any(|(path, _)| *path == id);
            let objects = cx.level.objects.iter().map(|(_, object)| object);
            objects
                .filter_map(|object| Some((object, object.end_for(id, cx)?)))
                .find(|(it, _)| follows(it.paths()))
        });
        if let Some((_, end)) = end {
            self.edit_level()
                .and_then(|level| path_mut(level, id))
                .into_iter()
                .for_each(|path| path.end = end);
        }
    }

    /// Where a new shape goes: in place of the selected path, or else in the middle of the view.
    pub fn room_for_shape(&self) -> Rect {
        const LEAST: Vec2 = vec2(160.0, 120.0);
        let places = self.only_path().into_iter().flat_map(|(_, path)| &path.points);
        let view = self
            .level()
            .map_or(self.view, |level| self.view.intersect(Rect::of_size(level.size())));
        let middle =
            Rect::centred(view.min + view.size() * vec2(0.5, 0.35), view.size() * vec2(0.6, 0.3));
        let room = Rect::around(places.map(|point| point.at)).unwrap_or(middle);
        Rect::centred(room.centre().round(), room.size().max(LEAST).round())
    }

    /// The first takes the place of the selected path, if there is one, and the rest are added.
    pub fn put_paths(&mut self, paths: Vec<Path>, label: &str) {
        let mut replaced = self.only_path().map(|(id, old)| (id, old.clone()));
        let mut ids = Vec::new();
        for new in paths {
            let (id, path) = match replaced.take() {
                Some((id, old)) if old.points.is_empty() => (id, Path { name: old.name, ..new }),
                Some((id, old)) => {
                    let end = if old.closed == new.closed { old.end } else { new.end };
                    (
                        id,
                        Path {
                            points: new.points,
                            closed: new.closed,
                            end,
                            drawing: Default::default(),
                            ..old
                        },
                    )
                }
                None => (self.new_id(), Path { name: self.unused_name("Path"), ..new }),
            };
            let stops = path.end == Path::default().end;
            self.add(id, path.into());
            if stops {
                self.suit_end(id);
            }
            ids.push(id);
        }
        self.selection = Selection::of(ids);
        self.commit(label);
    }

    /// Keeps a copy of the selected path in the game's library.
    pub fn keep_path(&mut self, name: &str) {
        let kept = self.only_path().map(|(_, path)| Path { name: name.into(), ..path.clone() });
        if let Some(path) = kept.filter(|_| self.document().game.paths.len() < limits::LIST_ITEMS) {
            let id = self.new_id();
            self.project.history.edit().game_mut().paths.insert(id, path);
            self.commit("keep path");
        }
    }

    pub fn can_cut_path(&self) -> bool {
        let point = self.selection.points.first().filter(|_| self.selection.points.len() == 1);
        let is_inner = |path: &Path, index| (1..path.points.len() - 1).contains(index);
        point
            .filter(|_| self.level().is_some_and(|level| level.objects.len() < limits::OBJECTS))
            .zip(self.only_path())
            .is_some_and(|((_, index), (_, path))| path.closed || is_inner(path, index))
    }

    pub fn cut_path(&mut self) -> Option<()> {
        let (id, index) = *self.selection.points.first()?;
        let path = path_mut(self.edit_level()?, id)?;
        path.drawing.symmetric = false;
        let rest = reshape::cut(path, index);
        self.selection = Selection::of([id]);
        if let Some(rest) = rest {
            let (new, name) = (self.new_id(), self.unused_name("Path"));
            self.add(new, Path { name, ..rest }.into());
        }
        self.commit("split");
        Some(())
    }

    /// The two open paths that are selected.
    pub fn paths_to_join(&self) -> Option<[Id; 2]> {
        let ids: [Id; 2] =
            Vec::from_iter(self.selection.objects.iter().copied().take(3)).try_into().ok()?;
        let level = self.level()?;
        ids.iter().all(|id| level.path(Some(*id)).is_some_and(|path| !path.closed)).then_some(ids)
    }

    /// The one that something follows is kept, with its direction and its settings.
    pub fn join_paths(&mut self) -> Option<()> {
        let (mut ids, mut level) = (self.paths_to_join()?, (**self.level()?).clone());
        let followed = BTreeSet::from_iter(
            level.objects.iter().flat_map(|(_, it)| it.paths()).map(|(id, _)| id),
        );
        ids.shared_sort_by_key(|id| !followed.contains(id));
        let ([kept, gone], other) = (ids, level.path(Some(ids[1]))?.clone());
        let path = path_mut(&mut level, kept)?;
        path.drawing.symmetric = false;
        reshape::join(path, other)?;
        level.objects.remove(gone);
        for object in level.objects.values_mut().filter(|_| followed.contains(&gone)) {
            schema::walk_mut(&mut **object, &mut |_, value| match value {
                ValueMut::Link(link, Target::Path(_)) if *link == Some(gone) => *link = Some(kept),
                _ => {}
            });
        }
        self.replace_level(level);
        self.selection = Selection::of([kept]);
        self.commit("join");
        Some(())
    }
}
