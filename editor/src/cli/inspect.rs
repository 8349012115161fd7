//! The tasks that only tell of a game: `check` and `info`.

use super::{Outcome, TaskResult, beside, open_level, tell};
use crate::project::diagnostics::{Checker, Diagnostic};
use crate::project::executor::Threads;
use crate::project::storage::Disk;
use crate::project::{Home, Project};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;
use triptych_core::base::grid::Area;
use triptych_core::model::check::Severity;
use triptych_core::model::game::Tuning;
use triptych_core::model::level::Level;
use triptych_core::model::path::Route;
use triptych_core::model::terrain::CELLS;
use triptych_core::{SmolStr, schema};
use triptych_player::pack::package::{Opened, Package};

pub(super) fn check_game(project: &Project) -> Vec<Diagnostic> {
    let mut checker = Checker::default();
    checker.replay_all(project, &Threads);
    checker.before_shipping(project)
}

pub fn check(path: &Path) -> Outcome<TaskResult> {
    let (project, level) = Project::open(&Disk, path)?;
    let problems = match level {
        None => check_game(&project),
        Some(name) => {
            let (mut checker, document) = (Checker::default(), project.document());
            if document.level(&name).is_none() {
                open_level(path)?;
            }
            let mut problems = checker.level(document, &document.assets(), &name);
            problems.extend(checker.want_of_proof(&project, &name));
            problems.extend(
                checker
                    .level_links(document)
                    .into_iter()
                    .filter(|diagnostic| diagnostic.file == name),
            );
            if let (Home::Lone(_), Some(file)) = (project.home(), path.file_name()) {
                // The project may know it by another name.
                problems
                    .iter_mut()
                    .for_each(|diagnostic| diagnostic.file = file.to_string_lossy().into());
            }
            problems
        }
    };
    let errors =
        problems.iter().filter(|diagnostic| diagnostic.problem.severity == Severity::Error).count();
    let text = format!("errors: {errors}, warnings: {}", problems.len() - errors);
    Ok(TaskResult { json: json!({"problems": tell(path, &problems)}), text, yes: errors == 0 })
}

pub fn info(path: &Path) -> Outcome<TaskResult> {
    let Opened { package, folder, level } = Package::open(path)?;
    let json = match level {
        Some(name) => describe(&package.level(&name)?, &package.game.tuning),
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
            let kinds = package.game.tuning.library("kind").into_iter().flat_map(|it| it.entries());
            let kinds = Vec::from_iter(kinds.map(|(_, kind)| kind.name()));
            json!({"kind": package.game.tuning.kind(), "title": package.game.about.title, "levels": levels, "kinds": kinds})
        }
    };
    let fields = json.as_object().into_iter().flatten();
    let text = fields.map(|(key, value)| format!("{key}: {value}")).collect::<Vec<_>>().join("\n");
    Ok(TaskResult::done(json, text))
}

fn describe(level: &Level, tuning: &Tuning) -> Value {
    let mut objects: BTreeMap<&str, usize> = BTreeMap::new();
    for (_, object) in level.objects.iter() {
        let name =
            if object.entry().is_some() { object.label(tuning) } else { object.species().name };
        *objects.entry(name).or_default() += 1;
    }
    let paths = level.paths().map(|(_, path)| {
        let length = Route::new(&schema::clamped(path)).map_or(0.0, |route| route.length());
        json!({"name": path.name, "length": (length * 100.0).round() / 100.0, "closed": path.closed})
    });
    let [width, height] =
        (level.size() / level.kind().info().unit).to_array().map(|side| side.round() as u32);
    let mut json = json!({"kind": level.kind(), "name": level.name, "width": width, "height": height, "objects": objects, "paths": Vec::from_iter(paths)});
    if level.kind().info().has_grid {
        let mut terrain: BTreeMap<&str, usize> = BTreeMap::new();
        level
            .terrain
            .grid()
            .iter()
            .for_each(|(_, cell)| *terrain.entry(cell.row().name).or_default() += 1);
        let drawn = level.clone().without_markers();
        let layers = drawn.layers.iter().map(|layer| json!({"name": layer.style.name, "cells": layer.tiles.cells(Area::ALL).count(), "hidden": layer.style.hidden}));
        json["role"] = format!("{:?}", level.role()).to_lowercase().into();
        json["starts"] = level.starts().into_iter().map(|at| json!(CELLS.cell_at(at))).collect();
        json["rooms"] = level.objects.iter().filter(|(_, it)| it.holds_contents()).count().into();
        json["terrain"] = json!(terrain);
        json["layers"] = layers.collect();
    }
    json
}
