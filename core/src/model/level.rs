//! A level file: its settings and the objects placed in it.

pub use crate::games::Settings;

use crate::art::{Layer, Layers, Tilesets};
use crate::base::format::Version;
use crate::base::grid::Area;
use crate::base::hash::{Digest, KeyedHasher};
use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::base::table::Table;
use crate::games::registry::Object;
use crate::model::backdrop::BackdropLayer;
use crate::model::game::{Tuning, is_same_file};
use crate::model::kind::{Kind, screen_for};
use crate::model::object::{Context, Placed, move_places};
use crate::model::object_index::ObjectIndex;
use crate::model::outline::Outline;
use crate::model::path::{Path, Route, Routes};
use crate::model::picture::Picture;
use crate::model::terrain::{CELLS, Terrain, TerrainGrid};
use crate::scene::{Item, Scene};
use crate::schema::{self, Text, Value, ValueMut};
use glam::{Affine2, IVec2, Vec2};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub format: Version,
    #[serde(default)]
    pub name: SmolStr,
    pub settings: Settings,
    #[serde(default)]
    pub objects: Table<Object>,
    #[serde(default, skip_serializing_if = "Outline::is_empty")]
    pub outline: Outline,
    /// In a game that has a grid. It gives the level its size.
    #[serde(default, skip_serializing_if = "TerrainGrid::is_blank")]
    pub terrain: TerrainGrid,
    #[serde(default, skip_serializing_if = "Tilesets::is_empty")]
    pub tilesets: Tilesets,
    #[serde(default, skip_serializing_if = "Layers::is_empty")]
    pub layers: Layers,
    #[serde(skip)]
    pub comments: String,
}

choices! {
    pub enum Role {
        Mission = "Mission",
        Hub = "Hub",
        Arena = "Arena",
    }
}

/// A portal, and the file of the level that it leads to.
pub struct Exit {
    pub id: Id,
    pub to: SmolStr,
    pub at: Vec2,
}

impl Level {
    pub fn new(name: &str, settings: Settings) -> Self {
        let (objects, outline, terrain, tilesets, layers, comments) = Default::default();
        Self {
            format: Version::NEWEST,
            name: name.into(),
            settings,
            objects,
            outline,
            terrain,
            tilesets,
            layers,
            comments,
        }
    }

    pub fn kind(&self) -> Kind {
        self.settings.kind()
    }

    /// How much of it a player sees at once.
    pub fn view(&self, tuning: &Tuning) -> Vec2 {
        tuning.view().unwrap_or_else(|| self.size())
    }

    /// The size of the scene that shows its view, and that the display is laid out on.
    pub fn screen(&self, tuning: &Tuning) -> Vec2 {
        tuning.view().map_or_else(|| self.size(), screen_for)
    }

    /// Takes the pictures, colours, backdrop layers and tune among another level's settings.
    pub(crate) fn take_art_from(&mut self, other: &Level) {
        for field in other.settings.fields() {
            let (settings, key) = (&mut *self.settings, field.key);
            if let Value::Text(name, Text::Asset(_)) = field.value {
                schema::set(settings, key, name.clone());
            } else if let Value::Color(color) = field.value {
                schema::set(settings, key, *color);
            } else if let Some(layers) = schema::get::<Vec<BackdropLayer>>(&*other.settings, key) {
                schema::set(settings, key, layers.clone());
            }
        }
    }

    /// Whether it is there to be won, and so wants a proof.
    pub fn is_mission(&self) -> bool {
        self.role() == Role::Mission
    }

    /// A mission is proven by a win, and a hub by runs through its portals.
    pub fn needs_proof(&self) -> bool {
        self.is_mission() || (self.role() == Role::Hub && !self.portals().is_empty())
    }

    pub fn path(&self, link: Link) -> Option<&Path> {
        self.objects.get(link?)?.get()
    }

    pub fn paths(&self) -> impl Iterator<Item = (Id, &Path)> {
        self.all()
    }

