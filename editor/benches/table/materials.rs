//! Painting a material that has a hundred rules, in a small level and a large one.

use crate::measure::{Outcome, least, row, spread};
use crate::window::{MIDDLE, Window, idle_device};
use egui::{Event, Key};
use triptych::autotile::{self, pieces::LAYOUTS};
use triptych::project::Project;
use triptych::project::document::Document;
use triptych::project::storage::Disk;
use triptych::session::material_brush;
use triptych_core::art::Tileset;
use triptych_core::base::id::Id;
use triptych_core::base::rng::Rng;
use triptych_core::model::kind::Kind;
use triptych_core::model::material::{CellTest, Material, TileRule, TileVariant};
use triptych_core::model::terrain::{PlainTerrain, Terrain, TerrainGrid};
use triptych_core::{IVec2, ivec2};

const ID: Id = Id::named("ground");

/// Each looks at six cells out of five by five, is tried in four flips, and has a stamp of two tiles.
fn rule(rng: &mut Rng) -> TileRule {
    let condition = |_| {
        let cell = [(); 2].map(|()| rng.below(5) as i8 - 2);
        let test = if rng.one_in(2) { CellTest::Is(vec![ID]) } else { CellTest::Empty };
        Some((cell.try_into().ok()?, test))
    };
    TileRule {
        pattern: (0..6).filter_map(condition).collect(),
        variants: vec![TileVariant { tiles: vec![(14, 0, 0), (22, 0, 64)], weight: 1 }],
        flips: [true; 2],
        chance: Some(10),
        stops: rng.one_in(2),
        ..TileRule::default()
    }
}

/// Islands all over a square level.
fn game(side: i32) -> Outcome<(Document, Material)> {
    let mut rng = Rng::new(1);
    let tileset =
        Tileset { picture: "theme_meadow".into(), tile: [64; 2], columns: 8, ..Tileset::default() };
    let material = Material {
        terrain: PlainTerrain::of(Terrain::Solid),
        pieces: LAYOUTS[0].pieces(&tileset, IVec2::ZERO),
        rules: (0..100).map(|_| rule(&mut rng)).collect(),
        tileset,
        ..Material::default()
    };
    let mut document = Document::empty(Kind::Platformer, "Islands", &mut rng);
    document.game_mut().materials.insert(ID, material.clone());
    let mut level = Kind::Platformer.starter_level("Islands", &mut rng);
    level.terrain = TerrainGrid::new(IVec2::splat(side));
    let land = level
        .terrain
        .area()
        .cells()
        .filter(|cell| (*cell + cell.x / 11).rem_euclid(ivec2(11, 7)).cmplt(ivec2(7, 3)).all());
    let moves = Vec::from_iter(land.map(|cell| (IVec2::ZERO, cell)));
    material_brush(ID, &material, &level).patch().ok_or("no cells")?.lay(&mut level, None, &moves);
    autotile::redo(&document.game, &mut level, |_| true);
    document.add_level(level, 0);
    Ok((document, material))
}

pub fn measure() -> Outcome {
    let (device, folder) = (idle_device(), tempfile::tempdir()?);
    for side in [100, 1000] {
        let (document, material) = game(side)?;
        let level = document.level(&document.game.levels[0]).ok_or("no level")?;
        let brush = material_brush(ID, &material, level);
        let moves = Vec::from_iter((40..50).map(|x| (IVec2::ZERO, ivec2(x, 50))));
        let stroke = least(|| {
            let mut after = (**level).clone();
            brush.patch().inspect(|patch| patch.lay(&mut after, None, &moves));
            autotile::follow_edit(&document.game, level, &mut after, None);
            after
        });
        let whole = least(|| autotile::redo(&document.game, &mut (**level).clone(), |_| true));
        let path = folder.path().join(side.to_string());
        Project::new(document).save_as(&Disk, &path)?;
        let (mut window, mut frames) = (Window::open(&device, &path)?, Vec::new());
        (0..5).for_each(|_| _ = window.frame([Event::PointerMoved(MIDDLE)]));
        for zoom in [1.0, 0.5, 0.25] {
            window.zoom_to(zoom);
            frames.extend(window.stroke(Key::B).ok_or("a stroke changed nothing")?);
        }
        let what = format!(
            "Under 100 rules on {side} × {side}: a stroke of ten cells; the editor's frame while painting; all the tiles"
        );
        row(&what, format!("{stroke:.2} ms; {}; {whole:.0} ms", spread(&frames)));
    }
    Ok(())
}
