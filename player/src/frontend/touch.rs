//! Fingers. In a menu, or a game that is played by pointing, the first points and clicks, and a
//! pinch narrows or widens. Any other game gets controls on the screen.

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
    /// Where it came down, unless that was in a menu.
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
        let has_controls = self.is_on(Screen::Playing) && tuning.kind().info().pointer.is_none();
        let is_used = |button: Button| {
            (tuning.uses(button) || run.world().uses(button)) && !run.world().is_idle(button)
        };
        let buttons = tuning.kind().buttons().iter().map(|button| (*button, is_used(*button)));
        has_controls.then(|| TouchLayout {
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
        let (in_play, down) = (self.is_on(Screen::Playing), &mut self.fingers.down);
        let known = down.iter().position(|finger| finger.id == id);
        match (known, at) {
            (Some(index), Some(at)) => down[index].at = at,
            (Some(index), None) => _ = down.remove(index),
            (None, at) => {
                down.extend(at.map(|at| Finger { id, at, came_down: in_play.then_some(at) }))
            }
        }
        let landed = at.filter(|_| known.is_none());
        match self.touch_layout() {
            Some(layout) => self.work_controls(&layout, landed),
            None => self.point(landed.is_some()),
        }
    }

    fn work_controls(&mut self, layout: &TouchLayout, landed: Option<Vec2>) {
        let view = View::fit(self.scene_size(&self.menu()), layout.window);
        if landed.is_some_and(|at| layout.is_on_pause(view.to_target(at))) {
            self.cx.held.touch(Input::NONE);
            self.fingers.down.iter_mut().for_each(|finger| finger.came_down = None);
            return self.screens.respond(Gesture::Pause, &mut self.cx);
        }
        let held = self.fingers.down.iter().filter_map(|finger| {
            Some(layout.held_by(view.to_target(finger.came_down?), view.to_target(finger.at)))
        });
        let held = Vec::from_iter(held);
        let buttons = layout.buttons.iter().map(|(button, _)| *button);
        self.cx.held.touch(buttons.filter(|it| held.iter().any(|by| by.holds(*it))).collect());
    }

    fn point(&mut self, has_landed: bool) {
        let pointer = self.game().tuning.kind().info().pointer.as_ref();
        let in_menu = !self.is_on(Screen::Playing);
        let Fingers { down, pinch } = &mut self.fingers;
        let sweeps = pointer.filter(|_| down.len() == 1 && pinch.is_none());
        self.cx.held.touched = sweeps.map(|pointer| pointer.touch).into_iter().collect();
        match down[..] {
            [] => *pinch = None,
            // The other thumb may still lie where a control was.
            [.., Finger { at, .. }] if in_menu && has_landed => self.click(at),
            [_, ..] if in_menu => {}
            [Finger { at, .. }] if pinch.is_none() && has_landed => self.click(at),
            [Finger { at, .. }] if pinch.is_none() => self.take(InputEvent::Pointer(at)),
            [_] => {}
            [first, second, ..] => {
                let apart = first.at.distance(second.at);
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
    }

    fn click(&mut self, at: Vec2) {
        self.cx.held.land(at);
        self.take(InputEvent::Click(at));
    }
}
