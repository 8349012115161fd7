//! Keys and gamepads.

pub mod controls;
pub mod couch;
mod event;
pub mod gamepad;
pub mod layout;
pub mod touch;

pub use event::InputEvent;
