//! The Triptych editor, and its command line.

pub mod app;
pub mod autotile;
mod canvas;
pub mod cli;
pub mod command;
pub mod editor;
pub mod export;
pub mod import;
mod modes;
mod panels;
pub mod paths;
mod playtest;
pub mod project;
mod services;
pub mod session;
pub mod ship;
mod theme;
pub mod tools;

use std::hash::{BuildHasher, RandomState};
use triptych_core::base::rng::Rng;

/// A number that no other run will have.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// For ids that no other editor will issue.
pub fn fresh_rng() -> Rng {
    Rng::new(fresh_seed())
}
