//! Triptych's files and simulation: a game is a pure function of its level, setup and inputs.
//!
//! Nothing here touches a GPU, window, clock, file system or socket.

#[macro_use]
pub mod schema;

pub mod art;
pub mod base;
pub mod games;
pub mod model;
pub mod scene;
pub mod sim;

pub use glam::{Affine2, IVec2, Vec2, ivec2, vec2};
pub use smol_str::{SmolStr, format_smolstr};

// Here the tuning and the hero each have a field more, which must move no golden hash.
#[cfg(test)]
extern crate self as triptych_core;
#[cfg(test)]
#[path = "../tests/golden.rs"]
mod golden;
