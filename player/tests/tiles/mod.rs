//! Grids of tiles, in each of the ways that they are drawn.

use super::{png, renderer};
use image::{Rgba, RgbaImage};
use triptych_core::art::Tile;
use triptych_core::base::format::Stored;
use triptych_core::base::rng::Rng;
use triptych_core::model::game::Game;
use triptych_core::model::level::{Level, Settings};
use triptych_core::model::terrain::{CELL, Terrain};
use triptych_core::scene::{Color, Fit, Scene, Sprite};
use triptych_core::{Vec2, ivec2, vec2};
use triptych_player::pack::assets::Assets;
use triptych_player::render::{Flattener, Framing, Renderer, View};

const SIDE: usize = 80;
const PIXELS: u32 = 512;
const GREEN: Rgba<u8> = Rgba([0, 90, 0, 255]);
const MAGENTA: Rgba<u8> = Rgba([255, 0, 255, 255]);

/// A level under a magenta sky. Tile 2:0 is green, and lies beside magenta on its sheet.
fn level(terrain: &str, tiles: &str) -> Level {
    let rows = |row: &str| format!("{row:?},").repeat(SIDE);
    let text = format!(
        r##"(format: 1, settings: Platformer(backdrop: "", sky: "#ff00ff"), terrain: [{}],
        tilesets: {{2: (picture: "own", tile: (8, 8), columns: 2)}},
        layers: [(id: "a", tiles: [{}])])"##,
        rows(&terrain.repeat(SIDE)),
        rows(&format!("{tiles}*{SIDE}")),
    );
    Level::from_bytes("", text.as_bytes()).expect("it is sound")
}

/// Ground at random, behind trees that overlap each other.
fn wood() -> Level {
    let (mut level, mut rng) = (level(".", "2:0"), Rng::new(1));
    let layer = level.layers.iter_mut().next().expect("it has one");
    for cell in level.terrain.area().cells() {
        match rng.below(12) {
            0..5 => level.terrain.set(cell, Terrain::Solid),
            5 => layer.tiles.set_stack(cell, Tile::scenery("oak")),
            _ => {}
        }
    }
    level
}

fn own_renderer() -> Renderer {
    let sheet = png(&RgbaImage::from_fn(16, 8, |x, _| if x < 8 { GREEN } else { MAGENTA }));
    let mut renderer = renderer();
    renderer.set_assets(&Assets::new([("own.png", sheet)], &Default::default()));
    renderer
}

/// The picture from so many cells into the level, and how many quads were sent for it.
fn shoot(renderer: &mut Renderer, level: &Level, cell: f32, from: Vec2) -> (RgbaImage, usize) {
    let mut scene = Scene::new(level.size(), 0.0);
    level.draw_backdrop(&mut scene);
    level.draw_layout(&Game::new(level.kind(), "").tuning, &mut scene);
    let view = View { scale: cell / CELL, offset: -from * cell };
    let target = renderer.gpu().target([PIXELS; 2]);
    let drawn = renderer.draw(&scene, Framing::open(view, Color::NIGHT), &target);
    (renderer.gpu().read_back(&target).expect("the device is there"), drawn.quads)
}

fn assert_alike(one: &RgbaImage, other: &RgbaImage) {
    let unlike = one.iter().zip(other.iter()).filter(|(a, b)| a.abs_diff(**b) > 2).count();
    assert_eq!(unlike, 0, "channels differ");
}

#[test]
fn solid_tiles_over_magenta_show_no_seams_at_odd_zooms() {
    let mut renderer = own_renderer();
    for level in [level("#", "."), level(".", "2:0")] {
        for cell in [7.3, 8.3, 10.77, 21.1, 87.7, 185.6] {
            let (image, _) = shoot(&mut renderer, &level, cell, Vec2::splat(1.1));
            let is_sky = |Rgba([_, green, blue, _]): &Rgba<u8>| blue.saturating_sub(*green) >= 12;
            assert!(!image.pixels().any(is_sky), "with cells of {cell} px");
        }
    }
}

#[test]
fn a_crowd_of_tiles_is_sent_once_and_looks_as_if_drawn_afresh() {
    let (mut kept, mut afresh, mut level) = (own_renderer(), own_renderer(), wood());
    afresh.draw_exactly();
    let mut sent = |level: &Level, from: Vec2| {
        let (image, quads) = shoot(&mut kept, level, 8.0, from);
        assert_alike(&image, &shoot(&mut afresh, level, 8.0, from).0);
        quads
    };
    let all = sent(&level, vec2(3.0, 5.0));
    assert!(all > SIDE * SIDE && sent(&level, vec2(9.5, 2.0)) < 10);

    // At the corner of four patches, and each changes how cells of the others look.
    let corner = ivec2(23, 23);
    let was_solid = level.terrain.get(corner) == Terrain::Solid;
    level.terrain.set(corner, if was_solid { Terrain::Air } else { Terrain::Solid });
    assert!((10..all / 2).contains(&sent(&level, vec2(9.5, 2.0))));
    level
        .layers
        .iter_mut()
        .for_each(|layer| layer.tiles.set_stack(corner + ivec2(0, 1), Tile::scenery("birch")));
    assert!((10..all).contains(&sent(&level, vec2(9.5, 2.0))));
}

