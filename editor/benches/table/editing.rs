//! The whole editor: its frames on a large map, and opening small and large games.

use crate::files::tiled_map;
use crate::growth::of_objects;
use crate::measure::{Outcome, bundled, percentile, row, spread, timed_ok};
use crate::window::{MIDDLE, Window, device, idle_device, press, tap};
use eframe::egui_wgpu::RenderState;
use egui::{Event, Key, vec2};
use std::path::Path;
use triptych::project::Project;
use triptych::project::document::Document;
use triptych::project::storage::Disk;
use triptych_core::base::rng::Rng;
use triptych_core::model::kind::Kind;
use triptych_core::model::terrain::CELL;
use triptych_player::frontend::Frontend;
use triptych_player::pack::package::Package;
use triptych_player::render::SMALLEST_TILE;
use triptych_player::saves::Memory;

/// Zooms a sixth of a doubling apart. One is the least that shows tiles, so has most in view.
fn zooms() -> impl DoubleEndedIterator<Item = f32> {
    let most_crowded = 1.001 * SMALLEST_TILE / CELL;
    (-24..=36).map(move |step| most_crowded * (step as f32 / 6.0).exp2())
}

/// Goes through the zooms for the first time, then pans and paints at each. `frame` starts its rows.
pub fn roam(window: &mut Window, frame: &str) -> Outcome {
    (0..5).for_each(|_| _ = window.frame([Event::PointerMoved(MIDDLE)]));
    let zooming = Vec::from_iter(zooms().rev().map(|zoom| window.zoom_to(zoom)));
    let (mut panning, mut painting) = (Vec::new(), Vec::new());
    for zoom in zooms() {
        window.zoom_to(zoom);
        panning.push((zoom, window.pan()));
        painting.push((zoom, window.paint()?));
    }
    let size = window.size * window.density;
    let frame = format!("{frame}, at {} × {}", size.x, size.y);
    for (what, zooms) in [("panning", panning), ("painting", painting)] {
        let slowest =
            zooms.iter().max_by(|a, b| percentile(&a.1, 50).total_cmp(&percentile(&b.1, 50)));
        let (zoom, times) = slowest.ok_or("there are no zooms")?;
        let what = format!("{frame}, {what} at the slowest of {} zooms", zooms.len());
        row(&what, format!("{}, at {:.1}%", spread(times), 100.0 * zoom));
    }
    let [median, worst] = [50, 100].map(|rank| percentile(&zooming, rank));
    let what = format!("{frame}, zooming through them for the first time");
    row(&what, format!("{median:.2} ms; {worst:.0} ms at worst"));
    Ok(())
}

/// Frames while one object is dragged, and the same frames with the button up.
fn dragging(device: &RenderState, folder: &Path, objects: usize) -> Outcome {
    let mut document = Document::empty(Kind::Platformer, "Crowd", &mut Rng::new(1));
    document.add_level(of_objects(objects - 10), 0);
    let game = folder.join(format!("crowd-{objects}"));
    Project::new(document).save_as(&Disk, &game)?;
    let mut window = Window::open(device, &game)?;
    (0..5).for_each(|_| _ = window.frame([Event::PointerMoved(MIDDLE)]));
    window.frame(tap(Key::V));
    window.zoom_to(1.0);
    let editor = window.app.editor().ok_or("no game is open")?;
    let cx = editor.session.context().ok_or("no level is open")?;
    let places =
        cx.level.objects.iter().map(|(_, object)| editor.on_screen(object.bounds(cx).centre()));
    let from =
        places.min_by(|a, b| a.distance(MIDDLE).total_cmp(&b.distance(MIDDLE))).unwrap_or(MIDDLE);
    let before = cx.level.objects.clone();

    let sweep = |window: &mut Window| {
        let to = |frame: i32| from + vec2((frame % 2 + 1) as f32 * 64.0, 0.0);
        Vec::from_iter((0..100).map(|frame| window.frame([Event::PointerMoved(to(frame))])))
    };
    let hovering = sweep(&mut window);
    window.frame([Event::PointerMoved(from), press(from, true)]);
    let dragged = sweep(&mut window);
    let level = window.app.editor().and_then(|editor| editor.session.level());
    if level.is_none_or(|level| level.objects == before) {
        return Err("the drag moved nothing".into());
    }
    let what = format!("A frame of dragging one object among {objects}");
    row(&what, format!("{}; of hovering, {}", spread(&dragged), spread(&hovering)));
    Ok(())
}

/// The bundled missions over and over, with their proofs.
fn game_of(levels: usize, folder: &Path) -> Outcome {
    let (pip, mut rng) = (bundled(Kind::Platformer)?, Rng::new(1));
    let missions: Vec<_> = pip
        .game
        .levels
        .iter()
        .filter_map(|file| Some((pip.level(file).ok()?, pip.proof(file).ok()??)))
        .collect();
    let mut document = Document::empty(Kind::Platformer, "Many", &mut rng);
    let files = missions
        .iter()
        .cycle()
        .take(levels)
        .map(|(level, proof)| (document.add_level(level.clone(), levels), proof));
    let (files, mut project) = (Vec::from_iter(files), Project::new(document));
    files.into_iter().for_each(|(file, proof)| {
        _ = project.keep_proof(&file, proof.clone(), triptych::project::Author::Solver)
    });
    Ok(project.save_as(&Disk, folder)?)
}

fn opening(device: &RenderState, folder: &Path) -> Outcome {
    let mut times = [[f64::MAX; 2]; 2];
    for (which, levels) in [6, 600].into_iter().enumerate() {
        let game = folder.join(levels.to_string());
        game_of(levels, &game)?;
        for _ in 0..5 {
            let editor = timed_ok(|| {
                Window::open(device, &game).map(|mut window| (window.frame([]), window))
            })?;
            let title = || {
                Package::open(&game).map(|opened| {
                    Frontend::new(
                        opened.package,
                        Vec::new(),
                        Box::new(Memory::default()),
                        Default::default(),
                    )
                    .scene()
                })
            };
            let mut renderer = None;
            let gpu = triptych_player::render::Gpu {
                device: device.device.clone(),
                queue: device.queue.clone(),
            };
            let player = timed_ok(|| {
                let renderer = renderer.insert(triptych_player::render::Renderer::new(
                    &gpu,
                    triptych_player::render::FORMAT,
                ));
                title().map(|scene| renderer.photograph(&scene, [1280, 720]))
            })?;
            for (program, time) in [editor, player].into_iter().enumerate() {
                times[program][which] = times[program][which].min(time);
            }
        }
    }
    for (program, [few, many]) in ["editor", "player"].into_iter().zip(times) {
        let what = format!("Opening a game of 6 and of 600 levels, to the {program}'s first frame");
        row(&what, format!("{few:.0} and {many:.0} ms; ratio {:.2}", many / few));
    }
    Ok(())
}

pub fn measure() -> Outcome {
    let folder = tempfile::tempdir()?;
    let (idle, map) = (idle_device(), tiled_map(folder.path(), 1000)?);
    for density in [1.0, 2.0] {
        let mut window = Window::open(&idle, &map)?;
        window.density = density;
        roam(&mut window, "A frame of the editor on that map")?;
    }
    opening(&device(egui_kittest::wgpu::default_wgpu_setup()), folder.path())
}

pub fn measure_dragging() -> Outcome {
    let (idle, folder) = (idle_device(), tempfile::tempdir()?);
    [200, 20_000].into_iter().try_for_each(|objects| dragging(&idle, folder.path(), objects))
}
