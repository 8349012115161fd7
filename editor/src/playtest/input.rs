//! egui's events and the gamepads', as the player's `InputEvent`s.

use crate::services::graphics::within;
use egui::{Event, Key, PointerButton, Rect, TouchPhase, Ui};
use std::time::Duration;
use triptych_core::format_smolstr;
use triptych_player::input::InputEvent;
use triptych_player::input::gamepad::Gamepads;
use triptych_player::input::{controls, layout};
use triptych_player::render::View;
use triptych_player::run::ticks_in;

#[derive(Default)]
pub struct Listener {
    /// Where the scene was last shown.
    pub view: Option<View>,
    wheel: f32,
    /// Otherwise a finger counts as the mouse.
    has_fingers: bool,
    last_frame: Option<f64>,
}

/// The name that the player gives the key in this position.
fn key_name(key: Key) -> controls::Key {
    let name = format_smolstr!("{key:?}");
    match name.strip_prefix("Num") {
        Some(digit) => format_smolstr!("Digit{digit}"),
        None if name.len() == 1 => format_smolstr!("Key{name}"),
        None => name,
    }
}

impl Listener {
    /// The ticks since it was last asked.
    pub fn ticks_passed(&mut self, ui: &Ui) -> f32 {
        let now = ui.ctx().time();
        let passed = now - self.last_frame.replace(now).unwrap_or(now);
        ticks_in(Duration::from_secs_f64(passed.max(0.0)))
    }

    pub fn with_fingers() -> Self {
        Self { has_fingers: true, ..Self::default() }
    }

    pub fn input_events(&mut self, ui: &Ui, rect: Rect, pads: &mut Gamepads) -> Vec<InputEvent> {
        let (view, mut input_events) = (self.view, Vec::new());
        let in_scene = |pos: egui::Pos2| {
            Some(view.filter(|_| rect.contains(pos))?.to_scene(within(rect, pos)))
        };
        let events = ui.input(|input| input.events.clone());
        // egui reports the first finger as the mouse too.
        let is_touched =
            self.has_fingers && events.iter().any(|it| matches!(it, Event::Touch { .. }));
        for event in events {
            match event {
                Event::Key { key, physical_key, pressed, repeat: false, modifiers } => {
                    let position = key_name(physical_key.unwrap_or(key));
                    if modifiers.is_none() && physical_key != Some(key) {
                        layout::learn(&position, key.symbol_or_name());
                    }
                    input_events.push(InputEvent::Key(position, pressed))
                }
                Event::Touch { id, phase, pos, .. } if is_touched => {
                    let is_down = matches!(phase, TouchPhase::Start | TouchPhase::Move);
                    input_events.push(InputEvent::Touch(id.0, in_scene(pos).filter(|_| is_down)))
                }
                Event::PointerMoved(_) | Event::PointerButton { .. } if is_touched => {}
                Event::Text(text) => input_events.push(InputEvent::Typed(text)),
                Event::PointerMoved(pos) => {
                    input_events.extend(in_scene(pos).map(InputEvent::Pointer))
                }
                Event::PointerButton { pos, button, pressed, .. }
                    if rect.contains(pos) || !pressed =>
                {
                    input_events.extend(
                        in_scene(pos)
                            .filter(|_| pressed && button == PointerButton::Primary)
                            .map(InputEvent::Click),
                    );
                    let key = match button {
                        PointerButton::Primary => "MouseLeft",
                        PointerButton::Secondary => "MouseRight",
                        PointerButton::Middle => "MouseMiddle",
                        PointerButton::Extra1 => "MouseBack",
                        PointerButton::Extra2 => "MouseForward",
                    };
                    input_events.push(InputEvent::Key(key.into(), pressed));
                }
                Event::MouseWheel { unit, delta, .. } => {
                    self.wheel +=
                        if unit == egui::MouseWheelUnit::Point { delta.y / 40.0 } else { delta.y }
                }
                Event::WindowFocused(false) => input_events.push(InputEvent::FocusLost),
                _ => {}
            }
        }
        input_events
            .extend(InputEvent::notch(&mut self.wheel).chain([InputEvent::Stick(pads.stick())]));
        // What was done to a pad before play began is not for the game.
        input_events.extend(pads.changes().into_iter().filter(|_| view.is_some()));
        input_events
    }
}
