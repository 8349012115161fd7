//! A level file: its settings and the objects placed in it.

use crate::art::{Layers, Tilesets};
use crate::base::format::Version;
use crate::base::hash::{Digest, KeyedHasher};
use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::base::table::Table;
use crate::games::platformer::{self, TerrainGrid};
use crate::games::registry::Object;
use crate::games::{shooter, stars};
use crate::model::game::Tuning;
use crate::model::kind::Kind;
use crate::model::level_art;
use crate::model::object::{Context, Placed, move_places};
use crate::model::path::{Path, Route, Routes};
use crate::model::picture::Picture;
use crate::scene::{Item, Scene};
use crate::schema::{self, Field, Fields, Value, ValueMut};
use glam::{Affine2, Vec2};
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
    /// A platformer's cells. They give it its size.
    #[serde(default, skip_serializing_if = "TerrainGrid::is_blank")]
    pub terrain: TerrainGrid,
    #[serde(default, skip_serializing_if = "Tilesets::is_empty")]
    pub tilesets: Tilesets,
    #[serde(default, skip_serializing_if = "Layers::is_empty")]
    pub layers: Layers,
    #[serde(skip)]
    pub comments: String,
}

/// The kind of a level, with what that kind sets for the level as a whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Settings {
    Shooter(shooter::ShooterSettings),
    Platformer(platformer::PlatformerSettings),
    Stars(stars::StarsSettings),
}

impl Settings {
    /// The circles among them: their centre, and each one's label and radius.
    pub fn rings(&mut self) -> (Vec2, Vec<(&'static str, &mut f32)>) {
        match self {
            Self::Shooter(_) | Self::Platformer(_) => (Vec2::ZERO, Vec::new()),
            Self::Stars(moon) => (
                stars::CENTRE,
                vec![("Start from", &mut moon.start_inner), ("Start to", &mut moon.start_outer)],
            ),
        }
    }
}

impl Fields for Settings {
    fn fields(&self) -> Vec<Field<'_, Value<'_>>> {
        match self {
            Self::Shooter(own) => own.fields(),
            Self::Platformer(own) => own.fields(),
            Self::Stars(own) => own.fields(),
        }
    }

    fn fields_mut(&mut self) -> Vec<Field<'_, ValueMut<'_>>> {
        match self {
            Self::Shooter(own) => own.fields_mut(),
            Self::Platformer(own) => own.fields_mut(),
            Self::Stars(own) => own.fields_mut(),
        }
    }

    fn any(&self, key: &str) -> Option<&dyn std::any::Any> {
        match self {
            Self::Shooter(own) => own.any(key),
            Self::Platformer(own) => own.any(key),
            Self::Stars(own) => own.any(key),
        }
    }

    fn any_mut(&mut self, key: &str) -> Option<&mut dyn std::any::Any> {
        match self {
            Self::Shooter(own) => own.any_mut(key),
            Self::Platformer(own) => own.any_mut(key),
            Self::Stars(own) => own.any_mut(key),
        }
    }

    fn play_digest(&self) -> Digest {
        match self {
            Self::Shooter(own) => own.play_digest(),
            Self::Platformer(own) => own.play_digest(),
            Self::Stars(own) => own.play_digest(),
        }
    }
}

impl Level {
    pub fn new(name: &str, settings: Settings) -> Self {
        let (objects, terrain, tilesets, layers, comments) = Default::default();
        Self {
            format: Version::NEWEST,
            name: name.into(),
            settings,
            objects,
            terrain,
            tilesets,
            layers,
            comments,
        }
    }

    pub fn kind(&self) -> Kind {
        match self.settings {
            Settings::Shooter(_) => Kind::Shooter,
            Settings::Platformer(_) => Kind::Platformer,
            Settings::Stars(_) => Kind::Stars,
        }
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        match &self.settings {
            Settings::Shooter(room) => room.playable_size(),
            Settings::Platformer(_) => self.terrain.rect().size(),
            Settings::Stars(_) => stars::SIZE,
        }
    }

    /// How much of it a player sees at once.
    pub fn view(&self) -> Vec2 {
        self.kind().info().view.unwrap_or_else(|| self.size())
    }

    /// Whether it is there to be won, and so wants a proof.
    pub fn is_mission(&self) -> bool {
        !matches!(&self.settings, Settings::Platformer(land) if land.role != platformer::Role::Mission)
    }

    pub fn tune(&self) -> &SmolStr {
        match &self.settings {
            Settings::Shooter(room) => &room.tune,
            Settings::Platformer(land) => &land.tune,
            Settings::Stars(moon) => &moon.tune,
        }
    }

