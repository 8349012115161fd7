//! A draft as it will be imported, while the designer corrects what was guessed.

use super::{Choices, Draft, ImportedKinds, TerrainSource};
use crate::import::Imported;
use std::collections::BTreeMap;
use triptych_core::Vec2;
use triptych_core::base::rng::Rng;

use triptych_core::model::level::Level;
use triptych_core::model::terrain::{CELLS, Terrain};
use triptych_core::scene::{Color, Item, Scene};
use triptych_player::files::FileError;

pub const TERRAIN_CHOICES: [(Terrain, &str); 8] = [
    (Terrain::Air, "Only art"),
    (Terrain::Solid, "Solid"),
    (Terrain::Ledge, "Ledge"),
    (Terrain::Ice, "Ice"),
    (Terrain::Ladder, "Ladder"),
    (Terrain::Water, "Water"),
    (Terrain::Lava, "Lava"),
    (Terrain::Spikes, "Spikes"),
];

pub struct Preview {
    pub draft: Draft,
    pub cast: ImportedKinds,
    pub choices: Choices,
    pub fitting_scale: f32,
    pub sources: BTreeMap<TerrainSource, Terrain>,

    /// Which of the draft's maps is shown.
    pub index: usize,
    pub level: Result<Imported<Level>, FileError>,
    /// What the stroke in progress paints.
    ink: Option<Terrain>,
}

impl Preview {
    pub fn new(draft: Draft) -> Self {
        let fitting_scale = draft.fitting_scale();
        let choices = Choices::at_scale(fitting_scale);
        let (sources, cast) = (draft.sources(&choices), ImportedKinds::of(&draft, &choices));
        let level = draft.levels(&choices)[0].level(0, &choices, &cast, &mut Rng::new(0));
        Self { draft, cast, choices, fitting_scale, sources, index: 0, level, ink: None }
    }

    /// Call it when the choices or the index have changed.
    pub fn rebuild(&mut self) {
        let Self { draft, choices, .. } = self;
        let maps = draft.levels(choices);
        (self.sources, self.cast) = (draft.sources(choices), ImportedKinds::of(draft, choices));
        self.index = self.index.min(maps.len() - 1);
        self.level = maps[self.index].level(self.index, choices, &self.cast, &mut Rng::new(0));
    }

    /// A stroke that begins in the air makes cells solid, and any other clears them.
    pub fn paint(&mut self, px: Vec2) {
        let Ok(Imported { value: level, .. }) = &mut self.level else { return };
        let cell = CELLS.cell_at(px);
        let is_air = level.terrain.get(cell) == Terrain::Air;
        let ink = *self.ink.get_or_insert(if is_air { Terrain::Solid } else { Terrain::Air });
        level.terrain.set(cell, ink);
        self.choices.cells.insert((self.index, cell.to_array()), ink);
    }

    pub fn end_stroke(&mut self) {
        self.ink = None;
    }

    /// With `overlay`, terrain that has no look of its own is drawn over the art.
    pub fn draw(&self, overlay: bool, scene: &mut Scene) {
        let Ok(Imported { value: level, .. }) = &self.level else { return };
        level.draw_backdrop(scene);
        level.draw_layout(&self.cast.tuning, scene);
        if overlay && !level.shows_terrain() {
            let first = scene.items.len();
            level.draw_terrain(scene);
            scene.fade_from(first, 0.65);
            // Grey masonry is hard to tell from art.
            if let Some(Item::TileLayer { color, .. }) = scene.items.get_mut(first) {
                *color = Color::hex(0xff5fb0).faded(0.7);
            }
        }
    }
}
