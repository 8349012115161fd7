//! egui's events and the gamepads', as the player's signals.

use crate::services::graphics::within;
use egui::{Event, Key, PointerButton, Rect, Ui};
use triptych_core::format_smolstr;
use triptych_player::input::InputEvent;
use triptych_player::input::controls;
use triptych_player::input::gamepad::Gamepads;
use triptych_player::render::View;

#[derive(Default)]
pub struct Listener {
    /// Where the scene was last shown.
    pub view: Option<View>,
    wheel: f32,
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
    pub fn signals(&mut self, ui: &Ui, rect: Rect, pads: &mut Gamepads) -> Vec<InputEvent> {
        let (view, mut signals) = (self.view, Vec::new());
        let in_scene = |pos: egui::Pos2| {
            Some(view.filter(|_| rect.contains(pos))?.to_scene(within(rect, pos)))
        };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, physical_key, pressed, repeat: false, .. } => {
                    signals.push(InputEvent::Key(key_name(physical_key.unwrap_or(key)), pressed))
                }
                Event::Text(text) => signals.push(InputEvent::Typed(text)),
                Event::PointerMoved(pos) => signals.extend(in_scene(pos).map(InputEvent::Pointer)),
                Event::PointerButton { pos, button, pressed, .. }
                    if rect.contains(pos) || !pressed =>
                {
                    signals.extend(
                        in_scene(pos)
                            .filter(|_| pressed && button == PointerButton::Primary)
                            .map(InputEvent::Click),
                    );
                    let key =
                        if button == PointerButton::Secondary { "MouseRight" } else { "MouseLeft" };
                    signals.push(InputEvent::Key(key.into(), pressed));
                }
                Event::MouseWheel { unit, delta, .. } => {
                    self.wheel +=
                        if unit == egui::MouseWheelUnit::Point { delta.y / 40.0 } else { delta.y }
                }
                Event::WindowFocused(false) => signals.push(InputEvent::FocusLost),
                _ => {}
            }
        }
        signals.extend(InputEvent::notch(&mut self.wheel).chain([InputEvent::Stick(pads.stick())]));
        // What was done to a pad before play began is not for the game.
        signals.extend(pads.changes().into_iter().filter(|_| view.is_some()));
        signals
    }
}
