//! A map of any tool, as read: its look, and the clues to what it means. Lengths are in its pixels.

mod build;
mod ground;
mod names;
mod objects;
mod pictures;
mod playable;
mod preview;
mod raster;

pub use ground::TerrainSource;
pub use objects::swap_marker;
pub use pictures::{Pictures, locate};
pub use preview::{Preview, TERRAIN_CHOICES};

use super::Imported;
use crate::project::document::Document;
use crate::project::storage::Storage;
use std::collections::BTreeMap;
use std::path::PathBuf;
use triptych_core::Vec2;
use triptych_core::art::{Style, Tile, Tiles, Tilesets};
use triptych_core::base::format::from_ron;
use triptych_core::base::grid::Grid;
use triptych_core::base::limits;
use triptych_core::base::math::Rect;
use triptych_core::base::rng::Rng;
use triptych_core::games::registry::Object;
use triptych_core::model::kind::Kind;
use triptych_core::model::picture::Picture;
use triptych_core::model::terrain::Terrain;
use triptych_core::scene::Color;
use triptych_player::files::FileError;

/// How many of a map's tiles can make one cell.
pub const SCALES: [f32; 6] = [0.5, 1.0, 2.0, 3.0, 4.0, 8.0];
/// The property in which our own export keeps what the other tool has no word for.
pub const OURS: &str = "triptych";
pub const OUR_ID: &str = "triptych-id";

/// What our own export kept in a property. If that has been damaged, it is guessed instead.
fn exported<T: serde::de::DeserializeOwned>(properties: &Properties) -> Option<T> {
    from_ron(OURS, properties.get(OURS)?).inspect_err(|error| log::warn!("{error}")).ok()
}

/// Names, and their values as text.
pub type Properties = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    Area(Vec<Vec2>),
    Line(Vec<Vec2>),
}

impl Outline {
    pub fn points(&self) -> &[Vec2] {
        let (Self::Area(points) | Self::Line(points)) = self;
        points
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.points().iter().copied()).unwrap_or_default()
    }

    pub fn mapped(&self, change: impl Fn(Vec2) -> Vec2) -> Self {
        let points = self.points().iter().copied().map(change).collect();
        if matches!(self, Self::Area(_)) { Self::Area(points) } else { Self::Line(points) }
    }
}

/// What a tileset says of one tile.
#[derive(Clone, Debug, Default)]
pub struct TileNotes {
    pub classes: Vec<String>,
    pub properties: Properties,
    /// From (0, 0) to (1, 1) over the tile.
    pub shapes: Vec<Outline>,
}

/// An object or an entity.
#[derive(Clone, Debug)]
pub struct MapObject {
    pub name: String,
    pub class: String,
    pub outline: Outline,
    pub properties: Properties,
    /// The tile that it shows, and how.
    pub look: Option<(Tile, Picture)>,
    pub text: Option<String>,
    /// Lists of points, each with its name and whether it is closed.
    pub routes: Vec<(String, Vec<Vec2>, bool)>,
}

#[derive(Clone, Debug, Default)]
pub struct Layer {
    pub style: Style,
    /// Whether it is an art layer even if it is empty.
    pub is_art: bool,
    /// Of the groups that it is in, and its class.
    pub other_names: Vec<String>,
    pub properties: Properties,
    pub tiles: Tiles,
    /// Each of an IntGrid's values: its name, and its cells.
    pub values: Vec<(String, Grid<bool>)>,
    pub objects: Vec<MapObject>,
    pub pictures: Vec<Picture>,
}

#[derive(Clone, Debug, Default)]
pub struct Map {
    pub file: PathBuf,
    pub name: String,
    pub tile: Vec2,
    pub size: Vec2,
    pub background: Option<Color>,
    pub properties: Properties,
    pub tilesets: Tilesets,
    /// By tileset and index.
    pub notes: BTreeMap<(u16, u32), TileNotes>,
    /// Back to front.
    pub layers: Vec<Layer>,
}

