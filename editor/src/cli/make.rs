//! The tasks that write: `new`, `fmt`, `import`, `export` and `ship`.

use super::{Outcome, TaskResult, beside, open_level, tell};
use crate::project::diagnostics::any_errors;
use crate::project::document::UNTITLED;
use crate::project::document::{Document, FileContents};
use crate::project::executor::InPlace;
use crate::project::storage::Disk;
use crate::project::{Author, Home, Project, git_attributes, solve};
use crate::{export, fresh_rng, import, ship};
use serde_json::json;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;
use triptych_core::SmolStr;
use triptych_core::base::format::Stored;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::sim::solver::{Answer, Solver};
use triptych_player::files::{self, FileError};
use triptych_player::pack::Folder;
use triptych_player::pack::output::{OutputKind, Overwrite, is_same_file};
use triptych_player::pack::package::{Opened, Package};
use triptych_player::pack::publish::Published;

fn level_paths(project: &Project, dir: &Path) -> Vec<String> {
    project
        .document()
        .game
        .levels
        .iter()
        .map(|name| beside(dir, name).display().to_string())
        .collect()
}

pub fn new(kind: Kind, dir: &Path) -> Outcome<TaskResult> {
    let name =
        std::path::absolute(dir)?.file_name().map(|name| name.to_string_lossy().trim().to_owned());
    let title = name.filter(|name| !name.is_empty()).unwrap_or(UNTITLED.into());
    let mut project = Project::new(Document::template(kind, &title, &mut fresh_rng()));
    let document = project.document().clone();
    // A moon takes the bot many seconds, so that is left to `solve`.
    for name in document.game.levels.iter().filter(|_| !kind.info().is_chaotic) {
        const SECONDS: u64 = 20;
        let Some(level) = document.level(name) else { continue };
        let (solver, started) = (Solver::new(level, &document.game.tuning), Instant::now());
        if let Answer::Solved(proof) =
            solve::search(&InPlace, &solver, 1, || started.elapsed().as_secs() < SECONDS)
        {
            project.keep_proof(name, *proof, Author::Solver);
        }
    }
    project.save_as(&Disk, dir)?;
    Ok(TaskResult::done(
        json!({"levels": level_paths(&project, dir)}),
        format!("made {}", dir.display()),
    ))
}

/// Leaves a file that is already canonical untouched, and says whether it wrote.
fn rewrite(path: &Path, bytes: &[u8]) -> Result<bool, FileError> {
    let changed = !files::read(path).is_ok_and(|old| *old == *bytes);
    if changed {
        files::write(path, bytes)?;
    }
    Ok(changed)
}

/// Without ever holding all of its text.
pub(super) fn write_level(path: &Path, level: &Level) -> Result<(), FileError> {
    files::write_with(path, |file| {
        let (mut file, mut outcome) = (BufWriter::with_capacity(1 << 18, file), Ok(()));
        level.write_text(&mut |pieces| {
            if outcome.is_ok() {
                outcome = pieces.iter().try_for_each(|piece| file.write_all(piece.as_bytes()));
            }
        });
        outcome.and_then(|()| file.flush())
    })
}

pub fn fmt(path: &Path, output: Option<&Path>, overwrite: Overwrite) -> Outcome<TaskResult> {
    let changed = if let Some(output) = output {
        if !is_same_file(path, output) {
            overwrite.check(output, OutputKind::Level, &[])?;
        }
        // The program ends now, and frees a large level sooner whole than chunk by chunk.
        write_level(output, &std::mem::ManuallyDrop::new(open_level(path)?.2))?;
        vec![output.display().to_string()]
    } else if let Opened { package, level: Some(name), .. } = Package::open(path)? {
        let wrote = rewrite(path, package.level(&name)?.to_text().as_bytes())?;
        Vec::from_iter(wrote.then(|| path.display().to_string()))
    } else {
        rewrite_game(path)?
    };
    Ok(TaskResult::done(json!({"changed": changed}), changed.join("\n")))
}

/// Returns the files that it changed. One that fails stops no other.
fn rewrite_game(path: &Path) -> Outcome<Vec<String>> {
    let (mut changed, mut errors) = (Vec::new(), Vec::new());
    let (project, _) = Project::open(&Disk, path)?;
    let folder = Folder::open(project.home().path().unwrap_or(path))?;
    let entries = project.entries();
    let missing = project.document().game.levels.iter().filter(|name| !entries.contains_key(*name));
    errors.extend(missing.map(|name| {
        FileError::new(
            beside(path, name).display(),
            "is listed in game.ron, but there is no such file",
        )
    }));
    for (name, entry) in &entries {
        let wrote = match entry {
            FileContents::Asset(_) => Ok(false),
            FileContents::Unreadable { error, .. } => Err(error.clone()),
            _ => folder.path_of(name).and_then(|file| rewrite(&file, &entry.to_bytes()?)),
        };
        match wrote {
            Ok(wrote) => changed.extend(wrote.then(|| beside(path, name).display().to_string())),
            Err(error) => errors.push(error),
        }
    }
    match git_attributes::upgrade(&Disk, folder.root()) {
        Ok(wrote) => {
            changed.extend(wrote.then(|| beside(path, git_attributes::FILE).display().to_string()))
        }
        Err(error) => errors.push(error),
    }
    fail_on(&errors).map(|()| changed)
}

