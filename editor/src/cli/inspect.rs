//! The tasks that only read a game: `check`, `info` and `render`.

use super::{Answer, Outcome};
use crate::problems::{Checker, Listed, any_errors};
use crate::project::{Home, Project};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use triptych_core::check::Severity;
use triptych_core::game::Kind;
use triptych_core::grid::Area;
use triptych_core::level::Level;
use triptych_core::path::Route;
use triptych_core::platformer::objects::Start;
use triptych_core::platformer::{CELLS, Land};
use triptych_core::scene::{Color, Item, Scene};
use triptych_core::{SmolStr, art, fields};
use triptych_player::package::{Opened, Package};
use triptych_player::picture;
use triptych_player::render::{FORMAT, Framing, Gpu, Renderer, View, size_of_texture};

const LARGEST_SIDE: f32 = triptych_core::limits::IMAGE_SIDE as f32;
/// A picture of this many pixels is the most that a graphics device hands back at once.
const MOST_PIXELS: f32 = 60e6;

/// The path of a game's file, in the form in which `given` named the game or one of its levels.
pub(super) fn beside(given: &Path, name: &str) -> PathBuf {
    if given.is_dir() { given.join(name) } else { given.with_file_name(name) }
}

/// Opens a path that must be a readable level.
pub(super) fn open_level(path: &Path) -> Outcome<(Opened, SmolStr, Level)> {
    let opened = Package::open(path)?;
    let name = opened.level.clone().ok_or_else(|| {
        format!("{}: is a whole game; name one of its level files", path.display())
    })?;
    let level = opened.package.level(&name)?;
    Ok((opened, name, level))
}

/// Tells each problem on standard error, and returns them for scripts.
pub(super) fn tell(given: &Path, problems: &[Listed]) -> Vec<Value> {
    let tell = |Listed { file, problem }: &Listed| {
        let unnamed =
            problem.message.strip_prefix(&format!("{file}: ")).unwrap_or(&problem.message);
        let file = beside(given, file).display().to_string();
        let severity = if problem.severity == Severity::Error { "error" } else { "warning" };
        let named =
            if problem.message.contains(&file) { String::new() } else { format!("{file}: ") };
        eprintln!("{severity}: {named}{unnamed}");
        json!({"file": file, "severity": problem.severity, "message": problem.message})
    };
    problems.iter().map(tell).collect()
}

pub fn check(path: &Path) -> Outcome<Answer> {
    let (project, level) = Project::open(path)?;
    let (mut checker, document) = (Checker::default(), project.document());
    let problems = match level {
        None => checker.before_shipping(&project),
        Some(name) => {
            if document.level(&name).is_none() {
                open_level(path)?;
            }
            let mut problems = checker.level(document, &document.assets(), &name);
            problems.extend(checker.want_of_proof(&project, &name));
            problems
                .extend(checker.ways(document).into_iter().filter(|listed| listed.file == name));
            if let (Home::Lone(_), Some(file)) = (project.home(), path.file_name()) {
                // The project may know it by another name.
                problems.iter_mut().for_each(|listed| listed.file = file.to_string_lossy().into());
            }
            problems
        }
    };
    let errors =
        problems.iter().filter(|listed| listed.problem.severity == Severity::Error).count();
    let text = format!("errors: {errors}, warnings: {}", problems.len() - errors);
    Ok(Answer {
        json: json!({"problems": tell(path, &problems)}),
        text,
        yes: !any_errors(&problems),
    })
}

pub fn info(path: &Path) -> Outcome<Answer> {
    let Opened { package, folder, level } = Package::open(path)?;
    let json = match level {
        Some(name) => describe(&package.level(&name)?),
        None => {
            let on_disk = |name: &SmolStr| {
                folder
                    .as_ref()
                    .and_then(|folder| Some(folder.path_of(name).ok()?.file_name()?.to_owned()))
            };
            let file = |name: &SmolStr| {
                beside(path, &on_disk(name).unwrap_or(name.as_str().into()).to_string_lossy())
            };
            let levels: Vec<_> =
                package.game.levels.iter().map(|name| file(name).display().to_string()).collect();
            json!({"kind": package.game.tuning.kind(), "title": package.game.about.title, "levels": levels})
        }
    };
    let fields = json.as_object().into_iter().flatten();
    let text = fields.map(|(key, value)| format!("{key}: {value}")).collect::<Vec<_>>().join("\n");
    Ok(Answer::done(json, text))
}