    /// Each path laid out once, for all its followers to share. Expects numbers within their ranges.
    pub fn routes(&self) -> Routes {
        let points = self.path_points();
        self.paths()
            .filter_map(|(id, path)| Some((id, Arc::new(Route::among(path, points)?))))
            .collect()
    }

    /// As [`Self::routes`], given an earlier version and its routes. If points have only been
    /// changed, and none added or removed, only their paths are laid out again.
    pub fn routes_since(&self, before: &Self, mut routes: Routes) -> Routes {
        let mut points = None;
        for id in self.objects.changed_ids(&before.objects) {
            match (self.path(Some(id)), before.path(Some(id))) {
                (None, None) => {}
                (Some(new), Some(old)) if new.points.len() == old.points.len() => {
                    routes.remove(&id);
                    let route =
                        Route::among(new, *points.get_or_insert_with(|| self.path_points()));
                    routes.extend(route.map(|route| (id, Arc::new(route))));
                }
                _ => return self.routes(),
            }
        }
        routes
    }

    pub fn path_points(&self) -> usize {
        self.paths().map(|(_, path)| path.points.len()).sum()
    }

    /// The objects of one kind.
    pub fn all<T: Placed>(&self) -> impl Iterator<Item = (Id, &T)> {
        self.objects.iter().filter_map(|(id, object)| Some((id, object.get()?)))
    }

    /// The files of the other levels that it or its objects name.
    pub fn levels_named(&self) -> impl Iterator<Item = SmolStr> {
        let objects = self.objects.iter().flat_map(|(_, object)| schema::levels_named(&**object));
        objects.chain(schema::levels_named(&*self.settings))
    }

    /// The states and fields of kinds that its objects name.
    pub fn parts_named(&self) -> impl Iterator<Item = Id> {
        let links = self.objects.iter().flat_map(|(_, object)| schema::links(&**object));
        links.filter(|(to, _)| matches!(to, schema::Target::Part(_))).map(|(_, id)| id)
    }

    /// Removes the objects that name another level, and blanks the settings that do.
    pub fn forget_level(&mut self, file: &str) {
        let names_it = |object: &Object| {
            schema::levels_named(&**object).iter().any(|named| is_same_file(named, file))
        };
        self.objects = self.objects.only(|_, object| !names_it(object));
        schema::walk_mut(&mut *self.settings, &mut |_, value| match value {
            ValueMut::Text(named, Text::Level) if is_same_file(named, file) => *named = "".into(),
            _ => {}
        });
    }

    /// Sets a cell of terrain, and takes away the material that stood for the old one. That stays
    /// over a secret, and where the new terrain would have no look of its own.
    pub fn paint_terrain(&mut self, cell: IVec2, terrain: Terrain) {
        self.terrain.set(cell, terrain);
        if !self.layers.iter().any(Layer::is_ground)
            || terrain == Terrain::Secret
            || (terrain != Terrain::Air && !self.shows_terrain())
        {
            return;
        }
        let inside = CELLS.rect(Area::of(cell)).grown(Vec2::NEG_ONE);
        for layer in self.layers.iter_mut().filter(|layer| layer.is_ground() && layer.is_open()) {
            for cell in layer.grid_transform().under(inside).cells() {
                if layer.marker(cell, &self.tilesets).is_some() {
                    layer.tiles.set_stack(cell, None);
                }
            }
        }
    }

    pub fn ground_material(&self, cell: IVec2) -> Link {
        self.layers.ground_material(CELLS.centre(cell), &self.tilesets)
    }

    /// With only the tiles that are drawn.
    pub fn without_markers(mut self) -> Self {
        for layer in self.layers.iter_mut().filter(|layer| layer.auto.is_some()) {
            layer.tiles.remove(|tile| self.tilesets.material(tile).is_some());
        }
        self
    }

