//! Rough treatment: random hands, kills while saving, and files past every limit.
//!
//! Each has a short run here, and `./dev soak` makes the long ones.

#[cfg(target_os = "linux")]
#[path = "../support/excess.rs"]
mod excess;
mod kills;
mod monkey;

use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};
use egui_kittest::Harness;
use std::path::Path;
use triptych::app::{App, Environment};
use triptych::project::Project;
use triptych::project::storage::Disk;

/// The whole editor, on a device that checks every command and draws nothing.
fn editor(data: &Path, game: Option<&Path>) -> Harness<'static, App> {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.instance_descriptor.backends = wgpu::Backends::NOOP;
    setup.instance_descriptor.backend_options.noop.enable = true;
    let environment = Environment::headless(Some(data.to_owned()));
    let opened = game.map(|game| Project::open(&Disk, game).expect("it opens"));
    // It has none of the system's fonts, from which an egui colour picker takes a symbol.
    Harness::builder()
        .allow_missing_glyphs()
        .with_size([1400.0, 800.0])
        .with_step_dt(0.05)
        .wgpu_setup(WgpuSetup::CreateNew(setup))
        .build_eframe(|cc| App::new(cc, environment, opened).expect("it starts"))
}

#[cfg(target_os = "linux")]
#[test]
fn each_limit_is_refused_by_name_within_a_gigabyte() {
    let folder = tempfile::tempdir().unwrap();
    excess::write_all(folder.path()).unwrap();
    for (what, line, words) in excess::CASES {
        let ran = excess::run_capped(folder.path(), line).unwrap();
        let told = String::from_utf8_lossy(&ran.stderr);
        assert!(matches!(ran.status.code(), Some(1 | 2)) && told.contains(words), "{what}: {told}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn play_tests_leave_no_threads_behind() {
    use egui_kittest::kittest::Queryable;
    const PLAYS: usize = 60;
    let threads = || std::fs::read_dir("/proc/self/task").unwrap().count();
    let folder = tempfile::tempdir().unwrap();
    let mut ui = editor(folder.path(), None);
    ui.get_by_label("New shooter").click();
    ui.run_steps(2);
    let before = threads();
    for press in 0..2 * PLAYS {
        ui.key_press(egui::Key::F5);
        ui.run_steps(2);
        assert_eq!(ui.state().editor().unwrap().is_playing(), press % 2 == 0);
    }
    // The other tests here have threads too.
    assert!(threads() < before + PLAYS / 2, "{before} threads became {}", threads());
}
