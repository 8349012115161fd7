//! Pictures are drawn as they are, however large or small.

use super::{BLUE, RED, png, renderer};
use image::{Rgba, RgbaImage};
use triptych_core::base::format::Stored;
use triptych_core::base::math::Rect;
use triptych_core::model::level::Level;
use triptych_core::scene::{Item, Scene, Sprite};
use triptych_core::{Vec2, vec2};
use triptych_player::files::Bytes;
use triptych_player::pack::assets::Assets;

fn stripe(x: u32) -> Rgba<u8> {
    if x.is_multiple_of(2) { RED } else { BLUE }
}

fn stripes(width: u32, height: u32) -> Bytes {
    png(&RgbaImage::from_fn(width, height, |x, _| stripe(x)))
}

/// The scene at a pixel to a pixel, with a picture called `own`.
fn shoot(file: &str, bytes: Bytes, scene: &Scene) -> RgbaImage {
    let mut renderer = renderer();
    renderer.set_assets(&Assets::new([(file, bytes)], &Default::default()));
    renderer.photograph(scene, scene.size.to_array().map(|side| side as u32)).expect("it is drawn")
}

/// `first` is the stripe at the left edge, and each is so many pixels wide.
#[track_caller]
fn assert_striped(image: &RgbaImage, first: u32, wide: u32) {
    for x in 0..image.width() {
        let (found, wanted) = (image[(x, image.height() / 2)], stripe(first + x / wide));
        assert!(found.0.iter().zip(wanted.0).all(|(a, b)| a.abs_diff(b) <= 8), "{found:?} at {x}");
    }
}

#[test]
fn the_widest_picture_keeps_every_stripe_as_an_object_and_as_a_layer() {
    let layer = r#"(format: 1, settings: Platformer(backdrop: ""),
        layers: [(id: "a", style: (image: "own", tile: (32768.0, 32.0)))])"#;
    let level = Level::from_bytes("", layer.as_bytes()).unwrap();
    // Where two slices meet, and at the far end.
    for first in [0, 1901, 16_084] {
        let mut scene = Scene::new(vec2(600.0, 32.0), 0.0);
        scene.add(Item::Camera(vec2(2.0 * first as f32, 0.0)));
        let mut layered = scene.clone();
        level.draw_backdrop(&mut layered);
        let size = vec2(32_768.0, 32.0);
        scene.add(Sprite::new("own".into(), size / 2.0, size));
        for scene in [scene, layered] {
            assert_striped(&shoot("own.png", stripes(16_384, 16), &scene), first, 2);
        }
    }
}

#[test]
fn a_wide_drawing_keeps_every_stripe() {
    let path: String = (0..3000).map(|pair| format!("M{} 0h1v8h-1z", 2 * pair)).collect();
    let drawing = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='6000' height='8'>\
        <rect width='6000' height='8' fill='#00f'/><path d='{path}' fill='#f00'/></svg>"
    );
    let (mut scene, size) = (Scene::new(vec2(600.0, 8.0), 0.0), vec2(6000.0, 8.0));
    scene.add(Sprite::new("own".into(), size / 2.0 - vec2(3801.0, 0.0), size));
    assert_striped(&shoot("own.svg", drawing.as_bytes().into(), &scene), 3801, 1);
}

#[test]
fn a_backdrop_of_320_by_180_is_enlarged_without_blur_in_either_kind_of_level() {
    let size = vec2(1280.0, 720.0);
    let (mut scrolling, mut room) = (Scene::new(size, 0.0), Scene::new(size, 0.0));
    scrolling.add(Item::Backdrop {
        picture: "own".into(),
        area: Rect::of_size(size),
        is_cut: false,
    });
    room.night_sky(&"own".into(), size);
    for scene in [scrolling, room] {
        assert_striped(&shoot("own.png", stripes(320, 180), &scene), 0, 4);
    }
}

#[test]
fn a_large_backdrop_keeps_its_own_pixels_on_a_large_screen() {
    let size = vec2(1000.0, 1400.0);
    let mut scene = Scene::new(size, 0.0);
    scene.add(Item::Backdrop { picture: "own".into(), area: Rect::of_size(size), is_cut: false });
    assert_striped(&shoot("own.png", stripes(1000, 1400), &scene), 0, 1);
}

#[test]
fn pixel_art_at_an_odd_scale_blends_for_a_pixel_at_most() {
    let mut scene = Scene::new(Vec2::splat(300.0), 0.0);
    let small = Sprite::named("own", Vec2::splat(150.0), 16.0);
    scene.add(Sprite { scale: Vec2::splat(300.0 / 16.0), ..small });
    let image = shoot("own.png", stripes(16, 16), &scene);
    let blended = (0..300).filter(|x| ![RED, BLUE].contains(&image[(*x, 150)])).count();
    assert!(blended <= 17, "{blended}");
}

#[test]
fn a_large_picture_with_soft_edges_is_still_enlarged_smoothly() {
    let soft =
        RgbaImage::from_fn(
            200,
            200,
            |x, y| if y == 0 { Rgba([0, 0, 0, x as u8]) } else { stripe(x) },
        );
    let mut scene = Scene::new(Vec2::splat(100.0), 0.0);
    scene.add(Sprite::named("own", Vec2::splat(50.0), 800.0));
    let image = shoot("own.png", png(&soft), &scene);
    assert!((0..100).all(|x| ![RED, BLUE].contains(&image[(x, 50)])));
}
