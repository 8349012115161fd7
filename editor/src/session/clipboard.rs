//! A piece of a level with all that it refers to, as the clipboard and a captured brush hold it.

use super::entries::{self, CarriedAsset, Entries, PasteError};
use super::{EditSession, Floating, Selection, Turn};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::collections::{BTreeMap, BTreeSet};
use triptych_core::base::format::{self, Version, numbered_on};
use triptych_core::base::id::{Id, Link};
use triptych_core::base::limits;
use triptych_core::base::rng::Rng;
use triptych_core::base::table::Table;
use triptych_core::games::registry::Object;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::patch::{Patch, Scope};
use triptych_core::model::path::Path;
use triptych_core::model::picture::Picture;
use triptych_core::schema::{self, Setting, Target, ValueMut};
use triptych_core::{Affine2, Vec2};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snippet {
    format: Version,
    #[serde(deserialize_with = "Setting::read")]
    pub centre: Vec2,
    pub objects: Table<Object>,
    /// On a grid, its cells, or at least the cells that its objects stand in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cells: Option<Patch>,
    /// Paths that they follow but that were not selected, for a level that lacks them.
    #[serde(default)]
    pub followed: Table<Object>,
    /// The library entries that they use, and the files that those use, for a game that lacks them.
    #[serde(default)]
    entries: Entries,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    assets: Vec<CarriedAsset>,
    /// The game that it was copied from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Link,
    /// The objects that were left behind and link to them, so that a cut and a paste break no link.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    referrers: Table<Object>,
}

impl Snippet {
    pub fn of_cells(cells: Patch, objects: Table<Object>) -> Self {
        let (followed, entries, assets, game, referrers) = Default::default();
        Self {
            format: Version::NEWEST,
            centre: cells.rect().centre(),
            objects,
            cells: Some(cells),
            followed,
            entries,
            assets,
            game,
            referrers,
        }
    }

    pub fn of(cx: Context, selection: &Selection, scope: Scope) -> Option<Self> {
        let on_grid =
            || selection.bounds(cx).filter(|_| cx.level.kind().info().has_grid).map(Patch::round);
        let cells = Patch::lift(cx.level, scope, &selection.cells).or_else(on_grid);
        let copy = |id: Id| {
            let mut object = cx.level.objects.get(id)?.clone();
            if !selection.points.is_empty() {
                let path: &mut Path = object.get_mut()?;
                path.points = selection
                    .indices(id)
                    .into_iter()
                    .filter_map(|index| path.points.get(index).cloned())
                    .collect();
            }
            Some((id, object))
        };
        let objects: Table<Object> = selection.with_pins(cx).into_iter().filter_map(copy).collect();
        let links: Vec<_> =
            objects.iter().flat_map(|(_, object)| schema::links(&**object)).collect();
        let paths = links
            .iter()
            .filter(|(target, id)| matches!(target, Target::Path(_)) && !objects.contains(*id));
        let followed =
            paths.filter_map(|(_, id)| Some((*id, cx.level.objects.get(*id)?.clone()))).collect();
        Some(Self {
            format: Version::NEWEST,
            centre: cells.as_ref().map(Patch::rect).or_else(|| selection.bounds(cx))?.centre(),
            objects,
            cells,
            followed,
            entries: entries::reached(cx.tuning, links),
            assets: Vec::new(),
            game: None,
            referrers: Table::default(),
        })
    }

    pub fn to_text(&self) -> String {
        format::to_ron(self, 2)
    }

    pub fn from_text(text: &str) -> Result<Self, PasteError> {
        Ok(format::from_ron("clipboard", text)?)
    }

    pub fn transform(&mut self, by: Affine2) {
        self.objects.values_mut().for_each(|object| object.transform(by));
        self.centre = by.transform_point2(self.centre);
    }

    pub fn turn(&mut self, turn: Turn) {
        let Some(patch) = &mut self.cells else { return self.transform(turn.about(self.centre)) };
        let (rect, by) = (patch.rect(), turn.about(patch.corner));
        patch.turn(turn);
        // The patch keeps its corner, so the objects come back to it.
        self.transform(
            Affine2::from_translation(rect.min - by.transform_point2(rect.max).min(rect.min)) * by,
        );
    }

    /// Adds its objects to a level under new ids, and returns those.
    pub fn add_objects(
        &self,
        level: &mut Level,
        shift: Vec2,
        rng: &mut Rng,
    ) -> Result<Vec<Id>, PasteError> {
        self.add_objects_as(
            level,
            shift,
            self.objects.iter().map(|(id, _)| (id, Id::random(rng))).collect(),
        )
    }

