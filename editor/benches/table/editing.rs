//! The whole editor: its frames on a large map, and opening small and large games.

use crate::files::tiled_map;
use crate::growth::of_objects;
use crate::measure::{Outcome, bundled, percentile, row, spread, timed};
use eframe::App as _;
use eframe::egui_wgpu::{RenderState, RendererOptions, WgpuSetup, WgpuSetupCreateNew};
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, pos2, vec2};
use std::path::Path;
use triptych::app::{App, Environment};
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

const WINDOW: egui::Vec2 = vec2(1520.0, 860.0);
pub const MIDDLE: Pos2 = pos2(760.0, 430.0);

pub fn tap(key: Key) -> [Event; 2] {
    chord(Modifiers::NONE, key)
}

pub fn chord(modifiers: Modifiers, key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}

pub fn press(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

pub struct Window {
    ctx: egui::Context,
    device: RenderState,
    pub app: App,
    density: f32,
}

impl Window {
    pub fn open(device: &RenderState, path: &Path) -> Outcome<Self> {
        let ctx = egui::Context::default();
        let mut creation = eframe::CreationContext::_new_kittest(ctx.clone());
        creation.wgpu_render_state = Some(device.clone());
        let environment = Environment::headless(None);
        let app = App::new(&creation, environment, Some(Project::open_for_a_window(&Disk, path)?))?;
        Ok(Self { ctx, device: device.clone(), app, density: 1.0 })
    }

    /// All that we do for a frame: every panel, the canvas, and egui's triangles.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, WINDOW));
        let mut input =
            egui::RawInput { screen_rect, events: Vec::from_iter(events), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(self.density);
        let time = timed(|| {
            let mut output =
                self.ctx.run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest()));
            output.textures_delta.clear();
            self.ctx.tessellate(output.shapes, output.pixels_per_point)
        });
        _ = self.device.device.poll(wgpu::PollType::wait_indefinitely());
        time
    }

    /// Where the widget of this name is.
    pub fn find(&mut self, label: &str) -> Option<egui::Rect> {
        self.ctx.enable_accesskit();
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, WINDOW));
        let mut output =
            self.ctx.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
                self.app.ui(ui, &mut eframe::Frame::_new_kittest())
            });
        output.textures_delta.clear();
        self.ctx.disable_accesskit();
        let nodes = output.platform_output.accesskit_update?.nodes;
        let found = nodes.iter().find(|(_, node)| node.label() == Some(label))?.1.bounds()?;
        let corner = |x: f64, y: f64| pos2(x as f32, y as f32);
        Some(egui::Rect::from_min_max(corner(found.x0, found.y0), corner(found.x1, found.y1)))
    }

    /// Returns the time of the frame in which the button goes down.
    pub fn click(&mut self, at: Pos2) -> f64 {
        self.frame([Event::PointerMoved(at)]);
        let time = self.frame([press(at, true)]);
        self.frame([press(at, false)]);
        time
    }

    pub fn zoom_to(&mut self, zoom: f32) -> f64 {
        let across = |x| self.app.editor().map_or(0.0, |open| open.on_screen((x, 0.0).into()).x);
        let now = (across(10_000.0) - across(0.0)) / 10_000.0;
        self.frame([Event::PointerMoved(MIDDLE), Event::Zoom(zoom / now)])
    }

    /// Onto new ground, and quickly back.
    fn pan(&mut self) -> Vec<f64> {
        let scroll = |frame: i32| Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(if frame < 30 { 14.0 } else { -42.0 }, 0.0),
            phase: TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        };
        Vec::from_iter((0..40).map(|frame| self.frame([scroll(frame)])))
    }

    /// A stroke of the brush, or of the eraser where all is painted already.
    fn paint(&mut self) -> Outcome<Vec<f64>> {
        let times = self.stroke(Key::B).or_else(|| self.stroke(Key::E));
        Ok(times.ok_or("a stroke changed nothing")?)
    }

    /// The frames of a stroke that changes the level. It is then taken back.
    pub fn stroke(&mut self, tool: Key) -> Option<Vec<f64>> {
        let at = |frame: i32| MIDDLE + vec2((frame - 15) as f32 * 10.0, frame as f32 * 7.0);
        let document = |app: &App| app.editor().map(|open| open.session.document().clone());

        let before = document(&self.app);
        self.frame(tap(tool));
        self.frame([Event::PointerMoved(at(0)), press(at(0), true)]);
        let times =
            Vec::from_iter((1..=30).map(|step| self.frame([Event::PointerMoved(at(step))])));
        let has_changed = document(&self.app) != before;
        self.frame(tap(Key::Escape));
        self.frame([press(at(30), false), Event::PointerMoved(MIDDLE)]);
        has_changed.then_some(times)
    }
}

/// Zooms a sixth of a doubling apart. One is the least that shows tiles, so has most in view.
fn zooms() -> impl DoubleEndedIterator<Item = f32> {
    let most_crowded = 1.001 * SMALLEST_TILE / CELL;
    (-24..=36).map(move |step| most_crowded * (step as f32 / 6.0).exp2())
}

/// `density` is the display's pixels to a point.
fn frames(device: &RenderState, map: &Path, density: f32) -> Outcome {
    let mut window = Window::open(device, map)?;
    window.density = density;
    (0..5).for_each(|_| _ = window.frame([Event::PointerMoved(MIDDLE)]));
    let zooming = Vec::from_iter(zooms().rev().map(|zoom| window.zoom_to(zoom)));
    let (mut panning, mut painting) = (Vec::new(), Vec::new());
    for zoom in zooms() {
        window.zoom_to(zoom);
        panning.push((zoom, window.pan()));
        painting.push((zoom, window.paint()?));
    }
    let size = WINDOW * density;
    let frame = format!("A frame of the editor on that map, at {} × {}", size.x, size.y);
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
            let editor =
                timed(|| Window::open(device, &game).map(|mut window| (window.frame([]), window)));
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

fn device(setup: WgpuSetup) -> RenderState {
    egui_kittest::wgpu::create_render_state(setup, RendererOptions::default())
}

/// The canvas is drawn within the frame, and a rasteriser in software would take our cores.
pub fn idle_device() -> RenderState {
    let mut idle = WgpuSetupCreateNew::without_display_handle();
    idle.instance_descriptor.backends = wgpu::Backends::NOOP;
    idle.instance_descriptor.backend_options.noop.enable = true;
    device(WgpuSetup::CreateNew(idle))
}

pub fn measure() -> Outcome {
    let folder = tempfile::tempdir()?;
    let (idle, map) = (idle_device(), tiled_map(folder.path(), 1000)?);
    [1.0, 2.0].into_iter().try_for_each(|density| frames(&idle, &map, density))?;
    opening(&device(egui_kittest::wgpu::default_wgpu_setup()), folder.path())
}

pub fn measure_dragging() -> Outcome {
    let (idle, folder) = (idle_device(), tempfile::tempdir()?);
    [200, 20_000].into_iter().try_for_each(|objects| dragging(&idle, folder.path(), objects))
}
