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

/// The whole editor, on a device that checks every command and draws nothing.
fn editor(data: &Path, game: Option<&Path>) -> Harness<'static, App> {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.instance_descriptor.backends = wgpu::Backends::NOOP;
    setup.instance_descriptor.backend_options.noop.enable = true;
    let environment = Environment { data: Some(data.to_owned()), desktop: false };
    let opened = game.map(|game| Project::open(game).expect("it opens"));
    Harness::builder()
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
