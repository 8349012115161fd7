//! Real files of other tools. These run when `TRIPTYCH_SAMPLES` names a folder of them, whose
//! `maps` and `eggbert` each have an `expected.tsv`.

use super::{Game, Scratch};
use image::RgbaImage;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use triptych::import::map::{Choices, MapObject};
use triptych::project::storage::Disk;
use triptych_core::Vec2;
use triptych_core::base::grid::Area;
use triptych_core::base::math::Rect;
use triptych_core::games::platformer::objects::Start;
use triptych_core::model::picture::Picture;
use triptych_core::model::terrain::{CELLS, Terrain};

type Row = BTreeMap<String, String>;

/// The rows about each file.
fn expected(folder: &str) -> BTreeMap<PathBuf, Vec<Row>> {
    let Some(root) = std::env::var_os("TRIPTYCH_SAMPLES").map(|root| Path::new(&root).join(folder))
    else {
        return BTreeMap::new();
    };
    let text =
        std::fs::read_to_string(root.join("expected.tsv")).expect("the samples have their figures");
    let (mut lines, mut files) = (
        text.lines().map(|line| line.split('\t').map(str::to_owned)),
        BTreeMap::<_, Vec<_>>::new(),
    );
    let names: Vec<_> = lines.next().into_iter().flatten().collect();
    for row in lines.map(|fields| names.iter().cloned().zip(fields).collect::<Row>()) {
        files.entry(root.join(&row["file"])).or_default().push(row);
    }
    files
}

fn number(row: &Row, name: &str) -> usize {
    row[name].parse().unwrap_or(0)
}

fn is_refused(file: &Path, rows: &[Row]) -> bool {
    rows[0]["orientation"] != "orthogonal" || file.ends_with("tileset_not_found.tmx")
}

#[test]
fn every_eggbert_level_has_its_figures() {
    for (file, rows) in expected("eggbert") {
        let (game, row) = (Game::of(&file).unwrap(), &rows[0]);
        let (level, start) = (game.level(0), CELLS.cell_at(Start::first(game.level(0)).at));
        let cells =
            |terrain| level.terrain.grid().iter().filter(|(_, held)| *held == terrain).count();
        let found = [
            start.x as usize,
            start.y as usize,
            game.count(0, "treasure"),
            game.count(0, "egg"),
            game.count(0, "goal"),
            cells(Terrain::Lava),
            cells(Terrain::Water),
        ];
        assert_eq!(
            found,
            ["start_x", "start_y", "treasure", "egg", "goal", "lava_cells", "water_cells"]
                .map(|name| number(row, name)),
            "{file:?}"
        );
        assert_eq!(
            triptych::import::eggbert::read(&Disk, &file).unwrap().objects.len(),
            number(row, "objects")
        );
        assert!(
            !game.warnings.contains("the object of type") && !game.warnings.contains("unknown"),
            "{}",
            game.warnings
        );
    }
}

