//! Triptych's files and simulation: a game is a pure function of its level, setup and inputs.
//!
//! Nothing here touches a GPU, window, clock, file system or socket.

#[macro_use]
pub mod fields;

pub mod art;
mod box_tree;
pub mod cheat;
pub mod check;
pub mod event;
pub mod figure;
pub mod format;
pub mod game;
pub mod grid;
pub mod hash;
pub mod id;
pub mod input;
pub mod level;
pub mod limits;
pub mod math;
pub mod merge;
pub mod object;
pub mod path;
pub mod platformer;
pub mod publish;
pub mod registry;
pub mod replay;
pub mod rng;
pub mod scene;
pub mod shooter;
pub mod solver;
pub mod stars;
pub mod table;
pub mod tape;
pub mod versions;
pub mod world;

pub use glam::{Affine2, IVec2, Vec2, ivec2, vec2};
pub use smol_str::{SmolStr, format_smolstr};
