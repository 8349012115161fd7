//! Whole frames on a graphics card, at 1080p and at 4K: our part, and the wait for the card's.

use crate::editing::roam;
use crate::files::tiled_map;
use crate::frames::{FULL_HD, MISSION, MOON, frames, is_in_software, proven};
use crate::measure::{Outcome, row, spread};
use crate::storm;
use crate::window::{Window, device};
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};
use triptych_player::render::Gpu;

/// Pixels to a point.
const DENSITIES: [u32; 2] = [1, 2];

fn print(what: &str, [width, height]: [u32; 2], [ours, theirs]: [Vec<f64>; 2]) {
    let whole = Vec::from_iter(ours.iter().zip(&theirs).map(|(ours, theirs)| ours + theirs));
    let measured = format!("{}; the card's part, {}", spread(&whole), spread(&theirs));
    row(&format!("A frame of {what}, at {width} × {height}"), measured);
}

pub fn measure() -> Outcome {
    let state = device(WgpuSetup::CreateNew(WgpuSetupCreateNew::without_display_handle()));
    let gpu = Gpu { device: state.device.clone(), queue: state.queue.clone() };
    if is_in_software(&gpu) {
        eprintln!("There is no graphics card, so its rows are left out.");
        return Ok(());
    }
    let about = gpu.device.adapter_info();
    row("The graphics card", format!("{}, through {}", about.name, about.backend));
    let folder = tempfile::tempdir()?;
    let map = tiled_map(folder.path(), 1000)?;
    for density in DENSITIES {
        let size = FULL_HD.map(|side| side * density);
        print("the shooter", size, frames(&gpu, size, &mut storm::storm(), |_| storm::FIRE));
        for (what, level) in [("the platformer", MISSION), ("the star game", MOON)] {
            let (mut run, proof) = proven(level)?;
            print(what, size, frames(&gpu, size, &mut run, |due| proof.frame_inputs(due.tick)[0]));
        }
        let mut window = Window::open(&state, &map)?;
        window.size = FULL_HD.map(|side| side as f32).into();
        (window.density, window.screen) = (density as f32, Some(gpu.target(size)));
        roam(&mut window, "A frame of the editor")?;
    }
    Ok(())
}