#[test]
fn every_map_has_its_figures_or_is_refused_as_it_should_be() {
    let mut faults = Vec::new();
    for (file, rows) in expected("maps") {
        let found =
            triptych::import::read(&Disk, &file, &mut triptych_core::base::rng::Rng::new(1));
        if is_refused(&file, &rows) {
            let told = found.err().unwrap().to_string();
            assert!(
                told.contains(&rows[0]["orientation"]) || told.contains("typo.tsx” is missing"),
                "{told}"
            );
            continue;
        }
        let triptych::import::ImportResult::Maps(draft) = found.unwrap() else {
            panic!("{file:?}")
        };
        let apart = Choices { joins: false, ..Choices::at_scale(1.0) };
        let document =
            draft.game(&apart, &mut triptych_core::base::rng::Rng::new(1)).unwrap().value;
        let game = Game { document, warnings: String::new(), solid: Vec::new() };
        let mut taken = Vec::new();
        for row in &rows {
            let index = draft
                .maps
                .iter()
                .position(|map| {
                    row["level"].rsplit('/').next().unwrap().replace('_', " ") == map.name
                })
                .unwrap_or(0);
            let name = row["layer"].rsplit('/').next().unwrap();
            let place = (0..draft.maps[index].layers.len())
                .find(|place| {
                    draft.maps[index].layers[*place].style.name == name
                        && !taken.contains(&(index, *place))
                })
                .unwrap_or_else(|| panic!("{row:?}"));
            taken.push((index, place));
            let (read, level) =
                (&draft.maps[index].layers[place], game.level(index).clone().without_markers());
            let tiles = level
                .layers
                .iter()
                .find(|layer| layer.style.name == name && layer.tiles == read.tiles)
                .map(|layer| &layer.tiles);
            let placed = || {
                tiles.into_iter().flat_map(|tiles| tiles.planes()).flat_map(|plane| plane.iter())
            };
            let pictures = level
                .all::<Picture>()
                .filter(|(_, placed)| {
                    level.layers.find(placed.layer).is_some_and(|layer| layer.style.name == name)
                })
                .count();
            let mut figures = vec![("objects", read.objects.len())];
            match row["kind"].as_str() {
                "IntGrid" => figures
                    .push(("nonempty", read.values.iter().map(|(_, cells)| cells.count()).sum())),
                _ => figures
                    .push(("nonempty", tiles.map_or(0, |tiles| tiles.cells(Area::ALL).count()))),
            }
            if number(row, "tile_instances") > 0 {
                figures.push(("tile_instances", placed().count() + pictures));
            }
            if row["kind"] == "tiles" {
                figures.push((
                    "flipped",
                    placed().filter(|(_, tile)| tile.flips() != Default::default()).count(),
                ));
                figures.extend(
                    (row["infinite"] == "0")
                        .then_some([
                            ("width", level.terrain.size().x as usize),
                            ("height", level.terrain.size().y as usize),
                        ])
                        .into_iter()
                        .flatten(),
                );
            }
            let wrong = figures.into_iter().filter(|(name, found)| *found != number(row, name));
            faults.extend(wrong.map(|(figure, found)| {
                format!(
                    "{} {} {name}: {figure} is {found}, not {}",
                    row["file"], row["level"], row[figure]
                )
            }));
        }
        let problems = triptych::project::diagnostics::Checker::default().all(&game.document);
        assert!(!triptych::project::diagnostics::any_errors(&problems), "{file:?}: {problems:?}");
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn tmxrasterizer(map: &Path, out: &Path, hidden: &[&str], smooth: bool) -> RgbaImage {
    // Version 1.8 draws a template's object as a bare shape, so Tiled first writes those out in full.
    let detached = out.with_extension("tmx");
    let has_templates = std::fs::read_to_string(map).is_ok_and(|text| text.contains("template="));
    if has_templates {
        let mut tiled = Command::new("tiled");
        tiled
            .env("QT_QPA_PLATFORM", "offscreen")
            .env("HOME", out.with_extension("home"))
            .args(["--detach-templates", "--export-map"])
            .args([map, &detached]);
        assert!(tiled.output().expect("Debian's `tiled` is installed").status.success(), "{map:?}");
    }
    let map = if has_templates { &detached } else { map };
    let mut command = Command::new("tmxrasterizer");
    command
        .env("QT_QPA_PLATFORM", "offscreen")
        .args((!smooth).then_some("--no-smoothing"))
        .args(hidden.iter().flat_map(|name| ["--hide-layer", name]))
        .args([map, out]);
    assert!(command.output().expect("Debian's `tiled` is installed").status.success(), "{map:?}");
    image::open(out).expect("it has drawn").into_rgba8()
}

/// Of the pixels that either covers outside the shapes, with ours this far into theirs.
fn agreement(
    ours: &RgbaImage,
    theirs: &RgbaImage,
    [right, down]: [i32; 2],
    shapes: &[Rect],
) -> f64 {
    const TOLERANCE: u32 = 24;
    let seen = |pixel: &image::Rgba<u8>| {
        [0, 1, 2, 3].map(|channel| {
            u32::from(pixel[channel]) * if channel < 3 { u32::from(pixel[3]) } else { 255 } / 255
        })
    };
    let pairs = ours
        .enumerate_pixels()
        .filter(|(x, y, _)| {
            !shapes.iter().any(|shape| shape.contains(Vec2::new(*x as f32, *y as f32)))
        })
        .map(|(x, y, pixel)| {
            (
                seen(pixel),
                theirs
                    .get_pixel_checked(x.wrapping_add_signed(right), y.wrapping_add_signed(down))
                    .map_or([0; 4], seen),
            )
        });
    let (covered, alike) =
        pairs.filter(|(a, b)| a[3] > 0 || b[3] > 0).fold((0, 0), |(covered, alike), (a, b)| {
            (
                covered + 1,
                alike + u32::from(a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= TOLERANCE)),
            )
        });
    if covered == 0 { 1.0 } else { f64::from(alike) / f64::from(covered) }
}

/// Where the map's own rectangle begins in tmxrasterizer's picture, which has room for offset
/// layers, and for the whole chunks of an infinite map.
fn padding(map: &triptych::import::map::Map, rows: &[Row]) -> [i32; 2] {
    const CHUNK: i32 = 16;
    let first = |axis: usize| {
        rows.iter()
            .filter_map(|row| row["bounds"].split(',').nth(axis)?.parse::<i32>().ok())
            .min()
            .unwrap_or(0)
    };
    let offsets = |axis: usize| {
        map.layers
            .iter()
            .filter(|_| rows[0]["infinite"] == "0")
            .map(move |layer| -layer.style.offset[axis])
    };
    [0, 1].map(|axis| match rows[0]["infinite"].as_str() {
        "1" => {
            (map.origin[axis] - (first(axis).div_euclid(CHUNK) * CHUNK) as f32 * map.tile[axis])
                as i32
        }
        _ => offsets(axis).fold(0.0, f32::max).ceil() as i32,
    })
}

#[test]
fn the_art_of_every_tiled_map_is_as_tmxrasterizer_draws_it() {
    let mut faults = Vec::new();
    for (file, rows) in expected("maps") {
        // It misdraws the forest, whose tiles are parts of an image.
        if file.extension().is_some_and(|extension| extension == "ldtk")
            || is_refused(&file, &rows)
            || file.ends_with("forest.tmx")
        {
            continue;
        }
        let scratch = Scratch::new();
        let Ok(triptych::import::ImportResult::Maps(draft)) =
            triptych::import::read(&Disk, &file, &mut triptych_core::base::rng::Rng::new(1))
        else {
            panic!("{file:?}")
        };
        let level = scratch
            .run(&["import", &file.to_string_lossy(), "-o", "game", "--scale", "1"])
            .json["levels"][0]
            .clone();
        assert_eq!(
            scratch.run(&["render", level.as_str().unwrap(), "-o", "ours.png", "--only-art"]).code,
            0
        );
        let shapes = draft.maps[0].layers.iter().filter(|layer| {
            !layer.is_art && layer.objects.iter().all(|thing| thing.look.is_none())
        });
        let masks = draft.maps[0]
            .layers
            .iter()
            .filter(|layer| layer.style.hidden && !layer.tiles.is_empty());
        let hidden = Vec::from_iter(shapes.chain(masks).map(|layer| layer.style.name.as_str()));
        // It hides only whole layers, so shapes that share one with pictures are cut out of both.
        let mixed = draft.maps[0]
            .layers
            .iter()
            .filter(|layer| layer.objects.iter().any(|thing| thing.look.is_some()));
        let drawn = |thing: &&MapObject| thing.look.is_none();
        let margin = |rect: Rect| {
            rect.grown(Vec2::splat(if rect.size() == Vec2::ZERO { 32.0 } else { 3.0 }))
        };
        let shapes = Vec::from_iter(mixed.flat_map(|layer| {
            layer
                .objects
                .iter()
                .filter(drawn)
                .map(|thing| margin(thing.outline.bounds().shifted(layer.style.offset)))
        }));
        let ours = image::open(scratch.path("ours.png")).unwrap().into_rgba8();
        let against = |smooth| {
            let theirs = tmxrasterizer(&file, &scratch.path("theirs.png"), &hidden, smooth);
            agreement(&ours, &theirs, padding(&draft.maps[0], &rows), &shapes)
        };
        // We scale pixel art crisply and other art smoothly. It has to be told which.
        let crisp = against(false);
        let share = if crisp < 0.99 { crisp.max(against(true)) } else { crisp };
        println!("{:.2}% {}", 100.0 * share, rows[0]["file"]);
        faults.extend((share < 0.99).then(|| format!("{}: {share}", rows[0]["file"])));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn tiled_draws_an_exported_map_as_it_drew_the_one_that_was_imported() {
    for file in expected("maps")
        .into_keys()
        .filter(|file| file.ends_with("perspective_walls.tmx") || file.ends_with("sewers.tmx"))
    {
        let scratch = Scratch::new();
        let level = scratch
            .run(&["import", &file.to_string_lossy(), "-o", "game", "--scale", "1"])
            .json["levels"][0]
            .clone();
        assert_eq!(scratch.run(&["export", level.as_str().unwrap(), "-o", "out.tmx"]).code, 0);
        let ours =
            tmxrasterizer(&scratch.path("out.tmx"), &scratch.path("ours.png"), &["Objects"], false);
        assert!(
            agreement(
                &ours,
                &tmxrasterizer(&file, &scratch.path("theirs.png"), &[], false),
                [0, 0],
                &[],
            ) > 0.99,
            "{file:?}"
        );
    }
}