fn describe(level: &Level) -> Value {
    let mut objects: BTreeMap<&str, usize> = BTreeMap::new();
    level
        .objects
        .iter()
        .for_each(|(_, object)| *objects.entry(object.species().name).or_default() += 1);
    let paths = level.paths().map(|(_, path)| {
        let length = Route::new(&fields::clamped(path)).map_or(0.0, |route| route.length());
        json!({"name": path.name, "length": (length * 100.0).round() / 100.0, "closed": path.closed})
    });
    let [width, height] =
        (level.size() / level.kind().unit()).to_array().map(|side| side.round() as u32);
    let mut json = json!({"kind": level.kind(), "name": level.name, "width": width, "height": height, "objects": objects, "paths": Vec::from_iter(paths)});
    if level.kind() == Kind::Platformer {
        let mut terrain: BTreeMap<&str, usize> = BTreeMap::new();
        level
            .terrain
            .grid()
            .iter()
            .for_each(|(_, cell)| *terrain.entry(cell.name()).or_default() += 1);
        let mut starts: Vec<_> = level.all::<Start>().map(|(_, start)| start).collect();
        starts.sort_by_key(|start| start.player as u8);
        let layers = level.layers.iter().map(|layer| json!({"name": layer.style.name, "cells": layer.tiles.cells(Area::ALL).count()}));
        json["role"] = format!("{:?}", Land::of(level).role).to_lowercase().into();
        json["starts"] = starts.iter().map(|start| json!(CELLS.cell_at(start.at))).collect();
        json["terrain"] = json!(terrain);
        json["layers"] = layers.collect();
    }
    json
}

pub fn render(path: &Path, png: &Path, only_art: bool) -> Outcome<Answer> {
    let (opened, _, level) = open_level(path)?;
    let (level, tuning) = (level.clamped(), fields::clamped(&opened.package.game.tuning));
    let mut scene = Scene::new(level.size(), 0.0);
    level.draw_backdrop(&mut scene);
    let mut scale = 1.0;
    if only_art {
        art::draw(&level, true, &mut scene);
        scene.items.retain(|item| {
            !matches!(item, Item::Starfield | Item::Backdrop { .. } | Item::Panel { .. })
        });
        scale = art::own_scale(&level);
    } else {
        level.draw_layout(&tuning, &mut scene);
        // On a moon, paths are outlines, and are seen in the pattern.
        let travelled = level.paths().filter(|_| level.kind() != Kind::Stars);
        travelled
            .filter_map(|(_, path)| Route::new(path))
            .for_each(|route| dot(&route, &mut scene));
    }
    let gpu = pollster::block_on(Gpu::off_screen())?;
    let mut renderer = Renderer::new(&gpu, FORMAT);
    renderer.set_assets(&opened.package.assets()?);
    renderer.draw_exactly();
    let wanted = scene.size * scale;
    let shrunk = (LARGEST_SIDE.min(gpu.largest_side() as f32) / wanted.max_element())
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
    let target = gpu.target((wanted * shrunk).to_array().map(|side| side.round() as u32));
    let view = View::fit(scene.size, size_of_texture(&target));
    renderer.draw(&scene, Framing { view, surround: Color([0; 4]), clip: false }, &target);
    let mut image = gpu.read_back(&target)?;
    picture::straighten_alpha(&mut image);
    picture::save_png(&image, png)?;
    Ok(Answer::done(
        json!({"file": png.to_string_lossy(), "width": image.width(), "height": image.height()}),
        "",
    ))
}

/// Dots a route at equal times, so that its pace shows.
fn dot(route: &Route, scene: &mut Scene) {
    let dots = (route.length() / 6.0).clamp(1.0, 2000.0) as u32;
    for at in (0..=dots).map(|dot| route.along(route.duration() * f64::from(dot) / f64::from(dots)))
    {
        scene.panel(
            triptych_core::math::Rect::centred(at, triptych_core::Vec2::splat(3.0)),
            1.5,
            Color::MINT.faded(0.8),
        );
    }
}