    pub fn path(&self, link: Link) -> Option<&Path> {
        self.objects.get(link?)?.get()
    }

    pub fn paths(&self) -> impl Iterator<Item = (Id, &Path)> {
        self.all()
    }

    /// Each path laid out once, for all its followers to share. Expects numbers within their ranges.
    pub fn routes(&self) -> Routes {
        let points = self.paths().map(|(_, path)| path.points.len()).sum();
        self.paths()
            .filter_map(|(id, path)| Some((id, Arc::new(Route::among(path, points)?))))
            .collect()
    }

    /// The objects of one kind.
    pub fn all<T: Placed>(&self) -> impl Iterator<Item = (Id, &T)> {
        self.objects.iter().filter_map(|(id, object)| Some((id, object.get()?)))
    }

    /// Gives the level a new size and moves everything in it by `shift`.
    pub fn resize(&mut self, size: Vec2, shift: Vec2) {
        if self.kind().info().has_grid {
            self.terrain.resize(size, shift);
            self.layers.iter_mut().for_each(|layer| layer.resize(size, shift));
        }
        let shift = Affine2::from_translation(shift);
        move_places(&mut self.settings, shift);
        self.objects.values_mut().for_each(|object| object.transform(shift));
        if let Settings::Shooter(room) = &mut self.settings {
            room.size = size;
        }
    }

    /// What is played and drawn: a copy with every number within its range, and without the
    /// objects that are past the limit of pieces.
    pub fn clamped(&self) -> Self {
        let mut level = self.clone();
        schema::clamp(&mut level.settings);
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
        let stand_ins = self.all::<Picture>().filter(|(_, picture)| picture.stand_in);
        Vec::from_iter(stand_ins.map(|(id, _)| id))
            .into_iter()
            .for_each(|id| self.objects.remove(id));
        self
    }

    /// Draws what lies behind the objects.
    pub fn draw_backdrop(&self, scene: &mut Scene) {
        match &self.settings {
            Settings::Shooter(room) => scene.night_sky(&room.backdrop, self.size()),
            Settings::Platformer(land) => {
                let (picture, area) = (land.backdrop.clone(), self.terrain.rect());
                match picture.is_empty() {
                    true => scene.panel(area, 0.0, land.sky),
                    false => scene.add(Item::Backdrop { picture, area }),
                }
                level_art::draw(self, false, scene);
            }
            Settings::Stars(moon) => scene.night_sky(&moon.backdrop, self.size()),
        }
    }

    /// Draws the level as the designer has laid it out.
    pub fn draw_layout(&self, tuning: &Tuning, scene: &mut Scene) {
        match &self.settings {
            Settings::Shooter(room) => {
                let cx = Context { level: self, tuning };
                self.objects.iter().for_each(|(_, object)| object.draw(cx, scene));
                scene.add(shooter::Tuning::of(tuning).hero.figure.sprite(room.start));
            }
            Settings::Platformer(_) => {
                platformer::draw_layout(Context { level: self, tuning }, scene)
            }
            Settings::Stars(_) => stars::draw_layout(self, stars::Tuning::of(tuning), scene),
        }
    }

    /// The level at rest: all of it, or what is round the start of one that scrolls.
    pub fn portrait(&self, tuning: &Tuning) -> Scene {
        let mut scene = Scene::new(self.size(), 0.0);
        if self.kind().info().has_grid {
            let shown = platformer::round_the_start(self);
            scene.size = shown.size();
            scene.add(Item::Camera(shown.min));
        }
        self.draw_backdrop(&mut scene);
        self.draw_layout(tuning, &mut scene);
        scene
    }

    /// A hash of all that affects play: not art, names, comments or unused library entries.
    pub fn fingerprint(&self, tuning: &Tuning) -> Digest {
        let mut hasher = KeyedHasher::default();
        let played =
            || self.objects.iter().map(|(_, own)| own).filter(|own| own.get::<Picture>().is_none());
        hasher
            .add("kind", self.kind().name())
            .add("settings", self.settings.play_digest())
            .add("tuning", tuning.play_digest())
            .add("terrain", (!self.terrain.is_blank()).then(|| self.terrain.digest()))
            .add_list("objects", played().map(|object| (object.kind().name, object.play_digest())));
        if tuning.libraries().next().is_some() {
            let links = played().flat_map(|object| schema::links(&**object)).collect();
            let entries = tuning.entries_reached(links).into_iter().filter_map(|(noun, id)| {
                Some((noun, SmolStr::from(id), tuning.entry(noun, id)?.play_digest()))
            });
            hasher.add_list("entries", entries);
        }
        hasher.finish()
    }
}
