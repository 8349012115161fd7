//! Fingers. In play they work the controls on the screen. In a menu, or in a game that is played by
//! pointing, the first that is on no control points and clicks, and a pinch narrows or widens.

use super::respond::Gesture;
use super::{Frontend, Screen};
use crate::input::InputEvent;
use crate::input::controls::Device;
use crate::input::touch::{self, TouchLayout};
use crate::render::View;
use triptych_core::Vec2;
use triptych_core::scene::Scene;
use triptych_core::sim::button::Button;
use triptych_core::sim::input::Input;

/// How far a pinch must go, in the scene's pixels, for one notch.
const NOTCH: f32 = 70.0;

#[derive(Clone, Copy)]
struct Finger {
    id: u64,
    at: Vec2,
    /// Where it came down, if it works the controls.
    came_down: Option<Vec2>,
}

#[derive(Default)]
pub struct Fingers {
    /// In the order in which they came down.
    down: Vec<Finger>,
    /// How far apart two were at the last notch. It stays until all have been lifted.
    pinch: Option<f32>,
}

impl Frontend {
    /// In logical pixels. Controls on the screen are laid out on it.
    pub fn set_window_size(&mut self, size: Vec2) {
        self.window = Some(size);
    }

    /// For a device that is known to be the player's before it has been used.
    pub fn set_device(&mut self, device: Device) {
        if std::mem::replace(&mut self.cx.device, device) != device
            && self.cursor() >= self.menu().rows.len()
        {
            self.screens.respond(Gesture::Point(0), &mut self.cx);
        }
    }

    /// The controls on the screen, while a level is being played with them.
    pub fn touch_layout(&self) -> Option<TouchLayout> {
        let (tuning, run) = (&self.game().tuning, self.cx.run()?);
        let pointer = tuning.kind().info().pointer.as_ref();
        let is_a_gesture = |button: &&Button| {
            pointer.is_some_and(|it| [it.touch, it.pinch_in, it.pinch_out].contains(button))
        };
        let is_used = |button: Button| {
            (tuning.uses(button) || run.world().uses(button)) && !run.world().is_idle(button)
        };
        let buttons = tuning
            .kind()
            .buttons()
            .iter()
            .filter(|it| !is_a_gesture(it))
            .map(|button| (*button, is_used(*button)));
        self.is_on(Screen::Playing).then(|| TouchLayout {
            window: self.window.unwrap_or(run.screen()),
            buttons: buttons.collect(),
        })
    }

    pub(super) fn draw_for_fingers(&self, scene: &mut Scene) {
        if self.cx.device == Device::Touch {
            if let Some(layout) = self.touch_layout() {
                layout.draw(self.cx.held.touched, scene);
            }
            touch::draw_turning_hint(self.window.unwrap_or(scene.size), scene);
        }
    }

    pub(super) fn touch(&mut self, id: u64, at: Option<Vec2>) {
        let (layout, size) = (self.touch_layout(), self.scene_size(&self.menu()));
        let view = View::fit(size, self.window.unwrap_or(size));
        let points = self.game().tuning.kind().info().pointer.is_some();
        let down = &mut self.fingers.down;
        let known = down.iter().position(|finger| finger.id == id);
        let finger = match (known, at, &layout) {
            (Some(index), Some(at), _) => {
                down[index].at = at;
                down[index]
            }
            (Some(index), None, _) => down.remove(index),
            (None, None, _) => return,
            (None, Some(at), Some(layout)) if layout.is_on_pause(view.to_target(at)) => {
                down.push(Finger { id, at, came_down: Some(at) });
                self.cx.held.touched = Input::NONE;
                return self.screens.respond(Gesture::Pause, &mut self.cx);
            }
            (None, Some(at), _) => {
                let is_on_controls = layout
                    .as_ref()
                    .is_some_and(|it| !points || it.is_on_a_button(view.to_target(at)));
                down.push(Finger { id, at, came_down: is_on_controls.then_some(at) });
                down[down.len() - 1]
            }
        };
        let sweeps = self.point(finger.came_down.is_none() && known.is_none());
        let on_controls = self.fingers.down.iter().filter_map(|finger| {
            let [came_down, at] = [finger.came_down?, finger.at].map(|at| view.to_target(at));
            Some(layout.as_ref()?.held_by(came_down, at))
        });
        let held = Vec::from_iter(on_controls);
        let buttons = self.game().tuning.kind().buttons().iter().copied();
        let held = buttons.filter(|it| held.iter().any(|by| by.holds(*it))).collect();
        self.cx.held.touch(held);
        self.cx.held.touched = sweeps.map_or(held, |sweep| held.with(sweep));
    }

    /// Follows the fingers that are on no control. Returns the button that they hold.
    fn point(&mut self, has_landed: bool) -> Option<Button> {
        let pointer = self.game().tuning.kind().info().pointer.as_ref();
        let in_menu = !self.is_on(Screen::Playing);
        let Fingers { down, pinch } = &mut self.fingers;
        let pointing =
            Vec::from_iter(down.iter().filter(|it| it.came_down.is_none()).map(|it| it.at));
        let sweeps = pointer.filter(|_| pointing.len() == 1 && pinch.is_none());
        match pointing[..] {
            [] => *pinch = None,
            [.., at] if in_menu && has_landed => self.click(at),
            [_, ..] if in_menu => {}
            [at] if pinch.is_none() && has_landed => self.click(at),
            [at] if pinch.is_none() => self.take(InputEvent::Pointer(at)),
            [_] => {}
            [first, second, ..] => {
                let apart = first.distance(second);
                let opened = apart - pinch.filter(|_| !has_landed).unwrap_or(apart);
                if let Some(pointer) = pointer.filter(|_| opened.abs() >= NOTCH) {
                    let way = if opened > 0.0 { pointer.pinch_out } else { pointer.pinch_in };
                    self.cx.held.tap(way);
                }
                if has_landed || opened.abs() >= NOTCH {
                    *pinch = Some(apart);
                }
            }
        }
        sweeps.map(|pointer| pointer.touch)
    }

    fn click(&mut self, at: Vec2) {
        self.cx.held.land(at);
        self.take(InputEvent::Click(at));
    }
}