impl Map {
    fn notes_on(&self, tile: Tile) -> Option<&TileNotes> {
        self.notes.get(&(tile.set(), tile.index()))
    }

    /// Refuses a number of cells across and down that no level can hold.
    pub fn check_size(cells: Vec2) -> Result<(), String> {
        if cells.max_element() > limits::CELLS as f32 {
            return Err(format!(
                "at {} by {} cells it is past the limit of 2,048 cells a side",
                cells.x, cells.y
            ));
        }
        Ok(())
    }
}

/// Maps that have been read, and are not yet a game.
#[derive(Clone)]
pub struct Draft {
    /// Where the files that the maps refer to are.
    pub(super) storage: &'static dyn Storage,
    pub title: String,
    pub maps: Vec<Map>,
    pub pictures: Pictures,
    pub warnings: Vec<String>,
}

/// Where the designer departs from the guess.
#[derive(Clone, Debug, PartialEq)]
pub struct Choices {
    pub scale: f32,
    pub sources: BTreeMap<TerrainSource, Terrain>,
    /// By the objects' label. With no kind, they stay markers.
    pub kinds: BTreeMap<String, Option<Object>>,
    /// Single cells, by map, at this scale.
    pub cells: BTreeMap<(usize, [i32; 2]), Terrain>,
}

impl Choices {
    pub fn at_scale(scale: f32) -> Self {
        Self { scale, sources: BTreeMap::new(), kinds: BTreeMap::new(), cells: BTreeMap::new() }
    }
}

impl Draft {
    pub(super) fn new(storage: &'static dyn Storage) -> Self {
        let (title, maps, pictures, warnings) = Default::default();
        Self { storage, title, maps, pictures, warnings }
    }

    /// An empty one that shares the pictures read so far.
    pub(super) fn beside(&self) -> Self {
        Self { pictures: self.pictures.clone(), ..Self::new(self.storage) }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.maps.extend(other.maps);
        self.warnings.extend(other.warnings);
        self.pictures = other.pictures;
    }

    pub(super) fn warn(&mut self, file: &std::path::Path, warning: impl std::fmt::Display) {
        self.warn_once(format!("{}: {warning}", file.display()));
    }

    fn warn_once(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// All that could be taken for terrain, with what it is guessed to be.
    pub fn sources(&self) -> BTreeMap<TerrainSource, Terrain> {
        let mut all = BTreeMap::new();
        for (source, guess) in self.maps.iter().flat_map(ground::guess) {
            let known = all.entry(source).or_insert(guess);
            *known = if *known == Terrain::Air { guess } else { *known };
        }
        all
    }

    /// The objects' labels, with how many have each and the kind that is guessed for them.
    pub fn labels(&self, choices: &Choices) -> BTreeMap<String, (usize, Option<Object>)> {
        let mut labels = BTreeMap::new();
        for (label, guess) in
            self.maps.iter().flat_map(|map| objects::labels(map, &ground::meanings(map, choices)))
        {
            labels.entry(label).or_insert((0, guess)).0 += 1;
        }
        labels
    }

    /// The scale at which our hero is about as large as the maps' own.
    pub fn fitting_scale(&self) -> f32 {
        /// Other games' heroes are drawn larger in their cells than ours.
        const USUAL_HEIGHT: f32 = 1.25;
        let heights =
            self.maps.iter().filter_map(|map| Some(objects::hero_height(map)? / map.tile.x));
        let is_fine = self.maps.iter().all(|map| map.tile.x <= 8.0);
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
        let mut warnings = self.warnings.clone();
        for index in 0..self.maps.len() {
            let level = self.level(index, choices, rng)?;
            warnings.extend(level.warnings);
            document.add_level(level.value, usize::MAX);
        }
        self.pictures.files().for_each(|(name, bytes)| _ = document.add_asset(name, bytes));
        Ok(Imported { value: document, warnings })
    }
}