    fn add_objects_as(
        &self,
        level: &mut Level,
        shift: Vec2,
        renamed: BTreeMap<Id, Id>,
    ) -> Result<Vec<Id>, PasteError> {
        if level.objects.len() + self.objects.len() + self.followed.len() > limits::OBJECTS {
            return Err(PasteError::TooMany);
        }
        let mut path_names = HashSet::<_>::from_iter(level.paths().map(|(_, it)| it.name.clone()));
        for (id, object) in self.objects.iter() {
            let mut object = object.clone();
            object.transform(Affine2::from_translation(shift));
            let is_lost = |id: &Id| !renamed.contains_key(id) && !level.objects.contains(*id);
            let linked = BTreeSet::from_iter(object.linked());
            linked.into_iter().filter(is_lost).for_each(|lost| object.toggle_link(lost));
            schema::walk_mut(&mut *object, &mut |_, value| match value {
                ValueMut::Link(Some(link), target) if target.is_object() => {
                    *link = renamed.get(link).copied().unwrap_or(*link)
                }
                ValueMut::Link(link, Target::Layer) if level.layers.find(*link).is_none() => {
                    *link = None
                }
                _ => {}
            });
            // Links are chosen by name, so two paths should not share one.
            if let Some(path) = object.get_mut::<Path>() {
                while !path.name.is_empty() && !path_names.insert(path.name.clone()) {
                    path.name = numbered_on(&path.name).into();
                }
            }
            level.objects.insert(renamed[&id], object);
        }
        for (id, path) in self.followed.iter() {
            if !level.objects.contains(id) {
                level.objects.insert(id, path.clone());
            }
        }
        Ok(renamed.into_values().collect())
    }

    /// Gives the objects that were left behind their links to those that have come back.
    fn restore_links(&self, level: &mut Level, is_back: impl Fn(&Id) -> bool) {
        for (id, was) in self.referrers.iter() {
            let Some(mut now) =
                level.objects.get(id).filter(|now| now.kind() == was.kind()).cloned()
            else {
                continue;
            };
            // If only the cut has changed it, each link goes back to the field that held it.
            let mut as_cut = was.clone();
            let returned = BTreeSet::from_iter(was.linked().into_iter().filter(&is_back));
            returned.into_iter().for_each(|lost| as_cut.toggle_link(lost));
            if as_cut == now {
                now = was.clone();
            }
            for lost in was.linked().into_iter().filter(&is_back) {
                let mut linked = now.clone();
                linked.toggle_link(lost);
                // One that has room for a single link may have been given another since.
                if linked.linked().len() > now.linked().len() {
                    now = linked;
                }
            }
            if super::waves::leader(was).is_some_and(|leader| is_back(&leader)) {
                super::waves::chain_again(&mut now, was);
            }
            let mut followed = Vec::new();
            for_each_path_link(&mut was.clone(), |link| followed.push(*link));
            let mut followed = followed.into_iter();
            for_each_path_link(&mut now, |link| {
                *link = link.or(followed.next().flatten().filter(&is_back))
            });
            level.objects.insert(id, now);
        }
    }
}

fn for_each_path_link(object: &mut Object, mut visit: impl FnMut(&mut Link)) {
    schema::walk_mut(&mut **object, &mut |_, value| {
        if let ValueMut::Link(link, Target::Path(_)) = value {
            visit(link);
        }
    });
}

impl EditSession {
    /// As [`Self::copy`], with the files that another game would need.
    pub fn copy_with_art(&self) -> Option<Snippet> {
        let mut snippet = self.copy()?;
        snippet.assets = entries::assets_of(&snippet.entries, self.document());
        Some(snippet)
    }

    pub fn copy(&self) -> Option<Snippet> {
        let cx = self.context()?;
        let mut snippet = Snippet::of(cx, &self.selection, self.scope())?;
        let is_copied =
            |(target, id): &(Target, Id)| target.is_object() && snippet.objects.contains(*id);
        let left = cx.level.objects.iter().filter(|(id, _)| !snippet.objects.contains(*id));
        let referrers = left.filter(|(_, object)| schema::links(&***object).iter().any(is_copied));
        snippet.referrers = referrers.map(|(id, object)| (id, object.clone())).collect();
        snippet.game = self.document().game.id;
        Some(snippet)
    }

    /// Adds the snippet and selects it, in the open gesture, or changes nothing. What was cut comes
    /// back under its own id and with its links; a copy gets a new id.
    pub fn paste(&mut self, snippet: &Snippet, shift: Vec2) -> Result<(), PasteError> {
        let Some(mut level) = self.level().map(|level| (**level).clone()) else { return Ok(()) };
        let back = BTreeSet::from_iter(
            snippet.objects.ids().into_iter().filter(|id| !level.objects.contains(*id)),
        );
        let ids = snippet
            .objects
            .ids()
            .into_iter()
            .map(|id| (id, if back.contains(&id) { id } else { self.new_id() }));
        let added = snippet.add_objects_as(&mut level, shift, ids.collect())?;
        snippet.restore_links(&mut level, |id| back.contains(id));
        let mut document = self.document().clone();
        let renamed = entries::add(&snippet.entries, &snippet.assets, snippet.game, &mut document)?;
        for id in &added {
            level.objects.get_mut(*id).into_iter().for_each(|object| renamed.apply(&mut **object));
        }
        *self.project.history.edit() = document;
        self.replace_level(level);
        self.selection = Selection::of(added);
        if let Some(patch) =
            snippet.cells.clone().filter(|patch| self.has_grid() && !patch.is_empty())
        {
            let layer = patch.only_art.then(|| self.layer_for_art()).flatten();
            self.choose_layer(layer);
            for id in self.selection.objects.clone().into_iter().filter(|_| layer.is_some()) {
                let object = self.edit_level().and_then(|level| level.objects.get_mut(id));
                if let Some(picture) = object.and_then(|it| it.get_mut::<Picture>()) {
                    picture.layer = layer;
                }
            }
            if let Some(mut floating) = self.level().map(|level| Floating::over(level, patch)) {
                floating.shift(shift);
                self.put_down(floating);
            }
        }
        Ok(())
    }
}
