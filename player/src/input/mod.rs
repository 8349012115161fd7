//! Keys and gamepads.

pub mod controls;
pub mod gamepad;
