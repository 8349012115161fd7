//! The task `render`: a whole level as one picture.

use super::{Outcome, TaskResult, open_level};
use serde_json::json;
use std::io;
use std::path::Path;
use triptych_core::Vec2;
use triptych_core::base::limits;
use triptych_core::base::math::Rect;
use triptych_core::model::level_art;
use triptych_core::model::path::Route;
use triptych_core::scene::{Color, Item, Scene};
use triptych_player::pack::picture;
use triptych_player::render::{FORMAT, Flattener, Gpu, Renderer};

const LARGEST_SIDE: f32 = limits::IMAGE_SIDE as f32;
/// Many programs refuse to open a picture of more pixels than this.
const MOST_PIXELS: f32 = 60e6;
/// A software rasteriser takes minutes over more tiles than this. A picture that is shrunk anyway
/// then shows its small tiles as their colours, as the editor does from afar.
const MOST_TILES: usize = 6_000_000;
const SMALL_TILE: f32 = 32.0;

pub fn render(path: &Path, png: &Path, only_art: bool) -> Outcome<TaskResult> {
    let (opened, _, level) = open_level(path)?;
    let (level, tuning) = (level.clamped(), opened.package.game.tuning.clamped());
    let mut scene = Scene::new(level.size(), 0.0);
    level.draw_backdrop(&mut scene);
    let mut scale = 1.0;
    if only_art {
        level_art::draw(&level, true, &mut scene);
        scene.items.retain(|item| {
            !matches!(
                item,
                Item::Starfield | Item::Backdrop { .. } | Item::Tiling(_) | Item::Panel { .. }
            )
        });
        scale = level_art::own_scale(&level);
    } else {
        level.draw_layout(&tuning, &mut scene);
        // On a moon, paths are outlines, and are seen in the pattern.
        let travelled = level.paths().filter(|_| !level.kind().info().has_pattern);
        travelled
            .filter_map(|(_, path)| Route::new(path))
            .for_each(|route| dot(&route, &mut scene));
    }
    let wanted = scene.size * scale;
    let shrunk = (LARGEST_SIDE / wanted.max_element())
        .min((MOST_PIXELS / wanted.element_product()).sqrt())
        .min(1.0);
    if shrunk < 1.0 {
        eprintln!(
            "warning: {}: at {} by {} px it is too large for one picture, so it is drawn smaller",
            path.display(),
            wanted.x,
            wanted.y
        );
    }
    let size @ [width, height] =
        (wanted * shrunk).to_array().map(|side| side.round().max(1.0) as u32);
    let assets = opened.package.assets()?;
    if let Some(flattener) = Flattener::new(&scene, &assets) {
        picture::save_png_in_bands(size, flattener.bands(size).map(Ok), png)?;
    } else {
        let mut renderer = Renderer::new(&pollster::block_on(Gpu::off_screen())?, FORMAT);
        renderer.set_assets(&assets);
        renderer.draw_exactly();
        let shown = level.layers.iter().filter(|layer| !layer.style.hidden);
        let tiles = shown.flat_map(|layer| layer.tiles.planes()).map(|plane| plane.count());
        if shrunk < 1.0 && tiles.sum::<usize>() > MOST_TILES {
            renderer.set_smallest_tile(SMALL_TILE);
        }
        let bands = renderer.bands(&scene, size).map(|band| band.map_err(io::Error::other));
        picture::save_png_in_bands(size, bands, png)?;
    }
    Ok(TaskResult::done(
        json!({"file": png.to_string_lossy(), "width": width, "height": height}),
        "",
    ))
}

/// Dots a route at equal times, so that its pace shows.
fn dot(route: &Route, scene: &mut Scene) {
    let dots = (route.length() / 6.0).clamp(1.0, 2000.0) as u32;
    for at in (0..=dots).map(|dot| route.along(route.duration() * f64::from(dot) / f64::from(dots)))
    {
        scene.panel(Rect::centred(at, Vec2::splat(3.0)), 1.5, Color::MINT.faded(0.8));
    }
}
