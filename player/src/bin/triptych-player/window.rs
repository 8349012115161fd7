//! The window: its surface, its events and its frames.

use crate::Outcome;
use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};
use triptych_core::scene::Scene;
use triptych_core::{Vec2, format_smolstr, vec2};
use triptych_player::assets::Assets;
use triptych_player::audio::Mixer;
use triptych_player::gamepad::Gamepads;
use triptych_player::picture;
use triptych_player::render::{FORMAT, Framing, Gpu, GpuError, Renderer, View, size_of_texture};
use triptych_player::run::ticks_in;
use triptych_player::screens::{Shell, Signal};
use wgpu::CurrentSurfaceTexture;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Icon, Window, WindowId};

/// Where nothing waits for the display, this keeps a core from spinning.
const SHORTEST_FRAME: Duration = Duration::from_millis(3);
const HIDDEN_FRAME: Duration = Duration::from_millis(100);
const SMALLEST: LogicalSize<u16> = LogicalSize::new(320, 240);

pub fn run(shell: Shell) -> Outcome<()> {
    let events = EventLoop::new()
        .map_err(|error| format!("No window can be opened; is there a display? ({error})"))?;
    let mut app =
        App { shell, mixer: Mixer::new(), pads: Gamepads::open(), display: None, failure: None };
    events.run_app(&mut app)?;
    app.failure.map_or(Ok(()), Err)
}

pub fn alert(message: &str) {
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("The game cannot start")
        .set_description(message)
        .show();
}

struct Display {
    window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    renderer: Renderer,
    /// The fullscreen and resolution settings that were last applied.
    mode: Option<(bool, [u16; 2])>,
    view: View,
    pointer: Vec2,
    pointer_hidden: bool,
    has_had_focus: bool,
    /// Scrolling that has not yet come to a notch.
    wheel: f32,
    assets: Assets,
    last_frame: Instant,
    next_frame: Instant,
}

impl Display {
    fn open(events: &ActiveEventLoop, shell: &Shell) -> Outcome<Self> {
        let attributes = Window::default_attributes()
            .with_title(shell.game().about.title.replace(char::is_control, " "))
            .with_inner_size(window_size(shell.settings().resolution))
            .with_min_inner_size(SMALLEST);
        let window = Arc::new(events.create_window(attributes)?);
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
            events.owned_display_handle(),
        ));
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(window.clone()).map_err(GpuError::unusable)?;
        let (gpu, adapter) = pollster::block_on(Gpu::request(&instance, Some(&surface)))?;
        let mut config = surface
            .get_default_config(&adapter, 0, 0)
            .ok_or(GpuError::unusable("it cannot draw in a window"))?;
        let formats = surface.get_capabilities(&adapter).formats;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm]
            .into_iter()
            .find(|format| formats.contains(format));
        config.format = plain.unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let (renderer, now) = (Renderer::new(&gpu, config.format), Instant::now());
        let view = View { scale: 1.0, offset: Vec2::ZERO };
        Ok(Self {
            window,
            instance,
            surface,
            config,
            renderer,
            mode: None,
            view,
            pointer: Vec2::ZERO,
            pointer_hidden: false,
            has_had_focus: false,
            wheel: 0.0,
            assets: Assets::default(),
            last_frame: now,
            next_frame: now,
        })
    }

    fn follow_settings(&mut self, shell: &mut Shell, mixer: &mut Mixer) {
        const ICON_SIDE: u32 = 64;
        if let Some(assets) = shell.take_assets() {
            let (picture, sheet) = assets.decoded(shell.game().icon());
            self.window.set_window_icon(
                Icon::from_rgba(picture.icon(&sheet, ICON_SIDE).into_raw(), ICON_SIDE, ICON_SIDE)
                    .ok(),
            );
            self.window.set_title(&shell.game().about.title.replace(char::is_control, " "));
            self.renderer.set_assets(&assets);
            mixer.set_recordings(assets.recordings.clone());
            self.assets = assets;
        }
        if let Some(scene) = shell.take_photograph() {
            let saved = self.save_photograph(&scene, shell);
            shell.say(saved.unwrap_or_else(|error| error.to_string()));
        }
        if std::mem::replace(&mut self.pointer_hidden, shell.hides_pointer()) != self.pointer_hidden
        {
            self.window.set_cursor_visible(!self.pointer_hidden);
        }
        let (fullscreen, resolution) = (shell.settings().fullscreen, shell.settings().resolution);
        if self.mode.replace((fullscreen, resolution)) != Some((fullscreen, resolution)) {
            self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
            if !fullscreen {
                _ = self.window.request_inner_size(window_size(resolution));
            }
        }
    }

    fn save_photograph(&self, scene: &Scene, shell: &Shell) -> Outcome<String> {
        let mut renderer = Renderer::new(self.renderer.gpu(), FORMAT);
        renderer.set_assets(&self.assets);
        let dirs =
            directories::UserDirs::new().ok_or("there is no home folder to save the picture in")?;
        let folder = dirs.picture_dir().unwrap_or(dirs.home_dir());
        let stem: String = shell
            .game()
            .about
            .title
            .chars()
            .filter(|c| c.is_alphanumeric() || *c == ' ')
            .take(60)
            .collect();
        let path = (1..)
            .map(|number| folder.join(format!("{stem} {number}.png").trim()))
            .find(|path| !path.exists())
            .unwrap_or_default();
        picture::save_png(&renderer.photograph(scene, [1600, 1200])?, &path)?;
        Ok(format!("Saved {}", path.display()))
    }

    /// The next texture to draw in, unless the window cannot be seen just now.
    fn next_texture(&mut self) -> Option<wgpu::SurfaceTexture> {
        let (size, gpu) = (self.window.inner_size(), self.renderer.gpu());
        let size = [size.width, size.height].map(|side| side.min(gpu.largest_side()));
        if size.contains(&0) {
            return None;
        }
        if size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture)
            | CurrentSurfaceTexture::Suboptimal(texture) => return Some(texture),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return None,
            CurrentSurfaceTexture::Lost => {
                self.surface = self.instance.create_surface(self.window.clone()).ok()?
            }
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {}
        }
        // A size that no window has makes the next frame configure the surface again.
        self.config.width = 0;
        None
    }

    fn frame(&mut self, shell: &mut Shell, mixer: &mut Mixer) {
        self.follow_settings(shell, mixer);
        let texture = self.next_texture();
        let now = Instant::now();
        shell.advance(ticks_in(now - self.last_frame), mixer);
        self.last_frame = now;
        self.next_frame = now + if texture.is_some() { SHORTEST_FRAME } else { HIDDEN_FRAME };
        let Some(texture) = texture else { return };
        let scene = shell.scene();
        let framing = Framing::letterbox(&scene, size_of_texture(&texture.texture));
        self.view = framing.view;
        self.renderer.draw(&scene, framing, &texture.texture);
        self.window.pre_present_notify();
        self.renderer.gpu().queue.present(texture);
    }
}

