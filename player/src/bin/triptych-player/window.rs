//! The window: its events, its settings and the pace of its frames.

use crate::display::Display;
use crate::{Outcome, platform};
use std::error::Error;
use std::sync::Arc;
use std::time::Duration;
use triptych_core::{Vec2, format_smolstr, vec2};
use triptych_player::IN_A_BROWSER;
use triptych_player::audio::Mixer;
use triptych_player::frontend::Frontend;
use triptych_player::input::InputEvent;
use triptych_player::input::gamepad::Gamepads;
use triptych_player::logging::OrLog;
use triptych_player::pack::assets::Assets;
use triptych_player::render::{FORMAT, Renderer, View};
use triptych_player::run::ticks_in;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::{MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Fullscreen, Icon, Window, WindowId};

/// Where nothing waits for the display, this keeps a core from spinning.
const SHORTEST_FRAME: Duration = Duration::from_millis(3);
const HIDDEN_FRAME: Duration = Duration::from_millis(100);
/// Others are waiting for us, whether or not the system lets us draw.
const LONGEST_ONLINE: Duration = Duration::from_millis(25);
/// How long a graphics driver that has been reset is given to come back.
const LONGEST_RESET: Duration = Duration::from_secs(30);
const SMALLEST: LogicalSize<u16> = LogicalSize::new(320, 240);

/// A display takes a while to open, and arrives as an event.
pub type Opened = Outcome<Display>;

pub fn run(mut frontend: Frontend) -> Outcome<()> {
    let events = EventLoop::with_user_event()
        .build()
        .map_err(|error| format!("No window can be opened; is there a display? ({error})"))?;
    if IN_A_BROWSER {
        // A page may fill the screen, or make a sound, only when it is asked to by hand.
        frontend.note_fullscreen(false);
    }
    let app = App {
        frontend,
        mixer: if IN_A_BROWSER { Mixer::silent() } else { Mixer::new() },
        awaits_sound: IN_A_BROWSER,
        pads: Gamepads::open(),
        proxy: events.create_proxy(),
        window: None,
        display: None,
        is_opening: false,
        lost_at: None,
        failure: None,
        assets: Assets::default(),
        mode: None,
        view: View { scale: 1.0, offset: Vec2::ZERO },
        pointer: Vec2::ZERO,
        pointer_hidden: false,
        has_had_focus: false,
        wheel: 0.0,
        last_frame: Instant::now(),
        next_frame: Instant::now(),
    };
    platform::run(events, app)
}

fn window_size([width, height]: [u16; 2]) -> LogicalSize<u16> {
    LogicalSize::new(width.clamp(SMALLEST.width, 7680), height.clamp(SMALLEST.height, 4320))
}

pub struct App {
    frontend: Frontend,
    mixer: Mixer,
    awaits_sound: bool,
    pads: Gamepads,
    proxy: EventLoopProxy<Opened>,
    window: Option<Arc<Window>>,
    display: Option<Display>,
    /// Whether a display is on its way.
    is_opening: bool,
    /// When the graphics device was last lost.
    lost_at: Option<Instant>,
    pub failure: Option<Box<dyn Error>>,
    assets: Assets,
    /// The fullscreen and resolution settings that were last applied.
    mode: Option<(bool, [u16; 2])>,
    view: View,
    pointer: Vec2,
    pointer_hidden: bool,
    has_had_focus: bool,
    /// Scrolling that has not yet come to a notch.
    wheel: f32,
    last_frame: Instant,
    next_frame: Instant,
}

impl App {
    fn title(&self) -> String {
        self.frontend.game().about.title.replace(char::is_control, " ")
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: Box<dyn Error>) {
        if IN_A_BROWSER {
            platform::alert(&error.to_string());
        }
        self.failure = Some(error);
        events.exit();
    }

    fn open_display(&mut self, events: &ActiveEventLoop, window: Arc<Window>) {
        let (proxy, connection) = (self.proxy.clone(), events.owned_display_handle());
        self.is_opening = true;
        platform::spawn(async move {
            let opened = Display::open(window, connection).await;
            proxy.send_event(opened).or_debug("the display was opened too late");
        });
    }

    fn follow_settings(&mut self, window: &Window) {
        const ICON_SIDE: u32 = 64;
        if let Some(assets) = self.frontend.take_assets() {
            let (picture, sheet) = assets.decoded(self.frontend.game().icon());
            let icon =
                Icon::from_rgba(picture.icon(&sheet, ICON_SIDE).into_raw(), ICON_SIDE, ICON_SIDE);
            window.set_window_icon(icon.or_warn("the window has no icon"));
            window.set_title(&self.title());
            if let Some(display) = &mut self.display {
                display.renderer.set_assets(&assets);
            }
            self.mixer.set_recordings(assets.recordings.clone());
            self.assets = assets;
        }
        if let Some((scene, display)) = self.frontend.take_photograph().zip(self.display.as_ref()) {
            let mut renderer = Renderer::new(display.renderer.gpu(), FORMAT);
            renderer.set_assets(&self.assets);
            let name: String = self
                .title()
                .chars()
                .filter(|c| c.is_alphanumeric() || *c == ' ')
                .take(60)
                .collect();
            let kept = platform::keep_picture(renderer, &scene, &name);
            self.frontend.say(kept.unwrap_or_else(|error| error.to_string()));
        }
        if std::mem::replace(&mut self.pointer_hidden, self.frontend.hides_pointer())
            != self.pointer_hidden
        {
            window.set_cursor_visible(!self.pointer_hidden);
        }
        let (fullscreen, resolution) =
            (self.frontend.settings().fullscreen, self.frontend.settings().resolution);
        if self.mode.replace((fullscreen, resolution)) != Some((fullscreen, resolution)) {
            if fullscreen != window.fullscreen().is_some() {
                window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
            }
            if !fullscreen && !IN_A_BROWSER {
                _ = window.request_inner_size(window_size(resolution));
            }
        }
    }