#[test]
fn kept_tiles_survive_a_full_atlas_but_not_a_new_picture() {
    let (mut renderer, level) = (own_renderer(), level(".", "2:0"));
    let (before, _) = shoot(&mut renderer, &level, 8.0, Vec2::ZERO);
    // Large pictures fill the pages, and then small ones take any place that was freed.
    for sides in [300..350, 350..400, 250..300, 2..40] {
        let mut crowd = Scene::new(Vec2::splat(4.0), 0.0);
        for side in sides.map(|side| side as f32) {
            crowd.add(Sprite { fit: Fit::Stretch, ..Sprite::named("glow", Vec2::ZERO, side) });
        }
        renderer.photograph(&crowd, [4, 4]).unwrap();
    }
    assert_alike(&before, &shoot(&mut renderer, &level, 8.0, Vec2::ZERO).0);

    let blue = png(&RgbaImage::from_pixel(16, 8, super::BLUE));
    renderer.set_assets(&Assets::new([("own.png", blue)], &Default::default()));
    let (after, _) = shoot(&mut renderer, &level, 8.0, Vec2::ZERO);
    assert_eq!([before, after].map(|image| image[(99, 99)]), [GREEN, super::BLUE]);
}

/// So many layers, each with a stack of green tiles in every cell.
fn stacked(side: usize, layers: usize, stack: usize) -> Level {
    let rows: String = (0..stack * side)
        .map(|row| format!("\"{}+{}|2:0*{side}\",", row % side, row / side))
        .collect();
    let layers: String =
        (0..layers).map(|id| format!("(id: \"{id}\", tiles: [{rows}]),")).collect();
    let text = format!(
        r##"(format: 1, settings: Platformer(backdrop: "", sky: "#ff00ff"), terrain: [{}],
        tilesets: {{2: (picture: "own", tile: (8, 8), columns: 2)}}, layers: [{layers}])"##,
        format!("{:?},", ".".repeat(side)).repeat(side),
    );
    Level::from_bytes("", text.as_bytes()).expect("it is sound")
}

#[test]
fn more_tiles_in_view_than_a_buffer_holds_are_drawn_coarsely() {
    let (mut renderer, level) = (own_renderer(), stacked(80, 32, 32));
    // At rest the editor keeps patches, and in play each tile is sent afresh.
    for clock in [0.0, 1.0] {
        let mut scene = Scene::new(level.size(), clock);
        level.draw_backdrop(&mut scene);
        let (view, target) =
            (View { scale: 0.125, offset: Vec2::ZERO }, renderer.gpu().target([640; 2]));
        let (_, drawn) = renderer.encode(&scene, Framing::open(view, Color::NIGHT), &target);
        assert!(drawn.is_coarse && drawn.quads < 2_000_000, "{drawn:?}");
    }
}

#[test]
fn a_picture_in_bands_is_the_picture_drawn_at_once() {
    let (mut renderer, mut level) = (own_renderer(), wood());
    level.settings = Settings::Platformer(Default::default());
    level.layers.iter_mut().for_each(|layer| layer.style.opacity = 50.0);
    renderer.draw_exactly();
    let mut scene = Scene::new(level.size(), 0.0);
    level.draw_backdrop(&mut scene);
    level.draw_layout(&Game::new(level.kind(), "").tuning, &mut scene);
    let rows =
        renderer.bands(&scene, [1280; 2]).flat_map(|band| band.unwrap().into_raw()).collect();
    let (view, target) =
        (View { scale: 0.25, offset: Vec2::ZERO }, renderer.gpu().target([1280; 2]));
    renderer.draw(&scene, Framing::open(view, Color([0; 4])), &target);
    assert_alike(
        &RgbaImage::from_raw(1280, 1280, rows).unwrap(),
        &renderer.gpu().read_back(&target).unwrap(),
    );
}

#[test]
fn tiles_that_are_laid_with_no_device_look_as_the_device_draws_them() {
    let noise = |x: u32, y: u32| {
        Rgba([(x * 16) as u8, (y * 32) as u8, 90, [255, 120, 0][(x + 2 * y) as usize % 3]])
    };
    let assets =
        Assets::new([("own.png", png(&RgbaImage::from_fn(16, 8, noise)))], &Default::default());
    let level = r##"(format: 1, settings: Platformer(), terrain: ["...", "...", "..."],
        tilesets: {2: (picture: "own", tile: (8, 8), columns: 2)},
        layers: [(id: "a", tiles: ["2:0 1h 0v", "2:1d 0dh 1dv", "2:0dhv"]),
        (id: "b", style: (opacity: 60.0, tint: "#ff8040", offset: (24.0, -16.0)), tiles: ["2:1*3", "2:0"]),
        (id: "c", style: (opacity: 30.0, tile: (9600.0, 9600.0), offset: (-1104.0, -2304.0)), tiles: ["2:1dh"])])"##;
    let level = Level::from_bytes("", level.as_bytes()).unwrap();
    let mut scene = Scene::new(level.size(), 0.0);
    triptych_core::model::level_art::draw(&level, false, &mut scene);
    let mut renderer = renderer();
    renderer.set_assets(&assets);
    renderer.draw_exactly();
    let drawn = renderer.bands(&scene, [24; 2]).next().unwrap().unwrap();
    let laid = Flattener::new(&scene, &assets).unwrap().bands([24; 2]).next().unwrap();
    let furthest = drawn.iter().zip(&*laid).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(furthest <= Some(3) && laid.iter().any(|byte| *byte > 0), "{furthest:?}");
    scene.panel(Default::default(), 0.0, Color::WHITE);
    assert!(Flattener::new(&scene, &assets).is_none());
}
