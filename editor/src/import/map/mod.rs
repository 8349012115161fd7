//! A map of any tool, as read: its look, and the clues to what it means. Lengths are in its pixels.

mod build;
mod cast;
mod draft;
mod ground;
mod guess;
mod labels;
mod materials;
mod names;
mod objects;
mod pictures;
mod playable;
mod preview;
mod raster;
mod silhouette;
mod sources;
mod typed;
mod visibility;
mod world;

pub use cast::{ImportedKinds, copy_entries};
pub use draft::{Choices, Draft, SCALES};
pub use labels::Becomes;
pub use materials::{AutoLayer, material_id};
pub use objects::swap_marker;
pub use pictures::{Pictures, locate};
pub use preview::{Preview, TERRAIN_CHOICES};
pub use sources::TerrainSource;
pub use triptych_core::games::platformer::{hero_presets, kinds::ready_kinds};
pub use typed::{Property, argb, typed_properties};
pub use world::WorldPlace;

use sources::Meanings;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::OnceLock;
use triptych_core::Vec2;
use triptych_core::art::{Style, Tile, Tiles, Tilesets};
use triptych_core::base::format::from_ron;
use triptych_core::base::grid::Grid;
use triptych_core::base::limits;
use triptych_core::base::math::Rect;
use triptych_core::model::picture::Picture;
use triptych_core::scene::Color;

/// The property in which our own export keeps what the other tool has no word for.
pub const OURS: &str = "triptych";
pub const OUR_ID: &str = "triptych-id";
pub const OUR_TUNING: &str = "triptych-tuning";

/// What our own export kept in a property. If that has been damaged, it is guessed instead.
pub(super) fn exported<T: serde::de::DeserializeOwned>(properties: &Properties) -> Option<T> {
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
    pub shapes: Vec<Shape>,
    /// The same, from its picture, for one that has no shapes.
    pub silhouette: Option<Outline>,
}

/// One of a tile's collision shapes.
#[derive(Clone, Debug)]
pub struct Shape {
    pub outline: Outline,
    pub class: String,
    pub properties: Properties,
}

impl Shape {
    fn mark(&self) -> Option<TerrainSource> {
        let mut marks = sources::marks([&self.class], &self.properties).into_iter();
        marks.find(|mark| matches!(mark, TerrainSource::Named(_)))
    }
}

/// An object or an entity.
#[derive(Clone, Debug)]
pub struct MapObject {
    pub name: String,
    pub class: String,
    pub outline: Outline,
    pub properties: Properties,
    /// The tile that it is, and the picture that it shows.
    pub tile: Option<Tile>,
    pub look: Option<Picture>,
    pub text: Option<String>,
    /// Lists of points, each with its name and whether it is closed.
    pub routes: Vec<(String, Vec<Vec2>, bool)>,
}

impl MapObject {
    pub fn new(class: &str, outline: Outline) -> Self {
        let (name, properties, tile, look, text, routes) = Default::default();
        Self { name, class: class.into(), outline, properties, tile, look, text, routes }
    }

    /// In a level's pixels.
    fn bounds_in(&self, layer: &Layer, zoom: f32) -> Rect {
        self.outline.mapped(|point| (point + layer.style.offset) * zoom).bounds()
    }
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
    pub auto: Option<AutoLayer>,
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
    /// What each tileset says of all its tiles.
    pub set_properties: BTreeMap<u16, Properties>,
    /// Where its top left corner was, in the other tool. Only an infinite map's is not at zero.
    pub origin: Vec2,
    pub place: Option<WorldPlace>,
    /// The names and places of the maps that it has been made of.
    pub rooms: Vec<(String, Rect)>,
    pub(super) guessed: OnceLock<Meanings>,
}

impl Map {
    pub(super) fn notes_on(&self, tile: Tile) -> Option<&TileNotes> {
        self.notes.get(&(tile.set(), tile.index()))
    }

    fn has_notes(&self) -> bool {
        !self.notes.is_empty() || !self.set_properties.is_empty()
    }

    /// The different tiles of a layer, unless nothing is said of any tile.
    fn noted_tiles(&self, layer: &Layer) -> BTreeSet<Tile> {
        if self.has_notes() { layer.tiles.distinct() } else { BTreeSet::new() }
    }

    /// A tile's own, over its tileset's.
    pub(super) fn properties_of(&self, tile: Tile) -> Properties {
        let own = self.notes_on(tile).map(|notes| &notes.properties);
        self.set_properties.get(&tile.set()).into_iter().chain(own).flat_map(Clone::clone).collect()
    }

    fn objects(&self) -> impl Iterator<Item = (&Layer, &MapObject)> {
        self.layers.iter().flat_map(|layer| layer.objects.iter().map(move |object| (layer, object)))
    }

    /// What each thing that could be terrain is taken for. The map must not change after this.
    fn guessed(&self) -> &Meanings {
        self.guessed.get_or_init(|| guess::guess(self))
    }

    fn meanings(&self, choices: &Choices) -> Meanings {
        self.guessed().clone().into_iter().chain(choices.sources.clone()).collect()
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