    fn advance(&mut self) {
        let passed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        self.frontend.advance(ticks_in(passed), &mut self.mixer);
    }

    fn frame(&mut self, events: &ActiveEventLoop, window: Arc<Window>) {
        if self.display.take_if(|display| display.is_lost()).is_some() {
            self.lost_at = Some(Instant::now());
            self.frontend.signal(InputEvent::FocusLost);
        }
        if self.display.is_none() && !self.is_opening {
            return self.open_display(events, window);
        }
        self.follow_settings(&window);
        let texture = self.display.as_mut().and_then(Display::next_texture);
        self.advance();
        self.next_frame =
            self.last_frame + if texture.is_some() { SHORTEST_FRAME } else { HIDDEN_FRAME };
        if let Some((display, texture)) = self.display.as_mut().zip(texture) {
            self.view = display.show(&self.frontend.scene(), texture);
        }
    }

    fn in_scene(&self, at: PhysicalPosition<f64>) -> Vec2 {
        self.view.to_scene(vec2(at.x as f32, at.y as f32))
    }

    fn wake_sound(&mut self) {
        if std::mem::take(&mut self.awaits_sound) {
            self.mixer = Mixer::new();
            self.mixer.set_recordings(self.assets.recordings.clone());
        }
    }
}

impl ApplicationHandler<Opened> for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_some() {
            return;
        }
        let attributes = Window::default_attributes()
            .with_title(self.title())
            .with_inner_size(window_size(self.frontend.settings().resolution))
            .with_min_inner_size(SMALLEST);
        match events.create_window(platform::place_window(attributes)).map(Arc::new) {
            Ok(window) => {
                self.window = Some(window.clone());
                self.open_display(events, window);
            }
            Err(error) => self.fail(events, error.into()),
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, opened: Opened) {
        self.is_opening = false;
        match opened {
            Ok(display) => self.display.insert(display).renderer.set_assets(&self.assets),
            Err(error) if self.lost_at.is_some_and(|then| then.elapsed() < LONGEST_RESET) => {
                log::warn!("the display is not back yet: {error}");
                self.next_frame = Instant::now() + HIDDEN_FRAME
            }
            Err(error) => self.fail(events, error),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone() else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => self.frame(events, window),
            // A browser leaves fullscreen by its own key.
            WindowEvent::Resized(_) if IN_A_BROWSER => {
                self.frontend.note_fullscreen(window.fullscreen().is_some())
            }
            // A new window is told that it has no focus before it is given it.
            WindowEvent::Focused(true) => self.has_had_focus = true,
            WindowEvent::Focused(false) | WindowEvent::Occluded(true) if self.has_had_focus => {
                self.frontend.signal(InputEvent::FocusLost)
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let down = event.state.is_pressed();
                match (event.physical_key, event.repeat) {
                    (PhysicalKey::Code(code), false) => {
                        self.frontend.signal(InputEvent::Key(format_smolstr!("{code:?}"), down))
                    }
                    (PhysicalKey::Code(KeyCode::Backspace), true) => {
                        self.frontend.signal(InputEvent::Erase)
                    }
                    _ => {}
                }
                if let Some(text) = event.text.filter(|_| down && !event.repeat) {
                    self.frontend.signal(InputEvent::Typed(text.to_string()));
                    self.wake_sound();
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = vec2(position.x as f32, position.y as f32);
                self.frontend.signal(InputEvent::Pointer(self.in_scene(position)));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                if state.is_pressed() && button == MouseButton::Left {
                    self.frontend.signal(InputEvent::Click(self.view.to_scene(self.pointer)));
                    self.wake_sound();
                }
                self.frontend.signal(InputEvent::Key(
                    format_smolstr!("Mouse{button:?}"),
                    state.is_pressed(),
                ));
            }
            WindowEvent::Touch(touch) => {
                let is_down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
                self.frontend.signal(InputEvent::Touch(
                    touch.id,
                    is_down.then(|| self.in_scene(touch.location)),
                ));
                if touch.phase == TouchPhase::Ended {
                    self.wake_sound();
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel += match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 40.0,
                };
                InputEvent::notch(&mut self.wheel).for_each(|signal| self.frontend.signal(signal));
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(window) = self.window.clone().filter(|_| !self.is_opening) else { return };
        self.pads.changes().into_iter().for_each(|signal| self.frontend.signal(signal));
        self.frontend.signal(InputEvent::Stick(self.pads.stick()));
        if self.frontend.wants_to_quit() {
            return events.exit();
        }
        let is_online = self.frontend.is_online();
        if is_online && self.last_frame.elapsed() >= LONGEST_ONLINE {
            self.advance();
        }
        // A browser paces frames by itself.
        let is_due = IN_A_BROWSER || Instant::now() >= self.next_frame;
        if is_due {
            window.request_redraw();
        }
        let wakes = [
            (!is_due).then_some(self.next_frame),
            is_online.then(|| self.last_frame + LONGEST_ONLINE),
        ];
        events.set_control_flow(
            wakes.into_iter().flatten().min().map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
        );
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.frontend.signal(InputEvent::FocusLost);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.frontend.suspend();
        // A surface must not outlive the connection to the display.
        (self.display, self.window) = (None, None);
    }
}