    /// Gives the level a new size and moves everything in it by `shift`.
    pub fn resize(&mut self, size: Vec2, shift: Vec2) {
        if self.kind().info().has_grid {
            self.terrain.resize(size, shift);
            self.layers.iter_mut().for_each(|layer| layer.resize(size, shift));
        }
        move_places(&mut *self.settings, Affine2::from_translation(shift));
        for object in self.objects.values_mut() {
            // A picture goes as far as its layer's tiles do.
            let layer = object.get().and_then(|picture: &Picture| self.layers.find(picture.layer));
            let parallax = layer.map_or(Vec2::ONE, |layer| layer.style.parallax);
            object.transform(Affine2::from_translation(shift * parallax));
        }
        self.set_size(size);
    }

    /// What is played and drawn: a copy with every number within its range, and without the
    /// objects that are past the limit of pieces.
    pub fn clamped(&self) -> Self {
        let mut level = self.clone();
        schema::clamp(&mut *level.settings);
        level.layers.iter_mut().for_each(|layer| schema::clamp(&mut layer.style));
        let mut pieces = 0;
        for (id, object) in self.objects.iter() {
            // One that is within its ranges stays shared with the original.
            let clamped = (!schema::is_in_range(&**object)).then(|| object.clamped());
            pieces = clamped.as_ref().unwrap_or(object).pieces().saturating_add(pieces);
            match clamped {
                _ if pieces > limits::PIECES => level.objects.remove(id),
                Some(clamped) => level.objects.insert(id, clamped),
                None => {}
            }
        }
        level
    }

    /// As [`Self::clamped`], given an earlier version and its clamped copy. If objects have only
    /// been changed, it costs what has changed.
    pub fn clamped_since(&self, before: &Self, clamped_before: &Self) -> Self {
        let mut objects = clamped_before.objects.clone();
        let has_kept_its_pieces = objects.len() == before.objects.len()
            && self.objects.changed_ids(&before.objects).all(|id| {
                self.objects.get(id).zip(objects.get_mut(id)).is_some_and(|(new, old)| {
                    let pieces = old.pieces();
                    *old = new.clamped();
                    old.pieces() == pieces
                })
            });
        if !has_kept_its_pieces {
            return self.clamped();
        }
        Self { objects, ..Self { objects: Table::default(), ..self.clone() }.clamped() }
    }

    /// As it is seen in play.
    pub fn without_stand_ins(mut self) -> Self {
        let is_stand_in = |picture: &Picture| picture.stand_in;
        self.objects = self.objects.only(|_, object| !object.get().is_some_and(is_stand_in));
        self
    }

    /// The level at rest: all of it, or what is round the start of one that scrolls.
    pub fn portrait(&self, tuning: &Tuning) -> Scene {
        let (mut scene, mut level) = (Scene::new(self.size(), 0.0), self.clone());
        if let Some(shown) = self.portrait_area() {
            scene.size = shown.size();
            scene.add(Item::Camera(shown.min));
            let cx = Context { level: self, tuning };
            level.objects = ObjectIndex::of(cx).near(cx, shown, []);
        }
        level.draw_backdrop(&mut scene);
        level.draw_layout(tuning, &mut scene);
        scene
    }

    /// A hash of all that affects play: not art, names, comments or unused library entries.
    pub fn fingerprint(&self, tuning: &Tuning) -> Digest {
        let mut hasher = KeyedHasher::default();
        let played = || {
            self.objects
                .iter()
                .map(|(_, object)| object)
                .filter(|object| object.get::<Picture>().is_none())
        };
        hasher
            .add("kind", self.kind().name())
            .add("settings", self.settings.play_digest())
            .add("tuning", tuning.play_digest())
            .add("terrain", (!self.terrain.is_blank()).then(|| self.terrain.digest()))
            .add_list("objects", played().map(|object| (object.kind().name, object.play_digest())));
        if tuning.libraries().any(|library| !library.ids().is_empty()) {
            let links = played().flat_map(|object| schema::links(&**object));
            let links = links.chain(schema::links(&**tuning));
            let links = links.chain(schema::links(&*self.settings)).collect();
            let entries = tuning.entries_reached(links).into_iter().filter_map(|(noun, id)| {
                Some((noun, SmolStr::from(id), tuning.entry(noun, id)?.play_digest()))
            });
            hasher.add_list("entries", entries);
        }
        hasher.finish()
    }
}
