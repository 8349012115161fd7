//! From a window's events to the keys that are held, and to gestures on the screen that is shown.

use super::menu::AREA;
use super::respond::Gesture;
use super::{Frontend, Screen, draw};
use crate::input::InputEvent;
use crate::render::View;
use triptych_core::Vec2;

impl Frontend {
    pub fn handle_event(&mut self, event: InputEvent) {
        // Menus are laid out for the device, and this event was aimed at the one that was seen.
        let device = event.device();
        self.take(event);
        device.into_iter().for_each(|device| self.set_device(device));
    }

    pub(super) fn take(&mut self, event: InputEvent) {
        if !self.screens.intercept(&event, &mut self.cx)
            && let Some(gesture) = self.read(event)
        {
            self.screens.respond(gesture, &mut self.cx);
        }
        self.settle();
    }

    /// Takes note of an event, and returns what it means to the screen.
    fn read(&mut self, event: InputEvent) -> Option<Gesture> {
        let (is_too_early, is_playing) = (self.is_too_early(&event), self.is_on(Screen::Playing));
        let held = &mut self.cx.held;
        match event {
            InputEvent::Key(key, down) | InputEvent::Pad(_, key, down) => {
                held.set(&key, down);
                (down && !is_too_early).then_some(Gesture::Press(key))
            }
            InputEvent::Pointer(at) => {
                // A window that opens under a resting pointer should not have Quit chosen by it.
                let has_moved = held.pointer.replace(at).is_some_and(|old| old != at);
                let (row, _) = (has_moved && !is_too_early).then(|| self.row_under(at))??;
                Some(Gesture::Point(row))
            }
            _ if is_too_early => None,
            InputEvent::Typed(text) => {
                (!text.contains(char::is_control)).then_some(Gesture::Type(text))
            }
            InputEvent::Erase => Some(Gesture::Erase),
            InputEvent::Touch(finger, at) => {
                self.touch(finger, at);
                None
            }
            InputEvent::Stick(lean) => {
                held.stick = lean;
                None
            }
            InputEvent::Click(at) if !is_playing => Some(Gesture::Click(self.row_under(at))),
            InputEvent::Click(at) if self.is_on_pause_button(at) => {
                Some(Gesture::Press("Escape".into()))
            }
            InputEvent::Click(at) => {
                let button = self.run()?.world().button_at(at)?;
                self.cx.held.tap(button);
                None
            }
            InputEvent::FocusLost => {
                (self.cx.held, self.fingers) = Default::default();
                (is_playing && !self.is_online()).then_some(Gesture::Pause)
            }
        }
    }

    fn is_on_pause_button(&self, at: Vec2) -> bool {
        self.screens.pause_button().is_some_and(|button| button.contains(at))
    }

    /// Whether the game draws something of its own where the pointer is.
    pub fn hides_pointer(&self) -> bool {
        self.is_on(Screen::Playing)
            && self.game().tuning.kind().info().pointer.is_some()
            && !self.cx.held.pointer.is_some_and(|at| self.is_on_pause_button(at))
    }

    /// The row at a point, and which way a click there would step its value.
    fn row_under(&self, at: Vec2) -> Option<(usize, i32)> {
        let menu = self.menu();
        let at = View::fit(AREA, self.scene_size(&menu)).to_scene(at);
        let rows = menu.rows.iter().enumerate().filter(|(_, row)| row.enabled);
        let mut rects =
            rows.filter_map(|(index, _)| Some((index, menu.rect(index, self.cursor())?)));
        let (index, rect) = rects.find(|(_, rect)| rect.contains(at))?;
        let value = draw::value_area(rect);
        Some((index, if value.contains(at) && at.x < value.centre().x { -1 } else { 1 }))
    }
}
