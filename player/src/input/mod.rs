//! Keys and gamepads.

pub mod controls;
pub mod couch;
mod event;
pub mod gamepad;

pub use event::InputEvent;