fn window_size([width, height]: [u16; 2]) -> LogicalSize<u16> {
    LogicalSize::new(width.clamp(SMALLEST.width, 7680), height.clamp(SMALLEST.height, 4320))
}

struct App {
    shell: Shell,
    mixer: Mixer,
    pads: Gamepads,
    display: Option<Display>,
    failure: Option<Box<dyn Error>>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Display::open(events, &self.shell) {
            Ok(display) => self.display = Some(display),
            Err(error) => {
                self.failure = Some(error);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(display) = &mut self.display else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => display.frame(&mut self.shell, &mut self.mixer),
            // A new window is told that it has no focus before it is given it.
            WindowEvent::Focused(true) => display.has_had_focus = true,
            WindowEvent::Focused(false) if display.has_had_focus => {
                self.shell.signal(Signal::FocusLost)
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let down = event.state.is_pressed();
                if let (PhysicalKey::Code(code), false) = (event.physical_key, event.repeat) {
                    self.shell.signal(Signal::Key(format_smolstr!("{code:?}"), down));
                }
                if let Some(text) = event.text.filter(|_| down && !event.repeat) {
                    self.shell.signal(Signal::Typed(text.to_string()));
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                display.pointer = vec2(position.x as f32, position.y as f32);
                self.shell.signal(Signal::Pointer(display.view.to_scene(display.pointer)));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                if state.is_pressed() && button == MouseButton::Left {
                    self.shell.signal(Signal::Click(display.view.to_scene(display.pointer)));
                }
                self.shell
                    .signal(Signal::Key(format_smolstr!("Mouse{button:?}"), state.is_pressed()));
            }
            WindowEvent::MouseWheel { delta, .. } => {
                display.wheel += match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 40.0,
                };
                Signal::notch(&mut display.wheel).for_each(|signal| self.shell.signal(signal));
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(display) = &self.display else { return };
        self.pads.changes().into_iter().for_each(|signal| self.shell.signal(signal));
        self.shell.signal(Signal::Stick(self.pads.stick()));
        if self.shell.wants_to_quit() {
            events.exit();
        } else if Instant::now() >= display.next_frame {
            display.window.request_redraw();
            events.set_control_flow(ControlFlow::Wait);
        } else {
            events.set_control_flow(ControlFlow::WaitUntil(display.next_frame));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shell.suspend();
        // A surface must not outlive the connection to the display.
        self.display = None;
    }
}
