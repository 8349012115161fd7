//! The designer's hero, scale and pixel-art mode, as the renderer draws them.

use crate::{BLUE, RED, png, renderer};
use image::{Rgba, RgbaImage};
use triptych_core::model::game::{Art, Game, Sheet};
use triptych_core::model::hero_art::{Clip, HeroArt, HeroState};
use triptych_core::model::kind::Kind;
use triptych_core::scene::{Frame, Scene, Sprite};
use triptych_core::schema::Asset;
use triptych_core::{Vec2, vec2};
use triptych_player::pack::assets::Assets;

const GREEN: Rgba<u8> = Rgba([0, 255, 0, 255]);

/// Frames of 32 px, each with a figure of 8 by 12 that is off centre and 4 px over the edge.
fn strip(colours: &[Rgba<u8>]) -> RgbaImage {
    RgbaImage::from_fn(32 * colours.len() as u32, 32, |x, y| {
        let is_figure = (8..16).contains(&(x % 32)) && (16..28).contains(&y);
        if is_figure { colours[x as usize / 32] } else { Rgba([0; 4]) }
    })
}

fn assets(art: Art, files: &[(&str, RgbaImage)]) -> Assets {
    let sheets = [("leap".into(), Sheet { columns: 2, ticks: 5, ..Sheet::default() })].into();
    let game = Game { art, sheets, ..Game::new(Kind::Platformer, "") };
    Assets::of_game(files.iter().map(|(file, image)| (*file, png(image))), &game)
}

/// Red while standing; green and then blue in a jump.
fn hero(change: fn(&mut HeroArt)) -> Assets {
    let idle = Clip { picture: "stand".into(), ..Clip::default() };
    let jump =
        Clip { state: HeroState::Jump, picture: "leap".into(), loops: false, ..idle.clone() };
    let mut hero = HeroArt { clips: vec![idle, jump], ..HeroArt::default() };
    change(&mut hero);
    let art = Art { pixels_per_cell: 16, hero, ..Art::default() };
    assets(art, &[("stand.png", strip(&[RED])), ("leap.png", strip(&[GREEN, BLUE]))])
}

/// With the feet at 100, 132.
fn pose(picture: &str, age: u32) -> Sprite {
    let frame = Frame::Pose { still: Some(0), age };
    Sprite { frame, ..Sprite::new(picture.into(), Vec2::splat(100.0), Vec2::splat(96.0)) }
}

fn camera(assets: &Assets) -> impl FnMut(Sprite) -> RgbaImage + use<> {
    let mut renderer = renderer();
    renderer.set_assets(assets);
    move |sprite| {
        let mut scene = Scene::new(Vec2::splat(200.0), 0.0);
        scene.add(sprite);
        renderer.photograph(&scene, [200, 200]).expect("it is drawn")
    }
}

/// The left, top, right and bottom of all that has this colour.
fn extent(image: &RgbaImage, colour: Rgba<u8>) -> Option<[u32; 4]> {
    let found = image.enumerate_pixels().filter(|(.., pixel)| **pixel == colour);
    found
        .map(|(x, y, _)| [x, y, x + 1, y + 1])
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

#[test]
fn the_hero_stands_crisply_on_the_floor_facing_either_way_unless_the_pivot_is_moved() {
    let mut shoot = camera(&hero(|_| {}));
    for facing in [1.0, -1.0] {
        let image = shoot(Sprite { scale: vec2(facing, 1.0), ..pose("hero_idle", 0) });
        assert_eq!(extent(&image, RED), Some([84, 84, 116, 132]));
    }
    let mut shoot = camera(&hero(|hero| hero.pivot = Some(Vec2::ZERO)));
    assert_eq!(extent(&shoot(pose("hero_idle", 0)), RED), Some([68, 68, 100, 116]));
}

#[test]
fn a_state_with_no_clip_shows_the_nearest_and_a_clip_that_plays_once_stays_on_its_last_frame() {
    let mut shoot = camera(&hero(|_| {}));
    let poses = [("hero_walk", 0), ("hero_rise", 0), ("hero_wall_slide", 5), ("hero_die", 10)];
    assert_eq!(
        poses.map(|(name, age)| shoot(pose(name, age))[(100, 110)]),
        [RED, GREEN, BLUE, BLUE]
    );
    let tinted = shoot(pose("hero_idle/Blue", 0))[(100, 110)];
    assert!(tinted != RED && tinted[0] > 0 && tinted[1] == 0, "{tinted:?}");
}

#[test]
fn no_built_in_picture_of_the_hero_is_left_in_play_or_in_icons() {
    let assets = hero(|hero| hero.clips.truncate(1));
    let mut shoot = camera(&assets);
    let names = Vec::from_iter(
        assets.names(Asset::Picture).into_iter().filter(|name| name.starts_with("hero_")),
    );
    assert!(names.len() > 30);
    for name in names {
        assert!(extent(&shoot(pose(&name, 0)), RED).is_some(), "{name}");
        let (picture, sheet) = assets.decoded(&name);
        assert_eq!(picture.icon(&sheet, 24)[(12, 12)], RED, "{name}");
    }
}

#[test]
fn a_picture_that_replaces_one_in_a_cell_follows_the_scale_once_that_is_stated() {
    let drawn = |pixels_per_cell| {
        let files = [("item_treasure.png", RgbaImage::from_pixel(8, 20, RED))];
        let mut shoot = camera(&assets(Art { pixels_per_cell, ..Art::default() }, &files));
        extent(&shoot(Sprite::named("item_treasure", Vec2::splat(100.0), 64.0)), RED)
    };
    assert_eq!([0, 16].map(drawn), [Some([68, 68, 132, 132]), Some([84, 52, 116, 132])]);
}

#[test]
fn pixel_art_mode_enlarges_even_a_picture_with_soft_edges_without_blur() {
    // The top row has every opacity, as no pixel art would.
    let pixel =
        |x: u32, y| if y == 0 { Rgba([0, 0, 0, x as u8]) } else { [RED, BLUE][x as usize % 2] };
    let files = [("title.png", RgbaImage::from_fn(200, 200, pixel))];
    let is_crisp = |pixel_art| {
        let mut shoot = camera(&assets(Art { pixel_art, ..Art::default() }, &files));
        let image = shoot(Sprite::named("title", Vec2::splat(100.0), 800.0));
        (0..200).all(|x| [RED, BLUE].contains(&image[(x, 100)]))
    };
    assert_eq!([false, true].map(is_crisp), [false, true]);
}
