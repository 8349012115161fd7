//! The longest frame of every command, page and tool, in games of ten times the usual size.

use crate::measure::{Outcome, row};
use crate::window::{MIDDLE, Window, chord, idle_device, press, tap};
use egui::{Event, Key, Modifiers, vec2};
use std::path::Path;
use triptych::command::{self, Command};
use triptych::project::document::Document;
use triptych::project::storage::Disk;
use triptych::project::{Author, Project};
use triptych::tools::ToolKind;
use triptych_core::base::grid::Area;
use triptych_core::base::id::Id;
use triptych_core::base::rng::Rng;
use triptych_core::model::level::Level;
use triptych_core::model::terrain::CELL;
use triptych_core::schema::{self, ValueMut};
use triptych_core::{Affine2, IVec2, SmolStr, Vec2};

const TIMES: i32 = 10;
const PAGES: [&str; 7] = ["Hero", "Cast", "Game", "Assets", "Test", "Outliner", "Palette"];

/// Ten of a level: side by side if it has cells, and otherwise over each other.
fn tenfold(level: &Level, rng: &mut Rng) -> Level {
    let (mut large, size) = (level.clone(), level.terrain.size());
    let step = IVec2::X * size.x * i32::from(level.kind().info().has_grid);
    if step.x > 0 {
        large.resize(level.size() * Vec2::new(TIMES as f32, 1.0), Vec2::ZERO);
    }
    for by in (1..TIMES).map(|copy| step * copy) {
        level
            .terrain
            .grid()
            .iter()
            .for_each(|(cell, terrain)| large.terrain.set(cell + by, terrain));
        for (layer, copy) in level.layers.iter().zip(large.layers.iter_mut()) {
            let by = (by.as_vec2() * CELL / layer.style.tile).as_ivec2();
            layer
                .tiles
                .cells(Area::ALL)
                .for_each(|cell| copy.tiles.set_stack(cell + by, layer.tiles.stack(cell)));
        }
        let ids = std::collections::BTreeMap::from_iter(
            level.objects.ids().into_iter().map(|id| (id, Id::random(rng))),
        );
        for (id, object) in level.objects.iter().filter(|(_, it)| it.kind().name != "start") {
            let mut copy = object.clone();
            copy.transform(Affine2::from_translation(by.as_vec2() * CELL));
            schema::walk_mut(&mut *copy, &mut |_, value| match value {
                ValueMut::Link(Some(link), target) if target.is_object() => *link = ids[link],
                _ => {}
            });
            large.objects.insert(ids[&id], copy);
        }
    }
    large
}

/// A bundled game with ten times the levels, and one of them ten times as large, which it returns.
fn enlarge(game: &str, file: &str, folder: &Path) -> Outcome<SmolStr> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../levels").join(game);
    let (project, _) = Project::open(&Disk, &source)?;
    let mut document: Document = project.document().clone();
    let levels =
        Vec::from_iter(document.game.levels.iter().filter_map(|it| document.level(it).cloned()));
    for level in levels.iter().cycle().take(levels.len() * (TIMES as usize - 1)) {
        document.add_level(Level::clone(level), usize::MAX);
    }
    let level = document.level_mut(file).ok_or("there is no such level")?;
    *level = tenfold(level, &mut Rng::new(1));
    let (proof, mut large) = (project.to_package()?.proof(file)?, Project::new(document));
    large.keep_proof(file, proof.ok_or("it has no proof")?, Author::Solver);
    large.save_as(&Disk, folder)?;
    Ok(file.into())
}

/// The longest of a frame with these events and those that follow from it.
fn longest(window: &mut Window, events: impl IntoIterator<Item = Event>) -> f64 {
    (0..4).fold(window.frame(events), |most, _| most.max(window.frame([])))
}

/// Through the command palette, so that it needs no key.
fn run(window: &mut Window, command: Command) -> f64 {
    longest(window, chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::P));
    window.frame([Event::Text(command.about().label.into())]);
    longest(window, tap(Key::Enter))
}

/// Stops what is being played, and closes what is open.
fn calm(window: &mut Window) -> f64 {
    let is_playing = window.app.editor().is_some_and(|editor| editor.is_playing());
    longest(window, tap(if is_playing { Key::F5 } else { Key::Escape }))
}

/// Puts the proof on the timeline, and that at two thirds of its length.
fn go_late(window: &mut Window) -> Outcome<f64> {
    let most = run(window, Command::WatchProof).max(calm(window));
    let rail = window.find("Timeline").ok_or("there is no timeline")?;
    Ok(most.max(window.click(rail.lerp_inside(vec2(0.66, 0.5)))).max(longest(window, [])))
}

fn stroke(window: &mut Window) -> f64 {
    let at = |step: u8| MIDDLE + vec2(f32::from(step) * 30.0, f32::from(step) * 9.0);
    let first = window.frame([Event::PointerMoved(at(0)), press(at(0), true)]);
    let most =
        (1..=6).fold(first, |most, step| most.max(window.frame([Event::PointerMoved(at(step))])));
    most.max(longest(window, [press(at(6), false)]))
}

fn undo_all(window: &mut Window) -> f64 {
    let can_undo = |window: &Window| {
        window.app.editor().is_some_and(|it| it.session.project.history.undo_label().is_some())
    };
    let mut most = 0.0;
    for _ in 0..3 {
        if can_undo(window) {
            most = run(window, Command::Undo).max(most);
        }
    }
    most
}

fn actions(game: &str, file: &str) -> Outcome {
    use Command::*;
    let folder = tempfile::tempdir()?;
    let level = enlarge(game, file, &folder.path().join(game))?;
    let window = &mut Window::open(&idle_device(), &folder.path().join(game).join(&*level))?;
    (0..20).for_each(|_| _ = window.frame([]));
    let kind = window.app.editor().ok_or("it did not open")?.kind();
    let mut times = Vec::new();
    // These leave the game, or hide what the rest is found by.
    let leaves = [NewGame, Close, Quit, Tour, Panels];
    let commands = command::all()
        .filter(|it| it.command.is_offered(Some(kind)) && !leaves.contains(&it.command));
    for about in commands {
        times.push((go_late(window)?, "going to a moment".to_owned()));
        times.push((run(window, SelectAll), "Select all".into()));
        let mut most = run(window, about.command);
        if matches!(about.command, Tool(_)) {
            most = most.max(stroke(window));
            window.frame(tap(Key::Enter));
            run(window, Tool(ToolKind::Select));
        }
        times.push((most.max(calm(window)), about.label.to_owned()));
        times.push((undo_all(window), format!("undoing {}", about.label)));
        if [World, Review, Reach, RunTimeline].contains(&about.command) {
            run(window, about.command);
            calm(window);
        }
    }
    for page in PAGES {
        if let Some(tab) = window.find(page) {
            window.frame([Event::PointerMoved(tab.center())]);
            window.frame([press(tab.center(), true)]);
            times.push((longest(window, [press(tab.center(), false)]), format!("the {page} page")));
        }
    }
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut seen = std::collections::BTreeSet::new();
    times.retain(|(_, what)| seen.insert(what.clone()));
    let worst = times.iter().take(3).map(|(time, what)| format!("{time:.0} ms, {what}"));
    let what = format!("The longest frames of {} actions on ten times {game}/{file}", times.len());
    row(&what, Vec::from_iter(worst).join("; "));
    Ok(())
}

pub fn measure() -> Outcome {
    let levels =
        [("platformer", "first-steps.ron"), ("shmup", "lamplight.ron"), ("stars", "easter.ron")];
    levels.into_iter().try_for_each(|(game, file)| actions(game, file))
}
