//! The whole editor: its frames on a large map, and opening small and large games.

use crate::files::large_map;
use crate::measure::{Outcome, bundled, percentile, row, spread, timed};
use eframe::App as _;
use eframe::egui_wgpu::{RenderState, RendererOptions, WgpuSetup, WgpuSetupCreateNew};
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, pos2, vec2};
use std::path::Path;
use triptych::app::{App, Environment};
use triptych::document::Document;
use triptych::project::Project;
use triptych_core::game::Kind;
use triptych_core::rng::Rng;
use triptych_player::package::Package;
use triptych_player::saves::Memory;
use triptych_player::screens::Shell;

const MIDDLE: Pos2 = pos2(760.0, 430.0);

struct Window {
    ctx: egui::Context,
    device: RenderState,
    app: App,
}

impl Window {
    fn open(device: &RenderState, path: &Path) -> Outcome<Self> {
        let ctx = egui::Context::default();
        let mut creation = eframe::CreationContext::_new_kittest(ctx.clone());
        creation.wgpu_render_state = Some(device.clone());
        let environment = Environment { data: None, desktop: false };
        let app = App::new(&creation, environment, Some(Project::open_for_a_window(path)?))?;
        Ok(Self { ctx, device: device.clone(), app })
    }

    /// All that we do for a frame: every panel, the canvas, and egui's triangles.
    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1520.0, 860.0)));
        let input =
            egui::RawInput { screen_rect, events: Vec::from_iter(events), ..Default::default() };
        let time = timed(|| {
            let mut output =
                self.ctx.run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest()));
            output.textures_delta.clear();
            self.ctx.tessellate(output.shapes, output.pixels_per_point)
        });
        _ = self.device.device.poll(wgpu::PollType::wait_indefinitely());
        time
    }

    fn zoom(&self) -> f32 {
        let across = |x| self.app.editor().map_or(0.0, |own| own.on_screen((x, 0.0).into()).x);
        (across(10_000.0) - across(0.0)) / 10_000.0
    }
}

fn frames(device: &RenderState, folder: &Path) -> Outcome {
    let (mut window, modifiers) = (Window::open(device, &large_map(folder)?)?, Modifiers::NONE);
    let key =
        |pressed| Event::Key { key: Key::B, physical_key: None, pressed, repeat: false, modifiers };
    (0..5).for_each(|_| _ = window.frame([Event::PointerMoved(MIDDLE), key(true), key(false)]));
    let (mut panning, mut painting) = (Vec::new(), Vec::new());
    loop {
        let pan = |frame: i32| Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(if frame % 20 < 10 { 9.0 } else { -9.0 }, 0.0),
            phase: TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers,
        };
        let (zoom, before) =
            (window.zoom(), window.app.editor().map(|own| own.desk.document().clone()));
        panning.push((zoom, Vec::from_iter((0..40).map(|frame| window.frame([pan(frame)])))));
        let at = |frame: i32| MIDDLE + vec2(frame as f32 * 6.0, 0.0);
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        };
        window.frame([button(MIDDLE, true)]);
        painting.push((
            zoom,
            Vec::from_iter((0..30).map(|frame| window.frame([Event::PointerMoved(at(frame))]))),
        ));
        let has_painted = before != window.app.editor().map(|own| own.desk.document().clone());
        painting.pop_if(|_| !has_painted);
        let escape = Event::Key {
            key: Key::Escape,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        };
        window.frame([escape, button(at(30), false), Event::PointerMoved(MIDDLE)]);
        window.frame([key(true), key(false), Event::Zoom(1.3)]);
        if window.zoom() < zoom * 1.01 {
            break;
        }
    }
    for (what, zooms) in [("panning", panning), ("painting", painting)] {
        let slowest =
            zooms.iter().max_by(|a, b| percentile(&a.1, 50).total_cmp(&percentile(&b.1, 50)));
        let (zoom, times) = slowest.ok_or("nothing was painted")?;
        let what = format!(
            "A frame of the editor on that map, {what}, at the slowest of {} zooms",
            zooms.len()
        );
        row(&what, format!("{}, at {:.1}%", spread(times), 100.0 * zoom));
    }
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
    files.into_iter().for_each(|(file, proof)| _ = project.keep_proof(&file, proof.clone()));
    Ok(project.save_as(folder)?)
}

fn opening(device: &RenderState, folder: &Path) -> Outcome {
    let mut times = [[f64::MAX; 2]; 2];
    for (which, levels) in [6, 600].into_iter().enumerate() {
        let game = folder.join(levels.to_string());
        game_of(levels, &game)?;
        for _ in 0..5 {
            let editor =
                timed(|| Window::open(device, &game).map(|mut window| (window.frame([]), window)));
            let title = || {
                Package::open(&game).map(|own| {
                    Shell::new(
                        own.package,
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
            let player = timed(|| {
                let renderer = renderer.insert(triptych_player::render::Renderer::new(
                    &gpu,
                    triptych_player::render::FORMAT,
                ));
                title().map(|scene| renderer.photograph(&scene, [1280, 720]))
            });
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
    // The canvas is drawn within the frame, and a rasteriser in software would take our cores.
    let mut idle = WgpuSetupCreateNew::without_display_handle();
    idle.instance_descriptor.backends = wgpu::Backends::NOOP;
    idle.instance_descriptor.backend_options.noop.enable = true;
    let device = |setup| egui_kittest::wgpu::create_render_state(setup, RendererOptions::default());
    let folder = tempfile::tempdir()?;
    frames(&device(WgpuSetup::CreateNew(idle)), folder.path())?;
    opening(&device(egui_kittest::wgpu::default_wgpu_setup()), folder.path())
}
