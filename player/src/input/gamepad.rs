//! Gamepads, reported as keys going down and up.

use crate::input::InputEvent;
use crate::input::controls::Key;
use crate::logging::OrLog;
use gilrs::{Axis, Button, Event, EventType, Gamepad, Gilrs, GilrsBuilder};
use std::collections::BTreeSet;

const BUTTONS: [(Button, &str); 13] = [
    (Button::South, "PadSouth"),
    (Button::East, "PadEast"),
    (Button::West, "PadWest"),
    (Button::North, "PadNorth"),
    (Button::LeftTrigger, "PadL1"),
    (Button::LeftTrigger2, "PadL2"),
    (Button::RightTrigger, "PadR1"),
    (Button::RightTrigger2, "PadR2"),
    (Button::Start, "PadStart"),
    (Button::DPadUp, "PadUp"),
    (Button::DPadDown, "PadDown"),
    (Button::DPadLeft, "PadLeft"),
    (Button::DPadRight, "PadRight"),
];
const LEANS: [(Axis, f32, &str); 4] = [
    (Axis::LeftStickY, 1.0, "PadUp"),
    (Axis::LeftStickY, -1.0, "PadDown"),
    (Axis::LeftStickX, -1.0, "PadLeft"),
    (Axis::LeftStickX, 1.0, "PadRight"),
];
/// A stick presses further out than it releases, so that it does not chatter.
const PRESSES_AT: f32 = 0.5;
const RELEASES_AT: f32 = 0.35;

pub struct Gamepads {
    /// Absent where the system has no gamepad support.
    gilrs: Option<Gilrs>,
    /// Each with the number of its pad.
    down: BTreeSet<(usize, &'static str)>,
}

impl Gamepads {
    /// Open them once: gilrs starts a thread that outlives it.
    pub fn open() -> Self {
        // Force feedback would be another, which wakes twenty times a second.
        Self {
            gilrs: GilrsBuilder::new()
                .with_force_feedback(false)
                .build()
                .or_warn("there will be no gamepads"),
            down: BTreeSet::new(),
        }
    }

    /// How far the left sticks lean, with `y` growing downward.
    pub fn stick(&self) -> triptych_core::Vec2 {
        let lean = |(_, pad): (_, Gamepad)| {
            triptych_core::vec2(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY))
        };
        self.gilrs
            .iter()
            .flat_map(Gilrs::gamepads)
            .map(lean)
            .sum::<triptych_core::Vec2>()
            .clamp_length_max(1.0)
    }

    /// What has gone down or up since the last call. Unplugging a pad releases its buttons,
    /// and pauses as losing focus does.
    pub fn changes(&mut self) -> Vec<InputEvent> {
        let mut changes = Vec::new();
        let Some(gilrs) = &mut self.gilrs else { return changes };
        while let Some(Event { event, .. }) = gilrs.next_event() {
            let now: BTreeSet<_> =
                gilrs.gamepads().flat_map(|(_, pad)| held(pad, &self.down)).collect();
            changes.extend(now.symmetric_difference(&self.down).map(|button| {
                InputEvent::Pad(button.0, Key::new_static(button.1), now.contains(button))
            }));
            self.down = now;
            if event == EventType::Disconnected {
                changes.push(InputEvent::FocusLost);
            }
        }
        changes
    }
}

fn held(pad: Gamepad, before: &BTreeSet<(usize, &'static str)>) -> Vec<(usize, &'static str)> {
    let number = usize::from(pad.id());
    let buttons =
        BUTTONS.into_iter().filter(|(button, _)| pad.is_pressed(*button)).map(|(_, key)| key);
    let leans = LEANS.into_iter().filter(|(axis, sign, key)| {
        pad.value(*axis) * sign
            > if before.contains(&(number, key)) { RELEASES_AT } else { PRESSES_AT }
    });
    buttons.chain(leans.map(|(.., key)| key)).map(|key| (number, key)).collect()
}
