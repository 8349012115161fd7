//! Importing Tiled, LDtk and Speedy Eggbert levels, and exporting to Tiled.

mod auto_tiles;
mod eggbert;
mod guessing;
mod ldtk;
mod samples;
#[path = "../support/mod.rs"]
mod support;
mod tiled;
mod worlds;

use std::path::Path;
use support::Scratch;
use triptych::import;
use triptych::project::document::Document;
use triptych::project::storage::Disk;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::{self, kinds::EntityKind, objects::Instance};
use triptych_core::model::level::Level;

struct Game {
    document: Document,
    warnings: String,
    solid: Vec<String>,
}

impl Game {
    fn of(path: &Path) -> Result<Self, String> {
        let found =
            import::read(&Disk, path, &mut Rng::new(1)).map_err(|error| error.to_string())?;
        let solid = found.solid();
        let imported =
            found.accept(Some(1.0), &mut Rng::new(1)).map_err(|error| error.to_string())?;
        Ok(Self { solid, document: imported.value, warnings: imported.warnings.join("\n") })
    }

    fn level(&self, index: usize) -> &Level {
        self.document.level(&self.document.game.levels[index]).expect("it is readable")
    }

    fn rows(&self) -> Vec<String> {
        let ground = &self.level(0).terrain;
        let mut rows = vec![String::new(); ground.size().y as usize];
        ground
            .area()
            .cells()
            .for_each(|cell| ground.get(cell).push_letter(&mut rows[cell.y as usize]));
        rows
    }

    fn settings(&self) -> &platformer::PlatformerSettings {
        self.level(0).settings.get().expect("it is a platformer's")
    }

    /// The first level's instances, each with its kind.
    fn instances(&self) -> Vec<(&Instance, &EntityKind)> {
        let all = self.level(0).all::<Instance>().map(|(_, it)| it);
        all.filter_map(|it| Some((it, it.kind_in(&self.document.game.tuning)?))).collect()
    }

    fn count(&self, index: usize, kind: &str) -> usize {
        self.level(index).objects.iter().filter(|(_, object)| object.species().name == kind).count()
    }
}

impl Scratch {
    /// With `tiles.png` in it: four tiles of 16 px, red, green, blue and magenta.
    fn with_tiles() -> Self {
        let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 0, 255, 255]];
        let scratch = Self::new();
        let image = image::RgbaImage::from_fn(64, 16, |x, _| image::Rgba(colors[x as usize / 16]));
        image.save(scratch.path("tiles.png")).expect("it can be written");
        scratch
    }

    fn import(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<Game, String> {
        self.write(name, contents);
        Game::of(&self.path(name))
    }

    /// What the command line says as it refuses, having left no folder.
    fn refusal(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        self.write(name, contents);
        let ran = self.run(&["import", name, "-o", "game"]);
        assert!(ran.code == 2 && !self.path("game").exists() && ran.told.contains(name), "{ran:?}");
        ran.told
    }
}
