//! A designer's own pictures, and the renderer.

use image::{Rgba, RgbaImage};
use triptych_core::base::math::Rect;
use triptych_core::model::game::Sheet;
use triptych_core::scene::{Color, Item, Scene, Sprite, Text, TextStyle, Tiling};
use triptych_core::{Vec2, vec2};
use triptych_player::files::Bytes;
use triptych_player::pack::assets::{self, Assets};
use triptych_player::pack::picture::encode_png;
use triptych_player::render::{FORMAT, Framing, Gpu, Renderer};

mod own_art;
mod sharpness;
mod storm;
mod tiles;

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
const BLUE: Rgba<u8> = Rgba([0, 0, 255, 255]);

fn png(image: &RgbaImage) -> Bytes {
    encode_png(image).expect("it is written to memory")
}

fn renderer() -> Renderer {
    Renderer::new(&pollster::block_on(Gpu::off_screen()).expect("software Vulkan will do"), FORMAT)
}

#[test]
fn an_own_sheet_replaces_a_built_in_picture_and_animates() {
    let sheet = png(&RgbaImage::from_fn(16, 8, |x, _| if x < 8 { RED } else { BLUE }));
    let slicing = [("pebble".into(), Sheet { columns: 2, ticks: 10, ..Sheet::default() })].into();
    let mut renderer = renderer();
    let middle_at = |renderer: &mut Renderer, clock| {
        let mut scene = Scene::new(Vec2::splat(40.0), clock);
        scene.add(Sprite::named("pebble", Vec2::splat(20.0), 40.0));
        renderer.photograph(&scene, [40, 40]).unwrap()[(20, 20)]
    };
    assert_ne!(middle_at(&mut renderer, 0.0), RED);
    renderer.set_assets(&Assets::new([("Assets/PEBBLE.PNG", sheet)], &slicing));
    assert_eq!([0.0, 10.0, 20.0].map(|clock| middle_at(&mut renderer, clock)), [RED, BLUE, RED]);
}

#[test]
fn a_progressive_draw_is_rough_until_its_work_is_done_and_then_exact() {
    let mut scene = Scene::new(vec2(800.0, 600.0), 0.0);
    scene.add(Sprite::new("title_keeper".into(), scene.size / 2.0, scene.size));
    let (exact, mut renderer) = (renderer().photograph(&scene, [800, 600]).unwrap(), renderer());
    let (framing, target) =
        (Framing::letterbox(&scene, scene.size), renderer.gpu().target([800, 600]));
    let mut draw = |work: &mut Vec<_>| {
        let drawn = renderer.draw_progressively(&scene, framing, &target, |it| work.push(it));
        (drawn.is_unfinished, renderer.gpu().read_back(&target).unwrap())
    };
    let mut work = Vec::new();
    let [(_, rough), (is_unfinished, _)] = [draw(&mut work), draw(&mut work)];
    assert!(is_unfinished && work.len() == 1, "it is asked for once");
    let error: u32 = rough.iter().zip(exact.iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    assert!(error > 0 && error < 4 * exact.len() as u32, "{error}");
    work.remove(0)();
    assert!(draw(&mut work) == (false, exact) && work.is_empty());
}

#[test]
fn the_picture_keeps_its_proportions_between_bars() {
    let mut scene = Scene::new(vec2(40.0, 30.0), 0.0);
    scene.panel(Rect::centred(Vec2::ZERO, Vec2::splat(999.0)), 0.0, Color::hex(0xff0000));
    let image = renderer().photograph(&scene, [200, 60]).unwrap();
    assert_eq!([59, 60, 139, 140].map(|x| image[(x, 30)] == RED), [false, true, true, false]);
}

#[test]
fn a_long_text_shrinks_to_stay_within_its_box() {
    let mut scene = Scene::new(vec2(300.0, 100.0), 0.0);
    scene.add(
        Text::new("Štěpán уровни ".repeat(6), vec2(150.0, 50.0), 60.0, Color::hex(0xff0000))
            .within(200.0, 50.0),
    );
    let image = renderer().photograph(&scene, [300, 100]).unwrap();
    let inked: Vec<_> = image.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 128).collect();
    assert!(
        inked.len() > 1000
            && inked.iter().all(|(x, y, _)| (50..250).contains(x) && (25..75).contains(y))
    );
}

