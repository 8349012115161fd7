//! The window: its events, its settings and the pace of its frames.

use crate::display::Display;
use crate::{Outcome, platform};
use std::cell::Cell;
use std::error::Error;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use triptych_core::{Vec2, format_smolstr, vec2};
use triptych_player::IN_A_BROWSER;
use triptych_player::audio::Mixer;
use triptych_player::frontend::Frontend;
use triptych_player::input::gamepad::Gamepads;
use triptych_player::input::{InputEvent, layout};
use triptych_player::logging::OrLog;
use triptych_player::pack::assets::Assets;
use triptych_player::render::{FORMAT, ON_TRIAL_FOR, Renderer, View};
use triptych_player::run::ticks_in;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Icon, Window, WindowId};

/// Where nothing waits for the display, this keeps a core from spinning.
const SHORTEST_FRAME: Duration = Duration::from_millis(3);
const HIDDEN_FRAME: Duration = Duration::from_millis(100);
/// Others are waiting for us, whether or not the system lets us draw.
const LONGEST_ONLINE: Duration = Duration::from_millis(25);
/// How long a graphics driver that has been reset is given to come back.
const LONGEST_RESET: Duration = Duration::from_secs(30);
const SMALLEST: Vec2 = vec2(320.0, 240.0);
const BARS: f32 = 80.0;

