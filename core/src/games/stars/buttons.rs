//! The star game's buttons.

use crate::sim::button::Button;

pub const SWEEP: Button = Button::new("Sweep", 'S', &["MouseLeft", "PadSouth"]);
pub const SPELL: Button = Button::new("Spell", 'C', &["MouseRight", "Space", "PadEast"]);
pub const BELL: Button = Button::new("Bell", 'B', &["KeyS", "PadWest"]);
pub const GRAVITY: Button = Button::new("Gravity", 'G', &["KeyD", "PadNorth"]);
pub const LANTERN: Button = Button::new("Lantern", 'T', &["KeyA", "PadR2"]);
pub const NARROW: Button = Button::new("Narrow", 'N', &["WheelDown", "KeyQ", "PadL1"]);
pub const WIDEN: Button = Button::new("Widen", 'W', &["WheelUp", "KeyE", "PadR1"]);
