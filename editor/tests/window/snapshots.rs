//! The main screens, compared with the pictures in `snapshots/`.

use egui_kittest::{Harness, SnapshotOptions, image_snapshot_options};
use std::path::Path;
use triptych::app::{App, Environment};
use triptych::project::Project;
use triptych::project::executor::InPlace;
use triptych::project::storage::{Disk, Memory, Storage};
use triptych_core::SmolStr;

/// Rasterisers round edges and gradients differently. This is kittest's measure of colour distance.
const COLOUR_TOLERANCE: f32 = 4.0;
/// How many pixels may differ by more than that.
const STRAY_PIXELS: usize = 10;

/// Jobs run in place and nothing has a path, so every run draws the same frames.
fn compare(name: &str, opened: Option<(Project, Option<SmolStr>)>) {
    static EMPTY: Memory = Memory::new();
    let environment =
        Environment { storage: &EMPTY, executor: &InPlace, ..Environment::headless(None) };
    let mut window = Harness::builder()
        .with_size([1200.0, 720.0])
        .with_step_dt(0.1)
        .wgpu()
        .build_eframe(|cc| App::new(cc, environment, opened).expect("it starts"));
    window.run_steps(10);
    let options = SnapshotOptions::new()
        .output_path("tests/window/snapshots")
        .threshold(COLOUR_TOLERANCE)
        .max_failed_pixels(STRAY_PIXELS);
    // At half size the files are small, and a rasteriser's rounding is averaged out.
    let halved = image::imageops::thumbnail(&window.render().expect("it draws"), 600, 360);
    image_snapshot_options(&halved, name, &options);
}

fn compare_editor(game: &str, level: &str) {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.2.1").join(game);
    let copy = Project::copy_of(&Disk.open(&frozen).expect("it opens").package);
    compare(game, Some((copy, Some(level.into()))));
}

#[test]
fn the_start_screen() {
    compare("start", None);
}

#[test]
fn the_editor_on_a_shooter() {
    compare_editor("shooter", "room-1.ron");
}

#[test]
fn the_editor_on_a_platformer() {
    compare_editor("platformer", "level-1.ron");
}

#[test]
fn the_editor_on_a_moon() {
    compare_editor("stars", "moon-1.ron");
}
