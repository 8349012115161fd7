//! Maps that have been read, and are not yet a game.

use super::labels::{self, Becomes};
use super::sources::{Meanings, TerrainSource};
use super::{
    ImportedKinds, Layer, Map, MapObject, Outline, Pictures, objects, silhouette, visibility, world,
};
use crate::import::Imported;
use crate::project::document::Document;
use crate::project::storage::Storage;
use std::collections::BTreeMap;
use triptych_core::IVec2;
use triptych_core::base::math::Rect;
use triptych_core::base::rng::Rng;
use triptych_core::base::table::Table;
use triptych_core::model::kind::Kind;
use triptych_core::model::material::{Material, RuleSet};
use triptych_core::model::terrain::Terrain;
use triptych_player::files::FileError;

/// How many of a map's tiles can make one cell.
pub const SCALES: [f32; 6] = [0.5, 1.0, 2.0, 3.0, 4.0, 8.0];

#[derive(Clone)]
pub struct Draft {
    /// Where the files that the maps refer to are.
    pub(in crate::import) storage: &'static dyn Storage,
    pub title: String,
    pub maps: Vec<Map>,
    /// The same with those that touch made one, if any do.
    pub joined: Option<Vec<Map>>,
    pub pictures: Pictures,
    pub materials: Table<Material>,
    pub rule_sets: Table<RuleSet>,
    pub warnings: Vec<String>,
}

/// Where the designer departs from the guess.
#[derive(Clone, Debug, PartialEq)]
pub struct Choices {
    pub scale: f32,
    /// Whether maps that touch are the rooms of one level.
    pub joins: bool,
    /// One of the presets, and in cells the height of a held jump if that is not the preset's.
    pub hero: usize,
    pub jump: Option<f32>,
    pub sources: BTreeMap<TerrainSource, Terrain>,
    /// By the objects' label.
    pub kinds: BTreeMap<String, Becomes>,
    /// Single cells, by level, at this scale.
    pub cells: BTreeMap<(usize, [i32; 2]), Terrain>,
}

impl Choices {
    pub fn at_scale(scale: f32) -> Self {
        let (sources, kinds, cells) = Default::default();
        Self { scale, joins: true, hero: 0, jump: None, sources, kinds, cells }
    }
}

/// An object for each patch of tiles whose class marks a place, such as the goal.
fn places_among_tiles(map: &Map, layer: &Layer) -> Vec<MapObject> {
    let classes = map
        .noted_tiles(layer)
        .into_iter()
        .filter_map(|tile| Some((tile, labels::of_tile(map, tile)?)));
    let classes = BTreeMap::from_iter(classes);
    let class_at = |cell: IVec2| layer.tiles.stack(cell).find_map(|tile| classes.get(&tile));
    let planes = layer.tiles.planes().iter().filter(|_| !classes.is_empty());
    let place = |(cell, tile): (IVec2, _)| {
        let class = classes.get(&tile)?;
        let is_first =
            [IVec2::Y, IVec2::NEG_X].iter().all(|way| class_at(cell + way) != Some(class));
        let rect =
            Rect::at(layer.style.offset + cell.as_vec2() * layer.style.tile, layer.style.tile);
        is_first.then(|| MapObject::new(class, Outline::Area(rect.corners().into())))
    };
    planes.flat_map(|plane| plane.iter()).filter_map(place).collect()
}

impl Draft {
    pub(in crate::import) fn new(storage: &'static dyn Storage) -> Self {
        let (title, maps, joined, pictures, materials, rule_sets, warnings) = Default::default();
        Self { storage, title, maps, joined, pictures, materials, rule_sets, warnings }
    }

    /// An empty one that shares the pictures read so far.
    pub(in crate::import) fn beside(&self) -> Self {
        Self { pictures: self.pictures.clone(), ..Self::new(self.storage) }
    }

    pub(in crate::import) fn absorb(&mut self, other: Self) {
        self.maps.extend(other.maps);
        self.warnings.extend(other.warnings);
        self.pictures = other.pictures;
        self.materials.extend(other.materials.iter().map(|(id, it)| (id, it.clone())));
        self.rule_sets.extend(other.rule_sets.iter().map(|(id, it)| (id, it.clone())));
    }

    pub(in crate::import) fn warn(
        &mut self,
        file: &std::path::Path,
        warning: impl std::fmt::Display,
    ) {
        self.warn_once(format!("{}: {warning}", file.display()));
    }

    pub(super) fn warn_once(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Works out what needs the maps' pictures, or all of the maps. Call it when they are read.
    pub(in crate::import) fn finish(&mut self) {
        for map in &mut self.maps {
            silhouette::trace_all(map, &self.pictures);
            visibility::hide_masks(map);
            let objects =
                Vec::from_iter(map.layers.iter().flat_map(|it| places_among_tiles(map, it)));
            map.layers.extend((!objects.is_empty()).then(|| Layer { objects, ..Layer::default() }));
        }
        self.joined = world::join_all(&self.maps, &mut self.warnings);
    }

    /// The map of each level.
    pub fn levels(&self, choices: &Choices) -> &[Map] {
        self.joined.as_ref().filter(|_| choices.joins).unwrap_or(&self.maps)
    }

    /// All that could be taken for terrain, with what it is guessed to be.
    pub fn sources(&self, choices: &Choices) -> Meanings {
        let mut all = BTreeMap::new();
        for (source, guess) in self.levels(choices).iter().flat_map(Map::guessed) {
            let known = all.entry(source.clone()).or_insert(*guess);
            *known = if *known == Terrain::Air { *guess } else { *known };
        }
        all.retain(|source, _| *source != TerrainSource::Layer(String::new()));
        all
    }

    /// The scale at which our hero is about as large as the maps' own.
    pub fn fitting_scale(&self) -> f32 {
        /// Other games' heroes are drawn larger in their cells than ours.
        const USUAL_HEIGHT: f32 = 1.25;
        let heights = self.maps.iter().filter_map(objects::hero_height).filter(|it| *it > 0.0);
        let is_fine =
            2 * self.maps.iter().filter(|map| map.tile.x <= 8.0).count() > self.maps.len();
        let wanted = heights
            .reduce(f32::max)
            .map_or(if is_fine { 2.0 } else { 1.0 }, |height| (height / USUAL_HEIGHT).max(0.5));
        let wanted = if (0.55..1.5).contains(&wanted) { 1.0 } else { wanted };
        SCALES
            .into_iter()
            .min_by(|a, b| (a - wanted).abs().total_cmp(&(b - wanted).abs()))
            .unwrap_or(1.0)
    }

    pub fn game(&self, choices: &Choices, rng: &mut Rng) -> Result<Imported<Document>, FileError> {
        let mut document = Document::empty(Kind::Platformer, &self.title, rng);
        let (mut warnings, cast) = (self.warnings.clone(), ImportedKinds::of(self, choices));
        let mut levels = Vec::new();
        for (index, map) in self.levels(choices).iter().enumerate() {
            let level = map.level(index, choices, &cast, rng)?;
            warnings.extend(level.warnings);
            levels.push(level.value);
        }
        super::materials::add_to(document.game_mut(), &mut levels, self);
        levels.into_iter().for_each(|level| _ = document.add_level(level, usize::MAX));
        cast.pictures.files().for_each(|(name, bytes)| _ = document.add_asset(name, bytes));
        document.game_mut().tuning = cast.tuning;
        Ok(Imported { value: document, warnings })
    }
}