pub fn run(mut frontend: Frontend) -> Outcome<()> {
    let events = EventLoop::new()
        .map_err(|error| format!("No window can be opened; is there a display? ({error})"))?;
    if IN_A_BROWSER {
        // A page may fill the screen, or make a sound, only when it is asked to by hand.
        frontend.note_fullscreen(false);
    }
    platform::learn_about_input(&mut frontend);
    let app = App {
        frontend,
        mixer: if IN_A_BROWSER { Mixer::silent() } else { Mixer::new() },
        awaits_sound: IN_A_BROWSER,
        pads: Gamepads::open(),
        proxy: events.create_proxy(),
        window: None,
        display: None,
        opening: None,
        passed_over: 0,
        has_heartbeat: false,
        modifiers: ModifiersState::empty(),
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

/// As large as is asked for, or as fits on the screen with a title bar and a task bar.
fn window_size([width, height]: [u16; 2], screen: Option<MonitorHandle>) -> LogicalSize<f32> {
    let wanted = vec2(width.into(), height.into()).clamp(SMALLEST, vec2(7680.0, 4320.0));
    let screen = screen.map(|screen| screen.size().to_logical(screen.scale_factor()));
    let room = screen.map_or(wanted, |size| vec2(size.width, size.height - BARS));
    let size = (wanted * (room / wanted).min_element().min(1.0)).max(SMALLEST).round();
    LogicalSize::new(size.x, size.y)
}

pub struct App {
    frontend: Frontend,
    mixer: Mixer,
    awaits_sound: bool,
    pads: Gamepads,
    proxy: EventLoopProxy<()>,
    window: Option<Arc<Window>>,
    display: Option<Display>,
    /// Where a display that is on its way will be put.
    opening: Option<Rc<Cell<Option<Outcome<Display>>>>>,
    /// How many devices have been lost as soon as they were used.
    passed_over: usize,
    has_heartbeat: bool,
    modifiers: ModifiersState,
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

    fn open_window(&mut self, events: &ActiveEventLoop) {
        (self.mode, self.pointer_hidden, self.has_had_focus) = Default::default();
        let screen = events.primary_monitor().or(events.available_monitors().next());
        let attributes = Window::default_attributes()
            .with_title(self.title())
            .with_inner_size(window_size(self.frontend.settings().resolution, screen))
            .with_min_inner_size(LogicalSize::new(SMALLEST.x, SMALLEST.y));
        match events.create_window(platform::place_window(attributes)).map(Arc::new) {
            Ok(window) => {
                self.window = Some(window.clone());
                if self.lost_at.is_some() {
                    self.name_window(&window);
                }
                self.open_display(events, window);
            }
            Err(error) => self.fail(events, error.into()),
        }
    }

    fn open_display(&mut self, events: &ActiveEventLoop, window: Arc<Window>) {
        let (proxy, connection) = (self.proxy.clone(), events.owned_display_handle());
        let (slot, passed_over) = (self.opening.insert(Rc::default()).clone(), self.passed_over);
        platform::spawn(async move {
            slot.set(Some(Display::open(window, connection, passed_over).await));
            proxy.send_event(()).or_debug("the display was opened too late");
        });
    }

    fn take_display(&mut self, events: &ActiveEventLoop) {
        let Some(opened) = self.opening.as_ref().and_then(|slot| slot.take()) else { return };
        self.opening = None;
        match opened {
            Ok(display) => self.display.insert(display).renderer.set_assets(&self.assets),
            Err(error) if self.lost_at.is_some_and(|then| then.elapsed() < LONGEST_RESET) => {
                log::warn!("the display is not back yet: {error}");
                self.next_frame = Instant::now() + HIDDEN_FRAME
            }
            Err(error) => self.fail(events, error),
        }
    }

    fn name_window(&self, window: &Window) {
        const ICON_SIDE: u32 = 64;
        let (picture, sheet) = self.assets.decoded(self.frontend.game().icon());
        let icon =
            Icon::from_rgba(picture.icon(&sheet, ICON_SIDE).into_raw(), ICON_SIDE, ICON_SIDE);
        window.set_window_icon(icon.or_warn("the window has no icon"));
        window.set_title(&self.title());
    }

    fn follow_settings(&mut self, window: &Window) {
        if let Some(assets) = self.frontend.take_assets() {
            if let Some(display) = &mut self.display {
                display.renderer.set_assets(&assets);
            }
            self.mixer.set_recordings(assets.recordings.clone());
            self.assets = assets;
            self.name_window(window);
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
                _ = window.request_inner_size(window_size(resolution, window.current_monitor()));
            }
        }
    }

    fn advance(&mut self) {
        let passed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        self.frontend.advance(ticks_in(passed), &mut self.mixer);
    }

    fn frame(&mut self, events: &ActiveEventLoop, window: Arc<Window>) {
        if let Some(lost) = self.display.take_if(|display| display.is_lost()) {
            self.passed_over += usize::from(lost.opened_at.elapsed() < ON_TRIAL_FOR);
            self.lost_at = Some(Instant::now());
            self.frontend.handle_event(InputEvent::FocusLost);
            // wgpu panics on dropping a surface whose last frame was lost, and a window can have
            // only one. So both are left behind.
            std::mem::forget(lost);
            if !IN_A_BROWSER {
                window.set_visible(false);
                return self.open_window(events);
            }
        }
        if self.display.is_none() && self.opening.is_none() {
            return self.open_display(events, window);
        }
        self.follow_settings(&window);
        let size = window.inner_size().to_logical(window.scale_factor());
        self.frontend.set_window_size(vec2(size.width, size.height));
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

    fn key(&mut self, event: KeyEvent) {
        let down = event.state.is_pressed();
        // AltGr types signs, and Windows reports it as Ctrl with Alt.
        let is_shortcut = (self.modifiers.control_key() && !self.modifiers.alt_key())
            || self.modifiers.super_key();
        let typed = if let Key::Character(text) = &event.logical_key { text.as_str() } else { "" };
        if is_shortcut && down && typed.eq_ignore_ascii_case("v") {
            return self.paste(platform::clipboard_text());
        }
        match (event.physical_key, event.repeat) {
            (PhysicalKey::Code(code), false) => {
                let key = format_smolstr!("{code:?}");
                if self.modifiers.is_empty() {
                    layout::learn(&key, typed);
                }
                self.frontend.handle_event(InputEvent::Key(key, down))
            }
            (PhysicalKey::Code(KeyCode::Backspace), true) => {
                self.frontend.handle_event(InputEvent::Erase)
            }
            _ => {}
        }
        if let Some(text) = event.text.filter(|_| down && !event.repeat && !is_shortcut) {
            self.frontend.handle_event(InputEvent::Typed(text.to_string()));
        }
    }

    fn paste(&mut self, text: Option<String>) {
        if let Some(line) = text.as_ref().and_then(|text| text.trim().lines().next()) {
            self.frontend.handle_event(InputEvent::Typed(line.chars().take(200).collect()));
        }
    }

    fn read_pads(&mut self) {
        for signal in self.pads.changes() {
            self.wake_sound();
            self.frontend.handle_event(signal);
        }
        self.frontend.handle_event(InputEvent::Stick(self.pads.stick()));
    }

    fn wake_sound(&mut self) {
        if std::mem::take(&mut self.awaits_sound) {
            self.mixer = Mixer::new();
            self.mixer.set_recordings(self.assets.recordings.clone());
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            self.open_window(events);
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        self.take_display(events);
        if self.frontend.is_online() && self.last_frame.elapsed() >= LONGEST_ONLINE {
            self.read_pads();
            self.advance();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone().filter(|window| window.id() == id) else { return };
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
                self.frontend.handle_event(InputEvent::FocusLost)
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.wake_sound();
                self.key(event);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = vec2(position.x as f32, position.y as f32);
                self.frontend.handle_event(InputEvent::Pointer(self.in_scene(position)));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.wake_sound();
                if state.is_pressed() && button == MouseButton::Left {
                    self.frontend.handle_event(InputEvent::Click(self.view.to_scene(self.pointer)));
                }
                self.frontend.handle_event(InputEvent::Key(
                    format_smolstr!("Mouse{button:?}"),
                    state.is_pressed(),
                ));
            }
            WindowEvent::Touch(touch) => {
                let is_down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
                self.frontend.handle_event(InputEvent::Touch(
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
                InputEvent::notch(&mut self.wheel)
                    .for_each(|signal| self.frontend.handle_event(signal));
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(window) = self.window.clone().filter(|_| self.opening.is_none()) else { return };
        self.read_pads();
        self.paste(platform::pasted_text());
        if self.frontend.wants_to_quit() {
            return events.exit();
        }
        if self.frontend.is_online() && !std::mem::replace(&mut self.has_heartbeat, true) {
            platform::start_heartbeat(self.proxy.clone(), LONGEST_ONLINE / 2);
        }
        // A browser paces frames by itself.
        let is_due = IN_A_BROWSER || Instant::now() >= self.next_frame;
        if is_due {
            window.request_redraw();
        }
        events.set_control_flow(match is_due {
            true => ControlFlow::Wait,
            false => ControlFlow::WaitUntil(self.next_frame),
        });
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.frontend.handle_event(InputEvent::FocusLost);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.frontend.suspend();
        // A surface must not outlive the connection to the display.
        (self.display, self.window) = (None, None);
    }
}