#[test]
fn two_thousand_bullets_take_at_most_ten_draw_calls() {
    let (mut renderer, run) = (renderer(), storm::storm());
    for size in [[960, 720], [3840, 2160]] {
        let (scene, target) = (run.scene(&Default::default()), renderer.gpu().target(size));
        let (_, drawn) = renderer.encode(
            &scene,
            Framing::letterbox(&scene, vec2(size[0] as f32, size[1] as f32)),
            &target,
        );
        assert!(storm::bullets(&scene) >= 2000 && drawn.draw_calls <= 10, "{drawn:?}");
    }
}

#[test]
fn bad_pictures_and_sounds_are_refused_with_the_file_and_the_cause() {
    let outside = tempfile::NamedTempFile::with_suffix(".png").unwrap();
    std::fs::write(&outside, png(&RgbaImage::from_pixel(4, 4, RED))).unwrap();
    let svg = |inside: &str| {
        Bytes::from(format!("<svg xmlns='http://www.w3.org/2000/svg' {inside}</svg>").as_bytes())
    };
    let cases = [
        ("a.png", png(&RgbaImage::new(16_385, 1)), "16,384"),
        ("a.png", png(&RgbaImage::new(64, 64))[..60].into(), "not a readable PNG"),
        ("a.svg", svg("width='99999' height='9'><circle r='4'/>"), "16,384"),
        ("a.svg", svg("><oops>"), "not a readable SVG"),
        (
            "a.svg",
            svg(&format!("><image width='4' height='4' href='{}'/>", outside.path().display())),
            "draws nothing",
        ),
        ("a.wav", Bytes::from([]), ""),
    ];
    for (file, bytes, cause) in cases {
        let message = assets::check(file, &bytes).unwrap_err().to_string();
        assert!(message.starts_with(file) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_game_can_have_no_glows_and_headings_of_one_colour() {
    let mut renderer = renderer();
    let mut scene = Scene::new(Vec2::splat(60.0), 0.0);
    let empty = renderer.photograph(&scene, [60, 60]).unwrap();
    scene.add(Sprite::glow(Vec2::splat(30.0), 60.0, Color::WHITE));
    assert!(renderer.photograph(&scene, [60, 60]).unwrap() != empty);
    scene.style.glows = false;
    assert!(renderer.photograph(&scene, [60, 60]).unwrap() == empty);

    scene.add(Text::new("H", Vec2::splat(30.0), 50.0, Color::WHITE).styled(TextStyle::Banner));
    (scene.style.palette.heading, scene.style.palette.shade) = (Some(Color(RED.0)), Color(BLUE.0));
    let image = renderer.photograph(&scene, [60, 60]).unwrap();
    assert!(
        [RED, BLUE]
            .iter()
            .all(|color| image.pixels().filter(|pixel| *pixel == color).count() > 100)
    );
}

#[test]
fn a_backdrop_layer_tiles_with_no_gap_and_scrolls_at_its_own_speed() {
    let mut renderer = renderer();
    let stripes = png(&RgbaImage::from_fn(8, 8, |x, _| if x < 4 { RED } else { BLUE }));
    renderer.set_assets(&Assets::new([("stripes.png", stripes)], &Default::default()));
    let mut seen = |scale: f32, fills: bool, camera: f32| {
        let (area, speed) = (Rect::of_size(vec2(4000.0, 64.0)), Vec2::splat(0.25));
        let mut scene = Scene::new(Vec2::splat(64.0), 0.0);
        scene.add(Item::Camera(vec2(camera, 0.0)));
        let picture = "stripes".into();
        scene.add(Item::Tiling(Tiling { picture, area, scale, speed, shift: Vec2::ZERO, fills }));
        renderer.photograph(&scene, [64, 64]).unwrap()
    };
    let stripes =
        |shift| RgbaImage::from_fn(64, 64, |x, _| if (x + shift) % 16 < 8 { RED } else { BLUE });
    assert!(seen(2.0, true, 0.0) == stripes(0) && seen(2.0, true, 20.0) == stripes(5));
    let row = seen(2.0, false, 0.0);
    assert_eq!([47, 48, 63].map(|y| row[(2, y)] == RED), [false, true, true]);
    let [red, _, blue, _] = seen(0.01, true, 0.0)[(30, 30)].0;
    assert!(red.abs_diff(127) < 8 && blue.abs_diff(127) < 8, "specks are drawn as their colour");
}
