//! Fingers: the first points, clicks and sweeps, and a pinch narrows or widens the broom.

use super::Frontend;
use crate::input::InputEvent;
use triptych_core::Vec2;

/// How far a pinch must go, in the scene's pixels, for one notch.
const NOTCH: f32 = 70.0;

#[derive(Default)]
pub struct Fingers {
    /// In the order in which they came down.
    down: Vec<(u64, Vec2)>,
    /// How far apart two were at the last notch. It stays until all have been lifted.
    pinch: Option<f32>,
}

impl Frontend {
    pub(super) fn touch(&mut self, finger: u64, at: Option<Vec2>) {
        let Fingers { down, pinch } = &mut self.fingers;
        let known = down.iter().position(|(id, _)| *id == finger);
        match (known, at) {
            (Some(index), Some(at)) => down[index].1 = at,
            (Some(index), None) => _ = down.remove(index),
            (None, at) => down.extend(at.map(|at| (finger, at))),
        }
        self.cx.held.touching = down.len() == 1 && pinch.is_none();
        match down[..] {
            [] => *pinch = None,
            [(_, at)] if pinch.is_none() => {
                self.signal(InputEvent::Pointer(at));
                if known.is_none() {
                    self.cx.held.land(at);
                    self.signal(InputEvent::Click(at));
                }
            }
            [_] => {}
            [(_, first), (_, second), ..] => {
                let apart = first.distance(second);
                let opened = apart - pinch.filter(|_| known.is_some()).unwrap_or(apart);
                if let Some(pointer) = &self.cx.game().tuning.kind().info().pointer
                    && opened.abs() >= NOTCH
                {
                    self.cx.held.tap(if opened > 0.0 {
                        pointer.pinch_out
                    } else {
                        pointer.pinch_in
                    });
                }
                if known.is_none() || opened.abs() >= NOTCH {
                    *pinch = Some(apart);
                }
            }
        }
    }
}
