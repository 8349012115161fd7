//! The whole editor with no window, driven by events, a timed frame at a time.

use crate::measure::{Outcome, timed};
use eframe::App as _;
use eframe::egui_wgpu::ScreenDescriptor;
use eframe::egui_wgpu::{RenderState, RendererOptions, WgpuSetup, WgpuSetupCreateNew};
use egui::{ClippedPrimitive, TexturesDelta};
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, pos2, vec2};
use std::path::Path;
use triptych::app::{App, Environment};
use triptych::project::Project;
use triptych::project::storage::Disk;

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
    /// In points.
    pub size: egui::Vec2,
    /// The display's pixels to a point.
    pub density: f32,
    /// With one, a frame lasts until the device has drawn all of it there.
    pub screen: Option<wgpu::Texture>,
}

impl Window {
    pub fn open(device: &RenderState, path: &Path) -> Outcome<Self> {
        let ctx = egui::Context::default();
        let mut creation = eframe::CreationContext::_new_kittest(ctx.clone());
        creation.wgpu_render_state = Some(device.clone());
        let environment = Environment::headless(None);
        let app = App::new(&creation, environment, Some(Project::open_for_a_window(&Disk, path)?))?;
        Ok(Self { ctx, device: device.clone(), app, size: WINDOW, density: 1.0, screen: None })
    }

    /// All that we do for a frame: every panel, the canvas, and egui's triangles.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, self.size));
        let mut input =
            egui::RawInput { screen_rect, events: Vec::from_iter(events), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(self.density);
        let time = timed(|| {
            let mut output =
                self.ctx.run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest()));
            let triangles = self.ctx.tessellate(output.shapes, output.pixels_per_point);
            if let Some(screen) = &self.screen {
                self.draw(&triangles, &output.textures_delta, screen);
            }
            output.textures_delta.clear();
            triangles
        });
        _ = self.device.device.poll(wgpu::PollType::wait_indefinitely());
        time
    }

    fn draw(
        &self,
        triangles: &[ClippedPrimitive],
        textures: &TexturesDelta,
        screen: &wgpu::Texture,
    ) {
        let RenderState { device, queue, renderer, .. } = &self.device;
        let (mut renderer, mut encoder) =
            (renderer.write(), device.create_command_encoder(&Default::default()));
        for (id, changes) in &textures.set {
            changes.iter().for_each(|change| renderer.update_texture(device, queue, *id, change));
        }
        let about = ScreenDescriptor {
            size_in_pixels: [screen.width(), screen.height()],
            pixels_per_point: self.density,
        };
        let before = renderer.update_buffers(device, queue, &mut encoder, triangles, &about);
        let target = wgpu::RenderPassColorAttachment {
            view: &screen.create_view(&Default::default()),
            resolve_target: None,
            ops: Default::default(),
            depth_slice: None,
        };
        let pass =
            wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
        renderer.render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), triangles, &about);
        queue.submit(before.into_iter().chain([encoder.finish()]));
        _ = device.poll(wgpu::PollType::wait_indefinitely());
    }

    /// Where the widget of this name is.
    pub fn find(&mut self, label: &str) -> Option<egui::Rect> {
        self.ctx.enable_accesskit();
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, self.size));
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
    pub fn pan(&mut self) -> Vec<f64> {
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
    pub fn paint(&mut self) -> Outcome<Vec<f64>> {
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

pub fn device(setup: WgpuSetup) -> RenderState {
    egui_kittest::wgpu::create_render_state(setup, RendererOptions::default())
}

/// The canvas is drawn within the frame, and a rasteriser in software would take our cores.
pub fn idle_device() -> RenderState {
    let mut idle = WgpuSetupCreateNew::without_display_handle();
    idle.instance_descriptor.backends = wgpu::Backends::NOOP;
    idle.instance_descriptor.backend_options.noop.enable = true;
    device(WgpuSetup::CreateNew(idle))
}
