//! How time and memory grow when the job is ten times as large.

use crate::measure::{Outcome, least, row, weighed};
use crate::ticks::{hand, unharmed};
use triptych_core::art::Tile;
use triptych_core::base::format::Stored;
use triptych_core::base::id::Id;
use triptych_core::base::rng::Rng;
use triptych_core::games::registry::Object;
use triptych_core::games::shooter::objects::{Bunker, Formation};
use triptych_core::model::check;
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::model::path::{Path, Point};
use triptych_core::model::terrain::{CELL, Terrain};
use triptych_core::scene::Scene;
use triptych_core::sim::event::Events;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::simulation;
use triptych_core::{Affine2, ivec2, vec2};

/// Hills and caves throughout, over a layer that is full of tiles.
fn of_cells(across: usize) -> Level {
    let mut level = Kind::Platformer.starter_level("", &mut Rng::new(1));
    level.resize(vec2(across as f32, 500.0) * CELL, Default::default());
    let mut wall = triptych_core::base::grid::GridBuilder::default();
    for y in 100..500 {
        let solid = |x| {
            if (x / 5 * 7 + y as usize / 3 * 13) % 5 < 2 { Terrain::Solid } else { Terrain::Air }
        };
        level.terrain.set_row(y, &Vec::from_iter((0..across).map(solid)));
        wall.add_row(y, &vec![Tile::scenery("wall_rock").unwrap_or_default(); across]);
    }
    level.layers[0].tiles = [wall.finish()].into_iter().collect();
    level
}

/// Of every kind in turn.
pub fn of_objects(count: usize) -> Level {
    let (mut level, mut rng) = (Kind::Platformer.starter_level("", &mut Rng::new(1)), Rng::new(2));
    level.resize(vec2(400.0, 400.0) * CELL, Default::default());
    let presets = Object::presets(&Game::new(Kind::Platformer, "").tuning)
        .into_iter()
        .map(|offered| offered.object);
    let cast: Vec<_> = presets
        .filter(|offered| offered.stands_in_cells() && offered.kind().name != "start")
        .collect();
    for (index, mut object) in (0..count as i32).zip(cast.into_iter().cycle()) {
        object.transform(Affine2::from_translation(
            ivec2(index % 100 * 4, 100 + index / 100 * 2).as_vec2() * CELL,
        ));
        level.objects.insert(Id::random(&mut rng), object);
    }
    level
}

fn of_points(count: usize) -> Level {
    let (mut level, mut rng) = (Kind::Shooter.starter_level("", &mut Rng::new(1)), Rng::new(2));
    let point =
        |_| Point { at: vec2(rng.below(800) as f32, rng.below(400) as f32), ..Point::default() };
    let path = Path { points: (0..count).map(point).collect(), ..Path::default() };
    level.objects.insert(Id::random(&mut rng), path.into());
    level
}

/// Half are formations that fire, and half bunkers, all on top of each other.
fn of_ranks_and_bunkers(count: usize) -> Level {
    let (mut level, mut rng) = (Kind::Shooter.starter_level("", &mut Rng::new(1)), Rng::new(2));
    for x in (0..count / 2).map(|pair| (100 + pair % 600) as f32) {
        let ranks = Formation {
            at: vec2(x, 60.0),
            columns: 4,
            rows: 1,
            size: vec2(160.0, 40.0),
            ..Formation::default()
        };
        let bunker = Bunker { at: vec2(x, 200.0), size: vec2(32.0, 16.0), ..Bunker::default() };
        level.objects.insert(Id::random(&mut rng), ranks.into());
        level.objects.insert(Id::random(&mut rng), bunker.into());
    }
    level
}

/// Loads it, checks it, lays it out, plays a second of it and saves it.
fn handle(text: &str) -> Outcome<String> {
    let level = Level::from_bytes("", text.as_bytes())?;
    let tuning = Game::new(level.kind(), "").tuning;
    check::level(&level, &tuning, &|_, _| true);
    level.paths().for_each(|(_, path)| {
        _ = std::hint::black_box(triptych_core::model::path::Route::new(path))
    });
    level.draw_layout(&tuning, &mut Scene::default());
    let mut world = simulation::start(&level, &tuning, &unharmed());
    hand(60).into_iter().for_each(|input| world.step(&[input], &mut Events::default()));
    Ok(level.to_text())
}

fn compare(what: &str, texts: [String; 2], work: impl Fn(&str) -> Outcome<String>) -> Outcome {
    work(&texts[1])?;
    let [small, large] = texts.map(|text| (least(|| work(&text)), weighed(|| work(&text)).1));
    let (time, memory) = (large.0 / small.0, large.1 / small.1);
    row(
        &format!("Ten times the {what}"),
        format!("{time:.1} × the time ({:.0} ms), {memory:.1} × the memory", large.0),
    );
    Ok(())
}

pub fn measure() -> Outcome {
    type Maker = fn(usize) -> Level;
    let levels: [(&str, Maker, usize); 4] = [
        ("cells, 100,000 to 1,000,000", of_cells, 200),
        ("objects, 1,000 to 10,000", of_objects, 1000),
        ("points of a path, 1,000 to 10,000", of_points, 1000),
        ("formations and bunkers, 1,000 to 10,000", of_ranks_and_bunkers, 1000),
    ];
    for (what, make, usual) in levels {
        compare(what, [usual, 10 * usual].map(|count| make(count).to_text()), handle)?;
    }
    let pip = crate::measure::bundled(Kind::Platformer)?;
    let (level, tuning) = (pip.level("scramble.ron")?, pip.game.tuning);
    let texts = [10_800, 108_000]
        .map(|ticks| Replay::record(&level, &tuning, unharmed(), hand(ticks)).to_text());
    compare("length of a replay, 3 to 30 minutes", texts, |text| {
        let replay = Replay::from_bytes("", text.as_bytes())?;
        std::hint::black_box(replay.play(&level, &tuning));
        Ok(replay.to_text())
    })
}