fn fail_on(errors: &[FileError]) -> Outcome<()> {
    match errors {
        [] => Ok(()),
        _ => Err(Vec::from_iter(errors.iter().map(FileError::to_string)).join("\n").into()),
    }
}

fn open_game(path: &Path) -> Outcome<Project> {
    let (project, level) = Project::open(&Disk, path)?;
    if level.is_some() || !matches!(project.home(), Home::Folder(_)) {
        return Err(format!("{}: is a level; name a game's folder", path.display()).into());
    }
    Ok(project)
}

/// The names of what is taken as solid, and the game.
fn read_import(
    source: &Path,
    scale: Option<f32>,
) -> Outcome<(Vec<String>, import::Imported<Document>)> {
    let found = import::read(&Disk, source, &mut fresh_rng())?;
    Ok((found.solid(), found.accept(scale, &mut fresh_rng())?))
}

pub fn import(source: &Path, dir: &Path, scale: Option<f32>) -> Outcome<TaskResult> {
    let (solid, imported) = read_import(source, scale)?;
    let mut project = Project::new(imported.value);
    project.save_as(&Disk, dir)?;
    Ok(report_import(level_paths(&project, dir), &solid, &imported.warnings))
}

pub fn import_into(source: &Path, dir: &Path, scale: Option<f32>) -> Outcome<TaskResult> {
    let (mut project, (solid, imported)) = (open_game(dir)?, read_import(source, scale)?);
    let added = import::add_to(&mut project, &imported.value)
        .map_err(|cause| FileError::new(dir.display(), cause))?;
    fail_on(&project.save())?;
    let levels = added.iter().map(|name| beside(dir, name).display().to_string());
    Ok(report_import(levels.collect(), &solid, &imported.warnings))
}

fn report_import(levels: Vec<String>, solid: &[String], warnings: &[String]) -> TaskResult {
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    TaskResult::done(
        json!({"levels": levels, "solid": solid, "warnings": warnings}),
        levels.join("\n"),
    )
}

/// A level as one map, or each of a game's as a map in a folder.
pub fn export(path: &Path, out: &Path, overwrite: Overwrite) -> Outcome<TaskResult> {
    let Opened { package, level, .. } = super::open_package(path)?;
    let in_folder = |name: &SmolStr| (name.clone(), out.join(name.as_str()).with_extension("tmx"));
    let maps = match level {
        Some(name) => vec![(name, out.to_owned())],
        None => package.game.levels.iter().map(in_folder).collect(),
    };
    let (assets, mut warnings) = (package.assets()?, Vec::new());
    for (name, file) in &maps {
        let level = package.level(name)?;
        export::check_kind(level.kind()).map_err(|cause| FileError::new(path.display(), cause))?;
        for warning in export::write(&Disk, &level, &package.game.tuning, &assets, file, overwrite)?
        {
            eprintln!("warning: {}: {warning}", file.display());
            warnings.extend((!warnings.contains(&warning)).then_some(warning));
        }
    }
    let files = Vec::from_iter(maps.iter().map(|(_, file)| file.to_string_lossy()));
    Ok(TaskResult::done(
        json!({"file": out.to_string_lossy(), "files": files, "warnings": warnings}),
        "",
    ))
}

pub fn ship(
    games: &[PathBuf],
    target: Option<ship::Target>,
    player: Option<PathBuf>,
    out: &Path,
    overwrite: Overwrite,
) -> Outcome<TaskResult> {
    let mut left_out = Vec::new();
    let (mut packs, mut told, mut sound) = (Vec::new(), Vec::new(), true);
    for path in games {
        let project = open_game(path)?;
        let problems = super::inspect::check_game(&project);
        told.extend(tell(path, &problems));
        sound &= !any_errors(&problems);
        if sound {
            let published = Published::of(&project.to_shipped_package()?)?;
            left_out.extend(
                published.left_out.iter().map(|name| beside(path, name).display().to_string()),
            );
            packs.push(published.files);
        }
    }
    if !sound {
        eprintln!("nothing was shipped: mend the errors first");
        return Ok(TaskResult { json: json!({"problems": told}), text: String::new(), yes: false });
    }
    let own_player = || target.unwrap_or(ship::Target::OWN).player_in(&Disk, &Disk::programs());
    let (player, is_page) =
        (player.map_or_else(own_player, Ok)?, target == Some(ship::Target::Web));
    if !is_page {
        overwrite.check(out, OutputKind::Program, &[&player])?;
    }
    let go_on = |news: Option<&str>| {
        news.into_iter().for_each(|news| eprintln!("{news}"));
        true
    };
    let shipped = ship::ship(&Disk, &packs, target, &player, out, overwrite, &go_on)?;
    let ship::Shipped { file, bytes } = shipped.ok_or("nothing was shipped")?;
    left_out.iter().for_each(|file| eprintln!("left out: {file}: nothing in the game uses it"));
    let mut json = json!({"file": out.to_string_lossy(), "bytes": bytes, "problems": told, "left_out": left_out});
    if is_page {
        json["zip"] = file.to_string_lossy().into();
    }
    Ok(TaskResult::done(json, format!("shipped {} ({:.1} MB)", file.display(), bytes as f64 / 1e6)))
}
